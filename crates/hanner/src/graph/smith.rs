//! Smith's extension of Grundy values to impartial graphs with cycles.

use super::{Graph, Link, Target, filled};
use crate::normal::mex;
use crate::{Outcome, Player, budget};
use std::fmt;
use std::ops::Add;

/// What an impartial position is worth, where play may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Grundy {
    /// It equals the Nim heap of this size.
    Finite(u64),
    /// It equals no heap. These are the heaps that its options equal, in rising order.
    Infinite(Vec<u64>),
}

impl Grundy {
    fn infinite(heaps: impl Iterator<Item = u64>) -> Grundy {
        let mut heaps: Vec<u64> = heaps.collect();
        heaps.sort_unstable();
        heaps.dedup();
        Grundy::Infinite(heaps)
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match self {
            Grundy::Finite(0) => Outcome::Previous,
            Grundy::Infinite(heaps) if !heaps.contains(&0) => Outcome::Draw,
            _ => Outcome::Next,
        }
    }
}

impl Add for &Grundy {
    type Output = Grundy;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "Nim heaps add by xor")]
    fn add(self, other: &Grundy) -> Grundy {
        match (self, other) {
            (Grundy::Finite(a), Grundy::Finite(b)) => Grundy::Finite(a ^ b),
            (Grundy::Finite(n), Grundy::Infinite(heaps))
            | (Grundy::Infinite(heaps), Grundy::Finite(n)) => {
                Grundy::infinite(heaps.iter().map(|heap| heap ^ n))
            }
            (Grundy::Infinite(_), Grundy::Infinite(_)) => Grundy::Infinite(Vec::new()),
        }
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Grundy::Finite(n) => n.fmt(f),
            Grundy::Infinite(heaps) => {
                let heaps: Vec<String> = heaps.iter().map(u64::to_string).collect();
                f.pad(&format!("inf({})", heaps.join(",")))
            }
        }
    }
}

/// A node during the round that gives out the value m. Each field that names a round holds its m + 1.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The round in which it got its value.
    valued: u32,
    /// The last round for which it had all lesser values among its options.
    eligible: u32,
    /// The last round whose value is among its options.
    covered: u32,
    /// Its options without a finite value.
    open: u32,
    /// Those of them from which m cannot be restored yet.
    pending: u32,
}

impl Node {
    fn is_ready(&self, round: u32) -> bool {
        self.eligible == round && self.pending == 0 && self.covered != round
    }
}

impl Graph<Link<&Grundy>> {
    /// The value of each node. Only Left's moves are read.
    pub(crate) fn smith(&self) -> Vec<Grundy> {
        let heap = |link: &Link<&Grundy>| match link.exit()? {
            Grundy::Finite(heap) => Some(*heap),
            Grundy::Infinite(_) => None,
        };
        // Most components are one node, and above Nim heaps its value is their mex.
        if self.len() == 1 && self.targets().iter().all(|link| heap(link).is_some()) {
            let heaps = self.moves(0, Player::Left).iter().filter_map(heap);
            return vec![Grundy::Finite(mex(self.targets().len(), heaps))];
        }
        let sources = self.reversed(0, &[Player::Left]);
        let sources = |node: u32| sources.moves(node, Player::Left).iter().map(|&n| n as usize);
        let mut nodes = filled(Node::default(), self.len() as usize);
        // A heap that a node can move to, or that an infinite option of it can.
        let mut exits = Vec::new();
        for (i, node) in (0..).zip(&mut nodes) {
            for link in self.moves(i, Player::Left) {
                match link {
                    Link::Outer(Grundy::Finite(heap)) => exits.push((*heap, i, true)),
                    Link::Outer(Grundy::Infinite(heaps)) => {
                        exits.extend(heaps.iter().map(|&heap| (heap, i, false)));
                        node.open += 1;
                    }
                    Link::Inner(_) => node.open += 1,
                }
            }
        }
        exits.sort_unstable();
        let (mut exits, mut round) = (&exits[..], 0);
        let mut eligible = Vec::from_iter(0..self.len());
        let (mut covered, mut ready) = (Vec::new(), Vec::new());
        while !eligible.is_empty() {
            budget::spend(eligible.len());
            let now;
            (now, exits) = exits.split_at(exits.partition_point(|exit| exit.0 == u64::from(round)));
            round += 1;
            for &i in &eligible {
                let node = &mut nodes[i as usize];
                (node.eligible, node.pending) = (round, node.open);
            }
            for &(_, i, is_direct) in now {
                let node = &mut nodes[i as usize];
                if is_direct && node.valued == 0 && node.covered != round {
                    node.covered = round;
                    covered.push(i);
                } else if !is_direct && node.eligible == round {
                    node.pending -= 1;
                }
            }
            ready.extend(eligible.iter().filter(|&&i| nodes[i as usize].is_ready(round)));
            while !(covered.is_empty() && ready.is_empty()) {
                for i in covered.drain(..).flat_map(sources) {
                    budget::tick();
                    if nodes[i].eligible == round {
                        nodes[i].pending -= 1;
                        ready.extend(nodes[i].is_ready(round).then_some(i as u32));
                    }
                }
                for valued in ready.drain(..) {
                    nodes[valued as usize].valued = round;
                    for i in sources(valued) {
                        nodes[i].open -= 1;
                        if nodes[i].valued == 0 && nodes[i].covered != round {
                            nodes[i].covered = round;
                            covered.push(i as u32);
                        }
                    }
                }
            }
            eligible.retain(|&i| nodes[i as usize].covered == round);
        }
        let finite = |node: u32| nodes[node as usize].valued.checked_sub(1).map(u64::from);
        let heap = |link: &Link<&Grundy>| link.node().map_or_else(|| heap(link), finite);
        let value = |node| {
            budget::tick();
            let heaps = self.moves(node, Player::Left).iter().filter_map(heap);
            finite(node).map_or_else(|| Grundy::infinite(heaps), Grundy::Finite)
        };
        (0..self.len()).map(value).collect()
    }
}
