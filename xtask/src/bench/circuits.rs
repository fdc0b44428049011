//! The circuits' figures: the whole command, from a description to its answer, beside bgolly on the saved pattern.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Arguments, lifeworks, median_seconds, scratch};
use crate::tools;

pub const ROWS: [u32; 3] = [121, 122, 123];

struct Job {
    name: &'static str,
    arguments: Vec<String>,
    /// What the report must hold.
    answer: String,
    target_seconds: u32,
}

/// Gates that each read any two earlier values. It gives the description, and the outputs when `i` is `setting`.
fn random_gates(count: usize, setting: u16) -> (String, String) {
    let mut state = 1u64;
    let mut below = |limit: usize| {
        // Knuth's generator from MMIX.
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mut known: Vec<_> = (0..16).map(|bit| (format!("i{bit}"), setting >> bit & 1 == 1, true)).collect();
    let mut description = String::new();
    for gate in 0..count {
        let (a, b) = (below(known.len()), below(known.len()));
        let (first, second) = (known[a].1, known[b].1);
        let (word, value) =
            [("and not", first & !second), ("or", first | second), ("xor", first ^ second)][below(3)];
        description += &format!("g{gate} = {} {word} {}\n", known[a].0, known[b].0);
        (known[a].2, known[b].2) = (true, true);
        known.push((format!("g{gate}"), value, false));
    }
    let unread = known.iter().filter(|(.., is_read)| !is_read);
    let outputs: Vec<_> = unread.map(|(name, value, _)| format!("{name} = {}", u8::from(*value))).collect();
    (description, outputs.join(", "))
}

fn job(row: u32) -> Job {
    let (name, circuit, setting, answer, target_seconds) = match row {
        121 => (
            "Euclid on 1071 and 462, in 16 bits",
            "euclid-gcd".into(),
            "a=1071,b=462",
            "gcd = 21 ".into(),
            20,
        ),
        122 => {
            let (description, outputs) = random_gates(500, 12345);
            ("One setting of 500 random gates", description, "i=12345", outputs, 2)
        }
        _ => (
            "The computer multiplies 17 by 13",
            "stored-program-computer".into(),
            "a=17,b=13",
            "result = 221 ".into(),
            60,
        ),
    };
    Job {
        name,
        arguments: ["circuit", &circuit, "--set", setting].map(String::from).into(),
        answer,
        target_seconds,
    }
}

/// The median of some runs in seconds, and what the last printed.
fn timed(command: &mut Command, repeats: usize) -> Result<(f64, String)> {
    let (mut seconds, mut printed) = (Vec::new(), Vec::new());
    for _ in 0..repeats.max(1) {
        let start = Instant::now();
        let output = command.current_dir(scratch()).stderr(Stdio::inherit()).output()?;
        seconds.push(start.elapsed().as_secs_f64());
        ensure!(output.status.success(), "{:?} ended with {}", command.get_program(), output.status);
        printed = output.stdout;
    }
    Ok((median_seconds(seconds), String::from_utf8_lossy(&printed).into_owned()))
}

/// The seconds that bgolly takes to run the job's saved pattern as far as the report says.
fn peer_seconds(job: &Job, report: &str, arguments: &Arguments) -> Result<f64> {
    tools::ensure_bgolly()?;
    let generation = report.trim_end().rsplit(' ').next().context("the report is empty")?.replace(',', "");
    timed(Command::new(lifeworks()).args(&job.arguments).args(["-o", "circuit.mc"]), 1)?;
    let mut bgolly =
        Command::new(arguments.bgolly.as_deref().map_or(OsStr::new("bgolly"), |path| path.as_os_str()));
    bgolly.args(["-a", "HashLife", "-M", "2000", "-q", "-m", &generation, "-i", &generation, "circuit.mc"]);
    Ok(timed(&mut bgolly, arguments.repeats)?.0)
}

pub fn print_table(rows: &[u32], arguments: &Arguments) -> Result<()> {
    if !rows.is_empty() {
        println!(
            "\n| # | Circuit | Lifeworks, s | Target, s | bgolly, s | Ratio |\n|--:|---|--:|--:|--:|--:|"
        );
    }
    for &row in rows {
        let job = job(row);
        let (seconds, report) = timed(Command::new(lifeworks()).args(&job.arguments), arguments.repeats)?;
        ensure!(report.contains(&job.answer), "row {row} gave the wrong answer:\n{report}");
        let peer = match arguments.without.iter().any(|name| "bgolly".contains(name.as_str())) {
            true => "|".to_owned(),
            false => peer_seconds(&job, &report, arguments)
                .map(|peer| format!("{peer:.2} | {:.1}×", peer / seconds))?,
        };
        println!("| {row} | {} | {seconds:.2} | {} | {peer} |", job.name, job.target_seconds);
    }
    Ok(())
}
