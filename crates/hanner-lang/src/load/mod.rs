//! Positions from files, as people save them.

mod coins;

use crate::error::fail;
use crate::source::{Source, decoded};
use crate::{Error, Result, Value};
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Ten million coins fit.
const MAX_FILE_BYTES: u64 = 1 << 27;

/// The text of a file, with `\n` between its lines.
pub(crate) struct File(Arc<Source>);

impl File {
    pub(crate) fn new(name: &str, text: &str) -> File {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        File(Arc::new(Source { name: name.into(), text, first_line: 1 }))
    }

    fn read(path: &Path) -> Result<File> {
        let mut text = String::new();
        match std::fs::File::open(path)
            .and_then(|file| decoded(file).take(MAX_FILE_BYTES).read_to_string(&mut text))
        {
            Ok(bytes) if (bytes as u64) < MAX_FILE_BYTES => {
                Ok(File::new(&path.display().to_string(), &text))
            }
            Ok(_) => fail!("cannot read {}: it is larger than 128 MiB", path.display()),
            Err(error) => fail!("cannot read {}: {error}", path.display()),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.text.lines()
    }

    /// Where `part`, a slice of the text, lies in it.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.0.text.as_ptr() as usize;
        start..start + part.len()
    }

    /// An error that points at `part`, a slice of the text.
    fn error(&self, part: &str, message: impl std::fmt::Display) -> Error {
        let (line, column) = self.0.position(self.span(part).start);
        Error::new(format!("{}, line {line}, column {column}: {message}", self.0.name))
            .at(&self.0, self.span(part))
    }
}

/// The position in the file at `path`. `game` names its kind, where the file does not show it.
pub fn load(path: &Path, game: Option<&str>) -> Result<Value> {
    let file = File::read(path)?;
    match game {
        None | Some("coins") => coins::read(&file).map(Value::from),
        Some(other) => fail!("`{other}` is no game that a file can hold"),
    }
}
