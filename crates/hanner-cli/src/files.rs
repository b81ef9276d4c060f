//! What the commands read and write.

use crate::arguments::Subject;
use crate::runner::Runner;
use hanner_lang::output::quoted;
use hanner_lang::{Script, Value, decoded};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// The script in a file, or on standard input for `-`.
pub fn open(path: &Path) -> io::Result<Script<'static>> {
    if path == Path::new("-") {
        return Ok(Script::new("stdin", decoded(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path)
        .map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))?;
    Ok(Script::new(&name, decoded(file)))
}

/// Replaces a file in one step, so that a failure leaves the old one whole.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let write = || {
        // A pipe or a device is written to, never replaced.
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            return fs::write(path, bytes);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |draft: &Path| File::create_new(draft);
        let mut draft =
            tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.persist(target)?.sync_all()
    };
    write().map_err(|error: io::Error| {
        io::Error::other(format!("cannot write {}: {error}", path.display()))
    })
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

    fn assumptions(&self) -> impl Iterator<Item = (&str, &Vec<String>)> {
        let all = [("alive", &self.alive), ("territory", &self.territory), ("area", &self.area)];
        all.into_iter().filter(|(_, points)| !points.is_empty())
    }

    pub fn assumes(&self) -> bool {
        self.assumptions().next().is_some()
    }

    /// The position with its assumptions. `None` after an error, which is reported.
    pub fn value(&self, runner: &mut Runner) -> io::Result<Option<Value>> {
        Ok(runner.last_value(self.script()?).and_then(|position| {
            self.assumptions().try_fold(position, |position, (function, points)| {
                runner.restart(position);
                let call = format!("{function}(position, {})", quoted(&points.join(" ")));
                runner.last_value(Script::from_text(&format!("--{function}"), &call))
            })
        }))
    }

    /// An error if writing to `output` would destroy this subject's file.
    pub fn protect(&self, output: &Path) -> io::Result<()> {
        match (fs::canonicalize(&self.source), fs::canonicalize(output)) {
            (Ok(input), Ok(same)) if input == same => Err(io::Error::other(format!(
                "{} is the input; write to another file",
                output.display()
            ))),
            _ => Ok(()),
        }
    }
}
