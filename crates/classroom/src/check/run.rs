//! Which generation each printed board is meant to be.

use crate::Board;
use crate::bugs::{Evidence, Step};
use crate::transcript::{Caption, Printed};
use crate::words::counted;

/// How far, and through how many cells, a board is looked for when nothing says how much later it is.
const LONGEST_LEAP: u64 = 1000;
const LEAP_WORK: usize = 1 << 24;

/// How a board is tied to the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// It starts a run.
    Start,
    /// Both have headings, which are so many generations apart.
    Stated(u64),
    Assumed(u64),
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) printed: &'a Printed,
    pub(super) heading: Option<u64>,
    pub(super) link: Link,
}

/// Boards in the order in which they should follow from each other.
#[derive(Clone)]
pub(super) struct Run<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    /// What had to be assumed.
    pub(super) notes: Vec<String>,
}

/// The generation that each board is said to be. `after` is the text after the last board.
fn headings(boards: &[Printed], after: &Caption) -> Vec<Option<u64>> {
    let mut numbers: Vec<Option<u64>> = boards.iter().map(|board| board.caption.generation).collect();
    let is_under =
        numbers[0].is_none() && numbers.last().is_some_and(|&last| last.is_some() && after.generation > last);
    if is_under {
        numbers.remove(0);
        numbers.push(after.generation);
    }
    // A number in the opening words, or one that never changes, is part of a prompt.
    if numbers.len() > 1 && numbers[0] > numbers[1] {
        numbers[0] = None;
    }
    if numbers.len() > 1 && numbers.iter().all(|&number| number == numbers[0]) {
        numbers.fill(None);
    }
    numbers
}

impl<'a> Run<'a> {
    /// The boards as they come. There is at least one.
    pub(super) fn new(boards: &'a [Printed], after: &Caption) -> Self {
        let entry = |(printed, heading)| Entry { printed, heading, link: Link::Start };
        Self { entries: boards.iter().zip(headings(boards, after)).map(entry).collect(), notes: Vec::new() }
            .linked()
    }

    fn linked(mut self) -> Self {
        self.entries[0].link = Link::Start;
        let mut generation = self.entries[0].heading.unwrap_or(0);
        for at in 1..self.entries.len() {
            let (before, entry) = (self.entries[at - 1], &mut self.entries[at]);
            entry.link = match (before.heading, entry.heading) {
                (Some(last), Some(next)) if next > last => Link::Stated(next - last),
                (Some(last), Some(next @ ..=1)) if next < last && matches!(before.link, Link::Stated(_)) => {
                    Link::Start
                }
                (None, Some(next)) if next > generation => Link::Assumed(next - generation),
                _ => Link::Assumed(1),
            };
            generation = entry.generation_after(generation);
        }
        self
    }

    pub(super) fn generations(&self) -> Vec<u64> {
        let mut generation = 0;
        let next = |entry: &Entry| {
            generation = entry.generation_after(generation);
            generation
        };
        self.entries.iter().map(next).collect()
    }

    /// The step that leads to an entry.
    pub(super) fn step(&self, at: usize) -> Option<Step<'a>> {
        let (Link::Stated(generations) | Link::Assumed(generations)) = self.entries[at].link else {
            return None;
        };
        Some(Step {
            before: &self.entries[at - 1].printed.board,
            after: &self.entries[at].printed.board,
            generations,
        })
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step<'a>> {
        (0..self.entries.len()).filter_map(|at| self.step(at))
    }

    pub(super) fn evidence(&self) -> Evidence<'a> {
        Evidence::new(&self.entries[0].printed.board, self.steps())
    }

    /// The run from one of its boards on.
    pub(super) fn from(&self, first: usize) -> Self {
        Self { entries: self.entries[first..].to_vec(), notes: self.notes.clone() }.linked()
    }

    /// The run from a start that it does not print.
    pub(super) fn after(mut self, start: &'a Printed) -> Self {
        // A program that steps before it prints may still call its first board 0.
        let shift = u64::from(self.entries[0].heading == Some(0));
        self.entries
            .iter_mut()
            .for_each(|entry| entry.heading = entry.heading.map(|heading| heading + shift));
        self.entries.insert(0, Entry { printed: start, heading: None, link: Link::Start });
        self.linked()
    }

    /// The run without the boards that were printed while the start was being made, if it has any.
    pub(super) fn without_set_up(&self) -> Option<Self> {
        let is_edit = |&at: &usize| {
            let (before, after) = (&self.entries[at - 1].printed.board, &self.entries[at].printed.board);
            let only_adds = before.cells.iter().zip(&after.cells).all(|(before, after)| before <= after);
            matches!(self.entries[at].link, Link::Assumed(1)) && (only_adds || before.distance(after) == 1)
        };
        // Where such a change is also what the rules give, the run may have begun.
        let breaks_rules =
            |&at: &usize| self.step(at).is_some_and(|step| step.before.next_generation() != *step.after);
        let first = (1..self.entries.len()).take_while(is_edit).filter(breaks_rules).last()?;
        let mut run = self.from(first);
        let (line, boards) = (run.entries[0].printed.line, counted(first, "board"));
        run.notes.push(format!(
            "The run starts at line {line}, after {boards} of set-up; --from N starts it at the Nth board."
        ));
        Some(run)
    }

    /// The run without the boards that are printed a second time, if it has any.
    pub(super) fn without_reprints(&self) -> Option<Self> {
        let board = |at: usize| &self.entries[at].printed.board;
        let last_change = (1..self.entries.len()).rfind(|&at| board(at) != board(at - 1))?;
        let wording = |at: usize| &self.entries[at].printed.caption.wording;
        // At the end, the same board under the same words is a program that has stopped working, unless it has got
        // well under way and only shows its result once more.
        let shows_result = last_change > 1 && last_change + 2 == self.entries.len();
        let is_reprint = |at: usize| {
            at > 0
                && board(at) == board(at - 1)
                && matches!(self.entries[at].link, Link::Assumed(_))
                && (at < last_change || shows_result || wording(at) != wording(last_change))
        };
        let line = self.entries[(0..self.entries.len()).find(|&at| is_reprint(at))?].printed.line;
        let mut run = Self { entries: Vec::new(), notes: self.notes.clone() };
        for (at, &entry) in self.entries.iter().enumerate() {
            match run.entries.last_mut() {
                Some(last) if is_reprint(at) => last.heading = last.heading.or(entry.heading),
                _ => run.entries.push(entry),
            }
        }
        run.notes.push(format!(
            "A board that is printed again, as at line {line}, is not counted as a generation."
        ));
        Some(run.linked())
    }

    /// The run without its headings, if they skip generations, and so may count something else.
    pub(super) fn without_headings(&self) -> Option<Self> {
        self.steps().find(|step| step.generations > 1)?;
        let entries = self.entries.iter().map(|&entry| Entry { heading: None, ..entry }).collect();
        let mut run = Self { entries, notes: self.notes.clone() };
        run.notes.push("The numbers between the boards are not taken for generations.".to_owned());
        Some(run.linked())
    }

    /// The run with as many generations between its boards as make them right, where no heading says otherwise.
    /// It comes with a warning.
    pub(super) fn with_leaps(&self) -> Option<(Self, String)> {
        let (mut run, mut first_leap) = (self.clone(), None);
        let mut work_left = LEAP_WORK;
        for at in (0..self.entries.len()).filter(|&at| matches!(self.entries[at].link, Link::Assumed(_))) {
            let Step { before, after, generations } = self.step(at)?;
            let (mut board, mut leap) = (before.next_generation(), 1);
            while board != *after {
                // Most things die or repeat sooner or later, so that proves nothing.
                if after == before || after.population() == 0 || leap == LONGEST_LEAP {
                    return None;
                }
                work_left = work_left.checked_sub(board.cells.len())?;
                (board, leap) = (board.next_generation(), leap + 1);
            }
            run.entries[at].link = Link::Assumed(leap);
            first_leap =
                first_leap.or((leap != generations).then_some((self.entries[at].printed.line, leap)));
        }
        let (line, leap) = first_leap?;
        let later = counted(leap as usize, "generation");
        // A program that asks how far to go says so, and any other leaves out as many generations each time.
        let is_asked = self
            .entries
            .iter()
            .skip(1)
            .any(|entry| entry.printed.caption.wording.contains(char::is_alphabetic));
        let is_even = run
            .steps()
            .skip(1)
            .zip(run.steps().skip(2))
            .all(|(one, next)| one.generations == next.generations)
            && run.steps().next().is_some_and(|first| first.generations == 1 || first.generations == leap);
        let caveat = format!(
            "But the board at line {line} is {later} after the one before it. If it was meant to be the very next, the \
             program takes too many steps."
        );
        (is_asked || is_even).then_some((run, caveat))
    }
}

impl Entry<'_> {
    fn generation_after(&self, before: u64) -> u64 {
        match self.link {
            Link::Start => self.heading.unwrap_or(0),
            Link::Stated(generations) | Link::Assumed(generations) => before.saturating_add(generations),
        }
    }
}

/// How many generations after `before` the rules give `after`, if they soon do and that is worth saying.
pub(super) fn generations_between(before: &Board, after: &Board) -> Option<usize> {
    const SOON: usize = 5;
    let later = std::iter::successors(Some(before.clone()), |board| Some(board.next_generation()));
    later.take(SOON).position(|board| board == *after && board.population() > 0)
}

/// The board just before `step.after`, as the rules have it.
pub(super) fn last_before(step: &Step) -> Board {
    (1..step.generations).fold(step.before.clone(), |board, _| board.next_generation())
}
