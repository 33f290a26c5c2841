//! Every engine against an oracle that shares no code with the crate, and against published values.
//!
//! `LATTICEWALK_TRIALS` sets the number of random cases for each family, and `LATTICEWALK_SEED` the
//! seed of the first. A failure prints its seed and the command that asks the same question.

mod carrying;
mod compare;
mod dice;
mod distributions;
mod families;
mod families_carrying;
mod families_formulas;
mod families_search;
mod families_shortcuts;
mod families_sweeping;
mod far_numbers;
mod formulas;
mod frontier;
mod generate;
mod generate_carrying;
mod generate_failures;
mod generate_jumps;
mod generate_mixes;
mod generate_rules;
mod generate_thresholds;
mod large_sweeps;
mod missing_values;
mod oracle;
mod plane;
mod published;
mod searches;
mod series;
mod textbook;
mod traps;
mod trials;
