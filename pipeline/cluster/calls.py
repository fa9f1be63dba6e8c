"""Asking the scheduler and the workers, any of which may be gone, silent or locked down."""

import asyncio
import concurrent.futures
import re
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from distributed import Client

from wordlab.model.errors import RunError

REPLY_SECONDS = 15
DISALLOWED = re.compile(r"The '(.+)' handler has been explicitly disallowed")

T = TypeVar("T")


class LostSchedulerError(RunError):
    def __str__(self) -> str:
        return (
            "The connection to the scheduler was lost. What was stored is intact: "
            "start the scheduler again, and the same command will go on from there."
        )


def ask_scheduler(client: Client, question: Callable[..., Any], *arguments: Any) -> Any:
    """With a time limit, since a scheduler may fall silent and keep its connections open.

    It is asked twice, because the limit also runs out while this process is suspended.
    """
    for _ in range(2):
        if client.status != "running":
            break
        try:
            return question(*arguments, callback_timeout=REPLY_SECONDS)
        except TimeoutError:
            continue
        except (OSError, RuntimeError) as error:
            raise LostSchedulerError from error
        except ValueError as error:
            refuse_if_blocked("scheduler", error)
            raise
    raise LostSchedulerError


def in_background(client: Client, call: Coroutine[Any, Any, T]) -> concurrent.futures.Future[T]:
    """Whatever involves a worker goes this way, so that no worker can keep the others waiting."""
    return asyncio.run_coroutine_threadsafe(call, client.loop.asyncio_loop)  # type: ignore[union-attr]


def refuse_if_blocked(role: str, error: object) -> None:
    """dask reports a blocked handler in words alone."""
    if isinstance(error, Exception) and (found := DISALLOWED.search(str(error))):
        raise blocked(role, found[1]) from None


def blocked(role: str, handler: str) -> RunError:
    return RunError(
        f"The cluster forbids the {role}'s {handler!r} handler, which wordlab needs. Remove it "
        f"from distributed.{role}.blocked-handlers in dask's configuration, and restart the {role}."
    )
