"""The targets command: runs the program for each table, and prints the table."""

import argparse
import gzip
import subprocess
import sys
from pathlib import Path

from ..errors import DONE, FAILED, BadInput, command
from ..files import write_atomically
from ..program import find_program
from ..results import load_run
from .readers import readers_table
from .runs import general_runs, scaling_runs, speed_runs
from .tables import general_table, scaling_table, speed_tables

TABLES = {"speed": speed_tables, "general": general_table, "scaling": scaling_table}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="targets",
        description="Measures one of the tables of docs/performance.md. Runs that --out already "
        "has are not repeated. The table `readers`, of docs/inputs.md, needs no GPU, and uses "
        "--out for 1.1 GB of scratch files. The exit code is 0 even if a target is missed.",
    )
    add = parser.add_argument
    add("table", choices=[*TABLES, "readers"])
    add("--out", type=Path, required=True, metavar="DIR", help="the folder of result files")
    add("--samples", type=int, default=5, metavar="N", help="of each case (5)")
    return parser


def _measure(flags: list[str], samples: int, file: Path) -> bool:
    plain = file.with_suffix("")
    # A budget that nothing reaches, so that no case is replaced by a prefix.
    fixed = ["--backend", "cuda", "--budget", "1000000", f"--benchmark_repetitions={samples}"]
    print(f"targets: {' '.join(flags)}", file=sys.stderr)
    words = [find_program(), *flags, *fixed, "--out", str(plain)]
    if subprocess.run(words, stdout=subprocess.DEVNULL, check=False).returncode != 0:
        return False
    write_atomically(file, gzip.compress(plain.read_bytes(), mtime=0))
    plain.unlink()
    return True


@command("targets")
def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if options.samples < 1:
        raise BadInput("--samples must be at least 1")
    options.out.mkdir(parents=True, exist_ok=True)
    if options.table == "readers":
        print(readers_table(options.samples, options.out), end="")
        return DONE
    wanted = {
        "speed": speed_runs(),
        "general": general_runs(),
        "scaling": scaling_runs(),
    }
    for name, flags in wanted[options.table].items():
        file = options.out / f"{name}.json.gz"
        if not file.exists() and not _measure(flags, options.samples, file):
            return FAILED
    files = sorted(options.out.glob(f"{options.table}-*.json.gz"))
    runs = {file.name.removesuffix(".json.gz"): load_run(file) for file in files}
    machines = {run.context.hardware for run in runs.values()}
    if len(machines) > 1:
        raise BadInput(f"{options.out} mixes runs from {' and '.join(sorted(machines))}")
    print(f"{machines.pop()}\n\n{TABLES[options.table](runs)}", end="")
    return DONE
