//! The values that the next heaps have if all of them are common.

use super::share::{WORTH_SHARING, share};
use super::sparse::Space;
use super::takes::Takes;
use super::values::Width;
use crate::budget;

/// So many heaps in a row go through the rare splits together.
pub(super) const GROUP: usize = 8;
/// Threads share the splits that leave none of so many heaps in a row.
const BLOCK: usize = 128 * GROUP;

/// For each value, which heaps of a group cannot have it: it is rare, or an option.
#[derive(Clone)]
pub(super) struct Barred(Vec<[bool; GROUP]>);

/// A table with a row for every value of a narrow type needs no checks of its bounds.
const fn rows<T>() -> usize {
    if size_of::<T>() == 1 { 1 << 8 } else { 1 << 16 }
}

impl Barred {
    pub(super) fn new<T>(bound: usize) -> Barred {
        Barred(vec![[false; GROUP]; bound.max(rows::<T>())])
    }

    /// Guesses the values before the heap `end`, as long as they are below the bound.
    pub(super) fn guess<T: Width>(
        &mut self,
        takes: &Takes,
        space: &Space<T>,
        values: &mut Vec<T>,
        end: usize,
    ) {
        let (splits, bound) = (&space.splits[..], space.is_rare.len());
        let before = |distance: usize| splits.partition_point(|split| split.0 < distance);
        let rare = space.is_rare.iter();
        let rare =
            Vec::from_iter(rare.map(|at| std::array::from_fn(|i| at[(values.len() + i) % 2])));
        while values.len() < end {
            let (start, length) = (values.len(), BLOCK.min(end - values.len()));
            // The other splits leave a heap of the group itself, or do not fit its first heap.
            let known = before(GROUP).min(before(start))..before(start);
            let far = before(length.next_multiple_of(GROUP)).min(known.end)..known.end;
            let (groups, steps) = (0..length.div_ceil(GROUP), far.len() * length);
            let (near, shared) = if steps < WORTH_SHARING {
                (known.clone(), Vec::new())
            } else {
                let shared = share(groups.clone(), steps, self, |barred, found, group| {
                    barred.0[..bound].copy_from_slice(&rare);
                    barred.add(values, start + group * GROUP, &splits[far.clone()]);
                    found.push(barred.0[..bound].to_vec());
                });
                (known.start..far.start, shared)
            };
            for group in groups {
                self.0[..bound].copy_from_slice(shared.get(group).unwrap_or(&rare));
                self.add(values, values.len(), &splits[near.clone()]);
                let rest = [&splits[..known.start], &splits[known.end..]];
                for place in 0..GROUP.min(end - values.len()) {
                    let Some(value) = self.least_free(takes, values, rest, place, bound) else {
                        return;
                    };
                    values.push(T::of(value));
                }
            }
        }
    }

    /// Bars the values of these splits for the group that starts at `heap`.
    fn add<T: Width>(&mut self, values: &[T], heap: usize, splits: &[(usize, T)]) {
        budget::spend(1 + splits.len() / 8);
        let barred = &mut self.0[..];
        assert!(barred.len() >= rows::<T>());
        for &(distance, rare) in splits {
            let others: [T; GROUP] = *values[heap - distance..].first_chunk().expect("it is known");
            for (place, value) in others.map(|other| rare ^ other).into_iter().enumerate() {
                barred[value.index()][place] = true;
            }
        }
    }

    /// The value of the next heap, which has this place in its group, and has these splits to come.
    #[inline]
    fn least_free<T: Width>(
        &mut self,
        takes: &Takes,
        values: &[T],
        splits: [&[(usize, T)]; 2],
        place: usize,
        bound: usize,
    ) -> Option<usize> {
        let (heap, barred) = (values.len(), &mut self.0[..bound]);
        takes.unsplit(values, heap, |value| barred[value][place] = true);
        for splits in splits {
            // Two equal pieces give 0. Where they are not allowed, 0 is rare and so barred already.
            for &(distance, rare) in splits.iter().take_while(|split| split.0 < heap) {
                barred[(rare ^ values[heap - distance]).index()][place] = true;
            }
        }
        barred.iter().position(|row| !row[place])
    }
}
