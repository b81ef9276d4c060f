//! Files that the commands write. Each carries a checksum, so that Hanner replaces only its own work.

use crate::arguments::Subject;
use crate::runner::Runner;
use hanner_lang::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Tikz,
    Png,
    Sgf,
    /// Somebody's SGF, which may name a program of its own and have a title on top.
    Record,
}

/// A PNG file's signature and header.
const PNG_HEAD: usize = 33;

impl Format {
    /// Where the stamp goes.
    fn place(self, bytes: &[u8]) -> Option<usize> {
        let after = |mark: u8| Some(bytes.iter().position(|&byte| byte == mark)? + 1);
        match self {
            Format::Svg => after(b'>'),
            Format::Tikz => after(b'\n'),
            Format::Png => Some(PNG_HEAD),
            Format::Sgf => after(b';'),
            Format::Record => {
                let is_root =
                    |&i: &usize| bytes[i] == b';' && bytes[..i].trim_ascii_end().ends_with(b"(");
                (0..bytes.len()).find(is_root).map(|i| i + 1).or(after(b'('))
            }
        }
    }

    fn stamp(self, content: &[u8]) -> Vec<u8> {
        let sum = format!("{:08x}", crc32fast::hash(content));
        match self {
            Format::Svg => format!("<!-- Hanner {sum} -->").into(),
            Format::Tikz => format!("% Hanner {sum}\n").into(),
            Format::Sgf => format!("AP[Hanner:{sum}]").into(),
            Format::Record => format!("HS[{sum}]").into(),
            Format::Png => {
                let chunk = format!("tEXtSoftware\0Hanner {sum}").into_bytes();
                let length = (chunk.len() - "tEXt".len()) as u32;
                [&length.to_be_bytes(), &*chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
        }
    }

    fn stamped(self, content: &[u8]) -> Option<Vec<u8>> {
        let (head, rest) = content.split_at_checked(self.place(content)?)?;
        Some([head, &self.stamp(content), rest].concat())
    }

    /// Whether Hanner wrote these bytes, and nobody has changed them since.
    fn is_own(self, bytes: &[u8]) -> bool {
        let without_stamp = || {
            let (head, rest) = bytes.split_at_checked(self.place(bytes)?)?;
            Some([head, rest.get(self.stamp(b"").len()..)?].concat())
        };
        without_stamp().and_then(|content| self.stamped(&content)).is_some_and(|own| own == bytes)
    }
}

pub struct Output<'a> {
    pub path: &'a Path,
    pub format: Format,
    /// Whether any file but an input may be replaced.
    pub force: bool,
}

impl Output<'_> {
    /// An error if writing would destroy one of `inputs`, or somebody's work.
    pub fn check(&self, inputs: &[impl AsRef<Path>]) -> io::Result<()> {
        let refuse =
            |reason: &str| Err(io::Error::other(format!("{} {reason}", self.path.display())));
        // A pipe or a device holds nothing.
        if !fs::metadata(self.path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Ok(());
        }
        let target = fs::canonicalize(self.path)?;
        if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
            return refuse("is the input; write to another file");
        }
        if !self.force && !fs::read(self.path).is_ok_and(|old| self.format.is_own(&old)) {
            return refuse(
                "is not as Hanner wrote it; write to another file, or add --force to replace it",
            );
        }
        Ok(())
    }

    /// Writes what `content` makes of the subject. Whether that went without an error.
    pub fn write(
        &self,
        runner: &mut Runner,
        subject: &Subject,
        content: impl FnOnce(&mut Runner, hanner_lang::Value) -> Option<Vec<u8>>,
    ) -> io::Result<bool> {
        self.check(&[&subject.source])?;
        let Some((value, inputs)) = subject.value_and_files(runner)? else { return Ok(false) };
        self.check(&inputs)?;
        let Some(content) = content(runner, value) else { return Ok(false) };
        self.save(runner, &inputs, &content)
    }

    /// Whether the file was written.
    pub fn save(
        &self,
        runner: &Runner,
        inputs: &[impl AsRef<Path>],
        content: &[u8],
    ) -> io::Result<bool> {
        // The work may have taken long enough for the file to change.
        self.check(inputs)?;
        let saved = replace(self.path, &self.format.stamped(content).expect("it has its head"));
        let failure = |error| Error::new(format!("cannot write {}: {error}", self.path.display()));
        Ok(saved.map_err(|error| runner.report(1, &failure(error))).is_ok())
    }
}

/// Replaces a file in one step, so that a failure leaves the old one whole.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device is written to, never replaced.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.persist(target)?.sync_all()
}
