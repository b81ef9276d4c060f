//! Runs Hanner and its peers on the same work, checks their answers, and prints the ratios.
//!
//! Every figure is of a whole process. Words on the command line select workloads by name.

mod measure;
mod peers;
mod textbook;
mod workloads;

use measure::{Measurement, hanner, peer};
use workloads::Workload;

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
        return println!("{}", workload.peer.expect("a workload with a peer").1());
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
    let (theirs, ratio) = match workload.peer {
        Some((who, _)) => {
            let theirs = check(who, peer(workload.name));
            (format!("{who}: {theirs}"), format!("{:.0}", theirs.seconds / ours.seconds))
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
