"""The classes of values. Each has the package's functions as its methods."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _native
from ._errors import InputError
from ._functions import BUILTINS
from ._methods import Methods

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")

PICKLE_VERSION = 2
LONGEST_FORMULA = 2000
UNPICKLABLE = "of what is written in Python, only a lone position can be pickled; take its value"


def restore(version: int, packed: bytes, as_games: bool) -> Any:
    """Opens a pickle. Stored ones call this function by this name, so it must stay."""
    if version > PICKLE_VERSION:
        raise InputError(f"this pickle has version {version}, and needs a later Hanner")
    return _native.read(zlib.decompress(packed).decode(), as_games)


def restore_check(
    version: int, holding: int, cases: int, counterexample: dict[str, Any] | None
) -> Any:
    """The same, for a check."""
    if version > PICKLE_VERSION:
        return restore(version, b"", False)
    found = [] if counterexample is None else [list(counterexample), list(counterexample.values())]
    packed = BUILTINS["full_text"]([holding, cases, *found])
    return _native.shard("check(x for x in [])", [[packed]], None)[1]


def _in_digits(number: Fraction, spec: str) -> str:
    """A number in one of Python's formats for numbers, rounded only as that asks."""
    if number.denominator == 1 and "." not in spec:
        return format(number.numerator, spec)
    with localcontext() as context:
        context.prec = 30 + number.numerator.bit_length() + number.denominator.bit_length()
        return format(Decimal(number.numerator) / number.denominator, spec)


class Value(_native.Handle, Methods):
    """Anything that the engine gives, other than a number, a truth value, a text or a list."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)

    def __format__(self, spec: str) -> str:
        """`f"{g:latex}"` chooses a style, and `f"{g:>9}"` pads the text."""
        if spec in ("ascii", "unicode", "latex", "plain"):
            return str(BUILTINS["text"](self, spec))
        if re.fullmatch(r"(.?[<^>])?([1-9]\d*)?s?", spec):
            return format(str(self), spec)
        if isinstance(self, Fraction):
            return _in_digits(self, spec)
        raise InputError(f"`{spec}` is no style, width or alignment, and this is no number")

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._reads_back():
            raise InputError(UNPICKLABLE)
        text = BUILTINS["full_text"](self)
        return restore, (PICKLE_VERSION, zlib.compress(text.encode()), self._holds_games())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def to_svg(self) -> str:
        """The picture of `hanner draw`."""
        return self._svg()

    def to_tikz(self) -> str:
        """The same for LaTeX."""
        return self._tikz()

    def to_latex(self) -> str:
        """A formula for math mode."""
        return self._latex()


class _Formula(Value):
    __slots__ = ()

    def __pos__(self) -> Self:
        return self

    def _repr_latex_(self) -> str | None:
        return f"${latex}$" if len(latex := self.to_latex()) < LONGEST_FORMULA else None


class _Pictured(Value):
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except InputError:
            return None


class _GameType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return super().__instancecheck__(instance) or isinstance(instance, Number)


class Game(_Formula, metaclass=_GameType):
    """A normal-play value. `Game(left, right)` is the one with those options."""

    __slots__ = ()

    def __new__(cls, left: Any = (), right: Any = ()) -> Self:
        game: Self = cls._from_options(left, right)
        return game


def _staying_a_game(name: str) -> Any:
    """An operator of `Fraction` whose result is a game again, if it can be one."""

    def operator(self: Fraction, *other: Any) -> Any:
        result = getattr(Fraction, name)(self, *other)
        is_dyadic = isinstance(result, Fraction) and result.denominator.bit_count() == 1
        return Number(result) if is_dyadic else result

    return operator


class Number(Methods, Fraction):
    """A game that equals a number. It is both a `Fraction` and a `Game`."""

    __slots__ = ()
    __add__, __radd__, __sub__, __rsub__, __mul__, __rmul__, __neg__, __pos__ = (
        _staying_a_game(f"__{name}__")
        for name in ["add", "radd", "sub", "rsub", "mul", "rmul", "neg", "pos"]
    )
    __format__, to_svg, to_tikz, to_latex, _repr_latex_ = (
        getattr(_Formula, name)
        for name in ["__format__", "to_svg", "to_tikz", "to_latex", "_repr_latex_"]
    )

    def __and__(self, offside: Any) -> Any:
        return _native.read("lambda s, t: s & t", True)(self, offside)

    def __rand__(self, onside: Any) -> Any:
        return Number.__and__(onside, self)

    def _svg(self) -> str:
        return self.draw()._svg()

    def _tikz(self) -> str:
        return self.draw()._tikz()

    def _latex(self) -> str:
        return self.text("latex")

    def __repr__(self) -> str:
        return self.text()

    __str__ = __repr__

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (PICKLE_VERSION, zlib.compress(self.text().encode()), True)


class ScoringGame(_Formula):
    """The tree of a game that is played for points."""

    __slots__ = ()


class Endgame(_Formula):
    """A board that is kept as its regions."""

    __slots__ = ()


class Position(_Pictured):
    """A game with its moves kept. It compares and hashes by its value."""

    __slots__ = ()

    @property
    def state(self) -> Any:
        """The object that a user's ruleset knows this position as."""
        if (origin := self._origin()) is not None:
            return origin[1]
        try:
            return BUILTINS["state"](self)
        except InputError:
            raise AttributeError("only a lone position of a user's ruleset has a state") from None

    def _repr_svg_(self) -> str | None:
        origin = self._origin()
        return None if origin and not origin[0].has_board else super()._repr_svg_()

    def __reduce__(self) -> tuple[Any, ...]:
        origin = self._origin()
        if origin is not None and str(origin[0](origin[1])) == str(self):
            return origin[0], (origin[1],)
        return super().__reduce__()


class Thermograph(_Pictured):
    """A game's scores as the tax on each move rises."""

    __slots__ = ()

    def corners(self, player: str) -> list[tuple[Fraction, Fraction]]:
        """The (tax, score) corners of the wall of `"L"` or `"R"`."""
        if player not in ("L", "R"):
            raise InputError(f'expected a player, "L" or "R", found {player!r}')
        return [(tax, score) for tax, score in self._contents()[player == "R"]]


class Report(_Pictured):
    """Text, tables and pictures for a person."""

    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        """One of its facts, by the key that it has in JSON."""
        return self._item(key)

    def _repr_svg_(self) -> str | None:
        return super()._repr_svg_() if self._is_picture() else None


class Function(Value):
    """A function of the language, such as the game that `rewriting` gives."""

    __slots__ = ()

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._call(arguments, named)


class Check(Value):
    """How a claim fared. It is true if every case holds."""

    __slots__ = ()

    @property
    def holding(self) -> int:
        return int(self._contents()[0][0])

    @property
    def cases(self) -> int:
        return int(self._contents()[0][1])

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """The variables of the first case that fails."""
        (_, _, names), values = self._contents()
        return None if self else dict(zip(names, values, strict=True))

    def __bool__(self) -> bool:
        return self.holding == self.cases

    def __eq__(self, other: object) -> bool:
        return bool(self) == (bool(other) if isinstance(other, Check) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(bool(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # What `restore_check` could not open must fail now.
        BUILTINS["full_text"](list((self.counterexample or {}).values()))
        return restore_check, (PICKLE_VERSION, self.holding, self.cases, self.counterexample)


def _frozen(key: Any) -> Any:
    return tuple(map(_frozen, key)) if isinstance(key, list) else key


class Tally(_Pictured, Mapping[Any, int]):
    """How often each value came up. An absent key counts 0, and a list is a tuple here."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> int:
        return int(self._item(key))

    def __contains__(self, key: object) -> bool:
        return self[key] > 0

    def __iter__(self) -> Iterator[Any]:
        return map(_frozen, self._contents()[0])

    def __len__(self) -> int:
        return int(BUILTINS["len"](self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and dict(self) == dict(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def to_pandas(self) -> Any:
        """A data frame with the columns `value`, `count` and `share`."""
        import pandas

        keys, counts = self._contents()
        frame = pandas.DataFrame(
            {"value": pandas.Series(map(_frozen, keys), dtype=object), "count": counts}
        )
        return frame.assign(share=frame["count"] / frame["count"].sum())


class Pool(Sequence[T], Value):  # type: ignore[misc]  # `count` and `index` are the sequence's
    """A list whose items are made on demand."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._contents()[0])

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> Any:
        places = range(self._contents()[0])[index]
        return [self._item(i) for i in places] if isinstance(places, range) else self._item(places)

    def __iter__(self) -> Iterator[T]:
        return map(self._item, range(self._contents()[0]))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, list | Pool)
            and len(self) == len(other)
            and all(a == b for a, b in zip(self, other, strict=True))
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Value.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return self._brief()


CLASSES: dict[str, type[Value]] = {
    "game": Game,
    "scoring game": ScoringGame,
    "position": Position,
    "endgame": Endgame,
    "thermograph": Thermograph,
    "report": Report,
    "boolean": Check,
    "tally": Tally,
    "list": Pool,
    "function": Function,
}
