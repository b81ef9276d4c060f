"""The package's exceptions. Their messages are those of the command line."""


class HannerError(Exception):
    """The base of them all."""

    __module__ = "hanner"
    position: tuple[int, int] | None = None
    """The line and column of the fault, if it is in a source text."""


class InputError(HannerError, ValueError):
    """Text that cannot be read, or a question that has no answer."""

    __module__ = "hanner"


class RulesetError(HannerError):
    """A user's ruleset or function failed, gave the wrong thing, or lets play go on for ever."""

    __module__ = "hanner"


class LimitError(HannerError):
    """The work passes a limit."""

    __module__ = "hanner"


class OutOfTime(LimitError, TimeoutError):
    """The budget's time has passed."""

    __module__ = "hanner"


class OutOfMemory(LimitError):
    """The budget's memory is not enough."""

    __module__ = "hanner"
