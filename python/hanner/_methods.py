"""Every function as a method of its first argument."""

from ._functions import FUNCTIONS

_METHODS = {name: function for name, function in FUNCTIONS.items() if name != "help"}
Methods = type("Methods", (), {"__slots__": (), **_METHODS})
