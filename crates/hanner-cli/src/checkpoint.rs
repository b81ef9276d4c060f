//! `--checkpoint`: the file from which a long search goes on.

use hanner::budget::{Checkpoint, Fact};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

const FORMAT: &str = "hanner checkpoint";
const VERSION: u64 = 1;
/// The least time between two saves. It grows with the file, so that saving takes a small share of a run.
const INTERVAL: Duration = Duration::from_millis(500);
const TIME_PER_SAVE: u32 = 50;

pub struct File {
    path: PathBuf,
    /// The input that the file belongs to.
    subject: String,
    pub checkpoint: Checkpoint,
    /// How many of its additions are in the file.
    saved: Mutex<u64>,
}

impl File {
    /// Reads the file if there is one. From then on it is saved as results come, and at Ctrl-C.
    pub fn open(path: &Path, subject: &str) -> io::Result<Arc<File>> {
        let fault =
            |cause: String| io::Error::other(format!("--checkpoint {}: {cause}", path.display()));
        let bytes = content(path).map_err(|error| fault(error.to_string()))?;
        let facts =
            if bytes.is_empty() { Vec::new() } else { facts(&bytes, subject).map_err(fault)? };
        // A link is followed, as each save replaces the file.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let (subject, checkpoint) = (subject.into(), Checkpoint::new(facts));
        let file = Arc::new(File { path, subject, checkpoint, saved: Mutex::new(0) });
        // A folder that cannot be written is better found out now than after the search.
        file.draft().map_err(|error| fault(error.kind().to_string()))?;
        let (keeper, on_interrupt) = (file.clone(), file.clone());
        std::thread::spawn(move || keeper.keep_saving());
        let interrupt = move || {
            on_interrupt.save();
            std::process::exit(130);
        };
        ctrlc::set_handler(interrupt).map_err(io::Error::other)?;
        Ok(file)
    }

    fn keep_saving(&self) {
        let mut took = Duration::ZERO;
        loop {
            std::thread::sleep(INTERVAL.max(took * TIME_PER_SAVE));
            let started = Instant::now();
            took = if self.save() { started.elapsed() } else { INTERVAL };
        }
    }

    /// Whether the file is up to date. A failure is reported, and the search goes on.
    pub fn save(&self) -> bool {
        let (mut saved, additions) = (self.saved.lock(), self.checkpoint.additions());
        if *saved != additions
            && let Err(error) = self.write()
        {
            let _ = writeln!(io::stderr(), "error: cannot save {}: {error}", self.path.display());
            return false;
        }
        *saved = additions;
        true
    }

    /// Replaces the file in one step, so that a kill leaves the old one or the new.
    fn write(&self) -> io::Result<()> {
        let row =
            |fact: Fact| json!([fact.search, fact.position, fact.answer, fact.mark, fact.cost]);
        let facts: Value = self.checkpoint.facts().into_iter().map(row).collect();
        let content = json!({
            "format": FORMAT, "version": VERSION, "subject": self.subject, "crc32": checksum(&facts), "facts": facts,
        });
        let mut new = self.draft()?;
        new.write_all(content.to_string().as_bytes())?;
        new.as_file().sync_all()?;
        new.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| *folder != Path::new(""));
        let draft = NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
        if let Ok(old) = self.path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }
}

/// The bytes of a plain file that may be replaced, or none if the name is free.
fn content(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is no plain file")),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => std::fs::read(path),
        Err(_) if path.is_symlink() => Err(io::Error::other("it is a link to no file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

fn checksum(facts: &Value) -> u32 {
    crc32fast::hash(facts.to_string().as_bytes())
}

fn facts(bytes: &[u8], subject: &str) -> Result<Vec<Fact>, String> {
    let content: Value = serde_json::from_slice(bytes).unwrap_or_default();
    if content["format"] != FORMAT {
        return Err("this is no checkpoint, or it is damaged; name a new file".into());
    }
    if content["version"] != VERSION {
        return Err(format!(
            "its format has version {}, and this program reads version {VERSION}",
            content["version"]
        ));
    }
    let damaged = || "it is damaged; delete it to start again".to_owned();
    let owner = content["subject"].as_str().ok_or_else(damaged)?;
    if !owner
        .split_whitespace()
        .flat_map(str::chars)
        .eq(subject.split_whitespace().flat_map(str::chars))
    {
        let first = owner.lines().next().unwrap_or_default();
        return Err(format!(
            "it belongs to another position or script, which starts `{first:.80}`; name a new file"
        ));
    }
    if content["crc32"] != checksum(&content["facts"]) {
        return Err(damaged());
    }
    let rows: Vec<_> = serde_json::from_value(content["facts"].clone()).map_err(|_| damaged())?;
    let fact =
        |(search, position, answer, mark, cost)| Fact { search, position, answer, mark, cost };
    Ok(rows.into_iter().map(fact).collect())
}
