"""Makes `results.zip`, `best.txt` and `seen.json`. Run it here, with d1e5601 installed."""

import json
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import programs

import wordlab
from wordlab.jobs.solve import planner

HERE = Path(__file__).parent.resolve()


class HalfWayError(Exception):
    pass


def stop_half_way(progress):
    if progress.done > progress.total / 3:
        raise HalfWayError


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(shutil.copytree(HERE, Path(scratch) / "copy"))
    programs.command(f"solve {programs.GAME} --tree best.txt")
    for line in programs.COMMANDS:
        programs.command(line)
    # Hand every opener's buckets out as shards, so that the checkpoints are of every kind.

    planner.WORK_BEFORE_SPLITTING = planner.WORK_WHEN_CORES_IDLE = 5
    planner.BATCH_GROWTH, planner.LEAST_BATCH_SECONDS = 2, 0
    with suppress(HalfWayError):
        programs.stopped_proof(wordlab.Lab("results", progress=stop_half_way))
    shutil.make_archive(str(HERE / "results"), "zip", base_dir="results")
    shutil.copy("best.txt", HERE)
    seen = {
        "tables": programs.tables(),
        "flags": programs.flags(),
        "commands": {line: programs.command(line) for line in programs.COMMANDS},
        "python": programs.python(),
        "stopped_proof": programs.stopped_proof(wordlab.Lab("whole")),
    }
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in seen.items())
    (HERE / "seen.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
