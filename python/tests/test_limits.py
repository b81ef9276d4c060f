"""Long calls obey a budget and Ctrl-C, and let other threads run."""

import signal
import threading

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
