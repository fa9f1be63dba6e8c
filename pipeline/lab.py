"""The Python face of every job. The commands are thin wrappers over it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa
import pyarrow.compute as pc
from dask.utils import parse_bytes

from wordlab.engine.workspace import Workspace
from wordlab.inputs.turns import position_after
from wordlab.jobs.evaluate import EvaluateJob
from wordlab.jobs.grid import Axis, GridJob, best_cell_first
from wordlab.jobs.matrix import MatrixJob
from wordlab.jobs.progress import Progress
from wordlab.jobs.rank import RankJob, best_first
from wordlab.jobs.runner import JobRun, Runner
from wordlab.jobs.solve.job import Solution, SolveJob
from wordlab.jobs.solve.run import solve
from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.metrics import metric_name
from wordlab.store.results import Results
from wordlab.strategies.base import Strategy
from wordlab.strategies.catalogue import load_strategies
from wordlab.strategies.replay import Optimal, ReplayedTree
from wordlab.strategies.spec import Sweep

if TYPE_CHECKING:
    from distributed import Client

    from wordlab.cluster.dispatch import Dispatcher

MAX_REPEATS, MAX_WORKERS = 100_000, 4096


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
        _require("--workers", workers, 1, MAX_WORKERS)
        _require("--wait", wait, 0)
        self._workers, self._scheduler, self._client = workers, scheduler, client
        self._memory, self._wait, self._dashboard = _bytes(memory), wait, dashboard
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

    def rank(
        self,
        game: Game,
        *,
        by: str = "expected_remaining",
        top: int | None = None,
        openers: Iterable[str] | None = None,
    ) -> pa.Table:
        """Rows of `openers`, best first."""
        _require("--top", top, 1)
        job, metric, named = RankJob(game), metric_name(by), _named(Position.start(game), openers)
        with self:
            self._runner.run([job])
        rows = self._runner.read(job, "openers")
        if named:
            rows = rows.filter(pc.is_in(rows["guess"], pa.array(named)))
        return best_first(rows, metric).slice(0, min(top or len(rows), len(rows)))

    def evaluate(
        self,
        game: Game,
        strategies: str | Sequence[str],
        *,
        sweep: Sweep | None = None,
        seed: int = 0,
        repeats: int = 1,
    ) -> pa.Table:
        """Play every answer, and return a row of `summary` for each strategy, in the order given.

        `sweep` maps parameters to lists of values; each strategy is played at every combination.
        """
        _require("--seed", seed, 0, 2**63 - 1)
        _require("--repeats", repeats, 1, MAX_REPEATS)
        loaded = load_strategies(strategies, game, sweep or {})
        with self:
            jobs = [EvaluateJob(game, self._playable(game, s), seed, repeats) for s in loaded]
            self._runner.run(jobs)
        return pa.concat_tables(self._runner.read(job, "summary") for job in jobs)

    def grid(
        self, game: Game, *, filter: str = "exact", green: Axis = "0-5", four: Axis = "0-8"
    ) -> pa.Table:
        """Blurdle's threshold search: rows of `grid`, best first."""
        job = GridJob.over(game, filter, green, four)
        with self:
            self._runner.run([job])
        return best_cell_first(self._runner.read(job, "grid"))

    def solve(
        self,
        game: Game,
        *,
        openers: Iterable[str] | None = None,
        top: int | None = None,
        every: bool = False,
        bound: int | None = None,
        after: Sequence[str] = (),
        time_limit: float | None = None,
    ) -> Solution:
        """Optimal play from the start, or `after` some turns written WORD:REPLY.

        Exact totals are found for the `top` best candidates or for `every` one. By default that is
        all the `openers` named, or else the single best of all. Only totals below `bound` count.
        """
        _require("--top", top, 1)
        _require("--bound", bound, 1, 10**8)
        _require("--time-limit", time_limit, 0)
        if every and top:
            raise InputError("Give --top or --all, not both.")
        position = position_after(game, [after] if isinstance(after, str) else after)
        named = _named(position, openers)
        top = top or (None if every or named else 1)
        if top and top >= len(named or game.guesses):
            top = None
        with self:
            job = SolveJob(game, position, named, top, bound)
            return solve(self._runner, job, self._memory, time_limit)

    def table(self, name: str, job: str | None = None) -> pa.Table:
        """A stored table, or one job's rows of it."""
        return self._results.read(name, job or "")

    def jobs(self) -> list[dict[str, Any]]:
        """Finished and partial jobs, with their parameters and progress."""
        return self._results.jobs()

    def remove(self, job: str) -> None:
        """Delete a job's rows and checkpoints."""
        self._results.remove(job)

    def _playable(self, game: Game, strategy: Strategy) -> Strategy:
        if not isinstance(strategy, Optimal):
            return strategy
        tree = self.solve(game, openers=strategy.opener).tree
        if tree is None:
            raise InputError(
                f"{strategy} cannot be played: no tree wins every game of {game.name} "
                f"within {game.max_guesses} guesses. Raise --max-guesses."
            )
        return ReplayedTree(strategy.spec, strategy.opener, tree)

    def _connect(self) -> "Dispatcher":
        # Imported here, so that reading stored results does not wait for distributed to load.
        from wordlab.cluster.connection import connect
        from wordlab.cluster.dispatch import Dispatcher

        if self._dispatcher is None:
            client = self._client or connect(
                self._scheduler, self._workers, self._dashboard, self._stack
            )
            self._dispatcher = Dispatcher(client, self._wait, Workspace)
            self._stack.callback(self._dispatcher.release)
        return self._dispatcher


def _named(position: Position, openers: Iterable[str] | None) -> tuple[str, ...] | None:
    if openers is None:
        return None
    words = [openers] if isinstance(openers, str) else list(openers)
    if not words:
        raise InputError("The list of openers is empty.")
    return tuple(sorted({legal_guess(position, word) for word in words}))


def _require(option: str, value: float | None, least: int, most: float = float("inf")) -> None:
    if value is not None and not least <= value <= most:
        span = f"at least {least}" if most == float("inf") else f"from {least} to {most:,}"
        raise InputError(f"{option} must be {span}, not {value}.")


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
