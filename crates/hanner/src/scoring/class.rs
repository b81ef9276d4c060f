//! The classes within which scoring games are compared.

use super::{Form, guaranteed, milnor, well_tempered};
use crate::Player;
use crate::error::{Error, Result, undefined};
use std::cmp::Ordering;
use std::str::FromStr;

/// A class of games that is closed under sums. `G >= H` within it if, whatever game of the class
/// is added to both, and whoever starts, G scores at least as much as H.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Class {
    /// Being stuck never pays: each atom is its player's worst score in that position.
    #[default]
    Guaranteed,
    /// Both players can move or neither can, and moving never hurts.
    Milnor,
    /// Scores are integers, and the parity of the length of play is fixed.
    WellTempered,
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Class> {
        match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "guaranteed" => Ok(Class::Guaranteed),
            "milnor" => Ok(Class::Milnor),
            "welltempered" => Ok(Class::WellTempered),
            _ => undefined(format!(
                "`{name}` is no class: choose \"guaranteed\", \"milnor\" or \"well-tempered\""
            )),
        }
    }
}

impl Class {
    /// Whether the game belongs to the class.
    pub fn contains(self, g: Form) -> bool {
        match self {
            Class::Guaranteed => g.facts().is_guaranteed,
            Class::Milnor => g.facts().is_milnor,
            Class::WellTempered => g.facts().is_odd.is_some() && g.constant().is_integer(),
        }
    }

    /// An error that names the position which keeps the game out of the class, if one does.
    pub fn require(self, g: Form) -> Result<()> {
        if self.contains(g) {
            return Ok(());
        }
        let outside = |form: &Form| {
            Player::BOTH
                .into_iter()
                .find_map(|p| form.side(p).options().iter().copied().find(|&x| !self.contains(x)))
        };
        let culprit =
            std::iter::successors(Some(g), outside).last().expect("it starts with the game");
        let stuck = Player::BOTH.into_iter().find(|&p| culprit.atom(p).is_some());
        let (left, right) = (culprit.score(Player::Left), culprit.score(Player::Right));
        let reason = match (self, stuck) {
            (Class::Guaranteed, _) => "has an atom that rewards its player for being stuck".into(),
            (Class::WellTempered, _) if culprit.as_number().is_some() => "is no integer".into(),
            (_, Some(p)) => format!("leaves {p} with no move, though it is no number"),
            (Class::Milnor, None) => format!(
                "punishes the move: it scores {left} if Left starts and {right} if Right does"
            ),
            (Class::WellTempered, None) => "has both odd and even options".into(),
        };
        let class = match self {
            Class::Guaranteed => "guaranteed",
            Class::Milnor => "in Milnor's class",
            Class::WellTempered => "well-tempered",
        };
        undefined(format!(
            "the game is not {class}: the position {} {reason}",
            crate::error::abridged(culprit.to_string())
        ))
    }

    fn at_least(self, g: Form, h: Form) -> bool {
        match self {
            Class::Guaranteed => guaranteed::at_least(g, h),
            Class::Milnor => milnor::at_least(g, h),
            Class::WellTempered => well_tempered::at_least(g, h),
        }
    }

    /// How two games of the class compare; `None` if neither is at least the other.
    pub fn compare(self, g: Form, h: Form) -> Result<Option<Ordering>> {
        self.require(g).and(self.require(h))?;
        Ok(match (self.at_least(g, h), self.at_least(h, g)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        })
    }

    /// The one form that all games equal to `g` in the class are brought to.
    pub fn canonical(self, g: Form) -> Result<Form> {
        self.require(g)?;
        Ok(match self {
            Class::Guaranteed => guaranteed::canonical(g),
            Class::Milnor => milnor::canonical(g),
            Class::WellTempered => well_tempered::canonical(g),
        })
    }

    /// Whether some game of the class cancels `g`. If one does, the conjugate does.
    pub fn is_invertible(self, g: Form) -> Result<bool> {
        self.require(g)?;
        Ok(match self {
            Class::Guaranteed => {
                let g = guaranteed::canonical(g);
                guaranteed::at_least(g + -g, Form::from(0))
            }
            Class::Milnor => true,
            Class::WellTempered => well_tempered::is_invertible(g),
        })
    }

    /// If `g >= h` fails, a game X of the class that shows it: with some player starting, `g + X`
    /// scores less than `h + X`. For guaranteed games that player is Left.
    pub fn witness(self, g: Form, h: Form) -> Result<Option<Form>> {
        self.require(g).and(self.require(h))?;
        Ok((!self.at_least(g, h)).then(|| match self {
            Class::Guaranteed => guaranteed::witness(g, h, Player::Left),
            Class::Milnor => -h,
            Class::WellTempered => well_tempered::witness(g, h),
        }))
    }
}
