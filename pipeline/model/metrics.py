"""The one-step measures of a guess, and which way is better for each."""

from typing import Literal, NamedTuple

from wordlab.model.errors import unknown

SortKey = tuple[str, Literal["ascending", "descending"]]


class Metric(NamedTuple):
    strategy: str  # the one that plays by it
    order: tuple[SortKey, ...]  # columns of `openers`, so sorted that the best comes first


METRICS = {
    "expected_remaining": Metric("expected-remaining", (("expected_remaining", "ascending"),)),
    "entropy": Metric("entropy", (("entropy", "descending"),)),
    "largest_bucket": Metric(
        "minimax", (("largest_bucket", "ascending"), ("expected_remaining", "ascending"))
    ),
    "buckets": Metric("most-parts", (("buckets", "descending"),)),
    "tile_score": Metric("tile-score", (("tile_score", "descending"),)),
}
TIES: tuple[SortKey, ...] = (("is_answer", "descending"), ("guess", "ascending"))


def metric_name(written: str) -> str:
    if (name := written.replace("-", "_")) not in METRICS:
        raise unknown("metric", written, METRICS)
    return name
