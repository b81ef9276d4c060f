//! Coin rows: a move takes a coin from either end of any row, and scores it.
//!
//! ```
//! use hanner::games::coins::Coins;
//! use hanner::Number;
//!
//! let game = Coins::new([vec![-2, 3], vec![-2, -2, 3, -2]].map(|row| row.into_iter().map(Number::from)));
//! assert_eq!(game.margin(), Number::from(10));
//! ```

mod fusion;
mod greedy;
mod picture;
mod strategy;

use crate::error::{Result, undefined};
use crate::rules::{ScoringMove, ScoringRuleset};
use crate::scoring::Form;
use crate::search::{ScoreSearch, form_of, form_with_passes};
use crate::{Game, Number, Player, budget};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::Arc;

pub use fusion::fuse;
pub use picture::picture;
pub use strategy::Strategy;

/// What is left of a row. Cloning it, or taking a coin, copies no coins.
#[derive(Clone)]
pub struct Row {
    coins: Arc<Vec<Number>>,
    left: Range<usize>,
}

impl Deref for Row {
    type Target = [Number];

    fn deref(&self) -> &[Number] {
        &self.coins[self.left.clone()]
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Row) -> bool {
        Arc::ptr_eq(&self.coins, &other.coins) && self.left == other.left || **self == **other
    }
}

impl Eq for Row {}

/// The ends tell most rows apart, and a long row then costs no more than a short one.
impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let ends = self.len().min(8);
        (self.len(), &self[..ends], &self[self.len() - ends..]).hash(state);
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// An end of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Where the first coin is.
    Left,
    /// Where the last coin is.
    Right,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == End::Left { "left" } else { "right" })
    }
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    /// The index of the row. Emptied rows keep their places.
    pub row: usize,
    /// The end that the coin is taken from.
    pub end: End,
}

/// A sum of rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coins {
    rows: Vec<Row>,
    passes: bool,
}

impl Coins {
    /// The sum of these rows.
    pub fn new<R: IntoIterator<Item = Number>>(rows: impl IntoIterator<Item = R>) -> Coins {
        let row = |coins: R| {
            let coins = Vec::from_iter(coins);
            Row { left: 0..coins.len(), coins: Arc::new(coins) }
        };
        Coins { rows: rows.into_iter().map(row).collect(), passes: false }
    }

    /// The same rows, where a player may pass and two passes in a row end the game.
    pub fn with_passes(self) -> Coins {
        Coins { passes: true, ..self }
    }

    /// Whether players may pass.
    pub fn has_passes(&self) -> bool {
        self.passes
    }

    /// The rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Each row as a game of its own.
    pub fn parts(&self) -> impl Iterator<Item = Coins> {
        self.rows.iter().map(|row| Coins { rows: vec![row.clone()], passes: self.passes })
    }

    /// Lays the rows of `other`, which has the same rule on passing, after these.
    pub fn append(&mut self, other: &Coins) {
        debug_assert_eq!(self.passes, other.passes);
        if self.rows.len() + other.rows.len() > self.rows.capacity() {
            budget::reserve::<[Row; 2]>(self.rows.len() + other.rows.len());
        }
        self.rows.extend_from_slice(&other.rows);
    }

    /// So many copies of each row.
    pub fn repeated(&self, copies: usize) -> Coins {
        let count = self.rows.len().saturating_mul(copies);
        budget::reserve::<Row>(count);
        Coins { rows: self.rows.iter().cycle().take(count).cloned().collect(), passes: self.passes }
    }

    /// How many coins are left.
    pub fn coin_count(&self) -> usize {
        self.rows.iter().map(|row| row.len()).sum()
    }

    /// Every move. A row's last coin counts as its left end.
    pub fn takes(&self) -> impl Iterator<Item = Take> {
        let ends = |(row, coins): (usize, &Row)| {
            [End::Left, End::Right].map(|end| Take { row, end }).into_iter().take(coins.len())
        };
        self.rows.iter().enumerate().flat_map(ends)
    }

    /// The coin that a move would take, if the move is possible.
    pub fn coin(&self, take: Take) -> Option<&Number> {
        let row = self.rows.get(take.row)?;
        if take.end == End::Left { row.first() } else { row.last() }
    }

    /// Makes a move that is possible, and gives its coin.
    pub fn take(&mut self, take: Take) -> Number {
        let coin = self.coin(take).expect("the row has a coin").clone();
        match (take.end, &mut self.rows[take.row].left) {
            (End::Left, left) => left.start += 1,
            (End::Right, left) => left.end -= 1,
        }
        coin
    }

    /// The position after a move that is possible, and its coin.
    pub fn after(&self, take: Take) -> (Coins, Number) {
        budget::spend(self.rows.len());
        let mut after = self.clone();
        let coin = after.take(take);
        (after, coin)
    }

    /// The mover's total less the opponent's, under perfect play. O(n log n) without passes.
    pub fn margin(&self) -> Number {
        if self.passes {
            ScoreSearch::new().score(self, Player::Left)
        } else {
            self.margin_by_fusion()
        }
    }

    /// All moves that keep the margin. With passes there are none if passing is better.
    pub fn best_takes(&self) -> Vec<Take> {
        if self.passes {
            self.best_takes_by_search(&mut ScoreSearch::new())
        } else {
            self.best_takes_by_fusion()
        }
    }

    fn best_takes_by_search(&self, search: &mut ScoreSearch<Coins>) -> Vec<Take> {
        let best = search.best_moves(self, Player::Left);
        self.takes()
            .filter(|&take| {
                best.iter().any(|step| self.after(take) == (step.to.clone(), step.gain.clone()))
            })
            .collect()
    }

    /// A game of perfect play to the end, in which the players alternate.
    pub fn best_line(&self) -> Vec<Take> {
        if !self.passes {
            return self.best_line_by_fusion();
        }
        let (mut search, mut position) = (ScoreSearch::new(), self.clone());
        let next = || {
            position
                .best_takes_by_search(&mut search)
                .first()
                .copied()
                .inspect(|&take| _ = position.take(take))
        };
        std::iter::from_fn(next).collect()
    }

    /// The margin if each row were a switch of its own margin.
    pub fn switch_margin(&self) -> Number {
        fusion::alternating_sum(self.parts().map(|row| row.margin()).collect())
    }

    /// The normal-play game that is left when the coins are worth nothing.
    pub fn skeleton(&self) -> Game {
        if self.passes {
            self.form().skeleton()
        } else {
            Game::nimber(self.coin_count() as u64 % 2)
        }
    }

    /// The game tree.
    pub fn form(&self) -> Form {
        let tree = |row: Coins| {
            if self.passes {
                form_with_passes(&Coins { passes: false, ..row })
            } else {
                form_of(&row)
            }
        };
        self.parts().map(tree).sum()
    }

    fn require_no_passes(&self, what: &str) -> Result<()> {
        if self.passes {
            undefined(format!("{what} applies only to coin rows without passes"))
        } else {
            Ok(())
        }
    }
}

impl ScoringRuleset for Coins {
    fn moves(&self, _: Player) -> Vec<ScoringMove<Coins>> {
        let step = |(to, gain)| ScoringMove { to, gain, again: false };
        let mut moves: Vec<_> = self.takes().map(|take| step(self.after(take))).collect();
        // Where passing is best for one, it is for the other too, so a pass ends the game.
        if self.passes && !moves.is_empty() {
            moves.push(step((Coins::default(), Number::ZERO)));
        }
        moves.sort_by(|a, b| b.gain.cmp(&a.gain));
        moves
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
