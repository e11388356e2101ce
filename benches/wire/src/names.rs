use clap::ValueEnum;

/// A group to race on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Group {
    #[value(name = "bls12-377-g1", alias = "bls12-377")]
    Bls377G1,
    #[value(name = "bls12-381-g1", alias = "bls12-381")]
    Bls381G1,
    #[value(alias = "bn254")]
    Bn254G1,
    #[value(name = "bls12-377-g2")]
    Bls377G2,
    #[value(name = "bls12-381-g2")]
    Bls381G2,
    Bn254G2,
    #[value(name = "bw6-761-g1", alias = "bw6-761")]
    Bw761G1,
}

/// The curve crates, for [`with_curve`](crate::with_curve).
pub mod curves {
    pub use {ark_bls12_377, ark_bls12_381, ark_bn254, ark_bw6_761};
}

/// Calls a function that is generic over arkworks' curve configuration, with that of a [`Group`].
#[macro_export]
macro_rules! with_curve {
    ($group:expr, $function:ident($($argument:expr),*)) => {{
        use $crate::{Group, curves::*};
        match $group {
            Group::Bls377G1 => $function::<ark_bls12_377::g1::Config>($($argument),*),
            Group::Bls381G1 => $function::<ark_bls12_381::g1::Config>($($argument),*),
            Group::Bn254G1 => $function::<ark_bn254::g1::Config>($($argument),*),
            Group::Bls377G2 => $function::<ark_bls12_377::g2::Config>($($argument),*),
            Group::Bls381G2 => $function::<ark_bls12_381::g2::Config>($($argument),*),
            Group::Bn254G2 => $function::<ark_bn254::g2::Config>($($argument),*),
            Group::Bw761G1 => $function::<ark_bw6_761::g1::Config>($($argument),*),
        }
    }};
}

/// A peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Library {
    Arkworks,
    Blst,
    Mcl,
    #[value(hide = true)]
    MclNoIfma,
    Halo2curves,
    #[value(name = "gnark-crypto", alias = "gnark")]
    Gnark,
}

impl Library {
    /// Whether the library implements `group`.
    pub fn has(self, group: Group) -> bool {
        use Group::*;
        match self {
            Self::Arkworks | Self::Gnark => true,
            Self::Blst => matches!(group, Bls381G1 | Bls381G2),
            Self::Mcl | Self::MclNoIfma => group != Bw761G1,
            Self::Halo2curves => matches!(group, Bls381G1 | Bls381G2 | Bn254G1 | Bn254G2),
        }
    }
}

/// The name of a value on the command line.
pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no variant is skipped").get_name().to_owned()
}
