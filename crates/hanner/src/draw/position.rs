//! Positions of normal-play games, with moves marked.

use super::graph::graph;
use super::{
    Anchor, Colour, FAINT, GREY, INK, Label, Pen, Picture, Point, Shape, WHITE, along, colour_of,
    distance, pen, tint_of,
};
use crate::error::Result;
use crate::position::Move;
use crate::rules::{Diagram, Ruleset, cell_name, column_name};
use crate::{Game, Player, Position};

const CELL: f64 = 34.0;
/// A taller heap is drawn with a gap.
const TALLEST: u64 = 12;

/// The parts of a sum side by side, with these moves of `mover` marked.
pub fn position(sum: &Position, mover: Player, moves: &[Move]) -> Result<Picture> {
    let (mut pictures, sign) =
        (Vec::new(), |sign| Picture::words(Label { size: 20.0, ..Label::from(sign) }, INK));
    for (i, part) in sum.parts().iter().enumerate() {
        pictures
            .extend((part.negated || i > 0).then(|| sign(if part.negated { "−" } else { "+" })));
        let afters = || {
            moves
                .iter()
                .filter(|step| step.part == Some(i))
                .map(|step| &step.to.parts()[i].position)
        };
        let names: Vec<String> = afters().map(|after| part.position.move_name(after)).collect();
        pictures.push(match part.position.diagram() {
            Some(Diagram::Grid(rows)) => grid(&rows, &names, mover),
            Some(Diagram::Graph { vertices, edges, is_grounded }) => {
                graph(&vertices, &edges, is_grounded, &names, mover)?
            }
            Some(Diagram::Heaps(sizes)) => {
                heaps(&sizes, afters().filter_map(Ruleset::diagram), mover)
            }
            None => Picture::words(part.position.call().to_string(), INK),
        });
    }
    if sum.rest() != Game::zero() {
        pictures.extend([
            sign("+"),
            Picture::words(Label::formula(|style| sum.rest().to_text(style)), INK),
        ]);
    }
    Ok(Picture::levelled(pictures, 0.5))
}

/// Names the rows on the left and the columns below, for points that are `step` apart.
pub(super) fn coordinates(
    picture: &mut Picture,
    (rows, columns): (usize, usize),
    step: f64,
    gap: f64,
    name: fn(usize) -> String,
) {
    for y in 0..rows {
        picture.text(
            [-gap, y as f64 * step],
            Anchor::End,
            Label::from((rows - y).to_string()).small(),
            GREY,
        );
    }
    for x in 0..columns {
        picture.text(
            [x as f64 * step, (rows as f64 - 1.0) * step + gap + 5.0],
            Anchor::Middle,
            Label::from(name(x)).small(),
            GREY,
        );
    }
}

fn grid(rows: &[Vec<char>], moves: &[String], mover: Player) -> Picture {
    let (mut picture, mut centres) =
        (Picture::default(), rustc_hash::FxHashMap::<String, Point>::default());
    for (y, x, &letter) in rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, letter)| (y, x, letter)))
    {
        let centre = [x as f64 * CELL, y as f64 * CELL];
        let square = [-0.5, 0.5].map(|side| centre.map(|z| z + side * CELL));
        picture.rectangle(
            square,
            Some(pen(GREY, 1.0)),
            if letter == '#' { Colour(0x8f8f8f) } else { WHITE },
        );
        match letter {
            '.' | '#' => {}
            'x' | 'o' => picture.disc(
                centre,
                11.5,
                Some(pen(INK, 1.2)),
                if letter == 'x' { INK } else { WHITE },
            ),
            _ => picture.text(
                centre,
                Anchor::Middle,
                Label { size: 18.0, ..letter.to_string().into() },
                INK,
            ),
        }
        centres.insert(cell_name(rows.len(), (y, x)), centre);
    }
    coordinates(
        &mut picture,
        (rows.len(), rows.first().map_or(0, Vec::len)),
        CELL,
        CELL / 2.0 + 6.0,
        column_name,
    );
    let colour = colour_of(mover);
    for name in moves {
        let cells: Vec<Point> =
            name.split(['-', '/']).filter_map(|cell| centres.get(cell).copied()).collect();
        let [from, to, shot @ ..] = &cells[..] else { continue };
        let inset = |a: Point, b: Point, by: f64| along(a, b, by / distance(a, b));
        if rows[(from[1] / CELL) as usize][(from[0] / CELL) as usize] == '.' {
            let domino = [inset(*from, *to, 6.0), inset(*to, *from, 6.0)];
            picture.line(domino, pen(colour, 9.0));
        } else {
            picture.arrow(inset(*from, *to, 6.0), inset(*to, *from, 3.0), pen(colour, 2.5));
        }
        for &shot in shot {
            picture.line([*to, inset(shot, *to, 5.0)], Pen { dash: 2.0, ..pen(colour, 1.2) });
            picture.add(Shape::Circle(shot, 5.0, Some(pen(colour, 1.8)), None));
        }
    }
    picture
}

/// The counters that a move takes are tinted: those of the first move in each heap.
fn heaps(sizes: &[u64], afters: impl Iterator<Item = Diagram>, mover: Player) -> Picture {
    let mut taken = vec![None; sizes.len()];
    for after in afters {
        let Diagram::Heaps(left) = after else { continue };
        let heap = sizes.iter().zip(&left).take_while(|(a, b)| a == b).count().min(sizes.len() - 1);
        let pieces = &left[heap.min(left.len())..][..left.len() + 1 - sizes.len()];
        taken[heap].get_or_insert(
            pieces.first().copied().unwrap_or(0)..sizes[heap] - pieces.get(1).unwrap_or(&0),
        );
    }
    let (mut picture, mut x) = (Picture::default(), 0.0);
    for (&size, taken) in sizes.iter().zip(taken) {
        let label = Label::from(size.to_string());
        let half = label.width().max(22.0) / 2.0 + 5.0;
        for place in 0..size.min(TALLEST) {
            let (centre, counter) = (
                [x + half, -19.0 * place as f64],
                if place < TALLEST / 2 { place } else { size - (size.min(TALLEST) - place) },
            );
            match taken.as_ref().is_some_and(|taken| taken.contains(&counter)) {
                _ if size > TALLEST && place == TALLEST / 2 => {
                    picture.text(centre, Anchor::Middle, "...", GREY)
                }
                true => picture.disc(centre, 8.0, Some(pen(colour_of(mover), 2.0)), tint_of(mover)),
                false => picture.disc(centre, 8.0, Some(pen(GREY, 1.0)), FAINT),
            }
        }
        picture.text([x + half, 22.0], Anchor::Middle, label, INK);
        x += 2.0 * half;
    }
    picture
}
