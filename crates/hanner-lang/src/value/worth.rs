//! What a game is worth, in each theory. A new theory is a variant here, and the compiler then names
//! all that it must answer.

use hanner::draw::{self, Picture};
use hanner::notation::{Printer, abridged};
use hanner::scoring::{Class, Form};
use hanner::{Game, Loopy, Number, Player, Result, Thermograph};
use std::cmp::Ordering;
use std::ops::Neg;

/// A game without its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Worth {
    /// A normal-play value.
    Normal(Game),
    /// A normal-play value that is no short game.
    Loopy(Loopy),
    /// A scoring game as a tree. One with no moves is a number, but keeps the conventions of scoring.
    Scoring(Form),
}

/// How a game is won, and so how it adds to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// By the last move.
    Normal,
    /// By the score at which its regions stop. It has a normal-play value, but is kept as its regions.
    Endgame,
    /// By points.
    Scoring,
}

impl From<Loopy> for Worth {
    #[inline]
    fn from(game: Loopy) -> Worth {
        game.as_short().map_or(Worth::Loopy(game), Worth::Normal)
    }
}

/// The error for a question that only a short game answers.
fn lacks<T>(game: Loopy, what: &str) -> Result<T> {
    let game = abridged(game.to_string());
    Err(hanner::Error::Undefined(format!("the loopy game {game} has no {what}")))
}

impl Neg for Worth {
    type Output = Worth;

    #[inline]
    fn neg(self) -> Worth {
        match self {
            Worth::Normal(game) => Worth::Normal(-game),
            Worth::Loopy(game) => Worth::Loopy(-game),
            Worth::Scoring(form) => Worth::Scoring(-form),
        }
    }
}

impl Worth {
    #[inline]
    pub(crate) fn convention(self) -> Convention {
        match self {
            Worth::Normal(_) | Worth::Loopy(_) => Convention::Normal,
            Worth::Scoring(_) => Convention::Scoring,
        }
    }

    pub(crate) fn as_number(self) -> Option<&'static Number> {
        match self {
            Worth::Normal(game) => game.as_number(),
            Worth::Loopy(_) => None,
            Worth::Scoring(form) => form.as_number(),
        }
    }

    pub(crate) fn times(self, copies: &Number) -> Result<Worth> {
        Ok(match self {
            Worth::Normal(game) => Worth::Normal(game.times(copies)?),
            Worth::Loopy(game) => game.times(copies)?.into(),
            Worth::Scoring(form) => Worth::Scoring(form.times(copies)?),
        })
    }

    pub(crate) fn canonical(self) -> Result<Worth> {
        match self {
            Worth::Normal(_) | Worth::Loopy(_) => Ok(self),
            Worth::Scoring(form) => Class::Guaranteed.canonical(form).map(Worth::Scoring),
        }
    }

    /// A total order that depends on the forms alone.
    pub(crate) fn listing_cmp(self, other: Worth) -> Ordering {
        match (self, other) {
            (Worth::Normal(a), Worth::Normal(b)) => a.listing_cmp(b),
            (Worth::Loopy(a), Worth::Loopy(b)) => a.listing_cmp(b),
            (Worth::Scoring(a), Worth::Scoring(b)) => a.listing_cmp(b),
            (Worth::Normal(_), _) | (Worth::Loopy(_), Worth::Scoring(_)) => Ordering::Less,
            (Worth::Scoring(_), _) | (Worth::Loopy(_), Worth::Normal(_)) => Ordering::Greater,
        }
    }

    pub(crate) fn options(self, player: Player) -> Result<Vec<Worth>> {
        Ok(match self {
            Worth::Normal(game) => {
                game.options(player).iter().copied().map(Worth::Normal).collect()
            }
            Worth::Loopy(game) => game.options(player)?.into_iter().map(Worth::from).collect(),
            Worth::Scoring(form) => {
                form.side(player).options().iter().copied().map(Worth::Scoring).collect()
            }
        })
    }

    #[inline]
    pub(crate) fn stop(self, player: Player) -> Result<Number> {
        match self {
            Worth::Normal(game) => Ok(game.stop(player)),
            Worth::Loopy(game) => lacks(game, "score"),
            Worth::Scoring(form) => Ok(form.score(player)),
        }
    }

    #[inline]
    pub(crate) fn mean(self) -> Result<Number> {
        match self {
            Worth::Normal(game) => Ok(game.mean()),
            Worth::Loopy(game) => lacks(game, "mean"),
            Worth::Scoring(form) => Ok(form.thermograph()?.mean().clone()),
        }
    }

    #[inline]
    pub(crate) fn temperature(self) -> Result<Number> {
        match self {
            Worth::Normal(game) => Ok(game.temperature()),
            Worth::Loopy(game) => lacks(game, "temperature"),
            Worth::Scoring(form) => Ok(form.thermograph()?.temperature().clone()),
        }
    }

    pub(crate) fn thermograph(self) -> Result<Thermograph> {
        match self {
            Worth::Normal(game) => Ok(game.thermograph()),
            Worth::Loopy(game) => lacks(game, "thermograph"),
            Worth::Scoring(form) => form.thermograph(),
        }
    }

    pub(crate) fn cooled(self, tax: &Number) -> Result<Worth> {
        match self {
            Worth::Normal(game) => game.cool(tax).map(Worth::Normal),
            Worth::Loopy(game) => lacks(game, "temperature, so it cannot be cooled"),
            Worth::Scoring(form) => form.cool(tax).map(Worth::Scoring),
        }
    }

    pub(crate) fn text(self, printer: &mut Printer) -> String {
        match self {
            Worth::Normal(game) => printer.game(game),
            Worth::Loopy(game) => printer.loopy(game),
            Worth::Scoring(form) => printer.form(form),
        }
    }

    pub(crate) fn tree(self) -> Result<Picture> {
        match self {
            Worth::Normal(game) => draw::game_tree(game),
            Worth::Loopy(game) => draw::loopy_tree(game),
            Worth::Scoring(form) => draw::form_tree(form),
        }
    }
}
