//! One record for each value.

use super::arena::{Kind, Node, allocate};
use super::{Game, NumberUpStar, Options, stops};
use crate::table::{Interner, Memo, Op, Shards, cached, hash_of};
use crate::{Number, Pair, Player};
use std::sync::atomic::Ordering::Relaxed;

/// Every canonical form that is no number-up-star, with half of its hash. That half is enough to
/// grow the table, and spares most probes a visit to the record.
static FORMS: Shards<(u32, Game)> = Shards::new();
/// The three fields of every number-up-star, and the game of each.
static FIELDS: Interner<NumberUpStar> = Interner::new();
static NUMBER_UP_STARS: Memo<u32, Game> = Memo::new();

/// In a form's `extra` field: the thermograph is not known yet.
pub(super) const UNKNOWN: u32 = u32::MAX;

fn spread(half: u32) -> u64 {
    u64::from(half).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The game with these canonical options, which do not make a number-up-star.
pub(super) fn intern_form(options: &mut Pair<Options>, keys: Pair<i32>) -> Game {
    for side in &mut options.0 {
        side.sort_unstable_by_key(|game| game.id());
    }
    debug_assert!(options.iter().all(|side| side.windows(2).all(|pair| pair[0] != pair[1])));
    let options = Pair::from_fn(|p| options[p].as_slice());
    let half = hash_of(&options) as u32;
    let is_it = |&(other, game): &(u32, Game)| {
        other == half && Player::BOTH.iter().all(|&p| game.node().stored_options(p) == options[p])
    };
    let mut forms = FORMS.lock_to_insert(spread(half));
    let entry = forms.entry(spread(half), is_it, |entry| spread(entry.0));
    entry.or_insert_with(|| (half, allocate(Kind::Form, keys, UNKNOWN, options))).get().1
}

impl NumberUpStar {
    /// The game of these fields, whose number is dyadic.
    pub(super) fn intern(self) -> Game {
        let index = FIELDS.intern(self);
        NUMBER_UP_STARS.get(&index).unwrap_or_else(|| {
            let nus = FIELDS.get(index);
            let kind = match (nus.ups.unsigned_abs(), nus.nimber) {
                (0, 0) => Kind::Number,
                (..8, ..16) => Kind::NumberUpStar,
                _ => Kind::Folded,
            };
            let options = Pair::from_fn(|p| match kind {
                Kind::NumberUpStar => nus.options(p),
                _ => Vec::new(),
            });
            let options = Pair::from_fn(|p| options[p].as_slice());
            // If two threads race, the table keeps one record and nobody learns of the other.
            NUMBER_UP_STARS.insert(index, allocate(kind, stops::keys_of(nus), index, options));
            NUMBER_UP_STARS.get(&index).expect("it was just inserted")
        })
    }
}

impl Game {
    /// The game of a number that is known to be dyadic.
    pub(crate) fn dyadic(x: &Number) -> Game {
        debug_assert!(x.dyadic_exponent().is_some());
        let intern = || NumberUpStar { number: x.clone(), ..NumberUpStar::default() }.intern();
        match x.to_small().and_then(|(n, d)| Some((i32::try_from(n).ok()?, d))) {
            Some((n, d)) => cached(Op::SmallNumber, n as u32, d, intern),
            None => intern(),
        }
    }

    /// Whether this game equals a number.
    #[inline]
    pub fn is_number(self) -> bool {
        self.node().header().kind == Kind::Number
    }

    /// This game as a number plus ups plus a nimber, if it is one.
    #[inline]
    pub fn as_number_up_star(self) -> Option<&'static NumberUpStar> {
        let header = self.node().header();
        (header.kind != Kind::Form).then(|| FIELDS.get(header.extra.load(Relaxed)))
    }
}

impl Node {
    /// The options that matter in a sum or a comparison: the canonical ones, and none for a number.
    #[inline]
    pub(super) fn options(self, player: Player) -> &'static [Game] {
        match self.header().kind {
            Kind::Folded => super::nus::unfold(self.game, player),
            _ => self.stored_options(player),
        }
    }
}
