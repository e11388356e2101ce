//! blst. Its build script turns ADX on, because the target has it.

use anyhow::Result;
use blst::*;
use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::unistd::Pid;
use race_wire::{Entry, Group, Job, serve};

const FP_BYTES: usize = 48;

pub fn run(group: Group, job: &Job, threads: usize) -> Result<()> {
    start_pool(threads)?;
    match group {
        Group::Bls381G1 => run_on::<blst_p1_affine>(job),
        _ => run_on::<blst_p2_affine>(job),
    }
}

/// blst sizes its pool once, by the CPUs that the first caller may use, and has no setting for it.
/// So show it `threads` CPUs for that call, then let every thread run anywhere, like other peers'.
fn start_pool(threads: usize) -> Result<()> {
    let this_thread = Pid::from_raw(0);
    let all = sched_getaffinity(this_thread)?;
    let mut few = CpuSet::new();
    for cpu in (0..CpuSet::count()).filter(|&cpu| all.is_set(cpu) == Ok(true)).take(threads) {
        few.set(cpu)?;
    }
    sched_setaffinity(this_thread, &few)?;
    [blst_p1_affine::default()].add();
    for thread in std::fs::read_dir("/proc/self/task")? {
        sched_setaffinity(Pid::from_raw(thread?.file_name().to_string_lossy().parse()?), &all)?;
    }
    Ok(())
}

fn run_on<A: Point>(job: &Job) -> Result<()>
where
    [A]: MultiPoint<Output = A::Sum>,
{
    let points = job.points(A::decode);
    let bits = job.scalar_bits();
    let width = bits.div_ceil(8);
    let vectors = job.vectors(|bytes| bytes[..width].to_vec());
    let vectors: Vec<_> = vectors.into_iter().map(|vector| vector.concat()).collect();

    let mut entries = vec![Entry::new("mult", &vectors, A::encode, |s| points.mult(s, bits))];
    if bits == 1 {
        entries.push(Entry::new("add", &vectors, A::encode, |scalars| {
            let ones = points.iter().zip(scalars).filter(|&(_, &bit)| bit == 1);
            let chosen: Vec<A> = ones.map(|(point, _)| *point).collect();
            if chosen.is_empty() { A::Sum::default() } else { chosen[..].add() }
        }));
    }
    if job.is_tiny() {
        // Unlike `mult` on one thread, this uses the endomorphism.
        entries.push(Entry::new("blst_p_mult", &vectors, A::encode, |scalars| {
            let mut sum = A::Sum::default();
            for (point, scalar) in points.iter().zip(scalars.chunks(width)) {
                point.add_multiple(scalar, bits, &mut sum);
            }
            sum
        }));
    }
    serve(&entries)
}

trait Point: Copy {
    type Sum: Default;
    fn decode(bytes: &[u8]) -> Self;
    fn encode(sum: Self::Sum, bytes: &mut Vec<u8>);
    fn add_multiple(&self, scalar: &[u8], bits: usize, sum: &mut Self::Sum);
}

macro_rules! impl_point {
    ($affine:ty, $sum:ty, $to_affine:ident, $from_affine:ident, $mult:ident, $add:ident,
     |$point:ident| $elements:expr) => {
        impl Point for $affine {
            type Sum = $sum;

            fn decode(bytes: &[u8]) -> Self {
                let mut $point = Self::default();
                for (element, bytes) in $elements.zip(bytes.chunks_exact(FP_BYTES)) {
                    // SAFETY: `bytes` has the 48 bytes that the call reads.
                    unsafe { blst_fp_from_lendian(element, bytes.as_ptr()) };
                }
                $point
            }

            fn encode(sum: $sum, bytes: &mut Vec<u8>) {
                let mut $point = Self::default();
                // SAFETY: both pointers come from references.
                unsafe { $to_affine(&mut $point, &sum) };
                for element in $elements {
                    let mut encoded = [0; FP_BYTES];
                    // SAFETY: `encoded` has the 48 bytes that the call writes.
                    unsafe { blst_lendian_from_fp(encoded.as_mut_ptr(), element) };
                    bytes.extend(encoded);
                }
            }

            fn add_multiple(&self, scalar: &[u8], bits: usize, sum: &mut $sum) {
                assert!(bits <= 8 * scalar.len());
                let (mut base, mut multiple) = <($sum, $sum)>::default();
                let previous = *sum;
                // SAFETY: the points are references, and `scalar` has `bits` bits.
                unsafe {
                    $from_affine(&mut base, self);
                    $mult(&mut multiple, &base, scalar.as_ptr(), bits);
                    $add(sum, &previous, &multiple);
                }
            }
        }
    };
}

impl_point! {
    blst_p1_affine, blst_p1,
    blst_p1_to_affine, blst_p1_from_affine, blst_p1_mult, blst_p1_add_or_double,
    |point| [&mut point.x, &mut point.y].into_iter()
}
impl_point! {
    blst_p2_affine, blst_p2,
    blst_p2_to_affine, blst_p2_from_affine, blst_p2_mult, blst_p2_add_or_double,
    |point| point.x.fp.iter_mut().chain(&mut point.y.fp)
}
