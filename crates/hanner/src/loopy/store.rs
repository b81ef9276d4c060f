//! One record for each game with cycles, kept with the others of its component.

use crate::graph::{Graph, Link, Runs, Target};
use crate::normal::Border;
use crate::{Game, Pair, Player, budget};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// A graph without a rule for endless play. That of a stopper is canonical, so it is equal to no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Short(Game),
    Cyclic(u32),
}

/// Some nodes of a graph, with what lies beyond them.
pub(crate) type Part = Graph<Link<Side>>;

struct Record {
    /// The nodes that it can come back from. Their records follow each other.
    component: &'static Part,
    place: u32,
    options: Pair<Box<[Side]>>,
    /// `None` unless it is a stopper.
    borders: Option<Pair<Border>>,
}

static RECORDS: boxcar::Vec<Record> = boxcar::Vec::new();
/// The first record of each component.
static KNOWN: Mutex<Option<FxHashMap<&'static Part, u32>>> = Mutex::new(None);

impl Default for Side {
    fn default() -> Side {
        Side::Short(Game::zero())
    }
}

impl Side {
    #[inline]
    pub(crate) fn as_short(self) -> Option<Game> {
        if let Side::Short(game) = self { Some(game) } else { None }
    }

    pub(super) fn is_number(self) -> bool {
        self.as_short().is_some_and(Game::is_number)
    }

    #[inline]
    pub(crate) fn borders(self) -> Option<Pair<Border>> {
        match self {
            Side::Short(game) => Some(Border::of(game)),
            Side::Cyclic(id) => RECORDS[id as usize].borders,
        }
    }

    pub(crate) fn is_stopper(self) -> bool {
        self.borders().is_some()
    }

    /// The options of `player` that matter in a sum or a comparison, so none for a number.
    #[inline]
    pub(crate) fn live_moves(self, player: Player) -> impl Iterator<Item = Side> + Clone {
        let (short, cyclic): (&[Game], &[Side]) = match self {
            Side::Short(game) => (game.live_moves(player), &[]),
            Side::Cyclic(id) => (&[], &RECORDS[id as usize].options[player]),
        };
        short.iter().copied().map(Side::Short).chain(cyclic.iter().copied())
    }

    /// All options of `player`, in the fixed order.
    pub(crate) fn options(self, player: Player) -> Vec<Side> {
        match self {
            Side::Short(game) => game.options(player).iter().copied().map(Side::Short).collect(),
            Side::Cyclic(_) => self.live_moves(player).collect(),
        }
    }

    /// The nodes that play can come back from, in their fixed order, and its own place among them.
    pub(crate) fn component(self) -> (impl ExactSizeIterator<Item = Side> + Clone, u32) {
        let (count, place) = match self {
            Side::Short(_) => (1, 0),
            Side::Cyclic(id) => (RECORDS[id as usize].component.len(), RECORDS[id as usize].place),
        };
        let member = move |i| match self {
            Side::Short(_) => self,
            Side::Cyclic(id) => Side::Cyclic(id - place + i),
        };
        ((0..count).map(member), place)
    }

    /// Whether it is one of the nodes that `other` can come back from.
    pub(crate) fn shares_component(self, other: Side) -> bool {
        self.component().0.next() == other.component().0.next()
    }

    /// Those nodes with their moves, unless it is short.
    pub(crate) fn part(self) -> Option<&'static Part> {
        let Side::Cyclic(id) = self else { return None };
        Some(RECORDS[id as usize].component)
    }

    /// Whether play can come back to it.
    pub(crate) fn is_on_cycle(self) -> bool {
        self.part().is_some_and(has_cycle)
    }
}

/// The fixed order in which sides are listed. It depends on the graphs alone, never on their ids.
impl Ord for Side {
    fn cmp(&self, other: &Side) -> Ordering {
        match (*self, *other) {
            (Side::Short(a), Side::Short(b)) => a.listing_cmp(b),
            (Side::Cyclic(a), Side::Cyclic(b)) if a == b => Ordering::Equal,
            (Side::Cyclic(a), Side::Cyclic(b)) => {
                let [a, b] = [a, b].map(|id| {
                    let Record { component, place, borders, .. } = &RECORDS[id as usize];
                    (borders.map(|own| (own[Player::Left], -own[Player::Right])), component, place)
                });
                budget::on_enough_stack(|| a.cmp(&b))
            }
            (a, b) => a.as_short().is_none().cmp(&b.as_short().is_none()),
        }
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Side) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether a component has one.
pub(super) fn has_cycle(component: &Part) -> bool {
    component.targets().iter().any(|link| link.node().is_some())
}

/// Each node's borders, on the premise that none is a number unless `numbers` has it. `None` unless they are stoppers.
pub(super) fn borders(
    part: &Part,
    runs: &Runs,
    numbers: &[Option<Side>],
) -> Option<Vec<Pair<Border>>> {
    if runs.are_endless {
        return None;
    }
    let mut borders = vec![Pair::new(Border::LEAST, Border::LEAST); part.len() as usize];
    for &(node, p) in &runs.order {
        for link in part.moves(node, p) {
            let after = match *link {
                Link::Inner(to) => match numbers.get(to as usize) {
                    Some(Some(number)) => number.borders()?,
                    _ => borders[to as usize],
                },
                Link::Outer(exit) => exit.borders()?,
            };
            borders[node as usize][p] = borders[node as usize][p].max(-after[!p]);
        }
    }
    Some(borders)
}

/// The id of the first node of a component that is in its fixed order.
pub(super) fn record(component: Part) -> u32 {
    if let Some(&first) = KNOWN.lock().get_or_insert_default().get(&component) {
        return first;
    }
    let borders = borders(&component, &Runs::of(&component), &[]);
    // Nothing below may end the computation, or records would be left half made.
    let mut known = KNOWN.lock();
    let known = known.get_or_insert_default();
    if let Some(&first) = known.get(&component) {
        return first;
    }
    let first = RECORDS.count() as u32;
    if first.checked_add(component.len()).is_none() {
        budget::too_large("there may be 2^32 loopy values");
    }
    let component: &'static Part = Box::leak(Box::new(component));
    let members: Vec<Side> = (first..first + component.len()).map(Side::Cyclic).collect();
    for place in 0..component.len() {
        let options = Pair::from_fn(|p| {
            component.moves(place, p).iter().map(|link| link.among(&members)).collect()
        });
        let borders = borders.as_ref().map(|borders| borders[place as usize]);
        RECORDS.push(Record { component, place, options, borders });
    }
    known.insert(component, first);
    first
}
