//! Tables of two indices, as coloured cells.

use super::plot::Axis;
use super::{Anchor, Colour, GREY, INK, Label, Picture, Shape, WHITE};

/// The longer side, and the largest cell.
const SIDE: f64 = 600.0;
const LARGEST_CELL: f64 = 34.0;
const LEVELS: usize = 64;
/// A scale that darkens evenly, so that it also reads in grey.
const SCALE: [u32; 5] = [0xfff7d1, 0xa5dbb0, 0x3fa9be, 0x2457a6, 0x0b1b4f];
/// Colours that most colour-blind people can tell apart. The last is for all further kinds.
const PALETTE: [u32; 11] = [
    0xe8e8e8, 0x1f5fbf, 0xe69f00, 0x009e73, 0xc8352b, 0x56b4e9, 0xcc79a7, 0xf0e442, 0x1a1a1a,
    0x8c5a2b, 0x8f8f8f,
];

/// What colours the cells.
pub enum Shades {
    /// A number for each.
    Numbers(Vec<f64>),
    /// The index of each one's kind, and the names of the kinds.
    Kinds(Vec<usize>, Vec<Label>),
}

impl Shades {
    /// Further kinds share one colour.
    pub const MAX_KINDS: usize = PALETTE.len() - 1;
}

/// A heat map, with at least one cell.
pub struct HeatMap<'a> {
    /// The names of the rows, from the top, and of the columns.
    pub names: [Vec<String>; 2],
    /// What the rows, the columns and the values are, or nothing.
    pub titles: &'a [String],
    /// The row and the column of each cell.
    pub places: Vec<[usize; 2]>,
    /// Their colours.
    pub shades: Shades,
}

fn shade(level: usize) -> Colour {
    let at = level as f64 / (LEVELS - 1) as f64 * (SCALE.len() - 1) as f64;
    let below = (at as usize).min(SCALE.len() - 2);
    let [from, to] = [below, below + 1].map(|i| SCALE[i].to_be_bytes().map(f64::from));
    let mixed = |i: usize| (from[i] + (to[i] - from[i]) * (at - below as f64)).round() as u8;
    Colour(u32::from_be_bytes([0, 1, 2, 3].map(mixed)))
}

fn is_dark(Colour(rgb): Colour) -> bool {
    let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
    3 * red + 6 * green + blue < 1280
}

/// The least round number of cells that is `room` long.
fn stride(room: f64, cell: f64) -> usize {
    let round = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    round.into_iter().find(|&count| count as f64 * cell >= room).unwrap_or(usize::MAX)
}

impl HeatMap<'_> {
    /// `label` gives the text of a cell by its index. Cells show it if all have room.
    pub fn picture(&self, label: impl Fn(usize) -> Label) -> Picture {
        let [rows, columns] = self.names.each_ref().map(Vec::len);
        let (cell, mut picture) =
            ((SIDE / rows.max(columns) as f64).min(LARGEST_CELL), Picture::default());
        let (levels, colours) = self.legend(&mut picture, columns as f64 * cell + 24.0);
        let mut places = vec![Vec::new(); colours.len()];
        self.places
            .iter()
            .zip(&levels)
            .for_each(|(place, &level)| places[level].push(place.map(|i| i as u32)));
        for (places, &colour) in
            places.into_iter().zip(&colours).filter(|(places, _)| !places.is_empty())
        {
            picture.add(Shape::tiles([0.0; 2], cell, places, colour));
        }
        let middle = |index: usize| (index as f64 + 0.5) * cell;
        let fitting =
            |i| Some(label(i).small()).filter(|label| cell >= 18.0 && label.width() < cell);
        let labels: Option<Vec<Label>> = (0..self.places.len()).map(fitting).collect();
        for ((label, [row, column]), level) in
            labels.into_iter().flatten().zip(&self.places).zip(levels)
        {
            let ink = if is_dark(colours[level]) { WHITE } else { INK };
            picture.text([middle(*column), middle(*row)], Anchor::Middle, label, ink);
        }
        let name = |name: &String| Label::from(name.as_str()).small();
        for (row, own) in self.names[0].iter().enumerate().step_by(stride(17.0, cell)) {
            picture.text([-6.0, middle(row)], Anchor::End, name(own), GREY);
        }
        let widest = self.names[1].iter().map(|own| name(own).width()).fold(0.0, f64::max);
        for (column, own) in self.names[1].iter().enumerate().step_by(stride(widest + 5.0, cell)) {
            picture.text([middle(column), -10.0], Anchor::Middle, name(own), GREY);
        }
        if let [down, across, value] = self.titles {
            picture.text([-40.0, rows as f64 * cell / 2.0], Anchor::End, down.as_str(), INK);
            picture.text(
                [columns as f64 * cell / 2.0, -30.0],
                Anchor::Middle,
                across.as_str(),
                INK,
            );
            picture.text([columns as f64 * cell + 24.0, -16.0], Anchor::Start, value.as_str(), INK);
        }
        picture
    }

    /// Draws what the colours mean, from `x` on. Gives the index of each cell's colour, and the colours.
    fn legend(&self, picture: &mut Picture, x: f64) -> (Vec<usize>, Vec<Colour>) {
        match &self.shades {
            Shades::Numbers(values) => {
                const STEP: f64 = 3.0;
                let (axis, colours) =
                    (Axis::around(values), Vec::from_iter((0..LEVELS).map(shade)));
                for (i, &colour) in colours.iter().rev().enumerate() {
                    // Each overlaps the next, so that no seam shows.
                    let [top, bottom] = [i, (i + 2).min(LEVELS)].map(|i| i as f64 * STEP);
                    picture.rectangle([[x, top], [x + 14.0, bottom]], None, colour);
                }
                for (share, label) in axis.marks() {
                    picture.text(
                        [x + 20.0, (1.0 - share) * LEVELS as f64 * STEP],
                        Anchor::Start,
                        label,
                        GREY,
                    );
                }
                let level =
                    |&value: &f64| (axis.share(value) * (LEVELS - 1) as f64).round() as usize;
                (values.iter().map(level).collect(), colours)
            }
            Shades::Kinds(kinds, names) => {
                for (i, (name, colour)) in names.iter().zip(PALETTE).enumerate() {
                    let y = 20.0 * i as f64;
                    picture.rectangle([[x, y], [x + 14.0, y + 14.0]], None, Colour(colour));
                    let name = if i == Shades::MAX_KINDS { "others".into() } else { name.clone() };
                    picture.text([x + 20.0, y + 7.0], Anchor::Start, name, INK);
                }
                (
                    kinds.iter().map(|&kind| kind.min(Shades::MAX_KINDS)).collect(),
                    PALETTE.map(Colour).into(),
                )
            }
        }
    }
}
