//! Testing a program with what a browser has: Clang and Python as WebAssembly.
//!
//! The search and the diagnosis are the command's. What is here makes up for the ways in which a
//! browser differs from a judge, and keeps those from being blamed on the program.

mod build;
mod dialect;
mod doubts;
mod machine;
mod messages;
mod printing;
mod report;
mod runner;
mod subject;
mod widen;

use std::cell::RefCell;
use std::time::Duration;

use latticewalk_stress::{Clock, Findings, Phase, Settings, extra_allowance};
use wasm_bindgen::prelude::wasm_bindgen;

use self::doubts::Experience;
use self::machine::Machine;
use self::report::Outcome;
use self::runner::BrowserRunner;
use self::subject::Subject;

/// How many times its usual time a program gets, for WebAssembly and the watch on its loops.
const SLACK: u32 = 3;
/// Nobody should wait longer for one run, as a timeout alone convicts nobody here.
const LONGEST_RUN: Duration = Duration::from_secs(10);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

/// Gives the report in both languages.
#[wasm_bindgen]
pub async fn check(submission: &str, machine: &Machine, seed: u32, seconds: f64) -> String {
    match Subject::new(submission) {
        Ok(subject) => test(&subject, machine, seed, seconds).await,
        Err(fault) => Outcome::refused(fault),
    }
    .to_string()
}

async fn test(subject: &Subject, machine: &Machine, seed: u32, seconds: f64) -> serde_json::Value {
    let experience = RefCell::new(Experience::default());
    let mut runner = match BrowserRunner::new(subject, machine, &experience) {
        Ok(runner) => runner,
        Err(refusal) => return refusal.json(),
    };
    let limit = subject.file.time_limit.saturating_mul(extra_allowance(None, subject.runtime()).0);
    let settings = Settings {
        budget: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
        time_limit: Some(limit.saturating_mul(SLACK).min(LONGEST_RUN.max(subject.file.time_limit))),
        solver: crate::context::solver(),
        ..Settings::new(seed.into())
    };
    let progress = |phase: Phase, runs: u64| machine.progress(phase as u8, runs as f64);
    let findings = Findings::new(&subject.file, &mut runner, &BrowserClock, &settings, &progress);
    // The build with checks was begun beside the search. Without it there are only no leads.
    let _ = wasm_bindgen_futures::JsFuture::from(machine.ready()).await;
    let report = findings.and_then(Findings::report);
    let leads = runner.leads_of_obstacle();
    Outcome::of_test(subject, report, &experience.borrow(), limit, leads).json()
}
