//! The workbench: its page, and the answers to the page's requests. How they travel is the caller's affair.
//!
//! ```
//! use hanner::Budget;
//! use hanner_workbench::{Request, Workbench};
//!
//! let cell = serde_json::from_str(r#"{"sheet": "a", "job": "1", "source": "mean({2|0})"}"#)?;
//! let response = Workbench::default().answer(Request::Run(cell), &Budget::new());
//! assert_eq!(response["results"][0]["copies"]["text"], "1");
//! # Ok::<(), serde_json::Error>(())
//! ```

#![warn(clippy::wildcard_enum_match_arm)]

mod boards;
mod catalogue;
mod page;
mod results;
mod sheets;

use hanner::{Budget, Solver};
use hanner_lang::Error;
use serde_json::json;

pub use boards::Match;
pub use page::{File, files};
pub use sheets::Cell;

/// What the page gets back: JSON, which is `{"error": {"message": ...}}` after a failure.
pub type Response = serde_json::Value;

/// What the page asks.
pub enum Request {
    /// The built-ins, the games' editors and the studies.
    Catalogue,
    /// The results of a worksheet's cell.
    Run(Cell),
    /// A game's thermograph, and the game cooled by a tax.
    Cool(Cell),
    /// The board and the moves to choose from, after any that are the engine's to make.
    Board(Match),
    /// The report on the position, and what each move is worth.
    Advice(Match),
    /// The position in a file that was dropped on the page: its name and its content.
    Open(String, Vec<u8>),
}

/// What lasts from one request to the next. Threads may share it.
#[derive(Default)]
pub struct Workbench {
    sheets: sheets::Sheets,
    /// The tables of the boards. Each worksheet has its own.
    solver: Solver,
}

impl Workbench {
    /// Answers within `budget`, through which another thread can watch or cancel the work.
    pub fn answer(&self, request: Request, budget: &Budget) -> Response {
        let answer = match request {
            Request::Catalogue => Ok(catalogue::catalogue()),
            Request::Run(cell) => self.sheets.run(&cell, budget),
            Request::Cool(cell) => self.sheets.cool(&cell, budget),
            Request::Board(game) => self.on_board(budget, || game.board()),
            Request::Advice(game) => self.on_board(budget, || game.advice()),
            Request::Open(name, bytes) => self.on_board(budget, || boards::open(&name, &bytes)),
        };
        answer.unwrap_or_else(|error| failure(&error))
    }

    fn on_board(
        &self,
        budget: &Budget,
        work: impl FnOnce() -> Result<Response, Error>,
    ) -> Result<Response, Error> {
        self.solver.enter(|| budget.run(work))?
    }
}

/// The response that reports an error.
pub fn failure(error: &Error) -> Response {
    json!({ "error": { "message": error.to_string() } })
}
