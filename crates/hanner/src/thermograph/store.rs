//! Walls by number, for a search that keeps bounds on them.
//!
//! Millions of states share some thousands of walls, so each operation is done once. Walls are exact.
//! Their scores in floats only tell a search what to ask next.

use super::wall::{Corner, Wall};
use crate::Number;
use crate::table::grow_within_budget;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A wall in a [`Store`]. Its floor is the tax 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WallId(u32);

impl WallId {
    /// Below every score: the scaffold of a player who has no move.
    pub(crate) const LOWEST: WallId = WallId(0);
    /// Above every score.
    pub(crate) const HIGHEST: WallId = WallId(1);
}

/// Stands for those two in a mast. No score comes near it at any tax that is asked about.
const BEYOND: i64 = 1 << 30;

/// What a move costs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cost {
    /// The tax.
    Tax,
    /// The tax, or 1 if that is more.
    AtLeastOne,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Min(WallId, WallId),
    Max(WallId, WallId),
    /// The points gained, and how many times the cost.
    Moved(WallId, i32, i8, Cost),
}

/// A straight piece in floats: `base + slope * tax`, from the tax `start` up.
#[derive(Clone, Copy)]
struct Line {
    start: f64,
    base: f64,
    slope: f64,
}

pub(crate) struct Store {
    walls: Vec<Rc<Wall>>,
    ids: FxHashMap<Rc<Wall>, WallId>,
    /// The pieces of each wall, from the top down.
    lines: Vec<Line>,
    first_lines: Vec<u32>,
    results: FxHashMap<Operation, WallId>,
    masts: FxHashMap<(i32, [WallId; 2]), [WallId; 2]>,
}

impl Store {
    pub(crate) fn new() -> Store {
        let mut store = Store {
            walls: Vec::new(),
            ids: FxHashMap::default(),
            lines: Vec::new(),
            first_lines: Vec::new(),
            results: FxHashMap::default(),
            masts: FxHashMap::default(),
        };
        store.straight(-BEYOND, 0);
        store.straight(BEYOND, 0);
        store
    }

    fn intern(&mut self, wall: Wall) -> WallId {
        if let Some(&id) = self.ids.get(&wall) {
            return id;
        }
        let count = |length: usize| u32::try_from(length).expect("memory runs out first");
        let (id, wall) = (WallId(count(self.walls.len())), Rc::new(wall));
        self.first_lines.push(count(self.lines.len()));
        self.lines.extend(wall.0.iter().rev().map(|corner| {
            let (start, slope) = (corner.tax.to_f64(), corner.slope as f64);
            Line { start, base: corner.score.to_f64() - slope * start, slope }
        }));
        self.walls.push(wall.clone());
        self.ids.insert(wall, id);
        id
    }

    pub(crate) fn straight(&mut self, score: i64, slope: i64) -> WallId {
        self.intern(Wall::straight(Number::ZERO, score.into(), slope))
    }

    pub(crate) fn get(&self, id: WallId) -> &Wall {
        &self.walls[id.0 as usize]
    }

    /// Roughly the score at a tax of at least 0.
    #[inline]
    pub(crate) fn at(&self, id: WallId, tax: f64) -> f64 {
        let mut i = self.first_lines[id.0 as usize] as usize;
        while self.lines[i].start > tax {
            i += 1;
        }
        self.lines[i].base + self.lines[i].slope * tax
    }

    /// Gives roughly each positive tax below `top` at which the wall passes through `score`.
    pub(crate) fn crossings(
        &self,
        id: WallId,
        score: f64,
        mut top: f64,
        mut found: impl FnMut(f64),
    ) {
        let first = self.first_lines[id.0 as usize] as usize;
        for line in &self.lines[first..][..self.get(id).0.len()] {
            let tax = (score - line.base) / line.slope;
            if line.start < tax && tax < top {
                found(tax);
            }
            top = top.min(line.start);
        }
    }

    #[inline]
    fn result(&mut self, operation: Operation) -> WallId {
        self.results.get(&operation).copied().unwrap_or_else(|| self.compute(operation))
    }

    #[cold]
    fn compute(&mut self, operation: Operation) -> WallId {
        let wall = match operation {
            Operation::Min(a, b) => self.get(a).min(self.get(b)),
            Operation::Max(a, b) => self.get(a).max(self.get(b)),
            Operation::Moved(wall, points, sign, cost) => {
                let (points, slope) = (i64::from(points), i64::from(sign));
                let mut change = Wall::straight(Number::ZERO, points.into(), slope);
                if cost == Cost::AtLeastOne {
                    change = Wall::straight(Number::ZERO, (points + slope).into(), 0);
                    change.push(Corner { tax: Number::ONE, score: (points + slope).into(), slope });
                }
                self.get(wall).plus(&change)
            }
        };
        let id = self.intern(wall);
        grow_within_budget(&mut self.results).insert(operation, id);
        id
    }

    #[inline]
    pub(crate) fn min(&mut self, a: WallId, b: WallId) -> WallId {
        match (a.min(b), a.max(b)) {
            (WallId::LOWEST, _) => WallId::LOWEST,
            (WallId::HIGHEST, other) => other,
            (a, b) if a == b => a,
            (a, b) => self.result(Operation::Min(a, b)),
        }
    }

    #[inline]
    pub(crate) fn max(&mut self, a: WallId, b: WallId) -> WallId {
        match (a.min(b), a.max(b)) {
            (WallId::LOWEST, other) => other,
            (WallId::HIGHEST, _) => WallId::HIGHEST,
            (a, b) if a == b => a,
            (a, b) => self.result(Operation::Max(a, b)),
        }
    }

    /// The wall with `points` added, and `sign` times a cost: -1 if it is paid, and 1 if it is received.
    #[inline]
    pub(crate) fn moved(&mut self, wall: WallId, points: i32, sign: i8, cost: Cost) -> WallId {
        if wall <= WallId::HIGHEST {
            return wall;
        }
        self.result(Operation::Moved(wall, points, sign, cost))
    }

    /// The two walls, from a player's own scaffold and the opponent's. The mast between them, which
    /// is the score if neither moves yet, starts from the score as it stands.
    #[inline]
    pub(crate) fn around_mast(&mut self, score: i32, scaffolds: [WallId; 2]) -> [WallId; 2] {
        if let Some(&walls) = self.masts.get(&(score, scaffolds)) {
            return walls;
        }
        let [own, other] = scaffolds.map(|id| self.get(id));
        let mast = own.min(other).mast_up_to(&own.max(other), i64::from(score).into());
        let walls = [own.max(&mast), other.min(&mast)].map(|wall| self.intern(wall));
        grow_within_budget(&mut self.masts).insert((score, scaffolds), walls);
        walls
    }
}
