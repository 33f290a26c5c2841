//! The folder or archive that a pack goes to.

use std::fs;
use std::path::{Path, PathBuf};

use latticewalk::Message;
use latticewalk_emit::{self as pack, File, Format, Judge};
use latticewalk_run::describe;

use crate::failure::Failure;
use crate::messages;
use crate::output::write_file;

pub struct Destination {
    pub path: PathBuf,
    judge: Judge,
    is_archive: bool,
}

/// Kattis takes a problem's name from its folder, and allows only these characters in it.
fn short_name(name: &str) -> String {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    if name.is_empty() { "problem".to_owned() } else { name.to_lowercase() }
}

impl Destination {
    pub fn new(path: Option<PathBuf>, problem: &str, judge: Judge) -> Destination {
        let path = path.unwrap_or_else(|| match judge {
            Judge::Oj => "test".into(),
            Judge::Luogu => format!("{problem}.zip").into(),
            Judge::Hydro => problem.into(),
            Judge::Kattis => short_name(problem).into(),
        });
        let is_zip =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        Destination { is_archive: !is_folder && (is_zip || judge == Judge::Luogu), path, judge }
    }

    pub fn note(&self) -> Option<Message> {
        let name = self.path.file_name()?.to_string_lossy();
        match self.judge {
            _ if self.is_archive => None,
            Judge::Kattis if short_name(&name) != name => Some(messages::kattis_folder_name()),
            Judge::Luogu => Some(messages::luogu_wants_zip()),
            _ => None,
        }
    }

    /// The tests of an earlier pack, which a judge would run along with the new ones.
    fn earlier_files(&self, format: &Format) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for folder in format.folders() {
            let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
            let ours = entries.filter(|entry| {
                Format::is_pack_file(&format!("{folder}{}", entry.file_name().to_string_lossy()))
            });
            paths.extend(ours.map(|entry| entry.path()));
        }
        paths.sort();
        paths
    }

    /// Fails if writing these files would replace anything, or mix them with an earlier pack.
    pub fn must_be_free(&self, format: &Format, files: &[File]) -> Result<(), Failure> {
        let paths = match self.is_archive {
            true => vec![self.path.clone()],
            false => self
                .earlier_files(format)
                .into_iter()
                .chain(files.iter().map(|file| self.path.join(&file.path)))
                .collect(),
        };
        match paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            Some(path) => Err(Failure::invalid(messages::pack_already_exists(path.display()))),
            None => Ok(()),
        }
    }

    pub fn write(&self, format: &Format, files: &[File]) -> Result<(), Failure> {
        if self.is_archive {
            let name = short_name(&self.path.file_stem().unwrap_or_default().to_string_lossy());
            let folder = if self.judge == Judge::Kattis { name + "/" } else { String::new() };
            let archive = pack::zip(files, &folder)?;
            format.check_archive(&archive)?;
            return write_in_new_folders(&self.path, &archive);
        }
        let mut stale = self.earlier_files(format);
        for file in files {
            let path = self.path.join(&file.path);
            write_in_new_folders(&path, file.text.as_bytes())?;
            stale.retain(|earlier| *earlier != path);
        }
        stale.iter().try_for_each(|path| {
            fs::remove_file(path).map_err(|error| {
                Failure::invalid(messages::cannot_remove_file(path.display(), describe(&error)))
            })
        })
    }
}

fn write_in_new_folders(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::invalid(messages::cannot_make_folder(folder.display(), describe(&error)))
        })?;
    }
    write_file(path, contents)
}
