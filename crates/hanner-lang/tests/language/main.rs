//! The language, as a user types it.

mod cases;
mod census;
mod errors;
mod expressions;
mod files;
mod go;
mod interfaces;
mod library;
mod loops;
mod mutations;
mod notation;
mod own_games;
mod round_trip;

use hanner::{Budget, Style};
use hanner_lang::{Result, Script, Session};

/// What the last expression of `source` shows.
fn show_with(budget: &Budget, source: &str) -> Result<String> {
    let (mut session, mut script, mut shown) =
        (Session::new(), Script::from_text("input", source), String::new());
    let mut keep =
        |answer: hanner_lang::Answer| answer.value.show(Style::Ascii).map(|text| shown = text);
    while let Some((_, result)) = session.run_line(&mut script, budget, &mut keep) {
        result?;
    }
    Ok(shown)
}

fn show(source: &str) -> Result<String> {
    show_with(&Budget::new(), source)
}
