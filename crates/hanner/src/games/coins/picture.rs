//! The picture of coin rows.

use super::{Coins, End};
use crate::Player;
use crate::draw::{Anchor, GREY, INK, Label, Picture, WHITE, colour_of, pen, tint_of};
use crate::error::{Result, undefined};

const MAX_COINS: usize = 1000;
const PER_LINE: usize = 20;

/// The rows, with each coin in the colour of who takes it when Left starts, and the number of that move.
pub fn picture(position: &Coins) -> Result<Picture> {
    if position.coin_count() > MAX_COINS {
        return undefined(format!("too large: at most {MAX_COINS} coins can be drawn"));
    }
    let mut turns: Vec<Vec<Option<usize>>> =
        position.rows().iter().map(|row| vec![None; row.len()]).collect();
    for (turn, take) in position.best_line().into_iter().enumerate() {
        let mut left = turns[take.row].iter_mut().filter(|turn| turn.is_none());
        *if take.end == End::Left { left.next() } else { left.next_back() }
            .expect("the row has a coin") = Some(turn);
    }
    let widest = position
        .rows()
        .iter()
        .flat_map(|row| row.iter())
        .map(|coin| Label::from(coin).width())
        .fold(0.0, f64::max);
    let (radius, mut picture, mut y) = ((widest / 2.0 + 6.0).max(16.0), Picture::default(), 0.0);
    for (number, (row, turns)) in (1..).zip(position.rows().iter().zip(turns)) {
        picture.text(
            [-radius - 10.0, y],
            Anchor::End,
            Label::from(format!("row {number}")).small(),
            GREY,
        );
        for (i, (coin, turn)) in row.iter().zip(turns).enumerate() {
            y += if i > 0 && i % PER_LINE == 0 { 2.0 * radius + 22.0 } else { 0.0 };
            let (x, taker) = (
                (i % PER_LINE) as f64 * (2.0 * radius + 8.0),
                turn.map(|turn| Player::BOTH[turn % 2]),
            );
            picture.disc(
                [x, y],
                radius,
                Some(pen(taker.map_or(GREY, colour_of), 1.8)),
                taker.map_or(WHITE, tint_of),
            );
            picture.text([x, y], Anchor::Middle, coin, INK);
            if let Some((taker, turn)) = taker.zip(turn) {
                let label = Label::from(format!("{}{}", taker.letter(), turn + 1)).small();
                picture.text([x, y + radius + 10.0], Anchor::Middle, label, colour_of(taker));
            }
        }
        y += 2.0 * radius + 32.0;
    }
    Ok(picture)
}
