//! The points that a proof rests on.
//!
//! A bound with a zone would hold even if the opponent had an immortal stone on every other point. So a
//! move outside the zone refutes nothing, and need not be tried. A proof that a ko or a seki has a part in
//! takes the whole area, since a stone anywhere can change those.

use super::stage::{Stage, Step};
use crate::Player;
use crate::games::go::state::State;
use crate::rules::board::Bits;

/// The zone with the whole of each chain of the prover's in it, and a liberty of each.
fn closed<B: Bits>(state: &State<B>, prover: Player, mut zone: B) -> B {
    let (stones, empty) = (&state.stones[prover], state.empty());
    state.connected(stones, stones.and(&zone)).pieces(
        |points| state.spread(points),
        |chain| {
            let liberties = state.beside(&chain).and(&empty);
            zone = zone.or(&chain);
            if liberties.and(&zone).is_empty() {
                zone = zone.or(&B::of(liberties.first()));
            }
        },
    );
    zone
}

/// The zone of a proof that goes on from `step` with the zone `later`.
pub(super) fn before<B: Bits>(
    stage: &Stage<B>,
    (mover, step): (Player, &Step<B>),
    prover: Player,
    later: &B,
) -> B {
    let state = &stage.state;
    let mut zone = later.or(&step.won[prover]);
    let immortal = step.won[prover].and(&state.stones[prover]);
    if mover != prover || step.point.is_empty() {
        // Only Benson's test gives a player stones by a move of the other's.
        return if immortal.is_empty() { closed(state, prover, zone) } else { state.area.clone() };
    }
    let (placed, taken) = state.with_stone(mover, &step.point).expect("the move was made");
    if step.is_ko || !immortal.without(&placed.joined(prover)).is_empty() {
        return state.area.clone();
    }
    zone = zone.or(&step.point).or(&state.spread(&taken));
    if taken.count() == 1 {
        // With its other liberties filled, this would be a ko.
        zone = zone.or(&state.spread(&step.point));
    }
    let mut mortal = placed.clone();
    mortal.stones[prover] = placed.stones[prover].without(&placed.joined(prover));
    mortal.area = placed.area.without(&placed.joined(prover));
    closed(state, prover, closed(&mortal, prover, zone))
}

/// What keeps the opponent from playing at `point`: the stones that would be smothered, the prover's chains
/// around them, and two liberties of each.
pub(super) fn of_suicide<B: Bits>(state: &State<B>, prover: Player, point: &B) -> B {
    let smothered = state.connected(&state.stones[!prover].or(point), point.clone());
    let around = state.beside(&smothered).and(&state.stones[prover]);
    let (mut zone, empty) = (smothered, state.empty().without(point));
    state.connected(&state.stones[prover], around).pieces(
        |points| state.spread(points),
        |chain| zone = zone.or(&chain).or(&B::of(state.beside(&chain).and(&empty).first())),
    );
    zone
}
