//! From text to a tree. It knows neither values nor built-ins.

mod ast;
mod bindings;
mod labels;
mod latex;
mod lexer;
mod notation;
mod parser;
mod script;

pub(crate) use ast::*;

pub(crate) use parser::parse;
pub(crate) use script::Lines;
pub use script::{Script, decoded};

use lexer::{Kind, Lexer};

/// Whether the brackets and quotes of `text` are closed, so that a prompt need not wait for more.
pub fn is_complete(text: &str) -> bool {
    let mut balance = Balance::default();
    let mut is_closed = true;
    for line in text.lines() {
        is_closed = balance.add_line(line);
    }
    is_closed
}

/// Whether a variable of this name can be written: it is no value such as `v1`, and no keyword.
pub fn is_name(text: &str) -> bool {
    let is_reserved =
        parser::KEYWORDS.contains(&text) || ["true", "True", "false", "False"].contains(&text);
    !is_reserved
        && !text.contains('{')
        && Lexer::new(text).next().is_some_and(|token| token.kind == Kind::Name(text))
}

/// Counts open brackets, a line at a time.
#[derive(Default)]
pub(crate) struct Balance {
    open: isize,
    in_text: bool,
}

impl Balance {
    /// Whether the statement ends with this line.
    pub(crate) fn add_line(&mut self, line: &str) -> bool {
        let line = if std::mem::take(&mut self.in_text) { &format!("\"{line}") } else { line };
        for token in Lexer::new(line) {
            match token.kind {
                Kind::Symbol("(" | "[" | "{") => self.open += 1,
                Kind::Symbol(")" | "]" | "}") => self.open -= 1,
                Kind::OpenText => self.in_text = line[token.span].starts_with('"'),
                _ => {}
            }
        }
        self.open <= 0 && !self.in_text
    }
}
