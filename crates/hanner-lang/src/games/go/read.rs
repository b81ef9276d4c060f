//! Go positions from SGF.

use super::marks::{Marks, is_mark, points};
use super::terms::Terms;
use crate::Result;
use crate::error::fail;
use crate::load::file::File;
use crate::load::sgf::{self, MainLine, Node, Property};
use hanner::games::go::{Go, Hindsight, Point};
use hanner::{Player, budget};

/// The position after so many moves of the main line, or so many before its end if that is negative. By default a problem is at its set-up, and a game at its end.
pub(super) fn read(file: &File, start: usize, wanted: Option<isize>) -> Result<Go> {
    let line = sgf::main_line(file, start)?;
    let terms = Terms { file, nodes: &line.nodes };
    let mut game = Game { file, board: terms.empty_board()? };
    let total = line.nodes.iter().flatten().filter(|property| mover(property).is_some()).count();
    let from_start =
        |moves: isize| usize::try_from(moves).unwrap_or(total.saturating_add_signed(moves));
    let (mut wanted, mut made, mut rest) = (wanted.map(from_start), 0, &line.nodes[..0]);
    if wanted.is_some_and(|wanted| wanted > total) {
        fail!("the main line of {} has only {total} moves", file.name());
    }
    // Marks on the set-up describe the problem. Those on a move last only until the next.
    let (mut set_up_marks, mut marks, mut is_problem) = (Marks::default(), None, false);
    for (i, node) in line.nodes.iter().enumerate() {
        budget::spend(game.board.points().len());
        let mut moves = node.iter().filter_map(|property| Some((mover(property)?, property)));
        let (step, is_marked) = (moves.next(), node.iter().any(is_mark));
        if let Some((_, second)) = moves.next() {
            return Err(file.error(second.place, "a node holds one move; a `;` is missing"));
        }
        node.iter().try_for_each(|property| game.set_up(property))?;
        if is_marked && (i == 0 || made == 0 && step.is_none()) {
            set_up_marks = Marks::of(file, &game.board, node)?;
        }
        if let Some((player, property)) = step {
            if made == 0 && game.is_problem(&line, i, &set_up_marks) {
                is_problem = true;
                wanted.get_or_insert(0);
            }
            if wanted == Some(made) {
                (game.board.turn, rest) = (Some(player), &line.nodes[i..]);
                break;
            }
            game.play(player, property)?;
            (made, marks) = (made + 1, None);
        }
        if is_marked && made > 0 {
            marks = Some(Marks::of(file, &game.board, node)?);
        }
    }
    game.board = terms.score(game.board)?;
    game.board.moves = (total > 0).then_some((made, total));
    let marks = marks.unwrap_or(set_up_marks);
    if total > 0 && !is_problem {
        let result = terms.all("RE").next().map(|(result, _)| result.to_owned());
        let mut hindsight = Hindsight { result, ..game.hindsight(rest) };
        if rest.is_empty() {
            hindsight.marked = marks.territory();
        }
        game.board.hindsight = Some(hindsight.into());
    }
    marks.assumed_of(game.board, file)
}

pub(super) fn mover(property: &Property) -> Option<Player> {
    match &*property.name {
        "B" => Some(Player::Left),
        "W" => Some(Player::Right),
        _ => None,
    }
}

struct Game<'a> {
    file: &'a File,
    board: Go,
}

impl Game<'_> {
    /// How the game goes on in these nodes, up to any set-up or fault. Those are no reason to refuse this position.
    fn hindsight(&self, nodes: &[Node]) -> Hindsight {
        let (mut game, mut hindsight) =
            (Game { file: self.file, board: self.board.clone() }, Hindsight::default());
        for (i, node) in nodes.iter().enumerate() {
            budget::spend(game.board.points().len());
            if i > 0 && node.iter().any(|property| ["AB", "AW", "AE"].contains(&&*property.name)) {
                break;
            }
            if let Some((player, property)) =
                node.iter().find_map(|property| Some((mover(property)?, property)))
            {
                let Ok(point) = game.play(player, property) else { break };
                hindsight.later.push((player, point));
                hindsight.marked = None;
            }
            let marked =
                Marks::of(self.file, &game.board, node).ok().and_then(|marks| marks.territory());
            hindsight.marked = marked.or(hindsight.marked);
        }
        hindsight
    }

    /// A problem sets up stones of both colours, and marks an area or has a choice of first moves.
    fn is_problem(&self, line: &MainLine, first_move: usize, marks: &Marks) -> bool {
        let is_set_up =
            Player::BOTH.iter().all(|&p| self.board.points().contains(&Point::Stone(p)));
        is_set_up && (marks.has_area() || line.first_fork.is_some_and(|fork| fork <= first_move))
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
        points(self.file, &self.board, property)?
            .into_iter()
            .for_each(|point| self.board.set(point, stone));
        Ok(())
    }

    /// Makes a move, and gives its point.
    fn play(&mut self, player: Player, property: &Property) -> Result<Option<usize>> {
        let (rows, columns) = self.board.size();
        let point = match property.values[..] {
            [""] => None,
            ["tt"] if rows.max(columns) <= 19 => None,
            [point] if !point.contains(':') => points(self.file, &self.board, property)?.pop(),
            _ => return Err(self.file.error(property.place, "a move is one point")),
        };
        self.board.replay(player, point).map_err(|error| self.file.error(property.place, error))?;
        Ok(point)
    }
}
