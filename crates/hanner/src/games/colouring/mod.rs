//! Col and Snort. Players colour the vertices of a graph; in Col neighbours may not have the same
//! colour, and in Snort they may not have different ones. In Node Kayles they may have none, and Arc
//! Kayles is that game on the edges.

mod look;
mod paths;

use crate::error::{Result, undefined};
use crate::rules::board::{Bits, with_bits};
use crate::rules::{Call, Diagram, Mark, Ruleset, Signed, Stroke};
use crate::table::hash_of;
use crate::{Game, Pair, Player, Position, budget};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A graph, and the vertices that each player may still colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring<B: Bits> {
    open: Pair<B>,
    rule: Rule,
    graph: Arc<Graph<B>>,
}

/// Which of the games it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// A move closes the neighbours to the mover.
    Col,
    /// A move closes the neighbours to the opponent.
    Snort,
    /// A move closes the neighbours to both.
    NodeKayles,
}

#[derive(Debug, PartialEq, Eq)]
struct Graph<B> {
    hash: u64,
    neighbours: Vec<B>,
    /// The user's names for the vertices. Empty where they are 0, 1, 2 and so on.
    labels: Vec<u32>,
    /// Where the vertices stand for the edges of the user's graph, the ends of each.
    ends: Option<Vec<[u32; 2]>>,
}

impl<B: Bits> Hash for Colouring<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.open, self.graph.hash).hash(state);
    }
}

/// The most vertices of a graph, and the most edges in Arc Kayles.
pub const MAX_VERTICES: usize = 1 << 14;
/// With no more open vertices, a region is valued sooner than searched.
const SMALL: usize = 9;

/// A position on the graph whose vertices are those that `edges` or `marks` name. A vertex is
/// open to both players unless it is marked otherwise.
pub fn colouring(rule: Rule, edges: &[[u32; 2]], marks: &[(u32, Mark)]) -> Result<Position> {
    refuse_loops(edges)?;
    let mut given = BTreeMap::new();
    for &(vertex, mark) in marks {
        if given.insert(vertex, mark).is_some_and(|other| other != mark) {
            return undefined(format!("the vertex {vertex} has two different marks"));
        }
    }
    let unmarked = edges.iter().flatten().map(|&vertex| (vertex, Mark::Plain));
    let (labels, marks): (Vec<u32>, Vec<Mark>) =
        unmarked.chain(given).collect::<BTreeMap<_, _>>().into_iter().unzip();
    if labels.len() > MAX_VERTICES {
        return undefined(format!(
            "too large: a graph to play on may have at most {MAX_VERTICES} vertices"
        ));
    }
    let mut lists = vec![Vec::new(); labels.len()];
    for edge in edges {
        let [a, b] = edge.map(|label| labels.partition_point(|&other| other < label));
        lists[a].push(b as u32);
        lists[b].push(a as u32);
    }
    let open_to = |p: Player| {
        (0..)
            .zip(&marks)
            .filter(move |(_, mark)| ![Mark::Closed, Mark::Owned(!p)].contains(mark))
            .map(|(i, _)| i)
    };
    Ok(with_bits!(labels.len(), B => {
        let graph = Graph::new(lists.into_iter().map(B::of).collect(), labels, None);
        Position::new(Colouring { open: Pair::from_fn(|p| B::of(open_to(p))), rule, graph })
    }))
}

/// A position of Arc Kayles: a move takes an edge with its two ends.
pub fn arc_kayles(edges: &[[u32; 2]]) -> Result<Position> {
    refuse_loops(edges)?;
    let edges =
        Vec::from_iter(BTreeSet::from_iter(edges.iter().map(|&[a, b]| [a.min(b), a.max(b)])));
    if edges.len() > MAX_VERTICES {
        return undefined(format!("too large: Arc Kayles may have at most {MAX_VERTICES} edges"));
    }
    Ok(with_bits!(edges.len(), B => {
        let touching = |own: &[u32; 2]| {
            budget::spend(edges.len());
            let others = (0..).zip(&edges).filter(|(_, other)| *other != own && own.iter().any(|end| other.contains(end)));
            B::of(others.map(|(i, _)| i))
        };
        let (neighbours, open) = (edges.iter().map(touching).collect(), Pair::from_fn(|_| B::below(edges.len() as u32)));
        let graph = Graph::new(neighbours, Vec::new(), Some(edges));
        Position::new(Colouring { open, rule: Rule::NodeKayles, graph })
    }))
}

fn refuse_loops(edges: &[[u32; 2]]) -> Result<()> {
    match edges.iter().find(|[a, b]| a == b) {
        Some([vertex, _]) => undefined(format!("the vertex {vertex} cannot be its own neighbour")),
        None => Ok(()),
    }
}

impl<B: Bits> Graph<B> {
    fn new(neighbours: Vec<B>, labels: Vec<u32>, ends: Option<Vec<[u32; 2]>>) -> Arc<Graph<B>> {
        Arc::new(Graph { hash: hash_of(&neighbours), neighbours, labels, ends })
    }

    fn label(&self, vertex: u32) -> u32 {
        self.labels.get(vertex as usize).copied().unwrap_or(vertex)
    }
}

impl<B: Bits> Colouring<B> {
    fn live(&self) -> B {
        self.open[Player::Left].or(&self.open[Player::Right])
    }

    /// Who loses a neighbour when `player` colours a vertex.
    fn hindered(&self, player: Player) -> Player {
        if self.rule == Rule::Col { player } else { !player }
    }

    /// The neighbours that a move at `vertex` could still affect, or be affected by.
    fn links(&self, vertex: u32) -> B {
        let movers = Player::BOTH.into_iter().filter(|&p| self.open[p].has(vertex));
        movers
            .fold(B::default(), |links, p| links.or(&self.open[self.hindered(p)]))
            .and(&self.graph.neighbours[vertex as usize])
    }
}

fn sort_by_look(vertices: &mut [u32], looks: &[u64]) {
    vertices.sort_unstable_by_key(|&vertex| (looks[vertex as usize], vertex));
}

impl<B: Bits> Ruleset for Colouring<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let after = |vertex: u32| {
            let mut open = self.open.clone().map(|open| open.without(&B::single(vertex)));
            open[self.hindered(player)] =
                open[self.hindered(player)].without(&self.graph.neighbours[vertex as usize]);
            if self.is_impartial() {
                open[player] = open[!player].clone();
            }
            Colouring { open, rule: self.rule, graph: self.graph.clone() }
        };
        self.open[player].members().map(after).collect()
    }

    fn split(&self, mut region: impl FnMut(Self)) {
        let mut rest = self.live();
        while let Some(seed) = rest.first() {
            let (mut piece, mut frontier) = (B::single(seed), B::single(seed));
            while !frontier.is_empty() {
                frontier = frontier
                    .members()
                    .fold(B::default(), |next, vertex| next.or(&self.links(vertex)))
                    .without(&piece);
                piece = piece.or(&frontier);
            }
            rest = rest.without(&piece);
            region(Colouring {
                open: self.open.clone().map(|open| open.and(&piece)),
                rule: self.rule,
                graph: self.graph.clone(),
            });
        }
    }

    /// Renumbers the live vertices by what their surroundings look like, so that isomorphic regions
    /// usually come out the same. Where they do not, only time is lost.
    fn normalised(&self) -> Signed<Self> {
        let negated = self.open[Player::Left].count() < self.open[Player::Right].count();
        let open =
            if negated { Pair::from_fn(|p| self.open[!p].clone()) } else { self.open.clone() };
        let vertices: SmallVec<[(u32, B); 32]> =
            self.live().members().map(|vertex| (vertex, self.links(vertex))).collect();
        budget::spend(vertices.len());
        let mut looks: SmallVec<[u64; 64]> = smallvec::smallvec![0; self.graph.neighbours.len()];
        for (vertex, links) in &vertices {
            looks[*vertex as usize] = hash_of(&(
                1 + links.count(),
                open[Player::Left].has(*vertex),
                open[Player::Right].has(*vertex),
            ));
        }
        for _ in 0..2 {
            for (vertex, look) in vertices
                .iter()
                .map(|(vertex, links)| {
                    (
                        vertex,
                        links
                            .members()
                            .fold(0_u64, |sum, other| sum.wrapping_add(looks[other as usize])),
                    )
                })
                .collect::<SmallVec<[_; 32]>>()
            {
                looks[*vertex as usize] = hash_of(&(looks[*vertex as usize], look));
            }
        }
        // Numbering breadth first keeps the choices among look-alikes consistent with each other.
        let mut ranked: SmallVec<[u32; 32]> = vertices.iter().map(|(vertex, _)| *vertex).collect();
        sort_by_look(&mut ranked, &looks);
        let (mut order, mut seen) = (SmallVec::<[u32; 32]>::new(), B::default());
        for next in 0..ranked.len() {
            if next == order.len() {
                order.extend(ranked.iter().copied().find(|&vertex| !seen.has(vertex)));
                seen = seen.or(&B::single(order[next]));
            }
            let (fresh, known) = (self.links(order[next]).without(&seen), order.len());
            order.extend(fresh.members());
            sort_by_look(&mut order[known..], &looks);
            seen = seen.or(&fresh);
        }
        let numbers = &mut looks;
        (0..).zip(&order).for_each(|(number, &vertex)| numbers[vertex as usize] = number);
        let renumbered =
            |set: B| B::of(set.members().map(|vertex| numbers[vertex as usize] as u32));
        let graph = Graph::new(
            order.iter().map(|&vertex| renumbered(self.links(vertex))).collect(),
            Vec::new(),
            None,
        );
        Signed {
            position: Colouring { open: open.map(renumbered), rule: self.rule, graph },
            negated,
        }
    }

    fn lasting_name(&self) -> Option<String> {
        let list = |set: &B| format!("{:?}", set.members().collect::<Vec<_>>());
        let links: String = self.graph.neighbours.iter().map(list).collect();
        let open = Player::BOTH.map(|p| list(&self.open[p])).concat();
        Some(format!("{:?} {open} {links}", self.rule))
    }

    fn is_impartial(&self) -> bool {
        self.rule == Rule::NodeKayles
    }

    fn value_by_theorem(&self) -> Option<Game> {
        self.value_of_path()
    }

    fn size(&self) -> usize {
        self.live().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    fn call(&self) -> Call {
        self.written()
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(self.drawn())
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        let mut moves =
            Player::BOTH.into_iter().flat_map(|p| self.open[p].members().zip(self.moves(p)));
        let found = moves.find(|(_, position)| position == after);
        found.map(|(vertex, _)| self.stroke(vertex)).into_iter().collect()
    }
}
