//! From rules to answers.

mod busy;
mod endgame;
mod order;
mod regions;
mod score;
mod trail;
mod value;
mod winner;

pub(crate) use busy::Busy;
pub use endgame::{Endgame, RegionMove};
pub use score::{ScoreSearch, form_of, form_with_passes};
pub use value::value;
pub use winner::{Convention, WinnerSearch};
