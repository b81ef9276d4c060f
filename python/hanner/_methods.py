"""Every function as a method of its first argument."""

from ._functions import FUNCTIONS

Methods = type("Methods", (), {"__slots__": (), **FUNCTIONS})
