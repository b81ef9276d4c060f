//! How a position tells what it is: as a call of the language, and as a diagram.

use crate::Player;
use crate::error::{Result, undefined};
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A function of the language with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The function.
    pub name: &'static str,
    /// Its arguments.
    pub arguments: Vec<Argument>,
}

/// An argument of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A whole number.
    Count(u64),
    /// Text.
    Text(String),
    /// A list.
    List(Vec<Argument>),
    /// A position.
    Call(Call),
    /// Anything of the program around the engine.
    Foreign(Foreign),
}

/// Something that the engine knows only by its text.
#[derive(Clone)]
pub struct Foreign {
    /// Written only on demand: the language writes its own values, which may be nested.
    text: Arc<dyn Fn() -> String + Send + Sync>,
    /// `None` if the language has no such value.
    value: Option<Arc<dyn Any + Send + Sync>>,
}

impl Foreign {
    /// A value of the language, and how to get its text.
    pub fn new<T: Any + Send + Sync>(value: T, text: fn(&T) -> String) -> Foreign {
        let value = Arc::new(value);
        Foreign { value: Some(value.clone()), text: Arc::new(move || text(&value)) }
    }

    /// A text that the language cannot read.
    pub fn opaque(text: String) -> Foreign {
        Foreign { text: Arc::new(move || text.clone()), value: None }
    }

    /// The text.
    pub fn text(&self) -> String {
        (self.text)()
    }

    /// The value, if it is of that type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.value.as_ref()?.downcast_ref()
    }
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Foreign) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Foreign {}

impl fmt::Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}

const OPAQUE: &str = "position";
/// The name of a call whose function is its first argument.
const APPLIED: &str = "";

impl Call {
    /// The call of `name` on `arguments`.
    pub fn new(name: &'static str, arguments: impl IntoIterator<Item = Argument>) -> Call {
        Call { name, arguments: arguments.into_iter().collect() }
    }

    /// For a position that the language cannot build.
    pub fn opaque(description: String) -> Call {
        Call::new(OPAQUE, [Argument::Text(description)])
    }

    /// The call of a function that is no built-in, such as a user's ruleset.
    pub fn applied(function: Argument, arguments: impl IntoIterator<Item = Argument>) -> Call {
        Call::new(APPLIED, [function].into_iter().chain(arguments))
    }

    /// The function and the arguments, if it is [`applied`](Self::applied).
    pub fn as_applied(&self) -> Option<(&Argument, &[Argument])> {
        self.arguments.split_first().filter(|_| self.name == APPLIED)
    }

    /// What the game is called.
    pub fn title(&self) -> String {
        match self.as_applied() {
            Some(_) => joined(&self.arguments[..1]),
            None => self.name.into(),
        }
    }

    /// Whether the language cannot build the position.
    pub fn is_opaque(&self) -> bool {
        self.name == OPAQUE
            || matches!(self.as_applied(), Some((Argument::Foreign(own), _)) if own.value.is_none())
    }
}

impl Argument {
    /// A list of whole numbers.
    pub fn counts(counts: impl IntoIterator<Item = impl Into<u64>>) -> Argument {
        Argument::List(counts.into_iter().map(|count| Argument::Count(count.into())).collect())
    }

    /// A list of whole numbers with a text after them, such as `[0, 1, "L"]`.
    pub fn tagged(counts: impl IntoIterator<Item = u32>, tag: &str) -> Argument {
        let counts = counts.into_iter().map(|count| Argument::Count(count.into()));
        Argument::List(counts.chain([Argument::Text(tag.into())]).collect())
    }
}

fn joined(arguments: &[Argument]) -> String {
    let text = |argument: &Argument| match argument {
        Argument::Count(count) => count.to_string(),
        Argument::Text(text) => format!("{text:?}"),
        Argument::List(items) => format!("[{}]", joined(items)),
        Argument::Call(call) => call.to_string(),
        Argument::Foreign(foreign) => foreign.text(),
    };
    arguments.iter().map(text).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments = self.as_applied().map_or(&self.arguments[..], |(_, arguments)| arguments);
        write!(f, "{}({})", self.title(), joined(arguments))
    }
}

/// What a position looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagram {
    /// Rows of cells, from the top, each a letter of the position's text.
    Grid(Vec<Vec<char>>),
    /// Labelled vertices, and edges between their labels.
    Graph {
        /// Each vertex's label and state.
        vertices: Vec<(u32, Mark)>,
        /// Each edge's ends and state.
        edges: Vec<(u32, u32, Mark)>,
        /// Whether the vertex 0 is the ground.
        is_grounded: bool,
    },
    /// The sizes of heaps.
    Heaps(Vec<u64>),
}

/// The state of a vertex or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// Nothing to tell.
    Plain,
    /// It belongs to, or is open to, one player.
    Owned(Player),
    /// Both players may take it, or it is a terminal.
    Shared,
    /// Nobody may take it.
    Closed,
}

/// A cell of a grid. It prints as in chess: columns from `a`, and ranks from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// From 0 at the left.
    pub column: usize,
    /// From 1 at the bottom.
    pub rank: usize,
}

impl Square {
    /// The cell of a grid of so many `rows`, by its row and column from the top left.
    pub fn at(rows: usize, (row, column): (usize, usize)) -> Square {
        Square { column, rank: rows - row }
    }

    /// The other way round. `None` if the grid is not that tall.
    pub fn place(self, rows: usize) -> Option<(usize, usize)> {
        Some((rows.checked_sub(self.rank)?, self.column))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_name(self.column), self.rank)
    }
}

/// `a` to `z`, then `aa`.
pub fn column_name(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}

impl Diagram {
    /// A grid of rows of letters. Short rows are filled up with `#`.
    pub fn of_rows<S: AsRef<str>>(rows: &[S]) -> Result<Diagram> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        check_size(rows.len(), width)?;
        let filled =
            |row: &S| row.as_ref().chars().chain(std::iter::repeat('#')).take(width).collect();
        Ok(Diagram::Grid(if width == 0 { Vec::new() } else { rows.iter().map(filled).collect() }))
    }

    /// The first cell of a grid whose letter is not `absent`.
    pub fn first_square(&self, absent: char) -> Option<Square> {
        let Diagram::Grid(rows) = self else { return None };
        rows.iter().enumerate().find_map(|(row, letters)| {
            let column = letters.iter().position(|&letter| letter != absent)?;
            Some(Square::at(rows.len(), (row, column)))
        })
    }

    /// A grid as lines of text, with its coordinates.
    pub fn to_text(&self) -> Option<String> {
        let Diagram::Grid(rows) = self else { return None };
        rows.first().is_some_and(|row| !row.is_empty()).then(|| grid_text(rows, column_name))
    }
}

/// The most cells of a board.
pub(super) const MAX_CELLS: usize = 1 << 16;

pub(super) fn check_size(rows: usize, columns: usize) -> Result<()> {
    match rows.max(1).checked_mul(columns.max(1)) {
        Some(..=MAX_CELLS) => Ok(()),
        _ => undefined(format!(
            "too large: a board may have at most {MAX_CELLS} cells, and this is {rows} by {columns}"
        )),
    }
}

/// Rows of letters, of which there is at least one, with their coordinates.
pub(crate) fn grid_text(rows: &[Vec<char>], column_name: fn(usize) -> String) -> String {
    let columns = rows[0].len();
    let (margin, width) = (rows.len().to_string().len(), column_name(columns - 1).len());
    let line = |label: String, cells: &mut dyn Iterator<Item = String>| {
        cells.fold(format!("{label:>margin$}"), |line, cell| line + &format!(" {cell:>width$}"))
    };
    let body = rows
        .iter()
        .enumerate()
        .map(|(i, row)| line((rows.len() - i).to_string(), &mut row.iter().map(char::to_string)));
    body.chain([line(String::new(), &mut (0..columns).map(column_name))])
        .collect::<Vec<_>>()
        .join("\n")
}
