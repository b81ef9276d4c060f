//! Positions of any scoring ruleset, and the trees of scoring games, as the language plays them.

use super::position::{MAX_NAMED_MOVES, NOT_IN_TIME};
use super::{Action, Convention, Playable, Setup, Step, Value, Worth, Writer, standing};
use crate::Result;
use hanner::draw::{self, Picture};
use hanner::rules::{Diagram, ScoringMove, ScoringRuleset, Stroke};
use hanner::scoring::Form;
use hanner::search::{ScoreSearch, form_of};
use hanner::{Number, Pair, Player, budget};
use std::time::Duration;

/// A position of a scoring ruleset, with the points that Left is ahead already.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scored<P> {
    /// What is left to play.
    pub position: P,
    /// Left's points so far, less Right's.
    pub points: Number,
}

impl<P: ScoringRuleset + Send + Sync + 'static> Scored<P> {
    /// The position as a value, with the score level.
    pub fn start(position: P) -> Value {
        Value::position(Scored { position, points: Number::ZERO })
    }

    fn steps(&self, player: Player, moves: Vec<ScoringMove<P>>) -> Vec<Step> {
        let step = |ScoringMove { to, gain, again }| Step {
            label: self.position.move_name(&to),
            to: Value::position(Scored { position: to, points: &self.points + player.sign(gain) }),
            next: if again { player } else { !player },
            action: Action::Move,
        };
        moves.into_iter().map(step).collect()
    }
}

impl<P: ScoringRuleset + Send + Sync + 'static> Playable for Scored<P> {
    fn convention(&self) -> Convention {
        Convention::Scoring
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        writer.constructor(&self.position.call())?;
        writer.points(&self.points);
        Ok(())
    }

    fn worth(&self) -> Result<Worth> {
        Ok(Worth::Scoring(form_of(&self.position).plus(&self.points)))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(self.steps(player, self.position.moves(player)))
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut best = ScoreSearch::new().best_moves(&self.position, player);
        best.truncate(most);
        Ok(self.steps(player, best))
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let Some(parts) = self.position.split() else {
            return Ok(vec![Value::position(self.clone())]);
        };
        let points = (!self.points.is_zero()).then(|| self.points.clone().into());
        Ok(parts.into_iter().map(Scored::start).chain(points).collect())
    }

    fn absorb(&mut self, other: &Value) -> Result<bool> {
        let Some(points) = other.as_score() else { return Ok(false) };
        self.points += points;
        Ok(true)
    }

    fn stop(&self, player: Player) -> Result<Number> {
        Ok(&self.points + ScoreSearch::new().score(&self.position, player))
    }

    fn margin(&self) -> Option<Number> {
        self.position.is_impartial().then(|| ScoreSearch::new().score(&self.position, Player::Left))
    }

    fn board(&self) -> Option<String> {
        let board = self.position.diagram()?.to_text()?;
        Some(format!("{board}\n{}", standing(self, &self.points, "leads")))
    }

    fn setup(&self) -> Option<Setup> {
        let Diagram::Grid(rows) = self.position.diagram()? else { return None };
        Some(Setup { score: self.points.clone(), ..Setup::of(self.position.call().name, rows) })
    }

    fn strokes(&self, step: &Step) -> Vec<Stroke> {
        let Some(Scored { position: after, .. }) = step.to.position_of::<Self>() else {
            return Vec::new();
        };
        let diagrams = || self.position.diagram().zip(after.diagram());
        Stroke::or_from_diagrams(self.position.strokes(after), diagrams)
    }

    /// The board once for each player, with that player's best moves.
    fn picture(&self, patience: Duration) -> Result<Option<Picture>> {
        let diagram = self.position.diagram();
        let board = |p: Player, strokes: &[Stroke]| match &diagram {
            Some(diagram) => draw::diagram(diagram, p, strokes),
            None => Ok(Picture::table(&[vec![self.position.call().to_string().into()]], false)),
        };
        let best = || Pair::try_from_fn(|p| self.best_moves(p, usize::MAX));
        let Some(best) = budget::try_for(patience, best).transpose()? else {
            return Ok(Some(board(Player::Left, &[])?.captioned(NOT_IN_TIME)));
        };
        let panel = |p: Player| -> Result<Picture> {
            let names: Vec<&str> = best[p].iter().map(|step| &*step.label).collect();
            let caption = match names.len() {
                0 => format!("{p} has no move."),
                1..=MAX_NAMED_MOVES => format!("{p} does best with {}.", names.join(", ")),
                count => format!("{p} has {count} best moves."),
            };
            let strokes: Vec<Stroke> = best[p].iter().flat_map(|step| self.strokes(step)).collect();
            Ok(board(p, &strokes)?.captioned(&caption))
        };
        Ok(Some(Picture::row(Pair::try_from_fn(panel)?.0)))
    }
}

impl Playable for Form {
    fn convention(&self) -> Convention {
        Convention::Scoring
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        writer.value(&(*self).into())
    }

    fn worth(&self) -> Result<Worth> {
        Ok(Worth::Scoring(*self))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        let step = |&option: &Form| {
            let to = Value::from(option);
            Step { label: to.brief(), to, next: !player, action: Action::Move }
        };
        Ok(self.side(player).options().iter().map(step).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let is_best =
            |step: &Step| step.to.score(!player).is_ok_and(|score| score == self.score(player));
        Ok(Playable::moves(self, player)?.into_iter().filter(is_best).take(most).collect())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(vec![(*self).into()])
    }
}
