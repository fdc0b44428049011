//! Running, and the rule.

use lifeworks::{BigInt, BigUint, Rule};
use lifeworks_rule::{Parts, Shape, on_plane};

use super::{Function, big_number, function, give, spelled};
use crate::algorithm::{ALGORITHMS, TABLE_FAMILY};
use crate::error::{Result, Stop};
use crate::session::Session;
use crate::sheet::Start;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("run", |session, args| run(session, &(args.int(0)?.max(0) as u64).into())),
    function("step", step),
    function("setstep", set_exponent),
    function("getstep", |session, _| give(i64::from(session.sheet().step.exponent))),
    function("setbase", set_base),
    function("getbase", |session, _| give(i64::from(session.sheet().step.base))),
    function("reset", reset),
    function("setgen", set_generation),
    function("getgen", |session, args| spelled(session.cells().generation(), args)),
    function("getpop", |session, args| spelled(session.cells().population()?, args)),
    function("empty", |session, _| give(session.cells().is_empty()?)),
    function("numstates", |session, _| give(i64::from(session.cells().rule().states()))),
    function("numalgos", |_, _| give(ALGORITHMS.len())),
    function("setalgo", set_algorithm),
    function("getalgo", get_algorithm),
    function("setrule", set_rule),
    function("getrule", |session, _| give(session.cells().rule().to_string())),
    function("getwidth", |session, _| {
        give(i64::from(Parts::of(session.cells().rule()).grid.width.unwrap_or(0)))
    }),
    function("getheight", |session, _| {
        give(i64::from(Parts::of(session.cells().rule()).grid.height.unwrap_or(0)))
    }),
    function("getgridtype", |session, _| give(grid_type(session.cells().rule()))),
];

const BASES: (i64, i64) = (2, 2_000_000_000);
/// Below 0 a step is one generation, with a delay that scripts ignore.
const LEAST_EXPONENT: i64 = -4;
const MOST_EXPONENT: i64 = 100_000;

/// An empty universe stays at its generation.
fn run(session: &mut Session, generations: &BigUint) -> Result<Value> {
    if *generations == BigUint::ZERO || session.cells().is_empty()? {
        return give(());
    }
    if session.sheet().start.is_none() {
        let looks = Some((session.pane().name.clone(), session.view().clone()));
        let sheet = session.sheet();
        sheet.start =
            Some(Start { document: sheet.document()?, selection: sheet.selection, step: sheet.step, looks });
    }
    give(session.run(generations)?)
}

fn step(session: &mut Session, _: Args) -> Result<Value> {
    let step = session.sheet().step;
    run(session, &BigUint::from(step.base).pow(step.exponent.max(0) as u32))
}

fn set_exponent(session: &mut Session, args: Args) -> Result<Value> {
    let exponent = args.int(0)?;
    if exponent > MOST_EXPONENT {
        return Err(Stop::Limit(format!("the exponent {exponent} is above the limit of 100,000")));
    }
    session.sheet().step.exponent = exponent.max(LEAST_EXPONENT) as i32;
    give(())
}

fn set_base(session: &mut Session, args: Args) -> Result<Value> {
    session.sheet().step.base = args.int(0)?.clamp(BASES.0, BASES.1) as u32;
    give(())
}

fn reset(session: &mut Session, _: Args) -> Result<Value> {
    let sheet = session.sheet();
    let Some(Start { document, selection, step, looks }) = sheet.start.take() else { return give(()) };
    sheet.load(&document)?;
    (sheet.selection, sheet.step) = (selection, step);
    if let Some((name, old)) = looks {
        session.pane().name = name;
        let view = session.move_view();
        (view.middle, view.mag) = (old.middle, old.mag);
    }
    give(())
}

/// With a sign, the number is added. Going back as far as the start makes the present the start.
fn set_generation(session: &mut Session, args: Args) -> Result<Value> {
    let (text, sheet) = (args.text(0)?, session.sheet());
    let mut generation = big_number(&text)?;
    if text.trim_start().starts_with(['+', '-']) {
        generation += BigInt::from(sheet.cells.generation().clone());
    }
    let generation = generation.to_biguint().unwrap_or_default();
    sheet.start.take_if(|start| generation <= *start.document.generation());
    give(sheet.cells.set_generation(generation)?)
}

fn set_algorithm(session: &mut Session, args: Args) -> Result<Value> {
    // Golly once had these two in place of RuleLoader.
    let names = ALGORITHMS.iter().map(|algorithm| algorithm.name).chain(["RuleTable", "RuleTree"]);
    let algorithm = ALGORITHMS[args.choice(0, names)?.min(ALGORITHMS.len() - 1)];
    let sheet = session.sheet();
    if !algorithm.runs(sheet.cells.rule()) {
        sheet.set_rule(algorithm.default_rule.parse()?)?;
        sheet.step = algorithm.into();
    } else if algorithm.name != sheet.step.algorithm.name {
        sheet.step = algorithm.into();
    }
    give(())
}

fn get_algorithm(session: &mut Session, args: Args) -> Result<Value> {
    match args.has(0) {
        true => give(ALGORITHMS[args.within(0, 0, ALGORITHMS.len() as i64 - 1)? as usize].name),
        false => give(session.sheet().step.algorithm.name),
    }
}

fn set_rule(session: &mut Session, args: Args) -> Result<Value> {
    let text = args.text(0)?;
    let text = if text.is_empty() { session.sheet().step.algorithm.default_rule } else { &text };
    let rule = session.reader().parse_rule(text)?;
    session.scratch.take_if(|scratch| scratch.rule().family() == TABLE_FAMILY);
    give(session.sheet().set_rule(rule)?)
}

fn grid_type(rule: &Rule) -> &'static str {
    let Parts { shape, transition, .. } = Parts::of(rule);
    let is_a_side = |place: &usize| place % 2 == 1 || *place == 4;
    let spelling = on_plane(rule).to_string();
    let core = spelling.trim_end_matches(rule.family());
    let is_spelled_so = rule.family() != TABLE_FAMILY && (core.ends_with('V') || core.ends_with(",NN"));
    match shape {
        Shape::Hexagon => "Hexagonal",
        Shape::Triangle => "Triangular",
        _ if is_spelled_so || transition.block_cells().iter().all(is_a_side) => "von Neumann",
        _ => "Square",
    }
}
