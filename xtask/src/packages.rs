//! What Cargo knows of the crates, and the check that each published one is whole.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::tools::{cargo, output_of, root};

pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Those of the release workflow, and the browser's.
pub const TARGETS: [&str; 6] = [
    "aarch64-apple-darwin",
    "aarch64-unknown-linux-gnu",
    "wasm32-unknown-unknown",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
];

/// Our crates, and their dependencies on any of [`TARGETS`].
#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    manifest_path: PathBuf,
    source: Option<String>,
    /// The registries that it may go to, unless it may go to any.
    publish: Option<Vec<String>>,
}

impl Metadata {
    pub fn read() -> Result<Self> {
        let mut metadata = cargo();
        metadata.args(["metadata", "--quiet", "--locked", "--format-version=1"]);
        metadata.args(TARGETS.map(|target| format!("--filter-platform={target}")));
        Ok(serde_json::from_str(&output_of(&mut metadata)?)?)
    }
}

impl Package {
    pub fn is_ours(&self) -> bool {
        self.source.is_none()
    }

    pub fn folder(&self) -> PathBuf {
        self.manifest_path.with_file_name("")
    }
}

/// The paths in `include_str!` and `include_bytes!`, or how they begin. A page of docs is only read by a doctest.
fn included_paths(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().filter(|line| !line.starts_with("#[doc"));
    code.filter_map(|line| {
        let (_, arguments) =
            line.split_once("include_str!(").or_else(|| line.split_once("include_bytes!("))?;
        arguments.trim_start_matches("concat!(").strip_prefix('"')?.split('"').next()
    })
}

fn check(package: &Package) -> Result<()> {
    let list = ["package", "--list", "--quiet", "--locked", "--allow-dirty", "--package", &package.name];
    let listing = output_of(cargo().args(list))?;
    let (folder, files) = (package.folder(), listing.lines().map(Path::new).collect::<Vec<_>>());
    ensure!(files.contains(&Path::new("README.md")), "it lacks `readme.workspace = true`");
    for licence in LICENCES {
        let is_whole = files.contains(&Path::new(licence))
            && fs::read(folder.join(licence))? == fs::read(root().join(licence))?;
        ensure!(is_whole, "it lacks a symbolic link to {licence}");
    }
    let packed: Vec<_> = files.iter().filter_map(|file| folder.join(file).canonicalize().ok()).collect();
    let is_source =
        |file: &&&Path| file.starts_with("src") && file.extension().is_some_and(|end| end == "rs");
    for file in files.iter().filter(is_source).map(|file| folder.join(file)) {
        for path in included_paths(&fs::read_to_string(&file)?) {
            let included = file.with_file_name(path).canonicalize()?;
            let is_inside = included.starts_with(folder.canonicalize()?)
                && packed.iter().any(|packed| packed.starts_with(&included));
            ensure!(is_inside, "{} includes {path}, which is not in it", file.display());
        }
    }
    Ok(())
}

/// Each package has the readme, both licences, and the files that its build reads.
pub fn lint(metadata: &Metadata) -> Result<()> {
    let mut published =
        metadata.packages.iter().filter(|package| package.is_ours() && package.publish.is_none());
    published.try_for_each(|package| {
        check(package).with_context(|| format!("the package {} is not whole", package.name))
    })
}

#[test]
fn included_paths_are_found() {
    let source = r#"include_str!("a.txt");
include_bytes!(concat!("../b/", $name));
include_bytes!(concat!(env!("OUT_DIR"), "/c"));
#[doc = include_str!("../d.md")]"#;
    assert!(included_paths(source).eq(["a.txt", "../b/"]));
}
