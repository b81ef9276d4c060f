use crate::{hanner, hanner_with_input, output};
use serde_json::{Value as Json, json};

fn objects(stdout: &str) -> Vec<Json> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_expression_may_start_with_a_minus_and_flags_may_go_anywhere() {
    assert_eq!(output(&["-1^"]), "-1^\n");
    assert_eq!(output(&["-v"]), "^\n");
    assert_eq!(output(&["eval", "-{1|0}", "--style", "unicode"]), "{0|−1}\n");
    assert_eq!(output(&["--threads=1", "--style", "plain", "eval", "--", "--^"]), "{0|*}\n");
}

#[test]
fn the_exit_status_tells_a_failure_from_a_wrong_call() {
    assert_eq!(hanner(&["1/0"]).status, 1);
    for arguments in [
        &["--stlye", "plain", "1"][..],
        &["--style", "bold", "1"],
        &["--threads", "0", "1"],
        &["--memory", "12", "1"],
        &["--timeout", "-1", "1"],
        &["run"],
        &["run", "no such file"],
        &["1", "2"],
    ] {
        let run = hanner(arguments);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{arguments:?}");
    }
}

#[test]
fn json_has_an_object_for_each_result_and_a_bad_line_costs_only_itself() {
    let script = b"g = {2|0}\n\ng\n{1|0\n{1|0} }\ng = *; 1/0\n[g,\n 1]\ncheck(x > 1 for x in [2, 1])\n(\n1\n";
    let run = hanner_with_input(&["run", "-", "--json", "--keep-going"], script);
    let found = objects(&run.stdout);
    let lines: Vec<_> = found
        .iter()
        .map(|object| (object["line"].as_u64().unwrap(), object["text"].as_str()))
        .collect();
    assert_eq!(
        lines,
        [
            (3, Some("{2|0}")),
            (4, None),
            (5, None),
            (6, None),
            (7, Some("[{2|0}, 1]")),
            (9, Some("false")),
            (10, None),
            (11, Some("1"))
        ]
    );
    assert_eq!(found[0], json!({"line": 3, "type": "game", "text": "{2|0}"}));
    assert_eq!(found[5]["counterexample"], json!({"x": "1"}));
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert_eq!(objects(&hanner_with_input(&["--json"], script).stdout).len(), 2);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = "# Café\ng = {2|\n  0}\n\nmean(g)\n";
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = clean.chars().map(|c| c as u8).collect();
    for bytes in [
        format!("\u{FEFF}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\u{A0}").into(),
        utf16,
        latin1,
    ] {
        assert_eq!(hanner_with_input(&[], &bytes).stdout, "1\n");
    }
}

#[test]
fn csv_keeps_text_from_becoming_a_formula_or_a_date() {
    let csv = output(&["--csv", r#"tally(["=1+1", +-1, -1/2, 1/3])"#]);
    assert_eq!(csv, "value,count,share\n-0.5,1,0.25\n'1/3,1,0.25\n'+-1,1,0.25\n'=1+1,1,0.25\n");
}

#[test]
fn work_goes_on_after_time_or_memory_runs_out() {
    for (flags, source, cause) in [
        (["--timeout", "0.2"], "count(true for n in range(10**12))", "out of time"),
        (["--memory", "100M"], "[nimber(n) for n in range(10**12)]", "out of memory"),
        (["--memory", "100M"], "f(n) = f(n + 1); f(0)", "out of memory"),
    ] {
        let script = format!("g = +-1\n{source}\ncount(h > g for h in day(2))\n");
        let run = hanner_with_input(&[flags[0], flags[1], "--keep-going"], script.as_bytes());
        assert!(run.stderr.contains(cause), "{run:?}");
        assert_eq!((run.status, run.stdout), (1, output(&["count(h > +-1 for h in day(2))"])));
    }
}

#[test]
fn analyze_reports_each_part_of_a_sum() {
    let report = &objects(&output(&["analyze", "--json", "{2|+-1} - +-3"]))[0];
    assert_eq!((&report["outcome"], &report["temperature"]), (&json!("N"), &json!("3")));
    assert_eq!(
        report["parts"][0],
        json!({"part": "1", "value": "{2|+-1}", "mean": "1", "temperature": "1", "residue": "^"})
    );
}
