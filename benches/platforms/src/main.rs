//! What `arm64.py` runs under qemu, on BLS12-377: `set-up`, `sum`, `product` or `square`, and how many.

use std::hint::black_box;

use ark_bls12_377::Fq;
use ark_ff::UniformRand;
use platform_benches::{set_up, sum};

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, work, count] = &arguments[..] else { panic!("give the kind of work and a count") };
    let (count, start) = (count.parse().expect("the count is a number"), Fq::rand(&mut ark_std::test_rng()));
    match work.as_str() {
        "set-up" => set_up(377, count),
        "sum" => {
            set_up(377, count);
            assert!(sum(), "the sum is wrong");
        }
        "product" => chain::<false>(start, count),
        "square" => chain::<true>(start, count),
        _ => panic!("no such work: {work}"),
    }
}

/// Multiplies `start` by itself `count` times, or squares it as often. Each operation is a call. Prints the number of lanes.
#[cfg(not(feature = "ours"))]
fn chain<const SQUARE: bool>(start: Fq, count: usize) {
    #[inline(never)]
    fn step<const SQUARE: bool>(value: &mut Fq, start: &Fq) {
        *value = if SQUARE { ark_ff::Field::square(value) } else { *value * start };
    }
    let mut value = start;
    (0..count).for_each(|_| step::<SQUARE>(black_box(&mut value), &start));
    println!("1");
}

/// The same in every lane.
#[cfg(feature = "ours")]
fn chain<const SQUARE: bool>(start: Fq, count: usize) {
    use ark_ff::PrimeField;
    use msm_field::{Lanes, Modulus, Prime, Visitor};

    struct Chain<const SQUARE: bool>(Fq, usize);

    impl<const SQUARE: bool> Prime<6> for Chain<SQUARE> {
        const MODULUS: Modulus<6> = Modulus::new(Fq::MODULUS.0);
    }

    impl<const SQUARE: bool> Visitor for Chain<SQUARE> {
        type Output = ();

        fn visit<F: Lanes>(self, field: F) {
            println!("{}", F::WIDTH);
            let start = field.splat(&self.0.0.0);
            let [mut value, mut next] = [&mut { start }, &mut { start }];
            for _ in 0..self.1 {
                if SQUARE {
                    field.square_into::<false>(next, value)
                } else {
                    field.mul_into::<false>(next, value, &start)
                }
                (value, next) = (black_box(next), value);
            }
        }
    }

    msm::backend().visit::<Chain<SQUARE>, 6, _>(Chain::<SQUARE>(start, count));
}
