//! The FFT of points, in place, by decimation in time.
//!
//! Nearly all the work is in the products, and most of a product is its doublings. A butterfly of radix 4 takes the
//! values `a, b, c, d` of four shorter transforms, and a twiddle `w`. With `i² = −1`, it needs
//!
//! ```text
//! w²·b        w·c + w³·d        (iw)·c + (iw)³·d
//! ```
//!
//! and two layers of sums and differences. Those are three chains of doublings, where radix 2 has four.
//!
//! The inverse's division by the size costs no products of its own either. Each pass puts it into the twiddles of its
//! first block, whose `a` has had it from the pass before.

use alloc::boxed::Box;
use alloc::vec::Vec;

use msm_curves::kernel::Shape;
use msm_curves::scalars::Order;
use msm_curves::{Field, Operation};
use msm_host::threads;

use super::chains::{Chains, Room};
use super::crew::{Crew, Demand, kernel_for};
use crate::error::{Error, check_fft_size};
use crate::input::{Points, read_all};
use crate::memory::{Scratch, cut, filled, words_for};
use crate::plan::planner::Planner;
use crate::run::feed::Report;

/// In butterflies of radix 4.
const LONGEST_PIECE: usize = 512;

/// `X[k] = scale·after^k·Σ x[j]·before^j·root^(jk)`, with the constants in Montgomery form.
pub(crate) struct Transform {
    scalars: Box<dyn Field>,
    size: usize,
    root: Vec<u64>,
    scale: Vec<u64>,
    before: Vec<u64>,
    after: Vec<u64>,
}

/// One pass over some points. Each butterfly has `radix` of them, `distance` apart. Butterfly `j` of a block has the
/// twiddle `ratio^j`, and those of the first block take the `scale` too. Radix 1 only multiplies by it.
struct Pass<'a> {
    radix: usize,
    distance: usize,
    ratio: &'a [u64],
    scale: &'a [u64],
}

struct Worker<'a> {
    chains: Chains<'a>,
    bases: &'a mut [u64],
}

impl Transform {
    /// The evaluation at `offset·root^k`.
    pub(crate) fn new(order: &dyn Order, size: usize, root: &[u64], offset: Option<&[u64]>) -> Result<Self, Error> {
        let (modulus, scalars) = (order.prime().value(), order.prime().field(None));
        check_fft_size(modulus, size)?;
        let (one, zero) = (scalars.one().to_vec(), alloc::vec![0; modulus.len()]);
        let is_unit = |it: &[u64]| it.len() == modulus.len() && it != zero && it.iter().rev().lt(modulus.iter().rev());
        // Every root of that order, and nothing else, gives −1 half-way round.
        let half_way = if size == 1 { one.clone() } else { scalars.sub(&zero, &one) };
        if !is_unit(root) || scalars.pow(root, &[size.div_ceil(2) as u64]) != half_way {
            return Err(Error::FftRoot);
        }
        let before = Some(offset.unwrap_or(&one)).filter(|offset| is_unit(offset)).ok_or(Error::FftOffset)?.to_vec();
        Ok(Self { scalars, size, root: root.to_vec(), scale: one.clone(), before, after: one })
    }

    /// The inverse of what [`new`](Self::new) gives.
    pub(crate) fn inverse(self) -> Self {
        let (scalars, one) = (&*self.scalars, self.scalars.one());
        let size = scalars.pow(&scalars.add(one, one), &[self.size.ilog2().into()]);
        let [root, scale, after] = [self.root, size, self.before].map(|element| scalars.inverse(element));
        Self { root, scale, before: self.after, after, ..self }
    }

    /// The packed canonical results. The planner must be one for the subgroup.
    pub(crate) fn run(
        &self,
        planner: &Planner<'_>,
        points: &dyn Points,
        scratch: &mut Scratch,
        report: Report<'_>,
    ) -> Result<Vec<u64>, Error> {
        let (size, affine, one) = (self.size, planner.wide.shape().affine_words, self.scalars.one());
        let (mut workers, crew) = workers(planner, size, scratch)?;
        let mut all = filled(size.saturating_mul(affine), 0)?;
        read_all(points, 0..size, &mut all, affine);

        // Progress counts the passes that multiply all the points.
        let (levels, mut done) = (size.ilog2() as usize, 0);
        let passes = levels / 2 + [&self.before, &self.after].iter().filter(|ratio| **ratio != one).count();
        let mut run = |points: &mut [u64], pass: Pass<'_>, counts: bool| {
            let (count, before) = (points.len() / affine, done);
            done += usize::from(counts);
            let share = |points: usize| ((before * size + points * usize::from(counts)) / passes.max(1)).min(size - 1);
            let piece = (crew.room * if pass.radix == 4 { 1 } else { 2 }).min(count / pass.radix);
            let task =
                |worker: &mut Worker<'_>, (number, legs)| self.piece(planner, &pass, worker, number * piece, legs);
            let pieces = pieces(points, pass.radix, [pass.distance, piece].map(|count| count * affine)).enumerate();
            threads::share_with_progress(&mut workers, pieces, task, |pieces| {
                report(share(pieces * piece * pass.radix))
            })
        };

        if self.before != one {
            run(&mut all, Pass { radix: 1, distance: size, ratio: &self.before, scale: one }, true)?;
        }
        reverse_bits(&mut all, affine);
        // The first two levels have at most `i` as a twiddle, which radix 2 multiplies by only once.
        let first = size.min(4 >> (levels % 2));
        if self.scale != one {
            run(&mut all[..first * affine], Pass { radix: 1, distance: first, ratio: one, scale: &self.scale }, false)?;
        }
        for distance in (0..first.ilog2()).map(|level| 1 << level) {
            run(&mut all, Pass { radix: 2, distance, ratio: &self.quarter_turn(), scale: one }, distance == 2)?;
        }
        for distance in (first.ilog2() as usize..levels).step_by(2).map(|level| 1 << level) {
            let ratio = &self.scalars.pow(&self.root, &[(size / distance / 4) as u64]);
            run(&mut all, Pass { radix: 4, distance, ratio, scale: &self.scale }, true)?;
        }
        if self.after != one {
            run(&mut all, Pass { radix: 1, distance: size, ratio: &self.after, scale: one }, true)?;
        }
        report(size).map(|()| all)
    }

    /// The `i` of a transform of at least four points.
    fn quarter_turn(&self) -> Vec<u64> {
        self.scalars.pow(&self.root, &[self.size as u64 / 4])
    }

    /// Runs the butterflies from number `first` on. Laid end to end, `legs` are whole blocks of them.
    fn piece(
        &self,
        planner: &Planner<'_>,
        pass: &Pass<'_>,
        worker: &mut Worker<'_>,
        first: usize,
        legs: Vec<&mut [u64]>,
    ) {
        let (affine, scalars, Worker { chains, bases }) = (planner.wide.shape().affine_words, &*self.scalars, worker);
        let (count, radix) = (legs[0].len() / affine, pass.radix);
        let distance = pass.distance.min(count);
        let place =
            |butterfly: usize, leg: usize| (butterfly / distance * radix + leg) * distance + butterfly % distance;
        legs.iter().enumerate().for_each(|(leg, points)| chains.set_sums(leg * count, points));

        let (form, quarter_turn, mut twiddle) = (planner.recoder.form, self.quarter_turn(), Vec::new());
        let (mut recoded, mut used) = (alloc::vec![0; 2 * form.parts * form.words], 0);
        for butterfly in 0..count {
            twiddle = match (first + butterfly) % pass.distance {
                exponent if exponent == 0 || butterfly == 0 => scalars.pow(pass.ratio, &[exponent as u64]),
                _ => scalars.mul(&twiddle, pass.ratio),
            };
            // The legs from `leg` on each give way to one of `products`, which has a factor for each of them.
            let mut multiply = |leg: usize, products: &mut [Vec<u64>]| {
                if first + butterfly < pass.distance {
                    products.iter_mut().for_each(|factors| scalars.apply(Operation::Mul, factors, pass.scale));
                }
                if products == [scalars.one()] {
                    return;
                }
                let (base, recoded) = (used, &mut recoded[..products.len() * form.parts * form.words]);
                for (place, factors) in (leg..).map(|leg| place(butterfly, leg)).zip(products) {
                    bases[used * affine..][..affine]
                        .copy_from_slice(&legs[place / count][place % count * affine..][..affine]);
                    used += 1;
                    planner.recoder.order.recode(factors, true, planner.recoder.recoding, recoded);
                    chains.push(place, base, recoded);
                }
            };
            if radix < 4 {
                multiply(radix - 1, &mut [twiddle.clone()]);
            } else {
                let with_cube = |w: &[u64]| [w, &scalars.mul(&scalars.mul(w, w), w)].concat();
                multiply(1, &mut [scalars.mul(&twiddle, &twiddle)]);
                multiply(2, &mut [with_cube(&twiddle), with_cube(&scalars.mul(&twiddle, &quarter_turn))]);
            }
        }
        chains.run(&bases[..used * affine]);

        // The sum and the difference of the first two legs go to spare room, from where radix 4 goes on.
        let (all, butterflies) = (radix * count, 0..count);
        let pair = |[sum, difference, first, second]: [usize; 4]| {
            [([sum, first, second], false), ([difference, first, second], true)]
        };
        if radix > 1 {
            let places = butterflies.clone().map(|butterfly| [0, 1].map(|leg| place(butterfly, leg)));
            chains.add(places.flat_map(|[a, b]| pair([all + a, all + b, a, b])));
        }
        if radix > 2 {
            let places =
                butterflies.flat_map(|butterfly| [0, 1].map(|leg| [leg, leg + 2].map(|leg| place(butterfly, leg))));
            chains.add(places.flat_map(|[a, c]| pair([2 * all + a, 2 * all + c, all + a, c])));
        }
        let results = radix.ilog2() as usize * all;
        legs.into_iter().enumerate().for_each(|(leg, points)| chains.export(results + leg * count, points));
    }
}

fn workers<'w>(
    planner: &Planner<'w>,
    size: usize,
    scratch: &'w mut Scratch,
) -> Result<(Vec<Worker<'w>>, Crew<'w>), Error> {
    let room =
        |butterflies| Room { form: planner.recoder.form, chains: 3 * butterflies, terms: 2, sums: 12 * butterflies };
    let demand = Demand {
        count: size / 4,
        additions: 3 * room(1).steps(),
        longest_piece: LONGEST_PIECE,
        shared_words: 0,
        worker_words: &|shape: &Shape, count| {
            room(count).words(shape) + words_for::<u64>(3 * count * shape.affine_words)
        },
    };
    let crew = Crew::new(planner, kernel_for(planner, size / 2), &demand)?;
    let memory = &mut scratch.words(crew.words)?;
    let worker = |_| Worker {
        chains: Chains::new(memory, crew.kernel, room(crew.room)),
        bases: cut(memory, 3 * crew.room * crew.kernel.shape().affine_words),
    };
    Ok(((0..crew.threads).map(worker).collect(), crew))
}

/// Cuts `words` into pieces of `radix` slices, each `piece` long. Both lengths are a power of two times one point.
fn pieces(words: &mut [u64], radix: usize, [distance, piece]: [usize; 2]) -> impl Iterator<Item = Vec<&mut [u64]>> {
    let span = distance.max(piece);
    words.chunks_mut(radix * span).flat_map(move |block| {
        let mut legs: Vec<_> = block.chunks_mut(span).map(|leg| leg.chunks_mut(piece)).collect();
        (0..span / piece).map(move |_| legs.iter_mut().filter_map(Iterator::next).collect())
    })
}

/// Moves each point to the index that has its bits backwards.
fn reverse_bits(points: &mut [u64], words: usize) {
    let count = points.len() / words;
    for index in 0..count {
        let other = index.reverse_bits().unbounded_shr(usize::BITS - count.ilog2());
        if index < other {
            let (low, high) = points.split_at_mut(other * words);
            low[index * words..][..words].swap_with_slice(&mut high[..words]);
        }
    }
}
