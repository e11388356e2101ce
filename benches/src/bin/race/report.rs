//! The results, as Markdown or as CSV.

use std::io::{Result, Write};

use race_wire::name_of;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::arguments::{Arguments, MclIfma};
use crate::heat::{Contestant, Finish, Heat};

type Results = [(Heat, Vec<Finish>)];

pub fn csv(output: &mut impl Write, results: &Results) -> Result<()> {
    writeln!(output, "group,shape,n,threads,library,entry point,seconds")?;
    for &(Heat { group, shape, n, threads }, ref finishes) in results {
        let heat = format!("{},{},{n},{threads}", name_of(group), name_of(shape));
        for Finish { contestant, entry, seconds } in finishes {
            writeln!(output, "{heat},{contestant},{entry},{seconds:.4e}")?;
        }
    }
    Ok(())
}

pub fn markdown(output: &mut impl Write, results: &Results, arguments: &Arguments) -> Result<()> {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpu = system.cpus().first().map_or("Unknown CPU", |cpu| cpu.brand());
    writeln!(output, "{cpu}, where msm chooses `{}`.", msm::backend())?;
    writeln!(output, "Best of {} rounds; every sum was checked.", arguments.rounds)?;
    writeln!(output, "The ratio is the time of the fastest peer over that of msm.")?;
    match arguments.mcl_ifma {
        MclIfma::On => {}
        MclIfma::Off => writeln!(output, "mcl's IFMA code is off.")?,
        MclIfma::Matched => writeln!(output, "mcl's IFMA code is on only in the `ifma` rows.")?,
    }
    if let Some(method) = arguments.method {
        writeln!(output, "msm uses the method {method:?}.")?;
    }
    if let Some(bytes) = arguments.prepared {
        writeln!(output, "msm's points are prepared, with at most {bytes} bytes for each.")?;
    }
    if cfg!(target_feature = "avx2") {
        writeln!(output, "msm was built with CPU flags, unlike in a user's default build.")?;
    }
    writeln!(output)?;

    let titles = ["Group", "Shape", "n", "Threads", "Back end", "msm"].map(String::from);
    let peers = arguments.peers.iter().map(|&peer| name_of(peer));
    let mut table = vec![titles.into_iter().chain(peers).chain(["Ratio".into()]).collect()];
    for (heat, finishes) in results {
        table.extend(rows(heat, finishes, arguments));
    }
    write_table(output, table)
}

fn rows(heat: &Heat, finishes: &[Finish], arguments: &Arguments) -> Vec<Vec<String>> {
    let time = |contestant| finishes.iter().find(|finish| finish.contestant == contestant).map(|finish| finish.seconds);
    let row = |backend: Option<msm::Backend>| {
        let ours = backend.map(Contestant::Ours).and_then(time);
        let rivals = arguments.rivals(backend).into_iter().map(Contestant::Peer);
        let peers: Vec<_> = rivals.map(time).collect();
        let fastest = peers.iter().flatten().copied().reduce(f64::min);

        let labels = [name_of(heat.group), name_of(heat.shape), size(heat.n), heat.threads.to_string()];
        let mut cells = vec![backend.map(|backend| backend.to_string()), ours.map(duration)];
        cells.extend(peers.iter().map(|peer| peer.map(duration)));
        cells.push(fastest.zip(ours).map(|(peer, ours)| format!("{:.2}×", peer / ours)));
        labels.into_iter().chain(cells.into_iter().map(|cell| cell.unwrap_or("–".into()))).collect()
    };
    arguments.rows().into_iter().map(row).collect()
}

/// Pads the columns, so that the table also reads well in a terminal.
fn write_table(output: &mut impl Write, mut table: Vec<Vec<String>>) -> Result<()> {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    table.insert(1, widths.iter().map(|width| "-".repeat(width - 1) + ":").collect());
    for row in table {
        for (cell, width) in row.iter().zip(&widths) {
            write!(output, "| {cell:>width$} ")?;
        }
        writeln!(output, "|")?;
    }
    Ok(())
}

pub fn size(n: usize) -> String {
    if n.is_power_of_two() && n >= 1024 { format!("2^{}", n.ilog2()) } else { n.to_string() }
}

fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "µs"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
