//! One graph of each shape, by adding a vertex to each smaller one and keeping the canonical forms.

use super::pairs;
use crate::budget::{self, threads};
use crate::error::{Result, undefined};
use smallvec::SmallVec;
use std::convert::Infallible;

const MAX_VERTICES: usize = 10;

/// A set of vertices.
type Set = u16;
/// The vertices, in classes that have an order.
type Classes = SmallVec<[Set; MAX_VERTICES]>;

/// All graphs on some vertices, those with fewest edges first.
#[derive(Debug)]
pub struct Graphs {
    size: usize,
    /// A bit for each of the [`pairs`].
    codes: Vec<u64>,
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

fn edges(size: usize, code: u64) -> impl Iterator<Item = [u32; 2]> {
    pairs(size as u32).enumerate().filter(move |(i, _)| code >> i & 1 != 0).map(|(_, edge)| edge)
}

impl Graphs {
    /// Those on `size` vertices.
    pub fn new(size: usize) -> Result<Graphs> {
        if size > MAX_VERTICES {
            return undefined(format!(
                "too large: all graphs can be listed up to {MAX_VERTICES} vertices"
            ));
        }
        let mut codes = vec![0];
        for smaller in 1..size {
            let Ok(larger) =
                threads::fold(codes.len() as u64, &mut (), Vec::new(), |(), found, indices| {
                    indices.for_each(|i| grow(smaller, codes[i as usize], found));
                    Ok::<(), Infallible>(())
                });
            codes = larger;
            codes.sort_unstable_by_key(|code| (code.count_ones(), *code));
            codes.dedup();
        }
        Ok(Graphs { size, codes })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.codes.len()
    }

    /// The edges of one of them, in order.
    pub fn edges(&self, index: usize) -> Vec<[u32; 2]> {
        let mut edges: Vec<_> = edges(self.size, self.codes[index]).collect();
        edges.sort_unstable();
        edges
    }
}

/// Adds the graphs that have this one, and one more vertex of the least degree.
fn grow(size: usize, code: u64, found: &mut Vec<u64>) {
    let mut smaller = [0; MAX_VERTICES];
    for [a, b] in edges(size, code) {
        smaller[a as usize] |= 1 << b;
        smaller[b as usize] |= 1 << a;
    }
    for joined in 0..1 << size {
        let mut rows: [Set; MAX_VERTICES] = smaller;
        members(joined).for_each(|vertex| rows[vertex] |= 1 << size);
        rows[size] = joined;
        if rows[..size].iter().all(|row| row.count_ones() >= joined.count_ones()) {
            found.push(least_code(&rows, Classes::from_elem((2 << size) - 1, 1)));
        }
    }
}

/// Splits classes by how many neighbours their vertices have in each class, until none splits.
fn refined(rows: &[Set], mut classes: Classes) -> Classes {
    loop {
        let look = |vertex: usize| {
            classes
                .iter()
                .fold(0, |look, class| look << 4 | u64::from((rows[vertex] & class).count_ones()))
        };
        let mut finer = Classes::new();
        for &class in &classes {
            let mut looks: SmallVec<[(u64, usize); MAX_VERTICES]> =
                members(class).map(|vertex| (!look(vertex), vertex)).collect();
            looks.sort_unstable();
            finer.extend(
                looks
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|alike| alike.iter().map(|own| 1 << own.1).sum()),
            );
        }
        if finer.len() == classes.len() {
            return classes;
        }
        classes = finer;
    }
}

/// The least code among the numberings that keep to the order of the classes.
fn least_code(rows: &[Set], classes: Classes) -> u64 {
    budget::spend(8);
    let classes = refined(rows, classes);
    let Some(place) = classes.iter().position(|class| !class.is_power_of_two()) else {
        let is_edge = |[a, b]: [u32; 2]| {
            rows[classes[a as usize].ilog2() as usize] & classes[b as usize] != 0
        };
        return pairs(classes.len() as u32)
            .enumerate()
            .map(|(i, pair)| u64::from(is_edge(pair)) << i)
            .sum();
    };
    // Two vertices with the same other neighbours can change places, so one of them will do.
    let are_twins = |a: usize, b: usize| (rows[a] ^ rows[b]) & !(1 << a | 1 << b) == 0;
    let class = classes[place];
    let choices =
        members(class).filter(|&a| members(class).take_while(|&b| b < a).all(|b| !are_twins(a, b)));
    let first = |vertex: usize| {
        let mut classes = classes.clone();
        classes[place] ^= 1 << vertex;
        classes.insert(place, 1 << vertex);
        least_code(rows, classes)
    };
    choices.map(first).min().expect("a class has a vertex")
}
