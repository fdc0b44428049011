//! The editor as a web site, and the viewer. This compiles them, and `web/build` puts the files together.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lzma_rust2::{XzOptions, XzWriter};

use crate::tools::{root, run};
use crate::{notices, packages, wasm, web};

/// The crates that become WebAssembly.
pub const PACKAGES: &[&str] = &["lifeworks-viewer", "lifeworks-wasm"];

/// Writes the site, and gives its folder.
pub fn build() -> Result<PathBuf> {
    let (parts, site) = (wasm::build(PACKAGES)?, root().join("target/site"));
    let (_, page) = lifeworks_web::file("index.html").context("the page has no index.html")?;
    fs::write(parts.join("index.html"), page)?;
    // A plain host does not compress, and this is a quarter smaller than gzip.
    for (package, name) in PACKAGES.iter().zip(["viewer", "editor"]) {
        let mut packer = XzWriter::new(Vec::new(), XzOptions::with_preset(6))?;
        packer.write_all(&fs::read(parts.join(format!("{package}_bg.wasm")))?)?;
        fs::write(parts.join(format!("{name}.wasm.xz")), packer.finish()?)?;
    }
    run(web::npm()?.args(["run", "site", "--"]).args([&parts, &site]))?;
    for notice in packages::LICENCES.into_iter().chain([notices::FILE]) {
        fs::copy(root().join(notice), site.join(notice))?;
    }
    Ok(site)
}
