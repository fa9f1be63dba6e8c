"""Openers of the whole game: their one-step scores beside their exact results."""

from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from wordlab.model.metrics import METRICS, TIES
from wordlab.pages.report.groups import Group, Row
from wordlab.pages.report.searches import Subject, merit

LEADERS_SHOWN = 10
SCORES = ["guess", "is_answer", *METRICS]


def rankings(group: Group, solved: dict[str, list[Row]]) -> list[Row]:
    """One for each goal and length of opening."""
    exact: dict[Subject, dict[str, Row]] = defaultdict(dict)
    complete = set()
    for job, rows in solved.items():
        for row in rows:
            if row["status"] == "proven" and not row["subject"].after:
                exact[row["subject"]][row["guess"]] = row
                if group.jobs[job]["parameters"]["openers"] is None:
                    complete.add(row["subject"])
    scores = group.distinct("openers", SCORES)
    words = pc.add(pc.count_substring(scores["guess"], " "), 1)
    subjects = {*exact, *(Subject("", "total", n) for n in pc.unique(words).to_pylist())}
    return [
        {"subject": subject, "is_complete": subject in complete}
        | _ranking(exact[subject], scores.filter(pc.equal(words, subject.words)))
        for subject in sorted(subjects, key=lambda subject: subject.place)
    ]


def _ranking(exact: dict[str, Row], scores: pa.Table) -> Row:
    def with_result(row: Row) -> Row:
        solution = exact.get(row["guess"], {})
        return row | {"value": solution.get("lower_bound"), "total": solution.get("total")}

    wanted = pa.array([*exact, *map(_reversed, exact)], pa.string())
    known = {
        row["guess"]: row for row in scores.filter(pc.is_in(scores["guess"], wanted)).to_pylist()
    }

    def with_scores(guess: str) -> Row:
        return {**known.get(guess, known.get(_reversed(guess), {})), "guess": guess}

    solved = sorted(exact.values(), key=merit)
    leaders = {
        name: scores.sort_by([*metric.order, *TIES]).slice(0, LEADERS_SHOWN).to_pylist()
        for name, metric in METRICS.items()
        if scores[name].null_count < len(scores)
    }
    return {
        "solved": [with_result(with_scores(row["guess"])) for row in solved],
        "leaders": {name: list(map(with_result, rows)) for name, rows in leaders.items()},
    }


def _reversed(opening: str) -> str:
    """A pair splits the answers alike in either order, so `rank` stores only one."""
    return " ".join(reversed(opening.split()))
