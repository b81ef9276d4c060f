//! Hackenbush: a move cuts an edge of the mover's colour or a green one, and whatever is no longer
//! joined to the ground falls.

use crate::error::{Error, Result, undefined};
use crate::rules::board::Cells;
use crate::rules::{Argument, Call, Diagram, Mark, Ruleset, Signed, Stroke};
use crate::{Game, Player, Position, budget};
use rustc_hash::FxHashMap;

/// An edge: its two ends, and who may cut it. `None` is green. The vertex 0 is the ground.
pub type Edge = (u32, u32, Option<Player>);

/// The edges that stand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hackenbush(Vec<Edge>);

/// The letters of a string: Left's edge, Right's, and either's.
pub const LETTERS: &str = "LRE";
/// With no more edges, a region is valued sooner than searched.
const SMALL: usize = 10;

/// A position on any graph, all of which must be joined to the ground.
pub fn hackenbush(edges: Vec<Edge>) -> Result<Position> {
    let walk = Walk::of(&edges);
    match (0..edges.len()).find(|&edge| walk.stalk[edge].is_none()) {
        Some(edge) => undefined(format!(
            "the edge [{}, {}] is not joined to the ground, which is vertex 0",
            edges[edge].0, edges[edge].1
        )),
        None => Ok(Position::new(Hackenbush(edges))),
    }
}

/// Strings, each read from the ground up and with `|` or `/` between them.
pub fn strings(text: &str) -> Result<Position> {
    let mut edges = Vec::new();
    for (row, string) in (1..).zip(text.split(['|', '/', '\n', '\r'])) {
        let cells = Cells::parse(string, LETTERS).map_err(|error| match error {
            Error::Board { column, problem, .. } => Error::Board { row, column, problem },
            _ => error,
        })?;
        for ((_, height), letter) in cells.iter() {
            let top = edges.len() as u32 + 1;
            edges.push((
                if height == 0 { 0 } else { top - 1 },
                top,
                Player::BOTH.into_iter().find(|p| p.letter().starts_with(letter)),
            ));
        }
    }
    hackenbush(edges)
}

/// A depth-first walk from the ground. Vertices are numbered as it reaches them.
struct Walk {
    /// For each vertex after the ground: the vertex and the edge that it was reached by.
    reached_by: Vec<(usize, usize)>,
    /// Every other edge, as its lower end, its upper end and its index.
    closing: Vec<(usize, usize, usize)>,
    /// For each edge that stands, the edge at the ground through which it was reached.
    stalk: Vec<Option<usize>>,
}

impl Walk {
    fn of(edges: &[Edge]) -> Walk {
        budget::spend(edges.len());
        let mut unwalked = FxHashMap::<u32, Vec<(u32, usize)>>::default();
        for (i, &(a, b, _)) in edges.iter().enumerate().rev() {
            unwalked.entry(a).or_default().push((b, i));
            unwalked.entry(b).or_default().push((a, i));
        }
        let mut walk =
            Walk { reached_by: Vec::new(), closing: Vec::new(), stalk: vec![None; edges.len()] };
        let (mut numbers, mut path, mut stalk) = (FxHashMap::from_iter([(0, 0)]), vec![0], 0);
        while let Some(&at) = path.last() {
            match unwalked.get_mut(&at).and_then(Vec::pop) {
                None => _ = path.pop(),
                Some((_, edge)) if walk.stalk[edge].is_some() => {}
                Some((to, edge)) => {
                    stalk = if at == 0 { edge } else { stalk };
                    walk.stalk[edge] = Some(stalk);
                    if let Some(&lower) = numbers.get(&to) {
                        walk.closing.push((lower, numbers[&at], edge));
                    } else {
                        walk.reached_by.push((numbers[&at], edge));
                        numbers.insert(to, walk.reached_by.len());
                        path.push(to);
                    }
                }
            }
        }
        walk
    }
}

fn lone_edge(owner: Option<Player>) -> Game {
    owner.map_or_else(Game::star, |player| Game::from(player.sign(1)))
}

fn mark(owner: Option<Player>) -> Mark {
    owner.map_or(Mark::Shared, Mark::Owned)
}

fn letter(owner: Option<Player>) -> &'static str {
    owner.map_or("E", Player::letter)
}

impl Ruleset for Hackenbush {
    fn moves(&self, player: Player) -> Vec<Self> {
        let cut = |edge: usize| {
            let rest = [&self.0[..edge], &self.0[edge + 1..]].concat();
            Hackenbush(
                rest.iter()
                    .zip(Walk::of(&rest).stalk)
                    .filter_map(|(edge, stalk)| stalk.map(|_| *edge))
                    .collect(),
            )
        };
        (0..self.0.len()).filter(|&edge| self.0[edge].2 != Some(!player)).map(cut).collect()
    }

    fn split(&self, region: impl FnMut(Self)) {
        let mut stalks = std::collections::BTreeMap::<_, Vec<Edge>>::new();
        self.0
            .iter()
            .zip(Walk::of(&self.0).stalk)
            .for_each(|(edge, stalk)| stalks.entry(stalk).or_default().push(*edge));
        stalks.into_values().map(Hackenbush).for_each(region);
    }

    fn normalised(&self) -> Signed<Self> {
        let walk = Walk::of(&self.0);
        let tree = (1..).zip(walk.reached_by).map(|(top, (bottom, edge))| (bottom, top, edge));
        let mut edges: Vec<Edge> = tree
            .chain(walk.closing)
            .map(|(a, b, edge)| (a as u32, b as u32, self.0[edge].2))
            .collect();
        edges.sort_unstable();
        Signed::plain(Hackenbush(edges))
    }

    fn is_impartial(&self) -> bool {
        self.0.iter().all(|edge| edge.2.is_none())
    }

    /// The colon principle: a bridge and what it holds up is an ordinal sum. A loop is a leaf. In a
    /// green graph the vertices of a cycle may be fused, which makes its edges loops. A player
    /// who owns every edge can always cut one that holds up no other.
    fn value_by_theorem(&self) -> Option<Game> {
        let owns_all = |&player: &Player| self.0.iter().all(|edge| edge.2 == Some(player));
        if let Some(owner) = Player::BOTH.into_iter().find(owns_all) {
            return Some(Game::from(owner.sign(self.0.len() as i64)));
        }
        let walk = Walk::of(&self.0);
        if !self.is_impartial() && walk.closing.iter().any(|(a, b, _)| a != b) {
            return None;
        }
        let vertices = walk.reached_by.len() + 1;
        let (mut held, mut lowest): (Vec<Game>, Vec<usize>) =
            (vec![Game::zero(); vertices], (0..vertices).collect());
        for &(lower, upper, edge) in &walk.closing {
            held[upper] += lone_edge(self.0[edge].2);
            lowest[upper] = lowest[upper].min(lower);
        }
        for (top, &(bottom, edge)) in (1..vertices).zip(&walk.reached_by).rev() {
            let (edge, above) = (lone_edge(self.0[edge].2), held[top]);
            held[bottom] += if lowest[top] == top { edge.ordinal_sum(above) } else { edge + above };
            lowest[bottom] = lowest[bottom].min(lowest[top]);
        }
        Some(held[0])
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    fn call(&self) -> Call {
        let is_string = (0..).zip(&self.0).all(|(i, edge)| (edge.0, edge.1) == (i, i + 1));
        let argument = if is_string {
            Argument::Text(self.0.iter().map(|edge| letter(edge.2)).collect())
        } else {
            Argument::List(
                self.0
                    .iter()
                    .map(|&(a, b, owner)| Argument::tagged([a, b], letter(owner)))
                    .collect(),
            )
        };
        Call::new("hackenbush", [argument])
    }

    fn diagram(&self) -> Option<Diagram> {
        let edges = self.0.iter().map(|&(a, b, owner)| (a, b, mark(owner))).collect();
        let labels: std::collections::BTreeSet<u32> =
            self.0.iter().flat_map(|edge| [edge.0, edge.1]).chain([0]).collect();
        Some(Diagram::Graph {
            vertices: labels.into_iter().map(|label| (label, Mark::Plain)).collect(),
            edges,
            is_grounded: true,
        })
    }

    /// The cut edge is the one that is gone though an end of it still stands.
    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        let standing: rustc_hash::FxHashSet<u32> =
            after.0.iter().flat_map(|edge| [edge.0, edge.1]).chain([0]).collect();
        let mut kept = after.0.iter().peekable();
        let mut gone = self.0.iter().filter(|edge| kept.next_if_eq(edge).is_none());
        let cut = gone.find(|edge| standing.contains(&edge.0) || standing.contains(&edge.1));
        cut.map(|&(a, b, owner)| Stroke::Edge(a, b, mark(owner))).into_iter().collect()
    }
}
