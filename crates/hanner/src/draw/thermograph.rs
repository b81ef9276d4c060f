//! Thermographs as the books draw them: the tax upwards, and positive scores to the left.

use super::{
    Anchor, BLUE, Colour, FAINT, Frame, GREEN, GREY, INK, Label, Pen, Picture, Point, RED, along,
    distance, pen,
};
use crate::{Number, Player, Thermograph, budget};
use std::cmp::Ordering;

const SIZE: Point = [400.0, 260.0];
const COLOURS: [Colour; 6] = [BLUE, RED, GREEN, Colour(0xb8730a), Colour(0x7d3fb0), INK];

/// Hot games stand on the axis. The others would be bare masts there, so they go down to their floor.
fn floor_of(all: impl Iterator<Item = Thermograph> + Clone) -> Number {
    if all.clone().any(|own| own.temperature().is_positive()) {
        return Number::ZERO;
    }
    all.map(Thermograph::floor).max().cloned().unwrap_or_default()
}

/// The (tax, score) corners of a wall from `floor` up to the foot of the mast.
fn wall(thermograph: Thermograph, player: Player, floor: &Number) -> Vec<(Number, Number)> {
    let above = thermograph.corners(player).into_iter().filter(|(tax, _)| tax > floor);
    [(floor.clone(), thermograph.score_at(player, floor))].into_iter().chain(above).collect()
}

/// Dividing exactly first keeps any magnitude within a float's reach.
fn share(part: &Number, whole: &Number) -> f64 {
    part.divide(whole).map_or(0.0, |share| share.to_f64())
}

/// One thermograph, or several laid over one another with their names. A line marks the `tax`.
pub fn thermographs(all: &[(Thermograph, Option<Label>)], tax: Option<&Number>) -> Picture {
    let floor = floor_of(all.iter().map(|own| own.0));
    let hottest = all.iter().map(|own| own.0.temperature().clone()).fold(Number::ZERO, Number::max);
    let rise = if hottest > floor { hottest - &floor } else { Number::ONE } * Number::dyadic(11, 3);
    // With kos, a wall can be furthest out above its foot.
    let [most, least] = Player::BOTH.map(|p| {
        let corners = all.iter().flat_map(|own| wall(own.0, p, &floor));
        p.best(corners.map(|(_, score)| score)).unwrap_or_default()
    });
    // The axes share a scale, for walls at 45 degrees, unless the means lie far apart.
    let span = &most - &least;
    let height = (SIZE[0] / share(&span, &rise)).clamp(SIZE[1] * 0.6, SIZE[1]);
    let width = (share(&span, &rise) * height).min(SIZE[0]);
    let place = |tax: &Number, score: &Number| {
        [share(&(&most - score), &span) * width, -share(&(tax - &floor), &rise) * height]
    };

    let (mut picture, mut labels) = (Picture::default(), Labels::default());
    let (axis, ends) = (place(&Number::ZERO, &most)[1], [-44.0, width + 44.0]);
    picture.arrow([ends[1], axis], [ends[0], axis], pen(GREY, 1.0));
    labels.lines.push([[ends[0], axis], [ends[1], axis]]);
    labels.fix(&mut picture, [ends[0] - 6.0, axis], Anchor::End, "score".into(), GREY);
    picture.arrow([ends[1], 0.0], [ends[1], -height], pen(GREY, 1.0));
    labels.lines.push([[ends[1], 0.0], [ends[1], -height]]);
    labels.fix(&mut picture, [ends[1], -height - 12.0], Anchor::Middle, "tax".into(), GREY);
    let mut corners: Vec<(Number, Number, Colour)> = Vec::new();
    for (i, &(own, _)) in all.iter().enumerate() {
        let own_pen = pen_of(i, all.len());
        for points in Player::BOTH.map(|p| wall(own, p, &floor)) {
            let line: Vec<Point> = points.iter().map(|(tax, score)| place(tax, score)).collect();
            labels.lines.extend(line.windows(2).map(|pair| [pair[0], pair[1]]));
            picture.line(line, own_pen);
            corners.extend(points.into_iter().map(|(tax, score)| (tax, score, own_pen.colour)));
        }
        let foot = place(own.temperature().max(&floor), own.mean());
        labels.lines.push([foot, [foot[0], -height]]);
        picture.arrow(foot, [foot[0], -height], own_pen);
    }
    corners.sort();
    corners.dedup_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
    for (tax, score, colour) in corners {
        let is_foot = tax.is_zero() && floor.is_zero();
        let pair =
            |style: crate::Style| format!("({}, {})", style.number(&score), style.number(&tax));
        picture.disc(place(&tax, &score), 2.6, None, colour);
        labels.set(
            &mut picture,
            place(&tax, &score),
            if is_foot { (&score).into() } else { Label::formula(pair) },
            colour,
            is_foot,
            width,
        );
    }
    if let Some(tax) = tax {
        let y = place(tax, &most)[1].clamp(-height, 0.0);
        picture.line([[ends[0], y], [ends[1], y]], Pen { dash: 4.0, ..pen(GREEN, 1.2) });
        for &(own, _) in all {
            Player::BOTH.into_iter().for_each(|p| {
                picture.disc(
                    [place(tax, &own.score_at(p, tax.max(&floor)))[0], y],
                    4.5,
                    None,
                    GREEN,
                )
            });
        }
    }
    let names = all.iter().enumerate().filter_map(|(i, (_, name))| {
        let mut entry = Picture::words(name.clone()?, INK);
        entry.line([[-40.0, 0.0], [-8.0, 0.0]], pen_of(i, all.len()));
        Some(entry)
    });
    Picture::column([picture].into_iter().chain(names))
}

/// Later walls are thinner and dashed, so that those beneath still show, also in black and white.
fn pen_of(index: usize, count: usize) -> Pen {
    match count {
        1 => pen(INK, 2.0),
        _ => Pen {
            dash: [0.0, 7.0, 2.0][index % 3],
            ..pen(COLOURS[index % COLOURS.len()], [2.8, 2.0, 1.8][index % 3])
        },
    }
}

/// What a label must keep clear of.
#[derive(Default)]
struct Labels {
    frames: Vec<Frame>,
    lines: Vec<[Point; 2]>,
}

impl Labels {
    fn fix(
        &mut self,
        picture: &mut Picture,
        at: Point,
        anchor: Anchor,
        label: Label,
        colour: Colour,
    ) {
        self.frames.push(label.frame(at, anchor));
        picture.text(at, anchor, label, colour);
    }

    fn is_free(&self, [start, end]: Frame) -> bool {
        budget::spend(self.frames.len() + 8 * self.lines.len());
        let meets =
            |[from, to]: Frame| (0..2).all(|i| from[i] < end[i] + 3.0 && to[i] > start[i] - 3.0);
        let crosses = |&[a, b]: &[Point; 2]| {
            let steps = (distance(a, b) / 4.0).ceil().max(1.0);
            (0..=steps as u32).any(|step| meets([along(a, b, f64::from(step) / steps); 2]))
        };
        !self.frames.iter().any(|&frame| meets(frame)) && !self.lines.iter().any(crosses)
    }

    /// Puts the label in the nearest free place, on the outer side if it can, with a thread if that is far.
    fn set(
        &mut self,
        picture: &mut Picture,
        corner: Point,
        label: Label,
        colour: Colour,
        is_foot: bool,
        width: f64,
    ) {
        let outward = if corner[0] < width / 2.0 { -1.0 } else { 1.0 };
        let ways: &[Point] = if is_foot {
            &[[0.0, 1.6], [1.0, 1.6], [-1.0, 1.6]]
        } else {
            &[
                [1.0, -1.0],
                [-1.0, -1.0],
                [1.0, 0.0],
                [1.0, 1.0],
                [-1.0, 0.0],
                [-1.0, 1.0],
                [0.0, 1.4],
            ]
        };
        let places = (1..).flat_map(|ring| {
            ways.iter().map(move |&[x, y]| {
                (ring, [x * outward * 9.0, y * 10.0].map(|d| d * f64::from(ring)))
            })
        });
        let mut places = places.map(|(ring, [x, y])| {
            let anchor = if x == 0.0 {
                Anchor::Middle
            } else if x > 0.0 {
                Anchor::Start
            } else {
                Anchor::End
            };
            (ring, [corner[0] + x, corner[1] + y], anchor)
        });
        let (ring, at, anchor) = places
            .find(|&(_, at, anchor)| self.is_free(label.frame(at, anchor)))
            .expect("the plane has room");
        if ring > 1 {
            picture.line(
                [along(corner, at, 0.1), along(at, corner, 7.0 / distance(at, corner))],
                pen(FAINT, 1.0),
            );
        }
        self.fix(picture, at, anchor, label, colour);
    }
}

/// The thermograph of a hot game in a few lines of text.
pub fn thermograph_text(thermograph: Thermograph) -> String {
    const ROWS: i64 = 6;
    let (temperature, mean) = (thermograph.temperature(), thermograph.mean());
    let [most, least] = Player::BOTH.map(|p| thermograph.score_at(p, &Number::ZERO).to_string());
    let corners = Player::BOTH.into_iter().flat_map(|p| wall(thermograph, p, &Number::ZERO));
    // Walls that are steeper than 45 degrees are drawn narrower.
    let unit =
        corners.map(|(_, score)| (score - mean).abs()).fold(temperature.clone(), Number::max);
    let middle = most.len() + ROWS as usize + 1;
    let column = |p: Player, row: i64| {
        let tax = (temperature * Number::from(row)).divide(&ROWS.into()).expect("it is not 0");
        let offset = (share(&(mean - thermograph.score_at(p, &tax)), &unit) * ROWS as f64).round();
        middle.saturating_add_signed(offset as isize)
    };
    let mut lines = vec![
        format!("{:>middle$}^", ""),
        format!("{:>middle$}+  mean {mean}, temperature {temperature}", ""),
    ];
    for row in (0..ROWS).rev() {
        let mut line = vec![b' '; 2 * middle];
        for p in Player::BOTH {
            let below = column(p, row);
            line[below] = match below.cmp(&column(p, row + 1)) {
                Ordering::Less => b'/',
                Ordering::Equal => b'|',
                Ordering::Greater => b'\\',
            };
        }
        lines.push(String::from_utf8_lossy(line.trim_ascii_end()).into());
    }
    let (left, right) = (column(Player::Left, 0), column(Player::Right, 0));
    lines.push(format!("{most:>0$} {1} {least}", left - 1, "-".repeat(right - left + 1)));
    lines.join("\n")
}
