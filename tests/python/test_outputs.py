"""The program and the scripts, when a file is already there or standard output fails."""

import os
import resource
import stat
import subprocess
from pathlib import Path

import pytest

import synthetic
from support import QUICK, ROOT


@pytest.fixture(params=["program", "compare"])
def write(request, tmp_path, monkeypatch):
    """write(file) runs a command that prints a table and writes that file."""
    if request.param == "program":
        line = [request.getfixturevalue("program"), "--backend=host", *QUICK, "--out"]
    else:
        run = synthetic.save(tmp_path / "run.json", synthetic.result())
        line = [ROOT / "scripts/compare", run, run, "--markdown"]
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    # Under a limit on file sizes, Python would leave cut-off bytecode behind.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def run_with(file, stdout=subprocess.DEVNULL, **options):
        options |= {"stdout": stdout, "stderr": subprocess.PIPE, "text": True, "timeout": 120}
        return subprocess.run([*line, file], **options)

    return run_with


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "w")


def full_disk():
    return Path("/dev/full").open("w")


def test_a_replaced_file_keeps_its_link_and_its_permissions(write, tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file.name)
    assert write(link).returncode == 0
    assert link.is_symlink()
    assert "layoutbench" in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "make",
    [os.mkfifo, lambda path: path.symlink_to("absent"), lambda path: path.symlink_to(path)],
    ids=["pipe", "broken link", "loop"],
)
def test_only_a_regular_file_is_replaced(write, tmp_path, make):
    special = tmp_path / "special"
    make(special)
    mode = special.lstat().st_mode
    done = write(special)
    assert done.returncode == 2
    assert f"cannot write {special}: " in done.stderr
    assert special.lstat().st_mode == mode


def test_a_write_that_fails_half_way_leaves_the_old_file_alone(write, tmp_path):
    file = tmp_path / "out" / "file"
    file.parent.mkdir()
    file.write_text("old")
    done = write(file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
    assert done.returncode == 2
    assert f"cannot write {file}: File too large" in done.stderr
    assert [path.read_text() for path in file.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(("sink", "cause"), [(closed_pipe, "Broken pipe"), (full_disk, "No space")])
def test_the_file_is_written_though_standard_output_fails(write, tmp_path, sink, cause):
    with sink() as stdout:
        done = write(tmp_path / "file", stdout)
    assert (done.returncode, done.stderr.count(cause)) == (2, 1)
    assert "layoutbench" in (tmp_path / "file").read_text()


@pytest.mark.parametrize("flags", ["--help", "--version", "list", "inspect --json /dev/stdin"])
def test_an_answer_that_cannot_be_written_is_an_error(program, flags):
    with full_disk() as stdout:
        options = {"stdout": stdout, "stderr": subprocess.PIPE, "text": True}
        done = subprocess.run([program, *flags.split()], input="1,2\n", **options)
    assert done.returncode == 2
    assert "cannot write to standard output: No space" in done.stderr


def test_a_name_that_the_locale_cannot_spell_is_escaped(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    run = synthetic.save(tmp_path / "run.json", synthetic.result(scenario="\u8868.csv"))
    assert b"\\u8868.csv" in subprocess.check_output([ROOT / "scripts/compare", run, run, "--all"])
