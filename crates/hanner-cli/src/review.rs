//! `hanner review`: the report on a game's last moves, and its files.

use crate::arguments::Subject;
use crate::output::{Format, Output};
use crate::runner::Runner;
use crate::{draw, files};
use hanner_lang::{PATIENCE, Script};
use std::io;
use std::path::Path;

/// Where a review of a file starts, unless it is told: so many moves before the end.
const START: isize = -40;

pub fn run(
    runner: &mut Runner,
    mut subject: Subject,
    [sgf, chart]: [Option<&Path>; 2],
    force: bool,
) -> io::Result<bool> {
    let source = Path::new(&subject.source);
    if source.is_file()
        && source.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("hn"))
    {
        subject.moves.get_or_insert(START);
    }
    let sgf = sgf.map(|path| Output { path, format: Format::Record, force });
    let chart = chart
        .map(|path| draw::format_of(path).map(|format| Output { path, format, force }))
        .transpose()?;
    if sgf.as_ref().zip(chart.as_ref()).is_some_and(|(sgf, chart)| sgf.path == chart.path) {
        return Err(io::Error::other("--sgf and --chart need a file each"));
    }
    let Some((position, inputs)) = subject.value_and_files(runner)? else { return Ok(false) };
    sgf.iter().chain(&chart).try_for_each(|output| output.check(&inputs))?;
    let record = match &inputs[..] {
        _ if sgf.is_none() => None,
        [path] => Some((path.display().to_string(), files::bytes(path)?)),
        _ => return Err(io::Error::other("--sgf needs the one file that the game is from")),
    };
    runner.restart(position.clone());
    if !runner.run(Script::from_text("input", "report = review(position); report")) {
        return Ok(false);
    }
    let mut succeeded = true;
    if let Some((output, (name, bytes))) = sgf.zip(record) {
        let Some(content) = runner.content(|| position.annotate(&name, &bytes)) else {
            return Ok(false);
        };
        succeeded &= output.save(runner, &inputs, &content)?;
    }
    if let Some(output) = chart {
        let Some(report) = runner.last_value(Script::from_text("input", "report")) else {
            return Ok(false);
        };
        let picture = || draw::encoded(&report.to_picture(PATIENCE)?, output.format);
        let Some(content) = runner.content(picture) else { return Ok(false) };
        succeeded &= output.save(runner, &inputs, &content)?;
    }
    Ok(succeeded)
}
