//! Known answers. A line is `input<TAB>expected`, where `expected` is an equal expression,
//! or `error: ` and a part of the message. Paths are relative to the tables.

use crate::show;
use hanner_lang::{builtins, eval};

fn run(table: &str) {
    let mut failures = Vec::new();
    for line in table.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        let (input, expected) = line.split_once('\t').expect("two columns");
        let input = &input.replace("\"files/", "\"tests/language/cases/files/");
        let passes = match expected.strip_prefix("error: ") {
            Some(cause) => show(input).is_err_and(|error| error.to_string().contains(cause)),
            None => eval(input)
                .and_then(|value| value.equals(&eval(expected)?))
                .is_ok_and(|equal| equal),
        };
        if !passes {
            failures.push(format!(
                "{input}\n  expected {expected}\n  found    {:?}",
                show(input).map_err(|e| e.to_string())
            ));
        }
    }
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
}

macro_rules! tables {
    ($($test:ident: $file:literal,)*) => {$(
        #[test]
        fn $test() {
            run(include_str!(concat!("cases/", $file)));
        }
    )*};
}

tables! {
    normal: "normal.tsv",
    printed: "printed.tsv",
    language: "language.tsv",
    sums: "sums.tsv",
    residues: "residues.tsv",
    edges: "edges.tsv",
    faults: "faults.tsv",
    files: "files.tsv",
    rules: "rules.tsv",
    boards: "boards.tsv",
    nogo: "nogo.tsv",
    own_games: "own-games.tsv",
    more_games: "more-games.tsv",
    own_edges: "own-edges.tsv",
    functions: "functions.tsv",
    patterns: "patterns.tsv",
    position_edges: "position-edges.tsv",
    boxes: "boxes.tsv",
    boxes_edges: "boxes-edges.tsv",
    go: "go.tsv",
    kos: "kos.tsv",
    ko_edges: "ko-edges.tsv",
    endgame_edges: "endgame-edges.tsv",
    loopy: "loopy.tsv",
    loopy_edges: "loopy-edges.tsv",
    coins: "coins.tsv",
    coin_censuses: "coin-censuses.tsv",
    scoring: "scoring.tsv",
    scoring_edges: "scoring-edges.tsv",
}

#[test]
fn the_examples_of_the_built_ins_print_what_they_say() {
    let wrong = builtins::all().filter_map(|builtin| {
        let (input, output) = builtin.example;
        let shown =
            show(&input.replace("examples/", "../../examples/")).map_err(|error| error.to_string());
        let is_right = shown
            .as_ref()
            .is_ok_and(|shown| shown == output || output.is_empty() && !shown.is_empty());
        (!is_right).then(|| format!("{input} shows {shown:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
