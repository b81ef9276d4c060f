//! The picture of a Go board.

use super::{Go, Interval, Kind, Point, Region};
use crate::draw::{
    Anchor, Colour, GREY, INK, Label, Picture, Shape, WHITE, colour_of, coordinates, pen,
};
use crate::rules::column_name;
use crate::{Pair, Player};

const STEP: f64 = 26.0;
const WOOD: Colour = Colour(0xf3dfae);
const ASIDE: Colour = Colour(0xe4e0d6);

/// The board with a letter in each unsettled region, a table of their counts and miai values, and a
/// ring on each player's best moves. A dot marks a stone that can be captured, and a square an assumed wall.
pub fn picture(board: &Go, regions: &[Region], best: &Pair<Vec<usize>>) -> Picture {
    let ((rows, columns), board) = (board.size(), board.settled());
    let (mut picture, at) = (Picture::default(), |point: usize| {
        [point % columns, point / columns].map(|z| z as f64 * STEP)
    });
    let [right, bottom] = at(rows * columns - 1);
    picture.rectangle([[-STEP / 2.0; 2], [right + STEP / 2.0, bottom + STEP / 2.0]], None, WOOD);
    for (point, _) in
        board.points().iter().enumerate().filter(|(_, point)| matches!(point, Point::Aside(_)))
    {
        picture.rectangle(
            [-0.5, 0.5].map(|side| at(point).map(|z| z + side * STEP)),
            Some(pen(ASIDE, 0.5)),
            ASIDE,
        );
    }
    (0..rows)
        .for_each(|y| picture.line([at(y * columns), [right, y as f64 * STEP]], pen(GREY, 0.8)));
    (0..columns).for_each(|x| picture.line([at(x), [x as f64 * STEP, bottom]], pen(GREY, 0.8)));
    coordinates(&mut picture, (rows, columns), STEP, STEP / 2.0 + 6.0, super::column_name);
    for (i, point) in board.points().iter().enumerate() {
        let Some((fill, contrast)) = point.stone().map(|owner| owner.orient(INK, WHITE)) else {
            continue;
        };
        picture.disc(at(i), STEP / 2.0 - 1.0, Some(pen(INK, 1.0)), fill);
        if matches!(point, Point::Stone(_) | Point::Aside(_)) {
            picture.disc(at(i), 2.5, None, contrast);
        }
    }
    for (i, point) in board.points().iter().enumerate() {
        if let Point::Wall(owner, _) = point {
            let (fill, _) = owner.orient(INK, WHITE);
            picture.rectangle(
                [-4.5, 4.5].map(|side| at(i).map(|z| z + side)),
                Some(pen(INK, 0.8)),
                fill,
            );
        }
    }
    let mut table = vec![["", "count", "miai", ""].map(Label::from).to_vec()];
    for region in regions {
        let reading = region.reading();
        if reading.kind == Kind::Settled {
            continue;
        }
        let (letter, place) =
            (Label::from(column_name(table.len() - 1)), at(board.key_point(region)));
        picture.disc(place, 8.0, None, WOOD);
        picture.text(place, Anchor::Middle, letter.clone(), INK);
        let label = |figure: &Interval| {
            figure.exact().map_or_else(|| figure.to_string().into(), Label::from)
        };
        table.push(vec![
            letter,
            label(&reading.count),
            label(&reading.miai),
            reading.kind.brief().into(),
        ]);
    }
    for (p, radius) in Player::BOTH.into_iter().zip([9.0, 12.0]) {
        best[p].iter().for_each(|&point| {
            picture.add(Shape::Circle(at(point), radius, Some(pen(colour_of(p), 2.0)), None))
        });
    }
    if table.len() > 1 {
        picture.place(Picture::table(&table, true), [right + STEP + 8.0, -STEP / 2.0]);
    }
    picture
}
