//! Building, testing and linting the Python package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{python_with, root, run};

const PACKAGE: &str = "crates/python";
const TEST_TOOLS: [&str; 4] = ["pytest==9.*", "mypy==1.18.*", "nbclient==0.*", "ipykernel==7.*"];

/// Has maturin, and NumPy for the sake of its types.
fn builder() -> Result<PathBuf> {
    python_with("builder", &["maturin==1.*", "numpy==2.*"])
}

/// Builds the wheel, and installs it with `more` in a fresh environment in `folder`, whose interpreter it returns.
fn install(folder: &Path, flags: &[&str], extras: &str, more: &[&str]) -> Result<PathBuf> {
    let (builder, wheels) = (builder()?, folder.join("wheels"));
    run(Command::new(&builder)
        .args([
            "-m",
            "maturin",
            "build",
            "--locked",
            "--auditwheel",
            "skip",
            "--compression-method",
            "stored",
        ])
        .args(flags)
        .args([Path::new("--interpreter"), &builder, Path::new("--out"), &wheels]))?;
    let mut wheel = fs::read_dir(&wheels)?.next().context("maturin made no wheel")??.path().into_os_string();
    wheel.push(extras);

    let environment = folder.join("environment");
    let python = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    run(Command::new(&builder).args(["-m", "venv", "--without-pip"]).arg(&environment))?;
    run(Command::new(&builder)
        .args(["-m", "pip", "--disable-pip-version-check", "--python"])
        .arg(&python)
        .args(["install", "--quiet", "--no-compile"])
        .arg(wheel)
        .args(more))?;
    Ok(python)
}

/// Runs pytest on the installed wheel, outside the checkout, so that nothing can be found there by mistake.
pub fn test() -> Result<()> {
    // `.ci/run` goes on to use this environment.
    let installed = root().join("target/python/tested");
    if installed.exists() {
        fs::remove_dir_all(&installed)?;
    }
    let python =
        install(&installed, &["--profile", "dev", "--features", "as-tested"], "[dask]", &TEST_TOOLS)?;
    let folder = tempfile::tempdir()?;
    let tests =
        fs::read_dir(root().join(PACKAGE).join("tests"))?.map(|entry| entry.map(|entry| entry.path()));
    let mut files = tests.collect::<Result<Vec<_>, _>>()?;
    files.extend([root().join(PACKAGE).join("tour.ipynb"), root().join("docs/python.md")]);
    files.push(root().join("scripts/phases.py"));
    let copies = folder.path().join("tests");
    fs::create_dir(&copies)?;
    for file in files.iter().filter(|file| file.is_file()) {
        fs::copy(file, copies.join(file.file_name().unwrap_or_default()))?;
    }
    run(Command::new(python).args(["-m", "pytest", "--quiet"]).current_dir(copies))
}

/// `linters` is an interpreter that has ruff and mypy.
pub fn lint(linters: &Path) -> Result<()> {
    for check in [&["check"][..], &["format", "--check"]] {
        run(Command::new(linters).args(["-m", "ruff"]).args(check).args(["--no-cache", PACKAGE]))?;
    }
    run(Command::new(linters)
        .args(["-m", "mypy", "--strict", "--cache-dir=target/mypy", "--python-executable"])
        .arg(builder()?)
        .args([format!("{PACKAGE}/python"), format!("{PACKAGE}/bench.py")]))
}

/// An interpreter that has the release wheel, in a fresh environment in `folder`.
pub fn with_release_wheel(folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    install(folder, &["--release"], "", &[])
}

/// Times the release wheel beside the release command.
pub fn bench() -> Result<()> {
    run(crate::tools::cargo().args(["build", "--release", "--locked"]))?;
    let folder = tempfile::tempdir()?;
    run(Command::new(with_release_wheel(&folder.path().join("wheel"))?)
        .arg(root().join(PACKAGE).join("bench.py"))
        .arg(root().join("target/release/lifeworks")))
}
