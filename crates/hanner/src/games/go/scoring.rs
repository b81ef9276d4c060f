//! The two ways of counting.

use super::{Go, Point};
use crate::Number;
use crate::error::{Error, Result, undefined};
use std::fmt;
use std::str::FromStr;

/// What counts in the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scoring {
    /// Surrounded points and prisoners, as in Japan and Korea.
    #[default]
    Territory,
    /// Surrounded points and stones on the board, as in China.
    Area,
}

impl Scoring {
    /// What a move that takes so many stones adds to its player's score at once.
    #[inline]
    pub(super) fn gain(self, taken: u32) -> i64 {
        i64::from(taken) + i64::from(self == Scoring::Area)
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Scoring::Area { "area" } else { "territory" })
    }
}

impl FromStr for Scoring {
    type Err = Error;

    fn from_str(name: &str) -> Result<Scoring> {
        match name.to_lowercase().as_str() {
            "territory" => Ok(Scoring::Territory),
            "area" => Ok(Scoring::Area),
            _ => undefined(format!(
                "`{name}` is no way of scoring: choose \"territory\" or \"area\""
            )),
        }
    }
}

impl Go {
    /// How the board is scored.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The board scored in that way, with nothing off the board: no prisoners and no komi.
    pub fn scored_by(self, scoring: Scoring) -> Go {
        let board = Go { scoring, ..self };
        Go { score: board.stones_counted(), ..board }
    }

    /// The part of the score that the diagram does not show.
    pub fn off_board(&self) -> Number {
        &self.score - self.stones_counted()
    }

    fn stones_counted(&self) -> Number {
        let count = |point: &Point| match (self.scoring, point) {
            (Scoring::Area, Point::Stone(player) | Point::Immortal(player)) => player.sign(1),
            _ => 0_i64,
        };
        self.points.iter().map(count).sum::<i64>().into()
    }
}
