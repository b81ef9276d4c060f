//! Compiled rules, with their regions and symmetries, against rules that are tried cell by cell.

use hanner::games::rewriting::Rewriting;
use hanner::rules::board::Cells;
use hanner::rules::{Call, Diagram, Ruleset};
use hanner::{Budget, Game, Outcome, Pair, Player, Position, Random};
use std::collections::{BTreeSet, HashMap};

type Rows = Vec<Vec<char>>;

/// A cell's text before the arrow, and its letter after it.
type Cell = (&'static str, char);

#[derive(Clone, Debug)]
struct Rule {
    rows: Vec<Vec<Cell>>,
    group: Option<(usize, usize)>,
}

impl Rule {
    fn text(&self) -> String {
        let side = |show: fn(&Cell) -> String| {
            let row = |row: &Vec<Cell>| {
                let mut cells: Vec<String> = row.iter().map(show).collect();
                if let Some((start, end)) = self.group {
                    cells[start].insert(0, '(');
                    cells[end - 1] += ")*";
                }
                cells.concat()
            };
            self.rows.iter().map(row).collect::<Vec<_>>().join("/")
        };
        format!("{} -> {}", side(|cell| cell.0.into()), side(|cell| cell.1.into()))
    }

    /// Every shape that it takes on a board with no side over `side`.
    fn shapes(&self, side: usize, is_turned: bool) -> Vec<Vec<Vec<Cell>>> {
        let mut shapes = match self.group {
            None => vec![self.rows.clone()],
            Some((start, end)) => (0..side + 6)
                .map(|times| {
                    let row = &self.rows[0];
                    vec![[&row[..start], &row[start..end].repeat(times), &row[end..]].concat()]
                })
                .filter(|shape| !shape[0].is_empty())
                .collect(),
        };
        let transposed = |rows: &Vec<Vec<Cell>>| {
            (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect()
        };
        for _ in 0..if is_turned { 4 } else { 0 } {
            let flipped = shapes.iter().map(|rows| rows.iter().rev().cloned().collect());
            let all: BTreeSet<_> =
                shapes.iter().map(transposed).chain(flipped).chain(shapes.clone()).collect();
            shapes = all.into_iter().collect();
        }
        shapes
    }
}

fn exchanged(letter: char) -> char {
    match letter {
        'x' => 'o',
        'o' => 'x',
        _ => letter,
    }
}

fn accepts(class: &str, letter: char) -> bool {
    class == "?" || class.contains(letter) != class.starts_with("[^")
}

/// The board after the shape is applied with its corner at `(top, left)`, if that is a move.
fn applied(rows: &Rows, shape: &[Vec<Cell>], (top, left): (isize, isize)) -> Option<Rows> {
    let cells = || {
        (top..).zip(shape).flat_map(|(y, row)| {
            (left..).zip(row).map(move |(x, cell)| (y as usize, x as usize, *cell))
        })
    };
    let at = |y: usize, x: usize| rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or('#');
    if !cells().all(|(y, x, (class, _))| accepts(class, at(y, x))) {
        return None;
    }
    let mut after = rows.clone();
    for (y, x, (_, letter)) in
        cells().filter(|&(y, x, (_, letter))| letter != '?' && letter != at(y, x))
    {
        if at(y, x) == '#' {
            return None;
        }
        after[y][x] = letter;
    }
    (after != *rows).then_some(after)
}

struct Plain {
    shapes: Pair<Vec<Vec<Vec<Cell>>>>,
    /// Whether Right has Left's shapes, with the letters exchanged.
    is_mirrored: bool,
    /// The value and the misère outcome.
    known: HashMap<Rows, (Game, Outcome)>,
}

impl Plain {
    fn moves(&self, rows: &Rows, player: Player) -> BTreeSet<Rows> {
        let swapped = |rows: &Rows| {
            rows.iter().map(|row| row.iter().map(|&c| exchanged(c)).collect()).collect()
        };
        if self.is_mirrored && player == Player::Right {
            return self.moves(&swapped(rows), Player::Left).iter().map(swapped).collect();
        }
        let mut moves = BTreeSet::new();
        for shape in &self.shapes[player] {
            for top in 1 - shape.len() as isize..rows.len() as isize {
                for left in 1 - shape[0].len() as isize..rows[0].len() as isize {
                    moves.extend(applied(rows, shape, (top, left)));
                }
            }
        }
        moves
    }

    /// `None` if there are too many positions.
    fn solved(&mut self, rows: &Rows) -> Option<(Game, Outcome)> {
        if self.known.contains_key(rows) || self.known.len() > 250 {
            return self.known.get(rows).copied();
        }
        let side = |p| {
            self.moves(rows, p)
                .iter()
                .map(|after| self.solved(after))
                .collect::<Option<Vec<_>>>()
                .ok_or(())
        };
        let options = Pair::try_from_fn(side).ok()?;
        let value =
            Game::from_options(|p| options[p].iter().map(|option| option.0).collect::<Vec<_>>());
        let wins = |p: Player| {
            options[p].is_empty() || options[p].iter().any(|option| !option.1.is_won_by_first(!p))
        };
        self.known
            .insert(rows.clone(), (value, Outcome::from_first_player_wins(Pair::from_fn(wins))));
        self.known.get(rows).copied()
    }
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// Every change goes down the order `.`, stones, `a`, `#`, or else comes with a new `#`, so play ends.
fn rule(random: &mut Random) -> Rule {
    const READS: &[Cell] = &[
        ("?", '?'),
        ("?", '?'),
        (".", '.'),
        ("x", '?'),
        ("o", 'o'),
        ("#", '#'),
        ("[^o]", '?'),
        ("[^.]", '?'),
        ("[xo]", '?'),
        ("[.#]", '?'),
    ];
    const FALLS: &[Cell] = &[
        (".", 'x'),
        (".", 'o'),
        (".", '#'),
        ("x", '#'),
        ("?", '#'),
        ("[^x]", '#'),
        ("[.x]", 'x'),
        ("[xo]", '#'),
        ("o", 'a'),
        ("a", '#'),
    ];
    const ANY: &[Cell] =
        &[("x", '.'), ("o", 'x'), ("?", '.'), ("[^#]", 'o'), ("x", 'o'), ("o", '.'), (".", 'x')];
    let (height, width) = pick(
        random,
        &[(1, 1), (1, 2), (1, 2), (1, 3), (1, 3), (1, 4), (2, 2), (2, 2), (2, 3), (3, 1)],
    );
    let (is_free, letters) =
        (random.below(3) == 0, FALLS.len() - 2 * usize::from(random.below(4) > 0));
    let mut cell = |_| match random.below(2) {
        0 => pick(random, READS),
        _ => pick(random, if is_free { ANY } else { &FALLS[..letters] }),
    };
    let mut rows: Vec<Vec<Cell>> =
        (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
    let (y, x) = (random.below(height), random.below(width));
    rows[y][x] = if is_free {
        (pick(random, &[".", "x", "[xo]"]), '#')
    } else {
        pick(random, &FALLS[..letters])
    };
    let start = random.below(width);
    let end = (start + 1 + random.below(2)).min(width);
    let has_group = height == 1 && random.below(3) == 0 && !(is_free && (start..end).contains(&x));
    Rule { rows, group: has_group.then_some((start, end)) }
}

fn rows_of(position: &Position) -> Rows {
    let Some(Diagram::Grid(rows)) = position.parts()[0].position.diagram() else {
        panic!("it is a grid")
    };
    rows
}

/// Whether the plain way could finish.
fn agrees(rules: Pair<Vec<Rule>>, is_mirrored: bool, is_turned: bool, rows: &Rows) -> bool {
    let texts = rules.clone().map(|rules| rules.iter().map(Rule::text).collect::<Vec<_>>());
    let game = Rewriting::new(
        texts[Player::Left].clone(),
        (!is_mirrored).then(|| texts[Player::Right].clone()),
        is_turned,
    )
    .unwrap();
    let built = |rows: &Rows| {
        let text = rows.iter().map(String::from_iter).collect::<Vec<_>>().join("|");
        game.position(&Cells::parse(&text, &game.alphabet()).unwrap(), &Call::new("own", []))
            .unwrap()
    };
    let side = rows.len().max(rows[0].len());
    let shapes =
        rules.map(|rules| rules.iter().flat_map(|rule| rule.shapes(side, is_turned)).collect());
    let (mut plain, position) = (Plain { shapes, is_mirrored, known: HashMap::new() }, built(rows));
    let case = format!("{texts:?}, mirrored {is_mirrored}, turned {is_turned}, on {position:?}");
    for player in Player::BOTH {
        let mut moves: Vec<Rows> =
            position.moves(player).iter().map(|step| rows_of(&step.to)).collect();
        moves.sort();
        assert_eq!(moves, Vec::from_iter(plain.moves(rows, player)), "{player}'s moves in {case}");
    }
    let Some((value, misere)) = plain.solved(rows) else { return false };
    let found =
        || (position.value().unwrap(), position.outcome(), position.misere_outcome().unwrap());
    assert_eq!(Budget::new().run(found), Ok((value, value.outcome(), misere)), "{case}");
    // A region is shown to users, so its board alone must have its value.
    let regions: Option<Game> =
        position.regions().iter().map(|region| Some(plain.solved(&rows_of(region))?.0)).sum();
    assert!(regions.is_none_or(|sum| sum == value), "the regions of {case}");
    true
}

fn board(random: &mut Random, (height, width): (usize, usize), letters: &str) -> Rows {
    let letters: Vec<char> = letters.chars().collect();
    (0..height).map(|_| (0..width).map(|_| pick(random, &letters)).collect()).collect()
}

#[test]
fn random_rules_agree_with_plain_play() {
    let (mut random, mut finished) = (Random::new(14), 0);
    for _ in 0..3000 {
        let rules =
            Pair::from_fn(|_| (0..1 + random.below(2)).map(|_| rule(&mut random)).collect());
        let size =
            pick(&mut random, &[(1, 7), (1, 9), (6, 1), (2, 4), (4, 2), (3, 3), (2, 3), (3, 4)]);
        let letters = pick(&mut random, &["..xo", "..xxoo#", "....xo#", ".xo"]);
        let rows = board(&mut random, size, letters);
        finished += usize::from(agrees(rules, random.below(2) == 0, random.below(2) == 0, &rows));
    }
    assert!(finished > 1800, "only {finished} were played out");
}

#[test]
fn so_do_they_on_boards_beyond_one_word_and_two() {
    let (mut random, mut finished) = (Random::new(15), 0);
    for _ in 0..150 {
        let rules = Pair::from_fn(|_| vec![Rule { group: None, ..rule(&mut random) }]);
        let (height, width) = pick(&mut random, &[(9, 9), (12, 12), (2, 70)]);
        let mut rows = board(&mut random, (height, width), "#");
        for (y, x) in [(0, width - 3), (height - 2, 0)] {
            for (row, patch) in rows[y..].iter_mut().zip(board(&mut random, (2, 3), "..xo#")) {
                row[x..x + 3].copy_from_slice(&patch);
            }
        }
        finished += usize::from(agrees(rules, random.below(2) == 0, random.below(2) == 0, &rows));
    }
    assert!(finished > 75, "only {finished} were played out");
}

#[test]
fn the_derived_regions_and_symmetries_are_as_good_as_clobbers_own() {
    let cells = Cells::parse("xoxox|oxoxo", "xo").unwrap();
    let nodes = |position: Position| {
        let budget = Budget::new().with_threads(1);
        (hanner::Solver::new().enter(|| budget.run(|| position.value())), budget.nodes())
    };
    let game = Rewriting::new(vec!["xo -> .x".into()], None, true).unwrap();
    let derived = nodes(game.position(&cells, &Call::new("own", [])).unwrap());
    assert_eq!(derived, nodes(hanner::games::clobber::clobber(&cells)));
}
