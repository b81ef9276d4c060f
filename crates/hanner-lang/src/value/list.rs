//! Lists, which may nest to any depth.

use super::Value;
use hanner::budget;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// A longer list is hashed once, so that passing it to a function costs nothing.
const SHORT: usize = 32;

/// An immutable list, cheap to clone.
#[derive(Clone, Debug)]
pub struct List(Repr);

#[derive(Clone, Debug)]
enum Repr {
    Short(Arc<[Value]>),
    Long(Arc<(Vec<Value>, OnceLock<u64>)>),
}

impl Default for List {
    fn default() -> List {
        List(Repr::Short(Arc::default()))
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match &self.0 {
            Repr::Short(items) => items,
            Repr::Long(long) => &long.0,
        }
    }
}

impl From<Vec<Value>> for List {
    #[inline]
    fn from(mut items: Vec<Value>) -> List {
        if items.len() <= SHORT {
            return List(Repr::Short(items.into()));
        }
        if items.capacity() > 2 * items.len() {
            items.shrink_to_fit();
        }
        List(Repr::Long(Arc::new((items, OnceLock::new()))))
    }
}

impl From<&[Value]> for List {
    #[inline]
    fn from(items: &[Value]) -> List {
        if items.len() <= SHORT {
            return List(Repr::Short(items.into()));
        }
        budget::reserve::<Value>(items.len());
        items.to_vec().into()
    }
}

impl FromIterator<Value> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> List {
        let items = items.into_iter();
        if items.size_hint().1.is_some_and(|most| most <= SHORT) {
            return List(Repr::Short(items.collect()));
        }
        Vec::from_iter(items).into()
    }
}

impl List {
    /// What `item` gives for each index below `length`.
    #[inline]
    pub(crate) fn try_from_fn<E>(
        length: usize,
        mut item: impl FnMut(usize) -> Result<Value, E>,
    ) -> Result<List, E> {
        let mut items = SmallVec::<[Value; 4]>::with_capacity(length);
        for index in 0..length {
            items.push(item(index)?);
        }
        Ok(match &mut items[..] {
            short if length <= 4 => short.iter_mut().map(Value::take).collect(),
            _ => items.into_vec().into(),
        })
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        if std::ptr::eq::<[Value]>(&**self, &**other) {
            return true;
        }
        budget::spend(self.len() / 8);
        budget::deeper(|| **self == **other)
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Repr::Long(long) = &self.0 else { return budget::deeper(|| (**self).hash(state)) };
        let hash = long.1.get().copied().unwrap_or_else(|| {
            budget::spend(self.len() / 8);
            let hash = budget::deeper(|| FxBuildHasher.hash_one(&long.0));
            *long.1.get_or_init(|| hash)
        });
        state.write_u64(hash);
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        let holds_lists = |item: &Value| {
            matches!(item, Value::List(_) | Value::Pool(_) | Value::Check(_) | Value::Report(_))
        };
        let is_last = match &self.0 {
            Repr::Short(items) => Arc::strong_count(items) == 1,
            Repr::Long(long) => Arc::strong_count(long) == 1,
        };
        if !is_last || !self.iter().any(holds_lists) {
            return;
        }
        let items = match &mut self.0 {
            Repr::Short(items) => Arc::get_mut(items),
            Repr::Long(long) => Arc::get_mut(long).map(|long| &mut long.0[..]),
        };
        if let Some(items) = items {
            budget::on_enough_stack(|| items.fill(Value::Bool(false)));
        }
    }
}
