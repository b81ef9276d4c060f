//! The files of the page.

/// One of them.
pub struct File {
    /// Its path beside the page's own, which is empty.
    pub path: &'static str,
    /// Its media type.
    pub kind: &'static str,
    /// Its text.
    pub content: &'static str,
}

macro_rules! files {
    ($kind:literal: $($path:literal),*) => {
        [$(File { path: $path, kind: $kind, content: include_str!(concat!("../page/", $path)) }),*]
    };
}

/// All of them.
pub fn files() -> impl Iterator<Item = File> {
    let [page] = files!("text/html; charset=utf-8": "index.html");
    let scripts = files!("text/javascript":
        "boards.js", "cells.js", "cooling.js", "dom.js", "editor.js", "format.js", "grid.js", "main.js",
        "results.js", "server.js", "storage.js", "worksheet.js"
    );
    [File { path: "", ..page }]
        .into_iter()
        .chain(files!("text/css": "style.css"))
        .chain(files!("text/plain; charset=utf-8": "tour.hn"))
        .chain(scripts)
}
