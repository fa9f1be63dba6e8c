"""Whether a worker can hold the search, and how large a table it has room for."""

from wordlab.kernels.board import reply_type
from wordlab.model.errors import InputError
from wordlab.model.game import Game

DEFAULT_TABLE, LEAST_TABLE = 256 << 20, 1 << 20
INTERPRETER = 350 << 20  # Python with numba, dask and Arrow loaded
USABLE_SHARE = 0.75  # dask pauses a worker at 80% of its limit


def table_bytes(game: Game, asked: int | None, limit: int) -> int:
    """`limit` is the least memory of any worker. The default table shrinks to fit."""
    matrix = len(game.guesses) * len(game.answers) * reply_type(game.length).itemsize
    room = int(limit * USABLE_SHARE) - INTERPRETER - matrix
    table = max(LEAST_TABLE, min(DEFAULT_TABLE, room)) if asked is None else asked
    if table > room:
        needed = (INTERPRETER + matrix + table) / USABLE_SHARE
        raise InputError(
            f"solve needs about {_size(needed)} on each worker, with {_size(matrix)} for the reply "
            f"matrix and {_size(table)} for the table, but one has only {_size(limit)}. "
            "Use shorter lists, a smaller --memory, or workers with more memory."
        )
    return table


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.0f} MB"
