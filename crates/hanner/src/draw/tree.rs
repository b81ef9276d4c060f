//! Game trees, with each subgame drawn once.

use super::{Anchor, GREEN, INK, Label, Pen, Picture, WHITE, along, colour_of, distance, pen};
use crate::error::{Result, undefined};
use crate::scoring::Form;
use crate::{Game, Pair, Player, budget};
use rustc_hash::FxHashMap;
use std::hash::Hash;

const MAX_NODES: usize = 200;
/// How far to its player's side an option is drawn.
const LEAN: f64 = 52.0;
/// A node with a longer name is a dot.
const LONGEST_NAME: f64 = 110.0;
const LEVEL: f64 = 64.0;

/// The canonical form. Below the root, a number with ups and a star is a leaf.
pub fn game_tree(root: Game) -> Result<Picture> {
    let is_leaf = |game: Game| game != root && game.as_number_up_star().is_some();
    let options = |game: Game, p| if is_leaf(game) { Vec::new() } else { game.options(p).to_vec() };
    tree(root, options, |game| [Label::formula(|style| game.to_text(style)), "".into()])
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
}

impl Node {
    fn reach(&self) -> f64 {
        self.name.as_ref().map_or(7.0, |name| name.width().max(10.0) / 2.0 + 12.0)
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
    while let Some(&(from, to, _)) =
        edges.iter().find(|edge| nodes[edge.1].level <= nodes[edge.0].level)
    {
        budget::spend(edges.len());
        nodes[to].level = nodes[from].level + 1;
    }
    let paths: Vec<Vec<usize>> = edges.iter().map(|&edge| route(&mut nodes, edge)).collect();
    arrange(&mut nodes);

    let (mut picture, at) =
        (Picture::default(), |i: usize| [nodes[i].x, nodes[i].level as f64 * LEVEL]);
    let is_dot = |i: usize| nodes[i].name.as_ref().is_some_and(|name| name.text.is_empty());
    for (path, &(from, to, owner)) in paths.iter().zip(&edges) {
        let mut points: Vec<_> = path.iter().map(|&i| at(i)).collect();
        let last = points.len() - 1;
        for (node, end, next, side) in [(from, 0, 1, 1.0), (to, last, last - 1, -1.0)] {
            points[end][1] += if is_dot(node) { 0.0 } else { side * 9.0 };
            points[end] =
                along(points[end], points[next], 3.0 / distance(points[end], points[next]));
        }
        let dash = if owner == Some(Player::Right) { 5.0 } else { 0.0 };
        picture.line(
            points,
            Pen {
                dash,
                ..pen(owner.map_or(GREEN, colour_of), if owner.is_some() { 1.6 } else { 2.6 })
            },
        );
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

/// The nodes that an edge passes through, one on each level. Left's lean left, and Right's right.
fn route(nodes: &mut Vec<Node>, (from, to, owner): (usize, usize, Option<Player>)) -> Vec<usize> {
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
