//! Go on real boards: open areas, proposals and reviews.

use hanner::Style;
use hanner_lang::{Session, Value, eval, from_bytes};

const GAME: &str = include_str!("../../../../examples/game.sgf");

fn load(text: &str, moves: Option<isize>) -> Value {
    from_bytes("game.sgf", text.as_bytes(), None, moves).unwrap()
}

fn ask(position: &Value, question: &str) -> String {
    let mut session = Session::new();
    session.define("p", position.clone());
    session
        .eval(question)
        .map_or_else(|error| error.to_string(), |answer| answer.show(Style::Ascii).unwrap())
}

/// A game that ends in this position with two passes. Its marks follow them.
fn record(rows: &[&str], terms: &str, marks: &str) -> String {
    let stones = |letter| {
        let points = (b'a'..)
            .zip(rows)
            .flat_map(|(y, row)| (b'a'..).zip(row.chars()).map(move |(x, own)| (x, y, own)));
        points
            .filter(|point| point.2 == letter)
            .map(|(x, y, _)| format!("[{}{}]", x as char, y as char))
            .collect::<String>()
    };
    format!(
        "(;SZ[{}:{}]{terms}RE[?]AB{}AW{};B[];W[]{marks})",
        rows[0].len(),
        rows.len(),
        stones('x'),
        stones('o')
    )
}

#[test]
fn an_open_area_gets_the_walls_of_the_nearer_stones() {
    let problem = load(include_str!("../../../../examples/problem.sgf"), None);
    assert!(ask(&problem, "p").starts_with(r##"go("#+....-##/#X+XO-#O#/"##));
    assert_eq!(
        ask(&problem, "[mean(p), temperature(p), points(p)]"),
        r#"[0, 1, ["C5", "D5", "E5", "F5"]]"#
    );
    assert!(
        ask(&problem, "analyze(p)").contains("widened by B5 G5 C4 F4, and the miai value stayed")
    );
}

#[test]
fn the_wider_area_is_given_where_the_answer_moves() {
    // The stone at E5 is immortal only while its liberty at F5 is outside.
    let board = eval(r#"go("....o...../.xxxxxo.o./.x...xooo./........../..........")"#).unwrap();
    let report = ask(&board, r#"analyze(area(p, "C5:E5"))"#);
    assert!(report.contains("by B5 F5 moved the miai value from 1/2 to 15/8"), "{report}");
    assert_eq!(ask(&board, r#"[temperature(area(p, a)) for a in ["C5:E5", "A5:H5"]]"#), "[2, 2]");
}

#[test]
fn a_region_that_is_not_finished_has_bounds_and_the_rest_is_reported() {
    let board = r#"go("X......O.oX/X......OOXX/X......OOXX/X......OOXX/XXXXOOOOOXX")"#;
    let budget = hanner::Budget::new().with_timeout(std::time::Duration::from_secs(4));
    let report = crate::show_with(&budget, &format!("analyze({board})")).unwrap();
    assert!(report.contains("1 of the regions not finished, with proved bounds"), "{report}");
    assert!(
        report.lines().any(|line| line.starts_with("J5") && line.contains("simple ko")),
        "{report}"
    );
}

#[test]
fn a_proposal_lists_what_it_assumes_and_can_be_overruled() {
    let rows = ["...xo....", ".o.xo....", "...xo....", "...xo..x.", "...xo....", "...xo...."];
    let game = load(&record(&rows, "KM[0.5]", ""), None);
    assert!(
        ask(&game, "analyze(p)").contains("by 300 random games: Black's at H3; White's at B5.")
    );
    assert_eq!(ask(&game, r#"[mean(proposed(p)), analyze(p)["final_count"]]"#), "[-13/2, -13/2]");
    assert!(ask(&game, "mean(p)").contains("`proposed` closes it"));
    assert!(
        ask(&game, r#"analyze(alive(p, "H3 E1"))"#).contains("none of Black's; White's at B5.")
    );
    assert!(
        ask(&game, r#"analyze(dead(p, "E1"))"#)
            .contains("and your word: none of Black's; White's at E6, B5.")
    );
    assert_eq!(ask(&game, r#"points(proposed(contested(p, "A1")))"#), r#"["A2", "A1", "B1"]"#);
    // The record's marks are trusted, and by area the dead stones are no prisoners.
    let marked = load(&record(&rows, "RU[Chinese]HA[2]", "TB[bb]TW[hd]"), Some(0));
    assert!(ask(&marked, "analyze(p)").contains("by the record's marks"));
    assert_eq!(ask(&marked, "mean(proposed(p))"), "-8");
}

#[test]
fn the_final_count_follows_the_users_word_and_is_left_out_where_the_record_breaks_off() {
    let count = |moves, board: &str| {
        ask(&load(GAME, Some(moves)), &format!(r#"analyze({board})["final_count"]"#))
    };
    assert_eq!(count(29, r#"dead(p, "E5")"#), "-177/2");
    assert_eq!(count(26, r#"territory(p, "A1")"#), "-9/2");
    let broken = load(&GAME.replace(";B[cg]", ";AB[aa];B[cg]"), Some(16));
    let report = ask(&broken, "review(p)");
    assert!(
        report.contains("taken to end at move 20") && !report.contains("Final count"),
        "{report}"
    );
}

#[test]
fn a_game_without_marks_is_counted_after_the_connection_that_its_dame_force() {
    let rows = ["...x.o...", "..x.xo...", "...xoo...", "...xxo...", "...xoo...", "...xo...."];
    assert_eq!(ask(&load(&record(&rows, "", ";B[]"), None), r#"analyze(p)["final_count"]"#), "-2");
}

#[test]
fn the_eyes_of_a_seki_count_by_area_alone() {
    let rows =
        ["o.x.o.ox...", "xxxxooox...", "ooooxxxx...", "...ox......", "...ox......", "...ox......"];
    // Nobody has taken the stone in Black's eye, so it is no prisoner yet.
    for (terms, marks, count) in
        [("", "TB[aa][ba][ka]TW[fa][af]", "18"), ("RU[Chinese]", "TB[aa][ba][ka]TW[fa][af]", "21")]
    {
        let game = load(&record(&rows, terms, marks), None);
        assert_eq!(ask(&game, r#"analyze(p)["final_count"]"#), count, "{terms}");
    }
}

#[test]
fn a_review_finds_the_mistake_and_its_exact_losses_add_up() {
    let review = |moves, question: &str| {
        ask(&load(GAME, Some(moves)), &format!(r#"m = review(p)["moves"]; {question}"#))
    };
    assert_eq!(review(-13, "[row[:4] for row in m if row[7] > 2]"), r#"[[17, "Black", "E5", 0]]"#);
    let drift = r#"sum(row[7] if row[1] == "White" else -row[7] for row in m)"#;
    assert_eq!(
        review(
            20,
            &format!("[all(row[9] == \"exact\" for row in m), left_stop(proposed(p)) + {drift}]")
        ),
        "[true, -9/2]"
    );
}

#[test]
fn a_stored_position_keeps_the_rest_of_its_game_and_a_proposal_reads_back_from_sgf() {
    let position = load(GAME, Some(16));
    assert_eq!(eval(&position.to_full_text().unwrap()).unwrap(), position);
    let (written, figures) = (position.to_sgf().unwrap(), r#"analyze(p)["regions"]"#);
    assert_eq!(ask(&load(&written, None), figures), ask(&position, figures));
    assert!(from_bytes("a.sgf", written.replace("HW[1]", "HW[2]").as_bytes(), None, None).is_err());
}

#[test]
fn a_review_adds_to_a_record_and_keeps_every_byte_of_it() {
    let game = GAME
        .replace('\n', "\r\n")
        .replace(";W[]", "(;W[]")
        .replace("[])", "[])(;W[aa]C[a variation]))");
    // In Shift-JIS the second byte of this letter is a backslash, and Latin-1 is no UTF-8.
    for (encoding, letter) in
        [("UTF-8", &b"\xc3\xa9"[..]), ("UTF-8", b"\xe9"), ("Shift_JIS", b"\x95\x5c")]
    {
        let text = game.replace("UTF-8", encoding);
        let (before, after) = text.split_once("largest play?").unwrap();
        let bytes =
            [b"My game; one of two\r\n", before.as_bytes(), letter, after.as_bytes()].concat();
        let position = from_bytes("a.sgf", &bytes, None, Some(16)).unwrap();
        let written = position.annotate("a.sgf", &bytes).unwrap();
        let mut rest = written.iter();
        assert!(bytes.iter().all(|byte| rest.any(|own| own == byte)));
        let own_then_ours =
            [letter, b"\n\nHanner: This move gains 0. The largest play was"].concat();
        assert!(
            written.windows(own_then_ours.len()).any(|part| part == own_then_ours),
            "{encoding}"
        );
        assert_eq!(String::from_utf8_lossy(&written).matches("Hanner: ").count(), 13);
        assert_eq!(from_bytes("a.sgf", &written, None, Some(16)).unwrap(), position);
    }
}
