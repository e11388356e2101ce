package main

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/consensys/gnark-crypto/ecc"
)

type point[A any] interface {
	*A
	Add(*A, *A) *A
	Neg(*A) *A
	Marshal() []byte
}

func sums[A, S any, PA point[A], PS element[S]](
	name string,
	generator A,
	multiExp func(*A, []A, []S, ecc.MultiExpConfig) (*A, error),
	decode func(io.Reader, any) error,
) {
	const count = 130
	var infinity A
	last := generator
	points := generate(1100, func(int) A { return *PA(&last).Add(PA(new(A)).Add(&last, &last), &generator) })
	scalars := elements[S, PS](len(points))

	outcome := func(points []A, scalars []S, tasks int) any {
		// An error must leave the receiver alone.
		sum := generator
		returned, err := multiExp(&sum, points, scalars, ecc.MultiExpConfig{NbTasks: tasks})
		return []any{sum, returned == &sum, fmt.Sprint(err)}
	}
	sum := func(kind, label string, points []A, scalars []S) {
		show(fmt.Sprintf("%s: %s, %s", kind, name, label), func() any { return outcome(points, scalars, 0) })
	}

	sum("any", "nothing", nil, nil)
	for _, length := range []int{1, 2, 3, 17, len(points)} {
		sum("sum", fmt.Sprint(length, " points"), points[:length], scalars[:length])
	}
	points, scalars = points[:count], scalars[:count]
	sum("left", "fewer points", points[1:], scalars)
	sum("left", "fewer scalars", points, scalars[1:])
	sum("left", "no points", nil, scalars)
	for _, tasks := range []int{math.MinInt, 1, 3, 1024, 1025} {
		kind := map[bool]string{true: "sum", false: "left"}[tasks <= 1024]
		show(fmt.Sprintf("%s: %s, %d tasks", kind, name, tasks), func() any { return outcome(points, scalars, tasks) })
	}
	show("sum: "+name+", more callers than GOMAXPROCS", func() any {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		var callers sync.WaitGroup
		outcomes := make([]any, 8)
		for index := range outcomes {
			callers.Add(1)
			go func() {
				defer callers.Done()
				outcomes[index] = outcome(points[index:20], scalars[index:20], 0)
			}()
		}
		callers.Wait()
		return outcomes
	})
	show("sum: "+name+", into one of its points", func() any {
		own := slices.Clone(points)
		_, err := multiExp(&own[0], own, scalars, ecc.MultiExpConfig{})
		return []any{own, err}
	})

	small := func(values ...int64) []S {
		return generate(count, func(index int) S { return *PS(new(S)).SetInt64(values[index%len(values)]) })
	}
	cycle := func(list ...A) []A { return generate(count, func(index int) A { return list[index%len(list)] }) }
	for _, points := range []struct {
		label string
		list  []A
	}{
		{"infinity", cycle(infinity)},
		{"repeats and infinity", cycle(generator, infinity, generator)},
		{"opposites", cycle(generator, *PA(new(A)).Neg(&generator))},
		{"the whole curve", cycle(anyPoints[A, PA](generator, decode)...)},
	} {
		sum("sum", points.label+", random scalars", points.list, scalars)
		sum("sum", points.label+", equal scalars", points.list, slices.Repeat(scalars[:1], count))
		sum("sum", points.label+", small scalars", points.list, small(0, 1, -1, math.MinInt64, 1<<15))
	}
	sum("sum", "zeros", points, small(0))

	// What gnark-crypto makes of these depends on its windows.
	offCurve, unreduced := slices.Clone(points), slices.Clone(scalars)
	words(&offCurve[count-1])[0] ^= 1
	sum("left", "a point off the curve", offCurve, scalars)
	for index := range words(&unreduced[5]) {
		words(&unreduced[5])[index] = math.MaxUint64
	}
	sum("left", "a scalar above the order", points, unreduced)
}

// anyPoints returns the points with the least x. On a curve with a cofactor they are outside the subgroup, and some have
// order 2 or 3.
func anyPoints[A any, PA point[A]](generator A, decode func(io.Reader, any) error) (found []A) {
	compressed := make([]byte, len(PA(&generator).Marshal())/2)
	compressed[0] = 0x80
	for x := range 30 {
		var point A
		compressed[len(compressed)-1] = byte(x)
		if decode(bytes.NewReader(compressed), &point) == nil {
			found = append(found, point)
		}
	}
	return found
}
