//! Finding `.rule` files on disk.

use std::fs::File;
use std::path::{Path, PathBuf};

use lifeworks_format::read::plain_text;
use lifeworks_rule::RuleFiles;

#[derive(Clone, Debug, Default)]
pub(crate) struct RuleFolders(Vec<PathBuf>);

impl RuleFolders {
    pub(crate) fn add(&mut self, folder: PathBuf) {
        self.0.push(folder);
    }

    /// For the path of a rule file, perhaps with a grid after it, puts its folder first and gives its name.
    /// Any other text is returned as it is.
    pub(crate) fn name_for(&mut self, rule: &str) -> String {
        let Some((stem, grid)) =
            rule.rsplit_once(".rule").filter(|(_, grid)| grid.is_empty() || grid.starts_with(':'))
        else {
            return rule.to_owned();
        };
        let path = Path::new(stem);
        self.0.insert(0, path.parent().unwrap_or(path).to_owned());
        format!("{}{grid}", path.file_name().unwrap_or_default().to_string_lossy())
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

fn first_in(folders: &[PathBuf], name: &str) -> Result<Option<String>, String> {
    let Some(path) =
        folders.iter().map(|folder| folder.join(format!("{name}.rule"))).find(|path| path.is_file())
    else {
        return Ok(None);
    };
    let text = File::open(&path).map_err(Into::into).and_then(|mut file| plain_text(&mut file));
    text.map(Some).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

impl RuleFiles for RuleFolders {
    fn own(&self, name: &str) -> Result<Option<String>, String> {
        first_in(&self.0, name)
    }

    fn installed(&self, name: &str) -> Result<Option<String>, String> {
        first_in(&golly_folders(), name)
    }
}
