//! Text in a picture.

use super::{Anchor, Frame, Point};
use crate::notation::{abridged, escape_text};
use crate::{Number, Style};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use std::sync::LazyLock;

/// The TrueType font of all pictures: the Latin, Greek and mathematical letters of DejaVu Sans.
pub const FONT: &[u8] = include_bytes!("../../assets/DejaVuSans-subset.ttf");

/// The width of each of its letters, as a share of the font's size.
static ADVANCES: LazyLock<FxHashMap<char, f64>> = LazyLock::new(|| {
    let font = FontRef::new(FONT).expect("the font is sound");
    let (size, place) = (Size::unscaled(), LocationRef::default());
    let (glyphs, em) = (font.glyph_metrics(size, place), font.metrics(size, place).units_per_em);
    let advance = |(code, glyph)| {
        Some((char::from_u32(code)?, f64::from(glyphs.advance_width(glyph)?) / f64::from(em)))
    };
    font.charmap().mappings().filter_map(advance).collect()
});

/// A line of text, and the same for LaTeX.
#[derive(Clone, Debug)]
pub struct Label {
    pub(crate) text: String,
    pub(crate) latex: String,
    pub(crate) size: f64,
}

impl Label {
    /// A formula, from what writes it in any style. A long one is cut short.
    pub fn formula(write: impl Fn(Style) -> String) -> Label {
        let text = write(Style::Unicode);
        let label = Label::from(text.clone());
        if label.text == text {
            Label { latex: format!("${}$", write(Style::Latex)), ..label }
        } else {
            label
        }
    }

    pub(crate) fn small(self) -> Label {
        Label { size: 11.0, ..self }
    }

    pub(crate) fn width(&self) -> f64 {
        let advance = |letter| ADVANCES.get(&letter).copied().unwrap_or(1.0);
        self.text.chars().map(advance).sum::<f64>() * self.size
    }

    pub(super) fn frame(&self, [x, y]: Point, anchor: Anchor) -> Frame {
        let (width, height) = (self.width(), self.size * 0.6);
        let left = x - width * f64::from(anchor as u8) / 2.0;
        [[left, y - height], [left + width, y + height]]
    }
}

impl From<String> for Label {
    fn from(text: String) -> Label {
        let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = abridged(text).replace(is_unwritable, " ");
        // Plain LaTeX has no text form of the symbols in a formula that was cut short.
        let symbols = [
            ('−', "-"),
            ('∗', "*"),
            ('↑', "^"),
            ('↓', "v"),
            ('⇑', "^^"),
            ('⇓', "vv"),
            ('±', "+-"),
            ('⟨', "<"),
            ('⟩', ">"),
        ];
        let ascii = symbols
            .into_iter()
            .fold(text.clone(), |text, (symbol, ascii)| text.replace(symbol, ascii));
        Label { latex: escape_text(&ascii), text, size: 13.0 }
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Label {
        text.to_owned().into()
    }
}

impl From<&Number> for Label {
    fn from(x: &Number) -> Label {
        Label::formula(|style| style.number(x))
    }
}
