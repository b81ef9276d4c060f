//! Patterns as shifts and masks of bitboards.

use super::patterns::{self, Cell, Letters, Pattern, Rewriting, Transform, WALL};
use crate::error::Result;
use crate::rules::Call;
use crate::rules::board::{Bits, Board};
use crate::{Pair, Player, budget};
use std::collections::{BTreeMap, BTreeSet};

/// A cell of a [`Rule`].
#[derive(Clone, Debug)]
pub(super) struct Probe {
    down: i32,
    right: i32,
    accepts: Letters,
    /// The plane, if it accepts that one alone.
    only: Option<usize>,
    /// Whether it accepts `#`, and so may lie beyond the edge.
    pub(super) is_open: bool,
    /// Whether it can lie more than one column beyond the edge, where a shift would wrap.
    is_far: bool,
    pub(super) writes: Option<u8>,
    /// Whether the move is sure to change it.
    pub(super) changes: bool,
    /// An earlier cell that is sure to change, and the number that the game has for the step from there.
    pub(super) link: (usize, usize),
}

/// A pattern, placed by its first cell. The move changes that one, so it lies on the board.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) probes: Box<[Probe]>,
    /// The rows and columns that it needs on the board.
    size: (u32, u32),
}

/// A game's rules, for boards up to some size.
pub(super) struct Rules {
    pub(super) own: Pair<Vec<Rule>>,
    /// Both players'.
    pub(super) all: Vec<Rule>,
    /// Whether a rule has a cell that it may leave as it is.
    pub(super) has_read_cells: bool,
    pub(super) has_open_cells: bool,
    /// Whether a player may have two moves that change the same cells differently.
    pub(super) has_rival_moves: bool,
    /// The letters at which a rule can be placed.
    pub(super) anchors: Letters,
    /// Those that keep rows as rows, and those that transpose. Each tells whether it negates.
    pub(super) symmetries: [Vec<(Transform, bool)>; 2],
    pub(super) is_impartial: bool,
    pub(super) letters: Vec<char>,
    /// The call that builds a position, but for the board.
    pub(super) head: Call,
}

impl Rules {
    pub(super) fn new(game: &Rewriting, side: usize, head: Call) -> Result<Rules> {
        let (patterns, mut links, mut cells) = (game.patterns(side)?, Vec::new(), 0);
        let mut compiled = |patterns: &BTreeSet<Pattern>| {
            let mut rules = Vec::new();
            for pattern in patterns.iter().flat_map(|pattern| by_first_change(pattern)) {
                cells += pattern.len();
                patterns::check_cells(cells / 4)?;
                rules.push(Rule::new(pattern, &mut links));
            }
            rules.sort_by_key(Rule::side);
            Ok::<_, crate::Error>(rules)
        };
        let own = Pair::try_from_fn(|p| compiled(&patterns[p]))?;
        let all = compiled(&(&patterns[Player::Left] | &patterns[Player::Right]))?;
        let (turning, upright) =
            patterns::symmetries(&patterns).into_iter().partition(|own| own.0.transposes);
        Ok(Rules {
            has_read_cells: all.iter().flat_map(|rule| &rule.probes).any(|probe| !probe.changes),
            has_open_cells: all.iter().flat_map(|rule| &rule.probes).any(|probe| probe.is_open),
            has_rival_moves: patterns.iter().any(has_rivals),
            anchors: all.iter().fold(0, |letters, rule| letters | rule.probes[0].accepts),
            own,
            all,
            symmetries: [upright, turning],
            is_impartial: patterns[Player::Left] == patterns[Player::Right],
            letters: game.letters.clone(),
            head,
        })
    }
}

/// Whether two patterns write different letters to the same cells, and could match at once.
fn has_rivals(patterns: &BTreeSet<Pattern>) -> bool {
    let mut seen = BTreeMap::<Vec<(i32, i32)>, Vec<Pattern>>::new();
    patterns.iter().any(|pattern| {
        let written: Pattern =
            pattern.iter().copied().filter(|cell| cell.writes.is_some()).collect();
        let written = patterns::seen_from(&written, 0);
        let alike =
            seen.entry(written.iter().map(|cell| (cell.row, cell.column)).collect()).or_default();
        budget::spend(alike.len());
        let is_rival = |other: &Pattern| {
            let cells = || written.iter().zip(other);
            cells().all(|(a, b)| a.accepts & b.accepts != 0)
                && cells().any(|(a, b)| a.writes != b.writes)
        };
        let has_rival = alike.iter().any(is_rival);
        alike.push(written);
        has_rival
    })
}

fn changes(cell: &Cell) -> bool {
    cell.writes.is_some_and(|letter| cell.accepts >> letter & 1 == 0)
}

/// The pattern as one or more that each have, at the origin, a cell that is sure to change. A match
/// that changes nothing then fits none.
fn by_first_change(pattern: &[Cell]) -> impl Iterator<Item = Pattern> {
    let sure = pattern.iter().position(changes);
    let (mut rest, written) =
        (pattern.to_vec(), (0..pattern.len()).filter(|&i| pattern[i].writes.is_some()));
    written.filter(move |&i| sure.is_none_or(|sure| i == sure)).map(move |i| {
        let letter = 1 << pattern[i].writes.expect("it is written");
        rest[i].accepts &= !letter;
        let changing = patterns::seen_from(&rest, i);
        (rest[i].accepts, rest[i].writes) = (letter, None);
        changing
    })
}

impl Rule {
    fn new(mut cells: Pattern, links: &mut Vec<(i32, i32)>) -> Rule {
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
        let mut probes: Vec<Probe> = Vec::new();
        for (i, cell) in cells.iter().enumerate() {
            budget::spend(i / 8);
            let sure = (0..i).filter(|&other| probes[other].changes);
            let from = sure
                .min_by_key(|&other| distance(&cells[other], (cell.row, cell.column)))
                .unwrap_or(0);
            let step = (cell.row - cells[from].row, cell.column - cells[from].column);
            let step = step.max((-step.0, -step.1));
            if i > 0 && !links.contains(&step) {
                links.push(step);
            }
            let is_open = !is_closed(&cell);
            probes.push(Probe {
                down: cell.row,
                right: cell.column,
                accepts: cell.accepts,
                only: (cell.accepts.is_power_of_two() && !is_open)
                    .then(|| cell.accepts.ilog2() as usize),
                is_open,
                is_far: !near.contains(&cell.column),
                writes: cell.writes,
                changes: changes(cell),
                link: (from, links.iter().position(|&link| link == step).unwrap_or(0)),
            });
        }
        let extent = |of: fn(&Cell) -> i32| {
            let places = cells.iter().filter(is_closed).map(of);
            places.clone().max().unwrap_or(0).abs_diff(places.min().unwrap_or(0)) + 1
        };
        Rule { probes: probes.into(), size: (extent(|cell| cell.row), extent(|cell| cell.column)) }
    }

    fn side(&self) -> u32 {
        self.size.0.max(self.size.1)
    }

    /// The cells at which its first cell can be placed.
    #[inline]
    pub(super) fn matches<B: Bits, const N: usize>(&self, sets: &Sets<B, N>) -> B {
        let mut places = sets.holding(&self.probes[0]);
        for probe in &self.probes[1..] {
            places = if probe.is_open {
                places.without(&probe.back(&sets.refusing(probe), sets.size))
            } else {
                places.and(&probe.back(&sets.holding(probe), sets.size))
            };
        }
        places
    }
}

/// The rules that a board of this size has room for.
#[inline]
pub(super) fn fitting(rules: &[Rule], (rows, columns): (u32, u32)) -> impl Iterator<Item = &Rule> {
    let short = rules.iter().take_while(move |rule| rule.side() <= rows.max(columns));
    short.filter(move |rule| rule.size.0 <= rows && rule.size.1 <= columns)
}

/// For each letter, the cells that hold it or may come to.
pub(super) struct Sets<B, const N: usize> {
    pub(super) planes: [B; N],
    /// The cells that are no `#` now, and those of them that may become one.
    pub(super) cells: B,
    pub(super) walled: B,
    pub(super) size: (u32, u32),
}

impl<B: Bits, const N: usize> Sets<B, N> {
    #[inline]
    pub(super) fn of(board: &Board<B, N>) -> Self {
        Sets {
            planes: board.planes.clone(),
            cells: board.cells(),
            walled: B::default(),
            size: board.size(),
        }
    }

    #[inline]
    pub(super) fn with_any(&self, letters: Letters) -> B {
        let planes = self.planes.iter().enumerate().filter(|(i, _)| letters >> i & 1 != 0);
        planes.fold(B::default(), |cells, (_, plane)| cells.or(plane))
    }

    /// The cells with a letter that the probe accepts.
    #[inline]
    pub(super) fn holding(&self, probe: &Probe) -> B {
        probe.only.map_or_else(|| self.with_any(probe.accepts), |plane| self.planes[plane].clone())
    }

    /// The cells that an open probe cannot accept.
    #[inline]
    pub(super) fn refusing(&self, probe: &Probe) -> B {
        self.cells.without(&self.walled).without(&self.with_any(probe.accepts))
    }
}

/// The cells that stay in their row when they move so far to the right.
#[cold]
fn staying<B: Bits>(right: i32, (rows, columns): (u32, u32)) -> B {
    let line = B::below(columns.saturating_sub(right.unsigned_abs())).up((-right).max(0) as u32);
    (0..rows).fold(B::default(), |all, row| all.or(&line.up(row * (columns + 1))))
}

impl Probe {
    /// How far it is from the rule's first cell, in a bit set.
    #[inline]
    pub(super) fn offset(&self, (_, columns): (u32, u32)) -> i32 {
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
