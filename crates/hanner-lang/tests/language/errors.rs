use crate::{show, show_with};
use hanner::{Budget, Stop};
use std::time::Duration;

#[test]
fn errors_name_the_cause_and_point_at_the_place() {
    let sources = [
        "temprature(*)",
        "height = 2; heigth + 1",
        "{3|2|1}",
        "{1|0",
        "{1|0} }",
        "{1/3|1}",
        "range(2*3)",
        "abs(2^10)",
        "2*-1",
        "{1|0} * {1|0}",
        "cool(*, -1)",
        "cool(*)",
        "day(4)",
        "f(n) = f(n); f(1)",
        "f(n) = 1 / n\nf(0)",
        "[atomic_weight(g) for g in day(1)]",
        "assert temperature(+-1) == 2",
        "assert check(g >= 0 for g in day(1))",
        "v = 3",
        "x = \"open",
        "1 \\oplus 2",
        "mean = 1; mean(*)",
        "outcome(*) == N",
    ];
    let rendered = sources.map(|source| show(source).unwrap_err().render(false));
    insta::assert_snapshot!(rendered.join("\n\n"));
}

#[test]
fn deep_nesting_is_answered_or_refused() {
    for (open, close) in
        [("(", ")"), ("[", "]"), ("{0|", "}"), ("-", ""), ("abs(", ")"), ("1 if false else ", "")]
    {
        let nested =
            |depth: usize| show(&format!("{}1{}", open.repeat(depth), close.repeat(depth)));
        assert!(nested(5_000).is_ok(), "{open}");
        assert!(nested(100_000).unwrap_err().to_string().contains("nested"), "{open}");
    }
    assert_eq!(show(&"+1".repeat(100_000)).unwrap(), "100000");
}

#[test]
fn endless_work_obeys_the_timeout() {
    let budget = Budget::new().with_timeout(Duration::from_millis(50));
    for source in [
        "count(true for n in range(10**12))",
        "10**12 * {4|2||0,*|||-1/2^}",
        "sum(+-(2**k) for k in range(200))",
        "*100000 + Tiny(1)",
    ] {
        assert!(
            matches!(show_with(&budget, source).unwrap_err().stop(), Some(Stop::Timeout(_))),
            "{source}"
        );
    }
}
