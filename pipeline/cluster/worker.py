"""How a worker runs a shard, and stops it when nobody wants it any more."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from distributed import Worker, get_worker
from distributed.core import Status

from wordlab.cluster.identity import IDENTITY, require_same_code
from wordlab.cluster.shard import Context
from wordlab.model.errors import RunError, StoppedError, WordlabError

WATCH_SECONDS = 0.1


class Parcel(NamedTuple):
    """A shard's value. dask would serialise a bare list item by item, and a parcel goes whole."""

    value: Any


def open_context(build: Callable[[Any], Context], subject: object, clients_code: str) -> Context:
    # A worker that restarts at its old address may have new code, and the roster not notice.
    require_same_code(f"The worker {get_worker().address}", IDENTITY, clients_code)
    return build(subject)


def run_shard(context: Context, work: Callable[[Any], Any]) -> Any:
    """Our own errors come back as values, since they are no fault of the worker's to log. They
    leave their tracebacks behind, which would keep the context in memory."""
    context, worker, done = context.for_shard(), get_worker(), threading.Event()
    watching = (worker, worker.get_current_task(), context, done)
    threading.Thread(target=_stop_if_abandoned, args=watching, daemon=True).start()
    try:
        return Parcel(work(context))
    except (StoppedError, WordlabError) as error:
        return type(error)(str(error))
    except MemoryError:
        return RunError(f"The worker {worker.address} ran out of memory.")
    finally:
        done.set()


def _stop_if_abandoned(worker: Worker, key: str, context: Context, done: threading.Event) -> None:
    """dask marks a task as cancelled when its client cancels it or dies, but lets it run on."""
    while not done.wait(WATCH_SECONDS):
        task = worker.state.tasks.get(key)
        is_closing = worker.status in (Status.closing, Status.closed, Status.failed)
        if is_closing or task is None or task.state != "executing":
            context.stop[0] = 1
