"""Every function as a method of its first argument."""

from ._functions import FUNCTIONS

# A game that is a number keeps the `numerator` and `denominator` of a `Fraction`.
_LEFT_OUT = ("help", "numerator", "denominator")
_METHODS = {name: function for name, function in FUNCTIONS.items() if name not in _LEFT_OUT}
Methods = type("Methods", (), {"__slots__": (), **_METHODS})
