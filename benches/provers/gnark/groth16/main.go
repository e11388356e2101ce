// gnark's Groth16 on BN254.
package main

import (
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	groth16 "github.com/consensys/gnark/backend/groth16/bn254"
	cs "github.com/consensys/gnark/constraint/bn254"
	"github.com/consensys/gnark/frontend/cs/r1cs"

	"provers/common"
)

// A real setup takes far longer than a proof. So larger keys are made up, and their proofs are compared but not verified.
const largestRealSetup = 14

func main() {
	logSize, rounds := common.Arguments()
	compiled, witness := common.Circuit(logSize, r1cs.NewBuilder)
	system := compiled.(*cs.R1CS)
	var key groth16.ProvingKey
	var verifyingKey groth16.VerifyingKey
	if logSize <= largestRealSetup {
		common.Check(groth16.Setup(system, &key, &verifyingKey))
	} else {
		makeUp(system, &key)
	}
	proof := common.Timed(rounds, func() (*groth16.Proof, error) { return groth16.Prove(system, &key, witness) })
	if logSize <= largestRealSetup {
		common.Check(groth16.Verify(proof, &verifyingKey, common.Must(witness.Public()).Vector().(fr.Vector)))
	}
}

// makeUp varies the points of gnark's dummy key. They are all equal, which would change the time of a sum.
func makeUp(system *cs.R1CS, key *groth16.ProvingKey) {
	common.Check(groth16.DummySetup(system, key))
	logarithms := make(fr.Vector, 1<<13)
	for index := range logarithms {
		common.Must(logarithms[index].SetRandom())
	}
	repeat(bn254.BatchScalarMultiplicationG1(&key.G1.Alpha, logarithms), key.G1.A, key.G1.B, key.G1.K, key.G1.Z)
	repeat(bn254.BatchScalarMultiplicationG2(&key.G2.Beta, logarithms), key.G2.B)
}

func repeat[Point any](points []Point, lists ...[]Point) {
	for _, list := range lists {
		for len(list) > 0 {
			list = list[copy(list, points):]
		}
	}
}
