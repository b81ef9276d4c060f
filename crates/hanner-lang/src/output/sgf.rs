//! A Go position with its analysis, as SGF.

use crate::error::fail;
use crate::{Result, Value};
use hanner::rules::go::Point;
use hanner::{Player, Style};
use sgf_parse::go::{self, Prop};
use sgf_parse::{Color, SgfNode};
use std::collections::{BTreeMap, HashSet};

impl Value {
    /// One node, with the report as its comment and each region's miai value as a label. `!`
    /// marks the best moves, and triangles and squares keep what was assumed.
    pub fn to_sgf(&self) -> Result<String> {
        let board = self.as_go()?;
        let ((rows, columns), mover) = (board.size(), board.turn.unwrap_or(Player::Left));
        if rows.max(columns) > 26 {
            fail!("SGF is written for boards of at most 26 by 26 points");
        }
        let at =
            |point: usize| go::Point { x: (point % columns) as u8, y: (point / columns) as u8 };
        let such = |test: &dyn Fn(Point) -> bool| -> HashSet<_> {
            (0..rows * columns).filter(|&i| test(board.points()[i])).map(at).collect()
        };
        let mut labels = BTreeMap::<usize, String>::new();
        for region in board.regions() {
            let label = match region.solution.as_ref().map(|solution| solution.reading()) {
                None => "?".into(),
                Some(reading) if reading.kind == "settled" => continue,
                Some(reading) => {
                    reading.miai_and_deiri.map_or("ko".into(), |(miai, _)| miai.to_string())
                }
            };
            labels.insert(board.key_point(&region), label);
        }
        for point in
            board.solved().map(|solved| solved.best_points(mover, usize::MAX)).unwrap_or_default()
        {
            labels.entry(point).or_default().push('!');
        }
        let labels: HashSet<_> =
            labels.iter().map(|(&point, label)| (at(point), label.as_str().into())).collect();
        let is_local = board.points().iter().any(|point| matches!(point, Point::Aside(_)));
        let lists: [(fn(_) -> Prop, _); 4] = [
            (Prop::AB, such(&|point| point.stone() == Some(Player::Left))),
            (Prop::AW, such(&|point| point.stone() == Some(Player::Right))),
            (Prop::TR, such(&|point| !is_local && matches!(point, Point::Immortal(_)))),
            (Prop::SQ, such(&|point| is_local && matches!(point, Point::Empty | Point::Stone(_)))),
        ];
        let comment = self.analysis()?.show(Style::Ascii)?;
        // The library would write a square board as `9:9`, which the format forbids.
        let size = if rows == columns {
            Prop::Unknown("SZ".into(), vec![rows.to_string()])
        } else {
            Prop::SZ((columns as u8, rows as u8))
        };
        let mut properties = vec![Prop::GM(1), Prop::FF(4), Prop::CA("UTF-8".into()), size];
        properties.extend((!is_local).then(|| Prop::KM(0.0 - board.score.to_f64())));
        properties.push(Prop::PL(mover.orient(Color::Black, Color::White).0));
        let sorted = |property: Prop| {
            // The library writes a set in an order that changes from run to run.
            let text = property.to_string();
            let (name, values) = text.trim_end_matches(']').split_once('[').unwrap_or_default();
            let mut values: Vec<&str> = values.split("][").collect();
            values.sort_unstable();
            format!("{name}[{}]", values.join("]["))
        };
        let sets = lists
            .into_iter()
            .filter(|list| !list.1.is_empty())
            .map(|(property, points)| property(points));
        let sets: String =
            sets.chain((!labels.is_empty()).then_some(Prop::LB(labels))).map(sorted).collect();
        Ok(format!(
            "({}{sets}{})\n",
            SgfNode::new(properties, Vec::new(), true),
            Prop::C(comment.as_str().into())
        ))
    }
}
