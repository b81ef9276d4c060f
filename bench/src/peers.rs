//! The same work, done with the `cgt` crate as its documentation shows, on one thread.

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::{amazons::Amazons, domineering::Domineering, konane::Konane};
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt::total::TotalWrapper;
use std::collections::HashSet;
use std::str::FromStr;

fn next_day(values: &[CanonicalForm]) -> Vec<CanonicalForm> {
    let mut antichains: Vec<Vec<CanonicalForm>> = vec![vec![]];
    for g in values {
        let is_apart = |h: &CanonicalForm| !CanonicalForm::leq(g, h) && !CanonicalForm::leq(h, g);
        let fitting = antichains.iter().filter(|chain| chain.iter().all(is_apart));
        let longer: Vec<_> =
            fitting.map(|chain| chain.iter().chain([g]).cloned().collect()).collect();
        antichains.extend(longer);
    }
    let mut seen = HashSet::new();
    let sides =
        antichains.iter().flat_map(|left| antichains.iter().map(move |right| (left, right)));
    let games =
        sides.map(|(left, right)| CanonicalForm::new_from_moves(left.clone(), right.clone()));
    games.filter(|game| seen.insert(TotalWrapper::new(game.clone()))).collect()
}

pub fn distinct_day_3_sums() -> String {
    let values = (0..=3).fold(Vec::new(), |values, _| next_day(&values));
    let mut sums = HashSet::new();
    for (i, g) in values.iter().enumerate() {
        sums.extend(values[i..].iter().map(|h| TotalWrapper::new(g + h)));
    }
    sums.len().to_string()
}

fn value_of<G: PartizanGame>(position: &G) -> CanonicalForm {
    position.canonical_form(&ParallelTranspositionTable::new())
}

fn parsed<G: FromStr>(board: &str) -> G {
    board.parse().ok().expect("a board")
}

fn empty_board(rows: usize, columns: usize) -> Domineering {
    parsed(&vec![".".repeat(columns); rows].join("|"))
}

pub fn domineering_value(rows: usize, columns: usize) -> String {
    value_of(&empty_board(rows, columns)).to_string()
}

pub fn domineering_temperature(rows: usize, columns: usize) -> String {
    value_of(&empty_board(rows, columns)).temperature().to_string()
}

/// How many 4 by 5 boards have the temperature 7/4.
pub fn hottest_grids() -> String {
    let (table, hottest) = (ParallelTranspositionTable::new(), parsed("7/4"));
    let boards = (0..1 << 20)
        .map(|number| Domineering::new(SmallBitGrid::from_number(5, 4, number).expect("it fits")));
    boards
        .filter(|board: &Domineering| board.canonical_form(&table).temperature() == hottest)
        .count()
        .to_string()
}

/// Values this large print differently in the two programs, so their figures are compared.
fn figures(value: &CanonicalForm) -> String {
    let figures = [value.left_stop(), value.right_stop(), value.mean(), value.temperature()];
    format!("[{}, {}]", figures.map(|figure| figure.to_string()).join(", "), value.birthday())
}

pub fn amazons(board: &str) -> String {
    figures(&value_of::<Amazons>(&parsed(board)))
}

pub fn konane(board: &str) -> String {
    figures(&value_of::<Konane>(&parsed(board)))
}

pub fn snort(edges: &[[usize; 2]]) -> String {
    let vertices = vec![
        VertexKind::Single(VertexColor::Empty);
        edges.iter().flatten().max().map_or(0, |last| last + 1)
    ];
    let edges: Vec<_> =
        edges.iter().map(|&[a, b]| (VertexIndex { index: a }, VertexIndex { index: b })).collect();
    figures(&value_of(&Snort::new(UndirectedGraph::from_edges(&edges, &vertices))))
}
