//! The stoppers that have a name of their own, and the labels that cycles lead back to.

use super::Style;
use super::names::prefix;
use crate::graph::Numbering;
use crate::loopy::Side;
use crate::{Game, Loopy, Number, Pair, Player};

/// The letters of labels. `v` is a value.
const LABELS: &[u8] = b"abcdefghijklmnopqrstuwxyz";

pub(super) fn label(index: usize, style: Style) -> String {
    let letter = char::from(LABELS[index % LABELS.len()]);
    match index / LABELS.len() {
        0 => letter.into(),
        round => style.word(&format!("{letter}{round}")),
    }
}

fn only_move(side: Side, player: Player) -> Option<Side> {
    let mut moves = side.live_moves(player);
    moves.next().filter(|_| moves.next().is_none())
}

/// The name of a stopper with a cycle, if it has one.
pub(super) fn name(side: Side, style: Style) -> Option<String> {
    let borders = side.borders().filter(|_| style != Style::Plain)?;
    Player::BOTH.into_iter().find_map(|p| {
        if only_move(side, p) == Some(side) && side.live_moves(!p).next().is_none() {
            return Some(style.word(p.orient("on", "off").0));
        }
        let x = p.sign(borders[p].number()?);
        if borders[!p].number().map(|stop| (!p).sign(stop))? != x {
            return None;
        }
        infinitesimal(side, p, &x, style).map(|name| prefix(&x, style) + &name)
    })
}

/// The name of what a stopper has beyond the number `x`.
fn infinitesimal(side: Side, favoured: Player, x: &Number, style: Style) -> Option<String> {
    let (base, reply) = (Game::dyadic(x), only_move(side, !favoured)?);
    let is_base = |side: Side| only_move(side, favoured) == Some(Side::Short(base));
    if is_base(side) && reply == side {
        return Some(style.word(favoured.orient("over", "under").0));
    }
    if is_base(side)
        && is_base(reply)
        && let Some(end) = only_move(reply, !favoured).filter(|end| end.as_short().is_none())
        && let size = favoured.sign(Loopy::from(base) - Loopy::of(end))
        && size > Loopy::default()
        && Player::BOTH.into_iter().any(|p| size.stop(p) == Ok(size))
    {
        return Some(style.tiny(favoured, &size.to_text(style), x.is_zero()));
    }
    // Each is checked, so these only have to be good guesses.
    let beside = reply.as_short().and_then(Game::as_number_up_star).map(|nus| nus.nimber ^ 1);
    let own = (side.live_moves(favoured).count() as u64).saturating_sub(1);
    let (power, nimber, is_sum) = match beside {
        Some(nimber) if side.is_on_cycle() => (Loopy::upon(), nimber, true),
        None if reply.is_on_cycle() => (Loopy::up_to_the_on(), own, false),
        _ => return None,
    };
    (favoured.sign(power) + Loopy::from(base + Game::nimber(nimber)) == Loopy::of(side))
        .then(|| style.power(favoured, &style.word("on"), is_sum) + &style.nimber(nimber))
}

/// A side as the list of all its positions, for one whose cycles are too tangled for braces.
pub(super) fn listing(side: Side, style: Style) -> String {
    let (mut sides, mut nodes) = (Numbering::of([side]), Vec::new());
    while let Some(side) = sides.get(nodes.len() as u32) {
        crate::budget::tick();
        let Pair([left, right]) = Pair::from_fn(|p| {
            Vec::from_iter(side.options(p).into_iter().map(|option| sides.number(option)))
        });
        nodes.push([left, right]);
    }
    format!("{}({}({nodes:?}, 0))", style.word("value"), style.word("loopy"))
}
