"""The compare command's flags."""

import argparse
import math
from pathlib import Path

from ..errors import DONE, FAILED, BadInput, command
from ..files import write_atomically
from ..results import load_runs
from .calibrate import calibrate
from .counts import compare_counts
from .judge import Drift
from .matching import check_comparable
from .summary import as_markdown, as_text
from .times import Rules, compare_times

EPILOG = """Exit codes: 0 no regression; 1 a slow-down, a count that rose, a wrong result or a case
that has vanished; 2 runs that cannot be compared."""


def _amount(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of 0 or more, such as 0.05")
    return value


def _drift(text: str) -> Drift:
    fraction, _, floor_us = text.partition("+")
    return Drift(_amount(fraction), _amount(floor_us.removesuffix("us") or "0") / 1e6)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="compare",
        usage="%(prog)s BASE NEW [options]\n       %(prog)s --calibrate RUN... [options]",
        description="Says of each phase whether it is faster, slower, the same or unclear.",
        epilog=EPILOG,
    )
    add, rules = parser.add_argument, Rules()
    add("paths", type=Path, nargs="+", metavar="BASE NEW", help="result files, or folders of them")
    add(
        "--threshold",
        type=_amount,
        default=rules.threshold,
        help="the least change that matters (default %(default)s)",
    )
    for kind, phases, drift in (
        ("kernel", "GPU kernels", rules.kernel_drift),
        ("host", "all other phases", rules.host_drift),
    ):
        add(
            f"--{kind}-drift",
            type=_drift,
            default=drift,
            metavar="F+Nus",
            help=f"how far {phases} may differ between two processes "
            f"(default {drift.fraction}+{drift.floor_seconds * 1e6:g}us)",
        )
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--counts", action="store_true", help="compare allocations, copies and bytes, not times")
    mode("--calibrate", action="store_true", help="count false alarms among runs of one program")
    add("--markdown", type=Path, metavar="FILE", help="also write a pull-request summary")
    add("--any-hardware", action="store_true", help="accept different GPUs or back ends")
    add("--all", action="store_true", help="also list what is the same or unclear")
    return parser


@command("compare")
def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    rules = Rules(options.threshold, options.kernel_drift, options.host_drift)
    if options.calibrate:
        base, new = load_runs(options.paths), []
    elif len(options.paths) == 2:
        base, new = (load_runs([path]) for path in options.paths)
    else:
        parser.error(f"expected BASE and NEW, but got {len(options.paths)} paths")
    markdown = options.markdown
    if markdown and markdown.exists() and any(markdown.samefile(run.path) for run in base + new):
        raise BadInput(f"--markdown would overwrite the result file {markdown}")
    notes = check_comparable(base + new, options.counts, options.any_hardware)

    if options.calibrate:
        summary = calibrate(base, rules)
    else:
        summary = compare_counts(base, new) if options.counts else compare_times(base, new, rules)
    summary.notes[:0] = notes
    try:
        print(as_text(summary, options.all))
    finally:  # The file is still wanted when the text's reader, such as `head`, has gone.
        if markdown:
            write_atomically(markdown, as_markdown(summary))
    return FAILED if summary.failures else DONE
