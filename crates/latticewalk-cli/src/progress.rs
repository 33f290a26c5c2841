//! A progress bar for long work, on a terminal only.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::language::{self, Language};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(700);

/// When the current work first reported, and its bar once it has one.
static WORK: Mutex<Option<(Instant, Option<ProgressBar>)>> = Mutex::new(None);

/// Reports that `done` of `total` steps of the work called `label` are done.
pub fn show(label: &str, done: u64, total: Option<u64>) {
    let mut work = WORK.lock().unwrap_or_else(PoisonError::into_inner);
    let (started, bar) = work.get_or_insert_with(|| (Instant::now(), None));
    if started.elapsed() < PATIENCE {
        return;
    }
    let bar = bar.get_or_insert_with(ProgressBar::no_length);
    if bar.length() != total || bar.message() != label {
        let template = match total {
            Some(_) => "{msg} {bar:30} {percent}%",
            None if language::current() == Language::Chinese => "{msg} {human_pos} 步",
            None => "{msg} {human_pos} steps",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
        bar.set_message(label.to_owned());
    }
    bar.set_position(done);
}

/// Takes the bar off the screen, before anything else is printed.
pub fn clear() {
    if let Some((_, Some(bar))) = WORK.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}
