//go:build cgo && linux && !android

package native

/*
// The object's functions have names of their own, since the program may link libmsm as well.
#cgo CFLAGS: -Dmsm_backend_name=patch_msm_backend_name -Dmsm_compute=patch_msm_compute -Dmsm_fft=patch_msm_fft
#cgo LDFLAGS: -static-libgcc -lpthread -ldl -lm

#include <limits.h>
#include <msm.h>

// The object overrides these. Where there is none for the CPU, they let the program link and tell it so.
__attribute__((weak)) const char *msm_backend_name(void) {
	return NULL;
}

__attribute__((weak)) msm_status msm_compute(msm_group group, msm_points points, msm_scalars scalars, msm_output out,
	const msm_options *options, msm_error *error) {
	return MSM_ERROR_UNSUPPORTED;
}

__attribute__((weak)) msm_status msm_fft(msm_field field, msm_transform transform, void *values, size_t count,
	const msm_options *options, msm_error *error) {
	return MSM_ERROR_UNSUPPORTED;
}

#ifndef __GLIBC__
// The wrapper musl-gcc links an unwinder that was built for glibc, and that asks for this. Only a panic would call it.
__attribute__((weak)) int _dl_find_object(void *address, void *result) {
	return -1;
}
#endif
*/
import "C"

import _ "github.com/consensys/gnark-crypto/internal/msm/object"
