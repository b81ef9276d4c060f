//! Games on graphs.

use super::{
    Anchor, Colour, FAINT, GREEN, GREY, INK, Label, Pen, Picture, Point, Shape, WHITE, along,
    colour_of, distance, pen, tint_of,
};
use crate::error::{Result, undefined};
use crate::rules::{Mark, Stroke};
use crate::{Player, budget};
use rustc_hash::FxHashMap;

const MAX_VERTICES: usize = 400;
const EDGE: f64 = 58.0;
const MARKED: Colour = Colour(0xffe08a);

pub(super) fn graph(
    vertices: &[(u32, Mark)],
    edges: &[(u32, u32, Mark)],
    is_grounded: bool,
    strokes: &[Stroke],
    mover: Player,
) -> Result<Picture> {
    if vertices.len() > MAX_VERTICES {
        return undefined(format!(
            "too large: a graph can be drawn with at most {MAX_VERTICES} vertices"
        ));
    }
    let index = |label: u32| {
        vertices.iter().position(|vertex| vertex.0 == label).expect("an edge's ends are vertices")
    };
    let mut neighbours = vec![Vec::new(); vertices.len()];
    for (a, b) in edges.iter().map(|edge| (index(edge.0), index(edge.1))) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let places = if is_grounded { standing(&neighbours) } else { spread(&neighbours) };
    let (mut picture, mut drawn, mut feet) =
        (Picture::default(), FxHashMap::default(), vec![-24.0, 24.0]);
    for &(a, b, mark) in edges {
        let (low, high) = (index(a.min(b)), index(a.max(b)));
        let twins: &mut u32 = drawn.entry((low, high)).or_default();
        let (mut from, to, twin) =
            (places[low], places[high], std::mem::replace(twins, *twins + 1));
        let mut bend = f64::from(twin.div_ceil(2)) * if twin % 2 == 0 { 26.0 } else { -26.0 };
        if is_grounded && low == 0 && high != 0 {
            (from, bend) = ([to[0] + bend, 0.0], 0.0);
            feet.extend([from[0] - 24.0, from[0] + 24.0]);
        } else if places.iter().any(|&other| {
            other != from
                && other != to
                && distance(from, other) + distance(other, to) < distance(from, to) + 2.0
        }) {
            bend += 44.0;
        }
        let path = curve(from, to, bend, twin);
        if strokes.contains(&Stroke::Edge(a, b, mark)) {
            picture.line(path.clone(), pen(MARKED, 11.0));
        }
        picture.line(
            path,
            match mark {
                Mark::Owned(Player::Left) => pen(colour_of(Player::Left), 3.0),
                Mark::Owned(Player::Right) => {
                    Pen { dash: 6.0, ..pen(colour_of(Player::Right), 3.0) }
                }
                Mark::Shared => pen(GREEN, 4.5),
                _ => pen(GREY, 1.6),
            },
        );
    }
    if is_grounded {
        let left = feet.iter().copied().fold(0.0, f64::min);
        let right = feet.iter().copied().fold(0.0, f64::max);
        picture.line([[left, 1.5], [right, 1.5]], pen(INK, 2.0));
    }
    for (&(label, mark), &place) in vertices.iter().zip(&places).skip(usize::from(is_grounded)) {
        let text = Label::from(label.to_string()).small();
        let radius = (text.width() / 2.0 + 3.0).max(9.5);
        if strokes.contains(&Stroke::Vertex(label)) {
            picture.add(Shape::Circle(
                place,
                radius + 4.0,
                Some(pen(colour_of(mover), 2.0)),
                Some(MARKED),
            ));
        }
        let (width, fill) = match mark {
            Mark::Plain => (1.0, WHITE),
            Mark::Owned(owner) => (1.0, tint_of(owner)),
            Mark::Shared => (3.0, WHITE),
            Mark::Closed => (1.0, FAINT),
        };
        picture.disc(place, radius, Some(pen(INK, width)), fill);
        picture.text(place, Anchor::Middle, text, INK);
    }
    Ok(picture)
}

/// An edge that bows to one side, or a loop, of which this is number `twin`.
fn curve(from: Point, to: Point, bend: f64, twin: u32) -> Vec<Point> {
    let steps = (0..=20).map(|step| f64::from(step) / 20.0);
    if from == to {
        let radius = 14.0 + 7.0 * f64::from(twin);
        let round = |turn: f64| (turn * std::f64::consts::TAU + 2.356).sin_cos();
        return steps
            .map(round)
            .map(|(sin, cos)| [from[0] + radius * (0.707 + cos), from[1] + radius * (sin - 0.707)])
            .collect();
    }
    let (middle, length) = (along(from, to, 0.5), distance(from, to));
    let pull = [
        middle[0] + bend * (to[1] - from[1]) / length,
        middle[1] - bend * (to[0] - from[0]) / length,
    ];
    if bend == 0.0 {
        vec![from, to]
    } else {
        steps.map(|t| along(along(from, pull, t), along(pull, to, t), t)).collect()
    }
}

/// The vertices in the order in which a search from `start` reaches them, each with its parent and its distance.
fn reached(neighbours: &[Vec<usize>], start: usize) -> Vec<(usize, usize, f64)> {
    let (mut found, mut seen) = (vec![(start, start, 0.0)], vec![false; neighbours.len()]);
    seen[start] = true;
    for next in 0.. {
        let Some(&(vertex, _, far)) = found.get(next) else { break };
        budget::spend(neighbours[vertex].len());
        let new =
            neighbours[vertex].iter().filter(|&&other| !std::mem::replace(&mut seen[other], true));
        found.extend(new.map(|&other| (other, vertex, far + 1.0)));
    }
    found
}

/// Each vertex as high as it is far from the ground, over the middle of what it carries.
fn standing(neighbours: &[Vec<usize>]) -> Vec<Point> {
    let (order, mut widths) = (reached(neighbours, 0), vec![0.0_f64; neighbours.len()]);
    for &(vertex, parent, _) in order[1..].iter().rev() {
        widths[vertex] = widths[vertex].max(EDGE);
        widths[parent] += widths[vertex];
    }
    let (mut places, mut free) =
        (vec![[0.0; 2]; neighbours.len()], vec![-widths[0] / 2.0; neighbours.len()]);
    for &(vertex, parent, height) in &order[1..] {
        (free[vertex], free[parent]) = (free[parent], free[parent] + widths[vertex]);
        places[vertex] = [free[vertex] + widths[vertex] / 2.0, -height * EDGE * 0.9];
    }
    places
}

/// Vertices as far apart as they are in the graph, as nearly as the plane allows (stress majorisation).
fn spread(neighbours: &[Vec<usize>]) -> Vec<Point> {
    let count = neighbours.len();
    let mut wanted = vec![vec![(count as f64).sqrt() + 1.0; count]; count];
    (0..count).for_each(|a| {
        reached(neighbours, a).into_iter().for_each(|(b, _, far)| wanted[a][b] = far)
    });
    let farthest = |from: &dyn Fn(usize) -> f64| {
        (0..count).max_by(|&a, &b| from(a).total_cmp(&from(b))).unwrap_or(0)
    };
    // Distances from vertices at the rim give a start that is seldom folded.
    let west = farthest(&|i| wanted[0][i]);
    let east = farthest(&|i| wanted[west][i]);
    let north = farthest(&|i| wanted[west][i].min(wanted[east][i]));
    let start = |i: usize| {
        [wanted[west][i] - wanted[east][i], wanted[north][i] + 0.3 * (i as f64 * 2.4).sin()]
            .map(|x| x * EDGE / 2.0)
    };
    let mut places: Vec<Point> = (0..count).map(start).collect();
    for a in (0..count).cycle().take(if count > 1 { 120 * count } else { 0 }) {
        budget::spend(count);
        let (mut sum, mut weights) = ([0.0; 2], 0.0);
        for b in (0..count).filter(|&b| b != a) {
            let (weight, length) = (
                wanted[a][b].powi(-2),
                wanted[a][b]
                    * EDGE
                    * (1.0 + neighbours[a].len().max(neighbours[b].len()) as f64 / 10.0),
            );
            let ideal =
                along(places[b], places[a], length / distance(places[a], places[b]).max(0.01));
            (sum, weights) = ([0, 1].map(|i| sum[i] + weight * ideal[i]), weights + weight);
        }
        places[a] = sum.map(|x| x / weights);
    }
    places
}
