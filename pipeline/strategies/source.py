"""A user's Python file. Its bytes travel with the strategy, so workers need no copy of it."""

import hashlib
import importlib.metadata
import importlib.util
import inspect
import sys
import traceback
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordlab.inputs.text import read_bytes
from wordlab.model.errors import InputError, RunError, unknown

ENTRY_POINTS = "wordlab.strategies"


@dataclass(frozen=True)
class Source:
    file_name: str
    code: bytes = field(repr=False)
    function_name: str
    package: str = ""  # lets the module of an entry point use relative imports

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.code + self.function_name.encode()).hexdigest()

    def load(self) -> Callable[..., Any]:
        """Run the file afresh, and return the function."""
        module = types.ModuleType(f"wordlab_strategy_{self.checksum[:16]}")
        module.__package__, module.__file__ = self.package, self.file_name
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            exec(compile(self.code, self.file_name, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise RunError(f"Cannot load {self.file_name!r}: {self.describe(error)}") from error
        function = getattr(module, self.function_name, None)
        if not callable(function):
            own = inspect.getmembers(module, lambda f: inspect.getmodule(f) is module)
            problem = unknown("function", self.function_name, [name for name, _ in own])
            raise InputError(f"{self.file_name!r}: {problem}")
        return function  # type: ignore[no-any-return]

    def describe(self, error: BaseException) -> str:
        """The exception, and the line of this file where it arose."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.file_name]
        return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


def from_file(path: Path, function_name: str) -> Source:
    return Source(path.name, read_bytes(path), function_name)


def installed() -> dict[str, importlib.metadata.EntryPoint]:
    return {entry.name: entry for entry in importlib.metadata.entry_points(group=ENTRY_POINTS)}


def from_entry_point(entry: importlib.metadata.EntryPoint) -> Source:
    try:
        module = importlib.util.find_spec(entry.module)
    except ImportError:
        module = None
    if module is None or module.origin is None or entry.attr is None:
        raise RunError(f"The strategy {entry.name!r} points to {entry.value!r}, which is missing.")
    path = Path(module.origin)
    return Source(path.name, read_bytes(path), entry.attr, module.parent or "")
