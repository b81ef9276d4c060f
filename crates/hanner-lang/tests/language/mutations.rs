//! A short seeded fuzz of the parsers.

use crate::round_trip::{position, script};
use hanner::Random;

/// Joins the start of one sample to the end of another, and changes a byte or two.
fn mutated(samples: &[&[u8]], random: &mut Random) -> Vec<u8> {
    let [first, second] = [0; 2].map(|_| samples[random.below(samples.len())]);
    let cut = random.below(first.len() + 1);
    let mut bytes = match random.below(3) {
        0 => [&first[..cut], &second[random.below(second.len() + 1)..]].concat(),
        _ => first.to_vec(),
    };
    for _ in 0..random.below(3).min(bytes.len()) {
        let place = random.below(bytes.len());
        bytes[place] = second[random.below(second.len())];
    }
    bytes
}

#[test]
fn mutated_scripts_are_refused_or_read_back() {
    let examples = hanner_lang::builtins::all().map(|builtin| builtin.example.0);
    let cases = [
        include_str!("cases/language.tsv"),
        include_str!("cases/edges.tsv"),
        include_str!("cases/printed.tsv"),
    ];
    let inputs =
        cases.into_iter().flat_map(str::lines).filter_map(|line| Some(line.split_once('\t')?.0));
    let (samples, mut random): (Vec<_>, _) =
        (examples.chain(inputs).map(str::as_bytes).collect(), Random::new(1));
    let read_back = (0..3000).filter(|_| script(&mutated(&samples, &mut random))).count();
    assert!(read_back > 600, "only {read_back} scripts gave a value");
}

#[test]
fn mutated_files_are_refused_or_read_back() {
    let mut paths: Vec<_> =
        std::fs::read_dir("../../examples").unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let files: Vec<_> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    let (samples, mut random): (Vec<_>, _) =
        (files.iter().map(Vec::as_slice).collect(), Random::new(2));
    let read_back = (0..5000).filter(|_| position(&mutated(&samples, &mut random))).count();
    assert!(read_back > 1000, "only {read_back} files gave a position");
}
