//! The two reductions that every class shares: domination and reversal.

use super::{Form, Side};
use crate::Player;

/// A class's order, `>=`.
pub(super) type AtLeast = fn(Form, Form) -> bool;

/// Whether `player` likes `g` at least as much as `h`.
pub(super) fn prefers(at_least: AtLeast, player: Player, g: Form, h: Form) -> bool {
    let (g, h) = player.orient(g, h);
    at_least(g, h)
}

/// The replies to `option` that leave `player` no better off than in `game`.
pub(super) fn reversing(
    at_least: AtLeast,
    player: Player,
    game: Form,
    option: Form,
) -> impl Iterator<Item = Form> {
    option.moves(!player).filter(move |&reply| prefers(at_least, player, game, reply))
}

/// `player`'s canonical `options` in `game`, without the dominated ones, and with each that
/// reverses through a position in which `player` can move replaced by those moves.
pub(super) fn reduce(
    at_least: AtLeast,
    player: Player,
    game: Form,
    mut waiting: Vec<Form>,
) -> Vec<Form> {
    let mut kept: Vec<Form> = Vec::new();
    while let Some(option) = waiting.pop() {
        crate::budget::spend(1 + kept.len());
        if kept.iter().any(|&other| prefers(at_least, player, other, option)) {
            continue;
        }
        match reversing(at_least, player, game, option).find(|reply| reply.atom(player).is_none()) {
            Some(reply) => waiting.extend(reply.moves(player)),
            None => {
                kept.retain(|&other| !prefers(at_least, player, option, other));
                kept.push(option);
            }
        }
    }
    kept
}

/// The canonical form of a game with options on both sides that equals no number, in a class
/// where an option that reverses through a number is simply dropped.
pub(super) fn reduce_dicot(at_least: AtLeast, game: Form, canonical: fn(Form) -> Form) -> Form {
    let game = Form::build(|p| Side::Options(game.moves(p).map(canonical).collect()));
    Form::build(|p| {
        let mut options = reduce(at_least, p, game, game.moves(p).collect());
        options.retain(|&option| reversing(at_least, p, game, option).next().is_none());
        Side::Options(options)
    })
}
