//! Built-in games that are written in the language.

use super::position::{Own, Quirks};
use crate::eval::{Call, Constructor};
use crate::{Result, Value};
use hanner::{Solver, rules};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::Arc;

/// A census over many rules would otherwise keep the tables of them all.
const MAX_KEPT: usize = 1 << 10;

pub(in crate::games) struct Defined {
    pub(in crate::games) name: &'static str,
    /// Statements. The last gives the game or, if it has parameters, a function that makes it.
    pub(in crate::games) source: &'static str,
    pub(in crate::games) quirks: Quirks,
}

/// A built-in's name, and the arguments that choose its rules.
type Choice = (&'static str, Vec<Value>);

/// The games that a solver has made, with their tables.
#[derive(Default)]
struct Made(Mutex<FxHashMap<Choice, Arc<dyn Constructor>>>);

impl Defined {
    pub(in crate::games) const fn new(name: &'static str, source: &'static str) -> Defined {
        Defined { name, source, quirks: Quirks { is_spread: false, splits_by_value: false } }
    }

    /// The position that the game with these parameters makes of `arguments`.
    pub(in crate::games) fn position(
        &self,
        call: &Call,
        parameters: &[Value],
        arguments: &[Value],
    ) -> Result<Value> {
        let (made, choice) = (Solver::table::<Made>(), (self.name, parameters.to_vec()));
        let known = made.0.lock().get(&choice).cloned();
        if let Some(game) = known {
            return game.position(arguments);
        }
        let game = self.made(call, parameters)?;
        let mut made = made.0.lock();
        if made.len() == MAX_KEPT {
            made.clear();
        }
        let game = made.entry(choice).or_insert(game).clone();
        drop(made);
        game.position(arguments)
    }

    fn made(&self, call: &Call, parameters: &[Value]) -> Result<Arc<dyn Constructor>> {
        let mut game = call.library().defined(self.name, self.source)?;
        if !parameters.is_empty() {
            game = call.apply(&game, parameters)?;
        }
        let game = game.as_constructor().expect("a definition gives a game");
        let head = rules::Call::new(self.name, parameters.iter().cloned().map(Into::into));
        Ok(match (&**game as &dyn Any).downcast_ref::<Own>() {
            Some(own) => own.with_quirks(self.quirks).as_builtin(head),
            None => game.as_builtin(head),
        })
    }
}
