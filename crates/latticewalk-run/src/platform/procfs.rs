//! What Linux's `/proc` tells about running processes. Elsewhere it tells nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// Linux reports processor time in hundredths of a second, whatever its own tick.
const TICK: Duration = Duration::from_millis(10);
/// A program that forks without end must not keep the walk from ending.
const MOST_PROCESSES: usize = 256;

/// A process and its descendants at one moment.
#[derive(Default)]
pub(super) struct Snapshot {
    pub processor: Duration,
    /// Whether any thread is computing or waiting for the processor or the disk.
    pub busy: bool,
    pub members: Vec<i32>,
}

pub(super) fn snapshot(root: i32) -> Option<Snapshot> {
    let mut snapshot = Snapshot { members: vec![root], ..Snapshot::default() };
    let mut next = 0;
    while let Some(&id) = snapshot.members.get(next).filter(|_| next < MOST_PROCESSES) {
        next += 1;
        let Some(fields) = status_fields(format!("/proc/{id}/stat")) else {
            if id == root {
                return None;
            }
            continue;
        };
        // User and system time, of the process and of the children that it has waited for.
        let ticks = fields.split(' ').skip(11).take(4).filter_map(|field| field.parse().ok());
        snapshot.processor += ticks.map(|ticks: u32| TICK * ticks).sum();
        for thread in fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten() {
            let state = status_fields(thread.path().join("stat"));
            snapshot.busy |= state.is_some_and(|fields| fields.starts_with(['R', 'D']));
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            snapshot.members.extend(children.split(' ').filter_map(|id| id.parse::<i32>().ok()));
        }
    }
    Some(snapshot)
}

/// The fields after the name, which may itself hold spaces and brackets.
fn status_fields(path: impl AsRef<Path>) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).rsplit_once(") ")?.1.to_owned())
}

/// The most memory, in bytes, that a process has had resident.
pub(super) fn peak_memory(id: i32) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{id}/status")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let kibibytes = text.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// The processes that have one of a run's nameless files in `scratch` as a standard stream.
/// They can only have inherited it from that run.
pub(super) fn heirs(scratch: &Path) -> Vec<i32> {
    let Ok(scratch) = scratch.canonicalize() else { return Vec::new() };
    let inherited = |id: &i32| {
        let streams =
            (0..3).filter_map(|stream| fs::read_link(format!("/proc/{id}/fd/{stream}")).ok());
        streams.into_iter().any(|file| {
            file.parent() == Some(&scratch) && file.to_string_lossy().ends_with(" (deleted)")
        })
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|&id| id as u32 != std::process::id()).filter(inherited).collect()
}
