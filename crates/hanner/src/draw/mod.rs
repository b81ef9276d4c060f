//! Pictures of games, as shapes that are then written as SVG or TikZ.
//!
//! ```
//! use hanner::{Game, draw};
//!
//! let picture = draw::thermographs(&[(Game::from(1).switch().thermograph(), None)], None);
//! assert!(picture.to_svg().starts_with("<svg"));
//! ```

mod charts;
mod graph;
mod heat_map;
mod label;
mod plot;
mod position;
mod svg;
mod thermograph;
mod tikz;
mod tree;

use crate::Player;

pub use charts::bars;
pub use heat_map::{HeatMap, Shades};
pub use label::{FONT, Label};
pub(crate) use plot::Axis;
pub use plot::chart;
pub(crate) use position::coordinates;
pub use position::{diagram, position};
pub use thermograph::{thermograph_text, thermographs};
pub use tree::{form_tree, game_tree, loopy_tree};

/// A place, with y downwards. A unit is a pixel on a screen, and three quarters of a point on paper.
type Point = [f64; 2];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) u32);

pub(crate) const INK: Colour = Colour(0x1a1a1a);
pub(crate) const GREY: Colour = Colour(0x6b6b6b);
pub(crate) const FAINT: Colour = Colour(0xcfcfcf);
pub(crate) const WHITE: Colour = Colour(0xffffff);
const BLUE: Colour = Colour(0x1f5fbf);
const RED: Colour = Colour(0xc8352b);
const PALE_BLUE: Colour = Colour(0xd7e4f8);
const PALE_RED: Colour = Colour(0xf8dcd9);
pub(crate) const GREEN: Colour = Colour(0x2a8a43);

/// By the books' custom, bLue is Left and Red is Right.
pub(crate) fn colour_of(player: Player) -> Colour {
    if player == Player::Left { BLUE } else { RED }
}

pub(crate) fn tint_of(player: Player) -> Colour {
    if player == Player::Left { PALE_BLUE } else { PALE_RED }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    pub(crate) width: f64,
    /// The length of a dash, or 0 for an unbroken line.
    pub(crate) dash: f64,
}

pub(crate) const fn pen(colour: Colour, width: f64) -> Pen {
    Pen { colour, width, dash: 0.0 }
}

/// Which point of a text's width stands at its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// It is closed if it is filled.
    Path(Vec<Point>, Option<Pen>, Option<Colour>),
    Circle(Point, f64, Option<Pen>, Option<Colour>),
    Text(Point, Anchor, Label, Colour),
    /// Squares of a lattice, from its corner and of its side. Each run is a row, a column and a length.
    /// A hundred thousand shapes of their own would be too many for TeX.
    Tiles(Point, f64, Vec<[u32; 3]>, Colour),
}

/// The corners of a rectangle: top left, and bottom right.
type Frame = [Point; 2];

impl Shape {
    /// The squares at these rows and columns.
    fn tiles(corner: Point, side: f64, mut places: Vec<[u32; 2]>, colour: Colour) -> Shape {
        places.sort_unstable();
        places.dedup();
        let runs = places.chunk_by(|a, b| *b == [a[0], a[1] + 1]);
        Shape::Tiles(
            corner,
            side,
            runs.map(|run| [run[0][0], run[0][1], run.len() as u32]).collect(),
            colour,
        )
    }

    fn frame(&self) -> Frame {
        let around = |[x, y]: Point, r: f64| [[x - r, y - r], [x + r, y + r]];
        let half = |pen: &Option<Pen>| pen.map_or(0.0, |pen| pen.width / 2.0);
        match self {
            Shape::Path(points, pen, _) => {
                hull(points.iter().map(|&point| around(point, half(pen))))
            }
            Shape::Circle(centre, radius, pen, _) => around(*centre, radius + half(pen)),
            Shape::Text(at, anchor, label, _) => label.frame(*at, *anchor),
            Shape::Tiles([x, y], side, runs, _) => {
                let at = |row: u32, column: u32| {
                    [x + side * f64::from(column), y + side * f64::from(row)]
                };
                hull(
                    runs.iter().map(|&[row, column, length]| {
                        [at(row, column), at(row + 1, column + length)]
                    }),
                )
            }
        }
    }
}

fn hull(frames: impl Iterator<Item = Frame>) -> Frame {
    let join = |[a, b]: Frame, [c, d]: Frame| {
        [[a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])]]
    };
    frames.reduce(join).unwrap_or_default()
}

/// The point that is `share` of the way from `a` to `b`.
fn along(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|i| a[i] + (b[i] - a[i]) * share)
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Shapes, the later over the earlier. A picture is as large as they are, so nothing is ever clipped.
#[derive(Clone, Debug, Default)]
pub struct Picture(Vec<Shape>);

const MARGIN: f64 = 12.0;

impl Picture {
    pub(crate) fn add(&mut self, shape: Shape) {
        crate::budget::tick();
        self.0.push(shape);
    }

    pub(crate) fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.add(Shape::Path(points.into(), Some(pen), None));
    }

    fn arrow(&mut self, from: Point, to: Point, pen: Pen) {
        let base = along(to, from, (4.0 + 2.0 * pen.width) / distance(from, to));
        let [x, y] = [0, 1].map(|i| (to[i] - base[i]) * 0.45);
        self.line([from, base], pen);
        self.add(Shape::Path(
            vec![to, [base[0] - y, base[1] + x], [base[0] + y, base[1] - x]],
            None,
            Some(pen.colour),
        ));
    }

    pub(crate) fn rectangle(
        &mut self,
        [[left, top], [right, bottom]]: Frame,
        pen: Option<Pen>,
        fill: Colour,
    ) {
        self.add(Shape::Path(
            vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            pen,
            Some(fill),
        ));
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, pen: Option<Pen>, fill: Colour) {
        self.add(Shape::Circle(centre, radius, pen, Some(fill)));
    }

    pub(crate) fn text(
        &mut self,
        at: Point,
        anchor: Anchor,
        label: impl Into<Label>,
        colour: Colour,
    ) {
        self.add(Shape::Text(at, anchor, label.into(), colour));
    }

    fn frame(&self) -> Frame {
        hull(self.0.iter().map(Shape::frame))
    }

    /// The frame with its margin.
    fn page(&self) -> Frame {
        let [start, end] = self.frame();
        [start.map(|x| (x - MARGIN).floor()), end.map(|x| (x + MARGIN).ceil())]
    }

    /// Adds `other` with its top left corner at `corner`.
    pub(crate) fn place(&mut self, other: Picture, corner: Point) {
        let [start, _] = other.frame();
        let shift =
            |point: &mut Point| *point = [0, 1].map(|i| point[i] + (corner[i] - start[i]).round());
        for mut shape in other.0 {
            match &mut shape {
                Shape::Path(points, ..) => points.iter_mut().for_each(shift),
                Shape::Circle(point, ..) | Shape::Text(point, ..) | Shape::Tiles(point, ..) => {
                    shift(point)
                }
            }
            self.add(shape);
        }
    }

    /// Pictures from left to right, level at their tops, in as many rows as they need.
    pub fn row(pictures: impl IntoIterator<Item = Picture>) -> Picture {
        Picture::levelled(pictures, 0.0)
    }

    /// A row that is level at this share of each picture's height.
    fn levelled(pictures: impl IntoIterator<Item = Picture>, share: f64) -> Picture {
        const WIDTH: f64 = 900.0;
        let (mut rows, mut x) = (vec![Picture::default()], 0.0);
        for picture in pictures {
            let [start, end] = picture.frame();
            if x > 0.0 && x + end[0] - start[0] > WIDTH {
                rows.push(Picture::default());
                x = 0.0;
            }
            rows.last_mut().expect("there is one").place(picture, [x, (start[1] - end[1]) * share]);
            x += end[0] - start[0] + 2.0 * MARGIN;
        }
        Picture::column(rows)
    }

    /// Pictures from the top down, flush left.
    pub fn column(pictures: impl IntoIterator<Item = Picture>) -> Picture {
        let (mut column, mut y) = (Picture::default(), 0.0);
        for picture in pictures {
            let [start, end] = picture.frame();
            column.place(picture, [0.0, y]);
            y += end[1] - start[1] + MARGIN;
        }
        column
    }

    fn words(label: impl Into<Label>, colour: Colour) -> Picture {
        Picture(vec![Shape::Text([0.0; 2], Anchor::Start, label.into(), colour)])
    }

    /// Rows of labels in columns. The first is grey if `has_header`.
    pub fn table(rows: &[Vec<Label>], has_header: bool) -> Picture {
        let (mut picture, mut x) = (Picture::default(), 0.0);
        for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
            let cells = || (0..).zip(rows).filter_map(|(y, row)| Some((y, row.get(column)?)));
            for (y, label) in cells() {
                picture.text(
                    [x, 19.0 * f64::from(y)],
                    Anchor::Start,
                    label.clone(),
                    if y == 0 && has_header { GREY } else { INK },
                );
            }
            x += cells().map(|(_, label)| label.width()).fold(0.0, f64::max) + 14.0;
        }
        picture
    }

    /// The picture with a sentence below it, in as many lines as its width calls for.
    pub fn captioned(self, caption: &str) -> Picture {
        let ([start, end], mut lines) = (self.frame(), Vec::<String>::new());
        for word in caption.split(' ') {
            match lines.last_mut() {
                Some(line)
                    if Label::from(format!("{line} {word}")).width()
                        < (end[0] - start[0]).max(220.0) =>
                {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        let lines: Vec<_> = lines.into_iter().map(|line| vec![line.into()]).collect();
        Picture::column([self, Picture::table(&lines, false)])
    }
}
