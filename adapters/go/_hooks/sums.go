// Written by `msm patch`.

package bn254

import (
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	native "github.com/consensys/gnark-crypto/internal/msm"
)

func (p *G1Jac) msmSum(points []G1Affine, scalars []fr.Element, tasks int) bool {
	var sum G1Affine
	return native.Sum(native.BN254.G1, &sum, points, scalars, tasks) && p.FromAffine(&sum) != nil
}

func (p *G2Jac) msmSum(points []G2Affine, scalars []fr.Element, tasks int) bool {
	var sum G2Affine
	return native.Sum(native.BN254.G2, &sum, points, scalars, tasks) && p.FromAffine(&sum) != nil
}
