//! What a function is.

use super::Builtin;
use crate::error::did_you_mean;
use crate::syntax::{Code, Id};
use crate::value::{Definition, Function};
use crate::{Error, Result, Value};
use hanner::table::Memo;
use std::any::Any;
use std::sync::Arc;

pub(crate) enum Callee {
    Builtin(&'static Builtin),
    User(Box<UserFunction>),
    /// One of a program that embeds the language.
    Foreign(Box<ForeignFunction>),
}

type ForeignFunction = dyn Fn(&[Value]) -> Result<Value> + Send + Sync;

/// A definition, and the results that it has given.
pub(crate) struct UserFunction {
    pub(crate) name: String,
    pub(crate) parameters: Vec<String>,
    pub(crate) code: Arc<Code>,
    pub(crate) body: Id,
    pub(crate) results: Memo<Box<[Value]>, Value>,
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

impl From<Callee> for Value {
    fn from(callee: Callee) -> Value {
        Value::Function(Function(Arc::new(callee)))
    }
}

impl Definition for Callee {
    fn name(&self) -> &str {
        match self {
            Callee::Builtin(builtin) => builtin.name(),
            Callee::User(function) => &function.name,
            Callee::Foreign(_) => "function",
        }
    }

    fn address(&self) -> *const () {
        match self {
            Callee::Builtin(builtin) => std::ptr::from_ref(*builtin).cast(),
            Callee::User(_) | Callee::Foreign(_) => std::ptr::from_ref(self).cast(),
        }
    }
}

impl Callee {
    /// The name with the parameters.
    pub(crate) fn signature(&self) -> String {
        match self {
            Callee::Builtin(builtin) => builtin.signature.to_owned(),
            Callee::Foreign(_) => "function(...)".into(),
            Callee::User(function) => {
                format!("{}({})", function.name, function.parameters.join(", "))
            }
        }
    }

    pub(super) fn parameter(&self, name: &str) -> Result<usize> {
        let names: Vec<&str> = match self {
            Callee::Builtin(builtin) => builtin.parameters().collect(),
            Callee::Foreign(_) => Vec::new(),
            Callee::User(function) => function.parameters.iter().map(String::as_str).collect(),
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
