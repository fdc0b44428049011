//! Holding one reading to the rules and to the known bugs.

use super::hints::{has_like_rows, hint, transposed};
use super::run::{Link, Run, last_before};
use super::{BoardChecker, Difference};
use crate::Board;
use crate::bugs::{Bug, Evidence, Fault};
use crate::transcript::{Caption, Doubt, Printed, Reading};

/// What each outcome adds to the doubt of a reading.
const ONE_BUG: Doubt = 3;
const LENIENCY: Doubt = 4;
const TWO_BUGS: Doubt = 7;
const UNEXPLAINED: Doubt = 10;
pub(super) const REFUSED: Doubt = 13;
/// For boards so bare that a misreading could explain them as well.
const LITTLE_EVIDENCE: Doubt = 3;
/// Fewer live cells than this, in boards that differ from the one before, are little evidence.
const TELLING_CELLS: usize = 3;
/// A reading with no more doubt is plain. Only there are generations that were left out looked for, as it takes long.
const PLAIN: Doubt = 2;

/// Cells stepped in all, where headings skip generations.
const MAX_WORK: u64 = 1 << 28;

pub(super) enum Outcome {
    Right {
        first: u64,
        last: u64,
        /// Asked for only of the reading that is taken.
        untested: Vec<Bug>,
    },
    Wrong {
        difference: Box<Difference>,
        /// Each is one fault, or two together, that give just these boards.
        explanations: Vec<Vec<Fault>>,
    },
    Refused(String),
}

pub(super) struct Judgement {
    pub(super) outcome: Outcome,
    pub(super) doubt: Doubt,
    /// Whether enough happens, and is explained, that the reading needs no other support.
    pub(super) is_telling: bool,
    /// The line of the run's first printed board, and how many there are.
    pub(super) extent: (usize, usize),
    pub(super) notes: Vec<String>,
    /// What a pass takes on trust, or where to look if no known bug fits.
    pub(super) hint: Option<String>,
}

impl Judgement {
    pub(super) fn is_verdict(&self) -> bool {
        !matches!(self.outcome, Outcome::Refused(_))
    }

    pub(super) fn is_right(&self) -> bool {
        matches!(self.outcome, Outcome::Right { .. })
    }

    /// Whether the rules, or known bugs, give exactly these boards.
    pub(super) fn is_explained(&self) -> bool {
        match &self.outcome {
            Outcome::Right { .. } => true,
            Outcome::Wrong { explanations, .. } => !explanations.is_empty(),
            Outcome::Refused(_) => false,
        }
    }
}

/// The first entry that does not follow from the one before.
fn first_wrong(run: &Run) -> Option<usize> {
    let is_wrong =
        |&at: &usize| run.step(at).is_some_and(|step| last_before(&step).next_generation() != *step.after);
    (0..run.entries.len()).find(is_wrong)
}

fn difference(run: &Run, at: usize) -> Option<Box<Difference>> {
    let step = run.step(at)?;
    let before = last_before(&step);
    Some(Box::new(Difference {
        generation: run.generations()[at],
        line: run.entries[at].printed.line,
        expected: before.next_generation(),
        before: Some(before),
        printed: step.after.clone(),
    }))
}

pub(super) struct Judge<'a> {
    pub(super) checker: &'a BoardChecker,
    /// Has the rule and the edges.
    pub(super) model: &'a Board,
    pub(super) reading: &'a Reading<'a>,
    /// Whether to work out all that is only needed in the report.
    pub(super) is_final: bool,
}

impl Judge<'_> {
    fn refused(&self, cause: String) -> Judgement {
        let doubt = self.reading.doubt + REFUSED;
        Judgement {
            outcome: Outcome::Refused(cause),
            doubt,
            is_telling: false,
            extent: (0, 0),
            notes: Vec::new(),
            hint: None,
        }
    }

    /// A refusal of boards that are surely read as they were meant, since some follow the rules.
    fn convincing_refusal(&self, cause: String) -> Judgement {
        Judgement { doubt: self.reading.doubt + ONE_BUG, is_telling: true, ..self.refused(cause) }
    }

    fn judgement(&self, run: &Run, outcome: Outcome, added: Doubt) -> Judgement {
        let changed = run.steps().filter(|step| step.before != step.after);
        let cells: usize = changed.map(|step| step.after.population()).take(TELLING_CELLS * 4).sum();
        let is_right = matches!(outcome, Outcome::Right { .. });
        let needed = if is_right { TELLING_CELLS } else { 3 * TELLING_CELLS };
        let is_telling = added < UNEXPLAINED && cells >= needed;
        // Stray cells die, however they are read.
        let dies_out = run.steps().all(|step| step.after.population() < TELLING_CELLS);
        let is_chancy = dies_out && (is_right || self.reading.doubt > 0)
            || !is_telling && self.reading.is_height_guessed();
        let printed = run.entries.iter().filter(|entry| entry.printed.line > 0);
        Judgement {
            outcome,
            doubt: self.reading.doubt + added + if is_chancy { LITTLE_EVIDENCE } else { 0 },
            is_telling,
            extent: (printed.clone().next().map_or(0, |entry| entry.printed.line), printed.count()),
            notes: run.notes.clone(),
            hint: None,
        }
    }

    fn right(&self, run: &Run, added: Doubt) -> Judgement {
        if run.steps().all(|step| step.before.population() == 0) {
            return self.refused(super::ALL_EMPTY.to_owned());
        }
        let generations = run.generations();
        let first = generations[usize::from(run.entries[0].printed.line == 0)];
        let last = generations.into_iter().max().unwrap_or(first);
        let untested = if self.is_final { run.evidence().untested() } else { Vec::new() };
        self.judgement(run, Outcome::Right { first, last, untested }, added)
    }

    /// The run tied to the start that it should have. `built_in` are starts that a lone board may come from.
    fn anchored<'a>(&self, run: Run<'a>, start: Option<&'a Printed>, built_in: &'a [Printed]) -> Run<'a> {
        let first = &run.entries[0].printed.board;
        let start = match start {
            Some(start) => Some(start).filter(|start| start.board != *first),
            None if run.entries.len() == 1 => {
                built_in.iter().find(|start| start.board.next_generation() == *first)
            }
            None => None,
        };
        start.into_iter().fold(run, Run::after)
    }

    pub(super) fn judge(&self) -> Judgement {
        let (width, height) = self.reading.size();
        let is_due =
            || self.checker.start.as_ref().is_some_and(|start| has_like_rows(&start.next_generation()));
        if self.reading.is_featureless() && height > 1 && !is_due() {
            return self.refused(super::ALL_EMPTY.to_owned());
        }
        if let Some((start_width, start_height)) = self.checker.start.as_ref().map(Board::size)
            && (start_width, start_height) != (width, height)
        {
            let hint = match (start_height, start_width) == (width, height) {
                true => "are rows and columns swapped?",
                false => "--size WxH puts the start on another board",
            };
            return self.refused(format!(
                "its boards are {width}×{height}, but the start is {start_width}×{start_height}; {hint}"
            ));
        }
        let (boards, after) = self.reading.boards(self.model);
        // With only its commas alive, any table would be a board that never changes.
        if boards.windows(2).all(|pair| pair[0].board == pair[1].board) && self.reading.symbols_change() {
            return self.refused(format!(
                "its boards differ, but not in where they have {}; say which symbol is alive with --live",
                self.reading.symbols(true)
            ));
        }
        let skipped = self.checker.from.map_or(0, |from| from.get() - 1);
        if skipped >= boards.len() {
            return self.refused(format!(
                "it has no board {} to start from, as it holds {}",
                skipped + 1,
                boards.len()
            ));
        }
        let unprinted = |board: &Board| {
            let board = Board { wraps: self.model.wraps, totals: self.model.totals, ..board.clone() };
            Printed { line: 0, caption: Caption::default(), board }
        };
        let start = self.checker.start.as_ref().map(unprinted);
        let built_in = [Board::classroom(), Board::exam()].map(|board| unprinted(&board));

        // No other reading of the same cells can be as good as one that finds the very start in them.
        if let ([only], Some(start)) = (&boards[..], &start)
            && only.board == start.board
            && only.board != only.board.next_generation()
        {
            return Judgement { doubt: 0, is_telling: true, ..self.refused(super::ONLY_START.to_owned()) };
        }
        let literal = Run::new(&boards, &after).from(skipped);
        let mut runs = vec![literal];
        if self.checker.from.is_none() {
            runs.extend(runs[0].without_set_up());
        }
        for leniency in [Run::without_reprints, Run::without_headings] {
            runs.extend(runs.iter().filter_map(leniency).collect::<Vec<_>>());
        }
        let runs = runs.into_iter().map(|run| self.anchored(run, start.as_ref(), &built_in));
        let mut runs: Vec<Run> = runs.filter(|run| run.steps().next().is_some()).collect();
        let Some(literal) = runs.first() else { return self.refused(super::ONE_BOARD.to_owned()) };
        let generations = literal.generations();
        let is_too_long = |run: &Run| {
            let left_out = run.steps().fold(0u64, |sum, step| sum.saturating_add(step.generations - 1));
            left_out.saturating_mul((width * height) as u64) > MAX_WORK
        };
        if is_too_long(literal) {
            let (first, last) = (generations[0], generations[generations.len() - 1]);
            return self
                .refused(format!("its headings skip too many generations to check, from {first} to {last}"));
        }
        runs.retain(|run| !is_too_long(run));
        self.explained(&runs).unwrap_or_else(|| self.unexplained(&runs))
    }

    /// The simplest account of the boards. The first of `runs` takes them as they come.
    fn explained(&self, runs: &[Run]) -> Option<Judgement> {
        let leniency = |at: usize| if at == 0 { 0 } else { LENIENCY };
        let wrong: Vec<Option<usize>> = runs.iter().map(first_wrong).collect();
        let with_bugs = |at: usize, find: fn(&Evidence) -> Vec<Vec<Fault>>, added: Doubt| {
            let explanations = Some(find(&runs[at].evidence())).filter(|found| !found.is_empty())?;
            let outcome = Outcome::Wrong { difference: difference(&runs[at], wrong[at]?)?, explanations };
            Some(self.judgement(&runs[at], outcome, (added + leniency(at)).min(UNEXPLAINED - 1)))
        };
        let right = |at: usize| wrong[at].is_none().then(|| self.right(&runs[at], leniency(at)));
        let one_bug = |at: usize| with_bugs(at, |evidence| evidence.single_faults(), ONE_BUG);
        let two_bugs = |at: usize| with_bugs(at, |evidence| evidence.fault_pairs(), TWO_BUGS);
        let leaping = |run: &Run| {
            let (run, caveat) = run.with_leaps().filter(|(run, _)| first_wrong(run).is_none())?;
            Some(Judgement { hint: Some(caveat), ..self.right(&run, LENIENCY + 1) })
        };
        let is_plain = is_plain(self.reading);
        right(0)
            .or_else(|| one_bug(0))
            .or_else(|| (1..runs.len()).find_map(right))
            .or_else(|| runs.iter().filter(|_| is_plain).find_map(leaping))
            .or_else(|| (1..runs.len()).find_map(one_bug))
            .or_else(|| (0..runs.len()).filter(|_| self.reading.doubt <= PLAIN + 2).find_map(two_bugs))
    }

    /// Boards that no known bug gives are wrong only if there is other reason to trust the reading.
    fn unexplained(&self, runs: &[Run]) -> Judgement {
        // Set-up and reprints are forgiven if that gets further.
        let reach = |run: &&Run| first_wrong(run).map(|at| (run.entries[at].printed.line, at > 1));
        let gets_further = |run: &&Run| reach(run).is_some_and(|(_, has_right_step)| has_right_step);
        let is_from_empty = runs[0].entries[0].printed.board.population() == 0;
        let lenient =
            runs[1..].iter().filter(|run| is_from_empty || gets_further(run)).rev().max_by_key(reach);
        let run = lenient.filter(|run| reach(run) > reach(&&runs[0])).unwrap_or(&runs[0]);
        let Some((at, mut difference)) = first_wrong(run).and_then(|at| Some((at, difference(run, at)?)))
        else {
            return self.refused(super::ONE_BOARD.to_owned());
        };
        let (before, entry) = (run.entries[at - 1].printed, run.entries[at]);
        let is_meant_as_start = entry.printed.caption.generation == Some(0)
            || difference.printed == transposed(&before.board)
            || run.entries.len() > 2
                && difference.printed.distance(&before.board) < difference.wrong_cells().count();
        if before.line == 0 && is_meant_as_start {
            (difference.generation, difference.expected, difference.before) = (0, before.board.clone(), None);
        }
        let hint = if self.is_final { hint(run, at, &difference) } else { None };

        let alive = difference.printed.population() + difference.expected.population();
        let is_near = 3 * difference.wrong_cells().count() <= alive && alive >= 3 * TELLING_CELLS;
        let (line, (width, height)) = (entry.printed.line, self.reading.size());
        let is_last = at + 1 == run.entries.len();
        if is_last && at == 2 && entry.heading.is_none() && before.board == difference.printed {
            return self.convincing_refusal(super::LAST_TWICE.to_owned());
        }
        // Yet another run may follow.
        let goes_on_rightly = !is_last && first_wrong(&run.from(at)).is_none_or(|next_wrong| next_wrong > 2);
        let wrong = difference.wrong_cells().count();
        let is_unrelated = wrong > TELLING_CELLS
            && 2 * wrong > alive
            && 4 * difference.printed.distance(&before.board) > alive;
        if before.line > 0 && goes_on_rightly && is_unrelated && !matches!(entry.link, Link::Stated(_)) {
            let later = run.from(at);
            let keeps_changing =
                later.steps().any(|step| step.before != step.after && step.after.population() > 0);
            if keeps_changing {
                let number = runs[0].entries.iter().position(|entry| entry.printed.line == line).unwrap_or(0);
                let from = number + self.checker.from.map_or(1, |from| from.get());
                return self.convincing_refusal(format!(
                    "the boards from line {line} on follow the rules, but that one has little to do with the board \
                     before it; if a new run starts there, check it with --from {from}"
                ));
            }
        }
        let right_steps = run.steps().filter(|step| {
            step.generations == 1 && step.before != step.after && step.before.next_generation() == *step.after
        });
        if right_steps.map(|step| step.after.population()).sum::<usize>() >= 3 * TELLING_CELLS {
            let outcome = Outcome::Wrong { difference, explanations: Vec::new() };
            return Judgement { hint, ..self.judgement(run, outcome, TWO_BUGS) };
        }
        let is_square = width == height;
        if !is_near && self.reading.is_height_guessed() && !is_square {
            return self.refused(super::NO_GAPS.to_owned());
        }
        if !is_near && !self.reading.is_live_clear {
            let (one, other) = (self.reading.symbols(true), self.reading.symbols(false));
            return self.refused(format!(
                "its boards follow no known rule, whether {one} or {other} is alive; say which is with --live"
            ));
        }
        let outcome = Outcome::Wrong { difference, explanations: Vec::new() };
        Judgement { hint, ..self.judgement(run, outcome, UNEXPLAINED + Doubt::from(!is_near)) }
    }
}

/// Whether a reading leaves little to doubt, and guesses nothing about where a board ends.
pub(super) fn is_plain(reading: &Reading) -> bool {
    reading.doubt <= PLAIN && !reading.is_height_guessed()
}
