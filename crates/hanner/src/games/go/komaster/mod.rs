//! Generalized thermography: the walls of a region in which one player, the komaster, wins every ko.
//!
//! Each stone is a point here and each move is taxed one more, which comes to the same as counting
//! territory. After the master takes a ko, the opponent may take none in the region, and if the opponent
//! plays elsewhere the master must move again. The opponent's ko captures bind nobody.

mod holding;
mod order;
mod root;
mod scaffold;
mod search;
mod stage;
mod table;
mod zone;

use super::state::State;
use super::{Interval, Scoring};
use crate::rules::board::{Bits, Wide, with_bits};
use crate::table::Memo;
use crate::{Pair, Player, Solver, Thermograph, budget};
use root::Root;
use std::time::Duration;

/// A region with more empty points, or more points in all, is not searched.
const MAX_EMPTY: u32 = 30;
const MAX_POINTS: u32 = 80;
/// No search expands more states: they take a minute or two, and gigabytes.
const MAX_WORK: u64 = 20_000_000;

/// No limit of work takes so long.
const LONG: Duration = Duration::from_secs(3600);

/// Whether a region is too large to be searched at all.
pub(super) fn is_beyond<B: Bits>(region: &State<B>) -> bool {
    region.empty().count() > MAX_EMPTY || region.area.count() > MAX_POINTS
}

/// What to find. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Aim {
    Count,
    Miai,
    Peak,
    Walls,
}

/// How long a search may go on.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// For so many expansions, which gives the same result on every machine unless a timeout is near.
    Work(u64),
    /// For this time, or as [`budget::try_for`] allows.
    Time(Duration),
    /// Until the budget stops it.
    Full,
}

/// The walls just below the top of a hot region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Peak {
    /// In each player's own view.
    pub(super) slopes: Pair<i64>,
    /// A move that loses nothing at this tax, by its place among the region's points.
    pub(super) plays: Pair<Option<usize>>,
}

/// What a search has proved.
#[derive(Clone, Debug)]
pub(super) struct Figures {
    pub(super) count: Interval,
    /// It is never below 0.
    pub(super) miai: Interval,
    pub(super) peak: Option<Peak>,
    /// From the tax 0 up.
    pub(super) thermograph: Option<Thermograph>,
    pub(super) work: u64,
}

impl Figures {
    pub(super) fn reach(&self, aim: Aim) -> bool {
        match aim {
            Aim::Count => self.count.exact().is_some(),
            Aim::Miai => self.count.exact().and(self.miai.exact()).is_some(),
            Aim::Peak => self.peak.is_some(),
            Aim::Walls => self.thermograph.is_some(),
        }
    }
}

/// By the shape, the rules, the aim, and for what fell short of that the work that it was allowed.
type Found = Memo<(State<Wide>, Scoring, Player, Aim, Option<u64>), Figures>;

/// The figures of a shape, which may be several regions.
pub(super) fn figures(
    shape: &State<Wide>,
    scoring: Scoring,
    master: Player,
    aim: Aim,
    effort: Effort,
) -> Figures {
    let work = if let Effort::Work(work) = effort { work } else { MAX_WORK };
    let (found, key) =
        (Solver::table::<Found>(), |aim, work| (shape.clone(), scoring, master, aim, work));
    let known = found.get(&key(aim, None)).filter(|figures| figures.work <= work);
    if let Some(figures) = known.or_else(|| found.get(&key(aim, Some(work)))) {
        return figures;
    }
    let figures = with_bits!(shape.area.last().map_or(0, |last| last + 1), B => {
        search(&shape.map(shape.stride, |points| B::of(points.members())), scoring, master, aim, effort, work)
    });
    if figures.reach(aim) {
        let reached =
            [Aim::Count, Aim::Miai, Aim::Peak, Aim::Walls].into_iter().filter(|&own| own <= aim);
        reached.for_each(|aim| found.insert(key(aim, None), figures.clone()));
    } else if figures.work >= work || matches!(effort, Effort::Full) {
        found.insert(key(aim, Some(work)), figures.clone());
    }
    figures
}

fn search<B: Bits>(
    state: &State<B>,
    scoring: Scoring,
    master: Player,
    aim: Aim,
    effort: Effort,
    work: u64,
) -> Figures {
    let mut root = Root::new(state, master, scoring);
    let work = if is_beyond(root.state()) { 0 } else { work };
    // The bounds are true wherever the search is broken off.
    match effort {
        Effort::Time(time) => _ = budget::try_for(time, || root.advance(aim, work)),
        Effort::Work(_) => _ = budget::try_for(LONG, || root.advance(aim, work)),
        Effort::Full => _ = root.advance(aim, work),
    }
    root.figures()
}
