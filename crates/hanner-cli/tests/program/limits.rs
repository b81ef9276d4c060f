//! Input that is too much ends with a message, and what follows it is still right.

use crate::hanner_with_input;

#[test]
fn each_kind_of_excess_is_an_error_that_costs_only_its_line() {
    let deep = format!("{}0{}", "{".repeat(100_000), "|0}".repeat(100_000));
    let excesses = [
        &*deep,
        "9**9**9**9",
        "[n for n in range(10**12)]",
        "[0] * 10**12",
        "value(domineering(30, 30))",
        "domineering(10**6, 10**6)",
        "f(n) = {f(n + 1)|}; f(0)",
        "left_options(nimber(10**12))",
        "10**12 * {3|{1|-9}}",
        "margin(boxes(4, 5))",
        "value(go([\".\" * 19] * 19))",
    ];
    let script: String =
        excesses.iter().map(|line| format!("{line}\nvalue(g + domineering(2, 3))\n")).collect();
    let flags = ["run", "-", "--json", "--keep-going", "--timeout", "0.5", "--memory", "400M"];
    let run = hanner_with_input(&flags, format!("g = 1\n{script}").as_bytes());
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!((run.status, lines.len()), (1, 2 * excesses.len()));
    for pair in lines.chunks(2) {
        assert!(pair[0].contains("\"error\"") && pair[1].contains("{3|1/2}"), "{pair:?}");
    }
}

#[test]
fn the_memory_limit_holds_over_many_lines() {
    let line = |i: u64| format!("count(is_hot({{n|-1}}) for n in range({i} * 10**9, 10**12))\n");
    let script = (1..=40).map(line).collect::<String>() + "* + 1\n";
    let flags = ["run", "-", "--keep-going", "--stats", "--memory", "100M"];
    let run = hanner_with_input(&flags, script.as_bytes());
    assert_eq!((&*run.stdout, run.stderr.matches("out of memory").count()), ("1*\n", 40));
    let memory = run.stderr.rsplit("memory ").next().unwrap().split(" MB").next().unwrap();
    assert!(memory.parse::<f64>().unwrap() < 150.0, "{memory} MB");
}

#[test]
fn short_lines_cannot_pass_the_memory_limit_unseen() {
    let script: String = (0..30_000).map(|i| format!("x{i} = [n for n in range(500)]\n")).collect();
    let run = hanner_with_input(&["run", "-", "--memory", "60M"], script.as_bytes());
    assert!(run.stderr.starts_with("error: out of memory"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_pipe_that_nobody_writes_obeys_the_timeout() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let run = crate::hanner(&["--timeout", "0.1", &format!("load({pipe:?})")]);
    assert!(run.stderr.starts_with("error: out of time"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_is_within_ulimit() {
    for flag in ["-d", "-v"] {
        let script = format!(
            "ulimit {flag} 1500000; exec \"$0\" --threads 32 '[[n] for n in range(10**12)]'"
        );
        let mut shell = std::process::Command::new("sh");
        let run = shell.args(["-c", &script, env!("CARGO_BIN_EXE_hanner")]).output().unwrap();
        assert!(
            String::from_utf8_lossy(&run.stderr).starts_with("error: out of memory"),
            "{run:?}"
        );
    }
}
