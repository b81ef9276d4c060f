"""Three games as a researcher would solve them in plain Python, with a memoised function."""

import sys
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product


def mex(values: set[int]) -> int:
    least = 0
    while least in values:
        least += 1
    return least


@cache
def queen(a: int, b: int) -> int:
    return mex(
        {queen(k, b) for k in range(a)}
        | {queen(a, k) for k in range(b)}
        | {queen(a - k, b - k) for k in range(1, min(a, b) + 1)}
    )


@cache
def bar(rows: tuple[int, ...]) -> int:
    bites = [(i, k) for i in range(len(rows)) for k in range(rows[i]) if i + k > 0]
    return mex({bar(rows[:i] + tuple([min(r, k) for r in rows[i:]])) for i, k in bites})


# A game is the index of its two sets of options.
Sides = tuple[frozenset[int], frozenset[int]]
GAMES: list[Sides] = []


@cache
def game(sides: Sides) -> int:
    GAMES.append(sides)
    return len(GAMES) - 1


@cache
def at_most(g: int, h: int) -> bool:
    return not any(at_most(h, x) for x in GAMES[g][0]) and not any(
        at_most(y, g) for y in GAMES[h][1]
    )


def simplified(
    whole: int, side: int, options: Iterable[int], is_worse: Callable[[int, int], bool]
) -> frozenset[int]:
    """One player's options, with none that is dominated or reversible."""
    kept: list[int] = []
    for option in options:
        if not any(is_worse(option, other) for other in kept):
            kept = [other for other in kept if not is_worse(other, option)] + [option]
    for option in kept:
        for reply in GAMES[option][1 - side]:
            if is_worse(reply, whole):
                return simplified(whole, side, set(kept) - {option} | GAMES[reply][side], is_worse)
    return frozenset(kept)


@cache
def dominoes(row: str) -> int:
    left, right = (
        frozenset(
            dominoes(rest)
            for i, d in enumerate(row)
            if d == player
            for rest in (row[:i], row[i + 1 :])
        )
        for player in "LR"
    )
    whole = game((left, right))
    return game(
        (
            simplified(whole, 0, left, at_most),
            simplified(whole, 1, right, lambda g, h: at_most(h, g)),
        )
    )


WORK: dict[str, Callable[[], int]] = {
    "wythoff": lambda: queen(300, 300),
    "chomp": lambda: bar((9,) * 7),
    "toppling_dominoes": lambda: len({dominoes("".join(row)) for row in product("LR", repeat=14)}),
}

if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    print(WORK[sys.argv[1]]())
