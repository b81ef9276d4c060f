//! Sekis. By territory no point in one counts, so a stone that is put there gains nothing.

use super::state::State;
use crate::rules::board::Bits;
use crate::table::grow_within_budget;
use crate::{Player, budget};
use rustc_hash::FxHashMap;

/// How many moves each try allows. Filling the largest dead eye takes fewer than the last.
const TRIES: [u8; 8] = [1, 2, 3, 4, 6, 10, 20, 40];
/// A race in a region with more empty points would take too long, so it is taken for no seki.
const MOST_EMPTY: u32 = 10;
const WON: u8 = u8::MAX;

/// A region is a seki if both players have stones in it, and neither can be the first to make one immortal.
#[derive(Default)]
pub(super) struct Sekis<B> {
    /// For a state and the player to move in it: [`WON`], or the most moves that are too few.
    races: FxHashMap<(State<B>, Player), u8>,
}

impl<B: Bits> Sekis<B> {
    /// The points of the regions that are sekis.
    #[inline]
    pub(super) fn points(&mut self, state: &State<B>) -> B {
        let mut points = B::default();
        if state.stones.iter().any(B::is_empty) {
            return points;
        }
        // A stone on any of these is immortal at once.
        let open = state.empty().and(&state.walls[Player::Left].or(&state.walls[Player::Right]));
        state.part(&state.area.without(&state.connected(&state.area, open))).split(|region| {
            if self.is_seki(&region) {
                points = points.or(&region.area);
            }
        });
        points
    }

    fn is_seki(&mut self, region: &State<B>) -> bool {
        let is_won = |moves| Player::BOTH.into_iter().any(|p| self.wins(region, p, moves));
        region.empty().count() <= MOST_EMPTY
            && !region.stones.iter().any(B::is_empty)
            && !TRIES.into_iter().any(is_won)
    }

    /// Whether `racer` gets the first immortal stone within so many moves, starting and winning every ko.
    fn wins(&mut self, state: &State<B>, racer: Player, moves: u8) -> bool {
        if !state.empty().and(&state.walls[racer]).is_empty() {
            return true;
        }
        let key = (state.clone(), racer);
        match self.races.get(&key).copied().unwrap_or(0) {
            WON => return true,
            too_few if too_few >= moves => return false,
            _ => budget::tick(),
        }
        let wins = state.empty().members().map(B::single).any(|point| {
            let Some((placed, taken)) = state.with_stone(racer, &point) else { return false };
            let after = placed.clone().settled();
            if after.area != placed.area {
                return after.stones[racer] != placed.stones[racer];
            }
            let is_banned = after.has_taken_ko(racer, &point, &taken);
            self.wins(&after, racer, moves - 1)
                && !self.is_stopped(&after, racer, is_banned, moves - 1)
        });
        grow_within_budget(&mut self.races).insert(key, if wins { WON } else { moves });
        wins
    }

    /// Whether the opponent has a move after which the racer does not win.
    fn is_stopped(&mut self, state: &State<B>, racer: Player, is_banned: bool, moves: u8) -> bool {
        state.empty().members().map(B::single).any(|point| {
            let Some((placed, taken)) = state.with_stone(!racer, &point) else { return false };
            if is_banned && placed.has_taken_ko(!racer, &point, &taken) {
                return false;
            }
            let after = placed.clone().settled();
            if after.area != placed.area {
                return after.stones[racer] == placed.stones[racer];
            }
            !self.wins(&after, racer, moves)
        })
    }
}
