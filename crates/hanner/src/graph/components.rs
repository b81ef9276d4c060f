//! Strongly connected components, by Tarjan's method: the sets of nodes within which play can go round.

use super::{Graph, Link, Target, filled, make_room, state, turn};
use crate::{Player, budget};

/// The mark of a node whose component is finished. One that is unseen has 0, and any other its place on
/// the stack, from 1.
pub(crate) const FINISHED: u32 = u32::MAX;

/// One component.
pub(crate) struct Members<'a> {
    pub(crate) nodes: &'a [u32],
    marks: &'a [u32],
    first_mark: u32,
}

impl Members<'_> {
    /// A link to a node that a member can move to.
    #[inline]
    pub(crate) fn link(&self, node: u32) -> Link<u32> {
        match self.marks[node as usize] {
            FINISHED => Link::Outer(node),
            mark => Link::Inner(mark - self.first_mark),
        }
    }

    /// The members as a graph of their own.
    pub(crate) fn graph<T, U>(&self, whole: &Graph<T>, link: impl Fn(&T) -> U) -> Graph<U> {
        Graph::from_fn(self.nodes.len() as u32, |i, p| {
            whole.moves(self.nodes[i as usize], p).iter().map(&link)
        })
    }
}

/// Gives each component that `root` reaches and `marks` has not seen, after all those that it reaches.
/// The marks start as zeros.
pub(crate) fn components<I: Iterator<Item = u32>>(
    marks: &mut [u32],
    root: u32,
    successors: impl Fn(u32) -> I,
    mut visit: impl FnMut(Members),
) {
    // Each node on the path has its mark, the least mark that it reaches, and its remaining successors.
    let (mut stack, mut path) = (Vec::new(), Vec::<(u32, u32, I)>::new());
    let mut next = (marks[root as usize] == 0).then_some(root);
    loop {
        if let Some(node) = next.take() {
            budget::tick();
            make_room(&mut path, 1);
            stack.push(node);
            let mark = stack.len() as u32;
            marks[node as usize] = mark;
            path.push((mark, mark, successors(node)));
        }
        let Some((mark, least, rest)) = path.last_mut() else { return };
        for node in rest {
            if marks[node as usize] == 0 {
                next = Some(node);
                break;
            }
            *least = marks[node as usize].min(*least);
        }
        if next.is_some() {
            continue;
        }
        let (mark, least) = (*mark, *least);
        path.pop();
        if least == mark {
            let first = mark as usize - 1;
            visit(Members { nodes: &stack[first..], marks, first_mark: mark });
            stack.drain(first..).for_each(|node| marks[node as usize] = FINISHED);
        } else if let Some(parent) = path.last_mut() {
            parent.1 = parent.1.min(least);
        }
    }
}

impl<W: Copy + Default> Graph<Link<W>> {
    /// What `solve` gives for each node. It gets one component at a time, and the nodes that it consists of.
    pub(crate) fn by_components(&self, mut solve: impl FnMut(&Self, &[u32]) -> Vec<W>) -> Vec<W> {
        let count = self.len() as usize;
        let (mut marks, mut results) = (filled(0, count), filled(W::default(), count));
        let successors = |node| self.all_moves(node).iter().filter_map(Target::node);
        for root in 0..self.len() {
            components(&mut marks, root, successors, |members| {
                let part = members.graph(self, |&link| match link {
                    Link::Inner(node) => members.link(node).map(|node| results[node as usize]),
                    Link::Outer(_) => link,
                });
                for (&node, result) in members.nodes.iter().zip(solve(&part, members.nodes)) {
                    results[node as usize] = result;
                }
            });
        }
        results
    }

    /// The same where some nodes are solved already, which breaks the cycles through them.
    pub(crate) fn around(&self, known: &[Option<W>], solve: impl Fn(&Self) -> Vec<W>) -> Vec<W> {
        if let Some(all) = known.iter().copied().collect() {
            return all;
        }
        let link = |&link: &Link<W>| {
            link.node().and_then(|to| known[to as usize]).map_or(link, Link::Outer)
        };
        let rest = Graph::from_fn(self.len(), |node, p| {
            (if known[node as usize].is_some() { &[] } else { self.moves(node, p) })
                .iter()
                .map(link)
        });
        rest.by_components(|own, nodes| {
            known[nodes[0] as usize].map_or_else(|| solve(own), |w| vec![w])
        })
    }
}

/// The lines of play in which the players take turns.
pub(crate) struct Runs {
    /// All turns. Each comes after those that it leads to, unless they lead back.
    pub(crate) order: Vec<(u32, Player)>,
    /// For each state, a number that the others on its cycles share.
    groups: Vec<u32>,
    /// Whether such a line can go on for ever.
    pub(crate) are_endless: bool,
}

impl Runs {
    pub(crate) fn of<T: Target>(graph: &Graph<T>) -> Runs {
        let count = state(graph.len(), Player::Left);
        let (mut marks, groups) = (filled(0, count), filled(0, count));
        let mut runs = Runs { order: Vec::with_capacity(count), groups, are_endless: false };
        let successors = |from| {
            let (node, mover) = turn(from);
            graph
                .moves(node, mover)
                .iter()
                .filter_map(move |to| Some(state(to.node()?, !mover) as u32))
        };
        for root in 0..count as u32 {
            components(&mut marks, root, successors, |members| {
                runs.are_endless |= members.nodes.len() > 1;
                for &member in members.nodes {
                    runs.groups[member as usize] = members.nodes[0];
                    runs.order.push(turn(member));
                }
            });
        }
        runs
    }

    /// Whether such a line can come back to a move.
    pub(crate) fn repeat(&self, from: u32, mover: Player, to: u32) -> bool {
        self.groups[state(from, mover)] == self.groups[state(to, !mover)]
    }
}
