//! `hanner serve`.

use crate::arguments::Options;
use crate::runner::print_line;
use serde_json::json;
use std::io;

pub fn run(options: Options, port: Option<u16>) -> io::Result<()> {
    let is_json = options.json;
    hanner_server::serve(port, Box::new(move || options.budget()), &|address| {
        print_line(&if is_json { json!({ "address": address }).to_string() } else { address });
        eprintln!(
            "Open that address in a browser. Whoever has it can use the workbench. Ctrl-C ends it."
        );
    })
}
