"""Who is in the cluster, and whether they run our code."""

import pkgutil
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from distributed import Client

from wordlab.cluster.identity import IDENTITY, require_same_code
from wordlab.model.errors import InputError, RunError

REFRESH_SECONDS = 0.5
REPLY_SECONDS = 15
# Read through the standard library, so that the question can be put where wordlab is missing.
CODE, MEMORY = "wordlab.cluster.identity:IDENTITY", "distributed.system:MEMORY_LIMIT"


class Member(NamedTuple):
    threads: int
    memory: int


class LostSchedulerError(RunError):
    def __str__(self) -> str:
        return (
            "The connection to the scheduler was lost. What was stored is intact: "
            "start the scheduler again, and the same command will go on from there."
        )


class Roster:
    """`members` are the workers that can take shards now."""

    def __init__(self, client: Client) -> None:
        if client.asynchronous:
            raise InputError("wordlab needs a dask Client made without asynchronous=True.")
        self.client = client
        self.members: dict[str, Member] = {}
        self._statuses: dict[str, str] = {}
        self._refreshed = float("-inf")
        _vet("The scheduler", self._scheduler_code())

    @property
    def threads(self) -> int:
        return sum(member.threads for member in self.members.values())

    def refresh(self, now: bool = False) -> None:
        """Take in the workers that have joined, and drop those that have gone or paused."""
        if not now and time.monotonic() < self._refreshed + REFRESH_SECONDS:
            return
        workers = self._ask(self._describe_cluster)["workers"]
        self._statuses = {name: worker["status"] for name, worker in workers.items()}
        running = self._with_status("running")
        self.members = {name: self.members[name] for name in running if name in self.members}
        self._admit({name: workers[name] for name in running if name not in self.members})
        self._refreshed = time.monotonic()

    def wait_for_workers(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.members:
            if time.monotonic() > deadline:
                raise RunError(self._why_no_workers(seconds))
            time.sleep(0.1)
            self.refresh(now=True)

    def _with_status(self, status: str) -> list[str]:
        return [name for name in self._statuses if self._statuses[name] == status]

    def _why_no_workers(self, seconds: float) -> str:
        if paused := self._with_status("paused"):
            return (
                f"dask has paused the worker {paused[0]} for lack of memory, and there is no other "
                "to use. Start the workers with a higher --memory-limit."
            )
        if silent := self._with_status("running"):
            return (
                f"The scheduler lists the worker {silent[0]}, but gets no answer from it. "
                "Check that it can reach that address, and the worker's --host or --interface."
            )
        return (
            f"The scheduler has had no worker for {seconds:g} s. Start some with "
            "`dask worker ADDRESS`, or allow longer with --wait SECONDS."
        )

    def _admit(self, workers: dict[str, Any]) -> None:
        codes = self._read_on_workers(CODE, list(workers))
        for name, code in codes.items():
            _vet(f"The worker {name}", code)
        for name, machine_memory in self._read_on_workers(MEMORY, list(codes)).items():
            worker = workers[name]
            memory = worker["memory_limit"] or machine_memory
            self.members[name] = Member(worker["nthreads"], memory)

    def _scheduler_code(self) -> object:
        try:
            return self._ask(self.client.run_on_scheduler, pkgutil.resolve_name, CODE)
        except (ImportError, AttributeError, SyntaxError) as error:
            return error

    def _read_on_workers(self, variable: str, workers: list[str]) -> dict[str, Any]:
        """Its value or the failure to read it, from each of these workers that is still there."""
        if not workers:
            return {}
        read = partial(self.client.run, pkgutil.resolve_name, workers=workers, on_error="return")
        try:
            values = self._ask(read, variable)
        except LostSchedulerError:  # or only a silent worker: the next refresh tells which
            return {}
        return {name: v for name, v in values.items() if not isinstance(v, OSError | KeyError)}

    def _describe_cluster(self, **options: Any) -> Any:
        """`scheduler_info` has no time limit, and hides a failure."""
        if self.client.scheduler is None:
            raise LostSchedulerError
        return self.client.sync(self.client.scheduler.identity, n_workers=-1, **options)

    def _ask(self, question: Callable[..., Any], *arguments: Any) -> Any:
        """With a time limit, since a scheduler may fall silent and keep its connections open.

        It is asked twice, because the limit also runs out while this process is suspended.
        """
        for _ in range(2):
            if self.client.status != "running":
                break
            try:
                return question(*arguments, callback_timeout=REPLY_SECONDS)
            except TimeoutError:
                continue
            except (OSError, RuntimeError) as error:
                raise LostSchedulerError from error
        raise LostSchedulerError


def _vet(who: str, code: object) -> None:
    if isinstance(code, BaseException):
        raise RunError(
            f"{who} cannot import wordlab ({code}). "
            f"Install wordlab {IDENTITY} in its environment, and restart it."
        )
    require_same_code(who, str(code), IDENTITY)
