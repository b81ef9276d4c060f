//! The program, as a user runs it.

mod architecture;
mod checkpoints;
mod commands;
mod files;
mod imports;
mod limits;
mod manual;
mod pictures;
mod server;
mod threads;

use std::io::Write;
use std::process::{Command, Stdio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn hanner_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanner"));
    command
        .args(arguments)
        .current_dir(ROOT)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program that has no use for its input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("no signal ends it"), stdout, stderr }
}

fn hanner(arguments: &[&str]) -> Run {
    hanner_with_input(arguments, b"")
}

/// What a successful run prints.
fn output(arguments: &[&str]) -> String {
    let run = hanner(arguments);
    assert_eq!((run.status, &*run.stderr), (0, ""), "{arguments:?}");
    run.stdout
}
