//! Every line and cell of a file is read, is a title, or is refused with its place.

use hanner::{Random, Style};
use hanner_lang::{Result, Value, eval, from_bytes};

fn load(text: &str) -> Result<Value> {
    from_bytes("a", text.as_bytes(), None, None)
}

fn printed(text: &str) -> String {
    load(text)
        .and_then(|position| position.to_text(Style::Ascii))
        .unwrap_or_else(|error| error.to_string())
}

fn report(text: &str) -> String {
    load(text).unwrap().analysis().unwrap().show(Style::Ascii).unwrap()
}

const CLEAN: [(&str, &str); 8] = [
    ("", "3,5,2\n9,1,4\n"),
    ("", "30 -5\n9 1 4\n"),
    ("", "..#\n...\n"),
    ("Clobber\n", "x o x\no x .\n"),
    ("", "TT..FF\nT.F.#.\n"),
    ("", "LRLE\nRL\n"),
    ("", "+-+-+\n|A|\n+-+ +\n"),
    ("2x2\n", "a1b1\nb1c1\na1a2\n"),
];

#[test]
fn a_title_changes_nothing() {
    for (heading, body) in CLEAN {
        let expected = load(&format!("{heading}{body}")).unwrap();
        for title in [
            "Title",
            "My position",
            "Problem 12",
            "# from the club",
            "Round 3 of 5\n=======\n",
            "Übung",
            "问题",
        ] {
            assert_eq!(
                load(&format!("{title}\n{heading}{body}")).ok(),
                Some(expected.clone()),
                "{title}\n{body}"
            );
        }
    }
}

#[test]
fn a_first_row_with_a_typing_error_never_vanishes() {
    let mut random = Random::new(1);
    for (heading, body) in CLEAN {
        let (first, rest) = body.split_once('\n').unwrap();
        let without = load(&format!("{heading}{rest}")).ok();
        for _ in 0..300 {
            let (place, typo) =
                (random.below(first.len()), char::from(b'$' + random.below(90) as u8));
            let mut row = first.to_owned();
            row.replace_range(place..place + random.below(2), &typo.to_string());
            let read = load(&format!("{heading}{row}\n{rest}")).ok();
            assert!(read.is_none() || read != without, "{row}");
        }
    }
}

#[test]
fn files_are_read_as_they_were_meant() {
    for (text, expected) in [
        ("Row,Coin 1,Coin 2,Total\n1,3,5,8\n2,9,1,10\n", "coins([3, 5], [9, 1])"),
        ("#;c1;c2\n1;3,5;5\n2;9;1\n", "coins([7/2, 5], [9, 1])"),
        ("first,second\n1,5\n3,7\n", "coins([1, 5], [3, 7])"),
        (",0,1,2\n0,5,3,8\n1,4,9,6\n", "coins([5, 3, 8], [4, 9, 6])"),
        (",1,2\n,5,3\n", "coins([1, 2], [5, 3])"),
        ("|a|b|\n|-|:-:|\n|3|5|\n", "coins([3, 5])"),
        ("| a | b |\n|---|---|\n| 3 | 5 |\n", "coins([3, 5])"),
        (",,\n,3,5\n,9,\n", "coins([3, 5], [9])"),
        ("[3, 5]  # mine\n", "coins([3, 5])"),
        ("Game 12\n1 5\n", "coins([1, 5])"),
        ("Row,a,b\n# as dealt\n1,3,5\n2,9,1\n", "coins([3, 5], [9, 1])"),
        ("Kayles\n3\n5\n", "kayles(3, 5)"),
        ("Domineering 3x3\n,,\n,#,\n,,\n", r#"domineering("...|.#.|...")"#),
        ("Domineering\n\t#\n\t\n#\t\n", r#"domineering(".#|..|#.")"#),
        ("Cram 2x2,,\n,,\n,.,#\n,.,.\n", r#"cram(".#|..")"#),
        ("..#/...", r#"domineering("..#|...")"#),
        ("Amazons\na b c\nx . o\n", r#"amazons("x.o")"#),
        ("Dots and Boxes, 2 by 2 dots\na1b1\n", r#"boxes("+.+/.../+-+")"#),
        ("1x1\nRight moves first\na1b1 a1a2 b1b2 a2b2\n", r#"boxes("+-+/|L|/+-+")"#),
        ("+----+\n| P2 |\n+----+\n", r#"boxes("+-+/|2|/+-+")"#),
        ("(SZ[2:1]AP[foxwq]KM[375];B[aa])", r#"go("x.") - 15/2"#),
        ("(;SZ[2:1]RU[Chinese rules]KM[3.75])", r#"go("..", "area") - 15/2"#),
        ("(;SiZe[2:1]KM[1]AddBlack[aa]C[see W[bb\\]])", r#"go("x.") - 1"#),
        (
            "(;SZ[3:2]RU[AGA]HA[2]AB[aa][ba])",
            r#"go("xx./...", "area", "", ["The handicap adds 1 to the komi."]) - 1"#,
        ),
    ] {
        assert_eq!(printed(text), expected, "{text}");
    }
}

#[test]
fn anything_else_is_refused_with_its_place() {
    for (text, expected) in [
        ("Coin 1,Coin 2,Weight\n3,5,2\n", "line 1, column 15: this column may hold"),
        ("Coin 1,Coin 2,Total\n3,5,2\n", "line 1, column 15: this column may hold"),
        ("Row Coin 1 Coin 2\n1 3 5\n2 9 1\n", "line 2, column 1: this column may hold"),
        ("1. 5 3\n2. 4 9\n", "line 1, column 1: `1.` is not a number"),
        ("V1 V2\n1 5 3\n2 4 9\n", "line 2, column 1: this column may hold"),
        ("Coin 1,Coin 2,\n5,3,8\n4,9,13\n", "line 2, column 5: this column may hold"),
        ("first,second,Grand Total\n5,3,8\n", "line 1, column 14: this column may hold"),
        ("A,B,Total\n5,3,8\n4,9,13\n9,12,21\n", "line 4, column 1: this row adds up"),
        ("1.000;2.500\n", "line 1, column 1: `1.000` is ambiguous"),
        ("Dawson's Kayles\n5\n", "line 1, column 1: `dawson` may mean other rules"),
        ("Go, komi 6.5\nX..O\n", "line 1, column 1: `komi` may mean other rules"),
        ("2x2, Player 2 starts\na1b1\n", "line 1, column 1: cannot tell who starts"),
        ("Left: Zoe\n+-+-+\n|Z|A|\n+-+-+\n", "line 1, column 1: a title cannot give"),
        ("+-+-+\n|\t|\n+-+-+\n", "line 2, column 2: a tab"),
        ("NaN,NaN\n3,5\n", "line 1, column 1: `NaN` is not a number"),
        ("3 5 #### 2\n", "line 1, column 5: `####` is not a number"),
        ("1,250, 2,500\n", "line 1, column 1: the file separates"),
        ("3\n5\n2\n", "line 2, column 1: this column could be one row"),
        ("Nim\n3 -5\n", "line 2, column 3: a heap's size"),
        ("Snort\n0 1\n1 2\n", "line 1, column 1: a file cannot hold"),
        ("Clobber or Amazons\nx.o\n", "line 1, column 1: the title names both"),
        ("Domineering 3x3\n...\n...\n", "line 1, column 1: the title gives another size"),
        ("AABB\n....\n", "line 1, column 1: `A` is not one"),
        ("Clobber\nx.o  Black to move\nox.\n", "line 2, column 6: this square is out of line"),
        ("Amazons\nx,o,\no,x,\n", "line 2, column 5: the empty cells along this edge"),
        ("Amazons\nx,,o\no,.,x\n", "line 2, column 3: this cell is empty"),
        ("TT  FF\n", "line 1, column 5: this square is out of line"),
        ("T\n.\nF\n", "line 2, column 1: each line is a strip"),
        ("2x2\n1. a1b1\n3. b1c1\n", "line 3, column 1: expected the move number 2"),
        ("2x2\nLeft plays second\na1b1\n", "line 2, column 1: cannot tell who starts"),
        ("+--+--+\n|Al|An|\n+--+--+\n", "line 2, column 5: `AN` and `AL` have the same initial"),
        ("(;SZ[5]KM[6.5];KM[7.5])", "line 1, column 16: `KM` is given twice"),
        ("(;SZ[5];B[aa]W[bb])", "line 1, column 14: a node holds one move"),
        ("(;SZ[5];B[aa]C[a\\];W[bb])", "line 1, column 16: this text runs on"),
        ("(;SZ[5];B[aa]);W[bb])", "line 1, column 17: this property is outside"),
        ("(;SZ[5])\n(;SZ[5])", "line 2, column 1: another game"),
        ("(;SZ[5]KM[3.75])", "line 1, column 8: cannot tell what this komi"),
        ("(;SZ[5]RU[Ancient Chinese])", "line 1, column 8: cannot tell how these rules score"),
    ] {
        let message = printed(text);
        assert!(message.contains(expected), "{text}\n{message}");
    }
}

#[test]
fn a_problem_opens_at_its_set_up_and_the_report_tells_the_move() {
    let set_up = "(;SZ[5:3]AB[aa:da][ac:dc][db]AW[ab][ea:ec]TR[aa][ab][ea]";
    for (rest, shown) in [
        ("(;B[bb])(;W[bb]))", "0 of 1"),
        ("SQ[bb:cb];W[bb];B[cb])", "0 of 2"),
        (";W[bb])", "1 of 1"),
    ] {
        let report = report(&format!("{set_up}{rest}"));
        assert!(
            report.lines().any(|line| line.starts_with("Move") && line.contains(shown)),
            "{report}"
        );
    }
}

#[test]
fn a_ko_that_the_last_move_took_is_banned_in_the_report_the_text_and_sgf() {
    let record = "(;SZ[5:2]AB[aa][ab][bb]AW[ba][da][cb][db][ea]TR[aa][da];B[ca])";
    let position = load(record).unwrap();
    let written = position.to_sgf().unwrap();
    let text = eval(&position.to_text(Style::Ascii).unwrap()).unwrap();
    assert_eq!(eval(&position.to_full_text().unwrap()).unwrap(), position);
    for position in [position, text, load(&written).unwrap()] {
        let report = position.analysis().unwrap().show(Style::Ascii).unwrap();
        let best = report.lines().find(|line| line.starts_with("White's best")).unwrap();
        assert!(!best.contains("B2") && report.contains("taken as alive"), "{report}");
    }
}

#[test]
fn a_name_or_a_title_tells_games_with_the_same_letters_apart() {
    let (walled, empty) = ("XXXX\nO..X\nXXXX\n", "...\n...\n");
    for (name, title, body, expected) in [
        ("a", "No-Go, problem 2", walled, "nogo("),
        ("a", "Problem 2: No Go", walled, "nogo("),
        ("a", "Anti-Atari Go", walled, "nogo("),
        ("a", "No. 3, Go", walled, "go("),
        ("a", "Hikaru no Go, chapter 12", walled, "go("),
        ("hikaru-no-go-12.txt", "", walled, "go("),
        ("a", "Black has no go here", walled, "a, line 1, column 1: the title names both"),
        ("no-go.txt", "", empty, "nogo("),
        ("cram-not-nogo.txt", "", empty, "cram("),
        ("clobber-nogo.txt", "", "Xo.\n", "clobber-nogo.txt could be a board of clobber, nogo"),
        ("nogo.sgf", "", "(;SZ[3])", "nogo.sgf is SGF, which holds Go and not nogo"),
        ("a", "NoGo", "(;SZ[3])", "a is SGF, which holds Go and not nogo"),
        ("coins.sgf", "", "(;SZ[3])", "go("),
    ] {
        let found = from_bytes(name, format!("{title}\n{body}").trim().as_bytes(), None, None)
            .map_or_else(|error| error.to_string(), |position| position.brief());
        assert!(found.starts_with(expected), "{name}, {title}: {found}");
    }
}
