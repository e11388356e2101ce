//! mcl. On a CPU with AVX-512 IFMA it uses that for BLS12-381 G1, from 128 points up.

use anyhow::{Result, ensure};
use mcl_rust::{CurveType, Fp, Fr, G1, G2};
use race_wire::{Entry, Group, Job, serve};
use rayon::prelude::*;

unsafe extern "C" {
    /// `mcl::G1::mulVecOpti`: the IFMA `mulVec`, or null. mcl's own switch, `MCL_CPU=noifma`, has
    /// its mask inverted in this version: it keeps IFMA and drops ADX.
    #[link_name = "_ZN3mcl3EcTINS_3FpTILi0ELm384EEEE10mulVecOptiE"]
    static mut IFMA_MUL_VEC: Option<unsafe extern "C" fn()>;
}

pub fn run(group: Group, job: &Job, threads: usize, ifma: bool) -> Result<()> {
    let curve = match group {
        Group::Bls377G1 | Group::Bls377G2 => CurveType::BLS12_377,
        Group::Bls381G1 | Group::Bls381G2 => CurveType::BLS12_381,
        _ => CurveType::SNARK,
    };
    ensure!(mcl_rust::init(curve), "mcl refused the curve");
    // SAFETY: no other thread is in mcl, and mcl tests this pointer for null before each use.
    let uses_ifma = unsafe {
        if !ifma {
            IFMA_MUL_VEC = None;
        }
        { IFMA_MUL_VEC }.is_some()
    };
    match group {
        Group::Bls377G1 | Group::Bls381G1 | Group::Bn254G1 => run_on::<G1>(job, threads, uses_ifma),
        _ => run_on::<G2>(job, threads, false),
    }
}

fn run_on<G: Point>(job: &Job, threads: usize, ifma: bool) -> Result<()> {
    let points = job.points(G::decode);
    let vectors = job.vectors(|bytes| {
        let mut scalar = Fr::zero();
        assert!(scalar.set_little_endian(bytes));
        scalar
    });
    let name = |plain, with_ifma, n| if ifma && n >= 128 { with_ifma } else { plain };

    let whole = name("mulVec", "mulVec (IFMA)", job.n);
    let mut entries = vec![Entry::new(whole, &vectors, G::encode, |s| G::msm(&points, s))];
    if threads > 1 {
        // mcl_rust builds mcl without OpenMP, where `mulVecMT` runs on one thread. With OpenMP it
        // gives each thread an equal share, as here.
        let share = job.n.div_ceil(threads);
        let split = name("split mulVec", "split mulVec (IFMA)", share);
        let points = &points;
        entries.push(Entry::new(split, &vectors, G::encode, move |scalars| {
            let shares = points.par_chunks(share).zip(scalars.par_chunks(share));
            shares.map(|(points, scalars)| G::msm(points, scalars)).reduce(G::default, G::plus)
        }));
    }
    if job.is_tiny() {
        entries.push(Entry::new("mul", &vectors, G::encode, |scalars| {
            let terms = points.iter().zip(scalars).map(|(point, scalar)| point.times(scalar));
            terms.fold(G::default(), G::plus)
        }));
    }
    serve(&entries)
}

trait Point: Default + Send + Sync {
    fn decode(bytes: &[u8]) -> Self;
    fn encode(self, bytes: &mut Vec<u8>);
    fn msm(points: &[Self], scalars: &[Fr]) -> Self;
    fn times(&self, scalar: &Fr) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! impl_point {
    ($group:ty, |$point:ident| $elements:expr, $z:expr) => {
        impl Point for $group {
            fn decode(bytes: &[u8]) -> Self {
                let mut $point = Self::zero();
                let width = mcl_rust::get_fp_serialized_size() as usize;
                for (element, bytes) in $elements.zip(bytes.chunks(width)) {
                    assert!(element.set_little_endian(bytes));
                }
                $z = Fp::from_int(1);
                $point
            }

            fn encode(self, bytes: &mut Vec<u8>) {
                let mut $point = Self::zero();
                if !self.is_zero() {
                    Self::normalize(&mut $point, &self);
                }
                $elements.for_each(|element| bytes.extend(element.serialize()));
            }

            fn msm(points: &[Self], scalars: &[Fr]) -> Self {
                let mut sum = Self::zero();
                Self::mul_vec(&mut sum, points, scalars);
                sum
            }

            fn times(&self, scalar: &Fr) -> Self {
                let mut multiple = Self::zero();
                Self::mul(&mut multiple, self, scalar);
                multiple
            }

            fn plus(self, other: Self) -> Self {
                &self + &other
            }
        }
    };
}

impl_point!(G1, |point| [&mut point.x, &mut point.y].into_iter(), point.z);
impl_point!(G2, |point| point.x.d.iter_mut().chain(&mut point.y.d), point.z.d[0]);
