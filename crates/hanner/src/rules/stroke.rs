//! How a move is named, drawn and clicked.

use super::{Call, Diagram, Mark, Square};
use std::fmt;

/// A move, or a part of one, on a [`Diagram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Something is put on a cell.
    Place(Square),
    /// Two cells are covered together.
    Link(Square, Square),
    /// A piece goes from one cell to another.
    Arrow(Square, Square),
    /// The piece that has arrived at one cell blocks another.
    Shot(Square, Square),
    /// The vertex with this label is taken.
    Vertex(u32),
    /// An edge is taken. It is given as the diagram has it.
    Edge(u32, u32, Mark),
    /// Counters are taken from a heap.
    Take {
        /// The heap's index.
        heap: usize,
        /// Its size before.
        size: u64,
        /// What is left below the gap and above it.
        pieces: [u64; 2],
    },
}

impl Stroke {
    /// The strokes that a ruleset gives or, if it gives none, those between the diagrams before and after.
    pub fn or_from_diagrams(
        given: Vec<Stroke>,
        diagrams: impl FnOnce() -> Option<(Diagram, Diagram)>,
    ) -> Vec<Stroke> {
        if given.is_empty()
            && let Some((before, after)) = diagrams()
        {
            return before.strokes_to(&after);
        }
        given
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Stroke::Place(square) => square.fmt(f),
            Stroke::Link(a, b) | Stroke::Arrow(a, b) => write!(f, "{a}-{b}"),
            Stroke::Shot(_, target) => write!(f, "/{target}"),
            Stroke::Vertex(label) => label.fmt(f),
            Stroke::Edge(a, b, Mark::Owned(owner)) => write!(f, "{a}-{b}{}", owner.letter()),
            Stroke::Edge(a, b, Mark::Shared) => write!(f, "{a}-{b}E"),
            Stroke::Edge(a, b, Mark::Plain | Mark::Closed) => write!(f, "{a}-{b}"),
            Stroke::Take { size, pieces: [left, 0], .. } => write!(f, "{size} to {left}"),
            Stroke::Take { size, pieces: [a, b], .. } => write!(f, "{size} to {a}+{b}"),
        }
    }
}

/// The name of a move: its strokes or, if it has none, the call of the position after it.
pub(super) fn move_name(strokes: &[Stroke], after: &dyn Fn() -> Call) -> String {
    name_of(strokes).unwrap_or_else(|| after().to_string())
}

/// The name of the move that has these strokes, unless there are none.
pub fn name_of(strokes: &[Stroke]) -> Option<String> {
    let (first, others) = strokes.split_first()?;
    let mut name = first.to_string();
    for stroke in others {
        if !matches!(stroke, Stroke::Shot(..)) {
            name.push(' ');
        }
        name += &stroke.to_string();
    }
    Some(name)
}

/// A cell whose letter a move changes.
pub(super) struct Change {
    pub(super) square: Square,
    pub(super) before: char,
    pub(super) after: char,
}

/// A letter that leaves one cell for another is a piece that moves, and two empty cells that are
/// filled together are a link.
pub(super) fn on_grid(changes: &[Change]) -> Vec<Stroke> {
    for to in changes.iter().filter(|change| !matches!(change.after, '.' | '#')) {
        if let Some(from) = changes.iter().find(|change| change.before == to.after) {
            let mut strokes = vec![Stroke::Arrow(from.square, to.square)];
            let blocked = changes.iter().filter(|change| change.after == '#');
            strokes.extend(blocked.map(|target| Stroke::Shot(to.square, target.square)));
            return strokes;
        }
    }
    match changes {
        [a, b] if a.before == '.' && b.before == '.' => vec![Stroke::Link(a.square, b.square)],
        _ => changes.iter().map(|change| Stroke::Place(change.square)).collect(),
    }
}

/// The move that puts up to two heaps in the place of one.
fn on_heaps(before: &[u64], after: &[u64]) -> Option<Stroke> {
    let same = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let heap = same.min(before.len().checked_sub(1)?);
    let pieces = match after.get(heap..(heap + after.len() + 1).checked_sub(before.len())?)? {
        [] => [0, 0],
        &[only] => [only, 0],
        &[below, above] => [below, above],
        _ => return None,
    };
    Some(Stroke::Take { heap, size: before[heap], pieces })
}

impl Diagram {
    /// The move to `after`, as far as two grids or two rows of heaps show it.
    pub fn strokes_to(&self, after: &Diagram) -> Vec<Stroke> {
        match (self, after) {
            (Diagram::Heaps(before), Diagram::Heaps(after)) => {
                on_heaps(before, after).into_iter().collect()
            }
            (Diagram::Grid(rows), Diagram::Grid(later))
                if rows.iter().map(Vec::len).eq(later.iter().map(Vec::len)) =>
            {
                let mut changes = Vec::new();
                for (row, (old, new)) in rows.iter().zip(later).enumerate() {
                    for (column, (&before, &after)) in old.iter().zip(new).enumerate() {
                        if before != after {
                            let square = Square::at(rows.len(), (row, column));
                            changes.push(Change { square, before, after });
                        }
                    }
                }
                on_grid(&changes)
            }
            _ => Vec::new(),
        }
    }
}
