//! The interactive prompt.

use crate::runner::{Runner, print_line};
use hanner_lang::{Script, builtins, is_complete};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter};
use std::io;
use std::path::PathBuf;

/// Completes names, and holds the prompt open while a bracket is.
#[derive(Helper, Highlighter, Hinter)]
struct Assistant {
    variables: Vec<String>,
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start =
            line[..cursor].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let typed = line[start..cursor].to_lowercase();
        let constants = builtins::CONSTANTS.iter().map(|constant| constant.0);
        let names = builtins::all().map(|builtin| builtin.name()).chain(constants);
        let names = names.map(String::from).chain(self.variables.clone());
        let mut matches: Vec<String> =
            names.filter(|name| name.to_lowercase().starts_with(&typed)).collect();
        matches.sort();
        matches.dedup();
        Ok((start, matches))
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // An empty line ends the input anyway, so that a forgotten bracket gets its error.
        let is_done = is_complete(context.input()) || context.input().ends_with('\n');
        Ok(if is_done { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_dir()?.join("hanner");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

pub fn run(runner: &mut Runner) -> io::Result<()> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(10_000)
        .map_err(io::Error::other)?;
    let mut editor = Editor::<Assistant, DefaultHistory>::with_config(config.build())
        .map_err(io::Error::other)?;
    // Without a history file the prompt still works.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    runner.shows_boards = true;
    let budget = runner.budget.clone();
    ctrlc::set_handler(move || budget.cancel()).map_err(io::Error::other)?;
    eprintln!(
        "Hanner {}. help() lists the functions, Ctrl-C stops a computation, Ctrl-D leaves.",
        env!("CARGO_PKG_VERSION")
    );
    loop {
        editor.set_helper(Some(Assistant {
            variables: runner.session.names().map(String::from).collect(),
        }));
        let input = match editor.readline("> ") {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                print_line("error: that input is not UTF-8");
                continue;
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        let _ = editor.add_history_entry(input.trim_end());
        let _ = history.as_ref().map(|file| editor.append_history(file));
        let is_variable = runner.session.names().any(|name| name == input.trim());
        let input = match input.trim() {
            "quit" | "exit" | "quit()" | "exit()" if !is_variable => return Ok(()),
            "help" | "?" if !is_variable => "help()",
            _ => &input,
        };
        runner.budget.resume();
        runner.run(Script::from_text("input", input));
    }
}
