//! The variables of each open page, and the cells that run in them.

use super::results;
use hanner::{Budget, Number, Player, Style, Thermograph, budget, draw};
use hanner_lang::{Answer, Error, Result, Script, Session};
use parking_lot::{Mutex, MutexGuard};
use serde::Deserialize;
use serde_json::{Value as Data, json};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// The page that has been idle for longest loses its variables.
const MAX_SHEETS: usize = 32;
const MAX_RESULTS: usize = 200;
const SLIDER_STEPS: i64 = 48;
/// How often a cell that waits for its turn looks at the budget.
const BETWEEN_POLLS: Duration = Duration::from_millis(20);

/// Source to run among a worksheet's variables.
#[derive(Deserialize)]
pub struct Cell {
    /// The page's name for this request, and so for the source in errors.
    pub job: String,
    sheet: String,
    source: String,
    /// For the slider: the tax, as an exact number.
    tax: Option<String>,
}

#[derive(Default)]
pub struct Sheets(Mutex<Vec<(String, Arc<Mutex<Session>>)>>);

impl Sheets {
    fn get(&self, name: &str) -> Arc<Mutex<Session>> {
        let mut sheets = self.0.lock();
        let known = sheets.iter().position(|sheet| sheet.0 == name).map(|i| sheets.remove(i));
        sheets.truncate(MAX_SHEETS - 1);
        sheets.insert(
            0,
            known.unwrap_or_else(|| (name.into(), Arc::new(Mutex::new(Session::sealed())))),
        );
        sheets[0].1.clone()
    }

    pub fn run(&self, cell: &Cell, budget: &Budget) -> Result<Data> {
        let sheet = self.get(&cell.sheet);
        let (mut session, mut script) =
            (turn_at(&sheet, budget)?, Script::from_text(&cell.job, &cell.source));
        let (mut shown, mut failure) = (Vec::new(), Data::Null);
        let mut show = |answer: Answer| {
            if shown.len() == MAX_RESULTS {
                return Err(Error::new(format!("a cell shows at most {MAX_RESULTS} results")));
            }
            results::result(answer.value).map(|result| shown.push(result))
        };
        while let Some((_, result)) = session.run_line(&mut script, budget, &mut show) {
            if let Err(error) = result {
                failure =
                    json!({ "message": error.to_string(), "extent": error.extent_in(&cell.job) });
                break;
            }
        }
        Ok(
            json!({ "results": shown, "error": failure, "names": session.names().collect::<Vec<_>>() }),
        )
    }

    /// A game's thermograph with a line at the tax, the game cooled by it, and the slider's taxes.
    pub fn cool(&self, cell: &Cell, budget: &Budget) -> Result<Data> {
        let sheet = self.get(&cell.sheet);
        let mut session = turn_at(&sheet, budget)?;
        let mut script = Script::from_text("input", &cell.source);
        let game = session
            .on_trial(|sheet| sheet.last_value(&mut script, budget))
            .map_err(|(_, error)| error)?;
        let solver = session.solver().clone();
        drop(session);
        let cool = || {
            let (walls, tax) =
                (game.to_thermograph()?, cell.tax.as_deref().unwrap_or("0").parse()?);
            Ok(json!({
                "svg": draw::thermographs(&[(walls, None)], Some(&tax)).to_svg(),
                "taxes": taxes(walls)?.iter().map(|tax| Style::Ascii.number(tax)).collect::<Vec<_>>(),
                "cooled": results::result(&game.cooled(&tax)?)?,
            }))
        };
        solver.enter(|| budget.run(cool))?
    }
}

/// Waits for the cell that is running, in a way that Stop can end.
fn turn_at<'a>(sheet: &'a Mutex<Session>, budget: &Budget) -> Result<MutexGuard<'a, Session>> {
    Ok(budget.run(|| {
        loop {
            if let Some(session) = sheet.try_lock_for(BETWEEN_POLLS) {
                return session;
            }
            budget::spend(usize::MAX);
        }
    })?)
}

/// Even steps to a little above the temperature, and each corner.
fn taxes(walls: Thermograph) -> Result<BTreeSet<Number>> {
    let temperature =
        if walls.temperature().is_positive() { walls.temperature().clone() } else { Number::ONE };
    let top = temperature * Number::dyadic(5, 2);
    let exponent = (top.to_f64() / SLIDER_STEPS as f64).log2().ceil().clamp(-1e3, 1e3);
    let step = Number::from(2).pow(&Number::from(exponent as i64))?;
    let even = (0..=SLIDER_STEPS).map(|i| &step * Number::from(i)).filter(|tax| *tax <= top);
    let corners = Player::BOTH.into_iter().flat_map(|p| walls.corners(p)).map(|(tax, _)| tax);
    Ok(even.chain(corners.filter(Number::is_positive)).collect())
}
