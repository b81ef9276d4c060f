//! One wall of a thermograph, as its owner sees it: Right's is negated. Without kos, both then stay or fall
//! by 1 for each unit of tax. With kos a slope may be any integer.

use crate::Number;

/// A corner, and the straight piece above it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Corner {
    pub(crate) tax: Number,
    pub(crate) score: Number,
    /// What each unit of tax adds to the score.
    pub(crate) slope: i64,
}

impl Corner {
    /// Where the straight piece is at `tax`.
    fn at(&self, tax: &Number) -> Corner {
        let score = match self.slope {
            _ if *tax == self.tax => self.score.clone(),
            0 => self.score.clone(),
            -1 => &self.score - tax + &self.tax,
            slope => (tax - &self.tax) * Number::from(slope) + &self.score,
        };
        Corner { tax: tax.clone(), score, slope: self.slope }
    }

    /// Roughly its score at `tax`.
    pub(crate) fn near(&self, tax: f64) -> f64 {
        self.score.to_f64() + self.slope as f64 * (tax - self.tax.to_f64())
    }

    /// The tax at which this piece comes down to `lower`, which starts at the same tax, if it ever does.
    fn falls_to(&self, lower: &Corner) -> Option<Number> {
        let gap = &self.score - &lower.score;
        let rise = match lower.slope - self.slope {
            ..=0 => return None,
            1 => gap,
            2 => gap.half(),
            closing => gap.divide(&closing.into()).expect("it is positive"),
        };
        Some(rise + &self.tax)
    }
}

/// Corners by rising tax. Neighbours differ in slope, so equal walls look the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wall(pub(crate) Vec<Corner>);

fn is_before(tax: &Number, end: Option<&Number>) -> bool {
    end.is_none_or(|end| tax < end)
}

impl Wall {
    /// A straight wall from the tax `floor` up.
    pub(crate) fn straight(floor: Number, score: Number, slope: i64) -> Wall {
        Wall(vec![Corner { tax: floor, score, slope }])
    }

    /// The corner from which the wall runs straight to `tax`.
    pub(super) fn piece_at(&self, tax: &Number) -> &Corner {
        &self.0[self.0.partition_point(|corner| corner.tax <= *tax).saturating_sub(1)]
    }

    pub(crate) fn score_at(&self, tax: &Number) -> Number {
        self.piece_at(tax).at(tax).score
    }

    /// The slope just below `tax`, which is above the floor.
    pub(crate) fn slope_below(&self, tax: &Number) -> i64 {
        self.0[self.0.partition_point(|corner| corner.tax < *tax) - 1].slope
    }

    /// The least tax from which a wall that ends upright is never above `level`. `None` if there is none.
    pub(crate) fn last_above(&self, level: &Number) -> Option<Number> {
        match self.0.iter().rfind(|corner| corner.score > *level) {
            Some(last) => last.falls_to(&Corner { score: level.clone(), slope: 0, ..last.clone() }),
            None => Some(self.0[0].tax.clone()),
        }
    }

    /// The part from `floor` up, with that tax as 0.
    pub(crate) fn above(&self, floor: &Number) -> Wall {
        let mut wall = Wall::default();
        for corner in &self.0 {
            let corner = corner.at(floor.max(&corner.tax));
            wall.push(Corner { tax: corner.tax - floor, ..corner });
        }
        wall
    }

    pub(crate) fn push(&mut self, corner: Corner) {
        if self.0.last().is_some_and(|last| last.tax == corner.tax) {
            self.0.pop();
        }
        if self.0.last().is_none_or(|last| last.slope != corner.slope) {
            self.0.push(corner);
        }
    }

    /// The stretches on which both walls are straight: where each starts, and the tax at which
    /// the stretch ends, if it does.
    pub(crate) fn stretches<'a>(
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
        self.envelope(other, true)
    }

    /// The higher.
    pub(super) fn max(&self, other: &Wall) -> Wall {
        self.envelope(other, false)
    }

    fn envelope(&self, other: &Wall, is_lowest: bool) -> Wall {
        let mut envelope = Wall::default();
        for (a, b, end) in self.stretches(other) {
            let a_is_lower = (&a.score, a.slope) <= (&b.score, b.slope);
            let (low, high) = if a_is_lower { (a, b) } else { (b, a) };
            let crossing = high.falls_to(&low);
            let (below, above) = if is_lowest { (low, high) } else { (high, low) };
            envelope.push(below);
            if let Some(tax) = crossing.filter(|tax| is_before(tax, end)) {
                envelope.push(above.at(&tax));
            }
        }
        envelope
    }

    /// The wall as the other player sees it.
    pub(crate) fn negated(&self) -> Wall {
        let turn = |c: &Corner| Corner { tax: c.tax.clone(), score: -&c.score, slope: -c.slope };
        Wall(self.0.iter().map(turn).collect())
    }

    pub(super) fn plus(&self, other: &Wall) -> Wall {
        let mut sum = Wall::default();
        for (a, b, _) in self.stretches(other) {
            sum.push(Corner { tax: a.tax, score: a.score + b.score, slope: a.slope + b.slope });
        }
        sum
    }

    /// What a player gets by paying the tax and leaving the opponent this wall.
    pub(super) fn scaffold(&self) -> Wall {
        let turn = |c: &Corner| Corner {
            tax: c.tax.clone(),
            score: -&c.score - &c.tax,
            slope: -c.slope - 1,
        };
        Wall(self.0.iter().map(turn).collect())
    }

    /// The least tax at which two opposed scaffolds meet.
    pub(super) fn meeting(&self, other: &Wall) -> Number {
        let meet = |(a, b, end): (Corner, Corner, Option<&Number>)| {
            let b = Corner { tax: b.tax, score: -b.score, slope: -b.slope };
            let tax = if a.score <= b.score { a.tax } else { a.falls_to(&b)? };
            end.is_none_or(|end| tax <= *end).then_some(tax)
        };
        self.stretches(other).find_map(meet).expect("scaffolds end by falling")
    }

    /// This wall up to `temperature`, and the mast from there.
    pub(crate) fn with_mast(&self, temperature: &Number) -> Wall {
        let mut wall = Wall(self.0.iter().take_while(|c| c.tax < *temperature).cloned().collect());
        wall.push(Corner { tax: temperature.clone(), score: self.score_at(temperature), slope: 0 });
        wall
    }

    /// The mast that starts at `score` and rises straight, except where it must lean to stay between
    /// two walls, of which this is the lower.
    pub(super) fn mast_up_to(&self, higher: &Wall, mut score: Number) -> Wall {
        let mut mast = Wall::default();
        for (low, high, end) in self.stretches(higher) {
            if let Some(last) = mast.0.last() {
                score = last.at(&low.tax).score;
            }
            let upright = Corner {
                tax: low.tax.clone(),
                score: score.clone().clamp(low.score.clone(), high.score.clone()),
                slope: 0,
            };
            let pushes = [(upright.falls_to(&low), &low), (high.falls_to(&upright), &high)];
            let push = pushes.into_iter().filter_map(|(tax, wall)| Some((tax?, wall)));
            let first =
                push.filter(|(tax, _)| is_before(tax, end)).min_by_key(|push| push.0.clone());
            mast.push(upright);
            if let Some((tax, wall)) = first {
                mast.push(wall.at(&tax));
            }
        }
        mast
    }
}
