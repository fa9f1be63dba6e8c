"""One-step metrics of every opener."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordlab.engine.workspace import Workspace
from wordlab.inputs.asking import named_openers
from wordlab.inputs.requests import RankOptions
from wordlab.jobs.base import Columns, Part, PlannedJob, spans
from wordlab.kernels.lanes import LANES
from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position
from wordlab.model.metrics import METRICS, TIES, metric_name
from wordlab.strategies.catalogue import load_strategy
from wordlab.strategies.spec import Spec, specs
from wordlab.strategies.splits import readable_measures

PAIRS_PER_SHARD = 16_000_000
USUAL_TOP = 10


class RankJob(PlannedJob):
    kind = "rank"
    tables = ("openers",)

    def parts(self) -> list[Part]:
        step = LANES * max(1, PAIRS_PER_SHARD // (LANES * len(self.game.answers)))
        blocks, writer = spans(len(self.game.guesses), step), self.writer("openers")
        return [Part(writer, i, _openers, (block,)) for i, block in enumerate(blocks)]


def _openers(workspace: Workspace, block: range) -> Columns:
    guesses, answers = np.arange(block.start, block.stop), len(workspace.columns)
    return {
        "guess": workspace.game.guesses[block.start : block.stop],
        "is_answer": np.isin(guesses, workspace.columns),
        **readable_measures(workspace.measure(guesses, np.arange(answers)), answers),
    }


class Ranking(NamedTuple):
    """Which rows of a `RankJob` are wanted, and what to play from each."""

    metric: str
    named: tuple[str, ...] | None
    top: int | None
    strategy: Spec | None

    @classmethod
    def plan(cls, game: Game, options: RankOptions) -> "Ranking":
        metric, named = metric_name(options.by), named_openers(Position.start(game), options)
        if not options.strategy:
            return cls(metric, named, options.top, None)
        spec, *others = specs(options.strategy)
        if others:
            raise InputError("rank plays one strategy.")
        load_strategy(spec, game)
        return cls(metric, named, options.top or (None if named else USUAL_TOP), spec)

    def select(self, openers: pa.Table) -> pa.Table:
        if self.named:
            openers = openers.filter(pc.is_in(openers["guess"], pa.array(self.named)))
        return best_first(openers, self.metric).slice(
            0, min(self.top or len(openers), len(openers))
        )


def best_first(openers: pa.Table, metric: str) -> pa.Table:
    return openers.sort_by([*METRICS[metric].order, *TIES])
