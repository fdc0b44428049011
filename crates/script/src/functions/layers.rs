//! Layers.

use super::{Function, function, give};
use crate::error::{Result, fail};
use crate::session::{Pane, Session};
use crate::sheet::Sheet;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("addlayer", add_blank),
    function("clone", |session, _| add(session, None)),
    function("duplicate", duplicate),
    function("dellayer", delete),
    function("movelayer", move_layer),
    function("setlayer", |session, args| {
        turn_to(session, index(session, args, 0)?);
        give(())
    }),
    function("getlayer", |session, _| give(session.current)),
    function("numlayers", |session, _| give(session.panes.len())),
    function("maxlayers", |_, _| give(MOST_LAYERS)),
    function("setname", set_name),
    function("getname", |session, args| give(named_pane(session, args, 0)?.name.as_str())),
];

const MOST_LAYERS: usize = 10;

fn index(session: &Session, args: Args, at: usize) -> Result<usize> {
    Ok(args.within(at, 0, session.panes.len() as i64 - 1)? as usize)
}

/// The one whose index is given, or else the current one.
fn named_pane<'a>(session: &'a mut Session, args: Args, at: usize) -> Result<&'a mut Pane> {
    let index = if args.has(at) { index(session, args, at)? } else { session.current };
    Ok(&mut session.panes[index])
}

fn turn_to(session: &mut Session, index: usize) {
    let old = session.view().clone();
    session.current = index;
    if ["syncviews", "stacklayers"].iter().any(|option| session.options.get(option) == Some(&1)) {
        session.pane().view = old;
    } else {
        session.has_moved_view |= session.pane().view != old;
    }
}

/// Puts a layer after the current one. Without a sheet of its own it is a clone.
fn add(session: &mut Session, sheet: Option<Sheet>) -> Result<Value> {
    if session.panes.len() == MOST_LAYERS {
        return fail(format!("there are {MOST_LAYERS} layers already, which is the limit"));
    }
    let mut pane = Pane { view: session.view().clone(), ..session.pane().clone() };
    if let Some(sheet) = sheet {
        pane.sheet = session.sheets.len();
        session.sheets.push(sheet);
    }
    session.current += 1;
    session.panes.insert(session.current, pane);
    give(session.current)
}

fn add_blank(session: &mut Session, _: Args) -> Result<Value> {
    let blank = session.sheet().blank_copy()?;
    let index = add(session, Some(blank))?;
    "untitled".clone_into(&mut session.pane().name);
    Ok(index)
}

fn duplicate(session: &mut Session, _: Args) -> Result<Value> {
    let copy = session.sheet().duplicate()?;
    add(session, Some(copy))
}

fn delete(session: &mut Session, _: Args) -> Result<Value> {
    if session.panes.len() == 1 {
        return fail("there is only one layer");
    }
    let doomed = session.current;
    turn_to(session, if doomed == 0 { 1 } else { doomed - 1 });
    let Pane { sheet, .. } = session.panes.remove(doomed);
    session.current = doomed.saturating_sub(1);
    if session.panes.iter().all(|pane| pane.sheet != sheet) {
        session.sheets.remove(sheet);
        session.panes.iter_mut().for_each(|pane| pane.sheet -= usize::from(pane.sheet > sheet));
    }
    give(())
}

fn move_layer(session: &mut Session, args: Args) -> Result<Value> {
    let (from, to) = (index(session, args, 0)?, index(session, args, 1)?);
    turn_to(session, from);
    let pane = session.panes.remove(from);
    session.panes.insert(to, pane);
    session.current = to;
    give(())
}

fn set_name(session: &mut Session, args: Args) -> Result<Value> {
    named_pane(session, args, 1)?.name = args.text(0)?.into_owned();
    give(())
}
