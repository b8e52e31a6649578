"""A GPU's folder of reference runs, and the part of the docs that is made from such folders."""

from functools import partial
from pathlib import Path

from ..errors import BadInput
from ..files import write_atomically
from ..model import Context
from ..results import load_run, load_runs
from .cells import Runs
from .steps import STEPS
from .tables import tables
from .torch_times import load_torch_times

BEGIN, END = "<!-- scripts/reference writes from here -->", "<!-- to here -->"


def step_file(folder: Path, name: str) -> Path:
    return folder / "runs" / f"{name}.json.gz"


def torch_file(folder: Path) -> Path:
    """Not `.json`, which the report command would take for a result file."""
    return folder / "torch.times"


def read_set(folder: Path, like: Context | None = None) -> Runs:
    """Refuses a folder whose runs differ in GPU or commit, from each other or from `like`."""
    files = {step.name: step_file(folder, step.name) for step in STEPS}
    runs = {name: load_run(file) for name, file in files.items() if file.exists()}
    points = map(load_run, folder.glob("sweep/*.json.gz"))
    contexts = [run.context for run in (*runs.values(), *points)] + ([like] if like else [])
    for found in ({c.commit for c in contexts}, {c.hardware for c in contexts if not c.on_cpu}):
        if len(found) > 1:
            mixed = " and ".join(sorted(found))
            raise BadInput(f"{folder} would mix runs of {mixed}. Remove it, or use another --out")
    return runs


def draw_figures(folder: Path) -> None:
    # Imported here, so that the tables need no matplotlib.
    from ..report.figures.curves import draw_totals
    from ..report.figures.schedules import SCHEDULES_TERMS, draw_schedules, schedule_trials
    from ..report.gallery import Gallery
    from ..report.organise import organise

    gallery = Gallery(folder / "figures")
    has_points = any(folder.glob("sweep/*.json.gz"))
    for sweep in organise(load_runs([folder / "sweep"])).sweeps if has_points else []:
        if verdict := sweep.sample_point.verdict:
            subject, draw = f"{sweep.title}; {verdict.terms}", partial(draw_totals, sweep=sweep)
            gallery.add("size-total", "Time against total size", subject, sweep.context, draw)
    if (run := read_set(folder).get("matrix")) and run.schedules:
        matrix = organise([run]).singles[0]
        trials = schedule_trials(matrix)
        subject, draw = f"{matrix.title}; {SCHEDULES_TERMS}", partial(draw_schedules, trials=trials)
        gallery.add("schedules", "Schedules against layouts", subject, run.context, draw)


def tables_of(folder: Path) -> str:
    """Empty for a folder with no run on a GPU."""
    runs, torch = read_set(folder), torch_file(folder)
    if not runs.keys() - {"matrix-on-cpu"}:
        return ""
    return tables(runs, load_torch_times(torch) if torch.exists() else None)


def all_tables(results: Path) -> str:
    return "\n".join(filter(None, map(tables_of, sorted(results.glob("*/")))))


def write_tables(page: Path, results: Path) -> None:
    before, begin, rest = page.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not (begin and end):
        raise BadInput(f"{page} needs the lines {BEGIN} and {END}")
    write_atomically(page, f"{before}{BEGIN}\n\n{all_tables(results)}\n{END}{after}")
