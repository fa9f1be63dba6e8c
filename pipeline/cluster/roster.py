"""Who is in the cluster, and whether they run our code."""

import pkgutil
import time
from typing import Any, NamedTuple

from distributed import Client
from distributed.system import MEMORY_LIMIT

from wordlab.errors import RunError
from wordlab.identity import IDENTITY

REFRESH_SECONDS = 0.5
REPLY_SECONDS = 30
# The probe is a function of the standard library, so that it runs where wordlab is missing.
PROBE = (pkgutil.resolve_name, "wordlab.identity:IDENTITY")


class Member(NamedTuple):
    threads: int
    memory: int


class Roster:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.members: dict[str, Member] = {}
        self._refreshed = -REFRESH_SECONDS
        try:
            identity = client.run_on_scheduler(*PROBE)
        except (ImportError, AttributeError) as error:
            identity = error
        except OSError as error:
            raise self.lost() from error
        _vet("The scheduler", identity)

    @property
    def threads(self) -> int:
        return sum(member.threads for member in self.members.values())

    def refresh(self, now: bool = False) -> None:
        """Take in the workers that have joined, and drop those that have gone."""
        if not now and time.monotonic() < self._refreshed + REFRESH_SECONDS:
            return
        workers = self._ask_scheduler()
        self.members = {name: self.members[name] for name in self.members if name in workers}
        if joined := [name for name in workers if name not in self.members]:
            for name, identity in self._probe(joined).items():
                if not isinstance(identity, OSError | KeyError):  # else it has gone again
                    _vet(f"The worker {name}", identity)
                    memory = workers[name]["memory_limit"] or MEMORY_LIMIT
                    self.members[name] = Member(workers[name]["nthreads"], memory)
        self._refreshed = time.monotonic()

    def wait_for_workers(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.members:
            if time.monotonic() > deadline:
                raise RunError(
                    f"The scheduler has had no worker for {seconds:g} s. Start some with "
                    "`dask worker ADDRESS`, or allow longer with --wait SECONDS."
                )
            time.sleep(0.1)
            self.refresh(now=True)

    def lost(self) -> RunError:
        return RunError(
            "The connection to the scheduler was lost. What was stored is intact: "
            "start the scheduler again, and the same command will go on from there."
        )

    def _ask_scheduler(self) -> dict[str, Any]:
        scheduler = self.client.scheduler
        if self.client.status != "running" or scheduler is None:
            raise self.lost()
        try:
            info = self.client.sync(
                scheduler.identity, n_workers=-1, callback_timeout=REPLY_SECONDS
            )
        except (OSError, RuntimeError) as error:
            raise self.lost() from error
        return dict(info["workers"])

    def _probe(self, workers: list[str]) -> dict[str, Any]:
        try:
            return dict(self.client.run(*PROBE, workers=workers, on_error="return"))
        except OSError as error:
            raise self.lost() from error


def _vet(who: str, identity: object) -> None:
    if isinstance(identity, BaseException):
        raise RunError(
            f"{who} cannot import wordlab ({identity}). "
            f"Install wordlab {IDENTITY} in its environment, and restart it."
        )
    if identity != IDENTITY:
        raise RunError(
            f"{who} runs wordlab {identity}, and this is {IDENTITY}. "
            "Install the same code everywhere, and restart it."
        )
