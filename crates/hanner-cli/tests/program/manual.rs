//! The studies and the examples in the manual.

use crate::{ROOT, hanner, output};
use std::fs;
use std::path::PathBuf;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths =
        fs::read_dir(format!("{ROOT}/{folder}")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn the_studies_hold() {
    for study in files("studies", "hn") {
        assert!(!output(&["run", study.to_str().unwrap()]).is_empty());
    }
}

#[test]
fn the_reference_page_is_current() {
    let page = fs::read_to_string(format!("{ROOT}/docs/reference.md")).unwrap();
    assert!(page == output(&["reference"]), "run `hanner reference > docs/reference.md`");
}

/// In a `hanner` block, lines after `> ` are one session's input, and the others its output.
/// In a `console` block, a line after `$ ` is a command, with single quotes as a shell has them.
#[test]
fn the_examples_in_the_manual_print_what_they_show() {
    for page in files("docs", "md").into_iter().chain(files(".", "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(session) = block.strip_prefix("hanner\n") {
                let (input, shown): (Vec<_>, Vec<_>) =
                    session.lines().partition(|line| line.starts_with("> "));
                let source = input.iter().map(|line| &line[2..]).collect::<Vec<_>>().join("\n");
                assert_eq!(
                    output(&["eval", &source]).trim_end(),
                    shown.join("\n").trim_end(),
                    "{page:?}"
                );
            }
            for example in block
                .strip_prefix("console\n")
                .into_iter()
                .flat_map(|block| block.split("$ hanner ").skip(1))
            {
                let (command, shown) = example.split_once('\n').unwrap();
                let pieces = command.split('\'').enumerate();
                let words: Vec<_> = pieces
                    .flat_map(|(i, piece)| {
                        if i % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
                    })
                    .collect();
                let run = hanner(&words);
                assert_eq!((run.stdout + &run.stderr).trim_end(), shown.trim_end(), "{page:?}");
            }
        }
    }
}
