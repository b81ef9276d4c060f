//! How far a won sum is from its next move that cannot be taken back.
//!
//! Values tell which moves win, but a line of such moves may go round for ever. It must stay within one
//! component of each part to do so, and those are all that is played out here.

use super::value::Loopy;
use crate::graph::{Graph, Link, Numbering, state};
use crate::{Pair, Player};

/// The positions that a region can come back from.
pub(crate) struct Cycle {
    pub(crate) graph: Graph<Link<Loopy>>,
    pub(crate) values: Vec<Loopy>,
    pub(crate) start: u32,
}

impl Loopy {
    /// Of two stoppers, whether play can lead from each to the other.
    pub(crate) fn shares_component(self, other: Loopy) -> bool {
        self.0[Player::Left].shares_component(other.0[Player::Left])
    }
}

impl Cycle {
    /// A position that never comes back.
    pub(crate) fn once(value: Loopy, options: Pair<Vec<Loopy>>) -> Cycle {
        let graph = Graph::from_fn(1, |_, p| options[p].iter().copied().map(Link::Outer));
        Cycle { graph, values: vec![value], start: 0 }
    }

    /// Those of a stopper's canonical form.
    pub(crate) fn of_stopper(stopper: Loopy) -> Cycle {
        let side = stopper.0[Player::Left];
        let (members, start) = side.component();
        let Some(part) = side.part() else {
            let options = |p| side.options(p).into_iter().map(Loopy::of).collect();
            return Cycle::once(stopper, Pair::from_fn(options));
        };
        let (graph, values) = (part.map(|link| link.map(Loopy::of)), members.map(Loopy::of));
        Cycle { graph, values: values.collect(), start }
    }

    pub(crate) fn negated(self) -> Cycle {
        let moves =
            |node, p: Player| self.graph.moves(node, !p).iter().map(|link| link.map(|g| -g));
        let values = self.values.iter().map(|&value| -value).collect();
        Cycle { graph: Graph::from_fn(self.graph.len(), moves), values, ..self }
    }
}

/// In a sum that `loser` starts and loses: the moves until a region leaves its cycle or the game is over, if
/// the winner hurries.
pub(crate) fn distance(cycles: &[Cycle], loser: Player) -> u32 {
    let start = (Vec::from_iter(cycles.iter().map(|cycle| cycle.start)), loser);
    // Node 0 has no moves, and stands for each winning move that leaves a cycle.
    let (mut turns, mut graph) = (Numbering::of([(Vec::new(), loser), start]), Graph::default());
    Player::BOTH.into_iter().for_each(|_| graph.push([]));
    while let Some((places, mover)) = turns.get(graph.len()) {
        let value = |i: usize| cycles[i].values[places[i] as usize];
        let mut moves = Vec::new();
        for (i, cycle) in cycles.iter().enumerate() {
            let others = std::cell::LazyCell::new(|| -> Loopy {
                (0..cycles.len()).filter(|&j| j != i).map(value).sum()
            });
            let wins = |link: Link<Loopy>| {
                (*others + link.among(&cycle.values)).winner(loser) == Some(mover)
            };
            for &link in cycle.graph.moves(places[i], mover) {
                match link {
                    Link::Inner(to) if mover == loser || wins(link) => moves.push(Some((i, to))),
                    Link::Outer(_) if mover != loser && wins(link) => moves.push(None),
                    _ => {}
                }
            }
        }
        let node = |&(i, to): &(usize, u32)| {
            let mut places = places.clone();
            places[i] = to;
            turns.number((places, !mover))
        };
        let nodes = if moves.contains(&None) {
            vec![0]
        } else {
            moves.iter().flatten().map(node).collect()
        };
        Pair::with(mover, nodes, Vec::new()).0.into_iter().for_each(|nodes| graph.push(nodes));
    }
    let mut fates = Vec::new();
    graph.sweep(&mut fates);
    fates[state(1, loser)].remoteness().expect("the sum is won")
}
