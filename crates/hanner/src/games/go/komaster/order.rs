//! Which move to try first. Nothing here can change an answer.
//!
//! The weights are in points. They were fitted to make the search small on random regions of 9 to 14 empty points.

use super::stage::{Stage, Step};
use crate::games::go::state::State;
use crate::rules::board::Bits;
use crate::{Pair, Player};

/// What each of one player's assets is worth to the mover.
struct Weights {
    /// A point that the player is proved to get.
    sure: f32,
    stone: f32,
    foothold: f32,
    /// An empty point that only this player touches, and one further off that this player is nearer to.
    touched: f32,
    nearer: f32,
    /// A point that the opponent's wall cannot reach.
    sealed: f32,
    /// A chain with one liberty, and each stone in it. Then the same for two and three, unless two are footholds.
    short: [[f32; 2]; 3],
    /// A stone in a chain with two footholds, and a chain with none.
    linked: f32,
    loose: f32,
}

/// The mover's assets, and the opponent's.
const SIDES: [Weights; 2] = [
    Weights {
        sure: 0.37,
        stone: 0.62,
        foothold: 0.26,
        touched: -0.02,
        nearer: 0.07,
        sealed: 0.06,
        short: [[-1.17, -2.34], [-0.82, -0.65], [0.0, -0.27]],
        linked: -0.19,
        loose: -1.28,
    },
    Weights {
        sure: 0.07,
        stone: -0.55,
        foothold: -0.53,
        touched: -0.60,
        nearer: 0.42,
        sealed: -0.26,
        short: [[0.43, 1.24], [0.12, 0.58], [0.0, 0.24]],
        linked: -0.17,
        loose: -0.30,
    },
];
/// Each enemy and each empty point next to the new stone.
const CONTACT: f32 = 0.29;
const ROOM: f32 = 0.15;
const KO: f32 = -0.08;
const HISTORY: f32 = 5.60;
/// The move that succeeded here last.
const AGAIN: f32 = 1.0;
/// How far one result moves a point's history towards 1 or -1.
const LEARNING: f32 = 0.1;
/// Points that are this far apart share a history.
const HISTORIES: usize = 128;

pub(super) struct Order {
    history: Pair<[f32; HISTORIES]>,
}

fn slot<B: Bits>(point: &B) -> usize {
    point.first().map_or(HISTORIES - 1, |point| point as usize % HISTORIES)
}

impl Order {
    pub(super) fn new() -> Order {
        Order { history: Pair([[0.0; HISTORIES]; 2]) }
    }

    /// The part of a move's promise that comes from what it gains, and what each player is then sure of.
    #[inline(always)]
    pub(super) fn of_bounds(gain: i32, [own, other]: [f64; 2]) -> f32 {
        let (gain, finite) = (gain as f32, |bound: f64| bound.clamp(-99.0, 99.0) as f32);
        gain + SIDES[0].sure * (finite(own) + gain) + SIDES[1].sure * (finite(other) - gain)
    }

    /// The rest of it.
    #[inline(always)]
    pub(super) fn promise<B: Bits>(
        &self,
        before: &Stage<B>,
        mover: Player,
        step: &Step<B>,
        best: Option<u16>,
    ) -> f32 {
        let (state, size) = (&step.stage.state, |points: &B| points.count() as f32);
        let (mut promise, mut left) =
            (HISTORY * self.history[mover][slot(&step.point)], state.empty());
        let mut fronts = [mover, !mover].map(|p| state.walls[p].clone());
        for (side, p) in [mover, !mover].into_iter().enumerate() {
            let (worth, in_atari) = assets(state, p, &SIDES[side]);
            let strong = if p == mover {
                state.stones[p].without(&in_atari)
            } else {
                state.stones[p].clone()
            };
            (promise, fronts[side]) =
                (promise + worth, fronts[side].or(&state.beside(&strong)).and(&left));
        }
        let mut weights = SIDES.each_ref().map(|side| side.touched);
        while !fronts[0].or(&fronts[1]).is_empty() {
            let [own, other] = [fronts[0].without(&fronts[1]), fronts[1].without(&fronts[0])];
            promise += weights[0] * size(&own) + weights[1] * size(&other);
            left = left.without(&fronts[0].or(&fronts[1]));
            fronts = [state.beside(&own).and(&left), state.beside(&other).and(&left)];
            weights = SIDES.each_ref().map(|side| side.nearer);
        }
        let (state, around) = (&before.state, before.state.beside(&step.point));
        let contacts = around.and(&state.stones[!mover]).or(&step.point.and(&state.walls[!mover]));
        let is_best = best.is_some() && step.point.first() == best.map(u32::from);
        promise
            + CONTACT * size(&contacts)
            + ROOM * size(&around.and(&state.empty()))
            + KO * f32::from(step.is_ko)
            + AGAIN * f32::from(is_best)
    }

    /// Notes that a move has succeeded, where the earlier ones have not.
    pub(super) fn learn<'a, B: Bits>(
        &mut self,
        mover: Player,
        good: &'a B,
        earlier: impl Iterator<Item = &'a B>,
    ) {
        for (point, result) in earlier.map(|point| (point, -1.0)).chain([(good, 1.0)]) {
            let history = &mut self.history[mover][slot(point)];
            *history += LEARNING * (result - *history);
        }
    }
}

/// The worth of a player's stones and walls, and the stones that are in atari.
#[inline(always)]
fn assets<B: Bits>(state: &State<B>, player: Player, weights: &Weights) -> (f32, B) {
    let (stones, empty, size) =
        (&state.stones[player], state.empty(), |points: &B| points.count() as f32);
    let open = state.area.without(stones);
    let reached = state.connected(&open, state.walls[!player].and(&open));
    let mut worth = weights.stone * size(stones)
        + weights.foothold * size(&state.walls[player].and(&empty))
        + weights.sealed * size(&state.area.without(&reached));
    let (mut rest, mut in_atari) = (stones.clone(), B::default());
    while let Some(stone) = rest.first() {
        let chain = state.connected(stones, B::single(stone));
        let liberties = state.beside(&chain).and(&empty);
        let links = liberties.and(&state.walls[player]).count();
        rest = rest.without(&chain);
        if links >= 2 {
            worth += weights.linked * size(&chain);
            continue;
        }
        if let Some([each, per_stone]) =
            weights.short.get((liberties.count() as usize).wrapping_sub(1))
        {
            worth += each + per_stone * size(&chain);
        }
        worth += weights.loose * f32::from(links == 0);
        if liberties.count() == 1 {
            in_atari = in_atari.or(&chain);
        }
    }
    (worth, in_atari)
}
