//! Runs scripts and prints what they give.

use crate::arguments::Options;
use crate::progress::ProgressLine;
use hanner::Budget;
use hanner_lang::output::error_json;
use hanner_lang::{Answer, Error, Script, Session, Value};
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

pub struct Runner {
    pub session: Session,
    pub budget: Budget,
    /// Whether a position is shown as its board, as at the prompt.
    pub shows_boards: bool,
    pub options: Options,
    progress: ProgressLine,
}

impl Runner {
    pub fn new(session: Session, options: Options) -> Runner {
        let budget = options.budget();
        Runner {
            session,
            progress: ProgressLine::new(&budget),
            budget,
            options,
            shows_boards: false,
        }
    }

    /// The value of a script's last expression. `None` after an error, which is reported.
    pub fn last_value(&mut self, mut script: Script) -> Option<Value> {
        self.session
            .last_value(&mut script, &self.budget)
            .inspect_err(|(line, error)| self.report(*line, error))
            .ok()
    }

    /// Forgets all variables, and makes `position` the only one.
    pub fn restart(&mut self, position: Value) {
        self.session = Session::new();
        self.session.define("position", position);
    }

    /// Makes a file's content within the budget. `None` after an error, which is reported.
    pub fn content(&self, make: impl FnOnce() -> hanner_lang::Result<Vec<u8>>) -> Option<Vec<u8>> {
        self.compute(make).inspect_err(|error| self.report(1, error)).ok()
    }

    /// Does `work` within the budget.
    pub fn compute<T>(
        &self,
        work: impl FnOnce() -> hanner_lang::Result<T>,
    ) -> hanner_lang::Result<T> {
        let result = self.session.solver().enter(|| self.budget.run(work));
        self.progress.hidden(|| {});
        result?
    }

    pub fn report(&self, line: usize, error: &Error) {
        self.progress.hidden(|| report(&self.options, line, error));
    }

    /// Whether every line succeeded.
    pub fn run(&mut self, mut script: Script) -> bool {
        let Runner { session, budget, options, progress, shows_boards } = self;
        let started = Instant::now();
        let mut show = |Answer { line, value }: Answer| {
            let text = match options {
                Options { json: true, .. } => value.to_json(line, options.style)?.to_string(),
                Options { csv: true, .. } => value.to_csv(options.style)?,
                _ if *shows_boards && let Some(board) = value.board() => board,
                _ => value.show(options.style)?,
            };
            progress.hidden(|| print_line(&text));
            Ok(())
        };
        let mut succeeded = true;
        while let Some((line, result)) = session.run_line(&mut script, budget, &mut show) {
            let Err(error) = result else { continue };
            progress.hidden(|| report(options, line, &error));
            succeeded = false;
            if !options.keep_going {
                break;
            }
        }
        progress.hidden(|| {
            if options.stats {
                let (seconds, threads) = (started.elapsed().as_secs_f64(), budget.threads());
                let memory =
                    bytesize::ByteSize(hanner::host::host().resident_memory()).display().si();
                let _ = writeln!(
                    io::stderr(),
                    "time {seconds:.3} s, memory {memory}, threads {threads}, nodes {}",
                    budget.nodes()
                );
            }
        });
        succeeded
    }
}

/// Ends the program if nobody reads its output any more, or the disk is full.
pub fn print_line(text: &str) {
    if let Err(error) = writeln!(io::stdout(), "{text}") {
        if error.kind() != io::ErrorKind::BrokenPipe {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
        }
        std::process::exit(1);
    }
}

fn report(options: &Options, line: usize, error: &Error) {
    if options.json {
        print_line(&error_json(line, error).to_string());
    } else {
        let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let _ = writeln!(io::stderr(), "{}", error.render(colour));
    }
}
