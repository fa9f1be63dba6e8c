"""The built-in study, as `make run` gives it."""

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from wordlab.store.tables import SCHEMAS

import oracle
from support import run, run_json

TABLES = [
    "jobs",
    "answers",
    "patterns",
    "openers",
    "games",
    "summary",
    "grid",
    "solutions",
    "trees",
]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("articles")
    return folder, run("run", "--out", folder).stdout


@pytest.fixture
def sql(study):
    database = duckdb.connect()
    for name in TABLES:
        database.read_parquet(f"{study[0]}/{name}/*/*.parquet").create_view(name)
    return lambda query, *values: database.execute(query, values).fetchall()


@pytest.mark.parametrize(
    ("strategy", "opener", "total"),
    [
        ("letter-frequency:filter=forgetful", "aeros", 11435),
        ("position-frequency:filter=forgetful", "cares", 11249),
        ("letter-frequency:filter=forgetful,opener=geese", "geese", 11970),
        ("letter-frequency", "aeros", 10820),
        ("position-frequency", "cares", 10585),
        ("tile-score", "soare", 8527),
        ("expected-remaining", "roate", 8059),
        ("expected-remaining:opener=raise", "raise", 8089),
        ("minimax", "raise", 8142),
        ("entropy", "soare", 8020),
        ("most-parts", "trace", 7949),
    ],
)
def test_deterministic_strategies(sql, study, strategy, opener, total):
    assert sql("select opener, total from summary where strategy = ?", strategy) == [
        (opener, total)
    ]
    assert [strategy, opener, f"{total:,}"] in [line.split()[:3] for line in study[1].splitlines()]


@pytest.mark.parametrize(
    ("strategy", "mean", "deviation"),
    [
        ("random", 12972, 270),
        ("exclude", 16.82, 0.14),
        ("include-exclude:filter=forgetful", 5.26, 0.033),
    ],
)
def test_random_strategies(sql, strategy, mean, deviation):
    [(found,)] = sql("select mean from summary where strategy = ?", strategy)
    assert found == pytest.approx(mean, abs=4 * deviation)


def test_worst_games(sql, study):
    worst = dict(sql("select strategy, worst from summary"))
    assert (worst["tile-score"], worst["expected-remaining"]) == (8, 5)
    assert "cares baler pater mater dater gater hater water oater tater rater eater" in study[1]


def test_letter_counts(sql):
    words = [word for (word,) in sql("select guess from openers")]
    assert ("".join(words).count("a"), "".join(words).count("z")) == (5990, 434)
    assert [sum(word[i] == "a" for word in words) for i in (1, 0)] == [2263, 737]


def test_openers(sql):
    columns = "round(expected_remaining, 4), round(entropy, 5), buckets"
    figures = f"select {columns} from openers where guess = ?"
    assert sql(figures, "raise") == [(61.0009, 5.87791, 132)]
    assert sql(figures, "roate")[0][0] == 60.4246
    assert sql("select min(largest_bucket), count(*) from openers where largest_bucket <= 168") == [
        (168, 5)
    ]


def test_the_homework(sql):
    totals = {"salet": 7920, "soare": 7997, "roate": 8000, "raise": 8014}
    assert dict(sql("select guess, total from solutions where status = 'proven'")) == totals


@pytest.mark.parametrize(
    ("narrowing", "at_article", "best"),
    [
        ("loose", (15672, 358, 44), (5, 2, 15166, 255, 26)),
        ("exact", (13593, 118, 7), (2, 3, 13595, 117, 6)),
    ],
)
def test_the_blurdle_grid(sql, study, narrowing, at_article, best):
    cell = "select total, lost6, lost8 from grid where filter = ? and green = 2 and four = 4"
    assert sql(cell, narrowing) == [at_article]
    printed = run_json("grid", "--filter", narrowing, "--out", study[0])
    assert (
        tuple(printed["best"][key] for key in ("green", "four", "total", "lost6", "lost8")) == best
    )
    assert len(printed["cells"]) == 54
    assert f"Total: 3315, Lost6: {best[3]}, Lost8: {best[4]}" in study[1]


def test_the_histogram_has_the_articles_form(study):
    for line in " 1|    1|.", " 6|  477|====", " 7|  175|++++", " 9|   22|X":
        assert line in study[1]


def test_a_row_of_the_matrix(sql):
    [(codes,)] = sql("select patterns from patterns where guess = 'geese'")
    answers = sql("select answer from answers order by position")
    assert codes == [oracle.code(oracle.reply("geese", answer), 5) for (answer,) in answers]


@pytest.mark.parametrize("table", TABLES)
def test_every_reader_reads_every_table(sql, study, table):
    [(rows,)], folder = sql(f"select count(*) from {table}"), study[0] / table
    assert pq.read_table(folder).schema == SCHEMAS[table]
    assert len(pd.read_parquet(folder, columns=["job"])) == len(pl.read_parquet(folder)) == rows > 0


def test_running_it_again_computes_and_writes_nothing(study):
    before = {path: path.stat().st_mtime_ns for path in study[0].rglob("*")}
    jobs = run_json("run", "--out", study[0])["jobs"]
    assert [job["cached"] for job in jobs] == [True] * 21
    assert {path: path.stat().st_mtime_ns for path in study[0].rglob("*")} == before
