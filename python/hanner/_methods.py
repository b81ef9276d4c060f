"""Every function as a method of its first argument."""

from ._functions import BUILTINS

# A game that is a number keeps the `numerator` and `denominator` of a `Fraction`.
# `state` is a property, and `index` is a sequence's own.
_LEFT_OUT = ("help", "numerator", "denominator", "state", "index", "ruleset", "scoring_ruleset")
_METHODS = {name: function for name, function in BUILTINS.items() if name not in _LEFT_OUT}
Methods = type("Methods", (), {"__slots__": (), **_METHODS})
