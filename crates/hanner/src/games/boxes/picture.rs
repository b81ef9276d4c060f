//! The picture of Dots and Boxes.

use super::{Boxes, Cell, Line};
use crate::Style;
use crate::draw::{
    Anchor, GREEN, GREY, INK, Label, Pen, Picture, WHITE, colour_of, coordinates, pen, tint_of,
};
use crate::rules::column_name;

const HALF: f64 = 28.0;

/// The boards, with the margin of each line that has one. The best lines are marked.
pub fn picture(position: &Boxes, scores: &[(Line, i32)]) -> Picture {
    let best = scores.iter().map(|score| score.1).max();
    Picture::row(position.boards().iter().enumerate().map(|(number, board)| {
        let (mut picture, mut dots) = (Picture::default(), Vec::new());
        let mut cells: Vec<(usize, &Cell)> = board.cells().iter().enumerate().collect();
        cells.sort_by_key(|(cell, _)| cell % 2);
        for (cell, &state) in cells {
            let (row, column) = board.place(cell);
            let [x, y] = [column, row].map(|z| z as f64 * HALF);
            let ends = [-HALF, HALF].map(|d| if row % 2 == 0 { [x + d, y] } else { [x, y + d] });
            match state {
                Cell::Blank => dots.extend((row % 2 == 0).then_some([x, y])),
                Cell::Drawn => picture.line(ends, pen(INK, 3.0)),
                Cell::Owned(owner) => {
                    picture.rectangle([-HALF, HALF].map(|d| [x + d, y + d]), None, tint_of(owner));
                    picture.text(
                        [x, y],
                        Anchor::Middle,
                        Label { size: 18.0, ..board.initial(owner).to_string().into() },
                        colour_of(owner),
                    );
                }
                Cell::Open => {
                    let Some(&(_, score)) =
                        scores.iter().find(|score| score.0 == Line { board: number, cell })
                    else {
                        continue;
                    };
                    if Some(score) == best {
                        picture.line(ends, Pen { dash: 3.0, ..pen(GREEN, 2.5) });
                        picture.disc([x, y], 12.5, Some(pen(GREEN, 1.5)), WHITE);
                    }
                    let write = |style: Style| {
                        format!(
                            "{}{}",
                            if score > 0 { "+" } else { "" },
                            style.number(&score.into())
                        )
                    };
                    picture.text(
                        [x, y],
                        Anchor::Middle,
                        Label::formula(write).small(),
                        if Some(score) == best { GREEN } else { GREY },
                    );
                }
            }
        }
        dots.into_iter().for_each(|dot| picture.disc(dot, 4.0, None, INK));
        coordinates(
            &mut picture,
            (board.size().0 + 1, board.size().1 + 1),
            2.0 * HALF,
            18.0,
            column_name,
        );
        picture
    }))
}
