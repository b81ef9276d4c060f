//! The stoppers that others are built from.

use super::fusion::intern;
use super::store::{Part, Side};
use crate::graph::Link;
use crate::normal::Border;
use crate::{Game, Player};

/// The game in which `passer` may pass, and the opponent may move to `reply`. It must be canonical.
pub(super) fn passing(passer: Player, reply: Option<Game>) -> Side {
    let reply = reply.map(|reply| Link::Outer(Side::Short(reply)));
    intern(&Part::from_fn(1, |_, p| if p == passer { Some(Link::Inner(0)) } else { reply }))[0]
}

/// `on` for Left, and `off` for Right.
pub(super) fn endless(player: Player) -> Side {
    passing(player, None)
}

/// The simplest stopper at a border of Left's: `on`, `off`, or a number plus `over` or `under`.
pub(super) fn at(border: Border) -> Side {
    match border.number() {
        None if border > Border::LEAST => endless(Player::Left),
        None => endless(Player::Right),
        Some(x) => {
            let x = Game::dyadic(&x);
            let is_above = border > Border::of(x)[Player::Left];
            passing(if is_above { Player::Right } else { Player::Left }, Some(x))
        }
    }
}
