//! The in-VM model: its costs, its faults, and its results against the native ones.
//!
//! The manual sets these costs beside those of the curve's paper. None may rise above them.

use ecgfp5::vm::{self, Fault, Machine, Opcode};
use ecgfp5::{Fp, Fp5, Point, Scalar};
use msm_testkit::cases;
use num_bigint::BigUint;
use proptest::prelude::*;

use crate::inputs;
use crate::model::{self, N};

/// Runs a program on a new machine, and returns its result and its cost.
macro_rules! run {
    (|$machine:ident| $program:expr) => {{
        let $machine = Machine::new();
        let result = $program;
        ($machine.read(&result), $machine.cycles())
    }};
}

#[test]
fn field_results_are_native_and_costs_are_fixed() {
    proptest!(cases(100), |(a in inputs::fp5(), b in inputs::fp5())| {
        assert_eq!(run!(|m| m.fp5(&a) + m.fp5(&b)), (Ok(a + b), 5));
        assert_eq!(run!(|m| m.fp5(&a) - m.fp5(&b)), (Ok(a - b), 5));
        assert_eq!(run!(|m| -m.fp5(&a)), (Ok(-a), 5));
        assert_eq!(run!(|m| m.fp5(&a) * m.fp5(&b)), (Ok(a * b), 49));
        assert_eq!(run!(|m| m.fp5(&a).square()), (Ok(a.square()), 32));
        assert_eq!(run!(|m| m.fp5(&a).frobenius()), (Ok(a.frobenius()), 4));
        assert_eq!(run!(|m| m.fp5(&a).invert()), (Ok(a.invert()), 128));
        assert_eq!(run!(|m| m.fp5(&a) / m.fp5(&b)), (Ok(a / b), 177));
        assert_eq!(run!(|m| m.fp5(&a).eq(&m.fp5(&b))), (Ok(a == b), 9));
        let symbol = Fp::new((a.legendre() + 1) as u64) - Fp::ONE;
        assert_eq!(run!(|m| m.fp5(&a).legendre()), (Ok(symbol), 186));
        assert_eq!(run!(|m| m.fp5(&a).sqrt().0), (Ok(a.sqrt().unwrap_or(Fp5::ZERO)), 2926));
        assert_eq!(run!(|m| m.fp5(&a).sqrt().1).0, Ok(a.legendre() >= 0));
    });
}

#[test]
fn encodings_are_native() {
    proptest!(cases(100), |(w in inputs::fp5())| {
        let (point, valid) = (Point::decode(&w.encode()).unwrap_or_default(), Point::decode(&w.encode()).is_ok());
        assert_eq!(run!(|m| vm::Point::decode(&m.fp5(&w)).0), (Ok(point), 3267));
        assert_eq!(run!(|m| vm::Point::decode(&m.fp5(&w)).1).0, Ok(valid));
        assert_eq!(run!(|m| vm::Point::validate(&m.fp5(&w))), (Ok(valid), 261));
        assert_eq!(run!(|m| m.point(&point).encode()), (Ok(if valid { w } else { Fp5::ZERO }), 188));
    });
}

#[test]
fn sums_are_native() {
    proptest!(cases(4), |(p in inputs::point(), q in inputs::point())| {
        prop_assume!(p != q && p != -q);
        let points = [Point::NEUTRAL, p, -p, q];
        for a in points {
            assert_eq!(run!(|m| m.point(&a).double()), (Ok(a.double()), 322));
            for b in points {
                assert_eq!(run!(|m| m.point(&a) + m.point(&b)), (Ok(a + b), 383));
                // A computed infinity has other coordinates than a constant one.
                assert_eq!(run!(|m| (m.point(&a) + m.point(&b) + -m.point(&a)).eq(&m.point(&b))).0, Ok(true));
                assert_eq!(run!(|m| (m.point(&a) + -m.point(&b)).eq(&m.point(&Point::NEUTRAL))).0, Ok(a == b));
                assert_eq!(run!(|m| m.point(&a).eq(&m.point(&b))).0, Ok(a == b));
            }
        }
        assert_eq!(run!(|m| m.point(&p).add_distinct(&m.point(&q))), (Ok(p + q), 288));
        assert_eq!(run!(|m| m.point(&p).add_distinct(&m.point(&p))).0, Err(Fault::NotAPoint));
    });
}

/// Multipliers of 320 bits, some of them n or more. The last window meets its exceptional cases near multiples of n.
fn multipliers(others: &[BigUint]) -> Vec<[u8; 40]> {
    let near_n = (0..=16u8).flat_map(|small| [&*N + small, &*N - small]).chain([&*N * 2u8, &*N * 2u8 + 1u8]);
    let edges = inputs::scalars(others).into_iter().skip(20).map(|scalar| scalar.encode());
    near_n.map(|integer| model::bytes(&integer)).chain(edges).chain([[0; 40], [0xff; 40]]).collect()
}

#[test]
fn products_are_native() {
    proptest!(cases(1), |(point in inputs::point(), others in inputs::others())| {
        for bytes in multipliers(&others) {
            let scalar = Scalar::decode_reduce(&bytes);
            assert_eq!(run!(|m| m.point(&point).mul(&m.scalar(&bytes))), (Ok(point * scalar), 136_586));
            let outcome = run!(|m| vm::Point::mul_generator(&m.scalar(&bytes)));
            assert_eq!(outcome, (Ok(Point::mul_generator(&scalar)), 31_317));
        }
        assert_eq!(run!(|m| m.point(&Point::NEUTRAL).mul(&m.scalar(&[7; 40]))).0, Ok(Point::NEUTRAL));
    });
}

#[test]
fn verification_is_native() {
    proptest!(cases(1), |(point in inputs::point(), others in inputs::others())| {
        let points = [point, Point::GENERATOR, -Point::GENERATOR, Point::NEUTRAL];
        let multipliers = multipliers(&others);
        for (index, (s, q)) in multipliers.iter().step_by(7).zip(points.iter().cycle()).enumerate() {
            let k = if index % 3 == 0 { &multipliers[multipliers.len() - 1 - index] } else { s };
            let r = Point::mul_generator(&Scalar::decode_reduce(s)) + *q * Scalar::decode_reduce(k);
            for (r, holds) in [(r, true), (r + Point::GENERATOR, false)] {
                let outcome =
                    run!(|m| vm::Point::verify_mul_add(&m.scalar(s), &m.scalar(k), &m.point(q), &m.point(&r)));
                assert_eq!(outcome, (Ok(holds), 182_071));
            }
        }
    });
}

#[test]
fn opcodes_compute_and_count() {
    let machine = Machine::new();
    let [max, seven] = [u32::MAX.into(), 7].map(|value| machine.word(Fp::new(value)));
    let (yes, no) = (machine.bit(true), machine.bit(false));
    let ((sum, carry), (difference, borrow)) = (max.add32(seven, yes), seven.sub32(max, yes));
    let (quotient, remainder) = max.div32(seven);
    let words = [sum, difference, max.mul32(max), quotient, remainder, max.shl32(4), max.shr32(4), max * seven / max];
    let bits = [carry, borrow, seven.gte32(seven), seven.gte32(max), yes ^ yes, yes ^ no];
    let expected = [7, 7, 0xffff_fffe_0000_0001, 613_566_756, 3, 0xffff_fff0, 0x0fff_ffff, 7];
    assert_eq!(words.map(|word| machine.read(&word).unwrap().value()), expected);
    assert_eq!(bits.map(|bit| machine.read(&bit).unwrap()), [true, true, true, false, false, true]);
    assert_eq!((machine.cycles(), machine.count(Opcode::Gte32), machine.count(Opcode::Add)), (12, 2, 0));
}

#[test]
fn faults_are_reported() {
    let (zero, large) = (Fp::ZERO, Fp::new(1 << 32));
    assert_eq!(run!(|m| m.word(large) / m.word(zero)).0, Err(Fault::DivisionByZero(Opcode::Div)));
    assert_eq!(run!(|m| m.word(zero).div32(m.word(zero)).0).0, Err(Fault::DivisionByZero(Opcode::Div32)));
    assert_eq!(run!(|m| m.word(zero).mul32(m.word(large))).0, Err(Fault::OutOfRange(Opcode::Mul32)));
    assert_eq!(run!(|m| m.word(zero).shl32(32)).0, Err(Fault::OutOfRange(Opcode::Shl32)));
    let unreduced = run!(|m| vm::Point::mul_generator(&vm::Scalar::new([m.word(large); 10])));
    assert_eq!(unreduced.0, Err(Fault::OutOfRange(Opcode::Sub32)));

    let other = Machine::new();
    assert_eq!(run!(|m| m.word(zero) + other.word(zero)).0, Err(Fault::ForeignValue));
    let branching = run!(|m| if m.read(&m.bit(true)) == Ok(true) { -m.word(large) } else { m.word(large) });
    assert_eq!(branching.0, Err(Fault::Halted(Opcode::Neg)));
}
