//! All graphs and trees of a size, one of each shape, and the graph6 format.

mod shapes;
mod trees;

use crate::budget;
use crate::error::{Result, undefined};

pub use shapes::Graphs;
pub use trees::Trees;

/// The edges, in order, of a graph in the graph6 format. Its vertices count from 0.
pub fn from_graph6(text: &str) -> Result<Vec<[u32; 2]>> {
    let text = text.trim();
    let text = text.strip_prefix(">>graph6<<").unwrap_or(text);
    if let Some((place, letter)) =
        text.chars().enumerate().find(|(_, letter)| !('?'..='~').contains(letter))
    {
        return undefined(format!(
            "graph6 has only the characters `?` to `~`, but number {} is `{}`",
            place + 1,
            letter.escape_debug()
        ));
    }
    let digits: Vec<u64> = text.bytes().map(|byte| u64::from(byte - b'?')).collect();
    let (size, bits) = match &digits[..] {
        [63, 63, ..] => return undefined("too large: a graph in graph6 may have 258,047 vertices"),
        [63, a, b, c, bits @ ..] => (a << 12 | b << 6 | c, bits),
        [size @ ..63, bits @ ..] => (*size, bits),
        _ => return undefined("this graph6 text ends before its number of vertices"),
    };
    let wanted = (size * size.saturating_sub(1) / 2).div_ceil(6);
    if bits.len() as u64 != wanted {
        return undefined(format!(
            "in graph6, {size} vertices take {wanted} more characters, but this has {}",
            bits.len()
        ));
    }
    budget::reserve::<[u32; 2]>(bits.iter().map(|digit| digit.count_ones() as usize).sum());
    let is_edge = |&(i, _): &(usize, [u32; 2])| bits[i / 6] >> (5 - i % 6) & 1 != 0;
    let mut edges: Vec<_> =
        pairs(size as u32).enumerate().filter(is_edge).map(|(_, edge)| edge).collect();
    edges.sort_unstable();
    Ok(edges)
}

/// All pairs of vertices, by the larger one first.
fn pairs(size: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..size).flat_map(|b| (0..b).map(move |a| [a, b]))
}
