//! Questions that have no answer.

use dashu_ratio::RBig;

/// A question that the mathematics does not answer. Running out of time or memory is a
/// [`Stop`](crate::Stop) instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A division by zero.
    #[error("division by zero")]
    DivisionByZero,
    /// Text that is no integer, fraction or decimal.
    #[error("`{0}` is not a number")]
    NotANumber(String),
    /// A number that is no short game, such as 1/3.
    #[error("{0} is not a normal-play game: its denominator is not a power of 2")]
    NotDyadic(RBig),
    /// A fault in the text of a board. Rows and columns count from 1 at the top left.
    #[error("row {row}, column {column}: {problem}")]
    Board {
        /// The row.
        row: usize,
        /// The column.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// An argument outside the range in which the operation is defined.
    #[error("{0}")]
    Undefined(String),
}

/// The result of a question that may have no answer.
pub type Result<T> = std::result::Result<T, Error>;

pub(crate) fn undefined<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Undefined(reason.into()))
}

/// The longest text of a value inside a message.
pub const ABRIDGED: usize = 80;

/// The start of a long text, for a message.
pub fn abridged(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(ABRIDGED) {
        text.replace_range(end.., "...");
    }
    text
}
