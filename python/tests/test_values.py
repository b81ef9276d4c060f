"""Values behave like Python's own."""

import copy
import os
import pickle
import re
import subprocess
import sys
import threading
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import hanner
import numpy
import pandas
import pytest
from hanner import Game, parse, star, up

CASES = Path(__file__).parents[2] / "crates/hanner-lang/tests/language/cases"


def test_games_mix_with_numbers():
    g = Game([2], [Game([1], [-1])])
    assert g == parse("{2|+-1}") and str(g) == "{2|+-1}" and f"{up + star:unicode}" == "↑∗"
    assert 1 + g - Fraction(1, 2) == parse("{5/2|{3/2|-1/2}}") and 1 - g == -(g - 1)
    assert 3 * up == up * 3 == sum([up, up, up])
    assert (g.mean(), hanner.temperature(g), g.cool(t=1)) == (1, 1, 1 + up)
    assert type(g.mean()) is Fraction and type((g - g).temperature()) is Fraction
    assert (star + 10**5000).mean() == 10**5000
    assert hanner.eval("g + n", {"g": star, "n": 2}) == parse("2*") and hanner.eval("g = 1") is None


def test_loopy_values_are_games():
    over, zero = hanner.over, hanner.zero
    assert Game([0], [over]) == over and Game([0], [hanner.on]) == 1 and over > 5 * up
    assert over - over == over & hanner.under and (over - over).outcome() == "D"
    assert 1 & zero == (zero + 1) & 0 == parse("a{{|a}|}") and hanner.on & -3 == parse("on & -3")
    with pytest.raises(hanner.InputError, match="onside s must be at least"):
        zero & 1


def test_a_game_that_equals_a_number_is_a_fraction_too():
    half = Game([0], [1])
    assert (
        isinstance(half, Fraction) and isinstance(half, Game) and isinstance(star + star, Fraction)
    )
    assert (float(half), half.denominator, half / 3, f"{-half:unicode}") == (
        0.5,
        2,
        Fraction(1, 6),
        "−1/2",
    )
    assert (1 - 3 * half + half + half).temperature() == -half and half + star == parse("1/2*")
    assert half < 1 + star and half.to_svg().startswith("<svg")


def test_comparison_is_the_partial_order():
    assert star != 0 and not (star <= 0 or star >= 0 or star < 0 or star > 0)
    assert 0 < up < Fraction(1, 1024) and up != "^" and up != 0.1 and not hanner.zero
    with pytest.raises(TypeError):
        _ = up < "1"


def test_equal_values_hash_alike():
    groups = [
        [Game([0], [1]), Fraction(1, 2), 0.5, hanner.hackenbush("LR")],
        [hanner.nim(1), star, hanner.go("X.O"), hanner.endgame([star])],
        [parse("<0,1|0>"), parse("<1|0>")],
        [Game([], [-(2**70)]), -(2**70) - 1],
        [hanner.coins([]) + 3, 3],
    ]
    assert [len(set(group)) for group in groups] == [1] * len(groups)
    assert len({*hanner.day(2), *range(-2, 3), parse("<^5|0>"), parse("<^5|^0>")}) == 24


def test_values_are_immutable():
    with pytest.raises(AttributeError):
        star.colour = "green"
    assert copy.deepcopy([star])[0] is star


@pytest.mark.parametrize(
    "table", ["coins", "faults", "scoring-edges", "endgame-edges", "boxes-edges"]
)
def test_known_answers_cross_to_python_and_back(table):
    for line in (CASES / f"{table}.tsv").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            source, expected = line.split("\t")
            if expected.startswith("error: "):
                with pytest.raises(hanner.HannerError, match=re.escape(expected[7:])):
                    hanner.eval(source)
            else:
                assert hanner.eval(f"x == ({expected})", {"x": hanner.eval(source)}), source


def test_pools_tallies_and_checks():
    pairs = hanner.pairs(hanner.day(2))
    assert (
        len(pairs) == 253 and pairs[-1] == list(pairs)[252] and pairs[1:3] == [pairs[1], pairs[2]]
    )
    tally = hanner.tally((g + h).outcome() for g, h in pairs)
    assert tally == hanner.eval("tally(outcome(g + h) for g, h in pairs(day(2)))")
    assert tally["absent"] == 0 and "N" in tally and sum(tally.values()) == 253
    frame = tally.to_pandas()
    assert dict(zip(frame["value"], frame["count"], strict=True)) == tally
    assert hanner.tally([[1, 2], [1, 2]]) == {(1, 2): 2}
    check = hanner.eval("check(g >= 0 for g in day(1))")
    assert (bool(check), check.holding, check.cases, check.counterexample) == (
        False,
        2,
        4,
        {"g": -1},
    )
    assert pickle.loads(pickle.dumps(pairs)) == pairs
    assert hanner.first(n for n in range(10**15) if n > 3) == 4
    assert str(hanner.grids(9, 9)[2**80]).endswith('#")')


def test_errors_have_the_same_messages():
    with pytest.raises(hanner.InputError, match="did you mean `temperature`") as caught:
        hanner.eval("1\n  tempreature(*)")
    assert caught.value.position == (2, 3) and isinstance(caught.value, ValueError)
    nested = []
    nested.append(nested)
    for call, message in [
        (lambda: star + Fraction(1, 3), "not a normal-play game"),
        (lambda: hanner.coins([0.1]), "Fraction"),
        (lambda: hanner.coins([1e23]), "not exactly"),
        (lambda: hanner.coins(numpy.array([0.1], dtype="float32")), "not exactly"),
        (lambda: hanner.coins([float("nan")]), "not a finite number"),
        (lambda: hanner.coins(pandas.DataFrame([[3, 5], [9, 1]])), "data frame"),
        (lambda: hanner.eval("v1", {"v1": 5}), "cannot name a variable"),
        (lambda: f"{parse('{100|1}'):.3}", "no number"),
        (lambda: hanner.mean(None), "found None"),
        (lambda: hanner.mean(nested), "nested"),
        (lambda: hanner.cool(star), "cannot be called with 1"),
        (lambda: parse('load("README.md")'), "files cannot be read"),
    ]:
        with pytest.raises(hanner.InputError, match=message):
            call()


def test_exact_numbers_of_other_types_are_taken():
    row = [1e22, numpy.float32(0.5), numpy.int64(3), Decimal("0.1")]
    assert hanner.rows(hanner.coins(row)) == [[10**22, Fraction(1, 2), 3, Fraction(1, 10)]]


def test_a_format_rounds_a_number_and_never_cuts_it():
    x = parse("12345/16")
    assert f"{x:.3} {x:.4f} {x:>9} {parse('7'):03} {star:<2}|" == "772 771.5625  12345/16 007 * |"


def test_sums_of_positions_keep_their_moves_and_values_do_not():
    assert sum([hanner.nim(1), hanner.nim(1)]).misere_outcome() == "N"
    with pytest.raises(hanner.InputError, match="real moves"):
        (hanner.nim(3, 3).value() + hanner.nim(1)).misere_outcome()


@pytest.mark.parametrize("load", [hanner.load, lambda path: hanner.eval(f'load("{path}")')])
def test_a_pipe_is_read_once(load):
    reading, writing = os.pipe()

    def write():
        with open(writing, "w") as pipe:
            pipe.write("1 " * 200_000)

    threading.Thread(target=write).start()
    assert len(load(f"/dev/fd/{reading}").rows()[0]) == 200_000
    os.close(reading)


def test_a_pickle_keeps_what_reports_and_conventions_depend_on(tmp_path):
    record = tmp_path / "ko.sgf"
    record.write_text("(;SZ[5:2]AB[aa][ab][bb]AW[ba][da][cb][db][ea]TR[aa][da];B[ca])")
    for value in [hanner.load(record), hanner.boxes("1x2 a1b1"), parse("cool(<1|-1>, 2)")]:
        assert str(pickle.loads(pickle.dumps(value)).analyze()) == str(value.analyze())


def test_the_figures_of_a_go_region_are_data():
    ko, wild = hanner.go("Xo.O/XXOO"), hanner.go("...O/.x.O/XOOO")
    assert [ko.deiri(), ko.kind(), ko.points()] == [1, "simple ko", ["B2", "C2"]]
    assert [wild.mean("L"), wild.mean(komaster="R")] == [Fraction(1, 2), 0]
    walls = ko.thermograph("L")
    assert walls.corners("L") == [(0, 1), (Fraction(1, 3), Fraction(1, 3))]
    assert pickle.loads(pickle.dumps(walls)) == walls
    game = hanner.load(Path(__file__).parents[2] / "examples/game.sgf", -9)
    rows = pickle.loads(pickle.dumps(game)).review()["moves"]
    assert [row[0] for row in rows] == list(range(21, 30))


def test_pickles_open_in_another_process_and_stay_small():
    # Written out as a tree, it has a million leaves.
    deep = sum(Game([k], [-k]) for k in range(1, 21))
    sources = ["1/2^*", "<^1|3>", "nim(3) + *2", "boxes(1, 2)", 'go("X.O") + 1']
    sources += ["thermograph(+-1)", "tally([*, *, 0])", "check(g > 0 for g in day(1))"]
    sources += ["over & -1", "c{0,{1|1,{*,{1*|1*,c}|*}}|0}", "loopy([[[0], []]], 0) + upon"]
    values = [*map(hanner.eval, sources), Game([0], [1])]
    child = (
        "import pickle, sys; sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer)))"
    )
    for value in [deep, values]:
        packed = pickle.dumps(value)
        run = subprocess.run(
            [sys.executable, "-c", child], input=packed, capture_output=True, check=True
        )
        assert len(packed) < 30_000 and str(pickle.loads(run.stdout)) == str(value)
    assert [type(value) for value in pickle.loads(packed)] == [type(value) for value in values]


def test_pickles_of_version_1_open():
    stored = (
        b"(lp0\nchanner._values\nrestore\np1\n(I1\nc_codecs\nencode\np2\n("
        b"Vx\x9c\xab6\xaa1\xac\xa91\xa8\x05\\u0000\\u000d\\u005c\x03\\u0000\np3\nVlatin1\np4\ntp5\n"
        b"Rp6\nI01\ntp7\nRp8\nag1\n(I1\ng2\n(Vx\x9cK\xce\xcf\xcc+\xd6\x886\xd4Q0\x8a\xd5\x04\\u0000\x1e\xda\x03\xd5\n"
        b"p9\ng4\ntp10\nRp11\nI00\ntp12\nRp13\nachanner._values\nrestore_c"
        b"heck\np14\n(I1\nI1\nI4\n(dp15\nVg\np16\ncfractions\nFraction\np17\n"
        b"(I0\nI1\ntp18\nRp19\nstp20\nRp21\na."
    )
    assert (
        str(pickle.loads(stored))
        == "[{2|1||0}, coins([1, 2]), false  # 1 of 4 cases hold; first counterexample: g = 0]"
    )
    with pytest.raises(hanner.InputError, match="later Hanner"):
        pickle.loads(stored.replace(b"(I1\n", b"(I99\n", 1))


def test_notebooks_get_mathematics_and_pictures():
    assert parse("1/2")._repr_latex_() == r"$\tfrac{1}{2}$"
    for value in [up.thermograph(), hanner.domineering(2, 2), hanner.tally("aab"), up.tree()]:
        assert value._repr_svg_().startswith("<svg")
