//! Bitboards of any size, for games on a grid.

mod bits;
mod cells;
mod look;

use super::Signed;

pub(crate) use bits::with_bits;
pub use bits::{Bits, Wide};
pub use cells::Cells;
pub use look::Look;
pub(crate) use look::shown_by;

/// `N` sets of cells of one rectangle. A cell that is in none of them is blocked.
///
/// Cell (r, c) is member `r * (columns + 1) + c`. The spare column keeps shifts from wrapping.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board<B, const N: usize> {
    /// The sets.
    pub planes: [B; N],
    rows: u32,
    columns: u32,
}

impl<B: Bits, const N: usize> Board<B, N> {
    /// A board with the given planes.
    pub fn new(rows: u32, columns: u32, planes: [B; N]) -> Self {
        let board = Board { planes, rows, columns };
        debug_assert!(board.is_sound());
        board
    }

    /// Whether each cell is in one plane at most, and lies on the board.
    fn is_sound(&self) -> bool {
        let cells = self.cells();
        cells.count() == self.planes.iter().map(B::count).sum()
            && cells
                .members()
                .all(|cell| cell / self.stride() < self.rows && cell % self.stride() < self.columns)
    }

    /// Other planes on the same rectangle.
    #[inline]
    pub fn with(&self, planes: [B; N]) -> Self {
        Board { planes, ..*self }
    }

    /// Rows and columns.
    pub fn size(&self) -> (u32, u32) {
        (self.rows, self.columns)
    }

    /// How far a cell is from the one below it.
    #[inline]
    pub fn stride(&self) -> u32 {
        self.columns + 1
    }

    /// The steps to the four neighbours.
    #[inline]
    pub fn steps(&self) -> [i32; 4] {
        let stride = self.stride() as i32;
        [-stride, -1, 1, stride]
    }

    /// The cells that are not blocked.
    #[inline]
    pub fn cells(&self) -> B {
        self.planes[1..].iter().fold(self.planes[0].clone(), |all, plane| all.or(plane))
    }

    /// The board with only `cells` left.
    #[inline]
    pub fn within(&self, cells: &B) -> Self {
        self.with(self.planes.each_ref().map(|plane| plane.and(cells)))
    }

    /// `cells` and their four neighbours.
    #[inline]
    pub fn spread(&self, cells: &B) -> B {
        cells
            .or(&cells.up(1))
            .or(&cells.down(1))
            .or(&cells.up(self.stride()))
            .or(&cells.down(self.stride()))
    }

    /// `cells` and their eight neighbours. `cells` must lie on the board.
    #[inline]
    pub fn spread_diagonally(&self, cells: &B) -> B {
        let wide = cells.or(&cells.up(1)).or(&cells.down(1));
        wide.or(&wide.up(self.stride())).or(&wide.down(self.stride()))
    }

    /// The board cut down to its cells, and the same upside down.
    #[inline]
    pub(crate) fn cropped(&self) -> [Self; 2] {
        let (cells, stride) = (self.cells(), self.stride());
        let (top, bottom) =
            (cells.first().unwrap_or(0) / stride, cells.last().unwrap_or(0) / stride);
        let used = (top..=bottom)
            .fold(B::default(), |used, row| used.or(&cells.down(row * stride)))
            .and(&B::below(stride));
        let left = used.first().unwrap_or(0);
        let (rows, columns) = (bottom - top + 1, used.last().unwrap_or(0) - left + 1);
        let row_mask = B::below(columns);
        let mut boards = [(); 2].map(|()| Board {
            planes: std::array::from_fn(|_| B::default()),
            rows,
            columns,
        });
        for (i, plane) in self.planes.iter().enumerate().filter(|(_, plane)| !plane.is_empty()) {
            for row in 0..rows {
                let line = plane.down((top + row) * stride + left).and(&row_mask);
                boards[0].planes[i] = boards[0].planes[i].or(&line.up(row * (columns + 1)));
                boards[1].planes[i] = boards[1].planes[i].up(columns + 1).or(&line);
            }
        }
        boards
    }

    pub(crate) fn transposed(&self) -> Self {
        let row_mask = B::below(self.columns);
        let turned = |plane: &B| {
            if plane.is_empty() {
                return B::default();
            }
            let column = |row| {
                plane
                    .down(row * self.stride())
                    .and(&row_mask)
                    .members()
                    .map(move |column| column * (self.rows + 1) + row)
            };
            B::of((0..self.rows).flat_map(column))
        };
        Board { planes: self.planes.each_ref().map(turned), rows: self.columns, columns: self.rows }
    }

    /// The planes after half a turn.
    #[inline]
    pub(crate) fn rotated(&self) -> [B; N] {
        let length = self.rows * self.stride() - 1;
        let rotated = |plane: &B| {
            if N > 2 && plane.is_empty() { B::default() } else { plane.reversed(length) }
        };
        self.planes.each_ref().map(rotated)
    }

    /// The least of the board's images: cropped, reflected, and turned to be no taller than wide.
    /// The sign tells whether it was turned. `B` must have room for the turned board, which it
    /// has if it had room before.
    #[inline]
    pub fn least_image(&self) -> Signed<Self> {
        let least = |[plain, flipped]: [Self; 2]| {
            let planes =
                plain.rotated().min(flipped.rotated()).min(flipped.planes).min(plain.planes);
            Board { planes, ..plain }
        };
        let cropped = self.cropped();
        let (rows, columns) = cropped[0].size();
        let turned = (rows >= columns).then(|| least(cropped[0].transposed().cropped()));
        match (turned, (rows <= columns).then(|| least(cropped))) {
            (Some(turned), upright) if upright.as_ref().is_none_or(|upright| turned < *upright) => {
                Signed { position: turned, negated: true }
            }
            (_, upright) => Signed::plain(upright.expect("a board is wide or tall")),
        }
    }

    /// As [`least_image`](Self::least_image), for a game that a turn does not change and whose
    /// first two planes are Left's pieces and Right's. The sign tells whether they were exchanged.
    pub fn least_image_or_colouring(&self) -> Signed<Self> {
        let mut exchanged = self.clone();
        exchanged.planes.swap(0, 1);
        let balance = self.planes[0].count().cmp(&self.planes[1].count());
        let plain = balance.is_ge().then(|| self.least_image().position);
        match (balance.is_le().then(|| exchanged.least_image().position), plain) {
            (Some(exchanged), plain) if plain.as_ref().is_none_or(|plain| exchanged < *plain) => {
                Signed { position: exchanged, negated: true }
            }
            (_, plain) => Signed::plain(plain.expect("one of the two is made")),
        }
    }
}
