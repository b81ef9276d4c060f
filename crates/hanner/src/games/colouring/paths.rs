//! The values of paths.

use super::{Colouring, Rule};
use crate::games::octal::Octal;
use crate::rules::board::Bits;
use crate::{Game, Number, Player};

impl<B: Bits> Colouring<B> {
    /// The value, if the position is one path whose inner vertices are open to both players.
    pub(super) fn value_of_path(&self) -> Option<Game> {
        match self.rule {
            // A move takes three vertices in a row, two at an end, or one that is alone.
            Rule::NodeKayles => {
                let length = self.path_ends().map(|_| self.live().count())?;
                Some(Game::nimber(Octal::from_code("0.137").ok()?.grundy(length.into())))
            }
            // By induction on the length, an end that is open to one player alone is worth half a move.
            Rule::Col => {
                let ends = self.path_ends()?;
                let halves = |p: Player| ends.iter().filter(|&&end| self.open[p].has(end)).count();
                let lead = halves(Player::Left) as i64 - halves(Player::Right) as i64;
                Game::number(&Number::dyadic(lead, 1)).ok()
            }
            Rule::Snort => None,
        }
    }

    fn path_ends(&self) -> Option<[u32; 2]> {
        let (live, mut ends) = (self.live(), None);
        for vertex in live.members() {
            match self.links(vertex).count() {
                1 => ends = Some(vertex),
                2 if self.open.iter().all(|open| open.has(vertex)) => {}
                _ => return None,
            }
        }
        // Other paths or cycles could lie beside this one.
        let (first, mut length) = (ends?, 1);
        let (mut previous, mut last) = (first, first);
        while let Some(next) = self.links(last).members().find(|&next| next != previous) {
            (previous, last, length) = (last, next, length + 1);
        }
        (length == live.count()).then_some([first, last])
    }
}
