// Package native calls libmsm on gnark-crypto's memory. It is part of msm's Go package, and of each patched copy of
// gnark-crypto.
//
// A function that returns false has changed nothing, and its caller runs gnark-crypto's own code. So every error, and
// every result of input that has no right one, stays gnark-crypto's.
package native

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"
)

// Group is an msm_group.
type Group uint32

// Field is an msm_field.
type Field uint32

// Curve has the groups and the scalar field of a pairing curve.
type Curve struct {
	G1, G2 Group
	Fr     Field
}

// Transform describes an FFT on the points Offset·Root^k.
type Transform[Element any] struct {
	Root *Element
	// Offset is nil for 1.
	Offset    *Element
	IsInverse bool
	// One side is in bit-reversed order: the input, or else the output.
	IsInputReversed bool
}

const (
	// gnark-crypto refuses a sum with more tasks.
	mostTasks = 1024
	// Below this size gnark-crypto's FFT is as fast.
	fewestValues = 256
	callsPerCPU  = 4
)

// Backend names the field arithmetic that calls use. It is empty if the program has no native code.
var Backend = sync.OnceValue(backend)

// Sum sets sum to Σ scalars[i]·points[i], which is exact on the whole curve. The types must be those of the group.
func Sum[Point, Scalar any](group Group, sum *Point, points []Point, scalars []Scalar, tasks int) bool {
	if Backend() == "" || len(points) != len(scalars) || tasks > mostTasks {
		return false
	}
	return call("sum", len(points), tasks, func(threads int) bool {
		return compute(group, unsafe.Pointer(sum), unsafe.Sizeof(*sum), start(points), start(scalars), len(points), threads)
	})
}

// IsFasterAtFFT tells whether a transform of this size is worth a call. Without lanes none is.
func IsFasterAtFFT(size int) bool {
	return size >= fewestValues && (Backend() == "float" || Backend() == "ifma")
}

// FFT transforms values in place. They must be elements of the field.
func FFT[Element any](field Field, values []Element, kind Transform[Element], tasks int) bool {
	return call("transform", len(values), tasks, func(threads int) bool {
		root, offset := unsafe.Pointer(kind.Root), unsafe.Pointer(kind.Offset)
		return transform(field, start(values), len(values), root, offset, kind.IsInverse, kind.IsInputReversed, threads)
	})
}

func start[T any](items []T) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(items))
}

var (
	isTracing = os.Getenv("MSM_TRACE") != ""
	turns     = sync.NewCond(new(sync.Mutex))
	running   int
)

// call runs task in its turn. Go gives each goroutine in C a thread that GOMAXPROCS does not count, so with no turns a
// thousand goroutines would have a thousand threads, each with its working memory.
func call(work string, count, tasks int, task func(threads int) bool) bool {
	limit := runtime.GOMAXPROCS(0)
	mostCalls := limit
	if limit >= runtime.NumCPU() {
		// No number of calls can pass such a limit. Groth16's five sums keep the CPUs busiest if all start at once.
		mostCalls = callsPerCPU * limit
	}
	turns.L.Lock()
	for running >= mostCalls {
		turns.Wait()
	}
	running++
	turns.L.Unlock()

	if tasks <= 0 {
		tasks = limit
	}
	isDone := task(min(tasks, limit))

	turns.L.Lock()
	running--
	turns.L.Unlock()
	// Waiters may have different limits, since GOMAXPROCS can change. But each call that ends wakes one, and the last
	// one that ends wakes one that can run.
	turns.Signal()
	if isDone && isTracing {
		fmt.Fprintf(os.Stderr, "msm: %s of %d\n", work, count)
	}
	return isDone
}
