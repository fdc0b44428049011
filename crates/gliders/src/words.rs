//! The reports for people to read, as the command and the editor show them.

use std::fmt;

use lifeworks_format::numbers::{counted, grouped};
use lifeworks_pattern::Bounds;

use crate::{Conduit, Output, Rewound, Ship, ShipList, Signal};

/// A longer apgcode is no use as a name.
const LONGEST_CODE: usize = 30;
/// How many sorts of ship a sentence names.
const MOST_SORTS: usize = 4;

pub(crate) fn label<'a>(name: &'a Option<String>, apgcode: &'a Option<String>) -> &'a str {
    name.as_deref().or(apgcode.as_deref().filter(|code| code.len() <= LONGEST_CODE)).unwrap_or("ship")
}

fn corner(bounds: &Bounds) -> String {
    format!("({}, {})", bounds.left(), bounds.top())
}

fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `2 gliders and 1 Herschel`
fn tally<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for name in names {
        let is_known = counts.len() < MOST_SORTS || counts.iter().any(|(known, _)| *known == name);
        let name = if is_known { name } else { "other ship" };
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    listed(counts.into_iter().map(|(name, count)| counted(count, name)).collect())
}

/// The headings over [`ship_row`].
pub const SHIP_HEADINGS: [&str; 6] = ["Ship", "Direction", "Lane", "Phase", "Timing", "Top left"];

/// One ship in a table.
pub fn ship_row(ship: &Ship) -> [String; 6] {
    [
        label(&ship.name, &ship.apgcode).to_owned(),
        ship.direction.clone(),
        ship.lane.to_string(),
        ship.phase.to_string(),
        ship.timing.to_string(),
        corner(&ship.bounds),
    ]
}

fn write_past(list: &ShipList, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let they = if list.ships.len() == 1 { "It" } else { "They" };
    match (&list.max_rewind, list.from_infinity) {
        (Some(most), _) => write!(
            f,
            "{they} cannot have come from infinity: a rewind of more than {} runs into a collision.",
            counted(most, "generation")
        ),
        (None, Some(_)) => write!(f, "{they} could have come from infinity."),
        (None, None) if list.rest_is_periodic => write!(f, "Nothing comes from infinity on a bounded grid."),
        (None, None) => write!(f, "The rest is not periodic, so what came before is unknown."),
    }
}

impl fmt::Display for ShipList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ships.is_empty() {
            return f.write_str("No ships.");
        }
        write!(f, "{}. ", tally(self.ships.iter().map(|ship| label(&ship.name, &ship.apgcode))))?;
        write_past(self, f)?;
        match &self.first_collision {
            Some(generation) => {
                write!(f, " The first collision shows in generation {}.", grouped(generation))
            }
            None if self.rest_is_periodic && self.from_infinity.is_some() => {
                f.write_str(" No collision lies ahead.")
            }
            None if self.max_rewind.is_some() => {
                f.write_str(" The rest is not periodic, so what lies ahead is unknown.")
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Rewound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ships = tally(self.given.ships.iter().map(|ship| label(&ship.name, &ship.apgcode)));
        let doubt = match self.is_exact {
            true => "",
            false if self.given.rest_is_periodic => ", which does not lead back to the pattern",
            false => ", which may not lead back to the pattern",
        };
        write!(f, "Rewound {ships} by {}{doubt}. ", counted(&self.generations, "generation"))?;
        write_past(&self.given, f)
    }
}

impl fmt::Display for Conduit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inputs = tally(self.inputs.iter().map(|input| &*input.name));
        let outputs = tally(self.outputs.iter().map(|output| &*output.signal.name));
        match self.period {
            1 => f.write_str("A stable mechanism")?,
            period => write!(f, "A mechanism of period {period}")?,
        }
        write!(
            f,
            " that takes {inputs} and gives {}. ",
            if outputs.is_empty() { "nothing" } else { &outputs }
        )?;
        match self.repeat_time {
            Some(time) => write!(f, "Its repeat time is {}.", grouped(time)),
            None if self.recovers => {
                f.write_str("It recovers, but what comes out gets in the way of the next input.")
            }
            None => f.write_str("It does not recover."),
        }
    }
}

fn signal_lines(signal: &Signal) -> Vec<String> {
    let heading = signal.direction.as_ref().map(|direction| format!(" heading {direction}"));
    let course = signal.lane.as_ref().zip(signal.timing.as_ref());
    let course = course.map(|(lane, timing)| format!(", lane {lane}, timing {timing}"));
    vec![
        format!("{}{}{}", signal.name, heading.unwrap_or_default(), course.unwrap_or_default()),
        format!("at {} in generation {}", corner(&signal.bounds), grouped(&signal.generation)),
    ]
}

fn output_lines(output: &Output) -> Vec<String> {
    let turn =
        |turn| if turn == "straight" { "goes straight on".to_owned() } else { format!("turns {turn}") };
    let changes = [
        Some(format!("delay {}", grouped(output.delay))),
        output.lag.as_ref().map(|lag| format!("lag {}", grouped(lag))),
        output.turn.map(turn),
        output.mirrored.filter(|&mirrored| mirrored).map(|_| "mirrored".to_owned()),
        output.keeps_color.map(|keeps| if keeps { "keeps its colour" } else { "changes colour" }.to_owned()),
    ];
    let changes: Vec<String> = changes.into_iter().flatten().collect();
    [signal_lines(&output.signal), vec![changes.join(", ")]].concat()
}

/// Labels, each with its lines.
pub fn conduit_facts(conduit: &Conduit) -> Vec<(&'static str, Vec<String>)> {
    let inputs = conduit.inputs.iter().map(|input| ("Input", signal_lines(input)));
    let mut facts: Vec<_> =
        inputs.chain(conduit.outputs.iter().map(|output| ("Output", output_lines(output)))).collect();
    if let Some(time) = conduit.repeat_time {
        let steps = (conduit.period > 1).then(|| format!(", in steps of {}", conduit.period));
        let mut lines = vec![format!("{} or more{}", grouped(time), steps.unwrap_or_default())];
        if !conduit.also_works_at.is_empty() {
            lines.push(format!("also {}", listed(conduit.also_works_at.iter().map(grouped).collect())));
        }
        let if_eaten = conduit.repeat_time_if_eaten.map(grouped);
        lines.extend(if_eaten.map(|time| format!("{time} or more if the output's own glider is eaten")));
        facts.push(("Spacing", lines));
    }
    if conduit.cells_left_out > 0 {
        facts.push((
            "Left out",
            vec![format!("{} of other ships, or that die down", counted(conduit.cells_left_out, "cell"))],
        ));
    }
    facts
}
