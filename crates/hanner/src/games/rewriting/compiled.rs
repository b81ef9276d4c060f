//! All that play needs to know of a game's rules.

use super::ending::always_end;
use super::future::{Future, Moves};
use super::patterns::{self, Cell, Letters, MAX_LETTERS, Pattern, Rewriting, Transform, WALL};
use super::rule::{Rule, changes};
use crate::error::Result;
use crate::rules::Call;
use crate::rules::board::{Bits, Board, Wide};
use crate::{Pair, Player, budget};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A game's rules, for boards up to some size.
pub(super) struct Rules {
    pub(super) own: Pair<Vec<Rule>>,
    /// Both players', less those that tell nothing new about regions.
    pub(super) all: Moves,
    /// Whether a rule has a cell that it may leave as it is.
    pub(super) has_read_cells: bool,
    pub(super) has_open_cells: bool,
    /// Whether a player may have two moves that change the same cells differently.
    pub(super) has_rival_moves: bool,
    /// Whether both players' rules match in the same places, whatever they write.
    pub(super) has_even_moves: bool,
    /// The letters at which a rule can be placed.
    pub(super) anchors: Letters,
    /// Those that keep rows as rows, and those that transpose. Each tells whether it negates.
    pub(super) symmetries: [Vec<(Transform, bool)>; 2],
    pub(super) is_impartial: bool,
    /// Whether no proof was found that play ends.
    pub(super) may_repeat: bool,
    pub(super) letters: Vec<char>,
    /// The call that builds a position, but for the board.
    pub(super) head: Call,
    /// The rules as they were written.
    pub(super) source: String,
    /// Tells their keys from those of other rules in this process, until there are too many.
    pub(super) tag: Option<u8>,
}

impl Rules {
    pub(super) fn new(game: &Rewriting, side: usize, head: Call) -> Result<Rules> {
        let (patterns, mut cells) = (game.patterns(side)?, 0);
        let mut compiled = |patterns: &BTreeSet<Pattern>| {
            let mut rules = Vec::new();
            for pattern in patterns.iter().flat_map(|pattern| by_first_change(pattern)) {
                cells += pattern.len();
                patterns::check_cells(cells / 4)?;
                rules.push((Rule::new(pattern.clone(), &mut Vec::new()), pattern));
            }
            rules.sort_by_key(|(rule, _)| rule.side());
            Ok::<_, crate::Error>(rules)
        };
        let own = Pair::try_from_fn(|p| compiled(&patterns[p]))?
            .map(|own| own.into_iter().map(|own| own.0).collect());
        let (mut all, both) =
            (Moves::default(), compiled(&(&patterns[Player::Left] | &patterns[Player::Right]))?);
        let may_repeat = !always_end(both.iter().map(|own| &own.1), game.letters.len());
        for (_, pattern) in both {
            if all.accepted >> WALL != 0 || !is_implied(&pattern, &all) {
                all.accepted |= pattern.iter().fold(0, |letters, cell| letters | cell.accepts);
                all.rules.push(Rule::new(pattern, &mut all.links));
            }
        }
        let (turning, upright) =
            patterns::symmetries(&patterns).into_iter().partition(|own| own.0.transposes);
        static COMPILED: AtomicU64 = AtomicU64::new(0);
        Ok(Rules {
            source: format!("rewriting{:?}", game.source),
            tag: COMPILED.fetch_add(1, Relaxed).try_into().ok(),
            has_read_cells: all
                .rules
                .iter()
                .flat_map(|rule| &rule.probes)
                .any(|probe| !probe.changes),
            has_open_cells: all.accepted >> WALL != 0,
            has_rival_moves: patterns.iter().any(has_rivals),
            has_even_moves: before(&patterns[Player::Left]) == before(&patterns[Player::Right]),
            anchors: all.rules.iter().fold(0, |letters, rule| letters | rule.probes[0].accepts),
            own,
            all,
            symmetries: [upright, turning],
            is_impartial: patterns[Player::Left] == patterns[Player::Right],
            may_repeat,
            letters: game.letters.clone(),
            head,
        })
    }
}

/// The patterns without what they write.
fn before(patterns: &BTreeSet<Pattern>) -> BTreeSet<Pattern> {
    let unwritten = |cell: &Cell| Cell { writes: None, ..*cell };
    patterns.iter().map(|pattern| pattern.iter().map(unwritten).collect()).collect()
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

/// Whether shorter rules already give all that `pattern` could add to the search for regions, as two
/// jumps give a double one. They do on any board if they do on the pattern's own cells.
fn is_implied(pattern: &[Cell], shorter: &Moves) -> bool {
    if !pattern.iter().all(|cell| cell.accepts.is_power_of_two() && cell.accepts >> WALL == 0) {
        return false;
    }
    let least = |of: fn(&Cell) -> i32| pattern.iter().map(of).min().unwrap_or(0);
    let (top, left) = (least(|cell| cell.row), least(|cell| cell.column));
    let (rows, columns) =
        (1 - least(|cell| -cell.row) - top, 1 - least(|cell| -cell.column) - left);
    let bit = |cell: &Cell| ((cell.row - top) * (columns + 1) + cell.column - left) as u32;
    let plane = |letter: usize| {
        Wide::of(pattern.iter().filter(|cell| cell.accepts >> letter == 1).map(bit))
    };
    let board =
        Board::<Wide, MAX_LETTERS>::new(rows as u32, columns as u32, std::array::from_fn(plane));
    let (future, mut regions) = (Future::of(&board, shorter), Vec::new());
    future.regions(|region| regions.push(region));
    regions == [board.cells()]
        && pattern.iter().all(|cell| {
            cell.writes.is_none_or(|letter| future.sets.may_hold(letter).has(bit(cell)))
        })
}
