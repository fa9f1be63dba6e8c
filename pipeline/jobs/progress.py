"""What a running job says of itself."""

from typing import NamedTuple


class Progress(NamedTuple):
    """`done` of `total` shards, or for `solve`, openers. `note` is a word on the best so far."""

    title: str
    done: int
    total: int
    note: str = ""
