//! Catalysts: still lifes that survive a reaction and change it.
//!
//! A `Fleet` gives each place where a still life would first be touched in some generation. The reaction is run on
//! from there with it, and nearly always wrecks it within a few more. If it recovers, the changed reaction is searched
//! in the same way for a second. What is left is tried on the ordinary engine, with and without each catalyst.

mod health;

use lifeworks_analysis::ash::Outcome;
use lifeworks_engine::{Control, Halt, check};
use lifeworks_format::numbers::counted;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Rule;
use rustc_hash::FxHashSet;

use self::health::{CALM, Health};
use crate::listing::field::{Cells, Field, Table, cells_of, corners, pattern_of, small_cells};
use crate::listing::fleet::{Body, Fleet};
use crate::listing::{Bench, Listing, Refusal, Stop};

const WIDEST_REACTION: u32 = 256;
const WIDEST_CATALYST: u32 = 32;
const MOST_GENERATIONS: u32 = 512;

/// Which catalysts are meant.
#[derive(Clone, Debug)]
pub struct Catalysis {
    /// With its corner at (0, 0).
    pub reaction: Pattern,
    /// The still lifes to try.
    pub still_lifes: Vec<Pattern>,
    /// One or two.
    pub catalysts: u32,
    /// Each is first touched before this generation, and must last until it.
    pub generations: u32,
    /// The longest that one may be out of shape.
    pub recovery: u32,
    /// Whether what follows may destroy them.
    pub is_brief: bool,
}

/// The search for catalysts.
pub struct Catalysts {
    rule: Rule,
    table: Table,
    asked: Catalysis,
    fleet: Fleet,
    /// The reaction alone, generation by generation.
    history: Vec<Cells>,
    /// Each place for the first, with the generation in which it is first touched.
    firsts: Vec<(Body, usize)>,
}

/// A generation of the reaction with its catalysts.
#[derive(Clone)]
struct Moment {
    generation: usize,
    cells: Cells,
    catalysts: Vec<(Body, Health)>,
}

impl Catalysts {
    /// The rule must be one that can be searched.
    pub fn new(rule: &Rule, asked: Catalysis, control: &Control) -> Result<Self, Refusal> {
        let unsuitable = |cause: String| Err(Refusal::Unsuitable(cause));
        if !(1..=2).contains(&asked.catalysts) {
            return unsuitable("one or two catalysts can be placed".to_owned());
        }
        if asked.generations.max(asked.recovery) > MOST_GENERATIONS {
            return Err(Refusal::TooLarge(format!(
                "the limit for catalysts is {MOST_GENERATIONS} generations"
            )));
        }
        if asked.reaction.is_empty() {
            return unsuitable("the reaction has no cells".to_owned());
        }
        let too_wide = || format!("the limit for a reaction is {WIDEST_REACTION} cells across");
        let start =
            small_cells(&asked.reaction, WIDEST_REACTION).ok_or_else(|| Refusal::TooLarge(too_wide()))?;
        let (table, mut fleet, mut field) = (Table::new(rule), Fleet::default(), Field::default());
        for (number, still_life) in (1..).zip(&asked.still_lifes) {
            let cells = small_cells(still_life, WIDEST_CATALYST);
            if cells.and_then(|cells| fleet.add(&cells, &table)) != Some((1, false)) {
                return unsuitable(format!(
                    "catalyst {number} is not a still life in {rule}, of at most {WIDEST_CATALYST} cells across"
                ));
            }
        }
        let mut history = vec![start];
        while history.len() < asked.generations as usize {
            check(control)?;
            history.push(field.step(&history[history.len() - 1], &table));
        }
        let mut search = Self { rule: rule.clone(), table, asked, fleet, history, firsts: Vec::new() };
        search.firsts = search.touched(search.history.iter().cloned(), &mut field, &|| check(control))?;
        Ok(search)
    }

    /// Each place that these generations touch, and when they first do. Those touched from the start are left out.
    fn touched<E>(
        &self,
        generations: impl Iterator<Item = Cells>,
        field: &mut Field,
        check: &dyn Fn() -> Result<(), E>,
    ) -> Result<Vec<(Body, usize)>, E> {
        let (mut seen, mut places) = (FxHashSet::default(), Vec::new());
        for (generation, cells) in generations.take(self.asked.generations as usize).enumerate() {
            check()?;
            field.load(&cells, &self.table);
            let bodies = self.fleet.meeting(field, 0, &mut seen, |own, other| self.table.clash(own, other));
            places.extend(bodies.into_iter().filter(|_| generation > 0).map(|body| (body, generation)));
        }
        Ok(places)
    }

    fn with(&self, moment: &Moment, body: Body) -> Moment {
        let mut moment = moment.clone();
        moment.cells.extend(self.fleet.cells(&[body], 0));
        moment.catalysts.push((body, Health::default()));
        moment
    }

    fn is_whole(&self, body: Body, field: &Field) -> bool {
        self.fleet.views(body, 0, field).all(|(own, actual)| own.state == 0 || own == actual)
    }

    /// Runs on until a catalyst is lost or all have lasted long enough, and then gives that moment.
    fn trial(&self, mut moment: Moment, field: &mut Field, mut watch: impl FnMut(&Moment)) -> Option<Moment> {
        let mut have_lasted = [false; 2];
        loop {
            watch(&moment);
            field.load(&moment.cells, &self.table);
            for ((body, health), has_lasted) in moment.catalysts.iter_mut().zip(&mut have_lasted) {
                *health = health.after(self.is_whole(*body, field), self.asked.recovery)?;
                *has_lasted |= health.is_calm() && moment.generation >= self.asked.generations as usize;
            }
            if have_lasted[..moment.catalysts.len()].iter().all(|&has_lasted| has_lasted) {
                return Some(moment);
            }
            moment.cells = field.next(&self.table);
            moment.generation += 1;
        }
    }

    /// Whether a catalyst is in shape for a while, soon after this moment. What a gun fires may disturb it for ever.
    fn recovers(&self, body: Body, pattern: &Pattern, field: &mut Field) -> bool {
        let generations = (self.asked.recovery + 2 * CALM) as i32;
        let [(left, top), (right, bottom)] = corners(&self.fleet.cells(&[body], 0));
        let side = |first: i32, last: i32| (last - first + 3 + 2 * generations) as u32;
        let in_reach =
            Bounds::new(left - generations - 1, top - generations - 1, side(left, right), side(top, bottom));
        let (mut cells, mut health) = (cells_of(&pattern.cropped(&in_reach)), Health::default());
        (0..generations).any(|_| {
            cells = field.step(&cells, &self.table);
            health = health.after(self.is_whole(body, field), u32::MAX).unwrap_or_default();
            health.is_calm()
        })
    }

    fn start_with(&self, bodies: &[Body]) -> Cells {
        [self.history[0].clone(), self.fleet.cells(bodies, 0)].concat()
    }

    /// Whether leaving any one of them out would give more than its absence from `end`, which is of this generation.
    fn each_matters(
        &self,
        bodies: &[Body],
        end: &Pattern,
        generation: u64,
        bench: &Bench,
    ) -> Result<bool, Halt> {
        for body in bodies {
            let others: Vec<Body> = bodies.iter().filter(|other| *other != body).copied().collect();
            let without = bench.after(&self.start_with(&others), generation)?;
            if &without | &pattern_of(&self.fleet.cells(&[*body], 0)) == *end {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Keeps catalysts that have lasted until this moment, if they do all else that is asked.
    fn confirm(&self, last: &Moment, bench: &mut Bench) -> Result<(), Stop> {
        let bodies: Vec<Body> = last.catalysts.iter().map(|catalyst| catalyst.0).collect();
        let (start, generation) = (self.start_with(&bodies), last.generation as u64);
        let end = bench.after(&start, generation)?;
        assert!(end == pattern_of(&last.cells), "the engine must agree with the trial");
        if self.asked.is_brief && !self.each_matters(&bodies, &end, generation, bench)? {
            return Ok(());
        }
        let fate = bench.fate(&start)?;
        if !self.asked.is_brief {
            let generation = generation.max(fate.generation);
            let end = bench.after(&start, generation)?;
            let are_there = matches!(fate.outcome, Outcome::Settles | Outcome::Grows)
                && bodies.iter().all(|&body| self.recovers(body, &end, &mut bench.field));
            if !are_there || !self.each_matters(&bodies, &end, generation, bench)? {
                return Ok(());
            }
        }
        bench.keep(start, Some(&fate))
    }
}

impl Listing for Catalysts {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn scope(&self) -> String {
        let Catalysis { generations, recovery, .. } = self.asked;
        let kinds = counted(self.asked.still_lifes.len(), "still life");
        let end = if self.asked.is_brief { "lasts until then" } else { "is there at the end" };
        let conduct = format!(
            "is first touched before generation {generations}, recovers within {}, {end} and changes the reaction",
            counted(recovery, "generation")
        );
        match self.asked.catalysts {
            1 => format!("catalyst, of the {kinds} tried, that {conduct}"),
            _ => format!(
                "pair of catalysts, of the {kinds} tried, where the first recovers unaided and each {conduct}"
            ),
        }
    }

    fn tasks(&self) -> usize {
        self.firsts.len()
    }

    fn run(&self, task: usize, bench: &mut Bench) -> Result<(), Stop> {
        let (first, touch) = self.firsts[task];
        let alone = Moment { generation: touch, cells: self.history[touch].clone(), catalysts: Vec::new() };
        if self.asked.catalysts == 1 {
            let end = self.trial(self.with(&alone, first), &mut bench.field, |_| {});
            return end.map_or(Ok(()), |last| self.confirm(&last, bench));
        }
        let mut moments = Vec::new();
        let end =
            self.trial(self.with(&alone, first), &mut bench.field, |moment| moments.push(moment.clone()));
        if end.is_none() && !moments.iter().any(|moment| moment.catalysts[0].1.is_calm()) {
            return Ok(());
        }
        let own = self.fleet.cells(&[first], 0);
        let before = self.history[..touch].iter().map(|cells| [cells, &own[..]].concat());
        let generations = before.chain(moments.iter().map(|moment| moment.cells.clone()));
        let seconds = self.touched(generations, &mut Field::default(), &|| bench.check())?;
        for (second, generation) in seconds.into_iter().filter(|place| place.1 >= touch) {
            bench.check()?;
            let both = self.with(&moments[generation - touch], second);
            if let Some(last) = self.trial(both, &mut bench.field, |_| {}) {
                self.confirm(&last, bench)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
