use ark_ec::AffineRepr;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ff::Field;

/// Appends an element of a prime field or of an extension to `bytes`.
pub fn encode_field<F: Field>(element: &F, bytes: &mut Vec<u8>) {
    element.serialize_uncompressed(bytes).expect("a vector takes any write");
}

/// Appends a point to `bytes`.
pub fn encode_point<P: SWCurveConfig>(point: &Affine<P>, bytes: &mut Vec<u8>) {
    let (x, y) = point.xy().unwrap_or_default();
    encode_field(&x, bytes);
    encode_field(&y, bytes);
}

/// Reads what [`encode_field`] wrote.
pub fn decode_field<F: Field>(bytes: &[u8]) -> F {
    F::deserialize_uncompressed(bytes).expect("the race sends least residues")
}

/// Reads a finite point that [`encode_point`] wrote.
pub fn decode_point<P: SWCurveConfig>(bytes: &[u8]) -> Affine<P> {
    let (x, y) = bytes.split_at(bytes.len() / 2);
    Affine::new_unchecked(decode_field(x), decode_field(y))
}
