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
