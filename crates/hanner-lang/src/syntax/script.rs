//! Scripts, cut into logical lines.

use super::{Balance, Code, parse};
use crate::source::Source;
use crate::{Error, Result};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The bytes of a file as UTF-8 text, whatever byte-order mark it starts with.
pub fn decoded(bytes: impl Read) -> impl BufRead {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    BufReader::new(decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes))
}

/// A longer line is refused. A list of ten million coins fits.
const MAX_LINE_BYTES: u64 = 1 << 27;

/// A script that is read as it runs, so that a program can feed it through a pipe.
pub struct Script<'a> {
    name: Arc<str>,
    input: Box<dyn BufRead + 'a>,
    /// The file that it is, if it is one.
    pub(crate) path: Option<PathBuf>,
    /// Lines that an unclosed bracket drew in, to be read again.
    put_back: VecDeque<String>,
    next_line: usize,
}

/// The lines of a [`Source`], before parsing.
pub(crate) struct Lines {
    first: usize,
    lines: Vec<String>,
    is_balanced: bool,
}

impl<'a> Script<'a> {
    /// A script that errors will call `name`.
    pub fn new(name: &str, input: impl BufRead + 'a) -> Script<'a> {
        Script {
            name: name.into(),
            input: Box::new(input),
            path: None,
            put_back: VecDeque::new(),
            next_line: 1,
        }
    }

    /// The script in the file at `path`. What it imports is found from that file's folder.
    pub fn from_file(path: &Path, input: impl BufRead + 'a) -> Script<'a> {
        Script { path: Some(path.into()), ..Script::new(&path.display().to_string(), input) }
    }

    /// A script that is at hand.
    pub fn from_text(name: &str, text: &'a str) -> Script<'a> {
        Script::new(name, text.as_bytes())
    }

    pub(crate) fn next_line_number(&self) -> usize {
        self.next_line
    }

    fn read_line(&mut self) -> Result<Option<String>> {
        if self.put_back.is_empty() {
            let mut text = String::new();
            let failure = match self.input.by_ref().take(MAX_LINE_BYTES).read_line(&mut text) {
                Ok(0) => return Ok(None),
                Ok(bytes) => {
                    (bytes as u64 == MAX_LINE_BYTES).then(|| "a line is longer than 128 MiB".into())
                }
                Err(error) => Some(error.to_string()),
            };
            if let Some(failure) = failure {
                self.input = Box::new(std::io::empty());
                return Err(Error::new(format!("cannot read {}: {failure}", self.name)));
            }
            self.put_back.extend(text.trim_end_matches(['\n', '\r']).split('\r').map(String::from));
        }
        self.next_line += 1;
        Ok(self.put_back.pop_front())
    }

    pub(crate) fn read(&mut self) -> Result<Option<Lines>> {
        let mut lines = Lines { first: self.next_line, lines: Vec::new(), is_balanced: false };
        let mut balance = Balance::default();
        while !lines.is_balanced
            && let Some(line) = self.read_line()?
        {
            lines.is_balanced = balance.add_line(&line);
            lines.lines.push(line);
        }
        Ok((!lines.lines.is_empty()).then_some(lines))
    }

    /// Parses the lines. If a forgotten bracket drew in further statements, they are put back.
    pub(crate) fn parse(&mut self, Lines { first, mut lines, is_balanced }: Lines) -> Result<Code> {
        let name = self.name.clone();
        let parsed = |lines: &[String]| {
            parse(Arc::new(Source {
                name: name.clone(),
                text: lines.join("\n"),
                first_line: first,
            }))
        };
        let error = match parsed(&lines) {
            Ok(code) => return Ok(code),
            Err(error) => error,
        };
        let starts_statement =
            |line: &String| line.starts_with(|c: char| !c.is_whitespace() && !")]}#".contains(c));
        let Some(own) = lines.iter().skip(1).position(starts_statement).map(|i| i + 1) else {
            return Err(error);
        };
        if is_balanced && error.position() != Some((first + own, 1)) {
            return Err(error);
        }
        for line in lines.drain(own..).rev() {
            self.put_back.push_front(line);
            self.next_line -= 1;
        }
        parsed(&lines)
    }
}
