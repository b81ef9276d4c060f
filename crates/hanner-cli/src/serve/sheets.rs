//! The variables of each open page, and the cells that run in them.

use super::{Shared, results};
use axum::Json;
use axum::extract::State;
use hanner::{Budget, Number, Player, Stop, Style, budget, draw};
use hanner_lang::{Answer, Error, Script, Session};
use parking_lot::{Mutex, MutexGuard};
use serde::Deserialize;
use serde_json::{Value as Data, json};
use std::sync::Arc;
use std::time::Duration;

/// The page that has been idle for longest loses its variables.
const MAX_SHEETS: usize = 32;
const MAX_RESULTS: usize = 200;
const SLIDER_STEPS: i64 = 48;

#[derive(Default)]
pub struct Sheets(Mutex<Vec<(String, Arc<Mutex<Session>>)>>);

impl Sheets {
    fn get(&self, name: String) -> Arc<Mutex<Session>> {
        let mut sheets = self.0.lock();
        let known = sheets.iter().position(|sheet| sheet.0 == name).map(|i| sheets.remove(i));
        sheets.truncate(MAX_SHEETS - 1);
        sheets.insert(0, known.unwrap_or_else(|| (name, Arc::new(Mutex::new(Session::sealed())))));
        sheets[0].1.clone()
    }
}

/// Waits for the cell that is running, in a way that Stop can end.
fn turn_at<'a>(
    sheet: &'a Mutex<Session>,
    budget: &Budget,
) -> Result<MutexGuard<'a, Session>, Stop> {
    budget.run(|| {
        loop {
            if let Some(session) = sheet.try_lock_for(Duration::from_millis(20)) {
                return session;
            }
            budget::spend(usize::MAX);
        }
    })
}

#[derive(Deserialize)]
pub struct Cell {
    job: String,
    sheet: String,
    source: String,
    /// For the slider: the tax, as an exact number.
    tax: Option<String>,
}

pub async fn run(State(workbench): Shared, Json(cell): Json<Cell>) -> Json<Data> {
    let (sheet, name) = (workbench.sheets.get(cell.sheet), cell.job.clone());
    let work = move |budget: &Budget| {
        let (mut session, mut script) =
            (turn_at(&sheet, budget)?, Script::from_text(&name, &cell.source));
        let (mut shown, mut failure) = (Vec::new(), Data::Null);
        let mut show = |answer: Answer| match shown.len() {
            MAX_RESULTS => Err(Error::new(format!("a cell shows at most {MAX_RESULTS} results"))),
            _ => results::result(answer.value).map(|result| shown.push(result)),
        };
        while failure.is_null()
            && let Some((_, result)) = session.run_line(&mut script, budget, &mut show)
        {
            failure = result.err().map(|error| json!({ "message": error.to_string(), "extent": error.extent_in(&name) })).into();
        }
        Ok(
            json!({ "results": shown, "error": failure, "names": session.names().collect::<Vec<_>>() }),
        )
    };
    workbench.jobs.run(cell.job, work).await
}

/// A game's thermograph with a line at the tax, the game cooled by it, and the slider's taxes.
pub async fn cool(State(workbench): Shared, Json(cell): Json<Cell>) -> Json<Data> {
    let sheet = workbench.sheets.get(cell.sheet);
    let work = move |budget: &Budget| {
        let game = turn_at(&sheet, budget)?
            .on_trial(|sheet| {
                sheet.last_value(&mut Script::from_text("input", &cell.source), budget)
            })
            .map_err(|(_, error)| error)?;
        budget.run(|| {
            let (walls, tax) =
                (game.to_thermograph()?, cell.tax.as_deref().unwrap_or("0").parse::<Number>()?);
            let top = Some(walls.temperature().clone())
                .filter(Number::is_positive)
                .unwrap_or(Number::ONE)
                * Number::dyadic(5, 2);
            let step = Number::from(2).pow(&Number::from(
                (top.to_f64() / SLIDER_STEPS as f64).log2().ceil().clamp(-1e3, 1e3) as i64,
            ))?;
            let even =
                (0..=SLIDER_STEPS).map(|i| &step * Number::from(i)).filter(|tax| *tax <= top);
            let corners =
                Player::BOTH.into_iter().flat_map(|p| walls.corners(p)).map(|(tax, _)| tax);
            let taxes: std::collections::BTreeSet<Number> =
                even.chain(corners.filter(Number::is_positive)).collect();
            Ok(json!({
                "svg": draw::thermographs(&[(walls, None)], Some(&tax)).to_svg(),
                "taxes": taxes.iter().map(|tax| Style::Ascii.number(tax)).collect::<Vec<_>>(),
                "cooled": results::result(&game.cooled(&tax)?)?,
            }))
        })?
    };
    workbench.jobs.run(cell.job, work).await
}
