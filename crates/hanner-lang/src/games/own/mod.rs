//! Games of the user's own.

mod boards;
mod defined;
mod grid;
mod label;
mod position;
mod rules;

use super::Entry;
use super::adjacency::node_of;
use crate::eval::{Call, Callee, Closure, Gives, States, WORTH_REMEMBERING, builtin};
use crate::{Error, Result, Value};
use position::Own;
use rules::Rules;
use std::sync::Arc;

pub(super) use defined::Defined;
pub(super) use position::Quirks;

pub(super) const ENTRY: Entry = Entry {
    topic: "Games of your own",
    builtins: &[
        builtin(
            "ruleset(moves, split?, board?)",
            Gives::Function,
            "A game that the last move wins, as a function from a state to its position. `moves(state, player)` gives the states that `\"L\"` or `\"R\"` can move to; with one parameter it is impartial. `split(state)` gives the independent parts, and `board(state)` the rows of letters.",
            ("heap = ruleset(lambda n: [n - k for k in [1, 3] if k <= n]); best_moves(heap(5))", "[heap(4), heap(2)]"),
            |call| ruleset(call, false),
        )
        .skipping(),
        builtin(
            "scoring_ruleset(moves, split?, board?)",
            Gives::Function,
            "The same for points. A move is `[state, gain]`, or `[state, gain, true]` if the mover moves again. Play ends when the mover has no move.",
            ("pile = scoring_ruleset(lambda n: [[n - k, k] for k in [1, 2] if k <= n]); margin(pile(6))", "2"),
            |call| ruleset(call, true),
        )
        .skipping(),
        builtin(
            "state(p)",
            Gives::Either(&Gives::Integer, &Gives::Any),
            "The state of a position of a ruleset, without any points or value that it has gained. In a `loopy` graph it is the node.",
            ("heap = ruleset(range); state(heap(4))", "4"),
            |call| call.get(0, |p| position::state_of(p).or_else(|| node_of(p)).ok_or_else(|| p.is_not("one position of a ruleset"))),
        ),
        builtin(
            "rewriting(left, right?, turned?)",
            Gives::Function,
            "A game on a grid, from each player's rule or list of rules. It is called with a board, or with two sizes. Without `right`, Right has Left's rules with `x` and `o` exchanged. Unless `turned=false`, a rule holds in all eight turns and reflections.",
            ("value(rewriting(\"xo -> .x\")(\"xxo\"))", "^"),
            grid::rewriting,
        )
        .skipping(),
        builtin(
            "boards(rules, rows, columns, letters?)",
            Gives::Sequence(&Gives::Position),
            "The pool of all boards of a game on a grid. Their cells hold `letters`, or else `.` and the letters that the game's moves need.",
            ("tally(outcome(p) for p in boards(clobber, 2, 2))[\"N\"]", "18"),
            boards::boards,
        ),
    ],
    ..Entry::EMPTY
};

fn ruleset(call: &Call, is_scoring: bool) -> Result<Value> {
    let taking = |counts: &'static [usize], what: &'static str| {
        move |function: &Value| {
            let closure: Closure = call.closure(function)?;
            if counts.iter().any(|&count| closure.callee().accepts(count)) {
                return Ok(closure);
            }
            Err(Error::new(format!("{what}, but this is `{}`", closure.callee().signature())))
        }
    };
    let moves = call.get(0, taking(&[1, 2], "`moves` takes a state, or a state and a player"))?;
    let rules = Rules {
        // A program's function cannot tell, so it is given the player.
        is_impartial: moves.callee().accepts(1) && !matches!(moves.callee(), Callee::Foreign(_)),
        moves,
        split: call.optional(1, taking(&[1], "`split` takes one state"))?,
        board: call.optional(2, taking(&[1], "`board` takes one state"))?,
        is_scoring,
        states: States::default(),
    };
    // A function that makes a ruleset must give the same one again, with its tables.
    hanner::budget::spend(WORTH_REMEMBERING);
    Ok(Callee::Game(Arc::new(Own::new(rules))).into())
}
