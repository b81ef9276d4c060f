//! `hanner draw`.

use crate::{hanner, output};
use std::fs;

fn drawn(subject: &str, extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("picture.{extension}"));
    output(&["draw", subject, "-o", path.to_str().unwrap()]);
    fs::read(path).unwrap()
}

#[test]
fn every_kind_of_picture_has_its_labels_in_every_format() {
    for (subject, label) in [
        ("{3|2||0}", "(5/4, 5/4)"),
        ("[{2|0}, +-3, {2|0} + +-3]", "{2|0}"),
        ("<4|<-4|-10>>", "(−3/2, 11/2)"),
        ("10**400 + +-1", "tax"),
        ("tree({2|1||0})", "{2|1}"),
        ("<^1|3>", "3"),
        ("domineering(2, 2) - nim(3, 40) + 1/2", "40"),
        ("amazons(\"x.|.o\")", "b"),
        ("hackenbush([[0, 1, \"L\"], [1, 1, \"E\"], [0, 1, \"R\"]])", "1"),
        ("switching([[0, 1], [0, 1], [1, 2]], 0, 2)", "2"),
        ("tree(a{0||||0|||a|*||*})", "∗"),
        ("1 & under", "Offside"),
        ("backsliding_toads_and_frogs(\"TTT...FFF\")", "Left draws with c1-d1."),
        ("col([])", "Either player loses moving first."),
        ("examples/last-point.sgf", "miai"),
        ("examples/boxes.txt", "+6"),
        ("boxes(9, 9)", "j"),
        ("coins([1, 5, 2])", "R2"),
        ("tally(outcome(g) for g in day(2))", "9"),
        ("chomp([3, 1])", "c"),
        ("node_kayles(path_graph(3), [7])", "7"),
        ("g = scoring_ruleset(lambda n: []); g(3)", "g(3)"),
        ("plot([grundy(kayles(n)) for n in range(5000)])", "5000"),
        ("plot([[1/2, -3/10], [1, 1/10]], \"line\")", "-0.3"),
        ("plot([7])", "7"),
        ("plot([[wythoff(a, b) for b in range(9)] for a in range(9)])", "∗10"),
        (
            "plot(table([[a, b, [\"</svg>\", ^][a]] for a in [0, 1] for b in [5, 6]], [\"a\", \"b\", \"c\"]))",
            "&lt;/svg&gt;",
        ),
    ] {
        let svg = String::from_utf8(drawn(subject, "svg")).unwrap();
        let shapes = svg.split_once("</style>").unwrap().1;
        assert!(shapes.contains(&format!(">{label}</text>")), "{subject}: {shapes}");
        assert!(!shapes.contains("NaN") && !shapes.contains("inf"), "{subject}");
        assert!(drawn(subject, "PNG").starts_with(b"\x89PNG"));
        assert!(drawn(subject, "tex").ends_with(b"\\end{document}\n"));
    }
}

#[test]
fn a_single_stone_is_marked() {
    let svg = String::from_utf8(drawn("nogo(\"...\")", "svg")).unwrap();
    assert_eq!(svg.matches("<circle").count(), 1);
    assert!(svg.contains(">Either player wins with b1.<"));
}

#[test]
fn text_stays_text() {
    let subject = r#"tally(["</text><script>&\\input{x}%\u{1}"])"#;
    let [svg, tikz] =
        ["svg", "tex"].map(|extension| String::from_utf8(drawn(subject, extension)).unwrap());
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains('\u{1}'));
    assert!(tikz.contains(r"\&\textbackslash{}input\{x\}\%"));
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    output(&["draw", "+-1", "-o", path.to_str().unwrap()]);
    let old = fs::read_to_string(&path).unwrap();
    for subject in ["1/0", "true", "tree(*300)", "day(3)"] {
        assert_eq!(hanner(&["draw", subject, "-o", path.to_str().unwrap()]).status, 1, "{subject}");
    }
    assert_eq!(hanner(&["draw", "*", "-o", "picture.gif"]).status, 2);
    assert_eq!(fs::read_to_string(path).unwrap(), old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_a_picture_that_is_as_hanner_wrote_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["paper.tex", "a.svg", "a.png"] {
        let path = folder.path().join(name);
        let draw =
            |more: &[&str]| hanner(&[&["draw", "-o", path.to_str().unwrap()], more].concat());
        fs::write(&path, "mine\n> and more of it than a stamp would be long, whatever the format")
            .unwrap();
        assert!(draw(&["+-1"]).stderr.contains("not as Hanner wrote it"));
        assert!(fs::read(&path).unwrap().starts_with(b"mine"));
        assert_eq!([draw(&["+-1", "--force"]).status, draw(&["+-2"]).status], [0, 0]);
        let edited = [fs::read(&path).unwrap(), b"\n".into()].concat();
        fs::write(&path, &edited).unwrap();
        assert_eq!((draw(&["+-3"]).status, fs::read(&path).unwrap()), (2, edited));
    }
}

#[test]
fn a_plot_of_many_points_has_few_shapes() {
    let plot = "plot([n * n % 1009 for n in range(100000)])";
    let svg = String::from_utf8(drawn(plot, "svg")).unwrap();
    assert!(svg.matches('<').count() < 100 && svg.matches('z').count() > 10_000);
    assert!(String::from_utf8(drawn(plot, "tex")).unwrap().matches("\\path").count() < 100);
}

#[test]
fn tables_tallies_and_lists_are_tabulars_in_latex() {
    let latex = |source| output(&["--style", "latex", source]);
    assert_eq!(
        latex(r#"table([["[a] & 5%", 1/2]], ["x_1", "y"])"#),
        "\\begin{tabular}{lr}\n{x\\_1} & {y} \\\\\n\\hline\n{[a] \\& 5\\%} & $\\tfrac{1}{2}$ \\\\\n\\end{tabular}\n"
    );
    assert_eq!(
        latex("[[1], [2, 3]]"),
        "\\begin{tabular}{lr}\n$1$ \\\\\n$2$ & $3$ \\\\\n\\end{tabular}\n"
    );
    assert!(latex("tally([1, 1])").contains("$1$ & $2$ & {100.0\\%} \\\\"));
    let greek = latex(r#""α--!`≤""#);
    assert_eq!(greek, "\\text{\\ensuremath{\\alpha}-{-}!{`}\\ensuremath{\\le}}\n");
    assert_eq!(output(&[&greek]), "\"α--!`≤\"\n");
    assert_eq!(output(&["text([1], \"latex\")"]), "\"[1]\"\n");
}
