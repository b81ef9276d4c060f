//! Go endgames. Black is Left, and a score is territory plus prisoners, or else area.
//!
//! ```
//! use hanner::games::go::Go;
//!
//! let corridor = Go::parse("XXXXX/O...X/XXXXX")?;
//! assert_eq!(corridor.solved()?.value()?.chill().to_string(), "5/4");
//! # Ok::<(), hanner::Error>(())
//! ```

mod area;
mod assumptions;
mod chart;
mod ending;
mod figures;
mod hindsight;
mod interval;
mod ko;
mod komaster;
mod picture;
mod playouts;
mod proposal;
mod reading;
mod region;
mod review;
mod scoring;
mod seki;
mod solved;
mod state;
mod survey;

use crate::error::{Error, Result, undefined};
use crate::rules::board::{Bits, Cells, Wide};
use crate::{Number, Pair, Player};
use state::State;
use std::ops::Neg;
use std::sync::Arc;

pub use chart::chart;
pub use hindsight::Hindsight;
pub use interval::Interval;
pub use ko::Ko;
pub use picture::picture;
pub use reading::{Kind, Reading};
pub use region::{Bounds, Solution};
pub use review::{Loss, Play, Verdict};
pub use scoring::Scoring;
pub use solved::Solved;
pub use survey::Region;

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Point {
    /// Nothing.
    Empty,
    /// A stone that may be captured.
    Stone(Player),
    /// A stone that is alive whatever happens.
    Immortal(Player),
    /// It is out of play, with the dead stone on it if there is one.
    Aside(Option<Player>),
    /// It is taken as this player's, and stands in for an immortal stone. A dead stone may lie on it.
    Wall(Player, Option<Player>),
}

impl Point {
    /// The colour of the stone, of whatever kind.
    pub fn stone(self) -> Option<Player> {
        match self {
            Point::Empty => None,
            Point::Stone(player) | Point::Immortal(player) => Some(player),
            Point::Aside(stone) | Point::Wall(_, stone) => stone,
        }
    }

    /// Whether a stone may come or go here.
    pub fn is_in_play(self) -> bool {
        matches!(self, Point::Empty | Point::Stone(_))
    }

    /// The player whose stones are immortal if they touch it.
    fn anchor(self) -> Option<Player> {
        if let Point::Immortal(player) | Point::Wall(player, _) = self {
            Some(player)
        } else {
            None
        }
    }

    fn letter(self) -> char {
        match self {
            Point::Empty => '.',
            Point::Stone(Player::Left) => 'x',
            Point::Stone(Player::Right) => 'o',
            Point::Immortal(Player::Left) => 'X',
            Point::Immortal(Player::Right) => 'O',
            Point::Aside(_) => '#',
            Point::Wall(Player::Left, _) => '+',
            Point::Wall(Player::Right, _) => '-',
        }
    }
}

/// The letters of a diagram.
pub const LETTERS: &str = ".xoXO#";

/// The same with Black's assumed walls and White's. In a file these signs are more often a frame.
const ALL_LETTERS: &str = ".xoXO#+-";

/// The letters of its columns.
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// `Black` or `White`.
pub fn colour(player: Player) -> &'static str {
    if player == Player::Left { "Black" } else { "White" }
}

/// A column's name: `A` to `Z` without `I`, then `AA`.
pub fn column_name(column: usize) -> String {
    let last = char::from(COLUMNS.as_bytes()[column % COLUMNS.len()]);
    if column < COLUMNS.len() {
        last.into()
    } else {
        format!("{}{last}", column_name(column / COLUMNS.len() - 1))
    }
}

fn union(sets: impl IntoIterator<Item = Wide>) -> Wide {
    sets.into_iter().fold(Wide::default(), |all, set| all.or(&set))
}

/// A board. Its points are numbered row by row from the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Go {
    columns: usize,
    points: Vec<Point>,
    /// What Black is ahead apart from the regions: komi, territory that is set aside, and
    /// prisoners or, by area, the stones on the board.
    pub score: Number,
    scoring: Scoring,
    /// Who is to move, if a record tells.
    pub turn: Option<Player>,
    /// How many moves of its record are made, and how many there are.
    pub moves: Option<(usize, usize)>,
    /// Where a lone stone has just been taken. Whether that is a ko depends on what is immortal.
    just_taken: Vec<usize>,
    /// What has been taken on trust, in sentences.
    pub assumptions: Vec<String>,
    /// How its game went on, and what the user says of that.
    pub hindsight: Option<Arc<Hindsight>>,
    /// Who wins every ko. With nobody, a figure must be the same for both.
    pub komaster: Option<Player>,
}

impl Neg for Go {
    type Output = Go;

    fn neg(self) -> Go {
        let other = |point: &Point| match *point {
            Point::Empty => Point::Empty,
            Point::Stone(player) => Point::Stone(!player),
            Point::Immortal(player) => Point::Immortal(!player),
            Point::Aside(stone) => Point::Aside(stone.map(|player| !player)),
            Point::Wall(owner, stone) => Point::Wall(!owner, stone.map(|player| !player)),
        };
        let exchanged = |note: &String| format!("Before the colours were exchanged: {note}");
        Go {
            points: self.points.iter().map(other).collect(),
            score: -&self.score,
            turn: self.turn.map(|player| !player),
            moves: None,
            hindsight: None,
            komaster: self.komaster.map(|player| !player),
            assumptions: self.assumptions.iter().map(exchanged).collect(),
            ..self
        }
    }
}

impl Go {
    fn of(columns: usize, points: Vec<Point>) -> Go {
        Go {
            columns,
            points,
            score: Number::ZERO,
            scoring: Scoring::Territory,
            turn: None,
            moves: None,
            just_taken: Vec::new(),
            assumptions: Vec::new(),
            hindsight: None,
            komaster: None,
        }
    }

    /// An empty board.
    pub fn empty(rows: usize, columns: usize) -> Result<Go> {
        Go::from_cells(&Cells::filled(rows, columns, '.')?)
    }

    /// Reads a diagram, in which `X` and `O` are immortal, `+` and `-` are assumed walls, and `#` is out of play.
    pub fn parse(text: &str) -> Result<Go> {
        Go::from_cells(&Cells::parse(text, ALL_LETTERS)?)
    }

    /// The board with these [`LETTERS`].
    pub fn from_cells(cells: &Cells) -> Result<Go> {
        if cells.rows() == 0 {
            return undefined("a board needs at least one point");
        }
        let stones = Player::BOTH
            .into_iter()
            .flat_map(|p| [Point::Stone(p), Point::Immortal(p), Point::Wall(p, None)]);
        let kinds: Vec<Point> = stones.chain([Point::Aside(None)]).collect();
        let point = |(_, letter)| {
            kinds.iter().copied().find(|kind| kind.letter() == letter).unwrap_or(Point::Empty)
        };
        let board = Go::of(cells.columns(), cells.iter().map(point).collect());
        board.check_liberties().map(|()| board)
    }

    /// An error if a stone has no liberty.
    pub fn check_liberties(&self) -> Result<()> {
        let state = self.state();
        let smothered = state.smothered(Player::Left).or(&state.smothered(Player::Right));
        self.members(&smothered).next().map_or(Ok(()), |point| {
            let problem = format!("the stone at {} has no liberty", self.name(point));
            Err(Error::Board {
                row: point / self.columns + 1,
                column: point % self.columns + 1,
                problem,
            })
        })
    }

    /// The rows and the columns.
    pub fn size(&self) -> (usize, usize) {
        (self.points.len() / self.columns, self.columns)
    }

    /// What stands on each point.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Sets up a point, with no regard to the rules.
    pub fn set(&mut self, point: usize, stone: Option<Player>) {
        self.points[point] = stone.map_or(Point::Empty, Point::Stone);
        self.just_taken.clear();
    }

    /// Makes a point a wall of `owner`'s, or else takes it out of play. The score stays.
    pub fn withdraw(&mut self, point: usize, owner: Option<Player>) {
        let stone = self.points[point].stone();
        self.points[point] = owner.map_or(Point::Aside(stone), |owner| Point::Wall(owner, stone));
    }

    /// Whether any wall is assumed.
    pub fn has_walls(&self) -> bool {
        self.points.iter().any(|point| matches!(point, Point::Wall(..)))
    }

    /// A point's name, such as `D4`.
    pub fn name(&self, point: usize) -> String {
        format!("{}{}", column_name(point % self.columns), self.size().0 - point / self.columns)
    }

    /// The names of these points, with spaces between them.
    pub fn names(&self, points: &[usize]) -> String {
        points.iter().map(|&point| self.name(point)).collect::<Vec<_>>().join(" ")
    }

    /// The points that a text such as `C3 D4` or `A1:D4` names.
    pub fn named(&self, text: &str) -> Result<Vec<usize>> {
        let (rows, columns) = self.size();
        let place = |name: &str| {
            let (letters, digits) =
                name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            let row =
                digits.parse().ok().filter(|&row| row > 0).and_then(|row| rows.checked_sub(row));
            row.zip((0..columns).find(|&x| column_name(x).eq_ignore_ascii_case(letters))).ok_or_else(|| {
                let last = self.name(columns - 1);
                Error::Undefined(format!("`{}` is no point of this board, which goes from A1 to {last} and has no column I", name.escape_debug()))
            })
        };
        let mut is_named = vec![false; self.points.len()];
        for word in text.split([',', ';', ' ', '\n']).filter(|word| !word.is_empty()) {
            let (from, to) = word.split_once([':', '-']).unwrap_or((word, word));
            let ((y1, x1), (y2, x2)) = (place(from)?, place(to)?);
            crate::budget::spend(rows + columns);
            (y1.min(y2)..=y1.max(y2))
                .for_each(|y| is_named[y * columns..][x1.min(x2)..=x1.max(x2)].fill(true));
        }
        Ok((0..is_named.len()).filter(|&point| is_named[point]).collect())
    }

    fn bits(&self, points: impl IntoIterator<Item = usize>) -> Wide {
        Wide::of(points.into_iter().map(|point| self.bit(point)))
    }

    fn bit(&self, point: usize) -> u32 {
        (point + point / self.columns) as u32
    }

    fn members(&self, bits: &Wide) -> impl Iterator<Item = usize> + use<> {
        let stride = self.columns + 1;
        bits.members().map(move |bit| bit as usize - bit as usize / stride)
    }

    fn such(&self, test: impl Fn(Point) -> bool) -> Wide {
        self.bits((0..self.points.len()).filter(|&i| test(self.points[i])))
    }

    fn vacant(&self) -> Wide {
        self.such(|point| point == Point::Empty)
    }

    fn walls(&self, owner: Player) -> Wide {
        self.such(|point| matches!(point, Point::Wall(own, _) if own == owner))
    }

    fn state(&self) -> State<Wide> {
        let mut state = State {
            area: self.such(Point::is_in_play),
            stones: Pair::from_fn(|p| self.such(|point| point == Point::Stone(p))),
            walls: Pair::default(),
            stride: self.columns as u32 + 1,
        };
        state.walls =
            Pair::from_fn(|p| state.spread(&self.such(|point| point.anchor() == Some(p))));
        state
    }

    /// The whole board as one area, in which to follow chains and empty points.
    fn plane(&self) -> State<Wide> {
        State { area: self.bits(0..self.points.len()), ..self.state() }
    }

    /// The stones of `player` that stand, immortal or not.
    fn standing(&self, player: Player) -> Wide {
        self.such(|point| point == Point::Stone(player) || point == Point::Immortal(player))
    }

    /// Each region.
    fn states(&self) -> Vec<State<Wide>> {
        let mut states = Vec::new();
        self.state().settled().split(|state| states.push(state));
        states
    }

    /// Takes on the stones of `state`. Those that it has taken out of play are immortal.
    fn adopt(&mut self, state: &State<Wide>) {
        for (i, point) in self.points.iter_mut().enumerate() {
            let bit = (i + i / self.columns) as u32;
            if let Point::Stone(player) = *point
                && !state.stones[player].has(bit)
            {
                *point = if state.area.has(bit) { Point::Empty } else { Point::Immortal(player) };
            }
        }
    }

    /// The same board, with every stone that is immortal marked so.
    pub fn settled(&self) -> Go {
        let mut board = self.clone();
        board.adopt(&self.state().settled());
        board
    }

    /// Makes a move of a record, in which nothing is immortal and suicide is allowed. `None` is a pass.
    pub fn replay(&mut self, player: Player, point: Option<usize>) -> Result<()> {
        (self.turn, self.moves, self.hindsight) = (Some(!player), None, None);
        self.just_taken.clear();
        let Some(point) = point else { return Ok(()) };
        if self.points[point] != Point::Empty {
            return undefined(format!(
                "{} plays at {}, where a stone stands",
                colour(player),
                self.name(point)
            ));
        }
        let (mut state, stone) = (self.state(), self.bits([point]));
        // A set-up may have walls with no liberty, which a move elsewhere does not take.
        for p in Player::BOTH {
            state.walls[p] = state.walls[p].or(&state.smothered(p));
        }
        let before = state.stones[!player].clone();
        let (taken, lost) = (state.place(player, &stone), state.remove_smothered(player));
        self.score += &player.sign(Number::from(self.scoring.gain(taken) - i64::from(lost)));
        if taken == 1 {
            self.just_taken.extend(self.members(&before.without(&state.stones[!player])));
        }
        self.points[point] = Point::Stone(player);
        self.adopt(&state);
        Ok(())
    }

    /// The board after a move, or a pass for `None`. `None` if the move is not legal.
    pub fn after(&self, player: Player, point: Option<usize>) -> Option<Go> {
        let mut board = self.settled();
        if let Some(point) = point {
            if self.points[point] != Point::Empty || self.is_banned(player, point) {
                return None;
            }
            board.state().after(player, &self.bits([point]))?;
        }
        board.replay(player, point).ok()?;
        Some(Go { turn: self.turn.map(|_| !player), ..board.settled() })
    }

    /// The two boards as one, with a column that is out of play between them.
    pub fn beside(&self, other: &Go) -> Result<Go> {
        if self.scoring != other.scoring {
            return undefined("one board is scored by territory and the other by area");
        }
        let (rows, columns) = (self.size().0.max(other.size().0), self.columns + 1 + other.columns);
        Cells::check_size(rows, columns)?;
        let mut sum = Go::of(columns, vec![Point::Aside(None); rows * columns]);
        for (board, left) in [(self, 0), (other, self.columns + 1)] {
            let top = rows - board.size().0;
            let moved = |i: usize| (top + i / board.columns) * columns + left + i % board.columns;
            for (i, &point) in board.points.iter().enumerate() {
                sum.points[moved(i)] = point;
            }
            sum.just_taken.extend(board.just_taken.iter().map(|&point| moved(point)));
        }
        let start = column_name(self.columns + 1);
        let shifted = |note: &String| format!("With column {start} as A: {note}");
        sum.assumptions = self.assumptions.clone();
        sum.assumptions.extend(other.assumptions.iter().map(shifted));
        Ok(Go {
            score: &self.score + &other.score,
            scoring: self.scoring,
            komaster: self.komaster,
            ..sum
        })
    }

    /// Whether the two have the same regions, kos and score, whatever led to them.
    pub fn plays_like(&self, other: &Go) -> bool {
        (&self.score, self.scoring) == (&other.score, other.scoring)
            && self.state().settled() == other.state().settled()
            && self.kos() == other.kos()
    }

    /// The diagram on one line, as [`parse`](Self::parse) reads it.
    pub fn to_line(&self) -> String {
        let row = |row: &[Point]| row.iter().map(|point| point.letter()).collect::<String>();
        self.points.chunks(self.columns).map(row).collect::<Vec<_>>().join("/")
    }

    /// The board for a person, with coordinates.
    pub fn to_text(&self) -> String {
        let rows = self
            .points
            .chunks(self.columns)
            .map(|row| row.iter().map(|point| point.letter()).collect());
        crate::rules::grid_text(&rows.collect::<Vec<_>>(), column_name)
    }
}
