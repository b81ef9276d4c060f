//! What a game that is played for points must tell.

use super::{Call, Diagram, Stroke, stroke};
use crate::scoring::Form;
use crate::{Number, Player};
use std::fmt::Debug;
use std::hash::Hash;

/// A position of a game in which moves score points. Play ends when the mover has no move.
///
/// ```
/// use hanner::rules::{ScoringMove, ScoringRuleset};
/// use hanner::search::ScoreSearch;
/// use hanner::{Number, Player};
///
/// /// Take one or two stones. Taking one earns another turn, but no point.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Pile(u32);
///
/// impl ScoringRuleset for Pile {
///     fn moves(&self, _: Player) -> Vec<ScoringMove<Pile>> {
///         let take = |n: u32| ScoringMove { to: Pile(self.0 - n), gain: (n - 1).into(), again: n == 1 };
///         (1..=self.0.min(2)).map(take).collect()
///     }
/// }
///
/// assert_eq!(ScoreSearch::new().score(&Pile(7), Player::Left), Number::from(1));
/// ```
pub trait ScoringRuleset: Clone + Eq + Hash + Debug {
    /// The moves of `player`, the most promising first.
    fn moves(&self, player: Player) -> Vec<ScoringMove<Self>>;

    /// The least and the most that `player` can gain from here on, moving first, if that is known.
    fn bounds(&self, _player: Player) -> Option<[Number; 2]> {
        None
    }

    /// Whether both players always have the same moves, so that a position is searched only once.
    fn is_impartial(&self) -> bool {
        false
    }

    /// The independent parts, if it is known to have several.
    fn split(&self) -> Option<Vec<Self>> {
        None
    }

    /// Left's points less Right's when `player` starts, for rules that have tables of their own.
    fn score_by_own_solver(&self, _player: Player) -> Option<Number> {
        None
    }

    /// The game tree, by those tables.
    fn form_by_own_solver(&self) -> Option<Form> {
        None
    }

    /// The call that builds this position in the language.
    fn call(&self) -> Call {
        Call::opaque(format!("{self:?}"))
    }

    /// What the position looks like.
    fn diagram(&self) -> Option<Diagram> {
        None
    }

    /// How the move to `after` is drawn and clicked. With none, the two diagrams are compared.
    fn strokes(&self, _after: &Self) -> Vec<Stroke> {
        Vec::new()
    }

    /// What a player would call the move to `after`.
    fn move_name(&self, after: &Self) -> String {
        stroke::move_name(&self.strokes(after), &|| after.call())
    }
}

/// A move of a [`ScoringRuleset`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoringMove<P> {
    /// The position after it.
    pub to: P,
    /// The points that the mover gains.
    pub gain: Number,
    /// Whether the mover must move again.
    pub again: bool,
}
