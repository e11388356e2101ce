//! One call: its checks, its back end, its memory and its threads.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::cast_slice_mut;
use msm_engine::{Error, Options, Scratch};
use msm_field::{Backend, Linear, LinearVisitor, Size};
use msm_host::{threads, with_default_floats};

use crate::constants::{Constants, Formula};
use crate::kind::{Direction, Order};
use crate::passes::{transform_matrix, transform_single_rows};
use crate::plan::{Plan, Shape};
use crate::strips::most_slice_bytes;

/// About how long an element takes, in nanoseconds.
const ELEMENT_COST: f32 = 80.0;
/// Below this size, threads do better with a vector each than with a part of each vector.
const SHARED_SIZE: usize = 1 << 16;
/// A thread takes short vectors in batches of at least this many elements.
const BATCH: usize = 1 << 10;

pub(crate) fn run<S: Size<N>, const N: usize>(
    constants: &Constants<N>,
    direction: Direction,
    order: Order,
    vectors: &mut [&mut [u64]],
    options: Options<'_>,
) -> Result<(), Error> {
    let (size, count) = (constants.size(), vectors.len());
    if let Some(vector) = vectors.iter().find(|vector| Some(vector.len()) != size.checked_mul(N)) {
        // A part of an element must not round the length to the right one.
        let len = if vector.len() / N < size { vector.len() / N } else { vector.len().div_ceil(N) };
        return Err(Error::FftLength { len, size });
    }
    let shape = Shape::new(size, count);
    // The lanes must find enough rows and columns, or enough single rows.
    let backend = options.chosen_backend()?.min(match shape.rows {
        1 if count < 4 => Backend::Asm,
        2..16 => Backend::Float,
        _ => Backend::Ifma,
    });
    with_default_floats(|| {
        let threads = options.threads_for((size * count) as f32 * ELEMENT_COST);
        check_elements(constants, vectors, threads)?;
        if size == 1 || count == 0 {
            return Ok(());
        }
        let call = Call::<N> { formula: &constants.formula(direction), shape, order, vectors, threads, options };
        backend.visit_sized::<S, N, _>(&constants.modulus, call)
    })
}

fn check_elements<const N: usize>(
    constants: &Constants<N>,
    vectors: &[&mut [u64]],
    threads: usize,
) -> Result<(), Error> {
    const CHUNK: usize = 1 << 14;
    let (size, first) = (constants.size(), AtomicUsize::new(usize::MAX));
    let chunks = vectors.iter().flat_map(|vector| vector.as_chunks().0.chunks(CHUNK));
    let workers = &mut alloc::vec![(); threads.min(size.div_ceil(CHUNK))];
    threads::share(workers, chunks.enumerate(), |(), (number, chunk)| {
        if let Some(index) = chunk.iter().position(|element| !constants.is_reduced(element)) {
            first.fetch_min(number * chunk.len() + index, Relaxed);
        }
    });
    match first.into_inner() {
        usize::MAX => Ok(()),
        first => Err(Error::FftElement { vector: first / size, index: first % size }),
    }
}

/// Checked vectors of elements of `N` words.
struct Call<'a, 'b, 'c, const N: usize> {
    formula: &'a Formula,
    shape: Shape,
    order: Order,
    vectors: &'a mut [&'b mut [u64]],
    threads: usize,
    options: Options<'c>,
}

impl<const N: usize> LinearVisitor for Call<'_, '_, '_, N> {
    type Output = Result<(), Error>;

    fn visit_linear<F: Linear>(self, field: F) -> Result<(), Error> {
        let Self { formula, shape, order, vectors, threads, mut options } = self;
        let (shared, own) = (shape.table_vectors::<F>(formula, order), shape.buffer_vectors::<F>());
        let bytes = |threads: usize| {
            (shared + threads * own) * size_of::<F::Vector>() + most_slice_bytes(shape.rows, shape.columns, threads)
        };
        let (limit, copy) = (options.bytes_for(threads), vectors.len() * size_of_val(vectors[0]));
        if bytes(1) > limit {
            return Err(Error::MemoryLimit { limit, needed: bytes(1) });
        }
        let threads = (2..=threads).rfind(|&threads| bytes(threads) <= limit.min(copy)).unwrap_or(1);

        let (mut own_scratch, words) = (Scratch::new(), (shared + threads * own) * size_of::<F::Vector>() / 8);
        let memory = &mut options.take_scratch().unwrap_or(&mut own_scratch).words(words)?[..words];
        let (tables, buffers) = cast_slice_mut(memory).split_at_mut(shared);
        let buffers = &mut buffers.chunks_mut(own).collect::<Vec<_>>();
        share_vectors::<F, N>(&Plan::new(field, shape, formula, order, tables), vectors, buffers);
        Ok(())
    }
}

/// Transforms the vectors, with a thread for each buffer.
fn share_vectors<F: Linear, const N: usize>(
    plan: &Plan<'_, F>,
    vectors: &mut [&mut [u64]],
    buffers: &mut [&mut [F::Vector]],
) {
    let size = plan.shape.rows * plan.shape.columns;
    if plan.shape.is_single_row() {
        return threads::share(buffers, vectors.chunks_mut((BATCH / size).max(F::WIDTH)), |buffer, batch| {
            batch.chunks_mut(F::WIDTH).for_each(|rows| transform_single_rows(plan, rows, buffer));
        });
    }
    // Vectors that would leave a thread idle are shared, unless they are too short for that.
    let left_over = match size {
        ..=BATCH => 0,
        SHARED_SIZE.. => vectors.len(),
        _ => vectors.len() % buffers.len(),
    };
    let (shared, whole) = vectors.split_at_mut(left_over);
    let workers = buffers.len().min(whole.len());
    threads::share(&mut buffers[..workers], whole.iter_mut(), |buffer, vector| {
        transform_matrix::<F, N>(plan, vector, core::slice::from_mut(buffer));
    });
    shared.iter_mut().for_each(|vector| transform_matrix::<F, N>(plan, vector, buffers));
}
