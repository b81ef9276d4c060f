//! What is measured.

use crate::{peers, textbook};

/// A peer's name, and its way to the answer.
type Peer = (&'static str, Way);

#[derive(Clone)]
pub enum Way {
    Rust(fn() -> String),
    /// A function of `plain.py`.
    Python(&'static str),
    /// Another source for Hanner itself.
    Hanner(String),
    /// The seconds that a program took which the benchmark does not run.
    Recorded(f64),
}

pub struct Workload {
    pub name: &'static str,
    pub source: String,
    /// `None` where the peer's answer is the only check.
    pub answer: Option<&'static str>,
    pub peer: Option<Peer>,
    pub target: &'static str,
}

fn workload(name: &'static str, source: impl Into<String>, answer: &'static str) -> Workload {
    Workload { name, source: source.into(), answer: Some(answer), peer: None, target: "" }
}

/// The one line of `slow.tsv` whose input holds `part`.
fn known(name: &'static str, part: &str) -> Workload {
    let lines = include_str!("../slow.tsv").lines().filter_map(|line| line.split_once('\t'));
    let [(source, answer)] =
        lines.filter(|(source, _)| source.contains(part)).collect::<Vec<_>>()[..]
    else {
        panic!("`{part}` must be in exactly one line");
    };
    workload(name, source, answer)
}

fn compared(
    name: &'static str,
    source: String,
    (who, run): (&'static str, fn() -> String),
) -> Workload {
    Workload { name, source, answer: None, peer: Some((who, Way::Rust(run))), target: "" }
}

/// The figures of a position's value, as `cgt` is asked for them.
fn figures(name: &'static str, position: String, run: fn() -> String) -> Workload {
    let source = format!(
        "g = value({position}); [left_stop(g), right_stop(g), mean(g), temperature(g), birthday(g)]"
    );
    compared(name, source, ("cgt", run)).target("20")
}

/// A board's value from rules, against the same from the built-in game.
fn from_rules(name: &'static str, [rules, builtin]: [&str; 2], board: &str) -> Workload {
    let source = |game| format!("value({game}({board}))");
    let peer = Some(("built-in", Way::Hanner(source(builtin))));
    Workload { name, source: source(rules), answer: None, peer, target: "0.5" }
}

fn by_ruleset(name: &'static str, source: &str, function: &'static str) -> Workload {
    let peer = Some(("plain Python", Way::Python(function)));
    Workload { name, source: source.into(), answer: None, peer, target: "5" }
}

const WYTHOFF: &str = "w = ruleset(lambda [a, b]: [[k, b] for k in range(a)] + [[a, k] for k in range(b)] \
    + [[a - k, b - k] for k in range(1, min(a, b) + 1)]); grundy(w(300, 300))";
const CHOMP: &str = "c = ruleset(lambda s: [s[:i] + [min(r, k) for r in s[i:]] \
    for i in range(len(s)) for k in range(s[i]) if i + k > 0]); grundy(c([9] * 7))";
const TOPPLING: &str = "t = ruleset(lambda s, p: [rest for i, d in enumerate(s) if d == p \
    for rest in [s[:i], s[i + 1:]]]); len(distinct(t(s) for s in words('LR', 14)))";

const AMAZONS: &str = "x...|....|#..o";
const KONANE: &str = "xoxoxo|ox..ox|xoxoxo|oxoxox";

/// The 3 by 5 grid graph.
fn snort_edges() -> Vec<[usize; 2]> {
    (0..15)
        .flat_map(|v| [(v % 5 < 4).then_some([v, v + 1]), (v < 10).then_some([v, v + 5])])
        .flatten()
        .collect()
}

/// Four geese on the top row of eight columns, and the fox at e1.
fn fox_and_geese(rows: usize) -> String {
    format!("value(fox_and_geese('.x.x.x.x|{}....o...'))", "........|".repeat(rows - 2))
}

/// A question about a tangled graph of ten million positions, with two moves for each player.
fn large_graph(question: &str) -> String {
    let moves = "[] if n % 7 == 0 else [k % 10**7 for k in ([2 * n, 2 * n + 1] if p == 'L' else [3 * n + 1, n + 1])]";
    format!("g = ruleset(lambda n, p: {moves}); {question}")
}

/// Gote, sente and corridors of many sizes, with follow-ups for both sides.
fn regions(count: usize) -> String {
    let region = "[{i%9+2|0}, {i%7+3|{0|-(i%11)}}, {{i%13+2|1}|-(i%4)}, warm(1/2**(i%4)), \
        {(i*7)%5+1 + {(i*3)%4|0} | {0|-((i*5)%7)} - (i%3)}, {i%5+4|{i%5+3|0}}][i%6]";
    format!("left_stop(endgame([{region} for i in range({count})]))")
}

impl Workload {
    fn against(self, who: &'static str, run: fn() -> String) -> Workload {
        Workload { peer: Some((who, Way::Rust(run))), ..self }
    }

    fn beside_cgsuite(self, seconds: f64) -> Workload {
        Workload { peer: Some(("CGSuite", Way::Recorded(seconds))), ..self }.target("20")
    }

    fn target(self, target: &'static str) -> Workload {
        Workload { target, ..self }
    }
}

/// The lines of `records.tsv`: a name, an input and its answer.
fn records() -> impl Iterator<Item = Workload> {
    let lines = include_str!("../records.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
        [name, source, answer] => workload(name, source, answer),
        _ => panic!("`{line}` must have three columns"),
    })
}

pub fn all() -> Vec<Workload> {
    general().into_iter().chain(records()).collect()
}

fn general() -> Vec<Workload> {
    vec![
        workload("start-up", "*", "*").target("10 ms"),
        known("day-3 sums: distinct", "len(distinct(g + h")
            .against("cgt", peers::distinct_day_3_sums)
            .target("60, aim 100; 250 MB"),
        known("day-3 sums: hot", "count(is_hot(g + h)"),
        known("day-3 sums: temperatures", "tally(temperature(g + h)"),
        known("day-3 sums: residues", "count(residue(g + h)"),
        known("day-3 sums: equally hot", "tally(\"number\""),
        known("coins: a million in one row", "margin(coins([").target("0.5 s"),
        known("coins: a million in a thousand rows", "margin(sum(coins").target("0.5 s"),
        workload("coins: ten million in one row", "margin(coins(range(10**7)))", "5000000"),
        workload("coins: one million, the same way", "margin(coins(range(10**6)))", "500000")
            .target("a tenth of the above"),
        compared(
            "coins: one row of 20,000",
            textbook::source(1, 20_000),
            ("quadratic table", || textbook::quadratic_table(20_000)),
        ),
        compared(
            "coins: eight rows of four",
            textbook::source(8, 4),
            ("exhaustive play", || textbook::exhaustive(8, 4)),
        ),
        known("Domineering 5x6: value", "domineering(5, 6)")
            .against("cgt", || peers::domineering_value(5, 6))
            .target("100, aim 150"),
        known("Domineering 3x10: temperature", "domineering(3, 10)")
            .against("cgt", || peers::domineering_temperature(3, 10))
            .target("100"),
        known("Domineering 2x20: temperature", "domineering(2, 20)")
            .against("cgt", || peers::domineering_temperature(2, 20))
            .target("100"),
        known("Domineering: all 4x5 boards", "grids(4, 5)")
            .against("cgt", peers::hottest_grids)
            .target("25"),
        known("Domineering: all 5x5 boards", "grids(5, 5)"),
        figures("Amazons 3x4: value", format!("amazons({AMAZONS:?})"), || peers::amazons(AMAZONS)),
        figures("Kōnane 4x6: value", format!("konane({KONANE:?})"), || peers::konane(KONANE)),
        figures("Snort 3x5: value", format!("snort({:?})", snort_edges()), || {
            peers::snort(&snort_edges())
        }),
        from_rules(
            "rewriting: Clobber 3x6",
            ["rewriting('xo -> .x')", "clobber"],
            "'xoxoxo|oxoxox|xoxoxo'",
        ),
        from_rules(
            "rewriting: Kōnane 4x6",
            ["rewriting('x(o.)*o. -> .(..)*.x')", "konane"],
            &format!("{KONANE:?}"),
        ),
        from_rules(
            "rewriting: Domineering 5x6",
            ["rewriting('./. -> #/#', '.. -> ##', turned=false)", "domineering"],
            "5, 6",
        ),
        by_ruleset("ruleset: Wythoff to (300, 300)", WYTHOFF, "wythoff"),
        by_ruleset("ruleset: Chomp 7x9", CHOMP, "chomp"),
        by_ruleset("ruleset: Toppling Dominoes, all rows of 14", TOPPLING, "toppling_dominoes"),
        workload(
            "language: a sum of ten million terms",
            "sum(i*i % 7 for i in range(10**7))",
            "19999999",
        )
        .target("0.25 s on one thread"),
        known("language: indexing a list of 300,000", "f(ys, i)").target("well under 1 s"),
        known("language: indexing a text of 300,000", "s[i] ==").target("well under 1 s"),
        known("language: the length of a tally, 100,000 times", "len(t)").target("well under 1 s"),
        known("language: Wythoff to (60, 60) by its options", "w(60,60)").target("well under 1 s"),
        known("winner: Domineering 6x6", "domineering(6, 6)").target("0.27 s"),
        known("winner: Domineering 7x7", "domineering(7, 7)"),
        known("winner: Clobber, xo 20 times", "clobber(").target("0.72 s"),
        workload(
            "endgame: 240 switches",
            "left_stop(endgame([+-k for k in range(1, 241)]))",
            "120",
        ),
        workload("endgame: 30 regions", regions(30), "57").target("well under 1 s"),
        workload("endgame: 120 regions", regions(120), "222"),
        workload("Go: a region of 10 empty points", r#"value(go(".....X/.....X/XXXXXX"))"#, "10")
            .target("1 s"),
        workload(
            "Go: a hot region of 10",
            r#"left_stop(go("XXXXXXX/O.....X/O.....X/OOOOOOO"))"#,
            "0",
        )
        .target("1 s"),
        workload("Go: 19x19, 21 regions", r#"left_stop(load("examples/19x19.txt"))"#, "32")
            .target("under 1 s"),
        workload(
            "Go: miai value with kos, 13 empty points",
            r#"temperature(go("X.......O/X......OO/XXXXXXXOO"))"#,
            "73/24",
        ),
        workload(
            "Go: miai value with kos, 16 empty points",
            r#"temperature(go("X........O/X........O/XXXXXOOOOO"))"#,
            "3",
        ),
        workload(
            "Go: a review of 20 moves on 9x9",
            r#"review(load("examples/game.sgf", -20))["final_count"]"#,
            "-9/2",
        ),
        workload(
            "loopy: Backsliding Toads and Frogs, 4 of each on 11",
            "value(backsliding_toads_and_frogs('TTTT...FFFF'))",
            "dud",
        )
        .beside_cgsuite(4.4),
        workload("loopy: Fox and Geese 6x8", fox_and_geese(6), "2over").beside_cgsuite(13.7),
        workload("loopy: 32 copies of a 4-cycle", "outcome(32 * a{0||||0|||a|*||*})", "\"L\"")
            .beside_cgsuite(7.5),
        workload("loopy: Fox and Geese 8x8", fox_and_geese(8), "2over"),
        workload(
            "loopy: the outcomes of ten million positions",
            large_graph("len([n for n in range(1000) if outcome(g(n)) == 'D'])"),
            "429",
        )
        .target("seconds"),
        known("Dots and Boxes 3x4", "boxes(3, 4)").target("0.37 s, aim 0.11 s"),
        known("Dots and Boxes 4x4", "boxes(4, 4)").target("10 s"),
        workload(
            "Dots and Boxes: all positions of 3x3",
            "count((nimstring(p) != 0) == (margin(p) > 0) for p in drawings(3, 3))",
            "14898840",
        ),
    ]
}
