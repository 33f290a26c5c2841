//! The folder or archive that a pack goes to.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use latticewalk::Message;
use latticewalk_emit::{File, Format, Judge, kattis_name};
use latticewalk_run::describe;

use super::exchange::{Exchange, free_name};
use crate::failure::Failure;
use crate::output::write_file;
use crate::record::Record;
use crate::{messages, protected};

/// The note on a backup lists this many of its files.
const MOST_NAMES: usize = 8;

pub struct Destination {
    pub path: PathBuf,
    judge: Judge,
    is_archive: bool,
    force: bool,
}

impl Destination {
    pub fn new(path: Option<PathBuf>, problem: &str, judge: Judge, force: bool) -> Destination {
        let path = path.unwrap_or_else(|| match judge {
            Judge::Oj => "test".into(),
            Judge::Luogu => format!("{problem}.zip").into(),
            Judge::Hydro => problem.into(),
            Judge::Kattis => kattis_name(problem).into(),
        });
        let is_zip =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let is_archive = !is_folder && (is_zip || judge == Judge::Luogu);
        Destination { path, judge, is_archive, force }
    }

    pub fn note(&self) -> Option<Message> {
        let name = self.path.file_name()?.to_string_lossy();
        match self.judge {
            _ if self.is_archive => None,
            Judge::Kattis if kattis_name(&name) != name => Some(messages::kattis_folder_name()),
            Judge::Luogu => Some(messages::luogu_wants_zip()),
            _ => None,
        }
    }

    /// The files that are named as a pack's tests, which a judge would run along with the new ones.
    fn earlier_tests(&self, format: &Format) -> BTreeSet<PathBuf> {
        let mut names = BTreeSet::new();
        for folder in format.folders() {
            let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
            let all = entries.map(|entry| format!("{folder}{}", entry.file_name().display()));
            names.extend(all.filter(|name| Format::is_pack_file(name)).map(PathBuf::from));
        }
        // Earlier tests may come with another judge's settings, or another problem's checker.
        let settings = format.settings().iter().filter(|name| self.path.join(name).exists());
        if !names.is_empty() {
            names.extend(settings.map(PathBuf::from));
        }
        names
    }

    /// Fails before the tests are picked, where it is already plain that they cannot be written.
    pub fn check(&self, format: &Format) -> Result<(), Failure> {
        match self.is_archive {
            true => self.may_replace(&self.path),
            false => (self.earlier_tests(format).iter())
                .try_for_each(|name| self.may_replace(&self.path.join(name))),
        }
    }

    fn may_replace(&self, path: &Path) -> Result<(), Failure> {
        protected::refuse(path).map_err(Failure::invalid)?;
        if !self.force && path.symlink_metadata().is_ok() {
            return Err(Failure::invalid(messages::pack_already_exists(path.display())));
        }
        Ok(())
    }

    /// Writes the pack, and gives a note if anything had to go to a backup.
    pub fn write(&self, format: &Format, files: &[File]) -> Result<Option<Message>, Failure> {
        if !self.is_archive {
            make_folder(&self.path)?;
            let files = files.iter().map(|file| (Path::new(&file.path), file.text.as_bytes()));
            return self.replace(&self.path, &Vec::from_iter(files), self.earlier_tests(format));
        }
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let archive = format.archive(files, &name)?;
        self.path.parent().map_or(Ok(()), make_folder)?;
        self.may_replace(&self.path)?;
        // A link is written through, as any other output is.
        let target = self.path.is_symlink().then(|| fs::canonicalize(&self.path).ok()).flatten();
        let target = target.unwrap_or_else(|| self.path.clone());
        match (target.parent(), target.file_name()) {
            (Some(folder), Some(name)) if target.is_file() || !target.exists() => {
                self.replace(folder, &[(Path::new(name), &archive)], BTreeSet::new())
            }
            // A device or a pipe has nothing to lose.
            _ => write_file(&self.path, &archive).map(|()| None),
        }
    }

    /// Puts `files` into `folder`, and takes the `earlier` ones out.
    fn replace(
        &self,
        folder: &Path,
        files: &[(&Path, &[u8])],
        mut earlier: BTreeSet<PathBuf>,
    ) -> Result<Option<Message>, Failure> {
        let record = self.beside(".", ".latticewalk");
        let record = Record::read(record.unwrap_or_else(|| folder.join(".latticewalk")));
        earlier.extend(files.iter().map(|(name, _)| name.to_path_buf()));
        if self.force && !self.is_archive {
            earlier.extend(record.names().map(Path::to_path_buf));
        }
        let mut exchange =
            Exchange { folder, new: files.to_vec(), to_delete: Vec::new(), to_keep: Vec::new() };
        for name in earlier {
            let path = folder.join(&name);
            let Ok(metadata) = path.symlink_metadata() else { continue };
            self.may_replace(&path)?;
            match metadata.is_file().then(|| fs::read(&path).ok()).flatten() {
                Some(old) if files.contains(&(&name, &old)) => {
                    exchange.new.retain(|(new, _)| *new != name);
                }
                Some(old) if record.proves(&name, &old) => exchange.to_delete.push(name),
                _ => exchange.to_keep.push(name),
            }
        }
        let outside = self.beside("", ".backup").map(|stem| free_name(&stem));
        let mut backup = free_name(&folder.join("backup"));
        exchange.run(&backup)?;
        record.replace(files);
        if exchange.to_keep.is_empty() {
            return Ok(None);
        }
        // Inside the pack it would be uploaded too, but only there can files surely be moved to.
        if let Some(outside) = outside.filter(|outside| fs::rename(&backup, outside).is_ok()) {
            backup = outside;
        }
        let mut names = Vec::from_iter(exchange.to_keep.iter().map(|name| name.to_string_lossy()));
        if names.len() > MOST_NAMES {
            names.splice(MOST_NAMES / 2..names.len() - MOST_NAMES / 2, ["...".into()]);
        }
        let count = exchange.to_keep.len();
        Ok(Some(messages::pack_made_backup(backup.display(), count, names.join(", "))))
    }

    /// A path next to the pack, named after it. There is none for `-o .`, since the folder above
    /// is not ours to write in.
    fn beside(&self, before: &str, after: &str) -> Option<PathBuf> {
        if self.path.is_dir() && same_file::is_same_file(&self.path, ".").unwrap_or(false) {
            return None;
        }
        let mut name = OsString::from(before);
        name.extend([self.path.file_name()?, after.as_ref()]);
        Some(self.path.with_file_name(name))
    }
}

fn make_folder(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::invalid(messages::cannot_make_folder(folder.display(), describe(&error)))
    })
}
