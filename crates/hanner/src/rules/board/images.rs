//! A board's turns and reflections.
//!
//! Most regions of a search fit a *frame* of eight rows of seven, where a row is a byte and each image takes
//! a few instructions. They are moved there, and keep its width. Larger ones are cut down to their cells.

use super::{Bits, Board};
use crate::rules::Signed;
use std::array::from_fn;
use std::hint::select_unpredictable;

const FRAME_COLUMNS: u32 = 7;

/// The reflections of a board that lies in the corner of its rectangle.
pub(crate) struct Images<B, const N: usize> {
    /// As it is, upside down, mirrored, and both.
    pub(crate) planes: [[B; N]; 4],
    /// Whether rows and columns were exchanged first.
    pub(crate) is_transposed: bool,
    rows: u32,
    columns: u32,
}

impl<B: Bits, const N: usize> Images<B, N> {
    /// One of them.
    #[inline]
    pub(crate) fn board(&self, planes: [B; N]) -> Board<B, N> {
        Board { planes, rows: self.rows, columns: self.columns }
    }

    #[inline(always)]
    fn in_frame(words: [u64; N], (rows, columns): (u32, u32), is_transposed: bool) -> Self {
        let flipped = |word: u64| word.swap_bytes() >> (64 - 8 * rows);
        let turned = |word: u64| word.reverse_bits() >> (72 - 8 * rows - columns);
        let planes = [
            from_fn(|i| B::from_word(words[i])),
            from_fn(|i| B::from_word(flipped(words[i]))),
            from_fn(|i| B::from_word(flipped(turned(words[i])))),
            from_fn(|i| B::from_word(turned(words[i]))),
        ];
        Images { planes, is_transposed, rows, columns: FRAME_COLUMNS }
    }

    #[inline]
    fn of([plain, flipped]: [Board<B, N>; 2], is_transposed: bool) -> Self {
        let ((rows, columns), mirrored, turned) =
            (plain.size(), flipped.rotated(), plain.rotated());
        let planes = [plain.planes, flipped.planes, mirrored, turned];
        Images { planes, is_transposed, rows, columns }
    }
}

/// Exchanges the rows and columns of eight by eight bits, in blocks of four, two and one.
#[inline(always)]
fn transposed_word(mut word: u64) -> u64 {
    for (distance, mask) in
        [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)]
    {
        let change = mask & (word ^ word << distance);
        word ^= change ^ change >> distance;
    }
    word
}

/// As `<`, with no branch for the processor to foresee.
#[inline(always)]
fn is_less<B: Bits>(a: &[B], b: &[B]) -> bool {
    a.iter().zip(b).rev().fold(false, |is_less, (a, b)| (a < b) | (a == b) & is_less)
}

/// The rectangle that a board's cells span.
#[derive(Clone, Copy)]
struct Span {
    corner: u32,
    rows: u32,
    columns: u32,
}

impl<B: Bits, const N: usize> Board<B, N> {
    #[inline(always)]
    fn span(&self) -> Span {
        let (cells, stride) = (self.cells(), self.stride());
        let (first, last) = (cells.first().unwrap_or(0), cells.last().unwrap_or(0));
        let (top, bottom, used) = if self.is_framed() {
            let word = cells.low_bits() as u64;
            let used = [32, 16, 8].into_iter().fold(word, |used, half| used | used >> half);
            (first / 8, last / 8, B::from_word(used & 0xff))
        } else {
            (first / stride, last / stride, self.used_columns())
        };
        let (left, right) = (used.first().unwrap_or(0), used.last().unwrap_or(0));
        Span { corner: top * stride + left, rows: bottom - top + 1, columns: right - left + 1 }
    }

    #[inline]
    fn used_columns(&self) -> B {
        let (mut used, mut rows) = (self.cells(), 1);
        while rows < self.rows {
            used = used.or(&used.down(rows * self.stride()));
            rows *= 2;
        }
        used.and(&B::below(self.stride()))
    }

    #[inline(always)]
    pub(super) fn is_framed(&self) -> bool {
        self.columns == FRAME_COLUMNS && self.rows <= 8
    }

    /// The planes with a row to a byte. The span must be at most eight by eight.
    #[inline(always)]
    fn words(&self, span: Span) -> [u64; N] {
        if self.is_framed() {
            return from_fn(|i| self.planes[i].low_bits() as u64 >> span.corner);
        }
        let mut words = [0; N];
        for row in 0..span.rows {
            for (word, plane) in words.iter_mut().zip(&self.planes) {
                let line = plane.down(span.corner + row * self.stride()).low_bits() as u64;
                *word |= (line & u64::below(span.columns)) << (8 * row);
            }
        }
        words
    }

    /// The board cut down to its span, and the same upside down.
    #[inline]
    fn cropped(&self, Span { corner, rows, columns }: Span) -> [Self; 2] {
        let row_mask = B::below(columns);
        let mut boards =
            [(); 2].map(|()| Board { planes: from_fn(|_| B::default()), rows, columns });
        for (i, plane) in self.planes.iter().enumerate().filter(|(_, plane)| !plane.is_empty()) {
            for row in 0..rows {
                let line = plane.down(corner + row * self.stride()).and(&row_mask);
                boards[0].planes[i] = boards[0].planes[i].or(&line.up(row * (columns + 1)));
                boards[1].planes[i] = boards[1].planes[i].up(columns + 1).or(&line);
            }
        }
        boards
    }

    /// It goes by blocks of eight by eight.
    fn transposed(&self) -> Self {
        let mut planes: [B; N] = from_fn(|_| B::default());
        for top in (0..self.rows).step_by(8) {
            for left in (0..self.columns).step_by(8) {
                let (rows, columns) = ((self.rows - top).min(8), (self.columns - left).min(8));
                let words = self.words(Span { corner: top * self.stride() + left, rows, columns });
                for (plane, word) in planes.iter_mut().zip(words.map(transposed_word)) {
                    for line in 0..columns {
                        let cells = B::from_word(word >> (8 * line) & 0xff);
                        *plane = plane.or(&cells.up((left + line) * (self.rows + 1) + top));
                    }
                }
            }
        }
        Board { planes, rows: self.columns, columns: self.rows }
    }

    /// The planes after half a turn.
    #[inline]
    fn rotated(&self) -> [B; N] {
        let length = self.rows * self.stride() - 1;
        from_fn(|i| self.planes[i].reversed(length))
    }

    /// Gives the images among which the least is the same for all turns and reflections of the board:
    /// one set, or two for a square. All lie on the same rectangle, for which `B` has room.
    #[inline(always)]
    pub(crate) fn images(&self, may_transpose: bool, mut each: impl FnMut(Images<B, N>)) {
        let span = self.span();
        let Span { rows, columns, .. } = span;
        let width = if may_transpose { rows.min(columns) } else { columns };
        if rows.max(columns) > 8 || width > FRAME_COLUMNS {
            return self.large_images(span, may_transpose, each);
        }
        let words = self.words(span);
        if !may_transpose || rows >= columns {
            each(Images::in_frame(words, (rows, columns), false));
        }
        if may_transpose && rows <= columns {
            each(Images::in_frame(from_fn(|i| transposed_word(words[i])), (columns, rows), true));
        }
    }

    /// A wide board needs fewer bits than a tall one.
    fn large_images(&self, span: Span, may_transpose: bool, mut each: impl FnMut(Images<B, N>)) {
        let cropped = self.cropped(span);
        let turned = (may_transpose && span.rows >= span.columns).then(|| cropped[0].transposed());
        if !may_transpose || span.rows <= span.columns {
            each(Images::of(cropped, false));
        }
        if let Some(turned) = turned {
            let whole = Span { corner: 0, rows: span.columns, columns: span.rows };
            each(Images::of(turned.cropped(whole), true));
        }
    }

    /// The least image, after `sign` has had its say on each. It may change an image's planes.
    #[inline(always)]
    fn least_of(&self, sign: impl Fn(&mut [B; N], bool) -> bool) -> Signed<Self> {
        let mut least: Option<Signed<Self>> = None;
        self.images(
            true,
            #[inline(always)]
            |images| {
                let signed = |planes: &[B; N]| {
                    let mut planes = planes.clone();
                    let negated = sign(&mut planes, images.is_transposed);
                    (planes, negated)
                };
                let (mut planes, mut negated) = signed(&images.planes[0]);
                for (other, sign) in images.planes[1..].iter().map(signed) {
                    let is_less = is_less(&other, &planes);
                    negated = select_unpredictable(is_less, sign, negated);
                    for (plane, other) in planes.iter_mut().zip(other) {
                        *plane = select_unpredictable(is_less, other, plane.clone());
                    }
                }
                if least.as_ref().is_none_or(|least| planes < least.position.planes) {
                    least = Some(Signed { position: images.board(planes), negated });
                }
            },
        );
        least.expect("a board has an image")
    }

    /// The same board for all its shifts, turns and reflections. The sign tells whether rows and
    /// columns were exchanged.
    #[inline(always)]
    pub fn least_image(&self) -> Signed<Self> {
        self.least_of(|_, is_transposed| is_transposed)
    }

    /// As [`least_image`](Self::least_image), for a game that a turn does not change and whose
    /// first two planes are Left's pieces and Right's. The sign tells whether they were exchanged.
    #[inline]
    pub fn least_image_or_colouring(&self) -> Signed<Self> {
        self.least_of(|planes, _| {
            let is_exchanged = planes[1] < planes[0];
            if is_exchanged {
                planes.swap(0, 1);
            }
            is_exchanged
        })
    }
}
