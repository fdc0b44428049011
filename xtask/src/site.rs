//! The editor as a web site, and the viewer. This compiles them, and `web/build` puts the files together.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::tools::{root, run};
use crate::{wasm, web};

/// The crates that become WebAssembly.
pub const PACKAGES: &[&str] = &["lifeworks-wasm"];

/// Writes the site, and gives its folder.
pub fn build() -> Result<PathBuf> {
    let (parts, site) = (wasm::build(PACKAGES)?, root().join("target/site"));
    let (_, page) = lifeworks_web::file("index.html").context("the page has no index.html")?;
    fs::write(parts.join("index.html"), page)?;
    run(web::npm()?.args(["run", "site", "--"]).args([&parts, &site]))?;
    Ok(site)
}
