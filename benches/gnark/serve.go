package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
)

// Up to this many points, one multiplication for each is tried besides an MSM.
const tiny = 16

type element[E any] interface {
	*E
	SetBytesCanonical([]byte) error
	Marshal() []byte
	BigInt(*big.Int) *big.Int
}

type affine[A, J any] interface {
	*A
	FromJacobian(*J) *A
}

type jacobian[J, A, S any] interface {
	*J
	MultiExp([]A, []S, ecc.MultiExpConfig) (*J, error)
	FromAffine(*A) *J
	ScalarMultiplication(*J, *big.Int) *J
	AddAssign(*J) *J
}

// Only the G1 types have this.
type joint[J, A any] interface {
	JointScalarMultiplication(*A, *A, *big.Int, *big.Int) *J
}

// An entry is one way to compute the sum for a scalar vector. `sum` starts as the identity.
type entry[J any] struct {
	name string
	call func(sum *J, vector int) error
}

// serve loads the input, and answers requests until standard input ends.
func serve[J, S, A, F any, PJ jacobian[J, A, S], PS element[S], PA affine[A, J], PF element[F]](
	threads int, coordinates func(*A) []*F,
) error {
	input, output := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	var n, count, pointBytes, scalarBytes int
	if _, err := fmt.Fscanln(input, &n, &count, &pointBytes, &scalarBytes); err != nil {
		return err
	}
	points := make([]A, n)
	buffer := make([]byte, pointBytes/len(coordinates(new(A))))
	for i := range points {
		for _, coordinate := range coordinates(&points[i]) {
			if err := read[F, PF](input, buffer, coordinate); err != nil {
				return err
			}
		}
	}
	scalars := make([]S, count*n)
	buffer = make([]byte, scalarBytes)
	for i := range scalars {
		if err := read[S, PS](input, buffer, &scalars[i]); err != nil {
			return err
		}
	}

	entries := entryPoints[J, S, A, PJ, PS](points, scalars, threads)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.name)
	}
	fmt.Fprintln(output, strings.Join(names, "\t"))
	for {
		runtime.GC()
		if err := output.Flush(); err != nil {
			return err
		}
		var index, calls int
		if _, err := fmt.Fscanln(input, &index, &calls); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		sums := make([]J, calls)
		start := time.Now()
		for i := range sums {
			if err := entries[index].call(&sums[i], i%count); err != nil {
				return err
			}
		}
		fmt.Fprintln(output, time.Since(start).Nanoseconds())
		for i := range sums {
			for _, coordinate := range coordinates(PA(new(A)).FromJacobian(&sums[i])) {
				bytes := PF(coordinate).Marshal()
				slices.Reverse(bytes)
				output.Write(bytes) // Flush reports any error.
			}
		}
	}
}

func read[E any, PE element[E]](input io.Reader, buffer []byte, target *E) error {
	if _, err := io.ReadFull(input, buffer); err != nil {
		return err
	}
	slices.Reverse(buffer)
	return PE(target).SetBytesCanonical(buffer)
}

func entryPoints[J, S, A any, PJ jacobian[J, A, S], PS element[S]](
	points []A, scalars []S, threads int,
) []entry[J] {
	n := len(points)
	multiExp := func(tasks int) entry[J] {
		return entry[J]{fmt.Sprintf("MultiExp (NbTasks %d)", tasks), func(sum *J, vector int) error {
			_, err := PJ(sum).MultiExp(points, scalars[vector*n:][:n], ecc.MultiExpConfig{NbTasks: tasks})
			return err
		}}
	}
	entries := []entry[J]{multiExp(threads)}
	if threads > 1 {
		// gnark-crypto's default on a machine with that many CPUs.
		entries = append(entries, multiExp(2*threads))
	}
	if n > tiny {
		return entries
	}

	integers := make([]big.Int, len(scalars))
	for i := range scalars {
		PS(&scalars[i]).BigInt(&integers[i])
	}
	term := PJ(new(J))
	entries = append(entries, entry[J]{"ScalarMultiplication", func(sum *J, vector int) error {
		for i := range points {
			PJ(sum).AddAssign(term.ScalarMultiplication(term.FromAffine(&points[i]), &integers[vector*n+i]))
		}
		return nil
	}})
	if _, ok := any(term).(joint[J, A]); ok && n == 2 {
		entries = append(entries, entry[J]{"JointScalarMultiplication", func(sum *J, vector int) error {
			pair := integers[2*vector:]
			any(sum).(joint[J, A]).JointScalarMultiplication(&points[0], &points[1], &pair[0], &pair[1])
			return nil
		}})
	}
	return entries
}
