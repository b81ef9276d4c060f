//! Scatter and line charts.

use super::{Anchor, BLUE, FAINT, GREY, INK, Label, Picture, Point, Shape, pen};
use crate::budget;

const SIZE: Point = [720.0, 400.0];
/// More points than this are drawn as the squares of a lattice that they fall on.
const MAX_DISCS: usize = 1500;
const TILE: f64 = 1.6;

/// A range of values, from one round number to another.
pub(crate) struct Axis {
    /// The first and the last mark, in steps.
    marks: [f64; 2],
    step: f64,
}

impl Axis {
    pub(crate) fn around(values: &[f64]) -> Axis {
        let (low, high) =
            values.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let is_whole = values.iter().all(|x| x.fract() == 0.0);
        // A float cannot tell apart steps that are far smaller than the values.
        let least = (low.abs().max(high.abs()) * 1e-9).max(if is_whole { 1.0 } else { 1e-300 });
        let wanted = if low == high { low.abs() / 8.0 } else { (high - low) / 8.0 }.max(least);
        let power = 10_f64.powf(wanted.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= wanted)
            .unwrap_or(10.0 * power);
        let first = (low / step).floor();
        Axis { marks: [first, (high / step).ceil().max(first + 1.0)], step }
    }

    /// How far along it a value is, from 0 to 1.
    pub(crate) fn share(&self, x: f64) -> f64 {
        ((x / self.step - self.marks[0]) / (self.marks[1] - self.marks[0])).clamp(0.0, 1.0)
    }

    /// Each mark's share and name.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (f64, Label)> {
        (0..=(self.marks[1] - self.marks[0]) as usize).map(|i| {
            let x = (self.marks[0] + i as f64) * self.step;
            (self.share(x), Label::from(rounded(x)).small())
        })
    }
}

/// A mark's value, without the noise in a float's last digits.
fn rounded(x: f64) -> String {
    let x = format!("{x:.11e}").parse::<f64>().unwrap_or(x) + 0.0;
    if x == 0.0 || (1e-5..1e10).contains(&x.abs()) { x.to_string() } else { format!("{x:e}") }
}

/// The points with these x and y, of which there is at least one. `titles` name the two axes, if any.
pub fn chart([xs, ys]: &[Vec<f64>; 2], is_joined: bool, titles: &[String]) -> Picture {
    let (across, up, mut picture) = (Axis::around(xs), Axis::around(ys), Picture::default());
    for (share, label) in across.marks() {
        picture.line([[share * SIZE[0], 0.0], [share * SIZE[0], SIZE[1]]], pen(FAINT, 0.6));
        picture.text([share * SIZE[0], SIZE[1] + 14.0], Anchor::Middle, label, GREY);
    }
    for (share, label) in up.marks() {
        let y = (1.0 - share) * SIZE[1];
        picture.line([[0.0, y], [SIZE[0], y]], pen(FAINT, 0.6));
        picture.text([-8.0, y], Anchor::End, label, GREY);
    }
    if let [x, y] = titles {
        picture.text([SIZE[0] / 2.0, SIZE[1] + 34.0], Anchor::Middle, x.as_str(), INK);
        picture.text([0.0, -16.0], Anchor::Middle, y.as_str(), INK);
    }
    budget::reserve::<[Point; 2]>(xs.len());
    let place = |(&x, &y): (&f64, &f64)| [across.share(x) * SIZE[0], (1.0 - up.share(y)) * SIZE[1]];
    let points: Vec<Point> = xs.iter().zip(ys).map(place).collect();
    if points.len() > MAX_DISCS {
        picture.add(Shape::tiles([-TILE / 2.0; 2], TILE, covered(&points, is_joined), BLUE));
        return picture;
    }
    if is_joined {
        picture.line(points.clone(), pen(BLUE, 1.2));
    }
    let radius = if points.len() > 300 { 1.6 } else { 2.6 };
    points.into_iter().for_each(|point| picture.disc(point, radius, None, BLUE));
    picture
}

/// The rows and columns of the squares that the points fall on, or the line through them.
fn covered(points: &[Point], is_joined: bool) -> Vec<[u32; 2]> {
    let [columns, rows] = SIZE.map(|length| (length / TILE).ceil() as usize + 1);
    let mut is_covered = vec![false; rows * columns];
    let mut last = points[0];
    for &point in points {
        let steps =
            if is_joined { (super::distance(last, point) / TILE).ceil().max(1.0) } else { 1.0 };
        budget::spend(steps as usize);
        for step in 1..=steps as usize {
            let [x, y] =
                super::along(last, point, step as f64 / steps).map(|z| (z / TILE).round() as usize);
            is_covered[y * columns + x] = true;
        }
        last = point;
    }
    let places = (0..rows * columns).filter(|&i| is_covered[i]);
    places.map(|i| [(i / columns) as u32, (i % columns) as u32]).collect()
}
