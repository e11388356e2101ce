// Hostile input for the hooks in gnark-crypto. Patching must change no line that this prints.
// A label starts with the work that msm must take, or with "left" if it must take none.
package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"unsafe"

	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	fft12377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr/fft"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	fft12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr/fft"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	fft254 "github.com/consensys/gnark-crypto/ecc/bn254/fr/fft"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	fft761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr/fft"
)

func main() {
	{
		decode := func(in io.Reader, out any) error { return bn254.NewDecoder(in, bn254.NoSubgroupChecks()).Decode(out) }
		_, _, g1, g2 := bn254.Generators()
		sums("BN254 G1", g1, (*bn254.G1Affine).MultiExp, decode)
		sums("BN254 G2", g2, (*bn254.G2Affine).MultiExp, decode)
		transforms("BN254", fft254.NewDomain, (*fft254.Domain).FFT, fft254.WithShift, fft254.WithoutPrecompute, fft254.OnCoset, fft254.WithNbTasks)
	}
	{
		decode := func(in io.Reader, out any) error {
			return bls12381.NewDecoder(in, bls12381.NoSubgroupChecks()).Decode(out)
		}
		_, _, g1, g2 := bls12381.Generators()
		sums("BLS12-381 G1", g1, (*bls12381.G1Affine).MultiExp, decode)
		sums("BLS12-381 G2", g2, (*bls12381.G2Affine).MultiExp, decode)
		transforms("BLS12-381", fft12381.NewDomain, (*fft12381.Domain).FFT, fft12381.WithShift, fft12381.WithoutPrecompute, fft12381.OnCoset, fft12381.WithNbTasks)
	}
	{
		decode := func(in io.Reader, out any) error {
			return bls12377.NewDecoder(in, bls12377.NoSubgroupChecks()).Decode(out)
		}
		_, _, g1, g2 := bls12377.Generators()
		sums("BLS12-377 G1", g1, (*bls12377.G1Affine).MultiExp, decode)
		sums("BLS12-377 G2", g2, (*bls12377.G2Affine).MultiExp, decode)
		transforms("BLS12-377", fft12377.NewDomain, (*fft12377.Domain).FFT, fft12377.WithShift, fft12377.WithoutPrecompute, fft12377.OnCoset, fft12377.WithNbTasks)
	}
	{
		decode := func(in io.Reader, out any) error {
			return bw6761.NewDecoder(in, bw6761.NoSubgroupChecks()).Decode(out)
		}
		_, _, g1, g2 := bw6761.Generators()
		sums("BW6-761 G1", g1, (*bw6761.G1Affine).MultiExp, decode)
		sums("BW6-761 G2", g2, (*bw6761.G2Affine).MultiExp, decode)
		transforms("BW6-761", fft761.NewDomain, (*fft761.Domain).FFT, fft761.WithShift, fft761.WithoutPrecompute, fft761.OnCoset, fft761.WithNbTasks)
	}
}

// show prints a digest of what task returns, or that it panicked.
func show(label string, task func() any) {
	fmt.Fprintln(os.Stderr, "case", label)
	defer func() {
		if recover() != nil {
			fmt.Printf("%s: panic\n", label)
		}
	}()
	fmt.Printf("%s: %x\n", label, sha256.Sum256(fmt.Appendf(nil, "%#v", task())))
}

type element[S any] interface {
	*S
	SetBytes([]byte) *S
	SetInt64(int64) *S
}

var random = rand.NewChaCha8([32]byte{})

func elements[S any, P element[S]](count int) []S {
	all, bytes := make([]S, count), make([]byte, 64)
	for index := range all {
		random.Read(bytes)
		P(&all[index]).SetBytes(bytes)
	}
	return all
}

// words lets a case make values that gnark-crypto's functions never do.
func words[T any](value *T) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/8)
}

func generate[T any](count int, item func(int) T) []T {
	all := make([]T, count)
	for index := range all {
		all[index] = item(index)
	}
	return all
}
