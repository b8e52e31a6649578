"""The reference command: runs the steps that a folder lacks, and writes the tables."""

import argparse
import gzip
import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ..errors import DONE, FAILED, INTERRUPTED, BadInput, command
from ..files import write_atomically
from ..model import Context
from ..program import complaint, find_program, run_quietly
from ..results import load_run
from ..sweep.cli import main as sweep
from ..text import format_clock, say
from .folder import draw_figures, read_set, step_file, tables_of, torch_file, write_tables
from .steps import STEPS, SWEEP, TORCH_SECONDS, TORCH_STEPS, Step
from .torch_times import load_torch_times

CHECKOUT = Path(__file__).resolve().parents[3]
PROBE = Step("probe", "--backend cuda --shape 8x8 --layouts flat --benchmark_repetitions=1")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reference",
        description="Measures the reference runs of the GPU that is present, and rewrites the "
        "tables of docs/performance.md from results/. Runs that the folder already has are not "
        "repeated. The exit code is 1 if a run fails, and 0 if only a target is missed.",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--out", type=Path, metavar="DIR", help="use this folder, and leave the docs as they are")
    add("--tables", action="store_true", help="measure nothing, and only rewrite the tables")
    return parser


def _run(words: list[str | Path], seconds: int, folder: Path) -> str:
    try:
        done = run_quietly(words, seconds, folder)
    except subprocess.TimeoutExpired:
        raise BadInput(f"it took more than {seconds} s") from None
    if done.returncode:
        raise BadInput(complaint(done))
    return done.stdout


def _measure(step: Step, file: Path) -> str:
    """Writes `file` only from a run that succeeded, and returns what that run printed."""
    with tempfile.TemporaryDirectory(prefix="layoutbench-") as scratch:
        output = Path(scratch, "run.json")
        program, flags = Path(find_program()).absolute(), shlex.split(step.flags)
        printed = _run([program, *flags, "--out", output], step.most_seconds, CHECKOUT)
        # The scratch file is about to go, and the recorded command should still work.
        document = json.loads(output.read_text().replace(str(output), file.name))
    content = json.dumps(document, separators=(",", ":")).encode()
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, gzip.compress(content, mtime=0))
    return printed.replace(str(output), file.name)


def _probe() -> Context:
    with tempfile.TemporaryDirectory(prefix="layoutbench-") as scratch:
        file = Path(scratch, "probe.json.gz")
        _measure(PROBE, file)
        return load_run(file).context


def folder_name(gpu: str) -> str:
    """The name up to its model number: `NVIDIA H100 80GB HBM3` gives `h100`."""
    name = re.sub(r"^(nvidia |geforce |tesla )+|[ -]\d+gb.*", "", gpu.lower())
    return "-".join(re.findall(r"[a-z0-9]+", name))


def _take_step(step: Step, folder: Path) -> None:
    printed = _measure(step, step_file(folder, step.name))
    if step.quoted:
        write_atomically(folder / f"{step.name}.txt", printed)


def _time_torch(folder: Path) -> None:
    """On the shapes that the folder's runs had. The shapes before one that fails are kept."""
    runs, file = read_set(folder), torch_file(folder).absolute()
    shapes = [runs[name].workloads[0].shape for name in TORCH_STEPS if name in runs]
    if file.exists() and {one.shape for one in load_torch_times(file).routes} >= set(shapes):
        return
    module, scripts = f"{__package__}.time_torch", Path(__file__).resolve().parents[2]
    _run([sys.executable, "-m", module, file, *shapes], TORCH_SECONDS, scripts)


def _measure_set(folder: Path, context: Context) -> list[str]:
    """Returns the names of the steps that failed."""
    done, failed, start = read_set(folder, like=context), [], time.monotonic()

    def attempt(name: str, work: Callable[[], None]) -> None:
        say(f"{format_clock(time.monotonic() - start)} {name}")
        try:
            work()
        except BadInput as error:
            say(f"     failed: {error}")
            failed.append(name)

    for step in (step for step in STEPS if step.name not in done):
        attempt(step.name, partial(_take_step, step, folder))
    if find_spec("torch"):
        attempt("torch", partial(_time_torch, folder))
    else:
        say(f"{sys.executable} has no PyTorch, so its routes are not timed")
    code = sweep([*SWEEP.split(), "--out", str(folder / "sweep")])
    if code == INTERRUPTED:
        raise KeyboardInterrupt
    if code != DONE:
        failed.append("sweep")
    draw_figures(folder)
    say(f"{format_clock(time.monotonic() - start)} The runs are in {folder}")
    return failed


@command("reference")
def main(arguments: list[str]) -> int:
    options, failed = _parser().parse_args(arguments), []
    if not options.tables:
        context = _probe()
        folder = options.out or CHECKOUT / "results" / folder_name(context.hardware)
        failed = _measure_set(folder, context)
        print(tables_of(folder))
    if not options.out:
        write_tables(CHECKOUT / "docs" / "performance.md", CHECKOUT / "results")
    if failed:
        say(f"These failed: {', '.join(failed)}. The same command tries them again.")
    return FAILED if failed else DONE
