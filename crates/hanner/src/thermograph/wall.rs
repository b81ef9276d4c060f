//! One wall of a thermograph, as its owner sees it: Right's is negated, so both fall as the tax rises.

use crate::Number;

/// A corner, and the straight piece above it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub(super) tax: Number,
    pub(super) score: Number,
    /// Whether the score falls by 1 for each unit of tax. Otherwise it stays.
    pub(super) falls: bool,
}

impl Corner {
    /// Where the straight piece is at `tax`.
    fn at(&self, tax: &Number) -> Corner {
        let score = if self.falls { &self.score - tax + &self.tax } else { self.score.clone() };
        Corner { tax: tax.clone(), score, falls: self.falls }
    }
}

/// Corners by rising tax. Neighbours differ in slope, so equal walls look the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Wall(pub(super) Vec<Corner>);

impl Wall {
    pub(super) fn score_at(&self, tax: &Number) -> Number {
        let above = self.0.partition_point(|corner| corner.tax <= *tax);
        self.0[above.saturating_sub(1)].at(tax).score
    }

    pub(super) fn push(&mut self, corner: Corner) {
        if self.0.last().is_none_or(|last| last.falls != corner.falls) {
            self.0.push(corner);
        }
    }

    /// The stretches on which both walls are straight: where each starts, and the tax at which
    /// the stretch ends, if it does.
    fn stretches<'a>(
        &'a self,
        other: &'a Wall,
    ) -> impl Iterator<Item = (Corner, Corner, Option<&'a Number>)> {
        let (mut i, mut j) = (0, 0);
        let mut start = Some(&self.0[0].tax);
        std::iter::from_fn(move || {
            crate::budget::tick();
            let (a, b) = (self.0[i].at(start?), other.0[j].at(start?));
            let ends = [self.0.get(i + 1), other.0.get(j + 1)].map(|next| next.map(|c| &c.tax));
            start = ends.into_iter().flatten().min();
            i += usize::from(start.is_some() && ends[0] == start);
            j += usize::from(start.is_some() && ends[1] == start);
            Some((a, b, start))
        })
    }

    /// The lower of two walls at every tax.
    pub(super) fn min(&self, other: &Wall) -> Wall {
        let mut lowest = Wall::default();
        for (a, b, end) in self.stretches(other) {
            let a_is_lower = (&a.score, !a.falls) <= (&b.score, !b.falls);
            let (low, high) = if a_is_lower { (a, b) } else { (b, a) };
            let crossing = (high.falls && !low.falls).then(|| &low.tax + &high.score - &low.score);
            lowest.push(low);
            if let Some(tax) = crossing.filter(|tax| end.is_none_or(|end| tax < end)) {
                lowest.push(high.at(&tax));
            }
        }
        lowest
    }

    /// What a player gets by paying the tax and leaving the opponent this wall.
    pub(super) fn scaffold(&self) -> Wall {
        let turn =
            |c: &Corner| Corner { tax: c.tax.clone(), score: -&c.score - &c.tax, falls: !c.falls };
        Wall(self.0.iter().map(turn).collect())
    }

    /// The least tax at which two opposed scaffolds meet.
    pub(super) fn meeting(&self, other: &Wall) -> Number {
        let meet = |(a, b, end): (Corner, Corner, Option<&Number>)| {
            let gap = &a.score + &b.score;
            let tax = match (a.falls, b.falls) {
                _ if !gap.is_positive() => a.tax,
                (false, false) => return None,
                (true, true) => a.tax + gap.half(),
                _ => a.tax + gap,
            };
            end.is_none_or(|end| tax <= *end).then_some(tax)
        };
        self.stretches(other).find_map(meet).expect("scaffolds end by falling")
    }

    /// This wall up to `temperature`, and the mast from there.
    pub(super) fn with_mast(&self, temperature: &Number) -> Wall {
        let mut wall = Wall(self.0.iter().take_while(|c| c.tax < *temperature).cloned().collect());
        wall.push(Corner {
            tax: temperature.clone(),
            score: self.score_at(temperature),
            falls: false,
        });
        wall
    }
}
