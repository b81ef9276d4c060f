//! Lists the studies, which the workbench opens as examples.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The link carries them into a packaged crate. A checkout without links has them two levels up.
    let folder = std::path::absolute(if Path::new("studies").is_dir() {
        "studies"
    } else {
        "../../studies"
    })?;
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "hn"));
    paths.sort();
    let entries: String = paths
        .iter()
        .map(|path| {
            format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())
        })
        .collect();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("studies.rs"),
        format!("&[{entries}]"),
    )
}
