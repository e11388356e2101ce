// Package msm computes gnark-crypto's multi-scalar multiplications with libmsm, which pkg-config must find.
//
// It needs Linux and cgo. Anywhere else it still builds, and gnark-crypto does the work.
package msm

import (
	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"

	"msm/internal/native"
)

// Affine is a pointer to one of gnark-crypto's affine points, which takes these scalars.
type Affine[Point, Scalar any] interface {
	*Point
	MultiExp([]Point, []Scalar, ecc.MultiExpConfig) (*Point, error)
}

// MultiExp returns Σ scalars[i]·points[i], with the result and the errors of gnark-crypto's method of that name.
// It reads the slices in place. Curves other than BN254, BLS12-381, BLS12-377 and BW6-761 go to that method.
func MultiExp[Point, Scalar any, P Affine[Point, Scalar]](points []Point, scalars []Scalar, config ecc.MultiExpConfig) (Point, error) {
	var sum Point
	if group, isKnown := groupOf(&sum); isKnown && native.Sum(group, &sum, points, scalars, config.NbTasks) {
		return sum, nil
	}
	_, err := P(&sum).MultiExp(points, scalars, config)
	return sum, err
}

// Backend names the field arithmetic that libmsm uses on this CPU. It is empty in a build without libmsm.
func Backend() string {
	return native.Backend()
}

func groupOf(point any) (native.Group, bool) {
	switch point.(type) {
	case *bn254.G1Affine:
		return native.BN254.G1, true
	case *bn254.G2Affine:
		return native.BN254.G2, true
	case *bls12381.G1Affine:
		return native.BLS12381.G1, true
	case *bls12381.G2Affine:
		return native.BLS12381.G2, true
	case *bls12377.G1Affine:
		return native.BLS12377.G1, true
	case *bls12377.G2Affine:
		return native.BLS12377.G2, true
	case *bw6761.G1Affine:
		return native.BW6761.G1, true
	case *bw6761.G2Affine:
		return native.BW6761.G2, true
	}
	return 0, false
}
