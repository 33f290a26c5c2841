//! What a solver may spend, and the meter that engines report to as they go.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Level;

use crate::addresses::usable_memory;
use crate::message::{Argument, Message};
use crate::{Engine, Error, ErrorKind, Integer, Result};

crate::messages! {
    cancelled() "the work was cancelled"
        => "计算已取消";
    limit_reached(engine, needs) "the {engine} engine needs more than {needs}"
        => "{engine} 引擎的开销超出了上限：{needs}";
    digits_past_limit(need, limit) "{need} digits ({@max-digits} is {limit})"
        => "位数 {need}（{@max-digits} 为 {limit}）";
    memory_past_limit(need, limit) "{need} of memory ({@max-memory} is {limit})"
        => "内存 {need}（{@max-memory} 为 {limit}）";
    states_past_limit(need, limit) "{need} states ({@max-states} is {limit})"
        => "状态数 {need}（{@max-states} 为 {limit}）";
    work_past_limit(need, limit) "{need} operations ({@max-work} is {limit})"
        => "运算量 {need}（{@max-work} 为 {limit}）";
    both_needs(one, other) "{one} and {other}"
        => "{one}以及{other}";
    unboundedly_many() "unboundedly many"
        => "1e300 以上";
    unbounded_memory() "any amount"
        => "1e300 TiB 以上";
}

/// The most cells that are tested one by one to list a set.
pub(crate) const LARGEST_SCAN: f64 = 3e8;
/// What testing one of them costs.
pub(crate) const TEST_WORK: f64 = 20.0;
/// Operations between two reports of progress.
const REPORT_INTERVAL: f64 = 5e7;
/// Operations between two questions whether to stop. One that misses the cache takes far longer than
/// its nanosecond.
const STOP_INTERVAL: f64 = 1e7;

/// How far a long computation has come, in operations.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The engine at work.
    pub engine: Engine,
    /// The work so far.
    pub done: u64,
    /// The work in all, where that is known.
    pub total: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct Limits {
    pub memory: u64,
    pub states: Option<u64>,
    pub work: Option<u64>,
    pub digits: u64,
    pub threads: Option<usize>,
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// The instruction set, where a test wants one other than the machine's best.
    pub level: Option<Level>,
}

impl std::fmt::Debug for Limits {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Limits").finish_non_exhaustive()
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            memory: usable_memory(4 << 30),
            states: None,
            work: None,
            digits: 10_000_000,
            threads: None,
            progress: None,
            stop: None,
            level: None,
        }
    }
}

/// What an engine expects to spend. One operation is about a nanosecond.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub work: f64,
    pub memory: f64,
    pub states: f64,
    pub digits: f64,
    /// Where the rest is a loose bound past the limits: work that is worth trying all the same.
    pub trial: f64,
}

impl Cost {
    pub fn new(work: f64, memory: f64) -> Cost {
        Cost { work, memory, ..Cost::default() }
    }

    /// That of printing a number.
    pub fn of_number(number: &Integer) -> Cost {
        let digits = number.bits().saturating_sub(1) as f64 * std::f64::consts::LOG10_2;
        Cost { digits, ..Cost::default() }
    }
}

impl Limits {
    /// Fails if the caller wants the work to stop.
    #[cold]
    pub fn proceed(&self) -> Result<()> {
        match &self.stop {
            Some(stop) if stop() => Err(Error::new(ErrorKind::Cancelled, cancelled())),
            _ => Ok(()),
        }
    }

    /// The same limits for one job. Once told to stop they keep saying so, on every thread.
    pub fn latched(&self) -> Limits {
        let stop = self.stop.clone().map(|stop| {
            let said = AtomicBool::new(false);
            Arc::new(move || {
                said.fetch_or(!said.load(Relaxed) && stop(), Relaxed);
                said.load(Relaxed)
            }) as _
        });
        Limits { stop, ..self.clone() }
    }

    pub fn watch(&self) -> Watch<'_> {
        Watch { limits: self, unasked: Cell::new(0.0) }
    }

    pub fn max_states(&self) -> f64 {
        self.states.unwrap_or(200_000_000).min(u64::from(u32::MAX) - 1) as f64
    }

    pub fn max_work(&self) -> f64 {
        self.work.unwrap_or(100_000_000_000) as f64
    }

    pub fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::new)
    }

    /// The threads that are worth starting for this much work.
    pub fn threads_for(&self, work: f64) -> usize {
        let pays = cfg!(feature = "threads") && (work > 5e5 || cfg!(test));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        if pays { self.threads.unwrap_or_else(cores) } else { 1 }
    }

    /// How many times over its limit the worst part of a cost is.
    pub fn excess(&self, cost: &Cost) -> f64 {
        self.shares(cost).into_iter().fold(0.0, f64::max)
    }

    fn shares(&self, cost: &Cost) -> [f64; 4] {
        [
            cost.digits / self.digits as f64,
            cost.memory / self.memory as f64,
            cost.states / self.max_states(),
            cost.work / self.max_work(),
        ]
    }

    /// Refuses a cost that is past a limit. `sentence` is given the needs, each with the setting that
    /// would have to be raised.
    #[inline]
    pub fn afford(&self, cost: &Cost, sentence: impl FnOnce(Argument) -> Message) -> Result<()> {
        let needs = if self.excess(cost) <= 1.0 { None } else { self.needs(cost) };
        needs.map_or(Ok(()), |needs| Err(Error::too_large(sentence(needs.into()))))
    }

    #[cold]
    fn needs(&self, cost: &Cost) -> Option<Message> {
        let needs = [
            digits_past_limit(roughly(cost.digits), roughly(self.digits as f64)),
            memory_past_limit(bytes(cost.memory), bytes(self.memory as f64)),
            states_past_limit(roughly(cost.states), roughly(self.max_states())),
            work_past_limit(roughly(cost.work), roughly(self.max_work())),
        ];
        let over = needs.into_iter().zip(self.shares(cost)).filter(|(_, share)| *share > 1.0);
        over.map(|(need, _)| need).reduce(both_needs)
    }
}

pub(crate) fn roughly(number: f64) -> Argument {
    match number {
        ..1e6 => format!("{number:.0}").into(),
        ..1e300 => format!("{number:.1e}").into(),
        _ => unboundedly_many().into(),
    }
}

pub(crate) fn bytes(count: f64) -> Argument {
    if count < 1e300 { size_in_bytes(count).into() } else { unbounded_memory().into() }
}

/// A size in the largest unit that it fills.
pub fn size_in_bytes(count: f64) -> String {
    let power = (count.max(1.0).log2() / 10.0).min(4.0) as usize;
    let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power];
    match count / 1024_f64.powi(power as i32) {
        amount @ ..10.0 if power > 0 => format!("{amount:.1} {unit}"),
        amount @ ..1e6 => format!("{amount:.0} {unit}"),
        amount => format!("{amount:.1e} {unit}"),
    }
}

/// Keeps a loop cancellable whose work does not count against the limit.
pub(crate) struct Watch<'a> {
    pub limits: &'a Limits,
    unasked: Cell<f64>,
}

impl Watch<'_> {
    #[inline]
    pub fn pass(&self, work: f64) -> Result<()> {
        let unasked = self.unasked.take() + work;
        if unasked > STOP_INTERVAL {
            return self.limits.proceed();
        }
        self.unasked.set(unasked);
        Ok(())
    }
}

/// Counts an engine's work. It asks whether to stop at the first work, and every so often after.
pub(crate) struct Meter {
    pub limits: Limits,
    engine: Engine,
    expected: Option<f64>,
    done: Cell<f64>,
    next_check: Cell<f64>,
    next_report: Cell<f64>,
}

impl Meter {
    pub fn new(limits: &Limits, engine: Engine, expected: Option<f64>) -> Meter {
        let (done, next_check) = (Cell::new(0.0), Cell::new(-1.0));
        let next_report = Cell::new(REPORT_INTERVAL.min(limits.max_work()));
        Meter { limits: limits.latched(), engine, expected, done, next_check, next_report }
    }

    /// Another meter, which allows only so much work.
    pub fn trial(&self, work: f64) -> Meter {
        Meter::new(&Limits { work: Some(work as u64), ..self.limits.clone() }, self.engine, None)
    }

    pub fn done(&self) -> f64 {
        self.done.get()
    }

    #[inline]
    pub fn spend(&self, work: f64) -> Result<()> {
        self.done.set(self.done.get() + work);
        if self.done.get() > self.next_check.get() { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&self) -> Result<()> {
        let done = self.done.get();
        let is_due = done > self.next_report.get();
        if is_due {
            self.next_report.set(done + REPORT_INTERVAL);
            let total = self.expected.map(|total| total.max(done) as u64);
            let progress = Progress { engine: self.engine, done: done as u64, total };
            self.limits.progress.iter().for_each(|report| report(progress));
        }
        self.next_check.set(self.next_report.get().min(done + STOP_INTERVAL));
        self.limits.proceed()?;
        if is_due { self.require(&Cost::new(done, 0.0)) } else { Ok(()) }
    }

    /// Stops work that has turned out to need more than is allowed.
    pub fn require(&self, cost: &Cost) -> Result<()> {
        self.limits.afford(cost, |needs| limit_reached(self.engine.name(), needs))
    }
}
