//! The outcome of a check.

use std::fmt;

use super::choosing::Choice;
use super::judging::Outcome;
use crate::bugs::{Bug, Fault};
use crate::words::counted;
use crate::{Board, Fate, drawing};

/// What a [`BoardChecker`](crate::BoardChecker) found. It displays as an explanation for the student.
///
/// Bugs go by the names in the manual, such as `in-place` and `wrapped`.
#[derive(Clone, Debug)]
pub struct BoardCheck {
    pub(crate) verdict: Verdict,
    pub(super) reading: String,
    pub(super) notes: Vec<String>,
    /// What a pass takes on trust, or where to look if no known bug fits.
    pub(crate) hint: Option<String>,
    /// The line of a crash, and what it says.
    pub(super) crash: Option<(usize, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Right {
        first: u64,
        last: u64,
        untested: Vec<Bug>,
    },
    Wrong {
        difference: Box<Difference>,
        /// Each is one bug, or two together, that give just this output.
        explanations: Vec<Vec<Bug>>,
        /// Each bug in those, with its advice.
        advice: Vec<(Bug, String)>,
    },
}

/// The first printed board that is not what it should be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Its generation.
    pub generation: u64,
    /// The line of its first row, from 1.
    pub line: usize,
    /// The right board of the generation before, unless this one should have been the start.
    pub before: Option<Board>,
    /// What it should be.
    pub expected: Board,
    /// What it is.
    pub printed: Board,
}

impl Difference {
    /// The `(x, y)` of each wrong cell, in reading order.
    pub fn wrong_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.expected
            .positions()
            .filter(|&(x, y)| self.expected.is_alive(x, y) != self.printed.is_alive(x, y))
    }

    /// Why a cell should be as it is expected to be.
    pub(super) fn reason(&self, x: usize, y: usize) -> String {
        let Some(before) = &self.before else { return "that is how the starting board has it".to_owned() };
        let outcome = match before.fate(x, y) {
            Fate::Birth => "it is born",
            Fate::Survival => "it survives",
            Fate::Loneliness => "it dies of loneliness",
            Fate::Overcrowding => "it dies of overcrowding",
            Fate::StaysDead => "it stays dead",
        };
        let state = if before.is_alive(x, y) { "alive" } else { "dead" };
        format!(
            "it was {state} with {}, so {outcome}",
            counted(before.live_neighbors(x, y).into(), "live neighbour")
        )
    }
}

fn wrong(difference: Box<Difference>, fitting: &[Vec<Fault>]) -> Verdict {
    let bugs_of = |faults: &Vec<Fault>| {
        let mut bugs: Vec<Bug> = faults.iter().map(|fault| fault.bug).collect();
        bugs.sort();
        bugs
    };
    let mut explanations: Vec<Vec<Bug>> = fitting.iter().map(bugs_of).collect();
    explanations.sort();
    explanations.dedup();
    let mut advice: Vec<(Bug, String)> = Vec::new();
    for &bug in explanations.iter().flatten() {
        if advice.iter().all(|(advised, _)| *advised != bug) {
            let forms: Vec<Fault> =
                fitting.iter().flatten().filter(|fault| fault.bug == bug).copied().collect();
            advice.push((bug, bug.advice(&forms, &difference.expected)));
        }
    }
    Verdict::Wrong { difference, explanations, advice }
}

impl BoardCheck {
    pub(super) fn new(crash: Option<(usize, &str)>, choice: Choice) -> Self {
        let verdict = match choice.judgement.outcome {
            Outcome::Right { first, last, untested } => Verdict::Right { first, last, untested },
            Outcome::Wrong { difference, explanations } => wrong(difference, &explanations),
            Outcome::Refused(_) => unreachable!("a refusal is never chosen"),
        };
        let crash = crash.map(|(line, text)| (line, text.to_owned()));
        Self {
            verdict,
            reading: choice.reading,
            notes: choice.judgement.notes,
            hint: choice.judgement.hint,
            crash,
        }
    }

    /// Whether every board follows the rules. See also [`untested`](Self::untested).
    pub fn is_correct(&self) -> bool {
        self.difference().is_none()
    }

    /// The first wrong board.
    pub fn difference(&self) -> Option<&Difference> {
        match &self.verdict {
            Verdict::Right { .. } => None,
            Verdict::Wrong { difference, .. } => Some(difference),
        }
    }

    /// Every bug that alone gives exactly this wrong output or, if none does, every one that does with another.
    pub fn bugs(&self) -> Vec<&'static str> {
        match &self.verdict {
            Verdict::Right { .. } => Vec::new(),
            Verdict::Wrong { advice, .. } => advice.iter().map(|(bug, _)| bug.name()).collect(),
        }
    }

    /// The bugs that would have given this same, correct output. There are none after [`Board::exam`].
    pub fn untested(&self) -> Vec<&'static str> {
        match &self.verdict {
            Verdict::Right { untested, .. } => untested.iter().map(|bug| bug.name()).collect(),
            Verdict::Wrong { .. } => Vec::new(),
        }
    }
}

impl fmt::Display for BoardCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&drawing::plain(&super::report::coloured(self)))
    }
}
