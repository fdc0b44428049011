//! The selection and the clipboard.

use lifeworks::{BigUint, Bounds, Document, Pattern};
use lifeworks_format::read::{on_grid, stated_area};
use lifeworks_format::write::rle_of_area;
use lifeworks_pattern::{Builder, areas};
use lifeworks_rule::Parts;

use super::editing::{MODES, Mode, on_scratch, put, rect_on_grid};
use super::{Function, function, give};
use crate::error::{Result, Stop, fail};
use crate::lists::{CellList, Rect, cells_of, coordinate, pattern_of};
use crate::session::Session;
use crate::sheet::fitted_to;
use crate::value::{Args, Value};
use crate::window::Prompt;

pub(super) const FUNCTIONS: &[Function] = &[
    function("select", select),
    function("getselrect", |session, _| give(session.sheet().selection)),
    function("shrink", shrink),
    function("clear", |session, args| clear(session, args.is_one(0)?)),
    function("randfill", fill_at_random),
    function("flip", flip),
    function("rotate", rotate),
    function("advance", advance),
    function("copy", copy),
    function("cut", |session, args| copy(session, args).and_then(|_| clear(session, false))),
    function("paste", paste),
    function("getclip", get_clip),
    function("getclipstr", |session, _| give(clipboard(session)?)),
    function("setclipstr", set_clipboard),
];

/// The cells in the largest area that is filled at random.
const LARGEST_FILL: i64 = 1 << 32;

fn select(session: &mut Session, args: Args) -> Result<Value> {
    session.sheet().selection = rect_on_grid(session.cells(), args)?;
    give(())
}

fn shrink(session: &mut Session, args: Args) -> Result<Value> {
    let sheet = session.sheet();
    let tight = sheet.cells.pattern()?.cropped(&sheet.selected()?.bounds()).bounds();
    if tight.is_some() || args.flag_or(0, false) {
        sheet.selection = tight.as_ref().map(Rect::of).transpose()?;
    }
    give(())
}

fn clear(session: &mut Session, outside: bool) -> Result<Value> {
    let selected = session.sheet().selected()?;
    give(session.cells().clear(selected, outside)?)
}

fn without(pattern: &Pattern, area: &Bounds) -> Pattern {
    pattern - &pattern.cropped(area)
}

fn fill_at_random(session: &mut Session, args: Args) -> Result<Value> {
    let (percent, area) = (args.within(0, 1, 100)? as u8, session.sheet().selected()?);
    if area.width().saturating_mul(area.height()) > LARGEST_FILL {
        return Err(Stop::Limit("the selection has more than the limit of 2^32 cells".to_owned()));
    }
    let highest = (session.cells().rule().states() - 1) as u8;
    let (mut random, mut soup) = (fastrand::Rng::new(), Builder::default());
    for y in area.top..=area.bottom {
        if session.is_stopped() {
            return Err(Stop::Abort);
        }
        for x in area.left..=area.right {
            if random.u8(..100) < percent {
                soup.put_cell(x, y, random.u8(1..=highest));
            }
        }
    }
    let rest = without(&session.cells().pattern()?, &area.bounds());
    give(session.cells().replace(&(&rest | &soup.finish()))?)
}

fn flip(session: &mut Session, args: Args) -> Result<Value> {
    let (area, all) = (session.sheet().selected()?, session.cells().pattern()?);
    let inside = all.cropped(&area.bounds());
    let flipped = match args.is_one(0)? {
        false => inside.flipped_left_right().translated(area.left + area.right, 0),
        true => inside.flipped_top_bottom().translated(0, area.top + area.bottom),
    };
    give(session.cells().replace(&(&(&all - &inside) | &flipped))?)
}

/// The selection turns about its middle cell, and whatever it then covers is lost.
fn rotate(session: &mut Session, args: Args) -> Result<Value> {
    let (is_anticlockwise, old) = (args.is_one(0)?, session.sheet().selected()?);
    let shift = (old.width() - 1) / 2 - (old.height() - 1) / 2;
    let new = Rect::new(old.left + shift, old.top - shift, old.height(), old.width())?;
    if new.within(session.cells().grid()) != Some(new) {
        session.say("The selection was not rotated, since it would leave the grid");
        return give(());
    }
    let all = session.cells().pattern()?;
    let inside = all.cropped(&old.bounds());
    let turned = match is_anticlockwise {
        false => inside.rotated(1).translated(new.left + old.bottom, new.top - old.left),
        true => inside.rotated(-1).translated(new.left - old.top, new.top + old.right),
    };
    session.sheet().selection = Some(new);
    give(session.cells().replace(&(&without(&(&all - &inside), &new.bounds()) | &turned))?)
}

/// One side of the selection's edge runs by itself, and what crosses the edge in any generation is lost.
fn advance(session: &mut Session, args: Args) -> Result<Value> {
    let (outside, generations, area) = (args.is_one(0)?, args.int(1)?, session.sheet().selected()?);
    let all = session.cells().pattern()?;
    let inside = all.cropped(&area.bounds());
    let (moving, still) = if outside { (&all - &inside, inside) } else { (inside.clone(), &all - &inside) };
    let (now, one) = (session.cells().generation().clone(), BigUint::from(1u8));
    let later = on_scratch(session, now, |scratch, session| {
        scratch.replace(&moving)?;
        for _ in 0..generations {
            if session.is_stopped() {
                return Err(Stop::Abort);
            }
            scratch.run(&one, &mut || session.is_stopped())?;
            scratch.clear(area, !outside)?;
        }
        scratch.pattern()
    })?;
    give(session.cells().replace(&(&still | &later))?)
}

fn copy(session: &mut Session, _: Args) -> Result<Value> {
    let (area, cells) = (session.sheet().selected()?, session.cells());
    let mut rle = Vec::new();
    rle_of_area(&Document::new(cells.pattern()?, cells.rule().clone()), &area.bounds(), &mut rle)?;
    // Scripts take the first line for the header.
    let rle =
        String::from_utf8(rle)?.split_inclusive('\n').skip_while(|line| line.starts_with('#')).collect();
    session.window.copy(rle);
    give(())
}

fn clipboard(session: &mut Session) -> Result<String> {
    session.window.ask(&Prompt::Clipboard)?.ok_or(Stop::Abort)
}

fn set_clipboard(session: &mut Session, args: Args) -> Result<Value> {
    let text = args.text(0)?.into_owned();
    session.clipboard = Some(text.clone());
    session.window.copy(text);
    give(())
}

/// The pattern on the clipboard, with the corner of its rectangle at (0, 0).
struct Clip {
    pattern: Pattern,
    width: i64,
    height: i64,
    has_states: bool,
}

impl Clip {
    fn read(session: &mut Session) -> Result<Self> {
        let text = clipboard(session)?;
        if text.trim().is_empty() {
            return fail("the clipboard is empty");
        }
        let reading = session.reader().read(text.as_bytes());
        let reading = reading.or_else(|error| fail(format!("the clipboard holds no pattern: {error}")))?;
        let (pattern, has_states) = (reading.document().pattern(), reading.document().rule().states() > 2);
        // Forum posts often state no size, and yet start with empty rows.
        let has_blank_header =
            text.trim_start().replace(' ', "").starts_with("x=0,y=0") && !pattern.is_empty();
        let origin = has_blank_header && !Parts::of(reading.document().rule()).grid.is_bounded();
        let stated = stated_area(&reading).cloned().or_else(|| origin.then(|| Bounds::new(0, 0, 1u8, 1u8)));
        let areas = stated.into_iter().chain(pattern.bounds());
        let area = areas.reduce(|a, b| areas::joined(&a, &b)).unwrap_or_else(|| Bounds::new(0, 0, 0u8, 0u8));
        let (width, height) = (coordinate(area.width())?, coordinate(area.height())?);
        Ok(Self { pattern: pattern.translated(-area.left(), -area.top()), width, height, has_states })
    }
}

fn get_clip(session: &mut Session, _: Args) -> Result<Value> {
    let Clip { pattern, width, height, has_states } = Clip::read(session)?;
    let cells = CellList { cells: cells_of(&pattern, session.cells().room())?, has_states };
    Ok(Value::Several(vec![width.into(), height.into(), cells.into()]))
}

/// The rule stays, and what does not fit on the grid is left out.
fn paste(session: &mut Session, args: Args) -> Result<Value> {
    let (x, y) = (coordinate(args.int(0)?)?, coordinate(args.int(1)?)?);
    let modes = MODES.iter().filter(|mode| mode.1 != Mode::Not);
    let (mode, clip) = (MODES[args.choice(2, modes.map(|mode| mode.0))?].1, Clip::read(session)?);
    let (cells, area) = (session.cells(), Bounds::new(x, y, clip.width as u64, clip.height as u64));
    let new = on_grid(&fitted_to(cells.rule(), clip.pattern).translated(x, y), &Parts::of(cells.rule()).grid);
    let (old, has_states) = (cells.pattern()?, cells.rule().states() > 2);
    let pasted = match mode {
        Mode::Copy => &without(&old, &area) | &new,
        Mode::Xor if has_states => {
            return give(put(cells, &CellList { cells: cells_of(&new, cells.room())?, has_states }, mode)?);
        }
        Mode::Xor => &old ^ &new,
        Mode::And if has_states => {
            let mut alike = cells_of(&(&old & &new), cells.room())?;
            alike.retain(|cell| new.state(cell.x, cell.y) == cell.state);
            &without(&old, &area) | &pattern_of(&alike)
        }
        Mode::And => &without(&old, &area) | &(&old & &new),
        Mode::Or | Mode::Not => &old | &new,
    };
    give(cells.replace(&pasted)?)
}
