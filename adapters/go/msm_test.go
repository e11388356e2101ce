package msm

import (
	"fmt"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"

	"msm/internal/native"
)

func ExampleMultiExp() {
	_, _, generator, _ := bn254.Generators()
	points, scalars := []bn254.G1Affine{generator, generator}, []fr.Element{fr.NewElement(2), fr.NewElement(3)}
	sum, err := MultiExp(points, scalars, ecc.MultiExpConfig{})
	fmt.Println(sum.X.Text(16)[:4], err)
	// Output: 17c1 <nil>
}

type element[Scalar any] interface {
	*Scalar
	SetInt64(int64) *Scalar
	Inverse(*Scalar) *Scalar
}

func agree[Point comparable, Scalar any, P Affine[Point, Scalar], S element[Scalar]](
	t *testing.T, generator Point, multiples func(*Point, []Scalar) []Point, isNative bool,
) {
	// The first point is infinity.
	scalars := make([]Scalar, 101)
	for index := range scalars {
		S(&scalars[index]).Inverse(S(new(Scalar)).SetInt64(int64(index)))
	}
	points, scalars := multiples(&generator, scalars[:100]), scalars[1:]

	for _, test := range []struct{ points, scalars, tasks int }{{0, 0, 0}, {2, 2, 1}, {100, 100, 0}, {3, 4, 0}, {3, 3, 1025}} {
		points, scalars, config := points[:test.points], scalars[:test.scalars], ecc.MultiExpConfig{NbTasks: test.tasks}
		var expected Point
		_, expectedErr := P(&expected).MultiExp(points, scalars, config)
		if sum, err := MultiExp[Point, Scalar, P](points, scalars, config); sum != expected || fmt.Sprint(err) != fmt.Sprint(expectedErr) {
			t.Errorf("%T, %+v: got %v and %v, not %v and %v", generator, test, sum, err, expected, expectedErr)
		}
	}

	// A wrong group would go unnoticed above, since gnark-crypto takes what libmsm refuses.
	group, isKnown := groupOf(&generator)
	if isTaken := isKnown && native.Sum(group, new(Point), points, scalars, 0); isTaken != (isNative && Backend() != "") {
		t.Errorf("%T: taken by libmsm: %v", generator, isTaken)
	}
}

func TestSumsAndErrorsAreGnarks(t *testing.T) {
	_, _, a1, a2 := bn254.Generators()
	agree(t, a1, bn254.BatchScalarMultiplicationG1, true)
	agree(t, a2, bn254.BatchScalarMultiplicationG2, true)
	_, _, b1, b2 := bls12381.Generators()
	agree(t, b1, bls12381.BatchScalarMultiplicationG1, true)
	agree(t, b2, bls12381.BatchScalarMultiplicationG2, true)
	_, _, c1, c2 := bls12377.Generators()
	agree(t, c1, bls12377.BatchScalarMultiplicationG1, true)
	agree(t, c2, bls12377.BatchScalarMultiplicationG2, true)
	_, _, d1, d2 := bw6761.Generators()
	agree(t, d1, bw6761.BatchScalarMultiplicationG1, true)
	agree(t, d2, bw6761.BatchScalarMultiplicationG2, true)
	_, other := secp256k1.Generators()
	agree(t, other, secp256k1.BatchScalarMultiplicationG1, false)
}
