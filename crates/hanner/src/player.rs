//! The two players, things that come one for each, and who wins.

use std::fmt;
use std::ops::{Index, IndexMut, Neg, Not};

/// Left likes positive values, Right negative ones. `!player` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The maximiser.
    Left,
    /// The minimiser.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// `value` as this player sees it: negated for Right.
    #[inline]
    pub fn sign<T: Neg<Output = T>>(self, value: T) -> T {
        match self {
            Player::Left => value,
            Player::Right => -value,
        }
    }

    /// The item that this player likes most.
    pub fn best<T: Ord>(self, items: impl IntoIterator<Item = T>) -> Option<T> {
        match self {
            Player::Left => items.into_iter().max(),
            Player::Right => items.into_iter().min(),
        }
    }

    /// The pair as it is for Left and exchanged for Right, which mirrors a rule stated for Left.
    #[inline]
    pub fn orient<T>(self, a: T, b: T) -> (T, T) {
        match self {
            Player::Left => (a, b),
            Player::Right => (b, a),
        }
    }

    /// `"L"` or `"R"`.
    pub fn letter(self) -> &'static str {
        if self == Player::Left { "L" } else { "R" }
    }
}

impl Not for Player {
    type Output = Player;

    #[inline]
    fn not(self) -> Player {
        if self == Player::Left { Player::Right } else { Player::Left }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Player::Left { "Left" } else { "Right" })
    }
}

/// One `T` for Left and one for Right, indexed by [`Player`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pair<T>(pub [T; 2]);

impl<T> Pair<T> {
    /// Left's, then Right's.
    pub const fn new(left: T, right: T) -> Self {
        Pair([left, right])
    }

    /// `own` for `player` and `other` for the opponent.
    pub fn with(player: Player, own: T, other: T) -> Self {
        Pair(player.orient(own, other).into())
    }

    /// Calls `f` for Left, then for Right.
    #[inline]
    pub fn from_fn(mut f: impl FnMut(Player) -> T) -> Self {
        Pair([f(Player::Left), f(Player::Right)])
    }

    /// Calls `f` for Left, then for Right, and stops at an error.
    pub fn try_from_fn<E>(mut f: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(Pair([f(Player::Left)?, f(Player::Right)?]))
    }

    /// Applies `f` to both.
    pub fn map<U>(self, f: impl FnMut(T) -> U) -> Pair<U> {
        Pair(self.0.map(f))
    }

    /// Left's, then Right's.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Player> for Pair<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for Pair<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// Who wins under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    Left,
    /// Right wins, whoever starts.
    Right,
    /// The player who starts wins.
    Next,
    /// The player who starts loses.
    Previous,
    /// Play goes on for ever, whoever starts.
    Draw,
    /// This player wins moving first. If the other starts, it is a draw.
    FirstOrDraw(Player),
    /// This player wins moving second, and draws moving first.
    SecondOrDraw(Player),
}

impl Outcome {
    /// The outcome, given whether each player wins when moving first, in a game without draws.
    #[inline]
    pub fn from_first_player_wins(wins: Pair<bool>) -> Outcome {
        Outcome::from_winners(Pair::from_fn(|p| Some(if wins[p] { p } else { !p })))
    }

    /// The outcome, given the winner when each player starts. `None` is a draw.
    #[inline]
    pub fn from_winners(winners: Pair<Option<Player>>) -> Outcome {
        use Player::{Left, Right};
        match winners.0 {
            [Some(Left), Some(Left)] => Outcome::Left,
            [Some(Right), Some(Right)] => Outcome::Right,
            [Some(Left), Some(Right)] => Outcome::Next,
            [Some(Right), Some(Left)] => Outcome::Previous,
            [None, None] => Outcome::Draw,
            [Some(p @ Left), None] | [None, Some(p @ Right)] => Outcome::FirstOrDraw(p),
            [Some(p @ Right), None] | [None, Some(p @ Left)] => Outcome::SecondOrDraw(p),
        }
    }

    /// Who wins if `first` starts. `None` is a draw.
    #[inline]
    pub fn winner(self, first: Player) -> Option<Player> {
        match self {
            Outcome::Left => Some(Player::Left),
            Outcome::Right => Some(Player::Right),
            Outcome::Next => Some(first),
            Outcome::Previous => Some(!first),
            Outcome::Draw => None,
            Outcome::FirstOrDraw(winner) => (winner == first).then_some(winner),
            Outcome::SecondOrDraw(winner) => (winner != first).then_some(winner),
        }
    }

    /// Whether `player` wins when moving first.
    #[inline]
    pub fn is_won_by_first(self, player: Player) -> bool {
        self.winner(player) == Some(player)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
            Outcome::Draw => "D",
            Outcome::FirstOrDraw(Player::Left) => "LD",
            Outcome::SecondOrDraw(Player::Left) => "DL",
            Outcome::SecondOrDraw(Player::Right) => "RD",
            Outcome::FirstOrDraw(Player::Right) => "DR",
        })
    }
}
