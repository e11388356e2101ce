//! snarkjs' keys on BN254, and the prover's half of their reduction.

use std::collections::HashMap;

use ark_bn254::{Bn254, G1Affine, G2Affine};
use ark_ff::PrimeField;
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{ProvingKey, VerifyingKey};
use ark_poly::EvaluationDomain;
use ark_relations::gr1cs::{ConstraintSystemRef, Matrix, SynthesisError};
use msm::encoding::{PointFormat, Points};

pub(crate) fn read_key(zkey: &[u8]) -> ProvingKey<Bn254> {
    let (mut sections, mut rest) = (HashMap::new(), &zkey[12..]);
    while let Some((header, after)) = rest.split_first_chunk::<12>() {
        let contents;
        (contents, rest) = after.split_at(u64::from_le_bytes(header[4..].try_into().unwrap()) as usize);
        sections.insert(header[0], contents);
    }
    let g1 = |bytes| Points::new(bytes, PointFormat::Montgomery).decode::<G1Affine>().unwrap();
    let g2 = |bytes| Points::new(bytes, PointFormat::Montgomery).decode::<G2Affine>().unwrap();
    // The header's points follow two moduli and five counts.
    let header = &sections[&2][84..];
    let (alpha_beta, beta_gamma) = (g1(&header[..128]), g2(&header[128..384]));
    ProvingKey {
        vk: VerifyingKey {
            alpha_g1: alpha_beta[0],
            beta_g2: beta_gamma[0],
            gamma_g2: beta_gamma[1],
            delta_g2: g2(&header[448..])[0],
            gamma_abc_g1: g1(sections[&3]),
        },
        beta_g1: alpha_beta[1],
        delta_g1: g1(&header[384..448])[0],
        a_query: g1(sections[&5]),
        b_g1_query: g1(sections[&6]),
        b_g2_query: g2(sections[&7]),
        l_query: g1(sections[&8]),
        h_query: g1(sections[&9]),
    }
}

/// Gives `A·B − C` at the odd powers of a root of unity of twice the domain's order.
pub(crate) struct CircomReduction;

impl R1CSToQAP for CircomReduction {
    fn witness_map_from_matrices<F: PrimeField, D: EvaluationDomain<F>>(
        matrices: &[Matrix<F>],
        inputs: usize,
        constraints: usize,
        assignment: &[F],
    ) -> Result<Vec<F>, SynthesisError> {
        let quotient = LibsnarkReduction::witness_map_from_matrices::<F, D>(matrices, inputs, constraints, assignment)?;
        let values = D::new(2 * quotient.len()).unwrap().fft(&quotient);
        // The domain's vanishing polynomial is −2 there.
        Ok(values.into_iter().skip(1).step_by(2).map(|value| -value.double()).collect())
    }

    fn instance_map_with_evaluation<F: PrimeField, D: EvaluationDomain<F>>(
        _: ConstraintSystemRef<F>,
        _: &F,
    ) -> Result<(Vec<F>, Vec<F>, Vec<F>, F, usize, usize), SynthesisError> {
        unreachable!("only snarkjs makes these keys")
    }

    fn h_query_scalars<F: PrimeField, D: EvaluationDomain<F>>(
        _: usize,
        _: F,
        _: F,
        _: F,
    ) -> Result<Vec<F>, SynthesisError> {
        unreachable!("only snarkjs makes these keys")
    }
}
