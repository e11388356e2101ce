// The gnark-crypto peer of the benchmark `products`, which talks to it as ../../products-peer/src/lib.rs describes.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/big"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	bls377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	fr377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	fr381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	fr254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

type jacobian[J, A any] interface {
	*J
	FromAffine(*A) *J
	AddMixed(*A) *J
	DoubleAssign() *J
	ScalarMultiplication(*J, *big.Int) *J
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	if len(arguments) != 2 {
		return errors.New("usage: products TASK SIZE")
	}
	size, err := strconv.Atoi(arguments[1])
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	_, _, g381, _ := bls381.Generators()
	_, _, g377, _ := bls377.Generators()
	_, _, g254, h254 := bn254.Generators()
	points381 := func(size int) []bls381.G1Affine {
		return bls381.BatchJacobianToAffineG1(points[bls381.G1Jac](g381, fr381.Modulus(), size))
	}

	switch task := arguments[0]; task {
	case "check-bls12-381":
		return serveCheck(points381(size), bls381.IsInSubGroupBatchG1)
	case "check-bls12-377":
		all := points[bls377.G1Jac](g377, fr377.Modulus(), size)
		return serveCheck(bls377.BatchJacobianToAffineG1(all), bls377.IsInSubGroupBatchG1)
	case "check-bn254-g2":
		all := make([]bn254.G2Affine, size)
		for i, point := range points[bn254.G2Jac](h254, fr254.Modulus(), size) {
			all[i].FromJacobian(&point)
		}
		return serveCheck(all, bn254.IsInSubGroupBatchG2)
	case "batch-mul":
		elements := make([]fr254.Element, size)
		for i, scalar := range scalars(fr254.Modulus(), size) {
			elements[i].SetBigInt(scalar)
		}
		return serve(
			func() ([]bn254.G1Affine, error) { return bn254.BatchScalarMultiplicationG1(&g254, elements), nil },
			func(all []bn254.G1Affine) string {
				return new(bn254.G1Affine).FromJacobian(digits[bn254.G1Jac](all)).X.String()
			})
	case "mul-each", "fold":
		all, factors := points381(2*size), scalars(fr381.Modulus(), size)
		return serve(func() ([]bls381.G1Affine, error) {
			products := make([]bls381.G1Jac, size)
			for i := range products {
				if product := &products[i]; task == "fold" {
					product.ScalarMultiplication(product.FromAffine(&all[size+i]), factors[size-1]).AddMixed(&all[i])
				} else {
					product.ScalarMultiplication(product.FromAffine(&all[i]), factors[i])
				}
			}
			return bls381.BatchJacobianToAffineG1(products), nil
		}, digest381)
	case "fft":
		all := points381(size)
		return serve(func() ([]bls381.G1Affine, error) { return kzg.ToLagrangeG1(all) }, digest381)
	default:
		return fmt.Errorf("unknown task %q", task)
	}
}

func scalars(order *big.Int, size int) []*big.Int {
	all := []*big.Int{new(big.Int).ModInverse(big.NewInt(7), order)}
	for i := range size - 1 {
		next := new(big.Int).Mul(all[i], all[i])
		all = append(all, next.Mod(next.Add(next, big.NewInt(1)), order))
	}
	return all
}

func points[J, A any, P jacobian[J, A]](generator A, order *big.Int, size int) []J {
	all := make([]J, size)
	P(&all[0]).ScalarMultiplication(P(new(J)).FromAffine(&generator), scalars(order, 1)[0])
	for i := 1; i < size; i++ {
		all[i] = all[i-1]
		P(P(&all[i]).DoubleAssign()).AddMixed(&generator)
	}
	return all
}

// The point that has these as its binary digits, highest first.
func digits[J, A any, P jacobian[J, A]](all []A) *J {
	sum := P(new(J)).FromAffine(new(A))
	for i := range all {
		P(P(sum).DoubleAssign()).AddMixed(&all[i])
	}
	return sum
}

func digest381(all []bls381.G1Affine) string {
	return new(bls381.G1Affine).FromJacobian(digits[bls381.G1Jac](all)).X.String()
}

func serveCheck[A any](all []A, check func([]A) bool) error {
	return serve(func() ([]A, error) {
		if !check(all) {
			return nil, errors.New("good points were refused")
		}
		return nil, nil
	}, func([]A) string { return "0" })
}

func serve[A any](task func() ([]A, error), digest func([]A) string) error {
	// Garbage is collected between laps, off the clock.
	debug.SetGCPercent(-1)
	runtime.GC()
	fmt.Println()
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		start := time.Now()
		results, err := task()
		elapsed := time.Since(start)
		if err != nil {
			return err
		}
		answer := digest(results)
		runtime.GC()
		fmt.Println(elapsed.Nanoseconds(), answer)
	}
	return nil
}
