//! Time and peak memory of a child process.

use std::fmt;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub struct Measurement {
    pub answer: String,
    pub seconds: f64,
    pub nodes: u64,
    bytes: u64,
}

pub fn time(seconds: f64) -> String {
    if seconds < 0.1 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} MB", time(self.seconds), self.bytes / 1_000_000)
    }
}

fn once(command: &mut Command) -> Measurement {
    let started = Instant::now();
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("the program starts");
    let answer = read_to_string(child.stdout.take().expect("it is piped")).expect("it prints text");
    let notes = read_to_string(child.stderr.take().expect("it is piped")).expect("it prints text");
    let usage = child.wait4().expect("the program ends");
    assert!(usage.status.success(), "{command:?} failed: {notes}");
    Measurement {
        answer: answer.trim().into(),
        seconds: started.elapsed().as_secs_f64(),
        nodes: notes
            .trim()
            .rsplit_once("nodes ")
            .and_then(|(_, nodes)| nodes.parse().ok())
            .unwrap_or(0),
        bytes: usage.rusage.maxrss,
    }
}

/// The median of five runs, or of as many as start within five seconds.
fn median(command: &mut Command) -> Measurement {
    let (started, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < 5 && started.elapsed().as_secs() < 5 {
        runs.push(once(command));
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

pub fn build_hanner() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--target-dir", "target"]).current_dir(ROOT);
    assert!(cargo.status().expect("cargo starts").success(), "Hanner does not build");
}

pub fn hanner(source: &str, flags: &[&str]) -> Measurement {
    median(
        Command::new(format!("{ROOT}/target/release/hanner"))
            .current_dir(ROOT)
            .arg("--stats")
            .args(flags)
            .arg(source),
    )
}

/// Runs this program again, to do the peer's side of a workload.
pub fn peer(workload: &str) -> Measurement {
    median(Command::new(std::env::current_exe().expect("a path")).args(["--peer", workload]))
}

/// Runs a function of `plain.py`.
pub fn python(function: &str) -> Measurement {
    median(Command::new("python3").args([&format!("{ROOT}/bench/plain.py"), function]))
}
