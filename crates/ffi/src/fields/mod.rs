//! The fields that this build has, which are those of its groups.

#[cfg(feature = "ecgfp5")]
mod ecgfp5;
pub(crate) mod interface;
pub(crate) mod montgomery;

use msm_curves::Field;
use msm_curves::scalars::OrderCode;
use once_cell::race::OnceBox;

use crate::groups::find_curve;
use crate::status::{Result, missing, msm_status, with_feature};
use crate::types::msm_field::{self, *};
use crate::types::msm_group::{self, *};
use interface::Arithmetic;
use montgomery::Montgomery;

pub(crate) fn find(field: msm_field) -> Result<&'static dyn Arithmetic> {
    match field {
        MSM_ECGFP5_FP5 => with_feature!("ecgfp5", Ok(&ecgfp5::FP5 as _)),
        MSM_ECGFP5_FR => with_feature!("ecgfp5", Ok(&ecgfp5::FR as _)),
        _ => Ok(find_montgomery(field)?),
    }
}

/// What a field is to a curve.
enum Role {
    Base,
    Coordinates,
    Scalars,
}

/// Any field but those of ecGFp5.
pub(crate) fn find_montgomery(field: msm_field) -> Result<&'static Montgomery> {
    static FIELDS: [OnceBox<Montgomery>; MSM_SECP256K1_FR as usize + 1] = [const { OnceBox::new() }; _];

    let (role, groups): (_, &[msm_group]) = match field {
        MSM_BN254_FP => (Role::Base, &[MSM_BN254_G1, MSM_BN254_G2]),
        MSM_BN254_FP2 => (Role::Coordinates, &[MSM_BN254_G2]),
        MSM_BN254_FR => (Role::Scalars, &[MSM_BN254_G1, MSM_BN254_G2]),
        MSM_BLS12_381_FP => (Role::Base, &[MSM_BLS12_381_G1, MSM_BLS12_381_G2]),
        MSM_BLS12_381_FP2 => (Role::Coordinates, &[MSM_BLS12_381_G2]),
        MSM_BLS12_381_FR => (Role::Scalars, &[MSM_BLS12_381_G1, MSM_BLS12_381_G2]),
        MSM_BLS12_377_FP => (Role::Base, &[MSM_BLS12_377_G1, MSM_BLS12_377_G2]),
        MSM_BLS12_377_FP2 => (Role::Coordinates, &[MSM_BLS12_377_G2]),
        MSM_BLS12_377_FR => (Role::Scalars, &[MSM_BLS12_377_G1, MSM_BLS12_377_G2]),
        MSM_BW6_761_FP => (Role::Base, &[MSM_BW6_761_G1]),
        MSM_BW6_761_FR => (Role::Scalars, &[MSM_BW6_761_G1]),
        MSM_PALLAS_FP => (Role::Base, &[MSM_PALLAS]),
        MSM_PALLAS_FR => (Role::Scalars, &[MSM_PALLAS]),
        MSM_VESTA_FP => (Role::Base, &[MSM_VESTA]),
        MSM_VESTA_FR => (Role::Scalars, &[MSM_VESTA]),
        MSM_GRUMPKIN_FP => (Role::Base, &[MSM_GRUMPKIN]),
        MSM_GRUMPKIN_FR => (Role::Scalars, &[MSM_GRUMPKIN]),
        MSM_SECP256K1_FP => (Role::Base, &[MSM_SECP256K1]),
        MSM_SECP256K1_FR => (Role::Scalars, &[MSM_SECP256K1]),
        MSM_ECGFP5_FP5 | MSM_ECGFP5_FR => {
            return Err(msm_status::MSM_ERROR_UNSUPPORTED.because(format_args!("{field:?} has no such operation")));
        }
    };
    FIELDS[field as usize].get_or_try_init(|| {
        let found = groups.iter().find_map(|&group| find_curve(group).ok());
        let curve = found.map_or_else(|| find_curve(groups[0]), Ok)?.curve;
        let prime = if let Role::Scalars = role { curve.order().prime() } else { curve.prime() };
        let field: &dyn Field = if let Role::Coordinates = role { curve.field() } else { Box::leak(prime.field(None)) };
        let long = const { if cfg!(feature = "bw6-761") { Some(&const { OrderCode::new::<12>() }) } else { None } };
        let code = OrderCode::usual(prime.value().len()).or(long).ok_or_else(|| missing("bw6-761"))?;
        Ok(Box::new(Montgomery { numbers: code.order(prime.value()), field }))
    })
}
