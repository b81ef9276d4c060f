//! The games that `rewriting` defines.

use super::TOPIC;
use crate::error::fail;
use crate::eval::{Boards, Call, Gives, builtin};
use crate::games::Entry;
use crate::games::own::Defined;
use crate::{Result, Value};
use hanner::rules::board::Cells;

const FISSION: Defined =
    Defined::new("fission", r#"fission = rewriting("./x/. -> x/./x", ".x. -> x.x", turned=false)"#);
const ELEPHANTS: Defined = Defined::new(
    "elephants_and_rhinos",
    r#"elephants_and_rhinos = rewriting("x. -> .x", ".o -> o.", turned=false)"#,
);
const CANNIBAL: Defined =
    Defined::new("cannibal_clobber", r#"cannibal_clobber = rewriting("x[xo] -> .x")"#);
const COL: Defined =
    Defined::new("grid_col", r#"grid_col = rewriting("?[^x]?/[^x].[^x]/?[^x]? -> ???/?x?/???")"#);
const SNORT: Defined = Defined::new(
    "grid_snort",
    r#"grid_snort = rewriting("?[^o]?/[^o].[^o]/?[^o]? -> ???/?x?/???")"#,
);
const SKI_JUMPS: Defined = Defined::new(
    "ski_jumps",
    r##"ski_jumps = rewriting(
    ["L(.)*. -> .(.)*L", "l(.)*. -> .(.)*l", "[Ll](.)*# -> .(.)*#", "L/[Rr]/. -> ./r/L", "L/[Rr]/# -> ./r/#"],
    [".(.)*R -> R(.)*.", ".(.)*r -> r(.)*.", "#(.)*[Rr] -> #(.)*.", "R/[Ll]/. -> ./l/R", "R/[Ll]/# -> ./l/#"],
    turned=false)"##,
);
const TOADS: Defined = Defined::new(
    "leaping_toads",
    r#"rightwards(step, jump) = (["x" + "." * k + " -> " + "." * k + "x" for k in range(1, step + 1)]
    + ["x" + "o" * k + ". -> ." + "o" * k + "x" for k in range(1, jump + 1)])
leftwards(step, jump) = (["." * k + "o -> o" + "." * k for k in range(1, step + 1)]
    + ["." + "x" * k + "o -> o" + "x" * k + "." for k in range(1, jump + 1)])
rules(step, jump) = rewriting(rightwards(step, jump), leftwards(step, jump), turned=false)"#,
);

const STONES: &str = ".xo#";
const LONGEST_LEAP: usize = 64;

pub(in crate::games) const ENTRY: Entry = Entry {
    topic: TOPIC,
    builtins: &[
        builtin(
            "fission(board)",
            Gives::Position,
            "An `x` splits into the two empty cells above and below it (Left), or beside it (Right).",
            ("value(fission(\"..|x.|..\"))", "1"),
            |call| position(call, &FISSION, ".x#"),
        )
        .defined_by(FISSION.source)
        .on(Boards::Any(".x")),
        builtin(
            "elephants_and_rhinos(board)",
            Gives::Position,
            "`x` steps right and `o` left, onto an empty cell.",
            ("value(elephants_and_rhinos(\"x...o\"))", "*"),
            |call| position(call, &ELEPHANTS, STONES),
        )
        .defined_by(ELEPHANTS.source)
        .on(Boards::Any(".xo")),
        builtin(
            "cannibal_clobber(board)",
            Gives::Position,
            "Clobber in which a stone may also take one of its own colour.",
            ("value(cannibal_clobber(\"xxo\"))", "^"),
            |call| position(call, &CANNIBAL, STONES),
        )
        .defined_by(CANNIBAL.source)
        .on(Boards::Any(".xo")),
        builtin(
            "grid_col(board, columns?)",
            Gives::Position,
            "Col on a board, or on an empty one of two sizes: a stone may not be placed beside one of its own colour.",
            ("value(grid_col(\"x..\"))", "-1/2"),
            |call| position(call, &COL, STONES),
        )
        .defined_by(COL.source)
        .on(Boards::Any(".xo")),
        builtin(
            "grid_snort(board, columns?)",
            Gives::Position,
            "Snort in the same way: a stone may not be placed beside one of the other colour.",
            ("value(grid_snort(1, 3))", "+-2"),
            |call| position(call, &SNORT, STONES),
        )
        .defined_by(SNORT.source)
        .on(Boards::Any(".xo")),
        builtin(
            "ski_jumps(board)",
            Gives::Position,
            "Left's skiers go right and Right's left, any distance or off the board. A jumper, `L` or `R`, may jump down over an opponent, off the board too. That one becomes a slipper, `l` or `r`, who cannot jump.",
            ("value(ski_jumps(\".L...|.R...|.....\"))", "5/2"),
            |call| position(call, &SKI_JUMPS, ".LlRr#"),
        )
        .defined_by(SKI_JUMPS.source)
        .on(Boards::Any(".LlRr")),
        builtin(
            "leaping_toads(step, jump, strip)",
            Gives::Position,
            "Toads and Frogs in which an animal goes up to `step` empty cells, or jumps up to `jump` opponents in a row. Toads are `x` or `T`, and frogs `o` or `F`.",
            ("moves(leaping_toads(1, 2, \"TFF.\"))", "[leaping_toads(1, 2, \".oox\")]"),
            toads,
        )
        .defined_by(TOADS.source),
    ],
    ..Entry::EMPTY
};

/// A rewriting takes `x` and `o` even where no rule names them, so the letters are checked here.
fn position(call: &Call, game: &Defined, letters: &str) -> Result<Value> {
    if let [board] = call.arguments
        && !matches!(board, Value::Number(_))
    {
        call.get(0, |board| Ok(Cells::parse(&board.joined("/")?, letters)?))?;
    }
    game.position(call, &[], call.arguments)
}

fn toads(call: &Call) -> Result<Value> {
    let length = |length: &Value| match length.to_count()? {
        length @ ..=LONGEST_LEAP => Ok(Value::from(length)),
        _ => fail!("too large: a step or a jump may be {LONGEST_LEAP} cells long"),
    };
    let lengths = [call.get(0, length)?, call.get(1, length)?];
    let strip = call.get(2, |strip| {
        let strip = strip.joined("/")?;
        Cells::parse(&strip, ".xoTF#")?;
        Ok(strip.replace(['T', 't'], "x").replace(['F', 'f'], "o"))
    })?;
    TOADS.position(call, &lengths, &[strip.into()])
}
