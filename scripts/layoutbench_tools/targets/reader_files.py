"""Writes a file of about a given size in each form that the readers are timed on."""

import itertools
import os
import random
import string
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

# Longer than a branch predictor can learn, so that repeating it does not flatter a reader.
BLOCK_BYTES = 4_000_000

Writer = Callable[[int], Iterator[bytes]]


class Form(NamedTuple):
    format: str
    description: str
    parts: Writer

    def write(self, file: Path, size_bytes: int) -> None:
        with file.open("wb") as stream:
            stream.writelines(self.parts(size_bytes))
            stream.flush()
            os.fsync(stream.fileno())  # So that no write-back runs beside a measurement.


def _lines(line: Callable[[random.Random], str], head: str = "", tail: str = "") -> Writer:
    def parts(size_bytes: int) -> Iterator[bytes]:
        draw = random.Random(1)
        block = bytearray()
        while len(block) < min(BLOCK_BYTES, size_bytes):
            block += f"{line(draw)}\n".encode()
        yield head.encode()
        yield from itertools.repeat(bytes(block), round(size_bytes / len(block)))
        yield tail.encode()

    return parts


def _basket(draw: random.Random) -> str:
    return " ".join(map(str, sorted(draw.sample(range(16000), draw.randint(1, 20)))))


def _decimals(draw: random.Random) -> str:
    return ",".join(f"{draw.uniform(-100, 100):.3f}" for _ in range(20))


def _decimal_commas(draw: random.Random) -> str:
    return _decimals(draw).replace(",", ";").replace(".", ",")


def _word(draw: random.Random) -> str:
    return "".join(draw.choices(string.ascii_lowercase, k=draw.randint(1, 8)))


def _record(draw: random.Random) -> str:
    date = f"2020-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
    numbers = (f"{draw.uniform(0, 1000):.2f}" for _ in range(6))
    return ",".join([f"Item {_word(draw)}", date, *numbers])


def _digits(draw: random.Random) -> str:
    return ",".join(draw.choices(string.digits, k=64))


def _pair(draw: random.Random) -> str:
    return f"[{draw.randrange(100000)}, {draw.randrange(100000)}],"


def _sentence(draw: random.Random) -> str:
    return " ".join(_word(draw) for _ in range(draw.randint(5, 18)))


def _banded_matrix(size_bytes: int) -> Iterator[bytes]:
    """The lower triangle by columns, as the SuiteSparse collection stores it."""
    draw = random.Random(1)
    values = itertools.cycle([f"{draw.uniform(-1, 1):.13e}" for _ in range(100_000)])
    band, line_bytes = (0, 1, 2, 3, 40, 41, 42, 900), 36
    columns = size_bytes // (len(band) * line_bytes)
    yield b"%%MatrixMarket matrix coordinate real symmetric\n"
    yield f"{columns + band[-1]} {columns + band[-1]} {columns * len(band)}\n".encode()
    for column in range(1, columns + 1):
        yield "".join(f"{column + below} {column} {next(values)}\n" for below in band).encode()


def _array(columns: int, fortran_order: bool) -> Writer:
    def parts(size_bytes: int) -> Iterator[bytes]:
        row = struct.pack(f"<{columns}f", *range(columns))
        shape = (size_bytes // len(row), columns)
        header = repr({"descr": "<f4", "fortran_order": fortran_order, "shape": shape})
        yield b"\x93NUMPY\1\0" + struct.pack("<H", 118) + f"{header:117}\n".encode()
        yield from itertools.repeat(row, shape[0])

    return parts


FORMS = [
    Form("mtx", "real symmetric", _banded_matrix),
    Form("numbers", "transaction lists", _lines(_basket)),
    Form("numbers", "three decimals", _lines(_decimals)),
    Form("numbers", "decimal commas", _lines(_decimal_commas)),
    Form("numbers", "a name, a date and six numbers", _lines(_record)),
    Form("numbers", "single digits", _lines(_digits)),
    Form("json", "pairs of integers", _lines(_pair, "[", "[0, 0]]")),
    Form("tokens", "words of 1 to 8 letters", _lines(_sentence)),
    Form("lengths", "0 to 1999", _lines(lambda draw: str(draw.randrange(2000)))),
    Form("lengths", "0 to 16", _lines(lambda draw: str(draw.randrange(17)))),
    Form("npy", "C order, 66 columns", _array(66, fortran_order=False)),
    Form("npy", "Fortran order, 66 columns", _array(66, fortran_order=True)),
    Form("npy", "Fortran order, 10000 columns", _array(10000, fortran_order=True)),
]
