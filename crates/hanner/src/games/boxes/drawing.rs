//! Boards as people draw them in text.

use super::board::{Board, Cell, INITIALS, MAX_BOXES, Start};
use crate::error::{Error, Result, undefined};
use crate::rules::column_name;
use crate::{Pair, Player};

/// What may stand for a dot.
pub const DOTS: &str = "+oO•●·∙*";
/// What may stand for a level line.
pub const DASHES: &str = "-–—―−─━_=";
const BARS: &str = "|│┃¦!∣";

fn is_gap(c: char) -> bool {
    c == '.' || c.is_whitespace()
}

/// A row of the text, with its number.
struct Row {
    number: usize,
    letters: Vec<char>,
}

impl Row {
    fn new(number: usize, text: &str) -> Row {
        Row { number, letters: text.trim_end().chars().collect() }
    }

    fn fault<T>(&self, index: usize, problem: impl Into<String>) -> Result<T> {
        Err(Error::Board { row: self.number, column: index + 1, problem: problem.into() })
    }

    fn find(&self, dots: &str) -> Vec<usize> {
        (0..self.letters.len()).filter(|&i| dots.contains(self.letters[i])).collect()
    }
}

impl Board {
    /// Whether a drawing could start with this line: like dots, with only dashes and gaps between.
    pub fn is_top_row(line: &str) -> bool {
        let row = line.split('/').next().unwrap_or_default().trim();
        let Some(dot) = row.chars().next().filter(|&first| DOTS.contains(first)) else {
            return false;
        };
        let mut between = row[dot.len_utf8()..].split(dot);
        // A row of `o` and `.` alone belongs to the games with stones.
        between.next_back() == Some("")
            && row.len() > dot.len_utf8()
            && !(dot.is_alphabetic() && row.chars().all(|c| c == dot || c == '.'))
            && between.all(|part| {
                !part.is_empty() && part.chars().all(|c| is_gap(c) || DASHES.contains(c))
            })
    }

    /// Reads a drawing whose rows `/` or line ends separate. Boxes may be any number of letters
    /// wide, and a row with no upright line may be blank.
    ///
    /// Initials mark finished boxes. A longer label stands for its first letter or, as `P2` does,
    /// for its last digit. `L` is Left's and `R` Right's. Otherwise Left has the earlier in the
    /// alphabet, except that a lone `B` or `2` is Right's.
    pub fn parse(text: &str) -> Result<Board> {
        let rows = (1..).zip(text.lines().flat_map(|line| line.split(['/', '\r'])));
        let mut rows =
            rows.filter(|(_, row)| !row.trim().is_empty()).map(|(i, row)| Row::new(i, row));
        let Some(top) = rows.next() else { return undefined("the drawing is empty") };
        // Only the top row's own kind of dot counts, so that `O` can still be an initial.
        let dots: String = DOTS.chars().filter(|dot| top.letters.contains(dot)).collect();
        let places = top.find(&dots);
        if places.len() < 2 {
            return top.fault(0, "a drawing starts with a row of at least two dots, such as `+-+`");
        }
        let (mut cells, mut initials) = (dot_row(&top, &places, &places)?, Vec::new());
        let (width, mut between) = (cells.len(), None::<Row>);
        for row in rows {
            let found = row.find(&dots);
            let is_initials = |found: &[usize]| {
                found.iter().all(|&i| row.letters[i].is_alphabetic() && !places.contains(&i))
            };
            if is_initials(&found) && between.is_none() {
                let is_stray_tab =
                    |&i: &usize| row.letters[i] == '\t' && top.letters.get(i) != Some(&'\t');
                if let Some(tab) = (0..row.letters.len()).find(is_stray_tab) {
                    return row.fault(tab, "a tab has no known width; use spaces");
                }
                between = Some(row);
                continue;
            }
            match between.take() {
                Some(between) => {
                    cells.extend(box_row(&between, &places, cells.len(), &mut initials)?)
                }
                None => cells.extend((0..width).map(|x| [Cell::Open, Cell::Blank][x % 2])),
            }
            cells.extend(dot_row(&row, &found, &places)?);
            if cells.len() / width / 2 * (width / 2) > MAX_BOXES {
                break;
            }
        }
        if let Some(row) = between {
            return row.fault(0, "a drawing ends with a row of dots");
        }
        let empty = Board::new(cells.len() / width / 2, width / 2, Start::Empty)?;
        let mut board = Board { cells, ..empty };
        board.mark(&initials)?;
        Ok(board)
    }

    fn mark(&mut self, initials: &[Initial]) -> Result<()> {
        let mut players: Vec<&Initial> = Vec::new();
        for initial @ Initial { label, cell, row, column } in initials {
            let fault = |problem| Err(Error::Board { row: *row, column: *column, problem });
            if self.degree(*cell) > 0 {
                return fault(format!("`{label}` stands in a box that is not finished"));
            }
            match (players.iter().find(|other| other.letter() == initial.letter()), &players[..]) {
                (Some(other), _) if other.label == *label => {}
                (Some(other), _) => {
                    return fault(format!("`{label}` and `{}` have the same initial", other.label));
                }
                (None, [a, b]) => {
                    let (a, b) = (&a.label, &b.label);
                    return fault(format!("`{label}` is a third initial, after `{a}` and `{b}`"));
                }
                (None, _) => players.push(initial),
            }
        }
        let mut letters: Vec<char> = players.iter().map(|initial| initial.letter()).collect();
        letters.sort_by_key(|&letter| (letter != 'L', letter == 'R', letter));
        self.initials = match letters[..] {
            [] | ['R'] => INITIALS,
            ['A' | 'B'] => Pair::new('A', 'B'),
            ['1' | '2'] => Pair::new('1', '2'),
            [left] => Pair::new(left, 'R'),
            [left, right, ..] => Pair::new(left, right),
        };
        for initial in initials {
            let owner = if initial.letter() == self.initials[Player::Left] {
                Player::Left
            } else {
                Player::Right
            };
            self.cells[initial.cell] = Cell::Owned(owner);
        }
        Ok(())
    }

    fn letter(&self, cell: usize) -> char {
        let is_dot_row = self.place(cell).0.is_multiple_of(2);
        match self.cells[cell] {
            Cell::Owned(player) => self.initials[player],
            Cell::Blank if is_dot_row => '+',
            Cell::Drawn if is_dot_row => '-',
            Cell::Drawn => '|',
            Cell::Blank | Cell::Open => '.',
        }
    }

    /// The drawing on one line, as [`parse`](Self::parse) reads it.
    pub fn to_line(&self) -> String {
        let row =
            |start| (start..start + self.width).map(|cell| self.letter(cell)).collect::<String>();
        (0..self.cells.len()).step_by(self.width).map(row).collect::<Vec<_>>().join("/")
    }

    /// The board for a person, with coordinates, and with `label` on each open line.
    pub fn to_text(&self, label: impl Fn(usize) -> String) -> String {
        let labels: Vec<String> = (0..self.cells.len())
            .map(|cell| if self.cells[cell] == Cell::Open { label(cell) } else { String::new() })
            .collect();
        let step = if labels.iter().all(String::is_empty) { 2 } else { 3 };
        let (rows, mut lines) = (self.size().0, Vec::new());
        let put = |line: &mut Vec<char>, x: usize, text: &str| {
            let start = 5 + step * x - text.chars().count() / 2;
            line.resize(line.len().max(start + text.chars().count()), ' ');
            line[start..].iter_mut().zip(text.chars()).for_each(|(own, letter)| *own = letter);
        };
        for y in 0..=2 * rows {
            let number = if y % 2 == 0 { (rows + 1 - y / 2).to_string() } else { String::new() };
            let mut line = format!("{number:>2}").chars().collect();
            for (x, cell) in (y * self.width..).take(self.width).enumerate() {
                match self.letter(cell) {
                    '.' => put(&mut line, x, &labels[cell]),
                    '-' => put(&mut line, x, &"-".repeat(2 * step - 1)),
                    letter => put(&mut line, x, &letter.to_string()),
                }
            }
            lines.push(line);
        }
        let mut names = Vec::new();
        (0..=self.size().1).for_each(|x| put(&mut names, 2 * x, &column_name(x)));
        let text = |line: &Vec<char>| line.iter().collect::<String>().trim_end().to_owned();
        lines.iter().chain([&names]).map(text).collect::<Vec<_>>().join("\n")
    }
}

struct Initial {
    /// In capitals.
    label: String,
    cell: usize,
    row: usize,
    column: usize,
}

impl Initial {
    fn letter(&self) -> char {
        let digit = self.label.chars().next_back().filter(char::is_ascii_digit);
        digit.or(self.label.chars().next()).expect("a label has a letter")
    }
}

/// A row of dots at `found`, and the lines between them. The top row has its dots at `places`.
fn dot_row(row: &Row, found: &[usize], places: &[usize]) -> Result<Vec<Cell>> {
    if found.len() != places.len() {
        let problem =
            format!("this row has {} dots, but the first has {}", found.len(), places.len());
        return row.fault(found.get(places.len()).copied().unwrap_or(row.letters.len()), problem);
    }
    let mut cells = vec![Cell::Open; 2 * found.len() - 1];
    cells.iter_mut().step_by(2).for_each(|dot| *dot = Cell::Blank);
    for (i, &letter) in row.letters.iter().enumerate().filter(|(_, letter)| !is_gap(**letter)) {
        match found.binary_search(&i) {
            Ok(_) => {}
            Err(after) if DASHES.contains(letter) && (1..found.len()).contains(&after) => {
                cells[2 * after - 1] = Cell::Drawn;
            }
            Err(_) => {
                return row.fault(
                    i,
                    format!(
                        "`{}` is neither a dot nor a dash between two dots",
                        letter.escape_debug()
                    ),
                );
            }
        }
    }
    Ok(cells)
}

/// A row of upright lines and boxes, whose first cell is number `start`.
fn box_row(
    row: &Row,
    places: &[usize],
    start: usize,
    initials: &mut Vec<Initial>,
) -> Result<Vec<Cell>> {
    let mut cells: Vec<_> =
        (0..2 * places.len() - 1).map(|x| [Cell::Open, Cell::Blank][x % 2]).collect();
    for (i, &letter) in row.letters.iter().enumerate().filter(|(_, letter)| !is_gap(**letter)) {
        match places.binary_search(&i) {
            Ok(dot) if BARS.contains(letter) => cells[2 * dot] = Cell::Drawn,
            Err(after) if letter.is_alphanumeric() && (1..places.len()).contains(&after) => {
                let (cell, letter) =
                    (start + 2 * after - 1, letter.to_uppercase().next().unwrap_or(letter));
                match initials.last_mut() {
                    Some(last) if last.cell == cell => last.label.push(letter),
                    _ => initials.push(Initial {
                        label: letter.into(),
                        cell,
                        row: row.number,
                        column: i + 1,
                    }),
                }
            }
            _ if BARS.contains(letter) => {
                return row.fault(i, "this line is not under a dot of the first row");
            }
            _ => {
                return row.fault(
                    i,
                    format!(
                        "`{}` is neither `|` under a dot nor an initial in a box",
                        letter.escape_debug()
                    ),
                );
            }
        }
    }
    Ok(cells)
}
