//! The setup file, blobs and commitments of EIP-4844.

use anyhow::{Context, Result, ensure};
use ark_bls12_381::{Fr, G1Affine};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use rayon::prelude::*;

const SCALARS: usize = 4096;
const SCALAR_BYTES: usize = 32;
const BLOB_BYTES: usize = SCALARS * SCALAR_BYTES;
const POINT_BYTES: usize = 48;

/// The commitment, as a compressed point in hex.
pub(crate) fn commit(setup: &[G1Affine], blob: &[Fr]) -> Result<String> {
    let mut bytes = Vec::new();
    msm::msm(setup, blob)?.serialize_compressed(&mut bytes)?;
    Ok(hex::encode(bytes))
}

/// The Lagrange points of a `trusted_setup.txt`, in the bit-reversed order that a blob uses.
pub(crate) fn parse_setup(file: &[u8]) -> Result<Vec<G1Affine>> {
    let mut words = words(str::from_utf8(file).context("it is not UTF-8 text")?);
    let has_header = words.next().is_some_and(|(_, g1_count)| g1_count.parse() == Ok(SCALARS))
        && words.next().is_some_and(|(_, g2_count)| g2_count.parse::<usize>().is_ok());
    ensure!(has_header, "it must start with {SCALARS} and then the number of G2 points");

    let words: Vec<_> = words.take(SCALARS).collect();
    let parse = |&(line, word): &_| parse_point(word).with_context(|| format!("line {line}"));
    let points: Vec<_> = words.par_iter().map(parse).collect();
    let points = points.into_iter().collect::<Result<Vec<_>>>()?;
    ensure!(points.len() == SCALARS, "it ends after {} of {SCALARS} points", points.len());
    let reversed = |index: usize| index.reverse_bits() >> (usize::BITS - SCALARS.ilog2());
    Ok((0..SCALARS).map(|index| points[reversed(index)]).collect())
}

fn parse_point(word: &str) -> Result<G1Affine> {
    let bytes = hex::decode(word)?;
    ensure!(bytes.len() == POINT_BYTES, "{} bytes, but a point has {POINT_BYTES}", bytes.len());
    G1Affine::deserialize_compressed(&bytes[..]).ok().context("not a compressed point of G1")
}

/// The scalars of a blob, given as raw bytes or as hex text.
pub(crate) fn parse_blob(file: &[u8]) -> Result<Vec<Fr>> {
    let bytes = match str::from_utf8(file) {
        Ok(text) if is_hex_text(text) => parse_hex(text)?,
        _ => file.to_vec(),
    };
    ensure!(bytes.len() == BLOB_BYTES, "it holds {} bytes, but a blob has {BLOB_BYTES}", bytes.len());
    let parse = |(index, big_endian): (usize, &[u8])| {
        let little_endian: Vec<_> = big_endian.iter().rev().copied().collect();
        let scalar = Fr::deserialize_uncompressed(&little_endian[..]).ok();
        scalar.with_context(|| format!("scalar {index} is not below the order of the group"))
    };
    bytes.chunks(SCALAR_BYTES).enumerate().map(parse).collect()
}

/// Half a blob in hex has the length of a raw one, and must not pass for it.
fn is_hex_text(text: &str) -> bool {
    if text.len() == BLOB_BYTES {
        words(text).all(|(_, word)| word.bytes().all(|byte| byte.is_ascii_hexdigit()))
    } else {
        !text.contains('\0')
    }
}

fn parse_hex(text: &str) -> Result<Vec<u8>> {
    let decode = |(line, word)| hex::decode(word).with_context(|| format!("line {line} is not hex"));
    Ok(words(text).map(decode).collect::<Result<Vec<_>>>()?.concat())
}

/// The words of a text without their `0x`, each with its line number.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines()).flat_map(|(number, line)| {
        line.split_whitespace()
            .map(move |word| (number, word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)))
    })
}
