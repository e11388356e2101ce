//! Changes of form between a Weierstrass curve and a twisted Edwards one.

use alloc::vec::Vec;

use crate::field::Field;
use crate::prime::is_zero;

/// The maps between a Weierstrass curve, in `X` and `Y`, and a twisted Edwards curve:
///
/// ```text
/// x = c·(X − α)/Y        y = (X − α − k)/(X − α + k)
/// X = α + k·u            Y = c·k·u/x                    where u = (1 + y)/(1 − y)
/// ```
///
/// `(α, 0)` is a point of the Weierstrass curve, and `k² = 3α² + a`. The Edwards curve then has the coefficients
/// `(3α + 2k)/c²` and `d = (3α − 2k)/c²`.
#[derive(Clone, Copy, Debug)]
pub struct EdwardsMap<T> {
    /// `α`.
    pub root: T,
    /// `k`.
    pub offset: T,
    /// `c`.
    pub scale: T,
}

impl<T> EdwardsMap<T> {
    /// The same map with its constants in another form.
    pub fn map<'a, U>(&'a self, convert: impl Fn(&'a T) -> U) -> EdwardsMap<U> {
        EdwardsMap { root: convert(&self.root), offset: convert(&self.offset), scale: convert(&self.scale) }
    }
}

/// The first and the second coordinates of `count` points that lie `stride` words apart.
fn columns(points: &[u64], count: usize, stride: usize, words: usize) -> [Vec<u64>; 2] {
    let column =
        |start| points.chunks(stride).take(count).flat_map(|point| &point[start..][..words]).copied().collect();
    [0, words].map(column)
}

/// These work in place on `count` canonical affine points that lie `stride` words apart, and share an inversion.
/// `origin` is that of the Weierstrass curve's [`Equation`](crate::kernel::Equation).
impl EdwardsMap<Vec<u64>> {
    /// The Edwards curve's two coefficients.
    pub fn coefficients(&self, field: &dyn Field) -> [Vec<u64>; 2] {
        let thrice = field.add(&field.add(&self.root, &self.root), &self.root);
        let (twice, below) = (field.add(&self.offset, &self.offset), field.mul(&self.scale, &self.scale));
        let below = field.inverse(below);
        [field.add(&thrice, &twice), field.sub(&thrice, &twice)].map(|above| field.mul(&above, &below))
    }

    /// Every point of the Edwards curve has an image.
    pub fn to_weierstrass(
        &self,
        field: &dyn Field,
        origin: Option<&[u64]>,
        points: &mut [u64],
        count: usize,
        stride: usize,
    ) {
        let (one, words) = (field.one(), field.one().len());
        let [x, y] = columns(points, count, stride, words);
        let (above, below) = (field.add(&y, one), field.sub(&x, &field.mul(&x, &y)));
        // Where `x = 0` this is zero, which takes `(0, −1)` to `(α, 0)`.
        let ratio = field.mul(&field.mul(&above, &self.offset), &field.inverse(below));
        let (new_x, new_y) = (field.add(&field.mul(&ratio, &x), &self.root), field.mul(&ratio, &self.scale));
        for (index, point) in points.chunks_mut(stride).take(count).enumerate() {
            let (point, own) = (&mut point[..2 * words], index * words..(index + 1) * words);
            point[..words].copy_from_slice(&new_x[own.clone()]);
            point[words..].copy_from_slice(&new_y[own.clone()]);
            if y[own] == *one {
                point.fill(0);
            } else if let Some(origin) = origin.filter(|_| is_zero(point)) {
                point[..words].copy_from_slice(origin);
            }
        }
    }

    /// # Errors
    ///
    /// The place of the first point whose image is at infinity. Only points of order 2 and 4 can have such an image,
    /// and none does if the Edwards curve is complete.
    pub fn to_edwards(
        &self,
        field: &dyn Field,
        origin: Option<&[u64]>,
        points: &mut [u64],
        count: usize,
        stride: usize,
    ) -> Result<(), usize> {
        let (one, words) = (field.one(), field.one().len());
        let [x, y] = columns(points, count, stride, words);
        let shifted = field.sub(&x, &self.root);
        let (above, below) = (field.sub(&shifted, &self.offset), field.add(&shifted, &self.offset));
        let inverse = field.inverse(field.mul(&y, &below));
        let new_x = field.mul(&field.mul(&field.mul(&shifted, &self.scale), &below), &inverse);
        let new_y = field.mul(&field.mul(&above, &y), &inverse);
        let zero = alloc::vec![0; words];
        let minus_one = field.sub(&zero, one);
        for (index, point) in points.chunks_mut(stride).take(count).enumerate() {
            let (point, own) = (&mut point[..2 * words], index * words..(index + 1) * words);
            let true_x = if origin == Some(&x[own.clone()]) { &zero } else { &x[own.clone()] };
            let new_y = match is_zero(&inverse[own.clone()]) {
                false => &new_y[own.clone()],
                true if is_zero(point) => one,
                true if *true_x == self.root => &minus_one,
                true => return Err(index),
            };
            point[..words].copy_from_slice(&new_x[own]);
            point[words..].copy_from_slice(new_y);
        }
        Ok(())
    }
}
