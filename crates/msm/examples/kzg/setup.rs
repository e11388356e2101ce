//! Reads a setup, and checks that its points are a Lagrange basis in the right order.

use std::collections::HashMap;
use std::iter::successors;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ark_bls12_381::{Bls12_381, Fr, G1Affine, G2Affine};
use ark_ec::{AffineRepr, pairing::Pairing};
use ark_ff::{FftField, Field, PrimeField};
use msm::encoding::{self, Encodable, PointFormat, Points};
use sha2::{Digest, Sha256};

use super::text::{without_0x, without_mark, words};

/// The number of Lagrange points, and of scalars in a blob.
pub(crate) const POINTS: usize = 4096;
const FORMAT: PointFormat = PointFormat::ZcashCompressed;

/// A point in hex, and where the file has it.
struct Entry {
    place: String,
    hex: String,
}

/// The Lagrange points of a setup in text or JSON, in the bit-reversed order that a blob uses.
pub(crate) fn parse_setup(file: &[u8]) -> Result<Vec<G1Affine>> {
    let text = without_mark(str::from_utf8(file).context("it is not UTF-8 text")?);
    let [g1, g2] = if text.trim_start().starts_with('{') { entries_of_json(text) } else { entries_of_text(text) }?;
    let lagrange = decode::<G1Affine>(&g1)?;
    ensure!(lagrange.len() == POINTS, "it has {} Lagrange points, and not {POINTS}", lagrange.len());
    let mut places = HashMap::new();
    for (point, Entry { place, .. }) in lagrange.iter().zip(&g1) {
        if let Some(first) = places.insert(point, place) {
            bail!("{place} repeats {first}");
        }
    }
    let first_powers = g2.first_chunk::<2>().context("it has fewer than 2 points of G2")?;
    let powers = decode::<G2Affine>(first_powers)?;
    ensure!(powers[0] == G2Affine::generator(), "{}: not the generator of G2", g2[0].place);
    check_basis(&lagrange, powers[1], Fr::from_le_bytes_mod_order(&Sha256::digest(file)))?;
    let reversed = |index: usize| index.reverse_bits() >> (usize::BITS - POINTS.ilog2());
    Ok((0..POINTS).map(|index| lagrange[reversed(index)]).collect())
}

/// The points of G1 and of G2 in a `trusted_setup.txt`. The monomial points after them are not needed.
fn entries_of_text(text: &str) -> Result<[Vec<Entry>; 2]> {
    let mut words = words(text);
    let mut count = || words.next().and_then(|(_, word)| word.parse::<usize>().ok());
    let (Some(POINTS), Some(g2_count)) = (count(), count()) else {
        bail!("it must be a JSON object, or start with {POINTS} and then the number of G2 points");
    };
    let mut entries = words.map(|(line, word)| Entry { place: format!("line {line}"), hex: word.into() });
    Ok([POINTS, g2_count].map(|count| entries.by_ref().take(count).collect()))
}

/// The same in a `trusted_setup_4096.json`.
fn entries_of_json(text: &str) -> Result<[Vec<Entry>; 2]> {
    let json: serde_json::Value = serde_json::from_str(text).context("it is not valid JSON")?;
    let list = |key: &str| -> Result<Vec<Entry>> {
        let entry = |(index, value): (usize, &serde_json::Value)| {
            let place = format!("{key}[{index}]");
            let word = value.as_str().with_context(|| format!("{place}: not a string"))?;
            Ok(Entry { place, hex: without_0x(word.trim()).into() })
        };
        json[key].as_array().with_context(|| format!("it has no list {key:?}"))?.iter().enumerate().map(entry).collect()
    };
    Ok([list("g1_lagrange")?, list("g2_monomial")?])
}

/// Points that are in their subgroup.
fn decode<A: Encodable>(entries: &[Entry]) -> Result<Vec<A>> {
    let (size, mut bytes) = (FORMAT.size::<A>()?, Vec::new());
    for Entry { place, hex } in entries {
        let point = hex::decode(hex).with_context(|| format!("{place}: not hex"))?;
        ensure!(point.len() == size, "{place}: {} bytes, but this point must have {size}", point.len());
        bytes.extend(point);
    }
    Points::new(&bytes, FORMAT).decode().map_err(|error| match error {
        msm::Error::Encoding(encoding::Error::Point { index, reason }) => anyhow!("{}: {reason}", entries[index].place),
        error => error.into(),
    })
}

/// Checks that `points[i]` is `ℓᵢ(τ)·G`, where `ℓᵢ` is the Lagrange polynomial of `ωⁱ` and `tau` is `τ·H`.
///
/// The `ℓᵢ` add up to 1, and `(τ/ωⁱ − 1)·ℓᵢ(τ)` is the same for all `i`. Together that determines them. One pairing
/// equation tests the second fact, with weights that add up to zero and come from a hash of the file.
fn check_basis(points: &[G1Affine], tau: G2Affine, challenge: Fr) -> Result<()> {
    ensure!(
        msm::msm_integers(points, &[true; POINTS])? == G1Affine::generator(),
        "its points of G1 do not add up to the generator, as Lagrange points do: they may be monomial ones"
    );
    let powers = |base: Fr| successors(Some(Fr::ONE), move |power| Some(base * power)).take(POINTS);
    let mut weights: Vec<_> = powers(challenge).collect();
    weights[0] = -weights[1..].iter().sum::<Fr>();
    let inverse_root = Fr::get_root_of_unity(POINTS as u64).and_then(|root| root.inverse());
    let inverse_roots = powers(inverse_root.context("the scalar field has no such root of unity")?);
    let divided: Vec<_> = weights.iter().zip(inverse_roots).map(|(weight, inverse)| inverse * weight).collect();
    ensure!(
        Bls12_381::pairing(msm::msm(points, &divided)?, tau)
            == Bls12_381::pairing(msm::msm(points, &weights)?, G2Affine::generator()),
        "its Lagrange points are out of order, or belong to another setup than its points of G2"
    );
    Ok(())
}
