"""Censuses in shards, here or on a Dask cluster."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

from . import _native
from ._budget import LIMITS, WATCH, budget
from ._errors import InputError, LimitError

SHARDS_PER_WORKER = 8
# Dask pauses a worker at four fifths of its memory, and values are never freed to resume it.
SHARE_OF_MEMORY = 2 / 3

Shard = tuple[str, bool]
Budget = tuple[float | None, int | None, int | None]


def _run_shard(index: int, count: int, query: str, known: list[list[str]], limits: Budget) -> Shard:
    with budget(*limits):
        shard: Shard = _native.shard(query, known, (index, count))[1]
    return shard


def _on_worker(index: int, count: int, query: str, known: list[list[str]], limits: Budget) -> Shard:
    """Runs a shard within the worker's memory, for as long as somebody wants its result."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        if task.state == "cancelled":
            raise LimitError("the shard was called off")

    memory = worker.memory_manager.memory_limit
    token = WATCH.set(watch)
    try:
        with budget(memory=int(memory * SHARE_OF_MEMORY) if memory else None):
            return _run_shard(index, count, query, known, limits)
    finally:
        WATCH.reset(token)


def _task() -> Callable[..., Shard]:
    """A local function travels as code, so it can check a worker that has any version."""
    version = sys.modules["hanner"].__version__

    def shard(*arguments: Any) -> Shard:
        import hanner

        for own in (hanner.__version__, hanner._native.VERSION):
            if own != version:
                raise hanner.HannerError(
                    f"a worker has Hanner version {own}, and this is {version}"
                )
        return hanner._census._on_worker(*arguments)

    return shard


def _results(
    client: Any, count: int, query: str, known: list[list[str]]
) -> Generator[Shard, None, None]:
    """The shards' results in order. Closing it calls off those that are not needed."""
    timeout, memory, threads = LIMITS.get()
    if client is None:
        yield from (_run_shard(i, count, query, known, LIMITS.get()) for i in range(count))
        return
    # Dask gives each core a task, so a task keeps to one thread.
    limits, task = (timeout, memory, threads or 1), _task()
    futures = [
        client.submit(task, i, count, query, known, limits, pure=False, priority=-i)
        for i in range(count)
    ]
    try:
        yield from (future.result() for future in futures)
    finally:
        client.cancel(futures)


def _show_progress(done: int, total: int) -> None:
    print(f"\r{done} of {total} shards", end="\n" * (done == total), file=sys.stderr, flush=True)


def census(
    query: str,
    client: Any = None,
    *,
    shards: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """What `eval(query)` gives, with each outermost census cut into shards that run on a Dask `client`.

    `progress` is called with the shards that are done and their total. By default it is shown in a
    terminal or a notebook. The limits hold for each shard.
    """
    if shards is None:
        shards = SHARDS_PER_WORKER * max(1, sum(client.nthreads().values())) if client else 1
    if shards < 1:
        raise InputError("there must be at least one shard")
    if progress is None:
        progress = client is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    report = progress if callable(progress) else _show_progress if progress else None
    known: list[list[str]] = []
    with budget(timeout, memory, threads):
        while (reached := _native.shard(query, known, None))[0] == "wanted":
            count, texts = max(1, min(shards, reached[1])), []
            with closing(_results(client, count, query, known)) as results:
                for text, decides in results:
                    texts.append(text)
                    if report:
                        report(count if decides else len(texts), count)
                    if decides:
                        break
            known = [*known, texts]
    return reached[1]
