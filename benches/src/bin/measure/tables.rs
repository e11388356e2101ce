//! Prepared points and named methods.

use std::time::Duration;

use anyhow::Result;
use ark_bls12_381::{Fq, G1Affine, G1Projective, g1};
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ff::{BigInt, BigInteger, PrimeField};
use blst::{blst_fp, blst_p1, blst_p1_affine};
use msm::{Curve, Error, Method, Options, Prepared};
use msm_benches::{Input, Shape};
use race_wire::curves::ark_bls12_381;

use crate::Arguments;
use crate::timing::{Rival, contest, timed};

fn sums<P: Curve>(input: &Input<P>) -> Vec<Projective<P>> {
    input.sums.iter().map(|&sum| sum.into()).collect()
}

impl Arguments {
    /// A rival that prepares the points with `options` and `budget` bytes for each.
    fn prepared<'a, P: Curve>(
        &self,
        input: &'a Input<P>,
        options: Options<'_>,
        budget: usize,
    ) -> Result<Rival<'a, Projective<P>>, Error> {
        let (n, mut build) = (input.points.len(), Duration::ZERO);
        let prepared = timed(&mut build, || options.prepare(&input.points, Some(budget.saturating_mul(n))))?;
        let (method, copies, bytes) = (prepared.method(), prepared.copies(), prepared.bytes() / n);
        let name = format!("budget {budget}: {method:?}, {copies} copies, {bytes} bytes a point, built in {build:.1?}");
        Ok(Rival::new(name, move |index| prepared.msm(&input.vectors[index])))
    }

    pub fn budgets<P: Curve>(&self, n: usize) -> Result<String> {
        let input = &Input::<P>::new(n, self.shape, 1);
        let mut rivals = vec![Rival::new("msm", |index| self.options().msm(&input.points, &input.vectors[index]))];
        for &budget in &self.budgets {
            rivals.push(self.prepared(input, self.options(), budget)?);
        }
        contest(&sums(input), &rivals)
    }

    pub fn methods<P: Curve>(&self, n: usize) -> Result<String> {
        let (input, mut rivals) = (&Input::<P>::new(n, self.shape, 1), Vec::new());
        for &method in &self.methods {
            let options = move || self.options().method(method);
            rivals.push(if self.stored {
                let needed = match options().prepare(&input.points, Some(0)) {
                    Err(Error::Budget { needed, .. }) => needed,
                    outcome => outcome?.bytes(),
                };
                // With no room for a second copy, the table is the one in the method's paper.
                let room = if method == Method::Lfg { usize::MAX } else { needed.div_ceil(n) * 3 / 2 };
                self.prepared(input, options(), room)?
            } else {
                Rival::new(format!("{method:?}"), move |index| options().msm(&input.points, &input.vectors[index]))
            });
        }
        contest(&sums(input), &rivals)
    }

    /// `jobs` sums, each over `n` fixed points of its own, against blst's tables of the same size.
    pub fn cells(&self, n: usize) -> Result<String> {
        let inputs: Vec<_> =
            (0..self.jobs as u64).map(|seed| Input::<g1::Config>::with_vectors(n, Shape::Random, seed, 1)).collect();
        let points: Vec<_> = inputs.iter().flat_map(|input| input.points.clone()).collect();
        let expected = [inputs.iter().map(|input| input.sums[0].into()).collect::<Vec<G1Projective>>()];
        let mut report = String::new();
        for bits in [4, 6, 8, 10] {
            let tables: Vec<_> = inputs.iter().map(|input| BlstTable::new(input, bits)).collect();
            let bytes = size_of_val(&tables[0].table[..]);
            let prepare = |input: &Input<_>| self.options().prepare(&input.points, Some(bytes));
            let each: Vec<Prepared<Affine<_>>> = inputs.iter().map(prepare).collect::<Result<_, _>>()?;
            let all = self.options().prepare(&points, Some(bytes * self.jobs))?;
            let jobs = || inputs.iter().enumerate().map(|(job, input)| (job * n..(job + 1) * n, &input.vectors[0][..]));
            let one_by_one = |_| each.iter().zip(jobs()).map(|(prepared, job)| prepared.msm(job.1)).collect();
            let rivals = [
                Rival::new(format!("blst, {bits} bits, {} bytes a point", bytes / n), |_| {
                    Ok(tables.iter().map(BlstTable::sum).collect())
                }),
                Rival::new(format!("a Prepared for each, {} bytes a point", each[0].bytes() / n), one_by_one),
                Rival::new(format!("msm_prepared_each, {} bytes a point", all.bytes() / all.len()), |_| {
                    self.options().msm_prepared_each(&all, jobs())
                }),
            ];
            report += &contest(&expected, &rivals)?;
        }
        Ok(report)
    }
}

/// blst's precomputed multiples of some points, with their scalars as bytes. Its limbs are arkworks' own.
struct BlstTable {
    table: Vec<blst_p1_affine>,
    bits: usize,
    scalars: Vec<u8>,
}

impl BlstTable {
    fn new(input: &Input<g1::Config>, bits: usize) -> Self {
        let convert =
            |point: &G1Affine| blst_p1_affine { x: blst_fp { l: point.x.0.0 }, y: blst_fp { l: point.y.0.0 } };
        let points: Vec<_> = input.points.iter().map(convert).collect();
        let mut table = vec![blst_p1_affine::default(); points.len() << (bits - 1)];
        // SAFETY: the table has 2^(bits − 1) entries for each point, and a null second pointer means one array.
        unsafe {
            let list = [points.as_ptr(), std::ptr::null()];
            blst::blst_p1s_mult_wbits_precompute(table.as_mut_ptr(), bits, list.as_ptr(), points.len());
        }
        let scalars = input.vectors[0].iter().flat_map(|scalar| scalar.into_bigint().to_bytes_le()).collect();
        Self { table, bits, scalars }
    }

    fn sum(&self) -> G1Projective {
        let (mut sum, count) = (blst_p1::default(), self.scalars.len() / 32);
        // SAFETY: there are 32 bytes of scalar for each point of the table, and the scratch has the size that blst asks.
        unsafe {
            let mut scratch = Vec::<u64>::with_capacity(blst::blst_p1s_mult_wbits_scratch_sizeof(count).div_ceil(8));
            let list = [self.scalars.as_ptr(), std::ptr::null()];
            blst::blst_p1s_mult_wbits(
                &mut sum,
                self.table.as_ptr(),
                self.bits,
                count,
                list.as_ptr(),
                255,
                scratch.as_mut_ptr(),
            );
        }
        let [x, y, z] = [sum.x, sum.y, sum.z].map(|coordinate| Fq::new_unchecked(BigInt(coordinate.l)));
        G1Projective::new_unchecked(x, y, z)
    }
}
