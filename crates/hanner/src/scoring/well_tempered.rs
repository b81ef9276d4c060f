//! Well-tempered games, after Johnson. Each is known by two invertible games: its upside, which
//! stands for it when Left will move last, and its downside, when Right will.

use super::reduce::reduce_dicot;
use super::{Class, Form, Side, milnor};
use crate::error::Result;
use crate::table::{Op, cached};
use crate::{Number, Player};

fn is_odd(g: Form) -> bool {
    g.facts().is_odd == Some(true)
}

/// The upside for Left and the downside for Right, in canonical form.
fn side(g: Form, last: Player) -> Form {
    if g.as_number().is_some() {
        return g;
    }
    g.on_shape(Op::TemperedSide, last as u32, |g| {
        let k =
            Form::build(|p| Side::Options(g.moves(p).map(|option| side(option, last)).collect()));
        if !is_odd(k) && k.score(Player::Left) <= k.score(Player::Right) {
            return Form::number(k.score(!last));
        }
        reduce_dicot(milnor::at_least, k, |option| option)
    })
}

pub(super) fn at_least(g: Form, h: Form) -> bool {
    is_odd(g) == is_odd(h) && Player::BOTH.iter().all(|&p| milnor::at_least(side(g, p), side(h, p)))
}

pub(super) fn is_invertible(g: Form) -> bool {
    side(g, Player::Left) == side(g, Player::Right)
}

fn star(score: Form) -> Form {
    Form::build(|_| Side::Options(vec![score]))
}

/// An invertible `g` when `player` moves last, but worth only `floor` when the opponent does.
fn sunk(g: Form, player: Player, floor: Form) -> Form {
    let op = if player == Player::Left { Op::SunkForLeft } else { Op::SunkForRight };
    Form(cached(op, g.0, floor.0, || match g.as_number() {
        Some(_) if g == floor => g.0,
        Some(_) => {
            Form::build(|p| Side::Options(vec![star(if p == player { floor } else { g })])).0
        }
        None => {
            Form::build(|p| {
                Side::Options(g.moves(p).map(|option| sunk(option, player, floor)).collect())
            })
            .0
        }
    }))
}

/// A game with the two given sides. Each player gets the options of both: those of the side that
/// is worse for that player do no harm to the better, and those of the better are sunk so that
/// they do no good to the worse.
pub(super) fn canonical(g: Form) -> Form {
    if is_invertible(g) {
        return side(g, Player::Left);
    }
    Form::build(|p| {
        let (better, worse) = (side(g, p), side(g, !p));
        let floor = Form::number(
            (!p).best([better, worse].map(|form| form.best_atom(!p))).expect("there are two"),
        );
        let sunken = better.moves(p).map(|option| sunk(option, p, floor));
        Side::Options(
            sunken.chain(worse.moves(p)).chain(worse.as_number().map(|_| star(worse))).collect(),
        )
    })
}

/// For `g >= h` false, a summand with which `g` scores less.
pub(super) fn witness(g: Form, h: Form) -> Form {
    if is_odd(g) != is_odd(h) {
        // Whoever must move last in this game pays more than the rest is worth.
        let atoms =
            [g, h].into_iter().flat_map(|form| Player::BOTH.map(|p| form.best_atom(p).abs()));
        let fine = atoms.sum::<Number>() + Number::ONE;
        return Form::build(|p| Side::Options(vec![Form::number((!p).sign(fine.clone()))]));
    }
    if milnor::at_least(side(g, Player::Left), side(h, Player::Left)) {
        -side(g, Player::Right)
    } else {
        -side(h, Player::Left)
    }
}

impl Form {
    /// Whether every play of a well-tempered game has odd length.
    pub fn is_odd(self) -> Result<bool> {
        Class::WellTempered.require(self).map(|()| is_odd(self))
    }

    /// The invertible game that may stand for a well-tempered one in any sum in which `last`
    /// moves last: the upside for Left, the downside for Right. It is in canonical form.
    pub fn when_last(self, last: Player) -> Result<Form> {
        Class::WellTempered.require(self).map(|()| side(self, last))
    }
}
