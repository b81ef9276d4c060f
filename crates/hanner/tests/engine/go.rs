//! Go against minimax on the whole board, with passes, the ko rule and territory scoring.

use hanner::games::go::{Go, Point, Scoring};
use hanner::{Game, Number, Player, Random};
use std::collections::HashMap;

/// A plain board: letters as in a diagram, with a frame of `#`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Plain(Vec<u8>, usize);

impl Plain {
    fn new(board: &Go) -> Plain {
        let (width, line) = (board.size().1 + 1, board.to_line().replace('/', "#"));
        Plain(format!("{0}{line}#{0}", "#".repeat(width)).into_bytes(), width)
    }

    /// The connected points that pass `test`, and the letters around them.
    fn flood(&self, start: usize, test: impl Fn(u8) -> bool) -> (Vec<usize>, Vec<u8>) {
        let (mut inside, mut around, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&point) = inside.get(next) {
            for near in [point - self.1, point - 1, point + 1, point + self.1] {
                match test(self.0[near]) {
                    true => inside.extend((!inside.contains(&near)).then_some(near)),
                    false => around.push(self.0[near]),
                }
            }
            next += 1;
        }
        (inside, around)
    }

    fn dead_chain(&self, point: usize, stone: u8) -> Option<Vec<usize>> {
        let (chain, around) =
            (self.0[point] == stone).then(|| self.flood(point, |letter| letter == stone))?;
        (!around.contains(&b'.') && !around.contains(&stone.to_ascii_uppercase())).then_some(chain)
    }

    fn after(&self, player: Player, point: usize) -> Option<Plain> {
        let ((own, other), mut after) = (player.orient(b'x', b'o'), self.clone());
        (self.0[point] == b'.').then_some(())?;
        after.0[point] = own;
        for near in [point - self.1, point - 1, point + 1, point + self.1] {
            for stone in after.dead_chain(near, other).unwrap_or_default() {
                after.0[stone] = b'.';
            }
        }
        let (chain, around) = after.flood(point, |letter| letter == own);
        if around.contains(&own.to_ascii_uppercase()) {
            chain.iter().for_each(|&stone| after.0[stone] = own.to_ascii_uppercase());
        }
        after.dead_chain(point, own).is_none().then_some(after)
    }

    /// The point at which the opponent could undo the move to `after`.
    fn ko(&self, after: &Plain, mover: Player) -> Option<usize> {
        let taken =
            (0..self.0.len()).find(|&point| after.0[point] == b'.' && self.0[point] != b'.');
        taken.filter(|&point| after.after(!mover, point).as_ref() == Some(self))
    }

    /// Black's stones and the empty points that reach only them, less White's.
    fn area(&self, counts_empty: bool) -> i64 {
        let sign = |letters: &[u8]| {
            let has =
                |stone| i64::from(letters.iter().any(|letter| letter.eq_ignore_ascii_case(&stone)));
            has(b'x') - has(b'o')
        };
        let worth = |point: usize| match self.0[point] {
            b'.' if counts_empty => sign(&self.flood(point, |letter| letter == b'.').1),
            letter => sign(&[letter]),
        };
        (0..self.0.len()).map(worth).sum()
    }

    /// The area in the end, less a point for each stone played before two passes: that is territory
    /// plus prisoners. After them, dead stones are taken for free. `depth` is more than either phase needs.
    fn minimax(&self, turn: Turn, known: &mut HashMap<(Plain, Turn), i64>) -> i64 {
        if let Some(&score) = known.get(&(self.clone(), turn)) {
            return score;
        }
        let (mover, cost, passed, depth, ban) = turn;
        let mut scores = vec![match (passed || depth == 0, cost) {
            (false, _) => self.minimax((!mover, cost, ban.is_none(), depth - 1, None), known),
            (true, 1) => self.minimax((!mover, 0, false, DEPTH, None), known),
            (true, _) => self.area(true),
        }];
        let allowed = (0..self.0.len()).filter(|&point| depth > 0 && ban != Some(point));
        for after in allowed.filter_map(|point| self.after(mover, point)) {
            let next = (!mover, cost, false, depth - 1, self.ko(&after, mover));
            scores.push(after.minimax(next, known) - mover.sign(cost));
        }
        let best = mover.best(scores).unwrap();
        *known.entry((self.clone(), turn)).or_insert(best)
    }
}

/// The mover, what a stone costs, whether the last move was a free pass, the moves that are left, and the ko ban.
type Turn = (Player, i64, bool, u32, Option<usize>);

const DEPTH: u32 = 18;

fn random_board(random: &mut Random, rows: usize, columns: usize, letters: &str) -> Option<Go> {
    let mut row = || {
        (0..columns)
            .map(|_| char::from(letters.as_bytes()[random.below(letters.len())]))
            .collect::<String>()
    };
    Go::parse(&(0..rows).map(|_| row()).collect::<Vec<_>>().join("/"))
        .ok()
        .map(|board| board.settled())
}

#[test]
fn whole_boards_equal_minimax() {
    let (mut random, mut tested) = (Random::new(3), 0);
    while tested < 30 {
        let Some(board) = random_board(&mut random, 4, 5, "XXXXOOOO.....xo") else { continue };
        let regions = board.areas();
        let in_play: usize = regions.iter().map(Vec::len).sum();
        let solved = board.solved().unwrap();
        // Without a ko or a seki, warming undoes chilling up to a star.
        let is_plain = |g: &Game| [*g, *g + Game::star()].contains(&g.chill().warm());
        let Some(values) = solved.endgame().ok().filter(|values| values.0.iter().all(is_plain))
        else {
            continue;
        };
        if !(2..=3).contains(&regions.len()) || in_play > 7 || !values.0.iter().any(|g| g.is_hot())
        {
            continue;
        }
        let (plain, mut known) = (Plain::new(&board), HashMap::new());
        for p in Player::BOTH {
            let score = plain.minimax((p, 1, false, DEPTH, None), &mut known);
            assert_eq!(
                solved.score(p),
                Some(Number::from(score - plain.area(false))),
                "{} {p}",
                board.to_line()
            );
            let keeps = |&point: &usize| {
                let after = plain.after(p, plain.1 + point + point / 5);
                after.is_some_and(|after| {
                    after.minimax((!p, 1, false, DEPTH - 1, plain.ko(&after, p)), &mut known)
                        - p.sign(1)
                        == score
                })
            };
            let (keeping, best): (Vec<_>, _) =
                ((0..20).filter(keeps).collect(), solved.best_points(p, usize::MAX));
            // A move into a ko is judged by the worse bound, so it may be left out.
            let starts_ko =
                |point| board.after(p, Some(point)).unwrap().solved().unwrap().endgame().is_err();
            assert!(best.iter().all(|point| keeping.contains(point)), "{} {p}", board.to_line());
            assert!(
                keeping.iter().all(|point| best.contains(point) || starts_ko(*point)),
                "{} {p}",
                board.to_line()
            );
        }
        tested += 1;
    }
}

#[test]
fn scores_by_area_equal_minimax() {
    let (mut random, mut tested, mut exact) = (Random::new(5), 0, 0);
    // Random boards seldom have a seki, whose eyes count though nobody can fill them.
    let mut sekis = vec![".xx.o.xx.", ".oo.x.oo.", "Xo.xO/Xo.xO"];
    while tested < 300 {
        let seki = sekis.pop().map(|diagram| Go::parse(diagram).unwrap());
        let is_random = seki.is_none();
        let Some(board) = seki.or_else(|| random_board(&mut random, 3, 5, "XXXOOO.....xxoo"))
        else {
            continue;
        };
        let board = board.scored_by(Scoring::Area);
        if is_random && board.areas().iter().map(Vec::len).sum::<usize>() > 7 {
            continue;
        }
        let (plain, mut known) = (Plain::new(&board), HashMap::new());
        for p in Player::BOTH {
            let score = Number::from(plain.minimax((p, 0, false, DEPTH, None), &mut known));
            let [high, low] = board.scores(p).unwrap().0;
            assert!(low <= score && score <= high, "{} {p}: {low} {score} {high}", board.to_line());
            // Whoever wins the cycles, the owner of a seki's eyes can leave it as it stands.
            let standing = Number::from(plain.area(true));
            assert!(is_random || low == standing || standing == high, "{} {p}", board.to_line());
            exact += usize::from(low == high);
        }
        tested += 1;
    }
    assert!(exact > 500, "only {exact} of 600 scores are exact");
}

#[test]
fn a_value_follows_from_its_moves_and_changes_sign_with_the_colours() {
    let (mut random, mut tested) = (Random::new(4), 0);
    let value = |board: &Go| board.solved().and_then(|solved| solved.value()).ok();
    while tested < 600 {
        // With no white wall, this also checks the territory that is counted without a search.
        let letters = ["XXO....xo", "XX.....o", "XXX......"][tested % 3];
        let Some(board) = random_board(&mut random, 3, 4, letters) else { continue };
        if board.points().iter().filter(|point| !matches!(point, Point::Immortal(_))).count() > 8 {
            continue;
        }
        assert_eq!(value(&-board.clone()), value(&board).map(|g| -g), "{}", board.to_line());
        let options = Player::BOTH.map(|p| {
            (0..12)
                .filter_map(|point| board.after(p, Some(point)))
                .map(|after| value(&after))
                .collect::<Option<Vec<_>>>()
        });
        if let [Some(left), Some(right)] = options
            && let Some(whole) = value(&board)
        {
            assert_eq!(whole, Game::new(left, right), "{}", board.to_line());
            tested += 1;
        }
    }
}

#[test]
fn a_ko_has_bounds_and_may_not_be_retaken_at_once() {
    let ko = Go::parse("Xo.O/XXOO").unwrap();
    let solved = ko.solved().unwrap();
    assert!(solved.value().is_err());
    assert!(solved.bound(Player::Right).0[0] < solved.bound(Player::Left).0[0]);
    let taken = ko.after(Player::Left, Some(2)).unwrap();
    assert_eq!(taken.mean().unwrap().to_string(), "2/3");
    assert_eq!(taken.after(Player::Right, Some(1)), None);
    assert!(taken.after(Player::Right, None).unwrap().after(Player::Right, Some(1)).is_some());
}

#[test]
fn a_ko_stays_banned_in_sums_and_negatives_and_once_stones_are_taken_as_alive() {
    let taken = Go::parse("Xo.O/XXOO").unwrap().after(Player::Left, Some(2)).unwrap();
    assert_eq!((-taken.clone()).after(Player::Left, Some(1)), None);
    let sum = Go::parse("X.O").unwrap().beside(&taken).unwrap();
    assert_eq!(sum.after(Player::Right, Some(5)), None);
    // While the corner can be captured too, White's move there is no retake.
    let mut board = Go::empty(2, 5).unwrap();
    [0, 5, 6].into_iter().for_each(|point| board.set(point, Some(Player::Left)));
    [1, 3, 4, 7, 8].into_iter().for_each(|point| board.set(point, Some(Player::Right)));
    board.replay(Player::Left, Some(2)).unwrap();
    assert!(board.after(Player::Right, Some(1)).is_some());
    assert_eq!(board.with_alive(&[0, 3]).unwrap().after(Player::Right, Some(1)), None);
}

#[test]
fn wide_territory_that_is_counted_without_search_holds_against_every_invasion() {
    for diagram in [
        "XXXXXX/X....X/X....X/X....X/XXXXXX",
        "X...X/X...X/X...X/XXXXX",
        "XXXXXX/X...XX/X....X/XX...X/XXXXXX",
    ] {
        let board = Go::parse(diagram).unwrap();
        let whole = board.solved().unwrap().value().unwrap();
        assert_eq!(whole, Game::from(diagram.matches('.').count() as i64));
        for after in
            (0..board.points().len()).filter_map(|point| board.after(Player::Right, Some(point)))
        {
            // With a white stone inside, the region is searched. Even if White wins every ko, nothing is gained.
            assert!(
                after.solved().unwrap().bound(Player::Right).stop(Player::Left) >= whole.mean(),
                "{}",
                after.to_line()
            );
        }
    }
}
