"""The Python face of every job. The commands are thin wrappers over it."""

import warnings
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar, cast

import pyarrow as pa
from dask.utils import parse_bytes

from wordlab.engine.workspace import Workspace
from wordlab.inputs.asking import ask
from wordlab.inputs.declaring import Arguments, Given, takes
from wordlab.inputs.requests import (
    EvaluateOptions,
    GridOptions,
    RankOptions,
    RunOptions,
    SolveOptions,
    TreeOutputs,
)
from wordlab.jobs.evaluate import EvaluateJob, plan_evaluation
from wordlab.jobs.grid import GridJob, best_cell_first
from wordlab.jobs.matrix import MatrixJob
from wordlab.jobs.progress import Progress
from wordlab.jobs.rank import Ranking, RankJob
from wordlab.jobs.runner import JobRun, Runner
from wordlab.jobs.solve.job import Solution
from wordlab.jobs.solve.run import solve
from wordlab.model.errors import InputError, WordlabWarning
from wordlab.model.game import Game
from wordlab.model.tree import Tree
from wordlab.outputs.file import keeping_inputs
from wordlab.outputs.treefile import check_outputs, write_tree
from wordlab.store.results import Results
from wordlab.strategies.base import Strategy
from wordlab.strategies.catalogue import load_strategy
from wordlab.strategies.replay import Optimal, ReplayedTree, unplayable

if TYPE_CHECKING:
    from distributed import Client

    from wordlab.cluster.dispatch import Dispatcher

Result = TypeVar("Result", covariant=True)


class _Method(Protocol[Arguments, Result]):
    def __call__(self, game: Game, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result: ...


def _takes(
    options: Callable[Arguments, Given],
) -> Callable[[Callable[[Any, Game, Given], Result]], _Method[Arguments, Result]]:
    """`takes`, typed for a method that is given a game first."""
    return cast(Any, takes(options))  # type: ignore[no-any-return]


class Lab:
    """A results folder, and the cores or cluster that fill it. Nothing is computed twice.

    Work runs on `client` if one is given, else on the cluster at `scheduler` (an address or a
    scheduler file), else on `workers` local cores. Inside `with`, the connection and the workers'
    tables last from call to call; otherwise each call has its own.
    """

    def __init__(
        self,
        out: str | Path = "results",
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        client: "Client | None" = None,
        memory: int | str | None = None,
        wait: float = 20,
        force: bool = False,
        dashboard: bool = False,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._where = RunOptions(out, force, workers, scheduler, wait, memory, dashboard)
        self._client, self._memory = client, _bytes(memory)
        self._results = Results(out)
        self._runner = Runner(self._results, self._connect, progress or (lambda _: None), force)
        self._stack, self._users = ExitStack(), 0
        self._dispatcher: Dispatcher | None = None

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._dispatcher = None
            self._stack.close()

    @property
    def log(self) -> list[JobRun]:
        """The jobs asked for so far: `job`, `kind`, and whether it was `cached`."""
        return list(self._runner.log)

    def matrix(self, game: Game) -> str:
        """Store every reply in `patterns` and `answers`, and return the job's key."""
        job = MatrixJob(game)
        with self:
            self._runner.run([job])
        return job.key

    @_takes(RankOptions)
    def rank(self, game: Game, options: RankOptions) -> pa.Table:
        """Rows of `openers`, best first. With a `strategy`, also its `summary` from each."""
        job, ranking = RankJob(game), Ranking.plan(game, options)
        with self:
            self._runner.run([job])
            rows = ranking.select(self._runner.read(job, "openers"))
            if ranking.strategy:
                openers = rows["guess"].to_pylist()
                cells = [ranking.strategy.with_parameters({"opener": word}) for word in openers]
                played = self._play(game, [load_strategy(cell, game) for cell in cells])
                for name in played.drop_columns(["game", "job"]).column_names:
                    rows = rows.append_column(name, played[name])
        return rows

    @_takes(EvaluateOptions)
    @keeping_inputs
    def evaluate(self, game: Game, options: EvaluateOptions) -> pa.Table:
        """Play every answer, and return a row of `summary` for each strategy, in the order given.

        `sweep` maps parameters to lists of values; each strategy is played at every combination.
        """
        check_outputs(options)
        rows = self._play(game, plan_evaluation(game, options), options.seed, options.repeats)
        if options.tree:
            _write(options, Tree(self.table("games", rows["job"][0].as_py())["path"].to_pylist()))
        return rows

    @_takes(GridOptions)
    def grid(self, game: Game, options: GridOptions) -> pa.Table:
        """Blurdle's threshold search: rows of `grid`, best first."""
        job = GridJob.over(game, options)
        with self:
            self._runner.run([job])
        return best_cell_first(self._runner.read(job, "grid"))

    @_takes(SolveOptions)
    @keeping_inputs
    def solve(self, game: Game, options: SolveOptions) -> Solution:
        """Optimal play from the start, or `after` some turns written WORD:REPLY.

        Exact totals are found for the `top` best candidates or for `every` one. By default that is
        all the `openers` named, or else the single best of all. Only totals below `bound` count.
        """
        check_outputs(options)
        question = ask(game, options)
        with self:
            solution = solve(self._runner, question, self._memory, options.time_limit)
        _write(options, Tree(solution.tree or ()))
        return solution

    def table(self, name: str, job: str | None = None) -> pa.Table:
        """A stored table, or one job's rows of it."""
        return self._results.read(name, job or "")

    def jobs(self) -> list[dict[str, Any]]:
        """Finished and partial jobs, with their parameters and progress."""
        return self._results.jobs()

    def remove(self, job: str) -> None:
        """Delete a job's rows and checkpoints."""
        self._results.remove(job)

    def _play(
        self, game: Game, strategies: list[Strategy], seed: int = 0, repeats: int = 1
    ) -> pa.Table:
        with self:
            jobs = [EvaluateJob(game, self._playable(game, s), seed, repeats) for s in strategies]
            self._runner.run(jobs)
        return pa.concat_tables(self._runner.read(job, "summary") for job in jobs)

    def _playable(self, game: Game, strategy: Strategy) -> Strategy:
        if not isinstance(strategy, Optimal):
            return strategy
        if not (paths := self.solve(game, openers=strategy.opener).tree):
            raise unplayable(strategy, game)
        return ReplayedTree(strategy.spec, strategy.opener, Tree(paths))

    def _connect(self) -> "Dispatcher":
        # Imported here, so that reading stored results does not wait for distributed to load.
        from wordlab.cluster.connection import connect
        from wordlab.cluster.dispatch import Dispatcher

        if self._dispatcher is None:
            where = self._where
            client = self._client or connect(
                where.scheduler, where.workers, where.dashboard, self._stack, where.wait
            )
            self._dispatcher = Dispatcher(client, where.wait, Workspace)
            self._stack.callback(self._dispatcher.release)
        return self._dispatcher


def _write(options: TreeOutputs, tree: Tree) -> None:
    if options.tree and tree:
        write_tree(Path(options.tree), tree.paths)
    elif options.tree:
        warnings.warn(f"There is no tree to write to {options.tree}.", WordlabWarning, stacklevel=1)


def _bytes(size: int | str | None) -> int | None:
    if size is None:
        return None
    try:
        count = parse_bytes(size) if any(map(str.isdigit, str(size))) else 0
    except (ValueError, OverflowError):
        count = 0
    if count < 1:
        raise InputError(f"--memory must be a size such as 512MB or 4GB, not {size!r}.")
    return count
