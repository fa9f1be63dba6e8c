"""Programs written against the release d1e5601. They may never be edited to make a test pass.

Each runs in a copy of this folder, and returns what it saw. `record.py` stores that for the
release, and every later version must show at least the same.
"""

import hashlib
import json
import shlex
import subprocess
import sys
import warnings
from importlib.metadata import entry_points
from pathlib import Path

import typer

import wordlab

GAME = "--game game.toml"
COMMANDS = [
    f"matrix {GAME}",
    f"rank {GAME} --by entropy --top 2 -s minimax",
    f"rank {GAME} --opener aback --openers openers.txt",
    f"evaluate {GAME} -s entropy --strategy exclude --seed 7 --repeats 2 --show aback",
    f"evaluate {GAME} -s mine.py:power_sum --sweep power=1.5,2",
    f"evaluate {GAME} -s tree:file=best.txt --tree again.txt",
    f"grid {GAME} --filter loose --green 0-1 --four 2",
    f"solve {GAME} --top 2 --tree solved.txt",
    f"solve {GAME} --mode hard --max-guesses none --openers openers.txt --all",
    f"solve {GAME} --sample 3 --seed 2 --bound 400 --time-limit 600",
    f"solve {GAME} --after aback:BBBBB --workers 1 --memory 8MB --wait 5",
    f"solve {GAME} --max-guesses 2 --opener aback",
    "run study.toml",
    f"check best.txt {GAME}",
    f"check best.txt {GAME} --max-guesses 2",
    "jobs",
    "query 'SELECT count(*) AS n, (SELECT max(code) FROM replies) AS code FROM summary'",
    "report --output page.html",
    f"assist {GAME} --after aback:BBBBB",
    f"assist {GAME} -s entropy",
    f"review {GAME} aback",
    f"play {GAME} -s optimal --answer aback",
    f"play {GAME} --html game.html --seed 1",
    f"solve {GAME} --opener qqqqq",
    f"evaluate {GAME} -s mine.py:broken",
]


def command(line):
    """Its exit status, and its JSON."""
    arguments = [sys.executable, "-m", "wordlab", *shlex.split(line), "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    return {"status": done.returncode, "json": json.loads(done.stdout or "null")}


def flags():
    """For each command, how each flag is given."""
    (script,) = entry_points(group="console_scripts", name="wordlab")
    group = typer.main.get_command(sys.modules[script.load().__module__].app)
    return {
        name: {
            flag: {"repeats": option.multiple, "is_switch": getattr(option, "is_flag", False)}
            for option in found.params
            for flag in [*option.opts, *option.secondary_opts]
            if flag.startswith("-")
        }
        for name, found in {"": group, **group.commands}.items()
    }


def python():
    """Every documented name and argument."""
    from wordlab import (
        Game,
        InputError,
        Lab,
        Position,
        Progress,
        RunError,
        Solution,
        Verdict,
        WordlabError,
        WordlabWarning,
        check_tree,
        load_game,
        reply,
    )

    assert issubclass(InputError, WordlabError) and issubclass(RunError, WordlabError)
    game, reports = load_game(game="game.toml"), []
    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always", WordlabWarning)
        table = load_game(
            answers="table.csv",
            guesses=["ÁRBOL", "tú"],
            length=[4, 5],
            fold_accents=True,
            column="word",
            header=True,
            mode="strict",
            max_guesses="none",
        )
    options = {"scheduler": None, "client": None, "memory": "8MB", "wait": 5, "dashboard": False}
    with Lab(out="fresh", workers=1, force=True, progress=reports.append, **options) as lab:
        key = lab.matrix(game=game)
        tables = {
            "rank": lab.rank(game=game, by="buckets", top=2, openers=game.answers[:5]),
            "one": lab.rank(game, openers="aback"),
            "evaluate": lab.evaluate(game, "blurdle", sweep={"green": [1, 2], "four": "0-1"}),
            "random": lab.evaluate(game=game, strategies=["exclude"], seed=3, repeats=2),
            "position": lab.evaluate(game, ["mine.py:cautious", "optimal:opener=aback"]),
            "grid": lab.grid(game=game, filter="loose", green=range(2), four="1-2"),
            "answers": lab.table(name="answers", job=key)[:2],
        }
        solutions = [
            lab.solve(game=game, top=2, bound=999, after=["aback:BBBBB"], time_limit=600),
            lab.solve(game, openers=iter(game.answers[:2]), every=True, after=()),
            lab.solve(game, openers="aback", bound=10),
        ]
        lab.remove(job=key)
        jobs, log = lab.jobs(), [(run.job, run.kind, run.cached) for run in lab.log]
    verdict = check_tree(game=game, path=Path("best.txt"), after=())
    assert isinstance(verdict, Verdict) and isinstance(solutions[0], Solution)
    assert isinstance(game, Game) and isinstance(reports[0], Progress) and Position
    figures = "status", "opener", "total", "mean", "worst", "lower_bound", "tree"
    return {
        "reply": reply(guess="Speed", answer="abide"),
        "game": _read(table, "name", "answers", "guesses", "mode", "max_guesses", "length"),
        "by_hand": _read(Game("x", ("ab",), ("ab", "cd"), 3, "hard", True), "mode", "length"),
        "remarks": [remark.category.__name__ for remark in remarks],
        "progress": _read(reports[0], "title", "done", "total", "note"),
        "tables": {name: rows.to_pylist() for name, rows in tables.items()},
        "solutions": [_read(s, *figures) | {"openers": s.openers.to_pylist()} for s in solutions],
        "tree_is_lists": solutions[0].tree == [list(path) for path in solutions[0].tree],
        "verdict": _read(verdict, "valid", "total", "worst", "problem", "line"),
        "jobs": jobs,
        "log": log,
    }


def tables():
    """The rows of each table in the stored folder, in a few words."""
    found = {}
    for folder in sorted(Path("results").glob("[a-z]*/")):
        rows = wordlab.Lab("results").table(folder.name)
        text = json.dumps(rows.to_pylist(), sort_keys=True)
        found[folder.name] = [len(rows), hashlib.sha256(text.encode()).hexdigest()]
    return found


def stopped_proof(lab):
    game = wordlab.load_game("game.toml", mode="hard", max_guesses=5)
    solution = lab.solve(game, top=40, time_limit=600)
    return _read(solution, "status", "total", "tree") | {
        "totals": solution.openers["total"].to_pylist()
    }


def _read(value, *names):
    return {name: getattr(value, name) for name in names}
