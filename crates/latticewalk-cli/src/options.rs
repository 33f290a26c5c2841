//! Flags that several commands share.

use std::io::{self, IsTerminal};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use latticewalk::{Engine, Problem, Solver};
use latticewalk_text::Encoding;

use crate::failure::Failure;
use crate::{memory, progress, terminal};

/// A board of this many cells is 31622 on a side.
const DEFAULT_MAX_CELLS: u64 = 1_000_000_000;

/// How a problem is solved, and how much that may cost.
#[derive(clap::Args, Clone, Default)]
pub struct SolverOptions {
    /// Say on stderr which engine is chosen, and why
    #[arg(long, help_heading = "Engines and limits")]
    pub plan: bool,
    /// Use this engine, or fail if it does not apply
    #[arg(long, value_name = "NAME", value_parser = engines(), help_heading = "Engines and limits")]
    pub engine: Option<Engine>,
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engines and limits")]
    threads: Option<u64>,
    /// Refuse work that needs more memory: 512M, 2G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse, help_heading = "Engines and limits")]
    max_memory: Option<u64>,
    /// Refuse work that needs more states [default: 2e8]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engines and limits")]
    max_states: Option<u64>,
    /// Refuse work that needs more operations, of about a nanosecond each [default: 1e11]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engines and limits")]
    max_work: Option<u64>,
    /// Refuse an answer with more digits [default: 1e7]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engines and limits")]
    max_digits: Option<u64>,
    /// Refuse to read a board with more cells [default: 1e9]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Engines and limits")]
    max_cells: Option<u64>,
}

impl SolverOptions {
    /// A solver with these settings, which shows its progress on a terminal.
    pub fn solver(&self) -> Solver {
        let mut solver = Solver::new().max_memory(self.max_memory());
        if let Some(engine) = self.engine {
            solver = solver.engine(engine);
        }
        if self.threads.is_some() {
            solver = solver.threads(self.threads());
        }
        if let Some(states) = self.max_states {
            solver = solver.max_states(states);
        }
        if let Some(work) = self.max_work {
            solver = solver.max_work(work);
        }
        if let Some(digits) = self.max_digits {
            solver = solver.max_digits(digits);
        }
        if io::stderr().is_terminal() {
            solver = solver
                .progress(|step| progress::show(&step.engine.to_string(), step.done, step.total));
        }
        solver
    }

    /// Prints the plan for `problem`, if `--plan` asks for it.
    pub fn show_plan(&self, solver: &Solver, problem: &Problem) -> Result<(), Failure> {
        if self.plan {
            terminal::remark(solver.plan(problem)?);
        }
        Ok(())
    }

    pub fn max_memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(memory::default_limit)
    }

    pub fn max_cells(&self) -> u64 {
        self.max_cells.unwrap_or(DEFAULT_MAX_CELLS)
    }

    /// More threads than this would only cost memory.
    pub fn threads(&self) -> usize {
        match self.threads {
            Some(threads) => threads.min(256) as usize,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

/// `--encoding`, for the commands that read text.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct EncodingOption {
    /// The input's encoding: utf-8, gbk, big5, utf-16le... [default: found from the bytes]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(Engine::to_string))
        .try_map(|name| name.parse::<Engine>().map_err(|error| error.to_string()))
}

/// Reads a whole number from 1, which may be written `1e9`, `10^9` or `1_000_000`.
pub fn positive(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let read = || match (text.split_once(['e', 'E']), text.split_once('^')) {
        (Some((factor, exponent)), _) => power(10, exponent)?.checked_mul(factor.parse().ok()?),
        (_, Some((base, exponent))) => power(base.parse().ok()?, exponent),
        _ => text.parse().ok(),
    };
    read()
        .filter(|&number| number > 0)
        .ok_or_else(|| "expected a whole number from 1 to 1e19, such as 5000 or 1e9".to_owned())
}
