"""Drafts and nested searches, with budgets so small that tiny games need them."""

import itertools
import math
from functools import partial
from unittest.mock import Mock

import pytest

import wordlab
from wordlab.engine.drafts import loses_a_family
from wordlab.engine.search import IMPOSSIBLE, Solver
from wordlab.engine.workspace import Workspace
from wordlab.jobs.solve.known.findings import LargeBucket
from wordlab.jobs.solve.planning import anytime, planner, session
from wordlab.jobs.solve.work import proof
from wordlab.jobs.solve.work.anytime import draft
from wordlab.jobs.solve.work.problem import Problem
from wordlab.model.question import Stage
from wordlab.pages.report.page import gather
from wordlab.store.results import Results

import oracle
from clusters import Cluster, SteppedProof, tables
from naive_search import Naive, families, few_letters, sampled, skewed_weights
from support import call, shipped, write_words

MODES = ["normal", "hard", "strict"]
slow = partial(pytest.param, marks=pytest.mark.system)


def game_of(lists, weighed=False, **rules):
    weights = skewed_weights(1, lists.answers) if weighed else None
    return wordlab.load_game(answers=lists.answers, guesses=lists.guesses, weights=weights, **rules)


def naive(game):
    return Naive(game.answers, game.guesses, game.mode, game.max_guesses, game.weights_by_answer)


def outcome(found):
    return found.figures, found.openers, found.tree


def assert_real(game, found, tmp_path):
    path = write_words(tmp_path / "tree.txt", [",".join(path) for path in found.tree])
    verdict = wordlab.check_tree(game, path, opener=found.opener, goal=found.goal)
    assert (verdict.valid, verdict.total, verdict.worst) == (True, found.total, found.worst)


def nest_everything(monkeypatch, survey_work=0):
    for budget in "WORK_BEFORE_SPLITTING", "WORK_BEFORE_NESTING":
        monkeypatch.setattr(planner, budget, 0)
    monkeypatch.setattr(planner, "SURVEY_WORK", survey_work)


def draft_first(monkeypatch):
    monkeypatch.setattr(anytime, "HEAD_START", 0)
    monkeypatch.setattr(anytime, "PAUSE", 0)
    monkeypatch.setattr(anytime, "ANSWERS_PER_PART", 25)
    monkeypatch.setattr(anytime, "SPARES", 2)
    monkeypatch.setattr(anytime, "WAVES", ((2, {2: 2}, 0.7), (2, {2: 2, 8: 1}, 1.0)))


class Checkpoints(list):
    """The folder and the findings of each. The time is up once `stops` says so of one."""

    def __init__(self, monkeypatch, stops=lambda folder, findings: False, by=session.TimeUpError):
        checkpoint = Results.checkpoint
        self.is_due, self.stops = False, stops
        dispatch = session.Session.dispatch

        def note(results, place, findings):
            checkpoint(results, place, findings)
            folder = "".join(place.partition("/")[1:])
            self.append((folder, findings))
            self.is_due |= self.stops(folder, findings)

        def stoppable(run, next_shard, **options):
            def next_or_stop():
                if self.is_due:
                    self.is_due = False
                    raise by
                return next_shard()

            dispatch(run, next_or_stop, **options)

        monkeypatch.setattr(Results, "checkpoint", note)
        monkeypatch.setattr(session.Session, "dispatch", stoppable)

    def having(self, key):
        return [one for _, findings in self for one in findings if key in one]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """One worker, so that shards run in the order planned."""
    with wordlab.Lab(tmp_path_factory.mktemp("alone"), workers=1) as opened:
        yield opened


@pytest.mark.parametrize(
    ("mode", "goal", "limit", "weighed"),
    [
        ("normal", "total", None, False),
        slow("normal", "lost", 3, True),
        ("hard", "total", 8, True),
        slow("hard", "worst", 6, False),
        slow("strict", "total", 9, False),
        slow("strict", "lost", 3, False),
    ],
)
@pytest.mark.one_in(5)
def test_nested_buckets_give_the_same(lab, alone, monkeypatch, mode, goal, limit, weighed):
    game = game_of(few_letters(1, 40, 40, lengths=(3,)), weighed, mode=mode, max_guesses=limit)
    options = {"goal": goal, "openers": game.guesses[::20], "top": 1}
    plain = alone.solve(game, **options)
    nest_everything(monkeypatch, survey_work=10**6 * weighed)
    written = Checkpoints(monkeypatch)
    nested = lab.solve(game, **options)
    assert outcome(nested) == outcome(plain)
    assert any(folder for folder, _ in written)
    if goal == "total":
        least = min(naive(game).total(opener) for opener in options["openers"])
        assert (nested.total or math.inf) == least


def test_a_bucket_that_takes_too_long_comes_back_however_little_work_it_is():
    workspace = Workspace(wordlab.load_game())
    hurried, patient = (Problem((), Stage("total", 6), 1 << 20, seconds) for seconds in (0, None))
    [large] = hurried.work(proof.buckets, "fuzzy", [(0, IMPOSSIBLE, False)], 10**15)(workspace)
    assert isinstance(large, LargeBucket)
    [small] = patient.work(proof.buckets, "salet", [(1, IMPOSSIBLE, False)], 10**15)(workspace)
    assert small.solved


def test_a_stop_inside_a_bucket_loses_nothing_that_was_found(alone, tmp_path, monkeypatch):
    game = game_of(few_letters(1, 60, 60, lengths=(3,)))
    options = {"openers": game.guesses[0]}
    whole, stops, count = alone.solve(game, **options), 0, itertools.count(1)
    nest_everything(monkeypatch)
    monkeypatch.setattr(anytime, "HEAD_START", math.inf)
    written = Checkpoints(monkeypatch, lambda folder, _: bool(folder) and next(count) % 10 == 0)
    with wordlab.Lab(tmp_path, workers=1) as lab:
        bounds = []
        while (found := lab.solve(game, **options)).status != "proven":
            stops += 1
            bounds.append(found.lower_bound)
    assert outcome(found) == outcome(whole)
    assert stops > 1
    assert [*bounds, whole.total] == sorted([*bounds, whole.total])
    assert max(folder.count("/") for folder, _ in written) > 2
    settled = [(at, one["opener"]) for at, some in written for one in some if one.get("exact")]
    assert len(settled) == len(set(settled))
    assert not list(tmp_path.glob("_work/solve-*/**/*.checkpoint"))


QUESTIONS = [
    ("normal", 6, {}),
    slow("hard", 4, {"top": 2}),
    slow("strict", 5, {}),
    ("normal", 6, {"goal": "worst"}),
    slow("hard", 2, {"goal": "lost"}),
    slow("normal", 5, {"opening_words": 2}),
    slow("normal", 3, {"opening_words": 2, "goal": "lost"}),
]


@pytest.mark.parametrize(("mode", "limit", "options"), QUESTIONS)
@pytest.mark.one_in(4)
def test_a_tree_comes_first_and_only_improves(alone, tmp_path, monkeypatch, mode, limit, options):
    game = game_of(sampled(7, 45, 55), weighed=mode == "hard", mode=mode, max_guesses=limit)
    whole, seen, goal = alone.solve(game, **options), [], options.get("goal", "total")
    draft_first(monkeypatch)
    drafted = {"tree", "spare", "trees"}
    Checkpoints(monkeypatch, lambda _, found: any(drafted & one.keys() for one in found))
    with wordlab.Lab(tmp_path / "out", workers=1) as lab:
        while (found := lab.solve(game, **options)).status != "proven":
            assert found.status == "upper_bound"
            assert found.lower_bound <= whole.lower_bound <= getattr(found, goal)
            assert_real(game, found, tmp_path)
            seen.append(found)
    assert outcome(found) == outcome(whole)
    assert "proven" not in seen[0].openers["status"].to_pylist()
    figures, bounds = [getattr(one, goal) for one in seen], [one.lower_bound for one in seen]
    assert (figures, bounds) == (sorted(figures, reverse=True), sorted(bounds))


def test_the_bound_is_raised_before_any_total_is_exact(tmp_path, monkeypatch):
    game, notes = game_of(few_letters(2, 150, 150, "abcde")), []
    draft_first(monkeypatch)
    monkeypatch.setattr(anytime, "WAVES", ((1, {}, 1.0),))
    monkeypatch.setattr(planner.Planner, "next_shard", Mock(side_effect=session.TimeUpError))
    with wordlab.Lab(tmp_path, workers=1, progress=lambda now: notes.append(now.note)) as lab:
        found = lab.solve(game)
    surveyed = 3 * 150 - max(len(oracle.buckets(g, game.answers)) + 1 for g in game.guesses)
    assert surveyed + 1 < found.lower_bound <= found.total
    gap = found.total - found.lower_bound
    assert notes[-1].startswith(
        f"best {found.opener} {found.total}, at least {found.lower_bound}, gap {gap}"
    )


def test_a_bucket_that_was_too_much_for_the_waves_is_redrafted_with_more_work(
    tmp_path, monkeypatch
):
    def total(last_widths):
        monkeypatch.setattr(anytime, "LAST_WIDTHS", last_widths)
        with wordlab.Lab(tmp_path / str(len(last_widths)), workers=1) as lab:
            return lab.solve(game, openers=opener).total

    answers = shipped("wordle-answers")[::3]
    game, opener = wordlab.load_game(answers=answers, guesses=answers), answers[0]
    best = wordlab.Lab(tmp_path / "proof", workers=1).solve(game, openers=opener).total
    draft_first(monkeypatch)
    for name, value in {"REDRAFT_WORK": 1, "LAST_START": 0, "LAST_EFFORT": 10**9}.items():
        monkeypatch.setattr(anytime, name, value)
    monkeypatch.setattr(planner.Planner, "next_shard", Mock(side_effect=session.TimeUpError))
    assert total({}) > best
    assert total({512: 1}) == best


@pytest.mark.parametrize("mode", MODES)
def test_an_opener_that_loses_a_family_has_no_tree(mode):
    verdicts = set()
    for seed, limit in enumerate([3, 4, 4, 5]):
        game = game_of(families(seed, 11, 18, 2, "abcdefgh", 3), mode=mode, max_guesses=limit)
        workspace = Workspace(game)
        solver, totals = Solver(workspace, 1 << 20, limit), naive(game).totals()
        for opener, total in totals.items():
            verdicts.add((loses_a_family(solver, workspace.start, opener), total == math.inf))
    assert {(True, True), (False, False)} <= verdicts
    assert (True, False) not in verdicts


@pytest.mark.parametrize("sift_work", [0, 10**6])
def test_drafts_that_find_no_tree_prove_that_there_is_none(tmp_path, monkeypatch, sift_work):
    monkeypatch.setattr(anytime, "SIFT_WORK", sift_work)
    game = game_of(families(1, 10, 14, 1, "abcdefghijkl", 3), mode="hard", max_guesses=3)
    assert naive(game).total() == math.inf
    draft_first(monkeypatch)
    monkeypatch.setattr(anytime, "FIRST_DRAFT_WORK", 1)
    written = Checkpoints(monkeypatch)
    assert wordlab.Lab(tmp_path, workers=1).solve(game).status == "impossible"
    assert written.having("refuted")


def test_unfinished_work_is_seen_until_the_job_finishes(alone, tmp_path, monkeypatch):
    lists, out = sampled(9, 60, 70), tmp_path / "results"
    game = game_of(lists, weighed=True)
    alone.solve(game)
    draft_first(monkeypatch)
    written = Checkpoints(monkeypatch, lambda _, found: "tree" in found[0], KeyboardInterrupt)
    with wordlab.Lab(out, workers=1) as lab:
        with pytest.raises(KeyboardInterrupt, match="Best found, not proven"):
            lab.solve(game)
        (first,) = written.having("tree")
        total, (job,) = game.tree(first["tree"]).total, lab.jobs()
        assert (job["finished"], job["best"]["total"]) == (False, total)
        assert 0 < (least := job["best"]["lower_bound"]) < total
        listed = " ".join(call("jobs", "--out", out).stdout.split())
        assert all(word in listed for word in ("proven", f"{total:,}", f"{least:,}"))
        rows = lab.query(
            "SELECT guess, status, total, sum(len(path) * weight) AS counted FROM unproven "
            "JOIN unproven_trees USING (job) JOIN weights USING (job, answer) GROUP BY ALL"
        )
        assert [*rows.to_pylist()[0].values()] == [first["opener"], "upper_bound", total, total]
        assert not {"solutions", "trees"} & tables(out).keys()
        (group,) = gather(Results(out))["groups"]
        assert [(row["status"], row["total"]) for row in group["searches"]] == [
            ("upper_bound", total)
        ]
        assert "not proven" in group["trees"][0]["label"]
        assert lab.solve(game, time_limit=0).tree == first["tree"]
        written.stops = lambda *_: False
        lab.solve(game)
        assert "best" not in lab.jobs()[0]
    assert not {"unproven", "unproven_trees"} & tables(out).keys()


def test_the_reason_for_no_tree_waits_for_a_run_with_time_for_it(tmp_path):
    game = game_of(sampled(7, 45, 55), max_guesses=2)
    with wordlab.Lab(tmp_path, workers=1) as lab:
        hurried = lab.solve(game, openers=game.guesses[0], time_limit=0)
        assert (hurried.status, hurried.unwinnable) == ("impossible", None)
        assert lab.solve(game, openers=game.guesses[0]).unwinnable
        assert len(lab.table("unwinnable"))


@pytest.mark.system
def test_a_killed_worker_and_command_inside_a_bucket_change_nothing(tmp_path):
    """The opener says next to nothing, so that all the work is in one bucket."""
    lists = sampled(1, 1000, 1500)
    answers = write_words(tmp_path / "answers.txt", lists.answers)
    guesses = write_words(tmp_path / "guesses.txt", [*lists.guesses, "qéééé"])
    proof = ["solve", "--answers", answers, "--guesses", guesses, "--opener", "qéééé"]
    call(*proof, "--out", tmp_path / "undisturbed", "--workers", 1)
    hurried = (
        "from wordlab.jobs.solve.planning import batches, planner; "
        "planner.WORK_BEFORE_NESTING = planner.WORK_BEFORE_SPLITTING = 20_000; "
        "batches.BATCH_GROWTH, batches.LEAST_BATCH_SECONDS = 1, 0"
    )
    out = tmp_path / "results"

    def inside():
        return len(list(out.glob("_work/solve-*/total-6/*/*.checkpoint")))

    with Cluster(tmp_path) as cluster:
        where = "--scheduler", cluster.start(workers=2).address
        with SteppedProof(*proof, *where, folder=tmp_path, setup=hurried) as client:
            client.step_until(inside)
            cluster.workers[0].kill()
            count = inside()
            client.step_until(lambda: inside() > count + 5)
            client.kill()
        assert inside()
        call(*proof, *where, "--out", out)
    assert tables(out) == tables(tmp_path / "undisturbed")


def test_a_draft_that_runs_out_of_work_says_how_many_buckets_are_open():
    workspace, problem = Workspace(wordlab.load_game()), Problem((), Stage("total", 6), 1 << 22)
    [brief], [longer], [whole] = (
        problem.work(draft, "salet", 1, work)(workspace) for work in (100, 2000, None)
    )
    assert brief.open > longer.open > 0
    assert len(whole.tree) == 2315
