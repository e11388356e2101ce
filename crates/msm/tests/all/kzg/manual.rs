use ark_bls12_381::G1Affine;
use msm::encoding::{PointFormat, Points, ScalarFormat, Scalars};

/// The KZG commitment to an Ethereum blob, from the Lagrange points in the order of the setup file.
pub(crate) fn commit(lagrange: &[[u8; 48]; 4096], blob: &[u8]) -> Result<Vec<u8>, msm::Error> {
    // Scalar `i` of a blob belongs to the point whose 12-bit index is `i` reversed.
    let setup: Vec<u8> = (0..4096_u16).flat_map(|i| lagrange[usize::from(i.reverse_bits() >> 4)]).collect();
    let points = Points::new(&setup, PointFormat::ZcashCompressed);
    let sum = msm::Options::new().msm_encoded::<G1Affine>(points, Scalars::new(blob, ScalarFormat::BigEndian))?;
    PointFormat::ZcashCompressed.encode::<G1Affine>(&[sum.into()])
}
