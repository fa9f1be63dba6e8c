"""One-step metrics of every opener."""

import numpy as np
import pyarrow as pa

from wordlab.engine.workspace import Workspace
from wordlab.jobs.base import Columns, Part, PlannedJob, spans
from wordlab.kernels.lanes import LANES
from wordlab.model.metrics import METRICS, TIES
from wordlab.strategies.splits import readable_measures

PAIRS_PER_SHARD = 16_000_000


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


def best_first(openers: pa.Table, metric: str) -> pa.Table:
    return openers.sort_by([*METRICS[metric].order, *TIES])
