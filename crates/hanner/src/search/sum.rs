//! A sum as the search for the winner holds it, and what can be said of one without search.

use crate::budget::Lasting;
use crate::rules::{Ruleset, Signed, mark_of};
use crate::table::{Key, Packer, hash_of};
use crate::{Game, Player};
use smallvec::SmallVec;
use std::fmt;
use std::hash::{Hash, Hasher};

/// Two infinitesimals stay apart if the sizes of their trees multiply to more. Their sum would be a larger
/// form, and slower to find than to search.
const LARGEST_SUM: u32 = 1000;
/// The largest tree of a value that a checkpoint keeps with its cheapest results.
const NAMED_TREE: u64 = 200;
/// Larger regions are ranked as if of this size, whose square cannot overflow.
const LARGEST_SIZE: usize = 1 << 20;
/// What half an up of atomic weight is worth in the ranks of moves, and what a value's tree costs each time it doubles.
const WEIGHT_RANK: i64 = 150;
const TREE_RANK: i64 = 14;

/// A region is known by its normal form, but played as it lies. Its moves then come in the same order
/// whatever was played elsewhere, so that far more lines of play meet.
#[derive(Clone)]
pub(super) struct Region<P> {
    pub(super) normal: Signed<P>,
    pub(super) lying: Signed<P>,
}

impl<P: Eq> PartialEq for Region<P> {
    fn eq(&self, other: &Self) -> bool {
        self.normal == other.normal
    }
}

impl<P: Eq> Eq for Region<P> {}

impl<P: Hash> Hash for Region<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.normal.hash(state);
    }
}

/// Regions, and the values of others. Left is to move: where Right is, the sum is
/// negated, so that one table entry serves both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sum<P: Eq> {
    pub(super) regions: SmallVec<[Region<P>; 1]>,
    /// None is 0, and all are infinitesimal if there are several.
    pub(super) values: SmallVec<[Game; 4]>,
}

impl<P: Eq> Default for Sum<P> {
    fn default() -> Self {
        Sum { regions: SmallVec::new(), values: SmallVec::new() }
    }
}

/// The regions alone, as the user knows them. This names the position in an error.
impl<P: Eq + fmt::Debug> fmt::Debug for Sum<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, region) in self.regions.iter().enumerate() {
            f.write_str(if i == 0 { "" } else { " + " })?;
            region.lying.position.fmt(f)?;
        }
        Ok(())
    }
}

/// All but one.
pub(super) fn without<T>(all: &[T], index: usize) -> impl Iterator<Item = &T> + Clone {
    all[..index].iter().chain(&all[index + 1..])
}

impl<P: Ruleset> Sum<P> {
    /// With `may_cancel`, a region and its negative both go.
    #[inline]
    pub(super) fn add_region(&mut self, mut region: Region<P>, may_cancel: bool) {
        let normal = &mut region.normal;
        let is_impartial = normal.position.is_impartial();
        normal.negated &= !is_impartial;
        let cancels = |Region { normal: other, .. }: &Region<P>| {
            (other.negated != normal.negated || is_impartial) && other.position == normal.position
        };
        if may_cancel && let Some(inverse) = self.regions.iter().position(cancels) {
            self.regions.remove(inverse);
            return;
        }
        let is_before =
            |other: &Region<P>| hash_of(&other.normal.position) < hash_of(&normal.position);
        self.regions.insert(self.regions.partition_point(is_before), region);
    }

    /// The sum as the opponent sees it.
    #[inline]
    pub(super) fn turned(mut self) -> Sum<P> {
        for Region { normal, lying } in &mut self.regions {
            normal.negated ^= !normal.position.is_impartial();
            lying.negated ^= true;
        }
        negate(&mut self.values);
        self
    }

    #[inline]
    pub(super) fn key(&self) -> Option<Key> {
        let mut packer = Packer::default();
        packer.push(self.regions.len() as u64, 2)?;
        packer.push(self.values.len() as u64, 3)?;
        for Region { normal, .. } in &self.regions {
            packer.push(normal.negated.into(), 1)?;
            packer.push_sized(normal.position.key()?)?;
        }
        for value in &self.values {
            packer.push(value.id().into(), u32::BITS)?;
        }
        Some(packer.finish())
    }

    /// How much the opponent would like to have moved here, where no ruleset has a guess. Small and even
    /// regions are soon solved, and a lead in atomic weight is likely to win.
    #[inline]
    pub(super) fn rank(&self) -> i64 {
        let sizes =
            self.regions.iter().map(|region| region.lying.position.size().min(LARGEST_SIZE) as i64);
        rank(&self.values) - sizes.map(|size| size * size).sum::<i64>()
    }

    /// Whether Left wins in normal play, if that needs no search.
    #[inline]
    pub(super) fn is_won(&self) -> Option<bool> {
        if self.regions.is_empty() {
            are_won(&self.values)
        } else {
            is_won_by_bounds(&self.regions, &self.values)
        }
    }
}

impl<P: Ruleset> Lasting for &Sum<P> {
    fn mark(&self) -> u64 {
        let regions = self.regions.iter().map(|region| mark_of(&region.normal.position));
        let values = self.values.iter().map(|value| u64::from(value.tree_size()) << 40);
        regions.chain(values).fold(0, u64::wrapping_add)
    }

    fn name(&self, times: u64) -> Option<String> {
        let named =
            |Region { normal, .. }: &Region<P>| Some(normal.with(normal.position.lasting_name()?));
        // The largest size stands for all above it.
        let most = times.saturating_mul(NAMED_TREE).min(u64::from(u16::MAX - 1));
        if self.values.iter().any(|value| u64::from(value.tree_size()) > most) {
            return None;
        }
        name(&mut self.regions.iter().map(named), &self.values)
    }
}

/// The order of a sum's terms differs from run to run, so their names are sorted.
fn name(
    regions: &mut dyn Iterator<Item = Option<Signed<String>>>,
    values: &[Game],
) -> Option<String> {
    let mut names = Vec::new();
    for region in regions {
        let Signed { position, negated } = region?;
        names.push(format!("{}{position}", if negated { '-' } else { '+' }));
    }
    names.extend(values.iter().map(|value| format!("={value}")));
    names.sort();
    Some(names.join("\t"))
}

fn negate(values: &mut [Game]) {
    values.iter_mut().for_each(|value| *value = -*value);
    values.sort_unstable_by_key(|value| value.id());
}

/// Whether Left wins the sum of the values, if that needs no search.
fn are_won(values: &[Game]) -> Option<bool> {
    match *values {
        [] => Some(false),
        [only] => Some(!only.is_at_most_for(Player::Left, Game::zero())),
        [first, second] => Some(!first.is_at_most_for(Player::Left, -second)),
        // One ahead wins for the mover, and two ahead for either player.
        _ => {
            let [least, most] = atomic_weights(values)?;
            (least >= 1 || most <= -2).then_some(least >= 1)
        }
    }
}

fn rank(values: &[Game]) -> i64 {
    let trees: i64 = values.iter().map(|value| i64::from(value.tree_size().ilog2())).sum();
    let weight = atomic_weights(values).map_or(0, |[least, most]| least + most);
    -TREE_RANK * trees - WEIGHT_RANK * weight
}

pub(super) fn add_value(values: &mut SmallVec<[Game; 4]>, mut value: Game) {
    let may_join = |a: Game, b: Game| {
        a.tree_size() * b.tree_size() <= LARGEST_SUM
            || !a.is_infinitesimal()
            || !b.is_infinitesimal()
            || a.as_number_up_star().is_some() && b.as_number_up_star().is_some()
    };
    while let Some(place) =
        values.iter().position(|&other| may_join(other, value) || other == -value)
    {
        let other = values.remove(place);
        value = if other == -value { Game::zero() } else { other + value };
    }
    if !value.is_number() || !value.is_infinitesimal() {
        values.insert(values.partition_point(|other| other.id() < value.id()), value);
    }
}

/// Integers that the atomic weight of a sum of all-small values lies between.
fn atomic_weights(values: &[Game]) -> Option<[i64; 2]> {
    /// A larger count of ups is left to the search, so that no sum or rank can overflow.
    const LARGEST: i64 = 1 << 20;
    values.iter().try_fold([0, 0], |[least, most], value| {
        let weight = value.is_all_small().then(|| value.atomic_weight().ok())??;
        let lead = |player| weight.integer_lead(player).filter(|lead| lead.abs() < LARGEST);
        Some([least + lead(Player::Left)?, most - lead(Player::Right)?])
    })
}

/// An integer that the sum is at least, as `player` sees it.
#[inline]
pub(super) fn lead<'r, P: Ruleset>(
    mut regions: impl Iterator<Item = &'r Region<P>>,
    values: &[Game],
    player: Player,
) -> Option<i64> {
    let of_regions = regions.try_fold(0_i64, |lead, Region { lying, .. }| {
        lead.checked_add(lying.position.lead(lying.role(player))?)
    })?;
    values.iter().try_fold(of_regions, |lead, value| lead.checked_add(value.integer_lead(player)?))
}

/// Whether the bounds show that `mover` wins, by a first move in `region`.
#[inline]
pub(super) fn wins_by_bounds<P: Ruleset>(
    region: &Signed<P>,
    others: Option<i64>,
    mover: Player,
) -> bool {
    let lead = || others?.checked_add(region.position.lead_moving_first(region.role(mover))?);
    lead().is_some_and(|lead| lead > 0)
}

fn is_won_by_bounds<P: Ruleset>(all: &[Region<P>], values: &[Game]) -> Option<bool> {
    if lead(all.iter(), values, Player::Right).is_some_and(|lead| lead >= 0) {
        return Some(false);
    }
    let largest = (0..all.len()).max_by_key(|&i| all[i].lying.position.size())?;
    let others = lead(without(all, largest), values, Player::Left);
    wins_by_bounds(&all[largest].lying, others, Player::Left).then_some(true)
}
