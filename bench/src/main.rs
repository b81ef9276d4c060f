//! Runs Hanner and its peers on the same work, checks their answers, and prints the ratios.
//!
//! Every figure is of a whole process. Words on the command line select workloads by name.

mod measure;
mod peers;
mod textbook;
mod workloads;

use measure::{Measurement, hanner, peer, python};
use workloads::{Way, Workload};

/// Work that takes more seconds is not repeated on one thread.
const LONG: f64 = 8.0;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let workloads = workloads::all();
    if let [flag, name] = &words[..]
        && flag == "--peer"
    {
        let workload =
            workloads.iter().find(|workload| workload.name == name).expect("a known name");
        let Some((_, Way::Rust(run))) = workload.peer else { panic!("it has no peer in Rust") };
        return println!("{}", run());
    }
    measure::build_hanner();
    println!(
        "| Work | Hanner | Positions | On one thread | Peer | Ratio | Target |\n|---|---|---|---|---|---|---|"
    );
    for workload in &workloads {
        if words.is_empty() || words.iter().any(|word| workload.name.contains(word)) {
            compare(workload);
        }
    }
}

fn compare(workload: &Workload) {
    let ours = hanner(&workload.source, &[]);
    assert!(
        workload.answer.is_none_or(|answer| answer == ours.answer),
        "Hanner is wrong on {}",
        workload.name
    );
    let check = |who: &str, run: Measurement| {
        assert_eq!(run.answer, ours.answer, "{who} disagrees on {}", workload.name);
        run
    };
    let alone = (ours.seconds < LONG)
        .then(|| check("One thread", hanner(&workload.source, &["--threads", "1"])));
    let (theirs, ratio) = match &workload.peer {
        Some((who, way)) => {
            let run = |run| {
                let run = check(who, run);
                (run.to_string(), run.seconds)
            };
            let (theirs, seconds) = match way {
                Way::Rust(_) => run(peer(workload.name)),
                Way::Python(function) => run(python(function)),
                Way::Hanner(source) => run(hanner(source, &[])),
                &Way::Recorded(seconds) => (measure::time(seconds), seconds),
            };
            let ratio = seconds / ours.seconds;
            let decimals = usize::from(ratio < 10.0) + usize::from(ratio < 1.0);
            (format!("{who}: {theirs}"), format!("{ratio:.decimals$}"))
        }
        None => Default::default(),
    };
    let alone = alone
        .map(|run| {
            format!("{} ({:.2} times)", measure::time(run.seconds), run.seconds / ours.seconds)
        })
        .unwrap_or_default();
    let nodes = if ours.nodes == 0 { String::new() } else { ours.nodes.to_string() };
    println!(
        "| {} | {ours} | {nodes} | {alone} | {theirs} | {ratio} | {} |",
        workload.name, workload.target
    );
}
