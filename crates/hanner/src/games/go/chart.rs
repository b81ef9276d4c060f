//! The chart of a review.

use super::{Loss, Verdict};
use crate::draw::{self, Anchor, Axis, FAINT, GREY, INK, Picture, colour_of, pen};

const WIDTH: f64 = 720.0;
/// Of the count's chart, and of that of the losses.
const HEIGHTS: [f64; 2] = [200.0, 120.0];
const GAP: f64 = 56.0;

/// The count after each move, above what each has lost. The first has the number `first`.
pub fn chart(first: usize, verdicts: &[Verdict]) -> Picture {
    let (mut picture, step) = (Picture::default(), WIDTH / verdicts.len() as f64);
    let x = |i: usize| (i as f64 + 0.5) * step;
    let counts: Vec<[f64; 2]> =
        verdicts.iter().map(|own| [own.count.low.to_f64(), own.count.high.to_f64()]).collect();
    let loss = |own: &Verdict| match &own.loss {
        Loss::Exact(loss) | Loss::Estimate(loss) => loss.to_f64(),
        Loss::Unknown => 0.0,
    };
    let losses: Vec<f64> = verdicts.iter().map(loss).chain([0.0, 1.0]).collect();
    let (axes, bottoms) = (
        [Axis::around(counts.as_flattened()), Axis::around(&losses)],
        [HEIGHTS[0], HEIGHTS[0] + GAP + HEIGHTS[1]],
    );
    let y = |chart: usize, value: f64| bottoms[chart] - axes[chart].share(value) * HEIGHTS[chart];
    let titles = [
        "Black's lead by the count, with its bounds",
        "Points lost: blue by Black, red by White, and pale where estimated",
    ];
    for (chart, title) in titles.into_iter().enumerate() {
        picture.text([0.0, bottoms[chart] - HEIGHTS[chart] - 16.0], Anchor::Start, title, INK);
        for (share, label) in axes[chart].marks() {
            let y = bottoms[chart] - share * HEIGHTS[chart];
            picture.line([[0.0, y], [WIDTH, y]], pen(FAINT, 0.6));
            picture.text([-8.0, y], Anchor::End, label, GREY);
        }
    }
    let every = (verdicts.len().div_ceil(60) * 5).min(verdicts.len().div_ceil(2));
    for (i, (own, &[low, high])) in verdicts.iter().zip(&counts).enumerate() {
        picture.line([[x(i), y(0, low)], [x(i), y(0, high)]], pen(FAINT, (step * 0.6).min(10.0)));
        let mover = own.player;
        let fill = if matches!(own.loss, Loss::Exact(_)) {
            colour_of(mover)
        } else {
            draw::tint_of(mover)
        };
        let half = (step * 0.35).min(10.0);
        if own.loss == Loss::Unknown {
            picture.text([x(i), bottoms[1] - 9.0], Anchor::Middle, "?", GREY);
        } else if losses[i] > 0.0 {
            picture.rectangle(
                [[x(i) - half, y(1, losses[i])], [x(i) + half, bottoms[1]]],
                Some(pen(colour_of(mover), 1.0)),
                fill,
            );
        }
        if (first + i).is_multiple_of(every) {
            picture.text([x(i), bottoms[1] + 14.0], Anchor::Middle, (first + i).to_string(), GREY);
        }
    }
    let line: Vec<_> = counts
        .iter()
        .enumerate()
        .map(|(i, &[low, high])| [x(i), y(0, low.midpoint(high))])
        .collect();
    picture.line(line, pen(INK, 1.6));
    picture.text([WIDTH / 2.0, bottoms[1] + 34.0], Anchor::Middle, "move", INK);
    picture
}
