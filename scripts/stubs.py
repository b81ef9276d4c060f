"""Writes the stubs of the functions that the package makes from the engine's table.

Run it with the package installed, after a change to the table.
"""

import inspect
import subprocess
import sys
from pathlib import Path

import hanner
from hanner._functions import BUILTINS
from hanner._native import functions

FOLDER = Path(__file__).parent.parent / "python" / "hanner"
GIVES = {function.name: function.gives for function in functions()}
HEAD = """# Written by scripts/stubs.py.
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

"""
LIMITS = "timeout: float | None = None, memory: int | str | None = None, threads: int | None = None"


def stub(name: str, is_method: bool) -> str:
    words = []
    for parameter in list(inspect.signature(BUILTINS[name]).parameters.values())[:-3]:
        star = "*" * (parameter.kind is parameter.VAR_POSITIONAL)
        words.append(f"{star}{parameter.name}: Any" + " = None" * (parameter.default is None))
    if is_method:
        words[:1] = ["self", words[0]] if words[0].startswith("*") else [words[0].split(":")[0]]
    words += [] if any(word.startswith("*") for word in words) else ["*"]
    doc = (BUILTINS[name].__doc__ or "").split("\n")[0]
    return f"def {name}({', '.join(words)}, {LIMITS}) -> {GIVES[name]}:\n    '''{doc}'''\n"


def stubs() -> dict[str, str]:
    """Each file's name and its text."""
    imports = [
        f"from {thing.__module__ if thing.__module__ != 'hanner' else 'hanner._errors'} import {name} as {name}\n"
        for name, thing in vars(hanner).items()
        if callable(thing) and BUILTINS.get(name) is not thing
    ]
    constants = [
        f"{name}: {type(thing).__name__}\n"
        for name, thing in vars(hanner).items()
        if isinstance(thing, hanner.Game)
    ]
    own = [stub(name, False) for name, own in BUILTINS.items() if getattr(hanner, name) is own]
    methods = [
        "    " + stub(name, is_method=True).replace("\n ", "\n     ")
        for name in BUILTINS
        if hasattr(hanner.Value, name)
    ]
    classes = "from hanner._values import Check, Endgame, Function, Game, Pool, Position, Report, ScoringGame, Tally, Thermograph\n"
    return {
        "__init__.pyi": "".join(
            [
                HEAD,
                *imports,
                f"__all__ = {hanner.__all__}\n__version__: str\n",
                *constants,
                *own,
            ]
        ),
        "_methods.pyi": "".join([HEAD, classes, "class Methods:\n", *methods]),
    }


def formatted(name: str, text: str) -> str:
    for step in (["check", "--select=I", "--fix-only"], ["format"]):
        command = [
            sys.executable,
            "-m",
            "ruff",
            *step,
            "--quiet",
            "--stdin-filename",
            str(FOLDER / name),
        ]
        text = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", check=True
        ).stdout
    return text


if __name__ == "__main__":
    for name, text in stubs().items():
        (FOLDER / name).write_text(formatted(name, text), encoding="utf-8")
