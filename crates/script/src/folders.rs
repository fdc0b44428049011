//! Where a script finds modules, rules and Golly's own folders.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::Result;
use crate::running::Language;

/// Where Golly is installed on Linux, macOS and Windows.
fn installed_gollys() -> impl Iterator<Item = PathBuf> {
    let windows = std::env::var_os("ProgramFiles").map(|base| Path::new(&base).join("Golly"));
    let others = ["/usr/local/share/golly", "/usr/share/golly", "/Applications/Golly"].map(PathBuf::from);
    others.into_iter().chain(windows)
}

/// Golly's folder for the user. Rules that a script writes there are found by every command, and by Golly.
fn users_folder() -> PathBuf {
    let folder = match cfg!(any(windows, target_os = "macos")) {
        true => dirs::data_dir().map(|data| data.join("Golly")),
        false => dirs::home_dir().map(|home| home.join(".golly")),
    };
    folder.unwrap_or_else(|| PathBuf::from(".golly"))
}

fn is_golly(folder: &Path) -> bool {
    folder.join("Scripts/Lua/gplus").is_dir() || folder.join("Scripts/Python/glife").is_dir()
}

pub(crate) struct Folders {
    /// The script's own, which relative paths start from.
    pub(crate) script: PathBuf,
    libraries: Vec<PathBuf>,
    /// The Golly that the script or a library lies in, or else the installed one.
    pub(crate) app: PathBuf,
    pub(crate) data: PathBuf,
    pub(crate) rules: PathBuf,
    pub(crate) files: PathBuf,
    pub(crate) download: PathBuf,
    /// Those of the patterns that were opened, where their rules may be.
    opened: Vec<PathBuf>,
    temp: Option<TempDir>,
}

impl Folders {
    /// The paths are absolute.
    pub(crate) fn new(script: PathBuf, libraries: Vec<PathBuf>) -> Self {
        let around = libraries.iter().chain([&script]).flat_map(|folder| folder.ancestors());
        let app = around.map(Path::to_owned).chain(installed_gollys()).find(|folder| is_golly(folder));
        let data = users_folder();
        let app = app.unwrap_or_else(|| data.clone());
        let (rules, download) = (data.join("Rules"), data.join("Downloads"));
        Self {
            script,
            libraries,
            files: app.clone(),
            app,
            data,
            rules,
            download,
            opened: Vec::new(),
            temp: None,
        }
    }

    /// In the order of searching. A library may also be Golly's folder, or its `Scripts`.
    pub(crate) fn modules(&self, language: Language) -> Vec<PathBuf> {
        let own = match language {
            Language::Lua => "Lua",
            Language::Python => "Python",
        };
        let scripts = |golly: &PathBuf| golly.join("Scripts").join(own);
        let named =
            self.libraries.iter().flat_map(|folder| [folder.clone(), folder.join(own), scripts(folder)]);
        let all = [self.script.clone()].into_iter().chain(named).chain([scripts(&self.app)]);
        all.filter(|folder| folder.is_dir()).collect()
    }

    /// In the order of searching.
    pub(crate) fn rule_folders(&self) -> Vec<PathBuf> {
        let usual = [self.rules.clone(), self.script.clone(), self.app.join("Rules")];
        self.opened.iter().rev().cloned().chain(usual).collect()
    }

    pub(crate) fn note_opened(&mut self, pattern: &Path) {
        let folder = pattern.parent().unwrap_or(pattern).to_owned();
        self.opened.retain(|known| *known != folder);
        self.opened.push(folder);
    }

    /// It is made when first wanted, and removed when the script ends.
    pub(crate) fn temp(&mut self) -> Result<&Path> {
        let temp = self.temp.take().map_or_else(|| TempDir::with_prefix("lifeworks-"), Ok)?;
        Ok(self.temp.insert(temp).path())
    }
}
