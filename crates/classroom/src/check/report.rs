//! A check in words, and as data for the front ends.

use serde::Serialize;

use super::verdict::Verdict;
use crate::bugs::Bug;
use crate::words::{counted, listed, quoted};
use crate::{BoardCheck, Difference, drawing};

const LINE_WIDTH: usize = 80;
const CELLS_LISTED: usize = 5;
const BUGS_LISTED: usize = 4;
/// The widest boards that fit side by side on a terminal, and the widest that are drawn at all.
const SIDE_BY_SIDE_WIDTH: usize = 19;
const DRAWN_WIDTH: usize = 60;
const TRY_EXAM: &str = "try `lifeworks board --exam`";

/// What `--json` prints. The manual describes the keys.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Report {
    pub correct: bool,
    #[serde(flatten)]
    pub passed: Option<Passed>,
    #[serde(flatten)]
    pub failed: Option<Failed>,
    pub untested: Vec<&'static str>,
    pub reading: String,
    pub notes: Vec<String>,
    pub crash: Option<Crash>,
}

#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Passed {
    pub first_generation: String,
    pub last_generation: String,
}

#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Failed {
    pub generation: String,
    pub line: usize,
    pub cells: Vec<WrongCell>,
    pub likely_bugs: Vec<String>,
    pub bugs: Vec<&'static str>,
    pub explanations: Vec<Vec<&'static str>>,
}

#[derive(Serialize)]
#[allow(missing_docs)]
pub struct WrongCell {
    pub x: String,
    pub y: String,
    pub should_be_alive: bool,
    pub reason: String,
}

#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Crash {
    pub line: usize,
    pub text: String,
}

impl Report {
    /// The facts of a check.
    pub fn of(check: &BoardCheck) -> Self {
        let (mut passed, mut failed) = (None, None);
        match &check.verdict {
            Verdict::Right { first, last, .. } => {
                passed =
                    Some(Passed { first_generation: first.to_string(), last_generation: last.to_string() });
            }
            Verdict::Wrong { difference, explanations, advice } => {
                let cell = |(x, y): (usize, usize)| WrongCell {
                    x: x.to_string(),
                    y: y.to_string(),
                    should_be_alive: difference.expected.is_alive(x, y),
                    reason: difference.reason(x, y),
                };
                failed = Some(Failed {
                    generation: difference.generation.to_string(),
                    line: difference.line,
                    cells: difference.wrong_cells().map(cell).collect(),
                    likely_bugs: advice.iter().map(|(_, advice)| advice.clone()).collect(),
                    bugs: check.bugs(),
                    explanations: explanations
                        .iter()
                        .map(|bugs| bugs.iter().map(|bug| bug.name()).collect())
                        .collect(),
                });
            }
        }
        Self {
            correct: check.is_correct(),
            passed,
            failed,
            untested: check.untested(),
            reading: check.reading.clone(),
            notes: check.hint.iter().chain(&check.notes).cloned().collect(),
            crash: check.crash.clone().map(|(line, text)| Crash { line, text }),
        }
    }
}

/// The verdict in one sentence.
pub fn headline(check: &BoardCheck) -> String {
    match &check.verdict {
        Verdict::Right { first, last, untested } => {
            let opening = match (&check.crash, untested.is_empty() && check.hint.is_none()) {
                (Some(_), _) => "Correct until it crashed",
                (None, false) => "Correct so far",
                (None, true) => "Correct",
            };
            match first == last {
                true => format!("{opening}: generation {last} follows the rules."),
                false => format!("{opening}: generations {first} to {last} follow the rules."),
            }
        }
        Verdict::Wrong { difference, .. } if difference.before.is_none() => {
            let cells = counted(difference.wrong_cells().count(), "cell");
            format!("Generation 0, from line {}, is not the start: it differs in {cells}.", difference.line)
        }
        Verdict::Wrong { difference, .. } => {
            let cells = counted(difference.wrong_cells().count(), "wrong cell");
            format!("Generation {}, from line {}, has {cells}.", difference.generation, difference.line)
        }
    }
}

/// The first of some items, and how many others there are.
fn some_of(mut items: Vec<String>, others: &str) -> Vec<String> {
    if items.len() > BUGS_LISTED + 1 {
        let rest = items.drain(BUGS_LISTED..).count();
        items.push(format!("{rest} other {others}"));
    }
    items
}

fn diagnosis(explanations: &[Vec<Bug>], advice: &[(Bug, String)]) -> Vec<String> {
    let advised = |label: &str, bugs: &[Bug]| -> Vec<String> {
        let given = advice.iter().filter(|(bug, _)| bugs.contains(bug));
        given.map(|(bug, advice)| format!("{label} ({}): {advice}", bug.name())).collect()
    };
    match explanations {
        [] => Vec::new(),
        [bugs] if bugs.len() == 1 => advised("Likely bug", bugs),
        [bugs] => {
            [vec!["Two bugs together give exactly this output.".to_owned()], advised("Likely bug", bugs)]
                .concat()
        }
        _ => {
            let named =
                |bugs: &Vec<Bug>| bugs.iter().map(|bug| bug.name()).collect::<Vec<_>>().join(" with ");
            let names = listed(&some_of(explanations.iter().map(named).collect(), "ways"), "or");
            let opening =
                format!("Several bugs give exactly this output: {names}. To tell which it is, {TRY_EXAM}.");
            let first = &explanations[..explanations.len().min(BUGS_LISTED + 1)];
            [vec![opening], advised("Possible bug", &first.concat())].concat()
        }
    }
}

/// What is said after the verdict and its boards, a paragraph each.
pub fn remarks(check: &BoardCheck) -> Vec<String> {
    let crash = check
        .crash
        .iter()
        .map(|(line, text)| format!("The program crashed at line {line} of its output: {}", quoted(text)));
    let mut remarks: Vec<String> = crash.chain(check.hint.clone()).collect();
    match &check.verdict {
        Verdict::Right { untested, .. } if untested.is_empty() || check.hint.is_some() => {}
        Verdict::Right { untested, .. } => {
            let bugs = some_of(untested.iter().map(|bug| bug.phrase().to_owned()).collect(), "bugs");
            remarks.push(format!("But this start would not show {}; {TRY_EXAM}.", listed(&bugs, "or")));
        }
        Verdict::Wrong { explanations, advice, .. } => remarks.extend(diagnosis(explanations, advice)),
    }
    let reading = [format!("Read as {}.", check.reading)];
    remarks.push([&reading[..], &check.notes].concat().join(" "));
    remarks
}

/// A line for each of the first wrong cells, with the reason for what it should be.
pub fn reasons(difference: &Difference) -> Vec<String> {
    let reason = |(x, y)| {
        let should_be = drawing::symbol(difference.expected.is_alive(x, y));
        format!("row {y}, column {x} should be {should_be} : {}", difference.reason(x, y))
    };
    let more = difference.wrong_cells().skip(CELLS_LISTED).count();
    let first = difference.wrong_cells().take(CELLS_LISTED).map(reason);
    first.chain((more > 0).then(|| format!("and {more} more"))).collect()
}

fn boards(Difference { expected, printed, .. }: &Difference) -> Option<String> {
    if expected.width() > DRAWN_WIDTH {
        return None;
    }
    let yours = drawing::with_changes(printed, Some(expected));
    let right = drawing::with_changes(expected, Some(printed));
    if expected.width() > SIDE_BY_SIDE_WIDTH {
        return Some(format!("Yours\n{yours}\n\nCorrect\n{right}"));
    }
    let width = (2 * expected.width() - 1).max("Yours".len());
    let gap = " ".repeat(width + 5 - 2 * expected.width());
    let rows: String =
        yours.lines().zip(right.lines()).map(|(yours, right)| format!("\n{yours}{gap}{right}")).collect();
    Some(format!("{:width$}    Correct{rows}", "Yours"))
}

/// The whole explanation, with the wrong cells in colour.
pub fn coloured(check: &BoardCheck) -> String {
    let mut paragraphs = vec![headline(check)];
    if let Some(difference) = check.difference() {
        paragraphs.extend(boards(difference));
        paragraphs.push(format!("Counting rows and columns from 0:\n  {}", reasons(difference).join("\n  ")));
    }
    let options = textwrap::Options::new(LINE_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    paragraphs.extend(remarks(check).iter().map(|remark| textwrap::fill(remark, &options)));
    paragraphs.join("\n\n")
}
