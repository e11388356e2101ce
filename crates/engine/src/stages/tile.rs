//! A run of windows that share their batches, and the keys of its partial sums.

use alloc::vec::Vec;

use super::digits::Window;

/// The buckets of one job's window.
#[derive(Clone, Copy)]
pub(crate) struct Buckets {
    pub(crate) keys: usize,
    /// The further keys that reducing them takes.
    pub(crate) line_keys: usize,
    /// About how many are in use.
    pub(crate) used: f32,
    /// Whether reducing them visits the empty ones too.
    pub(crate) visits_empty: bool,
}

/// The buckets of one window, or an aligned run of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    pub(crate) window: Window,
    /// The index of its first bucket.
    pub(crate) base: usize,
    /// It has as many buckets as a window of this width.
    pub(crate) width: usize,
    pub(crate) first_key: usize,
    /// From the keys of one job to those of the next.
    pub(crate) job_keys: usize,
}

impl Strip {
    pub(crate) fn whole(window: Window) -> Self {
        Self { window, base: 0, width: window.width, first_key: 0, job_keys: 0 }
    }
}

/// Strips of neighbouring windows. Its keys are the buckets, then the lines that reduce them, then the results.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) strips: Vec<Strip>,
    pub(crate) first_line_key: usize,
    pub(crate) first_result_key: usize,
    /// Each job has a result for each of these bits, which counts that power of two.
    pub(crate) positions: Vec<u16>,
    pub(crate) keys: usize,
}

impl Tile {
    /// A window without buckets sends its points straight to one result.
    pub(crate) fn new(mut strips: Vec<Strip>, buckets_of: impl Fn(Window) -> Option<Buckets>, jobs: usize) -> Self {
        let (mut buckets, mut lines, mut positions, count) = (0, 0, Vec::new(), strips.len());
        for (index, strip) in strips.iter_mut().enumerate() {
            let Window { start, width } = strip.window;
            if let Some(own) = buckets_of(Window { start, width: strip.width }) {
                (strip.first_key, strip.job_keys) = (buckets, own.keys);
                (buckets, lines) = (buckets + jobs * own.keys, lines + jobs * own.line_keys);
                positions.extend(start as u16..(start + width) as u16);
            } else {
                (strip.first_key, strip.job_keys) = (index, count);
                positions.push(start as u16);
            }
        }
        let first_result_key = buckets + lines;
        Self {
            strips,
            first_line_key: buckets,
            first_result_key,
            keys: first_result_key + jobs * positions.len(),
            positions,
        }
    }
}
