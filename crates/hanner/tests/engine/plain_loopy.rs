//! Graphs with cycles, by the definitions: every fixed point is found by passes over all states.

use hanner::games::adjacency::Listing;
use hanner::{Grundy, Loopy, Outcome, Pair, Player, Position, Random};
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// Node 0 is the start.
#[derive(Clone, Debug)]
pub struct Plain(pub Vec<Pair<Vec<usize>>>);

impl Plain {
    /// About one node in six has no move.
    pub fn random(random: &mut Random, nodes: usize) -> Plain {
        let mut node = |_| {
            let is_end = random.below(6) == 0;
            Pair::from_fn(|_| {
                let moves = if is_end { 0 } else { [0, 1, 1, 1, 1, 1, 2, 2][random.below(8)] };
                (0..moves).map(|_| random.below(nodes)).collect()
            })
        };
        Plain((0..nodes).map(&mut node).collect())
    }

    /// All that can follow `start`.
    pub fn explored<S: Clone + Eq + Hash>(start: S, moves: impl Fn(&S, Player) -> Vec<S>) -> Plain {
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
        let mut nodes = Vec::new();
        while let Some(state) = states.get(nodes.len()).cloned() {
            let mut number = |after: S| {
                *numbers.entry(after.clone()).or_insert_with(|| {
                    states.push(after);
                    states.len() - 1
                })
            };
            nodes.push(Pair::from_fn(|p| moves(&state, p).into_iter().map(&mut number).collect()));
        }
        Plain(nodes)
    }

    pub fn of_position(position: &Position) -> Plain {
        Plain::explored(position.clone(), |own, p| own.moves(p).into_iter().map(|m| m.to).collect())
    }

    pub fn of_stopper(stopper: Loopy) -> Plain {
        Plain::explored(stopper, |own, p| own.options(p).unwrap())
    }

    pub fn from(&self, start: usize) -> Plain {
        Plain::explored(start, |&node, p| self.0[node][p].clone())
    }

    pub fn negated(&self) -> Plain {
        Plain::explored(0, |&node: &usize, p| self.0[node][!p].clone())
    }

    pub fn plus(&self, other: &Plain) -> Plain {
        Plain::explored((0, 0), |&(a, b): &(usize, usize), p| {
            let in_other = other.0[b][p].iter().map(|&b| (a, b));
            self.0[a][p].iter().map(|&a| (a, b)).chain(in_other).collect()
        })
    }

    pub fn listing(&self) -> Listing {
        let node = |moves: &Pair<Vec<usize>>| {
            moves.clone().map(|own| own.iter().map(|&n| n as u32).collect())
        };
        Listing::new(self.0.iter().map(node)).unwrap()
    }

    pub fn position(&self) -> Position {
        self.listing().position(0).unwrap()
    }

    pub fn value(&self) -> Loopy {
        self.position().loopy_value().unwrap()
    }

    /// For each node and mover. An even one is a loss.
    pub fn remoteness(&self) -> Vec<Pair<Option<u32>>> {
        let mut known = vec![Pair::<Option<u32>>::default(); self.0.len()];
        for depth in 0.. {
            let before = known.clone();
            for (node, p) in (0..self.0.len()).flat_map(|n| Player::BOTH.map(|p| (n, p))) {
                let after = || self.0[node][p].iter().map(|&to| before[to][!p]);
                let is_decided = match depth % 2 {
                    0 => after().all(|own| own.is_some_and(|moves| moves % 2 == 1)),
                    _ => after().any(|own| own.is_some_and(|moves| moves % 2 == 0)),
                };
                known[node][p] = before[node][p].or(is_decided.then_some(depth));
            }
            if known == before {
                break;
            }
        }
        known
    }

    pub fn outcome(&self) -> Outcome {
        let moves = self.remoteness()[0];
        Outcome::from_winners(Pair::from_fn(|p| moves[p].map(|n| if n % 2 == 1 { p } else { !p })))
    }

    /// Whether `self >= other` in the onside order for Left, or the offside order for Right.
    pub fn is_at_least(&self, other: &Plain, favoured: Player) -> bool {
        let pairs = (0..self.0.len()).flat_map(|a| (0..other.0.len()).map(move |b| (a, b)));
        let states = Vec::from_iter(pairs.flat_map(|(a, b)| Player::BOTH.map(|p| (a, b, p))));
        let all = |truth| vec![vec![Pair::new(truth, truth); other.0.len()]; self.0.len()];
        let mut kept = all(true);
        loop {
            let (mut forced, mut has_grown) = (all(false), true);
            while std::mem::take(&mut has_grown) {
                for &(a, b, p) in states.iter().rev() {
                    let in_self = self.0[a][p].iter().map(|&a| (a, b, Player::Left));
                    let in_other = other.0[b][!p].iter().map(|&b| (a, b, Player::Right));
                    let mut moves = (in_self.chain(in_other))
                        .map(|(a, b, part)| forced[a][b][!p] || part == favoured && kept[a][b][!p]);
                    let is_forced =
                        if p == Player::Left { moves.any(|m| m) } else { moves.all(|m| m) };
                    has_grown |= is_forced && !std::mem::replace(&mut forced[a][b][p], true);
                }
            }
            if forced == kept {
                return kept[0][0][Player::Right];
            }
            kept = forced;
        }
    }

    pub fn equals(&self, other: &Plain, favoured: Player) -> bool {
        self.is_at_least(other, favoured) && other.is_at_least(self, favoured)
    }

    /// The stopper in which the other player has at most `length` moves in one alternating run.
    pub fn unrolled(&self, favoured: Player, length: usize) -> Plain {
        Plain::explored((0, favoured, 0), |&(node, last, moves): &(usize, Player, usize), p| {
            let moves = usize::from(p != favoured) + if p == last { 0 } else { moves };
            self.0[node][p].iter().filter(|_| moves <= length).map(|&to| (to, p, moves)).collect()
        })
    }

    /// Smith's value of each node, from Left's moves.
    pub fn smith(&self) -> Vec<Grundy> {
        let mut labels: Vec<Option<u64>> = vec![None; self.0.len()];
        let options = |node: usize| self.0[node][Player::Left].iter().copied();
        let heaps = |labels: &[Option<u64>], node| {
            BTreeSet::from_iter(options(node).flat_map(|n| labels[n]))
        };
        for m in 0..self.0.len() as u64 {
            while let Some(node) = (0..labels.len()).find(|&node| {
                let own = heaps(&labels, node);
                labels[node].is_none()
                    && (0..=m).all(|heap| own.contains(&heap) == (heap < m))
                    && options(node)
                        .all(|to| labels[to].is_some() || heaps(&labels, to).contains(&m))
            }) {
                labels[node] = Some(m);
            }
        }
        let infinite = |node| Grundy::Infinite(heaps(&labels, node).into_iter().collect());
        (0..labels.len())
            .map(|node| labels[node].map_or_else(|| infinite(node), Grundy::Finite))
            .collect()
    }
}
