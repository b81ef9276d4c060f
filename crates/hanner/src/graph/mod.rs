//! Games as numbered nodes, in which play may come back to a node.

mod components;
mod numbering;
mod parity;
mod smith;
mod sweep;

use crate::{Player, budget};

pub(crate) use components::{FINISHED, Members, Runs, components};
pub(crate) use numbering::Numbering;
pub(crate) use parity::{Arena, Rank};
pub use smith::Grundy;
pub(crate) use sweep::Fate;

const BATCH: usize = 64;

/// Each node's moves for Left and for Right.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Graph<T = u32> {
    /// Where each [`state`]'s moves start, and where the last end.
    starts: Vec<u32>,
    targets: Vec<T>,
}

/// A move in a part of a graph: to one of its nodes, or out of it to something that is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Link<W> {
    Outer(W),
    Inner(u32),
}

/// What a move leads to.
pub(crate) trait Target {
    /// The node, if it is one of the same graph.
    fn node(&self) -> Option<u32>;
}

impl Target for u32 {
    #[inline]
    fn node(&self) -> Option<u32> {
        Some(*self)
    }
}

impl<W> Target for Link<W> {
    #[inline]
    fn node(&self) -> Option<u32> {
        if let Link::Inner(node) = self { Some(*node) } else { None }
    }
}

impl<W> Link<W> {
    #[inline]
    pub(crate) fn exit(self) -> Option<W> {
        if let Link::Outer(exit) = self { Some(exit) } else { None }
    }

    pub(crate) fn map<V>(self, f: impl FnOnce(W) -> V) -> Link<V> {
        match self {
            Link::Outer(exit) => Link::Outer(f(exit)),
            Link::Inner(node) => Link::Inner(node),
        }
    }

    /// What it leads to, given the nodes' own.
    #[inline]
    pub(crate) fn among(self, nodes: &[W]) -> W
    where
        W: Copy,
    {
        match self {
            Link::Outer(exit) => exit,
            Link::Inner(node) => nodes[node as usize],
        }
    }
}

/// The number of a node with a player to move.
#[inline]
pub(crate) fn state(node: u32, mover: Player) -> usize {
    2 * node as usize + mover as usize
}

/// The node and the mover of a state.
#[inline]
fn turn(state: u32) -> (u32, Player) {
    (state / 2, Player::BOTH[state as usize % 2])
}

/// Makes room for more items, if the budget allows it.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        budget::reserve::<T>(items.len().max(more));
        items.reserve(more);
    }
}

/// So many copies, if the budget allows them.
pub(crate) fn filled<T: Clone>(item: T, count: usize) -> Vec<T> {
    budget::reserve::<T>(count);
    vec![item; count]
}

impl<T> Default for Graph<T> {
    fn default() -> Self {
        Graph { starts: vec![0], targets: Vec::new() }
    }
}

impl<T> Graph<T> {
    pub(crate) fn from_fn<I: IntoIterator<Item = T>>(
        nodes: u32,
        mut moves: impl FnMut(u32, Player) -> I,
    ) -> Graph<T> {
        let mut graph = Graph::default();
        for node in 0..nodes {
            Player::BOTH.into_iter().for_each(|p| graph.push(moves(node, p)));
        }
        graph
    }

    /// Adds Left's moves at a new node, or else Right's at the last.
    #[inline]
    pub(crate) fn push(&mut self, moves: impl IntoIterator<Item = T>) {
        let moves = moves.into_iter();
        make_room(&mut self.targets, moves.size_hint().0 + 1);
        make_room(&mut self.starts, 1);
        let before = self.targets.len();
        self.targets.extend(moves);
        budget::spend(1 + self.targets.len() - before);
        if self.targets.len().max(self.starts.len()) >= u32::MAX as usize {
            budget::too_large("a graph may have 2^31 positions and 2^32 moves");
        }
        self.starts.push(self.targets.len() as u32);
    }

    /// How many nodes are complete.
    #[inline]
    pub(crate) fn len(&self) -> u32 {
        (self.starts.len() as u32 - 1) / 2
    }

    /// How many nodes and moves it has.
    pub(crate) fn size(&self) -> usize {
        self.len() as usize + self.targets.len()
    }

    #[inline]
    fn between(&self, first: usize, end: usize) -> &[T] {
        &self.targets[self.starts[first] as usize..self.starts[end] as usize]
    }

    #[inline]
    pub(crate) fn moves(&self, node: u32, player: Player) -> &[T] {
        self.between(state(node, player), state(node, player) + 1)
    }

    /// Starts to bring the place of a node's moves into the processor's cache.
    #[inline]
    pub(crate) fn prefetch(&self, node: u32) {
        prefetch_index::prefetch_index(&self.starts, state(node, Player::Left));
    }

    /// Left's and then Right's.
    #[inline]
    pub(crate) fn all_moves(&self, node: u32) -> &[T] {
        self.between(state(node, Player::Left), state(node, Player::Right) + 1)
    }

    /// The moves of all nodes.
    pub(crate) fn targets(&self) -> &[T] {
        &self.targets
    }

    /// The same from a node on, to be changed.
    pub(crate) fn targets_from(&mut self, node: u32) -> &mut [T] {
        &mut self.targets[self.starts[state(node, Player::Left)] as usize..]
    }

    pub(crate) fn map<U>(&self, f: impl FnMut(&T) -> U) -> Graph<U> {
        budget::reserve::<U>(self.targets.len());
        Graph { starts: self.starts.clone(), targets: self.targets.iter().map(f).collect() }
    }
}

impl<T: Target> Graph<T> {
    /// The nodes from `first` on, counted from there, with the moves of `players` among them turned round.
    pub(crate) fn reversed(&self, first: u32, players: &[Player]) -> Graph {
        let edges = || {
            let states =
                (first..self.len()).flat_map(|node| players.iter().map(move |&p| (node, p)));
            states.inspect(|_| budget::tick()).flat_map(move |(node, p)| {
                let inner =
                    self.moves(node, p).iter().filter_map(move |to| to.node()?.checked_sub(first));
                inner.map(move |to| (state(to, p), node - first))
            })
        };
        let mut starts = filled(0, state(self.len() - first, Player::Left) + 1);
        edges().for_each(|(state, _)| starts[state] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // The places are found a batch at a time, so that the loads of both steps overlap.
        let (mut targets, mut batch) = (filled(0, total as usize), Vec::with_capacity(BATCH));
        let mut place = |batch: &mut Vec<(usize, u32)>| {
            for (state, _) in batch.iter_mut() {
                starts[*state] -= 1;
                *state = starts[*state] as usize;
                prefetch_index::prefetch_index(&targets, *state);
            }
            batch.drain(..).for_each(|(place, from)| targets[place] = from);
        };
        edges().for_each(|edge| {
            batch.push(edge);
            if batch.len() == BATCH {
                place(&mut batch);
            }
        });
        place(&mut batch);
        Graph { starts, targets }
    }
}
