//! The names of the methods.

/// A way to compute the sum. All give the same result, and by default a cost model picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Pippenger's buckets, filled by batch-affine additions. Windows have 1 to 20 bits.
    Buckets,
    /// Straus's table of small multiples of each point, for few points. Windows have 1 to 8 bits.
    Straus,
    /// Buckets in extended Jacobian coordinates, which need no inversions.
    Xyzz,
    /// Buckets on a twisted Edwards form with `a = −1`, as in EdMSM. BLS12-377 G1 has one, and so has a twisted
    /// Edwards curve over a prime field whose `−a` is a square. Its formulas need the subgroup, so it checks points
    /// that are not known to be in it.
    Edwards,
    /// [`Buckets`](Self::Buckets) with CycloneMSM's delayed scheduler: a point whose bucket is busy waits for the
    /// next pass.
    Delayed,
    /// [`Buckets`](Self::Buckets) with CycloneMSM's greedy scheduler: such a point waits for the next batch.
    Greedy,
    /// Luo and Gong's sparse buckets, with the multiples 1, 2 and 3 of each point. Windows have 5 to 20 bits.
    LuoGong,
    /// [`LuoGong`](Self::LuoGong) with a shifted copy of those multiples for every window. It needs prepared
    /// points.
    Lfg,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Buckets,
        Self::Straus,
        Self::Xyzz,
        Self::Edwards,
        Self::Delayed,
        Self::Greedy,
        Self::LuoGong,
        Self::Lfg,
    ];
}
