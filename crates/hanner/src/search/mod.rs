//! From rules to answers.

mod appraiser;
mod atlas;
mod busy;
mod endgame;
mod nimber;
mod order;
mod regions;
mod score;
mod shelf;
mod sum;
mod tabulated;
mod trail;
mod value;
mod winner;

pub use crate::rules::Convention;
pub(crate) use atlas::charted;
pub(crate) use busy::Busy;
pub use endgame::{Endgame, RegionMove};
pub use score::{ScoreSearch, form_of, form_with_passes};
pub(crate) use shelf::Shelf;
pub use tabulated::Tabulated;
pub(crate) use trail::unless_it_repeats;
pub use value::value;
pub use winner::WinnerSearch;
