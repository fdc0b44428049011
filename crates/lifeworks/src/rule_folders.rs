//! Finding `.rule` files on disk.

use std::path::{Path, PathBuf};

use lifeworks_format::read::plain_text;
use lifeworks_rule::{RuleFiles, rule_file_has_transitions};

use crate::disk;

/// Browsers and Notepad add the `.txt`.
const ENDINGS: [&str; 2] = [".rule", ".rule.txt"];

#[derive(Clone, Debug, Default)]
pub(crate) struct RuleFolders {
    folders: Vec<PathBuf>,
    /// The name and the path of a file that was given as the rule.
    given: Option<(String, PathBuf)>,
    /// The names and the texts of files that are on no disk.
    texts: Vec<(String, String)>,
}

impl RuleFolders {
    pub(crate) fn add(&mut self, folder: PathBuf) {
        self.folders.push(folder);
    }

    pub(crate) fn add_text(&mut self, name: &str, text: &str) {
        self.texts.push((name.to_owned(), text.to_owned()));
    }

    /// For the path of a rule file, perhaps with a grid after it, gives the name that now stands for that file.
    /// Any other text is returned as it is.
    pub(crate) fn name_for(&mut self, rule: &str) -> String {
        let lower = rule.to_ascii_lowercase();
        let parts = |ending: &str| {
            let stem = lower.rfind(ending)?;
            let (path, grid) = rule.split_at(stem + ending.len());
            (grid.is_empty() || grid.starts_with(':')).then(|| (Path::new(&rule[..stem]), path, grid))
        };
        let Some((stem, path, grid)) = ENDINGS.into_iter().find_map(parts) else { return rule.to_owned() };
        let name = stem.file_name().unwrap_or_default().to_string_lossy().trim().to_owned();
        self.given = Some((name.clone(), path.into()));
        name + grid
    }
}

/// Where Golly keeps a user's rules, and then its own, on Linux, macOS and Windows.
fn golly_folders() -> Vec<PathBuf> {
    let under =
        |variable: &str, folder: &str| std::env::var_os(variable).map(|base| Path::new(&base).join(folder));
    let personal = [
        under("HOME", ".golly/Rules"),
        under("HOME", ".local/share/golly/Rules"),
        under("HOME", "Library/Application Support/Golly/Rules"),
        under("APPDATA", "Golly/Rules"),
        under("ProgramFiles", "Golly/Rules"),
    ];
    let shared = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules", "/Applications/Golly/Rules"];
    personal.into_iter().flatten().chain(shared.map(PathBuf::from)).collect()
}

fn text_of(path: &Path) -> Result<String, String> {
    let text = disk::open(path).map_err(Into::into).and_then(|mut file| plain_text(&mut file));
    text.map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// The first file that defines the rule, or failing that the first that only gives its colours.
fn first_in(folders: &[PathBuf], name: &str) -> Result<Option<String>, String> {
    let mut colours = None;
    for path in
        folders.iter().map(|folder| folder.join(format!("{name}.rule"))).filter(|path| disk::is_file(path))
    {
        let text = text_of(&path)?;
        if rule_file_has_transitions(&text) {
            return Ok(Some(text));
        }
        colours.get_or_insert(text);
    }
    Ok(colours)
}

impl RuleFiles for RuleFolders {
    fn own(&self, name: &str) -> Result<Option<String>, String> {
        if let Some((_, text)) = self.texts.iter().rfind(|(known, _)| known == name) {
            return Ok(Some(text.clone()));
        }
        match &self.given {
            // A bare `Name.rule` that is not here may be in one of the folders.
            Some((given, path))
                if given == name && !disk::exists(path) && path.parent() == Some(Path::new("")) =>
            {
                let found = first_in(&[self.folders.clone(), golly_folders()].concat(), name)?;
                found.map_or_else(|| text_of(path), Ok).map(Some)
            }
            Some((given, path)) if given == name => text_of(path).map(Some),
            _ => first_in(&self.folders, name),
        }
    }

    fn is_given(&self, name: &str) -> bool {
        self.given.as_ref().is_some_and(|given| given.0 == name)
    }

    fn installed(&self, name: &str) -> Result<Option<String>, String> {
        first_in(&golly_folders(), name)
    }
}
