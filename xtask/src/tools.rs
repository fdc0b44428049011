//! Running and installing other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// What a command prints, if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok()
}

/// Installs Debian's packages. That needs root, and never asks for a password.
pub fn apt_install(packages: &[&str]) -> Result<()> {
    for arguments in [vec!["update"], [&["install", "--yes", "--no-install-recommends"], packages].concat()] {
        let mut apt = Command::new("apt-get");
        // A fresh machine may still be installing its own updates.
        apt.args(["-qq", "-o", "DPkg::Lock::Timeout=300"]);
        run(apt.args(arguments).env("DEBIAN_FRONTEND", "noninteractive").stdout(Stdio::null()))?;
    }
    Ok(())
}

pub fn ensure_bgolly() -> Result<()> {
    if is_installed("bgolly") { Ok(()) } else { apt_install(&["golly"]) }
}

/// Installs Debian's package of the same name, unless the program starts. The flag keeps it from waiting for input.
pub fn ensure_program(program: &str, version_flag: &str) -> Result<()> {
    if Command::new(program).arg(version_flag).stdout(Stdio::null()).status().is_ok() {
        return Ok(());
    }
    apt_install(&[program]).with_context(|| format!("the tests need `{program}` on the path"))
}

/// The interpreter of a virtual environment under `target` that has these packages.
pub fn python_with(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = root().join("target/python").join(name);
    let (python, record) = (
        folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" }),
        folder.join("installed"),
    );
    if std::fs::read_to_string(&record).ok() != Some(packages.join(" ")) {
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
        run(Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
            .args(packages))?;
        std::fs::write(record, packages.join(" "))?;
    }
    Ok(python)
}
