//! The names that mistakes are reported under.

use std::fmt;

/// A kind of mistake. It displays as its name in reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    MissingModulus,
    Overflow32,
    Overflow64,
    FloatRounding,
    EdgeNotCut,
    PieceCellOpen,
    MissingMove,
    AxesSwapped,
    GreedyWalkers,
    OverlapTwice,
    StartNotCounted,
    BudgetOffByOne,
    ZeroDefault,
    Sentinel,
    StaleState,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Cause::MissingModulus => "missing-modulus",
            Cause::Overflow32 => "overflow-32",
            Cause::Overflow64 => "overflow-64",
            Cause::FloatRounding => "float-rounding",
            Cause::EdgeNotCut => "edge-not-cut",
            Cause::PieceCellOpen => "piece-cell-open",
            Cause::MissingMove => "missing-move",
            Cause::AxesSwapped => "axes-swapped",
            Cause::GreedyWalkers => "greedy-walkers",
            Cause::OverlapTwice => "overlap-twice",
            Cause::StartNotCounted => "start-not-counted",
            Cause::BudgetOffByOne => "budget-off-by-one",
            Cause::ZeroDefault => "zero-default",
            Cause::Sentinel => "sentinel",
            Cause::StaleState => "stale-state",
        })
    }
}
