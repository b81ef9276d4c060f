//! Games on a grid from rules.

use super::label::Label;
use crate::error::fail;
use crate::eval::{Call, Callee, Constructor};
use crate::value::Writer;
use crate::{Error, Result, Value};
use hanner::games::rewriting::Rewriting;
use hanner::rules::{self, board::Cells};
use std::sync::{Arc, OnceLock};

struct OnGrid {
    rules: Arc<Rewriting>,
    /// Left's rules, Right's if given, and whether they are turned.
    arguments: (Value, Option<Value>, bool),
    label: Label,
    head: OnceLock<rules::Call>,
}

pub(super) fn rewriting(call: &Call) -> Result<Value> {
    let texts = |rules: &Value| match rules.as_text() {
        Ok(only) => Ok(vec![only.to_owned()]),
        Err(_) if rules.is_sequence() => rules.to_vec(|rule| rule.as_text().map(String::from)),
        Err(_) => Err(rules.is_not("a rule in quotes, or a list of them")),
    };
    let (left, right) = (call.get(0, texts)?, call.optional(1, texts)?);
    let is_turned = call.optional(2, Value::to_bool)?.unwrap_or(true);
    let rules = Rewriting::new(left, right, is_turned)
        .map_err(|fault| Error::new(fault.to_string()).within(fault.rule, fault.span))?;
    let arguments =
        (call.arguments[0].clone(), call.optional(1, |right| Ok(right.clone()))?, is_turned);
    let game =
        OnGrid { rules: Arc::new(rules), arguments, label: Label::None, head: OnceLock::new() };
    hanner::budget::spend(crate::eval::WORTH_REMEMBERING);
    Ok(Callee::Game(Arc::new(game)).into())
}

impl OnGrid {
    fn labelled(&self, label: Label) -> Arc<dyn Constructor> {
        Arc::new(OnGrid {
            rules: self.rules.clone(),
            arguments: self.arguments.clone(),
            label,
            head: OnceLock::new(),
        })
    }
}

impl Constructor for OnGrid {
    fn position(self: Arc<Self>, arguments: &[Value]) -> Result<Value> {
        let at = |index| move |error: Error| error.in_argument(index);
        let cells = match arguments {
            [rows, columns] => Cells::filled(
                rows.to_count().map_err(at(0))?,
                columns.to_count().map_err(at(1))?,
                '.',
            )?,
            [board] if !matches!(board, Value::Number(_)) => {
                let text = board.joined("/").map_err(at(0))?;
                Cells::parse(&text, &self.rules.alphabet()).map_err(Error::from).map_err(at(0))?
            }
            _ => fail!("give the board as text, or the rows and the columns of an empty one"),
        };
        // The head holds a copy of the game, since one that held this would never be freed.
        let head = self.head.get_or_init(|| self.label.head(|| self.labelled(self.label.clone())));
        Ok(self.rules.position(&cells, head)?.into())
    }

    fn name(&self) -> Option<&str> {
        self.label.name()
    }

    fn named(&self, name: &str) -> Arc<dyn Constructor> {
        self.labelled(Label::Name(name.into()))
    }

    fn as_builtin(&self, head: rules::Call) -> Arc<dyn Constructor> {
        self.labelled(Label::Builtin(head))
    }

    fn address(&self) -> *const () {
        Arc::as_ptr(&self.rules).cast()
    }

    fn letters(&self) -> Option<String> {
        Some(self.rules.named_letters())
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        let (left, right, is_turned) = &self.arguments;
        writer.means("rewriting", None)?;
        writer.name("rewriting");
        writer.push("(");
        writer.value(left)?;
        if let Some(right) = right {
            writer.push(", ");
            writer.value(right)?;
        }
        if !is_turned {
            writer.push(", ");
            writer.name("turned");
            writer.push("=");
            writer.value(&false.into())?;
        }
        writer.push(")");
        Ok(())
    }
}
