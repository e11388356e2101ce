// The gnark-crypto peer of the benchmark `fft`, which talks to it as ../../fft-peer/src/lib.rs describes.
package main

import (
	"fmt"
	"math/bits"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	fft377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	fft254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"

	fr377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	fr254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

type element[E any] interface {
	*E
	SetUint64(uint64) *E
	Mul(*E, *E) *E
	Add(*E, *E) *E
	String() string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	if len(arguments) != 3 {
		return fmt.Errorf("usage: fft FIELD SIZE THREADS")
	}
	size, err := strconv.ParseUint(arguments[1], 10, 32)
	if err != nil {
		return err
	}
	threads, err := strconv.Atoi(arguments[2])
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(threads)
	// Garbage is collected between laps, off the clock.
	debug.SetGCPercent(-1)

	switch field := arguments[0]; field {
	case "bn254":
		domain := fft254.NewDomain(size)
		return serve(size, func(values []fr254.Element) { domain.FFT(values, fft254.DIF, fft254.WithNbTasks(threads)) })
	case "bls12-377":
		domain := fft377.NewDomain(size)
		return serve(size, func(values []fr377.Element) { domain.FFT(values, fft377.DIF, fft377.WithNbTasks(threads)) })
	default:
		return fmt.Errorf("unknown field %q", field)
	}
}

// The transform leaves its output in bit-reversed order.
func serve[E comparable, P element[E]](size uint64, transform func([]E)) error {
	var one, two, digest E
	P(&one).SetUint64(1)
	P(&two).SetUint64(2)
	input := []E{two}
	for i := range size - 1 {
		var next E
		input = append(input, *P(&next).Add(P(&next).Mul(&input[i], &input[i]), &one))
	}
	expected, values := slices.Clone(input), slices.Clone(input)
	transform(expected)
	for k := range size {
		value := &expected[bits.Reverse64(k)>>(64-bits.TrailingZeros64(size))]
		P(&digest).Add(P(&digest).Mul(&digest, &two), value)
	}
	fmt.Println(P(&digest).String())

	for {
		var count int
		if _, err := fmt.Scanln(&count); err != nil {
			return nil
		}
		var total time.Duration
		for range count {
			copy(values, input)
			start := time.Now()
			transform(values)
			total += time.Since(start)
			if !slices.Equal(values, expected) {
				return fmt.Errorf("two transforms of one input differ")
			}
		}
		runtime.GC()
		fmt.Println(total.Nanoseconds())
	}
}
