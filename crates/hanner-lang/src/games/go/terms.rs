//! What holds for a whole game: its size, its komi and its rules.

use crate::Result;
use crate::load::file::File;
use crate::load::sgf::{Node, Property};
use hanner::Number;
use hanner::games::go::{Go, Scoring};

/// The names of a ruleset, how it scores, and how many handicap stones White is not paid for.
/// `None` is all of them.
const RULES: &[(&[&str], Scoring, Option<u32>)] = &[
    (
        &["japanese", "japan", "jp", "korean", "korea", "territory", "日本", "韩国", "韓国"],
        Scoring::Territory,
        None,
    ),
    (&["chinese", "china", "cn", "goe", "ing", "中国", "中國"], Scoring::Area, Some(0)),
    (&["aga", "bga", "french"], Scoring::Area, Some(1)),
    (&["nz", "newzealand", "tromptaylor", "area"], Scoring::Area, None),
];

pub(super) struct Terms<'a> {
    pub(super) file: &'a File,
    pub(super) nodes: &'a [Node<'a>],
}

impl<'a> Terms<'a> {
    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = (&'a str, &'a Property<'a>)> {
        let named = self.nodes.iter().flatten().filter(move |property| property.name == name);
        let values =
            named.flat_map(|property| property.values.iter().map(move |&value| (value, property)));
        values.filter(|(value, _)| !value.is_empty())
    }

    /// The one value of a property, which may be repeated. `read` gives `None` where it finds `problem`.
    fn get<T: PartialEq>(
        &self,
        name: &str,
        problem: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let mut found = None;
        for (text, property) in self.all(name) {
            let value = read(text).ok_or_else(|| self.file.error(property.place, problem))?;
            if found.as_ref().is_some_and(|other| *other != value) {
                return Err(self
                    .file
                    .error(property.place, format!("`{name}` is given twice, and differently")));
            }
            found = Some(value);
        }
        Ok(found)
    }

    pub(super) fn empty_board(&self) -> Result<Go> {
        self.get("GM", "this is SGF of another game than Go", |game| (game == "1").then_some(()))?;
        let size = |text: &str| {
            let (columns, rows) = text.split_once(':').unwrap_or((text, text));
            let length = |text: &str| text.trim().parse().ok().filter(|n| (1..=52).contains(n));
            length(rows).zip(length(columns))
        };
        let (rows, columns) = self.get("SZ", "a size is from 1 to 52", size)?.unwrap_or((19, 19));
        Ok(Go::empty(rows, columns)?)
    }

    fn komi(&self, board: &Go) -> Result<Number> {
        let is_fox = self.all("AP").any(|(program, _)| program.to_lowercase().contains("foxwq"));
        let komi = |text: &str| {
            let komi: Number = text.replace(',', ".").parse().ok()?;
            // In China the komi is told in stones, of two points each.
            if ["2.75", "3.25", "3.75"].iter().any(|stones| stones.parse().as_ref() == Ok(&komi)) {
                return (board.scoring() == Scoring::Area).then(|| &komi + &komi);
            }
            // Fox writes hundredths, of a point or of a stone.
            let hundredths = if is_fox { komi.to_i64() } else { None };
            match hundredths {
                Some(275 | 325 | 350 | 375) => komi.divide(&50.into()).ok(),
                Some(n @ (50 | 500..=950)) if n % 50 == 0 => komi.divide(&100.into()).ok(),
                Some(n) if n.abs() >= 25 => None,
                _ => (komi.abs() <= board.points().len().clamp(99, 200).into()).then_some(komi),
            }
        };
        let problem = "cannot tell what this komi is in points; write it as in KM[6.5]";
        Ok(self.get("KM", problem, komi)?.unwrap_or_default())
    }

    /// The board, with its prisoners so far, scored by the game's rules.
    pub(super) fn score(&self, mut board: Go) -> Result<Go> {
        let rules = |text: &str| {
            let mut name = text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
            for idle in ["rules", "rule", "规则", "kgs", "ogs"] {
                name = name.replace(idle, "");
            }
            RULES.iter().find(|rules| rules.0.contains(&&*name)).map(|rules| (rules.1, rules.2))
        };
        let problem = "cannot tell how these rules score; write RU[Japanese] for territory, or RU[Chinese] for area";
        if let Some((Scoring::Area, unpaid)) = self.get("RU", problem, rules)? {
            board = board.scored_by(Scoring::Area);
            let handicap: u32 = self
                .get("HA", "a handicap is a whole number", |text| text.parse().ok())?
                .unwrap_or(0);
            if let Some(unpaid) = unpaid
                && handicap >= 2
            {
                board.score -= &Number::from(handicap - unpaid);
                board
                    .assumptions
                    .push(format!("The handicap adds {} to the komi.", handicap - unpaid));
            }
        }
        board.score -= &self.komi(&board)?;
        Ok(board)
    }
}
