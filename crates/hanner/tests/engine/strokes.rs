//! Moves as they are named and drawn.

use hanner::games::{amazons::amazons, domineering::cram, heaps, konane::konane, octal::Octal};
use hanner::rules::board::Cells;
use hanner::rules::{Diagram, Ruleset, Square, Stroke};
use hanner::{Player, Position, draw};

fn names(position: &Position) -> Vec<String> {
    position.moves(Player::Left).iter().map(|step| position.move_name(step)).collect()
}

#[test]
fn names_come_from_strokes() {
    let cells = |text| Cells::parse(text, "xo.#").unwrap();
    assert_eq!(names(&cram(&cells("..|.#"))), ["a2-a1", "a2-b2"]);
    assert_eq!(names(&konane(&cells("xo.o."))), ["a1-c1", "a1-e1"]);
    assert_eq!(names(&amazons(&cells("x.."))), ["a1-b1/a1", "a1-b1/c1", "a1-c1/a1", "a1-c1/b1"]);
    let kayles = heaps::heaps(Octal::from_code("0.77").unwrap(), &[3, 1]);
    assert_eq!(names(&kayles), ["3 to 2", "3 to 1+1", "3 to 1", "1 to 0"]);
}

/// A user's game with a diagram and names of its own, but no strokes: fill a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Fill(Vec<char>);

impl Ruleset for Fill {
    fn moves(&self, _: Player) -> Vec<Fill> {
        let filled = |i: usize| Fill([&self.0[..i], &['x'], &self.0[i + 1..]].concat());
        (0..self.0.len()).filter(|&i| self.0[i] == '.').map(filled).collect()
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Grid(vec![self.0.clone()]))
    }

    fn move_name(&self, _: &Fill) -> String {
        "a1-c1".into()
    }
}

#[test]
fn a_picture_marks_what_a_move_does_whatever_it_is_called() {
    let position = Position::new(Fill(vec!['#', '.', '#']));
    let moves = position.moves(Player::Left);
    assert_eq!(position.strokes(&moves[0]), [Stroke::Place(Square { column: 1, rank: 1 })]);
    let svg = |moves| draw::position(&position, Player::Left, moves).unwrap().to_svg();
    assert_eq!([svg(&[]), svg(&moves)].map(|svg| svg.matches("<circle").count()), [0, 1]);
}
