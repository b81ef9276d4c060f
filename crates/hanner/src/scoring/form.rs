//! Interned game trees.
//!
//! A form is a *shape*, whose left score is 0, and a constant. So adding points costs nothing,
//! and a position needs one shape whatever score was made on the way to it.

use crate::error::{Result, undefined};
use crate::table::{Interner, Op, cached, remembered};
use crate::{Number, Pair, Player, budget};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A scoring game as a tree. `==` tells whether two trees are the same, not whether they are
/// equally good: for that, see [`Class::compare`](super::Class::compare).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form(pub(super) u32);

/// What one player can do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// No move: if it is this player's turn, play ends with this score.
    Atom(Number),
    /// At least one move.
    Options(Vec<Form>),
}

impl Side {
    /// The moves; none for an atom.
    pub fn options(&self) -> &[Form] {
        match self {
            Side::Atom(_) => &[],
            Side::Options(options) => options,
        }
    }

    pub(super) fn map(
        &self,
        atom: impl FnOnce(&Number) -> Number,
        option: impl FnMut(Form) -> Form,
    ) -> Side {
        match self {
            Side::Atom(score) => Side::Atom(atom(score)),
            Side::Options(options) => Side::Options(options.iter().copied().map(option).collect()),
        }
    }

    fn plus(&self, points: &Number) -> Side {
        self.map(|score| score + points, |option| option.plus(points))
    }
}

struct Shape {
    sides: Pair<Side>,
    facts: OnceLock<Facts>,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Shape) -> bool {
        self.sides == other.sides
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sides.hash(state);
    }
}

/// What follows from a shape's options at once. It is computed when the shape is made.
pub(super) struct Facts {
    scores: Pair<Number>,
    /// The atom, anywhere in the tree, that each player likes most.
    best_atoms: Pair<Number>,
    /// The score when each player starts and the other alone may pass at will.
    hampered: Pair<Number>,
    depth: usize,
    pub(super) is_guaranteed: bool,
    pub(super) is_milnor: bool,
    /// Whether every play has odd length, if all have the same parity and all atoms differ by integers.
    pub(super) is_odd: Option<bool>,
}

static SHAPES: Interner<Shape> = Interner::new();
static FORMS: Interner<(u32, Number)> = Interner::new();

fn score_of(sides: &Pair<Side>, player: Player, after: impl Fn(Form) -> Number) -> Number {
    match &sides[player] {
        Side::Atom(score) => score.clone(),
        Side::Options(options) => {
            player.best(options.iter().copied().map(after)).expect("there is an option")
        }
    }
}

impl Facts {
    fn of(sides: &Pair<Side>) -> Facts {
        let options = || sides.iter().flat_map(Side::options);
        let atom =
            |p: Player| if let Side::Atom(score) = &sides[p] { Some(score.clone()) } else { None };
        let scores = Pair::from_fn(|p| score_of(sides, p, |option| option.score(!p)));
        let best_atoms = Pair::from_fn(|p| {
            let atoms = Player::BOTH.into_iter().filter_map(atom);
            p.best(atoms.chain(options().map(|option| option.best_atom(p))))
                .expect("a tree has leaves")
        });
        let is_number = options().next().is_none() && scores[Player::Left] == scores[Player::Right];
        let is_dicot = Player::BOTH.iter().all(|&p| atom(p).is_none());
        let mut parities = options().map(|option| {
            if option.constant().is_integer() { option.facts().is_odd } else { None }
        });
        let first_parity = if is_dicot { parities.next().flatten() } else { None };
        Facts {
            hampered: Pair::from_fn(|p| score_of(sides, p, |option| option.pass_stop(!p, !p))),
            depth: options().map(|option| option.depth() + 1).max().unwrap_or(0),
            is_guaranteed: options().all(|option| option.facts().is_guaranteed)
                && Player::BOTH
                    .iter()
                    .all(|&p| atom(p).is_none_or(|score| score == best_atoms[!p])),
            is_milnor: is_number
                || is_dicot
                    && scores[Player::Left] >= scores[Player::Right]
                    && options().all(|option| option.facts().is_milnor),
            is_odd: if is_number {
                Some(false)
            } else {
                first_parity.filter(|&odd| parities.all(|other| other == Some(odd))).map(|odd| !odd)
            },
            scores,
            best_atoms,
        }
    }
}

impl Form {
    /// The form in which both players have options.
    pub fn new(
        left: impl IntoIterator<Item = Form>,
        right: impl IntoIterator<Item = Form>,
    ) -> Result<Form> {
        Form::from_sides(Pair::new(
            Side::Options(Vec::from_iter(left)),
            Side::Options(Vec::from_iter(right)),
        ))
    }

    /// The form with these sides. Order and repetition of options mean nothing.
    pub fn from_sides(sides: Pair<Side>) -> Result<Form> {
        match Player::BOTH.into_iter().find(|&p| sides[p] == Side::Options(Vec::new())) {
            Some(p) => undefined(format!(
                "{p} has no option, so that side needs its final score, as in `^0`"
            )),
            None => Ok(Form::intern(sides)),
        }
    }

    pub(crate) fn build(side: impl FnMut(Player) -> Side) -> Form {
        Form::intern(Pair::from_fn(side))
    }

    fn intern(sides: Pair<Side>) -> Form {
        let constant = score_of(&sides, Player::Left, |option| option.score(Player::Right));
        let sides = sides.map(|side| match side.plus(&-&constant) {
            Side::Options(mut options) => {
                budget::spend(options.len());
                options.sort_unstable_by_key(|option| option.0);
                options.dedup();
                Side::Options(options)
            }
            atom => atom,
        });
        let form =
            Form(FORMS.intern((SHAPES.intern(Shape { sides, facts: OnceLock::new() }), constant)));
        // Known facts for every option are what keeps `facts` from recursing.
        form.facts();
        form
    }

    /// The game with no moves and the score `score`.
    pub fn number(score: Number) -> Form {
        Form::build(|_| Side::Atom(score.clone()))
    }

    fn shape(self) -> &'static Shape {
        SHAPES.get(FORMS.get(self.0).0)
    }

    /// The left score, by which the form differs from its shape.
    pub(super) fn constant(self) -> &'static Number {
        &FORMS.get(self.0).1
    }

    pub(super) fn facts(self) -> &'static Facts {
        self.shape().facts.get_or_init(|| Facts::of(&self.shape().sides))
    }

    /// The game with `points` added to every atom.
    pub fn plus(self, points: &Number) -> Form {
        let (shape, constant) = FORMS.get(self.0);
        if points.is_zero() { self } else { Form(FORMS.intern((*shape, constant + points))) }
    }

    /// The shape, as a form of its own.
    pub(super) fn centred(self) -> Form {
        self.plus(&-self.constant())
    }

    /// A cached operation that commutes with adding points, so that it is done once for each shape.
    pub(super) fn on_shape(
        self,
        op: Op,
        argument: u32,
        compute: impl FnOnce(Form) -> Form,
    ) -> Form {
        let shape = self.centred();
        Form(cached(op, shape.0, argument, || compute(shape).0)).plus(self.constant())
    }

    /// What `player` can do, with the options in no fixed order.
    pub(crate) fn raw_side(self, player: Player) -> Side {
        self.shape().sides[player].plus(self.constant())
    }

    pub(crate) fn moves(self, player: Player) -> impl Iterator<Item = Form> {
        self.shape().sides[player].options().iter().map(move |option| option.plus(self.constant()))
    }

    /// The final score if `player` is to move and cannot.
    pub fn atom(self, player: Player) -> Option<Number> {
        self.shape().sides[player].options().is_empty().then(|| self.score(player))
    }

    /// What `player` can do, with the options in the fixed order.
    pub fn side(self, player: Player) -> Side {
        #[derive(Default)]
        struct Sides;
        let listed = remembered(Sides, (self.centred(), player), || {
            let mut side = self.shape().sides[player].clone();
            if let Side::Options(options) = &mut side {
                options.sort_by(|a, b| a.listing_cmp(*b));
            }
            Arc::new(side)
        });
        listed.plus(self.constant())
    }

    /// A total order that depends on the trees alone: by depth, then scores, then options.
    pub fn listing_cmp(self, other: Form) -> Ordering {
        let outline = |form: Form| {
            (
                form.depth(),
                Pair::from_fn(|p| (form.score(p), form.shape().sides[p].options().len())),
            )
        };
        let by_options = |p| {
            let (a, b) = (self.side(p), other.side(p));
            let difference = a.options().iter().zip(b.options()).find(|(a, b)| a != b);
            difference.map(|(a, b)| budget::deeper(|| a.listing_cmp(*b)))
        };
        outline(self)
            .cmp(&outline(other))
            .then_with(|| Player::BOTH.into_iter().find_map(by_options).unwrap_or(Ordering::Equal))
    }

    /// The score, if nobody can move and it does not matter whose turn it is.
    pub fn as_number(self) -> Option<&'static Number> {
        (self.depth() == 0 && self.facts().is_milnor).then(|| self.constant())
    }

    /// The final score under perfect play when `player` starts.
    pub fn score(self, player: Player) -> Number {
        &self.facts().scores[player] + self.constant()
    }

    /// The final score when `mover` starts and `passer` alone may pass at will.
    pub fn pass_stop(self, mover: Player, passer: Player) -> Number {
        let waiting = &self.facts().hampered[!passer] + self.constant();
        if mover != passer {
            return waiting;
        }
        let moving = self.shape().sides[passer]
            .options()
            .iter()
            .map(|option| option.pass_stop(!passer, passer) + self.constant());
        passer.best(moving.chain([waiting])).expect("passing is always possible")
    }

    /// The atom, anywhere in the tree, that `player` likes most.
    pub(super) fn best_atom(self, player: Player) -> Number {
        &self.facts().best_atoms[player] + self.constant()
    }

    /// The longest run of moves, alternating or not.
    pub fn depth(self) -> usize {
        self.facts().depth
    }
}

impl From<i64> for Form {
    fn from(score: i64) -> Form {
        Form::number(score.into())
    }
}
