//! Bitboards of any size, for games on a grid.

mod bits;
mod cells;
mod images;
mod look;

use std::fmt;

pub(crate) use bits::with_bits;
pub use bits::{Bits, Wide};
pub use cells::Cells;
pub(crate) use images::Images;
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
    pub fn with<const M: usize>(&self, planes: [B; M]) -> Board<B, M> {
        Board { planes, rows: self.rows, columns: self.columns }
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
        self.with(std::array::from_fn(|i| self.planes[i].and(cells)))
    }

    /// The four neighbours of each of `cells`, on the board or not.
    #[inline]
    pub fn neighbours(&self, cells: &B) -> B {
        cells.up(1).or(&cells.down(1)).or(&cells.up(self.stride())).or(&cells.down(self.stride()))
    }

    /// `cells` and their four neighbours.
    #[inline]
    pub fn spread(&self, cells: &B) -> B {
        cells.or(&self.neighbours(cells))
    }

    /// `cells` and their eight neighbours. `cells` must lie on the board.
    #[inline]
    pub fn spread_diagonally(&self, cells: &B) -> B {
        let wide = cells.or(&cells.up(1)).or(&cells.down(1));
        wide.or(&wide.up(self.stride())).or(&wide.down(self.stride()))
    }

    /// A number that tells these planes and this `tag` from all others, if the board is small enough.
    #[inline]
    pub fn key(&self, tag: u8) -> Option<u128> {
        /// The low byte has the stride, or else this bit.
        const FRAMED: u32 = 1 << 7;
        // A cell's plane is written in binary, a digit to a layer.
        let layer = |digit: u32| {
            let planes = (1..).zip(&self.planes).filter(|(number, _)| number >> digit & 1 == 1);
            planes.fold(0, |layer, (_, plane)| layer | plane.low_bits())
        };
        let (layers, length) = (N.ilog2() + 1, self.rows * self.stride());
        if self.stride() < FRAMED && length <= (u128::BITS - 17) / layers {
            // The leading 1 tells the length.
            let cells = (0..layers).fold(1, |cells, digit| cells << length | layer(digit));
            return Some(cells << 16 | u128::from(u32::from(tag) << 8 | self.stride()));
        }
        // In a frame, the spare column has room for the rest.
        (self.is_framed() && layers == 2).then(|| {
            let tag =
                (0..8).fold(0, |spread, bit| spread | u128::from(tag >> bit & 1) << (8 * bit + 7));
            (layer(1) | tag) << 64 | layer(0) | u128::from(FRAMED)
        })
    }
}

/// The width, and each plane as a hexadecimal number.
impl<B: Bits, const N: usize> fmt::LowerHex for Board<B, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.columns)?;
        for plane in &self.planes {
            let top = plane.last().unwrap_or(0) / 128;
            write!(f, ":{:x}", plane.down(128 * top).low_bits())?;
            for part in (0..top).rev() {
                write!(f, "{:032x}", plane.down(128 * part).low_bits())?;
            }
        }
        Ok(())
    }
}
