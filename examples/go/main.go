// This program sums gnark-crypto's own slices through cgo, with no copy, and compares the result with gnark-crypto's.
package main

// #cgo pkg-config: msm
// #include <msm.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// multiExp replaces MultiExp. It trusts its points to be in the subgroup, as those from SetBytes are. For other
// points of the curve, MSM_CHECK_SKIP_SUBGROUP gives the sum that MultiExp does.
// The other curves need only their own types and group.
func multiExp[Point bn254.G1Affine | bn254.G2Affine](points []Point, scalars []fr.Element) (Point, error) {
	var sum Point
	group := C.msm_group(C.MSM_BN254_G1)
	if _, isG2 := any(sum).(bn254.G2Affine); isG2 {
		group = C.MSM_BN254_G2
	}
	// The structs go by value and the library keeps no pointer, so cgo's rules are met without pinning.
	var details C.msm_error
	status := C.msm_compute(group,
		C.msm_points{
			data:   unsafe.Pointer(unsafe.SliceData(points)),
			count:  C.size_t(len(points)),
			format: C.MSM_POINTS_MONTGOMERY,
			checks: C.MSM_CHECK_TRUSTED,
		},
		C.msm_scalars{
			data:   unsafe.Pointer(unsafe.SliceData(scalars)),
			count:  C.size_t(len(scalars)),
			format: C.MSM_SCALARS_MONTGOMERY,
		},
		C.msm_output{data: unsafe.Pointer(&sum), size: C.size_t(unsafe.Sizeof(sum)), format: C.MSM_POINTS_MONTGOMERY},
		nil, &details)
	if status != C.MSM_OK {
		return sum, errors.New(C.GoString(&details.message[0]))
	}
	return sum, nil
}

func compare[Point bn254.G1Affine | bn254.G2Affine](name string, points []Point, scalars []fr.Element,
	gnark func(*Point, []Point, []fr.Element, ecc.MultiExpConfig) (*Point, error)) {
	for _, count := range []int{0, 1, len(points)} {
		ours, err := multiExp(points[:count], scalars[:count])
		theirs, gnarkErr := gnark(new(Point), points[:count], scalars[:count], ecc.MultiExpConfig{})
		if err := errors.Join(err, gnarkErr); err != nil {
			log.Fatal(err)
		}
		if ours != *theirs {
			log.Fatalf("%s: the sums of %d points differ", name, count)
		}
	}
	fmt.Printf("%s: msm and gnark-crypto agree on %d points\n", name, len(points))
}

func main() {
	const count = 4096
	logarithms, scalars := make(fr.Vector, count), make(fr.Vector, count)
	logarithms.MustSetRandom()
	scalars.MustSetRandom()
	logarithms[7].SetZero() // Infinity.

	_, _, g1, g2 := bn254.Generators()
	compare("G1", bn254.BatchScalarMultiplicationG1(&g1, logarithms), scalars, (*bn254.G1Affine).MultiExp)
	compare("G2", bn254.BatchScalarMultiplicationG2(&g2, logarithms), scalars, (*bn254.G2Affine).MultiExp)
}
