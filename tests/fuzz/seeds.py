"""Writes a starting corpus for each fuzz target into the folder given."""

import io
import struct
import sys
import zipfile
from pathlib import Path


def npy(dtype: str, shape: tuple[int, ...], data: bytes, fortran: bool = False) -> bytes:
    header = repr({"descr": dtype, "fortran_order": fortran, "shape": shape}).encode()
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header + data


def integers(*items: int) -> bytes:
    return npy("|i1", (len(items),), bytes(items))


def npz(kind: bytes, **members: bytes) -> bytes:
    members |= {"format": npy("|S3", (), kind), "shape": integers(2, 2), "data": integers(7, 8, 9)}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as out:
        for name, contents in members.items():
            out.writestr(f"{name}.npy", contents)
    return archive.getvalue()


BANNER = b"%%MatrixMarket matrix "
SEEDS = {
    "numbers": [
        b'Title\nname,x,y\n"Lee,\nAl",1.5,NA\nTotal,"1,234",1D3 # c\n',
        b"\xef\xbb\xbf1,5;;2\r\n'3';-4,25e1\r",
        b"1 2\t3\n\n% c\n1e300\n",
        b",0,1\n0,-1.25,?\n1,123456789.123456,2\n",
        b"[1, 2]\n(3, 4),\n",
    ],
    "mtx": [
        BANNER + b"coordinate real symmetric\n% c\n3 3 3\n1 1 .5\n3 2 1D1\n3 1 -2\n",
        BANNER + b"coordinate pattern general\n2 4 2\n2 4\n1 1\n",
        BANNER + b"array complex hermitian\n2 2\n1 0\n2 3\n4 0\n",
        BANNER + b"array integer skew-symmetric\n2 2\n-2147483648\n",
    ],
    "json": [b'[[1, -2.5e1], [], [null, "3"]] // c', b"[[[1,2],[]],\n[]]"],
    "npy": [
        npy(dtype, shape, bytes(range(64)), fortran)
        for dtype in ("|b1", "<u2", ">i4", "<u8", "<f2", ">f4", "<f8", "<c8", ">c16")
        for shape, fortran in (((3,), False), ((2, 1, 2), True))
    ]
    + [npy(f"<f{size}", (5, 2, 41), bytes(410 * size), True) for size in (4, 8)],
    "npz": [
        npz(b"csr", indptr=integers(0, 2, 3), indices=integers(1, 0, 1)),
        npz(b"csc", indptr=integers(0, 2, 3), indices=integers(1, 0, 1)),
        npz(b"coo", row=integers(1, 0, 1), col=integers(1, 0, 0)),
    ],
    "tokens": [b"one two\r\n\n\tcaf\xc3\xa9"],
    "lengths": [b'length\n3\n0, # c\n"1e2"\n'],
    "spec": [b"5x1..64x4", b"9xpareto:1.1", b"7xgiant:0..6", b"9x0@90+1..20@10", b"=1.5GiB"],
}

if __name__ == "__main__":
    for target, seeds in SEEDS.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"seed-{number}").write_bytes(seed)
