//! What programs depend on, and what a new game gets by itself.

use hanner::rules::{Diagram, ScoringMove, ScoringRuleset};
use hanner::{Budget, Player, Stop, Style};
use hanner_lang::{PATIENCE, Scored, Script, Session, Value, builtins, eval, play};
use serde_json::Value as Json;

#[test]
fn the_json_keys_of_every_report_stay() {
    let keys = |source: &str| {
        let json = eval(&format!("analyze({source})")).unwrap().to_json(1, Style::Ascii).unwrap();
        let fields =
            json.as_object().unwrap().iter().skip(3).map(|(key, field)| match field.get(0) {
                Some(Json::Object(row)) => format!("{key}{:?}", row.keys().collect::<Vec<_>>()),
                _ => key.clone(),
            });
        format!("{source}\n  {}", fields.collect::<Vec<_>>().join("\n  "))
    };
    let reports = [
        "^, *2",
        r#"clobber("xo.xxo")"#,
        "endgame([+-1, {3|0}])",
        "<2|0>, <1|0>",
        "coins([1, 2])",
        r#"boxes("1x2 a1b1 a1a2 a2b2")"#,
        r#"boxes(1, 1, "swedish")"#,
        r#"go("X.oO/XXOO", "territory", "", [], ["L", 1, 2]) + 1"#,
        r#"go("Xo.O/XXOO", "area", "C2")"#,
    ];
    insta::assert_snapshot!(reports.map(keys).join("\n"));
}

#[test]
fn a_pool_that_cannot_be_listed_is_named_as_what_it_is() {
    let brief = |source| eval(source).unwrap().brief();
    assert_eq!(brief("[1, pairs(day(4))]"), "[1, multisets(day(4), 2)]");
    assert_eq!(brief("words(day(4), 3)"), "words(day(4), [3])");
    assert!(brief("print(day(4))").starts_with("a report that cannot be written (day 4 has"));
}

#[test]
fn the_reference_calls_a_parameter_cases_just_where_it_is_streamed() {
    for builtin in builtins::all() {
        let is_so_named = builtin.parameters().any(|name| name == "cases");
        assert_eq!(builtin.cases.is_some(), is_so_named, "{}", builtin.signature);
    }
}

#[test]
fn a_session_keeps_its_tables_when_another_runs_out_of_memory() {
    let run = |session: &mut Session, source| {
        let budget = Budget::new().with_threads(1).with_memory(1 << 36);
        let result = session.last_value(&mut Script::from_text("input", source), &budget);
        (result.err().and_then(|(_, error)| error.stop().cloned()), budget.nodes())
    };
    let (board, mut sessions) = ("value(domineering(3, 4))", [Session::new(), Session::new()]);
    let (_, nodes) = run(&mut sessions[0], board);
    assert!(nodes > 0);
    assert_eq!(run(&mut sessions[1], board), (None, nodes));
    assert_eq!(run(&mut sessions[1], "[0] * 2**40").0, Some(Stop::Memory(1 << 36)));
    assert_eq!(sessions.each_mut().map(|session| run(session, board).1), [0, nodes]);
}

/// Claim a cell of a row, and score its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Claim(Vec<char>);

impl ScoringRuleset for Claim {
    fn moves(&self, player: Player) -> Vec<ScoringMove<Claim>> {
        let stone = if player == Player::Left { 'x' } else { 'o' };
        let claim = |i: usize| {
            let to = Claim([&self.0[..i], &[stone], &self.0[i + 1..]].concat());
            ScoringMove { to, gain: (i + 1).into(), again: false }
        };
        (0..self.0.len()).filter(|&i| self.0[i] == '.').map(claim).collect()
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Grid(vec![self.0.clone()]))
    }
}

#[test]
fn a_scoring_ruleset_is_played_reported_and_drawn() {
    let (position, mut session) = (Scored::start(Claim(vec!['.'; 3])), Session::new());
    session.define("p", position.clone());
    let figures = session.eval("[left_score(p + 1), right_score(-p), len(best_line(p))]").unwrap();
    assert_eq!(figures, Value::from_iter([3_i64, -2, 3]));
    let best = play::best_move(&position, Player::Right).unwrap().unwrap();
    assert_eq!(play::picture(&best.to).unwrap(), "1 . . o\n  a b c\nRight leads by 3.");
    assert!(position.analysis().unwrap().show(Style::Ascii).unwrap().starts_with("1 . . .\n"));
    assert_eq!(position.to_picture(PATIENCE).unwrap().to_svg().matches("<circle").count(), 2);
    assert_eq!(position.to_readable_text().unwrap(), None);
}
