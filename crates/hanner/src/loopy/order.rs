//! The order of stoppers: `G <= H` if Left, moving second in `H - G`, always has a move.
//!
//! A question that comes up again while it is open is taken to hold, as play that goes round is survived.
//! Beside a stopper that is no number, no move in a number matters.

use super::store::Side;
use crate::graph::Link;
use crate::normal::Border;
use crate::table::grow_within_budget;
use crate::{Pair, Player, budget, solver};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A thread forgets its answers about finished stoppers when it has this many.
const MAX_KEPT: usize = 1 << 22;

pub(super) type Node = Link<Side>;
pub(super) type Options = SmallVec<[Node; 4]>;
type Question = (Node, Node);

/// A stopper that is being simplified. It is no number, and its value stays the same throughout.
pub(super) struct Unfinished {
    pub(super) options: Pair<Options>,
    pub(super) borders: Pair<Border>,
}

#[derive(Clone, Copy)]
enum Answer {
    Known(bool),
    /// It holds if those before it do. This is its place among the assumed questions.
    Assumed(u32),
}

#[derive(Default)]
pub(super) struct Order {
    pub(super) nodes: Vec<Unfinished>,
    /// About finished stoppers, and about those that an inner node takes part in.
    answers: [FxHashMap<Question, Answer>; 2],
    assumed: Vec<Question>,
    /// The first assumption on which the open question's answer rests so far.
    premise: u32,
}

/// Whether `G <= H`, if their borders alone tell. Left then survives moving first in `G - H` just if not.
#[inline]
fn by_borders(g: Pair<Border>, h: Pair<Border>) -> Option<bool> {
    let ([g_left, g_right], [h_left, h_right]) = (g.0, h.0);
    if g_left > h_left || g_right < h_right {
        Some(false)
    } else {
        (g_left < -h_right).then_some(true)
    }
}

fn short(node: Node) -> Option<crate::Game> {
    if let Link::Outer(side) = node { side.as_short() } else { None }
}

impl Order {
    pub(super) fn with<T>(nodes: Vec<Unfinished>, work: impl FnOnce(&mut Order) -> T) -> T {
        solver::with_own(Order::default, |order| {
            if order.answers[0].len() > MAX_KEPT {
                order.answers[0].clear();
            }
            let room = order.answers[1].len();
            order.answers[1].clear();
            order.answers[1].shrink_to(4 * room);
            order.nodes = nodes;
            work(order)
        })
    }

    #[inline]
    fn borders(&self, node: Node) -> Pair<Border> {
        match node {
            Link::Inner(node) => self.nodes[node as usize].borders,
            Link::Outer(side) => side.borders().expect("it is a stopper"),
        }
    }

    pub(super) fn options(&self, node: Node, player: Player) -> Options {
        match node {
            Link::Inner(node) => Options::from_slice(&self.nodes[node as usize].options[player]),
            Link::Outer(side) => side.live_moves(player).map(Link::Outer).collect(),
        }
    }

    #[inline]
    fn any(&mut self, node: Node, player: Player, test: impl Fn(&mut Order, Node) -> bool) -> bool {
        match node {
            Link::Inner(node) => (0..self.nodes[node as usize].options[player].len())
                .any(|i| test(self, self.nodes[node as usize].options[player][i])),
            Link::Outer(side) => side.live_moves(player).any(|to| test(self, Link::Outer(to))),
        }
    }

    /// Whether `player` likes `h` at least as much as `g`.
    #[inline]
    pub(super) fn at_most_for(&mut self, player: Player, g: Node, h: Node) -> bool {
        let (g, h) = player.orient(g, h);
        self.at_most(g, h)
    }

    fn at_most(&mut self, g: Node, h: Node) -> bool {
        if let (Some(g), Some(h)) = (short(g), short(h)) {
            return g <= h;
        }
        by_borders(self.borders(g), self.borders(h))
            .unwrap_or_else(|| g == h || self.at_most_by_options(g, h))
    }

    /// Whether Left always has a move in `g - h` if she starts.
    pub(super) fn survives_first(&mut self, g: Node, h: Node) -> bool {
        // Beside a short game there are no draws.
        if short(g).or(short(h)).is_some() {
            return !self.at_most(g, h);
        }
        if let Some(at_most) = by_borders(self.borders(g), self.borders(h)) {
            return !at_most;
        }
        self.any(g, Player::Left, |order, gl| order.at_most(h, gl))
            || self.any(h, Player::Right, |order, hr| order.at_most(hr, g))
    }

    fn table(&mut self, question: Question) -> &mut FxHashMap<Question, Answer> {
        let is_finished = matches!(question, (Link::Outer(_), Link::Outer(_)));
        &mut self.answers[usize::from(!is_finished)]
    }

    fn at_most_by_options(&mut self, g: Node, h: Node) -> bool {
        match self.table((g, h)).get(&(g, h)).copied() {
            Some(Answer::Known(holds)) => return holds,
            Some(Answer::Assumed(place)) => {
                self.premise = self.premise.min(place);
                return true;
            }
            None => {}
        }
        let place = self.assumed.len() as u32;
        let outer = std::mem::replace(&mut self.premise, place);
        grow_within_budget(self.table((g, h))).insert((g, h), Answer::Assumed(place));
        self.assumed.push((g, h));
        let fails = budget::deeper(|| {
            self.any(g, Player::Left, |order, gl| !order.survives_first(h, gl))
                || self.any(h, Player::Right, |order, hr| !order.survives_first(hr, g))
        });
        if !fails && self.premise < place {
            self.premise = self.premise.min(outer);
            return true;
        }
        // A failure needs no premise, but what was found on the way may have rested on this one.
        while self.assumed.len() > place as usize {
            let question = self.assumed.pop().expect("there is one");
            if fails && question != (g, h) {
                self.table(question).remove(&question);
            } else {
                self.table(question).insert(question, Answer::Known(!fails));
            }
        }
        self.premise = outer;
        !fails
    }
}
