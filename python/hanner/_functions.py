"""The language's functions as Python's, from the engine's table of them."""

import inspect
import keyword
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from . import _native
from ._budget import Limits, budget

# What each gives, for the stubs. `Game`, `Fraction` and `int` also decide what its numbers become.
# Those of the others come back as games if games went in.
_GIVING = {
    "Game": "cool freeze residue chill warm heat overheat atomic_weight reduced norton ordinal_sum nimber tiny miny skeleton",
    "Game | ScoringGame": "value canonical_form canonical",
    "list[Game]": "incentives ko_bounds",
    "list[Game | Any]": "left_options right_options moves best_moves parts",
    "Sequence[Game]": "day",
    "Fraction": "left_stop right_stop mean temperature left_score right_score margin pass_stop switch_margin guarantee hottest_first abs",
    "list[Fraction]": "fuse",
    "list[list[Fraction]]": "rows",
    "list[list[Fraction | Any]]": "line_scores",
    "int": "len count birthday grundy parity floor ceil numerator denominator",
    "int | str": "nimstring",
    "list[int]": "period chains loops",
    "list[list[int | Any]]": "best_line",
    "Pool[int]": "range",
    "Pool[list[Any]]": "pairs multisets words",
    "Pool[Position]": "grids drawings",
    "list[Any]": "sorted reversed zip sample distinct",
    "bool": "all any has_incentive",
    "str": "text full_text compare outcome misere_outcome",
    "Check": "check",
    "Tally": "tally counts",
    "Thermograph": "thermograph",
    "Report": "print table analyze draw tree help board",
    "Endgame": "endgame",
    "ScoringGame": "witness form embed waiting_moves upside downside",
    "Position": "coins domineering cram clobber konane amazons toads_and_frogs hackenbush col snort switching nim kayles octal subtraction boxes go alive area territory load",
}
GIVES = {name: kind for kind, names in _GIVING.items() for name in names.split()}


def gives(name: str) -> str:
    """The type of a function's result."""
    return GIVES.get(name, "bool" if name.startswith("is_") else "Any")


def _signature(text: str) -> inspect.Signature:
    """From the table's form, such as `sorted(xs, key?)` or `nim(...)`."""
    kinds, parameters = inspect.Parameter, []
    for word in text[text.index("(") + 1 : -1].split(", "):
        name = word.rstrip("?") + "_" * keyword.iskeyword(word.rstrip("?"))
        default = None if word.endswith("?") else kinds.empty
        parameters.append(
            kinds("more", kinds.VAR_POSITIONAL)
            if word == "..."
            else kinds(name, kinds.POSITIONAL_OR_KEYWORD, default=default)
        )
    limits = [kinds(name, kinds.KEYWORD_ONLY, default=None) for name in Limits.__annotations__]
    return inspect.Signature(parameters + limits)


def _until_decided(name: str, cases: Iterable[Any]) -> Iterator[Any]:
    """A generator may be endless, so it is read only as far as `first`, `any` or `all` would."""
    for case in cases:
        yield case
        if name == "first" or bool(case) == (name == "any"):
            return


def _function(name: str, text: str, doc: str, example: str) -> Callable[..., Any]:
    call, signature = _native.Function(name, gives(name)).call, _signature(text)
    stops_early = name in ("first", "any", "all")
    takes_none = [parameter.default is None for parameter in signature.parameters.values()]

    def function(*arguments: Any, **keywords: Any) -> Any:
        if keywords:
            limits = {key: keywords.pop(key, None) for key in Limits.__annotations__}
            bound = signature.bind(*arguments, **keywords)
            bound.apply_defaults()
            with budget(**limits):
                return function(*bound.args)
        while arguments and arguments[-1] is None and any(takes_none[len(arguments) - 1 : -3][:1]):
            arguments = arguments[:-1]
        if stops_early and len(arguments) == 1 and isinstance(arguments[0], Iterator):
            arguments = (_until_decided(name, arguments[0]),)
        return call(arguments)

    function.__name__ = function.__qualname__ = name
    function.__module__, function.__doc__ = "hanner", f"{doc}\n\nIn the language: {example}"
    vars(function)["__signature__"] = signature
    return function


FUNCTIONS = {entry[0]: _function(*entry) for entry in _native.catalogue()}
