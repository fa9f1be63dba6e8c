"""Jobs that last: compacted checkpoints, what one job takes from another, and ranks."""

import io
import json
import math
import shutil
import sys
from dataclasses import replace
from unittest.mock import Mock

import psutil
import pytest
from rich.console import Console

import wordlab
from wordlab.cli.screens import solution as solution_screen
from wordlab.cli.screens.solution import show_solution
from wordlab.jobs.solve import ranks
from wordlab.jobs.solve.job import SolveJob
from wordlab.jobs.solve.planning import anytime, batches, planner, stage
from wordlab.model.question import Question
from wordlab.pages.report.page import gather
from wordlab.readers.question import ask
from wordlab.store.folder import Folder
from wordlab.store.results import Results
from wordlab.study import load_study

from clusters import Process, tables
from naive_search import sampled
from support import ROOT, call, shipped, write_words

LISTS = sampled(3, 50, 40)
GAME = wordlab.load_game(answers=LISTS.answers, guesses=LISTS.guesses)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    wordlab.Lab(out := tmp_path_factory.mktemp("finished"), workers=1).solve(GAME, every=True)
    return out


@pytest.fixture(autouse=True)
def in_small_steps(monkeypatch):
    monkeypatch.setattr(batches, "LEAST_BATCH_SECONDS", 0)
    monkeypatch.setattr(anytime, "HEAD_START", math.inf)


def stop_at(done, out, meanwhile=lambda: None, force=False, **options):
    def strike(progress):
        if progress.done >= done:
            meanwhile()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lab = wordlab.Lab(out, workers=1, progress=strike, force=force)
        lab.solve(GAME, **options or {"every": True})
    return exact_in(out)


def resumed(out):
    wordlab.Lab(out, workers=1).solve(GAME, every=True, time_limit=0)
    return exact_in(out)


def exact_in(out, table="bounds"):
    rows = wordlab.Lab(out).query(f"SELECT * FROM {table} WHERE status = 'proven'").to_pylist()
    return {row["guess"]: row["lower_bound"] for row in rows}


def test_a_stopped_job_is_one_file_of_true_rows_from_which_it_goes_on(tmp_path, finished):
    exact, totals = stop_at(30, tmp_path), exact_in(finished, "solutions")
    assert len(exact) >= 30 and exact.items() < totals.items()
    rows = tables(tmp_path)["bounds"]
    assert sorted(row["guess"] for row in rows) == list(GAME.guesses)
    assert all(0 < row["lower_bound"] <= totals[row["guess"]] for row in rows)
    assert not list(tmp_path.rglob("*.checkpoint"))
    shutil.rmtree(tmp_path / "_work")
    assert resumed(tmp_path) == exact
    assert len(stop_at(1, tmp_path, force=True)) < 30
    wordlab.Lab(tmp_path, workers=1).solve(GAME, every=True)
    assert tables(tmp_path) == tables(finished)


def test_a_damaged_file_of_bounds_is_computed_again(tmp_path, finished):
    stop_at(30, tmp_path)
    (file,) = tmp_path.glob("bounds/*/*")
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.warns(wordlab.WordlabWarning, match=file.name):
        wordlab.Lab(tmp_path, workers=1).solve(GAME, every=True)
    assert tables(tmp_path) == tables(finished)


def test_a_kill_at_any_step_of_compacting_loses_nothing(tmp_path, monkeypatch):
    out, copies, before = tmp_path / "out", [], stop_at(5, tmp_path / "out")

    def copying(action):
        def act(*given):
            copies.append(shutil.copytree(out, tmp_path / str(len(copies))))
            action(*given)

        return act

    with monkeypatch.context() as patch:

        def watch():
            for name in "write", "remove":
                patch.setattr(Folder, name, copying(getattr(Folder, name)))

        after = stop_at(len(before) + 8, out, watch)
    assert len(copies) > 3 and len(after) > len(before)
    for copy in copies:
        assert resumed(copy) == after
        assert len(list(copy.glob("bounds/*/*"))) == 1


@pytest.mark.parametrize("is_bucket", [False, True])
def test_a_command_keeps_what_another_found_meanwhile(tmp_path, is_bucket):
    out, theirs = f"memory://{tmp_path.name}" if is_bucket else tmp_path, {}
    stop_at(5, out)
    stop_at(10, out, lambda: theirs.update(stop_at(40, out)))
    assert len(theirs) >= 40 and resumed(out) == theirs
    assert len(wordlab.Lab(out).table("bounds")) == len(GAME.guesses)


def test_settled_openers_leave_nothing_in_memory_or_the_folder(tmp_path, monkeypatch, finished):
    for budget in "WORK_BEFORE_SPLITTING", "WORK_BEFORE_NESTING":
        monkeypatch.setattr(planner, budget, 0)
    monkeypatch.setattr(batches, "BATCH_GROWTH", 1)
    monkeypatch.setattr(stage, "COMPACTING_SECONDS", 0)
    split, held, compact = set(), [], stage.StageSearch.compact

    def watched(search):
        split.update(search.ledger.splits)
        compact(search)
        held.append(len(search.ledger.splits))
        files = tmp_path.glob("_work/*/*.checkpoint")
        held.append(len({one["opener"] for file in files for one in json.loads(file.read_text())}))

    monkeypatch.setattr(stage.StageSearch, "compact", watched)
    named = GAME.guesses[::12]
    wordlab.Lab(tmp_path, workers=1).solve(GAME, openers=named)
    totals = exact_in(finished, "solutions")
    assert exact_in(tmp_path, "solutions") == {opener: totals[opener] for opener in named}
    assert max(held) <= 2 < len(split)


@pytest.mark.parametrize(("margin", "is_drafted"), [(0, False), (50, True)])
def test_a_bound_that_no_draft_meets_leaves_the_time_to_the_proof(
    tmp_path, monkeypatch, finished, margin, is_drafted
):
    monkeypatch.setattr(anytime, "HEAD_START", 0)
    monkeypatch.setattr(
        anytime.AnytimePlanner, "_choose_favourites", drafts := Mock(return_value=())
    )
    bound = min(exact_in(finished, "solutions").values()) + margin
    wordlab.Lab(tmp_path, workers=1).solve(GAME, bound=bound, time_limit=600)
    assert drafts.called == is_drafted


def test_a_job_takes_totals_bounds_and_the_tree_from_a_finished_proof(tmp_path, finished):
    totals = exact_in(finished, "solutions")
    best = wordlab.Lab(tmp_path, workers=1).solve(GAME)
    stopped = wordlab.Lab(tmp_path, workers=1).solve(GAME, every=True, time_limit=0)
    assert (stopped.tree, stopped.lower_bound) == (best.tree, best.total)
    assert exact_in(tmp_path) == {best.opener: best.total}  # a cut-off is only a bound
    assert stopped.openers["rank"].to_pylist() == [1] + [None] * (len(totals) - 1)
    assert "Proven best of all 40 candidates" in (shown := screen(stopped))
    assert "1 of 40 are settled" in shown and "not proven" not in shown
    listed = " ".join(call("jobs", "--out", tmp_path).stdout.split())
    assert "proven best:" in listed and "not proven" not in listed
    (group,) = gather(Results(tmp_path))["groups"]
    assert not any("not proven" in row["label"] for row in group["searches"])
    forced = wordlab.Lab(tmp_path, workers=1, force=True).solve(GAME, every=True, time_limit=0)
    assert (forced.tree, forced.unsettled) == (None, len(totals))
    whole = wordlab.Lab(tmp_path, workers=1).solve(GAME, every=True)
    assert whole == wordlab.Lab(finished).solve(GAME, every=True)


def test_a_job_takes_from_a_stopped_one_only_for_the_same_search(tmp_path):
    known = stop_at(30, tmp_path)
    with wordlab.Lab(tmp_path, workers=1) as lab:

        def taken(game=GAME, **options):
            rows = lab.solve(game, openers=list(known), time_limit=0, **options).openers.to_pylist()
            return {row["guess"]: row["total"] for row in rows if row["status"] == "proven"}

        assert taken() == taken(goal="lost") == known
        heavy = replace(GAME, weights=(2,) * len(GAME.answers))
        for other in replace(GAME, mode="hard"), replace(GAME, max_guesses=5), heavy:
            assert taken(other) == {}
        assert taken(after=[(GAME.answers[0], wordlab.reply(*GAME.answers[:2]))]) == {}


def screen(solution):
    console = Console(file=io.StringIO(), width=200)
    console.print(*show_solution(solution))
    return console.file.getvalue()


def test_ranks_are_shared_by_ties_and_a_long_table_shows_its_head(finished, monkeypatch):
    totals, found = exact_in(finished, "solutions"), wordlab.Lab(finished).solve(GAME, every=True)
    rows = found.openers.select(["guess", "rank", "mean", "behind"]).to_pylist()
    assert len(set(totals.values())) < len(rows) == len(totals)
    for guess, *figures in map(dict.values, rows):
        total = totals[guess]
        rank = 1 + sum(other < total for other in totals.values())
        assert figures == [rank, total / len(GAME.answers), total - found.total]
    assert screen(found).count(" proven") == 40
    monkeypatch.setattr(solution_screen, "MOST_ROWS", 30)
    assert screen(found).count(" proven") == 20 and "20 more" in screen(found)


@pytest.mark.parametrize("goal", ["total", "lost"])
def test_sql_has_the_ranks_that_solve_gives(tmp_path, goal):
    weights = tuple(range(1, len(GAME.answers) + 1))
    game = replace(GAME, weights=weights, max_guesses=2 if goal == "lost" else 6)
    lab, columns = wordlab.Lab(tmp_path, workers=1), ["guess", "rank", "total", "mean", "behind"]
    rows = lab.solve(game, top=9, goal=goal).openers.select(columns).to_pylist()
    assert lab.query("FROM ranks").select(columns).to_pylist() == rows
    assert rows[-1]["behind"] > 0


def test_a_shipped_table_gives_a_rank_in_its_own_game_only(tmp_path, monkeypatch):
    game, lab = wordlab.load_game("nyt"), wordlab.Lab(tmp_path / "out", workers=1)
    monkeypatch.setattr(ranks, "DATA", tmp_path)
    with lab:
        found = lab.solve(game, openers="salet")
    assert "shipped" not in screen(found)
    total = found.total
    write_words(
        file := tmp_path / "nyt-totals.csv", ["guess,total", "a,1", "b,2", f"salet,{total}"]
    )
    assert "shipped table, salet ranks 3 among all 14,855" in screen(
        lab.solve(game, openers="salet")
    )
    start = wordlab.Position.start
    changes = {"mode": "hard"}, {"max_guesses": 5}, {"answers": game.answers[1:]}
    others = [Question(start(replace(game, **change)), ("salet",)) for change in changes]
    others += [replace(found.question, goal="worst")]
    others += [replace(found.question, position=start(game).answered("crane"))]
    assert not any(map(ranks.shipped_totals, others))
    write_words(file, ["guess,total", f"salet,{total - 1}"])
    disputed = lab.solve(game, openers="salet")
    assert disputed.total == total and "shipped" not in screen(disputed)


def test_the_report_has_the_totals_and_bounds_of_a_stopped_job(tmp_path):
    best = wordlab.Lab(tmp_path, workers=1).solve(GAME)
    known = stop_at(30, tmp_path)
    ((ranking,),) = (group["rankings"] for group in gather(Results(tmp_path))["groups"])
    assert {row["guess"]: row["value"] for row in ranking["solved"]} == known
    bounds = {guess: least for least, guesses in ranking["bounds"] for guess in guesses}
    assert bounds.keys() == set(GAME.guesses) - known.keys()
    assert min(bounds.values()) >= best.total and ranking["is_of_all"]


def test_the_long_studies_are_the_jobs_of_their_commands():
    def key(game, **question):
        return SolveJob.of(Question(wordlab.Position.start(game), **question)).key

    steps = load_study("whole-dictionary") + load_study("all-openers")
    everything = wordlab.load_game("wordle", answers=ROOT / "data/wordle-guesses.txt")
    assert [SolveJob.of(ask(step.game, step.options)).key for step in steps] == [
        key(everything, openers=("tarns",), top=None),
        key(everything, bound=52_762),
        *(key(wordlab.load_game(name), top=None) for name in ("nyt", "wordle")),
    ]


def test_the_kept_proof_has_a_real_tree_and_rules_out_every_opener(tmp_path):
    lab = wordlab.Lab(shutil.copytree(ROOT / "proofs", tmp_path / "proofs"))
    game = wordlab.load_game("wordle", answers=ROOT / "data/wordle-guesses.txt")
    keys = [SolveJob.of(ask(s.game, s.options)).key for s in load_study("whole-dictionary")]
    assert sorted(lab.table("jobs")["job"].to_pylist()) == sorted(keys)
    paths = lab.solve(game, openers="tarns").tree
    verdict = wordlab.check_tree(game, write_words(tmp_path / "tree.txt", map(",".join, paths)))
    rows = [row for row in lab.table("solutions").to_pylist() if row["job"] == keys[1]]
    assert verdict.valid
    assert {r["guess"]: r["lower_bound"] for r in rows} == dict.fromkeys(
        game.guesses, verdict.total
    )


# One opener to a shard, and a compaction after every few. Soon after it is due to be killed it
# waits for that, or a slow test would let it finish.
HURRIED = """
import signal
from wordlab.cli.main import main
from wordlab.jobs.solve.planning import batches, stage

def compact_and_wait(search, compact=stage.StageSearch.compact):
    compact(search)
    while len(search.ledger.exact) >= {due} + 30:
        signal.pause()

batches.BATCH_GROWTH, batches.LEAST_BATCH_SECONDS = 1, 0
stage.COMPACTING_SECONDS, stage.StageSearch.compact = 0.05, compact_and_wait
main()
"""


@pytest.mark.system
def test_a_run_that_is_killed_ten_times_ends_the_same_and_stays_level(tmp_path):
    answers = write_words(tmp_path / "answers.txt", shipped("wordle-answers")[::12])
    guesses = write_words(tmp_path / "guesses.txt", shipped("wordle-guesses")[::20])
    proof = ["solve", "--all", "--answers", answers, "--guesses", guesses, "--workers", 1]
    call(*proof, "--out", tmp_path / "undisturbed")
    out, memory, files = tmp_path / "results", [], []
    for kill in range(1, 11):
        due = max(40 * kill, len(exact_in(out)) + 1)
        with Process([sys.executable, "-c", HURRIED.format(due=due), *proof], tmp_path) as client:
            client.until(lambda due=due: len(exact_in(out)) >= due)
            memory.append(psutil.Process(client.pid).memory_info().rss)
            client.kill()
        files.append(sum(file.is_file() for file in out.rglob("*")))
    assert max(files) < 40 and max(memory) < 1.1 * memory[0]
    assert "solutions" not in tables(out)
    call(*proof, "--out", out)
    assert tables(out) == tables(tmp_path / "undisturbed")
