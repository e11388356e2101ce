"""Counts the instructions of msm and arkworks on arm64 under qemu, and estimates their cycles with llvm-mca."""

import argparse
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target"))
TRIPLE = "aarch64-unknown-linux-gnu"
PLUGIN = TARGET / "libcounter.so"
# The length of a chain of field operations, and the rounds for which llvm-mca repeats some code.
CHAIN = 100_000
ROUNDS = 10

Code = tuple[int, ...]


@dataclass(frozen=True)
class Program:
    name: str
    profile: str
    environment: dict[str, str]


PROGRAMS = [
    Program("arkworks", "peers", {}),
    Program("asm", "release", {"MSM_BACKEND": "asm"}),
    Program("float", "release", {"MSM_BACKEND": "float"}),
]


def build() -> None:
    cargo = ["cargo", "build", "--target", TRIPLE, "--bin", "platform-benches"]
    environment = {"CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc", **os.environ}
    for options in (["--profile", "peers"], ["--release", "--features", "ours"]):
        subprocess.run(cargo + options, cwd=HERE, env=environment, check=True)
    plugin = ["rustc", "--edition=2024", "-O", "--crate-type=cdylib", "examples/counter.rs", "-o", str(PLUGIN)]
    subprocess.run(plugin, cwd=HERE, check=True)


def trace(program: Program, work: str, count: int) -> tuple[Counter[tuple[str, Code]], str]:
    """How often each block ran, by its function and code and in the order of first runs, and the program's output."""
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-cpu", "neoverse-n1", "-plugin", str(PLUGIN)]
    command = [*qemu, str(TARGET / TRIPLE / program.profile / "platform-benches"), work, str(count)]
    environment = {**os.environ, **program.environment, "RAYON_NUM_THREADS": "1"}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise SystemExit(f"{work} failed on {program.name}: {run.stderr[:1000]}")
    blocks: Counter[tuple[str, Code]] = Counter()
    for runs, function, *codes in map(str.split, run.stderr.splitlines()):
        blocks[function, tuple(int(code, 16) for code in codes)] += int(runs)
    return blocks, run.stdout


def cycles(pieces: list[Code], core: str, llvm: str) -> list[float]:
    """The cycles of one round of each piece of code."""
    text = " ".join(f"{byte:#x}" for piece in pieces for code in piece for byte in code.to_bytes(4, "little"))
    disassemble = [f"llvm-mc{llvm}", "--disassemble", "-triple=aarch64"]
    listing = subprocess.run(disassemble, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    # llvm-mca charges 100 cycles for a call, as it cannot see the callee. Here the callee is counted too.
    lines = iter(re.sub(r"^\s(blr?|ret)\b.*", "b #0", line) for line in listing.splitlines() if ".text" not in line)
    regions = "".join(
        "# LLVM-MCA-BEGIN\n" + "".join(next(lines) + "\n" for _ in piece) + "# LLVM-MCA-END\n" for piece in pieces
    )
    views = ["-all-views=false", "-summary-view"]
    analyse = [f"llvm-mca{llvm}", "-mtriple=aarch64", f"-mcpu={core}", f"-iterations={ROUNDS}", *views]
    report = subprocess.run(analyse, input=regions, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [int(total) / ROUNDS for total in re.findall(r"Total Cycles: +(\d+)", report)]


def row(name: str, cells: list[str]) -> None:
    print(f"{name:26}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1 << 16, help="the number of points")
    parser.add_argument("--cores", nargs="+", default=["cortex-a55", "neoverse-n1", "neoverse-v2"])
    parser.add_argument("--llvm", default="-22", help="the suffix of llvm-mc and llvm-mca")
    parser.add_argument("--functions", type=int, default=0, help="also list this many functions of each MSM")
    options = parser.parse_args()
    build()

    row("", ["instructions", *options.cores])
    for work in ("product", "square"):
        for program in PROGRAMS:
            blocks, lanes = trace(program, work, CHAIN)
            # The usual path through the loop: a rare final subtraction is left out.
            path = tuple(code for (_, piece), runs in blocks.items() for code in piece * round(runs / CHAIN))
            figures = [len(path), *(cycles([path], core, options.llvm)[0] for core in options.cores)]
            row(f"{work}, {program.name}", [f"{figure / int(lanes):.0f}" for figure in figures])

    for program in PROGRAMS:
        blocks = trace(program, "sum", options.n)[0] - trace(program, "set-up", options.n)[0]
        functions: Counter[str] = Counter()
        for (function, piece), runs in blocks.items():
            functions[function] += runs * len(piece)
        # The blocks that are left out hold less than 1% of the instructions.
        hot = {
            block: runs
            for block, runs in blocks.items()
            if runs * len(block[1]) > functions.total() / 100 / len(blocks)
        }
        estimates = [cycles([piece for _, piece in hot], core, options.llvm) for core in options.cores]
        totals = [sum(runs * each for runs, each in zip(hot.values(), estimate, strict=True)) for estimate in estimates]
        row(f"MSM, millions, {program.name}", [f"{figure / 1e6:.0f}" for figure in [functions.total(), *totals]])
        for function, instructions in functions.most_common(options.functions):
            print(f"{instructions / functions.total():6.1%} {function}")


if __name__ == "__main__":
    main()
