//! From rules to answers.

mod score;
mod trail;

pub use score::{ScoreSearch, form_of, form_with_passes};
