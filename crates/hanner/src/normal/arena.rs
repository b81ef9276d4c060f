//! The memory of the store: records of 32-bit words that never move and are never freed.
//!
//! A record is a [`Header`] followed by Left's options and Right's, so one cache line usually
//! holds all that a comparison reads. A [`Game`] is the word address of its record.
//!
//! Why the `unsafe` here is sound: `Game`'s field is private to this file, where every `Game`
//! comes from [`allocate`], or from a word of the cache that was packed from one. `allocate` writes the whole record, into
//! words that only its thread owns, before it returns the address. Another thread can learn the
//! address only through a lock or an atomic with release ordering, which also publishes the
//! record and its chunk pointer. After that only the header's atomic field changes.

use crate::solver::cache::{self, Packed};
use crate::table::Recycled;
use crate::{Pair, Player, budget};
use parking_lot::Mutex;
use std::cell::RefCell;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicUsize, Ordering};

/// The value of a short normal-play game: a handle to its canonical form.
///
/// Forms are interned in a store that all threads share and that lasts as long as the process.
/// So `==` compares two integers, while `<=` is the partial order of games.
///
/// ```
/// use hanner::Game;
///
/// let up = Game::new([Game::zero()], [Game::star()]);
/// assert!(up > Game::zero());
/// assert_eq!((up + up + Game::star()).to_string(), "^^*");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Game(u32);

// SAFETY: no other type is of this kind.
unsafe impl Packed for Game {
    const KIND: cache::Kind = cache::Kind::Game;

    #[inline]
    fn packed(self) -> u32 {
        self.0
    }

    #[inline]
    unsafe fn unpacked(word: u32) -> Game {
        Game(word)
    }
}

/// How a value is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A number, stored with no options: nobody moves in a number while there is anything else.
    Number,
    /// A number, a few ups and a small nimber, stored with its options.
    NumberUpStar,
    /// A larger one, whose options are made only on demand.
    Folded,
    /// Any other canonical form.
    Form,
}

#[repr(C)]
pub(super) struct Header {
    /// See [`stops`](super::stops).
    pub(super) keys: Pair<i32>,
    pub(super) lens: Pair<u32>,
    pub(super) kind: Kind,
    /// The nodes of the game tree, or `u16::MAX` for that many or more.
    pub(super) size: u16,
    /// For a `Form`, its thermograph above 0 once known. Otherwise the index of its three fields.
    pub(super) extra: AtomicU32,
}

const HEADER_WORDS: usize = 6;
const _: () = assert!(size_of::<Header>() == 4 * HEADER_WORDS && align_of::<Header>() == 4);

const CHUNK_BITS: u32 = 16;
const CHUNK_WORDS: usize = 1 << CHUNK_BITS;
const CHUNK_COUNT: usize = 1 << (32 - CHUNK_BITS);

static CHUNKS: [AtomicPtr<u32>; CHUNK_COUNT] =
    [const { AtomicPtr::new(ptr::null_mut()) }; CHUNK_COUNT];
static CHUNKS_USED: AtomicUsize = AtomicUsize::new(0);
static SHELF: Mutex<Vec<Range<u64>>> = Mutex::new(Vec::new());

thread_local! {
    /// The unused words of this thread's chunk.
    static FREE: RefCell<Recycled<Range<u64>>> = RefCell::new(Recycled::from_shelf(&SHELF));
}

/// Claims adjacent chunks, in one allocation, that hold `words`.
#[cold]
fn claim(words: usize) -> Range<u64> {
    let count = words.div_ceil(CHUNK_WORDS);
    let first = CHUNKS_USED.fetch_add(count, Ordering::Relaxed);
    // The last chunk stays unused, so that no game has the id `u32::MAX`.
    if first + count >= CHUNK_COUNT {
        budget::too_large("the store of values holds at most 16 GiB");
    }
    let memory = Box::into_raw(Box::<[u32]>::new_uninit_slice(count * CHUNK_WORDS)).cast::<u32>();
    for (i, chunk) in CHUNKS[first..first + count].iter().enumerate() {
        chunk.store(memory.wrapping_add(i * CHUNK_WORDS), Ordering::Release);
    }
    (first as u64) << CHUNK_BITS..((first + count) as u64) << CHUNK_BITS
}

#[inline]
fn address(word: u32) -> *mut u32 {
    let chunk = CHUNKS[(word >> CHUNK_BITS) as usize].load(Ordering::Acquire);
    chunk.wrapping_add(word as usize % CHUNK_WORDS)
}

/// Stores a new record.
pub(super) fn allocate(kind: Kind, keys: Pair<i32>, extra: u32, options: Pair<&[Game]>) -> Game {
    let [left, right] = options.0;
    debug_assert!(kind != Kind::Number || left.is_empty() && right.is_empty());
    let words = HEADER_WORDS + left.len() + right.len();
    let start = FREE.with_borrow_mut(|free| {
        let free = &mut free.value;
        if free.end - free.start < words as u64 {
            *free = claim(words);
        }
        free.start += words as u64;
        (free.start - words as u64) as u32
    });
    // The lengths fit: the record lies within the 2^32 words of the store.
    let lens = options.map(|side| side.len() as u32);
    let size = match kind {
        Kind::Folded => u16::MAX,
        _ => left
            .iter()
            .chain(right)
            .map(|game| game.node().header().size)
            .fold(1, u16::saturating_add),
    };
    let record = address(start);
    // SAFETY: `words` words from `record` lie in one allocation and were handed to this call
    // alone. `Header` and `Game` need only the alignment of a word.
    unsafe {
        record.cast::<Header>().write(Header {
            keys,
            lens,
            kind,
            size,
            extra: AtomicU32::new(extra),
        });
        let options = record.add(HEADER_WORDS).cast::<Game>();
        options.copy_from_nonoverlapping(left.as_ptr(), left.len());
        options.add(left.len()).copy_from_nonoverlapping(right.as_ptr(), right.len());
    }
    Game(start)
}

/// A game with its record found.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) game: Game,
    record: *const u32,
}

impl Game {
    /// Orders games quickly, but differently from run to run.
    #[inline]
    pub(crate) fn id(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) fn node(self) -> Node {
        Node { game: self, record: address(self.0) }
    }
}

impl Node {
    #[inline]
    pub(super) fn header(self) -> &'static Header {
        // SAFETY: see the module's comment.
        unsafe { &*self.record.cast() }
    }

    /// The options that the record holds.
    #[inline]
    pub(super) fn stored_options(self, player: Player) -> &'static [Game] {
        let lens = self.header().lens;
        let skipped = if player == Player::Left { 0 } else { lens[Player::Left] as usize };
        // SAFETY: `allocate` wrote this many options after the header, Left's first.
        unsafe {
            let first = self.record.add(HEADER_WORDS).add(skipped);
            std::slice::from_raw_parts(first.cast(), lens[player] as usize)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Game;
    use crate::table::{Op, cached};

    #[test]
    fn a_word_never_comes_back_as_a_game() {
        let star = Game::star();
        assert_eq!(cached(Op::Negative, star.id(), star.id(), || u32::MAX), u32::MAX);
        assert_eq!((-star).id(), star.id());
    }
}
