//! The flags that games add to the commands which take a position.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use hanner_lang::games;

/// Each flag that is given: the function of its name, and the points to call it with.
pub struct Assumptions(pub Vec<(&'static str, String)>);

impl Args for Assumptions {
    fn augment_args(command: Command) -> Command {
        command.args(games::flags().map(|flag| {
            Arg::new(flag.name)
                .long(flag.name)
                .help(flag.help)
                .value_name("POINTS")
                .action(ArgAction::Append)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Assumptions::augment_args(command)
    }
}

impl FromArgMatches for Assumptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Assumptions, Error> {
        let given = games::flags().filter_map(|flag| {
            let points: Vec<String> = matches.get_many(flag.name)?.cloned().collect();
            Some((flag.name, points.join(" ")))
        });
        Ok(Assumptions(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Assumptions::from_arg_matches(matches).map(|given| *self = given)
    }
}
