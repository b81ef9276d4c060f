//! How a board of empty and blocked cells is written.

use crate::rules::board::{Bits, Board, Look};
use crate::rules::{Argument, Call};

pub(super) fn of(name: &'static str) -> Look<1> {
    Look { name, planes: ['.'], absent: '#' }
}

/// A whole rectangle is written by its size.
pub(super) fn call<B: Bits>(name: &'static str, board: &Board<B, 1>) -> Call {
    let (rows, columns) = board.size();
    if board.cells().count() < rows * columns {
        return of(name).call(board);
    }
    Call::new(name, [rows, columns].map(|length| Argument::Count(length.into())))
}
