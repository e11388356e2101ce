// gnark's PLONK on BN254.
package main

import (
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/kzg"
	plonk "github.com/consensys/gnark/backend/plonk/bn254"
	cs "github.com/consensys/gnark/constraint/bn254"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/consensys/gnark/test/unsafekzg"

	"provers/common"
)

func main() {
	logSize, rounds := common.Arguments()
	compiled, witness := common.Circuit(logSize, scs.NewBuilder)
	system := compiled.(*cs.SparseR1CS)
	monomial, lagrange, err := unsafekzg.NewSRS(system)
	common.Check(err)
	key, verifyingKey, err := plonk.Setup(system, *monomial.(*kzg.SRS), *lagrange.(*kzg.SRS))
	common.Check(err)
	proof := common.Timed(rounds, func() (*plonk.Proof, error) { return plonk.Prove(system, key, witness) })
	common.Check(plonk.Verify(proof, verifyingKey, common.Must(witness.Public()).Vector().(fr.Vector)))
}
