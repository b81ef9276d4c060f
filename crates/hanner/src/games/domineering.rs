//! Domineering, in which Left lays dominoes upright and Right flat, and Cram, in which both may do either.

use crate::rules::board::{Bits, Board, Cells, Look, with_bits};
use crate::rules::{Argument, Call, Diagram, Ruleset, Signed, Stroke};
use crate::{Game, Player, Position};

/// The empty cells of a board of Domineering, or of Cram if `CRAM`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dominoes<B, const CRAM: bool>(Board<B, 1>);

/// The letters of a board: empty and blocked.
pub const LETTERS: &str = ".#";
/// With no more empty cells, a region is valued sooner than searched.
const SMALL: usize = 10;

/// A position of Domineering.
pub fn domineering(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Dominoes::<B, false>::new(cells)))
}

/// A position of Cram.
pub fn cram(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Dominoes::<B, true>::new(cells)))
}

/// The Domineering board whose cell number i, counted row by row, is blocked if bit i of the
/// little-endian `blocked` is set. The size must have passed [`Cells::check_size`].
pub fn numbered_grid(rows: usize, columns: usize, blocked: &[u64]) -> Position {
    let (height, width) = (rows as u32, columns as u32);
    with_bits!(rows * (columns + 1), B => {
        let blocked = blocked.iter().rev().fold(B::default(), |bits, &word| bits.up(64).or(&B::from_word(word)));
        let row = |row: u32| B::below(width).without(&blocked.down(row * width)).up(row * (width + 1));
        let empty = (0..height).fold(B::default(), |empty, i| empty.or(&row(i)));
        Position::new(Dominoes::<B, false>(Board::new(height, width, [empty])))
    })
}

/// The first cells of as many disjoint dominoes as fit, each reaching `step` further.
#[inline]
fn packed<B: Bits>(cells: &B, step: u32) -> B {
    let starts = cells.and(&cells.down(step));
    let mut chosen = starts.without(&starts.up(step));
    // Each line's first domino is repeated along it, twice as far each time.
    let (mut room, mut distance) = (starts.without(&chosen), 2 * step);
    loop {
        // Two rounds fill the lines of most boards, so the processor can foresee the exit.
        for _ in 0..2 {
            chosen = chosen.or(&room.and(&chosen.up(distance)));
            room = room.and(&room.up(distance));
            distance *= 2;
        }
        if room.is_empty() {
            return chosen;
        }
    }
}

/// The cells that have a neighbour `step` before or after them.
#[inline]
fn paired<B: Bits>(cells: &B, step: u32) -> B {
    cells.and(&cells.up(step).or(&cells.down(step)))
}

impl<B: Bits, const CRAM: bool> Dominoes<B, CRAM> {
    const LOOK: Look<1> =
        Look { name: if CRAM { "cram" } else { "domineering" }, planes: ['.'], absent: '#' };

    fn new(cells: &Cells) -> Self {
        Dominoes(Self::LOOK.board(cells))
    }

    fn empty(&self) -> &B {
        &self.0.planes[0]
    }

    /// How far `player`'s dominoes reach, and the opponent's.
    fn reach(&self, player: Player) -> (u32, u32) {
        player.orient(self.0.stride(), 1)
    }

    /// The boards with a domino from each of `starts`, reaching `step` further.
    #[inline]
    fn laid(&self, starts: B, step: u32) -> Vec<Self> {
        let (domino, mut boards) = (B::of([0, step]), Vec::with_capacity(starts.count() as usize));
        boards.extend(
            starts
                .members()
                .map(|cell| Dominoes(self.0.with([self.empty().without(&domino.up(cell))]))),
        );
        boards
    }

    /// Disjoint 2 by 2 squares, none beside another, with a wall along one side. A domino laid on
    /// the open side makes a safe one by the wall. They come in pairs, of which the opponent can
    /// spoil only one. Gives their cells, and the number of pairs.
    fn shelters(&self, free: &B, (along, across): (u32, u32)) -> (B, u32) {
        let (dominoes, empty) = (free.and(&free.down(along)), self.empty());
        let occupied = empty.or(&empty.down(along));
        let open_on_both_sides = occupied.up(across).and(&occupied.down(2 * across));
        let mut corners = dominoes.and(&dominoes.down(across)).without(&open_on_both_sides);
        let square = B::of([0, along, across, along + across]);
        let (mut cells, mut paired_cells, mut count) = (B::default(), B::default(), 0);
        while let Some(corner) = corners.first() {
            let taken = square.up(corner);
            let near =
                taken.or(&taken.up(across)).or(&taken.down(across)).or(&taken.down(2 * across));
            corners = corners.without(&near.or(&near.down(along)));
            (cells, count) = (cells.or(&taken), count + 1);
            if count % 2 == 0 {
                paired_cells = cells.clone();
            }
        }
        (paired_cells, count / 2)
    }

    /// The moves that `player` is sure of, moving second, less the most that the opponent can then make.
    ///
    /// The player marks out disjoint dominoes. The opponent cannot touch the *safe* ones. One
    /// move spoils a shelter, or one of the *lone* dominoes, or two of the *crowded* ones that lie
    /// side by side. The player answers each time by taking another of the same kind.
    fn reserved_lead(&self, player: Player) -> i64 {
        let (along, across) = self.reach(player);
        let covered = |starts: &B| starts.or(&starts.up(along));
        let exposed = paired(self.empty(), across);
        let safe = packed(&self.empty().without(&exposed), along);
        let free = self.empty().without(&covered(&safe));
        let (sheltered, pairs) = self.shelters(&free, (along, across));
        let open = packed(&free.without(&sheltered), along);
        let beside = |cells: &B| {
            let neighbours = cells.up(across).or(&cells.down(across));
            open.and(&neighbours.or(&neighbours.down(along)))
        };
        // The move that spoils a shelter may spoil a domino beside it too.
        let at_risk = beside(&sheltered);
        let crowded = beside(&covered(&open)).or(&at_risk);
        let counts = |starts: &B| {
            let lost = at_risk.and(starts).count().min(pairs);
            (crowded.and(starts).count() - lost, open.without(&crowded).and(starts).count())
        };
        let ((crowded, lone), (crowded_exposed, lone_exposed)) =
            (counts(&open), counts(&exposed.and(&exposed.down(along))));
        // What is left over of both kinds makes one more move between them.
        let moves = crowded / 3 + lone / 2 + u32::from(crowded % 3 > 0 && lone % 2 > 0);
        // Each of those moves takes a cell from the opponent, and the fully exposed ones two.
        let denied = 4 * pairs + moves + crowded_exposed / 3 + lone_exposed / 2;
        let replies = ((exposed.count() - denied) / 2).min(packed(self.empty(), across).count());
        i64::from(safe.count() + 2 * pairs + moves) - i64::from(replies)
    }

    /// The most moves that `player` could make, plus those that the opponent cannot prevent.
    fn mobility(&self, player: Player) -> i64 {
        let (along, across) = self.reach(player);
        let private = self.empty().without(&paired(self.empty(), across));
        i64::from(packed(self.empty(), along).count() + packed(&private, along).count())
    }
}

impl<B: Bits, const CRAM: bool> Ruleset for Dominoes<B, CRAM> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (along, across) = self.reach(player);
        let all = |step| self.laid(self.empty().and(&self.empty().down(step)), step);
        let mut moves = all(along);
        if CRAM {
            moves.append(&mut all(across));
        }
        moves
    }

    /// Of three cells at the end of a line, the last is of no use to the mover once the middle one
    /// is gone. If the first is of no use to the opponent, it is the better one to leave.
    fn good_moves(&self, player: Player) -> Vec<Self> {
        if CRAM {
            return self.moves(player);
        }
        let (empty, (along, across)) = (self.empty(), self.reach(player));
        let (starts, private) =
            (empty.and(&empty.down(along)), empty.without(&paired(empty, across)));
        let second = starts.and(&starts.without(&starts.up(along)).up(along));
        let good = starts.without(&second.and(&private.down(along)));
        let last_but_one = good.without(&starts.down(along)).down(along);
        self.laid(good.without(&last_but_one.and(&private)), along)
    }

    #[inline]
    fn split(&self, mut region: impl FnMut(Self)) {
        let usable = paired(self.empty(), 1).or(&paired(self.empty(), self.0.stride()));
        usable.pieces(|cells| self.0.spread(cells), |cells| region(Dominoes(self.0.with([cells]))));
    }

    #[inline]
    fn normalised(&self) -> Signed<Self> {
        let image = self.0.least_image();
        Signed { position: Dominoes(image.position), negated: image.negated && !CRAM }
    }

    fn is_impartial(&self) -> bool {
        CRAM
    }

    /// Where only one player can ever move, the value is the count of that player's moves.
    fn value_by_theorem(&self) -> Option<Game> {
        if CRAM {
            return None;
        }
        let is_alone = |&p: &Player| paired(self.empty(), self.reach(p).1).is_empty();
        let alone = Player::BOTH.into_iter().find(is_alone)?;
        Some(Game::from(alone.sign(i64::from(packed(self.empty(), self.reach(alone).0).count()))))
    }

    fn size(&self) -> usize {
        self.empty().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    fn lead(&self, player: Player) -> Option<i64> {
        (!CRAM).then(|| self.reserved_lead(player))
    }

    fn promise(&self, player: Player) -> Option<i64> {
        (!CRAM).then(|| self.mobility(player) - self.mobility(!player))
    }

    fn call(&self) -> Call {
        let (rows, columns) = self.0.size();
        if self.empty().count() < rows * columns {
            return Self::LOOK.call(&self.0);
        }
        Call::new(Self::LOOK.name, [rows, columns].map(|length| Argument::Count(length.into())))
    }

    fn diagram(&self) -> Option<Diagram> {
        Self::LOOK.diagram(&self.0)
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        Self::LOOK.strokes(&self.0, &after.0)
    }
}
