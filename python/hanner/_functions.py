"""The language's functions as Python's, from the engine's table of them."""

import inspect
import keyword
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from . import _native
from ._budget import Limits, budget


def _signature(text: str) -> inspect.Signature:
    """From the table's form, such as `sorted(xs, key?)` or `nim(...)`."""
    kinds = inspect.Parameter
    parameters: list[inspect.Parameter] = []
    for word in text[text.index("(") + 1 : -1].split(", "):
        name = word.rstrip("?") + "_" * keyword.iskeyword(word.rstrip("?"))
        default = None if word.endswith("?") else kinds.empty
        if word == "...":
            parameters.append(kinds("more", kinds.VAR_POSITIONAL))
        elif parameters and parameters[-1].kind is kinds.VAR_POSITIONAL:
            parameters.append(kinds(name, kinds.KEYWORD_ONLY, default=default))
        else:
            parameters.append(kinds(name, kinds.POSITIONAL_OR_KEYWORD, default=default))
    limits = [kinds(name, kinds.KEYWORD_ONLY, default=None) for name in Limits.__annotations__]
    return inspect.Signature(parameters + limits)


def _until(truth: bool | None, cases: Iterable[Any]) -> Iterator[Any]:
    """A generator may be endless, so it is read only to the case that has this truth value."""
    for case in cases:
        yield case
        if truth is None or bool(case) == truth:
            return


def _function(own: _native.Function) -> Callable[..., Any]:
    call, signature, stops_early = own.call, _signature(own.signature), own.stops_early
    listed = [p for p in signature.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    required = sum(parameter.default is not None for parameter in listed)

    def with_names(arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """An optional argument that is `None` is left out, so those after it go by their names."""
        optional = dict(enumerate(arguments[required : len(listed)], required))
        gap = next((place for place, value in optional.items() if value is None), len(arguments))
        named |= {listed[i].name: value for i, value in optional.items() if i > gap}
        named = {name: value for name, value in named.items() if value is not None}
        if stops_early and len(arguments) == 1 and isinstance(arguments[0], Iterator):
            arguments = (_until(own.stops_at, arguments[0]),)
        return call(arguments[:gap] + arguments[max(gap, len(listed)) :], named)

    def function(*arguments: Any, **keywords: Any) -> Any:
        if keywords:
            limits = {key: keywords.pop(key, None) for key in Limits.__annotations__}
            bound = signature.bind(*arguments, **keywords)
            bound.apply_defaults()
            with budget(**limits):
                return with_names(bound.args, bound.kwargs)
        if stops_early or len(arguments) > required:
            return with_names(arguments, {})
        return call(arguments)

    function.__name__ = function.__qualname__ = own.name
    function.__module__, function.__doc__ = "hanner", f"{own.doc}\n\nIn the language: {own.example}"
    vars(function)["__signature__"] = signature
    return function


BUILTINS = {own.name: _function(own) for own in _native.functions()}
