//! Positions from files as people save them, and games played from standard input.

use crate::{ROOT, Run, hanner, hanner_with_input, output};
use std::fs;

/// Evaluates `source`, in which `FILE` stands for a file of that name and content.
fn with_file(name: &str, content: impl AsRef<[u8]>, source: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    hanner(&[&source.replace("FILE", &format!("{:?}", path.to_str().unwrap()))])
}

fn loaded(name: &str, content: impl AsRef<[u8]>) -> String {
    let run = with_file(name, content, "load(FILE)");
    (run.stdout + &run.stderr).trim_end().to_owned()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let files = [
        ("..#\n...\n", r#"domineering("..#|...")"#),
        ("Clobber\nx o\no .\n", r#"clobber("xo|o.")"#),
        ("1,2\n3,4.5\n", "coins([1, 2], [3, 9/2])"),
        ("•——•  •\n| A|\n•——•  •\n", r#"boxes("+-+.+/|A|../+-+.+")"#),
        ("1x1\n1. a1b1\n2. b1b2\n", r#"boxes("+.+/..|/+-+")"#),
        ("XXXX\nO.oX\n", r#"go("XXXX/O.oX")"#),
        (
            "(;SZ[3:1]\nAB[aa]AW[ca]TR[aa][ca])\n",
            r#"go("X.O", "territory", "", ["The chains at A1, C1 are taken as alive."])"#,
        ),
    ];
    for (clean, expected) in files {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            clean.into(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\n\n"),
            format!("From the club night\n\n{clean}"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                loaded("position.txt", &bytes),
                expected,
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_fault_in_a_file_is_pointed_at() {
    for (content, expected) in [
        ("..#\n..\n", "line 2, column 2: this row has 2 cells"),
        ("..#\n.?.\n", "line 2, column 2"),
        ("1,2\n#DIV/0!,3\n4,5\n", "`#DIV/0!` is not a number"),
        ("1,2\n,3\n", "this cell is empty"),
        ("xo\nox\n", "could be a board of"),
        ("title\n+-+\n|A\n+-+\n", "line 3, column 2"),
        ("2x2\na1b1\na1b1\n", "line 3, column 1: `a1b1` is drawn already"),
        ("(;SZ[5];B[aa];W[aa])", "column 15: White plays at A5"),
        ("(;SZ[5]AB[zz])", "off the board"),
        ("(;SZ[5]AB[aa", "no closing bracket"),
        ("(;KM[375])", "komi"),
    ] {
        let message = loaded("position.txt", content);
        assert!(message.starts_with("error") && message.contains(expected), "{message}");
    }
    assert_eq!(loaded("a.txt", "Fox and Geese\nx.x\n.o.\n"), r#"fox_and_geese("x.x|.o.")"#);
    let strip = loaded("a.txt", "Backsliding Toads and Frogs\nT.F\n");
    assert_eq!(strip, r#"backsliding_toads_and_frogs("T.F")"#);
    assert_eq!(loaded("clobber.txt", "Xo\nox\n"), r#"clobber("xo|ox")"#);
    assert!(loaded("deep.sgf", format!("(;{})", ";B[]".repeat(90_000))).starts_with("go("));
}

#[test]
fn sgf_is_read_as_editors_write_it() {
    let game = "(;FF[4]SZ[4:2]KM[0,5]AB[ab:bb]AW[ba]AB[aa]AW[cb][db];B[ca]C[a \\] b](;W[tt];B[ba];W[])(;W[]))";
    assert_eq!(loaded("a.sgf", game), r#"go("xxx./xxoo") + 1/2"#);
    assert_eq!(with_file("a.sgf", game, "load(FILE, 1)").stdout, "go(\"x.x./xxoo\") + 1/2\n");
    assert_eq!(with_file("a.sgf", game, "load(FILE, 5)").status, 1);
    // In Shift-JIS the second byte of this letter is a backslash, and Latin-1 is no UTF-8.
    for comment in [&b"CA[Shift_JIS]C[\x95\x5c]"[..], b"C[caf\xe9]"] {
        assert_eq!(loaded("a.sgf", [b"(;SZ[2:1]", comment, b"AB[aa])"].concat()), r#"go("x.")"#);
    }
}

#[test]
fn an_analysis_written_as_sgf_reads_back_and_never_replaces_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.sgf");
    let path = path.to_str().unwrap();
    let figures = |report: String| {
        report
            .lines()
            .skip_while(|line| !line.starts_with("To move"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for flags in [&[][..], &["--territory", "H7"], &["--area", "A8:E8"]] {
        let report =
            output(&[&["analyze", "examples/last-point.sgf", "--sgf", path], flags].concat());
        assert_eq!(figures(output(&["analyze", path])), figures(report));
        assert_eq!(
            fs::read_to_string(path).unwrap().contains("KM[-3.5]"),
            !flags.contains(&"--area")
        );
    }
    let written = fs::read_to_string(path).unwrap();
    assert!(written.contains("LB[") && written.contains("SZ[9]"));
    assert_eq!(hanner(&["analyze", path, "--sgf", path]).status, 2);
    let loading = format!("load({path:?})");
    assert!(
        hanner(&["analyze", &loading, "--sgf", path, "--force"]).stderr.contains("is the input")
    );
    assert_eq!(hanner(&["analyze", "*", "--sgf", path]).status, 1);
    assert_eq!(fs::read_to_string(path).unwrap(), written);
}

#[test]
fn a_review_writes_its_record_and_its_chart_and_replaces_only_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [game, copy, chart] = ["game.sgf", "copy.sgf", "chart.svg"]
        .map(|name| folder.path().join(name).display().to_string());
    fs::copy(format!("{ROOT}/examples/game.sgf"), &game).unwrap();
    let review = ["review", &game, "--move", "-9", "--sgf", &copy, "--chart", &chart];
    assert_eq!(output(&review), output(&review));
    assert_eq!(output(&["review", &copy, "--move", "20"]), output(&review[..4]));
    assert!(fs::read_to_string(&chart).unwrap().contains("Points lost"));
    fs::write(&copy, fs::read_to_string(&copy).unwrap().replace("made-up", "real")).unwrap();
    assert!(hanner(&review).stderr.contains("is not as Hanner wrote it"));
    assert!(hanner(&["review", &game, "--sgf", &game, "--force"]).stderr.contains("is the input"));
}

#[test]
fn every_kind_of_game_can_be_played() {
    for (subject, input, expected) in [
        ("domineering(2, 2)", "hint\nnonsense\na1-a2\n", "Left wins."),
        ("domineering(3, 4)", "1\nundo\nundo\n1\n1\n1\n1\n", "There is no move to take back."),
        ("coins([1, 5, 2])", "1 left\n1\n", "Right wins by 2."),
        ("boxes(1, 2)", &"1\n".repeat(7), "Right plays"),
        ("examples/last-point.sgf", &"pass\n".repeat(12), "White wins by"),
        ("endgame([+-2, +-1])", "1:2\n", "Left wins by 1."),
        ("rewriting('x. -> .x')('x.#.o')", &"1\n".repeat(3), "force a win: it is a draw."),
        ("rewriting('x. -> .x')('x.#.o')", "hint\n", "With perfect play: It is a draw."),
        // The human could win but goes round, which is no draw.
        ("loopy([[[0, 1], [0]], [[], []]], 0)", "0\n0\n1\n", "Left wins."),
        // The engine could go round.
        ("loopy([[[0], [0, 1]], [[], []]], 0)", "0\n0\n", "Right wins."),
    ] {
        let run = hanner_with_input(&["play", subject], input.as_bytes());
        assert!(run.status == 0 && run.stdout.contains(expected), "{run:?}");
    }
    let run = hanner_with_input(&["play", "dud"], b"");
    assert!(run.stdout.is_empty() && run.stderr.contains("no canonical moves"), "{run:?}");
}
