//! Sums and conjugates, and the passage to and from normal play.

use super::{Form, Side};
use crate::error::{Result, undefined};
use crate::table::{Op, cached, remembered};
use crate::{Game, Number, Player};
use dashu_int::ops::UnsignedAbs;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

/// Play ends only when the mover is stuck in both parts.
impl Add for Form {
    type Output = Form;

    fn add(self, other: Form) -> Form {
        let (g, h) = (self.centred(), other.centred());
        let shapes = match (g.as_number(), h.as_number()) {
            (Some(_), _) => h,
            (_, Some(_)) => g,
            _ => Form(cached(Op::ScoringSum, g.0.min(h.0), g.0.max(h.0), || {
                let side = |p| match g.atom(p).zip(h.atom(p)) {
                    Some((a, b)) => Side::Atom(a + b),
                    None => Side::Options(
                        g.moves(p).map(|x| x + h).chain(h.moves(p).map(|y| g + y)).collect(),
                    ),
                };
                Form::build(side).0
            })),
        };
        shapes.plus(&(self.constant() + other.constant()))
    }
}

/// The conjugate: the players change places. It need not be an inverse.
impl Neg for Form {
    type Output = Form;

    fn neg(self) -> Form {
        let shape = self.centred();
        let conjugate = || Form::build(|p| shape.raw_side(!p).map(|score| -score, Neg::neg)).0;
        Form(cached(Op::Conjugate, shape.0, shape.0, conjugate)).plus(&-self.constant())
    }
}

impl Sub for Form {
    type Output = Form;

    fn sub(self, other: Form) -> Form {
        self + -other
    }
}

impl Sum for Form {
    fn sum<I: Iterator<Item = Form>>(forms: I) -> Form {
        forms.fold(Form::from(0), Add::add)
    }
}

impl Form {
    /// The sum of so many copies, or of the conjugate's if the integer is negative.
    pub fn times(self, copies: &Number) -> Result<Form> {
        if !copies.is_integer() {
            return undefined(format!("a number of copies must be an integer, not {copies}"));
        }
        let unit = if copies.is_negative() { -self } else { self };
        let copies = usize::try_from(copies.numerator().unsigned_abs()).unwrap_or(usize::MAX);
        // Each copy deepens the tree, so doubling would gain nothing.
        crate::budget::reserve::<[u64; 32]>(copies);
        Ok(std::iter::repeat_n(unit, copies).sum())
    }

    /// What the mover gains, in a game that offers both players the same.
    pub fn margin(self) -> Result<Number> {
        if (-self).centred() != self.centred() {
            return undefined(
                "a margin needs a game in which both players have the same moves; ask for `left_score` or `right_score`",
            );
        }
        Ok((self.score(Player::Left) - self.score(Player::Right)).half())
    }

    /// The normal-play game that is left when the scores are dropped.
    pub fn skeleton(self) -> Game {
        #[derive(Default)]
        struct Skeletons;
        let shape = self.centred();
        remembered(Skeletons, shape, || Game::from_options(|p| shape.moves(p).map(Form::skeleton)))
    }

    /// A normal-play game as a scoring game in which nobody ever scores. This keeps its order.
    pub fn embed(game: Game) -> Form {
        #[derive(Default)]
        struct Embeddings;
        remembered(Embeddings, game, || {
            Form::build(|p| match game.moves(p) {
                none if none.is_empty() => Side::Atom(Number::ZERO),
                options => Side::Options(options.into_iter().map(Form::embed).collect()),
            })
        })
    }
}
