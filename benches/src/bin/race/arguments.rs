//! The command line.

use clap::{Parser, ValueEnum};
use msm::{Backend, Method};
use msm_benches::Shape;
use msm_benches::parse::{backend, method, size, thread_count};
use race_wire::{Group, Library};

/// Races msm against other libraries on the same input, and checks every result.
///
/// Lists are separated by commas. Each combination of group, shape, size and thread count is raced.
#[derive(Parser)]
#[command(name = "race")]
pub struct Arguments {
    /// Groups
    #[arg(short, long, value_delimiter = ',', ignore_case = true)]
    #[arg(default_value = "bls12-377-g1,bls12-381-g1,bn254-g1")]
    pub groups: Vec<Group>,

    /// Numbers of points, each like 1000 or 2^16
    #[arg(short = 'n', long, value_delimiter = ',', value_parser = size)]
    #[arg(default_value = "2^12,2^16,2^20")]
    pub sizes: Vec<usize>,

    /// Thread counts
    #[arg(short, long, value_delimiter = ',', value_parser = thread_count, default_value = "1,2")]
    pub threads: Vec<usize>,

    /// Kinds of input
    #[arg(short, long, value_delimiter = ',', default_value = "random")]
    pub shapes: Vec<Shape>,

    /// Peers; with no value, msm runs alone
    #[arg(short, long, value_delimiter = ',', num_args = 0..)]
    #[arg(default_value = "arkworks,blst,mcl,halo2curves,gnark-crypto")]
    pub peers: Vec<Library>,

    /// Our back ends, one row each; with no value, the peers run alone
    #[arg(short, long, value_delimiter = ',', num_args = 0.., value_parser = backend)]
    #[arg(default_values_t = [msm::backend()])]
    pub backends: Vec<Backend>,

    /// Our method, in place of the planner's choice
    #[arg(short, long, value_parser = method)]
    pub method: Option<Method>,

    /// Vouch for our points, which allows GLV on curves with a cofactor
    #[arg(short, long)]
    pub assume_subgroup: bool,

    /// Prepare our points off the clock, with this many bytes for each
    #[arg(long)]
    pub prepared: Option<usize>,

    /// Whether mcl may use AVX-512 IFMA
    #[arg(long, default_value = "on")]
    pub mcl_ifma: MclIfma,

    /// Rounds, of which each library's best counts
    #[arg(short, long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: u32,

    /// Seed of the input
    #[arg(long, default_value_t = 1)]
    pub seed: u64,

    /// Print CSV: a line for each library, with its entry point and its time in seconds
    #[arg(long)]
    pub csv: bool,

    /// Build the peers, and time nothing
    #[arg(long)]
    pub build_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MclIfma {
    /// Where the CPU has it
    On,
    /// Never, as on a CPU where msm would choose `float`
    Off,
    /// Only against our `ifma` back end
    Matched,
}

impl Arguments {
    /// The peers in the row of `backend`, in the order of the columns.
    pub fn rivals(&self, backend: Option<Backend>) -> Vec<Library> {
        let ifma = match self.mcl_ifma {
            MclIfma::On => true,
            MclIfma::Off => false,
            MclIfma::Matched => backend.is_none_or(|backend| backend == Backend::Ifma),
        };
        let rival = |&peer| if peer == Library::Mcl && !ifma { Library::MclNoIfma } else { peer };
        self.peers.iter().map(rival).collect()
    }

    /// The back end of each row of a heat. Peers that run alone still get a row.
    pub fn rows(&self) -> Vec<Option<Backend>> {
        if self.backends.is_empty() {
            return vec![None];
        }
        self.backends.iter().copied().map(Some).collect()
    }

    /// The peers that some row of `group` needs, each once.
    pub fn libraries(&self, group: Group) -> Vec<Library> {
        let rivals: Vec<_> = self.rows().into_iter().flat_map(|row| self.rivals(row)).collect();
        let all = Library::value_variants().iter().copied();
        all.filter(|library| library.has(group) && rivals.contains(library)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matched_takes_ifma_from_mcl_in_the_other_rows() {
        let mut arguments = Arguments::parse_from("race -t 1 -p mcl --mcl-ifma matched".split_whitespace());
        arguments.backends = vec![Backend::Ifma, Backend::Float];
        let rivals: Vec<_> = arguments.rows().iter().map(|&row| arguments.rivals(row)).collect();
        assert_eq!(rivals, [[Library::Mcl], [Library::MclNoIfma]]);
    }
}
