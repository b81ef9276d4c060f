//! The bytes of a file.

use crate::Result;
use crate::error::fail;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

/// Ten million numbers fit.
const MAX_FILE_BYTES: u64 = 1 << 27;
/// How often a stalled read looks at the budget.
const BETWEEN_POLLS: Duration = Duration::from_millis(20);

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    match bytes_at(path) {
        Ok(bytes) if (bytes.len() as u64) < MAX_FILE_BYTES => Ok(bytes),
        Ok(_) => fail!("cannot read {name}: it is larger than 128 MiB"),
        Err(error) => fail!("cannot read {name}: {error}"),
    }
}

/// A pipe may stall, so another thread reads while this one keeps to the budget.
fn bytes_at(path: &Path) -> io::Result<Vec<u8>> {
    let (path, (sender, receiver)) = (path.to_owned(), mpsc::channel());
    std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let _ = sender.send(read.map(|_| bytes));
    })?;
    loop {
        if let Ok(bytes) = receiver.recv_timeout(BETWEEN_POLLS) {
            return bytes;
        }
        hanner::budget::spend(usize::MAX);
    }
}
