//! Values as pictures.

use super::{Block, Report, Table, go_lead};
use crate::error::fail;
use crate::{Result, Value};
use hanner::draw::{self, Label, Picture};
use hanner::rules::boxes::Boxes;
use hanner::rules::go::Go;
use hanner::{Number, Pair, Player, Position, Style, Thermograph, budget};
use std::time::Duration;

const MAX_ITEMS: usize = 24;
const MAX_NAMED_MOVES: usize = 12;

impl Value {
    /// The value in a picture's text.
    fn label(&self) -> Label {
        match self {
            Value::Text(text) => Label::from(&**text),
            _ => Label::formula(|style| {
                self.to_text_within(style, 2000).ok().flatten().unwrap_or_else(|| self.brief())
            }),
        }
    }

    /// The thermograph of a game of any kind.
    pub fn to_thermograph(&self) -> Result<Thermograph> {
        match self {
            Value::Thermograph(thermograph) => Ok(*thermograph),
            _ => self.by_kind(hanner::Game::thermograph, Value::scoring_thermograph),
        }
    }

    /// A value's thermograph, a position's board or a tally's chart. Thermographs in a list are laid
    /// over one another. Best moves are marked if they are found within `patience`.
    pub fn to_picture(&self, patience: Duration) -> Result<Picture> {
        Ok(match self {
            Value::Form(form) if self.to_thermograph().is_err() => draw::form_tree(*form)?,
            Value::Number(_) | Value::Game(_) | Value::Form(_) | Value::Thermograph(_) => {
                draw::thermographs(&[(self.to_thermograph()?, None)], None)
            }
            Value::Position(position) => boards(position, patience)?,
            Value::Go(board) => go(board, patience),
            _ if let Ok((boxes, _)) = self.as_boxes() => lines(boxes, patience),
            _ if let Ok((coins, _)) = self.as_coins() => {
                let passes =
                    if coins.has_passes() { " Both pass on any coins that are left." } else { "" };
                let caption = format!(
                    "Best play with Left first, for a margin of {}.{passes}",
                    coins.margin()
                );
                draw::coins(coins)?.captioned(&caption)
            }
            Value::Tally(tally) => draw::bars(&tally.rows().collect::<Vec<_>>(), |key| key.label()),
            Value::Report(report) => report.to_picture()?,
            Value::Endgame(regions) => several(&regions.parts, patience)?,
            _ if self.is_sequence() && self.to_pool()?.len()? > MAX_ITEMS.into() => {
                fail!("at most {MAX_ITEMS} items can be drawn together")
            }
            _ if self.is_sequence() => budget::deeper(|| several(&self.to_list()?, patience))?,
            _ => {
                return Err(self.is_not(
                    "a game, a position, a thermograph, a tally or a list of them to draw",
                ));
            }
        })
    }

    /// The value's own text as a picture.
    pub fn to_text_picture(&self) -> Result<Picture> {
        let letters: Vec<char> = self.show(Style::Unicode)?.chars().collect();
        let lines: Vec<_> =
            letters.chunks(72).map(|line| vec![Label::from(String::from_iter(line))]).collect();
        Ok(Picture::table(&lines, false))
    }
}

fn several(items: &[Value], patience: Duration) -> Result<Picture> {
    if !(1..=MAX_ITEMS).contains(&items.len()) {
        fail!("from 1 to {MAX_ITEMS} items can be drawn together, not {}", items.len());
    }
    let named = |(i, item): (usize, &Value)| match item {
        Value::Thermograph(own) => Some((*own, Some(format!("thermograph {}", i + 1).into()))),
        Value::Number(_) | Value::Game(_) | Value::Form(_) => {
            Some((item.to_thermograph().ok()?, Some(item.label())))
        }
        _ => None,
    };
    Ok(match items.iter().enumerate().map(named).collect::<Option<Vec<_>>>() {
        Some(all) => draw::thermographs(&all, None),
        None => Picture::row(
            items.iter().map(|item| item.to_picture(patience)).collect::<Result<Vec<_>>>()?,
        ),
    })
}

/// The board once for each player, with that player's winning moves.
fn boards(position: &Position, patience: Duration) -> Result<Picture> {
    let Some(moves) =
        budget::try_for(patience, || Pair::from_fn(|p| position.winning_moves(p, usize::MAX)))
    else {
        return Ok(draw::position(position, Player::Left, &[])?
            .captioned("The best moves were not found in time."));
    };
    let names =
        Pair::from_fn(|p| moves[p].iter().map(|step| position.move_name(step)).collect::<Vec<_>>());
    let panel = |p: Player, who: &str| {
        let caption = match names[p].len() {
            0 => format!("{who} loses moving first."),
            1..=MAX_NAMED_MOVES => format!("{who} wins with {}.", names[p].join(", ")),
            count => format!("{who} has {count} winning moves."),
        };
        Ok(draw::position(position, p, &moves[p])?.captioned(&caption))
    };
    if names[Player::Left] == names[Player::Right] && position.has_value() {
        return panel(Player::Left, "Either player");
    }
    Ok(Picture::row([panel(Player::Left, "Left")?, panel(Player::Right, "Right")?]))
}

fn lines(boxes: &Boxes, patience: Duration) -> Picture {
    match budget::try_for(patience, || {
        boxes.open_lines().map(|line| (line, boxes.margin_of(line))).collect::<Vec<_>>()
    }) {
        Some(scores) if scores.is_empty() => draw::boxes(boxes, &[]),
        Some(scores) => draw::boxes(boxes, &scores)
            .captioned("Each line shows the mover's margin in the boxes that are left."),
        None => draw::boxes(boxes, &[]).captioned("Too many lines are open to score them in time."),
    }
}

fn go(board: &Go, patience: Duration) -> Picture {
    let analyse = || {
        let picture = |best| draw::go(board, &board.regions(), &best);
        let Ok(solved) = board.solved() else { return picture(Pair::default()) };
        let result = |p| {
            let [high, low]: [Number; 2] = solved.scores(p).0;
            if high == low {
                go_lead(&high)
            } else {
                format!("{} to {}", go_lead(&low), go_lead(&high))
            }
        };
        picture(Pair::from_fn(|p| {
            if solved.is_settled() { Vec::new() } else { solved.best_points(p, usize::MAX) }
        }))
        .captioned(&format!(
            "Black first (blue rings): {}. White first (red rings): {}.",
            result(Player::Left),
            result(Player::Right)
        ))
    };
    budget::try_for(patience, analyse).unwrap_or_else(|| {
        draw::go(board, &[], &Pair::default()).captioned("The regions were not solved in time.")
    })
}

impl Report {
    /// Its pictures, or if it has none its text and tables.
    fn to_picture(&self) -> Result<Picture> {
        let own = self.blocks.iter().filter_map(|block| {
            if let Block::Picture(picture, _) = block { Some(picture.clone()) } else { None }
        });
        if own.clone().next().is_some() {
            return Ok(Picture::column(own));
        }
        let picture = |table: Table| {
            let header = (!table.header.is_empty())
                .then(|| table.header.iter().map(|name| Label::from(&**name)).collect());
            let rows = table.rows.iter().map(|row| row.iter().map(Value::label).collect());
            Picture::table(
                &header.into_iter().chain(rows).collect::<Vec<_>>(),
                !table.header.is_empty(),
            )
        };
        Ok(Picture::column(self.tables().into_iter().map(picture)))
    }
}
