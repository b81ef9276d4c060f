//! The pools of graphs and trees have each shape once, and games on paths have the values of plain play.

use hanner::games::colouring::{Rule, colouring};
use hanner::graphs::{Graphs, Trees};
use hanner::rules::{Mark, Ruleset};
use hanner::{Game, Player, Position, Random};
use std::collections::{BTreeSet, HashMap};

/// The least list of edges over all numberings of the vertices.
fn shape(edges: &[[u32; 2]], numbers: &mut Vec<u32>, size: u32) -> BTreeSet<[u32; 2]> {
    if numbers.len() == size as usize {
        let ends = edges.iter().map(|edge| edge.map(|end| numbers[end as usize]));
        return ends.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    }
    let unused: Vec<u32> = (0..size).filter(|number| !numbers.contains(number)).collect();
    let with = |number| {
        numbers.push(number);
        let shape = shape(edges, numbers, size);
        numbers.pop();
        shape
    };
    unused.into_iter().map(with).min().unwrap()
}

#[test]
fn no_two_graphs_have_one_shape() {
    let counts: Vec<usize> = (0..=8).map(|size| Graphs::new(size).unwrap().count()).collect();
    assert_eq!(counts, [1, 1, 2, 4, 11, 34, 156, 1044, 12346]);
    let all = Graphs::new(6).unwrap();
    let shapes: BTreeSet<_> = (0..156).map(|i| shape(&all.edges(i), &mut Vec::new(), 6)).collect();
    assert_eq!(shapes.len(), 156);
}

#[test]
fn no_two_trees_have_one_shape() {
    let counts: Vec<usize> = (0..=14).map(|size| Trees::new(size).unwrap().count()).collect();
    assert_eq!(counts, [0, 1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551, 1301, 3159]);
    for size in [7, 8] {
        let all = Trees::new(size).unwrap();
        let trees: Vec<_> = (0..all.count()).map(|i| all.edges(i)).collect();
        // Each vertex but the first hangs from one earlier vertex.
        for edges in &trees {
            assert!(edges.len() == size - 1 && edges.iter().all(|[a, b]| a < b));
            assert_eq!(
                BTreeSet::from_iter(edges.iter().map(|edge| edge[1])),
                (1..size as u32).collect()
            );
        }
        let shapes: BTreeSet<_> =
            trees.iter().map(|edges| shape(edges, &mut Vec::new(), size as u32)).collect();
        assert_eq!(shapes.len(), trees.len());
    }
}

fn plain_value(position: &Position, known: &mut HashMap<Position, Game>) -> Game {
    let of_region = |region: Position| {
        let value = known.get(&region).copied().unwrap_or_else(|| {
            Game::from_options(|p| {
                Vec::from_iter(region.moves(p).iter().map(|step| plain_value(&step.to, known)))
            })
        });
        *known.entry(region).or_insert(value)
    };
    position.regions().into_iter().map(of_region).sum()
}

#[test]
fn games_on_paths_have_the_values_of_plain_play() {
    let mut random = Random::new(19);
    let kinds = [Mark::Plain, Mark::Owned(Player::Left), Mark::Owned(Player::Right)];
    for case in 0..200 {
        let length = 2 + random.below(18) as u32;
        let mut edges = Vec::from_iter((1..length).map(|vertex| [vertex - 1, vertex]));
        edges.extend(
            (case % 5 == 0).then_some([[30, 31], [31, 32], [32, 30]]).into_iter().flatten(),
        );
        let marked = BTreeSet::from([0, length - 1, random.below(2 * length as usize) as u32]);
        let marks = Vec::from_iter(marked.iter().map(|&vertex| (vertex, kinds[random.below(3)])));
        let position = match case % 4 {
            0 => colouring(Rule::NodeKayles, &edges, &[]).unwrap(),
            _ => colouring(Rule::Col, &edges, &marks).unwrap(),
        };
        let known = &mut HashMap::new();
        let plain = plain_value(&position, known);
        assert_eq!(position.value(), Ok(plain), "{position:?}");
        let by_theorem = position.parts()[0].position.value_by_theorem();
        assert!(by_theorem.is_none_or(|value| value == plain), "{position:?}");
    }
}
