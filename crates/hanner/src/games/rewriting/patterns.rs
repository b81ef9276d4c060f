//! Rules as sets of patterns: with their groups repeated, in all their turns, and with their symmetries.

use super::text::{self, Class, Fault, Written};
use crate::error::{Result, undefined};
use crate::{Pair, Player, budget};
use std::collections::BTreeSet;

/// A letter's index is its plane. `x`, `o` and `.` come first.
pub(super) const MAX_LETTERS: usize = 8;
/// The index of `#`, which has no plane.
pub(super) const WALL: u8 = MAX_LETTERS as u8;
/// The most cells in all patterns of a game.
const MAX_CELLS: usize = 1 << 21;

/// A set of letters, by their indices.
pub(super) type Letters = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub(super) row: i32,
    pub(super) column: i32,
    pub(super) accepts: Letters,
    pub(super) writes: Option<u8>,
}

/// The cells that matter, in order, with the first at the origin.
pub(super) type Pattern = Vec<Cell>;

/// One of the eight turns and reflections, with or without an exchange of `x` and `o`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Transform {
    /// This comes first.
    pub(super) transposes: bool,
    pub(super) flips_rows: bool,
    pub(super) flips_columns: bool,
    pub(super) exchanges: bool,
}

impl Transform {
    fn all() -> impl Iterator<Item = Transform> {
        (0..16).map(|bits| {
            let [flips_columns, flips_rows, transposes, exchanges] =
                [1, 2, 4, 8].map(|bit| bits & bit != 0);
            Transform { transposes, flips_rows, flips_columns, exchanges }
        })
    }

    fn of(self, pattern: &[Cell]) -> Pattern {
        budget::spend(pattern.len());
        let letter = |letter: u8| if self.exchanges && letter < 2 { 1 - letter } else { letter };
        let image = |cell: &Cell| {
            let (row, column) =
                if self.transposes { (cell.column, cell.row) } else { (cell.row, cell.column) };
            let [x, o] = [0, 1].map(|own| (cell.accepts >> own & 1) << letter(own));
            Cell {
                row: if self.flips_rows { -row } else { row },
                column: if self.flips_columns { -column } else { column },
                accepts: cell.accepts & !0b11 | x | o,
                writes: cell.writes.map(letter),
            }
        };
        let mut cells: Pattern = pattern.iter().map(image).collect();
        cells.sort_unstable();
        seen_from(&cells, 0)
    }
}

/// The cells, with the one at `origin` moved to (0, 0).
pub(super) fn seen_from(cells: &[Cell], origin: usize) -> Pattern {
    let Cell { row, column, .. } = cells[origin];
    cells
        .iter()
        .map(|cell| Cell { row: cell.row - row, column: cell.column - column, ..*cell })
        .collect()
}

/// The rules of a game on a grid, for boards of any size.
#[derive(Debug)]
pub struct Rewriting {
    /// All that was given, which tells one game from another.
    pub(super) source: (Vec<String>, Option<Vec<String>>, bool),
    left: Vec<Written>,
    right: Option<Vec<Written>>,
    pub(super) letters: Vec<char>,
    /// `X` and `O` are `x` and `o`, unless the rules have both cases.
    is_case_free: bool,
}

fn letters_in(rule: &Written) -> impl Iterator<Item = char> {
    let cells = rule.rows.iter().flatten();
    cells.flat_map(|(class, writes)| class.letters.iter().copied().chain(*writes))
}

impl Rewriting {
    /// Without `right`, Right has Left's rules with `x` and `o` exchanged. If `is_turned`, each rule holds
    /// in all eight turns and reflections.
    pub fn new(
        left: Vec<String>,
        right: Option<Vec<String>>,
        is_turned: bool,
    ) -> std::result::Result<Rewriting, Fault> {
        let read = |rules: &[String]| -> std::result::Result<Vec<Written>, Fault> {
            rules
                .iter()
                .inspect(|rule| budget::spend(rule.len()))
                .map(|rule| text::read(rule))
                .collect()
        };
        let (own, other) = (read(&left)?, right.as_deref().map(read).transpose()?);
        let texts = left.iter().chain(right.iter().flatten());
        let has = |letters: [char; 2]| texts.clone().any(|rule| rule.contains(letters));
        let is_case_free = !(has(['x', 'o']) && has(['X', 'O']));
        let mut letters = vec!['x', 'o', '.'];
        for (rule, text) in own.iter().chain(other.iter().flatten()).zip(texts.clone()) {
            for letter in letters_in(rule) {
                let is_capital = matches!(letter, 'X' | 'O');
                let problem = if letter == '#'
                    || letters.contains(&letter)
                    || is_capital && is_case_free
                {
                    continue;
                } else if is_capital && right.is_none() {
                    "beside `x` and `o` a capital is a letter of its own, so give Right's rules too"
                        .into()
                } else if letters.len() == MAX_LETTERS {
                    format!(
                        "too large: the rules may have {} letters besides `x` and `o`",
                        MAX_LETTERS - 3
                    )
                } else {
                    letters.push(letter);
                    continue;
                };
                let at = text.find(letter).expect("it was read from there");
                return Err(Fault { rule: text.clone(), span: at..at + 1, problem });
            }
        }
        Ok(Rewriting {
            source: (left, right, is_turned),
            left: own,
            right: other,
            letters,
            is_case_free,
        })
    }

    fn rules(&self) -> impl Iterator<Item = &Written> {
        self.left.iter().chain(self.right.iter().flatten())
    }

    fn index(&self, letter: char) -> u8 {
        let is_folded = self.is_case_free && matches!(letter, 'X' | 'O');
        let letter = if is_folded { letter.to_ascii_lowercase() } else { letter };
        self.letters.iter().position(|&own| own == letter).map_or(WALL, |index| index as u8)
    }

    /// The letters that a board may have.
    pub fn alphabet(&self) -> String {
        self.letters.iter().chain(&['#']).collect()
    }

    /// `.`, and those of them that the rules name.
    pub fn named_letters(&self) -> String {
        let mut named: BTreeSet<u8> =
            self.rules().flat_map(letters_in).map(|letter| self.index(letter)).collect();
        if self.right.is_none() && (named.contains(&0) || named.contains(&1)) {
            named.extend([0, 1]);
        }
        let letters = named
            .into_iter()
            .map(|index| self.letters.get(usize::from(index)).copied().unwrap_or('#'));
        ['.'].into_iter().chain(letters.filter(|&letter| letter != '.')).collect()
    }

    pub(super) fn has_groups(&self) -> bool {
        self.rules().any(|rule| rule.group.is_some())
    }

    /// Every letter, and `#`.
    pub(super) fn anything(&self) -> Letters {
        ((1 << self.letters.len()) - 1) | 1 << WALL
    }

    fn cell(&self, (row, column): (usize, usize), (class, writes): &(Class, Option<char>)) -> Cell {
        let named = class.letters.iter().fold(0, |set, &letter| set | 1 << self.index(letter));
        let mut accepts: Letters = if class.is_inverted { self.anything() & !named } else { named };
        let writes = writes.map(|letter| self.index(letter));
        // A `#` never changes.
        if writes.is_some_and(|letter| letter != WALL) {
            accepts &= !(1 << WALL);
        }
        let writes = writes.filter(|letter| accepts != 1 << letter);
        Cell { row: row as i32, column: column as i32, accepts, writes }
    }

    /// The rule with its group so many times, unless that can never be a move.
    fn pattern(&self, rule: &Written, repeats: usize) -> Option<Pattern> {
        let group = rule.group.clone().unwrap_or(0..0);
        let mut cells = Vec::new();
        for (row, own) in rule.rows.iter().enumerate() {
            let middle = own[group.clone()].iter().cycle().take(repeats * group.len());
            let all = own[..group.start].iter().chain(middle).chain(&own[group.end..]);
            cells.extend(all.enumerate().map(|(column, cell)| self.cell((row, column), cell)));
        }
        cells.retain(|cell| cell.accepts != self.anything() || cell.writes.is_some());
        let is_move = cells.iter().all(|cell| cell.accepts != 0)
            && cells.iter().any(|cell| cell.writes.is_some());
        is_move.then_some(cells)
    }

    /// Each player's patterns, for boards with no side longer than `side`.
    pub(super) fn patterns(&self, side: usize) -> Result<Pair<BTreeSet<Pattern>>> {
        let (turns, mut cells) = (if self.source.2 { 8 } else { 1 }, 0);
        let mut expanded = |rules: &[Written]| {
            let mut patterns = BTreeSet::new();
            for rule in rules {
                // Further repeats lie beyond the edge, at whichever end and in whichever phase.
                let most = rule.group.as_ref().map_or(0, |group| side / group.len() + 2);
                for pattern in (0..=most).filter_map(|repeats| self.pattern(rule, repeats)) {
                    cells += turns * pattern.len();
                    check_cells(cells)?;
                    patterns.extend(Transform::all().take(turns).map(|turn| turn.of(&pattern)));
                }
            }
            Ok(patterns)
        };
        let left = expanded(&self.left)?;
        let right = match &self.right {
            Some(rules) => expanded(rules)?,
            None => image(Transform { exchanges: true, ..Transform::default() }, &left),
        };
        Ok(Pair::new(left, right))
    }
}

pub(super) fn check_cells(count: usize) -> Result<()> {
    if count > MAX_CELLS {
        return undefined(format!(
            "too large: with their turns, and their groups as long as this board, the rules have over {MAX_CELLS} cells"
        ));
    }
    Ok(())
}

fn image(transform: Transform, patterns: &BTreeSet<Pattern>) -> BTreeSet<Pattern> {
    patterns.iter().map(|pattern| transform.of(pattern)).collect()
}

/// The transforms that keep the game, each with whether it exchanges the players.
pub(super) fn symmetries(patterns: &Pair<BTreeSet<Pattern>>) -> Vec<(Transform, bool)> {
    let symmetry = |transform: Transform| {
        let maps = |own: Player, other: Player| {
            patterns[own].len() == patterns[other].len()
                && patterns[own]
                    .iter()
                    .all(|pattern| patterns[other].contains(&transform.of(pattern)))
        };
        let fits = |negates: &bool| {
            Player::BOTH.into_iter().all(|p| maps(p, if *negates { !p } else { p }))
        };
        Some((transform, [false, true].into_iter().find(fits)?))
    };
    Transform::all().filter_map(symmetry).collect()
}
