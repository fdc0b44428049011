//! Filling an [`Identity`] in from a verdict: names, codes, counts and figures.

mod growing;
mod naming;

use std::cmp::Reverse;

use lifeworks_engine::Halt;
use lifeworks_format::Document;
use lifeworks_pattern::Bounds;
use lifeworks_rule::grid::Joins;
use lifeworks_rule::{Isometry, Parts, isometries};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

pub(crate) use self::naming::chief_name;
use crate::cells::{Cells, MAX_CELLS};
use crate::emission::Emission;
use crate::geometry::Rectangle;
use crate::identity::{Certainty, Identity, Kind, Object, Sighting};
use crate::inquiry::{Finding, Outcome};
use crate::lab::{Lab, Moment};
use crate::names::{MAX_NAMED_CELLS, Names, Part, Recogniser};
use crate::orbit::{Orbit, Placed};
use crate::separation::{Pieces, objects, pieces};
use crate::settling::settled;
use crate::{Speed, apgcode, statistics};

/// The longest period of an object in a scene.
const SCENE_PERIOD: u64 = 320;

pub(crate) struct Details {
    pub(crate) identity: Identity,
    pub(crate) emission: Option<Emission>,
    pub(crate) lab: Lab,
    recogniser: Recogniser,
    isometries: Vec<Isometry>,
    pub(crate) start: Moment,
    /// The generation at time 0, and how far the pattern was moved.
    epoch: BigUint,
    homeward: (BigInt, BigInt),
}

pub(crate) fn kind_of(period: &BigUint, moves: bool) -> Kind {
    match moves {
        true => Kind::Spaceship,
        false if period.is_one() => Kind::StillLife,
        false => Kind::Oscillator,
    }
}

impl Details {
    pub(crate) fn new(
        document: &Document,
        start: Moment,
        homeward: (BigInt, BigInt),
        lab: Lab,
        names: &Names,
    ) -> Self {
        Self {
            identity: Identity::default(),
            isometries: isometries(&lab.on_plane),
            epoch: document.generation() - start.time,
            emission: None,
            recogniser: Recogniser::new(&lab.rule, names.clone()),
            start,
            homeward,
            lab,
        }
    }

    /// The verdict comes first, so that running out of time or memory costs only details.
    pub(crate) fn of(mut self, outcome: Outcome) -> Self {
        self.identity.generations_watched = outcome.generations_watched;
        self.identity.cut_short.extend(outcome.halt.map(|halt| ("search", halt)));
        let has_scene = self.start.pattern.population() <= MAX_NAMED_CELLS.into();
        if let Some(cells) = has_scene.then(|| Cells::of(&self.start.pattern)).flatten()
            && self.has_room(&cells)
        {
            self.identity.set_names(&self.recogniser.of_start(&cells, self.start.time));
        }
        let mut scene = None;
        match outcome.finding {
            _ if self.start.pattern.is_empty() => {
                (self.identity.kind, self.identity.certainty) = (Kind::Empty, Certainty::Proved)
            }
            Finding::Periodic { from, period, displacement, groups } if from.time == self.start.time => {
                self.identity.certainty = Certainty::Proved;
                self.identity.kind = kind_of(&period, !displacement.0.is_zero() || !displacement.1.is_zero());
                self.set_motion(period.clone(), displacement);
                self.describe_whole();
                let at_start = groups.is_none() && !self.lab.is_bounded();
                let periodic = self.count_objects(|this| this.objects_of(&from, &period, groups));
                scene =
                    periodic.filter(|_| at_start).map(|periodic| Pieces { periodic, ..Pieces::default() });
            }
            Finding::Periodic { from, period, groups, .. } => {
                self.set_end(&from);
                self.count_objects(|this| this.objects_of(&from, &period, groups));
            }
            Finding::Settled { from, groups } => {
                self.set_end(&from);
                self.count_objects(|this| objects(&groups, &mut this.lab));
            }
            Finding::Emits(emission, trail) => {
                self.describe_growth(&emission, &trail);
                self.emission = Some(emission);
            }
            Finding::Grows(growth) => {
                (self.identity.kind, self.identity.growth) = (Kind::Grows, Some(growth))
            }
            Finding::Unknown => {}
        }
        if self.identity.name.is_none() {
            self.name_by_descent();
        }
        if has_scene {
            self.identity.scene = self.attempt(&["scene"], |this| this.scene(scene)).unwrap_or_default();
        }
        self
    }

    /// Whether cells are too few across to meet themselves round a joined edge, which would make them something else.
    fn has_room(&self, cells: &Cells) -> bool {
        let (grid, (width, height)) =
            (Parts::of(&self.lab.rule).grid, cells.rectangle().map_or((0, 0), Rectangle::size));
        let fits = |size: u64, side: Option<u32>| {
            side.is_none_or(|side| size + self.lab.gap() as u64 <= side.into())
        };
        grid.joins == Joins::Plane || fits(width, grid.width) && fits(height, grid.height)
    }

    /// Works out what some fields need, or else notes that they are left empty, and why.
    fn attempt<T>(
        &mut self,
        fields: &[&'static str],
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Option<T> {
        let note = |halt| fields.iter().map(move |&field| (field, halt));
        work(self).inspect_err(|&halt| self.identity.cut_short.extend(note(halt))).ok()
    }

    fn count_objects(
        &mut self,
        find: impl FnOnce(&mut Self) -> Result<Vec<Placed>, Halt>,
    ) -> Option<Vec<Placed>> {
        self.attempt(&["objects"], |this| {
            let found = find(this)?;
            this.identity.objects = this.census(&found, &[])?;
            Ok(found)
        })
    }

    /// `known` is the start's pieces, if it has been taken apart already.
    fn scene(&mut self, known: Option<Pieces>) -> Result<Vec<Sighting>, Halt> {
        let Some(cells) = self.lab.cells(&self.start.pattern)? else { return Ok(Vec::new()) };
        let named = |part: Part| {
            (Object { kind: part.kind, apgcode: None, name: chief_name(&[part.record]) }, part.cells)
        };
        let parts: Vec<_> =
            self.recogniser.parts(&cells, self.start.time, &mut self.lab)?.into_iter().map(named).collect();
        let rest = cells.without(&parts.iter().flat_map(|(_, cells)| cells.iter().copied()).collect());
        let pieces = known
            .filter(|_| parts.is_empty())
            .map_or_else(|| self.pieces_on_grid(&rest, self.start.time), Ok)?;
        self.sightings(parts, pieces)
    }

    fn set_motion(&mut self, period: BigUint, displacement: (BigInt, BigInt)) {
        self.identity.speed = Speed::new(&displacement, &period, &self.lab.rule);
        (self.identity.period, self.identity.displacement) = (Some(period), Some(displacement));
    }

    fn set_end(&mut self, from: &Moment) {
        self.identity.kind = if from.pattern.is_empty() { Kind::Dies } else { Kind::Settles };
        self.identity.certainty = Certainty::Proved;
        self.identity.already_settled = from.time == self.start.time && !(&self.epoch + from.time).is_zero();
        (self.identity.lifespan, self.identity.final_population) =
            (Some(&self.epoch + from.time), Some(from.pattern.population()));
    }

    /// The period as a number of phases, if they are few enough to list.
    fn listable(moment: &Moment, period: &BigUint) -> Option<u64> {
        period.to_u64().filter(|_| moment.pattern.population() * period <= MAX_CELLS.into())
    }

    /// The name, the code and the figures of a pattern that is periodic from the start.
    fn describe_whole(&mut self) {
        let whole = self.attempt(&["apgcode", "statistics"], |this| this.whole_orbit());
        let Some((orbit, works_anywhere)) = whole.flatten() else { return };
        if works_anywhere {
            self.identity.set_names(&self.recogniser.of_orbit(&orbit));
            self.identity.apgcode = self
                .attempt(&["apgcode"], |this| apgcode::of_orbit(&orbit, &this.isometries, &this.lab))
                .flatten();
        }
        self.identity.statistics =
            self.attempt(&["statistics"], |this| statistics::of_orbit(&orbit, &this.isometries, &this.lab));
        if let Some(statistics) = self.identity.statistics.as_mut().filter(|_| !works_anywhere) {
            (statistics.totalistic_rules, statistics.isotropic_rules) = (None, None);
        }
    }

    /// All its phases, unless they are too many to list, and whether they are the same on the unbounded plane.
    fn whole_orbit(&self) -> Result<Option<(Orbit, bool)>, Halt> {
        let Identity { period: Some(period), displacement: Some((dx, dy)), .. } = &self.identity else {
            return Ok(None);
        };
        let (Some(count), Some(dx), Some(dy)) =
            (Self::listable(&self.start, period), dx.to_i64(), dy.to_i64())
        else {
            return Ok(None);
        };
        // A ship must not be cut in two by the seam of a torus.
        let is_on_torus = matches!(Parts::of(&self.lab.rule).grid.joins, Joins::Torus { .. });
        let universe = match is_on_torus && (dx, dy) != (0, 0) {
            true => self.lab.tiles(&self.start),
            false => self.lab.universe(&self.start),
        };
        let Some(phases) = self.lab.phases(universe, count)? else { return Ok(None) };
        let orbit =
            Orbit::new(phases, (dx, dy), self.lab.transition().alternates() && self.start.time % 2 == 1);
        // On a bounded grid it may owe its life to the edges. Then it is nothing that a code or a range describes.
        let mut is_alike = true;
        let compare = |time, phase| {
            is_alike &= phase == orbit.at(time as i64);
            Ok(())
        };
        let works_anywhere = !self.lab.is_bounded()
            || self.lab.each_phase(self.lab.tiles(&self.start), count + 1, compare)? && is_alike;
        Ok(Some((orbit, works_anywhere)))
    }

    /// The separate objects of something periodic.
    fn objects_of(
        &mut self,
        moment: &Moment,
        period: &BigUint,
        groups: Option<Vec<Placed>>,
    ) -> Result<Vec<Placed>, Halt> {
        let window = Self::listable(moment, period).filter(|_| groups.is_none() && !self.lab.is_bounded());
        // Each is found a whole period later, and so has only to be moved back.
        let back = |group: &Placed, window: u64| {
            let ((dx, dy), laps) = (group.orbit.displacement, (window / group.orbit.period()) as i64);
            group.moved((-laps * dx, -laps * dy))
        };
        let found = window.map(|window| {
            Ok(settled(moment, window, &mut self.lab)?
                .map(|groups| groups.iter().map(|group| back(group, window)).collect()))
        });
        match found.unwrap_or(Ok(groups))? {
            Some(groups) => objects(&groups, &mut self.lab),
            None => {
                let cells = self.lab.cells(&moment.pattern)?.unwrap_or_default();
                let pieces = self.pieces_on_grid(&cells, moment.time)?;
                // Parts of a machine that is too large to follow are not what it is made of.
                Ok(if self.lab.is_bounded() || pieces.active().is_empty() {
                    pieces.periodic
                } else {
                    Vec::new()
                })
            }
        }
    }

    /// What reaches across a joined edge is not what it seems on either side, and is left unnamed.
    fn pieces_on_grid(&mut self, cells: &Cells, time: u64) -> Result<Pieces, Halt> {
        let (mut found, grid) =
            (pieces(cells, time, SCENE_PERIOD, &mut self.lab)?, Parts::of(&self.lab.rule).grid);
        if grid.joins == Joins::Plane {
            return Ok(found);
        }
        let ((left, top), gap) = (grid.corner(), self.lab.gap());
        let sees_across = |piece: &Cells| {
            let around = |(x, y): (i64, i64)| {
                (-gap..=gap).flat_map(move |dy| (-gap..=gap).map(move |dx| (x + dx - left, y + dy - top)))
            };
            let is_inside = |area: Rectangle| {
                grid.contains(area.first.0, area.first.1) && grid.contains(area.last.0, area.last.1)
            };
            let mut beyond = piece
                .iter()
                .take_while(|_| self.lab.check().is_ok())
                .flat_map(|cell| around(cell.at()))
                .filter(|&(x, y)| !grid.contains(x, y));
            piece.rectangle().is_some_and(|area| !is_inside(area.moved((-left, -top)).widened(gap)))
                && beyond.any(|(x, y)| {
                    grid.resolve(x, y).is_some_and(|(x, y)| cells.find((x + left, y + top)).is_some())
                })
        };
        found.changing.extend(
            found.periodic.extract_if(.., |object| sees_across(&object.at(0))).map(|object| object.at(0)),
        );
        found.changing.extend(found.dying.extract_if(.., |piece| sees_across(piece)));
        // The search above gives up when the time is over, and its answer is then of no use.
        self.lab.check().map(|()| found)
    }

    fn object<'a>(&self, orbit: &'a Orbit) -> Result<&'a Object, Halt> {
        let code = apgcode::or_oversized(orbit, &self.isometries, &self.lab)?;
        Ok(orbit.object.get_or_init(|| Object {
            kind: kind_of(&orbit.period().into(), orbit.moves()),
            apgcode: Some(code.to_string()),
            name: chief_name(&self.recogniser.of_orbit(orbit)),
        }))
    }

    /// How many more of each object there are in `found` than in `less`.
    fn census(&self, found: &[Placed], less: &[Placed]) -> Result<Vec<(Object, u64)>, Halt> {
        let mut counts: FxHashMap<&Object, i64> = FxHashMap::default();
        for (objects, change) in [(found, 1), (less, -1)] {
            for placed in objects {
                *counts.entry(self.object(&placed.orbit)?).or_default() += change;
            }
        }
        let mut counts: Vec<_> = counts
            .into_iter()
            .filter(|count| count.1 > 0)
            .map(|(object, count)| (object.clone(), count as u64))
            .collect();
        counts
            .sort_by_key(|(object, count)| (Reverse(*count), object.name.is_none(), object.apgcode.clone()));
        Ok(counts)
    }

    fn sightings(&self, parts: Vec<(Object, Cells)>, scene: Pieces) -> Result<Vec<Sighting>, Halt> {
        let mut all = parts;
        for placed in &scene.periodic {
            all.push((self.object(&placed.orbit)?.clone(), placed.at(0)));
        }
        for (kind, pieces) in [(Kind::Dies, scene.dying), (Kind::Unknown, scene.changing)] {
            for cells in pieces {
                self.lab.check()?;
                let name = chief_name(&self.recogniser.of_start(&cells, self.start.time));
                all.push((Object { kind, apgcode: None, name }, cells));
            }
        }
        all.sort_by_key(|(_, cells)| cells.first().copied());
        let sighting = |(object, cells): (Object, Cells)| {
            let (area, (width, height)) = cells.rectangle().map(|area| (area, area.size()))?;
            let bounds =
                Bounds::new(area.first.0 - &self.homeward.0, area.first.1 - &self.homeward.1, width, height);
            Some(Sighting { object, bounds, population: cells.len() as u64 })
        };
        Ok(all.into_iter().filter_map(sighting).collect())
    }
}
