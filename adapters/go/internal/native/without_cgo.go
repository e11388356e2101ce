//go:build !cgo || !linux || android

package native

import "unsafe"

// Here no curve has native code.
var BN254, BLS12381, BLS12377, BW6761 Curve

func backend() string {
	return ""
}

func compute(Group, unsafe.Pointer, uintptr, unsafe.Pointer, unsafe.Pointer, int, int) bool {
	return false
}

func transform(Field, unsafe.Pointer, int, unsafe.Pointer, unsafe.Pointer, bool, bool, int) bool {
	return false
}
