//! Game trees, with each subgame drawn once.

use super::{
    Anchor, GREEN, INK, Label, Pen, Picture, Point, WHITE, along, colour_of, distance, pen,
};
use crate::error::{Result, undefined};
use crate::loopy::Side;
use crate::scoring::Form;
use crate::{Game, Loopy, Pair, Player, budget};
use rustc_hash::FxHashMap;
use std::hash::Hash;

const MAX_NODES: usize = 200;
/// How far to its player's side an option is drawn.
const LEAN: f64 = 52.0;
/// A node with a longer name is a dot.
const LONGEST_NAME: f64 = 110.0;
const LEVEL: f64 = 64.0;
/// The radius of a pass, and how far a move back bows out.
const LOOP: f64 = 13.0;
const BOW: f64 = 44.0;

/// The canonical form. Below the root, a number with ups and a star is a leaf.
pub fn game_tree(root: Game) -> Result<Picture> {
    side_tree(Side::Short(root))
}

/// The same for a stopper. Any other loopy game shows its two sides.
pub fn loopy_tree(root: Loopy) -> Result<Picture> {
    let [onside, offside] = root.0.0;
    if onside == offside {
        return side_tree(onside);
    }
    Ok(Picture::row([
        side_tree(onside)?.captioned("Onside"),
        side_tree(offside)?.captioned("Offside"),
    ]))
}

fn side_tree(root: Side) -> Result<Picture> {
    let is_leaf =
        |side: Side| side != root && side.as_short().and_then(Game::as_number_up_star).is_some();
    let options = |side: Side, p| if is_leaf(side) { Vec::new() } else { side.options(p) };
    tree(root, options, |side| [Label::formula(|style| Loopy::of(side).to_text(style)), "".into()])
}

/// A scoring game as it is written. A node whose name is long shows its atoms.
pub fn form_tree(root: Form) -> Result<Picture> {
    let names = |form: Form| {
        let atoms = Player::BOTH
            .into_iter()
            .filter_map(|p| Some(format!("{} ends on {}", p.letter(), form.atom(p)?)));
        [Label::formula(|style| form.to_text(style)), atoms.collect::<String>().into()]
    };
    tree(root, |form, p| form.side(p).options().to_vec(), names)
}

/// A subgame, or a bend where an edge passes through a level.
#[derive(Default)]
struct Node {
    name: Option<Label>,
    level: usize,
    x: f64,
    /// Each neighbour, and where this node would like to stand relative to it.
    pulls: Vec<(usize, f64)>,
    /// The room that it needs on each side for a pass, or for a move back.
    margin: f64,
}

/// From where, to where, and whose it is unless both players have it.
type Edge = (usize, usize, Option<Player>);

impl Node {
    fn reach(&self) -> f64 {
        self.name.as_ref().map_or(7.0, |name| name.width().max(10.0) / 2.0 + 12.0) + self.margin
    }

    fn is_dot(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.text.is_empty())
    }

    fn centre(&self) -> Point {
        [self.x, self.level as f64 * LEVEL]
    }

    /// The point just beside it, to the left for -1 and to the right for 1.
    fn flank(&self, side: f64) -> Point {
        let half = self.name.as_ref().map_or(0.0, |name| name.width().max(8.0) / 2.0 + 3.0);
        [self.x + side * half, self.centre()[1]]
    }
}

/// `names` gives a node's name, and what stands for it if that is too long.
fn tree<G: Copy + Eq + Hash>(
    root: G,
    options: impl Fn(G, Player) -> Vec<G>,
    names: impl Fn(G) -> [Label; 2],
) -> Result<Picture> {
    let (mut games, mut numbers, mut edges) =
        (vec![root], FxHashMap::from_iter([(root, 0)]), Vec::new());
    for from in 0.. {
        let Some(&game) = games.get(from) else { break };
        let sides = Pair::from_fn(|p| options(game, p));
        for (p, &option) in
            Player::BOTH.into_iter().flat_map(|p| sides[p].iter().map(move |option| (p, option)))
        {
            let to = *numbers.entry(option).or_insert(games.len());
            games.extend((to == games.len()).then_some(option));
            if games.len() > MAX_NODES {
                return undefined(format!(
                    "too large: a tree can be drawn with at most {MAX_NODES} different subgames"
                ));
            }
            let is_shared = sides[!p].contains(&option);
            edges.extend((!is_shared || p == Player::Left).then_some((
                from,
                to,
                (!is_shared).then_some(p),
            )));
        }
    }
    let name = |(i, &game): (usize, &G)| {
        let [full, short] = names(game);
        Node {
            name: Some(if i == 0 || full.width() < LONGEST_NAME { full } else { short }),
            ..Node::default()
        }
    };
    let mut nodes: Vec<Node> = games.iter().enumerate().map(name).collect();
    let mut returns = Vec::new();
    take_returns(0, &mut Vec::new(), &mut vec![false; nodes.len()], &mut edges, &mut returns);
    while let Some(&(from, to, _)) =
        edges.iter().find(|edge| nodes[edge.1].level <= nodes[edge.0].level)
    {
        budget::spend(edges.len());
        nodes[to].level = nodes[from].level + 1;
    }
    returns.iter().for_each(|&(from, ..)| nodes[from].margin = 2.0 * LOOP);
    let paths: Vec<Vec<usize>> = edges.iter().map(|&edge| route(&mut nodes, edge)).collect();
    arrange(&mut nodes);

    let (mut picture, at) = (Picture::default(), |i: usize| nodes[i].centre());
    let is_dot = |i: usize| nodes[i].is_dot();
    for (path, &(from, to, owner)) in paths.iter().zip(&edges) {
        let mut points: Vec<_> = path.iter().map(|&i| at(i)).collect();
        let last = points.len() - 1;
        for (node, end, next, side) in [(from, 0, 1, 1.0), (to, last, last - 1, -1.0)] {
            points[end][1] += if is_dot(node) { 0.0 } else { side * 9.0 };
            points[end] =
                along(points[end], points[next], 3.0 / distance(points[end], points[next]));
        }
        picture.line(points, pen_of(owner));
    }
    for &edge in &returns {
        let mut points = way_back(&nodes, edge);
        let tip = points.pop().expect("it has an end");
        picture.arrow(points[points.len() - 1], tip, Pen { dash: 0.0, ..pen_of(edge.2) });
        picture.line(points, pen_of(edge.2));
    }
    for (i, name) in nodes.iter().enumerate().filter_map(|(i, node)| Some((i, node.name.clone()?)))
    {
        if is_dot(i) {
            picture.disc(at(i), 4.0, None, INK);
        } else {
            picture.rectangle(name.frame(at(i), Anchor::Middle), None, WHITE);
            picture.text(at(i), Anchor::Middle, name, INK);
        }
    }
    Ok(picture)
}

fn pen_of(owner: Option<Player>) -> Pen {
    let dash = if owner == Some(Player::Right) { 5.0 } else { 0.0 };
    Pen { dash, ..owner.map_or(pen(GREEN, 2.6), |owner| pen(colour_of(owner), 1.6)) }
}

/// Takes out the edges that lead back to the path of a depth-first search. The others form no cycle.
fn take_returns(
    node: usize,
    path: &mut Vec<usize>,
    seen: &mut [bool],
    edges: &mut Vec<Edge>,
    returns: &mut Vec<Edge>,
) {
    budget::spend(edges.len());
    seen[node] = true;
    path.push(node);
    returns.extend(edges.extract_if(.., |edge| edge.0 == node && path.contains(&edge.1)));
    while let Some(&(_, to, _)) = edges.iter().find(|edge| edge.0 == node && !seen[edge.1]) {
        take_returns(to, path, seen, edges, returns);
    }
    path.pop();
}

/// A ring beside its node for a pass, and otherwise a bow up round all that lies between its ends. Its last
/// step has room for an arrow's head.
fn way_back(nodes: &[Node], (from, to, owner): Edge) -> Vec<Point> {
    const STEPS: u8 = 24;
    let shares = (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
    let lean = owner.map_or(1.0, |owner| owner.sign(-1.0));
    let gap = nodes[from].x - nodes[to].x;
    let side = if gap.abs() < LEAN / 2.0 { lean } else { gap.signum() };
    let (start, end) = (nodes[from].flank(side), nodes[to].flank(side));
    let (start, end, [out, back]) = if from == to {
        let ring = |dy: f64| [start[0] + side * 3.0 * LOOP, start[1] + dy * 2.0 * LOOP];
        ([start[0], start[1] + 4.0], [end[0], end[1] - 4.0], [ring(1.0), ring(-1.0)])
    } else {
        let between =
            nodes.iter().filter(|own| (nodes[to].level..=nodes[from].level).contains(&own.level));
        let is_near = |own: &&Node| side * (own.x - nodes[from].x) < 2.0 * LEAN;
        let edge =
            between.filter(is_near).map(|own| side * own.flank(side)[0]).fold(f64::MIN, f64::max);
        let x = side * (edge + BOW);
        (start, end, [[x, start[1]], [x, end[1]]])
    };
    let point = |share: f64| {
        let [a, b, c] = [(start, out), (out, back), (back, end)].map(|(a, b)| along(a, b, share));
        along(along(a, b, share), along(b, c, share), share)
    };
    let mut points: Vec<Point> = shares.map(point).collect();
    let head = points.iter().rposition(|&point| distance(point, end) > 9.0).unwrap_or(0);
    points.truncate(head + 1);
    points.push(end);
    points
}

/// The nodes that an edge passes through, one on each level. Left's lean left, and Right's right.
fn route(nodes: &mut Vec<Node>, (from, to, owner): Edge) -> Vec<usize> {
    let mut path = vec![from];
    for level in nodes[from].level + 1..nodes[to].level {
        budget::tick();
        path.push(nodes.len());
        nodes.push(Node { level, ..Node::default() });
    }
    path.push(to);
    for (step, pair) in path.windows(2).enumerate() {
        let lean = match owner {
            Some(p) if step == 0 => p.sign(-LEAN),
            _ => 0.0,
        };
        nodes[pair[1]].pulls.push((pair[0], lean));
        nodes[pair[0]].pulls.push((pair[1], -lean));
    }
    path
}

/// Moves each level's nodes towards their neighbours and then apart, first from above alone.
fn arrange(nodes: &mut [Node]) {
    let mut levels = vec![Vec::new(); nodes.iter().map(|node| node.level + 1).max().unwrap_or(0)];
    nodes.iter().enumerate().for_each(|(i, node)| levels[node.level].push(i));
    let reaches: Vec<f64> = nodes.iter().map(Node::reach).collect();
    for round in 0..24 {
        for level in &mut levels {
            for &i in level.iter() {
                budget::spend(nodes[i].pulls.len());
                let pulls = nodes[i]
                    .pulls
                    .iter()
                    .filter(|pull| round > 0 || nodes[pull.0].level < nodes[i].level);
                let (sum, count) = pulls.fold((0.0, 0.0), |(sum, count), pull| {
                    (sum + nodes[pull.0].x + pull.1, count + 1.0)
                });
                nodes[i].x = sum / f64::max(count, 1.0);
            }
            level.sort_by(|&a, &b| nodes[a].x.total_cmp(&nodes[b].x));
            // The mean of pushing everything rightwards and pushing it leftwards keeps the gaps too.
            let pushed = |order: &mut dyn Iterator<Item = &usize>, sign: f64| {
                let push = |edge: &mut f64, &i: &usize| {
                    let x = (sign * nodes[i].x).max(*edge + reaches[i]);
                    *edge = x + reaches[i];
                    Some(sign * x)
                };
                order.scan(f64::NEG_INFINITY, push).collect::<Vec<f64>>()
            };
            let (rightwards, leftwards) =
                (pushed(&mut level.iter(), 1.0), pushed(&mut level.iter().rev(), -1.0));
            for ((&i, right), left) in level.iter().zip(rightwards).zip(leftwards.into_iter().rev())
            {
                nodes[i].x = (left + right) / 2.0;
            }
        }
    }
}
