//! Rulesets against plain recursion in the language, which keeps no table of the engine's.

use crate::{show, show_with};
use hanner::{Budget, Random};

/// From a function `step(state, player)`.
const PLAIN: &str = r#"
plain(s) = {[plain(t) for t in step(s, "L")] | [plain(t) for t in step(s, "R")]}
other(p) = "R" if p == "L" else "L"
wins(s, p) = step(s, p) == [] or any(not wins(t, other(p)) for t in step(s, p))
misere(s) = ("N" if wins(s, "R") else "L") if wins(s, "L") else ("R" if wins(s, "R") else "P")
"#;

fn set(random: &mut Random) -> Vec<usize> {
    (0..1 + random.below(3)).map(|_| 1 + random.below(4)).collect()
}

fn assert_holds(source: &str) {
    let shown = show(source).unwrap_or_else(|error| panic!("{source}\n{error}"));
    assert!(shown.starts_with("true"), "{source}\n{shown}");
}

#[test]
fn random_games_on_heaps_agree_with_and_without_their_parts() {
    let mut random = Random::new(23);
    for round in 0..40 {
        let (left, right) = (set(&mut random), set(&mut random));
        let (right, parameters, player) =
            if round % 2 == 0 { (right, "s, p", "p") } else { (left.clone(), "s", "\"L\"") };
        assert_holds(&format!(
            r#"{PLAIN}
step(s, p) = [s[:i] + [m for m in [a, n - k - a] if m > 0] + s[i + 1:] for i, n in enumerate(s)
    for k in ({left:?} if p == "L" else {right:?}) for a in range(min(2, n - k + 1))]
whole = ruleset(lambda {parameters}: step(s, {player}))
apart = ruleset(lambda {parameters}: step(s, {player}), lambda s: [[n] for n in s])
check(value(g(s)) == plain(s) and outcome(g(s)) == outcome(plain(s)) and misere_outcome(g(s)) == misere(s)
    and outcome(g(s) - g([3]) + nim(1)) == outcome(plain(s) - plain([3]) + *)
    and misere_outcome(g(s) + g([2])) == misere(s + [2])
    and [state(q) for q in best_moves(g(s), "R")] == [t for t in step(s, "R") if plain(t) <= 0]
    for s in [[], [1], [4], [7], [9], [2, 3], [5, 1, 3]] for g in [whole, apart])"#
        ));
    }
}

#[test]
fn random_games_that_repeat_agree_with_their_graphs() {
    let mut random = Random::new(25);
    for round in 0..120 {
        let mut moves = |_| Vec::from_iter((0..random.below(3)).map(|_| random.below(7)));
        let nodes = Vec::from_iter((0..7).map(|_| [0, 1].map(&mut moves)));
        let (parameters, side) =
            if round % 2 == 0 { ("s, p", "index(\"LR\", p)") } else { ("s", "0") };
        // Each question is the first that its rulesets are asked, so each must find the cycles itself.
        let question = [
            "outcome(g)",
            "value(g)",
            "outcome(g - g)",
            "outcome(g + g + 1/2)",
            "[len(best_moves(g, p)) for p in \"LR\"]",
            "[remoteness(g, p) for p in \"LR\"]",
        ][round / 2 % 6];
        assert_holds(&format!(
            r#"nodes = {nodes:?}
graph = loopy([[node[{side}] for p in "LR"] for node in nodes], 0)
step(s, p) = [s[:i] + [to] + s[i + 1:] for i, n in enumerate(s) for to in distinct(nodes[n][{side}])]
whole = ruleset(lambda {parameters}: step(s, {player}))
apart = ruleset(lambda {parameters}: step(s, {player}), lambda s: [[n] for n in s])
ask(g) = {question}
check(ask(g([0])) == ask(graph) and outcome(g([0, 0])) == outcome(graph + graph) for g in [whole, apart])"#,
            player = if round % 2 == 0 { "p" } else { "\"L\"" },
        ));
    }
}

#[test]
fn random_games_for_points_agree_with_and_without_their_parts() {
    let mut random = Random::new(24);
    for _ in 0..40 {
        let (left, right, again) = (set(&mut random), set(&mut random), random.below(5));
        assert_holds(&format!(
            r#"step(s, p) = [[s[:i] + [m for m in [a, n - k - a] if m > 0] + s[i + 1:], k - a / 2, k == {again}]
    for i, n in enumerate(s) for k in ({left:?} if p == "L" else {right:?}) for a in range(min(2, n - k + 1))]
by(m, p) = m[1] + (gain(m[0], p) if m[2] else -gain(m[0], "R" if p == "L" else "L"))
gain(s, p) = 0 if step(s, p) == [] else max(by(m, p) for m in step(s, p))
whole = scoring_ruleset(step)
apart = scoring_ruleset(step, lambda s: [[n] for n in s])
check([left_score(g(s)), right_score(g(s)), left_score(form(g(s)))] == [gain(s, "L"), -gain(s, "R"), gain(s, "L")]
    and [state(q) for q in best_moves(g(s), "R")] == [m[0] for m in step(s, "R") if by(m, "R") == gain(s, "R")]
    for s in [[], [1], [4], [7], [2, 3], [3, 1, 3]] for g in [whole, apart])"#
        ));
    }
}

#[test]
fn threads_that_race_on_one_state_agree_with_one_alone() {
    let source = "[grundy(wythoff(70, 90)), outcome(chomp([7] * 6)), misere_outcome(wythoff(50, 81)), \
        birthday(toppling_dominoes(\"LRELRRLLERLRLLRELRLRRLEL\" * 2)) > 0, value(maundy_cake(360, 7200))]";
    let [one, four] =
        [1, 4].map(|threads| show_with(&Budget::new().with_threads(threads), source).unwrap());
    assert_eq!(one, four);
}

#[test]
fn a_fault_in_a_ruleset_points_into_its_function() {
    let error = show("g = ruleset(lambda n:\n  [n - 1 + 0 // (n - 3)])\nvalue(g(7))").unwrap_err();
    assert_eq!(error.position(), Some((2, 12)));
    assert_eq!(show("rewriting([\"x -> .\", 'xo -> .xx'])").unwrap_err().position(), Some((1, 29)));
}

#[test]
fn a_function_takes_its_definitions_out_of_its_session() {
    let mut first = hanner_lang::Session::new();
    let source = "k = 10; add(n) = n + k; [lambda f: lambda n: f(add(n))]";
    let made = Budget::new().run(|| first.eval_here(source)).unwrap().unwrap();
    let mut second = hanner_lang::Session::new();
    second.define("made", made.clone());
    assert_eq!(second.eval("a = 0; k = 2; made[0](lambda n: n * k)(1)").unwrap(), 22_i64.into());
    assert_eq!(show(&format!("{}[0](abs)(-30)", made.to_full_text().unwrap())).unwrap(), "20");
}

#[test]
fn rulesets_that_ask_about_their_own_family_end_in_an_answer_or_an_error() {
    let family =
        r#"f(k) = ruleset(lambda n: [n - 1] if n > 0 and len(moves(f(k)(n - 1))) < 2 else [])"#;
    assert_eq!(show(&format!("{family}; len(moves(f(1)(9000)))")).unwrap(), "1");
    let endless = show("f(k) = ruleset(lambda n: moves(f(k)(n))); moves(f(1)(1))").unwrap_err();
    assert!(endless.to_string().contains("10000 deep"), "{endless}");
}

#[test]
fn common_slips_are_named() {
    for (source, cause) in [
        ("lambda x, y=2: x", "cannot have a default"),
        ("margin(scoring_ruleset(lambda n: [[0, 1, 1]])(1))", "true or false for `again`"),
        ("margin(scoring_ruleset(lambda n: [[0, *]])(1))", "a number for the gain"),
        ("value(ruleset(lambda a, b: range(a))(1, 2))", "second parameter is the player"),
    ] {
        let error = show(source).unwrap_err().to_string();
        assert!(error.contains(cause), "{source}: {error}");
    }
}

#[test]
fn a_typed_move_is_never_taken_for_another_state() {
    let source = r#"ruleset(lambda s: [7, 8, [11, 2], [-3, 4], "o.o"])(0)"#;
    let position = hanner_lang::Session::new().eval(source).unwrap();
    let moves = hanner_lang::play::moves(&position, hanner::Player::Left).unwrap();
    let found = |typed| hanner_lang::play::find(&moves, typed).map(|step| &*step.label);
    for typed in ["1", "1 12", "3, 4", ".oo"] {
        assert_eq!(found(typed), None, "{typed}");
    }
    for (typed, label) in
        [("#1", "7"), ("11 2", "[11, 2]"), ("-3,4", "[-3, 4]"), ("O.O", "\"o.o\"")]
    {
        assert_eq!(found(typed), Some(label));
    }
}

#[test]
fn positions_nest_as_states() {
    let nested =
        "h = ruleset(lambda s: []); g(n) = h(g(n - 1)) if n > 0 else 0; len(text(g(50000)))";
    assert_eq!(show(nested).unwrap(), "150001");
    let apart = "g(n) = ruleset(lambda s: [])(g(n - 1)) if n > 0 else 0; value(g(20000))";
    assert_eq!(show(apart).unwrap(), "0");
}

#[test]
fn a_greek_name_reads_back_from_latex() {
    let latex = r"\mathrm{\ensuremath{\alpha}\_1}(3)";
    let source = format!("α_1 = ruleset(range); [text(α_1(3), 'latex') == {latex:?}, {latex}]");
    assert_eq!(show(&source).unwrap(), "[true, α_1(3)]");
}
