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
/// So is one whose races take more positions than this. In a seki nearly every move loses at once.
const MOST_WORK: u64 = 20_000;
const WON: u8 = u8::MAX;

/// A region is a seki if both players have stones in it, and neither can be the first to make one immortal.
#[derive(Default)]
pub(super) struct Sekis<B> {
    /// For a state and the player to move in it: [`WON`], or the most moves that are too few.
    races: FxHashMap<(State<B>, Player), u8>,
    verdicts: FxHashMap<State<B>, bool>,
    /// How many positions the races have taken, and at how many the present ones are given up.
    pub(super) work: u64,
    limit: u64,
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
        if region.empty().count() > MOST_EMPTY || region.stones.iter().any(B::is_empty) {
            return false;
        }
        if let Some(&verdict) = self.verdicts.get(region) {
            return verdict;
        }
        self.limit = self.work + MOST_WORK;
        let mut tries = TRIES.into_iter().flat_map(|moves| Player::BOTH.map(|p| (p, moves)));
        let verdict = tries.all(|(racer, moves)| self.wins(region, racer, moves) == Some(false));
        grow_within_budget(&mut self.verdicts).insert(region.clone(), verdict);
        verdict
    }

    /// Whether `racer` gets the first immortal stone within so many moves, starting and winning every ko.
    fn wins(&mut self, state: &State<B>, racer: Player, moves: u8) -> Option<bool> {
        if !state.empty().and(&state.walls[racer]).is_empty() {
            return Some(true);
        }
        let key = (state.clone(), racer);
        match self.races.get(&key).copied().unwrap_or(0) {
            WON => return Some(true),
            too_few if too_few >= moves => return Some(false),
            _ => budget::tick(),
        }
        self.work += 1;
        (self.work < self.limit).then_some(())?;
        let mut wins = false;
        for point in state.empty().members().map(B::single) {
            wins = match step(state, racer, &point) {
                Step::Illegal => false,
                Step::Decided(winner) => winner == racer,
                Step::To(after, is_ko) => {
                    self.wins(&after, racer, moves - 1)?
                        && !self.is_stopped(&after, racer, is_ko, moves - 1)?
                }
            };
            if wins {
                break;
            }
        }
        grow_within_budget(&mut self.races).insert(key, if wins { WON } else { moves });
        Some(wins)
    }

    /// Whether the opponent has a move after which the racer does not win.
    fn is_stopped(
        &mut self,
        state: &State<B>,
        racer: Player,
        is_banned: bool,
        moves: u8,
    ) -> Option<bool> {
        for point in state.empty().members().map(B::single) {
            let stops = match step(state, !racer, &point) {
                Step::Illegal => false,
                Step::Decided(winner) => winner != racer,
                Step::To(_, true) if is_banned => false,
                Step::To(after, _) => !self.wins(&after, racer, moves)?,
            };
            if stops {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// What a move in a race comes to.
enum Step<B> {
    Illegal,
    Decided(Player),
    /// A state, and whether a ko was taken.
    To(State<B>, bool),
}

fn step<B: Bits>(state: &State<B>, mover: Player, point: &B) -> Step<B> {
    let Some((placed, taken)) = state.with_stone(mover, point) else { return Step::Illegal };
    let after = placed.clone().settled();
    match [mover, !mover].into_iter().find(|&p| after.stones[p] != placed.stones[p]) {
        Some(winner) => Step::Decided(winner),
        // A capture that opens the region so wide has ended any seki.
        None if after.empty().count() > MOST_EMPTY + 2 => Step::Decided(mover),
        None => Step::To(after, placed.has_taken_ko(mover, point, &taken)),
    }
}
