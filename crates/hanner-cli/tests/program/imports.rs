//! `import`.

use crate::{hanner, output};
use hanner_lang::Session;
use std::fs;

/// A folder with these files in it, and the path of the first.
fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let first = folder.path().join(files[0].0).to_str().unwrap().to_owned();
    (folder, first)
}

#[test]
fn it_brings_definitions_from_beside_the_importing_file_and_prints_nothing() {
    let (_folder, main) = folder(&[
        ("main.hn", "import \"games/heap.hn\"\nimport \"games/sets.hn\"\nbest_moves(heap(4))\n"),
        (
            "games/heap.hn",
            "import \"sets.hn\"\nheap = ruleset(lambda n: [n - k for k in S if k <= n])\nheap(1)\n1/0\n",
        ),
        (
            "games/sets.hn",
            "\u{feff}# The counts\r\nS = [1,\r\n  2]\r\n\r\nassert len(S) == 2\r\nprint(S)\r\n",
        ),
    ]);
    assert_eq!(output(&["run", &main]), "[heap(3)]\n");
}

#[test]
fn a_failure_names_its_place_in_the_file_and_changes_no_variable() {
    let (_folder, main) = folder(&[
        ("main.hn", "a = 1\nimport \"bad.hn\"\nimport \"none.hn\"\nimport \"ring.hn\"\na\n"),
        ("bad.hn", "a = 2\nassert a == 3\n"),
        ("ring.hn", "import \"games/../ring.hn\"\n"),
    ]);
    let run = hanner(&["--keep-going", "run", &main]);
    assert_eq!((run.status, &*run.stdout), (1, "1\n"));
    for part in ["bad.hn:2:8", "main.hn:2:8", "cannot read", "main.hn:3:8", "imports itself"] {
        assert!(run.stderr.contains(part), "{part}: {}", run.stderr);
    }
}

#[test]
fn a_sealed_session_says_the_same_of_every_file() {
    let (_folder, secret) = folder(&[("secret.hn", "secret = 1")]);
    for path in [&*secret, "no-such-file.hn"] {
        let error = Session::sealed().eval(&format!("import {path:?}; secret")).unwrap_err();
        assert_eq!(error.to_string(), "files cannot be read from here");
    }
}
