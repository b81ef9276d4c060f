//! What is measured.

use crate::peers;

/// A peer's name, and its way to the answer.
type Peer = (&'static str, fn() -> String);

pub struct Workload {
    pub name: &'static str,
    pub source: String,
    pub answer: &'static str,
    pub peer: Option<Peer>,
    pub target: &'static str,
}

fn workload(name: &'static str, source: impl Into<String>, answer: &'static str) -> Workload {
    Workload { name, source: source.into(), answer, peer: None, target: "" }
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

impl Workload {
    fn against(self, who: &'static str, run: fn() -> String) -> Workload {
        Workload { peer: Some((who, run)), ..self }
    }

    fn target(self, target: &'static str) -> Workload {
        Workload { target, ..self }
    }
}

pub fn all() -> Vec<Workload> {
    vec![
        workload("start-up", "*", "*").target("10 ms"),
        known("day-3 sums: distinct", "len(distinct(g + h")
            .against("cgt", peers::distinct_day_3_sums)
            .target("60, aim 100; 250 MB"),
        known("day-3 sums: hot", "count(is_hot(g + h)"),
        known("day-3 sums: temperatures", "tally(temperature(g + h)"),
        known("day-3 sums: residues", "count(residue(g + h)"),
        known("day-3 sums: equally hot", "tally(\"number\""),
    ]
}
