//! The benchmark of `lifeworks find`: each search on us and on its peer, as whole processes, in turn.
//!
//! The time to a first find is partly luck, so each program runs in several orders of search, and the median counts.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::bench::{self, median_seconds, scratch};
use crate::tools::{self, cargo};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these rows, such as 101,113
    #[arg(long, value_delimiter = ',')]
    rows: Vec<u32>,
    /// The folder of patterns to find parents of; without it, those rows are skipped
    #[arg(long, value_name = "DIR")]
    patterns: Option<PathBuf>,
    /// A built qfind; without it, its rows have no peer
    #[arg(long, value_name = "FILE")]
    qfind: Option<PathBuf>,
    /// A built rlifesrc, rather than one from crates.io
    #[arg(long, value_name = "FILE")]
    rlifesrc: Option<PathBuf>,
    /// A built lifeworks, rather than a new release build
    #[arg(long, value_name = "FILE")]
    lifeworks: Option<PathBuf>,
    /// Runs of each program
    #[arg(long, default_value_t = 5)]
    orders: usize,
    /// Seconds after which a program is stopped, and counted as having taken that long
    #[arg(long, default_value_t = 30)]
    timeout: u32,
}

#[derive(Deserialize)]
struct Searches {
    search: Vec<Search>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Search {
    row: u32,
    name: String,
    find: String,
    file: Option<String>,
    result: String,
    peer: Peer,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Peer {
    Qfind(String),
    Rlifesrc(String),
    Cadical,
}

struct Contender {
    name: String,
    program: PathBuf,
    words: Vec<String>,
    /// The words that choose an order of search.
    order: fn(usize) -> Vec<String>,
    /// What it prints if there is no answer.
    says_none: &'static str,
}

fn split(words: &str) -> Vec<String> {
    words.split(' ').map(String::from).collect()
}

fn installed_rlifesrc() -> Result<PathBuf> {
    let program = scratch().join("bin/rlifesrc");
    if !program.exists() {
        tools::run(
            cargo().args(["install", "rlifesrc@0.6.1", "--no-default-features", "--root"]).arg(scratch()),
        )?;
    }
    Ok(program)
}

impl Peer {
    /// At each of its settings, of which the best counts.
    fn contenders(
        &self,
        ours: &Contender,
        arguments: &Arguments,
        started_in: &Path,
    ) -> Result<Vec<Contender>> {
        Ok(match self {
            Self::Qfind(words) => {
                let Some(program) = &arguments.qfind else { return Ok(Vec::new()) };
                let with_threads = |threads: usize| Contender {
                    name: format!("qfind -t {threads}"),
                    program: started_in.join(program),
                    words: split(&format!("{words} -t {threads} --dump-mode disabled")),
                    order: |_| Vec::new(),
                    says_none: "\n0 spaceships found",
                };
                vec![with_threads(1), with_threads(std::thread::available_parallelism()?.get())]
            }
            Self::Rlifesrc(words) => vec![Contender {
                name: "rlifesrc".into(),
                program: arguments
                    .rlifesrc
                    .as_ref()
                    .map_or_else(installed_rlifesrc, |path| Ok(started_in.join(path)))?,
                words: split(words),
                order: |order| split(["-c alive", "-c dead", "-c random"][order.min(2)]),
                says_none: "Not found",
            }],
            Self::Cadical => {
                if Command::new("cadical").arg("--version").output().is_err() {
                    tools::apt_install(&["cadical"])?;
                }
                let formula = scratch().join("formula.cnf");
                let problem = ours.words.iter().filter(|word| *word != "--json");
                tools::run(Command::new(&ours.program).args(problem).arg("--dimacs").arg(&formula))?;
                vec![Contender {
                    name: "CaDiCaL".into(),
                    program: "cadical".into(),
                    words: vec!["-q".into(), formula.display().to_string()],
                    order: |order| {
                        split(&format!("--seed={order} --shuffle={0} --shufflerandom={0}", order > 0))
                    },
                    says_none: "UNSATISFIABLE",
                }]
            }
        })
    }
}

fn seconds(contender: &Contender, search: &Search, order: usize, timeout: u32) -> Result<f64> {
    let mut command = Command::new("timeout");
    command
        .arg(timeout.to_string())
        .arg(&contender.program)
        .args(&contender.words)
        .args((contender.order)(order));
    let start = Instant::now();
    let output = command.current_dir(scratch()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    if seconds < f64::from(timeout) {
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        // A SAT solver ends with 10 or 20, and rlifesrc with 1 if it finds nothing.
        let says_none = text.contains(contender.says_none);
        let has_answered = says_none || matches!(output.status.code(), Some(0 | 10));
        ensure!(
            has_answered && says_none == (search.result == "none"),
            "{command:?} gave the wrong result:\n{text}"
        );
    }
    Ok(seconds)
}

/// The median time of each.
fn race(contenders: &[Contender], search: &Search, arguments: &Arguments) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); contenders.len()];
    for order in 0..arguments.orders.max(1) {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(seconds(contender, search, order, arguments.timeout)?);
        }
    }
    Ok(times.into_iter().map(median_seconds).collect())
}

/// Paths are taken from `started_in`.
pub fn run(arguments: &Arguments, started_in: &Path) -> Result<()> {
    let lifeworks = match &arguments.lifeworks {
        Some(program) => started_in.join(program),
        None => {
            tools::run(cargo().args(["build", "--release", "--locked"]))?;
            bench::lifeworks()
        }
    };
    std::fs::create_dir_all(scratch())?;
    let searches: Searches = toml::from_str(include_str!("../bench/searches.toml"))?;
    let mut ratios = Vec::new();
    println!("| # | Search | Result | Lifeworks, s | Peer | s | Ratio |");
    println!("|--:|---|---|--:|---|--:|--:|");
    for search in searches
        .search
        .iter()
        .filter(|search| arguments.rows.is_empty() || arguments.rows.contains(&search.row))
    {
        let Search { row, name, find, file, result, peer } = search;
        let mut words = split(&format!("find {find} --json"));
        match (file, &arguments.patterns) {
            (Some(file), Some(folder)) => {
                words.push(started_in.join(folder).join(file).display().to_string())
            }
            (Some(_), None) => {
                eprintln!("row {row} is skipped: it needs --patterns");
                continue;
            }
            (None, _) => {}
        }
        let order = |order| split(&format!("--order {order}"));
        let ours = Contender {
            name: "Lifeworks".into(),
            program: lifeworks.clone(),
            words,
            order,
            says_none: "\"none\"",
        };
        let mut contenders = peer.contenders(&ours, arguments, started_in)?;
        contenders.insert(0, ours);
        let times = race(&contenders, search, arguments).with_context(|| format!("row {row}"))?;
        let best = contenders.iter().zip(&times).skip(1).min_by(|one, other| one.1.total_cmp(other.1));
        let theirs = best.map_or("| |".into(), |(peer, time)| {
            format!("{} | {time:.2} | {:.1}×", peer.name, time / times[0])
        });
        println!("| {row} | {name} | {result} | {:.3} | {theirs} |", times[0]);
        ratios.extend(best.map(|(_, time)| time / times[0]));
    }
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nThe geometric mean of {} ratios is {mean:.1}×.", ratios.len());
    }
    Ok(())
}
