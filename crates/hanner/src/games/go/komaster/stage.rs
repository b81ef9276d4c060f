//! States as the search sees them: each stone is a point, and what is decided is out of play.

use crate::games::go::state::State;
use crate::rules::board::Bits;
use crate::{Pair, Player};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Stage<B> {
    pub(super) state: State<B>,
    /// Who may take no ko now, since the master has just taken one.
    pub(super) banned: Option<Player>,
    /// Lone dame cancel in pairs, and this is the odd one.
    pub(super) has_dame: bool,
}

/// Where a move leads.
#[derive(Clone)]
pub(super) struct Step<B> {
    pub(super) stage: Stage<B>,
    /// The new stone. The odd dame has no point.
    pub(super) point: B,
    pub(super) is_ko: bool,
    /// The points that go out of play in each player's favour. A lone dame is in both sets, and so gains nothing.
    pub(super) won: Pair<B>,
    /// The regions that are left which at most one player's wall touches.
    pub(super) enclosed: B,
}

impl<B: Bits> Stage<B> {
    /// How many points are in play.
    #[inline(always)]
    pub(super) fn size(&self) -> u32 {
        self.state.area.count() + u32::from(self.has_dame)
    }

    /// The move to an empty point. `None` if it is not legal.
    #[inline(always)]
    pub(super) fn play(&self, mover: Player, point: B, master: Player) -> Option<Step<B>> {
        let (placed, taken) = self.state.with_stone(mover, &point)?;
        let is_ko = placed.has_taken_ko(mover, &point, &taken);
        if is_ko && self.banned == Some(mover) {
            return None;
        }
        let mut step = Step { point, is_ko, ..Step::settling(placed, self.has_dame) };
        if is_ko && mover == master && step.stage.state.stones[mover].and(&step.point) == step.point
        {
            step.stage.banned = Some(!mover);
        }
        Some(step)
    }

    /// The move that fills the odd dame.
    pub(super) fn fill_dame(&self) -> Option<Step<B>> {
        self.has_dame.then(|| Step {
            stage: Stage { state: self.state.clone(), banned: None, has_dame: false },
            point: B::default(),
            is_ko: false,
            won: Pair::default(),
            enclosed: B::default(),
        })
    }
}

impl<B: Bits> Step<B> {
    /// What is left of a state when its immortal stones, lone dame and safe territories are out of play.
    #[inline(always)]
    pub(super) fn settling(placed: State<B>, has_dame: bool) -> Step<B> {
        let state = placed.clone().settled();
        let [black, white] = &state.walls.0;
        let dame = black.and(white).without(&state.beside(&state.area));
        let reached = |wall: &B| state.connected(&state.area, wall.clone());
        let mut step = Step {
            won: Pair::from_fn(|p| placed.stones[p].without(&state.area).or(&dame)),
            point: B::default(),
            is_ko: false,
            enclosed: state.area.without(&reached(black).and(&reached(white))),
            stage: Stage {
                state: state.part(&state.area.without(&dame)),
                banned: None,
                has_dame: has_dame ^ (dame.count() % 2 == 1),
            },
        };
        if !step.enclosed.is_empty() {
            state.part(&step.enclosed).split(|territory| {
                if let Some(owner) = territory.safe_for() {
                    step.award(&territory.area, owner);
                }
            });
        }
        step
    }

    /// Takes a region out of play, as the owner's.
    #[inline(always)]
    pub(super) fn award(&mut self, area: &B, owner: Player) {
        (self.won[owner], self.enclosed) = (self.won[owner].or(area), self.enclosed.without(area));
        self.stage.state = self.stage.state.part(&self.stage.state.area.without(area));
    }

    /// What `player` has more than the opponent of the points that go out of play.
    #[inline(always)]
    pub(super) fn lead(&self, player: Player) -> i32 {
        self.won[player].count() as i32 - self.won[!player].count() as i32
    }

    /// The same for the player who has made the move.
    #[inline(always)]
    pub(super) fn gain(&self, mover: Player) -> i32 {
        self.lead(mover) + i32::from(self.point.is_empty())
    }
}
