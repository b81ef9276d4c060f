//! The engine against plain implementations of the definitions, on seeded random inputs.

mod boxes;
mod budget;
mod checkpoints;
mod coins;
mod endgame;
mod go;
mod graphs;
mod heaps;
mod kos;
mod loopy;
mod nogo;
mod normal;
mod number;
mod patterns;
mod plain_loopy;
mod plain_normal;
mod repeating;
mod rewriting;
mod rulesets;
mod scoring;
mod searches;
mod solver;
mod strokes;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed, so that a failure can be repeated.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}
