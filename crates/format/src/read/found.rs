//! What a format's reader found, and the steps that all formats share: the rule, the place and the fit.

use lifeworks_pattern::{Bounds, Pattern, states};
use lifeworks_rule::grid::{Grid, Joins};
use lifeworks_rule::peers::Tiling;
use lifeworks_rule::{
    Parts, Rule, RuleFiles, parse_with, rule_file_has_transitions, rule_file_name, spelling_note,
};
use num_bigint::{BigInt, BigUint};

use super::error::printable;
use super::{Options, ReadError, Reading, viewer_script};
use crate::document::About;
use crate::stamp::Stamp;
use crate::{Document, limits};

pub(super) const NO_CELLS: &str = "it holds no cells, and may be truncated";

#[derive(Default)]
pub(super) struct Found {
    pub(super) cells: Pattern,
    pub(super) place: Place,
    /// The rule's text, and its line.
    pub(super) rule: Option<(String, usize)>,
    pub(super) generation: BigUint,
    /// The number of live cells that a stamp gives.
    pub(super) stated_population: Option<BigUint>,
    pub(super) about: About,
    pub(super) notes: Vec<String>,
    /// The first line with a cell in the highest state, where the format has lines.
    pub(super) highest_state_line: Option<usize>,
    pub(super) bare_grid: Option<(u64, u64)>,
    /// The width and height in an RLE header, unless either is 0.
    pub(super) stated_size: Option<(u64, u64)>,
    /// Whether a state that the rule lacks is only the colour of a live cell.
    pub(super) extra_states_are_colours: bool,
    /// For RLE, whose comments may hold a LifeViewer script: the width and height of the runs.
    pub(super) size_of_runs: Option<(u64, u64)>,
}

/// Where the cells' own (0, 0) goes.
pub(super) enum Place {
    At(BigInt, BigInt),
    /// At (0, 0) on an unbounded grid. On a bounded one, a rectangle of this size is centred if it fits, as
    /// nearly as keeps its tiles facing the same way.
    Loose(u64, u64),
    /// The same for random cells, whose tiles may face any way.
    Centred(u64, u64),
}

impl Default for Place {
    fn default() -> Self {
        Self::At(BigInt::ZERO, BigInt::ZERO)
    }
}

/// Refuses a list of cells that has grown past the limit.
pub(super) fn check_size(blocks: u64) -> Result<(), String> {
    if blocks > limits::BLOCKS {
        return Err(format!(
            "the cells cover more than the limit of {} blocks; macrocell holds patterns of any size",
            limits::BLOCKS
        ));
    }
    Ok(())
}

/// The index of the pattern to take out of `count`, with a note if the user has not chosen.
pub(super) fn choose(count: usize, options: &Options, notes: &mut Vec<String>) -> Result<usize, ReadError> {
    match options.pick.map(|pick| pick.get()) {
        Some(pick) if pick > count => {
            Err(ReadError::new(format!("there is no pattern {pick} to pick: it holds only {count}")))
        }
        Some(pick) => Ok(pick - 1),
        None => {
            notes.extend((count > 1).then(|| {
                format!("it holds {count} patterns; this is the first, and --pick N takes another")
            }));
            Ok(0)
        }
    }
}

impl Found {
    /// For a format that holds exactly one pattern.
    pub(super) fn only_one(mut self, options: &Options) -> Result<Self, ReadError> {
        choose(1, options, &mut self.notes)?;
        Ok(self)
    }

    pub(super) fn apply(&mut self, stamp: Stamp, line: usize) {
        if let Some((x, y)) = stamp.position {
            self.place = Place::At(x, y);
        }
        if let Some(generation) = stamp.generation {
            self.generation = generation;
        }
        if let Some(rule) = stamp.rule {
            self.rule = Some((rule, line));
        }
        self.stated_population = stamp.population;
    }

    /// For a format that has no mark at its end: notes any sign that some of the file is missing.
    pub(super) fn checked_for_truncation(mut self) -> Self {
        let population = self.cells.population();
        match &self.stated_population {
            Some(stated) if *stated != population => self.notes.push(format!(
                "it was saved with a population of {stated} but now has {population}, so it was edited or is truncated"
            )),
            None if self.cells.is_empty() => self.notes.push(NO_CELLS.to_owned()),
            _ => {}
        }
        self
    }

    pub(super) fn settle(mut self, options: &Options) -> Result<Reading, ReadError> {
        let rule = self.rule(options)?;
        // The file that the user gave has taken its place, so it must not travel on.
        self.about
            .rule_file
            .take_if(|file| rule_file_name(file).is_some_and(|name| options.rule_files.is_given(name)));
        let spelling = options.rule.or(self.rule.as_ref().map(|(text, _)| text.as_str()));
        self.notes.extend(spelling.and_then(|text| spelling_note(text, &rule)));
        let is_extra = |state: u8| u16::from(state) >= rule.states();
        if self.extra_states_are_colours && is_extra(self.cells.highest_state()) {
            self.cells = states::changed(&self.cells, |state| if is_extra(state) { 1 } else { state });
            self.notes
                .push("cells in colours that the rule does not have are taken to be in state 1".to_owned());
        }
        let state = self.cells.highest_state();
        if is_extra(state) {
            let hint = if self.rule.is_none() && options.rule.is_none() {
                "; the file names no rule, so give one with --rule"
            } else {
                ""
            };
            let cause = format!(
                "a cell is in state {state}, but the rule {rule} has only states 0 to {}{hint}",
                rule.states() - 1
            );
            return Err(self
                .highest_state_line
                .map_or_else(|| ReadError::new(&cause), |line| ReadError::on_line(line, &cause)));
        }
        let grid = Parts::of(&rule).grid;
        let placed = if options.rule_after_placing {
            // A file's own rule need not be known, when another is given.
            self.placed(&self.rule(&Options { rule: None, ..*options }).unwrap_or_default(), &rule)?
        } else {
            self.placed(&rule, &rule)?
        };
        let pattern = on_grid(&placed, &grid);
        let lost = placed.population() - pattern.population();
        if lost != BigUint::ZERO {
            let cells = if lost == 1u8.into() { "cell does" } else { "cells do" };
            self.notes.push(format!("{lost} {cells} not fit on the grid {grid}, and will be left out"));
        }
        let notes = self.notes.iter().map(|note| printable(note)).collect();
        let document = Document { pattern, rule, generation: self.generation, about: self.about };
        let (left, top) = self.place.corner(&document.rule);
        let size = self.stated_size.or(self.bare_grid);
        let stated_area = size.map(|(width, height)| Bounds::new(left, top, width, height));
        Ok(Reading {
            document,
            notes,
            bare_grid: self.bare_grid,
            stated_area,
            size_of_runs: self.size_of_runs,
        })
    }

    /// The cells where they lie under the rule `placing`, with those that a script adds.
    fn placed(&mut self, placing: &Rule, rule: &Rule) -> Result<Pattern, ReadError> {
        let (x, y) = self.place.corner(placing);
        let tiles_note = Tiling::of(placing)
            .filter(|tiling| tiling.files_start_upright && matches!(self.place, Place::Loose(..)))
            .and_then(|tiling| tiling.lifeviewer_note(x.bit(0), y.bit(0)));
        let mut pattern = self.cells.translated(x, y);
        if let Some(size) = self.size_of_runs {
            // On a torus a move makes no difference.
            let has_edges = Parts::of(placing).grid.joins == Joins::Plane;
            self.notes.extend(tiles_note.filter(|_| has_edges).map(str::to_owned));
            let origin = viewer_script::origin(placing, size);
            let (comments, transition) = (&mut self.about.comments, Parts::of(rule).transition);
            let notes = viewer_script::paste(&mut pattern, comments, origin, transition, &self.generation);
            self.notes.extend(notes.map_err(ReadError::new)?);
        }
        Ok(pattern)
    }

    pub(super) fn rule(&self, options: &Options) -> Result<Rule, ReadError> {
        let files = WithEmbedded { text: self.about.rule_file.as_deref(), outside: options.rule_files };
        match (options.rule, &self.rule) {
            (Some(text), _) => {
                parse_with(text, &files).map_err(|error| ReadError::in_options(error.to_string()))
            }
            (_, Some((text, line))) => {
                parse_with(text, &files).map_err(|error| ReadError::on_line(*line, error.to_string()))
            }
            _ => Ok(Rule::default()),
        }
    }
}

impl Place {
    /// For cells that state no size: the rectangle from (0, 0) that holds them.
    pub(super) fn around(cells: &Pattern) -> Self {
        let size = cells
            .bounds()
            .and_then(|bounds| Some((bounds.right().try_into().ok()?, bounds.bottom().try_into().ok()?)));
        size.map_or_else(Self::default, |(width, height)| Self::Loose(width, height))
    }

    fn corner(&self, rule: &Rule) -> (BigInt, BigInt) {
        let (width, height) = match *self {
            Self::At(ref x, ref y) => return (x.clone(), y.clone()),
            Self::Loose(width, height) | Self::Centred(width, height) => (width, height),
        };
        let grid = Parts::of(rule).grid;
        let (grid_left, grid_top) = grid.corner();
        let fits = |size: u64, side: Option<u32>| size > 0 && side.is_none_or(|side| size <= side.into());
        let is_centred = grid.is_bounded() && fits(width, grid.width) && fits(height, grid.height);
        let centred = (-((width / 2) as i64), -((height / 2) as i64));
        let (left, top) = if is_centred { centred } else { (grid_left, grid_top) };
        let tiling =
            Tiling::of(rule).filter(|tiling| tiling.files_start_upright && matches!(self, Self::Loose(..)));
        let Some(tiling) = tiling else { return (left.into(), top.into()) };

        // LifeViewer moves right and down to even x and y. It drops what then sticks out, and we look further.
        let (even_left, even_top) = (left + (left & 1), top + (top & 1));
        let holds = |first: i64, size: u64, side: Option<u32>| {
            let room = |side: u32| i128::from(side) - i128::from(first) - i128::from(side / 2);
            side.is_none_or(|side| first >= -i64::from(side / 2) && i128::from(size) <= room(side))
        };
        let nearby = (0..3).flat_map(|up| (0..3).map(move |back| (even_left - back, even_top - up)));
        let (left, top) = nearby
            .filter(|&(x, y)| tiling.is_upright(x % 2 != 0, y % 2 != 0))
            .find(|&(x, y)| holds(x, width, grid.width) && holds(y, height, grid.height))
            .unwrap_or((left, top));
        (left.into(), top.into())
    }
}

/// The cells that lie on the grid.
pub fn on_grid(pattern: &Pattern, grid: &Grid) -> Pattern {
    let Some(bounds) = grid.is_bounded().then(|| pattern.bounds()).flatten() else { return pattern.clone() };
    let extent = |side: Option<u32>, first: i64, start: &BigInt, length: &BigUint| {
        side.map_or_else(|| (start.clone(), length.clone()), |side| (first.into(), side.into()))
    };
    let (left, width) = extent(grid.width, grid.corner().0, bounds.left(), bounds.width());
    let (top, height) = extent(grid.height, grid.corner().1, bounds.top(), bounds.height());
    pattern.cropped(&Bounds::new(left, top, width, height))
}

/// A rule file that came with the pattern wins over all others of its name, except one that the user gave.
struct WithEmbedded<'a> {
    text: Option<&'a str>,
    outside: &'a dyn RuleFiles,
}

impl RuleFiles for WithEmbedded<'_> {
    fn own(&self, name: &str) -> Result<Option<String>, String> {
        match self.text.filter(|text| rule_file_name(text) == Some(name) && !self.is_given(name)) {
            Some(text) if rule_file_has_transitions(text) => Ok(Some(text.to_owned())),
            Some(colours) => Ok(self.outside.own(name)?.or_else(|| Some(colours.to_owned()))),
            None => self.outside.own(name),
        }
    }

    fn is_given(&self, name: &str) -> bool {
        self.outside.is_given(name)
    }

    fn installed(&self, name: &str) -> Result<Option<String>, String> {
        self.outside.installed(name)
    }
}
