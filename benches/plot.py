"""Plots the time per point in a sweep of sizes by the race."""

import argparse
import csv
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

COLUMNS = ("group", "shape", "n", "threads", "library", "seconds")

# For each panel and library, the microseconds per point at each size.
Sweep = dict[str, dict[str, dict[int, float]]]


def sizes() -> list[int]:
    """Two sizes in each octave up to 2^20, one of them off the power of two."""
    return sorted({round(2 ** (step / 2)) for step in range(41)})


def read(lines: Iterable[str]) -> Sweep:
    rows = csv.DictReader(lines, restval="")
    missing = [name for name in COLUMNS if name not in (rows.fieldnames or ())]
    if missing:
        raise ValueError(f"no column {missing[0]!r}: this is not the output of `race --csv`")
    sweep: Sweep = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        # Several runs may be joined, each with its header.
        if row["n"] == "n" or not any(row.values()):
            continue
        try:
            n = int(row["n"])
            microseconds = float(row["seconds"]) * 1e6 / n
        except (ValueError, ZeroDivisionError) as error:
            raise ValueError(f"line {rows.line_num}: {error}") from error
        panel = f"{row['group']}, {row['shape']}, threads = {row['threads']}"
        sweep[panel][row["library"]][n] = microseconds
    if not sweep:
        raise ValueError("no times")
    return sweep


def draw(sweep: Sweep) -> Figure:
    figure = Figure(figsize=(8, 4.5 * len(sweep)), layout="constrained")
    libraries = list(dict.fromkeys(name for panel in sweep.values() for name in panel))
    for index, (title, panel) in enumerate(sweep.items(), start=1):
        axes = figure.add_subplot(len(sweep), 1, index)
        for name, times in panel.items():
            style = "-" if name.startswith("msm") else "--"
            counts = sorted(times)
            axes.plot(counts, [times[n] for n in counts], f"C{libraries.index(name) % 10}.{style}", label=name)
        axes.set(title=title, xlabel="points", ylabel="µs per point", yscale="log")
        axes.set_xscale("log", base=2)
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("sizes", help="print the sizes of a sweep, for `race -n`")
    drawing = commands.add_parser("draw", help="turn the output of `race --csv` into an SVG")
    drawing.add_argument("csv", type=Path)
    drawing.add_argument("svg", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "sizes":
        print(*sizes(), sep=",")
        return
    try:
        figure = draw(read(arguments.csv.read_text(encoding="utf-8-sig").splitlines()))
        # Text stays text, and the same times give the same file.
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "msm"}):
            figure.savefig(arguments.svg, format="svg", metadata={"Date": None})
    except OSError as error:
        sys.exit(f"error: {error}")
    except ValueError as error:
        sys.exit(f"error: {arguments.csv}: {error}")


if __name__ == "__main__":
    main()
