//! Every way to ask for one sum.

use ark_ec::AffineRepr;
use msm::{Error, Options, Point};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Slices,
    Pair,
    Each,
    Stream,
    Prepared { bytes_each: usize },
    PreparedEach { bytes_each: usize },
}

impl Entry {
    pub(crate) fn all(bytes_each: usize) -> [Self; 6] {
        [
            Self::Slices,
            Self::Pair,
            Self::Each,
            Self::Stream,
            Self::Prepared { bytes_each },
            Self::PreparedEach { bytes_each },
        ]
    }

    pub(crate) fn bytes_each(&mut self) -> Option<&mut usize> {
        match self {
            Self::Prepared { bytes_each } | Self::PreparedEach { bytes_each } => Some(bytes_each),
            _ => None,
        }
    }

    /// The entry points that take pieces get those between the `cuts`, which count modulo the length.
    pub(crate) fn sum<'a, A: Point>(
        self,
        options: &dyn Fn() -> Options<'a>,
        (points, scalars): (&[A], &[<A as AffineRepr>::ScalarField]),
        cuts: &[usize],
    ) -> Result<A::Group, Error> {
        let mut cuts: Vec<_> = cuts.iter().map(|cut| cut % (points.len() + 1)).chain([0, points.len()]).collect();
        cuts.sort();
        let ranges = cuts.windows(2).map(|pair| (pair[0]..pair[1], &scalars[pair[0]..pair[1]]));
        let mut pieces = ranges.clone().map(|(range, scalars)| (&points[range], scalars));
        let prepare = |bytes_each: usize| options().prepare(points, Some(bytes_each * points.len().max(1)));
        match self {
            Self::Slices => options().msm(points, scalars),
            Self::Pair => {
                let negatives: Vec<_> = points.iter().map(|&point| -point).collect();
                let (sum, negative) = options().msm_pair(points, &negatives, scalars)?;
                assert_eq!(sum, -negative);
                Ok(sum)
            }
            Self::Each => Ok(options().msm_each(pieces)?.iter().sum()),
            Self::Stream => {
                let mut stream = options().stream()?;
                pieces.try_for_each(|(points, scalars)| stream.push(points, scalars))?;
                stream.finish()
            }
            Self::Prepared { bytes_each } => options().msm_prepared(&prepare(bytes_each)?, .., scalars),
            Self::PreparedEach { bytes_each } => {
                Ok(options().msm_prepared_each(&prepare(bytes_each)?, ranges)?.iter().sum())
            }
        }
    }
}
