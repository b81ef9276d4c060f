"""Limits for calls into the engine."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypedDict, TypeVar

from ._errors import InputError

LIMITS: ContextVar[tuple[float | None, int | None, int | None]] = ContextVar(
    "limits", default=(None, None, None)
)
WATCH: ContextVar[Callable[[], None] | None] = ContextVar("watch", default=None)

Limit = TypeVar("Limit", int, float)


def look() -> None:
    """Long work calls this now and then, and ends with any exception from the watch."""
    if watch := WATCH.get():
        watch()


def _least(inner: Limit | None, outer: Limit | None) -> Limit | None:
    return min((limit for limit in (inner, outer) if limit is not None), default=None)


class Limits(TypedDict, total=False):
    """The keywords of `budget`, which every function takes too."""

    timeout: float | None
    memory: int | str | None
    threads: int | None


def _bytes(size: int | str) -> int:
    if not isinstance(size, str):
        return int(size)
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?) *([KMGT])(I?)B?", size.strip().upper())):
        raise InputError(f"`{size}` is no size such as 500M or 4G")
    unit: int = (1024 if match[3] else 1000) ** ("KMGT".index(match[2]) + 1)
    return int(float(match[1]) * unit)


@contextmanager
def budget(
    timeout: float | None = None, memory: int | str | None = None, threads: int | None = None
) -> Iterator[None]:
    """Limits each call in the block, operators included: its seconds, the process's memory, and its threads.

    Within another block, it cannot raise that one's timeout or memory.
    """
    given = (timeout, None if memory is None else _bytes(memory), threads)
    if not all(limit is None or limit > 0 for limit in given):
        raise InputError("a timeout, a memory limit and a number of threads must be positive")
    outer = LIMITS.get()
    token = LIMITS.set(
        (_least(given[0], outer[0]), _least(given[1], outer[1]), given[2] or outer[2])
    )
    try:
        yield
    finally:
        LIMITS.reset(token)
