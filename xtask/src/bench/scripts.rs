//! A search script in Lua, on us and in the window of Debian's Golly. It times itself, so neither start counts.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::{lifeworks, median_seconds};
use crate::tools;

const SEARCH_ROW: u32 = 91;
const LEAN_ROW: u32 = 92;
const LIFESPANS_ROW: u32 = 93;
pub const ROWS: [u32; 3] = [SEARCH_ROW, LEAN_ROW, LIFESPANS_ROW];

const GOLLY: &str = "/usr/games/golly";

pub fn prepare() -> Result<()> {
    let is_ready = Path::new(GOLLY).exists() && tools::is_installed("xvfb-run");
    if is_ready { Ok(()) } else { tools::apt_install(&["golly", "xvfb", "xauth"]) }
}

/// The script's checksum, and its seconds.
fn measure(program: &mut Command, row: u32) -> Result<(String, f64)> {
    // Golly keeps its preferences in the home folder.
    let home = tempfile::tempdir()?;
    let result = home.path().join("result");
    let script = if row == LIFESPANS_ROW { "lifespans.lua" } else { "search.lua" };
    program.arg(tools::root().join("xtask/bench/scripts").join(script));
    program.env("HOME", home.path()).env("RESULT", &result).envs((row == LEAN_ROW).then_some(("LEAN", "1")));
    // Golly's status means nothing, since the script ends it from within.
    program.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    let text = std::fs::read_to_string(result).with_context(|| format!("{program:?} gave no result"))?;
    let (checksum, milliseconds) = text.split_once(' ').context("the script's time is missing")?;
    Ok((checksum.to_owned(), milliseconds.parse::<f64>()? / 1000.0))
}

pub fn print_table(rows: &[u32], repeats: usize, timeout: u32) -> Result<()> {
    println!("\n| # | Script | Lifeworks, s | Golly, s | Ratio | Target |\n|--:|---|--:|--:|--:|--:|");
    for &row in rows {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..repeats.max(1) {
            let ours = measure(Command::new(lifeworks()).arg("script"), row)?;
            let gollys =
                measure(Command::new("xvfb-run").args(["-a", "timeout", &timeout.to_string(), GOLLY]), row)?;
            ensure!(ours.0 == gollys.0, "row {row}: our checksum is {}, and Golly's is {}", ours.0, gollys.0);
            times[0].push(ours.1);
            times[1].push(gollys.1);
        }
        let [ours, gollys] = times.map(median_seconds);
        let name = match row {
            SEARCH_ROW => "2,000 soups of 6×6: `new`, `putcells`, `run`, `hash`, `getcells`, `evolve`",
            LEAN_ROW => "20,000 of them, without `new` and `evolve`",
            _ => "200 soups of 16×16, each for 1,000 times `run(1)` and `getpop`",
        };
        println!("| {row} | {name} | {ours:.3} | {gollys:.2} | {:.1}× | 3× |", gollys / ours);
    }
    Ok(())
}
