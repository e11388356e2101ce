//! Every back end against the native field.

use msm_field::Backend;
use msm_testkit::cases;
use proptest::prelude::*;
use proptest::sample::select;

use super::element::Element;
use super::task::{SingleTask, Task, dispatch, dispatch_single};
use super::vector::Vector;
use crate::arith::Quintic;
use crate::curve::Product;
use crate::field::prime::{EPSILON, P};
use crate::field::{Fp, Fp5};
use crate::point::Point;
use crate::scalar::Scalar;

/// Words whose halves and limbs are extreme.
const EDGES: [u64; 10] = [0, 1, EPSILON, 1 << 32, P - 1, P - 2, P - (1 << 32), (1 << 22) - 1, !0 << 44, !0 >> 20];

/// An element whose words are all one edge, or any edges, or anything.
fn element() -> BoxedStrategy<Fp5> {
    let edge = select(&EDGES[..]).prop_map(Fp);
    let any_words = prop::array::uniform(any::<u64>().prop_map(Fp::new));
    prop_oneof![edge.clone().prop_map(|word| [word; 5]), prop::array::uniform(edge), any_words]
        .prop_map(Fp5::new)
        .boxed()
}

#[inline(always)]
fn operations<F: Vector>(a: &Quintic<F>, b: &Quintic<F>) -> [Quintic<F>; 10] {
    let selected = a.select(b, a.0[0].equals(b.0[0]) | b.is_non_square());
    let scaled = a.times(u32::MAX >> 1);
    [a.add(b), a.sub(b), a.neg(), a.mul(b), a.square(), scaled, a.times_z(263), a.invert(), a.sqrt().0, selected]
}

struct Compare;

impl Task for Compare {
    type Output = usize;

    fn run<F: Vector>(self, cpu: F::Cpu) -> usize {
        let word = F::zero(cpu);
        proptest!(cases(1000), |(a in prop::array::uniform8(element()), b in prop::array::uniform8(element()))| {
            let [a, b] = [a, b].map(|lanes| lanes.map(|element| element.0));
            let (a_lanes, b_lanes) = (Quintic::gather(word, |lane| &a[lane]), Quintic::gather(word, |lane| &b[lane]));
            let results = outlined!(word, operations(&a_lanes, &b_lanes));
            for lane in 0..F::WIDTH {
                assert_eq!(results.map(|result| Fp5(result.lane(lane))), operations(&a[lane], &b[lane]).map(Fp5));
            }
        });
        F::WIDTH
    }
}

#[test]
fn each_back_end_matches_the_native_field() {
    for (backend, width) in [(Backend::Portable, 1), (Backend::Float, 4), (Backend::Ifma, 8)] {
        if backend.is_available() {
            assert_eq!(dispatch(backend, Compare), if cfg!(target_arch = "x86_64") { width } else { 1 });
        }
    }
}

#[inline(always)]
fn single_operations<E: Element<Word = W>, W: Vector>(a: &E, b: &E) -> [Fp5; 9] {
    let [first, second] = [0, 1].map(|bit| a.select(b, W::flag(bit)));
    let scaled = a.times(u32::MAX >> 1);
    [a.add(b), a.sub(b), a.neg(), a.mul(b), a.square(), scaled, a.times_z(263), first, second].map(|e| Fp5(e.store()))
}

struct CompareSingle;

impl SingleTask for CompareSingle {
    type Output = &'static str;

    fn run<E: Element>(self, like: E) -> &'static str {
        let compare = |Fp5(a), Fp5(b)| {
            let results = outlined!(like, single_operations(&like.load(&a), &like.load(&b)));
            assert_eq!(results, single_operations(&a, &b));
        };
        proptest!(cases(9000), |(a in element(), b in element())| compare(a, b));
        core::any::type_name::<E>()
    }
}

#[test]
fn the_spread_form_matches_the_native_field() {
    let form = dispatch_single(Backend::Ifma, CompareSingle);
    assert_eq!(form.ends_with("Spread"), cfg!(target_arch = "x86_64") && Backend::Float.is_available());
}

#[test]
fn the_portable_form_gives_the_same_products() {
    let scalar = &Scalar::from(3).invert();
    for point in [None, Some(&Point::GENERATOR.0)] {
        let third = Point(dispatch_single(Backend::Portable, Product { point, scalar }));
        assert_eq!(third + third + third, Point::GENERATOR);
    }
}
