//! The four styles, and the symbols of each.

use crate::error::{Error, undefined};
use crate::{Number, Player};
use std::str::FromStr;

/// How values are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    /// `{2|1^*||0}`.
    #[default]
    Ascii,
    /// `{2|1↑∗||0}`.
    Unicode,
    /// `\{\{2 \mid 1{\uparrow}{\ast}\} \mid 0\}`, for math mode with amsmath.
    Latex,
    /// Single bars, nested braces, and only numbers and nimbers as leaves: what other programs read.
    Plain,
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(name: &str) -> Result<Style, Error> {
        match name.to_lowercase().as_str() {
            "ascii" => Ok(Style::Ascii),
            "unicode" => Ok(Style::Unicode),
            "latex" => Ok(Style::Latex),
            "plain" => Ok(Style::Plain),
            _ => undefined(format!("`{name}` is no style: choose ascii, unicode, latex or plain")),
        }
    }
}

impl Style {
    pub(super) fn choose<T>(self, ascii: T, unicode: T, latex: T) -> T {
        match self {
            Style::Ascii | Style::Plain => ascii,
            Style::Unicode => unicode,
            Style::Latex => latex,
        }
    }

    /// The text of a number.
    pub fn number(self, x: &Number) -> String {
        let sign = if x.is_negative() { self.choose("-", "−", "-") } else { "" };
        if self == Style::Latex && !x.is_integer() {
            return format!("{sign}\\tfrac{{{}}}{{{}}}", x.abs().numerator(), x.denominator());
        }
        format!("{sign}{}", x.abs())
    }

    pub(super) fn word(self, word: &str) -> String {
        if self == Style::Latex { format!("\\mathrm{{{word}}}") } else { word.into() }
    }

    /// An arrow with its exponent, or with the length of a sum of powers.
    pub(super) fn power(self, favoured: Player, exponent: &str, is_sum: bool) -> String {
        let (open, close) = if is_sum {
            self.choose(("[", "]"), ("[", "]"), ("^{[", "]}"))
        } else {
            self.choose(("<", ">"), ("<", ">"), ("^{", "}"))
        };
        format!("{}{open}{exponent}{close}", self.arrow(favoured))
    }

    /// `Tiny(size)` or `Miny(size)`, to follow a number or to stand alone.
    pub(super) fn tiny(self, favoured: Player, size: &str, is_alone: bool) -> String {
        let (sign, word) = if favoured == Player::Left { ("+", "Tiny") } else { ("-", "Miny") };
        if self == Style::Latex {
            return format!("{sign}_{{{size}}}");
        }
        format!("{}{word}({size})", if is_alone { "" } else { "+" })
    }

    pub(super) fn atom(self, score: &Number) -> String {
        let (open, close) = self.choose(("^", ""), ("^", ""), ("\\emptyset^{", "}"));
        format!("{open}{}{close}", self.number(score))
    }

    pub(super) fn nimber(self, n: u64) -> String {
        let star = self.choose("*", "∗", "{\\ast}");
        match n {
            0 => String::new(),
            1 => star.into(),
            _ => format!("{star}{n}"),
        }
    }

    pub(super) fn arrow(self, favoured: Player) -> &'static str {
        let (up, down) = self.choose(("^", "v"), ("↑", "↓"), ("{\\uparrow}", "{\\downarrow}"));
        if favoured == Player::Left { up } else { down }
    }

    pub(super) fn ups(self, ups: i64) -> String {
        let favoured = if ups > 0 { Player::Left } else { Player::Right };
        let (up, down) = self.choose(("^^", "vv"), ("⇑", "⇓"), ("{\\Uparrow}", "{\\Downarrow}"));
        match ups.unsigned_abs() {
            0 => String::new(),
            1 => self.arrow(favoured).into(),
            2 if ups > 0 => up.into(),
            2 => down.into(),
            n => format!("{}{n}", self.arrow(favoured)),
        }
    }
}
