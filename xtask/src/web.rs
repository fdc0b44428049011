//! The checks of the editor's page, which need Node and Chromium.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{self, is_installed, root, run};

const BROWSERS: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/// npm in the page's folder, with the locked packages installed.
fn npm() -> Result<Command> {
    if !is_installed("npm") {
        tools::apt_install(&["nodejs", "npm"]).context("the page's checks need Node 20 or later")?;
    }
    let npm = || {
        let mut npm = Command::new("npm");
        npm.current_dir(root().join("web")).arg("--silent");
        npm
    };
    let (wanted, record) = (std::fs::read("web/package-lock.json")?, "web/node_modules/installed");
    if std::fs::read(record).ok().as_ref() != Some(&wanted) {
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
        std::fs::write(record, wanted)?;
    }
    Ok(npm())
}

/// The browser that `CHROMIUM` names, or one that is installed, or else Debian's.
pub fn chromium() -> Result<PathBuf> {
    let folders = || std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let find = || {
        BROWSERS
            .iter()
            .find_map(|name| folders().iter().map(|folder| folder.join(name)).find(|path| path.is_file()))
    };
    if let Some(browser) = std::env::var_os("CHROMIUM").map(PathBuf::from).or_else(find) {
        return Ok(browser);
    }
    tools::apt_install(&["chromium", "fonts-dejavu-core"])
        .context("the editor's tests need Chromium; CHROMIUM may name one")?;
    find().context("Chromium is not on the path")
}

fn run_in_browser(script: &[&str], profile: &str) -> Result<()> {
    let program = root().join("target").join(profile).join("lifeworks");
    ensure!(program.is_file(), "{} has not been built", program.display());
    run(npm()?.arg("run").args(script).env("CHROMIUM", chromium()?).env("LIFEWORKS", program))
}

pub fn lint() -> Result<()> {
    run(npm()?.args(["run", "lint"]))
}

/// The workspace's tests have built the program.
pub fn test() -> Result<()> {
    run_in_browser(&["test"], "debug")
}

pub fn bench(patterns: Option<PathBuf>) -> Result<()> {
    run(tools::cargo().args(["build", "--release", "--locked", "--package", "lifeworks-cli"]))?;
    let gemini = patterns.map(|folder| folder.join("gemini.mc.gz").to_string_lossy().into_owned());
    run_in_browser(&["bench", "--"].into_iter().chain(gemini.as_deref()).collect::<Vec<_>>(), "release")
}
