"""Which shard of a proof to run next, until every candidate is exact or beaten.

Openers go out in batches, and the buckets of a hard one each by themselves. A bucket that is too
much for one shard is searched as a position of its own, with a planner of its own, so all the
workers share it and a stop loses little of it.
"""

from collections import Counter
from dataclasses import replace

from wordlab.cluster.shard import Shard
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve.known.findings import BucketBound, Findings
from wordlab.jobs.solve.known.ledger import HardOpener, Ledger
from wordlab.jobs.solve.planning.batches import Batches, least_seconds
from wordlab.jobs.solve.planning.session import Search
from wordlab.jobs.solve.planning.stretches import likeliest_first
from wordlab.jobs.solve.work import proof
from wordlab.jobs.solve.work.problem import BATCH_SECONDS, Work
from wordlab.kernels.gaps import LARGE, ROUNDS, SHALLOW_SHARES, STRIDE
from wordlab.model.question import Stage

# In the search's units of work, of which it does about a million a second.
WORK_BEFORE_SPLITTING = 2_000_000
MOST_PATIENCE = 30  # times that, so that a stop loses little
FAST_CORE = 4  # times as much work a second; a longer patience is left to the clock
LATENESS = 0.05  # of a job's time: how long its last openers may keep the other cores idle
WORK_BEFORE_NESTING = 4_000_000
SURVEY_WORK = 1_000_000
ANSWERS_TOGETHER = 200  # of the small buckets in one shard
SHARDS_OF_A_SPLIT = 4  # at the least
LIKELY_RIVALS = 1000  # under a bound, where any opener below it is news


class Planner:
    def __init__(self, search: Search, rivals: int = 0) -> None:
        self.search, self.ledger = search, search.ledger
        tiers = likeliest_first(self.ledger, rivals)
        self.batches = Batches(search, tiers, self._settle, self._is_due)
        self.branches_out: set[tuple[str, int]] = set()
        self.nested: dict[tuple[str, int], BranchSearch] = {}

    def next_shard(self) -> Shard | None:
        """Branches of one opener prune each other best in turn, so only idle cores double up."""
        shard = self._of_nested() or self._branch(alone=True) or self.batches.next_shard()
        return shard or self._branch(alone=False)

    def _is_due(self, opener: str) -> bool:
        return self.ledger.is_open(opener) and opener not in self.ledger.splits

    def _settle(self, openers: list[str]) -> Work:
        patience = self._patience()
        if len(self.batches.waiting) >= self.search.session.threads() - 1:  # no core is idle
            patience = max(1, patience)
        work = int(WORK_BEFORE_SPLITTING * patience * (FAST_CORE if patience > 1 else 1))
        return self.search.problem.work(
            proof.settle, openers, self.ledger.beta, work, max(1, patience)
        )

    def _patience(self) -> float:
        """In times that of a batch. Sharing out an opener wastes work, so it is left whole unless
        the job would end late for it. But one that may yet set a cut-off is shared out early."""
        at_once = min(self.search.session.threads(), self.batches.out + self.batches.openers_done)
        seconds = least_seconds(at_once * SHARDS_OF_A_SPLIT)
        if not self.ledger.has_losers or self._shares_gaps():
            spent, left = self.batches.seconds()
            seconds = max(seconds, left / 3, (spent + left) * LATENESS)
        return min(MOST_PATIENCE, seconds / BATCH_SECONDS)

    def _shares_gaps(self) -> bool:
        """As the search does: see `kernels.search.asking`."""
        is_total = self.search.problem.stage.cost == "total"
        return is_total and self.ledger.game.mode == "normal" and self.ledger.beta < IMPOSSIBLE

    def _of_nested(self) -> Shard | None:
        for branch, search in list(self.nested.items()):
            if search.is_wanted() and (shard := search.next_shard()):
                return shard
            if not search.is_wanted():
                del self.nested[branch]
                self.branches_out.remove(branch)
        return None

    def _branch(self, alone: bool) -> Shard | None:
        busy = Counter(opener for opener, _ in self.branches_out)
        for opener, split in self.ledger.splits.items():
            if not self.ledger.is_open(opener) or (alone and busy[opener]):
                continue
            # In turn, the smallest raise the bound most cheaply. Side by side, the largest is the
            # one that the others would be left waiting for.
            sign = 1 if alone and not self._shares_gaps() else -1
            waiting = [
                (split.asked[reply], sign * branch.size, reply)
                for reply, branch in split.branches.items()
                if not branch.solved and (opener, reply) not in self.branches_out
            ]
            if waiting:
                return self._branch_shard(opener, self._together(split, sorted(waiting)))
        return None

    def _together(self, split: HardOpener, waiting: list[tuple[int, int, int]]) -> list[int]:
        """The first bucket, and the next of its round while they are few answers in all. Outside
        normal mode even a small one may take long, or put the opener out."""
        (rounds, _, first), size, replies = waiting[0], 0, list[int]()
        for its_rounds, _, reply in waiting if self.ledger.game.mode == "normal" else ():
            size += split.branches[reply].size
            if its_rounds > rounds or size > ANSWERS_TOGETHER or reply in split.large:
                break
            replies.append(reply)
        return replies or [first]

    def _begin_round(self, opener: str, reply: int) -> bool:
        """Set the bucket's aim. Returns whether to search it only shallowly."""
        split = self.ledger.splits[opener]
        branch, rounds = split.branches[reply], split.asked[reply]
        split.asked[reply], split.aims[reply] = rounds + 1, IMPOSSIBLE
        if not self._shares_gaps() or branch.size < LARGE or rounds > ROUNDS:
            return False
        if rounds:  # a total is about three times its bucket's weight
            split.aims[reply] = branch.total + branch.total // (3 * STRIDE) + 1
            return False
        others = (b for b in split.branches.values() if not split.asked[b.reply])
        size = branch.size + sum(b.size for b in others if b.size >= LARGE and not b.solved)
        gap = (self.ledger.beta - split.total) * SHALLOW_SHARES
        split.aims[reply] = branch.total + gap * branch.size // size + 1
        return True

    def _branch_shard(self, opener: str, replies: list[int]) -> Shard | None:
        def receive(findings: Findings) -> None:
            self.branches_out -= branches
            self.search.record(findings)

        self.branches_out |= (branches := {(opener, reply) for reply in replies})
        asked = []
        for reply in replies:
            shallow = self._begin_round(opener, reply)
            if reply in self.ledger.splits[opener].large and not shallow:
                self.nested[opener, reply] = BranchSearch(self.search, opener, reply)
                return self.nested[opener, reply].next_shard()
            asked.append((reply, self.ledger.bucket_beta(opener, reply), shallow))
        work = self.search.problem.work(proof.buckets, opener, asked, WORK_BEFORE_NESTING)
        return Shard("bucket", work, receive, lambda: self.ledger.is_open(opener))


class BucketSearch(Search):
    """Finds the alphabetically first of a bucket's best guesses, if their total is below `beta`."""

    floor, ties = 0, True  # a known bound on its total; whether it matters which guess is found

    def __init__(
        self, parent: Search, opener: str, reply: int, beta: int, stage: Stage, within: str
    ) -> None:
        self.session, self.beta = parent.session, beta
        self.problem = replace(parent.problem.after(opener, reply), stage=stage)
        self.folder = self.session.checkpoints.folder(within, opener, reply)
        self._planner: Planner | None = None
        self._is_begun = False

    def next_shard(self) -> Shard | None:
        if not self._is_begun:
            self._is_begun = True
            is_total_known = self.ties and self.beta < IMPOSSIBLE  # so no draft would cut more
            work = self.problem.work(proof.survey_bucket, 0 if is_total_known else SURVEY_WORK)
            return Shard("survey", work, self._begin)
        return self._planner.next_shard() if self._planner else None

    def record(self, findings: Findings) -> None:
        self.session.checkpoints.write(findings, self.folder)
        for finding in findings:
            self.ledger.enter(finding)

    def _begin(self, survey: proof.BucketSurvey) -> None:
        bounds = {guess: max(least, self.floor) for guess, least in survey.bounds.items()}
        self.ledger = Ledger(self.session.job.game, bounds, 1, self.beta, ties=self.ties)
        self.ledger.cut_off(survey.drafted + 1)
        for finding in self.session.checkpoints.read(self.folder)[()]:
            self.ledger.enter(finding)
        self._planner = Planner(self)


class BranchSearch(BucketSearch):
    """For the total of an opener. It follows the opener's cut-off, and passes its bound back up."""

    def __init__(self, parent: Search, opener: str, reply: int) -> None:
        beta = parent.ledger.bucket_beta(opener, reply)
        super().__init__(parent, opener, reply, beta, parent.problem.stage, parent.folder)
        self.floor, self.ties = parent.ledger.splits[opener].branches[reply].total, False
        self._parent, self._branch = parent, (opener, reply)

    def is_wanted(self) -> bool:
        return self._parent.ledger.is_bucket_open(*self._branch)

    def next_shard(self) -> Shard | None:
        if self._planner and (beta := self._parent.ledger.bucket_beta(*self._branch)) < self.beta:
            self.beta = beta
            self.ledger.cut_off(beta)
            self._pass_up()
        shard = super().next_shard() if self.is_wanted() else None
        return shard and self._while_wanted(shard)

    def _while_wanted(self, shard: Shard) -> Shard:
        def receive(result: object) -> None:
            if self.is_wanted():
                shard.receive(result)

        return replace(
            shard, receive=receive, is_wanted=lambda: self.is_wanted() and shard.is_wanted()
        )

    def record(self, findings: Findings) -> None:
        super().record(findings)
        self._pass_up()

    def _begin(self, survey: proof.BucketSurvey) -> None:
        super()._begin(survey)
        self._pass_up()

    def _pass_up(self) -> None:
        """Some guess must be played, so the least of their bounds holds for the bucket. It is the
        total once a guess is known to reach it."""
        least = min(min(self.ledger.lower.values()), IMPOSSIBLE)
        is_solved = any(total == least for total, _ in self.ledger.ranking[:1])
        if is_solved or least > self.floor:
            self.floor = least
            self._parent.record([BucketBound(*self._branch, least, is_solved)])
        if not self.is_wanted():
            self.session.checkpoints.clear(self.folder)
