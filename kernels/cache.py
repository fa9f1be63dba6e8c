"""Where compiled kernels are kept, and how that cache survives damage and concurrent writers.

numba's own cache misses edits to a callee in another file, and keeps an index for each function
that two processes can corrupt. Here the folder is named by a hash of all kernel sources, and each
signature is one self-checking file that appears atomically.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import uuid
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize

from wordlab.kernels import before_compiling

DIGEST_BYTES = hashlib.sha256().digest_size


@functools.cache
def folder() -> Path:
    digest = hashlib.sha256(
        f"{sys.version} {numba.__version__} {llvmlite.__version__} {np.__version__}".encode()
    )
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        if source.stem.isidentifier():  # not an editor's lock file, such as `.#cache.py`
            digest.update(source.read_bytes())
    root = os.environ.get("WORDLAB_CACHE") or platformdirs.user_cache_dir("wordlab")
    return Path(root) / digest.hexdigest()[:16]


def _outline(library: Any) -> bytes:
    """A module that only names what the library defines. numba would keep all its LLVM code, to
    inline into callers. Only Python calls a kernel, and that takes longer to load than the rest."""
    module = library._get_module_for_linking()
    defined = (
        one for one in (*module.functions, *module.global_variables) if not one.is_declaration
    )
    text = "\n".join(f'@"{one.name}" = global i8 0' for one in defined if one.name)
    return bytes(llvmlite.binding.parse_assembly(text).as_bitcode())


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Any failure to read means compiling again; any failure to write is ignored."""

    def __init__(self, name: str) -> None:
        self.name = name

    def path(self, signature: Any, codegen: Any) -> Path:
        variant = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode()).hexdigest()
        return folder() / f"{self.name}-{variant[:16]}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        content = b""
        with contextlib.suppress(OSError):
            content = self.path(sig, target_context.codegen()).read_bytes()
        digest, payload = content[:DIGEST_BYTES], content[DIGEST_BYTES:]
        if hashlib.sha256(payload).digest() != digest:
            for announce in before_compiling:
                announce()
            return None
        # numba would first load all its registries, which takes a while and only compiling needs.
        loaded = compiler.CompileResult._rebuild(target_context, *pickle.loads(payload))
        loaded.library._shared_module = None  # so that nothing is ever linked to the outline
        return loaded

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # holds addresses that die with this process
            return
        (name, kind, (code, _)), *rest = cres._reduce()
        payload = serialize.dumps(((name, kind, (code, _outline(cres.library))), *rest))
        path = self.path(sig, cres.codegen)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(hashlib.sha256(payload).digest() + payload)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
