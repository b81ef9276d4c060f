//! The partial order: `G <= H` unless some `GL >= H` or some `HR <= G`.

use super::Game;
use super::arena::{Kind, Node};
use crate::solver::cache::{Cache, Op};
use crate::table::Recycled;
use crate::{Pair, Player, budget};
use parking_lot::Mutex;
use std::cell::RefCell;
use std::cmp::Ordering;

/// A comparison that took fewer steps than this is cheaper to repeat than to keep.
const WORTH_CACHING: u64 = 8;
/// Two trees whose sizes multiply to less than this are compared sooner than the cache answers.
pub(super) const SMALL_PAIR: u32 = 1 << 15;
/// Unless they are deeper than this together: the ways to one pair of subgames double with each level.
const SMALL_LEVELS: u32 = 16;

/// So many levels of a comparison fit in the stack that `budget::deeper` keeps spare.
const UNWATCHED_LEVELS: u32 = 32;

/// One thread's state for comparisons.
#[derive(Default)]
pub(super) struct Order {
    cache: Cache,
    /// Comparisons so far that had to look at options.
    steps: u64,
    /// Names the unfinished form in cache keys.
    form_serial: u32,
}

/// A form that is being simplified. It is no number, and its value stays the same throughout.
pub(super) struct Unfinished<'a> {
    pub(super) options: Pair<&'a [Game]>,
    pub(super) keys: Pair<i32>,
}

static SHELF: Mutex<Vec<Order>> = Mutex::new(Vec::new());

thread_local! {
    static ORDER: RefCell<Recycled<Order>> = RefCell::new(Recycled::from_shelf(&SHELF));
}

/// Whether `G <= H`, if their stops alone tell.
#[inline(always)]
fn by_keys(g: Pair<i32>, h: Pair<i32>) -> Option<bool> {
    let ([g_left, g_right], [h_left, h_right]) = (g.0, h.0);
    if (g_left > h_left) | (g_right < h_right) {
        Some(false)
    } else {
        (g_left.wrapping_add(h_right) < 0).then_some(true)
    }
}

/// The answers to `player`'s `option` through which it might reverse in `form`.
#[inline]
pub(super) fn replies(option: Game, player: Player, form: &Unfinished) -> &'static [Game] {
    let (low, high) = player.orient(option.node().header().keys, form.keys);
    if option.node().header().kind == Kind::Folded
        && let Some(nus) = option.as_number_up_star().filter(|nus| nus.ups == 0)
        && by_keys(low, high) == Some(false)
    {
        // Every smaller nimber but 0 has the option's own keys.
        return nus.with(0, 1).node().options(!player);
    }
    option.node().options(!player)
}

/// `g <= h` for small trees whose keys do not tell. `None` if that takes more levels.
fn small_at_most(g: Node, h: Node, levels: u32) -> Option<bool> {
    if g.header().size | h.header().size == 1 {
        return Some(g.game.as_number() <= h.game.as_number());
    }
    let levels = levels.checked_sub(1)?;
    let at_most = |g: Node, h: Node| match by_keys(g.header().keys, h.header().keys) {
        None if g.game == h.game => Some(true),
        None => small_at_most(g, h, levels),
        known => known,
    };
    for gl in g.stored_options(Player::Left) {
        if at_most(h, gl.node())? {
            return Some(false);
        }
    }
    for hr in h.stored_options(Player::Right) {
        if at_most(hr.node(), g)? {
            return Some(false);
        }
    }
    Some(true)
}

impl Order {
    /// `work` must not come back here, so it may not add games or build forms.
    #[inline]
    pub(super) fn with<T>(work: impl FnOnce(&mut Order) -> T) -> T {
        ORDER.with_borrow_mut(|order| work(&mut order.value))
    }

    /// Whether `player` likes `h` at least as much as `g`.
    #[inline(always)]
    pub(super) fn at_most_for(&mut self, player: Player, g: Game, h: Game) -> bool {
        let (g, h) = player.orient(g, h);
        self.at_most(g.node(), h.node(), 0)
    }

    #[inline(always)]
    fn at_most(&mut self, g: Node, h: Node, depth: u32) -> bool {
        by_keys(g.header().keys, h.header().keys)
            .unwrap_or_else(|| g.game == h.game || self.at_most_by_options(g, h, depth))
    }

    fn at_most_by_options(&mut self, mut g: Node, mut h: Node, depth: u32) -> bool {
        if u32::from(g.header().size) * u32::from(h.header().size) < SMALL_PAIR
            && let Some(holds) = small_at_most(g, h, SMALL_LEVELS)
        {
            return holds;
        }
        let kinds = (g.header().kind, h.header().kind);
        if kinds != (Kind::Form, Kind::Form) {
            match (g.game.as_number_up_star(), h.game.as_number_up_star()) {
                (Some(g), Some(h)) => return g.is_at_most(h),
                _ if kinds.0 == Kind::Folded => {
                    g = g.game.with_star_just_remote_from(h.game).node()
                }
                _ if kinds.1 == Kind::Folded => {
                    h = h.game.with_star_just_remote_from(g.game).node()
                }
                _ => {}
            }
        }
        self.step(Op::AtMost, g.game.id(), h.game.id(), depth, |order, depth| {
            !g.options(Player::Left).iter().any(|gl| order.at_most(h, gl.node(), depth))
                && !h.options(Player::Right).iter().any(|hr| order.at_most(hr.node(), g, depth))
        })
    }

    /// One level of a comparison: through the cache, within the budget and the stack.
    #[inline(always)]
    fn step(
        &mut self,
        op: Op,
        a: u32,
        b: u32,
        depth: u32,
        compare: impl FnOnce(&mut Order, u32) -> bool,
    ) -> bool {
        self.steps = self.steps.wrapping_add(1);
        if let Some(known) = self.cache.get::<u32>(op, a, b) {
            return known != 0;
        }
        let before = self.steps;
        budget::tick();
        let holds = if depth < UNWATCHED_LEVELS {
            compare(self, depth + 1)
        } else {
            budget::deeper(|| compare(self, 0))
        };
        if self.steps.wrapping_sub(before) >= WORTH_CACHING {
            self.cache.insert((op, a, b), u32::from(holds), budget::can_spare);
        }
        holds
    }

    /// Makes the cache treat the unfinished form as a new one.
    pub(super) fn start_form(&mut self) {
        self.form_serial = self.form_serial.wrapping_add(1);
        if self.form_serial == 0 {
            self.cache = Cache::default();
        }
    }

    /// Whether `player` likes `form` at least as much as `x`.
    #[inline(always)]
    pub(super) fn at_most_form(
        &mut self,
        player: Player,
        x: Game,
        form: &Unfinished,
        depth: u32,
    ) -> bool {
        let (low, high) = player.orient(x.node().header().keys, form.keys);
        by_keys(low, high).unwrap_or_else(|| self.at_most_form_by_options(player, x, form, depth))
    }

    fn at_most_form_by_options(
        &mut self,
        player: Player,
        x: Game,
        form: &Unfinished,
        depth: u32,
    ) -> bool {
        let op = if player == Player::Left { Op::AtMostForm } else { Op::FormAtMost };
        let compare = |order: &mut Order, depth| {
            !form.options[!player].iter().any(|&reply| order.at_most_for(player, reply, x))
                && !x
                    .node()
                    .options(player)
                    .iter()
                    .any(|&y| order.at_most_form(!player, y, form, depth))
        };
        if u32::from(x.node().header().size).pow(2) < SMALL_PAIR {
            return compare(self, depth);
        }
        self.step(op, x.id(), self.form_serial, depth, compare)
    }
}

impl Game {
    /// Whether `player` likes `other` at least as much as this game: `<=` for Left, `>=` for Right.
    pub fn is_at_most_for(self, player: Player, other: Game) -> bool {
        Order::with(|order| order.at_most_for(player, self, other))
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Game) -> Option<Ordering> {
        if self == other {
            Some(Ordering::Equal)
        } else if self <= other {
            Some(Ordering::Less)
        } else if self >= other {
            Some(Ordering::Greater)
        } else {
            None
        }
    }

    fn le(&self, other: &Game) -> bool {
        self.is_at_most_for(Player::Left, *other)
    }

    fn ge(&self, other: &Game) -> bool {
        other <= self
    }

    fn lt(&self, other: &Game) -> bool {
        self != other && self.le(other)
    }

    fn gt(&self, other: &Game) -> bool {
        other < self
    }
}
