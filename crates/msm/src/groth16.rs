//! A Groth16 prover for `ark-groth16`'s keys, circuits and proofs. Only its sums are computed here.
//! Each proof is verified against the key before it is returned.
//!
//! ```
//! use ark_groth16::{Proof, ProvingKey};
//! use ark_relations::gr1cs::ConstraintSynthesizer;
//! use ark_std::rand::{CryptoRng, Rng};
//!
//! fn prove<E: ark_ec::pairing::Pairing<G1Affine: msm::Point, G2Affine: msm::Point>>(
//!     key: &ProvingKey<E>,
//!     circuit: impl ConstraintSynthesizer<E::ScalarField>,
//!     rng: &mut (impl Rng + CryptoRng),
//! ) -> Result<Proof<E>, msm::groth16::Error> {
//!     // Was: Groth16::<E>::prove(key, circuit, rng)
//!     msm::groth16::Prover::new(key).prove(circuit, rng)
//! }
//! ```

use core::marker::PhantomData;

use ark_ec::pairing::Pairing;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{Field, UniformRand, Zero};
use ark_groth16::r1cs_to_qap::{LibsnarkReduction, R1CSToQAP};
use ark_groth16::{Proof, ProvingKey, VerifyingKey};
use ark_poly::GeneralEvaluationDomain;
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, OptimizationGoal, R1CS_PREDICATE_LABEL,
    SynthesisError, SynthesisMode,
};
use ark_std::rand::{CryptoRng, Rng};

use crate::arkworks::Point;
use crate::calls::msm;
use crate::options::Options;
use crate::prepared::Prepared;

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The circuit failed.
    #[error("the circuit failed: {0}")]
    Synthesis(SynthesisError),
    /// The key was made for another circuit.
    #[error("the key's {query} query has {points} points, but the circuit needs {needed}")]
    KeyMismatch {
        /// The name of the query.
        query: &'static str,
        /// Its length.
        points: usize,
        /// The length that would fit.
        needed: usize,
    },
    /// The witness does not satisfy the circuit.
    #[error("the witness does not satisfy constraint {constraint}")]
    Unsatisfied {
        /// The first such constraint, from 0.
        constraint: usize,
    },
    /// The proof fails, and the key's H query has the length of another reduction's.
    #[error("the key was made with another reduction; a key from snarkjs needs `with_reduction` and circom's")]
    WrongReduction,
    /// The proof fails for a cause that is none of the above, as far as the call can see.
    #[error("the proof does not verify: the key is damaged or for another circuit, or the values do not fit it")]
    InvalidProof,
    /// A sum failed.
    #[error(transparent)]
    Msm(#[from] msm_engine::Error),
}

/// Makes proofs for one key. `Qap` is the reduction that the key was made with.
pub struct Prover<'k, E: Pairing<G1Affine: Point, G2Affine: Point>, Qap = LibsnarkReduction> {
    key: &'k ProvingKey<E>,
    tables: Option<Tables<E>>,
    reduction: PhantomData<fn() -> Qap>,
}

struct Tables<E: Pairing<G1Affine: Point, G2Affine: Point>> {
    a: Prepared<E::G1Affine>,
    b_g1: Prepared<E::G1Affine>,
    b_g2: Prepared<E::G2Affine>,
    h: Prepared<E::G1Affine>,
    l: Prepared<E::G1Affine>,
}

impl<'k, E: Pairing<G1Affine: Point, G2Affine: Point>> Prover<'k, E> {
    /// A prover that works on the key as it is.
    pub fn new(key: &'k ProvingKey<E>) -> Self {
        Self { key, tables: None, reduction: PhantomData }
    }
}

impl<'k, E: Pairing<G1Affine: Point, G2Affine: Point>, Qap: R1CSToQAP> Prover<'k, E, Qap> {
    /// For a key that was made with another reduction, such as circom's.
    pub fn with_reduction<Other: R1CSToQAP>(self) -> Prover<'k, E, Other> {
        Prover { key: self.key, tables: self.tables, reduction: PhantomData }
    }

    /// Makes each later proof faster, with a [`Prepared::new`] for each of the key's five queries.
    pub fn prepared(self) -> Result<Self, Error> {
        let key = self.key;
        let tables = Tables {
            a: Prepared::new(&key.a_query)?,
            b_g1: Prepared::new(&key.b_g1_query)?,
            b_g2: Prepared::new(&key.b_g2_query)?,
            h: Prepared::new(&key.h_query)?,
            l: Prepared::new(&key.l_query)?,
        };
        Ok(Self { tables: Some(tables), ..self })
    }

    /// The proof that `Groth16::prove` gives with the same `rng`, or an error if that proof would fail.
    pub fn prove(
        &self,
        circuit: impl ConstraintSynthesizer<E::ScalarField>,
        rng: &mut (impl Rng + CryptoRng),
    ) -> Result<Proof<E>, Error> {
        let blinding = [E::ScalarField::rand(rng), E::ScalarField::rand(rng)];
        let system = ConstraintSystem::new_ref();
        let witness = || {
            system.set_optimization_goal(OptimizationGoal::Constraints);
            system.set_mode(SynthesisMode::Prove { construct_matrices: true, generate_lc_assignments: false });
            circuit.generate_constraints(system.clone())?;
            system.finalize();
            let quotient = Qap::witness_map::<_, GeneralEvaluationDomain<_>>(system.clone())?;
            let assignment = [system.instance_assignment()?, system.witness_assignment()?].concat();
            Ok((assignment, system.num_instance_variables(), quotient))
        };
        let (assignment, instance_count, quotient) = witness().map_err(Error::Synthesis)?;
        let outcome = self.prove_assignment(&assignment, instance_count, &quotient, blinding);
        if let Err(Error::InvalidProof | Error::WrongReduction) = outcome {
            if let Some(constraint) = first_unsatisfied(&system, &assignment) {
                return Err(Error::Unsatisfied { constraint });
            }
            // With every constraint satisfied, the default reduction would have left a zero here.
            if quotient.get(self.key.h_query.len()).is_some_and(|surplus| !surplus.is_zero()) {
                return Err(Error::WrongReduction);
            }
        }
        outcome
    }

    /// The part of a proof that is in the groups, for callers that compute the witness themselves.
    ///
    /// `assignment` is the constant 1 and the public inputs, `instance_count` values together, and then the witness.
    /// `quotient` is what the reduction's `witness_map` returns. `[r, s]` must be fresh, uniform and secret.
    /// This call does not see the constraints, so a witness that breaks one gives [`Error::InvalidProof`].
    pub fn prove_assignment(
        &self,
        assignment: &[E::ScalarField],
        instance_count: usize,
        quotient: &[E::ScalarField],
        [r, s]: [E::ScalarField; 2],
    ) -> Result<Proof<E>, Error> {
        let key = self.key;
        // The default reduction returns one coefficient more than its key has points for, which is zero.
        let quotient = &quotient[..quotient.len() - usize::from(quotient.len() == key.h_query.len() + 1)];
        let witness = assignment.get(instance_count..).unwrap_or_default();
        for (query, points, needed) in [
            ("input", key.vk.gamma_abc_g1.len(), instance_count),
            ("A", key.a_query.len(), assignment.len()),
            ("B (G1)", key.b_g1_query.len(), assignment.len()),
            ("B (G2)", key.b_g2_query.len(), assignment.len()),
            ("L", key.l_query.len(), witness.len()),
            ("H", key.h_query.len(), quotient.len()),
        ] {
            if points != needed {
                return Err(Error::KeyMismatch { query, points, needed });
            }
        }

        let (a, (b_g1, b_g2), h, l) = match &self.tables {
            Some(Tables { a, b_g1, b_g2, h, l }) => {
                (a.msm(assignment)?, (b_g1.msm(assignment)?, b_g2.msm(assignment)?), h.msm(quotient)?, l.msm(witness)?)
            }
            None => (
                msm(&key.a_query, assignment)?,
                Options::new().msm_pair(&key.b_g1_query, &key.b_g2_query, assignment)?,
                msm(&key.h_query, quotient)?,
                msm(&key.l_query, witness)?,
            ),
        };
        let a = a + key.vk.alpha_g1 + key.delta_g1 * r;
        let b = b_g2 + key.vk.beta_g2 + key.vk.delta_g2 * s;
        // `r·(B + s·δ) − r·s·δ` leaves `r·B`.
        let c = h + l + a * s + (b_g1 + key.beta_g1.into_group()) * r;
        let proof = Proof { a: a.into_affine(), b: b.into_affine(), c: c.into_affine() };
        if verifies(&key.vk, assignment, &proof)? {
            return Ok(proof);
        }
        // A domain has an even size. Circom's reduction has a point for each element, and no value that is always zero.
        let is_default_quotient_for_circom_key =
            key.h_query.len().is_multiple_of(2) && quotient.last().is_some_and(Zero::is_zero);
        Err(if is_default_quotient_for_circom_key { Error::WrongReduction } else { Error::InvalidProof })
    }
}

/// Whether a verifier accepts the proof for the public inputs at the start of `assignment`.
fn verifies<E: Pairing<G1Affine: Point>>(
    key: &VerifyingKey<E>,
    assignment: &[E::ScalarField],
    proof: &Proof<E>,
) -> Result<bool, Error> {
    /// A verifier checks the subgroup as it reads a proof.
    fn is_valid(point: &impl AffineRepr) -> bool {
        point.check().is_ok()
    }
    let (Some((constant, points)), Some(inputs)) =
        (key.gamma_abc_g1.split_first(), assignment.get(1..key.gamma_abc_g1.len()))
    else {
        return Ok(false);
    };
    if !(is_valid(&proof.a) && is_valid(&proof.b) && is_valid(&proof.c)) {
        return Ok(false);
    }
    let inputs = (msm(points, inputs)? + constant).into_affine();
    let product = E::multi_miller_loop(
        [-proof.a, key.alpha_g1, inputs, proof.c],
        [proof.b, key.beta_g2, key.gamma_g2, key.delta_g2],
    );
    Ok(E::final_exponentiation(product).is_some_and(|product| product.is_zero()))
}

/// The first constraint that `assignment` breaks. arkworks' own search gives only text, and prints a warning.
fn first_unsatisfied<F: Field>(system: &ConstraintSystemRef<F>, assignment: &[F]) -> Option<usize> {
    let [a, b, c]: [_; 3] = system.to_matrices().ok()?.remove(R1CS_PREDICATE_LABEL)?.try_into().ok()?;
    let value = |row: &[(F, usize)]| row.iter().map(|&(factor, index)| factor * assignment[index]).sum::<F>();
    a.iter().zip(&b).zip(&c).position(|((a, b), c)| value(a) * value(b) != value(c))
}
