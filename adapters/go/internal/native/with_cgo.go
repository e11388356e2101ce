//go:build cgo && linux && !android

package native

// #include <msm.h>
import "C"

import "unsafe"

// The curves that have native code.
var (
	BN254    = Curve{C.MSM_BN254_G1, C.MSM_BN254_G2, C.MSM_BN254_FR}
	BLS12381 = Curve{C.MSM_BLS12_381_G1, C.MSM_BLS12_381_G2, C.MSM_BLS12_381_FR}
	BLS12377 = Curve{C.MSM_BLS12_377_G1, C.MSM_BLS12_377_G2, C.MSM_BLS12_377_FR}
	BW6761   = Curve{C.MSM_BW6_761_G1, C.MSM_BW6_761_G2, C.MSM_BW6_761_FR}
)

func backend() string {
	return C.GoString(C.msm_backend_name())
}

// The structs go by value and the library keeps no pointer, so cgo's rules are met without pinning.
func compute(group Group, sum unsafe.Pointer, size uintptr, points, scalars unsafe.Pointer, count, threads int) bool {
	return C.MSM_OK == C.msm_compute(
		C.msm_group(group),
		// MSM_CHECK_TRUSTED would vouch for the subgroup, which gnark-crypto does not ask of its callers.
		C.msm_points{data: points, count: C.size_t(count), format: C.MSM_POINTS_MONTGOMERY, checks: C.MSM_CHECK_SKIP_SUBGROUP},
		C.msm_scalars{data: scalars, count: C.size_t(count), format: C.MSM_SCALARS_MONTGOMERY},
		C.msm_output{data: sum, size: C.size_t(size), format: C.MSM_POINTS_MONTGOMERY},
		&C.msm_options{threads: C.size_t(threads)},
		nil,
	)
}

func transform(field Field, values unsafe.Pointer, count int, root, offset unsafe.Pointer, isInverse, isInputReversed bool, threads int) bool {
	kind := C.msm_transform{size: C.size_t(count), root: root, offset: offset, format: C.MSM_SCALARS_MONTGOMERY}
	kind.direction, kind.order = C.MSM_FORWARD, C.MSM_ORDER_REVERSED_OUTPUT
	if isInverse {
		kind.direction = C.MSM_INVERSE
	}
	if isInputReversed {
		kind.order = C.MSM_ORDER_REVERSED_INPUT
	}
	status := C.msm_fft(C.msm_field(field), kind, values, 1, &C.msm_options{threads: C.size_t(threads)}, nil)
	if status == C.MSM_ERROR_INTERNAL {
		panic("msm: an FFT failed half way, and its values are lost")
	}
	return status == C.MSM_OK
}
