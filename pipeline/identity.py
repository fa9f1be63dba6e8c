"""Which code this is. Workers with the same version number may still run different code."""

import hashlib
from pathlib import Path

import wordlab
import wordlab.kernels


def _fingerprint() -> str:
    pipeline, kernels = Path(wordlab.__file__).parent, Path(wordlab.kernels.__file__).parent
    # An installed pipeline holds these folders, and a checkout has them beside it.
    elsewhere = {"kernels", "configs", "data"}
    sources = [
        p for p in pipeline.rglob("*.py") if p.relative_to(pipeline).parts[0] not in elsewhere
    ]
    digest = hashlib.sha256()
    for source in [*sorted(sources), *sorted(kernels.rglob("*.py"))]:
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


IDENTITY = f"{wordlab.__version__} ({_fingerprint()})"
