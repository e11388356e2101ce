// Written by `msm patch`.

package fft

import (
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	native "github.com/consensys/gnark-crypto/internal/msm"
)

func (domain *Domain) msmTransform(values []fr.Element, decimation Decimation, options []Option, isInverse bool) bool {
	isWellFormed := uint64(len(values)) == domain.Cardinality && (decimation == DIT || decimation == DIF)
	if !isWellFormed || !native.IsFasterAtFFT(len(values)) {
		return false
	}
	config := fftOptions(options)
	if !domain.msmIsConsistent(config.coset) {
		return false
	}
	// cgo refuses a pointer into the domain, which holds pointers itself.
	root, offset := domain.Generator, domain.FrMultiplicativeGen
	kind := native.Transform[fr.Element]{Root: &root, IsInverse: isInverse, IsInputReversed: decimation == DIT}
	if config.coset {
		kind.Offset = &offset
	}
	return native.FFT(native.BN254.Fr, values, kind, config.nbTasks)
}

// A caller may have set the public fields. msm derives everything from the root and the offset, so the rest must agree.
func (domain *Domain) msmIsConsistent(isCoset bool) bool {
	areInverses := func(a, b fr.Element) bool { return a.Mul(&a, &b).IsOne() }
	if domain.withPrecompute {
		if uint64(len(domain.cosetTable)) != domain.Cardinality || domain.twiddles[0][1] != domain.Generator {
			return false
		}
		if isCoset && domain.cosetTable[1] != domain.FrMultiplicativeGen {
			return false
		}
	}
	return areInverses(domain.Generator, domain.GeneratorInv) &&
		areInverses(fr.NewElement(domain.Cardinality), domain.CardinalityInv) &&
		(!isCoset || areInverses(domain.FrMultiplicativeGen, domain.FrMultiplicativeGenInv))
}
