//! One pattern, as shifts and masks of bitboards.

use super::patterns::{Cell, Letters, Pattern, WALL};
use crate::budget;
use crate::rules::board::{Bits, Board};
use std::collections::BTreeSet;

/// A cell of a [`Rule`].
#[derive(Clone, Debug)]
pub(super) struct Probe {
    down: i32,
    right: i32,
    pub(super) accepts: Letters,
    /// Whether it accepts `#`, and so may lie beyond the edge.
    pub(super) is_open: bool,
    /// Whether it can lie more than one column beyond the edge, where a shift would wrap.
    is_far: bool,
    pub(super) writes: Option<u8>,
    /// Whether the move is sure to change it.
    pub(super) changes: bool,
}

/// How far down and to the right a cell is from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place(u32, i32);

/// Two cells of a rule, which a match joins if the second can change. The first is sure to.
#[derive(Clone, Debug)]
pub(super) struct Join {
    /// The number that the game has for the way between them.
    pub(super) link: usize,
    /// Where the earlier of them is.
    start: (i32, i32),
    /// The second, unless it is sure to change.
    unsure: Option<Probe>,
}

/// The usual kind of probe, which needs no branch: it takes one letter, and lies after the first cell.
#[derive(Clone, Copy, Debug)]
struct Step {
    place: Place,
    before: u8,
    after: u8,
}

/// A pattern, placed by its first cell. The move changes that one, so it lies on the board.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) probes: Box<[Probe]>,
    /// The same again, by their kinds.
    steps: Box<[Step]>,
    others: Box<[Probe]>,
    pub(super) joins: Box<[Join]>,
    /// The rows and columns that it needs on the board.
    size: (u32, u32),
}

pub(super) fn changes(cell: &Cell) -> bool {
    cell.writes.is_some_and(|letter| cell.accepts >> letter & 1 == 0)
}

impl Rule {
    pub(super) fn new(mut cells: Pattern, links: &mut Vec<Place>) -> Rule {
        let distance = |a: &Cell, b: (i32, i32)| (a.row - b.0).abs() + (a.column - b.1).abs();
        let is_closed = |cell: &&Cell| cell.accepts >> WALL == 0;
        cells.sort_by_key(|cell| distance(cell, (0, 0)));
        // The columns that a match puts on the board, without a gap from the first cell's.
        let closed: BTreeSet<i32> =
            cells.iter().filter(is_closed).map(|cell| cell.column).collect();
        let reach = |step: i32| {
            (1..).map(|i| i * step).find(|column| !closed.contains(column)).unwrap_or(0)
        };
        let near = reach(-1)..=reach(1);
        let probe = |cell: &Cell| Probe {
            down: cell.row,
            right: cell.column,
            accepts: cell.accepts,
            is_open: !is_closed(&cell),
            is_far: !near.contains(&cell.column),
            writes: cell.writes,
            changes: changes(cell),
        };
        let probes: Box<[Probe]> = cells.iter().map(probe).collect();
        // Each cell hangs from the nearest sure one before it, so that a game has few kinds of link.
        let join = |(i, probe): (usize, &Probe)| {
            budget::spend(i / 8);
            let own = (probe.down, probe.right);
            let sure = cells[..i].iter().filter(|other| changes(other));
            let from = sure
                .min_by_key(|other| distance(other, own))
                .map_or((0, 0), |from| (from.row, from.column));
            let (start, end) = (from.min(own), from.max(own));
            let way = Place(end.0.abs_diff(start.0), end.1 - start.1);
            if !links.contains(&way) {
                links.push(way);
            }
            let link = links.iter().position(|&link| link == way).expect("it is there");
            Join { link, start, unsure: (!probe.changes).then(|| probe.clone()) }
        };
        let joins = probes.iter().enumerate().skip(1).map(join).collect();
        let extent = |of: fn(&Cell) -> i32| {
            let places = cells.iter().filter(is_closed).map(of);
            places.clone().max().unwrap_or(0).abs_diff(places.min().unwrap_or(0)) + 1
        };
        let steps = probes.iter().filter_map(Probe::as_step).collect();
        let others = probes.iter().filter(|probe| probe.as_step().is_none()).cloned().collect();
        let size = (extent(|cell| cell.row), extent(|cell| cell.column));
        Rule { probes, steps, others, joins, size }
    }

    pub(super) fn side(&self) -> u32 {
        self.size.0.max(self.size.1)
    }

    /// The cells at which its first cell can be placed.
    #[inline(always)]
    pub(super) fn matches<B: Bits>(&self, sets: &Sets<B>) -> B {
        self.with_steps(|steps| self.matches_by(steps, sets))
    }

    /// The same, and adds what it writes there to the letters that those cells may hold.
    #[inline(always)]
    pub(super) fn fire<B: Bits>(&self, sets: &mut Sets<B>) -> B {
        let places = self.matches(sets);
        self.with_steps(|steps| {
            for step in steps {
                let cells = places.up(step.place.offset::<B>(sets.size));
                sets.add(step.after, &cells);
            }
        });
        if !self.others.is_empty() && !places.is_empty() {
            self.fire_others(&places, sets);
        }
        places
    }

    #[inline(never)]
    fn fire_others<B: Bits>(&self, places: &B, sets: &mut Sets<B>) {
        for probe in &self.others {
            if let Some(letter) = probe.writes {
                sets.add(letter, &probe.forth(places, sets.size).and(&sets.cells));
            }
        }
    }

    /// Most rules are short, and a loop of a known length is unrolled.
    #[inline(always)]
    fn with_steps<T>(&self, mut work: impl FnMut(&[Step]) -> T) -> T {
        match &*self.steps {
            two @ [_, _] => work(two),
            three @ [_, _, _] => work(three),
            steps => work(steps),
        }
    }

    #[inline(always)]
    fn matches_by<B: Bits>(&self, steps: &[Step], sets: &Sets<B>) -> B {
        let mut places = sets.cells.clone();
        for step in steps {
            places =
                places.and(&sets.may_hold(step.before).down(step.place.offset::<B>(sets.size)));
        }
        if self.others.is_empty() { places } else { self.matches_among(places, sets) }
    }

    #[inline(never)]
    fn matches_among<B: Bits>(&self, mut places: B, sets: &Sets<B>) -> B {
        // The further ones lie beyond the edge wherever the rule is placed, and accept that.
        let reach = (sets.size.0 + sets.size.1) as i32;
        for probe in
            self.others.iter().take_while(|probe| probe.down.abs() + probe.right.abs() < reach)
        {
            if places.is_empty() {
                break;
            }
            places = if probe.is_open {
                places.without(&probe.back(&sets.refusing(probe), sets.size))
            } else {
                places.and(&probe.back(&sets.with_any(probe.accepts), sets.size))
            };
        }
        places
    }
}

/// The rules that a board of this size has room for. The shortest must come first.
#[inline]
pub(super) fn fitting(rules: &[Rule], (rows, columns): (u32, u32)) -> impl Iterator<Item = &Rule> {
    let short = rules.iter().take_while(move |rule| rule.side() <= rows.max(columns));
    short.filter(move |rule| rule.size.0 <= rows && rule.size.1 <= columns)
}

/// For each letter, the cells that hold it or may come to. For `#`, only those that may come to.
pub(super) struct Sets<B> {
    letters: [B; WALL as usize + 1],
    /// The cells that are no `#` now.
    pub(super) cells: B,
    pub(super) size: (u32, u32),
}

impl<B: Bits> Sets<B> {
    #[inline]
    pub(super) fn of<const N: usize>(board: &Board<B, N>) -> Self {
        let letters = std::array::from_fn(|i| board.planes.get(i).cloned().unwrap_or_default());
        Sets { letters, cells: board.cells(), size: board.size() }
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, letter: u8) -> &B {
        &self.letters[usize::from(letter)]
    }

    #[inline(always)]
    fn add(&mut self, letter: u8, cells: &B) {
        self.letters[usize::from(letter)] = self.may_hold(letter).or(cells);
    }

    #[inline]
    pub(super) fn with_any(&self, letters: Letters) -> B {
        let letters = u64::from(letters).members();
        letters.fold(B::default(), |cells, letter| cells.or(self.may_hold(letter as u8)))
    }

    /// The cells that an open probe cannot accept.
    #[inline]
    pub(super) fn refusing(&self, probe: &Probe) -> B {
        self.cells.without(&self.with_any(probe.accepts))
    }
}

impl Place {
    /// The same in a bit set. Where a rule fits the board, it is not negative and lies inside the set,
    /// and saying so spares each shift a test.
    #[inline(always)]
    pub(super) fn offset<B: Bits>(self, (_, columns): (u32, u32)) -> u32 {
        self.0.wrapping_mul(columns.wrapping_add(1)).wrapping_add_signed(self.1) & B::LAST
    }
}

impl Join {
    /// The earlier cell of each pair that these matches join, given the cells that can change.
    #[inline(always)]
    pub(super) fn starts<B: Bits>(&self, places: &B, live: &B, size: (u32, u32)) -> B {
        match (&self.unsure, self.start) {
            (None, (down, right)) if self.start >= (0, 0) => {
                places.up(Place(down as u32, right).offset::<B>(size))
            }
            _ => self.rarer_starts(places, live, size),
        }
    }

    #[inline(never)]
    fn rarer_starts<B: Bits>(&self, places: &B, live: &B, size: (u32, u32)) -> B {
        let places = self
            .unsure
            .as_ref()
            .map_or(places.clone(), |probe| places.and(&probe.back(live, size)));
        places.shifted(self.start.0 * (size.1 as i32 + 1) + self.start.1)
    }
}

/// The cells that stay in their row when they move so far to the right.
#[cold]
fn staying<B: Bits>(right: i32, (rows, columns): (u32, u32)) -> B {
    let line = B::below(columns.saturating_sub(right.unsigned_abs())).up((-right).max(0) as u32);
    (0..rows).fold(B::default(), |all, row| all.or(&line.up(row * (columns + 1))))
}

impl Probe {
    fn as_step(&self) -> Option<Step> {
        if !self.accepts.is_power_of_two()
            || self.is_open
            || self.is_far
            || (self.down, self.right) < (0, 0)
        {
            return None;
        }
        let before = self.accepts.ilog2() as u8;
        Some(Step {
            place: Place(self.down as u32, self.right),
            before,
            after: self.writes.unwrap_or(before),
        })
    }

    /// How far it is from the rule's first cell, in a bit set.
    #[inline]
    fn offset(&self, (_, columns): (u32, u32)) -> i32 {
        self.down * (columns as i32 + 1) + self.right
    }

    /// The places of a rule that put this probe on one of `cells`.
    #[inline]
    pub(super) fn back<B: Bits>(&self, cells: &B, size: (u32, u32)) -> B {
        let places = cells.shifted(-self.offset(size));
        if self.is_far { places.and(&staying(self.right, size)) } else { places }
    }

    /// Where this probe lies for these places of its rule. Only cells of the board are to be trusted.
    #[inline]
    pub(super) fn forth<B: Bits>(&self, places: &B, size: (u32, u32)) -> B {
        if self.is_far {
            return places.and(&staying(self.right, size)).shifted(self.offset(size));
        }
        places.shifted(self.offset(size))
    }
}
