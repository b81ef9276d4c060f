//! Sums of positions of any normal-play rulesets, as the language sees them.

use super::{Action, Convention, Playable, Setup, Step, Value, Worth, Writer};
use crate::Result;
use hanner::draw::{self, Picture};
use hanner::normal::Summands;
use hanner::position::Move;
use hanner::rules::{Diagram, Ruleset, Stroke};
use hanner::{Game, Loopy, Number, Outcome, Pair, Player, Position, budget};
use std::time::Duration;

/// A caption names no more moves than this.
pub(super) const MAX_NAMED_MOVES: usize = 12;
pub(super) const NOT_IN_TIME: &str = "The best moves were not found in time.";

/// A loopy value is a position only while it is played.
fn plain(position: Position) -> Value {
    position.as_value().map_or_else(|| position.into(), Value::from)
}

fn steps(position: &Position, player: Player, moves: impl IntoIterator<Item = Move>) -> Vec<Step> {
    let step = |step: Move| {
        budget::tick();
        let label = position.move_name(&step);
        Step { label, to: plain(step.to), next: !player, action: Action::Move }
    };
    moves.into_iter().map(step).collect()
}

/// The values of the regions. Those of a few parts are added up, which is quicker.
fn terms(position: &Position) -> Result<Option<Summands>> {
    let values = || position.regions().iter().map(|region| Ok(region.value()?)).collect();
    let is_short =
        |region: &Position| region.loopy_value().is_ok_and(|own| own.as_short().is_some());
    let are_short = || position.is_sure_to_end() || position.regions().iter().all(is_short);
    (position.parts().len() > 2 && are_short()).then(values).transpose()
}

impl Playable for Position {
    fn convention(&self) -> Convention {
        Convention::Normal
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        for (i, part) in self.parts().iter().enumerate().take(writer.room) {
            writer.push(match (i, part.negated) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            });
            match part.position.downcast::<Loopy>() {
                Some(&value) => {
                    writer.push("(");
                    writer.value(&value.into())?;
                    writer.push(")");
                }
                None => budget::deeper(|| writer.constructor(&part.position.call()))?,
            }
        }
        if self.has_rest() {
            writer.push(" + ");
            writer.value(&self.rest().into())?;
        }
        Ok(())
    }

    fn worth(&self) -> Result<Worth> {
        Ok(self.loopy_value()?.into())
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(steps(self, player, self.moves(player)))
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        Ok(steps(self, player, self.best_moves(player, most)))
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        Ok(steps(self, player, self.best_move(player)).pop())
    }

    fn may_repeat(&self) -> bool {
        !self.is_sure_to_end()
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(self.regions().into_iter().map(plain).collect())
    }

    fn absorb(&mut self, other: &Value) -> Result<bool> {
        match other.convention() {
            None | Some(Convention::Normal) => self.add(&other.to_position()?)?,
            Some(Convention::Endgame | Convention::Scoring) => return Ok(false),
        }
        Ok(true)
    }

    fn negated(&self) -> Result<Value> {
        Ok((-self.clone()).into())
    }

    fn times(&self, copies: &Number) -> Result<Value> {
        if copies.is_zero() && self.has_value() {
            return Ok(hanner::games::empty().into());
        }
        let copied = self.repeated(Value::from(copies.abs()).to_count()?)?;
        Ok(if copies.is_negative() { -copied } else { copied }.into())
    }

    /// A game with no value equals only itself.
    fn equals(&self, _: &Value) -> Result<Option<bool>> {
        Ok(if self.has_value() { None } else { Some(false) })
    }

    fn mean(&self) -> Result<Number> {
        terms(self)?.map_or_else(|| Ok(self.worth()?.mean()?), |terms| Ok(terms.mean()))
    }

    fn temperature(&self) -> Result<Number> {
        terms(self)?.map_or_else(|| Ok(self.worth()?.temperature()?), |terms| Ok(terms.frozen().0))
    }

    fn residue(&self) -> Result<Option<Game>> {
        Ok(terms(self)?.map(|terms| terms.frozen().1))
    }

    fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(Some(self.outcome()))
    }

    fn board(&self) -> Option<String> {
        let boards: Vec<_> =
            self.parts().iter().map(|part| part.position.diagram()?.to_text()).collect();
        if boards.iter().all(Option::is_none) {
            return None;
        }
        let is_sum = boards.len() > 1 || self.rest() != Game::zero() || self.parts()[0].negated;
        let shown = self.parts().iter().zip(boards).enumerate().map(|(i, (part, board))| {
            let (call, sign) = (part.position.call(), if part.negated { "minus " } else { "" });
            match board {
                Some(board) if is_sum => format!("{}: {sign}{}\n{board}", i + 1, call.title()),
                Some(board) => board,
                None if let Some(value) = part.position.downcast::<Loopy>() => {
                    format!("{}: {sign}{value}", i + 1)
                }
                None => format!("{}: {sign}{call}", i + 1),
            }
        });
        let rest = (self.rest() != Game::zero())
            .then(|| format!("{}: {}", self.parts().len() + 1, self.rest()));
        Some(shown.chain(rest).collect::<Vec<_>>().join("\n\n"))
    }

    fn setup(&self) -> Option<Setup> {
        let [only] = self.parts() else { return None };
        let Diagram::Grid(rows) = only.position.diagram()? else { return None };
        Some(Setup::of(only.position.call().name, rows))
    }

    fn strokes(&self, step: &Step) -> Vec<Stroke> {
        match (self.parts(), step.to.position_of::<Position>()) {
            ([_], Some(to)) => self.strokes(&Move { part: Some(0), to: to.clone() }),
            _ => Vec::new(),
        }
    }

    /// The board once for each player, with that player's best moves.
    fn picture(&self, patience: Duration) -> Result<Option<Picture>> {
        let best = || {
            let moves = Pair::from_fn(|p| self.best_moves(p, usize::MAX));
            let draws = |p| !self.is_sure_to_end() && self.outcome().winner(p).is_none();
            (moves, Pair::from_fn(draws))
        };
        let Some((moves, draws)) = budget::try_for(patience, best) else {
            return Ok(Some(draw::position(self, Player::Left, &[])?.captioned(NOT_IN_TIME)));
        };
        let names: Pair<Vec<String>> =
            Pair::from_fn(|p| moves[p].iter().map(|step| self.move_name(step)).collect());
        let panel = |p: Player, who: &str| -> Result<Picture> {
            let (verb, kind) = if draws[p] { ("draws", "drawing") } else { ("wins", "winning") };
            let caption = match names[p].len() {
                0 => format!("{who} loses moving first."),
                1..=MAX_NAMED_MOVES => format!("{who} {verb} with {}.", names[p].join(", ")),
                count => format!("{who} has {count} {kind} moves."),
            };
            Ok(draw::position(self, p, &moves[p])?.captioned(&caption))
        };
        if names[Player::Left] == names[Player::Right]
            && draws[Player::Left] == draws[Player::Right]
            && self.has_value()
        {
            return panel(Player::Left, "Either player").map(Some);
        }
        Ok(Some(Picture::row([panel(Player::Left, "Left")?, panel(Player::Right, "Right")?])))
    }
}
