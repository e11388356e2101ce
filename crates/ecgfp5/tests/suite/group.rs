//! The group against the model.

use std::cell::Cell;

use ecgfp5::{AffinePoint, Error, Fp, Fp5, Point, Scalar, Weierstrass};
use msm_testkit::cases;
use proptest::prelude::*;
use subtle::ConditionallySelectable;

use crate::inputs::{self, integer};
use crate::model::{self, CurvePoint, Element};

fn two_thirds() -> Fp5 {
    (Fp::new(2) * Fp::new(3).invert()).into()
}

fn model(point: Point) -> CurvePoint {
    let Weierstrass { x, y, infinity } = point.into();
    let finite = (Element::decode(&(x - two_thirds()).encode()), Element::decode(&y.encode()));
    let model = CurvePoint((!infinity).then_some(finite));
    assert!(model.is_on_curve());
    model
}

/// Points with repeats, opposites and the neutral, each in several representations.
fn points() -> impl Strategy<Value = Vec<Point>> {
    (inputs::point(), inputs::point()).prop_map(|(p, q)| {
        vec![Point::NEUTRAL, p + -p, (q + -q).double_times(2), Point::GENERATOR, p, -p, p + q - q, p.double(), q]
    })
}

#[test]
fn sums_match_the_model() {
    proptest!(cases(1), |(points in points())| {
        for &a in &points {
            assert_eq!(a.encode(), model(a).encode());
            assert_eq!(bool::from(a.is_neutral()), model(a).0.is_none());
            for &b in &points {
                let expected = model(a).add(&model(b));
                assert_eq!(model(a + b), expected);
                assert_eq!(model(a + AffinePoint::from(b)), expected);
                assert_eq!(model(a + b - b), model(a));
                assert_eq!(model(a + b - AffinePoint::from(b)), model(a));
                assert_eq!(a == b, model(a) == model(b));
                assert_eq!(AffinePoint::from(a) == AffinePoint::from(b), a == b);
                assert_eq!([0, 1].map(|choice| Point::conditional_select(&a, &b, choice.into())), [a, b]);
            }
        }
    });
}

#[test]
fn runs_of_doublings_match_the_model() {
    proptest!(cases(1), |(points in points())| {
        for point in points {
            let mut expected = model(point);
            for count in 0..7 {
                assert_eq!(model(point.double_times(count)), expected);
                expected = expected.add(&expected);
            }
        }
    });
}

#[test]
fn a_product_matches_the_model() {
    proptest!(cases(1), |(point in inputs::point(), factor in inputs::below_n())| {
        assert_eq!(model(point * inputs::scalar(&factor)), model(point).mul(&factor));
    });
}

fn double_and_add(point: Point, scalar: &Scalar) -> Point {
    let bits = integer(scalar);
    (0..bits.bits()).rev().fold(Point::NEUTRAL, |sum, bit| if bits.bit(bit) { sum + sum + point } else { sum + sum })
}

#[test]
fn products_match_double_and_add() {
    proptest!(cases(1), |(others in inputs::others(), point in inputs::point())| {
        for scalar in inputs::scalars(&others) {
            assert_eq!(model(Point::mul_generator(&scalar)), model(double_and_add(Point::GENERATOR, &scalar)));
            for point in [Point::NEUTRAL, point] {
                assert_eq!(model(point * scalar), model(double_and_add(point, &scalar)));
            }
        }
    });
}

#[test]
fn variable_time_sums_match_the_constant_time_ones() {
    proptest!(cases(1), |(others in inputs::others(), points in points())| {
        let scalars = inputs::scalars(&others);
        for (index, k) in scalars.iter().enumerate() {
            for (s, &q) in scalars.iter().cycle().skip(index).step_by(7).zip(&points) {
                let r = Point::mul_generator(s) + q * k;
                assert_eq!(Point::mul_add_vartime(s, k, &q), r);
                assert!(Point::verify_mul_add_vartime(s, k, &q, &r));
                assert!(!Point::verify_mul_add_vartime(s, k, &q, &(r + Point::GENERATOR)));
                assert_eq!(Point::verify_mul_add_vartime(s, k, &q, &-r), r == Point::NEUTRAL);
            }
        }
    });
}

#[test]
fn decoding_accepts_exactly_the_encodings() {
    let (tried, accepted) = (Cell::new(0), Cell::new(0));
    proptest!(cases(200), |(element in inputs::fp5())| {
        let bytes = element.encode();
        tried.set(tried.get() + 1);
        let expected = if model::is_encoding(&Element::decode(&bytes)) { Ok(bytes) } else { Err(Error::NotAPoint) };
        assert_eq!(Point::decode(&bytes).map(|point| point.encode()), expected);
        assert_eq!(Point::validate(&bytes), expected.map(drop));
        if let Ok(point) = Point::decode(&bytes) {
            // The wrong root would give a point of even order.
            assert_eq!(Point::try_from(Weierstrass::from(point)), Ok(point));
            accepted.set(accepted.get() + 1);
        }
    });
    assert!((30..75).contains(&(100 * accepted.get() / tried.get())));
}

#[test]
fn a_second_encoding_of_a_point_is_refused() {
    for (position, limb) in [(0, Fp::MODULUS + 4), (1, Fp::MODULUS), (4, Fp::MODULUS)] {
        let mut bytes = Point::GENERATOR.encode();
        bytes[8 * position..][..8].copy_from_slice(&limb.to_le_bytes());
        assert_eq!(Point::decode(&bytes), Err(Error::LimbOutOfRange));
        assert_eq!(Point::validate(&bytes), Err(Error::LimbOutOfRange));
    }
}

#[test]
fn weierstrass_input_is_checked() {
    proptest!(cases(1), |(point in inputs::point())| {
        assert_eq!(Weierstrass::from(Point::NEUTRAL), Weierstrass::INFINITY);
        let good = Weierstrass::from(point);
        assert_eq!(model(Point::try_from(good).unwrap() + point), model(point.double()));
        assert_eq!(Point::try_from(Weierstrass { infinity: true, ..good }).unwrap() + point, point);
        assert_eq!(Point::try_from(Weierstrass { y: good.y + Fp5::ONE, ..good }), Err(Error::NotOnCurve));

        let order_two = CurvePoint(Some(Default::default()));
        for even in [model(point).add(&order_two), order_two] {
            let [x, y] = <[Element; 2]>::from(even.0.unwrap()).map(|value| Fp5::decode(&value.encode()).unwrap());
            let coordinates = Weierstrass { x: x + two_thirds(), y, infinity: false };
            assert_eq!(Point::try_from(coordinates), Err(Error::NotInSubgroup));
        }
    });
}
