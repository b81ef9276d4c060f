//! A quiet position as a graph with a bit for each chain, so that all that follow it are subsets.
//!
//! A move opens a chain, and what follows is forced up to one choice: to take it all, or to
//! double-deal. So a search only ever meets quiet positions, and never looks at a board.

use super::board::{Board, Cell, Start};
use super::strings::Chain;
use crate::budget;
use crate::rules::board::Bits;
use crate::solver;
use crate::table::packed::{KEY_BITS, Table};
use parking_lot::RwLock;
use std::sync::Arc;

const GROUND: u8 = u8::MAX;
const NO_EDGE: u8 = u8::MAX;

/// A set of edges under each of the board's symmetries, the identity first. Vector instructions compare
/// signed words, and no set has the top bit.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Images([i64; 8]);

impl Images {
    #[inline(always)]
    pub(super) fn edges(&self) -> u64 {
        self.0[0].cast_unsigned()
    }

    /// The same for all symmetric positions.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let [a, b, c, d, e, f, g, h] = self.0;
        a.min(e).min(c.min(g)).min(b.min(f).min(d.min(h))).cast_unsigned()
    }

    #[inline(always)]
    fn toggled(&self, other: &Images) -> Images {
        let mut images = Images::default();
        for i in 0..8 {
            images.0[i] = self.0[i] ^ other.0[i];
        }
        images
    }
}

/// A chain of the position that the graph was made for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    ends: [u8; 2],
    coins: u8,
    is_loop: bool,
}

/// A move, with the captures that follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Opening {
    /// The edges that go.
    pub(super) cut: u64,
    /// The boxes that the opponent takes or declines.
    pub(super) given: i32,
    /// What a double-deal would leave, or 0. A chain of two is cut in the middle, and allows none.
    pub(super) handout: i32,
}

pub(super) struct Graph {
    edges: Vec<Edge>,
    images: Vec<Images>,
    /// The edges of each junction.
    junctions: Vec<u64>,
    /// The edges that hold coins.
    laden: u64,
    /// The edges that the next one can stand for, such as the two border lines of a corner.
    twins: u64,
    /// For each board, its width and the edge of each cell.
    boards: Vec<(usize, Vec<u8>)>,
    pub(super) scores: Table,
    pub(super) nimbers: Table,
}

/// How far a line is from the middle of the board, along its longer side and across it.
fn offsets(board: &Board, line: usize) -> (usize, usize) {
    let ((y, x), (rows, columns)) = (board.place(line), board.size());
    let (y, x) = (y.abs_diff(rows), x.abs_diff(columns));
    if rows > columns { (y, x) } else { (x, y) }
}

/// Lower for lines near the middle, and for those that cut an oblong in two.
pub(super) fn remoteness(board: &Board, line: usize) -> usize {
    let ((along, across), (rows, columns)) = (offsets(board, line), board.size());
    along * along * if rows == columns { 1 } else { 5 } + across * across
}

/// Lower for lines that a search should try sooner: it cuts a square in four, and then works outwards.
/// That the order never changes matters most, as different lines of play then meet.
fn rank(board: &Board, line: usize) -> (bool, usize, usize) {
    let ((along, across), (rows, columns)) = (offsets(board, line), board.size());
    let cuts = rows == columns && rows % 2 == 0 && along * across == 0;
    (!cuts, remoteness(board, line), line)
}

/// The chains of a quiet board. One that returns to its junction is cut in two, so that an edge has two ends.
fn edges_of(board: &Board) -> Vec<Chain> {
    let chains = board.chains(|coin| board.degree(coin) == 2);
    let returning =
        chains.iter().filter(|chain| chain.ends[0].is_some() && chain.ends[0] == chain.ends[1]);
    let halfway: Vec<usize> = returning.map(|chain| board.beside(chain.lines[1])[0]).collect();
    board.chains(|coin| board.degree(coin) == 2 && !halfway.contains(&coin))
}

/// The graphs that were made last, the newest first.
type Recent = RwLock<Vec<Arc<Graph>>>;
const KEPT_GRAPHS: usize = 4;
/// A board with no more lines has one graph for all its positions.
pub(super) const SHARED_LINES: usize = 48;

impl Graph {
    /// A graph that has these quiet boards as a subset, and that subset. Recent graphs are used
    /// again for their tables.
    pub(super) fn of(boards: &[Board]) -> (Arc<Graph>, u64) {
        let find = |graph: &Arc<Graph>| graph.subset(boards).map(|edges| (graph.clone(), edges));
        if let Some(found) =
            solver::look_into(|recent: &Recent| recent.read().iter().find_map(find))
        {
            return found;
        }

        let graph = Arc::new(match boards {
            [only] if only.lines().len() <= SHARED_LINES => {
                let (rows, columns) = only.size();
                Graph::new(
                    &[Board::new(rows, columns, Start::Empty).expect("it is a board's size")],
                )
            }
            _ => Graph::new(boards),
        });
        let recent = solver::shared::<Recent>();
        let mut recent = recent.write();
        recent.truncate(KEPT_GRAPHS - 1);
        recent.insert(0, graph.clone());
        find(&graph).expect("it was made for them")
    }

    fn new(boards: &[Board]) -> Graph {
        let (mut junctions, mut found) = (Vec::new(), Vec::new());
        for (number, board) in boards.iter().enumerate() {
            for chain in edges_of(board) {
                let mut ends = chain.ends.map(|end| {
                    let Some(end) = end else { return GROUND };
                    junctions.iter().position(|&known| known == (number, end)).unwrap_or_else(
                        || {
                            junctions.push((number, end));
                            junctions.len() - 1
                        },
                    ) as u8
                });
                ends.sort_unstable();
                let edge = Edge { ends, coins: chain.length() as u8, is_loop: chain.is_loop };
                let rank = chain.lines.iter().map(|&line| rank(board, line)).min();
                found.push((rank, edge, number, chain.lines));
            }
        }
        if found.len() > KEY_BITS as usize {
            budget::too_large(format!(
                "Dots and Boxes can be solved with at most {KEY_BITS} open lines, counting a chain as one, and this has {}",
                found.len()
            ));
        }
        for i in 0..found.len() {
            let twins = found.iter().filter(|other| other.1 == found[i].1);
            found[i].0 = twins.map(|other| other.0).max().flatten();
        }
        found.sort();
        let edges: Vec<Edge> = found.iter().map(|found| found.1).collect();
        let such = |test: &dyn Fn(usize) -> bool| {
            u64::of((0..edges.len()).filter(|&i| test(i)).map(|i| i as u32))
        };
        let mut graph = Graph {
            images: (0..edges.len()).map(|i| Images([1 << i; 8])).collect(),
            junctions: (0..junctions.len())
                .map(|j| such(&|i| edges[i].ends.contains(&(j as u8))))
                .collect(),
            laden: such(&|i| edges[i].coins > 0),
            twins: such(&|i| edges.get(i + 1) == Some(&edges[i])),
            boards: boards
                .iter()
                .map(|board| (board.width, vec![NO_EDGE; board.cells.len()]))
                .collect(),
            scores: Table::for_keys(edges.len() as u32),
            nimbers: Table::for_keys(edges.len() as u32),
            edges,
        };
        for (i, (.., number, lines)) in (0..).zip(&found) {
            lines.iter().for_each(|&line| graph.boards[*number].1[line] = i);
        }
        if let [only] = boards {
            (1..8).for_each(|symmetry| _ = graph.add_symmetry(only, symmetry));
        }
        graph
    }

    /// `None` if it does not take each edge to an edge.
    fn add_symmetry(&mut self, board: &Board, symmetry: usize) -> Option<()> {
        let ((rows, columns), edge_of) = (board.size(), &self.boards[0].1);
        let mut targets = vec![NO_EDGE; self.edges.len()];
        for line in board.open_lines() {
            let (y, x) = board.place(line);
            let y = if symmetry & 1 > 0 { 2 * rows - y } else { y };
            let x = if symmetry & 2 > 0 { 2 * columns - x } else { x };
            let (y, x) = if symmetry & 4 > 0 && rows == columns { (x, y) } else { (y, x) };
            let (target, known) =
                (edge_of[y * board.width + x], &mut targets[usize::from(edge_of[line])]);
            *known = (target != NO_EDGE && [NO_EDGE, target].contains(known)).then_some(target)?;
        }
        // Twins keep their order, so that the highest is always the first to go.
        let first = |edge: usize| self.edges.iter().position(|&other| other == self.edges[edge]);
        for (i, target) in targets.into_iter().enumerate() {
            self.images[i].0[symmetry] = 1 << (first(target.into())? + i - first(i)?);
        }
        Some(())
    }

    fn subset(&self, boards: &[Board]) -> Option<u64> {
        let (mut open, mut drawn) = (0, 0);
        (boards.len() == self.boards.len()).then_some(())?;
        for (board, (width, edge_of)) in boards.iter().zip(&self.boards) {
            (board.width == *width && board.cells.len() == edge_of.len()).then_some(())?;
            for line in board.lines() {
                let edges = if board.cells[line] == Cell::Open { &mut open } else { &mut drawn };
                *edges |= 1_u64 << edge_of[line].min(63);
            }
        }
        (open & (drawn | 1 << 63) == 0).then_some(open)
    }

    /// For each board, its width and which of its cells are open lines, four to a digit.
    pub(super) fn name(&self, edges: u64) -> String {
        let mut name = String::from("boxes");
        for (width, edge_of) in &self.boards {
            name += &format!(" {width}:{}:", edge_of.len());
            let is_open = |edge: &u8| u32::from(*edge != NO_EDGE && edges.has((*edge).into()));
            let digit =
                |cells: &[u8]| cells.iter().fold(0, |digit, edge| 2 * digit + is_open(edge));
            name.extend(edge_of.chunks(4).filter_map(|cells| char::from_digit(digit(cells), 16)));
        }
        name
    }

    pub(super) fn coins(&self, edges: u64) -> i32 {
        let inner = (edges & self.laden).members().map(|i| i32::from(self.edges[i as usize].coins));
        inner.sum::<i32>() + self.junctions.iter().filter(|&own| own & edges != 0).count() as i32
    }

    /// The images with `cut` taken out, or put in.
    #[inline(always)]
    pub(super) fn toggled(&self, mut images: Images, mut cut: u64) -> Images {
        while cut != 0 {
            images = images.toggled(&self.images[cut.trailing_zeros() as usize]);
            cut &= cut - 1;
        }
        images
    }

    /// The edges that share a junction with these.
    #[inline]
    pub(super) fn spread(&self, edges: u64) -> u64 {
        let mut reached = edges;
        for own in &self.junctions {
            if own & edges != 0 {
                reached |= own;
            }
        }
        reached
    }

    /// Gives the moves worth trying in a quiet subset.
    #[inline(always)]
    pub(super) fn openings(&self, edges: u64, mut each: impl FnMut(Opening)) {
        let mut in_chains = self.laden;
        for strings in self.junctions.iter().map(|own| own & edges) {
            if strings.count() == 2 {
                in_chains |= strings;
            }
        }
        let worth_trying = edges & !(self.twins & edges >> 1);
        let (mut plain, mut rest) = (worth_trying & !in_chains, worth_trying & in_chains);
        while plain != 0 {
            each(Opening { cut: plain & plain.wrapping_neg(), given: 0, handout: 0 });
            plain &= plain - 1;
        }
        // The best of each kind of loose chain or loop, and the set of the kinds that there are.
        let (mut loose, mut kinds) = ([Opening::default(); 4], 0_u64);
        while rest != 0 {
            let (opening, chain, is_loose) = self.follow(edges, rest & rest.wrapping_neg());
            rest &= !chain;
            if !is_loose {
                each(opening);
                continue;
            }
            // One more coin in a loose chain or loop changes the score by at most 1, and costs 1
            // more to open. So the shortest is best, and an endgame of them is a short recurrence.
            let kind = if opening.handout == 4 { 0 } else { opening.given.min(3) as u32 };
            if !kinds.has(kind) || opening.given < loose[kind as usize].given {
                (loose[kind as usize], kinds) = (opening, kinds | 1 << kind);
            }
        }
        for kind in kinds.members() {
            each(loose[kind as usize]);
        }
    }

    /// The move that cuts `first`, the edges of its chain, and whether that touches no junction.
    #[inline(always)]
    fn follow(&self, edges: u64, first: u64) -> (Opening, u64, bool) {
        let Edge { ends, coins, mut is_loop } = self.edges[first.trailing_zeros() as usize];
        let (mut cut, mut given, mut chain, mut is_loose) = (first, i32::from(coins), None, true);
        for mut junction in ends {
            while !is_loop && let Some(own) = self.junctions.get(usize::from(junction)) {
                let onward = own & edges & !cut;
                if onward & onward.wrapping_sub(1) != 0 {
                    is_loose = false;
                    break;
                }
                (given, is_loop) = (given + 1, onward == 0);
                if !is_loop {
                    // A chain that returns to a junction of three brings down the chain beyond it.
                    chain = chain.or(((own & edges).count() == 3).then_some(cut));
                    let next = self.edges[onward.trailing_zeros() as usize];
                    (cut, given) = (cut | onward, given + i32::from(next.coins));
                    junction ^= next.ends[0] ^ next.ends[1];
                }
            }
            // It has come round to the other end of `first`.
            if chain.is_some() {
                break;
            }
        }
        let handout = if is_loop { 4 } else { 2 * i32::from(given > 2) };
        (Opening { cut, given, handout }, chain.unwrap_or(cut), is_loose)
    }
}
