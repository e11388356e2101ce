//go:build cgo && linux && !android

package native

// A patched copy of gnark-crypto has another file of this name.

// #cgo pkg-config: msm
import "C"
