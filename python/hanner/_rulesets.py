"""Games of the user's own."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from . import _native
from ._errors import InputError, RulesetError
from ._functions import BUILTINS
from ._values import Position

if TYPE_CHECKING:
    from typing_extensions import Self

Moves = Callable[..., Iterable[Any]]
Split = Callable[[Any], Iterable[Hashable]]
Board = Callable[[Any], Iterable[Any]]


class _Functions(NamedTuple):
    moves: Moves
    takes_player: bool
    split: Split | None
    board: Board | None


def _takes_player(moves: Moves) -> bool:
    try:
        signature = inspect.signature(moves)
        arguments = signature.bind(None, None).arguments
    except TypeError:
        return False
    except ValueError:
        return True  # It has no signature to look at.
    second = signature.parameters[list(arguments)[-1]]
    is_player = isinstance(second.default, str) and second.default in ("L", "R")
    if second.default is second.empty or second.name == "player" or is_player:
        return True
    raise InputError(
        f"is `{second.name}` the player? If so, take its default away. If not, put `*` before it"
    )


class _Rules:
    _IS_SCORING: ClassVar[bool]

    def __init__(
        self,
        moves: Moves | None = None,
        impartial: bool = False,
        split: Split | None = None,
        board: Board | None = None,
    ) -> None:
        for name, function in [("moves", moves), ("split", split), ("board", board)]:
            if function is not None and not callable(function):
                raise InputError(f"`{name}` must be a function, and {function!r} is none")
        self._rules = None
        if moves is not None:
            functools.update_wrapper(self, moves, updated=())
            functions = _Functions(moves, _takes_player(moves), split, board)
            name = str(getattr(moves, "__name__", ""))
            name = name if name.isidentifier() else "position"
            self._rules = _native.Rules(functions, name, impartial, self._IS_SCORING)
        self._arguments = (moves, impartial, split, board)
        self.has_board = board is not None

    def __call__(self, state: Any, *more: Hashable) -> Any:
        """The position of a state. Several arguments are one tuple.

        Without `moves` this is a decorator, and gives the ruleset of the function.
        """
        if self._rules is None:
            return self._with_moves(state)
        try:
            return self._rules.position(self, (state, *more) if more else state)
        except TypeError as error:
            raise RulesetError(str(error)) from None

    def _with_moves(self, moves: Moves) -> Self:
        return type(self)(moves, *self._arguments[1:])

    def __reduce__(self) -> str | tuple[Any, ...]:
        # As a decorator it has taken its function's name, by which alone it can be found again.
        name = getattr(self, "__qualname__", "")
        is_global = getattr(sys.modules.get(self.__module__), name, None) is self
        return name if is_global else (type(self), self._arguments)


class Ruleset(_Rules):
    """A game that the last move wins. `moves(state, player)` gives the states that `"L"` or `"R"` can move to.

    A `moves` of one parameter is impartial, and `impartial` promises that of one with two. `split(state)` gives
    the independent parts of a state, and `board(state)` its rows of letters.
    """

    _IS_SCORING = False


class ScoringRuleset(_Rules):
    """A game for points, which ends when the mover has no move. Its arguments are those of `Ruleset`.

    `moves` gives `(state, gain)` for each move, or `(state, gain, True)` if the mover moves again.
    """

    _IS_SCORING = True


def ruleset(moves: Moves, split: Split | None = None, board: Board | None = None) -> Any:
    """The language's name for a `Ruleset`."""
    if isinstance(moves, _native.Handle):
        return BUILTINS["ruleset"](moves, split, board)
    return Ruleset(moves, split=split, board=board)


def scoring_ruleset(moves: Moves, split: Split | None = None, board: Board | None = None) -> Any:
    """The language's name for a `ScoringRuleset`."""
    if isinstance(moves, _native.Handle):
        return BUILTINS["scoring_ruleset"](moves, split, board)
    return ScoringRuleset(moves, split=split, board=board)


def state(p: Position) -> Any:
    """The state of a position of a ruleset, without any points or value that it has gained."""
    return p.state if isinstance(p, Position) and p._origin() else BUILTINS["state"](p)
