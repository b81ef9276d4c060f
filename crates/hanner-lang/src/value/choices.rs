//! The pools of products, subsets, permutations and partitions. Each item is made from its index.

use super::pool::check_length;
use super::{List, Numbered, Pool, Value};
use crate::Result;
use crate::error::fail;
use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use hanner::budget;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const MAX_CHOICES: usize = 1 << 14;
const MAX_PARTITIONED: usize = 2000;

fn rank(index: &[u64]) -> UBig {
    index.iter().rev().fold(UBig::ZERO, |rank, &word| (rank << 64) + word)
}

fn binomial(n: usize, k: usize) -> UBig {
    let Some(others) = n.checked_sub(k) else { return UBig::ZERO };
    (0..k.min(others)).fold(UBig::ONE, |count, i| {
        budget::spend(1 + count.bit_len() / 256);
        count * (n - i) / (i + 1)
    })
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Product {
    factors: Vec<(Arc<Pool>, UBig)>,
    nesting: usize,
}

impl Numbered for Product {
    fn item(&self, index: &[u64]) -> Value {
        let (mut rank, mut items) = (rank(index), Vec::with_capacity(self.factors.len()));
        for (factor, length) in self.factors.iter().rev() {
            let place;
            (rank, place) = rank.div_rem(length);
            items.push(factor.get(&place).expect("a pool with a length has items"));
        }
        items.into_iter().rev().collect()
    }

    fn sources(&self) -> Vec<List> {
        self.factors.iter().flat_map(|(factor, _)| factor.sources()).collect()
    }

    fn nesting(&self) -> usize {
        self.nesting
    }
}

/// What subsets and permutations are drawn from.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Supply {
    items: List,
    is_text: bool,
}

impl Supply {
    fn of(items: &Value) -> Result<Supply> {
        if items.length()? > MAX_CHOICES.into() {
            fail!("too large: subsets and permutations are of at most {MAX_CHOICES} items");
        }
        Ok(Supply { items: items.to_list()?, is_text: matches!(items, Value::Text(_)) })
    }

    fn chosen(&self, places: &[usize]) -> Value {
        budget::spend(places.len());
        let items = places.iter().map(|&place| &self.items[place]);
        if self.is_text {
            return items.flat_map(Value::as_text).collect::<String>().into();
        }
        items.cloned().collect()
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Subsets {
    supply: Supply,
    /// The size of the first, and how many have it.
    smallest: (usize, UBig),
}

impl Subsets {
    fn places(&self, index: &[u64]) -> Vec<usize> {
        budget::spend(self.supply.items.len());
        let (mut rank, (mut size, mut count)) = (rank(index), self.smallest.clone());
        let supply = self.supply.items.len();
        while rank >= count {
            rank -= &count;
            count = count * (supply - size) / (size + 1);
            size += 1;
        }
        // `count` choices of the missing items are left, among the places from here on.
        let mut places = Vec::with_capacity(size);
        for place in 0..supply {
            let with_it = &count * (size - places.len()) / (supply - place);
            if rank < with_it {
                places.push(place);
                count = with_it;
            } else {
                rank -= &with_it;
                count -= with_it;
            }
        }
        places
    }
}

impl Numbered for Subsets {
    fn item(&self, index: &[u64]) -> Value {
        self.supply.chosen(&self.places(index))
    }

    fn items_from(&self, index: u64) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        let (mut places, supply) = (self.places(&[index]), self.supply.items.len());
        let first = self.supply.chosen(&places);
        let later = std::iter::repeat_with(move || {
            let size = places.len();
            // The last place that can still rise does. If none can, the next size starts.
            let rising = (0..size).rfind(|&i| places[i] + size - i < supply);
            let (kept, run) =
                rising.map_or((0, 0..size + 1), |i| (i, places[i] + 1..places[i] + 1 + size - i));
            places.truncate(kept);
            places.extend(run);
            self.supply.chosen(&places)
        });
        Some(Box::new(std::iter::once(first).chain(later)))
    }

    fn sources(&self) -> Vec<List> {
        vec![self.supply.items.clone()]
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Permutations {
    supply: Supply,
    size: usize,
}

impl Permutations {
    /// All places: those of the item, and then the unused ones in rising order.
    fn places(&self, index: &[u64]) -> Vec<usize> {
        let (mut rank, supply) = (rank(index), self.supply.items.len());
        budget::spend(supply);
        let mut digits = vec![0; self.size];
        for (i, digit) in digits.iter_mut().enumerate().rev() {
            (rank, *digit) = rank.div_rem(supply - i);
        }
        let mut places: Vec<usize> = (0..supply).collect();
        digits.iter().enumerate().for_each(|(i, digit)| places[i..=i + digit].rotate_right(1));
        places
    }
}

impl Numbered for Permutations {
    fn item(&self, index: &[u64]) -> Value {
        self.supply.chosen(&self.places(index)[..self.size])
    }

    fn items_from(&self, index: u64) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        let (mut places, size) = (self.places(&[index]), self.size);
        let first = self.supply.chosen(&places[..size]);
        let later = std::iter::from_fn(move || {
            // Each place in turn, from the last, takes the next larger unused one or else becomes unused.
            for i in (0..size).rev() {
                let larger = i + 1 + places[i + 1..].partition_point(|&other| other < places[i]);
                if larger < places.len() {
                    places.swap(i, larger);
                    return Some(self.supply.chosen(&places[..size]));
                }
                places[i..].rotate_left(1);
            }
            None
        });
        Some(Box::new(std::iter::once(first).chain(later)))
    }

    fn sources(&self) -> Vec<List> {
        vec![self.supply.items.clone()]
    }
}

/// `counts` has, for each total, how many partitions have no part above 0, 1, 2 and so on.
fn partition(counts: &[Vec<UBig>], rank: UBig) -> Value {
    let (mut left, mut parts) = (counts.len() - 1, Vec::new());
    // Counted from the end, those with smaller parts come first.
    let mut from_end = &counts[left][left] - rank;
    while left > 0 {
        budget::tick();
        let part = counts[left].partition_point(|count| *count < from_end);
        from_end -= &counts[left][part - 1];
        parts.push(part);
        left -= part;
    }
    parts.into_iter().collect()
}

/// It is identical only to itself.
struct Computed(Box<dyn Fn(UBig) -> Value + Send + Sync>);

impl Numbered for Computed {
    fn item(&self, index: &[u64]) -> Value {
        self.0(rank(index))
    }
}

impl PartialEq for Computed {
    fn eq(&self, other: &Computed) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Computed {}

impl Hash for Computed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for Computed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Computed")
    }
}

impl Pool {
    /// What `item` makes of each index below `length`.
    pub(crate) fn from_fn(
        length: UBig,
        item: impl Fn(UBig) -> Value + Send + Sync + 'static,
    ) -> Pool {
        Pool::numbered(Computed(Box::new(item)), length)
    }

    pub(crate) fn product(factors: Vec<Pool>) -> Result<Pool> {
        let (mut length, mut ready) = (UBig::ONE, Vec::new());
        for factor in factors {
            let own = factor.len()?;
            check_length(length.bit_len() + own.bit_len())?;
            length *= &own;
            ready.push((factor.into_items(1)?, own));
        }
        let nesting = ready.iter().map(|(factor, _)| factor.nesting()).max().unwrap_or(0);
        Ok(Pool::numbered(Product { factors: ready, nesting }, length))
    }

    pub(crate) fn subsets(items: &Value, size: Option<usize>) -> Result<Pool> {
        let (supply, smallest) = (Supply::of(items)?, size.unwrap_or(0));
        let count = binomial(supply.items.len(), smallest);
        let length = if size.is_some() { count.clone() } else { UBig::ONE << supply.items.len() };
        Ok(Pool::numbered(Subsets { supply, smallest: (smallest, count) }, length))
    }

    pub(crate) fn permutations(items: &Value, size: Option<usize>) -> Result<Pool> {
        let supply = Supply::of(items)?;
        let (all, size) = (supply.items.len(), size.unwrap_or(supply.items.len()));
        let length = match all.checked_sub(size) {
            Some(others) => (others + 1..=all).map(UBig::from).product(),
            None => UBig::ZERO,
        };
        Ok(Pool::numbered(Permutations { supply, size }, length))
    }

    pub(crate) fn partitions(total: usize) -> Result<Pool> {
        if total > MAX_PARTITIONED {
            fail!("too large: partitions are of at most {MAX_PARTITIONED}");
        }
        let mut counts = vec![vec![UBig::ONE]];
        for n in 1..=total {
            budget::spend(n);
            let mut row = vec![UBig::ZERO];
            for largest in 1..=n {
                row.push(&row[largest - 1] + &counts[n - largest][largest.min(n - largest)]);
            }
            counts.push(row);
        }
        let length = counts[total][total].clone();
        Ok(Pool::from_fn(length, move |rank| partition(&counts, rank)))
    }
}
