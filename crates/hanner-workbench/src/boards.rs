//! Boards that the page sets up and plays. It sends the start and the moves, so nothing is kept here.

use super::results;
use hanner::rules::{Square, Stroke};
use hanner::{Player, budget};
use hanner_lang::play::{self, Step};
use hanner_lang::{Error, PATIENCE, Result, Session, Value};
use serde::Deserialize;
use serde_json::{Value as Data, json};

/// A game on the page's board.
#[derive(Deserialize)]
pub struct Match {
    /// The page's name for this request.
    pub job: String,
    source: String,
    first: String,
    moves: Vec<String>,
    /// The side whose moves the engine makes.
    engine: Option<String>,
}

/// A game so far.
struct Play {
    position: Value,
    mover: Player,
    /// The cells that have been covered, and by whom. The position does not tell.
    covered: Vec<(Square, Player)>,
    /// All so far, and the present one last.
    turns: Vec<(Value, Player)>,
}

impl Play {
    fn strokes(&self, step: &Step) -> Vec<Stroke> {
        self.position.as_position().map_or_else(Vec::new, |position| position.strokes(step))
    }

    fn make(&mut self, step: Step) {
        for stroke in self.strokes(&step) {
            if let Stroke::Link(a, b) = stroke {
                self.covered.extend([(a, self.mover), (b, self.mover)]);
            }
        }
        self.turns.push((step.to.clone(), step.next));
        (self.position, self.mover) = (step.to, step.next);
    }

    fn cells(&self) -> Option<Vec<Vec<String>>> {
        Some(self.position.as_position()?.setup()?.cells)
    }

    /// Each order in which the cells of a move may be clicked, as rows and columns.
    fn clicks(&self, step: &Step, rows: usize) -> Vec<Vec<(usize, usize)>> {
        let (strokes, mut clicks) = (self.strokes(step), Vec::new());
        for stroke in &strokes {
            match *stroke {
                Stroke::Place(square) | Stroke::Shot(_, square) => clicks.push(square),
                Stroke::Link(a, b) | Stroke::Arrow(a, b) => clicks.extend([a, b]),
                Stroke::Vertex(_) | Stroke::Edge(..) | Stroke::Take { .. } => {}
            }
        }
        let clicks: Vec<_> = clicks.into_iter().filter_map(|square| square.place(rows)).collect();
        if let [Stroke::Link(..)] = strokes[..] {
            return vec![clicks.iter().rev().copied().collect(), clicks];
        }
        vec![clicks]
    }
}

impl Match {
    fn replay(&self) -> Result<Play> {
        let position = Session::sealed().eval_here(&self.source)?;
        let mover = Value::from(&*self.first).to_player()?;
        let turns = vec![(position.clone(), mover)];
        let mut play = Play { position, mover, covered: Vec::new(), turns };
        for label in &self.moves {
            let step = play::choices(&play.position, play.mover)?
                .into_iter()
                .find(|step| step.label == *label);
            play.make(step.ok_or_else(|| Error::new(format!("`{label}` is no move here")))?);
        }
        Ok(play)
    }

    pub(crate) fn board(&self) -> Result<Data> {
        let (mut play, mut replies) = (self.replay()?, Vec::new());
        while self.engine.as_deref() == Some(play.mover.letter())
            && play::draw_by_repetition(&play.turns)?.is_none()
            && let Some(step) = play::best_move(&play.position, play.mover)?
        {
            replies.push(step.label.clone());
            play.make(step);
        }
        let (mut result, cells) = (play::draw_by_repetition(&play.turns)?, play.cells());
        let mut choices = Vec::new();
        if result.is_none() {
            choices = play::choices(&play.position, play.mover)?;
            result =
                choices.is_empty().then(|| play::result(&play.position, play.mover)).transpose()?;
        }
        let rows = cells.as_ref().map_or(0, Vec::len);
        let owner = |&(square, owner): &(Square, Player)| json!({ "cell": square.place(rows), "side": owner.letter() });
        Ok(json!({
            "cells": cells,
            "owners": play.covered.iter().map(owner).collect::<Data>(),
            "mover": play.mover.letter(),
            "replies": replies,
            "choices": choices.iter().map(|step| &*step.label).collect::<Data>(),
            "clicks": choices.iter().map(|step| play.clicks(step, rows)).collect::<Vec<_>>(),
            "result": result,
        }))
    }

    pub(crate) fn advice(&self) -> Result<Data> {
        let play = self.replay()?;
        let (mut report, mut worths) = (play.position.analysis()?, Vec::new());
        // The page has the board already.
        if play.position.board().is_some() {
            report.blocks.remove(0);
        }
        let steps = play::choices(&play.position, play.mover).unwrap_or_default();
        let best = play::best_moves(&play.position, play.mover, usize::MAX).unwrap_or_default();
        budget::try_for(PATIENCE, || {
            worths.extend(steps.iter().map(|step| play::worth(step).ok()))
        });
        let rows = play.cells().map_or(0, |cells| cells.len());
        let row = |(i, step): (usize, &Step)| {
            Ok(json!({
                "label": step.label,
                "clicks": play.clicks(step, rows),
                "worth": worths.get(i).and_then(Option::as_ref).map(results::phrase).transpose()?,
                "best": best.iter().any(|other| other.label == step.label),
            }))
        };
        let moves = steps.iter().enumerate().map(row).collect::<Result<Data>>()?;
        Ok(json!({ "blocks": results::blocks(&report)?, "moves": moves }))
    }
}

pub(crate) fn open(name: &str, bytes: &[u8]) -> Result<Data> {
    let position = hanner_lang::from_bytes(name, bytes, None, None)?;
    let Some(setup) = position.as_position().and_then(|position| position.setup()) else {
        return Err(Error::new("this game has no board here"));
    };
    Ok(json!({
        "game": setup.game,
        "cells": setup.cells,
        "more": setup.more,
        "untilChanged": setup.until_changed,
        "score": setup.score.to_string(),
        "notes": setup.notes,
        "first": play::turn(&position).map(Player::letter),
    }))
}
