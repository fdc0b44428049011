//! The checks of the editor's page, which need Node, Chromium and Firefox.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{self, is_installed, root, run};

/// A browser that the tests drive.
pub struct Browser {
    /// The variable that may name its program, and that names it to the tests.
    variable: &'static str,
    programs: &'static [&'static str],
    debian_package: &'static str,
}

pub const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    debian_package: "chromium",
};

pub const FIREFOX: Browser = Browser {
    variable: "FIREFOX",
    programs: &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    debian_package: "firefox-esr",
};

/// npm in the page's folder, with the locked packages installed.
pub fn npm() -> Result<Command> {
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

impl Browser {
    /// The one that its variable names, or one that is installed, or else Debian's.
    pub fn program(&self) -> Result<PathBuf> {
        let Self { variable, programs, debian_package } = self;
        let folders =
            || std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
        let find = || {
            programs
                .iter()
                .find_map(|name| folders().iter().map(|folder| folder.join(name)).find(|path| path.is_file()))
        };
        if let Some(browser) = std::env::var_os(variable).map(PathBuf::from).or_else(find) {
            return Ok(browser);
        }
        tools::apt_install(&[debian_package, "fonts-dejavu-core"])
            .with_context(|| format!("the editor's tests need {debian_package}; {variable} may name it"))?;
        find().with_context(|| format!("{debian_package} is not on the path"))
    }

    /// `site` is what the tests know as SITE, and is empty for the program.
    fn run(&self, script: &[&str], profile: &str, site: &str) -> Result<()> {
        let program = root().join("target").join(profile).join("lifeworks");
        ensure!(program.is_file(), "{} has not been built", program.display());
        let mut npm = npm()?;
        npm.env_remove(FIREFOX.variable).env(self.variable, self.program()?);
        run(npm.arg("run").args(script).env("LIFEWORKS", program).env("SITE", site))
    }
}

pub fn lint() -> Result<()> {
    run(npm()?.args(["run", "lint"]))
}

/// The program and the site have been built.
pub fn test() -> Result<()> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(root().join("web/tests"))? {
        files.push(format!("tests/{}", entry?.file_name().display()));
    }
    files.sort();
    let all_but = |others: &[&str]| -> Vec<&str> {
        let is_wanted = |file: &&str| {
            file.strip_suffix(".test.js")
                .is_some_and(|name| !others.iter().any(|other| name.ends_with(other)))
        };
        ["test", "--"].into_iter().chain(files.iter().map(String::as_str).filter(is_wanted)).collect()
    };
    // `keeping`, `names` and `scripts` are about the program's files, `hosting` about the site's, and the viewer is on neither page.
    CHROMIUM.run(&all_but(&["hosting"]), "debug", "")?;
    for site in ["http", "file"] {
        CHROMIUM.run(&all_but(&["keeping", "names", "scripts", "viewer"]), "debug", site)?;
    }
    ["", "file"].iter().try_for_each(|site| FIREFOX.run(&["test", "--", "tests/jobs.test.js"], "debug", site))
}

pub fn bench(patterns: Option<PathBuf>) -> Result<()> {
    run(tools::cargo().args(["build", "--release", "--locked", "--package", "lifeworks-cli"]))?;
    let gemini = patterns.map(|folder| folder.join("gemini.mc.gz").to_string_lossy().into_owned());
    let script: Vec<&str> = ["bench", "--"].into_iter().chain(gemini.as_deref()).collect();
    ["", "http"].iter().try_for_each(|site| CHROMIUM.run(&script, "release", site))
}
