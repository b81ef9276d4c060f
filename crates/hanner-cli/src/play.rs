//! `hanner play`: a game in the terminal, against perfect play.

use crate::runner::{Runner, print_line};
use hanner::Player;
use hanner_lang::play::{self, Step};
use hanner_lang::{Result, Value};
use std::io::{self, IsTerminal, Write};

const HELP: &str = "Type a move by its name or its #number, or: moves, hint, undo, quit.";

/// A position, and whose turn it is.
type Turn = (Value, Player);

/// Whether the game went without an error.
pub fn run(runner: &Runner, start: Value, side: Option<Player>, is_second: bool) -> bool {
    let other_if_second = |player: Player| if is_second { !player } else { player };
    let human = side.or(play::turn(&start).map(other_if_second)).unwrap_or(Player::Left);
    let first = play::turn(&start).unwrap_or(other_if_second(human));
    print_line(&format!("You are {}. {HELP}", play::name(&start, human)));
    let mut game = Match { runner, human, turn: (start, first), history: Vec::new() };
    loop {
        match game.next_move() {
            Ok(true) => {}
            Ok(false) => return true,
            Err(error) => {
                runner.report(1, &error);
                return false;
            }
        }
    }
}

struct Match<'a> {
    runner: &'a Runner,
    human: Player,
    turn: Turn,
    /// The turns at which the human moved.
    history: Vec<Turn>,
}

impl Match<'_> {
    /// Whether play goes on.
    fn next_move(&mut self) -> Result<bool> {
        let (position, mover) = self.turn.clone();
        let (board, moves) = self
            .runner
            .compute(|| Ok((play::picture(&position)?, play::choices(&position, mover)?)))?;
        let step = if moves.is_empty() {
            print_line(&format!(
                "\n{board}\n{}",
                self.runner.compute(|| play::result(&position, mover))?
            ));
            let can_undo = !self.history.is_empty() && io::stdin().is_terminal();
            return if can_undo {
                print_line("Type undo or quit.");
                self.ask(&[])
            } else {
                Ok(false)
            };
        } else if mover == self.human {
            print_line(&format!("\n{board}"));
            return self.ask(&moves);
        } else {
            self.runner.compute(|| play::best_move(&position, mover))?.expect("there is a move")
        };
        print_line(&format!("{} plays {}.", play::name(&position, mover), step.label));
        self.turn = (step.to, step.next);
        Ok(true)
    }

    fn ask(&mut self, moves: &[Step]) -> Result<bool> {
        loop {
            if io::stdin().is_terminal() {
                print!("{}> ", play::name(&self.turn.0, self.human));
                let _ = io::stdout().flush();
            }
            let Some(Ok(line)) = io::stdin().lines().next() else { return Ok(false) };
            let reply = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(false),
                "undo" if let Some(turn) = self.history.pop() => {
                    self.turn = turn;
                    return Ok(true);
                }
                "undo" => "There is no move to take back.".into(),
                "hint" if !moves.is_empty() => self
                    .runner
                    .compute(|| play::hint(&self.turn.0, self.human))
                    .unwrap_or_else(|error| error.to_string()),
                "moves" | "" => (1..)
                    .zip(moves)
                    .map(|(number, step)| format!("#{number} {}", step.label))
                    .collect::<Vec<_>>()
                    .join(", "),
                "help" | "?" => HELP.into(),
                typed => match play::find(moves, typed) {
                    Some(step) => {
                        self.history
                            .push(std::mem::replace(&mut self.turn, (step.to.clone(), step.next)));
                        return Ok(true);
                    }
                    None => format!("`{}` is none of your moves. {HELP}", typed.escape_debug()),
                },
            };
            print_line(&reply);
        }
    }
}
