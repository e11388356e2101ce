// Package object holds msm's machine code, in a .syso file for each CPU that `msm patch` has run on. Go links the one
// whose name fits. It would do so without cgo too, and fail, which is why the files have a package of their own.
package object
