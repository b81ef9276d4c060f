//! The side of a graph: its value when endless play counts for one player.
//!
//! Each node keeps a stopper that this player likes at least as much. If those are what their options make
//! them, they are the sides, as the sides are the best such solution. Two steps tighten them: working a node
//! out from its options, and a copy of the graph in which the opponent's alternating runs are cut short.

use super::canonical::Stoppers;
use super::duel::{Demand, Duel};
use super::fusion::{intern, opened};
use super::named;
use super::store::{Part, Side};
use crate::graph::{Link, Numbering, Runs};
use crate::{Pair, Player};

/// Up to this length of runs, cutting is cheaper than asking whether any length will do.
const SHORT_RUNS: u32 = 4;

impl Stoppers {
    /// The sides of a part's nodes, when draws count for `favoured`. Its exits are such sides. If it is a stopper
    /// as it stands, it must be one component.
    pub(super) fn sides(&self, component: &Part, favoured: Player) -> Vec<Side> {
        self.of_component(component).unwrap_or_else(|| {
            let part = opened(component, &unsettled(component));
            let bounds = vec![named::endless(favoured); part.len() as usize];
            let mut sides = Sidling { stoppers: self, part: &part, favoured, bounds }.finish();
            sides.truncate(component.len() as usize);
            sides
        })
    }
}

/// The sides that a part leads to and that are no stoppers.
fn unsettled(part: &Part) -> Vec<Side> {
    let exits = part.targets().iter().filter_map(|link| link.exit());
    let (mut sides, mut next) = (Numbering::of(exits.filter(|exit| !exit.is_stopper())), 0);
    while let Some(side) = sides.get(next) {
        let options = Player::BOTH.into_iter().flat_map(|p| side.live_moves(p));
        options.filter(|option| !option.is_stopper()).for_each(|option| _ = sides.number(option));
        next += 1;
    }
    sides.things().to_vec()
}

struct Sidling<'a> {
    stoppers: &'a Stoppers,
    part: &'a Part,
    favoured: Player,
    bounds: Vec<Side>,
}

impl Sidling<'_> {
    fn finish(mut self) -> Vec<Side> {
        let (runs, mut length) = (Runs::of(self.part), 0);
        let mut are_stoppers: Option<Vec<bool>> = None;
        while !self.stoppers.settles(self.part, &mut self.bounds) {
            length += 1 + length / 4;
            self.cut_runs(&runs, length);
            if length > SHORT_RUNS && length * length > self.part.len() / 16 {
                let are_stoppers = are_stoppers
                    .get_or_insert_with(|| self.is_at_least(Demand::BrokenRuns, Link::Inner));
                let bound = |node: u32| Link::Outer(self.bounds[node as usize]);
                if are_stoppers.contains(&false)
                    && self.is_at_least(Demand::MovesElsewhere, bound) == *are_stoppers
                {
                    let known =
                        are_stoppers.iter().zip(&self.bounds).map(|(is, &own)| is.then_some(own));
                    return self.part.around(&Vec::from_iter(known), intern);
                }
            }
        }
        self.bounds
    }

    /// After `length` moves in one alternating run round a cycle, the opponent moves to the bounds instead.
    fn cut_runs(&mut self, runs: &Runs, length: u32) {
        // A node, and if a run is under way, whose move continues it and how many the opponent has made.
        let mut copies = Numbering::of((0..self.part.len()).map(|node| (node, None)));
        let mut graph = Part::default();
        while let Some((node, run)) = copies.get(graph.len()) {
            for p in Player::BOTH {
                let so_far = run.filter(|&(next, _)| next == p).map_or(0, |(_, moves)| moves);
                let moves = so_far + u32::from(p != self.favoured);
                graph.push(self.part.moves(node, p).iter().map(|&link| match link {
                    Link::Outer(_) => link,
                    Link::Inner(to) if moves == 0 || !runs.repeat(node, p, to) => Link::Inner(to),
                    Link::Inner(to) if moves > length => Link::Outer(self.bounds[to as usize]),
                    Link::Inner(to) => Link::Inner(copies.number((to, Some((!p, moves))))),
                }));
            }
        }
        self.bounds = self.stoppers.of_part(&graph);
        self.bounds.truncate(self.part.len() as usize);
    }

    /// For each node, whether the favoured player likes it at least as much as `other` of it.
    fn is_at_least(&self, demand: Demand, other: impl Fn(u32) -> Link<Side>) -> Vec<bool> {
        let difference = |node| Pair::with(self.favoured, Link::Inner(node), other(node));
        let duel = Duel { part: self.part, favoured: self.favoured, demand };
        duel.left_wins(&Vec::from_iter((0..self.part.len()).map(difference)), Player::Right)
    }
}
