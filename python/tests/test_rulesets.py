"""Games and strategies that the user writes."""

import gc
import itertools
import pickle
import random

import hanner
import pytest


@hanner.Ruleset
def strip(cells, player):
    """Clobber on one row."""
    own, other = "xo" if player == "L" else "ox"
    for i in range(len(cells) - 1):
        if cells[i : i + 2] == own + other:
            yield cells[:i] + "." + own + cells[i + 2 :]
        if cells[i : i + 2] == other + own:
            yield cells[:i] + own + "." + cells[i + 2 :]


def test_a_ruleset_agrees_with_the_engines_own():
    split = hanner.Ruleset(strip.__wrapped__, split=lambda cells: cells.split("."))
    for cells in map("".join, itertools.product("xo.", repeat=5)):
        own = hanner.clobber(cells)
        assert strip(cells).value() == split(cells).value() == own.value()
        assert strip(cells).misere_outcome() == own.misere_outcome()
        assert len(strip(cells).best_moves("R")) == len(own.best_moves("R"))
    assert (strip("xxo") + hanner.nim(1)).outcome() == "N"
    assert [move.state for move in strip("xxo").best_moves("L")] == ["x.x"]
    assert pickle.loads(pickle.dumps(strip("xxo"))).state == "xxo"


def test_a_scoring_ruleset_agrees_with_coin_rows_and_takes_extra_turns():
    row = hanner.ScoringRuleset(
        lambda coins, _: [(coins[1:], coins[0]), (coins[:-1], coins[-1])] if coins else []
    )
    for coins in itertools.product([1, -2, 5], repeat=4):
        assert row(coins).margin() == hanner.coins(coins).margin()
        assert row(coins).right_score() == hanner.coins(coins).right_score()
    assert [move.state for move in row((1, 9, 1, 9)).best_moves("L")] == [(1, 9, 1)]
    greedy = hanner.ScoringRuleset(lambda n, player: [(n - 1, 1, player == "L")] if n else [])
    assert (greedy(5).left_score(), greedy(5).right_score()) == (5, 3)
    assert [turn[0] for turn in greedy(3).best_line("R")] == ["R", "L", "L"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (hanner.Ruleset(lambda n, _: None), "of the position 7.*found None"),
        (hanner.Ruleset(lambda n, _: [[n]]), "of the position 7.*hashable"),
        (
            hanner.Ruleset(lambda n, _: [n - 1 + 0 // (n - 5)]),
            "of the position 5.*ZeroDivisionError",
        ),
        (hanner.Ruleset(lambda n, _: itertools.repeat(0)), "of the position 7.*over"),
        (hanner.ScoringRuleset(lambda n, _: [n - 1]), "of the position 7.*gain"),
        (hanner.ScoringRuleset(lambda n, _: [(n, 1, True)]), "return to the position 7"),
    ],
)
def test_a_faulty_ruleset_gets_an_error_that_names_the_position(rules, message):
    with pytest.raises(hanner.RulesetError, match=message):
        rules(7).left_stop()


def test_a_false_promise_is_named_in_every_search():
    partizan = hanner.Ruleset(lambda n, p: [n - 1] if n and p == "L" else [], impartial=True)
    for question in [hanner.value, hanner.outcome, hanner.misere_outcome]:
        with pytest.raises(hanner.RulesetError, match="not impartial.* position 3$"):
            question(partizan(3))


def test_a_ruleset_may_repeat():
    rng = random.Random(3)
    for _ in range(60):
        nodes = [[rng.sample(range(6), rng.randrange(3)) for _ in "LR"] for _ in range(6)]
        for question in [
            hanner.value,
            hanner.outcome,
            lambda p: (p - p).outcome(),
            lambda p: [move.state for move in p.best_moves("R")],
        ]:
            rules = hanner.Ruleset(lambda n, p, *, nodes=nodes: nodes[n][p == "R"])
            assert question(rules(0)) == question(hanner.loopy(nodes, 0)), nodes
    ring = hanner.Ruleset(lambda n: [(n + 1) % 3])
    assert (ring(0).value(), ring(0).grundy(), ring(0).remoteness()) == (hanner.dud, "inf()", "inf")
    with pytest.raises(hanner.RulesetError, match="return to the position [012], so"):
        ring(0).misere_outcome()


def test_best_moves_leave_a_cycle_that_is_too_long_to_be_seen_at_first():
    length = 20_000

    @hanner.Ruleset
    def ring(n, player):
        return [] if n < 0 else [-1] * (player == "L") + [(n + 1) % length]

    position, turns = ring(0), 0
    while position.state >= 0 and turns < 100_000:
        position, turns = position.best_moves("L")[-1], turns + 1
        [position] = position.moves("R") or [position]
    assert 1 < turns < 100_000


def test_a_ruleset_that_never_ends_obeys_the_budget():
    with pytest.raises(hanner.OutOfTime):
        hanner.Ruleset(lambda n, _: [n + 1])(0).value(timeout=0.3)


def test_a_coin_strategy_can_be_a_function():
    def greedy(position, last):
        row = position.rows()[last[0] if last else 0]
        return [0, "left" if row[0] > row[-1] else "right"]

    coins = hanner.coins([4, 9, 2, 1, 7, 3])
    assert coins.guarantee(greedy) == coins.guarantee("greedy")
    with pytest.raises(hanner.RulesetError, match="coins") as caught:
        coins.guarantee(lambda position, last: last[5])
    assert isinstance(caught.value.__cause__, IndexError)


class State(int):
    """A heap that counts how many like it are alive."""

    alive = 0

    def __new__(cls, size):
        State.alive += 1
        return super().__new__(cls, size)

    def __del__(self):
        State.alive -= 1


def take(n, _):
    return [State(n - k) for k in (1, 2) if k <= n]


def test_states_last_while_the_ruleset_or_one_of_its_positions_does():
    rules = hanner.Ruleset(take)
    position = rules(State(500))
    value, mixed = position.value(), (position + hanner.nim(1)).outcome()
    del rules
    gc.collect()
    assert State.alive == 501
    assert pickle.loads(pickle.dumps(position.best_moves()[0])).state == 498
    del position
    assert (State.alive, value, mixed) == (0, hanner.nimber(2), "N")


@pytest.mark.parametrize("kind", [hanner.Ruleset, hanner.ScoringRuleset])
def test_a_ruleset_that_refers_to_itself_and_its_positions_is_collected(kind):
    class Owner:
        def __init__(self):
            self.rules = kind(self.moves)
            self.start = self.rules(State(50))
            self.later = (self.start + 1).best_moves("L")

        def moves(self, n, player):
            return (
                take(n, player) if kind is hanner.Ruleset else [(to, 1) for to in take(n, player)]
            )

    owner = Owner()
    stop = owner.start.left_stop()
    assert State.alive == 51
    kept = owner.start + 3
    del owner
    gc.collect()
    assert (State.alive, kept.state, kept.left_stop()) == (51, 50, stop + 3)
    del kept
    gc.collect()
    assert State.alive == 0


def test_a_ruleset_remembers_its_values_and_only_its_own_positions_refuse_a_pickle():
    asked = []
    rules = hanner.Ruleset(lambda n, _: asked.append(n) or range(n))
    assert (rules(9).value(), len(asked)) == (hanner.nimber(9), 20)
    assert (rules(8).value(), len(asked)) == (hanner.nimber(8), 20)
    with pytest.raises(hanner.InputError, match="only a lone position"):
        pickle.dumps(rules(1) + rules(2))
    tally = hanner.tally(["position(", rules(1)])
    assert pickle.loads(pickle.dumps(tally)) == tally


def test_a_timeout_is_no_fault_of_a_function_that_handles_positions():
    inner = hanner.Ruleset(take)

    def moves(n, _):
        for _ in range(1100):
            inner(n)
        hanner.len([0] * 20000)
        return [n + 1]

    for _ in range(20):
        with pytest.raises(hanner.OutOfTime):
            hanner.Ruleset(moves)(0).value(timeout=0.01)


def test_a_negative_with_a_value_added_keeps_both():
    rules = hanner.Ruleset(lambda n, player: range(n) if player == "L" else [])
    position = 1 - rules(3)
    assert (position.value(), position.state) == (-2, 3)
