//! Games and functions that a program which embeds the language supplies.

use crate::builtins::Builtin;
use crate::eval::{Function, Globals, Loaded, Machine};
use crate::source::Source;
use crate::syntax::{self, Code};
use crate::value::ScoredBoard;
use crate::{Result, Value};
use hanner::rules::{Ruleset, ScoringMove, ScoringRuleset};
use hanner::{Number, Player, Position};
use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

/// A game whose positions are known by their numbers. Equal positions have the same one.
pub trait Rules: Any + Send + Sync {
    /// The moves. Normal play looks only at where they lead.
    fn moves(&self, position: usize, player: Player) -> Vec<ScoringMove<usize>>;

    /// The independent parts, in normal play.
    fn split(&self, position: usize) -> Vec<usize>;

    /// Whether both players always have the same moves.
    fn is_impartial(&self) -> bool;

    /// The position, for a person.
    fn describe(&self, position: usize) -> String;
}

/// A position of such a game.
#[derive(Clone)]
pub struct Foreign {
    /// The game.
    pub rules: Arc<dyn Rules>,
    /// The position's number.
    pub position: usize,
}

impl Foreign {
    fn at(&self, position: usize) -> Foreign {
        Foreign { rules: self.rules.clone(), position }
    }

    /// The position as a value, played for points or for the last move.
    pub fn into_value(self, is_scoring: bool) -> Value {
        if is_scoring {
            ScoredBoard::Foreign(self).with(Number::ZERO)
        } else {
            Position::new(self).into()
        }
    }

    /// The position that a value is, if it is just one.
    pub fn within(value: &Value) -> Option<&Foreign> {
        match value {
            Value::Scored(scored) if let ScoredBoard::Foreign(foreign) = &scored.board => {
                Some(foreign)
            }
            Value::Position(sum) if let [only] = sum.parts() => only.position.downcast(),
            _ => None,
        }
    }
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Foreign) -> bool {
        self.position == other.position && Arc::ptr_eq(&self.rules, &other.rules)
    }
}

impl Eq for Foreign {}

impl Hash for Foreign {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position, Arc::as_ptr(&self.rules).cast::<()>()).hash(state);
    }
}

impl fmt::Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules.describe(self.position))
    }
}

impl Ruleset for Foreign {
    fn moves(&self, player: Player) -> Vec<Foreign> {
        self.rules.moves(self.position, player).into_iter().map(|step| self.at(step.to)).collect()
    }

    fn split(&self, region: impl FnMut(Foreign)) {
        self.rules.split(self.position).into_iter().map(|part| self.at(part)).for_each(region);
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn move_name(&self, after: &Foreign) -> String {
        format!("{after:?}")
    }
}

impl ScoringRuleset for Foreign {
    fn moves(&self, player: Player) -> Vec<ScoringMove<Foreign>> {
        let moves = self.rules.moves(self.position, player).into_iter();
        moves
            .map(|ScoringMove { to, gain, again }| ScoringMove { to: self.at(to), gain, again })
            .collect()
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }
}

impl Builtin {
    /// Calls the function, within whatever budget is in force.
    pub fn call(&'static self, arguments: &[Value]) -> Result<Value> {
        static NOTHING: LazyLock<(Globals, Code)> = LazyLock::new(|| {
            (
                Globals::default(),
                syntax::parse(Arc::new(Source {
                    name: "".into(),
                    text: String::new(),
                    first_line: 1,
                }))
                .expect("it is empty"),
            )
        });
        Machine::new(&NOTHING.0, &NOTHING.1, Some(&Loaded::default()))
            .apply(&Function::Builtin(self), arguments)
    }
}
