//! The benchmark: each workload on us and on its peers, as whole processes, in turn.

mod circuits;
mod layer;
mod peers;
mod scripts;
mod workload;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use self::peers::Contender;
use self::workload::Workload;
use crate::tools::{self, cargo};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these rows, such as 1,3,5
    #[arg(long, value_delimiter = ',')]
    rows: Vec<u32>,
    /// The folder of large patterns; without it, only the generated workloads run
    #[arg(long, value_name = "DIR")]
    patterns: Option<PathBuf>,
    /// Golly's metapixel-galaxy.mc.gz, if not that of Debian's package
    #[arg(long, value_name = "FILE")]
    galaxy: Option<PathBuf>,
    /// A built lifealg
    #[arg(long, value_name = "FILE")]
    lifealg: Option<PathBuf>,
    /// An apgsearch that was built for b3s23 and C1; those for other rules lie beside it, as FILE-b36s23 and so on
    #[arg(long, value_name = "FILE")]
    apgsearch: Option<PathBuf>,
    /// Another bgolly than Debian's
    #[arg(long, value_name = "FILE")]
    bgolly: Option<PathBuf>,
    /// Leave out peers whose name contains this; "" leaves out all
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Also time each of our engines that suits the workload
    #[arg(long)]
    engines: bool,
    /// Runs of each program; the median counts
    #[arg(long, default_value_t = 3)]
    repeats: usize,
    /// Seconds after which a program is stopped
    #[arg(long, default_value_t = 60)]
    timeout: u32,
}

impl Arguments {
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for path in
            [&mut self.patterns, &mut self.galaxy, &mut self.lifealg, &mut self.apgsearch, &mut self.bgolly]
                .into_iter()
                .flatten()
        {
            *path = folder.join(&*path);
        }
        self
    }
}

/// A peer that is this many times slower than the fastest on its first run is not run again.
const OUT_OF_THE_RACE: f64 = 1.6;

#[derive(Clone, Copy)]
struct Measurement {
    seconds: f64,
    mebibytes: u64,
    finished: bool,
}

pub fn scratch() -> PathBuf {
    tools::root().join("target/bench")
}

pub fn lifeworks() -> PathBuf {
    tools::root().join("target/release/lifeworks")
}

fn measure(contender: &Contender, workload: &Workload, timeout: u32) -> Result<Measurement> {
    let log = scratch().join("output.txt");
    let mut command = Command::new("timeout");
    // apgsearch takes a request to end as one to finish its soups.
    command.arg("--kill-after=0.1").arg(timeout.to_string()).args(&contender.command).current_dir(scratch());
    command.stdout(File::create(&log)?).stderr(Stdio::null());
    let start = Instant::now();
    let usage = command.spawn()?.wait4()?;
    let mut seconds = start.elapsed().as_secs_f64();
    let finished = seconds < f64::from(timeout);
    ensure!(!finished || usage.status.success(), "{command:?} ended with {}", usage.status);
    if finished && contender.prints_population {
        let output = std::fs::read_to_string(&log)?.replace([',', '_'], "");
        let mut numbers = output.split(|c: char| !c.is_ascii_digit());
        ensure!(
            numbers.any(|number| number.parse() == Ok(workload.population)),
            "{} gave the wrong population:\n{output}",
            contender.name
        );
        if workload.batch.is_some() {
            seconds =
                output.split(' ').next().unwrap_or_default().parse().context("the call's time is missing")?;
        }
    }
    Ok(Measurement { seconds, mebibytes: usage.rusage.maxrss >> 20, finished })
}

pub fn median_seconds(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn median(mut runs: Vec<Measurement>) -> Measurement {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs[runs.len() / 2]
}

fn race(workload: &Workload, contenders: &[Contender], arguments: &Arguments) -> Result<Vec<Measurement>> {
    let mut runs = vec![Vec::<Measurement>::new(); contenders.len()];
    for round in 0..arguments.repeats.max(1) {
        let peers = contenders.iter().zip(&runs).filter(|(contender, _)| contender.is_peer);
        let fastest =
            peers.filter_map(|(_, runs)| runs.first()).map(|run| run.seconds).fold(f64::INFINITY, f64::min);
        for (contender, runs) in contenders.iter().zip(&mut runs) {
            if round == 0
                || runs[0].finished && !(contender.is_peer && runs[0].seconds > OUT_OF_THE_RACE * fastest)
            {
                match measure(contender, workload, arguments.timeout)
                    .with_context(|| format!("row {}", workload.row))
                {
                    Ok(run) => runs.push(run),
                    // A broken peer must not cost the other rows.
                    Err(error) if contender.is_peer => {
                        eprintln!("{error:#}");
                        runs.push(Measurement { seconds: f64::INFINITY, mebibytes: 0, finished: false });
                    }
                    Err(error) => return Err(error),
                }
            }
        }
    }
    Ok(runs.into_iter().map(median).collect())
}

/// One line of a Markdown table. The first contender is us, with default flags.
fn table_row(workload: &Workload, contenders: &[Contender], results: &[Measurement]) -> String {
    let time = |run: &Measurement| {
        if run.seconds.is_infinite() {
            return "failed".to_owned();
        }
        format!(
            "{}{:.*}",
            if run.finished { "" } else { ">" },
            2 + usize::from(run.seconds < 1.0) + usize::from(run.seconds < 0.01),
            run.seconds
        )
    };
    let mut others: Vec<_> = contenders.iter().zip(results).skip(1).collect();
    others.sort_by(|a, b| (!a.0.is_peer).cmp(&!b.0.is_peer).then(a.1.seconds.total_cmp(&b.1.seconds)));
    let fastest = others.first().is_some_and(|other| other.0.is_peer).then(|| others.remove(0));
    let fastest = fastest.map_or_else(
        || "| | |".to_owned(),
        |(peer, run)| {
            format!(
                "{} | {} | {} | {:.1}×",
                peer.name,
                time(run),
                run.mebibytes,
                run.seconds / results[0].seconds
            )
        },
    );
    let others: Vec<_> = others.iter().map(|(other, run)| format!("{} {}", other.name, time(run))).collect();
    let ours = format!("{} | {}", time(&results[0]), results[0].mebibytes);
    format!(
        "| {} | {} | {ours} | {fastest} | {}× | {} |",
        workload.row,
        workload.name,
        workload.target,
        others.join(", ")
    )
}

pub fn run(arguments: &Arguments) -> Result<()> {
    tools::run(cargo().args(["build", "--release", "--locked"]))?;
    std::fs::create_dir_all(scratch())?;
    let is_wanted = |row: &u32| arguments.rows.is_empty() || arguments.rows.contains(row);
    let layer_rows: Vec<u32> = layer::ROWS.into_iter().filter(is_wanted).collect();
    // Everything is installed, compiled and generated before anything is timed.
    let galaxy = (!layer_rows.is_empty()).then(|| layer::prepare(arguments.galaxy.as_deref())).transpose()?;
    let script_rows: Vec<u32> = scripts::ROWS.into_iter().filter(is_wanted).collect();
    if !script_rows.is_empty() {
        scripts::prepare()?;
    }
    let mut races = Vec::new();
    for workload in Workload::all()?.into_iter().filter(|workload| is_wanted(&workload.row)) {
        match workload.input(arguments.patterns.as_deref())? {
            Some(input) => races.push((peers::contenders(&workload, &input, arguments)?, workload)),
            None => eprintln!("row {} is skipped: it needs --patterns", workload.row),
        }
    }
    if !races.is_empty() {
        println!(
            "| # | Workload | Lifeworks, s | MiB | Fastest peer | s | MiB | Ratio | Target | Others, s |"
        );
        println!("|--:|---|--:|--:|---|--:|--:|--:|--:|---|");
    }
    for (contenders, workload) in &races {
        println!("{}", table_row(workload, contenders, &race(workload, contenders, arguments)?));
    }
    if !script_rows.is_empty() {
        scripts::print_table(&script_rows, arguments.repeats, arguments.timeout)?;
    }
    circuits::print_table(&circuits::ROWS.into_iter().filter(is_wanted).collect::<Vec<_>>(), arguments)?;
    galaxy.map_or(Ok(()), |galaxy| layer::print_table(&layer_rows, &galaxy))
}
