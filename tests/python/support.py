import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SMALL = ["--shape", "200x0..16", "--layouts", "flat,slab2", "--kernels", "scale"]
QUICK = [*SMALL, "--benchmark_repetitions=3"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def is_running(pid):
    """A zombie has ended, though nobody has collected it yet."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
