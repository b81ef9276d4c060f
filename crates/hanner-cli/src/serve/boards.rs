//! Boards that the page sets up and plays. It sends the start and the moves, so nothing is kept here.

use super::{Shared, results};
use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use hanner::{Budget, Player, Style, budget};
use hanner_lang::{Error, PATIENCE, Result, Script, Session, Value, play};
use serde::Deserialize;
use serde_json::{Value as Data, json};

#[derive(Deserialize)]
pub struct Match {
    job: String,
    source: String,
    first: String,
    moves: Vec<String>,
    /// The side whose moves the engine makes.
    engine: Option<String>,
}

impl Match {
    /// The position after the moves, and whose turn it is.
    fn replay(&self, budget: &Budget) -> Result<(Value, Player)> {
        let start = Session::sealed()
            .last_value(&mut Script::from_text("board", &self.source), budget)
            .map_err(|(_, error)| error)?;
        budget.run(|| {
            self.moves.iter().try_fold(
                (start, Value::from(&*self.first).to_player()?),
                |(position, mover), label| {
                    let step = play::choices(&position, mover)?
                        .into_iter()
                        .find(|step| step.label == *label);
                    step.map(|step| (step.to, step.next))
                        .ok_or_else(|| Error::new(format!("`{label}` is no move here")))
                },
            )
        })?
    }
}

/// The board and the moves to choose from, after any that are the engine's to make.
pub async fn board(State(workbench): Shared, Json(game): Json<Match>) -> Json<Data> {
    let job = game.job.clone();
    let work = move |budget: &Budget| {
        let ((mut position, mut mover), mut replies) = (game.replay(budget)?, Vec::new());
        budget.run(|| {
            while game.engine.as_deref() == Some(mover.letter()) && let Some(step) = play::best_move(&position, mover)? {
                replies.push(step.label);
                (position, mover) = (step.to, step.next);
            }
            let choices: Vec<String> = play::choices(&position, mover)?.into_iter().map(|step| step.label).collect();
            let result = choices.is_empty().then(|| play::result(&position, mover)).transpose()?;
            Ok(json!({ "cells": play::cells(&position), "mover": mover.letter(), "replies": replies, "choices": choices, "result": result }))
        })?
    };
    workbench.jobs.run(job, work).await
}

/// The report on the position, and what each move is worth.
pub async fn advice(State(workbench): Shared, Json(game): Json<Match>) -> Json<Data> {
    let job = game.job.clone();
    let work = move |budget: &Budget| {
        let (position, mover) = game.replay(budget)?;
        budget.run(|| {
            let (mut report, mut worths) = (position.analysis()?, Vec::new());
            // The page has the board already.
            report.blocks.drain(..usize::from(position.board().is_some()));
            let (steps, best) = (play::choices(&position, mover), play::best_moves(&position, mover, usize::MAX));
            let (steps, best) = (steps.unwrap_or_default(), best.unwrap_or_default());
            budget::try_for(PATIENCE, || worths.extend(steps.iter().map(|step| play::worth(&position, step).ok())));
            let row = |(i, step): (usize, &play::Step)| {
                let worth = worths.get(i).and_then(Option::as_ref).map(results::phrase).transpose()?;
                Ok(json!({ "label": step.label, "worth": worth, "best": best.iter().any(|other| other.label == step.label) }))
            };
            Ok(json!({ "blocks": results::blocks(&report)?, "moves": steps.iter().enumerate().map(row).collect::<Result<Data>>()? }))
        })?
    };
    workbench.jobs.run(job, work).await
}

/// The position in a file that was dropped on the page.
pub async fn open(State(workbench): Shared, headers: HeaderMap, bytes: Bytes) -> Json<Data> {
    let job = headers.get("job").and_then(|job| job.to_str().ok()).unwrap_or_default().to_owned();
    let work = move |budget: &Budget| {
        budget.run(|| {
            let position = hanner_lang::from_bytes("the file", &bytes, None, None)?;
            let (score, notes, more) = match &position {
                Value::Go(board) => {
                    let kos = board.kos().into_iter().map(|ko| board.name(ko.mouth));
                    let more = [board.scoring().to_string()].into_iter().chain(kos).collect();
                    (board.off_board().to_string(), board.assumptions.clone(), more)
                }
                _ => ("0".into(), Vec::new(), Vec::new()),
            };
            let (text, turn) = (position.to_text(Style::Ascii)?, play::turn(&position).map(Player::letter));
            Ok(json!({ "game": text.split('(').next(), "cells": play::cells(&position), "score": score, "first": turn, "notes": notes, "more": more }))
        })?
    };
    workbench.jobs.run(job, work).await
}
