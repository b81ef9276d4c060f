"""Exact values of combinatorial games: normal play and scoring.

>>> import hanner
>>> hanner.parse("{2|1||0}").temperature()
Fraction(3, 4)
"""

import builtins as _builtins
import os as _os

from . import _functions, _native
from ._budget import budget
from ._census import census
from ._errors import HannerError, InputError, LimitError, OutOfMemory, OutOfTime, RulesetError
from ._language import eval, parse
from ._rulesets import Ruleset, ScoringRuleset, ruleset, scoring_ruleset, state
from ._values import (
    Check,
    Endgame,
    Function,
    Game,
    Number,
    Pool,
    Position,
    Report,
    ScoringGame,
    Tally,
    Thermograph,
    Value,
)

__version__ = _native.VERSION

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.forked)

zero, star, up, down = _native.read("[0, *, ^, v]", True)
on, off, over, under, upon, dud = _native.read("[on, off, over, under, upon, dud]", True)

# Those that take the states of Python are defined already.
globals().update(_functions.BUILTINS | globals())

# `from hanner import *` leaves Python's own `len`, `sum` and the like in place.
__all__ = [name for name in dir() if not name.startswith("_") and not hasattr(_builtins, name)]
