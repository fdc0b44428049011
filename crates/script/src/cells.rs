//! The cells of one universe, under one rule, in whichever form is quickest for what a script does to them.
//!
//! While they are few they are a sorted list, which a search can fill, step, read and empty in a microsecond.
//! Otherwise they are in a [`Layer`], which also does every long run. A layer reads its cells out after each run, so
//! while a script only takes short runs and asks for the population or the bounds, they stay in an engine instead.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeworks::{BigUint, Bounds, Control, Document, Engine, Pattern, Rule, Universe};
use lifeworks_format::read::on_grid;
use lifeworks_layer::{Layer, Poll, Workspace};
use lifeworks_pattern::Builder;
use lifeworks_rule::Parts;

use crate::error::{Result, Stop, fail};
use crate::few::Stepper;
use crate::lists::{Cell, Rect, Room, cells_of, pattern_of};

/// The most cells that are kept as a list.
const FEW: usize = 1024;
/// Up to so many places are quicker to read one by one than to crop.
const SMALL_AREA: i64 = 256;
/// How often a long run looks whether it is to stop.
const STINT: Duration = Duration::from_millis(40);
/// After so many runs with no cell read or written, an engine is worth loading.
const STREAK: u32 = 16;
/// A longer run outweighs the reading out.
const SHORT_RUN: u32 = 256;
/// For short runs of so few cells, trying HashLife costs more than it could gain.
const MOST_FOR_TILES: u32 = 1 << 16;

pub(crate) struct Cells {
    rule: Rule,
    /// No cells under the rule. It is quicker to copy than to make.
    blank: Document,
    /// All the plane that scripts can reach, unless the rule has a bounded grid.
    grid: Rect,
    generation: BigUint,
    /// In reading order, and none in state 0.
    few: Option<Vec<Cell>>,
    /// Made at the first run, and `None` within if the rule has none.
    stepper: Option<Option<Stepper>>,
    layer: Layer,
    /// Whether `few` has changed since the layer did.
    is_layer_behind: bool,
    /// Whether the layer has a past, which would grow with each edit.
    has_run: bool,
    /// Live cells that are yet to be added to the layer's, in a rule of two states.
    added: Option<Builder>,
    /// Runs since a cell was last read or written.
    streak: u32,
    /// If there is one, it has the present cells, and the list and the layer are out of date.
    engine: Option<Universe>,
}

fn grid_of(rule: &Rule) -> Rect {
    let grid = Parts::of(rule).grid;
    let ends = |first: i64, side: Option<u32>| {
        side.map_or((Rect::PLANE.left, Rect::PLANE.right), |side| (first, first + i64::from(side) - 1))
    };
    let ((left, right), (top, bottom)) =
        (ends(grid.corner().0, grid.width), ends(grid.corner().1, grid.height));
    Rect { left, top, right, bottom }
}

fn place(few: &[Cell], x: i64, y: i64) -> std::result::Result<usize, usize> {
    few.binary_search_by_key(&(y, x), |cell| (cell.y, cell.x))
}

impl Cells {
    /// None, at generation 0.
    pub(crate) fn new(rule: Rule, workspace: &Arc<Workspace>) -> Result<Self> {
        let blank = Document::new(Pattern::default(), rule.clone());
        Ok(Self {
            layer: Layer::new(blank.clone(), workspace)?.forward_only(),
            blank,
            grid: grid_of(&rule),
            rule,
            generation: BigUint::ZERO,
            few: Some(Vec::new()),
            stepper: None,
            is_layer_behind: false,
            has_run: false,
            added: None,
            streak: 0,
            engine: None,
        })
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(crate) fn grid(&self) -> Rect {
        self.grid
    }

    pub(crate) fn room(&self) -> Room {
        Room::within(self.workspace().resources().memory)
    }

    pub(crate) fn workspace(&self) -> &Arc<Workspace> {
        self.layer.workspace()
    }

    pub(crate) fn generation(&self) -> &BigUint {
        &self.generation
    }

    pub(crate) fn check_place(&self, x: i64, y: i64) -> Result {
        match self.grid.contains(x, y) {
            true => Ok(()),
            false => fail(format!("the cell ({x}, {y}) is outside the grid of {}", self.rule)),
        }
    }

    pub(crate) fn check_state(&self, state: i64) -> Result<u8> {
        match (0..self.rule.states().into()).contains(&state) {
            true => Ok(state as u8),
            false => fail(format!("the rule {} has no state {state}", self.rule)),
        }
    }

    pub(crate) fn check(&self, cells: &[Cell]) -> Result {
        cells.iter().try_for_each(|cell| {
            self.check_place(cell.x, cell.y)?;
            self.check_state(cell.state.into()).map(drop)
        })
    }

    /// Other cells under this rule, at this generation.
    pub(crate) fn document_of(&self, pattern: Pattern) -> Document {
        self.blank.clone().with_state(pattern, self.generation.clone())
    }

    fn restart_layer(&mut self, pattern: Pattern) -> Result {
        self.layer.restart(self.document_of(pattern))?;
        (self.is_layer_behind, self.has_run) = (false, false);
        Ok(())
    }

    /// The layer, with every change in it.
    fn layer(&mut self) -> Result<&mut Layer> {
        if let Some(few) = self.few.as_ref().filter(|_| self.is_layer_behind) {
            self.restart_layer(pattern_of(few))?;
        }
        if let Some(added) = self.added.take() {
            self.restart_layer(&self.layer.now().pattern | &added.finish())?;
        }
        Ok(&mut self.layer)
    }

    /// Lists the layer's cells, if they are few and near enough.
    fn relist(&mut self) {
        let now = self.layer.now();
        self.few =
            (now.population <= FEW.into()).then(|| cells_of(&now.pattern, Room::within(None)).ok()).flatten();
    }

    /// Ends a streak of runs. It must come before any cell is read or written.
    #[inline]
    fn settle(&mut self) -> Result {
        self.streak = 0;
        self.engine.as_ref().map(Universe::pattern).map_or(Ok(()), |pattern| self.replace(&pattern))
    }

    pub(crate) fn pattern(&mut self) -> Result<Pattern> {
        self.settle()?;
        match &self.few {
            Some(few) if self.is_layer_behind => Ok(pattern_of(few)),
            _ => Ok(self.layer()?.now().pattern.clone()),
        }
    }

    /// Takes other cells, but for any that are off the grid.
    pub(crate) fn replace(&mut self, pattern: &Pattern) -> Result {
        let pattern = on_grid(pattern, &Parts::of(&self.rule).grid);
        if self.is_layer_behind || self.has_run {
            self.restart_layer(pattern)?;
        } else {
            // An edit measures only the nodes that are new.
            self.layer.edit(self.document_of(pattern), None)?;
        }
        (self.added, self.engine, self.streak) = (None, None, 0);
        self.relist();
        Ok(())
    }

    /// Has no cells, at this generation.
    pub(crate) fn empty(&mut self, generation: BigUint) {
        self.few.get_or_insert_default().clear();
        (self.generation, self.is_layer_behind, self.added) = (generation, true, None);
        (self.engine, self.streak) = (None, 0);
    }

    pub(crate) fn set_generation(&mut self, generation: BigUint) -> Result {
        let pattern = self.pattern()?;
        self.empty(generation);
        self.replace(&pattern)
    }

    pub(crate) fn population(&mut self) -> Result<BigUint> {
        match &self.few {
            _ if let Some(engine) = &self.engine => Ok(engine.population().clone()),
            Some(few) => Ok(few.len().into()),
            None => Ok(self.layer()?.now().population.clone()),
        }
    }

    pub(crate) fn is_empty(&mut self) -> Result<bool> {
        match &self.few {
            _ if let Some(engine) = &self.engine => Ok(engine.bounds().is_none()),
            Some(few) => Ok(few.is_empty()),
            None => Ok(self.layer()?.now().pattern.is_empty()),
        }
    }

    pub(crate) fn bounds(&mut self) -> Result<Option<Bounds>> {
        match &self.few {
            _ if let Some(engine) = &self.engine => Ok(engine.bounds().cloned()),
            Some(few) => Ok(Rect::around(few).map(Rect::bounds)),
            None => Ok(self.layer()?.now().bounds.clone()),
        }
    }

    pub(crate) fn rect(&mut self) -> Result<Option<Rect>> {
        match &self.few {
            Some(few) if self.engine.is_none() => Ok(Rect::around(few)),
            _ => self.bounds()?.as_ref().map(Rect::of).transpose(),
        }
    }

    /// In reading order.
    pub(crate) fn inside(&mut self, rect: Rect) -> Result<Vec<Cell>> {
        self.settle()?;
        let Some(few) = &self.few else { return self.inside_layer(rect) };
        let rows = &few[few.partition_point(|cell| cell.y < rect.top)..];
        let rows = &rows[..rows.partition_point(|cell| cell.y <= rect.bottom)];
        let mut inside = Vec::with_capacity(rows.len());
        inside.extend(rows.iter().filter(|cell| rect.contains(cell.x, cell.y)));
        Ok(inside)
    }

    fn inside_layer(&mut self, rect: Rect) -> Result<Vec<Cell>> {
        let room = self.room();
        let layer = self.layer()?;
        if rect.width().saturating_mul(rect.height()) > SMALL_AREA {
            return cells_of(&layer.now().pattern.cropped(&rect.bounds()), room);
        }
        let places = (rect.top..=rect.bottom).flat_map(|y| (rect.left..=rect.right).map(move |x| (x, y)));
        Ok(places
            .map(|(x, y)| Cell { x, y, state: layer.cell(x, y) })
            .filter(|cell| cell.state != 0)
            .collect())
    }

    /// Removes the cells inside a rectangle, or else those outside it.
    pub(crate) fn clear(&mut self, rect: Rect, outside: bool) -> Result {
        self.settle()?;
        if let Some(few) = &mut self.few {
            few.retain(|cell| rect.contains(cell.x, cell.y) == outside);
            self.is_layer_behind = true;
            return Ok(());
        }
        let all = self.pattern()?;
        let inside = all.cropped(&rect.bounds());
        self.replace(&if outside { inside } else { &all - &inside })
    }

    pub(crate) fn get(&mut self, x: i64, y: i64) -> Result<u8> {
        self.settle()?;
        match &self.few {
            Some(few) => Ok(place(few, x, y).map_or(0, |at| few[at].state)),
            None => Ok(self.layer()?.cell(x, y)),
        }
    }

    /// The place and the state have been checked.
    pub(crate) fn set(&mut self, cell: Cell) -> Result {
        self.settle()?;
        if let Some(few) = self.few.as_mut().filter(|few| few.len() < FEW) {
            match (place(few, cell.x, cell.y), cell.state) {
                (Ok(at), 0) => drop(few.remove(at)),
                (Ok(at), _) => few[at] = cell,
                (Err(_), 0) => {}
                (Err(at), _) => few.insert(at, cell),
            }
            self.is_layer_behind = true;
        } else if let Some(added) = self.added.as_mut().filter(|_| cell.state == 1) {
            added.put_cell(cell.x, cell.y, 1);
        } else {
            self.layer()?;
            if self.has_run {
                self.restart_layer(self.layer.now().pattern.clone())?;
            }
            self.few = None;
            self.layer.set_cell(cell.x, cell.y, cell.state)?;
        }
        Ok(())
    }

    /// Sets those of the cells that are not in state 0. They have been checked.
    pub(crate) fn add(&mut self, cells: &[Cell]) -> Result {
        self.settle()?;
        if cells.len() > FEW && self.rule.states() == 2 && self.added.is_none() {
            self.layer()?;
            (self.few, self.added) = (None, Some(Builder::default()));
        }
        cells.iter().filter(|cell| cell.state != 0).try_for_each(|&cell| self.set(cell))
    }

    /// Goes on with a streak of short runs, for one stint at most. Gives the generations that are left to do.
    fn run_in_streak(&mut self, generations: &BigUint) -> Result<BigUint> {
        self.streak = if *generations <= SHORT_RUN.into() { self.streak.saturating_add(1) } else { 0 };
        if self.streak == STREAK && self.engine.is_none() {
            let (pattern, mut resources) = (self.pattern()?, self.workspace().resources());
            if resources.engine == Engine::Auto && pattern.population() <= MOST_FOR_TILES.into() {
                resources = resources.engine(Engine::Tiles);
            }
            let builder = Universe::builder(pattern, self.rule.clone()).generation(self.generation.clone());
            self.engine = builder.resources(resources).build().ok();
            // The list and the layer will be at an earlier generation.
            self.is_layer_behind = true;
        }
        let Some(engine) = &mut self.engine else { return Ok(generations.clone()) };
        let target = &self.generation + generations;
        // The layer takes over from whatever stops it, and tells of any trouble.
        let outcome =
            engine.advance_with(generations.clone(), &Control::new().with_deadline(Instant::now() + STINT));
        self.generation.clone_from(engine.generation());
        if outcome.is_err() {
            self.settle()?;
        }
        Ok(target - &self.generation)
    }

    /// If `is_stopped` says so on the way, it stays at the generation that it has reached.
    pub(crate) fn run(&mut self, generations: &BigUint, is_stopped: &mut dyn FnMut() -> bool) -> Result {
        let (generations, mut done) = (&self.run_in_streak(generations)?, 0);
        if *generations == BigUint::ZERO {
            return Ok(());
        }
        if let (Some(few), Ok(wanted)) = (&mut self.few, u64::try_from(generations))
            && let Some(stepper) = self.stepper.get_or_insert_with(|| Stepper::new(&self.rule))
        {
            done = stepper.advance(few, wanted, self.generation.bit(0));
            self.generation += done;
            self.is_layer_behind |= done > 0;
            if done == wanted {
                return Ok(());
            }
        }
        let target = &self.generation + generations - done;
        let layer = self.layer()?;
        layer.go_to(target.clone(), None)?;
        while layer.poll(STINT) == Poll::Busy {
            if is_stopped() {
                layer.stop();
            }
        }
        (self.generation, self.has_run) = (self.layer.generation().clone(), true);
        self.relist();
        match self.layer.trouble() {
            Some(trouble) => Err(Stop::Limit(trouble.to_string())),
            None if self.generation < target => Err(Stop::Abort),
            None => Ok(()),
        }
    }
}
