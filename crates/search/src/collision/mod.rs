//! Collisions of two or three gliders.
//!
//! Time 0 is the last generation in which all of them are still as they would be alone. Two gliders are then within
//! reach of one cell, so there are few pairs to try, and those that could not have come from afar are dropped. A third
//! joins at some later time, and is found as a `Fleet` finds whatever meets a reaction. That time has to be bounded,
//! since there is no end to the ways to hit what a pair leaves. A collision is known by its cells a fixed time before
//! time 0, whatever their position and orientation.

mod wanted;

use lifeworks_engine::{Control, Halt, check};
use lifeworks_format::numbers::counted;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use rustc_hash::FxHashSet;

use self::wanted::Wanted;
use crate::listing::field::{Cells, Field, Table, corners, normalised, small_cells, sorted};
use crate::listing::fleet::{Body, Fleet, LONGEST_PERIOD};
use crate::listing::{Bench, Listing, Refusal, Stop};

const GLIDER: [(i32, i32, u8); 5] = [(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)];
const WIDEST_SHIP: u32 = 16;
const LONGEST_DELAY: u32 = 512;
/// A collision is shown this many periods before time 0, when its gliders are plainly apart.
const PERIODS_OF_APPROACH: i32 = 3;
const COLLISIONS_IN_A_TASK: usize = 64;

/// Which collisions are meant.
#[derive(Clone, Debug)]
pub struct Salvo {
    /// Two or three.
    pub gliders: u32,
    /// The third joins no more than this many generations after the first two meet.
    pub within: u32,
    /// A small spaceship to take the place of Life's glider.
    pub ship: Option<Pattern>,
    /// What it must make.
    pub makes: Option<Pattern>,
    /// Whether it may leave other things besides.
    pub allows_debris: bool,
}

/// The search among collisions.
pub struct Collisions {
    rule: Rule,
    table: Table,
    salvo: Salvo,
    fleet: Fleet,
    period: i32,
    wanted: Option<Wanted>,
    /// The collisions of two.
    pairs: Vec<Vec<Body>>,
    /// Those in which all the gliders take part from the first moment.
    at_once: Vec<Vec<Body>>,
}

impl Collisions {
    /// The rule must be one that can be searched.
    pub fn new(rule: &Rule, salvo: Salvo, control: &Control) -> Result<Self, Refusal> {
        if !(2..=3).contains(&salvo.gliders) {
            return Err(Refusal::Unsuitable("a collision is of two or three gliders".to_owned()));
        }
        if salvo.within > LONGEST_DELAY {
            let cause = format!("the limit for the third glider's delay is {LONGEST_DELAY} generations");
            return Err(Refusal::TooLarge(cause));
        }
        let (table, mut fleet) = (Table::new(rule), Fleet::default());
        let ship = salvo.ship.as_ref().map_or(Some(GLIDER.to_vec()), |ship| small_cells(ship, WIDEST_SHIP));
        let Some((period, true)) = ship.and_then(|ship| fleet.add(&ship, &table)) else {
            return Err(Refusal::Unsuitable(match salvo.ship {
                None => format!("Life's glider does not fly in {rule}; give a ship that does with --ship"),
                Some(_) => format!(
                    "the ship must be a spaceship in {rule}, at most {WIDEST_SHIP} cells across and with a period of \
                     at most {LONGEST_PERIOD}"
                ),
            }));
        };
        let wanted =
            salvo.makes.as_ref().map(|object| Wanted::new(object, salvo.allows_debris, rule, control));
        let mut search = Self {
            rule: rule.clone(),
            table,
            fleet,
            period: period as i32,
            wanted: wanted.transpose()?,
            salvo,
            pairs: Vec::new(),
            at_once: Vec::new(),
        };
        let leaders: Vec<_> = search.fleet.leaders().map(|body| vec![body]).collect();
        let near = search.joined(&leaders, |_, _| true, control)?;
        let all_take_part = |bodies: &[Body], field: &mut Field| search.all_take_part(bodies, field);
        let pairs = search.joined(&leaders, all_take_part, control)?;
        search.at_once = if search.salvo.gliders == 2 {
            pairs.clone()
        } else {
            search.joined(&near, all_take_part, control)?
        };
        search.pairs = pairs;
        Ok(search)
    }

    /// Each way, once, to add a glider that is near one of these groups at time 0, where all come from afar.
    fn joined(
        &self,
        groups: &[Vec<Body>],
        is_wanted: impl Fn(&[Body], &mut Field) -> bool,
        control: &Control,
    ) -> Result<Vec<Vec<Body>>, Halt> {
        let (mut field, mut keys, mut larger) = (Field::default(), FxHashSet::default(), Vec::new());
        for group in groups {
            check(control)?;
            field.load(&self.fleet.cells(group, 0), &self.table);
            for body in self.fleet.meeting(&field, 0, &mut FxHashSet::default(), |_, _| true) {
                let bodies = [group, &[body][..]].concat();
                let is_kept = self.come_from_afar(&bodies, &mut field) && is_wanted(&bodies, &mut field);
                if is_kept && keys.insert(self.table.canonical(&self.start(&bodies))) {
                    larger.push(bodies);
                }
            }
        }
        Ok(larger)
    }

    /// Whether the step from this time to the next leaves each as it would be alone.
    fn pass_freely(&self, bodies: &[Body], time: i32, field: &mut Field) -> bool {
        let next = field.step(&self.fleet.cells(bodies, time), &self.table);
        sorted(next) == sorted(self.fleet.cells(bodies, time + 1))
    }

    fn come_from_afar(&self, bodies: &[Body], field: &mut Field) -> bool {
        let area = |body: Body, time: i32| corners(&self.fleet.cells(&[body], time));
        let are_near = |[least, most]: [(i32, i32); 2], [other_least, other_most]: [(i32, i32); 2]| {
            let gap_across = (least.0 - other_most.0).max(other_least.0 - most.0);
            gap_across.max((least.1 - other_most.1).max(other_least.1 - most.1)) <= 2
        };
        // Ships that do not fly side by side part by a cell or more in each period.
        let [least, most] = corners(&self.fleet.cells(bodies, 0));
        let longest = self.period * ((most.0 - least.0).max(most.1 - least.1) + 4);
        (-longest..0).rev().all(|time| {
            let areas: Vec<_> = bodies.iter().map(|&body| area(body, time)).collect();
            let are_apart =
                (1..areas.len()).all(|one| areas[..one].iter().all(|&other| !are_near(areas[one], other)));
            are_apart || self.pass_freely(bodies, time, field)
        })
    }

    /// Whether each clashes with the rest at time 0.
    fn all_take_part(&self, bodies: &[Body], field: &mut Field) -> bool {
        bodies.iter().all(|body| {
            let rest: Vec<Body> = bodies.iter().filter(|other| *other != body).copied().collect();
            field.load(&self.fleet.cells(&rest, 0), &self.table);
            self.fleet.views(*body, 0, field).any(|(own, other)| self.table.clash(own, other))
        }) && !self.pass_freely(bodies, 0, field)
    }

    fn start(&self, bodies: &[Body]) -> Cells {
        normalised(self.fleet.cells(bodies, -PERIODS_OF_APPROACH * self.period))
    }

    fn tasks_at_once(&self) -> usize {
        self.at_once.len().div_ceil(COLLISIONS_IN_A_TASK)
    }

    /// The collisions of a task. Those whose third glider comes sooner are in earlier tasks.
    fn starts(&self, task: usize, field: &mut Field) -> Vec<Cells> {
        let Some(late) = task.checked_sub(self.tasks_at_once()) else {
            let chunk = self.at_once.iter().skip(task * COLLISIONS_IN_A_TASK).take(COLLISIONS_IN_A_TASK);
            return chunk.map(|bodies| self.start(bodies)).collect();
        };
        let (delay, pair) = (1 + late / self.pairs.len(), &self.pairs[late % self.pairs.len()]);
        let (mut cells, mut seen, mut thirds) = (self.fleet.cells(pair, 0), FxHashSet::default(), Vec::new());
        for time in 0..=delay as i32 {
            field.load(&cells, &self.table);
            thirds = self.fleet.meeting(field, time, &mut seen, |own, other| self.table.clash(own, other));
            cells = field.next(&self.table);
        }
        let triples = thirds.into_iter().map(|third| [pair[0], pair[1], third]);
        let starts =
            triples.filter(|bodies| self.come_from_afar(bodies, field)).map(|bodies| self.start(&bodies));
        let mut keys = FxHashSet::default();
        starts.filter(|start| keys.insert(self.table.canonical(start))).collect()
    }
}

impl Listing for Collisions {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn scope(&self) -> String {
        let ships = if self.salvo.ship.is_some() { "of these ships" } else { "gliders" };
        let mut scope = match self.salvo.gliders {
            2 => format!("collision of two {ships}"),
            _ => format!(
                "collision of three {ships}, the third joining within {},",
                counted(self.salvo.within, "generation")
            ),
        };
        match &self.wanted {
            Some(wanted) => scope += &format!(" that {}", wanted.scope()),
            None => scope.truncate(scope.trim_end_matches(',').len()),
        }
        scope
    }

    fn tasks(&self) -> usize {
        let delays = if self.salvo.gliders == 2 { 0 } else { self.salvo.within as usize };
        self.tasks_at_once() + delays * self.pairs.len()
    }

    fn run(&self, task: usize, bench: &mut Bench) -> Result<(), Stop> {
        for start in self.starts(task, &mut bench.field) {
            bench.check()?;
            let fate = match &self.wanted {
                Some(wanted) => wanted.fate_if_made(&start, &self.table, bench)?,
                None => Some(bench.fate(&start)?),
            };
            if let Some(fate) = fate {
                bench.keep(start, Some(&fate))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
