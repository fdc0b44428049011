//! Options, colours and the cursor. A script can set them and read them back, but they belong to Golly's window and
//! change nothing in ours.

use super::{Function, function, give};
use crate::algorithm::ALGORITHMS;
use crate::error::{Result, fail};
use crate::session::Session;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("getoption", |session, args| give(option(session, args)?.1)),
    function("setoption", set_option),
    function("getcolor", |session, args| Ok(several(color(session, args)?.1))),
    function("setcolor", set_color),
    function("getcolors", get_state_colors),
    function("setcolors", set_state_colors),
    function("getcursor", |session, _| give(CURSORS[session.cursor])),
    function("setcursor", set_cursor),
    function("settitle", |_, args| give(args.text(0).map(drop)?)),
    // With it off, Golly cannot stop a script. We always can.
    function("check", |_, _| give(())),
];

/// The one option that follows the editor.
const INK: &str = "drawingstate";
/// The name, the default, the least and the most.
const NUMBERS: [(&str, i64, i64, i64); 6] = [
    ("boldspacing", 10, 2, 1000),
    (INK, 1, 0, 255),
    ("maxdelay", 2000, 0, 5000),
    ("mindelay", 250, 0, 5000),
    ("opacity", 50, 1, 100),
    ("showbuttons", 1, 0, 4),
];
const USUALLY_ON: &str = "restoreview savexrle showboldlines showcellborders showeditbar showfiles showgrid \
    showpatterns showpopulation showprogress showscrollbars showstatusbar showtoolbar synccursors";
const USUALLY_OFF: &str = "autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons \
    showlayerbar showoverlay showscripts showtimeline smartscale stacklayers swapcolors switchlayers syncviews \
    tilelayers";

const CURSORS: [&str; 6] = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"];
const WHITE: [i64; 3] = [255; 3];
const DEAD: [i64; 3] = [48; 3];
const COLORS: [(&str, [i64; 3]); 7] = [
    ("border", [128; 3]),
    ("paste", [255, 0, 0]),
    ("select", [75, 175, 0]),
    ("deadcells", DEAD),
    ("livecells", WHITE),
    ("hashing", WHITE),
    ("nothashing", WHITE),
];

/// The name, the present value, the least and the most.
fn option(session: &mut Session, args: Args) -> Result<(&'static str, i64, i64, i64)> {
    session.options.extend(session.window.take_ink().map(|state| (INK, state.into())));
    let switches = |names: &'static str, default| names.split(' ').map(move |name| (name, default, 0, 1));
    let mut all = NUMBERS.into_iter().chain(switches(USUALLY_ON, 1)).chain(switches(USUALLY_OFF, 0));
    let wanted = args.text(0)?;
    let Some((name, default, least, most)) = all.find(|option| option.0 == wanted) else {
        return fail(format!("there is no option {wanted:?}"));
    };
    let most = if name == INK { i64::from(session.cells().rule().states()) - 1 } else { most };
    Ok((name, session.options.get(name).map_or(default, |&value| value.min(most)), least, most))
}

fn set_option(session: &mut Session, args: Args) -> Result<Value> {
    let (name, old, least, most) = option(session, args)?;
    session.options.insert(name, args.int(1)?.clamp(least, most));
    give(old)
}

fn several(color: [i64; 3]) -> Value {
    Value::Several(color.map(Value::Int).into())
}

fn color(session: &Session, args: Args) -> Result<(&'static str, [i64; 3])> {
    let all: Vec<_> = COLORS.into_iter().chain(ALGORITHMS.map(|algorithm| (algorithm.name, WHITE))).collect();
    let (name, default) = all[args.choice(0, all.iter().map(|color| color.0))?];
    Ok((name, session.colors.get(name).copied().unwrap_or(default)))
}

fn set_color(session: &mut Session, args: Args) -> Result<Value> {
    let (name, old) = color(session, args)?;
    session.colors.insert(name, [args.int(1)?, args.int(2)?, args.int(3)?]);
    Ok(several(old))
}

/// The colour of a live state, where they run evenly from one colour to another.
fn blended(from: &[i64], to: &[i64], state: i64, states: i64) -> [i64; 3] {
    [0, 1, 2].map(|at| {
        let (from, to) = (from[at].clamp(0, 255), to[at].clamp(0, 255));
        from + (to - from) * (state - 1) / (states - 2).max(1)
    })
}

fn get_state_colors(session: &mut Session, args: Args) -> Result<Value> {
    let sheet = session.sheet();
    let (rule, states) = (sheet.cells.rule(), i64::from(sheet.cells.rule().states()));
    let wanted = match args.int_or(0, -1)? {
        -1 => 0..states,
        state => sheet.cells.check_state(state).map(|_| state..state + 1)?,
    };
    let entry = |state: i64| {
        let of_rule = || rule.state_color(state as u8).map(|color| color.map(i64::from));
        let [red, green, blue] = sheet.colors.get(&state).copied().or_else(of_rule).unwrap_or(match state {
            0 => DEAD,
            _ if states == 2 => WHITE,
            _ => blended(&[255, 0, 0], &[255, 255, 0], state, states),
        });
        [state, red, green, blue]
    };
    Ok(Value::List(wanted.flat_map(entry).collect()))
}

fn set_state_colors(session: &mut Session, args: Args) -> Result<Value> {
    let (numbers, sheet) = (args.list(0)?, session.sheet());
    let states = i64::from(sheet.cells.rule().states());
    match (numbers.len(), numbers.as_chunks()) {
        (0, _) => sheet.colors.clear(),
        (6, _) => sheet
            .colors
            .extend((1..states).map(|state| (state, blended(numbers, &numbers[3..], state, states)))),
        (_, (entries, [])) => {
            for &[state, red, green, blue] in entries {
                let chosen = (0..states).filter(|&each| each == state || state == -1 && each > 0);
                sheet.colors.extend(chosen.map(|state| (state, [red, green, blue])));
            }
        }
        _ => return fail("the list must have six numbers, or four for each state"),
    }
    give(())
}

fn set_cursor(session: &mut Session, args: Args) -> Result<Value> {
    let new = args.choice(0, CURSORS.into_iter())?;
    give(CURSORS[std::mem::replace(&mut session.cursor, new)])
}
