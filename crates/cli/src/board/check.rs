//! `lifeworks board --check`

use std::io::{self, Write};
use std::path::Path;

use lifeworks::{Board, Fate};
use lifeworks_board::check::{Difference, Verdict, check};
use lifeworks_board::transcript::legible;
use lifeworks_format::read::{named, rows};
use serde_json::json;

use super::{Arguments, drawing};
use crate::failure::Failure;
use crate::input::read_text;
use crate::layout::paragraph;
use crate::numbers::counted;

const CELLS_LISTED: usize = 5;
/// The widest boards that fit side by side on a terminal, and the widest that are drawn at all.
const SIDE_BY_SIDE_WIDTH: usize = 19;
const DRAWN_WIDTH: usize = 60;
const NEW_SCREEN: [&str; 3] = ["\x1b[2J", "\x1b[H", "\x1bc"];
const SOURCE_EXTENSIONS: [&str; 10] = ["c", "class", "cpp", "cs", "go", "jar", "java", "js", "py", "rs"];

/// Programs colour their cells, and some have nothing between boards but a cleared screen.
fn without_escapes(text: String) -> String {
    let spaced = NEW_SCREEN.iter().fold(text, |text, escape| text.replace(escape, "\n\n"));
    anstream::adapter::strip_str(&spaced).to_string()
}

fn verdict(printed: &Path, model: &Board, arguments: &Arguments) -> Result<Verdict, Failure> {
    let name = if printed == "-" { "standard input".into() } else { printed.to_string_lossy() };
    if printed.extension().is_some_and(|own| SOURCE_EXTENSIONS.iter().any(|source| own == *source)) {
        return Err(Failure::Input(format!(
            "{name} is a program; run it, and pipe what it prints into `lifeworks board --check -`"
        )));
    }
    let judge = |text: &str| {
        let rows = rows(&mut text.as_bytes(), arguments.input.live.as_deref())
            .map_err(|error| named(error, &name))?;
        check(&rows, model, arguments.file.is_some())
            .map_err(|error| Failure::Input(format!("{name}: {error}")))
    };
    let text = without_escapes(read_text(printed)?);
    // If neither can be read, the complaint is about the lines as they were printed.
    judge(&text).or_else(|failure| judge(&legible(&text)).map_err(|_| failure))
}

pub fn run(printed: &Path, model: &Board, arguments: &Arguments) -> Result<(), Failure> {
    let verdict = verdict(printed, model, arguments)?;
    let mut out = anstream::stdout().lock();
    match verdict {
        Verdict::Right { first, last } if arguments.json => Ok(writeln!(
            out,
            "{}",
            json!({"correct": true, "first_generation": first.to_string(), "last_generation": last.to_string()})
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
    format!("it was {state} with {}, so {outcome}", counted(count, "live neighbour"))
}

fn write_json(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let cell = |(x, y): (usize, usize)| {
        json!({
            "x": x.to_string(),
            "y": y.to_string(),
            "should_be_alive": difference.expected.is_alive(x, y),
            "reason": reason(difference.before.as_ref(), x, y),
        })
    };
    let cells: Vec<_> = wrong_cells(difference).into_iter().map(cell).collect();
    let object = json!({
        "correct": false,
        "generation": difference.generation.to_string(),
        "line": difference.line,
        "cells": cells,
        "likely_bugs": difference.likely_bugs,
    });
    writeln!(out, "{object}")
}

fn explain(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let Difference { generation, line, before, expected, printed, likely_bugs } = difference;
    let wrong = wrong_cells(difference);
    writeln!(
        out,
        "Generation {generation}, from line {line}, has {}.\n",
        counted(wrong.len(), "wrong cell")
    )?;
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
    likely_bugs.iter().try_for_each(|bug| writeln!(out, "\n{}", paragraph(&format!("Likely bug: {bug}"))))
}
