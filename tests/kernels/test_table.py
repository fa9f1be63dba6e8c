import numba
import numpy as np
import pytest

from wordlab.kernels.search import table
from wordlab.kernels.search.state import BUCKET, SOLVED

FIRST_BYTES = table.FIRST_SETS * table.SET * 8


@numba.njit
def remember_all(entries, buckets):
    for bucket in buckets:
        table.remember(entries, bucket)


@numba.njit
def look_up_all(entries, buckets):
    for bucket in buckets:
        table.look_up(entries, bucket)


def filled(size, count):
    """A table that was given so many totals, and the share of them that it still knows."""
    entries, chance = table.make_table(size), np.random.default_rng(0)
    given, asked = np.zeros((2, count), BUCKET)
    for half in "key0", "key1":
        given[half] = asked[half] = chance.integers(-(2**63), 2**63, count)
    given["total"], given["stage"], given["size"] = np.arange(1, count + 1), SOLVED, 3
    remember_all(entries, given)
    look_up_all(entries, asked)
    known = asked["stage"] == SOLVED
    assert (asked["total"] == given["total"] * known).all()
    return entries, known.mean()


def test_a_short_search_touches_only_the_beginning():
    entries, known = filled(32 * FIRST_BYTES, 10_000)
    assert not entries[FIRST_BYTES // 8 :].any()
    assert known > 0.999


@pytest.mark.parametrize("times", [11, 16])
def test_a_crowded_table_grows_to_its_whole_size_and_keeps_its_entries(times):
    entries, known = filled(times * FIRST_BYTES, 15 * table.FIRST_SETS)
    assert entries[-100 * table.SET :].any()
    assert known > 0.98


def test_a_full_table_stays_within_its_size():
    _, known = filled(2 * FIRST_BYTES, 40 * table.FIRST_SETS)
    assert known == pytest.approx(2 * table.WAYS / 40, rel=0.01)
