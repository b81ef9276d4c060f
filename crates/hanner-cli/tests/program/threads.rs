//! Threads never change an answer. Each run is a new process, so none reads what another has found.

use crate::hanner;

#[test]
fn censuses_and_searches_are_the_same_on_any_number_of_threads() {
    for (source, start) in [
        ("distinct(g + h for g, h in pairs(day(3)[:150]))", "[0, "),
        ("tally(residue(g + h) for g in day(2) for h in day(3))", "value"),
        (
            "check(heat(g + h, 1) == heat(g, 1) + heat(h, 1) for g, h in pairs(day(3)[:90]))",
            "false",
        ),
        ("first([a, b] for a in range(3) for b in range(10**12) if b * b > 10**9)", "[0, 31623]"),
        ("[count(a < b for a, b, c in words(range(n), 3)) for n in [30, 40]]", "[13050, 31200]"),
        ("tally([margin(p), nimstring(p)] for p in drawings(2, 2))", "value"),
        ("distinct(value(p) for p in grids(3, 4))", "[-3/2, "),
        ("[outcome(domineering(r, 6)) for r in range(1, 7)]", "[\"R\", \"N\", \"R\""),
        ("[value(domineering(3, 7)), value(domineering(5, 5))]", "[{-3/4|-3}, 0]"),
        ("max(g for g in day(3) if is_all_small(g))", "error: no value is greatest"),
        ("sum(1 / (n - 20000) / (n - 20400) * 0 for n in range(50000))", "error: division by zero"),
    ] {
        let on = |threads| {
            let run = hanner(&["--threads", threads, source]);
            run.stdout + &run.stderr
        };
        let expected = on("1");
        assert!(expected.starts_with(start), "{source}: {expected}");
        for threads in ["2", "16"] {
            assert_eq!(on(threads), expected, "{source}");
        }
    }
}

#[test]
fn a_race_of_many_threads_ends() {
    for _ in 0..6 {
        let run = hanner(&["--threads", "200", "value(domineering(3, 7))"]);
        assert_eq!(run.stdout, "{-3/4|-3}\n");
    }
    let run = hanner(&["--threads", "200", "--timeout", "0.2", "value(domineering(9, 9))"]);
    assert!(run.stderr.contains("out of time"), "{run:?}");
}
