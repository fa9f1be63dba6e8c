"""The tables in a results folder, and the state of its jobs."""

import contextlib
import hashlib
import json
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordlab.errors import InputError, RunError, WordlabWarning, unknown
from wordlab.store import sealing
from wordlab.store.folder import WORK, Folder
from wordlab.store.tables import FORMAT, SCHEMAS

FORMAT_FILE = f"{WORK}/format"
JOB_KEY = re.compile(r"[a-z]+-[0-9a-f]+")
TABLE_FILE = re.compile(rf"[a-z]+/{JOB_KEY.pattern}/\d+\.parquet")


class DamageError(RunError):
    """A stored file is not what was written."""


def file_name(table: str, job: str, number: int = 0) -> str:
    return f"{table}/{job}/{number:05d}.parquet"


class Results:
    """A job is finished once it has its row in `jobs`. Until then it has a folder under `_work`."""

    def __init__(self, location: str | Path) -> None:
        self.folder = Folder(location)
        stated = (self.folder.read(FORMAT_FILE) or b"").strip()
        self._is_marked = stated.isdigit()
        self._refuse_if_newer(int(stated) if self._is_marked else FORMAT)

    def _refuse_if_newer(self, version: int) -> None:
        if version > FORMAT:
            raise InputError(
                f"{self.folder.location!r} holds results in format {version}, and this wordlab "
                f"reads up to format {FORMAT}. Upgrade wordlab, or choose another --out."
            )

    # Tables

    def files(self, table: str, job: str = "") -> list[str]:
        if table not in SCHEMAS:
            raise unknown("table", table, SCHEMAS)
        return [name for name in self.folder.list(f"{table}/{job}") if TABLE_FILE.fullmatch(name)]

    def read(self, table: str, job: str = "") -> pa.Table:
        """The rows of one job, or of all."""
        return self.read_files(table, self.files(table, job))

    def read_files(
        self, table: str, names: Iterable[str], columns: list[str] | None = None
    ) -> pa.Table:
        parts = [
            sealing.decode(content, columns) for content in map(self.content, names) if content
        ]
        return pa.concat_tables(parts) if parts else SCHEMAS[table].empty_table()

    def content(self, name: str) -> bytes | None:
        """A table's file, checked; None if it has gone."""
        content = self.folder.read(name)
        if content is not None and not sealing.is_whole(content):
            raise DamageError(
                f"{self.folder.display(name)!r} is damaged. Run its command again to repair it, "
                f"or remove the job with: wordlab jobs --remove {_job_of(name)}"
            )
        return content

    def write(self, name: str, content: bytes) -> None:
        if not self._is_marked:
            self.folder.write(FORMAT_FILE, f"{FORMAT}\n".encode())
            self._is_marked = True
        self.folder.write(name, content)

    def intact_files(self, job: str, tables: Iterable[str]) -> set[str]:
        """The job's files that are whole. Damaged ones are named and removed."""
        intact = set()
        for name in [name for table in tables for name in self.files(table, job)]:
            try:
                if self.content(name):
                    intact.add(name)
            except DamageError:
                message = f"{self.folder.display(name)!r} was damaged, and is computed again."
                warnings.warn(message, WordlabWarning, stacklevel=1)
                self.folder.remove(name)
        return intact

    # Jobs

    def finished(self, job: str = "") -> list[dict[str, Any]]:
        """Rows of `jobs`."""
        rows: list[dict[str, Any]] = self.read("jobs", job).to_pylist()
        self._refuse_if_newer(max((row["format"] for row in rows), default=FORMAT))
        return rows

    def note_progress(self, job: str, description: dict[str, Any]) -> None:
        self.write(f"{WORK}/{job}/job.json", json.dumps(description).encode())

    def reopen(self, row: dict[str, Any], intact: set[str]) -> None:
        """Make a finished job that has lost files a partial one."""
        self.folder.remove(f"jobs/{row['job']}")
        done = len(intact.intersection(row["files"]))
        self.note_progress(row["job"], _listed(row) | {"done": done, "finished": False})

    def jobs(self) -> list[dict[str, Any]]:
        """Every job that has left anything here. One whose records are damaged is partial."""
        files = [name for table in SCHEMAS for name in self.files(table)]
        work = [name for name in self.folder.list(WORK) if JOB_KEY.fullmatch(_job_of(name))]
        listed = {job: _unknown(job) for job in sorted(map(_job_of, files + work))}
        for name in work:
            if name.endswith("/job.json") and isinstance(note := self._read_json(name), dict):
                listed[_job_of(name)] |= note
        stored = set(files)
        for job in listed.keys() & {_job_of(name) for name in files if name.startswith("jobs/")}:
            with contextlib.suppress(DamageError):
                for row in self.finished(job):
                    done = len(stored.intersection(row["files"]))
                    listed[job] = _listed(row) | {
                        "done": done,
                        "finished": done == len(row["files"]),
                    }
        return list(listed.values())

    def checkpoint(self, job: str, finding: object) -> None:
        """Named by its hash, so that damage shows and two commands cannot collide."""
        content = json.dumps(finding).encode()
        self.write(f"{WORK}/{job}/{hashlib.sha256(content).hexdigest()}.checkpoint", content)

    def checkpoints(self, job: str) -> list[Any]:
        findings = []
        for name in self.folder.list(f"{WORK}/{job}"):
            content = self.folder.read(name) or b""
            if name.endswith(f"/{hashlib.sha256(content).hexdigest()}.checkpoint"):
                findings.append(json.loads(content))
        return findings

    def clear_work(self, job: str) -> None:
        self.folder.remove(f"{WORK}/{job}")

    def remove(self, job: str) -> None:
        if job not in (known := [listed["job"] for listed in self.jobs()]):
            raise unknown("job", job, known)
        for table in sorted(SCHEMAS, key=lambda table: table != "jobs"):  # unfinish it first
            self.folder.remove(f"{table}/{job}")
        self.clear_work(job)

    def _read_json(self, name: str) -> object:
        try:
            return json.loads(self.folder.read(name) or b"")
        except ValueError:
            return None


def _job_of(name: str) -> str:
    return name.split("/")[1]


def _unknown(job: str) -> dict[str, Any]:
    blanks = dict.fromkeys(("game", "parameters", "done", "total", "seconds"))
    return {"job": job, "kind": job.partition("-")[0], "finished": False, **blanks}


def _listed(row: dict[str, Any]) -> dict[str, Any]:
    about = {key: row[key] for key in ("job", "kind", "game", "seconds")}
    return about | {"parameters": json.loads(row["parameters"]), "total": len(row["files"])}
