//! The classroom board, and the homework check.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use lifeworks::internal::classroom::class::Marked;
use lifeworks::internal::classroom::drawing;
use lifeworks::internal::classroom::report::Report;
use lifeworks::{BoardChecker, Fate, Reader};
use pyo3::prelude::*;

use crate::errors::input;
use crate::fields::{Fields, fields};
use crate::files::Source;
use crate::rule::Rule;
use crate::waiting::wait_for;

/// Without a GIL, one thread may set a cell while another reads.
#[pyclass(frozen, module = "lifeworks._native")]
pub struct Board(RwLock<lifeworks::Board>);

impl Board {
    fn of(board: lifeworks::Board) -> Self {
        Self(board.into())
    }

    fn cells(&self) -> RwLockReadGuard<'_, lifeworks::Board> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(width: usize, height: usize) -> PyResult<Self> {
        lifeworks::Board::new(width, height).map(Self::of).map_err(input)
    }

    #[staticmethod]
    fn from_rows(rows: Vec<Vec<bool>>) -> PyResult<Self> {
        lifeworks::Board::from_rows(&rows).map(Self::of).map_err(input)
    }

    /// The board, and the reader's notes.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        source: Source,
        size: Option<(usize, usize)>,
        rule: Option<&Rule>,
        live: Option<String>,
    ) -> PyResult<(Self, Vec<String>)> {
        let reader = rule.iter().fold(Reader::new(), |reader, rule| reader.rule(&rule.0.to_string()));
        let reader = live.iter().fold(reader, |reader, symbol| reader.live_symbol(symbol));
        wait_for(py, move |_| {
            let reading = source.read(&reader)?;
            let board = lifeworks::Board::from_reading(&reading, size).map_err(input)?;
            Ok((Self::of(board), reading.notes().map(str::to_owned).collect()))
        })
    }

    #[staticmethod]
    fn built_in(exam: bool) -> Self {
        Self::of(if exam { lifeworks::Board::exam() } else { lifeworks::Board::classroom() })
    }

    /// A copy with this rule, if there is one. Edges that are joined stay so.
    fn under(&self, rule: Option<&Rule>, wrap: bool) -> PyResult<Self> {
        let wrap = wrap || self.wraps();
        let board = self.cells().clone().with_wrap(wrap);
        rule.iter().try_fold(board, |board, rule| board.with_rule(&rule.0)).map(Self::of).map_err(input)
    }

    fn size(&self) -> (usize, usize) {
        let cells = self.cells();
        (cells.width(), cells.height())
    }

    fn wraps(&self) -> bool {
        self.cells().wraps()
    }

    fn rule(&self) -> String {
        self.cells().rule().to_string()
    }

    fn population(&self) -> usize {
        self.cells().population()
    }

    fn get(&self, x: usize, y: usize) -> bool {
        self.cells().is_alive(x, y)
    }

    fn set(&self, x: usize, y: usize, alive: bool) -> PyResult<()> {
        self.0.write().unwrap_or_else(PoisonError::into_inner).set(x, y, alive).map_err(input)
    }

    fn live_neighbors(&self, x: usize, y: usize) -> u8 {
        self.cells().live_neighbors(x, y)
    }

    fn fate(&self, x: usize, y: usize) -> &'static str {
        match self.cells().fate(x, y) {
            Fate::Birth => "birth",
            Fate::Survival => "survival",
            Fate::Loneliness => "loneliness",
            Fate::Overcrowding => "overcrowding",
            _ => "stays dead",
        }
    }

    fn next_generation(&self) -> Self {
        Self::of(self.cells().next_generation())
    }

    fn text(&self, fates: bool) -> String {
        if fates { drawing::plain(&drawing::fates(&self.cells())) } else { self.cells().to_string() }
    }
}

#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn check_board<'py>(
    py: Python<'py>,
    output: Source,
    start: Option<&Board>,
    size: Option<(usize, usize)>,
    wrap: bool,
    rule: Option<&Rule>,
    live: Option<String>,
    first_board: Option<NonZeroUsize>,
) -> Fields<'py> {
    let checker = start
        .iter()
        .fold(BoardChecker::new().wrap(wrap), |checker, start| checker.start(start.cells().clone()));
    let checker = size.into_iter().fold(checker, |checker, (width, height)| checker.size(width, height));
    let checker = rule.iter().fold(checker, |checker, rule| checker.rule(rule.0.clone()));
    let checker = live.iter().fold(checker, |checker, symbol| checker.live_symbol(symbol));
    let checker = first_board.into_iter().fold(checker, BoardChecker::first_board);
    let check = wait_for(py, move |_| match &output {
        Source::Content(bytes) => checker.read(&bytes[..]).map_err(|cause| input(format!("output: {cause}"))),
        Source::Argument(path) => {
            let Marked { name, outcome, .. } = Marked::of(&checker, Path::new(path));
            outcome.map_err(|cause| input(format!("{name}: {cause}")))
        }
    })?;
    let difference = check.difference();
    fields!(py, {
        correct: check.is_correct(),
        report: check.to_string(),
        generation: difference.map(|difference| difference.generation),
        line: difference.map(|difference| difference.line),
        cells: difference.into_iter().flat_map(|difference| difference.wrong_cells()).collect::<Vec<_>>(),
        likely_bugs: Report::of(&check).failed.map(|failed| failed.likely_bugs).unwrap_or_default(),
        bugs: check.bugs(),
        untested: check.untested(),
    })
}
