//! Values as text. Whatever is printed here, the language reads back as the same value.

mod latex;
mod loopy;
mod names;
mod printer;
mod style;

use crate::scoring::Form;
use crate::{Game, Loopy};
use std::fmt;

pub use crate::error::{ABRIDGED, abridged};
pub use latex::{escape_text, unescape_first};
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
        printer.finish(text)
    }
}

impl Loopy {
    /// The text of this game.
    pub fn to_text(self, style: Style) -> String {
        let mut printer = Printer::new(style);
        let text = printer.loopy(self);
        printer.finish(text)
    }
}

impl Form {
    /// The text of this game.
    pub fn to_text(self, style: Style) -> String {
        let mut printer = Printer::new(style);
        let text = printer.form(self);
        printer.finish(text)
    }
}

macro_rules! format_as_ascii {
    ($($Trait:ident for $Type:ty),*) => {$(
        impl fmt::$Trait for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.to_text(Style::Ascii))
            }
        }
    )*};
}
format_as_ascii!(Display for Game, Debug for Game, Display for Form, Debug for Form);
format_as_ascii!(Display for Loopy, Debug for Loopy);
