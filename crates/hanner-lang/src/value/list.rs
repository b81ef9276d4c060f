//! Lists, which may nest to any depth.

use super::Value;
use hanner::budget;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// An immutable list, cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct List(Arc<[Value]>);

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> List {
        budget::reserve::<Value>(items.len());
        List(items.into())
    }
}

impl FromIterator<Value> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> List {
        List(items.into_iter().collect())
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        budget::spend(self.len() / 8);
        Arc::ptr_eq(&self.0, &other.0) || budget::deeper(|| self.0 == other.0)
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        budget::spend(self.len() / 8);
        budget::deeper(|| self.0.hash(state));
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        let holds_lists = |item: &Value| {
            matches!(item, Value::List(_) | Value::Pool(_) | Value::Check(_) | Value::Report(_))
        };
        if Arc::strong_count(&self.0) == 1
            && self.iter().any(holds_lists)
            && let Some(items) = Arc::get_mut(&mut self.0)
        {
            budget::on_enough_stack(|| items.fill(Value::Bool(false)));
        }
    }
}
