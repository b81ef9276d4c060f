use crate::show;
use hanner_lang::eval;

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
        ("words(\"T.\", [2, 0])", "[a + b for a in \"T.\" for b in \"T.\"] + [\"\"]"),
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
