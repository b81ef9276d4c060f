//! Empty cells as one player sees them, and how many moves that player is sure of.

use crate::rules::board::Bits;

/// The first cells of as many disjoint dominoes as fit, each reaching `step` further.
#[inline(always)]
fn packed<B: Bits>(cells: &B, step: u32) -> B {
    let starts = cells.and(&cells.down(step));
    let mut chosen = starts.without(&starts.up(step));
    if step == 1 && B::LAST < u128::BITS {
        // A carry clears the lines that begin at an even place.
        const EVEN: u128 = u128::MAX / 3;
        let (starts, firsts) = (starts.low_bits(), chosen.low_bits());
        let in_odd_lines = starts.wrapping_add(firsts & EVEN);
        let chosen = starts & (in_odd_lines ^ EVEN);
        return B::from_word((chosen >> 64) as u64).up(64).or(&B::from_word(chosen as u64));
    }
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

#[inline(always)]
fn count<B: Bits>(cells: &B) -> i32 {
    cells.count() as i32
}

/// The empty cells, with the step along the player's dominoes and the step across them.
pub(super) struct Lines<'a, B> {
    pub(super) empty: &'a B,
    pub(super) along: u32,
    pub(super) across: u32,
}

/// What each move takes from the players' room, by the first cell of its domino.
pub(super) struct Losses<B> {
    /// Where it leaves an odd number of cells on both sides, and so costs two dominoes, not one.
    own: B,
    /// For each of its cells, where the opponent's line has none to spare.
    opponent: [B; 2],
}

impl<B: Bits> Losses<B> {
    /// The opponent's loss less the player's.
    #[inline(always)]
    pub(super) fn balance(&self, start: u32) -> i32 {
        let at = |cells: &B| i32::from(cells.has(start));
        at(&self.opponent[0]) + at(&self.opponent[1]) - 1 - at(&self.own)
    }
}

/// Disjoint areas that a player marks out. The opponent cannot touch a safe domino, and one move of
/// his spoils a shelter, an extension, a lone domino, or two crowded ones. The player answers each time
/// by taking another of the same kind.
#[derive(Default)]
struct Reserve {
    safe: i32,
    /// Squares of four with a wall along one side. A domino on the open side makes a safe one by the wall.
    shelters: i32,
    /// Other dominoes that lie beside one of them or a shelter, and those that do not.
    crowded: Dominoes,
    lone: Dominoes,
    /// Cells that continue a safe domino, by whether filling one takes 1, 2 or 3 from the opponent.
    extensions: [i32; 3],
    /// Cells that the opponent could use now, less those that the player is sure to take from him.
    exposed: i32,
}

#[derive(Default)]
struct Dominoes {
    all: i32,
    /// Those of whose cells the opponent could use both.
    exposed: i32,
}

impl Dominoes {
    /// Lays one, and tells how many cells that takes from the opponent.
    #[inline(always)]
    fn lay(&mut self) -> i32 {
        let both = i32::from(self.exposed > 0);
        (self.all, self.exposed) = (self.all - 1, self.exposed - both);
        1 + both
    }
}

impl Reserve {
    /// The player's first move. It is best spent on a kind that does not pair off. `room` is the
    /// most dominoes that the opponent could lay.
    #[inline(always)]
    fn open(&mut self, room: &mut i32) {
        let Reserve { shelters, crowded, lone, extensions, .. } = self;
        let odd_extension = (0..3).rev().find(|&i| extensions[i] % 2 == 1);
        let has_odd_domino = crowded.all % 3 > 0 || lone.all % 2 == 1;
        let has_only_shelters = crowded.all + lone.all == 0 && odd_extension.is_none();
        if *shelters % 2 == 1 || *shelters > 0 && has_only_shelters {
            *shelters -= 1;
            (self.safe, self.exposed, *room) = (self.safe + 2, self.exposed - 4, *room - 2);
        } else if !has_odd_domino && let Some(i) = odd_extension {
            extensions[i] -= 1;
            self.exposed -= i as i32 + 1;
        } else if crowded.all % 3 > 0 || crowded.all > 0 && lone.all % 2 == 0 {
            (self.safe, self.exposed) = (self.safe + 1, self.exposed - crowded.lay());
        } else if lone.all > 0 {
            (self.safe, self.exposed) = (self.safe + 1, self.exposed - lone.lay());
        }
    }

    /// The player's moves less the opponent's, when the opponent starts.
    #[inline(always)]
    fn lead(mut self, room: i32) -> i32 {
        // A shelter with no partner is only two dominoes side by side.
        let odd = self.shelters % 2;
        let (shelters, lone) = (self.shelters - odd, self.lone);
        (self.crowded.all, self.crowded.exposed) =
            (self.crowded.all + 2 * odd, self.crowded.exposed + 2 * odd);
        // What is left over of both kinds makes one more move. What is left of one gains the first extension.
        let (spare_crowded, spare_lone) = (self.crowded.all % 3 > 0, lone.all % 2 == 1);
        let moves = self.crowded.all / 3 + lone.all / 2 + i32::from(spare_crowded && spare_lone);
        let (mut worthy, mut denied) = (i32::from(spare_crowded != spare_lone), 0);
        for count in self.extensions.into_iter().rev() {
            worthy += count;
            denied += worthy / 2;
        }
        denied += 2 * shelters + moves + self.crowded.exposed / 3 + lone.exposed / 2;
        self.safe + shelters + moves - (room - shelters).min((self.exposed - denied) / 2)
    }
}

impl<B: Bits> Lines<'_, B> {
    /// The same cells as the opponent sees them.
    #[inline(always)]
    pub(super) fn turned(&self) -> Self {
        Lines { empty: self.empty, along: self.across, across: self.along }
    }

    #[inline(always)]
    fn beside(&self, cells: &B) -> B {
        cells.up(self.across).or(&cells.down(self.across))
    }

    #[inline(always)]
    fn covered(&self, starts: &B) -> B {
        starts.or(&starts.up(self.along))
    }

    /// The first cells of the dominoes that fit in `cells`.
    #[inline(always)]
    pub(super) fn starts(&self, cells: &B) -> B {
        cells.and(&cells.down(self.along))
    }

    /// The cells that the opponent can never use.
    #[inline(always)]
    pub(super) fn private(&self) -> B {
        self.empty.without(&self.beside(self.empty))
    }

    /// The most dominoes that the player could lay.
    #[inline(always)]
    pub(super) fn room(&self) -> i32 {
        count(&packed(self.empty, self.along))
    }

    /// Those that the opponent cannot prevent.
    #[inline(always)]
    pub(super) fn safe(&self) -> i32 {
        count(&packed(&self.private(), self.along))
    }

    /// The cells with an odd number of others before them in their line, and those with an odd number after.
    #[inline(always)]
    fn odd_cells(&self) -> [B; 2] {
        let length = self.empty.last().map_or(1, |last| last + 1);
        let second_cells = |cells: &B| packed(cells, self.along).up(self.along);
        [second_cells(self.empty), second_cells(&self.empty.reversed(length)).reversed(length)]
    }

    #[inline(always)]
    pub(super) fn losses(&self) -> Losses<B> {
        let ([before, after], [across_before, across_after]) =
            (self.odd_cells(), self.turned().odd_cells());
        let needed = across_before.or(&across_after);
        Losses {
            own: before.and(&after.down(self.along)),
            opponent: [needed.down(self.along), needed],
        }
    }

    /// Of three cells at the end of a line, the last is of no use to the mover once the middle one
    /// is gone. If the first is of no use to the opponent, it is the better one to leave.
    #[inline(always)]
    pub(super) fn good_starts(&self) -> B {
        let (starts, private, along) = (self.starts(self.empty), self.private(), self.along);
        let second = starts.and(&starts.without(&starts.up(along)).up(along));
        let good = starts.without(&second.and(&private.down(along)));
        let last_but_one = good.without(&starts.down(along)).down(along);
        good.without(&last_but_one.and(&private))
    }

    /// The cells of disjoint shelters among `free`, none beside another.
    #[inline(always)]
    fn shelters(&self, free: &B) -> B {
        let Lines { empty, along, across } = *self;
        let (dominoes, occupied) = (self.starts(free), empty.or(&empty.down(along)));
        let open_on_both_sides = occupied.up(across).and(&occupied.down(across).down(across));
        let mut corners = dominoes.and(&dominoes.down(across)).without(&open_on_both_sides);
        let mut cells = B::default();
        while let Some(corner) = corners.first() {
            let side = self.covered(&B::single(corner));
            let taken = side.or(&side.up(across));
            let near = taken.or(&taken.up(across)).or(&taken.down(across).down(across));
            corners = corners.without(&near.or(&near.down(along)));
            cells = cells.or(&taken);
        }
        cells
    }

    #[inline(always)]
    fn reserve(&self) -> Reserve {
        let Lines { empty, along, across } = *self;
        let private = self.private();
        let (exposed, safe) = (empty.without(&private), packed(&private, along));
        let free = empty.without(&self.covered(&safe));
        let sheltered = self.shelters(&free);
        let open = packed(&free.without(&sheltered), along);
        let areas = self.covered(&open).or(&sheltered);
        let near = self.beside(&areas);
        let crowded = open.and(&near.or(&near.down(along)));
        let dominoes = |starts: &B| Dominoes {
            all: count(starts),
            exposed: count(&starts.and(&self.starts(&exposed))),
        };

        // A safe domino has one extension at most, and one move must not spoil two things.
        let spare = exposed.without(&areas).without(&near);
        let after = safe.up(along).up(along).and(&spare);
        let before = safe.without(&after.down(along).down(along)).down(along).and(&spare);
        let ends = after.or(&before);
        let ends = ends.without(&ends.up(across));
        let freed_before = ends.and(&empty.without(&empty.up(across)).up(across));
        let freed_after = ends.and(&empty.without(&empty.down(across)).down(across));
        let (either, both) =
            (count(&freed_before.or(&freed_after)), count(&freed_before.and(&freed_after)));
        Reserve {
            safe: count(&safe),
            shelters: count(&sheltered) / 4,
            crowded: dominoes(&crowded),
            lone: dominoes(&open.without(&crowded)),
            extensions: [count(&ends) - either, either - both, both],
            exposed: count(&exposed),
        }
    }

    /// The moves that the player is sure of, less the most that the opponent can then make.
    #[inline(always)]
    pub(super) fn lead(&self, moves_first: bool) -> i32 {
        let (mut reserve, mut room) = (self.reserve(), self.turned().room());
        if moves_first {
            reserve.open(&mut room);
        }
        reserve.lead(room)
    }
}
