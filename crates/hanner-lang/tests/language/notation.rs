use hanner::Style;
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
    for text in texts.split(' ') {
        assert_eq!(crate::show(text).unwrap(), text);
    }
}
