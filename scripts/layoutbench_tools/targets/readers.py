"""Times `layoutbench inspect` on each form of file, at two sizes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import BadInput
from ..program import find_program
from .reader_files import FORMS, Form
from .tables import table

SIZES_BYTES = (10**8, 10**9)
LEAST_TEXT_MB_PER_SECOND = 150
LEAST_SHARE_OF_A_READ = 0.5
MOST_GROWTH = 1.2

# Not in this process, whose peak memory would count towards its children's.
TOUCH_MEMORY = """import mmap, sys
pages = mmap.mmap(-1, int(sys.argv[1]), mmap.MAP_PRIVATE)
pages.madvise(mmap.MADV_HUGEPAGE)
pages[:: mmap.PAGESIZE] = bytes(len(range(0, len(pages), mmap.PAGESIZE)))"""


class Cost(NamedTuple):
    """Each is for one byte of the file."""

    seconds: float
    peak_bytes: float
    plain_read_seconds: float


def _plain_read_seconds(file: Path) -> float:
    buffer = bytearray(128 << 10)
    start = time.process_time()
    with file.open("rb", buffering=0) as stream:
        while stream.readinto(buffer):
            pass
    return time.process_time() - start


def _inspect(file: Path, cores: set[int]) -> Cost:
    """On one core the time is the CPU's, and on several the clock's."""
    plain_read_seconds = _plain_read_seconds(file)
    words = [find_program(), "inspect", str(file)]
    own_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        start = time.perf_counter()
        with subprocess.Popen(words, stdout=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    finally:
        os.sched_setaffinity(0, own_cores)
    if status != 0:
        raise BadInput(f"the program could not read {file.name}")
    if len(cores) == 1:
        seconds = usage.ru_utime + usage.ru_stime
    totals = (seconds, usage.ru_maxrss * 1024, plain_read_seconds)
    return Cost(*(total / file.stat().st_size for total in totals))


def _inspect_on_used_pages(file: Path, peak_bytes: float, cores: set[int]) -> Cost:
    """A virtual machine may hand idle pages back to its host, and take seconds a GB to get them
    again. Left to chance, a small run would find recently used ones, and a large one would not."""
    subprocess.run([sys.executable, "-c", TOUCH_MEMORY, str(int(1.5 * peak_bytes))], check=True)
    return _inspect(file, cores)


def _median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _costs(form: Form, cores: set[int], samples: int, folder: Path) -> list[Cost]:
    """One for each size. They take turns, so that a drift in the machine's speed meets both."""
    print(f"targets: {form.format}, {form.description}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        peaks = {}
        for size_bytes in SIZES_BYTES:
            file = Path(scratch, f"{size_bytes}.{form.format}")
            form.write(file, size_bytes)
            peaks[file] = _inspect(file, cores).peak_bytes * size_bytes
        rounds = [
            [_inspect_on_used_pages(*item, cores) for item in peaks.items()] for _ in range(samples)
        ]
    return [_median(costs) for costs in zip(*rounds, strict=True)]


def _marked(text: str, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def row_of(form: Form, small: Cost, large: Cost) -> list[str]:
    def speed(cost: Cost) -> str:
        mb_per_second = 1e-6 / cost.seconds
        if form.format != "npy":
            return _marked(f"{mb_per_second:.0f}", mb_per_second >= LEAST_TEXT_MB_PER_SECOND)
        share = cost.plain_read_seconds / cost.seconds
        text = f"{mb_per_second:.0f}, {share:.2f} of a read"
        return _marked(text, share >= LEAST_SHARE_OF_A_READ)

    growths = (large.seconds / small.seconds, large.peak_bytes / small.peak_bytes)
    return [
        f"`{form.format}`, {form.description}",
        speed(small),
        speed(large),
        *(_marked(f"{growth:.2f}", growth <= MOST_GROWTH) for growth in growths),
        f"{large.peak_bytes:.1f}",
    ]


def readers_table(samples: int, folder: Path) -> str:
    """Each form's files are written to `folder`, and removed before the next."""
    cores = os.sched_getaffinity(0)
    runs = [(form, {min(cores)}) for form in FORMS]
    runs += [
        (form._replace(description=f"{form.description}, on {len(cores)} cores"), cores)
        for form in FORMS
        if form.format == "npy" and len(cores) > 1
    ]
    rows = [row_of(form, *_costs(form, on, samples, folder)) for form, on in runs]
    headings = ["file", "MB/s at 100 MB", "MB/s at 1 GB", "time per byte, 1 GB / 100 MB"]
    return table([*headings, "memory per byte, likewise", "peak memory over file size"], rows)
