"""How much memory a worker can fill before dask or the kernel steps in."""

import contextlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import dask.config
from distributed import Worker
from distributed.system import MEMORY_LIMIT

MOST_SHARE = 0.95
# By the controller's name in /proc/self/cgroup, which is empty in version 2.
LIMIT_FILES = {"": ("memory.max", "memory.high"), "memory": ("memory.limit_in_bytes",)}


class Memory(NamedTuple):
    """In bytes. The smaller of two is the one with less that is usable."""

    usable: int
    limit: int


def worker_memory(worker: Worker) -> Memory:
    """dask's `target` is left out: it counts the results of tasks, and ours are small."""
    manager = worker.memory_manager
    limit = min(manager.memory_limit or MEMORY_LIMIT, MEMORY_LIMIT, *cgroup_limits())
    terminate = dask.config.get("distributed.worker.memory.terminate")
    shares = manager.memory_spill_fraction, manager.memory_pause_fraction, terminate, MOST_SHARE
    return Memory(int(limit * min(filter(None, shares))), limit)


def cgroup_limits(root: Path = Path("/")) -> Iterator[int]:
    """Those of this process's group and of all above it. dask reads only the topmost, which is a
    container's, and not the group of a Slurm job or a systemd unit."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else []:
        _, controller, path = line.split(":", 2)
        group = PurePosixPath(path.lstrip("/"))
        for folder in (group, *group.parents):
            for name in LIMIT_FILES.get(controller, ()):
                with contextlib.suppress(OSError, ValueError):  # no such file, or "max"
                    yield int((root / "sys/fs/cgroup" / controller / folder / name).read_text())
