//! The Shannon switching game. Short (Left) secures edges and wins by joining two terminals; Cut
//! (Right) deletes edges and wins by parting them.
//!
//! Lehman: Short wins moving second exactly when two edge-disjoint trees span one set of vertices
//! that holds both terminals. The pebble game of Lee and Streinu decides that in polynomial time.

use crate::error::{Result, undefined};
use crate::rules::{Argument, Call, Diagram, Mark, Ruleset, Stroke};
use crate::{Game, Outcome, Player, Position, budget};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// An edge: its two ends, and whether Short has secured it.
pub type Edge = (u32, u32, bool);

/// The edges that are left, and the terminals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Switching {
    edges: Vec<Edge>,
    terminals: [u32; 2],
}

/// A position. Parallel edges are allowed.
pub fn switching(edges: Vec<Edge>, terminals: [u32; 2]) -> Result<Position> {
    if terminals[0] == terminals[1] {
        return undefined("the two terminals must be different vertices");
    }
    Ok(Position::new(Switching { edges, terminals }))
}

/// A largest set of edges that splits into two forests. Each vertex has two pebbles, and each
/// edge of the set points away from the vertex whose pebble covers it.
#[derive(Clone)]
struct Pebbles {
    /// The head and index of each edge that a vertex covers.
    covered: Vec<SmallVec<[(usize, usize); 2]>>,
}

impl Pebbles {
    /// Brings one more free pebble to `ends[side]` by turning a path round. Failing that, gives
    /// the vertices that can be reached.
    fn fetch(&mut self, ends: [usize; 2], side: usize) -> std::result::Result<(), Vec<usize>> {
        let mut came_from = FxHashMap::from_iter(ends.map(|end| (end, end)));
        let (mut reached, mut next) = (vec![ends[side]], 0);
        while let Some(&at) = reached.get(next) {
            budget::tick();
            next += 1;
            if at != ends[side] && self.covered[at].len() < 2 {
                let mut head = at;
                while head != ends[side] {
                    let tail = came_from[&head];
                    let place = self.covered[tail]
                        .iter()
                        .position(|edge| edge.0 == head)
                        .expect("it came this way");
                    let (_, edge) = self.covered[tail].remove(place);
                    self.covered[head].push((tail, edge));
                    head = tail;
                }
                return Ok(());
            }
            for &(head, _) in &self.covered[at] {
                came_from.entry(head).or_insert_with(|| {
                    reached.push(head);
                    at
                });
            }
        }
        Err(reached)
    }

    /// Frees up to `wanted` pebbles on two vertices, and tells how many are free. If they are too
    /// few, it also gives the edges that hold the others.
    fn gather(&mut self, ends: [usize; 2], wanted: usize) -> (usize, Vec<usize>) {
        let free =
            |pebbles: &Pebbles| 4 - pebbles.covered[ends[0]].len() - pebbles.covered[ends[1]].len();
        let mut holding = Vec::new();
        for side in [0, 1] {
            while free(self) < wanted && !self.covered[ends[side]].is_empty() {
                if let Err(reached) = self.fetch(ends, side) {
                    holding.extend(
                        reached
                            .into_iter()
                            .flat_map(|vertex| &self.covered[vertex])
                            .map(|edge| edge.1),
                    );
                    break;
                }
            }
        }
        (free(self), holding)
    }

    /// Adds an edge if the set still splits into two forests. Otherwise gives the edges that it could replace.
    fn add(&mut self, ends: [usize; 2], edge: usize) -> Vec<usize> {
        let (free, holding) =
            if ends[0] == ends[1] { (0, Vec::new()) } else { self.gather(ends, 3) };
        if free < 3 {
            return holding;
        }
        self.covered[ends[0]].push((ends[1], edge));
        Vec::new()
    }
}

/// The graph with each secured edge contracted, and its vertices numbered from 0.
struct Contracted {
    /// The ends of each edge. A secured edge is now a loop.
    ends: Vec<[usize; 2]>,
    terminals: [usize; 2],
    vertices: usize,
    is_parted: bool,
}

fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

impl Contracted {
    fn is_decided(&self) -> bool {
        self.is_parted || self.terminals[0] == self.terminals[1]
    }

    /// The pebbles, and for each edge whether another could replace it.
    fn pebbles(&self) -> (Pebbles, Vec<bool>) {
        let (mut pebbles, mut replaceable) = (
            Pebbles { covered: vec![SmallVec::new(); self.vertices] },
            vec![false; self.ends.len()],
        );
        for (edge, &ends) in self.ends.iter().enumerate() {
            pebbles.add(ends, edge).into_iter().for_each(|other| replaceable[other] = true);
        }
        (pebbles, replaceable)
    }
}

impl Switching {
    fn contracted(&self) -> Contracted {
        budget::spend(self.edges.len());
        let mut numbers = FxHashMap::default();
        let mut number = |label: u32| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        let terminals = self.terminals.map(&mut number);
        let ends: Vec<[usize; 2]> =
            self.edges.iter().map(|&(a, b, _)| [number(a), number(b)]).collect();
        let joined_by = |all: bool| {
            let mut parents: Vec<usize> = (0..numbers.len()).collect();
            for (pair, _) in ends.iter().zip(&self.edges).filter(|(_, edge)| all || edge.2) {
                let [a, b] = pair.map(|end| root(&mut parents, end));
                parents[a] = b;
            }
            move |pair: [usize; 2]| pair.map(|end| root(&mut parents, end))
        };
        let ([a, b], mut contract) = (joined_by(true)(terminals), joined_by(false));
        Contracted {
            terminals: contract(terminals),
            ends: ends.iter().copied().map(contract).collect(),
            vertices: numbers.len(),
            is_parted: a != b,
        }
    }

    fn free_edges(&self) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(|&edge| !self.edges[edge].2)
    }

    fn after(&self, player: Player, edge: usize) -> Switching {
        budget::spend(self.edges.len());
        let mut after = self.clone();
        match player {
            Player::Left => after.edges[edge].2 = true,
            Player::Right => _ = after.edges.remove(edge),
        }
        after
    }
}

impl Ruleset for Switching {
    fn moves(&self, player: Player) -> Vec<Self> {
        if self.contracted().is_decided() {
            return Vec::new();
        }
        self.free_edges().map(|edge| self.after(player, edge)).collect()
    }

    /// Two free pebbles at the terminals mean that the two trees exist, and three that one more
    /// edge between the terminals would complete them.
    fn outcome_by_goal(&self) -> Option<Outcome> {
        let graph = self.contracted();
        let free = if graph.terminals[0] == graph.terminals[1] {
            2
        } else {
            graph.pebbles().0.gather(graph.terminals, 4).0
        };
        Some([Outcome::Left, Outcome::Next, Outcome::Right][free - 2])
    }

    fn winning_moves(
        &self,
        player: Player,
        _: Game,
    ) -> Option<Box<dyn Iterator<Item = Self> + '_>> {
        let graph = self.contracted();
        if graph.is_decided() {
            return Some(Box::new(std::iter::empty()));
        }
        let (mut pebbles, replaceable) = graph.pebbles();
        let (free, holding) = pebbles.gather(graph.terminals, 4);
        let holding: rustc_hash::FxHashSet<usize> = holding.into_iter().collect();
        let wins = move |&edge: &usize| match player {
            _ if free != 3 => (free == 2) == (player == Player::Left),
            // Securing an edge is like doubling it: then it holds both trees together.
            Player::Left => {
                let mut pebbles = pebbles.clone();
                pebbles.add(graph.ends[edge], edge);
                pebbles.gather(graph.terminals, 3).0 == 2
            }
            Player::Right => holding.contains(&edge) && !replaceable[edge],
        };
        Some(Box::new(self.free_edges().filter(wins).map(move |edge| self.after(player, edge))))
    }

    fn call(&self) -> Call {
        let edge = |&(a, b, secured): &Edge| {
            if secured { Argument::tagged([a, b], "L") } else { Argument::counts([a, b]) }
        };
        let terminals = self.terminals.map(|vertex| Argument::Count(vertex.into()));
        Call::new(
            "switching",
            [Argument::List(self.edges.iter().map(edge).collect())].into_iter().chain(terminals),
        )
    }

    fn diagram(&self) -> Option<Diagram> {
        let labels: std::collections::BTreeSet<u32> =
            self.edges.iter().flat_map(|edge| [edge.0, edge.1]).chain(self.terminals).collect();
        let vertices = labels
            .into_iter()
            .map(|label| {
                (label, if self.terminals.contains(&label) { Mark::Shared } else { Mark::Plain })
            })
            .collect();
        let edges = self
            .edges
            .iter()
            .map(|&(a, b, secured)| {
                (a, b, if secured { Mark::Owned(Player::Left) } else { Mark::Plain })
            })
            .collect();
        Some(Diagram::Graph { vertices, edges, is_grounded: false })
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        let (a, b, _) =
            self.edges[self.edges.iter().zip(&after.edges).take_while(|(a, b)| a == b).count()];
        vec![Stroke::Edge(a, b, Mark::Plain)]
    }
}
