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
    let mut game = Match { runner, human, turns: vec![(start, first)], is_drawn: false };
    game.play().inspect_err(|error| runner.report(1, error)).is_ok()
}

struct Match<'a> {
    runner: &'a Runner,
    human: Player,
    /// All so far, and the present one last.
    turns: Vec<Turn>,
    /// Whether the human was last told that the game is drawn.
    is_drawn: bool,
}

impl Match<'_> {
    fn play(&mut self) -> Result<()> {
        let (start, first) = self.turn();
        // What cannot be played gets no greeting.
        self.runner.compute(|| play::choices(start, *first))?;
        print_line(&format!("You are {}. {HELP}", play::name(start, self.human)));
        while self.next_move()? {}
        Ok(())
    }

    fn turn(&self) -> &Turn {
        self.turns.last().expect("there is a start")
    }

    /// The last turn before this one at which the human moved.
    fn undone(&self) -> Option<usize> {
        self.turns[..self.turns.len() - 1].iter().rposition(|turn| turn.1 == self.human)
    }

    /// Whether play goes on.
    fn next_move(&mut self) -> Result<bool> {
        let (position, mover) = self.turn().clone();
        let (board, moves, ending) = self.runner.compute(|| {
            let (board, moves) = (play::picture(&position)?, play::choices(&position, mover)?);
            let result = moves.is_empty().then(|| play::result(&position, mover)).transpose()?;
            Ok((board, moves, result.or(play::draw_by_repetition(&self.turns)?)))
        })?;
        if let Some(ending) = ending {
            print_line(&format!("\n{board}\n{ending}"));
            if self.undone().is_none() || !io::stdin().is_terminal() {
                return Ok(false);
            }
            print_line("Type undo or quit.");
            return self.ask(&[]);
        }
        if mover == self.human {
            print_line(&format!("\n{board}"));
            return self.ask(&moves);
        }
        let (step, is_drawn) = self.runner.compute(|| {
            Ok((play::best_move(&position, mover)?, play::is_drawn(&position, mover)?))
        })?;
        let step = step.expect("there is a move");
        print_line(&format!("{} plays {}.", play::name(&position, mover), step.label));
        if is_drawn && !self.is_drawn {
            print_line("With perfect play it is a draw from here.");
        }
        self.is_drawn = is_drawn;
        self.turns.push((step.to, step.next));
        Ok(true)
    }

    fn ask(&mut self, moves: &[Step]) -> Result<bool> {
        loop {
            if io::stdin().is_terminal() {
                print!("{}> ", play::name(&self.turn().0, self.human));
                let _ = io::stdout().flush();
            }
            let Some(Ok(line)) = io::stdin().lines().next() else { return Ok(false) };
            let reply = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(false),
                "undo" if let Some(turn) = self.undone() => {
                    self.turns.truncate(turn + 1);
                    return Ok(true);
                }
                "undo" => "There is no move to take back.".into(),
                "hint" if !moves.is_empty() => self
                    .runner
                    .compute(|| play::hint(&self.turn().0, self.human))
                    .unwrap_or_else(|error| error.to_string()),
                "moves" | "" => (1..)
                    .zip(moves)
                    .map(|(number, step)| format!("#{number} {}", step.label))
                    .collect::<Vec<_>>()
                    .join(", "),
                "help" | "?" => HELP.into(),
                typed => match play::find(moves, typed) {
                    Some(step) => {
                        self.turns.push((step.to.clone(), step.next));
                        return Ok(true);
                    }
                    None => format!("`{}` is none of your moves. {HELP}", typed.escape_debug()),
                },
            };
            print_line(&reply);
        }
    }
}
