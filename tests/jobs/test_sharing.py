"""How a proof is shared out: in what order, to which thread, and in how large pieces."""

import itertools
import random
from types import SimpleNamespace

import pytest

import wordlab
from wordlab.jobs.solve.known import findings
from wordlab.jobs.solve.known.ledger import Ledger
from wordlab.jobs.solve.planning import batches, planner
from wordlab.jobs.solve.planning.stretches import Stretches, likeliest_first
from wordlab.jobs.solve.work.problem import BATCH_SECONDS, Batch
from wordlab.model.question import Stage

from support import shipped

WORDS = shipped("wordle-guesses")[:1500]


def ledger_of(top, bound=None, mode="normal"):
    return Ledger(wordlab.load_game(answers=WORDS, mode=mode), dict.fromkeys(WORDS, 0), top, bound)


def planner_of(ledger, threads):
    """The work of its shards is their arguments."""
    problem = SimpleNamespace(work=lambda _, *given: given, stage=Stage("total", 6))
    session = SimpleNamespace(threads=lambda: threads)
    search = SimpleNamespace(session=session, problem=problem, ledger=ledger)
    search.record = lambda found: [ledger.enter(one) for one in found]
    return planner.Planner(search)


def test_rivals_go_before_the_rest():
    likely, rivals, rest = likeliest_first(ledger_of(1, 9), 1000)
    assert (likely, sorted(rivals), sorted(rest)) == (WORDS[:102], WORDS[102:1000], WORDS[1000:])
    assert likeliest_first(ledger_of(1, 9))[1] == []


def test_a_table_of_all_openers_goes_by_their_letters():
    *_, rest = likeliest_first(ledger_of(len(WORDS)))
    letters = [frozenset(word) for word in rest]
    assert sorted(rest) == WORDS[100:]
    assert len(list(itertools.groupby(letters))) == len(set(letters)) < len(letters)


@pytest.mark.parametrize("seed", range(20))
def test_every_opener_is_done_once_and_no_tier_before_an_earlier_one(seed):
    chance = random.Random(seed)
    tiers = [[(tier, i) for i in range(chance.randrange(60))] for tier in range(3)]
    waiting, threads, out, done = Stretches(tiers), chance.randint(1, 9), [], []
    while waiting or out:
        while waiting and len(out) < threads:
            stretch = waiting.take()
            batch = [stretch.openers.popleft() for _ in range(min(5, len(stretch.openers)))]
            begun = {*done, *batch, *(one for _, others in out for one in others)}
            assert begun.issuperset(itertools.chain(*tiers[: stretch.tier]))
            out.append((stretch, batch))
        stretch, batch = out.pop(chance.randrange(len(out)))
        count = chance.randint(1, len(batch))
        done += batch[:count]
        waiting.give_back(stretch, batch[count:])
    assert sorted(done) == [*itertools.chain(*tiers)]


def test_a_thread_goes_on_where_it_left_off_and_far_from_the_others():
    waiting = Stretches([[], range(100)])
    first, second = waiting.take(), waiting.take()
    assert (first.openers.popleft(), second.openers.popleft()) == (0, 50)
    for stretch in first, second:
        waiting.give_back(stretch, [])
        assert waiting.take() is stretch
    assert first.home is not second.home


@pytest.mark.parametrize(
    ("top", "bound", "threads", "seconds"),
    [
        (len(WORDS), None, 2, 60),
        (len(WORDS), None, 100, 5),
        (1, 9, 100, 5),
        (1, None, 2, BATCH_SECONDS),  # it may yet set a cut-off
    ],
)
def test_an_opener_is_left_whole_unless_the_job_would_wait_for_it(top, bound, threads, seconds):
    plan = planner_of(ledger_of(top, bound), threads)
    first = plan.next_shard()
    first.receive(Batch([findings.Bound(first.work[0][0], 1)], seconds=1))
    *_, work, patience = plan.next_shard().work
    assert patience * BATCH_SECONDS == pytest.approx(seconds, rel=0.01)
    assert work == pytest.approx(
        patience * planner.WORK_BEFORE_SPLITTING * (4 if patience > 1 else 1)
    )


@pytest.mark.parametrize(
    ("mode", "expected"), [("normal", [[4], [3], [0, 1, 2]]), ("hard", [[4], [3], [0], [1], [2]])]
)
def test_small_buckets_share_a_shard_in_normal_mode(mode, expected):
    plan = planner_of(ledger := ledger_of(1, mode=mode), 8)
    sizes = [90, 60, 5, 150, 700]
    ledger.enter(findings.Split(WORDS[0], 0, [(i, n, n, False) for i, n in enumerate(sizes)]))
    shards = iter(lambda: plan._branch(alone=False), None)
    assert [[reply for reply, *_ in shard.work[1]] for shard in shards] == expected


def test_a_shard_of_a_nested_search_keeps_to_its_worker():
    inner = planner_of(ledger_of(1), 2).next_shard()
    assert planner.BranchSearch._while_wanted(SimpleNamespace(), inner).home is inner.home


def test_quick_openers_go_out_in_larger_batches_the_more_are_out(monkeypatch):
    monkeypatch.setattr(batches, "THREADS_KEPT_BUSY", 4)
    plan = planner_of(ledger_of(1, 9), 1000)
    first = plan.next_shard()
    first.receive(Batch([findings.Bound(first.work[0][0], 9)], batches.LEAST_BATCH_SECONDS / 4.1))
    sizes = [len(plan.next_shard().work[0]) for _ in range(9)]
    assert sizes == [4, 4, 4, 4, 4, 5, 6, 7, 8]


def test_the_first_openers_of_a_long_job_are_left_whole_too():
    assert planner_of(ledger_of(1, 9), 2).next_shard().work[-1] == planner.MOST_PATIENCE


def test_the_last_opener_of_a_wide_job_is_as_patient_as_the_others():
    plan = planner_of(ledger_of(len(WORDS)), 256)
    for shard in iter(plan.next_shard, None):
        shard.receive(Batch([findings.Bound(word, 1, True) for word in shard.work[0]], 0.1))
    assert shard.work[2] > 3 * planner.WORK_BEFORE_SPLITTING


def test_many_last_openers_are_not_all_shared_out_at_once():
    plan = planner_of(ledger_of(1), len(WORDS) + 2)
    works = [shard.work[2] for shard in iter(plan.next_shard, None)]
    assert works[0] == pytest.approx(100_000)
    assert works[39] == pytest.approx(10 * works[0], rel=0.01)


@pytest.mark.parametrize("seed", range(10))
def test_the_least_bound_follows_every_finding(seed):
    chance, words = random.Random(seed), WORDS[:20]
    totals = {word: chance.randint(50, 100) for word in words}
    ledger = Ledger(ledger_of(1).game, {w: chance.randrange(50) for w in words}, 3, seed * 10 + 45)
    while unsettled := [*filter(ledger.is_open, words)]:
        total = min(totals[word := chance.choice(unsettled)], chance.randrange(150))
        ledger.enter(findings.Bound(word, total, total == totals[word]))
        assert ledger.least() == min(*ledger.lower.values(), ledger.bound)
