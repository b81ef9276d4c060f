//! Positions of normal-play games, with moves marked.

use super::graph::graph;
use super::{
    Anchor, Colour, FAINT, GREY, INK, Label, Pen, Picture, Shape, WHITE, along, colour_of,
    distance, pen, tint_of,
};
use crate::error::Result;
use crate::position::Move;
use crate::rules::{Diagram, Ruleset, Square, Stroke, column_name};
use crate::{Game, Player, Position};

const CELL: f64 = 34.0;
const BLOCKED: Colour = Colour(0x8f8f8f);
/// A taller heap is drawn with a gap.
const TALLEST: u64 = 12;

/// The parts of a sum side by side, with these moves of `mover` marked.
pub fn position(sum: &Position, mover: Player, moves: &[Move]) -> Result<Picture> {
    let (mut pictures, sign) =
        (Vec::new(), |sign| Picture::words(Label { size: 20.0, ..Label::from(sign) }, INK));
    for (i, part) in sum.parts().iter().enumerate() {
        pictures
            .extend((part.negated || i > 0).then(|| sign(if part.negated { "−" } else { "+" })));
        let own = moves.iter().filter(|step| step.part == Some(i));
        let strokes: Vec<Stroke> = own.flat_map(|step| sum.strokes(step)).collect();
        pictures.push(match part.position.diagram() {
            Some(own) => diagram(&own, mover, &strokes)?,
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

/// One board, with these strokes of `mover` marked.
pub fn diagram(diagram: &Diagram, mover: Player, strokes: &[Stroke]) -> Result<Picture> {
    Ok(match diagram {
        Diagram::Grid(rows) => grid(rows, strokes, mover),
        Diagram::Graph { vertices, edges, is_grounded } => {
            graph(vertices, edges, *is_grounded, strokes, mover)?
        }
        Diagram::Heaps(sizes) => heaps(sizes, strokes, mover),
    })
}

/// Names the rows on the left and the columns below, for points that are `step` apart.
pub(crate) fn coordinates(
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

fn grid(rows: &[Vec<char>], strokes: &[Stroke], mover: Player) -> Picture {
    let mut picture = Picture::default();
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
            if letter == '#' { BLOCKED } else { WHITE },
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
    }
    coordinates(
        &mut picture,
        (rows.len(), rows.first().map_or(0, Vec::len)),
        CELL,
        CELL / 2.0 + 6.0,
        column_name,
    );
    strokes.iter().for_each(|&stroke| mark(&mut picture, rows.len(), stroke, mover));
    picture
}

fn mark(picture: &mut Picture, rows: usize, stroke: Stroke, mover: Player) {
    let at =
        |square: Square| [square.column as f64 * CELL, (rows as f64 - square.rank as f64) * CELL];
    // A line stops short of a cell's centre by so much.
    let near = |a: Square, b: Square, by: f64| along(at(a), at(b), by / distance(at(a), at(b)));
    let colour = colour_of(mover);
    match stroke {
        Stroke::Place(square) => {
            picture.disc(at(square), 8.0, Some(pen(colour, 2.5)), tint_of(mover))
        }
        Stroke::Link(a, b) => picture.line([near(a, b, 6.0), near(b, a, 6.0)], pen(colour, 9.0)),
        Stroke::Arrow(from, to) => {
            picture.arrow(near(from, to, 6.0), near(to, from, 3.0), pen(colour, 2.5))
        }
        Stroke::Shot(from, to) => {
            picture.line([at(from), near(to, from, 5.0)], Pen { dash: 2.0, ..pen(colour, 1.2) });
            picture.add(Shape::Circle(at(to), 5.0, Some(pen(colour, 1.8)), None));
        }
        Stroke::Vertex(_) | Stroke::Edge(..) | Stroke::Take { .. } => {}
    }
}

/// The counters that a move takes are tinted: those of the first move in each heap.
fn heaps(sizes: &[u64], strokes: &[Stroke], mover: Player) -> Picture {
    let mut taken = vec![None; sizes.len()];
    for stroke in strokes {
        if let &Stroke::Take { heap, size, pieces: [below, above] } = stroke
            && let Some(taken) = taken.get_mut(heap)
        {
            taken.get_or_insert(below..size.saturating_sub(above));
        }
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
            if size > TALLEST && place == TALLEST / 2 {
                picture.text(centre, Anchor::Middle, "...", GREY);
            } else if taken.as_ref().is_some_and(|taken| taken.contains(&counter)) {
                picture.disc(centre, 8.0, Some(pen(colour_of(mover), 2.0)), tint_of(mover));
            } else {
                picture.disc(centre, 8.0, Some(pen(GREY, 1.0)), FAINT);
            }
        }
        picture.text([x + half, 22.0], Anchor::Middle, label, INK);
        x += 2.0 * half;
    }
    picture
}
