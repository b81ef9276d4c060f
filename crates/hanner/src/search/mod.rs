//! From rules to answers.

mod busy;
mod score;
mod trail;
mod value;
mod winner;

pub use score::{ScoreSearch, form_of, form_with_passes};
pub use value::value;
pub use winner::{Convention, WinnerSearch};
