//! The pattern files and the scripts in the folders that the user named. The page knows them only by number.

use std::path::{Path, PathBuf};

use lifeworks::Reader;
use lifeworks_editor::{Opening, Refusal};
use lifeworks_script::Language;
use walkdir::WalkDir;

const EXTENSIONS: [&str; 14] =
    ["rle", "mc", "cells", "lif", "life", "mcl", "l", "txt", "csv", "png", "gif", "bmp", "zip", "apg"];
const MOST_FILES: usize = 50_000;
/// Reading a larger file only for its thumbnail would slow the editor down.
const LARGEST_FOR_THUMBNAIL: u64 = 1 << 19;

pub(crate) struct Item {
    /// Its path from the folder's own name on.
    pub(crate) name: String,
    path: PathBuf,
}

impl Item {
    /// A file that was named by itself.
    pub(crate) fn named(path: &Path) -> std::io::Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, path: path.canonicalize()? })
    }

    pub(crate) fn checked_path(&self) -> Result<&Path, Refusal> {
        match self.path.canonicalize().is_ok_and(|path| path == self.path) {
            true => Ok(&self.path),
            false => Err(Refusal(format!("{} is gone, or has become a link", self.name))),
        }
    }
}

/// A list of files, made once.
#[derive(Default)]
pub struct PatternFolders {
    /// Those that lie beside them.
    pub(crate) rule_folders: Vec<PathBuf>,
    items: Vec<Item>,
    pub(crate) scripts: Vec<Item>,
}

fn is_pattern(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.strip_suffix(".gz")
        .unwrap_or(&name)
        .rsplit_once('.')
        .is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
}

/// The modules of a package are not for running.
fn is_script(path: &Path) -> bool {
    let is_in_package = || ["init.lua", "__init__.py"].iter().any(|mark| path.with_file_name(mark).exists());
    Language::of(path).is_some() && !is_in_package()
}

/// Golly keeps `Rules` beside `Patterns`. The folder may be that, one inside it, or the one that holds both.
fn rules_beside(folder: &Path) -> Option<PathBuf> {
    let is_patterns =
        |outer: &&Path| outer.file_name().is_some_and(|name| name.eq_ignore_ascii_case("patterns"));
    let home = folder.ancestors().find(is_patterns).and_then(Path::parent).unwrap_or(folder);
    ["Rules", "rules"].into_iter().map(|name| home.join(name)).find(|rules| rules.is_dir())
}

impl PatternFolders {
    /// Lists the folders and those inside them. Links are not followed, since they could lead anywhere.
    pub fn new(folders: &[PathBuf]) -> Result<Self, String> {
        let (mut items, mut scripts, mut rule_folders) = (Vec::new(), Vec::new(), Vec::new());
        for named in folders {
            let folder = named.canonicalize().ok().filter(|folder| folder.is_dir());
            let folder =
                folder.ok_or_else(|| format!("there is no folder of patterns at {}", named.display()))?;
            rule_folders.extend(rules_beside(&folder));
            let is_shown = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            };
            let entries =
                WalkDir::new(&folder).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
            for path in entries
                .filter(|entry| entry.file_type().is_file())
                .map(walkdir::DirEntry::into_path)
                .filter(|path| is_pattern(path) || is_script(path))
            {
                let (items, kind) =
                    if is_pattern(&path) { (&mut items, "pattern files") } else { (&mut scripts, "scripts") };
                if items.len() == MOST_FILES {
                    return Err(format!("{} holds more than the limit of 50,000 {kind}", named.display()));
                }
                let name = path.strip_prefix(folder.parent().unwrap_or(&folder)).unwrap_or(&path);
                items.push(Item { name: name.to_string_lossy().replace('\\', "/"), path });
            }
        }
        Ok(Self { rule_folders, items, scripts })
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.name.as_str()).collect()
    }

    pub(crate) fn read(&self, index: usize, reader: &Reader) -> Result<Opening, Refusal> {
        let item = self.items.get(index).ok_or_else(|| Refusal("there is no such file".to_owned()))?;
        let (name, path) = (&item.name, item.checked_path()?);
        let opening = Opening::of(reader.open(path), name.rsplit('/').next().unwrap_or(name))?;
        Ok(opening.with_rule_folders(
            path.parent().map(Path::to_owned).into_iter().chain(self.rule_folders.clone()).collect(),
        ))
    }

    /// The same, unless the file is large.
    pub(crate) fn glance(&self, index: usize, reader: &Reader) -> Result<Opening, Refusal> {
        match self.items.get(index).and_then(|item| item.path.metadata().ok()) {
            Some(file) if file.len() > LARGEST_FOR_THUMBNAIL => {
                Err(Refusal("it is too large for a thumbnail".to_owned()))
            }
            _ => self.read(index, reader),
        }
    }
}
