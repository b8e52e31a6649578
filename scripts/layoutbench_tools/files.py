"""Writing files so that a failure never leaves half of one."""

import contextlib
import os
import shutil
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """Like the program, keeps a link and the file's permissions, and replaces no device or pipe."""
    if os.path.lexists(path):
        if not path.is_file():
            raise OSError(f"cannot write {path}: it is not a regular file or a link to one")
        if not os.access(path, os.W_OK):
            raise OSError(f"cannot write {path}: it is read-only")
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name}.{os.uname().nodename}.{os.getpid()}")
    try:
        with scratch.open("wb") as stream:
            with contextlib.suppress(OSError):
                shutil.copymode(target, scratch)
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(target)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from error
    finally:
        scratch.unlink(missing_ok=True)
