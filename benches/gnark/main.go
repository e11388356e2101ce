// The gnark-crypto peer. `race` builds this program and talks to it as ../wire/src/lib.rs describes.
package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	bls377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	fp377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fp"
	fr377 "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	fp381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	fr381 "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	fp254 "github.com/consensys/gnark-crypto/ecc/bn254/fp"
	fr254 "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	fp761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fp"
	fr761 "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	if len(arguments) != 3 {
		return fmt.Errorf("usage: gnark gnark-crypto GROUP THREADS")
	}
	threads, err := strconv.Atoi(arguments[2])
	if err != nil {
		return err
	}
	// NbTasks alone does not bound the threads.
	runtime.GOMAXPROCS(threads)
	// Garbage is collected between laps, off the clock.
	debug.SetGCPercent(-1)

	switch group := arguments[1]; group {
	case "bls12-377-g1":
		return serve[bls377.G1Jac, fr377.Element](threads, func(p *bls377.G1Affine) []*fp377.Element {
			return []*fp377.Element{&p.X, &p.Y}
		})
	case "bls12-381-g1":
		return serve[bls381.G1Jac, fr381.Element](threads, func(p *bls381.G1Affine) []*fp381.Element {
			return []*fp381.Element{&p.X, &p.Y}
		})
	case "bn254-g1":
		return serve[bn254.G1Jac, fr254.Element](threads, func(p *bn254.G1Affine) []*fp254.Element {
			return []*fp254.Element{&p.X, &p.Y}
		})
	case "bw6-761-g1":
		return serve[bw761.G1Jac, fr761.Element](threads, func(p *bw761.G1Affine) []*fp761.Element {
			return []*fp761.Element{&p.X, &p.Y}
		})
	case "bls12-377-g2":
		return serve[bls377.G2Jac, fr377.Element](threads, func(p *bls377.G2Affine) []*fp377.Element {
			return []*fp377.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
		})
	case "bls12-381-g2":
		return serve[bls381.G2Jac, fr381.Element](threads, func(p *bls381.G2Affine) []*fp381.Element {
			return []*fp381.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
		})
	case "bn254-g2":
		return serve[bn254.G2Jac, fr254.Element](threads, func(p *bn254.G2Affine) []*fp254.Element {
			return []*fp254.Element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1}
		})
	default:
		return fmt.Errorf("unknown group %q", group)
	}
}
