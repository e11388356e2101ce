//! The groups that this build has.

#[cfg(feature = "ecgfp5")]
pub(crate) mod ecgfp5;
pub(crate) mod interface;
pub(crate) mod weierstrass;

use msm_curves::bytes::GetEdwards;
use msm_curves::named::{self, Named};
use msm_curves::{Code, Curve, FindEdwards};
use once_cell::race::OnceBox;

use crate::status::{Result, missing, msm_status, with_feature};
use crate::types::msm_group::{self, *};
use interface::Group;
use weierstrass::Weierstrass;

pub(crate) fn find(group: msm_group) -> Result<&'static dyn Group> {
    match group {
        MSM_ECGFP5 => with_feature!("ecgfp5", Ok(&ecgfp5::EcGfp5 as _)),
        _ => Ok(find_curve(group)?),
    }
}

/// Any group but ecGFp5. The first call for each derives its constants.
pub(crate) fn find_curve(group: msm_group) -> Result<&'static Weierstrass> {
    /// Only the code of a feature that is on is named, so the linker drops the rest.
    macro_rules! curve {
        ($feature:literal, $named:ident, $bits:literal, $degree:literal $(, $edwards:path)?) => {{
            // This takes no lock, which a fork could leave held.
            static GROUP: OnceBox<Weierstrass> = OnceBox::new();
            const CODE: Option<&Code> =
                if cfg!(feature = $feature) { Code::usual(usize::div_ceil($bits, 64), $bits, $degree) } else { None };
            let edwards = None $(.or(Some(($edwards as GetEdwards, (|| Some($edwards())) as FindEdwards))))?;
            let code = CODE.ok_or_else(|| missing($feature))?;
            GROUP.get_or_try_init(|| derive(&named::$named, code, edwards))
        }};
    }

    match group {
        MSM_BN254_G1 => curve!("bn254-g1", BN254_G1, 254, 1),
        MSM_BN254_G2 => curve!("bn254-g2", BN254_G2, 254, 2),
        MSM_BLS12_381_G1 => curve!("bls12-381-g1", BLS12_381_G1, 381, 1),
        MSM_BLS12_381_G2 => curve!("bls12-381-g2", BLS12_381_G2, 381, 2),
        MSM_BLS12_377_G1 => curve!("bls12-377-g1", BLS12_377_G1, 377, 1, named::bls12_377_edwards),
        MSM_BLS12_377_G2 => curve!("bls12-377-g2", BLS12_377_G2, 377, 2),
        MSM_BW6_761_G1 => curve!("bw6-761", BW6_761_G1, 761, 1),
        MSM_BW6_761_G2 => curve!("bw6-761", BW6_761_G2, 761, 1),
        MSM_PALLAS => curve!("pallas", PALLAS, 255, 1),
        MSM_VESTA => curve!("vesta", VESTA, 255, 1),
        MSM_GRUMPKIN => curve!("grumpkin", GRUMPKIN, 254, 1),
        MSM_SECP256K1 => curve!("secp256k1", SECP256K1, 256, 1),
        MSM_ECGFP5 => Err(msm_status::MSM_ERROR_UNSUPPORTED.because("MSM_ECGFP5 has no such operation")),
    }
}

fn derive(named: &Named, code: &'static Code, edwards: Option<(GetEdwards, FindEdwards)>) -> Result<Box<Weierstrass>> {
    let (for_formats, for_kernel) = edwards.unzip();
    let curve = Curve::named(named, code, for_kernel).map_err(msm_engine::Error::from)?;
    Ok(Box::new(Weierstrass { curve, edwards: for_formats }))
}
