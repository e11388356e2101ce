use std::hint::black_box;
use std::io::{BufRead, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

/// One input, as bytes.
pub struct Job {
    /// The number of points.
    pub n: usize,
    /// The length of one point.
    pub point_bytes: usize,
    /// The length of one scalar.
    pub scalar_bytes: usize,
    /// The points, end to end.
    pub points: Vec<u8>,
    /// The scalar vectors, end to end.
    pub scalars: Vec<u8>,
}

impl Job {
    /// Sends the input to a peer.
    pub fn write(&self, output: &mut impl Write) -> Result<()> {
        let vectors = self.scalars.len() / (self.n * self.scalar_bytes);
        writeln!(output, "{} {vectors} {} {}", self.n, self.point_bytes, self.scalar_bytes)?;
        output.write_all(&self.points)?;
        output.write_all(&self.scalars)?;
        Ok(output.flush()?)
    }

    /// Receives the input from the race.
    pub fn read(input: &mut impl BufRead) -> Result<Self> {
        let [n, vectors, point_bytes, scalar_bytes] = read_numbers(input)?;
        let points = read_bytes(input, n * point_bytes)?;
        let scalars = read_bytes(input, vectors * n * scalar_bytes)?;
        Ok(Self { n, point_bytes, scalar_bytes, points, scalars })
    }

    /// The points in a library's own type.
    pub fn points<T>(&self, decode: impl Fn(&[u8]) -> T) -> Vec<T> {
        self.points.chunks(self.point_bytes).map(decode).collect()
    }

    /// The scalar vectors in a library's own type.
    pub fn vectors<T>(&self, decode: impl Fn(&[u8]) -> T) -> Vec<Vec<T>> {
        let vectors = self.scalars.chunks(self.n * self.scalar_bytes);
        vectors.map(|vector| vector.chunks(self.scalar_bytes).map(&decode).collect()).collect()
    }

    /// The bit length of the longest scalar, and at least 1.
    pub fn scalar_bits(&self) -> usize {
        let bits = |scalar: &[u8]| {
            let top = scalar.iter().rposition(|&byte| byte != 0)?;
            Some(8 * top + scalar[top].ilog2() as usize + 1)
        };
        self.scalars.chunks(self.scalar_bytes).filter_map(bits).max().unwrap_or(1)
    }

    /// Whether to try one multiplication for each point, besides an MSM.
    pub fn is_tiny(&self) -> bool {
        self.n <= 16
    }
}

/// The outcome of some calls in a row.
pub struct Lap {
    /// The time of all the calls together.
    pub time: Duration,
    /// The sum of each call, end to end.
    pub sums: Vec<u8>,
}

impl Lap {
    /// Times `calls` calls of `msm`, going round `vectors`. Encoding is off the clock.
    pub fn time<S, R>(
        calls: usize,
        vectors: &[Vec<S>],
        msm: impl Fn(&[S]) -> R,
        encode: impl Fn(R, &mut Vec<u8>),
    ) -> Self {
        let mut results = Vec::with_capacity(calls);
        let start = Instant::now();
        for scalars in vectors.iter().cycle().take(calls) {
            results.push(black_box(msm(black_box(scalars))));
        }
        let time = start.elapsed();
        let mut sums = Vec::new();
        results.into_iter().for_each(|result| encode(result, &mut sums));
        Self { time, sums }
    }

    /// Receives a peer's answer, whose sums take `length` bytes.
    pub fn read(input: &mut impl BufRead, length: usize) -> Result<Self> {
        let [nanoseconds] = read_numbers(input)?;
        let time = Duration::from_nanos(nanoseconds as u64);
        Ok(Self { time, sums: read_bytes(input, length)? })
    }
}

/// One way in which a library computes the sum.
pub struct Entry<'a> {
    name: &'static str,
    lap: Box<dyn Fn(usize) -> Lap + 'a>,
}

impl<'a> Entry<'a> {
    /// An entry point that [`Lap::time`] times with these arguments.
    pub fn new<S, R>(
        name: &'static str,
        vectors: &'a [Vec<S>],
        encode: impl Fn(R, &mut Vec<u8>) + 'a,
        msm: impl Fn(&[S]) -> R + 'a,
    ) -> Self {
        Self { name, lap: Box::new(move |calls| Lap::time(calls, vectors, &msm, &encode)) }
    }
}

/// Offers `entries` on standard output, and answers requests until standard input ends.
pub fn serve(entries: &[Entry]) -> Result<()> {
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let names: Vec<_> = entries.iter().map(|entry| entry.name).collect();
    writeln!(output, "{}", names.join("\t"))?;
    while !input.fill_buf()?.is_empty() {
        let [entry, calls] = read_numbers(&mut input)?;
        let lap = (entries.get(entry).context("no such entry point")?.lap)(calls);
        writeln!(output, "{}", lap.time.as_nanos())?;
        output.write_all(&lap.sums)?;
        output.flush()?;
    }
    Ok(())
}

fn read_numbers<const N: usize>(input: &mut impl BufRead) -> Result<[usize; N]> {
    let mut line = String::new();
    ensure!(input.read_line(&mut line)? > 0, "the other process has ended");
    let numbers: Vec<usize> = line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| anyhow!("expected {N} numbers, got {line:?}"))
}

fn read_bytes(input: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
