"""Random expressions with Python's operators: on positions, on plain values, pickled and in shards."""

import pickle
import random

import hanner
import pytest

NORMAL = ["outcome", "value", "left_stop", "right_stop", "mean", "temperature"]
FAMILIES = [
    (
        ["domineering(2, 2)", "nim(1, 2)", 'clobber("xxo")', "*", "{2|-1}", "3", "1/2"],
        "value",
        NORMAL,
    ),
    (['go("XXXX/O..X/XXXX")', "endgame([+-1, nim(1)])", "nim(2)", "^", "2"], "value", NORMAL),
    (
        ["over", "1 & 0", "upon", 'backsliding_toads_and_frogs("T.TFF")', "nim(2)", "1/2"],
        "value",
        ["outcome", "value", "onside", "offside"],
    ),
    (["<1|-1>", "cool(<1|-1>, 2)", "coins([2])", "coins([3], [1])"], "form", NORMAL[2:]),
    (["boxes(1, 1)", 'boxes("+-+-+/|L|../+-+.+")', "2"], None, ["left_score", "right_score"]),
]


def expression(size, leaves, rng):
    """A text that both Python and the language read, with `leaf(i)` for the leaves."""
    if size == 1:
        return f"leaf({rng.randrange(leaves)})"
    cut = rng.randrange(1, size)
    a, b = expression(cut, leaves, rng), expression(size - cut, leaves, rng)
    return rng.choice([f"({a} + {b})", f"({a} - {b})", f"(-2 * {a})", f"sum([{a}, {b}])"])


@pytest.mark.parametrize(("leaves", "plain", "questions"), FAMILIES)
def test_every_route_gives_the_same_answers(leaves, plain, questions):
    rng, values = random.Random(1), [hanner.parse(leaf) for leaf in leaves]
    for _ in range(60):
        source = expression(rng.randint(2, 4), len(leaves), rng)
        x = eval(source, {"leaf": values.__getitem__})
        query = f"leaf(i) = [{', '.join(leaves)}][i]; first({source} for n in range(2))"
        routes = [pickle.loads(pickle.dumps(x)), hanner.census(query, shards=2)]
        if plain:
            routes.append(eval(source, {"leaf": lambda i: getattr(hanner, plain)(values[i])}))
        for question in [getattr(hanner, name) for name in questions]:
            assert [question(other) for other in routes] == [question(x)] * len(routes), source
