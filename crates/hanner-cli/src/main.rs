//! The `hanner` program.

mod arguments;
mod play;
mod progress;
mod repl;
mod runner;

use arguments::{Arguments, Command};
use hanner_lang::{Script, Session, decoded};
use runner::Runner;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status of a wrong call.
const USAGE: u8 = 2;

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::read();
    let session = if let Some(Command::Analyze { .. }) = command {
        Session::analyzing()
    } else {
        Session::new()
    };
    let mut runner = Runner::new(session, options);
    let succeeded = match command {
        Some(Command::Eval { source })
            if source.ends_with(".hn") && Path::new(&source).is_file() =>
        {
            Err(io::Error::other(format!("to run a script, write `hanner run {source}`")))
        }
        Some(Command::Eval { source }) => Ok(runner.run(Script::from_text("input", &source))),
        Some(Command::Run { file }) => open(&file).map(|script| runner.run(script)),
        Some(Command::Analyze { subject }) => {
            subject_script(&subject).map(|script| runner.run(script))
        }
        Some(Command::Play { subject, side, second }) => subject_script(&subject).map(|script| {
            runner.last_value(script).is_some_and(|start| {
                play::run(&runner, start, side, if second { !side } else { side })
            })
        }),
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

fn open(path: &Path) -> io::Result<Script<'static>> {
    if path == Path::new("-") {
        return Ok(Script::new("stdin", decoded(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))?;
    Ok(Script::new(&name, decoded(file)))
}

/// An `EXPR|FILE` argument as a script. A file other than a script holds a position.
fn subject_script(subject: &str) -> io::Result<Script<'static>> {
    let path = Path::new(subject);
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let source = match extension.as_deref() {
        _ if subject == "-" => return open(path),
        Some("hn") => return open(path),
        Some("txt" | "csv" | "tsv" | "sgf") if !path.is_file() => return open(path),
        _ if path.is_file() => format!("load({})", hanner_lang::output::quoted(subject)),
        _ => subject.to_owned(),
    };
    Ok(Script::new("input", io::Cursor::new(source)))
}
