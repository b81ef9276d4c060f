//! What the commands read.

use crate::arguments::Subject;
use crate::runner::Runner;
use hanner_lang::output::quoted;
use hanner_lang::{Script, Value, decoded};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// The script in a file, or on standard input for `-`.
pub fn open(path: &Path) -> io::Result<Script<'static>> {
    if path == Path::new("-") {
        return Ok(Script::new("stdin", decoded(io::stdin())));
    }
    let file = File::open(path).map_err(|error| unreadable(path, error))?;
    Ok(Script::from_file(path, decoded(file)))
}

/// A file's text, to tell it from others by. A pipe would be used up.
pub fn content(path: &Path) -> io::Result<String> {
    if path.exists() && !path.is_file() {
        return Err(unreadable(path, io::Error::other("--checkpoint needs a plain file")));
    }
    Ok(String::from_utf8_lossy(&bytes(path)?).into())
}

pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {error}", path.display()))
}

impl Subject {
    /// A file other than a script holds a position.
    pub fn script(&self) -> io::Result<Script<'static>> {
        let path = Path::new(&self.source);
        let extension =
            path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let source = match (extension.as_deref(), self.moves) {
            (Some("txt" | "csv" | "tsv" | "sgf"), _) if !path.is_file() => return open(path),
            (_, Some(moves)) if path.is_file() => {
                format!("load({}, {moves})", quoted(&self.source))
            }
            (_, Some(_)) => return Err(io::Error::other("--move needs an SGF file")),
            _ if self.source == "-" => return open(path),
            (Some("hn"), _) => return open(path),
            _ if path.is_file() => format!("load({})", quoted(&self.source)),
            _ => self.source.clone(),
        };
        Ok(Script::new("input", io::Cursor::new(source)))
    }

    /// The position with its assumptions, and the files that were loaded for it. `None` after an
    /// error, which is reported.
    pub fn value_and_files(
        &self,
        runner: &mut Runner,
    ) -> io::Result<Option<(Value, Vec<PathBuf>)>> {
        let Some(mut position) = runner.last_value(self.script()?) else { return Ok(None) };
        let files = runner.session.loaded_files();
        for (function, points) in &self.assumptions.0 {
            runner.restart(position);
            let call = format!("{function}(position, {})", quoted(points));
            let Some(assumed) =
                runner.last_value(Script::from_text(&format!("--{function}"), &call))
            else {
                return Ok(None);
            };
            position = assumed;
        }
        Ok(Some((position, files)))
    }

    /// The position alone.
    pub fn value(&self, runner: &mut Runner) -> io::Result<Option<Value>> {
        Ok(self.value_and_files(runner)?.map(|(position, _)| position))
    }
}
