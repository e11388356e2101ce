//! A short form of the tests, which is quick on an emulated arm64, armv7 or WebAssembly.

use msm_fft::{Direction, Domain, Options, Order, Root};
use msm_field::{Modulus, words};

/// Compares the transform on a coset with Horner's rule, and its inverse with the input.
fn check<const N: usize>(p: [u64; N], size: usize, count: usize) {
    let (modulus, small) = (Modulus::new(p), |value| std::array::from_fn(|i| if i == 0 { value } else { 0 }));
    let add = |a, b| {
        let sum = words::add(&a, &b).0;
        let (difference, borrow) = words::sub(&sum, &p);
        if borrow { sum } else { difference }
    };
    let offset: [u64; N] = modulus.to_montgomery(&small(5));
    let domain = Domain::new(&p, Root::PowerOf(&offset), size).unwrap().coset(&offset).unwrap();
    let root = domain.root().try_into().unwrap();

    // The first two are at the ends of the range, where the way out of the lanes has its rare branch.
    let others = std::iter::successors(Some(offset), |x| Some(add(modulus.mul(x, x), offset)));
    let input: Vec<_> = [small(0), words::sub(&p, &small(1)).0].into_iter().chain(others).take(size).collect();
    let horner = |point| input.iter().rfold([0; N], |sum, &x| add(modulus.mul(&sum, &point), x));
    let points = std::iter::successors(Some(offset), |point| Some(modulus.mul(point, root)));
    let values: Vec<_> = points.take(size).map(horner).collect();

    for backend in msm_testkit::backends() {
        let mut words = input.concat().repeat(count);
        for (direction, expected) in [(Direction::Forward, &values), (Direction::Inverse, &input)] {
            let vectors = &mut words.chunks_mut(N * size).collect::<Vec<_>>();
            domain.transform(direction, Order::Natural, vectors, Options::new().backend(backend)).unwrap();
            assert!(words == expected.concat().repeat(count), "{direction:?}, {count} of {size} on {backend}");
        }
    }
}

#[test]
fn transforms_of_bn254s_and_bw6_761s_scalars() {
    for (size, count) in [(8, 17), (512, 1)] {
        check([0x43e1f593f0000001, 0x2833e84879b97091, 0xb85045b68181585d, 0x30644e72e131a029], size, count);
    }
    let p = [
        0x8508c00000000001,
        0x170b5d4430000000,
        0x1ef3622fba094800,
        0x1a22d9f300f5138f,
        0xc63b05c06ca1493b,
        0x01ae3a4617c510ea,
    ];
    check(p, 256, 1);
}
