//! How the positions of a user's game print.

use crate::Value;
use crate::eval::{Callee, Constructor};
use hanner::rules::{Argument, Call};
use std::sync::Arc;

#[derive(Clone)]
pub(super) enum Label {
    /// By the call that made the game.
    None,
    Name(String),
    /// By a built-in, with the arguments that chose the rules.
    Builtin(Call),
}

impl Label {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Label::None => None,
            Label::Name(name) => Some(name),
            Label::Builtin(head) => Some(head.name),
        }
    }

    /// The call that builds a position of `game`, but for that position's own arguments.
    pub(super) fn head(&self, game: impl FnOnce() -> Arc<dyn Constructor>) -> Call {
        match self {
            Label::None | Label::Name(_) => {
                Call::applied(Argument::from(Value::from(Callee::Game(game()))), [])
            }
            Label::Builtin(head) => head.clone(),
        }
    }
}
