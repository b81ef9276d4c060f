//! The games that Hanner knows: a file or a folder for each.

pub mod adjacency;
pub mod amazons;
pub mod backsliding;
pub mod boxes;
pub mod clobber;
pub mod coins;
pub mod colouring;
pub mod domineering;
pub mod fox_and_geese;
pub mod go;
pub mod hackenbush;
pub mod heaps;
pub mod konane;
pub mod nogo;
pub mod octal;
pub mod partizan_subtraction;
pub mod rewriting;
pub mod switching;
pub mod toads_and_frogs;

/// The position in which nobody can move. The value 0 is not one, as it has forgotten its moves.
pub fn empty() -> crate::Position {
    heaps::nim(&[])
}
