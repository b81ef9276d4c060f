//! A Go board as a position of the language.

use super::lead::{lead, lead_range};
use super::report::{report, studied};
use super::{annotate, hindsight, review, write};
use crate::Result;
use crate::value::{
    Action, Convention, Playable, Report, Setup, Step, Value, Worth, Writer, only_score,
};
use hanner::draw::Picture;
use hanner::games::go::{self, Go, Scoring};
use hanner::rules::Square;
use hanner::search::Endgame;
use hanner::{Game, Number, Outcome, Pair, Player, Thermograph, budget};
use std::time::Duration;

impl From<Go> for Value {
    fn from(board: Go) -> Value {
        Value::position(board)
    }
}

/// `None` is a pass.
fn stone(board: &Go, player: Player, point: Option<usize>) -> Option<Step> {
    budget::spend(board.points().len());
    let (rows, columns) = board.size();
    let (label, action) = match point {
        Some(point) => {
            (board.name(point), Action::At(Square::at(rows, (point / columns, point % columns))))
        }
        None => ("pass".into(), Action::Pass),
    };
    Some(Step { label, to: board.after(player, point)?.into(), next: !player, action })
}

/// The values of the regions, and the score.
fn values(board: &Go) -> Result<Endgame> {
    let mut values = board.solved()?.endgame()?;
    values.0.push(Game::number(&board.score)?);
    Ok(values)
}

fn ko_names(board: &Go) -> Vec<String> {
    board.kos().iter().map(|ko| board.name(ko.mouth)).collect()
}

impl Playable for Go {
    fn convention(&self) -> Convention {
        Convention::Endgame
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        let kos = ko_names(self);
        let mut record: Vec<Value> = self.turn.into_iter().map(Value::from).collect();
        if let Some((made, all)) = self.moves {
            record.extend([made.into(), all.into()]);
        }
        let later = self.hindsight.as_ref().filter(|_| writer.is_full);
        let arguments = [
            (true, self.to_line().into()),
            (self.scoring() != Scoring::default(), self.scoring().to_string().into()),
            (!kos.is_empty(), kos.join(" ").into()),
            (!self.assumptions.is_empty(), self.assumptions.iter().cloned().collect()),
            (writer.is_full && self.turn.is_some(), record.into_iter().collect()),
            (later.is_some(), later.map_or("".into(), |later| hindsight::to_value(self, later))),
        ];
        let needed = arguments.iter().rposition(|(is_needed, _)| *is_needed).map_or(0, |i| i + 1);
        writer.call("go", arguments.into_iter().take(needed).map(|(_, argument)| argument))?;
        writer.points(&self.off_board());
        Ok(())
    }

    fn worth(&self) -> Result<Worth> {
        Ok(Worth::Normal(self.solved()?.value()?))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok((0..self.points().len()).filter_map(|point| stone(self, player, Some(point))).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut points = self.solved()?.best_points(player, most);
        points.sort_unstable();
        Ok(points.into_iter().filter_map(|point| stone(self, player, Some(point))).collect())
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        let solved = self.solved()?;
        Ok(if solved.is_settled() {
            None
        } else {
            stone(self, player, solved.best_points(player, 1).pop())
        })
    }

    /// The game is over when every region is settled.
    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        let choices = self.moves(player)?.into_iter().chain(stone(self, player, None));
        Ok(if self.solved()?.is_settled() { Vec::new() } else { choices.collect() })
    }

    /// A position can come back by passes, or round several kos.
    fn may_repeat(&self) -> bool {
        true
    }

    fn has_kos(&self) -> bool {
        true
    }

    fn turn(&self) -> Option<Player> {
        self.turn
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let mut parts: Vec<Value> =
            self.areas().into_iter().map(|points| self.only(&points).into()).collect();
        if !self.score.is_zero() {
            parts.push(self.score.clone().into());
        }
        Ok(parts)
    }

    fn absorb(&mut self, other: &Value) -> Result<bool> {
        if let Value::Number(points) = other {
            self.score += points;
        } else if let Some(other) = other.position_of() {
            *self = self.beside(other)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn negated(&self) -> Result<Value> {
        Ok((-self.clone()).into())
    }

    fn equals(&self, other: &Value) -> Result<Option<bool>> {
        Ok(other.position_of().is_some_and(|other| self.plays_like(other)).then_some(true))
    }

    fn stop(&self, player: Player) -> Result<Number> {
        only_score(self.stop_range(player)?)
    }

    fn stop_range(&self, player: Player) -> Result<[Number; 2]> {
        let [high, low] = self.scores(player)?.0;
        Ok([low, high])
    }

    fn mean(&self) -> Result<Number> {
        Ok(Go::mean(self)?)
    }

    fn temperature(&self) -> Result<Number> {
        Ok(Go::temperature(self)?)
    }

    fn thermograph(&self) -> Result<Thermograph> {
        Ok(Go::thermograph(self)?)
    }

    fn with_komaster(&self, komaster: Player) -> Option<Value> {
        let mut board = self.clone();
        board.komaster = Some(komaster);
        Some(board.into())
    }

    fn bound(&self, winner: Player) -> Result<Option<Game>> {
        Ok(Some(
            self.solved()?.bound(winner).0.into_iter().sum::<Game>() + Game::number(&self.score)?,
        ))
    }

    fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(Some(values(self)?.outcome()))
    }

    fn residue(&self) -> Result<Option<Game>> {
        Ok(Some(values(self)?.residue()))
    }

    fn player_name(&self, player: Player) -> String {
        go::colour(player).into()
    }

    fn board(&self) -> Option<String> {
        let (text, score) = (self.to_text(), self.off_board());
        Some(if score.is_zero() {
            text
        } else {
            format!("{text}\n\nOff the board: {}", lead(&score))
        })
    }

    fn verdict(&self, mover: Player) -> Result<Option<String>> {
        let [low, high] = self.stop_range(mover)?;
        Ok((low != high)
            .then(|| format!("A ko decides between {} and {}.", lead(&low), lead(&high))))
    }

    fn setup(&self) -> Option<Setup> {
        // The editor has no walls but stones, which count by area.
        let line = self.to_line().replace('+', "X").replace('-', "O");
        Some(Setup {
            more: vec![self.scoring().to_string()],
            until_changed: ko_names(self),
            score: &self.score - Go::parse(&line).ok()?.scored_by(self.scoring()).score,
            notes: self.assumptions.clone(),
            ..Setup::of("go", line.split('/').map(str::chars))
        })
    }

    fn picture(&self, patience: Duration) -> Result<Option<Picture>> {
        let board = studied(self)?;
        let regions = board.regions(patience.min(crate::PATIENCE) / 2);
        let play = || {
            let solved = board.solved_by(&regions)?;
            let best = |p| {
                if solved.is_settled() { Vec::new() } else { solved.best_points(p, usize::MAX) }
            };
            let [black, white] = Player::BOTH.map(|p| lead_range(solved.scores(p)));
            Some(go::picture(&board, &regions, &Pair::from_fn(best)).captioned(&format!(
                "Black first (blue rings): {black}. White first (red rings): {white}."
            )))
        };
        let played = budget::try_for(patience / 2, play).flatten();
        Ok(Some(played.unwrap_or_else(|| go::picture(&board, &regions, &Pair::default()))))
    }

    fn report(&self) -> Result<Option<Report>> {
        Ok(Some(report(self)?.report))
    }

    fn to_sgf(&self) -> Result<Option<String>> {
        write::sgf(self).map(Some)
    }

    fn annotate(&self, name: &str, record: &[u8]) -> Result<Option<Vec<u8>>> {
        annotate::annotated(self, &review::Review::of(self)?, name, record).map(Some)
    }
}
