//! GF(p^5) as a field of the engine.

use msm_field::cpu::Cpu;
use msm_field::{Lanes, Mask, invert_lanes};

use crate::arith::Quintic;
use crate::field::{Fp, Fp5};
use crate::lanes::Vector;

/// The length of an element. Its stored and canonical forms are both the words of its coefficients.
pub(super) const WORDS: usize = 5;

/// Every result is fully reduced, so the engine's lazy states need no work.
#[derive(Clone)]
pub(super) struct QuinticLanes<F: Vector>(pub(super) F::Cpu);

type Registers<F> = [<F as Vector>::Register; WORDS];

impl<F: Vector> QuinticLanes<F> {
    #[inline(always)]
    fn element(&self, a: &Registers<F>) -> Quintic<F> {
        Quintic(five!(|i| F::from_register(self.0, a[i])))
    }

    #[inline(always)]
    fn registers(a: Quintic<F>) -> Registers<F> {
        five!(|i| a.0[i].register())
    }
}

impl<F: Vector> Lanes for QuinticLanes<F> {
    const WIDTH: usize = F::WIDTH;
    const STORED_WORDS: usize = WORDS;
    const CANONICAL_WORDS: usize = WORDS;
    const PRODUCT_COST: f32 = match F::WIDTH {
        1 => 20.0,
        4 => 14.0,
        _ => 5.0,
    };
    const INVERSION_COST: f32 = 400.0 + 5.0 * Self::PRODUCT_COST * F::WIDTH as f32;

    type Cpu = F::Cpu;
    type Vector = Registers<F>;

    #[inline(always)]
    fn cpu(&self) -> F::Cpu {
        self.0
    }

    #[inline(always)]
    fn one(&self) -> Self::Vector {
        Self::registers(Quintic::constant(F::zero(self.0), &Fp5::ONE.0))
    }

    #[inline(always)]
    fn gather(&self, store: &[u64], at: &[u32]) -> Self::Vector {
        let mut rows = [&[0; WORDS]; crate::lanes::MAX_WIDTH];
        for (row, &start) in rows.iter_mut().zip(&at[..F::WIDTH]) {
            *row = store[start as usize..].first_chunk().expect("the element lies within its slice");
        }
        Self::registers(Quintic(five!(|i| F::zero(self.0).gather(
            #[inline(always)]
            |lane| Fp(rows[lane][i])
        ))))
    }

    #[inline(always)]
    fn scatter(&self, a: &Self::Vector, store: &mut [u64], at: &[u32]) {
        self.export(a, store, &at[..F::WIDTH]);
    }

    #[inline(always)]
    fn import(&self, words: &[u64], at: &[u32]) -> Self::Vector {
        self.gather(words, at)
    }

    #[inline(always)]
    fn export(&self, a: &Self::Vector, words: &mut [u64], at: &[u32]) {
        let lanes: &[u64] = bytemuck::cast_slice(a);
        for (lane, &start) in at.iter().enumerate() {
            words[start as usize..][..WORDS].copy_from_slice(&five!(|i| lanes[i * F::WIDTH + lane]));
        }
    }

    #[inline(always)]
    fn add(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        Self::registers(self.element(a).add(&self.element(b)))
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        Self::registers(self.element(a).sub(&self.element(b)))
    }

    #[inline(always)]
    fn select(&self, mask: Mask, a: &Self::Vector, b: &Self::Vector) -> Self::Vector {
        Self::registers(self.element(b).select(&self.element(a), F::flag(mask as u8)))
    }

    #[inline(always)]
    fn relax(&self, a: &Self::Vector) -> Self::Vector {
        *a
    }

    #[inline(always)]
    fn reduce(&self, a: &Self::Vector) -> Self::Vector {
        *a
    }

    #[inline(always)]
    fn mul_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector, b: &Self::Vector) {
        self.product(out, a, b);
    }

    #[inline(always)]
    fn square_into<const LAZY: bool>(&self, out: &mut Self::Vector, a: &Self::Vector) {
        self.square_of(out, a);
    }

    #[inline(always)]
    fn invert(&self, a: &Self::Vector) -> Self::Vector {
        self.0.run_inversion(
            #[inline(always)]
            || {
                invert_lanes(self, a, |words| {
                    let inverse = Quintic(five!(|i| Fp(words[i]))).invert();
                    words.copy_from_slice(&five!(|i| inverse.0[i].0));
                })
            },
        )
    }

    #[inline(always)]
    fn maybe_zero(&self, a: &Self::Vector) -> Mask {
        F::bits(F::from_register(self.0, a[0]).equals(F::zero(self.0))).into()
    }

    #[inline(always)]
    fn zeros(&self, a: &Self::Vector) -> Mask {
        F::bits(self.element(a).is_zero()).into()
    }
}

// Outside the methods with a `LAZY` parameter, so that there is one copy of each.
impl<F: Vector> QuinticLanes<F> {
    #[inline(always)]
    fn product(&self, out: &mut Registers<F>, a: &Registers<F>, b: &Registers<F>) {
        let field = self.clone();
        F::zero(self.0).call_product(
            #[inline(always)]
            move || *out = Self::registers(field.element(a).mul_inline(&field.element(b))),
        );
    }

    #[inline(always)]
    fn square_of(&self, out: &mut Registers<F>, a: &Registers<F>) {
        let field = self.clone();
        F::zero(self.0).call_product(
            #[inline(always)]
            move || *out = Self::registers(field.element(a).square_inline()),
        );
    }
}
