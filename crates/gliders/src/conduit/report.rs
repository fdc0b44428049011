//! What is said of a conduit.

use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigInt;
use serde::Serialize;

use super::passage::Passage;
use super::reactions::{Reaction, Reactions};
use super::repeating::Trial;
use super::setups::{Input, Setup};
use crate::bench::Bench;
use crate::body::{Body, Time, Vector, all_at};
use crate::course::{GLIDER, compass, turn};
use crate::error::Outcome;
use crate::json::{decimal, decimals, optional, rectangle};
use crate::words::label;

/// A ship or a reaction, as it goes in or comes out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Signal {
    /// Such as `glider` or `Herschel`. What has no name is an apgcode, a `ship` or a `reaction`.
    pub name: String,
    /// A point of the compass, unless it is a reaction without a name.
    pub direction: Option<String>,
    /// When a reaction is in its first phase, a ship going in is last whole, or one coming out is first whole.
    #[serde(serialize_with = "decimal")]
    pub generation: BigInt,
    /// Where it is then.
    #[serde(serialize_with = "rectangle")]
    pub bounds: Bounds,
    /// For a ship, as [`Ship::lane`](crate::Ship::lane).
    #[serde(serialize_with = "optional")]
    pub lane: Option<BigInt>,
    /// For a ship, as [`Ship::timing`](crate::Ship::timing).
    #[serde(serialize_with = "optional")]
    pub timing: Option<BigInt>,
}

/// A signal that comes out, compared with the first that went in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Output {
    /// What it is.
    #[serde(flatten)]
    pub signal: Signal,
    /// Its generation less the input's.
    #[serde(serialize_with = "decimal")]
    pub delay: i64,
    /// `left`, `right`, `straight` or `back`, if both have a direction.
    pub turn: Option<&'static str>,
    /// For a reaction like the input, whether it is a mirror image.
    pub mirrored: Option<bool>,
    /// For a ship like the input, unless it goes back: how many generations it is behind one that had flown on, or had
    /// turned at once where the two lanes cross.
    #[serde(serialize_with = "optional")]
    pub lag: Option<BigInt>,
    /// From glider to glider, whether both lanes are even or both odd.
    pub keeps_color: Option<bool>,
}

/// What a mechanism does with its input, from [`conduit`](crate::conduit()). It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conduit {
    /// One reaction, or the ships that it takes to work the mechanism once.
    pub inputs: Vec<Signal>,
    /// A reaction first, and then ships in the order in which they appear. An eater has none.
    pub outputs: Vec<Output>,
    /// Of the mechanism, which is 1 if it is stable.
    #[serde(serialize_with = "decimal")]
    pub period: u64,
    /// Whether the mechanism is left as it was.
    pub recovers: bool,
    /// The least multiple of the period such that inputs may be that far apart, or any greater multiple.
    #[serde(serialize_with = "optional")]
    pub repeat_time: Option<u64>,
    /// The same if a Herschel that comes out has its first glider eaten, as by the next conduit, where that helps.
    #[serde(serialize_with = "optional")]
    pub repeat_time_if_eaten: Option<u64>,
    /// The smaller spacings that work too.
    #[serde(serialize_with = "decimals")]
    pub also_works_at: Vec<u64>,
    /// How many of the pattern's cells are neither input nor mechanism: other ships, and whatever dies down by itself.
    #[serde(serialize_with = "decimal")]
    pub cells_left_out: u64,
}

/// What a signal is made from.
#[derive(Clone, Copy)]
enum Carrier<'a> {
    Ship(&'a Body, Time),
    Reaction(Reaction),
}

struct Describer<'a> {
    reactions: &'a Reactions,
    bench: &'a Bench,
}

impl Describer<'_> {
    fn time_and_heading(&self, carrier: Carrier) -> (Time, Option<Vector>) {
        match carrier {
            Carrier::Ship(ship, time) => (time, Some(ship.orbit.displacement)),
            Carrier::Reaction(reaction) => (reaction.born, self.reactions.facing(reaction).heading),
        }
    }

    fn signal(&self, carrier: Carrier) -> Outcome<Signal> {
        let (Self { reactions, bench }, (time, heading)) = (self, self.time_and_heading(carrier));
        let (name, cells, ship): (&str, Pattern, _) = match carrier {
            Carrier::Ship(ship, _) => {
                let sort = ship.sort(bench)?;
                (label(&sort.name, &sort.apgcode), ship.at(time), Some(ship))
            }
            Carrier::Reaction(reaction) => {
                (reactions.facing(reaction).name, reactions.cells(reaction, time), None)
            }
        };
        Ok(Signal {
            name: name.to_owned(),
            direction: heading.map(compass),
            generation: bench.generation(time),
            bounds: bench.in_place(&cells).bounds().expect("a signal has cells"),
            lane: ship.map(|ship| ship.lane(bench)),
            timing: ship.map(|ship| ship.timing(bench)),
        })
    }

    fn output(&self, carrier: Carrier, input: Carrier) -> Outcome<Output> {
        let [(left, after), (entered, before)] =
            [carrier, input].map(|carrier| self.time_and_heading(carrier));
        let mut output = Output {
            signal: self.signal(carrier)?,
            delay: (left - entered) as i64,
            turn: before.zip(after).map(|(before, after)| turn(before, after)),
            mirrored: None,
            lag: None,
            keeps_color: None,
        };
        match (carrier, input) {
            (Carrier::Reaction(reaction), Carrier::Reaction(input)) => {
                let [after, before] = [reaction, input].map(|reaction| self.reactions.facing(reaction));
                output.mirrored =
                    (after.name == before.name).then_some(after.is_mirrored != before.is_mirrored);
            }
            (Carrier::Ship(ship, _), Carrier::Ship(input, _)) => {
                let (bench, code) = (self.bench, &ship.sort(self.bench)?.apgcode);
                if code.is_some() && *code == input.sort(bench)?.apgcode {
                    let keeps_color = ship.lane(bench).bit(0) == input.lane(bench).bit(0);
                    output.keeps_color = (code.as_deref() == Some(GLIDER)).then_some(keeps_color);
                    output.lag = ship.lag_behind(input, bench);
                }
            }
            _ => {}
        }
        Ok(output)
    }
}

impl Conduit {
    pub(super) fn of(
        setup: &Setup,
        passage: &Passage,
        reactions: &Reactions,
        bench: &Bench,
    ) -> Outcome<Self> {
        let (inputs, input_cells): (Vec<Carrier>, _) = match &setup.input {
            Input::Ships(ships) => {
                (ships.iter().map(|ship| Carrier::Ship(ship, setup.start)).collect(), all_at(ships, 0))
            }
            Input::Reaction(reaction, cells) => (vec![Carrier::Reaction(*reaction)], cells.clone()),
        };
        let mut ships: Vec<(&Body, Time)> =
            passage.ships.iter().zip(setup.departures(passage, bench)?).collect();
        ships.sort_by_key(|&(_, time)| time);
        let reaction = passage.removal.iter().map(|removal| Carrier::Reaction(removal.reaction));
        let outputs = reaction.chain(ships.into_iter().map(|(ship, time)| Carrier::Ship(ship, time)));

        let trial = Trial::new(setup, passage, bench)?;
        let repeat_time = if passage.recovers { trial.repeat_time()? } else { None };
        let also_works_at = trial.working_below(repeat_time.unwrap_or(0))?;
        let eaten = passage.with_its_ship_eaten(reactions);
        let if_eaten =
            eaten.map(|passage| Trial::new(setup, &passage, bench)?.repeat_time()).transpose()?.flatten();
        let if_eaten = if_eaten.filter(|&time| repeat_time.is_none_or(|plain| time < plain));
        let left_out = &(&bench.start - &input_cells) - &setup.mechanism.at(0);
        let describer = Describer { reactions, bench };
        Ok(Self {
            outputs: outputs.map(|output| describer.output(output, inputs[0])).collect::<Outcome<_>>()?,
            inputs: inputs.iter().map(|&input| describer.signal(input)).collect::<Outcome<_>>()?,
            period: setup.mechanism.period() as u64,
            recovers: passage.recovers,
            repeat_time: repeat_time.map(|time| time as u64),
            repeat_time_if_eaten: if_eaten.map(|time| time as u64),
            also_works_at: also_works_at.into_iter().map(|time| time as u64).collect(),
            cells_left_out: left_out.population().try_into().unwrap_or(u64::MAX),
        })
    }
}
