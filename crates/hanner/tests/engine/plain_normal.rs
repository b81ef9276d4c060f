//! Normal play straight from the definitions, on forms that are never simplified.

use hanner::{Game, Number, Player};
use std::collections::HashMap;

pub type Form = usize;

#[derive(Default)]
pub struct Forms {
    sides: Vec<[Vec<Form>; 2]>,
    ids: HashMap<[Vec<Form>; 2], Form>,
    order: HashMap<(Form, Form), bool>,
    sums: HashMap<(Form, Form), Form>,
    unfolded: HashMap<Game, Form>,
    values: HashMap<Form, Game>,
}

impl Forms {
    pub fn form(&mut self, left: Vec<Form>, right: Vec<Form>) -> Form {
        let mut sides = [left, right];
        for side in &mut sides {
            side.sort();
            side.dedup();
        }
        *self.ids.entry(sides.clone()).or_insert_with(|| {
            self.sides.push(sides);
            self.sides.len() - 1
        })
    }

    pub fn sides(&self, g: Form) -> [Vec<Form>; 2] {
        self.sides[g].clone()
    }

    pub fn le(&mut self, g: Form, h: Form) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let ([gl, _], [_, hr]) = (self.sides(g), self.sides(h));
        let holds =
            !gl.into_iter().any(|x| self.le(h, x)) && !hr.into_iter().any(|x| self.le(x, g));
        self.order.insert((g, h), holds);
        holds
    }

    pub fn equal(&mut self, g: Form, h: Form) -> bool {
        self.le(g, h) && self.le(h, g)
    }

    pub fn add(&mut self, g: Form, h: Form) -> Form {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let [left, right] = [0, 1].map(|side| {
            let mut options: Vec<Form> =
                self.sides(g)[side].iter().map(|&x| self.add(x, h)).collect();
            options.extend(self.sides(h)[side].iter().map(|&x| self.add(g, x)));
            options
        });
        let sum = self.form(left, right);
        self.sums.insert((g, h), sum);
        sum
    }

    /// No option, at any depth, is dominated or reversible.
    pub fn is_canonical(&mut self, g: Form) -> bool {
        (0..=g).all(|f| !self.unfolded.values().any(|&known| known == f) || self.is_simplest(f))
    }

    fn is_simplest(&mut self, g: Form) -> bool {
        let [left, right] = self.sides(g);
        let is_antichain = |forms: &mut Forms, side: &[Form]| {
            side.iter().all(|&a| side.iter().all(|&b| a == b || !forms.le(a, b)))
        };
        is_antichain(self, &left)
            && is_antichain(self, &right)
            && !left.iter().any(|&x| self.sides(x)[1].iter().any(|&y| self.le(y, g)))
            && !right.iter().any(|&x| self.sides(x)[0].iter().any(|&y| self.le(g, y)))
    }

    pub fn height(&self, g: Form) -> usize {
        let mut heights = Vec::new();
        for sides in &self.sides[..=g] {
            heights.push(sides.iter().flatten().map(|&x| heights[x] + 1).max().unwrap_or(0));
        }
        heights[g]
    }

    /// The engine's canonical form, written out.
    pub fn unfold(&mut self, game: Game) -> Form {
        if let Some(&known) = self.unfolded.get(&game) {
            return known;
        }
        let [left, right] =
            Player::BOTH.map(|p| game.options(p).iter().map(|&x| self.unfold(x)).collect());
        let form = self.form(left, right);
        self.unfolded.insert(game, form);
        form
    }

    /// The engine's value of a form.
    pub fn value(&mut self, g: Form) -> Game {
        if let Some(&known) = self.values.get(&g) {
            return known;
        }
        let [left, right] =
            self.sides(g).map(|side| side.into_iter().map(|x| self.value(x)).collect::<Vec<_>>());
        let value = Game::new(left, right);
        self.values.insert(g, value);
        value
    }
}

pub fn stop(g: Game, player: Player) -> Number {
    match g.as_number() {
        Some(x) => x.clone(),
        None => player.best(g.options(player).iter().map(|&x| stop(x, !player))).unwrap(),
    }
}

/// Both walls at each tax from -1 up, in units of the grid. Every corner of
/// the games under test lies on a grid of 1/256, so the scaffolds are tried at each of its points.
pub fn walls(g: Game, known: &mut HashMap<Game, Vec<[i64; 2]>>) -> Vec<[i64; 2]> {
    if let Some(walls) = known.get(&g) {
        return walls.clone();
    }
    let taxes = -GRID..=24 * GRID;
    let result: Vec<[i64; 2]> = if g.is_integer() {
        taxes.map(|_| [g.as_number().unwrap().to_i64().unwrap() * GRID; 2]).collect()
    } else {
        let [left, right] =
            Player::BOTH.map(|p| g.options(p).iter().map(|&x| walls(x, known)).collect::<Vec<_>>());
        let mut mast = None;
        let at = |(i, t): (usize, i64)| {
            let l = left.iter().map(|wall| wall[i][1]).max().unwrap() - t;
            let r = right.iter().map(|wall| wall[i][0]).min().unwrap() + t;
            assert!(mast.is_some() || l >= r, "the grid is too coarse");
            mast = mast.or((l == r).then_some(l));
            mast.map_or([l, r], |m| [m, m])
        };
        taxes.enumerate().map(at).collect()
    };
    known.insert(g, result.clone());
    result
}

pub const GRID: i64 = 256;

/// Whether `g - h` is at least some infinitesimal.
fn almost_at_least(g: Game, h: Game) -> bool {
    !stop(g - h, Player::Right).is_negative()
}

/// Every position is a number or hot, and no option is dominated or reversible even up to an infinitesimal.
pub fn is_reduced(g: Game) -> bool {
    g.is_number()
        || g.is_hot()
            && Player::BOTH.into_iter().all(|p| {
                let better = |a: Game, b: Game| almost_at_least(p.sign(a), p.sign(b));
                let options = g.options(p);
                options.iter().all(|&x| {
                    is_reduced(x)
                        && options.iter().all(|&y| x == y || !better(y, x))
                        && (x.is_number() || !x.options(!p).iter().any(|&reply| better(g, reply)))
                })
            })
}
