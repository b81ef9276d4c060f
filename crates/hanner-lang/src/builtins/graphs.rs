//! Graphs, as lists of edges.

use crate::error::fail;
use crate::eval::{Builtin, Gives, builtin};
use crate::value::Pool;
use crate::{Result, Value};
use dashu_int::UBig;
use hanner::budget;
use hanner::graphs::{Graphs, Trees, from_graph6};

const EDGES: Gives = Gives::List(&Gives::List(&Gives::Integer));
const MAX_EDGES: usize = 1 << 24;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "path_graph(n)",
        EDGES,
        "The edges of a path on the vertices 0 to `n - 1`. A list of edges shows no vertex that has none, such as that of `path_graph(1)`.",
        ("path_graph(3)", "[[0, 1], [1, 2]]"),
        |call| {
            let n = call.count(0)?;
            listed(n, (1..n).map(|b| [b - 1, b]))
        },
    ),
    builtin(
        "cycle_graph(n)",
        EDGES,
        "The edges of a cycle on three vertices or more.",
        ("cycle_graph(3)", "[[0, 1], [1, 2], [0, 2]]"),
        |call| match call.count(0)? {
            n @ 3.. => listed(n, (1..n).map(|b| [b - 1, b]).chain([[0, n - 1]])),
            _ => fail!("a cycle has at least three vertices"),
        },
    ),
    builtin(
        "grid_graph(rows, columns)",
        EDGES,
        "The edges of a grid, whose vertices are numbered row by row.",
        ("grid_graph(2, 2)", "[[0, 1], [0, 2], [1, 3], [2, 3]]"),
        |call| {
            let (rows, columns) = (call.count(0)?, call.count(1)?);
            let size = rows.saturating_mul(columns);
            let from = |a: usize| {
                [
                    (a % columns + 1 < columns).then_some([a, a + 1]),
                    (a + columns < size).then_some([a, a + columns]),
                ]
            };
            listed(size.saturating_mul(2), (0..size).flat_map(from).flatten())
        },
    ),
    builtin(
        "complete_graph(n)",
        EDGES,
        "The edges between all pairs of `n` vertices.",
        ("complete_graph(3)", "[[0, 1], [0, 2], [1, 2]]"),
        |call| {
            let n = call.count(0)?;
            listed(n.saturating_mul(n) / 2, (0..n).flat_map(|a| (a + 1..n).map(move |b| [a, b])))
        },
    ),
    builtin(
        "graph6(text)",
        EDGES,
        "The edges of a graph in the graph6 format.",
        ("graph6(\"DQc\")", "[[0, 2], [0, 4], [1, 3], [3, 4]]"),
        |call| call.get(0, |text| of_edges(from_graph6(text.as_text()?)?)),
    ),
    builtin(
        "graphs(n)",
        Gives::Pool(&EDGES),
        "The pool of all graphs on the vertices 0 to `n - 1`, one of each shape, those with fewest edges first. Some have vertices with no edge.",
        ("len(graphs(5))", "34"),
        |call| {
            let all = call.get(0, |n| Ok(Graphs::new(n.to_count()?)?))?;
            Ok(pool(all.count(), move |index| all.edges(index)))
        },
    ),
    builtin(
        "trees(n)",
        Gives::Pool(&EDGES),
        "The pool of all trees on `n` vertices, one of each shape.",
        ("trees(4)", "[[[0, 1], [0, 2], [0, 3]], [[0, 1], [0, 2], [2, 3]]]"),
        |call| {
            let all = call.get(0, |n| Ok(Trees::new(n.to_count()?)?))?;
            Ok(pool(all.count(), move |index| all.edges(index)))
        },
    ),
];

/// The edges, of which there are at most `most`.
fn listed(most: usize, edges: impl Iterator<Item = [usize; 2]>) -> Result<Value> {
    if most > MAX_EDGES {
        fail!("too large: a graph may have about {MAX_EDGES} edges");
    }
    budget::reserve::<[Value; 4]>(most);
    Ok(edges.map(Value::from_iter).collect())
}

fn of_edges(edges: Vec<[u32; 2]>) -> Result<Value> {
    listed(edges.len(), edges.into_iter().map(|edge| edge.map(|end| end as usize)))
}

fn pool(count: usize, edges: impl Fn(usize) -> Vec<[u32; 2]> + Send + Sync + 'static) -> Value {
    let item = move |index: UBig| {
        of_edges(edges(index.try_into().expect("it is below the count"))).expect("it is small")
    };
    Pool::from_fn(count.into(), item).into()
}
