//! The LaTeX in which papers write games.

use super::lexer::{Kind, Lexer, pasted_symbols};
use hanner::notation::unescape_first;

fn symbols_of(command: &str) -> Option<&'static [&'static str]> {
    pasted_symbols(match command {
        "{" | "lbrace" => return Some(&["{"]),
        "}" | "rbrace" => return Some(&["}"]),
        "&" => return Some(&["&"]),
        "mid" | "vert" => '∣',
        "|" | "Vert" | "parallel" => '‖',
        "uparrow" => '↑',
        "downarrow" => '↓',
        "Uparrow" => '⇑',
        "Downarrow" => '⇓',
        "ast" | "star" => '∗',
        "pm" => '±',
        "cdot" | "times" => '×',
        "le" | "leq" => '≤',
        "ge" | "geq" => '≥',
        "ne" | "neq" => '≠',
        "emptyset" | "varnothing" => '∅',
        "langle" => '⟨',
        "rangle" => '⟩',
        _ => return None,
    })
}

impl<'a> Lexer<'a> {
    fn command(&mut self) -> Option<&'a str> {
        self.eat("\\").then_some(())?;
        let rest = self.rest;
        if self.take_while(|c| c.is_ascii_alphabetic()).is_empty() {
            self.take_char()?;
        }
        Some(&rest[..rest.len() - self.rest.len()])
    }

    /// Skips a command that only spaces or sizes what follows, or that opens or closes math mode.
    pub(super) fn skip_latex_space(&mut self) -> bool {
        const IDLE: &[&str] = &[
            ",", ";", ":", "!", " ", "(", ")", "[", "]", "quad", "qquad", "left", "right",
            "middle", "big", "Big", "bigl", "bigr", "bigm", "Bigl", "Bigr", "Bigm",
        ];
        self.attempt(|lexer| lexer.command().filter(|command| IDLE.contains(command))).is_some()
    }

    pub(super) fn latex(&mut self) -> Option<Kind<'a>> {
        if !self.rest.starts_with(['\\', '{', '+', '-']) {
            return None;
        }
        let kind = self
            .attempt(Self::grouped_symbol)
            .or_else(|| self.tiny())
            .or_else(|| self.attempt(Self::plain_command))?;
        self.in_latex = true;
        Some(kind)
    }

    /// `{\uparrow}`, whose braces only keep LaTeX from spacing it as a relation.
    fn grouped_symbol(&mut self) -> Option<Kind<'a>> {
        let symbols = symbols_of(self.eat("{").then(|| self.command())??)?;
        (matches!(symbols[0], "^" | "v" | "*" | "+-") && self.eat("}"))
            .then(|| self.symbols(symbols))
    }

    /// `+_{2}` is `Tiny(2)`: the parser takes the braces as the call's brackets.
    fn tiny(&mut self) -> Option<Kind<'a>> {
        let (_, name) =
            [("+_{", "Tiny"), ("-_{", "Miny")].into_iter().find(|(mark, _)| self.eat(mark))?;
        self.queue.push_back(Kind::Symbol("{"));
        Some(Kind::Name(name))
    }

    fn plain_command(&mut self) -> Option<Kind<'a>> {
        Some(match self.command()? {
            "frac" | "tfrac" | "dfrac" => {
                Kind::Fraction(self.fraction_part()?, self.fraction_part()?)
            }
            "text" if self.eat("{") => Kind::Text(self.escaped_text()?),
            "mathrm" | "mathbf" | "operatorname" if self.eat("{") => {
                let (rest, name) = (self.rest, self.escaped_text()?);
                let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
                let written = &rest[..rest.len() - self.rest.len() - 1];
                (is_name && !name.is_empty()).then_some(Kind::Name(written))?
            }
            command => symbols_of(command).map_or(Kind::Unknown, |symbols| self.symbols(symbols)),
        })
    }

    fn fraction_part(&mut self) -> Option<&'a str> {
        self.take_while(char::is_whitespace);
        let rest = self.rest;
        if self.eat("{") {
            let part = self.take_while(|c| c.is_ascii_digit() || c == '-' || c == ' ');
            return self.eat("}").then_some(part.trim());
        }
        self.take_char().filter(char::is_ascii_digit).map(|_| &rest[..1])
    }

    fn escaped_text(&mut self) -> Option<String> {
        let mut text = String::new();
        while !self.eat("}") {
            let (c, rest) = unescape_first(self.rest)?;
            text.push(c);
            self.rest = rest;
        }
        Some(text)
    }
}
