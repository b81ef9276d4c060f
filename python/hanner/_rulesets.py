"""Games of the user's own."""

import functools
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from . import _native
from ._errors import RulesetError
from ._values import Position

Moves = Callable[[Any, str], Iterable[Any]]


class _Rules:
    def __init__(
        self,
        moves: Moves,
        impartial: bool,
        split: Callable[[Any], Iterable[Hashable]] | None,
        scoring: bool,
    ) -> None:
        functools.update_wrapper(self, moves)
        self._arguments = (moves, impartial) if scoring else (moves, impartial, split)
        self._rules = _native.Rules(moves, split, impartial, scoring)

    def __call__(self, state: Hashable) -> Position:
        """The position, which every function of the package takes."""
        try:
            position: Position = self._rules.position(self, state)
        except TypeError as error:
            raise RulesetError(str(error)) from None
        return position

    def __reduce__(self) -> str | tuple[Any, ...]:
        # As a decorator it has taken its function's name, by which alone it can be found again.
        name = getattr(self, "__qualname__", "")
        is_global = getattr(sys.modules.get(self.__module__), name, None) is self
        return name if is_global else (type(self), self._arguments)


class Ruleset(_Rules):
    """A game that the last move wins. `moves(state, player)` gives the states that `"L"` or `"R"` can move to.

    `impartial` promises that both have the same moves. `split(state)` gives the independent parts of a state.
    """

    def __init__(
        self,
        moves: Moves,
        impartial: bool = False,
        split: Callable[[Any], Iterable[Hashable]] | None = None,
    ) -> None:
        super().__init__(moves, impartial, split, scoring=False)


class ScoringRuleset(_Rules):
    """A game for points, which ends when the mover has no move.

    `moves(state, player)` gives `(state, gain)` for each move, or `(state, gain, True)` if the mover moves again.
    """

    def __init__(self, moves: Moves, impartial: bool = False) -> None:
        super().__init__(moves, impartial, None, scoring=True)
