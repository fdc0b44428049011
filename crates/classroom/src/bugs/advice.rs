//! What each bug is called, and what a beginner can do about it.

use super::Fault;
use super::program::{Edge, NEIGHBOURS};
use crate::Board;
use crate::words::listed;

/// In the order in which they are mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bug {
    NeverUpdated,
    Wrapped,
    NotWrapped,
    InPlace,
    CountsItself,
    EdgesKept,
    EdgesCleared,
    FirstEdgeUnseen,
    LastEdgeUnseen,
    NegativeIndex,
    WrappedOneAxis,
    FlatArray,
    Clamped,
    LiveBorder,
    WrongBirth,
    WrongSurvival,
    FourNeighbours,
    DiagonalsOnly,
    MissingNeighbour,
    DoubledNeighbour,
    Transposed,
}

use Bug::*;

/// Where each of [`NEIGHBOURS`] lies.
const DIRECTIONS: [&str; NEIGHBOURS.len()] = [
    "above and to the left",
    "above",
    "above and to the right",
    "to the left",
    "to the right",
    "below and to the left",
    "below",
    "below and to the right",
];

impl Bug {
    /// Its name for programs, and a few words for people.
    fn labels(self) -> (&'static str, &'static str) {
        match self {
            NeverUpdated => ("never-updated", "a board that never changes"),
            Wrapped => ("wrapped", "wrapped edges"),
            NotWrapped => ("not-wrapped", "edges that do not wrap"),
            InPlace => ("in-place", "cells updated in place"),
            CountsItself => ("counts-itself", "a cell counting itself"),
            EdgesKept => ("edges-kept", "edges that never change"),
            EdgesCleared => ("edges-cleared", "edges that always die"),
            FirstEdgeUnseen => ("first-edge-unseen", "an uncounted first row or column"),
            LastEdgeUnseen => ("last-edge-unseen", "an uncounted last row or column"),
            NegativeIndex => ("negative-index", "an index of -1"),
            WrappedOneAxis => ("wrapped-one-axis", "one wrapped pair of edges"),
            FlatArray => ("flat-array", "rows that run into each other"),
            Clamped => ("clamped", "a clamped index"),
            LiveBorder => ("live-border", "live cells off the board"),
            WrongBirth => ("wrong-birth", "a wrong count for birth"),
            WrongSurvival => ("wrong-survival", "a wrong count for survival"),
            FourNeighbours => ("four-neighbours", "uncounted corners"),
            DiagonalsOnly => ("diagonals-only", "uncounted sides"),
            MissingNeighbour => ("missing-neighbour", "a missing neighbour"),
            DoubledNeighbour => ("doubled-neighbour", "a neighbour counted twice"),
            Transposed => ("transposed", "swapped rows and columns"),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.labels().0
    }

    pub(crate) fn phrase(self) -> &'static str {
        self.labels().1
    }

    /// The end of a sentence that says what the program does, and then what to do. `forms` are the faults of
    /// this bug that fit, and a detail is given only if they agree on it.
    pub(crate) fn advice(self, forms: &[Fault], model: &Board) -> String {
        let outside = match model.wraps {
            true => "The cell past one edge should be the cell on the opposite edge.",
            false => "Cells off the board should count as dead.",
        };
        let neighbour = |weight: u8| {
            let at = agreed(forms, |form| form.program.weights.iter().position(|&own| own == weight));
            at.flatten().map_or("one neighbour".to_owned(), |at| format!("the neighbour {}", DIRECTIONS[at]))
        };
        let eight = "Check that the eight offsets are all there and all different: -1, 0 and 1 each way, but \
                     not 0 and 0.";
        match self {
            NeverUpdated => "the board never changes. The new generation may be worked out and then not kept or \
                             not printed. Make the new board the current one after each step."
                .to_owned(),
            Wrapped => format!(
                "the edges are wrapped, so cells on opposite sides count as neighbours. {outside} If you meant \
                 to wrap, check with --wrap."
            ),
            NotWrapped => format!("the edges are not wrapped. {outside} Use (index + size) % size."),
            InPlace => "cells are updated in place, so later cells count neighbours that have already changed. \
                        Write each generation into a second board, and swap the two at the end. Check that \
                        the second is a real copy, with rows of its own."
                .to_owned(),
            CountsItself => {
                "a cell counts itself as one of its neighbours. Leave out the middle of the 3×3 block.".to_owned()
            }
            EdgesKept => "the edges are skipped, so the outermost cells never change. Loop over every row and \
                          column, and test each neighbour's index instead."
                .to_owned(),
            EdgesCleared => "the edges are skipped, so the outermost cells are always dead. Loop over every row \
                             and column, and test each neighbour's index instead."
                .to_owned(),
            FirstEdgeUnseen => "cells in the first row or column are never counted as neighbours. Index 0 is on \
                                the board, so test >= 0 and not > 0."
                .to_owned(),
            LastEdgeUnseen => "cells in the last row or column are never counted as neighbours. Index n - 1 is on \
                               the board, so test < n and not < n - 1."
                .to_owned(),
            NegativeIndex => format!(
                "only the top and left edges are wrapped, as when index -1 picks the last item in Python. Test \
                 both ends of each index. {outside}"
            ),
            WrappedOneAxis => {
                let pair = match agreed(forms, |form| form.program.edges[0] == Edge::Wrapped) {
                    Some(true) => "the left and right edges are",
                    Some(false) => "the top and bottom edges are",
                    None => "one pair of edges is",
                };
                format!("only {pair} wrapped. Treat rows and columns alike. {outside}")
            }
            FlatArray => format!(
                "a column past the end of a row is read from the next row, as happens in one flat array or in C. \
                 Test the column by itself before you use it. {outside}"
            ),
            Clamped => format!(
                "an index off the board is moved back onto it, so cells on the edge are counted again. Do not \
                 clamp it with min and max. {outside}"
            ),
            LiveBorder => format!(
                "cells off the board count as alive. Check what your test of the index returns, and what any \
                 border is filled with. {outside}"
            ),
            WrongBirth => wrong_counts(forms, model, false),
            WrongSurvival => wrong_counts(forms, model, true),
            FourNeighbours => {
                "only the four neighbours at the sides are counted. Count the four at the corners too: skip an \
                 offset only if both of its parts are 0."
                    .to_owned()
            }
            DiagonalsOnly => "only the four neighbours at the corners are counted. To leave out the middle, test \
                              dx != 0 or dy != 0, with \"or\" in place of \"and\"."
                .to_owned(),
            MissingNeighbour => format!("{} is never counted. {eight}", neighbour(0)),
            DoubledNeighbour => format!("{} is counted twice, in place of {}. {eight}", neighbour(2), neighbour(0)),
            Transposed => "rows and columns change places, so the board is mirrored along its diagonal. Write \
                           board[row][column] in the same order everywhere."
                .to_owned(),
        }
    }
}

/// What all the forms say, if they say the same.
fn agreed<T: PartialEq>(forms: &[Fault], detail: impl Fn(&Fault) -> T) -> Option<T> {
    let first = detail(forms.first()?);
    forms.iter().all(|form| detail(form) == first).then_some(first)
}

/// `2`, `2 or 3` or `more than 3`, for a bit for each count.
fn spelled(counts: u16) -> String {
    let each: Vec<String> =
        (0..=8).filter(|count| counts >> count & 1 == 1).map(|count| count.to_string()).collect();
    let least = counts.trailing_zeros() as usize;
    if each.len() > 2 && least > 0 && least + each.len() == 9 {
        return format!("more than {}", least - 1);
    }
    listed(&each, "or")
}

fn wrong_counts(forms: &[Fault], model: &Board, alive: bool) -> String {
    let (cell, lives, fails) =
        if alive { ("live", "survives", "dies") } else { ("dead", "is born", "is not born") };
    let right = model.totals[usize::from(alive)];
    let differences = || forms.iter().map(|form| form.program.totals[usize::from(alive)] ^ right);
    // The highest counts are seldom met, so a run of wrong ones is most likely a comparison that has no end.
    let shown = differences().fold(u16::MAX, |all, difference| all & difference);
    let open_ended = differences().find(|difference| shown.count_ones() > 1 && difference >> 8 == 1);
    let misjudged = open_ended.unwrap_or(shown);
    let claims: Vec<String> = [(misjudged & !right, lives), (misjudged & right, fails)]
        .into_iter()
        .filter(|(counts, _)| *counts != 0)
        .map(|(counts, what)| format!("a {cell} cell with {} live neighbours {what}", spelled(counts)))
        .collect();
    let claim = match claims.is_empty() {
        true => format!("a {cell} cell is tested for the wrong number of neighbours"),
        false => listed(&claims, "and"),
    };
    let rule =
        if right == 0 { "never".to_owned() } else { format!("with {}, and only then", spelled(right)) };
    format!("{claim}. By the rule it {lives} {rule}. Check your test for {cell} cells.")
}
