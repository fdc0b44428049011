//! Telling the input from the mechanism.
//!
//! The mechanism is what repeats in place without the input. Published patterns hold more than those two: a stream of
//! ships to show the repeat time, others on their way out, and sparks that mark the output. All that is left out.

use std::cmp::Reverse;
use std::rc::Rc;

use lifeworks_pattern::Pattern;

use super::reactions::{Reaction, Reactions, clusters};
use crate::bench::Bench;
use crate::body::{Body, Orbit, Time, all_at, cells_of, holds};
use crate::error::{Outcome, unsuitable};
use crate::meeting::{Search, nearest_meeting};
use crate::scene::Scene;

const LONGEST_PERIOD: Time = 1024;
/// When the mechanism is looked at, in case it has settled by then.
const SETTLING_TIMES: [Time; 4] = [0, 32, 128, 512];
/// What has become so many times as large, counting so many cells more at the start, is no mechanism.
const RUNAWAY_FACTOR: u32 = 8;
const RUNAWAY: u32 = 256;
/// A mark dies within this many generations.
const MARK_LIFETIME: Time = 16;
/// The most ships that one output may take, as a Snark takes one and a semi-Snark two.
const MAX_SHIPS: usize = 8;
/// The most reactions that are considered as the input.
const MAX_GUESSES: usize = 12;

#[derive(Clone)]
pub(super) enum Input {
    /// In the order in which they arrive.
    Ships(Vec<Body>),
    /// With all its cells at time 0.
    Reaction(Reaction, Pattern),
}

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) mechanism: Body,
    pub(super) input: Input,
    /// The last time at which the input is as it would be alone.
    pub(super) start: Time,
}

impl Setup {
    pub(super) fn input_at_start(&self) -> Pattern {
        match &self.input {
            Input::Ships(ships) => all_at(ships, self.start),
            Input::Reaction(_, cells) => cells.clone(),
        }
    }
}

/// What the cells settle into, less any ships that they send out.
fn mechanism(cells: &Pattern, bench: &Bench) -> Outcome<Option<Body>> {
    let mut settling = bench.run(cells.clone(), 0)?;
    let runaway = (cells.population() + RUNAWAY) * RUNAWAY_FACTOR;
    for epoch in SETTLING_TIMES {
        let mut first = settling.cells_at(epoch)?;
        if epoch > 0 {
            let Scene { ships, changing, .. } = Scene::of(&first, epoch, bench)?;
            // A gun would seem to repeat, if its ships were taken away too late to see the next.
            first = if changing.is_empty() { &first - &all_at(&ships, epoch) } else { first };
        }
        let (mut run, population) = (bench.run(first.clone(), epoch)?, first.population());
        let step = if bench.transition().alternates() { 2 } else { 1 };
        for period in (step..=LONGEST_PERIOD).step_by(step as usize).filter(|_| !first.is_empty()) {
            run.advance_to(epoch + period)?;
            if *run.universe.population() > runaway {
                return Ok(None);
            }
            if *run.universe.population() == population && run.universe.pattern() == first {
                let orbit = Rc::new(Orbit::of(first, epoch, period as u64, [0, 0], bench)?);
                return Ok(Some(Body { orbit, offset: [0, 0], epoch }));
            }
        }
    }
    Ok(None)
}

fn with_ships(ships: &[Body], mechanism: &Body, bench: &Bench) -> Outcome<Option<Setup>> {
    let start = nearest_meeting(ships, std::slice::from_ref(mechanism), Search::From(0), bench)?;
    Ok(start.map(|start| Setup { mechanism: mechanism.clone(), input: Input::Ships(ships.to_vec()), start }))
}

/// Those that would hit the mechanism if they were alone, in the order in which they would, and then the others.
fn by_arrival(ships: &[Body], mechanism: &Body, bench: &Bench) -> Outcome<[Vec<Body>; 2]> {
    let (mut arriving, mut passing) = (Vec::new(), Vec::new());
    for ship in ships {
        match with_ships(std::slice::from_ref(ship), mechanism, bench)? {
            Some(setup) => arriving.push((setup.start, ship.clone())),
            None => passing.push(ship.clone()),
        }
    }
    arriving.sort_by_key(|(start, _)| *start);
    Ok([arriving.into_iter().map(|(_, ship)| ship).collect(), passing])
}

/// The cells as a reaction that is known, or else as a new one.
fn as_reaction(cells: &Pattern, reactions: &mut Reactions, bench: &Bench) -> Outcome<Input> {
    let known = reactions.among(cells, 0)?.into_iter().filter(|&known| reactions.cells(known, 0) == *cells);
    let reaction = match known.max_by_key(|known| known.born) {
        Some(known) => known,
        None => reactions.learn_unnamed(cells, bench)?,
    };
    Ok(Input::Reaction(reaction, cells.clone()))
}

const NO_MECHANISM: &str =
    "apart from the input, the pattern does not settle into anything that repeats in place";

/// With these cells as the input.
pub(super) fn given(input: &Pattern, reactions: &mut Reactions, bench: &Bench) -> Outcome<Setup> {
    let rest = &bench.start - input;
    let rest = &rest - &all_at(&Scene::of(&rest, 0, bench)?.ships, 0);
    let Some(mechanism) = mechanism(&rest, bench)? else { return unsuitable(NO_MECHANISM) };
    let Scene { ships, standing, changing } = Scene::of(input, 0, bench)?;
    if !(standing.is_empty() && changing.is_empty()) {
        return Ok(Setup { mechanism, input: as_reaction(input, reactions, bench)?, start: 0 });
    }
    let setup = with_ships(&by_arrival(&ships, &mechanism, bench)?.concat(), &mechanism, bench)?;
    setup.map_or_else(|| unsuitable("the input never hits anything"), Ok)
}

/// The ways to read the pattern, the likeliest first: that which leaves the most of it as it is.
pub(super) fn guessed(reactions: &mut Reactions, bench: &Bench) -> Outcome<Vec<Setup>> {
    let scene = Scene::of(&bench.start, 0, bench)?;
    let rest = &bench.start - &all_at(&scene.ships, 0);
    let alteration = |given: &Pattern, mechanism: &Body| {
        let settled = mechanism.at(0);
        [(&settled - given).population(), (given - &settled).population()]
    };
    let (mut setups, unaided) = (Vec::new(), mechanism(&rest, bench)?);
    if let Some(mechanism) = &unaided {
        let [arriving, _] = by_arrival(&scene.ships, mechanism, bench)?;
        for count in 1..=arriving.len().min(MAX_SHIPS) {
            setups.extend(
                with_ships(&arriving[..count], mechanism, bench)?
                    .map(|setup| (alteration(&rest, mechanism), setup)),
            );
        }
    }

    // What is part of an oscillator is no input, whatever it looks like.
    let repeats = unaided.as_ref().is_some_and(|mechanism| mechanism.at(0) == rest);
    let mut known = reactions.among(&scene.changing_cells(), 0)?;
    known.sort_by_key(|known| Reverse(known.born));
    let mut guesses: Vec<Pattern> = known.into_iter().map(|known| reactions.cells(known, 0)).collect();
    for part in scene.changing.iter().take(MAX_GUESSES) {
        // The input may be about to touch a catalyst, which is then in the same part.
        let mut active = part.clone();
        for cluster in clusters(&cells_of(part)?).into_iter().map(Pattern::from_coordinates) {
            if bench.run(cluster.clone(), 0)?.cells_at(2)? == cluster {
                active = &active - &cluster;
            }
        }
        for guess in [active, part.clone()] {
            if !guesses.contains(&guess) && !bench.run(guess.clone(), 0)?.cells_at(MARK_LIFETIME)?.is_empty()
            {
                guesses.push(guess);
            }
        }
    }
    for cells in guesses.iter().take(MAX_GUESSES).filter(|_| !repeats) {
        let others = &rest - cells;
        if let Some(mechanism) = mechanism(&others, bench)? {
            // Without part of its input, or part of itself, a mechanism settles into something else.
            if holds(&others, &mechanism.at(0)) {
                let input = as_reaction(cells, reactions, bench)?;
                setups.push((alteration(&others, &mechanism), Setup { mechanism, input, start: 0 }));
            }
        }
    }

    setups.sort_by(|(one, _), (other, _)| one.cmp(other));
    match setups.is_empty() {
        true if rest.is_empty() => unsuitable("the pattern has no mechanism: nothing in it stays in place"),
        true if repeats => {
            unsuitable("the pattern has no input: no ship in it hits anything, and the rest repeats")
        }
        true => unsuitable(
            "no input was found that leaves a mechanism which repeats in place; mark the input with --input",
        ),
        false => Ok(setups.into_iter().map(|(_, setup)| setup).collect()),
    }
}
