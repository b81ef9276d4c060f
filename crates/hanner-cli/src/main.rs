//! The `hanner` program.

mod arguments;
mod draw;
mod files;
mod play;
mod progress;
mod repl;
mod runner;
mod serve;

use arguments::{Arguments, Command, Subject};
use files::open;
use hanner_lang::{Script, Session};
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
    let succeeded = match command {
        Some(Command::Eval { source })
            if source.ends_with(".hn") && Path::new(&source).is_file() =>
        {
            Err(io::Error::other(format!("to run a script, write `hanner run {source}`")))
        }
        Some(Command::Eval { source }) => Ok(runner.run(Script::from_text("input", &source))),
        Some(Command::Run { file }) => open(&file).map(|script| runner.run(script)),
        Some(Command::Analyze { subject, sgf }) => analyze(&mut runner, &subject, sgf.as_deref()),
        Some(Command::Play { subject, side, second }) => subject
            .value(&mut runner)
            .map(|start| start.is_some_and(|start| play::run(&runner, start, side, second))),
        Some(Command::Draw { subject, output }) => draw::run(&mut runner, &subject, &output),
        Some(Command::Serve { port }) => serve::run(runner.options.clone(), port).map(|()| true),
        Some(Command::Reference) => {
            io::stdout().write_all(hanner_lang::builtins::reference().as_bytes()).map(|()| true)
        }
        None if io::stdin().is_terminal() => repl::run(&mut runner).map(|()| true),
        None => open(Path::new("-")).map(|script| runner.run(script)),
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

fn analyze(runner: &mut Runner, subject: &Subject, sgf: Option<&Path>) -> io::Result<bool> {
    if sgf.is_none() && !subject.assumes() {
        runner.session = Session::analyzing();
        return Ok(runner.run(subject.script()?));
    }
    sgf.into_iter().try_for_each(|path| subject.protect(path))?;
    let Some(position) = subject.value(runner)? else { return Ok(false) };
    runner.restart(position.clone());
    let is_shown = runner.run(Script::from_text("input", "analyze(position)"));
    Ok(is_shown && sgf.is_none_or(|path| runner.save(path, || Ok(position.to_sgf()?.into()))))
}
