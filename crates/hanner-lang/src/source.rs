//! The text that an error points into.

use std::sync::Arc;

/// One logical line: a line of text, and those that its open brackets draw in.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) name: Arc<str>,
    pub(crate) text: String,
    pub(crate) first_line: usize,
}

impl Source {
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |i| i + 1);
        (self.first_line + before.matches('\n').count(), 1 + before[line_start..].chars().count())
    }
}
