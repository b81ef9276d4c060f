use hanner::{Random, Style};
use hanner_lang::{Value, eval};

const STYLES: [Style; 4] = [Style::Ascii, Style::Unicode, Style::Latex, Style::Plain];

fn reads_back(value: &Value) {
    for style in STYLES {
        let text = value.to_text(style).unwrap();
        let read = eval(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(read.equals(value).unwrap(), "{text} reads as {read:?}");
    }
}

#[test]
fn games_read_back_in_every_style() {
    let pools = [
        "day(3)",
        "sample(day(4), 500, 1)",
        "[g + h + x for g, h in sample(pairs(day(3)), 100, 2) for x in [0, -7/4]]",
        "[x + k * g + s for x in [0, -1, 1/2, -3/4] for k in [1, -1, 2] for s in [0, *, *2] for g in [^, ^3, ^<2>, ^<3>, ^[2], ^[4], Tiny(2), Tiny(1/4v), +-1, +-1/2, +-{3|1}, +-Tiny(1), +-(1*)]]",
        "[+-g for g in sample(day(3), 300, 3)]",
    ];
    for pool in pools {
        eval(pool).unwrap().to_list().unwrap().iter().for_each(reads_back);
    }
}

/// A call of `loopy` on a random graph.
fn random_graph(random: &mut Random, nodes: usize) -> String {
    let mut moves =
        |_| Vec::from_iter((0..[0, 1, 1, 1, 2][random.below(5)]).map(|_| random.below(nodes)));
    format!("loopy({:?}, 0)", Vec::from_iter((0..nodes).map(|_| [0, 1].map(&mut moves))))
}

#[test]
fn loopy_games_read_back_in_every_style() {
    let named = "[x + k * g + s for x in [0, -1, 3/4] for k in [1, -1, 2] for s in [0, *, *2, *5] \
        for g in [on, over, upon, ^<on>, Tiny(on), Tiny(1/2under), +-on, +-(5over), 1 & 0, dud]]";
    let carousels =
        "c = c{0,{1|1,{*,{1*|1*,c}|*}}|0}; [c, -c, {c|-5}, c & off, 2 & c, c + over, c + *, c + c]";
    for pool in [named, carousels] {
        eval(pool).unwrap().to_list().unwrap().iter().for_each(reads_back);
    }
    let mut random = Random::new(5);
    for _ in 0..400 {
        let [a, b] = [(); 2].map(|()| random_graph(&mut random, 8));
        reads_back(&eval(&format!("[value({a} + {b}), {a} - value({b})]")).unwrap());
    }
}

#[test]
fn a_full_text_has_no_word_that_a_script_could_have_taken() {
    let value = eval("[over, dud, ^<on>, Tiny(on), +-on, nim(1) - (1 & 0)]").unwrap();
    let taken = "on = 1; off = 2; over = 3; dud = 4; pass = 5; a = 6; Tiny = 7; ";
    let read = eval(&(taken.to_owned() + &value.to_full_text().unwrap())).unwrap();
    assert!(read.equals(&value).unwrap(), "{read:?}");
}

#[test]
fn other_values_read_back_in_every_style() {
    for source in [
        r#"[1/3, -2**100/3, true, [], ["a\\b{}$&#%_^~|<>\n\t\"", ""], left_stop]"#,
        "tally([*, *, 1/2, [1, ^], \"N\"])",
        "[thermograph(g) for g in day(3)]",
        "[<^1|<^-1/3|^2>,3>, <^-1|^2> + <1,2|0> + <<5|^7>|1/2>, 6 * <3,1|<0|-2>>, thermograph(<4|<-4|-10>>)]",
        "[coins([1, -1/2], []) - 3, with_passes(coins([1, 3, 1])) + 1/3, 0 * coins([1])]",
        "[check(x > 0 for x in [0]), range(3)]",
    ] {
        reads_back(&eval(source).unwrap());
    }
}

#[test]
fn long_values_name_their_subgames_and_read_back() {
    for source in [
        "[sum(+-(2**k) for k in range(1, 12)) + {5|3||0}, 1]",
        "f(n) = -2 if n == 0 else {0|f(n-1)}; f(30000)",
    ] {
        let value = eval(source).unwrap();
        assert!(value.to_text(Style::Ascii).unwrap().starts_with("g_1 = "));
        reads_back(&value);
    }
}

#[test]
fn values_print_as_the_books_write_them() {
    let texts = "{2|1||0} +-1 +-1/2 +-(1*) +-{3|1} +-{1,1*} ^^ v3 ^* -1v 3/4^3*2 ^<2> v[2] 1^[3]* v<3>* Tiny(2) 2+Tiny(2) -1+Miny(1/4) {2|*,v} {0,*|-1} {14|2|||-2||-14|-16}";
    let loopy = "on off dud 2over -1/2under ^[on] -1/4v[on]* ^<on>*2 v<on> Miny(over) 1+Tiny(on) +-on +-(5over) {0|Tiny(on)} {2|1over} a{0||||0|||a|*||*} {pass|1v*||over}";
    for text in texts.split(' ').chain(loopy.split(' ')).chain(["1 & 0"]) {
        assert_eq!(crate::show(text).unwrap(), text);
    }
}
