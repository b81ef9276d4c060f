//! What a function is.

use super::globals::serial_number;
use super::{Builtin, Closure, Program};
use crate::error::did_you_mean;
use crate::syntax::{Id, Lambda, Node};
use crate::value::{Definition, Function, Writer};
use crate::{Error, Result, Value};
use hanner::rules::Call;
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) enum Callee {
    Builtin(&'static Builtin),
    /// It looks names up among the globals of its caller.
    User(UserFunction),
    Closed(Closure),
    Game(Arc<dyn Constructor>),
    /// One of a program that embeds the language.
    Foreign(Box<ForeignFunction>),
}

type ForeignFunction = dyn Fn(&[Value]) -> Result<Value> + Send + Sync;

/// A definition or a `lambda`.
pub(crate) struct UserFunction {
    /// The name that it was defined with, and the number under which its results are remembered.
    pub(super) identity: Option<(String, u64)>,
    pub(super) has_results: AtomicBool,
    pub(crate) code: Arc<Program>,
    pub(super) node: Id,
    /// The values of the local variables around it that it uses.
    pub(super) captured: Box<[Value]>,
}

/// A game of the user's, as the function that builds its positions.
pub(crate) trait Constructor: Any + Send + Sync {
    fn position(self: Arc<Self>, arguments: &[Value]) -> Result<Value>;

    fn name(&self) -> Option<&str>;

    /// The same game, whose positions print by this name.
    fn named(&self, name: &str) -> Arc<dyn Constructor>;

    /// Where its rules are in memory, under whatever name.
    fn address(&self) -> *const ();

    /// The same game as a built-in has it. Its positions print as `head` with more arguments.
    fn as_builtin(&self, head: Call) -> Arc<dyn Constructor>;

    /// The letters that its rules name, if it is played on a grid.
    fn letters(&self) -> Option<String> {
        None
    }

    /// Writes the call that makes it.
    fn write(&self, writer: &mut Writer) -> Result<()>;

    /// Frees its tables.
    fn forget(&self) {}
}

impl UserFunction {
    #[inline]
    pub(crate) fn lambda(&self) -> &Lambda {
        let Node::Lambda(lambda) = &self.code.nodes[self.node] else {
            unreachable!("a function is made from one")
        };
        lambda
    }

    pub(super) fn name(&self) -> &str {
        self.identity.as_ref().map_or("lambda", |(name, _)| name)
    }

    pub(crate) fn body_text(&self) -> &str {
        &self.code.source.text[self.lambda().span.clone()]
    }

    /// The same as a definition, which has a name and remembers its results.
    pub(super) fn named(mut self, name: &str) -> UserFunction {
        self.identity = Some((name.into(), serial_number()));
        self
    }

    fn write_source(&self, writer: &mut Writer) -> Result<()> {
        let Lambda { parameters, captures, .. } = self.lambda();
        let source = format!("lambda {}: {}", parameters.join(", "), self.body_text());
        if captures.is_empty() {
            // Without brackets, a `where` in it could take in what follows it in a list.
            writer.source(&if source.contains("where") { format!("({source})") } else { source });
            return Ok(());
        }
        // One pattern binds them all at once, so that no name hides one in a later value.
        let names: Vec<&str> = captures.iter().map(|capture| &*capture.name).collect();
        writer.source(&format!("(({source}) where [{}] = ", names.join(", ")));
        writer.value(&self.captured.iter().cloned().collect())?;
        writer.source(")");
        Ok(())
    }
}

impl Function {
    /// A function of a program that embeds the language. It takes any arguments.
    pub fn foreign(
        function: impl Fn(&[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Function {
        Function(Arc::new(Callee::Foreign(Box::new(function))))
    }

    #[inline]
    pub(crate) fn callee(&self) -> &Callee {
        (&*self.0 as &dyn Any).downcast_ref().expect("nothing else defines a function")
    }
}

impl Value {
    /// The user's game, if this is one.
    pub(crate) fn as_constructor(&self) -> Option<&Arc<dyn Constructor>> {
        let Value::Function(function) = self else { return None };
        if let Callee::Game(game) = function.callee() { Some(game) } else { None }
    }
}

impl From<Callee> for Value {
    fn from(callee: Callee) -> Value {
        Value::Function(Function(Arc::new(callee)))
    }
}

impl Drop for UserFunction {
    /// Functions may capture each other in a chain of any length.
    fn drop(&mut self) {
        if !self.captured.is_empty() {
            hanner::budget::on_enough_stack(|| self.captured = Box::default());
        }
    }
}

impl Definition for Callee {
    fn name(&self) -> &str {
        match self {
            Callee::Builtin(builtin) => builtin.name(),
            Callee::User(function) => function.name(),
            Callee::Closed(closure) => closure.function.name(),
            Callee::Game(game) => game.name().unwrap_or("ruleset"),
            Callee::Foreign(_) => "function",
        }
    }

    fn address(&self) -> *const () {
        match self {
            Callee::Builtin(builtin) => std::ptr::from_ref(*builtin).cast(),
            Callee::Game(game) => game.address(),
            Callee::User(_) | Callee::Closed(_) | Callee::Foreign(_) => {
                std::ptr::from_ref(self).cast()
            }
        }
    }

    fn write(&self, this: &Value, writer: &mut Writer) -> Result<()> {
        let name = self.name();
        match self {
            Callee::Builtin(_) => _ = writer.means(name, None)?,
            Callee::User(user) if user.identity.is_none() => return user.write_source(writer),
            Callee::User(user) => writer.define(name, this, |writer| user.write_source(writer))?,
            Callee::Closed(closure) => return closure.write(writer),
            Callee::Game(game) if game.name().is_none() => return game.write(writer),
            Callee::Game(game) => writer.define(name, this, |writer| game.write(writer))?,
            Callee::Foreign(_) => writer.is_opaque = true,
        }
        writer.name(name);
        Ok(())
    }
}

impl Callee {
    /// The name with the parameters.
    pub(crate) fn signature(&self) -> String {
        match self {
            Callee::Builtin(builtin) => builtin.signature.to_owned(),
            Callee::Closed(closure) => closure.callee().signature(),
            Callee::Game(_) | Callee::Foreign(_) => format!("{}(...)", self.name()),
            Callee::User(user) => {
                format!("{}({})", user.name(), user.lambda().parameters.join(", "))
            }
        }
    }

    /// Whether it can be called with so many arguments, as far as is known.
    pub(crate) fn accepts(&self, arguments: usize) -> bool {
        match self {
            Callee::Builtin(builtin) => builtin.accepts(arguments),
            Callee::User(user) => user.lambda().parameters.len() == arguments,
            Callee::Closed(closure) => closure.callee().accepts(arguments),
            Callee::Game(_) | Callee::Foreign(_) => true,
        }
    }

    pub(crate) fn parameter(&self, name: &str) -> Result<usize> {
        let names: Vec<&str> = match self {
            Callee::Builtin(builtin) => builtin.parameters().collect(),
            Callee::Closed(closure) => return closure.callee().parameter(name),
            Callee::Game(_) | Callee::Foreign(_) => Vec::new(),
            Callee::User(user) => user.lambda().parameters.iter().map(String::as_str).collect(),
        };
        names.iter().position(|known| *known == name).ok_or_else(|| {
            Error::new(format!("`{}` has no parameter `{name}`", self.signature()))
                .with_hint(did_you_mean(name, names))
        })
    }

    #[cold]
    pub(super) fn wrong_count(&self, given: usize) -> Error {
        let plural = if given == 1 { "" } else { "s" };
        Error::new(format!("`{}` cannot be called with {given} argument{plural}", self.signature()))
    }
}
