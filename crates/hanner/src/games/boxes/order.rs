//! What is known of how positions compare. A turn may go on in another part, so no game tree tells.

use super::{Board, Boxes, Start};
use crate::budget;

/// Small boards that tell most unequal positions apart: all of two boxes, a long chain and a loop.
fn probes() -> impl Iterator<Item = Board> {
    let empty = Board::new(1, 2, Start::Empty).expect("it is small");
    let pairs = (0..1 << empty.lines().len()).map(move |drawn: u32| {
        let mut board = empty.clone();
        for (i, line) in empty.lines().enumerate() {
            if drawn >> i & 1 == 1 {
                board.draw(line);
            }
        }
        board
    });
    let longer = ["+-+-+-+/......./+-+-+-+", "+-+-+/|...|/+.+.+/|...|/+-+-+"];
    // The first has every line drawn, and so is no board at all.
    pairs.rev().chain(longer.map(|drawing| Board::parse(drawing).expect("it is a drawing")))
}

impl Boxes {
    /// Whether what is left to play is the same, up to the places and symmetries of the components.
    pub fn plays_like(&self, other: &Boxes) -> bool {
        self.shapes() == other.shapes()
    }

    /// Whether what is left to play has another margin, alone or beside some small board.
    pub fn is_told_from(&self, other: &Boxes) -> bool {
        probes().any(|probe| {
            let [own, theirs] = [self, other].map(|boxes| {
                let mut sum = Boxes::from(probe.clone());
                sum.append(boxes).ok().map(|()| sum.margin())
            });
            own.zip(theirs).is_some_and(|(own, theirs)| own != theirs)
        })
    }

    fn shapes(&self) -> Vec<Vec<(isize, isize)>> {
        let mut shapes: Vec<_> = self.0.iter().flat_map(Board::components).map(shape).collect();
        shapes.sort();
        shapes
    }
}

/// The places of a component's boxes and open lines from its first box on, in its least image.
fn shape(component: Board) -> Vec<(isize, isize)> {
    budget::spend(component.cells.len());
    let boxes: Vec<usize> = component.boxes().filter(|&coin| component.degree(coin) > 0).collect();
    let cells: Vec<usize> = boxes.iter().copied().chain(component.open_lines()).collect();
    let image = |symmetry: u8| {
        let moved = |&cell: &usize| {
            let (y, x) = component.place(cell);
            let (y, x) = if symmetry & 1 == 0 { (y, x) } else { (x, y) };
            let mirrored =
                |z: usize, bit: u8| if symmetry & bit == 0 { z as isize } else { -(z as isize) };
            (mirrored(y, 2), mirrored(x, 4))
        };
        let (top, left) = boxes.iter().map(moved).min().expect("a component has a box");
        let mut places: Vec<_> =
            cells.iter().map(moved).map(|(y, x)| (y - top, x - left)).collect();
        places.sort_unstable();
        places
    };
    (0..8).map(image).min().expect("there are eight")
}
