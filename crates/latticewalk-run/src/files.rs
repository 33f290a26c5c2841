//! The files that a command seems to use, and putting them in place for a run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use latticewalk_stress::source::NamedFiles;

use crate::supervise::head;

/// How much of an executable or script is searched for file names.
const SEARCHED: u64 = 8 << 20;

/// The names inside the executable or script that a command mentions. Only an input together
/// with its output is believed, since executables hold all sorts of text.
pub(crate) fn in_command(words: &[OsString]) -> NamedFiles {
    let files = words.iter().map(Path::new).filter(|path| path.is_file());
    let texts = files.filter_map(|path| head(&File::open(path).ok()?, SEARCHED).ok());
    texts.map(|text| NamedFiles::in_source(&text)).find(NamedFiles::has_pair).unwrap_or_default()
}

/// Puts the input, if there is one, in `folder`, and removes an earlier run's files.
pub(crate) fn prepare(files: &NamedFiles, folder: &Path, input: Option<&[u8]>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let stale = files.outputs.iter().chain(files.inputs.iter().filter(|_| input.is_none()));
    for path in stale.map(|name| folder.join(name)).filter(|path| path.exists()) {
        fs::remove_file(path)?;
    }
    let Some(input) = input else { return Ok(()) };
    files.inputs.iter().try_for_each(|name| fs::write(folder.join(name), input))
}
