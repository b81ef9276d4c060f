//! Backsliding Toads and Frogs: an animal may also step back.

use super::rewriting::Rewriting;
use crate::rules::{Call, board::Cells};
use crate::{Position, Result};

/// A position of Backsliding Toads and Frogs, in the letters of Toads and Frogs. Each row is a strip.
pub fn backsliding_toads_and_frogs(cells: &Cells) -> Result<Position> {
    let [left, right] =
        [["T. -> .T", ".T -> T.", "TF. -> .FT"], [".F -> F.", "F. -> .F", ".TF -> FT."]]
            .map(|rules| rules.map(String::from).to_vec());
    let rules = Rewriting::new(left, Some(right), false).expect("the rules are sound");
    rules.position(cells, &Call::new("backsliding_toads_and_frogs", []))
}
