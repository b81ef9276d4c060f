//! Random expressions over every kind of value. Each question is answered by several routes, which must agree.
//! A new kind of value gets its leaves in one of the families, or a family of its own.

use hanner::{Budget, Random, Style};
use hanner_lang::{Session, Shard, Sharding, Value, eval};

/// Values that add to each other.
struct Family {
    /// Each leaf is written as it is, and within the function that makes it plain.
    leaves: &'static [&'static str],
    plain: &'static str,
    numbers: &'static [&'static str],
    /// Questions about `x`.
    questions: &'static [&'static str],
}

const NORMAL: Family = Family {
    leaves: &[
        "domineering(2, 2)",
        "domineering(\"..|.#\")",
        "nim(1)",
        "nim(2, 3)",
        "clobber(\"xxo\")",
        "nogo(\".x.|..o\")",
        "hackenbush(\"LRE\")",
        "toads_and_frogs(\"T.F\")",
        "snort([[0, 1]])",
        "*",
        "*2",
        "^",
        "{2|-1}",
        "Tiny(1)",
    ],
    plain: "value",
    numbers: &["0", "1", "-3", "1/2", "5"],
    questions: &[
        "value(x)",
        "outcome(x)",
        "[left_stop(x), right_stop(x)]",
        "[mean(x), temperature(x)]",
        "residue(x)",
        "[compare(x, 0), compare(x, 1/2), x == *]",
        "value(sum(parts(x)))",
        "[len(best_moves(x, p)) > 0 for p in \"LR\"]",
    ],
};

const OWN: Family = Family {
    leaves: &[
        "heap(4)",
        "cakes([[2, 3]])",
        "stones(\"xxo\")",
        "rewriting(\"x. -> #x\", turned=false)(\"x..|o.#\")",
        "impartial(heap(3))",
        "wythoff(1, 3)",
        "chomp([2, 1])",
        "cutcake(2, 4)",
        "partizan_subtraction([1], [2], 3, 2)",
        "toppling_dominoes(\"LRE\")",
        "coin_turning(2, \"THH\")",
        "ski_jumps(\"L.|R.\")",
        "leaping_toads(2, 1, \"T.F.\")",
        "digraph_placement([[0, 1]], \"LR\")",
        "node_kayles(path_graph(3), [7])",
        "arc_kayles(path_graph(4))",
        "hexadecimal(\"0.8\", 5)",
        "grundys_game(5)",
        "nim(1)",
        "^",
        "{2|-1}",
    ],
    ..NORMAL
};

const LOOPY: Family = Family {
    leaves: &[
        "over",
        "upon",
        "1 & 0",
        "Tiny(on)",
        "{2|1under}",
        "a{0||||0|||a|*||*}",
        "loopy([[[1], [2]], [[0], [2]], [[], []]], 0)",
        "loopy([[[1, 2], [1, 2]], [[0], [0]], [[], []]], 0)",
        "ring(2)",
        "backsliding_toads_and_frogs(\"T.TFF\")",
        "fox_and_geese(\"x.x.|....|o...\")",
        "rewriting(\"x. -> .x\", \".x -> ..\", turned=false)(\"x..\")",
        "domineering(2, 2)",
        "nim(2)",
        "^",
    ],
    questions: &[
        "value(x)",
        "outcome(x)",
        "[onside(x), offside(x), is_loopy(x), is_stopper(x)]",
        "[left_stop(x), right_stop(x)]",
        "[compare(x, 0), compare(x, over), x == *]",
        "value(sum(parts(x)))",
    ],
    ..NORMAL
};

const ENDGAMES: Family = Family {
    leaves: &[
        "endgame([+-1, {3|1}])",
        "endgame([-1/2, hackenbush(\"L\")])",
        "endgame([nim(2), *])",
        "nim(1)",
        "^",
    ],
    ..NORMAL
};

/// Go is played for points, so its best moves need not win.
const REGIONS: Family = Family {
    leaves: &[
        "go(\"XXXX/O..X/XXXX\")",
        "go(\"X.O\")",
        "go(\"+++X/-.o+\")",
        "go(\"XXXX/O.oX/XXXX\")",
        "alive(go(\"xxx/o.x/o.x\"), \"A1 A3\")",
        "endgame([+-1, {3|1}])",
        "endgame([nim(2), domineering(2, 2), 1])",
        "nim(1)",
        "*",
        "{2|-1}",
    ],
    questions: NORMAL.questions.split_last().unwrap().1,
    ..NORMAL
};

const SCORING: Family = Family {
    leaves: &[
        "<1|-1>",
        "<2|<0|-4>>",
        "<^1|3>",
        "cool(<1|-1>, 2)",
        "waiting_moves(-1)",
        "coins([2])",
        "coins([3, 1], [1])",
        "with_passes(coins([1, 3, 1]))",
        "pile(3)",
        "influence([[0, 1]], \"LR\")",
    ],
    plain: "form",
    numbers: &["0", "2", "-1/3"],
    questions: &[
        "[left_score(x), right_score(x)]",
        "[mean(x), temperature(x)]",
        "compare(x, 0)",
        "has_incentive(x)",
        "is_number(x)",
    ],
};

/// Boards have no plain form, so that route takes the initials off and adds the boxes as points.
const BOXES: Family = Family {
    leaves: &[
        "boxes(1, 1)",
        "boxes(\"+-+/|../+-+\")",
        "boxes(\"+-+-+/|L|../+-+.+\")",
        "boxes(\"1x2 Right starts a1b1 a1a2 a2b2 b1b2\")",
    ],
    plain: "unmarked",
    numbers: &["0", "2", "-1/3"],
    questions: &["[left_score(x), right_score(x)]", "x + 1 > x"],
};

const PRELUDE: &str = r#"unmarked(b) = sum(parts(b))
takes = [[1, 3], [2]]
after(n, counts) = [n - k for k in counts if k <= n]
heap = ruleset(lambda n, p: after(n, takes[index("LR", p)]))
cakes = ruleset(lambda s, p: [s[:i] + state(q) + s[i + 1:] for i, c in enumerate(s) for q in moves(cutcake(c), p)],
    lambda s: [[c] for c in s])
stones = rewriting("xo -> .x")
ring = ruleset(lambda n, p: [] if n == 0 else [n - 1] if p == "L" else [3 - n])
pile = scoring_ruleset(lambda n: [[m, n - m] for m in after(n, [1, 2])])
"#;

/// An expression, and the same on plain values. It has about `size` leaves.
fn expression(family: &Family, size: usize, random: &mut Random) -> [String; 2] {
    if size <= 1 && random.below(4) == 0 {
        let number = format!("({})", family.numbers[random.below(family.numbers.len())]);
        return [number.clone(), number];
    } else if size <= 1 {
        let leaf = family.leaves[random.below(family.leaves.len())];
        return [format!("({leaf})"), format!("{}({leaf})", family.plain)];
    }
    let (shape, cut) = (random.below(8), 1 + random.below(size - 1));
    let copies = ["0", "1", "2", "(-1)", "(-2)"][random.below(5)];
    let [a, b] = [cut, size - cut].map(|size| expression(family, size, random));
    [0, 1].map(|route| {
        let (a, b) = (&a[route], &b[route]);
        match shape {
            0 | 1 => format!("({a} + {b})"),
            2 | 3 => format!("({a} - {b})"),
            4 => format!("(-{a} + {b})"),
            5 => format!("({copies} * {a})"),
            6 => format!("sum([{a}, {b}])"),
            _ => format!("sum(term for term in [{a}, {b}])"),
        }
    })
}

/// What `source` gives when each of its censuses is cut into three shards.
fn in_shards(source: &str) -> Value {
    let run = |known: &[Vec<String>], share| {
        let mut session = Session::new();
        session.sharding = Some(Sharding::new(known.to_vec(), share));
        let result = Budget::new().run(|| session.eval_here(source)).unwrap();
        (result, session.sharding.unwrap().reached())
    };
    let mut known = Vec::new();
    loop {
        if let (result, None) = run(&known, None) {
            return result.unwrap();
        }
        let shard = |i| match run(&known, Some((i, 3))).1 {
            Some(Shard::Done(text, _)) => text,
            _ => panic!("shard {i} of {source} failed"),
        };
        known.push((0..3).map(shard).collect());
    }
}

/// `None` if the question has no answer.
fn answer(question: &str, x: &Value) -> Option<Value> {
    let mut session = Session::new();
    session.define("x", x.clone());
    session.eval(question).ok()
}

fn check(family: &Family, seed: u64, count: usize) {
    let (mut random, mut answered) = (Random::new(seed), vec![0; family.questions.len()]);
    for _ in 0..count {
        let [source, plain] = expression(family, 2 + random.below(4), &mut random);
        let read = |text: &str| {
            eval(&format!("{PRELUDE}{text}")).unwrap_or_else(|error| panic!("{text}: {error}"))
        };
        let x = read(&source);
        let mut routes = vec![
            ("plain values", read(&plain)),
            ("the text of a pickle", eval(&x.to_full_text().unwrap()).unwrap()),
            ("shards", in_shards(&format!("{PRELUDE}first(x for x in [{source}])"))),
        ];
        for style in [Style::Ascii, Style::Unicode, Style::Latex] {
            let printed = read(&x.to_text(style).unwrap());
            assert!(printed.equals(&x).unwrap_or(false), "{source} in {style:?}");
            // A scoring game with no moves prints as a number, which is equal but colder.
            if printed.kind() == x.kind() {
                routes.push(("its text", printed));
            }
        }
        for (question, answered) in family.questions.iter().zip(&mut answered) {
            let expected = answer(question, &x);
            *answered += usize::from(expected.is_some());
            for (route, other) in &routes {
                assert_eq!(
                    answer(question, other),
                    expected,
                    "{question} by {route}, for x = {source}"
                );
            }
        }
    }
    assert!(answered.iter().all(|&n| 5 * n > count), "too few answers: {answered:?}");
}

#[test]
fn sums_of_positions_and_values() {
    check(&NORMAL, 1, 400);
}

#[test]
fn sums_with_games_of_ones_own() {
    check(&OWN, 6, 400);
}

#[test]
fn sums_with_loopy_games() {
    check(&LOOPY, 7, 300);
}

#[test]
fn sums_with_go_and_endgames() {
    check(&REGIONS, 2, 300);
    check(&ENDGAMES, 5, 300);
}

#[test]
fn sums_of_scoring_games() {
    check(&SCORING, 3, 300);
}

#[test]
fn sums_of_dots_and_boxes() {
    check(&BOXES, 4, 200);
}
