//! The positions that have been explored under some rules, and all that is known of them.

use super::duds::duds;
use super::progress::Cycle;
use super::value::Loopy;
use crate::graph::{
    FINISHED, Fate, Graph, Grundy, Link, Members, Numbering, components, make_room, state,
};
use crate::{Pair, Player, Stop, budget};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A position as a node of a [`Chart`].
pub trait Charted {
    /// Explores all that can follow it, and does `work` with the chart and its node.
    fn with_chart(&self, work: &mut dyn FnMut(&mut Chart, u32));

    /// Explores a little, so that its rules are known to repeat if they do so soon.
    fn look_for_cycle(&self) {}
}

/// A graph that only grows, by nodes that no old one leads to. Each question is answered once for each node.
#[derive(Default)]
pub struct Chart {
    pub(crate) graph: Graph,
    /// The nodes that stand for a sum of regions. They have those in the place of Left's moves.
    pub(crate) sums: FxHashSet<u32>,
    /// For each of those in which only one region has moves, that region.
    stand_ins: FxHashMap<u32, u32>,
    /// Whether a later position was seen to be split into other regions than its moves had left.
    pub(crate) regions_may_join: bool,
    /// How many positions were looked at for that, ahead of need.
    pub(crate) far_watches: usize,
    fates: Vec<Fate>,
    shapes: Answers<Shape>,
    /// `None` where the players' moves differ, there or later.
    grundy: Answers<Option<Grundy>>,
    values: Answers<Loopy>,
}

/// What lies below a node.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// The most components that play can pass through, after the node's own.
    height: u32,
    has_cycle: bool,
    has_sum: bool,
}

/// Answers that are found a component at a time.
#[derive(Default)]
struct Answers<W> {
    marks: Vec<u32>,
    known: Vec<W>,
}

impl<W: Clone + Default> Answers<W> {
    fn extend_to(&mut self, graph: &Graph) {
        let count = graph.len() as usize;
        make_room(&mut self.known, count - self.marks.len());
        self.known.resize(count, W::default());
        self.marks.resize(count, 0);
    }

    fn of(&mut self, graph: &Graph, root: u32, solve: impl Fn(&Members, &[W]) -> Vec<W>) -> &W {
        self.extend_to(graph);
        let Answers { marks, known } = self;
        let successors = |node| {
            let [left, right] = Player::BOTH.map(|p| graph.moves(node, p));
            let all = if left == right { left } else { graph.all_moves(node) };
            all.iter().for_each(|&to| graph.prefetch(to));
            all.iter().copied()
        };
        components(marks, root, successors, |members| {
            for (&node, answer) in members.nodes.iter().zip(solve(&members, known)) {
                known[node as usize] = answer;
            }
        });
        &known[root as usize]
    }
}

/// The regions, if the component is one sum.
fn regions<'a>(graph: &'a Graph, sums: &FxHashSet<u32>, members: &Members) -> Option<&'a [u32]> {
    let &sum = members.nodes.iter().find(|node| sums.contains(node))?;
    if members.nodes.len() > 1 {
        budget::stop(Stop::Rules(
            "play can return to a position with a new part beside it, so there is no end to the positions"
                .into(),
        ));
    }
    Some(graph.moves(sum, Player::Left))
}

fn is_impartial_at(graph: &Graph, node: u32) -> bool {
    let moves = Pair::from_fn(|p| graph.moves(node, p));
    let [left, right] = moves.0;
    left == right || FxHashSet::from_iter(left) == FxHashSet::from_iter(right)
}

impl Chart {
    pub(crate) fn of(graph: Graph) -> Chart {
        Chart { graph, ..Chart::default() }
    }

    /// Has the moves of the nodes from `first` on pass by each sum in which only one region has moves. It
    /// gives what then stands for `root`.
    pub(crate) fn without_idle_regions(&mut self, first: u32, root: u32) -> u32 {
        if self.sums.is_empty() {
            return root;
        }
        let alone = |sum: u32| {
            let regions = self.graph.all_moves(sum);
            let mut live = regions.iter().filter(|&&own| !self.graph.all_moves(own).is_empty());
            let only = live.next().unwrap_or(&regions[0]);
            live.next().is_none().then_some((sum, *only))
        };
        let sums = (first..self.graph.len()).filter(|node| self.sums.contains(node));
        self.stand_ins.extend(sums.filter_map(alone));
        let stand_in = |node: u32| self.stand_ins.get(&node).copied().unwrap_or(node);
        self.graph.targets_from(first).iter_mut().for_each(|to| *to = stand_in(*to));
        stand_in(root)
    }

    fn shape(&mut self, node: u32) -> Shape {
        let (graph, sums) = (&self.graph, &self.sums);
        *self.shapes.of(graph, node, |members, shapes| {
            let mut shape = Shape::default();
            for &member in members.nodes {
                shape.has_sum |= sums.contains(&member);
                for &to in graph.all_moves(member) {
                    let Link::Outer(exit) = members.link(to) else {
                        shape.has_cycle = true;
                        continue;
                    };
                    let below = shapes[exit as usize];
                    shape.height = shape.height.max(below.height + 1);
                    shape.has_cycle |= below.has_cycle;
                    shape.has_sum |= below.has_sum;
                }
            }
            vec![shape; members.nodes.len()]
        })
    }

    /// Whether play can repeat, at this node or later.
    pub(crate) fn has_cycle(&mut self, node: u32) -> bool {
        self.shape(node).has_cycle
    }

    /// How many moves that cannot be taken back there may be in a game.
    pub(crate) fn height(&mut self, node: u32) -> u32 {
        self.shape(node).height
    }

    /// How play ends when each player starts. `None` if it may split, as the chart then lacks its lines.
    pub(crate) fn fates(&mut self, node: u32) -> Option<Pair<Fate>> {
        if !self.sums.is_empty() && self.shape(node).has_sum {
            return None;
        }
        self.graph.sweep(&mut self.fates);
        Some(Pair::from_fn(|p| self.fates[state(node, p)]))
    }

    /// `None` unless the node is impartial.
    pub(crate) fn grundy(&mut self, node: u32) -> Option<Grundy> {
        let (graph, sums) = (&self.graph, &self.sums);
        if !sums.contains(&node) && !is_impartial_at(graph, node) {
            return None;
        }
        let solve = |members: &Members, known: &[Option<Grundy>]| {
            let of = |node: u32| known[node as usize].as_ref();
            if let Some(regions) = regions(graph, sums, members) {
                let add = |sum, &region| Some(&sum + of(region)?);
                return vec![regions.iter().try_fold(Grundy::Finite(0), add)];
            }
            let is_sound = |&to: &u32| members.link(to) != Link::Outer(to) || of(to).is_some();
            let is_impartial = |&node: &u32| {
                is_impartial_at(graph, node) && graph.moves(node, Player::Left).iter().all(is_sound)
            };
            if !members.nodes.iter().all(is_impartial) {
                return Vec::new();
            }
            let link = |&to: &u32| members.link(to).map(|exit| of(exit).expect("it is impartial"));
            let lefts = Graph::from_fn(members.nodes.len() as u32, |i, p| {
                let moves = graph.moves(members.nodes[i as usize], p);
                (if p == Player::Left { moves } else { &[] }).iter().map(link)
            });
            lefts.smith().into_iter().map(Some).collect()
        };
        self.grundy.of(graph, node, solve).clone()
    }

    pub(crate) fn value(&mut self, node: u32) -> Loopy {
        let (graph, sums, first) = (&self.graph, &self.sums, self.values.marks.len() as u32);
        if first < graph.len() {
            self.values.extend_to(graph);
            let (Answers { marks, known }, dud) = (&mut self.values, Loopy::dud());
            let is_dud = |node: u32| known[node as usize] == dud;
            for node in duds(graph, first, is_dud, |node| !sums.contains(&node)) {
                (marks[node as usize], known[node as usize]) = (FINISHED, dud);
            }
        }
        *self.values.of(graph, node, |members, values| {
            let of = |node: u32| values[node as usize];
            match regions(graph, sums, members) {
                Some(regions) => vec![regions.iter().copied().map(of).sum()],
                None => Loopy::of_component(&members.graph(graph, |&to| members.link(to).map(of))),
            }
        })
    }

    fn regions(&self, node: u32) -> Vec<u32> {
        if self.sums.contains(&node) { self.graph.all_moves(node).to_vec() } else { vec![node] }
    }

    /// The heights of a node's regions.
    pub(crate) fn stages(&mut self, node: u32) -> Vec<u32> {
        self.shape(node);
        self.heights(self.regions(node))
    }

    /// The stages that the moves of `player` lead to, if each leaves the other regions as they are.
    pub(crate) fn next_stages(&mut self, node: u32, player: Player) -> BTreeSet<Vec<u32>> {
        self.shape(node);
        let (regions, mut stages) = (self.regions(node), BTreeSet::new());
        for (i, &region) in regions.iter().enumerate() {
            for &to in self.graph.moves(region, player) {
                stages.insert(
                    self.heights([&regions[..i], &self.regions(to), &regions[i + 1..]].concat()),
                );
            }
        }
        stages
    }

    /// In order, and without zeros, as a region with no moves may be left out.
    fn heights(&self, mut nodes: Vec<u32>) -> Vec<u32> {
        budget::spend(nodes.len());
        nodes.iter_mut().for_each(|node| *node = self.shapes.known[*node as usize].height);
        nodes.retain(|&height| height > 0);
        nodes.sort_unstable();
        nodes
    }

    /// For each region of a node, the positions that play can come back from.
    pub(crate) fn cycles(&mut self, node: u32) -> Vec<Cycle> {
        self.shape(node);
        self.regions(node).into_iter().map(|region| self.cycle(region)).collect()
    }

    fn cycle(&mut self, start: u32) -> Cycle {
        let height = |node: u32| self.shapes.known[node as usize].height;
        let (mut members, mut graph, stage) =
            (Numbering::of([start]), Graph::default(), height(start));
        while let Some(member) = members.get(graph.len()) {
            for p in Player::BOTH {
                graph.push(self.graph.moves(member, p).iter().map(|&to| {
                    if height(to) == stage {
                        Link::Inner(members.number(to))
                    } else {
                        Link::Outer(to)
                    }
                }));
            }
        }
        let graph = graph.map(|link| link.map(|exit| self.value(exit)));
        let values = members.things().iter().map(|&member| self.value(member)).collect();
        Cycle { graph, values, start: 0 }
    }
}
