import csv
import gzip
import json
import os
import statistics
import subprocess

import pytest

from layoutbench_tools.targets import cli, readers
from layoutbench_tools.targets.reader_files import FORMS
from support import ROOT


@pytest.mark.parametrize("table", ["speed", "general", "scaling"])
def test_the_docs_show_what_the_reference_runs_measured(table, capsys, monkeypatch):
    monkeypatch.setenv("LAYOUTBENCH_PROGRAM", "no-run-is-missing")
    assert cli.main([table, "--out", str(ROOT / "results/h200/targets")]) == 0
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("|")]
    assert len(rows) > 2
    assert set(rows) <= set((ROOT / "docs/performance.md").read_text().splitlines())


@pytest.mark.parametrize("form", FORMS, ids=lambda form: f"{form.format} {form.description}")
def test_each_timed_file_is_read_as_its_format(form, program, tmp_path):
    file = tmp_path / f"data.{form.format}"
    form.write(file, 200_000)
    assert 150_000 < file.stat().st_size < 210_000
    found = json.loads(subprocess.check_output([program, "inspect", "--json", file]))
    assert found["format"] == form.format
    assert found["elements"] > file.stat().st_size / 20


def test_the_docs_show_each_miss_of_the_second_gpu(capsys, monkeypatch):
    monkeypatch.setenv("LAYOUTBENCH_PROGRAM", "no-run-is-missing")
    assert cli.main(["speed", "--out", str(ROOT / "results/h100/targets")]) == 0
    misses = {line for line in capsys.readouterr().out.splitlines() if "**" in line}
    assert misses
    assert misses <= set((ROOT / "docs/performance.md").read_text().splitlines())


@pytest.mark.parametrize("gpu", ["h200", "h100"])
@pytest.mark.parametrize("shapes", ["random", "picked", "small", "files"])
def test_the_docs_sum_up_the_survey_and_name_each_miss(gpu, shapes):
    with gzip.open(ROOT / f"results/{gpu}/survey/{shapes}.csv.gz", "rt") as file:
        pairs = list(csv.DictReader(file))
    ratios = [float(pair["tuned_gpu_us"]) / float(pair["textbook_gpu_us"]) for pair in pairs]
    misses = [pair["shape"] for pair, ratio in zip(pairs, ratios, strict=True) if ratio > 1.1]
    count = len({(pair["shape"], pair["type"]) for pair in pairs})
    mean = statistics.geometric_mean(ratios)
    page = (ROOT / "docs/performance.md").read_text()
    name = f"{gpu.upper()} | {shapes}"
    row = f"| {name} | {count} | {len(pairs)} | {mean:.2f} | {max(ratios):.2f} | {len(misses)} |"
    assert row in page
    assert [shape for shape in misses if f"`{shape}`" not in page] == []


def test_the_readers_table_marks_each_miss():
    text, array = FORMS[0], FORMS[-1]
    small, large = readers.Cost(5e-9, 2, 3e-9), readers.Cost(10e-9, 2.2, 3e-9)
    assert readers.row_of(text, small, large)[1:] == ["200", "**100**", "**2.00**", "1.10", "2.2"]
    assert readers.row_of(array, small, large)[1:3] == [
        "200, 0.60 of a read",
        "**100, 0.30 of a read**",
    ]


def test_the_readers_table_times_npy_on_all_cores_too(program, tmp_path, monkeypatch, capsys):
    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        pytest.skip("there is one core")
    monkeypatch.setattr(readers, "SIZES_BYTES", (1000, 2000))
    monkeypatch.setattr(readers, "FORMS", FORMS[-3:-2])
    assert cli.main(["readers", "--samples", "1", "--out", str(tmp_path)]) == 0
    assert f"| `npy`, C order, 66 columns, on {len(cores)} cores |" in capsys.readouterr().out
    assert os.sched_getaffinity(0) == cores


def test_the_readers_table_leaves_no_file(program, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(readers, "SIZES_BYTES", (1000, 2000))
    monkeypatch.setattr(readers, "FORMS", FORMS[1:2])
    assert cli.main(["readers", "--samples", "1", "--out", str(tmp_path)]) == 0
    assert "| `numbers`, transaction lists |" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())
