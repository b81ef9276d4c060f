# Written by scripts/stubs.py.
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hanner._budget import budget as budget
from hanner._census import census as census
from hanner._errors import HannerError as HannerError
from hanner._errors import InputError as InputError
from hanner._errors import LimitError as LimitError
from hanner._errors import OutOfMemory as OutOfMemory
from hanner._errors import OutOfTime as OutOfTime
from hanner._errors import RulesetError as RulesetError
from hanner._language import eval as eval
from hanner._language import parse as parse
from hanner._rulesets import Ruleset as Ruleset
from hanner._rulesets import ScoringRuleset as ScoringRuleset
from hanner._rulesets import ruleset as ruleset
from hanner._rulesets import scoring_ruleset as scoring_ruleset
from hanner._rulesets import state as state
from hanner._values import Check as Check
from hanner._values import Endgame as Endgame
from hanner._values import Function as Function
from hanner._values import Game as Game
from hanner._values import Number as Number
from hanner._values import Pool as Pool
from hanner._values import Position as Position
from hanner._values import Report as Report
from hanner._values import ScoringGame as ScoringGame
from hanner._values import Tally as Tally
from hanner._values import Thermograph as Thermograph
from hanner._values import Value as Value

__all__ = [
    "Check",
    "Endgame",
    "Function",
    "Game",
    "HannerError",
    "InputError",
    "LimitError",
    "Number",
    "OutOfMemory",
    "OutOfTime",
    "Pool",
    "Position",
    "Report",
    "Ruleset",
    "RulesetError",
    "ScoringGame",
    "ScoringRuleset",
    "Tally",
    "Thermograph",
    "Value",
    "alive",
    "all_but",
    "amazons",
    "analyze",
    "arc_kayles",
    "area",
    "atomic_weight",
    "backsliding_toads_and_frogs",
    "best_line",
    "best_moves",
    "birthday",
    "board",
    "boards",
    "boxes",
    "budget",
    "cannibal_clobber",
    "canonical",
    "canonical_form",
    "ceil",
    "census",
    "chains",
    "check",
    "chill",
    "chomp",
    "clobber",
    "coin_turning",
    "coins",
    "col",
    "compare",
    "complete_graph",
    "conjugate",
    "contested",
    "cool",
    "count",
    "counts",
    "cram",
    "cutcake",
    "cycle_graph",
    "day",
    "dead",
    "degree",
    "deiri",
    "denominator",
    "digraph_placement",
    "distinct",
    "domineering",
    "down",
    "downside",
    "downsum",
    "draw",
    "drawings",
    "dud",
    "elephants_and_rhinos",
    "embed",
    "endgame",
    "fibonacci_nim",
    "first",
    "fission",
    "floor",
    "form",
    "fox_and_geese",
    "freeze",
    "full_text",
    "fuse",
    "gcd",
    "go",
    "graph6",
    "graphs",
    "grid_col",
    "grid_graph",
    "grid_snort",
    "grids",
    "grundy",
    "grundys_game",
    "guarantee",
    "guess",
    "hackenbush",
    "has_incentive",
    "heat",
    "hexadecimal",
    "hottest_first",
    "impartial",
    "incentives",
    "index",
    "influence",
    "is_all_small",
    "is_guaranteed",
    "is_hot",
    "is_infinitesimal",
    "is_integer",
    "is_invertible",
    "is_loopy",
    "is_milnor",
    "is_nimber",
    "is_number",
    "is_placid",
    "is_stopper",
    "is_switch",
    "is_well_tempered",
    "join",
    "kayles",
    "kind",
    "ko_bounds",
    "konane",
    "lcm",
    "leaping_toads",
    "left_options",
    "left_score",
    "left_stop",
    "line_scores",
    "load",
    "loops",
    "loopy",
    "margin",
    "maundy_cake",
    "mean",
    "mex",
    "miny",
    "misere_outcome",
    "moves",
    "multisets",
    "nim",
    "nimber",
    "nimstring",
    "node_kayles",
    "nogo",
    "norton",
    "numerator",
    "octal",
    "off",
    "offside",
    "on",
    "onside",
    "ordinal_sum",
    "outcome",
    "outcome_period",
    "over",
    "overheat",
    "pairs",
    "parity",
    "parse",
    "partitions",
    "partizan_subtraction",
    "parts",
    "pass_stop",
    "path_graph",
    "period",
    "permutations",
    "plot",
    "points",
    "product",
    "proposed",
    "reduced",
    "remoteness",
    "replace",
    "residue",
    "review",
    "rewriting",
    "right_options",
    "right_score",
    "right_stop",
    "rows",
    "ruler",
    "ruleset",
    "sample",
    "scoring_ruleset",
    "skeleton",
    "ski_jumps",
    "snort",
    "split",
    "star",
    "state",
    "subsets",
    "subtraction",
    "switch_margin",
    "switching",
    "table",
    "tally",
    "temperature",
    "territory",
    "text",
    "thermograph",
    "tiny",
    "toads_and_frogs",
    "toppling_dominoes",
    "tree",
    "trees",
    "under",
    "up",
    "upon",
    "upside",
    "upsum",
    "value",
    "variety",
    "waiting_moves",
    "warm",
    "with_passes",
    "witness",
    "words",
    "wythoff",
    "xor",
    "zero",
]
__version__: str
zero: Number
star: Game
up: Game
down: Game
on: Game
off: Game
over: Game
under: Game
upon: Game
dud: Game

def len(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """How many items a list or pool has, keys a tally, or letters a text."""

def sorted(
    xs: Any,
    key: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """The items in rising order, or in that of `key(item)`. No game comes after a greater one."""

def reversed(
    xs: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """The items from last to first."""

def zip(
    xs: Any,
    ys: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """The first items together, then the second, as far as the shortest list goes."""

def enumerate(
    xs: Any,
    start: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int | Any]]:
    """Each item with its index before it. They count from 0, or from `start`."""

def index(
    xs: Any,
    item: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The place of the first item that equals `item`, or of the first such part of a text. It must be there."""

def join(
    xs: Any,
    separator: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """A list of texts as one text, or a list of lists as one list. The separator goes between them, and may come first, as in `"|".join(rows)`. No items give `""`, or `[]` with a list as the separator."""

def split(
    xs: Any,
    separator: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """The pieces of a text between its separators, or with none its words. A list is cut at each item that equals the separator."""

def replace(
    xs: Any,
    old: Any,
    new: Any,
    count: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """A text with `new` for each part `old`, or a list with `new` for each item that equals `old`; or only for the first `count` of them."""

def abs(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The distance of a number from 0."""

def floor(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The greatest integer that is not above a number."""

def ceil(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The least integer that is not below a number."""

def numerator(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The numerator in lowest terms."""

def denominator(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The denominator in lowest terms."""

def mex(
    cases: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The least whole number that is none of the cases, or none of the arguments."""

def xor(
    cases: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The Nim-sum of whole numbers: their sum in binary without carries."""

def gcd(
    cases: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The greatest common divisor of integers."""

def lcm(
    cases: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The least common multiple of integers."""

def range(
    start: Any,
    stop: Any = None,
    step: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[int]:
    """The pool of integers from `start` up to, but without, `stop`. With one argument it starts at 0."""

def pairs(
    xs: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of unordered pairs, repeats allowed."""

def multisets(
    xs: Any,
    k: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of unordered choices of `k` items, repeats allowed."""

def words(
    xs: Any,
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of all lists of `n` items or, from the letters of a text, of all texts. `n` may be a list of lengths."""

def product(
    xs: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of all lists with an item from each argument. The last changes fastest."""

def subsets(
    xs: Any,
    k: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of all choices of items in their order, the smallest first, or of those with `k` items. From a text they are texts."""

def permutations(
    xs: Any,
    k: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[Any]]:
    """The pool of all orders of the items, or of `k` of them. Items are told apart by their places. From a text they are texts."""

def partitions(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[int]]:
    """The pool of all ways to write `n` as a sum of positive integers, each with its largest part first."""

def sample(
    pool: Any,
    k: Any,
    seed: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """`k` items from distinct places of a pool, the same for the same seed on every machine."""

def day(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Sequence[Game]:
    """The values born by day `n`, oldest first. Day 4 can only be sampled."""

def path_graph(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The edges of a path on the vertices 0 to `n - 1`. A list of edges shows no vertex that has none, such as that of `path_graph(1)`."""

def cycle_graph(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The edges of a cycle on three vertices or more."""

def grid_graph(
    rows: Any,
    columns: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The edges of a grid, whose vertices are numbered row by row."""

def complete_graph(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The edges between all pairs of `n` vertices."""

def graph6(
    text: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The edges of a graph in the graph6 format."""

def graphs(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[list[int]]]:
    """The pool of all graphs on the vertices 0 to `n - 1`, one of each shape, those with fewest edges first. Some have vertices with no edge."""

def trees(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[list[list[int]]]:
    """The pool of all trees on `n` vertices, one of each shape."""

def count(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """How many cases are true."""

def sum(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The sum of numbers or games."""

def min(
    cases: Any,
    *more: Any,
    key: Any = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The least case, or the least argument, or the first with the least `key(case)`. Among games there may be none, which is an error."""

def max(
    cases: Any,
    *more: Any,
    key: Any = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The same for the greatest."""

def all(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether every case is true. Stops at the first that is false."""

def any(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether some case is true. Stops at the first."""

def distinct(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Any]:
    """Each value once, in the order of the pool."""

def first(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The first case in the order of the pool. Stops there."""

def tally(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Tally:
    """A table of how often each value comes up. `t[key]` is a count, 0 for an absent key."""

def counts(
    rows: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Tally:
    """The tally with the given `[value, count]` rows. A tally inside a list prints this way."""

def check(
    cases: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Check:
    """Whether every case is true, shown with how many are and the first counterexample."""

def guess(
    xs: Any,
    start: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """The simplest pattern that the first terms fix and all the others follow: a period with or without a saltus, a polynomial for each remainder, or a linear recurrence. It is no proof. The first term has the index `start`, or 0. `r[key]` gives a line of the report."""

def plot(
    xs: Any,
    kind: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """A chart of a list of numbers or of points `[x, y]`, or a heat map of a list of rows or of cells `[i, j, value]`. `kind` is `"scatter"`, `"line"`, `"rows"` or `"cells"`."""

def text(
    x: Any,
    style: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """What a value prints as, in the style `"ascii"` unless another is named. A text stays as it is."""

def full_text(
    x: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """A text that reads back with all that a value holds: also the record that a position came from, that a number is a scoring game, and the definitions of your own games."""

def compare(
    g: Any,
    h: Any,
    class_: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """`"<"`, `">"`, `"="`, or `"||"` if neither is at least the other. Scoring games compare within a class, as for `canonical`."""

def print(
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """A line for a person: the arguments with spaces between, and texts without their quotes."""

def table(
    rows: Any,
    header: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """A list of rows, set in columns."""

def analyze(
    x: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """The report of `hanner analyze`, on the sum of the arguments."""

def draw(
    x: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """The picture of `hanner draw`: a thermograph, a board or a chart. Several thermographs are laid over one another."""

def tree(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """A picture of the canonical form, or of a scoring game, with each subgame once. Left's moves are blue, Right's red and dashed, and shared ones green. One that closes a cycle has an arrow."""

def help(
    name: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """What a function does, or the names of them all."""

def value(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game | ScoringGame:
    """The value: the canonical form."""

def canonical_form(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game | ScoringGame:
    """The same as `value`."""

def outcome(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """Who wins: `"L"`, `"R"`, `"N"` (whoever starts) or `"P"` (whoever does not). With draws: `"D"`, or the winner when Left starts and when Right starts, as in `"LD"`."""

def left_options(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game | Any]:
    """Left's options in the canonical form."""

def right_options(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game | Any]:
    """Right's options in the canonical form."""

def birthday(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The height of the canonical form."""

def left_stop(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction | Any:
    """The number that play reaches when Left starts. In a stopper it may also be `on`, `off`, or a number plus `over` or `under`."""

def right_stop(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction | Any:
    """The same when Right starts."""

def mean(
    g: Any,
    komaster: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """What each copy is worth in a sum of many. The komaster is the player who wins every ko, and need be named only where that matters."""

def temperature(
    g: Any,
    komaster: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """How urgent a move is. It is -1/2^k for the normal-play number m/2^k, and never negative for a scoring game."""

def thermograph(
    g: Any,
    right: Any = None,
    komaster: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Thermograph:
    """The thermograph. It prints as the `[tax, score]` corners of Left's wall and of Right's, and two such lists build one. A komaster may be the second argument too."""

def cool(
    g: Any,
    t: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The game with a tax of `t` on each move: above -1 in normal play, and at least 0 in scoring."""

def freeze(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The game cooled by its temperature. A number stays."""

def residue(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`freeze(g) - mean(g)`: the infinitesimal that cooling leaves."""

def chill(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The game cooled by 1."""

def warm(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`norton(g, 1*)`, which undoes chilling for most Go positions."""

def heat(
    g: Any,
    t: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The game with a reward of `t`, any game, for each move. Numbers stay."""

def overheat(
    g: Any,
    s: Any,
    t: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """As `heat`, but fractions are heated too, and an integer n becomes n copies of `s`."""

def atomic_weight(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """How many ups an infinitesimal is worth. The weight may be any game."""

def reduced(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The simplest game that is infinitesimally close."""

def incentives(
    g: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game]:
    """The greatest gains `GL - G` and `G - GR` of both players, or all of one player's."""

def norton(
    g: Any,
    u: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The Norton product: `g` copies of a positive game `u`, for any game `g`."""

def ordinal_sum(
    g: Any,
    h: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`g:h`, in which a move in `g` removes `h`. A position has its own moves, and a value those of its canonical form."""

def nimber(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The Nim heap of size `n`."""

def tiny(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`{0||0|-g}`."""

def miny(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`-tiny(g)`."""

def is_number(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the value is a number."""

def is_integer(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the value is an integer."""

def is_nimber(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the value is a Nim heap; 0 is one."""

def is_switch(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the game is hot and symmetric about its mean, as `{3|1}` and `+-{3|1}` are."""

def is_hot(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the temperature is above 0."""

def is_infinitesimal(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether it is below all positive numbers and above all negative ones. A short game then has both stops 0."""

def is_all_small(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether, at every position of the canonical form, both players can move or neither can."""

def is_loopy(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the value is no short game. A position with cycles may still equal one."""

def is_stopper(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether it equals a game in which play always ends if the players take turns. Short games do."""

def onside(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The stopper that it equals if endless play counts for Left. It is an error if there is none."""

def offside(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The same if endless play counts for Right."""

def upsum(
    g: Any,
    h: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`onside(g + h)`, of two stoppers."""

def downsum(
    g: Any,
    h: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`offside(g + h)`, of two stoppers."""

def degree(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """How loopy a stopper is: `upsum(g, -g)`."""

def variety(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """`downsum(g, upsum(-g, d))` for a stopper of degree `d`. It is an error unless that is also `upsum(g, downsum(-g, -d))`."""

def left_score(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The final score when Left starts."""

def right_score(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The final score when Right starts."""

def margin(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """What the mover gains from here on, where both players have the same moves."""

def canonical(
    g: Any,
    class_: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game | ScoringGame:
    """The one form of all games equal to `g` in a class: `"guaranteed"` (the default), `"milnor"` or `"well-tempered"`."""

def witness(
    g: Any,
    h: Any,
    class_: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """Where `g >= h` fails, a game `x` with which `g + x` scores less than `h + x`: with Left starting for guaranteed games, and with one of the players for the others."""

def has_incentive(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether moving first does not hurt, at the start."""

def is_milnor(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether, at every position, both players can move or neither can, and moving first does not hurt."""

def is_guaranteed(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether, at every position, a player's atom is the worst score there for that player."""

def is_well_tempered(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether the scores are integers and the parity of the length of play is fixed."""

def is_invertible(
    g: Any,
    class_: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether some game of the class cancels `g`. If one does, `-g` does."""

def conjugate(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """`-g`: the players change places."""

def form(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """The tree of a scoring position, or a number as a scoring game."""

def skeleton(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Game:
    """The normal-play game that is left when the scores are dropped. For Dots and Boxes it is Nimstring."""

def embed(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """A normal-play game as a scoring game in which nobody scores."""

def waiting_moves(
    n: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """`n` moves for Left, or `-n` for Right, that change no score."""

def pass_stop(
    g: Any,
    mover: Any,
    passer: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The score of a guaranteed game when `mover` starts and `passer` alone may pass at will."""

def with_passes(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """The game when both may pass, and two passes in a row end it."""

def parity(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int:
    """The length of every play of a well-tempered game, modulo 2."""

def upside(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """The invertible game that stands for a well-tempered one when Left will move last."""

def downside(
    g: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> ScoringGame:
    """The same when Right will move last."""

def domineering(
    rows: Any,
    columns: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Domineering, on an empty board or one such as `"..#|..."`. Left plays upright."""

def cram(
    rows: Any,
    columns: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Domineering in which both players may lay a domino either way."""

def grids(
    rows: Any,
    columns: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[Position]:
    """The pool of all Domineering boards of that size."""

def clobber(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Clobber. Left is `x` and Right `o`."""

def konane(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Kōnane. A move is one or more jumps in one straight line."""

def amazons(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Amazons."""

def nogo(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """NoGo. A move places a stone, and may leave no chain of either colour without a liberty."""

def toads_and_frogs(
    strip: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Toads and Frogs. Left's toads, `T`, move right."""

def backsliding_toads_and_frogs(
    strip: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The same, where an animal may also step back onto an empty cell. It still hops only forwards."""

def fox_and_geese(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Fox and Geese. Left moves a goose, `x`, one cell diagonally down, and Right the fox, `o`, along any diagonal. A fox that is level with the highest goose has escaped."""

def hackenbush(
    edges: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Hackenbush, on a string such as `"LRE"` or on edges `[a, b, colour]`. `E` is either player's, and vertex 0 is the ground."""

def col(
    edges: Any,
    marks: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Col: neighbours may not get the same colour. A mark `[vertex, "L"]` opens a vertex to one player only, `"#"` to neither, and `"."` to both."""

def snort(
    edges: Any,
    marks: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Snort: neighbours may not get different colours. Marks are as for `col`."""

def node_kayles(
    edges: Any,
    vertices: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A move takes a vertex with its neighbours. `vertices` adds those that have no edge: a list of them, or a number for all below it."""

def arc_kayles(
    edges: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A move takes an edge with its two ends."""

def switching(
    edges: Any,
    s: Any,
    t: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Shannon switching game: Left wants to join `s` to `t`. An edge `[a, b, "L"]` is secured already. It has outcomes and moves, but no value."""

def nim(
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Nim, with heaps of these sizes."""

def kayles(
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Kayles, with rows of these lengths."""

def octal(
    code: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """An octal game, with heaps of these sizes."""

def subtraction(
    counts: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The game in which a move takes one of `counts` from a heap, with heaps of these sizes."""

def hexadecimal(
    code: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A hexadecimal game, with heaps of these sizes. In a digit, 8 allows leaving three heaps."""

def grundys_game(
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Grundy's game, with heaps of these sizes. A move splits a heap into two of different sizes."""

def period(
    rule: Any,
    limit: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[int]:
    """`[preperiod, period]` of the values of an octal or hexadecimal code, a subtraction set, or a partizan pair of sets `[left, right]`, as proved by the heaps up to `limit`. Where the values rise, the saltus comes third."""

def outcome_period(
    left: Any,
    right: Any,
    limit: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[int]:
    """`[preperiod, period]` of the outcomes of a partizan subtraction game, as proved by the heaps up to `limit`."""

def coins(
    row: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The sum of rows of coins. One list of rows will do too."""

def rows(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[Fraction]]:
    """The coins that are left in each row."""

def fuse(
    row: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Fraction]:
    """The row with each `a <= b >= c` replaced by `a - b + c`, which keeps the margin of any sum."""

def switch_margin(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The margin if each row were a switch of its own margin."""

def guarantee(
    p: Any,
    strategy: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The margin that the first player secures with `"parity"`, `"greedy"`, `"opener"`, or a function of the position and the last move."""

def boxes(
    rows: Any,
    columns: Any = None,
    start: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Dots and Boxes, with so many boxes and the start `"swedish"` or `"icelandic"`; or from a drawing, or a record such as `"2x2 a1b1 b1b2"`."""

def drawings(
    rows: Any,
    columns: Any,
    start: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Pool[Position]:
    """The pool of all positions of Dots and Boxes on that board, without the finished one."""

def nimstring(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int | str:
    """The Nim heap that a position equals when taking the last box loses, or `"loony"` if the mover wins beside every heap."""

def chains(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[int]:
    """The lengths of the chains: runs of boxes that have two open sides."""

def loops(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[int]:
    """The lengths of the runs that close on themselves."""

def line_scores(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[Fraction | Any]]:
    """Each open line, with the margin that the mover gets by drawing it."""

def go(
    diagram: Any,
    scoring: Any = None,
    ko: Any = None,
    notes: Any = None,
    record: Any = None,
    later: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A Go position. Left is Black, `x`. `X` and `O` are immortal stones, `+` and `-` assumed walls, and `#` is out of play. `scoring` is `"territory"` or `"area"`, `ko` a point that may not be retaken at once, `notes` the assumptions to report, `record` is `[mover]` or `[mover, moves made, all moves]`, and `later` the rest of its game as `full_text` writes it."""

def alive(
    p: Any,
    points: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Go position in which the chains at points such as `"C3 D7"` are immortal."""

def area(
    p: Any,
    points: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Go position in which only the regions at points such as `"B2:D4"` count, and every other stone is immortal. An open area is closed by assumed walls."""

def territory(
    p: Any,
    points: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Go position in which the spaces at these points belong to whoever surrounds them. Stones among the points are dead."""

def ko_bounds(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game]:
    """The values of a Go position when White wins every ko, and when Black does."""

def deiri(
    p: Any,
    komaster: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The swing between the two players' moves, in a value or in the one play of a Go position."""

def kind(
    p: Any,
    komaster: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """What such a play is: `"gote"`, `"Black's sente"`, `"White's sente"`, `"ambiguous"`, `"simple ko"`, `"ko"`, `"dame"` or `"settled"`."""

def points(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[str]:
    """The points of a Go position that are in play: its empty ones and the stones that can be captured."""

def is_placid(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> bool:
    """Whether each region of a Go position has one count, whoever is komaster. Otherwise it is hyperactive."""

def proposed(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A position of a whole game, with its dead stones, territories and regions proposed from how the game went on."""

def dead(
    p: Any,
    points: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Go position whose proposal takes the chains at these points as dead."""

def contested(
    p: Any,
    points: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The Go position whose proposal keeps these points in play."""

def review(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """The report of `hanner review`: for each move that follows a position of a game record, what it gained, what was largest, and what it lost."""

def rewriting(
    left: Any,
    right: Any = None,
    turned: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Function:
    """A game on a grid, from each player's rule or list of rules. It is called with a board, or with two sizes. Without `right`, Right has Left's rules with `x` and `o` exchanged. Unless `turned=false`, a rule holds in all eight turns and reflections."""

def boards(
    rules: Any,
    rows: Any,
    columns: Any,
    letters: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Sequence[Position]:
    """The pool of all boards of a game on a grid. Their cells hold `letters`, or else `.` and the letters that the game's moves need."""

def loopy(
    nodes: Any,
    start: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A position in a graph, which may have cycles. Node i, counted from 0, is `[left, right]`: the lists of nodes that each player can move to."""

def partizan_subtraction(
    left: Any,
    right: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Each player has a set of counts to take from a heap. The heaps have these sizes."""

def all_but(
    barred: Any,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A move takes any count but those in `barred` from a heap. The heaps have these sizes."""

def wythoff(
    a: Any,
    b: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Wythoff's game: a move takes from one of two heaps, or equally from both."""

def fibonacci_nim(
    n: Any,
    most: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A move takes at most twice what the last one took. The first takes at most `most`, or else less than all."""

def chomp(
    rows: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Chomp on rows of these lengths, the longest first. A move takes a cell with all below it and to its right. The corner cannot be taken."""

def cutcake(
    rows: Any,
    columns: Any = None,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Left cuts a cake between two columns, and Right between two rows. Several cakes are each `[rows, columns]`."""

def maundy_cake(
    rows: Any,
    columns: Any = None,
    *more: Any,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The same, but a move cuts a cake into any number of equal pieces."""

def fission(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """An `x` splits into the two empty cells above and below it (Left), or beside it (Right)."""

def elephants_and_rhinos(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """`x` steps right and `o` left, onto an empty cell."""

def cannibal_clobber(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Clobber in which a stone may also take one of its own colour."""

def grid_col(
    board: Any,
    columns: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Col on a board, or on an empty one of two sizes: a stone may not be placed beside one of its own colour."""

def grid_snort(
    board: Any,
    columns: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Snort in the same way: a stone may not be placed beside one of the other colour."""

def ski_jumps(
    board: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Left's skiers go right and Right's left, any distance or off the board. A jumper, `L` or `R`, may jump down over an opponent, off the board too. That one becomes a slipper, `l` or `r`, who cannot jump."""

def leaping_toads(
    step: Any,
    jump: Any,
    strip: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Toads and Frogs in which an animal goes up to `step` empty cells, or jumps up to `jump` opponents in a row. Toads are `x` or `T`, and frogs `o` or `F`."""

def toppling_dominoes(
    row: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A player topples a domino of their own, `L` or `R`, or an `E`, with all on one side of it."""

def coin_turning(
    most: Any,
    coins: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A move turns up to `most` coins, the last of them from heads to tails: 2 is Turning Turtles, and 3 Mock Turtles. The coins are a text such as `"THHT"`, or the places of the heads from 0. Single heads have the row's value but not its moves, so `parts` and misère play keep the row whole."""

def ruler(
    coins: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The same, but a move turns any run of coins."""

def digraph_placement(
    arcs: Any,
    owners: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """A player takes a vertex of their own with all that its arcs lead to. `owners` has a letter for each vertex from 0: `L`, `R`, `E` for either, or `.` if it is gone."""

def influence(
    arcs: Any,
    owners: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """Influence, for points. Left takes a vertex `L` with all that it leads to, and Right a vertex `R` with all that lead to it. Once a player has no vertex, the other gets the rest."""

def endgame(
    regions: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Endgame:
    """A board kept as its regions: values, positions, or scoring games of Milnor's class. Only `value` and the functions that need it add them up."""

def hottest_first(
    e: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Fraction:
    """The score that a player is sure of by starting and always playing in a hottest region, however ties are broken."""

def moves(
    p: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game | Any]:
    """The positions that a player can move to, with any points scored. The player is Left unless named."""

def best_moves(
    p: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game | Any]:
    """The moves that win, or that keep the best score. Where play can repeat: those that bring the win nearer, or else those that hold a draw."""

def best_line(
    p: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[list[int | Any]]:
    """A game of perfect play, as `[player, move, position]` for each move. A player who cannot win makes the first move there is. A draw is cut off before it repeats. A coin is `[player, coin, row, end]`, and a pass `[player, 0, [], "pass"]`."""

def parts(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> list[Game | Any]:
    """The independent parts of a position."""

def grundy(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int | Any:
    """The size of the Nim heap that a game equals. An impartial position with cycles that equals none has Smith's value: a text such as `"inf(0,2)"`, with the heaps that it can move to."""

def remoteness(
    p: Any,
    player: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> int | Any:
    """How many moves the game lasts if the winner hurries and the loser delays, or `"inf"` for a draw. Name who starts, if that matters."""

def misere_outcome(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> str:
    """Who wins a position if the player who moves last loses."""

def impartial(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The position in which both players have both players' moves."""

def board(
    p: Any,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Report:
    """A position's board with its coordinates, as the REPL shows it."""

def load(
    path: Any,
    game: Any = None,
    *,
    timeout: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Position:
    """The position in a file. `game` names its kind, where the file does not show it. For SGF it may be a number of moves instead, which counts back from the end if it is negative."""
