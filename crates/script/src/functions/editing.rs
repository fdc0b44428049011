//! Single cells and lists of them.

use lifeworks::BigUint;

use super::{Function, function, give};
use crate::cells::Cells;
use crate::error::{Result, fail};
use crate::lists::{Cell, CellList, Rect, coordinate};
use crate::parse::parse;
use crate::session::Session;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("new", new),
    function("getcell", get_cell),
    function("setcell", set_cell),
    function("getcells", get_cells),
    function("putcells", put_cells),
    function("getrect", |session, _| give(session.cells().rect()?)),
    function("hash", hash),
    function("parse", |session, args| {
        give(parse(&args.text(0)?, session.cells().room())?.transformed(args.affine(1)?)?)
    }),
    function("transform", |_, args| give(args.cells(0)?.transformed(args.affine(1)?)?)),
    function("join", join),
    function("evolve", evolve),
];

/// How new cells meet the old.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Or,
    Xor,
    And,
    Copy,
    Not,
}

pub(super) const MODES: [(&str, Mode); 5] =
    [("or", Mode::Or), ("xor", Mode::Xor), ("and", Mode::And), ("copy", Mode::Copy), ("not", Mode::Not)];

/// Scripts keep files of hashes, so these were fitted to the values that Golly gives.
const HASH_START: i32 = 31_415_962;
const HASH_FACTOR: i32 = 1_000_003;

fn new(session: &mut Session, args: Args) -> Result<Value> {
    let title = args.text_or(0, "")?;
    if !title.is_empty() {
        session.pane().name = title.into_owned();
    }
    session.sheet().wipe();
    session.cursor = 0;
    session.move_view().go_home();
    give(())
}

fn place(cells: &Cells, args: Args) -> Result<(i64, i64)> {
    let (x, y) = (coordinate(args.int(0)?)?, coordinate(args.int(1)?)?);
    cells.check_place(x, y).map(|()| (x, y))
}

fn get_cell(session: &mut Session, args: Args) -> Result<Value> {
    let (x, y) = place(session.cells(), args)?;
    give(i64::from(session.cells().get(x, y)?))
}

fn set_cell(session: &mut Session, args: Args) -> Result<Value> {
    let cells = session.cells();
    let ((x, y), state) = (place(cells, args)?, cells.check_state(args.int(2)?)?);
    give(cells.set(Cell { x, y, state })?)
}

/// The first argument, which must lie on the grid.
pub(super) fn rect_on_grid(cells: &Cells, args: Args) -> Result<Option<Rect>> {
    match args.rect(0)? {
        Some(rect) if rect.within(cells.grid()) != Some(rect) => {
            fail(format!("the rectangle {:?} reaches outside the grid of {}", rect.numbers(), cells.rule()))
        }
        rect => Ok(rect),
    }
}

fn listed(cells: &mut Cells, rect: Option<Rect>) -> Result<CellList> {
    let has_states = cells.rule().states() > 2;
    Ok(CellList { cells: rect.map_or(Ok(Vec::new()), |rect| cells.inside(rect))?, has_states })
}

fn get_cells(session: &mut Session, args: Args) -> Result<Value> {
    let rect = rect_on_grid(session.cells(), args)?;
    give(listed(session.cells(), rect)?)
}

/// Changes only the places that are in the list, whatever the mode.
pub(super) fn put(cells: &mut Cells, list: &CellList, mode: Mode) -> Result {
    cells.check(&list.cells)?;
    if mode == Mode::Or {
        return cells.add(&list.cells);
    }
    let highest = (cells.rule().states() - 1) as u8;
    for &cell in &list.cells {
        let (old, new) = (cells.get(cell.x, cell.y)?, cell.state);
        let state = match mode {
            Mode::Or | Mode::Copy => new,
            Mode::Xor if old ^ new > highest => old,
            Mode::Xor => old ^ new,
            Mode::And if old == new => old,
            Mode::Not if list.has_states => highest - new,
            Mode::And | Mode::Not => 0,
        };
        if state != old {
            cells.set(Cell { state, ..cell })?;
        }
    }
    Ok(())
}

fn put_cells(session: &mut Session, args: Args) -> Result<Value> {
    let list = args.cells(0)?.transformed(args.affine(1)?)?;
    let mode = if args.has(7) { MODES[args.choice(7, MODES.iter().map(|mode| mode.0))?].1 } else { Mode::Or };
    give(put(session.cells(), &list, mode)?)
}

fn hash(session: &mut Session, args: Args) -> Result<Value> {
    let Some(rect) = rect_on_grid(session.cells(), args)? else { return fail("the rectangle is empty") };
    let CellList { cells, has_states } = listed(session.cells(), Some(rect))?;
    let mix = |hash: i32, number: i64| hash.wrapping_mul(HASH_FACTOR) ^ number as i32;
    let hash = cells.iter().fold(HASH_START, |hash, cell| {
        let hash = mix(mix(hash, cell.y - rect.top), cell.x - rect.left);
        if has_states { mix(hash, cell.state.into()) } else { hash }
    });
    give(i64::from(hash))
}

fn join(_: &mut Session, args: Args) -> Result<Value> {
    let (first, second) = (args.cells(0)?, args.cells(1)?);
    let has_states = first.has_states || second.has_states;
    give(CellList { cells: [first.cells, second.cells].concat(), has_states })
}

/// Lends out an empty universe under the current rule.
pub(super) fn on_scratch<T>(
    session: &mut Session,
    generation: BigUint,
    work: impl FnOnce(&mut Cells, &mut Session) -> Result<T>,
) -> Result<T> {
    let mut scratch = match session.scratch.take() {
        Some(scratch) if scratch.rule() == session.cells().rule() => scratch,
        _ => Cells::new(session.cells().rule().clone(), session.cells().workspace())?,
    };
    scratch.empty(generation);
    let outcome = work(&mut scratch, session);
    session.scratch = Some(scratch);
    outcome
}

fn evolve(session: &mut Session, args: Args) -> Result<Value> {
    let (list, generations) = (args.cells(0)?, u64::try_from(args.int(1)?));
    let Ok(generations) = generations else { return fail("the number of generations is negative") };
    on_scratch(session, BigUint::ZERO, |scratch, session| {
        put(scratch, &list, Mode::Or)?;
        scratch.run(&generations.into(), &mut || session.is_stopped())?;
        let rect = scratch.rect()?;
        give(listed(scratch, rect)?)
    })
}
