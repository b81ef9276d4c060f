//! Milnor's class: both players can move or neither can, and moving never hurts.

use super::reduce::reduce_dicot;
use super::{Class, Form, Side};
use crate::error::{Result, undefined};
use crate::table::{Op, cached, remembered};
use crate::{Game, Number, Player, Thermograph};

/// Whether `g - h` scores at least 0 when Right starts. Both have options on both sides or none.
pub(super) fn at_least(g: Form, h: Form) -> bool {
    secures_zero(g, h, Player::Right)
}

/// Searches `g - h` without building it.
fn secures_zero(g: Form, h: Form, mover: Player) -> bool {
    let (left, right) = (Player::Left, Player::Right);
    let (low, high) = if g.facts().is_milnor && h.facts().is_milnor {
        // Milnor's inequalities.
        let mixed = [g.score(left) - h.score(left), g.score(right) - h.score(right)];
        let (inner, outer) =
            (mover.best(mixed).expect("there are two"), g.score(mover) - h.score(!mover));
        mover.orient(inner, outer)
    } else {
        (g.best_atom(right) - h.best_atom(left), g.best_atom(left) - h.best_atom(right))
    };
    if !low.is_negative() || high.is_negative() {
        return !low.is_negative();
    }
    let (g, h) = (g.plus(&-h.constant()), h.centred());
    let op = if mover == Player::Left { Op::LeftSecures } else { Op::RightSecures };
    let search = || {
        let mut moves = g.moves(mover).map(|x| (x, h)).chain(h.moves(!mover).map(|y| (g, y)));
        moves.any(|(g, h)| secures_zero(g, h, !mover) == (mover == left)) == (mover == left)
    };
    cached::<u32>(op, g.0, h.0, || search().into()) != 0
}

pub(super) fn canonical(g: Form) -> Form {
    if g.score(Player::Left) == g.score(Player::Right) {
        return Form::number(g.score(Player::Left));
    }
    g.on_shape(Op::MilnorCanonical, 0, |g| reduce_dicot(at_least, g, canonical))
}

impl Form {
    /// The thermograph of a game of Milnor's class, from the tax 0 up.
    pub fn thermograph(self) -> Result<Thermograph> {
        Class::Milnor.require(self).map(|()| self.walls())
    }

    /// For a game of Milnor's class, the normal-play game whose stops are its scores times `scale`.
    /// An error gives a score that is still not dyadic.
    pub fn to_game(self, scale: &Number) -> Result<Game> {
        #[derive(Default)]
        struct Games;
        remembered(Games, (self, scale.clone()), || match self.as_number() {
            Some(score) => Game::number(&(score * scale)),
            None => {
                let options = |p| {
                    self.moves(p).map(|option| option.to_game(scale)).collect::<Result<Vec<_>>>()
                };
                Ok(Game::new(options(Player::Left)?, options(Player::Right)?))
            }
        })
    }

    pub(crate) fn walls(self) -> Thermograph {
        let shape = self.centred();
        let compute = || match shape.as_number() {
            Some(score) => Thermograph::vertical(score, &Number::ZERO).0,
            None => Thermograph::from_options(|p| shape.moves(p).map(Form::walls)).0,
        };
        Thermograph(cached(Op::ScoringThermograph, shape.0, shape.0, compute))
            .shifted(self.constant())
    }

    /// A game of Milnor's class with a tax, of at least 0, on each move.
    pub fn cool(self, tax: &Number) -> Result<Form> {
        if tax.is_negative() {
            return undefined(format!(
                "a scoring game cannot be cooled by a negative tax, such as {tax}"
            ));
        }
        Class::Milnor.require(self).map(|()| self.cooled(Form::number(tax.clone())))
    }

    fn cooled(self, tax: Form) -> Form {
        self.on_shape(Op::ScoringCool, tax.0, |g| {
            if g.as_number().is_some() || tax.constant() > g.walls().temperature() {
                return Form::number(g.walls().mean().clone());
            }
            Form::build(|p| {
                let fee = (!p).sign(tax.constant().clone());
                Side::Options(g.moves(p).map(|option| option.cooled(tax).plus(&fee)).collect())
            })
        })
    }
}
