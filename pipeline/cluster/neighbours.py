"""Memory in common for the workers on one machine. With a reply matrix each, they would push one
another's out of the processor's cache."""

import contextlib
import math
import mmap
import os
import threading
import time
import weakref
from pathlib import Path

import numpy as np

from wordlab.kernels.board import aligned
from wordlab.kernels.jit import Array

FOLDER, PREFIX = Path("/dev/shm"), "wordlab-matrix-"
# The memory needs a name only while the workers find it. Without one it ends with the last of
# them, however they end. One that comes later just gets memory of its own.
NAMED_SECONDS = 10


def common_array(name: str, shape: tuple[int, ...], dtype: np.dtype) -> Array:
    """The same memory in all of this user's processes that ask for the name at about one time.

    Where the system cannot provide that, the array is private.
    """
    try:
        _sweep()
        memory = _map(FOLDER / f"{PREFIX}{name}", math.prod(shape) * dtype.itemsize)
    except (OSError, AttributeError):  # no such folder, no room in it, or not Linux
        return aligned(shape, dtype)
    return np.frombuffer(memory, dtype).reshape(shape)


def _map(path: Path, size: int) -> mmap.mmap:
    with open(path, "r+b", opener=_open_privately) as file:
        status = os.fstat(file.fileno())
        if status.st_uid != os.geteuid() or status.st_mode & 0o077:
            raise PermissionError  # whoever can write to it could falsify a proof
        try:
            os.posix_fallocate(file.fileno(), 0, size)  # or a full folder would kill us later
            memory = mmap.mmap(file.fileno(), size, mmap.MAP_SHARED | mmap.MAP_POPULATE)
        except OSError:
            _remove(path)
            raise
    timer = threading.Timer(NAMED_SECONDS, weakref.finalize(memory, _remove, path))
    timer.daemon = True
    timer.start()
    return memory


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT | os.O_NOFOLLOW, 0o600)


def _sweep() -> None:
    """Remove the names left by workers that were all killed in their first seconds."""
    for path in FOLDER.glob(f"{PREFIX}*"):
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - NAMED_SECONDS:
                _remove(path)


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
