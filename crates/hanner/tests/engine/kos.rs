//! The search under a komaster, against two plain methods on the whole graph of a region: sweeps at
//! many taxes, and minimax beside a stack of coupons. Both count stones, and tax a move one more by territory.

use hanner::games::go::{Go, Point, Scoring};
use hanner::{Number, Pair, Player, Random};
use std::collections::HashMap;

/// Taxes, coupons and scores are in these parts of a point.
const PARTS: i64 = 120;
/// No region here has a miai value so high.
const TOP: i64 = 9 * PARTS;
const BEYOND: i64 = 1 << 40;

struct State {
    /// Who may take no ko now.
    banned: Option<Player>,
    /// The same board with no ban.
    plain: usize,
    score: i64,
    moves: Pair<Vec<usize>>,
}

fn score(board: &Go, scoring: Scoring) -> i64 {
    let (line, columns) = (board.to_line().to_lowercase().into_bytes(), board.size().1 + 1);
    let around = |i: usize| [i.wrapping_sub(1), i + 1, i.wrapping_sub(columns), i + columns];
    let worth = |start: usize| {
        let (mut open, mut owners, mut next) = (vec![start], [false; 2], 0);
        while let Some(&point) = open.get(next) {
            match line.get(point) {
                Some(b'x') => owners[0] = true,
                Some(b'o') => owners[1] = true,
                Some(b'.') if scoring == Scoring::Area => {
                    let new: Vec<usize> =
                        around(point).into_iter().filter(|near| !open.contains(near)).collect();
                    open.extend(new);
                }
                _ => {}
            }
            next += 1;
        }
        i64::from(owners[0]) - i64::from(owners[1])
    };
    PARTS * (0..line.len()).map(worth).sum::<i64>()
}

/// Every state that play can reach. The first is the board's.
fn graph(board: &Go, master: Player) -> Vec<State> {
    let (mut keys, mut states) = (vec![(board.to_line(), None)], Vec::new());
    let mut numbers = HashMap::from([(keys[0].clone(), 0)]);
    while let Some((line, banned)) = keys.get(states.len()).cloned() {
        let mut number = |key: (String, Option<Player>)| {
            *numbers.entry(key.clone()).or_insert_with(|| {
                keys.push(key);
                keys.len() - 1
            })
        };
        let now = Go::parse(&line).unwrap();
        let moves = Pair::from_fn(|p| {
            let afters = (0..now.points().len()).filter_map(|point| now.after(p, Some(point)));
            let allowed = afters.filter(|after| banned != Some(p) || after.kos().is_empty());
            allowed
                .map(|after| {
                    number((
                        after.to_line(),
                        (p == master && !after.kos().is_empty()).then_some(!p),
                    ))
                })
                .collect()
        });
        states.push(State {
            banned,
            plain: number((line, None)),
            score: score(&now, board.scoring()),
            moves,
        });
    }
    states
}

/// What `rule` comes to for every state, from below for the bound 0 and from above for 1.
fn fixed_point<const N: usize>(
    states: &[State],
    bound: usize,
    rule: impl Fn(usize, &[[i64; N]]) -> [i64; N],
) -> Vec<[i64; N]> {
    let mut values = vec![[[-BEYOND, BEYOND][bound]; N]; states.len()];
    for _ in 0..30 {
        let mut has_changed = false;
        for i in (0..states.len()).rev() {
            let new = rule(i, &values);
            has_changed |= std::mem::replace(&mut values[i], new) != new;
        }
        if !has_changed {
            break;
        }
    }
    values
}

fn best(player: Player, scores: impl Iterator<Item = i64>) -> i64 {
    player.best(scores).unwrap_or(player.sign(-BEYOND))
}

/// Left's wall, Right's and the mast of the first state at each tax. `None` if a long cycle decides.
fn swept(states: &[State]) -> Option<Vec<[i64; 3]>> {
    let mut masts: [Vec<i64>; 2] =
        [(); 2].map(|()| states.iter().map(|state| state.score).collect());
    let mut walls = Vec::new();
    for tax in 0..=TOP {
        let [low, high] = [0, 1].map(|bound| {
            let rule = |i: usize, values: &[[i64; 3]]| {
                let scaffold = |p: Player| {
                    best(
                        p,
                        states[i].moves[p].iter().map(|&to| values[to][!p as usize] - p.sign(tax)),
                    )
                };
                let [left, right] = Player::BOTH.map(scaffold);
                let mast = masts[bound][i].clamp(left.min(right), left.max(right));
                match states[i].banned {
                    None => [left.max(mast), right.min(mast), mast],
                    Some(_) => [left.max(right), left.min(right), mast],
                }
            };
            fixed_point(states, bound, rule)
        });
        (tax < PARTS || low[0] == high[0]).then_some(())?;
        walls.push(low[0]);
        masts = [low, high].map(|values| values.iter().map(|value| value[2]).collect());
    }
    Some(walls)
}

/// Bounds on what the first state adds to a stack of coupons, in halves of a part.
fn beside_coupons(states: &[State]) -> [i64; 2] {
    [0, 1].map(|bound| {
        // For each mover, and then for each who must move because the ko that was taken got no answer.
        let mut below: Vec<[i64; 4]> = states.iter().map(|state| [state.score; 4]).collect();
        // The last coupons are worth nothing, and leave time to take what is dead.
        for coupon in [0; 40].into_iter().chain(1..=TOP) {
            let rule = |i: usize, values: &[[i64; 4]]| {
                let state = &states[i];
                let forced = Player::BOTH
                    .map(|p| best(p, state.moves[p].iter().map(|&to| values[to][!p as usize])));
                let free = Player::BOTH.map(|p| {
                    let reply = if state.banned == Some(p) { 2 } else { 0 } + !p as usize;
                    best(
                        p,
                        [forced[p as usize], p.sign(coupon) + below[state.plain][reply]]
                            .into_iter(),
                    )
                });
                [free[0], free[1], forced[0], forced[1]]
            };
            below = fixed_point(states, bound, rule);
        }
        // The stack's own worth to the first player cancels.
        below[0][0] + below[0][1]
    })
}

fn random_region(random: &mut Random) -> Option<Go> {
    let mut row = |start: &str| {
        let inner: String = (0..3).map(|_| b"....xxoo"[random.below(8)] as char).collect();
        format!("{start}{inner}O")
    };
    let (corner, rows) = (row(""), [row("X"), row("X")]);
    let diagram = match random.below(3) {
        0 => format!("{corner}/{}/XXOO", &rows[0][1..]),
        1 => format!("{}/{}/XXXOO", rows[0], rows[1]),
        _ => format!("{corner}/X{}/XOOO", &rows[0][2..]),
    };
    Go::parse(&diagram).ok().map(|board| board.settled()).filter(|board| board.areas().len() == 1)
}

#[test]
fn counts_and_walls_equal_those_of_plain_methods() {
    let (mut random, mut with_kos, mut hyperactive) = (Random::new(7), 0, 0);
    let mut known =
        vec!["Xo.O/XXOO", "Xo.o.O/XXOXOO", "...O/.x.O/XOOO", "x..O/..OO/XXOO", "...O/...O/XOOO"];
    while with_kos < 40 {
        let Some(board) = known
            .pop()
            .map(|diagram| Go::parse(diagram).unwrap())
            .or_else(|| random_region(&mut random))
        else {
            continue;
        };
        let mut board =
            board.scored_by(if with_kos % 4 == 3 { Scoring::Area } else { Scoring::Territory });
        if board.solved().unwrap().value().is_ok() {
            continue;
        }
        hyperactive += usize::from(!board.is_placid().unwrap());
        let (floor, stones) =
            (PARTS * i64::from(board.scoring() == Scoring::Territory), board.points().iter());
        let stones: i64 = stones
            .map(|point| match point {
                Point::Stone(p) | Point::Immortal(p) if floor > 0 => p.sign(PARTS),
                _ => 0,
            })
            .sum();
        let in_parts = |figure: Number| (figure * Number::from(PARTS)).to_f64() + stones as f64;
        for master in Player::BOTH {
            board.komaster = Some(master);
            let (states, name) = (
                graph(&board, master),
                format!("{} {} {master}", board.to_line(), board.scoring()),
            );
            let (count, thermograph) =
                (in_parts(board.mean().unwrap()), board.thermograph().unwrap());
            // Each move that changes who takes the next coupon may cost a part.
            let [low, high] = beside_coupons(&states).map(|twice| twice as f64 / 2.0);
            assert!(
                low - 7.0 <= count && count <= high + 7.0 && high - low < 3.0,
                "{name}: {low} {count} {high}"
            );
            assert_eq!(
                [thermograph.mean(), thermograph.temperature()],
                [&board.mean().unwrap(), &board.temperature().unwrap()]
            );
            for (tax, walls) in (0..).zip(swept(&states).unwrap()).skip(floor as usize) {
                for p in Player::BOTH {
                    let found = in_parts(
                        thermograph
                            .score_at(p, &Number::from(tax - floor).divide(&PARTS.into()).unwrap()),
                    );
                    assert!(
                        (found - walls[p as usize] as f64).abs() < 2.5,
                        "{name}: {p} at {tax}: {found} {walls:?}"
                    );
                }
            }
        }
        with_kos += 1;
    }
    assert!(hyperactive >= 3, "only {hyperactive} are hyperactive");
}

#[test]
fn wider_regions_have_the_count_and_the_temperature_of_their_values() {
    let (mut random, mut tested) = (Random::new(8), 0);
    while tested < 150 {
        let mut row =
            || (0..5).map(|_| b"......xoXO"[random.below(10)] as char).collect::<String>();
        let Ok(board) = Go::parse(&format!("X{}O/X{}O/XXXXOOO", row(), row())) else { continue };
        let Ok(value) = board.solved().and_then(|solved| solved.value()) else { continue };
        assert_eq!(
            [board.mean(), board.temperature()],
            [Ok(value.mean()), Ok(value.temperature())],
            "{}",
            board.to_line()
        );
        tested += 1;
    }
}
