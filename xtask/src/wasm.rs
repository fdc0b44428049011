//! The build for the browser, and the toolchain that it needs.

use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{self, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// The release for which conda-forge has both the compiler and the target's library.
const CONDA_RUST: &str = "1.96.0";

fn has_target() -> bool {
    let folder = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    folder.is_ok_and(|folder| std::path::Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir())
}

fn conda_cargo() -> Result<Command> {
    let folder = root().join("target").join(format!("rust-{CONDA_RUST}"));
    let (programs, record) = (folder.join("bin"), folder.join("installed"));
    if !record.exists() {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&folder);
        run(create.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))?;
        std::fs::write(record, "")?;
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(programs.join("cargo"));
    cargo.env("PATH", std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)))?);
    // Its build scripts must not take the place of those of the usual compiler.
    cargo.env("CARGO_TARGET_DIR", folder.join("target")).env_remove("CARGO").env_remove("RUSTC");
    Ok(cargo)
}

/// A cargo that has the target: the usual one if rustup can add it, and otherwise conda-forge's.
fn cargo() -> Result<Command> {
    if has_target() || run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() && has_target() {
        return Ok(tools::cargo());
    }
    conda_cargo().with_context(|| format!("neither rustup nor micromamba could install Rust for {TARGET}"))
}

/// Type-checks the library and the editor without their features, and refuses what would fail only when run.
pub fn lint() -> Result<()> {
    let mut clippy = cargo()?;
    clippy.args(["clippy", "--locked", "--target", TARGET, "--no-default-features"]);
    clippy.args(["--package", "lifeworks", "--package", "lifeworks-editor", "--"]);
    // Style is left to the native check, whose clippy may be of another release.
    clippy.args(["--deny", "warnings", "--allow", "clippy::all", "--deny", "clippy::disallowed_methods"]);
    run(clippy.env("CLIPPY_CONF_DIR", root().join("xtask/wasm")))
}
