//! Go positions from SGF.

use super::terms::Terms;
use crate::Result;
use crate::error::fail;
use crate::load::file::File;
use crate::load::sgf::{self, MainLine, Property};
use hanner::games::go::{Go, Point};
use hanner::notation::abridged;
use hanner::{Player, budget};
use sgf_parse::SgfProp;
use sgf_parse::go::Prop;

const MARKS: [&str; 3] = ["SQ", "MA", "TR"];

/// The position after so many moves of the main line. By default a problem is at its set-up, and a game at its end.
pub(super) fn read(file: &File, start: usize, wanted: Option<usize>) -> Result<Go> {
    let line = sgf::main_line(file, start)?;
    let terms = Terms { file, nodes: &line.nodes };
    let mut game = Game { file, board: terms.empty_board()? };
    let total = line.nodes.iter().flatten().filter(|property| mover(property).is_some()).count();
    let (mut wanted, mut made) = (wanted, 0);
    if wanted.is_some_and(|wanted| wanted > total) {
        fail!("the main line of {} has only {total} moves", file.name());
    }
    // Marks on the set-up describe the problem. Those on a move last only until the next.
    let (mut set_up_marks, mut marks) = (Marks::default(), None);
    for (i, node) in line.nodes.iter().enumerate() {
        budget::spend(game.board.points().len());
        let mut moves = node.iter().filter_map(|property| Some((mover(property)?, property)));
        let (step, is_marked) = (moves.next(), node.iter().any(is_mark));
        if let Some((_, second)) = moves.next() {
            return Err(file.error(second.place, "a node holds one move; a `;` is missing"));
        }
        node.iter().try_for_each(|property| game.set_up(property))?;
        if is_marked && (i == 0 || made == 0 && step.is_none()) {
            set_up_marks = game.marks(node)?;
        }
        if let Some((player, property)) = step {
            if made == 0 && wanted.is_none() && game.is_problem(&line, i, &set_up_marks) {
                wanted = Some(0);
            }
            if wanted == Some(made) {
                game.board.turn = Some(player);
                break;
            }
            game.play(player, property)?;
            (made, marks) = (made + 1, None);
        }
        if is_marked && made > 0 {
            marks = Some(game.marks(node)?);
        }
    }
    game.board = terms.score(game.board)?;
    game.board.moves = (total > 0).then_some((made, total));
    marks.unwrap_or(set_up_marks).assumed_of(game.board, file)
}

fn mover(property: &Property) -> Option<Player> {
    match &*property.name {
        "B" => Some(Player::Left),
        "W" => Some(Player::Right),
        _ => None,
    }
}

fn is_mark(property: &Property) -> bool {
    MARKS.contains(&&*property.name) || ["TB", "TW"].contains(&&*property.name)
}

struct Game<'a> {
    file: &'a File,
    board: Go,
}

impl Game<'_> {
    /// The points that a property lists, in order.
    fn points(&self, property: &Property) -> Result<Vec<usize>> {
        let values =
            property.values.iter().filter(|value| !value.is_empty()).map(|value| value.to_string());
        let fault = |problem: &str| {
            self.file
                .error(property.place, format!("`{}` {problem}", abridged(property.place.into())))
        };
        let Prop::TB(points) = Prop::new("TB".into(), values.collect()) else {
            return Err(fault("does not name points"));
        };
        let ((rows, columns), mut indices) = (self.board.size(), Vec::new());
        for (y, x) in points.iter().map(|point| (usize::from(point.y), usize::from(point.x))) {
            if y >= rows || x >= columns {
                return Err(fault(&format!("is off the board of {rows} by {columns}")));
            }
            indices.push(y * columns + x);
        }
        indices.sort_unstable();
        Ok(indices)
    }

    /// The points of all the node's properties of that name.
    fn marked(&self, node: &[Property], name: &str) -> Result<Vec<usize>> {
        let named = node.iter().filter(|property| property.name == name);
        Ok(named.map(|property| self.points(property)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// A kind of mark that is only on stones says that they are alive. Any other gives the area to study.
    fn marks<'a>(&self, node: &[Property<'a>]) -> Result<Marks<'a>> {
        let mut marks = Marks {
            territories: [self.marked(node, "TB")?, self.marked(node, "TW")?],
            place: node.iter().find(|property| is_mark(property)).map(|property| property.place),
            ..Marks::default()
        };
        for name in MARKS {
            let points = self.marked(node, name)?;
            if points.iter().any(|&point| self.board.points()[point] == Point::Empty) {
                marks.area.extend(points);
            } else {
                marks.alive.extend(points);
            }
        }
        Ok(marks)
    }

    /// A problem sets up stones of both colours, and marks an area or has a choice of first moves.
    fn is_problem(&self, line: &MainLine, first_move: usize, marks: &Marks) -> bool {
        let is_set_up =
            Player::BOTH.iter().all(|&p| self.board.points().contains(&Point::Stone(p)));
        is_set_up
            && (!marks.area.is_empty() || line.first_fork.is_some_and(|fork| fork <= first_move))
    }

    fn set_up(&mut self, property: &Property) -> Result<()> {
        let stone = match (&*property.name, &property.values[..]) {
            ("AB", _) => Some(Player::Left),
            ("AW", _) => Some(Player::Right),
            ("AE", _) => None,
            ("PL", [colour]) if !colour.is_empty() => {
                self.board.turn = Some(match *colour {
                    "B" | "b" | "1" => Player::Left,
                    "W" | "w" | "2" => Player::Right,
                    _ => {
                        return Err(self
                            .file
                            .error(property.place, "the player to move is B or W"));
                    }
                });
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.points(property)?.into_iter().for_each(|point| self.board.set(point, stone));
        Ok(())
    }

    fn play(&mut self, player: Player, property: &Property) -> Result<()> {
        let (rows, columns) = self.board.size();
        let point = match property.values[..] {
            [""] => None,
            ["tt"] if rows.max(columns) <= 19 => None,
            [point] if !point.contains(':') => self.points(property)?.pop(),
            _ => return Err(self.file.error(property.place, "a move is one point")),
        };
        self.board.replay(player, point).map_err(|error| self.file.error(property.place, error))
    }
}

/// What the marks of one node say.
#[derive(Default)]
struct Marks<'a> {
    alive: Vec<usize>,
    /// Black's and White's.
    territories: [Vec<usize>; 2],
    area: Vec<usize>,
    place: Option<&'a str>,
}

impl Marks<'_> {
    fn assumed_of(self, board: Go, file: &File) -> Result<Go> {
        let assumed = || {
            let mut board = board.with_alive(&self.alive)?;
            board.check_liberties()?;
            for (owner, points) in Player::BOTH.into_iter().zip(&self.territories) {
                board = board.with_territory_of(Some(owner), points)?;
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
}
