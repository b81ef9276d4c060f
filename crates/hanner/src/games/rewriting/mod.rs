//! Games on a grid, from rules that say what a move changes. Their regions and symmetries are derived.
//!
//! ```
//! use hanner::games::rewriting::Rewriting;
//! use hanner::rules::{Call, board::Cells};
//!
//! let rules = Rewriting::new(vec!["xo -> .x".into()], None, true).unwrap();
//! let position = rules.position(&Cells::parse("xxo", &rules.alphabet())?, &Call::new("own", []))?;
//! assert_eq!(position.value()?.to_string(), "^");
//! # Ok::<(), hanner::Error>(())
//! ```

mod compiled;
mod ending;
mod future;
mod patterns;
mod regions;
mod rule;
mod text;

use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Board, Cells, Images, Look, Wide, with_bits};
use crate::rules::{Call, Diagram, Ruleset, Signed, Stroke, listed, name_of};
use crate::table::Memo;
use crate::{Player, Position, budget};
use compiled::Rules;
use patterns::MAX_LETTERS;
use rule::{Sets, fitting};
use rustc_hash::FxHashSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

pub use patterns::Rewriting;
pub use text::Fault;

/// With no more cells, a region is valued sooner than searched.
const SMALL: u32 = 8;
/// Sums of all-small values soon grow large.
const SMALL_IF_ALL_SMALL: u32 = 6;
/// Groups are written out for boards of this side, or of twice that and so on, up to the longest.
const SHORTEST_SIDE: usize = 4;
const LONGEST_SIDE: usize = 256;

impl Rewriting {
    /// A position that prints as `head`, with its board as a further argument.
    pub fn position(&self, cells: &Cells, head: &Call) -> Result<Position> {
        let side = if self.has_groups() { cells.rows().max(cells.columns()) } else { 0 };
        if side > LONGEST_SIDE {
            return undefined(format!(
                "too large: where a rule has a group, a board may be {LONGEST_SIDE} cells long"
            ));
        }
        let rules = self.compiled(side.max(SHORTEST_SIDE).next_power_of_two(), head)?;
        Ok(match (rules.letters.len(), cells.bits()) {
            (3, bits) => with_bits!(bits, B => Position::new(Grid::<B, 3>::new(rules, cells))),
            (_, ..=64) => Position::new(Grid::<u64, MAX_LETTERS>::new(rules, cells)),
            _ => Position::new(Grid::<Wide, MAX_LETTERS>::new(rules, cells)),
        })
    }

    /// Rules are kept for good, as values are. A position then needs no reference count, for which
    /// threads would contend at every move.
    fn compiled(&self, side: usize, head: &Call) -> Result<&'static Rules> {
        type Key = ((Vec<String>, Option<Vec<String>>, bool), usize, String);
        static KNOWN: Memo<Key, &'static Rules> = Memo::new();
        let name = head.to_string();
        let find = || {
            KNOWN.find((&self.source, side, &name), |key| {
                (&key.0, key.1, &key.2) == (&self.source, side, &name)
            })
        };
        if find().is_none() {
            let rules = Box::leak(Box::new(Rules::new(self, side, head.clone())?));
            KNOWN.insert((self.source.clone(), side, name.clone()), rules);
        }
        Ok(find().expect("it was just made"))
    }
}

#[derive(Clone)]
struct Grid<B, const N: usize> {
    board: Board<B, N>,
    rules: &'static Rules,
}

impl<B: Bits, const N: usize> PartialEq for Grid<B, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && std::ptr::eq(self.rules, other.rules)
    }
}

impl<B: Bits, const N: usize> Eq for Grid<B, N> {}

impl<B: Bits, const N: usize> Hash for Grid<B, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.planes.iter().for_each(|plane| plane.hash(state));
        (std::ptr::from_ref(self.rules).addr() ^ self.board.stride() as usize).hash(state);
    }
}

impl<B: Bits, const N: usize> fmt::Debug for Grid<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = Call::applied(Self::look(self.rules).call(&self.board).arguments.remove(0), []);
        write!(f, "{} (a region, up to symmetry)", board.title())
    }
}

impl<B: Bits, const N: usize> Grid<B, N> {
    fn look(rules: &Rules) -> Look<N> {
        // No board has a space, so the spare planes stay empty.
        let planes = std::array::from_fn(|i| rules.letters.get(i).copied().unwrap_or(' '));
        Look { name: "board", planes, absent: '#' }
    }

    fn new(rules: &'static Rules, cells: &Cells) -> Self {
        Grid { board: Self::look(rules).board(cells), rules }
    }

    #[inline]
    fn with(&self, board: Board<B, N>) -> Self {
        Grid { board, rules: self.rules }
    }

    /// The cells in which another position differs.
    fn changed(&self, after: &Self) -> B {
        let planes = self.board.planes.iter().zip(&after.board.planes);
        planes.fold(B::default(), |cells, (old, new)| cells.or(&old.without(new)))
    }

    /// How many places `player`'s rules match in.
    #[inline]
    fn matches(&self, sets: &Sets<B>, player: Player) -> u32 {
        fitting(&self.rules.own[player], sets.size).map(|rule| rule.matches(sets).count()).sum()
    }

    /// Lowers `least` to the least of the images that are symmetries.
    #[inline]
    fn lower(&self, least: &mut Option<Signed<Board<B, N>>>, images: &Images<B, N>) {
        for (transform, negated) in &self.rules.symmetries[usize::from(images.is_transposed)] {
            let image =
                usize::from(transform.flips_rows) + 2 * usize::from(transform.flips_columns);
            let mut planes = images.planes[image].clone();
            if transform.exchanges {
                planes.swap(0, 1);
            }
            if least.as_ref().is_none_or(|least| planes < least.position.planes) {
                *least = Some(Signed { position: images.board(planes), negated: *negated });
            }
        }
    }
}

impl<B: Bits, const N: usize> Ruleset for Grid<B, N> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (mut moves, mut seen) =
            (listed(|visit| self.each_good_move(player, visit)), FxHashSet::default());
        moves.retain(|after| seen.insert(after.board.planes.clone()));
        moves
    }

    /// Two matches may give the same board, which does a search no harm.
    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let sets = Sets::of(&self.board);
        for rule in fitting(&self.rules.own[player], sets.size) {
            budget::tick();
            for place in rule.matches(&sets).members().map(B::single) {
                let mut planes = self.board.planes.clone();
                for probe in &rule.probes {
                    let Some(letter) = probe.writes else { continue };
                    let cell = probe.forth(&place, sets.size);
                    for (i, plane) in (0..).zip(&mut planes) {
                        *plane = if i == letter { plane.or(&cell) } else { plane.without(&cell) };
                    }
                }
                visit(self.with(self.board.with(planes)))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn split(&self, mut region: impl FnMut(Self)) {
        regions::split(&self.board, self.rules, |board| region(self.with(board)));
    }

    fn normalised(&self) -> Signed<Self> {
        let (may_transpose, mut least) = (!self.rules.symmetries[1].is_empty(), None);
        self.board.images(may_transpose, |images| self.lower(&mut least, &images));
        least.expect("a board has an image").map(|board| self.with(board))
    }

    #[inline]
    fn key(&self) -> Option<u128> {
        self.board.key(self.rules.tag?)
    }

    fn lasting_name(&self) -> Option<String> {
        Some(format!("{} {:x}", self.rules.source, self.board))
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial
    }

    fn may_repeat(&self) -> bool {
        self.rules.may_repeat
    }

    fn size(&self) -> usize {
        if self.rules.has_even_moves {
            return self.matches(&Sets::of(&self.board), Player::Left) as usize;
        }
        self.board.cells().count() as usize
    }

    fn is_small(&self) -> bool {
        let is_all_small = self.rules.has_even_moves && !self.rules.is_impartial;
        self.board.cells().count() <= if is_all_small { SMALL_IF_ALL_SMALL } else { SMALL }
    }

    /// The player's matches less the opponent's, unless they are always as many.
    fn promise(&self, player: Player) -> Option<i64> {
        if self.rules.has_even_moves {
            return None;
        }
        let sets = Sets::of(&self.board);
        Some(i64::from(self.matches(&sets, player)) - i64::from(self.matches(&sets, !player)))
    }

    fn call(&self) -> Call {
        let mut call = self.rules.head.clone();
        call.arguments.extend(Self::look(self.rules).call(&self.board).arguments);
        call
    }

    fn diagram(&self) -> Option<Diagram> {
        Self::look(self.rules).diagram(&self.board)
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        Self::look(self.rules).strokes(&self.board, &after.board)
    }

    /// In a game where two moves can change the same cells, the new letters follow.
    fn move_name(&self, after: &Self) -> String {
        let name = name_of(&self.strokes(after)).expect("a move changes a cell");
        if !self.rules.has_rival_moves {
            return name;
        }
        let letter = |cell| {
            let plane = after.board.planes.iter().position(|plane| plane.has(cell));
            plane.map_or('#', |plane| self.rules.letters[plane])
        };
        format!("{name}={}", self.changed(after).members().map(letter).collect::<String>())
    }
}
