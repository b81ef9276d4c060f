"""Long calls obey a budget and Ctrl-C, and let other threads run."""

import os
import signal
import threading
from fractions import Fraction
from pathlib import Path

import hanner
import pytest


def is_well():
    return hanner.domineering(2, 3).value() == hanner.parse("{2|-1/2}")


def test_a_budget_ends_calls_and_operators():
    board = hanner.domineering(30, 30)
    with pytest.raises(hanner.OutOfTime):
        board.value(timeout=0.1)
    with hanner.budget(timeout=0.1), pytest.raises(hanner.OutOfTime):
        _ = board > 1
    with pytest.raises(hanner.OutOfMemory):
        hanner.eval("[n for n in range(10**12)]", memory="600M")
    with pytest.raises(hanner.InputError):
        board.value(memory="much")
    assert is_well()


def test_an_inner_budget_cannot_raise_the_outer_limits():
    board = hanner.domineering(30, 30)
    with hanner.budget(timeout=0.1), pytest.raises(hanner.OutOfTime, match="0.1 s"):
        board.value(timeout=3600)
    with hanner.budget(memory="600M"), pytest.raises(hanner.OutOfMemory):
        hanner.eval("'a' * 10**9", memory="100G")
    rules = hanner.Ruleset(lambda n, _: [board.value()])
    with pytest.raises(hanner.OutOfTime):
        rules(1).value(timeout=0.1)


def answer_of_a_child():
    if (child := os.fork()) == 0:
        signal.alarm(60)
        try:
            os._exit(0 if is_well() else 1)
        except hanner.HannerError as error:
            os._exit(2 if "forked" in str(error) else 1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def test_a_child_forked_during_a_computation_gets_an_error():
    entered, done = threading.Event(), threading.Event()

    def moves(state, player):
        entered.set()
        done.wait()
        return []

    thread = threading.Thread(target=hanner.Ruleset(moves)(0).value)
    thread.start()
    entered.wait()
    during = answer_of_a_child()
    done.set()
    thread.join()
    assert (during, answer_of_a_child()) == (2, 0)


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "source",
    [
        "value(domineering(30, 30))",
        # This thread finishes its case and waits, while a helper has the long one.
        "[count(k < 0 for k in range(10**6)) if n < 2 else grundy(cram(9, 9)) for n in range(3)]",
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_call(source):
    # The timer's thread can only send the signal if the call has given up the interpreter's lock.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        hanner.eval(source, timeout=60)
    assert is_well()


def test_a_report_is_whole_however_short_the_call():
    position = hanner.load(Path(__file__).parents[2] / "examples/last-point.sgf")
    assert all("Best line" in str(position.analyze()) for _ in range(20))


def test_a_number_past_the_limits_is_an_error():
    for number in (1 << 2**24, Fraction(3**700_000, 7**400_000)):
        with pytest.raises(hanner.LimitError, match="too large"):
            hanner.is_number(number)
