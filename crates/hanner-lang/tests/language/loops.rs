//! Quick tries and batches, against the general evaluation.

use hanner::Random;
use hanner_lang::eval;

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

/// An integer expression. Each leaf is marked `<so>`.
fn number(random: &mut Random, depth: usize) -> String {
    if depth == 0 {
        let usual = ["x", "x", "x", "i", "k", "0", "1", "2", "3", "7", "(-1)", "(-4)", "300"];
        let huge = ["9223372036854775807", "(-9223372036854775807 - 1)", "3037000500", "(1/2)"];
        let leaves: &[&str] = if random.below(25) == 0 { &huge } else { &usual };
        return format!("‹{}›", pick(random, leaves));
    }
    let [a, b] = [depth - 1, random.below(depth)].map(|depth| number(random, depth));
    match random.below(10) {
        0..=3 => format!("({a} {} {b})", pick(random, &["+", "-", "*", "+", "-", "//", "%"])),
        4 => format!("{}({a}, {b})", pick(random, &["min", "max"])),
        5 => format!("({a} if {} else {b})", truth(random, depth - 1)),
        6 => format!("{}({a})", pick(random, &["abs", "-"])),
        7 => format!("‹xs›[{a}{}]", pick(random, &["", " % 5", " % 5 - 5"])),
        8 => format!("({a} ** ({b} % 3) + len(‹xs›))"),
        _ => format!("({a} {} 5)", pick(random, &["//", "%"])),
    }
}

fn truth(random: &mut Random, depth: usize) -> String {
    let [a, b, c] = [depth, 0, 0].map(|depth| number(random, depth));
    let [first, second] = [0; 2].map(|_| pick(random, &["==", "!=", "<", "<=", ">", ">="]));
    match random.below(if depth == 0 { 4 } else { 6 }) {
        0 | 1 => format!("{a} {first} {b}"),
        2 => format!("{b} {first} {a} {second} {c}"),
        3 => format!("{a} {} ‹xs›", pick(random, &["in", "not in"])),
        4 => format!("(not {})", truth(random, depth - 1)),
        _ => format!(
            "({} {} {})",
            truth(random, depth - 1),
            pick(random, &["and", "or"]),
            truth(random, 0)
        ),
    }
}

/// The result, or the message. With `is_plain`, each leaf is behind a call that no quick try follows.
fn outcome(source: &str, is_plain: bool) -> Result<String, String> {
    let source = source
        .replace('‹', if is_plain { "same(" } else { "" })
        .replace('›', if is_plain { ")" } else { "" });
    let result = eval(&format!("same(a) = a; xs = [3, 0, -2, 7, 1]; k = 2; {source}"));
    result.and_then(|value| value.show(Default::default())).map_err(|error| error.to_string())
}

#[test]
fn loops_over_integers_give_the_same_results_and_errors() {
    let (mut random, mut answered) = (Random::new(21), 0);
    for _ in 0..4000 {
        let pool = pick(
            &mut random,
            &[
                "range(5)",
                "range(-20, 50)",
                "range(150, 0, -1)",
                "xs * 30",
                "xs * 15 + [2**70] + xs",
            ],
        );
        let filter = if random.below(2) == 0 {
            format!("if {}", truth(&mut random, 1))
        } else {
            String::new()
        };
        let binding = if random.below(3) == 0 {
            format!("let k = {}", number(&mut random, 1))
        } else {
            String::new()
        };
        let depth = random.below(4);
        let (function, element) = match random.below(3) {
            0 => (
                pick(&mut random, &["count", "check", "any", "all", "tally", "first"]),
                truth(&mut random, depth),
            ),
            _ => (
                pick(&mut random, &["", "", "sum", "tally", "len", "max", "count"]),
                number(&mut random, depth),
            ),
        };
        let source =
            format!("{function}({element} for i, x in enumerate({pool}) {filter} {binding})");
        let expected = outcome(&source, true);
        answered += usize::from(expected.is_ok());
        assert_eq!(outcome(&source, false), expected, "{source}");
    }
    assert!((2000..3800).contains(&answered), "{answered}");
}

#[test]
fn a_rulesets_moves_are_the_list_that_its_function_gives() {
    let (mut random, mut answered) = (Random::new(22), 0);
    for _ in 0..1500 {
        let [a, b, c] = [2, 1, 0].map(|depth| number(&mut random, depth));
        let state = match random.below(7) {
            0 => a,
            1 | 2 => format!("[{a}, {b}]"),
            3 => format!("[{b}, {c}, 70000, 70000]"),
            4 => format!("xs[:{c}] + [{b}] + xs[{c}:]"),
            5 => format!("[{b} for x in range({c} % 30)]"),
            _ => format!("[\"ab\" * ({c} % 15), [{b}], {c} > 1]"),
        };
        let (pool, filter) =
            (pick(&mut random, &["range(4)", "range(-20, 90)"]), truth(&mut random, 1));
        let moves =
            format!("[{state} for i, x in enumerate({pool}) if {filter}] + ([n] if n > 0 else [])");
        let expected = outcome(&format!("{moves} where n = 1"), true).ok();
        answered += usize::from(expected.is_some());
        let found =
            outcome(&format!("[state(p) for p in moves(ruleset(lambda n: {moves})(1))]"), false);
        assert_eq!(found.ok(), expected, "{moves}");
    }
    assert!(answered > 700, "{answered}");
}
