// Package common has what the provers share. Each prints a proof, which patching must not change, and a time.
package common

import (
	crand "crypto/rand"
	"encoding/hex"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/logger"
)

// Must ends the program at an error.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check ends the program at an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Arguments returns the binary logarithm of the size, and the number of timed proofs.
func Arguments() (logSize, rounds int) {
	if len(os.Args) != 3 {
		log.Fatal("expected LOG_SIZE ROUNDS")
	}
	return Must(strconv.Atoi(os.Args[1])), Must(strconv.Atoi(os.Args[2]))
}

// fibonacci multiplies where Fibonacci adds, so every wire is a full-size element on both sides of a product.
type fibonacci struct {
	Start frontend.Variable
	End   frontend.Variable `gnark:",public"`
	steps int
}

func (circuit *fibonacci) Define(api frontend.API) error {
	a, b := circuit.Start, circuit.Start
	for range circuit.steps {
		a, b = b, api.Mul(a, b)
	}
	api.AssertIsEqual(b, circuit.End)
	return nil
}

// Circuit returns a system that nearly fills a domain of the size, and its witness. It also seeds the setup's randomness.
func Circuit(logSize int, builder frontend.NewBuilder) (constraint.ConstraintSystem, witness.Witness) {
	logger.Disable()
	crand.Reader = rand.NewChaCha8([32]byte{})
	steps, field := 1<<logSize-8, ecc.BN254.ScalarField()
	a, b := fr.NewElement(3), fr.NewElement(3)
	for range steps {
		a, b = b, *new(fr.Element).Mul(&a, &b)
	}
	system := Must(frontend.Compile(field, builder, &fibonacci{steps: steps}))
	return system, Must(frontend.NewWitness(&fibonacci{Start: 3, End: b}, field))
}

// repeating gives each reader the same bytes, since a prover's goroutines draw their randomness in any order.
type repeating struct{}

func (repeating) Read(out []byte) (int, error) {
	for index := range out {
		out[index] = byte(index + 1)
	}
	return len(out), nil
}

// Timed prints the best time of prove and its last proof, and returns that.
func Timed[Proof io.WriterTo](rounds int, prove func() (Proof, error)) (proof Proof) {
	crand.Reader = repeating{}
	best := math.Inf(1)
	for range rounds {
		start := time.Now()
		proof = Must(prove())
		best = min(best, time.Since(start).Seconds())
	}
	fmt.Printf("seconds %.4f\nproof ", best)
	Must(proof.WriteTo(hex.NewEncoder(os.Stdout)))
	fmt.Println()
	return proof
}
