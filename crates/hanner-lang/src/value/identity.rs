//! Equality and hashing for what stands behind a pointer.

use rustc_hash::FxBuildHasher;
use std::any::Any;
use std::hash::{BuildHasher, Hash};

/// `Eq` and `Hash` in a form that a trait object can have.
pub trait Identity: Any {
    /// Whether `other` is of this type, and equal.
    fn is_identical(&self, other: &dyn Any) -> bool;
    /// Its hash.
    fn hash_code(&self) -> u64;
}

impl<T: Any + Eq + Hash> Identity for T {
    fn is_identical(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_code(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// Gives `Eq` and `Hash` to the objects of a trait that extends [`Identity`].
macro_rules! compare_by_identity {
    ($Trait:ident) => {
        impl PartialEq for dyn $Trait {
            fn eq(&self, other: &Self) -> bool {
                self.is_identical(other)
            }
        }

        impl Eq for dyn $Trait {}

        impl std::hash::Hash for dyn $Trait {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write_u64(self.hash_code());
            }
        }
    };
}

pub(super) use compare_by_identity;
