"""One Python loop over sums of day-3 values and their temperatures, in Hanner and in its peers.

Each library runs in a process of its own. Only the loop is timed, and the answers must agree.
"""

import itertools
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from typing import Any

import hanner

# Every sixth value gives 30,381 sums, which the slowest peer can finish.
STRIDE = 6


def library(name: str) -> tuple[Callable[[str], Any], Callable[[Any], Any]]:
    """How it reads a game, and how it finds a temperature."""
    if name == "cgt-py":
        import cgt_py

        return cgt_py.CanonicalForm, lambda game: game.temperature
    if name == "pycgt":
        import pycgt

        return pycgt.parse, pycgt.temperature
    return hanner.parse, hanner.temperature


def run(name: str, texts: list[str]) -> tuple[float, Counter[Fraction]]:
    parse, temperature = library(name)
    pairs = list(itertools.combinations_with_replacement(map(parse, texts), 2))
    started = time.perf_counter()
    temperatures = [temperature(g + h) for g, h in pairs]
    seconds = time.perf_counter() - started
    # The libraries print fractions differently, and give numbers different temperatures below 0.
    exact = (Fraction(re.sub(r"[^-/\d]", "", str(t))) for t in temperatures)
    return seconds, Counter(max(t, Fraction(0)) for t in exact)


if __name__ == "__main__":
    texts = [f"{game:plain}" for game in hanner.day(3)[::STRIDE]]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        ours, expected = pool.submit(run, "hanner", texts).result()
        for peer in ["cgt-py", "pycgt"]:
            theirs, answer = pool.submit(run, peer, texts).result()
            assert answer == expected, f"{peer} disagrees"
            figures = f"{ours:.2f} s | | | {peer}: {theirs:.2f} s | {theirs / ours:.0f}"
            print(
                f"| Python: {expected.total():,} sums and temperatures | {figures} | 20 |",
                flush=True,
            )
