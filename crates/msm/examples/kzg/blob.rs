//! The blobs and commitments of EIP-4844.

use anyhow::{Context, Result, ensure};
use ark_bls12_381::{Fr, G1Affine};
use msm::encoding::{PointFormat, ScalarFormat, Scalars};

use super::setup::POINTS;
use super::text::words;

const BLOB_BYTES: usize = 32 * POINTS;

/// The commitment, as a compressed point in hex.
pub(crate) fn commit(setup: &[G1Affine], blob: &[Fr]) -> Result<String> {
    let sum = msm::Options::new().assume_subgroup().msm(setup, blob)?;
    Ok(hex::encode(PointFormat::ZcashCompressed.encode::<G1Affine>(&[sum.into()])?))
}

/// The scalars of a blob, given as raw bytes or as hex text.
pub(crate) fn parse_blob(file: &[u8]) -> Result<Vec<Fr>> {
    let bytes = match str::from_utf8(file) {
        Ok(text) if is_hex_text(text) => parse_hex(text)?,
        _ => file.to_vec(),
    };
    ensure!(bytes.len() == BLOB_BYTES, "it holds {} bytes, but a blob has {BLOB_BYTES}", bytes.len());
    Ok(Scalars::new(&bytes, ScalarFormat::BigEndian).decode()?)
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
