//! One tree of each shape. A tree is rooted at its centroid, which makes its shape that of a rooted one.

use crate::budget;
use crate::error::{Result, undefined};

const MAX_VERTICES: u32 = 24;

/// All trees on some vertices.
#[derive(Debug)]
pub struct Trees {
    /// For each, a walk round it: 1 for a step down to a new vertex, the root first, and 0 for one back.
    codes: Vec<u64>,
}

fn size(code: u64) -> u32 {
    code.count_ones()
}

/// Adds each way to finish the walk `so_far` with subtrees of `total` vertices, from `rooted` and in order.
fn forests(rooted: &[u64], total: u32, so_far: u64, found: &mut Vec<u64>) {
    budget::tick();
    if total == 0 {
        return found.push(so_far << 1);
    }
    for (i, &tree) in rooted.iter().enumerate().take_while(|(_, tree)| size(**tree) <= total) {
        forests(&rooted[..=i], total - size(tree), so_far << (2 * size(tree)) | tree, found);
    }
}

impl Trees {
    /// Those on `vertices` vertices.
    pub fn new(vertices: usize) -> Result<Trees> {
        let Some(vertices) = u32::try_from(vertices).ok().filter(|&n| n <= MAX_VERTICES) else {
            return undefined(format!(
                "too large: all trees can be listed up to {MAX_VERTICES} vertices"
            ));
        };
        let (mut rooted, mut codes) = (Vec::new(), Vec::new());
        for size in 1..=vertices / 2 {
            forests(&rooted.clone(), size - 1, 1, &mut rooted);
        }
        let (small, halves) =
            rooted.split_at(rooted.partition_point(|&tree| 2 * size(tree) < vertices));
        if vertices > 0 {
            forests(small, vertices - 1, 1, &mut codes);
        }
        // The others have two centroids, with an edge between them.
        for (i, first) in halves.iter().enumerate() {
            budget::spend(i);
            codes.extend(halves[..=i].iter().map(|second| (first >> 1 << vertices | second) << 1));
        }
        Ok(Trees { codes })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.codes.len()
    }

    /// The edges of one of them, in order.
    pub fn edges(&self, index: usize) -> Vec<[u32; 2]> {
        let (code, mut path, mut edges) = (self.codes[index], vec![0], Vec::new());
        for step in (1..2 * size(code) - 1).rev() {
            if code >> step & 1 == 0 {
                path.pop();
                continue;
            }
            let vertex = edges.len() as u32 + 1;
            edges.push([path[path.len() - 1], vertex]);
            path.push(vertex);
        }
        edges.sort_unstable();
        edges
    }
}
