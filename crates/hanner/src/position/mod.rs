//! Positions: games that keep their moves.

mod impartial;
mod part;
mod progress;
mod repeating;

use crate::error::{Result, undefined};
use crate::rules::{Ruleset, Signed, Stroke};
use crate::search::Convention;
use crate::{Game, Number, Outcome, Pair, Player, budget};
use impartial::Impartial;
use part::Oracle;
use smallvec::SmallVec;
use std::ops::Neg;

pub use part::Part;

/// A sum of positions of any rulesets, and of a plain value. `==` tells whether two are the same
/// position, not whether they have the same value.
///
/// ```
/// use hanner::rules::board::Cells;
/// use hanner::games::{domineering::domineering, heaps::nim};
/// use hanner::{Outcome, Player};
///
/// let mut sum = domineering(&Cells::filled(2, 2, '.')?);
/// sum.add(&nim(&[1]))?;
/// assert_eq!(sum.value()?.to_string(), "+-(1*)");
/// assert_eq!(sum.outcome(), Outcome::Next);
/// assert_eq!(sum.winning_moves(Player::Left, usize::MAX).len(), 2);
/// # Ok::<(), hanner::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    parts: SmallVec<[Signed<Part>; 1]>,
    /// `None` if no value was added. One that is 0 may stand for moves, which misère play needs.
    rest: Option<Game>,
}

/// A move in a [`Position`].
#[derive(Clone, Debug)]
pub struct Move {
    /// The index of the part that it is made in; `None` for the plain value.
    pub part: Option<usize>,
    /// The position after it.
    pub to: Position,
}

impl From<Game> for Position {
    fn from(value: Game) -> Position {
        Position { parts: SmallVec::new(), rest: Some(value) }
    }
}

impl Neg for Position {
    type Output = Position;

    fn neg(mut self) -> Position {
        self.parts.iter_mut().for_each(|part| part.negated ^= true);
        Position { rest: self.rest.map(Neg::neg), ..self }
    }
}

impl Position {
    /// A position of one ruleset.
    #[inline]
    pub fn new(position: impl Ruleset) -> Position {
        Position { parts: SmallVec::from_buf([Signed::plain(Part::new(position))]), rest: None }
    }

    /// The summands that have moves of their own.
    pub fn parts(&self) -> &[Signed<Part>] {
        &self.parts
    }

    /// The plain value that was added to them.
    pub fn rest(&self) -> Game {
        self.rest.unwrap_or_default()
    }

    /// Whether a plain value was added, even one that is 0.
    pub fn has_rest(&self) -> bool {
        self.rest.is_some()
    }

    /// Who wins, if this is a game with a goal.
    #[inline]
    fn outcome_by_goal(&self) -> Option<Outcome> {
        let [only] = &self.parts[..] else { return None };
        let outcome = only.position.outcome_by_goal()?;
        Some(Outcome::from_first_player_wins(Pair::from_fn(|p| {
            outcome.is_won_by_first(only.role(p))
        })))
    }

    /// Whether the last move decides the game, as it must for a value or a sum.
    #[inline]
    pub fn has_value(&self) -> bool {
        self.outcome_by_goal().is_none()
    }

    #[inline]
    fn require_value(&self) -> Result<()> {
        if self.has_value() {
            return Ok(());
        }
        undefined(
            "this game is won by reaching a goal, not by the last move, so it has no value and cannot be added; ask for its `outcome` or `best_moves`",
        )
    }

    /// Lays `other` beside this position.
    pub fn add(&mut self, other: &Position) -> Result<()> {
        self.require_value().and(other.require_value())?;
        if self.parts.len() + other.parts.len() > self.parts.capacity() {
            budget::reserve::<[Signed<Part>; 2]>(self.parts.len() + other.parts.len());
        }
        self.rest = self.rest.into_iter().chain(other.rest).reduce(|a, b| a + b);
        self.parts.extend(other.parts.iter().cloned());
        Ok(())
    }

    /// So many copies side by side.
    pub fn repeated(&self, copies: usize) -> Result<Position> {
        self.require_value()?;
        let count = self.parts.len().saturating_mul(copies);
        budget::reserve::<Signed<Part>>(count);
        let parts = self.parts.iter().cycle().take(count).cloned().collect();
        let rest = self.rest.map(|rest| rest.times(&Number::from(copies))).transpose()?;
        Ok(Position { parts, rest })
    }

    /// The value, if that is a short game. [`loopy_value`](Self::loopy_value) gives any.
    #[inline]
    pub fn value(&self) -> Result<Game> {
        self.require_value()?;
        if !self.is_sure_to_end() {
            return self.loopy_value()?.as_short().map_or_else(
                || {
                    undefined(
                        "the value of this position is loopy, and a short game is needed here",
                    )
                },
                Ok,
            );
        }
        Ok(self
            .parts
            .iter()
            .map(|part| part.signed(part.position.value()))
            .chain(self.rest)
            .reduce(|a, b| a + b)
            .unwrap_or_default())
    }

    /// The value of `self : branch`, in which any move of this position removes the branch.
    pub fn ordinal_sum(&self, branch: Game) -> Result<Game> {
        self.require_value()?;
        let options =
            Pair::try_from_fn(|p| self.moves(p).iter().map(|step| step.to.value()).collect())?;
        Ok(Game::ordinal_sum_on(&options, branch))
    }

    /// The position in which both players have both players' moves.
    pub fn impartial(&self) -> Result<Position> {
        self.require_value()?;
        if self.rest().as_nimber().is_none() || self.has_loopy_value() {
            return undefined(
                "a plain value has forgotten the real moves, so only a position can be made impartial",
            );
        }
        let part = |part: &Signed<Part>| {
            let own = part.position.clone();
            Signed::plain(if own.is_impartial() { own } else { Part::new(Impartial(own)) })
        };
        Ok(Position { parts: self.parts.iter().map(part).collect(), rest: self.rest })
    }

    /// The independent regions, where they lie. Those in which nobody can move are left out.
    pub fn regions(&self) -> Vec<Position> {
        let mut regions = Vec::new();
        for part in &self.parts {
            part.position.split(|region| {
                regions
                    .push(Position { parts: SmallVec::from_buf([part.with(region)]), rest: None })
            });
        }
        regions.extend(self.rest.filter(|&rest| rest != Game::zero()).map(Position::from));
        regions
    }

    fn oracle(&self, convention: Convention) -> Oracle {
        let effort = |part: &&Signed<Part>| match self.parts.len() {
            1 => None,
            _ => (convention == Convention::Normal && !part.position.is_cheap())
                .then(|| part.position.size()),
        };
        match self.parts.iter().max_by_key(effort) {
            Some(part) => part.position.oracle(convention),
            None => Box::new(move |_, rest, mover| {
                convention == Convention::Misere || rest.outcome().is_won_by_first(mover)
            }),
        }
    }

    fn searched_outcome(&self, convention: Convention) -> Outcome {
        let wins = self.oracle(convention);
        let left = wins(&self.parts, self.rest(), Player::Left);
        let is_impartial = self.rest().as_nimber().is_some()
            && self.parts.iter().all(|part| part.position.is_impartial());
        Outcome::from_first_player_wins(Pair::new(
            left,
            if is_impartial { left } else { wins(&self.parts, self.rest(), Player::Right) },
        ))
    }

    /// Who wins. This is usually far quicker than the value.
    pub fn outcome(&self) -> Outcome {
        self.outcome_by_goal().unwrap_or_else(|| {
            let is_sum = self.parts.len() > 1 || self.rest() != Game::zero();
            let short = self.if_short(is_sum, || self.searched_outcome(Convention::Normal));
            short.unwrap_or_else(|| self.loopy_outcome())
        })
    }

    /// Who wins if the player who moves last loses.
    pub fn misere_outcome(&self) -> Result<Outcome> {
        self.require_value()?;
        if self.has_rest() || self.has_loopy_value() {
            return undefined(
                "misère play needs the real moves, which a plain value has forgotten, even if it is 0; use positions such as `nim(2)`, and `nim()` for the empty game",
            );
        }
        let parts: Vec<&Part> = self.parts.iter().map(|part| &part.position).collect();
        if parts.iter().all(|part| part.is_impartial())
            && let Some(outcome) = Part::misere_outcome_by_theorem(&parts)
        {
            return Ok(outcome);
        }
        Ok(self.searched_outcome(Convention::Misere))
    }

    fn moved(&self, index: usize, after: Part) -> Move {
        budget::spend(self.parts.len());
        let mut to = self.clone();
        to.parts[index].position = after;
        Move { part: Some(index), to }
    }

    fn moves_in(&self, index: usize, player: Player) -> impl Iterator<Item = Move> {
        let part = &self.parts[index];
        part.position
            .moves(part.role(player))
            .into_iter()
            .map(move |after| self.moved(index, after))
    }

    fn moves_in_rest(&self, player: Player) -> Vec<Move> {
        // An option that is 0 is the empty game itself.
        let step = |&option: &Game| {
            let rest = (option != Game::zero()).then_some(option);
            Move { part: None, to: Position { parts: self.parts.clone(), rest } }
        };
        self.rest().options(player).iter().map(step).collect()
    }

    /// The moves of `player`, part by part.
    pub fn moves(&self, player: Player) -> Vec<Move> {
        (0..self.parts.len())
            .flat_map(|index| self.moves_in(index, player))
            .chain(self.moves_in_rest(player))
            .collect()
    }

    /// The first of those moves, without building the others.
    pub fn first_move(&self, player: Player) -> Option<Move> {
        (0..self.parts.len())
            .find_map(|index| self.moves_in(index, player).next())
            .or_else(|| self.moves_in_rest(player).into_iter().next())
    }

    /// The first `most` of the moves with which `player` wins. Where play can repeat, they are only those
    /// that bring the win nearer.
    pub fn winning_moves(&self, player: Player, most: usize) -> Vec<Move> {
        self.if_short(true, || self.searched_moves(player, most)).unwrap_or_else(|| {
            let wins = self.loopy_outcome().is_won_by_first(player);
            if wins { self.loopy_moves(player, most) } else { Vec::new() }
        })
    }

    /// The same or, if `player` can only draw, the moves that hold the draw.
    pub fn best_moves(&self, player: Player, most: usize) -> Vec<Move> {
        self.if_short(true, || self.searched_moves(player, most)).unwrap_or_else(|| {
            let loses = self.loopy_outcome().winner(player) == Some(!player);
            if loses { Vec::new() } else { self.loopy_moves(player, most) }
        })
    }

    /// The move of perfect play, if `player` has a move.
    pub fn best_move(&self, player: Player) -> Option<Move> {
        let best = self.if_short(true, || self.searched_moves(player, 1));
        best.unwrap_or_else(|| self.loopy_moves(player, 1))
            .pop()
            .or_else(|| self.first_move(player))
    }

    fn searched_moves(&self, player: Player, most: usize) -> Vec<Move> {
        let wins = self.oracle(Convention::Normal);
        let is_winning = |step: &Move| !wins(&step.to.parts, step.to.rest(), !player);
        // A theorem about one part needs the value of all the others.
        let values: Option<Vec<Game>> = self
            .parts
            .iter()
            .map(|part| Some(part.signed(part.position.value_by_theorem()?)))
            .collect();
        let total =
            values.as_ref().map(|values| values.iter().copied().sum::<Game>() + self.rest());
        let in_part = |(index, part): (usize, &'_ Signed<Part>)| {
            let others = if self.parts.len() == 1 {
                Some(self.rest())
            } else {
                total.zip(values.as_ref()).map(|(total, values)| total - values[index])
            };
            let position = &self.parts[index].position;
            let moves: Box<dyn Iterator<Item = Move>> = match others
                .and_then(|others| position.winning_moves(part.role(player), part.signed(others)))
            {
                Some(winning) => Box::new(winning.map(move |after| self.moved(index, after))),
                None => Box::new(self.moves_in(index, player).filter(is_winning)),
            };
            moves
        };
        let in_rest =
            std::iter::once_with(|| self.moves_in_rest(player)).flatten().filter(is_winning);
        self.parts.iter().enumerate().flat_map(in_part).chain(in_rest).take(most).collect()
    }

    /// How a move is drawn on the diagram of its part.
    pub fn strokes(&self, step: &Move) -> Vec<Stroke> {
        let Some(i) = step.part else { return Vec::new() };
        let (before, after) = (&self.parts[i].position, &step.to.parts[i].position);
        Stroke::or_from_diagrams(before.strokes(after), || before.diagram().zip(after.diagram()))
    }

    /// What a player would call a move of this position. In a sum, it starts with the part's number.
    pub fn move_name(&self, step: &Move) -> String {
        let name = match step.part {
            Some(i) => self.parts[i].position.move_name(&step.to.parts[i].position),
            None => step.to.rest().to_string(),
        };
        match self.parts.len() + usize::from(self.rest() != Game::zero()) {
            1 => name,
            count => format!("{}:{name}", step.part.map_or(count, |i| i + 1)),
        }
    }
}
