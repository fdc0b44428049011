//! The workloads, and their input files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::peers::Peer;
use super::{lifeworks, scratch};
use crate::tools;

/// `workloads.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workload {
    pub row: u32,
    pub name: String,
    #[serde(default)]
    pattern: String,
    pub rule: Option<String>,
    pub census: Option<Census>,
    pub batch: Option<Batch>,
    #[serde(default)]
    pub generations: u64,
    pub population: u64,
    pub save: Option<String>,
    pub memory: Option<u32>,
    pub target: f64,
    #[serde(default)]
    pub engines: Vec<String>,
    pub peers: Vec<Peer>,
}

/// Soups to count, in place of a pattern to advance.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Census {
    pub seed: String,
    pub soups: u64,
    pub cores: u32,
}

/// Square boards to step in one call from Python, in place of a pattern.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub boards: u32,
    pub side: u32,
}

impl Workload {
    pub fn all() -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct List {
            workload: Vec<Workload>,
        }
        Ok(toml::from_str::<List>(include_str!("../../bench/workloads.toml"))?.workload)
    }

    /// The one file that every program is given, or `None` if it needs the folder of large patterns.
    /// A census or a batch has none, and gets an empty path.
    pub fn input(&self, patterns: Option<&Path>) -> Result<Option<PathBuf>> {
        if self.census.is_some() || self.batch.is_some() {
            return Ok(Some(PathBuf::new()));
        }
        if self.pattern.starts_with("soup:") || self.pattern.ends_with('!') {
            let path = scratch().join(format!("row-{}.rle", self.row));
            let rule = self.rule.as_deref().unwrap_or("B3/S23");
            tools::run(
                Command::new(lifeworks())
                    .args(["run", &self.pattern, "--rule", rule, "-o"])
                    .arg(&path)
                    .stdout(Stdio::null()),
            )?;
            return Ok(Some(path));
        }
        let Some(path) = patterns.map(|folder| folder.join(&self.pattern)) else { return Ok(None) };
        let mut file = File::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        if self.save.is_none() {
            return Ok(Some(path));
        }
        // What is timed is the format, not gzip.
        let unzipped = scratch().join(self.pattern.trim_end_matches(".gz"));
        std::io::copy(&mut flate2::read::GzDecoder::new(&mut file), &mut File::create(&unzipped)?)?;
        Ok(Some(unzipped))
    }
}

#[test]
fn the_workloads_are_well_formed() {
    let rows: Vec<u32> = Workload::all().unwrap().iter().map(|workload| workload.row).collect();
    assert!(rows.len() > 1 && rows.is_sorted_by(|a, b| a < b));
}
