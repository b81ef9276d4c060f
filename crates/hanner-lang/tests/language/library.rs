//! The games of the library, against theorems and against other ways to play them.

use crate::show;
use hanner_lang::builtins;

#[test]
fn each_game_obeys_what_is_known_of_it() {
    for claim in [
        // Winning Ways.
        "rank(n) = 1 if n < 2 else 2 * rank(n // 2)
         check(cutcake(r, c) == c // rank(r) - 1 for c in range(1, 20) for r in range(1, c + 1))",
        "[value(maundy_cake(1, n)) for n in range(1, 13)] == [0, 1, 1, 3, 1, 4, 1, 7, 4, 6, 1, 10]",
        "check(maundy_cake(r, c) == -maundy_cake(c, r) for r, c in pairs(range(1, 13)))",
        r#"[value(ski_jumps(b)) for b in ["...L....|..R.....|........", "...R.|...L.|.....", "L....|....R|.....", "l..|..r"]] == [2, -5/2, 1/2, 0]"#,
        r#"[n for n in range(1, 60) if outcome(fibonacci_nim(n)) == "P"] == [1, 2, 3, 5, 8, 13, 21, 34, 55]"#,
        "check(grundy(ruler([n - 1])) == gcd(n, 64) for n in range(1, 40))",
        "check(grundy(coin_turning(2, heads)) == xor(h + 1 for h in heads) for heads in subsets(range(6)))",
        "check(grundy(all_but([], n)) == n and all_but([2, 5], n) == subtraction([k for k in range(1, 31) if k not in [2, 5]], n) for n in range(30))",
        // The same game by another way.
        r#"check(node_kayles(path_graph(n), n) == octal("0.137", n) and arc_kayles(path_graph(n)) == octal("0.07", n) for n in [1, 2, 5, 16, 33, 70, 140])"#,
        "check(arc_kayles(grid_graph(r, c)) == cram(r, c) for r, c in pairs(range(1, 5)))",
        "check(grid_col(r, c) == col(grid_graph(r, c)) and grid_snort(r, c) == snort(grid_graph(r, c)) for r in range(1, 4) for c in range(2, 5))",
        r#"check(leaping_toads(1, 1, s) == toads_and_frogs(s) for s in words("TF.", 6))"#,
        r#"[len(moves(leaping_toads(s, j, "TFF.T..."))) for s, j in [[1, 1], [2, 1], [3, 2]]] == [1, 2, 4]"#,
        r#"[len(moves(cannibal_clobber("xxo"), p)) for p in "LR"] == [3, 1]"#,
        r#"check(digraph_placement(g + [[b, a] for a, b in g], "EEEEE") == node_kayles(g, 5) for g in graphs(5))"#,
        // Coins are turned in the whole row, whatever its parts are.
        r#"whole = ruleset(lambda s: [state(p) for p in moves(coin_turning(3, s))])
         check(misere_outcome(coin_turning(3, s)) == misere_outcome(whole(s)) and coin_turning(3, s) == whole(s)
             and misere_outcome(coin_turning(3, s) + nim(2)) == misere_outcome(whole(s) + nim(2)) for s in subsets(range(5)))"#,
        // Influence as it is played: a player with no vertex passes.
        r#"taken(arcs, left, u) = [u] + join([taken(arcs, left, b) for a, b in arcs if a == u and b in left], [])
         gain(arcs, owners, left, p) = (0 if left == [] else -gain(back, owners, left, q) if own == [] else max(
             len(t) - gain(back, owners, [u for u in left if u not in t], q) for u in own let t = distinct(taken(arcs, left, u)))
             where own = [u for u in left if owners[u] == p], back = [[b, a] for a, b in arcs], q = "R" if p == "L" else "L")
         check(left_score(influence(g, s)) == gain(g, s, [0, 1, 2, 3, 4], "L") for g in graphs(5) for s in words("LR", 5))"#,
    ] {
        let shown = show(claim).unwrap_or_else(|error| panic!("{claim}\n{error}"));
        assert!(shown.starts_with("true"), "{claim}\n{shown}");
    }
}

#[test]
fn each_definition_is_a_script_that_a_user_can_start_from() {
    let definitions: Vec<_> = builtins::all().filter_map(|builtin| builtin.definition).collect();
    assert!(definitions.len() > 15);
    definitions.iter().for_each(|definition| assert_eq!(show(definition).unwrap(), ""));
    let own = builtins::find("wythoff").unwrap().definition.unwrap();
    assert_eq!(
        show(&format!("{own}\nbest_moves(wythoff(2, 3))")).unwrap(),
        "[wythoff([2, 1]), wythoff([1, 2])]"
    );
}
