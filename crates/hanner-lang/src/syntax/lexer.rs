//! Text into tokens. Symbols pasted from a page or from LaTeX become their ASCII tokens here.

use std::collections::VecDeque;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    /// Digits, perhaps with a point or an exponent.
    Number(&'a str),
    /// `½` or `\frac12`.
    Fraction(&'a str, &'a str),
    Name(&'a str),
    Text(String),
    /// A text with no closing quote.
    OpenText,
    Symbol(&'static str),
    /// After an up or a down: `<2>` is a power, `[2]` a sum of powers. The digits may be `on`.
    Exponent {
        digits: String,
        is_sum: bool,
    },
    Unknown,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Range<usize>,
    /// Whether it follows the token before it with no space.
    pub(super) joined: bool,
}

/// Longer ones first.
const SYMBOLS: &[&str] = &[
    "**", "//", "+-", "==", "!=", "<=", ">=", ":=", "+", "-", "*", "/", "%", "^", "<", ">", "=",
    "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "|", "~", "&",
];

/// The ASCII symbols that a pasted character stands for. `v` is the down arrow.
pub(super) fn pasted_symbols(c: char) -> Option<&'static [&'static str]> {
    Some(match c {
        '↑' => &["^"],
        '↓' => &["v"],
        '⇑' => &["^", "^"],
        '⇓' => &["v", "v"],
        '∗' | '⋆' | '＊' => &["*"],
        '×' | '·' | '⋅' => &["×"],
        '∅' => &["∅"],
        '±' => &["+-"],
        '−' | '–' | '‐' | '‑' => &["-"],
        '∣' | '│' | '｜' => &["|"],
        '‖' | '∥' => &["|", "|"],
        '≤' | '⩽' => &["<="],
        '≥' | '⩾' => &[">="],
        '≠' => &["!="],
        '⟨' | '〈' => &["<"],
        '⟩' | '〉' => &[">"],
        _ => return None,
    })
}

const FRACTIONS: &[(char, &str, &str)] = &[
    ('½', "1", "2"),
    ('¼', "1", "4"),
    ('¾', "3", "4"),
    ('⅛', "1", "8"),
    ('⅜', "3", "8"),
    ('⅝', "5", "8"),
    ('⅞', "7", "8"),
    ('⅓', "1", "3"),
    ('⅔', "2", "3"),
];

fn superscript_digit(c: char) -> Option<char> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..).find_map(|(raised, digit)| (raised == c).then_some(digit))
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    pub(super) rest: &'a str,
    /// Further tokens of the text just read.
    pub(super) queue: VecDeque<Kind<'a>>,
    span: Range<usize>,
    after_arrow: bool,
    /// Spaces mean nothing around a LaTeX command.
    pub(super) in_latex: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Lexer<'a> {
        Lexer {
            text,
            rest: text,
            queue: VecDeque::new(),
            span: 0..0,
            after_arrow: false,
            in_latex: false,
        }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }

    pub(super) fn take_char(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// Runs `read`, and goes back if it finds nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.rest;
        read(self).or_else(|| {
            self.rest = before;
            None
        })
    }

    pub(super) fn digits_between(&mut self, open: &str, close: &str) -> Option<&'a str> {
        self.attempt(|lexer| {
            let digits = lexer.eat(open).then(|| lexer.take_while(|c| c.is_ascii_digit()))?;
            (!digits.is_empty() && lexer.eat(close)).then_some(digits)
        })
    }

    fn skip_space(&mut self) {
        loop {
            self.take_while(|c| {
                c.is_whitespace() || matches!(c, '$' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
            });
            if self.eat("#") {
                self.take_while(|c| c != '\n');
            } else if !self.skip_latex_space() {
                return;
            }
        }
    }

    fn read(&mut self) -> Option<Kind<'a>> {
        let first = self.rest.chars().next()?;
        if self.after_arrow
            && let Some(exponent) = self.exponent()
        {
            return Some(exponent);
        }
        if let Some(kind) = self.latex() {
            return Some(kind);
        }
        if self
            .rest
            .strip_prefix('.')
            .unwrap_or(self.rest)
            .starts_with(|c: char| c.is_ascii_digit())
        {
            return Some(self.number());
        }
        if first.is_alphabetic() || first == '_' {
            return Some(self.name());
        }
        // In `<1|0>==x` the first sign closes the game.
        if self.rest.starts_with(">==") && self.eat(">") {
            return Some(Kind::Symbol(">"));
        }
        if let Some(symbol) = SYMBOLS.iter().find(|symbol| self.eat(symbol)) {
            return Some(Kind::Symbol(symbol));
        }
        self.take_char();
        Some(match first {
            '"' => self.text(&['"']),
            '\'' => self.text(&['\'']),
            '“' | '”' | '„' => self.text(&['”', '“', '"']),
            '‘' | '’' => self.text(&['’', '‘', '\'']),
            _ => match FRACTIONS.iter().find(|fraction| fraction.0 == first) {
                Some((_, numerator, denominator)) => Kind::Fraction(numerator, denominator),
                None => {
                    pasted_symbols(first).map_or(Kind::Unknown, |symbols| self.symbols(symbols))
                }
            },
        })
    }

    pub(super) fn symbols(&mut self, symbols: &[&'static str]) -> Kind<'a> {
        self.queue.extend(symbols[1..].iter().map(|symbol| Kind::Symbol(symbol)));
        Kind::Symbol(symbols[0])
    }

    fn exponent(&mut self) -> Option<Kind<'a>> {
        let forms = [("<", ">", false), ("[", "]", true), ("^{", "}", false), ("^{[", "]}", true)];
        let typed = forms.into_iter().find_map(|(open, close, is_sum)| {
            let endless = |lexer: &mut Self| {
                let is_on = lexer.eat(open) && (lexer.eat("on") || lexer.eat("\\mathrm{on}"));
                (is_on && lexer.eat(close)).then_some("on")
            };
            let digits = self.digits_between(open, close).or_else(|| self.attempt(endless))?;
            Some(Kind::Exponent { digits: digits.into(), is_sum })
        });
        typed.or_else(|| {
            let raised = self.take_while(|c| superscript_digit(c).is_some());
            let mut digits: String = raised.chars().filter_map(superscript_digit).collect();
            if digits.is_empty() && !self.text[self.span.clone()].ends_with(['^', 'v']) {
                digits = self.digits_between("^", "")?.into();
            }
            (!digits.is_empty()).then_some(Kind::Exponent { digits, is_sum: false })
        })
    }

    fn number(&mut self) -> Kind<'a> {
        let start = self.offset();
        loop {
            self.take_while(|c| c.is_ascii_digit());
            if self.digits_between("_", "").is_none() {
                break;
            }
        }
        self.digits_between(".", "");
        let _ = ["e", "e-", "e+", "E", "E-", "E+"]
            .iter()
            .find_map(|mark| self.digits_between(mark, ""));
        Kind::Number(&self.text[start..self.offset()])
    }

    fn name(&mut self) -> Kind<'a> {
        let start = self.offset();
        let name = self.take_while(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
        let count = name.trim_start_matches('v');
        if count.len() < name.len() && count.bytes().all(|b| b.is_ascii_digit()) {
            self.rest = &self.text[start + 1..];
            let more = self.take_while(|c| c == 'v').len();
            self.queue.extend(std::iter::repeat_n(Kind::Symbol("v"), more));
            return Kind::Symbol("v");
        }
        if name.ends_with('_') {
            self.digits_between("{", "}");
        }
        Kind::Name(&self.text[start..self.offset()])
    }

    fn text(&mut self, closing: &[char]) -> Kind<'a> {
        let mut text = String::new();
        loop {
            match self.take_char() {
                None => return Kind::OpenText,
                Some(c) if closing.contains(&c) => return Kind::Text(text),
                // Any other backslash stays, as in a Windows path.
                Some('\\') => text.push(self.attempt(Self::escaped).unwrap_or('\\')),
                Some(c) => text.push(c),
            }
        }
    }

    fn escaped(&mut self) -> Option<char> {
        match self.take_char()? {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            c @ ('"' | '\'' | '\\') => Some(c),
            'u' if self.eat("{") => {
                let code =
                    u32::from_str_radix(self.take_while(|c| c.is_ascii_hexdigit()), 16).ok()?;
                let letter = char::from_u32(code)?;
                self.eat("}").then_some(letter)
            }
            _ => None,
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let (kind, joined) = match self.queue.pop_front() {
            Some(kind) => (kind, true),
            None => {
                let after_latex = std::mem::take(&mut self.in_latex);
                self.skip_space();
                let start = self.offset();
                let touches = start == self.span.end;
                self.after_arrow &= touches;
                let kind = self.read()?;
                self.span = start..self.offset();
                (kind, touches || after_latex || self.in_latex)
            }
        };
        self.after_arrow = matches!(kind, Kind::Symbol("^" | "v"));
        Some(Token { kind, span: self.span.clone(), joined })
    }
}
