"""How well each strategy plays the whole game."""

import itertools
from collections import Counter

from wordlab.pages.report.groups import Group, Row

MOST_BARS = 24
SUMMARY = ["job", "strategy", "opener", "seed", "repeats", "histogram"]


def strategies(group: Group) -> list[Row]:
    rows = [
        {
            "job": row["job"],
            "label": _label(row),
            "strategy": row["strategy"],
            "opener": row["opener"],
            "is_random": row["seed"] is not None,
            **outcome(row["histogram"], group.limit),
        }
        for row in group.read("summary", columns=SUMMARY).combine_chunks().to_pylist()
    ]
    return lowest_mean_first(_told_apart(rows))


def deal_strategies(group: Group) -> list[Row]:
    """On several boards. Every figure but those of all deals is an estimate."""
    rows = [
        {key: row[key] for key in ("job", "strategy", "opener", "source", "deals")}
        | {"label": f"{row['strategy']} ({_deals(row)})", "error": row["standard_error"]}
        | outcome(row["histogram"], group.limit)
        for row in group.read("deal_summary").to_pylist()
    ]
    return lowest_mean_first(_told_apart(rows))


def _deals(row: Row) -> str:
    deals = f"{row['deals']:,} deal{'s' * (row['deals'] > 1)}"
    words = {"sampled": f"{deals}, seed {row['seed']}", "listed": f"{deals}, listed"}
    return words.get(row["source"], f"all {deals}")


def lowest_mean_first(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row["mean"], row["lost"], row["label"]))


def outcome(histogram: list[int], limit: int | None) -> Row:
    """With weights the histogram sums them, and so does each of these but `worst`."""
    total, games = sum(n * count for n, count in enumerate(histogram, 1)), sum(histogram)
    return {
        "games": games,
        "total": total,
        "mean": total / games,
        "worst": len(histogram),
        "lost": games - sum(histogram[:limit]),
        "bars": bars(histogram, limit),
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


def _label(row: Row) -> str:
    is_usual = not row["seed"] and row["repeats"] == 1
    repeats = f", {row['repeats']:,} repeats" if row["repeats"] > 1 else ""
    return str(row["strategy"]) + ("" if is_usual else f" (seed {row['seed']}{repeats})")


def _told_apart(rows: list[Row]) -> list[Row]:
    """A user's strategy keeps its name when its file is edited."""
    uses = Counter(row["label"] for row in rows)
    return [
        row | {"label": f"{row['label']} ({row['job']})"} if uses[row["label"]] > 1 else row
        for row in rows
    ]
