use crate::{show, show_with};
use hanner::Budget;
use hanner_lang::eval;

#[test]
fn censuses_are_the_same_on_any_number_of_threads() {
    for source in [
        "distinct(g + h for g, h in pairs(day(3)[:150]))",
        "tally(residue(g + h) for g in day(2) for h in day(3))",
        "check(heat(g + h, 1) == heat(g, 1) + heat(h, 1) for g, h in pairs(day(3)[:90]))",
        "first([a, b] for a in range(3) for b in range(10**12) if b * b > 10**9)",
        "[count(a < b for a, b, c in words(range(n), 3)) for n in [30, 40]]",
        "tally([margin(p), nimstring(p)] for p in drawings(2, 2))",
        "distinct(value(p) for p in grids(3, 4))",
        "[outcome(domineering(r, 6)) for r in range(1, 7)]",
        "max(g for g in day(3) if is_all_small(g))",
        "sum(1 / (n - 20000) / (n - 20400) * 0 for n in range(50000))",
    ] {
        let on = |threads| {
            show_with(&Budget::new().with_threads(threads), source)
                .map_err(|error| error.to_string())
        };
        let expected = on(1);
        for threads in [2, 16, 2, 16, 2, 16] {
            assert_eq!(on(threads), expected, "{source}");
        }
    }
}

#[test]
fn pools_hold_what_plain_loops_give_at_every_index() {
    let pools = [
        (
            "multisets(range(7), 3)",
            "[[a, b, c] for a in range(7) for b in range(a, 7) for c in range(b, 7)]",
        ),
        (
            "words([5, 6, 7], [2, 0, 1])",
            "[[a, b] for a in [5, 6, 7] for b in [5, 6, 7]] + [[], [5], [6], [7]]",
        ),
        ("range(10, -3, -4)", "[10, 6, 2, -2]"),
    ];
    for (pool, loops) in pools {
        for way in ["p", "[x for x in p]", "[p[i] for i in range(len(p))]"] {
            assert_eq!(show(&format!("p = {pool}; {way}")).unwrap(), show(loops).unwrap());
        }
    }
    assert_eq!(eval("pairs(range(10**9))[-2]").unwrap(), eval("[10**9 - 2, 10**9 - 1]").unwrap());
}

#[test]
fn a_tally_shows_as_a_table() {
    insta::assert_snapshot!(show("tally(residue(g) for g in day(3) if is_hot(g))").unwrap());
}
