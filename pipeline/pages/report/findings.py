"""What the page shows of one group of jobs, as plain data."""

import itertools
from collections import Counter

from wordlab.model.metrics import METRICS, TIES
from wordlab.model.tree import Tree
from wordlab.pages.assembly import nodes
from wordlab.pages.report.groups import Group, Row
from wordlab.store.sql import Connection, fetch

MOST_BARS = 24
HARDEST_SHOWN = 15
BEST_OPENERS_SHOWN = 10
MOST_TREE_GAMES = 100_000  # about 3 MB of page: 43 trees of Wordle

SUMMARIES = """
    SELECT job, strategy, opener, seed, repeats, total, mean, worst, lost, histogram
    FROM summary WHERE job IN ? ORDER BY mean, lost, strategy, seed, repeats, job
"""
CELLS = """
    SELECT DISTINCT filter, green, four, total, mean, lost, lost6, lost8
    FROM grid WHERE job IN ? ORDER BY filter, lost, total, green, four
"""
WINNERS = """
    SELECT job, after, guess, total, lower_bound, status FROM solutions WHERE job IN ?
    QUALIFY row_number() OVER (PARTITION BY job ORDER BY total, lower_bound, guess) = 1
    ORDER BY after, total, lower_bound, job
"""
PLACES = ", ".join(
    f"row_number() OVER (ORDER BY {', '.join(map(' '.join, metric.order + TIES))})"
    for metric in METRICS.values()
)
OPENERS = f"""
    WITH exact AS (
        SELECT DISTINCT guess, total FROM solutions
        WHERE job IN $1 AND after = '' AND status = 'proven'
    )
    SELECT guess, total, is_answer, {", ".join(METRICS)}
    FROM exact FULL JOIN (FROM openers WHERE job IN $2) USING (guess)
    QUALIFY total IS NOT NULL OR $3 >= least({PLACES})
    ORDER BY total, guess
"""
HARDEST = """
    SELECT answer, avg(n_guesses) AS mean, min(n_guesses) AS fewest, max(n_guesses) AS most
    FROM (
        SELECT job, answer, n_guesses FROM games
        UNION ALL SELECT job, answer, len(path) FROM trees
    )
    WHERE job IN ? GROUP BY answer ORDER BY mean DESC, most DESC, answer LIMIT ?
"""
PATHS = """
    SELECT job, list(path) AS paths
    FROM (SELECT job, answer, path FROM games UNION ALL SELECT job, answer, path FROM trees)
    WHERE job IN ? GROUP BY job
"""


def findings(connection: Connection, group: Group) -> Row:
    strategies = _strategies(connection, group)
    searches = _searches(connection, group)
    trees, trees_left_out = _trees(connection, strategies, searches)
    return {
        "game": group.name,
        "rules": group.rules and group.rules._asdict(),
        "strategies": strategies,
        "searches": searches,
        "openers": fetch(
            connection, OPENERS, group.of_kind("solve"), group.of_kind("rank"), BEST_OPENERS_SHOWN
        ),
        "cells": fetch(connection, CELLS, group.of_kind("grid")),
        "hardest": _hardest(connection, strategies, searches),
        "trees": trees,
        "trees_left_out": trees_left_out,
    }


def bars(histogram: list[int], limit: int | None) -> list[Row]:
    """Games by their length, in bins of a round width: random play can take 100,000 guesses."""
    widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    width = next(width for width in widths if width * MOST_BARS >= len(histogram))
    won = histogram[:limit]
    return [
        {
            "first": start + 1,
            "last": start + width,
            "won": sum(won[start : start + width]),
            "games": sum(histogram[start : start + width]),
        }
        for start in range(0, len(histogram), width)
    ]


def _strategies(connection: Connection, group: Group) -> list[Row]:
    rows = fetch(connection, SUMMARIES, group.of_kind("evaluate"))
    for row in rows:
        histogram = row.pop("histogram")
        row["games"] = sum(histogram)
        row["bars"] = bars(histogram, group.rules and group.rules.max_guesses)
        row["is_random"] = row["seed"] is not None
        row["label"] = _strategy_label(row)
    return _told_apart(rows)


def _strategy_label(row: Row) -> str:
    is_usual = not row["seed"] and row["repeats"] == 1
    repeats = f", {row['repeats']:,} repeats" if row["repeats"] > 1 else ""
    return str(row["strategy"]) + ("" if is_usual else f" (seed {row['seed']}{repeats})")


def _searches(connection: Connection, group: Group) -> list[Row]:
    """The best row of each `solve` job, with the question that it answers."""
    rows = fetch(connection, WINNERS, group.of_kind("solve"))
    for row in rows:
        named = group.jobs[row["job"]]["parameters"]["openers"]
        row["candidates"] = _candidates(named)
        row["label"] = f"optimal from {row['guess']}" + (row["after"] and f" after {row['after']}")
    return rows


def _candidates(named: list[str] | str | None) -> str | None:
    """A long list is stored as "N words with SHA-256 ..."; None stands for every word."""
    if isinstance(named, list):
        return ", ".join(named)
    return named and named.partition(" with ")[0]


def _told_apart(rows: list[Row]) -> list[Row]:
    """A user's strategy keeps its name when its file is edited."""
    uses = Counter(row["label"] for row in rows)
    return [
        row | {"label": f"{row['label']} ({row['job']})"} if uses[row["label"]] > 1 else row
        for row in rows
    ]


def _hardest(connection: Connection, strategies: list[Row], searches: list[Row]) -> Row:
    """Luck would drown everything else, so random strategies count only if they are alone."""
    deterministic = [row for row in strategies if not row["is_random"]]
    players = deterministic or [row for row in _solved(searches) if not row["after"]] or strategies
    return {
        "players": [row["label"] for row in players],
        "answers": fetch(connection, HARDEST, [row["job"] for row in players], HARDEST_SHOWN),
    }


def _solved(searches: list[Row]) -> list[Row]:
    """Searches with one winner have one tree."""
    return list({row["label"]: row for row in searches if row["status"] == "proven"}.values())


def _trees(
    connection: Connection, strategies: list[Row], searches: list[Row]
) -> tuple[list[Row], int]:
    """The best trees that fit on the page, and how many more there are."""
    heuristics = [row for row in strategies if not row["is_random"]]
    room = max(1, MOST_TREE_GAMES // heuristics[0]["games"]) if heuristics else 0
    shown = sorted(_solved(searches) + heuristics[:room], key=lambda row: bool(row.get("after")))
    found = fetch(connection, PATHS, [row["job"] for row in shown])
    drawn = {row["job"]: nodes(Tree(row["paths"])) for row in found}
    trees = [
        {"label": row["label"], "after": row.get("after", ""), "nodes": drawn[row["job"]]}
        for row in shown
    ]
    return trees, len(heuristics[room:])
