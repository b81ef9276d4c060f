//! A Go position with its analysis, as SGF.

use super::marks::WALLS;
use super::read;
use super::report::{Study, report, studied};
use crate::Result;
use crate::error::fail;
use crate::load::file::File;
use hanner::games::go::{Go, Kind, Point, Scoring};
use hanner::{Number, Player, Style};
use sgf_parse::go::Prop;
use std::collections::BTreeMap;

/// A coordinate is one small letter.
const MAX_SIDE: usize = 26;

/// How the points that are out of play are written.
#[derive(Clone, Copy, PartialEq)]
enum Aside {
    /// As the territory of the stones around them.
    Territory,
    /// By marking all other points as the area to study. That leaves no komi.
    Unmarked,
    /// As just what they are, by a property of Hanner's own.
    Exact,
}

/// The position, with the report as its comment and each region's miai value as a label. `!`
/// marks the best moves, and other marks keep what was assumed. It reads back as this position.
pub(super) fn sgf(position: &Go) -> Result<String> {
    let board = &*studied(position)?;
    if board.size().0.max(board.size().1) > MAX_SIDE {
        fail!("SGF is written for boards of at most {MAX_SIDE} by {MAX_SIDE} points");
    }
    let read = |text: &str| read::read(&File::new("", text, Vec::new()), 0, None);
    let mut ways = vec![Aside::Territory];
    if board.has_walls() {
        ways = vec![Aside::Exact];
    } else if board.score.is_zero()
        && board.points().iter().any(|point| matches!(point, Point::Aside(_)))
    {
        ways.insert(0, Aside::Unmarked);
    }
    for aside in ways {
        let komi = match aside {
            Aside::Unmarked => None,
            // The komi takes up whatever of the score the marks do not give.
            Aside::Territory | Aside::Exact => {
                let Ok(bare) = read(&format!("({})", nodes(board, aside, None))) else {
                    continue;
                };
                Some(bare.score - &board.score)
            }
        };
        let nodes = nodes(board, aside, komi);
        if read(&format!("({nodes})")).is_ok_and(|read| read.plays_like(board)) {
            let study = report(position)?;
            let comment = Prop::C(study.report.show(Style::Ascii)?.as_str().into());
            return Ok(format!("({nodes}{}{comment})\n", labels(board, &study)));
        }
    }
    fail!(
        "SGF cannot hold this position: it has no marks for such points out of play, or no komi for such a score"
    )
}

fn name(board: &Go, point: usize) -> String {
    let columns = board.size().1;
    [point % columns, point / columns].map(|z| char::from(b'a' + z as u8)).iter().collect()
}

/// Nothing if there are no values.
fn property(name: &str, values: impl Iterator<Item = String>) -> String {
    let values: String = values.map(|value| format!("[{value}]")).collect();
    if values.is_empty() { values } else { name.to_owned() + &values }
}

/// The set-up and the marks. A ko that has just been taken is written as that move.
fn nodes(board: &Go, aside: Aside, komi: Option<Number>) -> String {
    let (points, ko) = (board.points(), board.kos().pop());
    let list = |kind: &str, test: &dyn Fn(usize) -> bool| {
        property(kind, (0..points.len()).filter(|&i| test(i)).map(|i| name(board, i)))
    };
    let stone = |i: usize| match ko {
        Some(ko) if i == ko.mouth => Some(ko.barred),
        Some(ko) if i == ko.stone => None,
        _ => points[i].stone(),
    };
    let mut text = match board.size() {
        (rows, columns) if rows == columns => format!(";GM[1]FF[4]CA[UTF-8]SZ[{rows}]"),
        (rows, columns) => format!(";GM[1]FF[4]CA[UTF-8]SZ[{columns}:{rows}]"),
    };
    if board.scoring() == Scoring::Area {
        text += "RU[Chinese]";
    }
    text += &property("KM", komi.iter().filter_map(|komi| komi.to_decimal(15)));
    text += &list("AB", &|i| stone(i) == Some(Player::Left));
    text += &list("AW", &|i| stone(i) == Some(Player::Right));
    let colour = |player: Player| if player == Player::Left { "B" } else { "W" };
    if let Some(ko) = ko {
        text += &format!(";{}[{}]", colour(!ko.barred), name(board, ko.stone));
    } else if let Some(mover) = board.turn {
        text += &format!("PL[{}]", colour(mover));
    }
    text += &list("TR", &|i| matches!(points[i], Point::Immortal(_)));
    if aside != Aside::Territory {
        text += &list("SQ", &|i| points[i].is_in_play());
    }
    for owner in Player::BOTH.into_iter().filter(|_| aside != Aside::Unmarked) {
        let territory =
            if aside == Aside::Territory { board.aside_within(owner) } else { Vec::new() };
        let is_owned = |i: usize| {
            territory.binary_search(&i).is_ok()
                || matches!(points[i], Point::Wall(own, _) if own == owner)
        };
        text += &list(&format!("T{}", colour(owner)), &is_owned);
    }
    if aside == Aside::Exact {
        text += &format!("{}[{}]", WALLS.0, WALLS.1);
    }
    text
}

fn labels(board: &Go, study: &Study) -> String {
    let mut labels = BTreeMap::<usize, String>::new();
    for region in &study.regions {
        let reading = region.reading();
        let label = match reading.miai.exact() {
            _ if reading.kind == Kind::Settled => continue,
            Some(miai) => miai.to_string(),
            None if reading.kind == Kind::Unknown => "?".into(),
            None => "ko".into(),
        };
        labels.insert(board.key_point(region), label);
    }
    for &point in &study.best[board.turn.unwrap_or(Player::Left)] {
        labels.entry(point).or_default().push('!');
    }
    property("LB", labels.iter().map(|(&point, label)| format!("{}:{label}", name(board, point))))
}
