"""Files under `--out`, which is a local folder or an fsspec URL."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

import fsspec
from fsspec.implementations.local import LocalFileSystem

from wordlab.model.errors import InputError, RunError

WORK = "_work"
DRAFTS = f"{WORK}/drafts"
WRITE_ATTEMPTS = 10


class Folder:
    """Names are relative, with `/`. A file appears whole or not at all, and may vanish at any time
    because another command is using the folder too."""

    def __init__(self, location: str | Path) -> None:
        self.location = str(location)
        self.filesystem, self.root = _locate(self.location)
        self.is_local = isinstance(self.filesystem, LocalFileSystem)
        if self.is_local and any(
            path.is_file() for path in (Path(self.root), *Path(self.root).parents)
        ):
            raise InputError(f"--out {self.location!r} is a file, or inside one; give a folder.")

    def path(self, name: str) -> str:
        return f"{self.root}/{name}"

    def display(self, name: str) -> str:
        return f"{self.location.rstrip('/')}/{name}"

    def read(self, name: str) -> bytes | None:
        with self._reporting("read"):
            try:
                return bytes(self.filesystem.cat_file(self.path(name)))
            except FileNotFoundError as error:
                if not self.is_local and "bucket does not exist" in str(error):
                    raise  # otherwise a mistyped bucket would pass for an empty one
                return None

    def list(self, name: str) -> list[str]:
        """Every file below this name, sorted."""
        with self._reporting("read"), contextlib.suppress(FileNotFoundError):
            self.filesystem.invalidate_cache()
            found = self.filesystem.find(self.path(name))
            return sorted(path.removeprefix(f"{self.root}/") for path in found)
        return []

    def write(self, name: str, content: bytes) -> None:
        with self._reporting("write to"):
            # Another command may sweep the draft away, or remove a folder while it is empty.
            for _ in range(WRITE_ATTEMPTS - 1):
                with contextlib.suppress(FileNotFoundError):
                    return self._write_by_draft(name, content)
            return self._write_by_draft(name, content)

    def _write_by_draft(self, name: str, content: bytes) -> None:
        """Readers take every file in a table's folder for Parquet, so the draft lies elsewhere."""
        draft, target = self.path(f"{DRAFTS}/{uuid.uuid4().hex}"), self.path(name)
        if self.is_local:
            _write_locally(Path(draft), Path(target), content)
        else:
            self.filesystem.pipe_file(draft, content)
            self.filesystem.cp_file(draft, target)
            self.filesystem.rm_file(draft)

    def sweep_drafts(self) -> None:
        """Remove what killed commands left half written. A live one just writes its draft again."""
        self._remove_files(DRAFTS)

    def remove(self, name: str) -> None:
        """A file, or all the files below this name."""
        self._remove_files(name)
        if self.is_local:
            with contextlib.suppress(OSError):
                Path(self.path(name)).rmdir()

    def _remove_files(self, name: str) -> None:
        for file in self.list(name):
            with self._reporting("write to"), contextlib.suppress(FileNotFoundError):
                self.filesystem.rm_file(self.path(file))

    @contextlib.contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each file system has exceptions of its own
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            advice = "What was stored is intact, and the same command will go on from there."
            if not self.is_local:
                advice = f"Check the URL, the credentials and the connection. {advice}"
            message = f"Cannot {verb} {self.location!r}: {cause.rstrip('.')}. {advice}"
            raise RunError(message) from error


def _locate(location: str) -> tuple[fsspec.AbstractFileSystem, str]:
    if "://" not in location:
        return LocalFileSystem(), Path(location).expanduser().absolute().as_posix()
    try:
        filesystem, root = fsspec.url_to_fs(location)
    except (ImportError, ValueError) as error:
        hint = " Install wordlab with its s3 extra." if location.startswith("s3") else ""
        raise InputError(f"Cannot use --out {location!r}: {error}.{hint}") from None
    return filesystem, root.rstrip("/")


def _write_locally(draft: Path, target: Path, content: bytes) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
