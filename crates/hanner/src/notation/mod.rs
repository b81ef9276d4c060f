//! Values as text. Whatever is printed here, the language reads back as the same value.

mod names;
mod printer;
mod style;

use crate::Game;
use std::fmt;

pub use printer::Printer;
pub use style::Style;

impl Game {
    /// The text of this game.
    ///
    /// ```
    /// use hanner::{Game, Style};
    ///
    /// let g = Game::up() + Game::star();
    /// assert_eq!(g.to_text(Style::Unicode), "↑∗");
    /// assert_eq!(g.to_text(Style::Plain), "{0,*|0}");
    /// ```
    pub fn to_text(self, style: Style) -> String {
        let mut printer = Printer::new(style);
        let text = printer.game(self);
        printer.finish(&text)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::Ascii))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
