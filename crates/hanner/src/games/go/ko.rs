//! The ban on retaking a ko at once.

use super::Go;
use crate::Player;
use crate::error::{Result, undefined};

/// A ko that has just been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ko {
    /// Who may not retake it at once.
    pub barred: Player,
    /// Where that player's stone stood.
    pub mouth: usize,
    /// The stone that took it.
    pub stone: usize,
}

impl Go {
    /// The ko at `mouth`, if a stone there would take one stone and could be taken in turn.
    fn ko_at(&self, mouth: usize) -> Option<Ko> {
        let (state, point) = (self.state().settled(), self.bits([mouth]));
        Player::BOTH.into_iter().find_map(|barred| {
            let (after, taken) = state.with_stone(barred, &point)?;
            let stone = self.members(&taken).next()?;
            after.has_taken_ko(barred, &point, &taken).then_some(Ko { barred, mouth, stone })
        })
    }

    /// The kos that may not be retaken now. Only a sum of boards has more than one.
    pub fn kos(&self) -> Vec<Ko> {
        self.just_taken.iter().filter_map(|&mouth| self.ko_at(mouth)).collect()
    }

    pub(super) fn is_banned(&self, player: Player, point: usize) -> bool {
        self.just_taken.contains(&point) && self.ko_at(point).is_some_and(|ko| ko.barred == player)
    }

    /// The board on which a ko has just been taken at each of these empty points.
    pub fn with_kos(self, mouths: &[usize]) -> Result<Go> {
        for &mouth in mouths {
            if self.points[mouth] != super::Point::Empty || self.ko_at(mouth).is_none() {
                return undefined(format!("{} is not the empty point of a ko", self.name(mouth)));
            }
        }
        Ok(Go { just_taken: mouths.to_vec(), ..self })
    }
}
