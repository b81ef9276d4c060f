//! What the marks of an SGF node say about the board.

use crate::Result;
use crate::load::file::File;
use crate::load::sgf::Property;
use hanner::Player;
use hanner::games::go::{Go, Point};
use hanner::notation::abridged;
use sgf_parse::SgfProp;
use sgf_parse::go::Prop;

const SHAPES: [&str; 3] = ["SQ", "MA", "TR"];
/// Hanner's own property, whose value is the version of what it means: `SQ` marks just the points in play, `TR` the
/// immortal stones, and `TB` and `TW` walls that the komi has counted.
pub(super) const WALLS: (&str, &str) = ("HW", "1");

pub(super) fn is_mark(property: &Property) -> bool {
    SHAPES.contains(&&*property.name) || ["TB", "TW", WALLS.0].contains(&&*property.name)
}

/// The points that a property lists, in order.
pub(super) fn points(file: &File, board: &Go, property: &Property) -> Result<Vec<usize>> {
    let values =
        property.values.iter().filter(|value| !value.is_empty()).map(|value| value.to_string());
    let fault = |problem: &str| {
        file.error(property.place, format!("`{}` {problem}", abridged(property.place.into())))
    };
    let Prop::TB(points) = Prop::new("TB".into(), values.collect()) else {
        return Err(fault("does not name points"));
    };
    let ((rows, columns), mut indices) = (board.size(), Vec::new());
    for (y, x) in points.iter().map(|point| (usize::from(point.y), usize::from(point.x))) {
        if y >= rows || x >= columns {
            return Err(fault(&format!("is off the board of {rows} by {columns}")));
        }
        indices.push(y * columns + x);
    }
    indices.sort_unstable();
    Ok(indices)
}

#[derive(Default)]
pub(super) struct Marks<'a> {
    alive: Vec<usize>,
    /// Black's and White's.
    territories: [Vec<usize>; 2],
    area: Vec<usize>,
    /// Whether [`WALLS`] is among them.
    are_exact: bool,
    place: Option<&'a str>,
}

impl<'a> Marks<'a> {
    /// A kind of mark that is only on stones says that they are alive. Any other gives the area to study.
    pub(super) fn of(file: &File, board: &Go, node: &[Property<'a>]) -> Result<Marks<'a>> {
        let named = |name: &'static str| node.iter().filter(move |property| property.name == name);
        let marked = |name| -> Result<Vec<usize>> {
            Ok(named(name)
                .map(|property| points(file, board, property))
                .collect::<Result<Vec<_>>>()?
                .concat())
        };
        if let Some(newer) = named(WALLS.0).find(|property| property.values != [WALLS.1]) {
            return Err(file.error(newer.place, "these marks were written by a newer Hanner"));
        }
        let mut marks = Marks {
            territories: [marked("TB")?, marked("TW")?],
            are_exact: named(WALLS.0).next().is_some(),
            place: node.iter().find(|property| is_mark(property)).map(|property| property.place),
            ..Marks::default()
        };
        for name in SHAPES {
            let points = marked(name)?;
            let is_area = points.iter().any(|&point| board.points()[point] == Point::Empty);
            if is_area { &mut marks.area } else { &mut marks.alive }.extend(points);
        }
        Ok(marks)
    }

    pub(super) fn has_area(&self) -> bool {
        !self.area.is_empty()
    }

    /// The points that are marked as either player's, if any are.
    pub(super) fn territory(&self) -> Option<Vec<usize>> {
        Some(self.territories.concat()).filter(|points| !points.is_empty() && !self.are_exact)
    }

    pub(super) fn assumed_of(self, board: Go, file: &File) -> Result<Go> {
        let assumed = || {
            // Some servers mark the eyes of a seki, whatever the rules.
            let void = self.territory().map_or(Vec::new(), |marked| board.eyes_in_seki(marked));
            let mut board = board.with_alive(&self.alive)?;
            board.check_liberties()?;
            if self.are_exact {
                return Ok(self.walled(board));
            }
            for (owner, points) in Player::BOTH.into_iter().zip(&self.territories) {
                let points: Vec<usize> =
                    points.iter().copied().filter(|point| !void.contains(point)).collect();
                board = board.with_territory_of(Some(owner), &points)?;
            }
            if self.area.is_empty() { Ok(board) } else { board.with_area(&self.area) }
        };
        let place = self.place.unwrap_or(&file.text()[..0]);
        assumed().map_err(|error| {
            if let hanner::Error::Board { problem, .. } = error {
                file.error(place, problem)
            } else {
                file.error(place, error)
            }
        })
    }

    fn walled(&self, mut board: Go) -> Go {
        for point in 0..board.points().len() {
            let owner =
                Player::BOTH.into_iter().find(|&p| self.territories[p as usize].contains(&point));
            if board.points()[point].is_in_play() && !self.area.contains(&point) {
                board.withdraw(point, owner);
            }
        }
        board.assumptions = vec![
            "The walls (+ and -) and the immortal stones are those that the file marks.".into(),
        ];
        board.hindsight = None;
        board
    }
}
