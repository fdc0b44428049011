//! The homework check, on output that is pasted in the page.

use std::num::NonZeroUsize;

use lifeworks::internal::classroom::report::{headline, reasons, remarks};
use lifeworks::{Board, BoardChecker, Difference};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::wire::Outcome;

/// What a student's program printed, and what is known of its run.
#[derive(Deserialize)]
pub(crate) struct Homework {
    output: String,
    start: Start,
    wraps: bool,
    live: Option<String>,
    size: Option<(usize, usize)>,
    from: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    /// The first board in the output.
    Printed,
    Classroom,
    Exam,
}

/// The page has a button where the command has a flag.
fn for_page(remark: String) -> String {
    remark.replace("`lifeworks board --exam`", "the exam board")
}

/// A word for each row, of `.` and `O`.
fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(|row| row.replace(' ', "")).collect()
}

fn compared(difference: &Difference) -> Value {
    json!({"printed": rows(&difference.printed), "expected": rows(&difference.expected), "reasons": reasons(difference)})
}

impl Homework {
    pub(crate) fn check(self) -> Outcome<Value> {
        let checker = BoardChecker::new().wrap(self.wraps);
        let checker = self.live.as_deref().into_iter().fold(checker, BoardChecker::live_symbol);
        let checker = self.from.into_iter().fold(checker, BoardChecker::first_board);
        let checker = match (self.start, self.size) {
            (Start::Classroom, _) => checker.start(Board::classroom()),
            (Start::Exam, _) => checker.start(Board::exam()),
            (Start::Printed, Some((width, height))) => checker.size(width, height),
            (Start::Printed, None) => checker,
        };
        let check =
            checker.check(&self.output).map_err(|error| crate::Refusal(for_page(error.to_string())))?;
        Ok(json!({
            "isCorrect": check.is_correct(),
            "headline": headline(&check),
            "difference": check.difference().map(compared),
            "remarks": remarks(&check).into_iter().map(for_page).collect::<Vec<_>>(),
        }))
    }
}
