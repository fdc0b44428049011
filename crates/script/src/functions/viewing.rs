//! The view, and the user's keys and clicks.

use super::{Function, big_number, function, give, spelled};
use crate::error::{Result, Stop, fail};
use crate::session::Session;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("setpos", set_position),
    function("getpos", get_position),
    function("setmag", |session, args| {
        session.move_view().set_mag(args.int(0)?);
        give(())
    }),
    function("getmag", |session, _| give(i64::from(session.view().mag))),
    function("fit", |session, _| fit(session)),
    function("fitsel", fit_selection),
    function("visrect", is_visible),
    function("setview", set_size),
    function("getview", get_size),
    function("autoupdate", set_autoupdate),
    function("update", |session, _| give(session.refresh(true)?)),
    function("getevent", get_event),
    function("doevent", |session, args| do_event(session, &args.text(0)?)),
    function("getkey", get_key),
    function("dokey", |session, args| do_event(session, &format!("key {} none", args.text(0)?))),
    function("getxy", |session, _| give(session.window.pointer().unwrap_or_default())),
];

/// An arrow key pans by about so many pixels.
const PAN_PIXELS: u32 = 64;
/// The keys that `g.getkey` gives as one character.
const NAMED_KEYS: [(&str, &str); 8] = [
    ("space", " "),
    ("return", "\r"),
    ("tab", "\t"),
    ("delete", "\x08"),
    ("left", "\x1c"),
    ("right", "\x1d"),
    ("up", "\x1e"),
    ("down", "\x1f"),
];

fn set_position(session: &mut Session, args: Args) -> Result<Value> {
    session.move_view().middle = (big_number(&args.text(0)?)?, big_number(&args.text(1)?)?);
    give(())
}

fn get_position(session: &mut Session, args: Args) -> Result<Value> {
    let (x, y) = &session.view().middle;
    Ok(Value::Several(vec![spelled(x, args)?, spelled(y, args)?]))
}

fn fit(session: &mut Session) -> Result<Value> {
    let bounds = session.cells().bounds()?;
    session.move_view().fit(bounds.as_ref());
    give(())
}

fn fit_selection(session: &mut Session, _: Args) -> Result<Value> {
    let bounds = session.sheet().selected()?.bounds();
    session.move_view().fit(Some(&bounds));
    give(())
}

fn is_visible(session: &mut Session, args: Args) -> Result<Value> {
    let Some(rect) = args.rect(0)? else { return fail("the rectangle is empty") };
    give(session.view().shows(&rect.bounds()))
}

/// A browser's window keeps its size, and says so when the user next moves the view.
fn set_size(session: &mut Session, args: Args) -> Result<Value> {
    let side = |at| args.int(at).map(|pixels| pixels.clamp(1, u16::MAX.into()) as u32);
    let size = (side(0)?, side(1)?);
    session.panes.iter_mut().for_each(|pane| pane.view.size = size);
    give(())
}

fn get_size(session: &mut Session, _: Args) -> Result<Value> {
    let (width, height) = session.view().size;
    Ok(Value::Several(vec![i64::from(width).into(), i64::from(height).into()]))
}

fn set_autoupdate(session: &mut Session, args: Args) -> Result<Value> {
    session.updates_always = args.flag_or(0, false);
    give(())
}

fn get_event(session: &mut Session, args: Args) -> Result<Value> {
    if !args.flag_or(0, true) {
        session.window.release_events();
        return give("");
    }
    give(session.next_event()?)
}

fn get_key(session: &mut Session, _: Args) -> Result<Value> {
    let event = session.next_event()?;
    let ["key", name, modifiers] = event.split(' ').collect::<Vec<_>>()[..] else { return give("") };
    give(match NAMED_KEYS.iter().find(|key| key.0 == name) {
        Some(key) => key.1.to_owned(),
        None if name.len() > 1 => String::new(),
        None if modifiers == "shift" => name.to_uppercase(),
        None => name.to_owned(),
    })
}

/// Of Golly's own uses for keys, there are those that move the view, and the one that quits.
fn do_event(session: &mut Session, event: &str) -> Result<Value> {
    let zoom = |session: &mut Session, by: i64| {
        let view = session.move_view();
        view.set_mag(i64::from(view.mag) + by);
    };
    let pan = |session: &mut Session, across: i8, down: i8| {
        let view = session.move_view();
        let cells = view.cells_in(PAN_PIXELS).max(1.into());
        view.middle.0 += &cells * across;
        view.middle.1 += cells * down;
    };
    match event.split(' ').collect::<Vec<_>>()[..] {
        ["key", "q", "cmd" | "ctrl"] => return Err(Stop::Abort),
        ["key", "f", "none"] => drop(fit(session)?),
        ["key", "]", "none"] | ["zoomin", ..] => zoom(session, 1),
        ["key", "[", "none"] | ["zoomout", ..] => zoom(session, -1),
        ["key", "left", "none"] => pan(session, -1, 0),
        ["key", "right", "none"] => pan(session, 1, 0),
        ["key", "up", "none"] => pan(session, 0, -1),
        ["key", "down", "none"] => pan(session, 0, 1),
        _ => return give(()),
    }
    give(session.refresh(true)?)
}
