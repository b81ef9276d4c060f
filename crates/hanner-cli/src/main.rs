//! The `hanner` program.

mod arguments;
mod assumptions;
mod checkpoint;
mod draw;
mod files;
mod output;
mod play;
mod progress;
mod repl;
mod review;
mod runner;
mod serve;

use arguments::{Arguments, Command, Subject};
use files::open;
use hanner_lang::{Script, Session, Value};
use output::{Format, Output};
use runner::Runner;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status of a wrong call.
const USAGE: u8 = 2;

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::read();
    let mut runner = Runner::new(Session::new(), options);
    let succeeded = match runner.options.checkpoint.clone() {
        Some(path) => with_checkpoint(&mut runner, command, &path),
        None => run(&mut runner, command),
    };
    // Freeing the variables would only delay the exit.
    std::mem::forget(runner);
    match succeeded {
        Ok(succeeded) => ExitCode::from(u8::from(!succeeded)),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(USAGE)
        }
    }
}

fn with_checkpoint(runner: &mut Runner, command: Option<Command>, path: &Path) -> io::Result<bool> {
    let subject = match &command {
        Some(Command::Eval { source }) => source.clone(),
        Some(Command::Run { file }) if file != Path::new("-") => files::content(file)?,
        Some(Command::Analyze { subject, .. }) if Path::new(&subject.source).is_file() => {
            files::content(Path::new(&subject.source))?
        }
        Some(Command::Analyze { subject, .. }) if subject.source != "-" => subject.source.clone(),
        _ => {
            return Err(io::Error::other(
                "--checkpoint needs an expression or a file to evaluate, run or analyze",
            ));
        }
    };
    let file = checkpoint::File::open(path, &subject)?;
    runner.budget = runner.budget.clone().with_checkpoint(file.checkpoint.clone());
    let succeeded = run(runner, command);
    let is_saved = file.save();
    Ok(succeeded? && is_saved)
}

/// Whether the command succeeded.
fn run(runner: &mut Runner, command: Option<Command>) -> io::Result<bool> {
    match command {
        Some(Command::Eval { source })
            if source.ends_with(".hn") && Path::new(&source).is_file() =>
        {
            Err(io::Error::other(format!("to run a script, write `hanner run {source}`")))
        }
        Some(Command::Eval { source }) => Ok(runner.run(Script::from_text("input", &source))),
        Some(Command::Run { file }) => open(&file).map(|script| runner.run(script)),
        Some(Command::Analyze { subject, sgf: None, .. }) => analyze(runner, &subject),
        Some(Command::Analyze { subject, sgf: Some(path), force }) => {
            Output { path: &path, format: Format::Sgf, force }.write(runner, &subject, as_sgf)
        }
        Some(Command::Review { subject, sgf, chart, force }) => {
            review::run(runner, subject, [sgf.as_deref(), chart.as_deref()], force)
        }
        Some(Command::Play { subject, side, second }) => subject
            .value(runner)
            .map(|start| start.is_some_and(|start| play::run(runner, start, side, second))),
        Some(Command::Draw { subject, output, force }) => {
            draw::run(runner, &subject, &output, force)
        }
        Some(Command::Serve { port }) => serve::run(runner.options.clone(), port).map(|()| true),
        Some(Command::Reference) => {
            io::stdout().write_all(hanner_lang::builtins::reference().as_bytes()).map(|()| true)
        }
        None if io::stdin().is_terminal() => repl::run(runner).map(|()| true),
        None => open(Path::new("-")).map(|script| runner.run(script)),
    }
}

fn analyze(runner: &mut Runner, subject: &Subject) -> io::Result<bool> {
    if !subject.assumptions.0.is_empty() {
        return Ok(subject.value(runner)?.is_some_and(|position| report(runner, position)));
    }
    runner.session = Session::analyzing();
    Ok(runner.run(subject.script()?))
}

fn report(runner: &mut Runner, position: Value) -> bool {
    runner.restart(position);
    runner.run(Script::from_text("input", "analyze(position)"))
}

/// Prints the report, and gives it as SGF.
fn as_sgf(runner: &mut Runner, position: Value) -> Option<Vec<u8>> {
    if !report(runner, position.clone()) {
        return None;
    }
    runner.content(|| Ok(position.to_sgf()?.into()))
}
