//! The names of the formats.

/// The bytes of an affine point. A compressed point is one coordinate and one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointFormat {
    /// Little-endian Montgomery limbs, with zeros for infinity: the affine structs of blst and gnark-crypto, and the
    /// points in snarkjs files.
    Montgomery,
    /// arkworks' `serialize_compressed`.
    ArkworksCompressed,
    /// arkworks' `serialize_uncompressed`, and snarkVM's parameter files.
    ArkworksUncompressed,
    /// Zcash's form, blst's `compress`, and Ethereum's KZG setup. It needs three spare bits, which BN254 lacks.
    ZcashCompressed,
    /// blst's `serialize`.
    ZcashUncompressed,
    /// gnark-crypto's `Bytes`, which on secp256k1 is not compressed.
    GnarkCompressed,
    /// gnark-crypto's `RawBytes`.
    GnarkUncompressed,
    /// The precompiles: EIP-196 and 197 on BN254, EIP-2537 on BLS12-381, EIP-2539 on BLS12-377, and EIP-3026 on BW6-761.
    Ethereum,
    /// `x` and `y` as little-endian integers, with zeros for infinity: halo2curves' `to_uncompressed`, but for BLS12-381.
    LittleEndian,
    /// `to_bytes` of halo2curves and pasta_curves. It looks like `ArkworksCompressed`, but its sign means an odd `y`.
    Halo2Compressed,
    /// SEC 1's tag 2 or 3, and then `x`. Infinity is all zeros.
    Sec1Compressed,
    /// SEC 1's tag 4, and then `x` and `y`. Infinity is all zeros.
    Sec1Uncompressed,
}

/// The bytes of a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScalarFormat {
    /// Little-endian Montgomery limbs below the group's order: `blst_fr`, and gnark-crypto's `fr.Element`.
    Montgomery,
    /// Below the order: arkworks, `blst_scalar` and snarkjs witnesses.
    LittleEndian,
    /// Below the order: gnark-crypto's `Bytes`, and Ethereum's blobs.
    BigEndian,
    /// Any value, which counts modulo the order: the byte strings of blst's multiplications.
    LittleEndianReduced,
    /// Any value, which counts modulo the order: Ethereum's precompiles.
    BigEndianReduced,
}

/// What is checked of each point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Checks {
    /// The flags and coordinates are canonical, and the point is on the curve and in the subgroup.
    #[default]
    All,
    /// All but the subgroup. A sum is then exact on the whole curve.
    SkipSubgroup,
    /// Nothing that costs time. The caller vouches that the points are in the subgroup, and any other gives a
    /// meaningless sum. A sum reads uncompressed points once, in place.
    Trusted,
}
