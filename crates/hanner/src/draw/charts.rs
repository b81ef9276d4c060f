//! Bar charts.

use super::{Anchor, BLUE, GREY, INK, Label, Picture};

const MAX_BARS: usize = 60;

/// A bar for each row. The rows of a long tally end in one bar for all the others.
pub fn bars<T>(rows: &[(T, u64)], label: impl Fn(&T) -> Label) -> Picture {
    let (shown, others) =
        rows.split_at(if rows.len() > MAX_BARS { MAX_BARS - 1 } else { rows.len() });
    let rest = (
        format!("{} others", others.len()).into(),
        others.iter().map(|row| u128::from(row.1)).sum(),
    );
    let bars: Vec<(Label, u128)> = shown
        .iter()
        .map(|(key, count)| (label(key), (*count).into()))
        .chain((!others.is_empty()).then_some(rest))
        .collect();
    let (longest, mut picture) =
        (bars.iter().map(|bar| bar.1).max().unwrap_or(1) as f64, Picture::default());
    for (y, (label, count)) in (0..).map(|i| 21.0 * f64::from(i)).zip(bars) {
        let length = (320.0 * count as f64 / longest).max(0.8);
        picture.text([-8.0, y], Anchor::End, label, INK);
        picture.rectangle([[0.0, y - 7.0], [length, y + 7.0]], None, BLUE);
        picture.text(
            [length + 6.0, y],
            Anchor::Start,
            Label::from(count.to_string()).small(),
            GREY,
        );
    }
    picture
}
