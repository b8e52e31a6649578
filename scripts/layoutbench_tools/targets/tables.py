"""Turns the runs' result files into Markdown tables. Every figure is a ratio of medians."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import BadInput
from ..model import Case, Series
from ..results import Run
from .runs import RECTANGLES, SHAPES

FLAT = Case("flat", "tuned")
SLAB2 = Case("slab2", "tuned")
CUB = [Case("peer-cub-segmented", "tuned"), Case("peer-cub-by-key", "tuned")]
CUSPARSE = Case("peer-cusparse", "tuned")


class Target(NamedTuple):
    job: str
    least: float
    measured: list[float]

    @property
    def met(self) -> bool:
        return min(self.measured) >= self.least


def find(run: Run, case: Case, phase: str) -> Series:
    for series in run.series:
        if (series.workload, series.case, series.phase) == (run.workloads[0].name, case, phase):
            return series
    raise BadInput(f"{run.workloads[0].name} has no result for {case}/{phase}")


def share(run: Run, case: Case, phase: str) -> float:
    series = find(run, case, phase)
    speeds = run.context.yardsticks
    yardstick = {"upload": speeds.upload, "download": speeds.download}.get(phase, speeds.copy)
    return (series.payload_bytes + series.index_bytes) / series.median / yardstick


def lead(run: Run, peers: list[Case], phase: str) -> float:
    """How many times faster `flat` is than the fastest of the peers."""
    return min(find(run, peer, phase).median for peer in peers) / find(run, FLAT, phase).median


def life_cycle_seconds(run: Run, case: Case) -> float:
    return sum(find(run, case, phase).median for phase in ("alloc", "upload", "download", "free"))


def shape_targets(runs: dict[str, Run]) -> Iterator[Target]:
    shapes = [runs[f"speed-{name}"] for name in SHAPES]
    for job, least, case, kernel in [
        ("`row_sum`, `flat`", 0.85, FLAT, "row_sum"),
        ("`scale`, `flat`", 0.95, FLAT, "scale"),
        ("`scale`, `slab2`", 0.85, SLAB2, "scale"),
        ("`row_sum`, `slab2`", 0.70, SLAB2, "row_sum"),
    ]:
        yield Target(f"{job}, of copy", least, [share(r, case, f"kernel:{kernel}") for r in shapes])
    for job, least, peers, kernel in [
        ("the better CUB route", 1.5, CUB, "row_sum"),
        ("cuSPARSE", 1.1, [CUSPARSE], "spmv"),
        ("cuSPARSE", 1.0, [CUSPARSE], "spmv_scattered"),
    ]:
        leads = [lead(run, peers, f"kernel:{kernel}") for run in shapes]
        yield Target(f"`{kernel}`, times {job}", least, leads)


def other_targets(runs: dict[str, Run]) -> Iterator[Target]:
    leads = [lead(runs[f"speed-{name}"], [CUSPARSE], "kernel:spmv") for name in SHAPES]
    yield Target("`spmv`, times cuSPARSE, geometric mean", 1.4, [statistics.geometric_mean(leads)])
    for job, least, name, layout, phase in [
        ("`row_sum`, `flat`, 1000000x0..256, of copy", 0.7, "0..256", "flat", "kernel:row_sum"),
        ("`zero-arrays`, `borrowed`, of copy", 0.85, "zero-arrays", "borrowed", "kernel:fill"),
        ("upload of 1048576x256, of pinned", 0.85, "transfer", "flat", "upload"),
        ("download of 1048576x256, of pinned", 0.6, "transfer", "flat", "download"),
        (
            "`scale`, `slab3`, `fragments` at 512 MiB, of copy",
            0.6,
            "fragments",
            "slab3",
            "kernel:scale",
        ),
    ]:
        yield Target(job, least, [share(runs[f"speed-{name}"], Case(layout, "tuned"), phase)])
    for kernel in ("stencil", "col_sum"):
        dense = Case("dense", "tuned")
        shares = [share(runs[f"speed-{name}"], dense, f"kernel:{kernel}") for name in RECTANGLES]
        yield Target(f"`{kernel}`, `dense`, {', '.join(RECTANGLES)}, of copy", 0.75, shares)
    matrix = runs["speed-matrix"]
    ratio = life_cycle_seconds(matrix, Case("deep2", "textbook")) / life_cycle_seconds(
        matrix, SLAB2
    )
    yield Target(
        "alloc, upload, download and free of `matrix`: `slab2` times `deep2` textbook", 500, [ratio]
    )


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def cells(target: Target) -> list[str]:
    """A miss is bold, and has a digit more so that it cannot round to its target."""
    return [
        f"**{value:.3f}**" if value < target.least else f"{value:.{0 if value > 99 else 2}f}"
        for value in target.measured
    ]


def speed_tables(runs: dict[str, Run]) -> str:
    by_shape, others = list(shape_targets(runs)), list(other_targets(runs))
    met = sum(target.met for target in by_shape + others)
    return "\n".join(
        [
            table(["job", "target", *SHAPES], [[t.job, f"{t.least}", *cells(t)] for t in by_shape]),
            table(
                ["job", "target", "measured"],
                [[t.job, f"{t.least}", ", ".join(cells(t))] for t in others],
            ),
            f"{met} of {len(by_shape + others)} targets are met. Misses are bold.\n",
        ]
    )


def general_table(runs: dict[str, Run]) -> str:
    rows = []
    for run in runs.values():
        workload = run.workloads[0]
        medians = {(s.case, s.phase): s.median for s in run.series if s.workload == workload.name}
        ratios = sorted(
            (
                seconds / medians[textbook, phase],
                f"`{case.layout}` `{phase.removeprefix('kernel:')}`",
            )
            for (case, phase), seconds in medians.items()
            if case.variant == "tuned"
            and phase.startswith("kernel:")
            and (textbook := Case(case.layout, "textbook"), phase) in medians
        )
        slower = [f"{name} {ratio:.2f}" for ratio, name in ratios if ratio > 1.1]
        typical = statistics.geometric_mean(ratio for ratio, _ in ratios)
        rows.append(
            [
                f"{workload.shape} {workload.type}",
                str(len(ratios)),
                f"{typical:.2f}",
                f"{ratios[-1][0]:.2f}",
                ", ".join(slower) or "none",
            ]
        )
    return table(["data", "kernels", "tuned / textbook time, mean", "worst", "above 1.10"], rows)


def peak_over_payload(run: Run) -> float:
    if run.context.peak_host_bytes == 0:
        raise BadInput(f"{run.workloads[0].name} has no record of its peak host memory")
    return run.context.peak_host_bytes / run.workloads[0].payload_bytes


def scaling_table(runs: dict[str, Run]) -> str:
    small, large = (runs[name] for name in sorted(runs))
    phases = ["upload", "kernel:scale", "kernel:row_sum", "download"]
    more = large.workloads[0].elements / small.workloads[0].elements
    rows = [
        [f"`{case.layout}`"]
        + [
            f"{find(large, case, p).median / find(small, case, p).median / more:.2f}"
            for p in phases
        ]
        for case in (FLAT, SLAB2)
    ]
    memory = [peak_over_payload(run) for run in (small, large)]
    return "\n".join(
        [
            table(["time per element, 10 GiB / 1 GiB", *phases], rows),
            table(
                ["peak host memory over payload, 1 GiB", "10 GiB", "10 GiB / 1 GiB"],
                [[f"{ratio:.2f}" for ratio in (*memory, memory[1] / memory[0])]],
            ),
        ]
    )
