//! Statuses, and the failures that become them.

use std::fmt::{Debug, Display};

use bytemuck::CheckedBitPattern;
use msm_curves::bytes::{self, Reason};

use msm_status::*;

/// The outcome of a call. Later versions may add values.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum msm_status {
    /// Success.
    MSM_OK = 0,
    /// A pointer is NULL where data is needed.
    MSM_ERROR_NULL = 1,
    /// An enum has an unknown value, or a setting is out of range or differs from that of the prepared points.
    MSM_ERROR_ARGUMENT = 2,
    /// The group has no such format, method or operation, or the library was built without it.
    MSM_ERROR_UNSUPPORTED = 3,
    /// Counts do not match, a range passes the last point, a stride is less than an item, or a size overflows.
    MSM_ERROR_LENGTH = 4,
    /// The output is too short.
    MSM_ERROR_BUFFER = 5,
    /// An allocation failed, or the memory limit or the budget is too small.
    MSM_ERROR_MEMORY = 6,
    /// The padding of a point is not zero, or the end of a text to hash is no different from padding.
    MSM_ERROR_PADDING = 7,
    /// The flags of a point are invalid, or contradict its coordinates.
    MSM_ERROR_FLAGS = 8,
    /// A coordinate or a field element is not below the modulus.
    MSM_ERROR_FIELD_RANGE = 9,
    /// A point is not on the curve.
    MSM_ERROR_NOT_ON_CURVE = 10,
    /// A point is not in the subgroup of prime order, and the checks, the method or the format need that.
    MSM_ERROR_NOT_IN_SUBGROUP = 11,
    /// A scalar is not below the group's order.
    MSM_ERROR_SCALAR_RANGE = 12,
    /// A secret key is zero, or a public key is the neutral element.
    MSM_ERROR_KEY = 13,
    /// A signature does not match its key and message.
    MSM_ERROR_SIGNATURE = 14,
    /// A fault in this library or in the system.
    MSM_ERROR_INTERNAL = 15,
}

pub(crate) struct Failure {
    pub(crate) status: msm_status,
    pub(crate) index: Option<usize>,
    pub(crate) message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl msm_status {
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure { status: self, index: None, message: message.to_string() }
    }
}

impl Failure {
    /// Blames one item of a list.
    pub(crate) fn at(self, item: &str, index: usize) -> Self {
        Self { status: self.status, index: Some(index), message: format!("{item} {index}: {}", self.message) }
    }

    /// Names the argument.
    pub(crate) fn within(self, name: &str) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }
}

pub(crate) fn unsupported(format: impl Debug) -> Failure {
    MSM_ERROR_UNSUPPORTED.because(format_args!("{format:?} is not defined on this curve"))
}

pub(crate) fn missing(feature: &str) -> Failure {
    MSM_ERROR_UNSUPPORTED.because(format_args!("this library was built without the feature `{feature}`"))
}

/// `$outcome` in a build with the feature, and otherwise a failure that names it.
macro_rules! with_feature {
    ($feature:literal, $outcome:expr) => {{
        #[cfg(feature = $feature)]
        let outcome = $outcome;
        #[cfg(not(feature = $feature))]
        let outcome = Err($crate::status::missing($feature));
        outcome
    }};
}
pub(crate) use with_feature;

impl From<msm_engine::Error> for Failure {
    fn from(error: msm_engine::Error) -> Self {
        use msm_engine::Error::*;

        let (status, index) = match error {
            MissingFeature(feature) => return missing(feature),
            NeedsSubgroup { index } => (MSM_ERROR_NOT_IN_SUBGROUP, Some(index)),
            NoEdwardsCoordinates => (MSM_ERROR_NOT_IN_SUBGROUP, None),
            Curve(_) | Interrupted => (MSM_ERROR_INTERNAL, None),
            Encoding(bytes::Error::Point { index, reason }) => (reason_status(reason), Some(index)),
            Encoding(bytes::Error::Scalar { index }) => (MSM_ERROR_SCALAR_RANGE, Some(index)),
            Encoding(bytes::Error::Format(_)) | NoEdwardsForm | NeedsPrepared => (MSM_ERROR_UNSUPPORTED, None),
            Encoding(_) | LengthMismatch { .. } | FftSize { .. } | Range { .. } => (MSM_ERROR_LENGTH, None),
            NotOne { .. } | UnequalHalves { .. } => (MSM_ERROR_LENGTH, None),
            OutOfMemory { .. } | MemoryLimit { .. } | Budget { .. } | TableTooLarge { .. } => (MSM_ERROR_MEMORY, None),
            _ => (MSM_ERROR_ARGUMENT, None),
        };
        Self { index, ..status.because(error) }
    }
}

impl From<bytes::Error> for Failure {
    fn from(error: bytes::Error) -> Self {
        msm_engine::Error::from(error).into()
    }
}

fn reason_status(reason: Reason) -> msm_status {
    match reason {
        Reason::Padding => MSM_ERROR_PADDING,
        Reason::Range => MSM_ERROR_FIELD_RANGE,
        Reason::NotOnCurve => MSM_ERROR_NOT_ON_CURVE,
        Reason::NotInSubgroup => MSM_ERROR_NOT_IN_SUBGROUP,
        _ => MSM_ERROR_FLAGS,
    }
}

#[cfg(feature = "ecgfp5")]
impl From<ecgfp5::Error> for Failure {
    fn from(error: ecgfp5::Error) -> Self {
        let status = match error {
            ecgfp5::Error::Msm(error) => return error.into(),
            ecgfp5::Error::LimbOutOfRange => MSM_ERROR_FIELD_RANGE,
            ecgfp5::Error::ScalarOutOfRange => MSM_ERROR_SCALAR_RANGE,
            ecgfp5::Error::AmbiguousEnding => MSM_ERROR_PADDING,
            ecgfp5::Error::NotAPoint => MSM_ERROR_NOT_ON_CURVE,
            ecgfp5::Error::NeutralPublicKey | ecgfp5::Error::ZeroSecret => MSM_ERROR_KEY,
            _ => MSM_ERROR_SIGNATURE,
        };
        status.because(error)
    }
}

/// Collects `items`, with an error in place of an abort if memory runs out.
pub(crate) fn try_collect<T>(items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut all = reserve(items.len())?;
    for item in items {
        all.push(item?);
    }
    Ok(all)
}

/// An empty vector with room for `count` items.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(count)
        .map_err(|_| msm_engine::Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) })?;
    Ok(all)
}
