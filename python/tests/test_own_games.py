"""What the language has for a game of one's own, from Python."""

import pickle

import hanner
import pytest


@hanner.Ruleset(impartial=True, board=lambda n: ["o" * n + "." * (4 - n)])
def heap(n, player):
    return [n - k for k in (1, 2) if k <= n]


@hanner.Ruleset
def queen(place):
    a, b = place
    return [(a - i * k, b - j * k) for i, j in [(1, 0), (0, 1), (1, 1)] for k in range(1, 13)
            if i * k <= a and j * k <= b]  # fmt: skip


def test_a_decorator_takes_options_and_positions_print_by_its_name():
    assert str(heap(4).best_moves()) == "[heap(3)]"
    assert str(heap(2).board()) == "1 o o . .\n  a b c d"
    assert heap(4).best_line()[0][1] == "d1"
    assert "<svg" in heap(2)._repr_svg_() and queen(1, 2)._repr_svg_() is None
    assert pickle.loads(pickle.dumps(heap(3))).state == hanner.state(heap(3)) == 3


def test_moves_of_one_parameter_are_impartial():
    for a, b in [(0, 0), (3, 5), (7, 12)]:
        assert queen(a, b).grundy() == hanner.wythoff(a, b).grundy()
        assert queen(a, b).misere_outcome() == hanner.wythoff(a, b).misere_outcome()
    assert hanner.ruleset(lambda n: range(n))(5).value() == hanner.nimber(5)


def test_a_scoring_ruleset_with_parts_searches_fewer_states():
    def moves(rows):
        asked.append(rows)
        for i, n in enumerate(rows):
            for a in range(n - 1):
                yield (*rows[:i], a, n - 2 - a, *rows[i + 1 :]), a % 3, a == 2

    scores, counts = [], []
    for split in [None, lambda rows: [(n,) for n in rows if n > 1]]:
        asked = []
        scores.append([hanner.scoring_ruleset(moves, split)((n,)).margin() for n in range(13)])
        counts.append(len(set(asked)))
    assert scores[0] == scores[1] and 10 * counts[1] < counts[0]


def test_the_languages_games_and_functions_can_be_called():
    stones = hanner.rewriting("./. -> #/#", ".. -> ##", turned=False)
    assert stones(2, 3).value() == hanner.domineering(2, 3).value()
    assert hanner.rewriting("x. -> .x", turned=False)("x..").value() == 2
    assert hanner.tally(hanner.boards(stones, 2, 2)) == hanner.tally(
        hanner.boards(hanner.domineering, 2, 2)
    )
    game = hanner.eval("S = [1, 2]; g = ruleset(lambda n: [n - k for k in S if k <= n]); g")
    again = pickle.loads(pickle.dumps(game(7)))
    assert (str(again), again.state, again.grundy()) == ("g(7)", 7, 1)
    add = hanner.eval("k = 10; f(a, b) = a - b + k; f")
    assert add(1, b=2) == 9 == hanner.eval("k = 0; f(1, 2)", {"f": add})


def test_keys_guesses_and_plots():
    assert hanner.max([3, -5, 4], key=lambda x: x * x) == -5 == hanner.max(3, -5, key=hanner.abs)
    assert hanner.guess([hanner.kayles(n).grundy() for n in range(200)])["period"] == 12
    assert "<svg" in hanner.plot([[1, 2], [3, 4]])._repr_svg_()
    assert hanner.mex(n for n in [0, 2]) == 1


def test_a_faulty_board_or_argument_is_named():
    with pytest.raises(hanner.RulesetError, match="board of the position 1"):
        hanner.Ruleset(range, board=lambda n: n)(1).board()
    with pytest.raises(hanner.InputError, match="`split` must be a function"):
        hanner.Ruleset(range, split=3)
    with pytest.raises(hanner.RulesetError, match="of the state 2: division by zero"):
        hanner.eval("ruleset(lambda n: [1 / 0])(2)").value()


def test_positions_of_equal_value_are_different_states():
    bare = hanner.Ruleset(lambda p, player: p.moves(player))
    counted = hanner.Ruleset(lambda s, player: [(p, s[1] + 1) for p in s[0].moves(player)])
    for heaps in [(1, 1), (2, 2), (1, 2, 3), (1, 1, 1), (1,)]:
        nim = hanner.nim(*heaps)
        assert bare(nim).misere_outcome() == nim.misere_outcome()
        assert counted((nim, 0)).misere_outcome() == nim.misere_outcome()
    assert hanner.nim(1, 1) == hanner.nim(2, 2)


def test_a_python_ruleset_is_never_written_as_the_built_in_of_its_name():
    @hanner.Ruleset
    def kayles(n):
        return [n - 1] if n else []

    with pytest.raises(hanner.InputError, match="no text can hold"):
        kayles(3).full_text()
    with pytest.raises(hanner.InputError, match="no text can hold"):
        pickle.dumps(hanner.eval('check(outcome(q) == "P" for q in xs)', {"xs": [kayles(3)]}))


def test_a_parameter_with_a_default_is_not_taken_for_the_player():
    with pytest.raises(hanner.InputError, match="is `k` the player"):
        hanner.Ruleset(lambda n, k=2: range(n))
    assert str(hanner.Ruleset(lambda n, *, k=2: range(n - k + 1))(2).value()) == "*"
    assert hanner.Ruleset(lambda n, who="L": range(n) if who == "L" else [])(2).value() == 2
