//! The project's chores: `cargo xtask test`, `lint`, `site`, `notices` and `bench`.

mod bench;
mod bench_search;
mod notices;
mod packages;
mod python;
mod site;
mod tools;
mod wasm;
mod web;

use anyhow::{Context, Result};
use clap::Parser;

use crate::packages::Metadata;
use crate::tools::{cargo, run};

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Install what the tests need, and run them all
    Test,
    /// Run rustfmt, clippy, rustdoc, Biome, tsc, ruff and mypy, with warnings denied; type-check for the browser; check the packages
    Lint,
    /// Write the editor as a web site, with the viewer, to target/site
    Site,
    /// Write THIRD-PARTY.txt again, after a change of dependencies
    Notices,
    /// Time the workloads beside the peers, on an otherwise idle machine
    Bench(bench::Arguments),
    /// Time the editor in Chromium, on an otherwise idle machine
    BenchEditor {
        /// The folder of large patterns; without it, only the soup runs
        #[arg(long, value_name = "DIR")]
        patterns: Option<std::path::PathBuf>,
    },
    /// Time the Python package beside the command
    BenchPython,
    /// Time `lifeworks find` beside qfind, rlifesrc and CaDiCaL, on an otherwise idle machine
    BenchSearch(bench_search::Arguments),
}

fn test() -> Result<()> {
    // Downloading leaves the cores free for compiling.
    let installing = std::thread::spawn(|| {
        tools::ensure_bgolly().context("the tests need Golly's `bgolly` on the path")?;
        tools::ensure_program("yosys", "-V")?;
        tools::ensure_program("ffmpeg", "-version")?;
        web::CHROMIUM.program().and_then(|_| web::FIREFOX.program())
    });
    let built = run(cargo().args(["test", "--workspace", "--locked", "--no-run"]));
    installing.join().expect("installing does not panic")?;
    built?;
    run(cargo().args(["test", "--workspace", "--locked", "--no-fail-fast"]))?;
    site::build()?;
    web::test()?;
    python::test()
}

fn lint() -> Result<()> {
    let metadata = Metadata::read()?;
    packages::lint(&metadata)?;
    notices::lint(&metadata)?;
    // The fuzz targets are a workspace of their own, which would otherwise take the newest of each dependency.
    std::fs::copy("Cargo.lock", "fuzz/Cargo.lock")?;
    for manifest in ["Cargo.toml", "fuzz/Cargo.toml"] {
        run(cargo().args(["fmt", "--all", "--check", "--manifest-path", manifest]))?;
        let clippy =
            ["clippy", "--workspace", "--all-targets", "--target-dir", "target", "--manifest-path", manifest];
        run(cargo().args(clippy).args(["--no-default-features", "--", "--deny", "warnings"]))?;
    }
    run(cargo()
        .args(["doc", "--workspace", "--no-deps", "--locked"])
        .env("RUSTDOCFLAGS", "--deny warnings"))?;
    wasm::lint(site::PACKAGES)?;
    web::lint()?;
    let python = tools::python_with("linters", &["ruff==0.14.*", "mypy==1.18.*"])?;
    for check in [
        &["ruff", "check", "--no-cache"][..],
        &["ruff", "format", "--check", "--no-cache"],
        &["mypy", "--strict", "--cache-dir=target/mypy"],
    ] {
        run(std::process::Command::new(&python).arg("-m").args(check).arg("xtask/bench"))?;
    }
    python::lint(&python)
}

fn main() -> Result<()> {
    let chore = Chore::parse();
    let started_in = std::env::current_dir()?;
    std::env::set_current_dir(tools::root())?;
    match chore {
        Chore::Test => test(),
        Chore::BenchEditor { patterns } => {
            site::build()?;
            web::bench(patterns.map(|folder| started_in.join(folder)))
        }
        Chore::Lint => lint(),
        Chore::Site => site::build().map(|folder| println!("{}", folder.display())),
        Chore::Notices => notices::write(&Metadata::read()?),
        Chore::BenchPython => python::bench(),
        Chore::BenchSearch(arguments) => bench_search::run(&arguments, &started_in),
        Chore::Bench(arguments) => bench::run(&arguments.relative_to(&started_in)),
    }
}
