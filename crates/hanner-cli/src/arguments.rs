//! The command line.

use crate::assumptions::Assumptions;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use hanner::{Budget, Player, Style};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// An exact calculator and research workbench for combinatorial games.
///
/// `hanner 'EXPR'` evaluates an expression, and `hanner` alone starts the REPL.
/// `hanner 'help()'` lists the functions of the language.
#[derive(Parser)]
#[command(name = "hanner", version, override_usage = "hanner [OPTIONS] [EXPR | COMMAND]")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the result of an expression
    Eval {
        #[arg(value_name = "EXPR")]
        source: String,
    },
    /// Run a script, printing the result of each expression
    Run {
        /// A .hn file, or - for standard input
        file: PathBuf,
    },
    /// Report a game's value, who wins, the best moves, and the parts of a sum
    Analyze {
        #[command(flatten)]
        subject: Subject,
        /// Also write the position and its analysis to this SGF file
        #[arg(long, value_name = "FILE")]
        sgf: Option<PathBuf>,
        /// Replace that file even if Hanner did not write it
        #[arg(long, requires = "sgf")]
        force: bool,
    },
    /// Go through the end of a game record: what each move gained, what was largest, and where points were lost
    Review {
        #[command(flatten)]
        subject: Subject,
        /// Also write the record, with the review in its comments, to this SGF file
        #[arg(long, value_name = "FILE")]
        sgf: Option<PathBuf>,
        /// Also write the chart to this file: .svg, .png or .tex
        #[arg(long, value_name = "FILE")]
        chart: Option<PathBuf>,
        /// Replace those files even if Hanner did not write them
        #[arg(long)]
        force: bool,
    },
    /// Play a position against perfect play
    Play {
        #[command(flatten)]
        subject: Subject,
        /// The side that you play: L or R [default: whoever is to move in a record, or L]
        #[arg(long, value_parser = parse_player)]
        side: Option<Player>,
        /// Let the computer move first
        #[arg(long)]
        second: bool,
    },
    /// Draw a thermograph, a `tree(g)`, a board or a tally
    Draw {
        #[command(flatten)]
        subject: Subject,
        /// The file to write: .svg, .png or .tex
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Replace that file even if Hanner did not write it
        #[arg(long)]
        force: bool,
    },
    /// Start the workbench, and print its address
    Serve {
        /// The port on 127.0.0.1, or 0 for any [default: 8953 if it is free]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Print the reference of built-in functions, in Markdown
    Reference,
}

/// A position, and what is assumed about it.
#[derive(Args)]
pub struct Subject {
    #[arg(value_name = "EXPR|FILE")]
    pub source: String,
    /// Take an SGF file after this many moves, or so many before its end if N is negative [default for a review: -40]
    #[arg(long = "move", value_name = "N", allow_negative_numbers = true)]
    pub moves: Option<isize>,
    #[command(flatten)]
    pub assumptions: Assumptions,
}

#[derive(Args, Clone)]
pub struct Options {
    /// How values are written: ascii, unicode, latex or plain
    #[arg(long, global = true, default_value = "ascii")]
    pub style: Style,
    /// Threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Memory limit, such as 500M or 4G [default: three quarters of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Time limit for each line
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Save a long search in this file as it goes, and go on from it
    #[arg(long, global = true, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Report time, memory and positions searched on standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Print one JSON object for each result or error
    #[arg(long, global = true)]
    pub json: bool,
    /// Print tallies, tables and lists as CSV, for a spreadsheet
    #[arg(long, global = true, conflicts_with = "json")]
    pub csv: bool,
    /// Carry on after a line that fails
    #[arg(long, global = true)]
    pub keep_going: bool,
}

fn parse_player(text: &str) -> Result<Player, String> {
    hanner_lang::Value::from(text).to_player().map_err(|_| "give L or R".into())
}

const LEAST_MEMORY: u64 = 1_000_000;

fn parse_size(text: &str) -> Result<u64, String> {
    match text.parse::<bytesize::ByteSize>() {
        Ok(size) if size.as_u64() >= LEAST_MEMORY => Ok(size.as_u64()),
        _ => Err("give a size of at least 1M, with its unit, such as 500M or 4G".into()),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or_else(|| "give a positive number of seconds".into())
}

impl Options {
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::new();
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads.into());
        }
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(timeout) = self.timeout {
            budget = budget.with_timeout(timeout);
        }
        budget
    }
}

impl Arguments {
    /// Reads the process's arguments, and exits with status 2 if they are wrong.
    pub fn read() -> Arguments {
        let mut program = Arguments::command();
        program.build();
        let words = rearranged(&program, std::env::args_os().skip(1));
        let matches = program.get_matches_from(words);
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// Puts the flags first and the operands after `--`, so that an expression may start with a minus
/// while a misspelt flag is still reported as one. Supplies `eval` where no command is named.
fn rearranged(program: &clap::Command, mut words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut flags, mut operands) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let mut known = program
            .get_subcommands()
            .flat_map(|command| command.get_arguments())
            .chain(program.get_arguments());
        let flag = known.find(|flag| {
            flag.get_long().is_some_and(|long| text == format!("--{long}"))
                || flag.get_short().is_some_and(|short| text == format!("-{short}"))
        });
        if text == "--" {
            operands.extend(words.by_ref());
        } else if let Some(flag) = flag {
            flags.push(word);
            if flag.get_action().takes_values() {
                flags.extend(words.next());
            }
        } else if text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        {
            flags.push(word);
        } else {
            operands.push(word);
        }
    }
    let command = match operands.first() {
        Some(first) if program.find_subcommand(first).is_some() => Some(operands.remove(0)),
        Some(_) => Some("eval".into()),
        None => None,
    };
    let separator = (!operands.is_empty() && command != Some("help".into())).then(|| "--".into());
    ["hanner".into()]
        .into_iter()
        .chain(command)
        .chain(flags)
        .chain(separator)
        .chain(operands)
        .collect()
}
