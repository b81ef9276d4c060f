//! `--checkpoint`, and long searches in little memory.

use crate::{Run, hanner};
use std::path::Path;
use std::process::{Command, Stdio};

const SEARCH: &str = "outcome(domineering(8, 8))";

fn with_checkpoint(file: &Path, source: &str) -> Run {
    hanner(&["--stats", "--checkpoint", file.to_str().unwrap(), source])
}

fn nodes(run: &Run) -> u64 {
    run.stderr.trim().rsplit("nodes ").next().unwrap().parse().unwrap()
}

#[test]
fn a_killed_search_leaves_a_file_that_a_later_one_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (file, endless) = (folder.path().join("run.ckpt"), "outcome(domineering(11, 11))");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanner"));
    command.arg("--checkpoint").arg(&file).arg(endless).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let facts = || std::fs::read_to_string(&file).unwrap_or_default().matches("winner").count();
    while facts() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = facts();
    let run = hanner(&["--timeout", "0.2", "--checkpoint", file.to_str().unwrap(), endless]);
    assert!(run.stderr.starts_with("error: out of time") && facts() >= before, "{run:?}");
}

#[test]
fn a_finished_search_is_not_done_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.ckpt");
    let [first, again] =
        [SEARCH, &SEARCH.replace(' ', "")].map(|source| with_checkpoint(&file, source));
    assert_eq!((&*first.stdout, &*again.stdout), ("\"N\"\n", "\"N\"\n"));
    assert!(100 * nodes(&again) < nodes(&first), "{first:?} {again:?}");
}

#[test]
fn a_file_of_version_1_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.ckpt");
    std::fs::write(&file, include_str!("version-1.ckpt")).unwrap();
    let source = "[outcome(domineering(6, 6) + 1/2), grundy(cram(4, 7)), margin(boxes(2, 4))]";
    let [run, anew] =
        [file, folder.path().join("new.ckpt")].map(|file| with_checkpoint(&file, source));
    assert!(run.stdout == anew.stdout && 10 * nodes(&run) < nodes(&anew), "{run:?} {anew:?}");
}

#[test]
fn any_other_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (file, search) = (folder.path().join("run.ckpt"), "outcome(domineering(7, 7))");
    assert_eq!(with_checkpoint(&file, search).status, 0);
    let saved = std::fs::read_to_string(&file).unwrap();
    for (content, source, cause) in [
        (saved.clone(), SEARCH, "belongs to another position"),
        (saved.replace("\"version\":1", "\"version\":2"), search, "version 2"),
        (saved.replacen("\",1,", "\",0,", 1), search, "damaged"),
        (saved[..saved.len() / 2].into(), search, "damaged"),
        ("my notes\n".into(), search, "no checkpoint"),
    ] {
        std::fs::write(&file, &content).unwrap();
        let run = with_checkpoint(&file, source);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), content);
    }
    let run = with_checkpoint(&folder.path().join("missing/run.ckpt"), search);
    assert!(run.status == 2 && run.stdout.is_empty(), "{run:?}");
}

#[test]
fn searches_keep_to_a_memory_that_their_tables_would_pass() {
    let script = "[outcome(domineering(7, 9)), grundy(cram(5, 7)), outcome(clobber(\"xoxoxoxo|oxoxoxox|xoxoxoxo\"))]";
    assert_eq!(
        crate::output(&["--threads", "2", "--memory", "70M", script]),
        "[\"R\", 1, \"P\"]\n"
    );
}

#[cfg(unix)]
#[test]
fn only_a_plain_file_is_written_and_only_with_results() {
    let folder = tempfile::tempdir().unwrap();
    let [pipe, link, locked, free] =
        ["pipe", "link", "locked", "free"].map(|name| folder.path().join(name));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::os::unix::fs::symlink(&free, &link).unwrap();
    std::fs::write(&locked, "").unwrap();
    std::fs::set_permissions(&locked, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    for (file, cause) in [(pipe, "no plain file"), (link, "a link"), (locked, "read-only")] {
        let run = with_checkpoint(&file, SEARCH);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(with_checkpoint(&free, "outcome(dominering(8, 8))").status, 1);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
