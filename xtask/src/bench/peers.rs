//! How each program is installed and called.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::Result;
use serde::Deserialize;

use super::workload::{Batch, Census, Workload};
use super::{Arguments, lifeworks, scratch};
use crate::tools::{self, cargo};

/// Far more than any workload needs, so that no peer has to collect garbage.
const PEER_MEGABYTES: u32 = 8000;

/// A peer at its best settings for one workload.
#[derive(Deserialize)]
#[serde(tag = "program", rename_all = "snake_case", deny_unknown_fields)]
pub enum Peer {
    Bgolly {
        algorithm: String,
    },
    /// Through its Python module.
    Lifelib {
        stream: bool,
    },
    /// Through its C++ headers. `rule` is in lifelib's spelling, and `tile` is the template's arguments.
    LifelibTiles {
        rule: String,
        tile: String,
    },
    GolEngines {
        engine: String,
        gibibytes: u32,
    },
    Lifealg {
        side: u32,
        threads: u32,
    },
    /// `rule` is in lifelib's spelling, unless it is Life.
    Apgsearch {
        rule: Option<String>,
    },
    Numpy,
}

pub struct Contender {
    pub name: String,
    pub command: Vec<OsString>,
    pub is_peer: bool,
    pub prints_population: bool,
}

macro_rules! words {
    ($($word:expr),+ $(,)?) => { vec![$(OsString::from($word)),+] };
}

fn lifelib_python() -> Result<PathBuf> {
    tools::python_with("lifelib", &["python-lifelib==2.5.6", "numpy"])
}

fn held_to_cores(census: &Census) -> Vec<OsString> {
    words!["taskset", "--cpu-list", format!("0-{}", census.cores - 1)]
}

/// A haul states the number of objects.
fn our_census(census: &Census, rule: Option<&str>) -> Vec<OsString> {
    let soups = words![lifeworks(), "census", "--seed", &census.seed, "--soups", census.soups.to_string()];
    [held_to_cores(census), soups, words!["--rule", rule.unwrap_or("B3/S23"), "-o", "-", "--format", "haul"]]
        .concat()
}

/// The wheel is built once for all the rows.
fn boards(stepper: &str, batch: &Batch, generations: u64) -> Result<Vec<OsString>> {
    static PYTHON: OnceLock<PathBuf> = OnceLock::new();
    let python = match PYTHON.get() {
        Some(python) => python,
        None => crate::python::with_release_wheel(&scratch().join("wheel"))
            .map(|python| PYTHON.get_or_init(|| python))?,
    };
    let [boards, side] = [batch.boards, batch.side].map(|number| number.to_string());
    Ok(words![
        python,
        tools::root().join("xtask/bench/boards.py"),
        stepper,
        boards,
        side,
        generations.to_string()
    ])
}

impl Peer {
    fn name(&self) -> String {
        match self {
            Self::Bgolly { algorithm } => format!("bgolly {algorithm}"),
            Self::Lifelib { stream } => {
                format!("lifelib {}", if *stream { "StreamLife" } else { "HashLife" })
            }
            Self::LifelibTiles { .. } => "lifelib tiles".to_owned(),
            Self::GolEngines { engine, .. } => format!("gol_engines {engine}"),
            Self::Lifealg { threads, .. } => format!("lifealg -t {threads}"),
            Self::Apgsearch { .. } => "apgsearch".to_owned(),
            Self::Numpy => "NumPy".to_owned(),
        }
    }

    /// Installs the peer if it is a package. `None` if it is not, and no path was given.
    fn command(
        &self,
        workload: &Workload,
        input: &Path,
        arguments: &Arguments,
    ) -> Result<Option<Vec<OsString>>> {
        let (generations, driver) =
            (workload.generations.to_string(), tools::root().join("xtask/bench/lifelib_peer.py"));
        let saved = format!("saved.{}", workload.save.as_deref().unwrap_or("mc"));
        Ok(Some(match self {
            Self::Bgolly { algorithm } => {
                let program = arguments
                    .bgolly
                    .clone()
                    .map_or_else(|| tools::ensure_bgolly().map(|()| "bgolly".into()), Ok)?;
                let mut command = words![
                    program,
                    "-a",
                    algorithm,
                    "-M",
                    workload.memory.unwrap_or(PEER_MEGABYTES).to_string(),
                    "-m",
                    &generations,
                    "-i",
                    generations
                ];
                command.extend(workload.save.iter().flat_map(|_| words!["-o", &saved]));
                command.extend(words!["-s", "/usr/share/golly/Rules/", input]);
                command
            }
            Self::Lifelib { stream } => {
                tools::run(Command::new(lifelib_python()?).arg(&driver).arg("prepare"))?;
                words![
                    lifelib_python()?,
                    driver,
                    if *stream { "streamlife" } else { "hashlife" },
                    input,
                    generations
                ]
            }
            Self::LifelibTiles { rule, tile } => {
                let program = scratch().join(format!("lifelib-tiles-{rule}"));
                if !program.exists() {
                    tools::run(
                        Command::new(lifelib_python()?)
                            .arg(driver)
                            .args(["build-tiles", rule, tile])
                            .arg(&program),
                    )?;
                }
                words![program, input, generations]
            }
            Self::GolEngines { engine, gibibytes } => {
                let program = scratch().join("bin/gol_engines_cli");
                if !program.exists() {
                    let install = ["install", "gol_engines@0.2.0", "--features", "cli_deps", "--root"];
                    tools::run(
                        cargo().args(install).arg(scratch()).env("RUSTFLAGS", "-C target-cpu=native"),
                    )?;
                }
                let (cores, exponent) = (
                    std::thread::available_parallelism()?.to_string(),
                    workload.generations.ilog2().to_string(),
                );
                words![
                    program,
                    "update",
                    input,
                    "-o",
                    saved,
                    "-e",
                    engine,
                    "-m",
                    gibibytes.to_string(),
                    "-w",
                    cores,
                    "-g",
                    exponent,
                    "-p"
                ]
            }
            Self::Lifealg { side, threads } => {
                let (Some(program), side) = (&arguments.lifealg, side.to_string()) else { return Ok(None) };
                words![
                    program,
                    "-r",
                    "-w",
                    &side,
                    "-h",
                    side,
                    "-t",
                    threads.to_string(),
                    "-m",
                    generations,
                    "avx23"
                ]
            }
            Self::Numpy => {
                let Some(batch) = &workload.batch else { return Ok(None) };
                boards("numpy", batch, workload.generations)?
            }
            Self::Apgsearch { rule } => {
                let (Some(program), Some(census)) = (&arguments.apgsearch, &workload.census) else {
                    return Ok(None);
                };
                let mut program = program.clone().into_os_string();
                program.extend(rule.iter().map(|rule| OsString::from(format!("-{rule}"))));
                // Left to itself it would send its haul to Catagolue, and fetch others to verify.
                let offline = words!["unshare", "-r", "-n", program, "-t", "1", "-v", "0"];
                let soups = words![
                    "-s",
                    &census.seed,
                    "-n",
                    census.soups.to_string(),
                    "-p",
                    census.cores.to_string()
                ];
                [held_to_cores(census), offline, soups].concat()
            }
        }))
    }
}

/// Us with default flags, then the peers, then perhaps each of our engines.
pub fn contenders(workload: &Workload, input: &Path, arguments: &Arguments) -> Result<Vec<Contender>> {
    let ours = |engine: &str| {
        let mut command = words![
            lifeworks(),
            "run",
            input,
            "-g",
            workload.generations.to_string(),
            "--json",
            "--engine",
            engine
        ];
        command.extend(workload.save.iter().flat_map(|extension| words!["-o", format!("saved.{extension}")]));
        command.extend(workload.memory.iter().flat_map(|size| words!["--memory", format!("{size}M")]));
        let command =
            workload.census.as_ref().map_or(command, |census| our_census(census, workload.rule.as_deref()));
        Contender { name: format!("our {engine}"), command, is_peer: false, prints_population: true }
    };
    let mut contenders = vec![ours("auto")];
    if let Some(batch) = &workload.batch {
        contenders[0].command = boards("lifeworks", batch, workload.generations)?;
    }
    for peer in
        workload.peers.iter().filter(|peer| !arguments.without.iter().any(|name| peer.name().contains(name)))
    {
        // lifealg fills its own grid, and its time does not depend on the cells. apgsearch prints no counts.
        let prints_population = !matches!(peer, Peer::Lifealg { .. } | Peer::Apgsearch { .. });
        let command = peer.command(workload, input, arguments)?;
        contenders.extend(command.map(|command| Contender {
            name: peer.name(),
            command,
            is_peer: true,
            prints_population,
        }));
    }
    contenders.extend(workload.engines.iter().filter(|_| arguments.engines).map(|engine| ours(engine)));
    Ok(contenders)
}
