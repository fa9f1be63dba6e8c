"""Which finished jobs can be compared: those with the same lists, mode and guess limit."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordlab.model.rules import MODES, Mode

Row = dict[str, Any]
CHECKSUM_SHOWN = 8


class Lists(NamedTuple):
    """A game file can be edited, so its name alone does not say which words were played."""

    game: str
    answers_checksum: str
    guesses_checksum: str


class Rules(NamedTuple):
    mode: Mode
    max_guesses: int | None


@dataclass(frozen=True)
class Group:
    """Jobs by their keys. `rules` is None for a game that has only been ranked or tabulated."""

    name: str
    rules: Rules | None
    jobs: dict[str, Row]

    def of_kind(self, kind: str) -> list[str]:
        return [key for key, job in self.jobs.items() if job["kind"] == kind]


def comparable_groups(jobs: list[Row]) -> list[Group]:
    """From rows of `jobs`. The game with the most jobs comes first."""
    games: dict[Lists, list[Row]] = defaultdict(list)
    for job in jobs:
        lists = Lists(*(job[field] for field in Lists._fields))
        games[lists].append(job | {"parameters": json.loads(job["parameters"])})
    namesakes = Counter(lists.game for lists in games)
    return [
        group
        for lists in sorted(games, key=lambda lists: (-len(games[lists]), lists))
        for group in _by_rules(_name(lists, namesakes[lists.game] > 1), games[lists])
    ]


def _name(lists: Lists, is_ambiguous: bool) -> str:
    answers, guesses = (checksum[:CHECKSUM_SHOWN] for checksum in lists[1:])
    return f"{lists.game} (lists {answers}, {guesses})" if is_ambiguous else lists.game


def _by_rules(name: str, jobs: list[Row]) -> list[Group]:
    """A job to which the rules make no difference belongs to every group."""
    played = {rules for job in jobs if (rules := _rules(job))}
    return [
        Group(name, rules, {job["job"]: job for job in jobs if _rules(job) in (None, rules)})
        for rules in sorted(played, key=lambda r: (MODES.index(r.mode), -(r.max_guesses or 0)))
    ] or [Group(name, None, {job["job"]: job for job in jobs})]


def _rules(job: Row) -> Rules | None:
    parameters = job["parameters"]
    return Rules(parameters["mode"], parameters["max_guesses"]) if "mode" in parameters else None
