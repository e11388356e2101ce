//! Views of another library's field elements and points as words.
//!
//! A hook is generic, and no trait of its library says how a value lies in memory. So a type is viewed only if it passes
//! two tests. Its name must be that of a type which we know to be bare words, always reduced. And its arithmetic must
//! show that these words are in the engine's Montgomery form. Anything else is left to the library.

use alloc::vec;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg};
use core::slice;

use msm_curves::is_zero;

/// What the fields of every library have in common.
pub trait Element:
    Copy + PartialEq + Send + Sync + 'static + Add<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
}

impl<F: Copy + PartialEq + Send + Sync + 'static + Add<Output = F> + Mul<Output = F> + Neg<Output = F>> Element for F {}

const ARK_PRIME: &str = "ark_ff::fields::models::fp::Fp<ark_ff::fields::models::fp::montgomery_backend::MontBackend<";
const ARK_QUADRATIC: &str =
    "ark_ff::fields::models::quadratic_extension::QuadExtField<ark_ff::fields::models::fp2::Fp2ConfigWrapper<";
const HALO2_QUADRATIC: &str = "halo2curves::ff_ext::quadratic::QuadExtField<";
const HALO2_CRATES: [&str; 3] = ["pasta_curves::", "halo2curves::", "halo2curves_axiom::"];

/// A type that one of those crates defines, with no part that its user chose.
fn is_of_halo2(name: &str) -> bool {
    HALO2_CRATES.iter().any(|start| name.starts_with(start)) && !name.contains('<')
}

/// The same slice, if `U` is `T`.
pub fn as_same<T: 'static, U: 'static>(values: &mut [T]) -> Option<&mut [U]> {
    // SAFETY: the two types are one.
    (TypeId::of::<T>() == TypeId::of::<U>())
        .then(|| unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) })
}

/// Shows that a `T` is nothing but words, and that any words make a `T`.
pub(crate) struct Words<T>(PhantomData<fn(T) -> T>);

impl<T: Copy> Words<T> {
    pub(crate) const COUNT: usize = size_of::<T>() / size_of::<u64>();

    /// # Safety
    ///
    /// If `T` is as long as `count` words, it must consist of integers alone, with no padding.
    unsafe fn new(count: usize) -> Option<Self> {
        (count > 0 && size_of::<T>() == count * size_of::<u64>() && align_of::<T>() == align_of::<u64>())
            .then_some(Self(PhantomData))
    }

    /// Passes the proof on if `U` is `T`.
    pub(crate) fn same<U>(&self) -> Option<Words<U>> {
        // Lifetimes do not count here, but no type that we view has one.
        (typeid::of::<T>() == typeid::of::<U>()).then_some(Words(PhantomData))
    }

    pub(crate) fn view<'a>(&self, values: &'a [T]) -> &'a [u64] {
        // SAFETY: `new` showed that each value is `COUNT` initialised words, aligned as such.
        unsafe { slice::from_raw_parts(values.as_ptr().cast(), values.len() * Self::COUNT) }
    }

    pub(crate) fn view_mut<'a>(&self, values: &'a mut [T]) -> &'a mut [u64] {
        // SAFETY: as in `view`, and any words are a valid value.
        unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len() * Self::COUNT) }
    }

    #[inline(always)]
    pub(crate) fn of<'a>(&self, value: &'a T) -> &'a [u64] {
        self.view(slice::from_ref(value))
    }

    /// The value at the start of `words`.
    #[inline(always)]
    pub(crate) fn read(&self, words: &[u64]) -> T {
        // SAFETY: the slice has the size and alignment of a `T`, and any words are a valid value.
        unsafe { words[..Self::COUNT].as_ptr().cast::<T>().read() }
    }
}

/// A field whose elements are canonical words: a prime field, or its quadratic extension.
pub(crate) struct Field<F> {
    pub(crate) words: Words<F>,
    pub(crate) modulus: Vec<u64>,
    /// Empty for a prime field.
    pub(crate) non_residue: Vec<u64>,
}

impl<F: Element> Field<F> {
    /// `Prime` is the prime field of `F`, where its library names that, and has `prime_words` words.
    pub(crate) fn new<Prime>(one: F, prime_words: usize, degree: usize) -> Option<Self> {
        let name = type_name::<F>();
        let is_known = name.starts_with(ARK_PRIME)
            || name.starts_with(ARK_QUADRATIC) && type_name::<Prime>().starts_with(ARK_PRIME)
            || is_of_halo2(name.strip_prefix(HALO2_QUADRATIC).unwrap_or(name));
        // SAFETY: each of those field types is an array of `u64`, or a struct of such arrays.
        Self::probe(is_known.then(|| unsafe { Words::new(degree * prime_words) })??, one, prime_words)
    }

    fn probe(words: Words<F>, one: F, prime_words: usize) -> Option<Self> {
        let with_words = |start: usize, part: &[u64]| {
            let mut all = vec![0; Words::<F>::COUNT];
            all[start..][..part.len()].copy_from_slice(part);
            words.read(&all)
        };
        let in_prime_field = |element: F| {
            let (low, high) = words.of(&element).split_at(prime_words);
            is_zero(high).then(|| low.to_vec())
        };

        // In Montgomery form the integer 1 stands for 1/R, and its negative is p − 1.
        let (least, word) = (with_words(0, &[1]), (0..6).fold(one + one, |power, _| power * power));
        ((0..prime_words).fold(least, |product, _| product * word) == one).then_some(())?;
        let mut modulus = in_prime_field(-least)?;
        modulus[0] |= 1;

        let non_residue = if Words::<F>::COUNT == prime_words {
            Vec::new()
        } else {
            let root = with_words(prime_words, &in_prime_field(one)?);
            in_prime_field(root * root)?
        };
        Some(Self { words, modulus, non_residue })
    }

    /// Views the points of a halo2 library if they are two elements, with zeros for infinity. An Edwards curve, whose
    /// neutral point is (0, 1), does not pass.
    pub(crate) fn pairs<A: Copy>(&self, infinity: A) -> Option<Words<A>> {
        // SAFETY: a point of those crates has two coordinates, and one of this size has room for nothing else.
        let points = is_of_halo2(type_name::<A>()).then(|| unsafe { Words::<A>::new(2 * Words::<F>::COUNT) })??;
        is_zero(points.of(&infinity)).then_some(points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const P: u128 = 0xffff_ffff_0000_0001;

    /// An element times `2^SHIFT`.
    #[derive(Clone, Copy, PartialEq)]
    struct Scaled<const SHIFT: u32>(u64);

    impl<const SHIFT: u32> Scaled<SHIFT> {
        const ONE: Self = Self(((1 << SHIFT) % P) as u64);

        fn probe() -> Option<Vec<u64>> {
            // SAFETY: it is one integer.
            Some(Field::probe(unsafe { Words::new(1) }?, Self::ONE, 1)?.modulus)
        }
    }

    impl<const SHIFT: u32> Add for Scaled<SHIFT> {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self(((u128::from(self.0) + u128::from(other.0)) % P) as u64)
        }
    }

    impl<const SHIFT: u32> Mul for Scaled<SHIFT> {
        type Output = Self;
        fn mul(self, other: Self) -> Self {
            let halve = |value: u128, _| (value + value % 2 * P) / 2;
            Self((0..SHIFT).fold(u128::from(self.0) * u128::from(other.0) % P, halve) as u64)
        }
    }

    impl<const SHIFT: u32> Neg for Scaled<SHIFT> {
        type Output = Self;
        fn neg(self) -> Self {
            Self(((P - u128::from(self.0)) % P) as u64)
        }
    }

    #[test]
    fn only_the_montgomery_form_of_whole_words_passes() {
        assert_eq!(Scaled::<64>::probe(), Some(vec![P as u64]));
        assert_eq!([Scaled::<0>::probe(), Scaled::<52>::probe(), Scaled::<65>::probe()], [None, None, None]);
    }

    #[test]
    fn an_unknown_type_is_never_viewed() {
        assert!(Field::new::<Scaled<64>>(Scaled::<64>::ONE, 1, 1).is_none());
        assert!(!is_of_halo2("halo2curves::ff_ext::cubic::CubicExtField<mine::Field>"));
    }
}
