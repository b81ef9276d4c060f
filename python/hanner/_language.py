"""The notation and the language, from text."""

from collections.abc import Mapping
from typing import Any

from . import _native
from ._budget import budget


def parse(
    text: str,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The game that a text such as `{2|1||0}` writes."""
    with budget(timeout, memory, threads):
        return _native.read(text, True)


def eval(
    source: str,
    variables: Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The result of the last expression of a script, or `None`. Its censuses run on all cores."""
    with budget(timeout, memory, threads):
        return _native.evaluate(source, dict(variables or {}))
