//! A region in a Go player's words.

use super::{Solution, colour};
use crate::{Game, Number, Player};
use std::fmt;

/// Sente, gote and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing is left to gain.
    Settled,
    /// A move gains nothing.
    Dame,
    /// Neither player's move needs an answer.
    Gote,
    /// This player's move must be answered.
    Sente(Player),
    /// This player's move threatens just what it gains.
    Ambiguous(Player),
    /// One stone is taken back and forth.
    SimpleKo,
    /// Any other region in which it matters who wins a ko.
    Ko,
}

impl Kind {
    /// In a word or two.
    pub fn brief(self) -> String {
        match self {
            Kind::Settled => "settled".into(),
            Kind::Dame => "dame".into(),
            Kind::Gote => "gote".into(),
            Kind::Sente(player) => format!("{}'s sente", colour(player)),
            Kind::Ambiguous(_) => "ambiguous".into(),
            Kind::SimpleKo => "simple ko".into(),
            Kind::Ko => "ko".into(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.brief())?;
        match *self {
            Kind::Sente(player) => write!(f, ", {}'s reverse sente", colour(!player)),
            Kind::Ambiguous(player) => write!(f, ": {}'s sente or gote", colour(player)),
            _ => Ok(()),
        }
    }
}

/// The figures of a region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The mean. `None` where it depends on who wins a ko.
    pub count: Option<Number>,
    /// What one move gains, and the swing between the two players' moves.
    pub miai_and_deiri: Option<(Number, Number)>,
    /// What sort of move it holds.
    pub kind: Kind,
}

impl Solution {
    /// The count, the size of a move, and its kind.
    pub fn reading(&self) -> Reading {
        let reading = |count, miai: Number, moves: i64, kind| Reading {
            count: Some(count),
            miai_and_deiri: Some((miai.clone(), miai * Number::from(moves))),
            kind,
        };
        if let Some((count, miai)) = self.simple_ko.clone() {
            return reading(count, miai, 3, Kind::SimpleKo);
        }
        let [high, low] = self.bounds.map(Game::mean).0;
        let Some(value) = self.value().filter(|value| !value.is_number()) else {
            let kind = if self.value().is_some() { Kind::Settled } else { Kind::Ko };
            return Reading { count: (high == low).then_some(high), miai_and_deiri: None, kind };
        };
        let (walls, miai) = (value.upper_thermograph(), value.temperature());
        // A wall that is upright below the mast belongs to a move that must be answered.
        let forcing = Player::BOTH
            .into_iter()
            .find(|&p| walls.corners(p).iter().nth_back(1).is_some_and(|corner| corner.1 == high));
        let is_threat = |p: Player, option: &Game| {
            option.temperature() > miai
                && option.upper_thermograph().score_at(!p, &miai) == &high + p.sign(miai.clone())
        };
        match forcing {
            None => reading(high, miai, 2, if value.is_hot() { Kind::Gote } else { Kind::Dame }),
            Some(p) if value.moves(p).iter().any(|option| is_threat(p, option)) => {
                reading(high, miai, 1, Kind::Sente(p))
            }
            Some(p) => reading(high, miai, 1, Kind::Ambiguous(p)),
        }
    }
}
