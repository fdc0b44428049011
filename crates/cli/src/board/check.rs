//! `lifeworks board --check`

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};

use lifeworks::{Board, Fate};
use lifeworks_board::check::{Difference, Verdict, check};
use lifeworks_format::read::{named, rows};
use serde_json::json;

use super::{Arguments, drawing};
use crate::failure::Failure;
use crate::input::standard_input;

const CELLS_LISTED: usize = 5;
/// The widest boards that fit side by side on a terminal, and the widest that are drawn at all.
const SIDE_BY_SIDE_WIDTH: usize = 19;
const DRAWN_WIDTH: usize = 60;

pub fn run(printed: &OsStr, model: &Board, arguments: &Arguments) -> Result<(), Failure> {
    let name = if printed == "-" { "standard input".into() } else { printed.to_string_lossy() };
    let live = arguments.input.live.as_deref();
    let rows = match printed == "-" {
        true => rows(&mut standard_input(), live),
        false => File::open(printed).map_err(Into::into).and_then(|mut file| rows(&mut file, live)),
    };
    let rows = rows.map_err(|error| named(error, &name))?;
    let verdict = check(&rows, model, arguments.file.is_some())
        .map_err(|error| Failure::Input(format!("{name}: {error}")))?;
    let mut out = anstream::stdout().lock();
    match verdict {
        Verdict::Right { first, last } if arguments.json => Ok(writeln!(
            out,
            "{}",
            json!({"correct": true, "first": first.to_string(), "last": last.to_string()})
        )?),
        Verdict::Right { first, last } if first == last => {
            Ok(writeln!(out, "Correct: generation {last} follows the rules.")?)
        }
        Verdict::Right { first, last } => {
            Ok(writeln!(out, "Correct: generations {first} to {last} follow the rules.")?)
        }
        Verdict::Wrong(difference) => {
            if arguments.json { write_json(&difference, &mut out) } else { explain(&difference, &mut out) }?;
            Err(Failure::Difference)
        }
    }
}

fn wrong_cells(Difference { expected, printed, .. }: &Difference) -> Vec<(usize, usize)> {
    let all = (0..expected.height()).flat_map(|y| (0..expected.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| expected.is_alive(x, y) != printed.is_alive(x, y)).collect()
}

fn reason(before: Option<&Board>, x: usize, y: usize) -> String {
    let Some(before) = before else { return "that is how the starting board has it".to_owned() };
    let outcome = match before.fate(x, y) {
        Fate::Birth => "it is born",
        Fate::Survival => "it survives",
        Fate::Loneliness => "it dies of loneliness",
        Fate::Overcrowding => "it dies of overcrowding",
        _ => "it stays dead",
    };
    let (state, count) = (if before.is_alive(x, y) { "alive" } else { "dead" }, before.live_neighbors(x, y));
    format!(
        "it was {state} with {count} live {}, so {outcome}",
        if count == 1 { "neighbour" } else { "neighbours" }
    )
}

fn write_json(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let cell = |(x, y): (usize, usize)| json!({"row": y, "column": x, "alive": difference.expected.is_alive(x, y), "reason": reason(difference.before.as_ref(), x, y)});
    let cells: Vec<_> = wrong_cells(difference).into_iter().map(cell).collect();
    let generation = difference.generation.to_string();
    writeln!(
        out,
        "{}",
        json!({"correct": false, "generation": generation, "line": difference.line, "cells": cells, "likely_bugs": difference.likely_bugs})
    )
}

fn explain(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let Difference { generation, line, before, expected, printed, likely_bugs } = difference;
    let wrong = wrong_cells(difference);
    let cells = if wrong.len() == 1 { "cell" } else { "cells" };
    writeln!(out, "Generation {generation}, from line {line}, has {} wrong {cells}.\n", wrong.len())?;
    let (yours, right) =
        (drawing::with_changes(printed, Some(expected)), drawing::with_changes(expected, Some(printed)));
    if expected.width() <= SIDE_BY_SIDE_WIDTH {
        let width = (2 * expected.width() - 1).max("Yours".len());
        let gap = " ".repeat(width + 5 - 2 * expected.width());
        writeln!(out, "{:width$}    Correct", "Yours")?;
        yours
            .lines()
            .zip(right.lines())
            .try_for_each(|(yours, right)| writeln!(out, "{yours}{gap}{right}"))?;
        writeln!(out)?;
    } else if expected.width() <= DRAWN_WIDTH {
        writeln!(out, "Yours\n{yours}\n\nCorrect\n{right}\n")?;
    }
    writeln!(out, "Counting rows and columns from 0:")?;
    for &(x, y) in wrong.iter().take(CELLS_LISTED) {
        let should_be = drawing::symbol(expected.is_alive(x, y));
        writeln!(out, "  row {y}, column {x} should be {should_be} : {}", reason(before.as_ref(), x, y))?;
    }
    if wrong.len() > CELLS_LISTED {
        writeln!(out, "  and {} more", wrong.len() - CELLS_LISTED)?;
    }
    likely_bugs
        .iter()
        .try_for_each(|bug| writeln!(out, "\n{}", textwrap::fill(&format!("Likely bug: {bug}"), 80)))
}
