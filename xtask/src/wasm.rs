//! The build for the browser, and the toolchain that it needs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{self, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// The release for which conda-forge has both the compiler and the target's library.
const CONDA_RUST: &str = "1.96.0";

fn has_target() -> bool {
    let folder = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    folder.is_ok_and(|folder| Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir())
}

/// A file that is written once conda-forge's Rust has been installed beside it.
fn conda_record() -> PathBuf {
    root().join("target").join(format!("rust-{CONDA_RUST}")).join("installed")
}

fn conda_cargo() -> Result<Command> {
    let record = conda_record();
    let (folder, programs) = (record.with_file_name(""), record.with_file_name("bin"));
    if !record.exists() {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&folder);
        run(create.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))?;
        std::fs::write(record, "")?;
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(programs.join("cargo"));
    cargo.env("PATH", std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)))?);
    cargo.env_remove("CARGO").env_remove("RUSTC");
    Ok(cargo)
}

/// Apart from the usual one, since the compiler may be another.
fn build_folder() -> PathBuf {
    root().join("target/wasm")
}

/// A cargo that has the target: the usual one if rustup can add it, and otherwise conda-forge's.
fn cargo() -> Result<Command> {
    let add_target = || run(Command::new("rustup").args(["target", "add", TARGET]));
    let mut cargo = match !conda_record().exists() && (has_target() || add_target().is_ok() && has_target()) {
        true => tools::cargo(),
        false => conda_cargo()
            .with_context(|| format!("neither rustup nor micromamba could install Rust for {TARGET}"))?,
    };
    // The variable would take the place of the flags in `.cargo/config.toml`, and the kernels would lose SIMD.
    cargo.env("CARGO_TARGET_DIR", build_folder()).env_remove("RUSTFLAGS");
    Ok(cargo)
}

/// Compiles packages, and leaves `NAME.js` and `NAME_bg.wasm` for each in the folder that it gives.
pub fn build(packages: &[&str]) -> Result<PathBuf> {
    let mut build = cargo()?;
    build.args(["build", "--locked", "--profile", "web", "--target", TARGET]);
    run(build.args(packages.iter().flat_map(|package| ["--package", package])))?;
    let bindings = build_folder().join("bindings");
    for package in packages {
        let module = build_folder().join(TARGET).join("web").join(package.replace('-', "_") + ".wasm");
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen.input_path(module).out_name(package).web(true)?.omit_default_module_path(true);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(&bindings)?;
    }
    Ok(bindings)
}

/// Refuses what compiles for the browser, and would fail only when run there.
pub fn lint(packages: &[&str]) -> Result<()> {
    let mut clippy = cargo()?;
    clippy.args(["clippy", "--locked", "--target", TARGET]);
    clippy.args(packages.iter().flat_map(|package| ["--package", package])).arg("--");
    // Style is left to the native check, whose clippy may be of another release.
    clippy.args(["--deny", "warnings", "--allow", "clippy::all", "--deny", "clippy::disallowed_methods"]);
    run(clippy.env("CLIPPY_CONF_DIR", root().join("xtask/wasm")))
}
