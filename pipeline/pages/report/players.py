"""Skill and luck by player, from the games that `review --games` has graded."""

from collections import Counter, defaultdict
from statistics import fmean

from wordlab.pages.report.groups import Group, Row

Turns = list[Row]


def players(group: Group) -> list[Row]:
    games: dict[str, list[Turns]] = defaultdict(list)
    for turns in _games(group):
        games[turns[0]["player"] or ""].append(turns)
    rows = [{"player": name} | _record(played, group.limit) for name, played in games.items()]
    return sorted(rows, key=lambda row: (row["loss"], row["player"]))


def _games(group: Group) -> list[Turns]:
    """A file that has grown is graded anew, and the games that both jobs hold count once. Equal
    rows of one file are different games."""
    lines: dict[tuple[str, int], Turns] = defaultdict(list)
    for turn in group.read("reviews").sort_by("turn").to_pylist():
        lines[turn["job"], turn["line"]].append(turn)
    copies: Counter[object] = Counter()
    games = {}
    for (job, _), turns in lines.items():
        about = [turns[0][column] for column in ("player", "date", "answer")]
        game = (*about, *(turn["guess"] for turn in turns))
        copies[job, game] += 1
        games[game, copies[job, game]] = turns
    return list(games.values())


def _record(games: list[Turns], limit: int | None) -> Row:
    def each_game(column: str) -> float:
        return fmean(sum(turn[column] for turn in turns) for turns in games)

    solved = [len(turns) for turns in games if turns[-1]["guess"] == turns[-1]["answer"]]
    won = [length for length in solved if limit is None or length <= limit]
    return {
        "games": len(games),
        "won": len(won),
        "mean": fmean(won) if won else None,
        "loss": each_game("loss"),
        "luck": each_game("luck"),
        "risked": sum(any(turn["risked"] for turn in turns) for turns in games),
        "exact": fmean(turn["exact"] for turns in games for turn in turns),
    }
