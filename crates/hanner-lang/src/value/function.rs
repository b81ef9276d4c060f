//! Functions as values. What they do is the evaluator's affair.

use super::{Value, Writer};
use crate::Result;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A function.
#[derive(Clone)]
pub struct Function(pub(crate) Arc<dyn Definition>);

pub(crate) trait Definition: Any + Send + Sync {
    fn name(&self) -> &str;

    /// Where it is defined in memory, which tells it from all others.
    fn address(&self) -> *const ();

    /// Writes its name or, if it has none, what makes it. `this` is the value that holds it.
    fn write(&self, this: &Value, writer: &mut Writer) -> Result<()>;
}

impl Function {
    /// The name that it was defined with.
    pub fn name(&self) -> &str {
        self.0.name()
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        self.0.address() == other.0.address()
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
