//! The tile engine on a plane or torus. While most of the grid is changing, it is quicker to sweep all of
//! it than to keep track of tiles, so the cells move between the two forms as the activity changes.

mod dense;

use std::time::Duration;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, LEAF_SIDE, Pattern};
use num_bigint::BigUint;

use self::dense::Dense;
use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::tiles::Tiles;

/// A sweep costs about a third of what visiting every tile does. The gap keeps the cells from going to and fro.
const SWEEP_ABOVE: f64 = 0.5;
/// Moving the cells costs about as much as this many generations.
const WORTH_MOVING: u32 = 1024;

/// When to leave a form.
#[derive(Clone, Copy)]
struct Review {
    interval: Duration,
    /// The activity under which a sweep gives way to tiles.
    tiles_below: f64,
    /// How many generations must have passed in the form, and be left to do.
    generations: u32,
}

const USUAL: Review =
    Review { interval: Duration::from_millis(25), tiles_below: 0.2, generations: WORTH_MOVING };
/// For a sweep under a rule whose tiles skip quiet rows. It is looked up, so a generation is eight times as dear.
const LOOKED_UP: Review =
    Review { interval: Duration::from_millis(8), tiles_below: 0.35, generations: WORTH_MOVING / 8 };

struct Bounded {
    setting: Setting,
    cells: f64,
    form: Form,
    /// Generations since the cells last moved.
    settled_for: BigUint,
    /// How many generations must pass in tiles, and be left to do, before the cells go back to a sweep.
    patience: u32,
}

enum Form {
    Dense(Box<Dense>),
    Tiles(Box<Tiles>),
}

/// The tile engine, with the dense form where the rule and the grid allow it.
pub(crate) fn load_tiles(
    pattern: &Pattern,
    setting: Setting,
    deadline: Deadline,
) -> Result<Box<dyn Running>, Halt> {
    if dense::kernel_for(&setting).is_none() {
        return Ok(Box::new(Tiles::load(pattern, setting, deadline)?));
    }
    let grid = setting.rule().grid;
    let cells = f64::from(grid.width.unwrap_or(0)) * f64::from(grid.height.unwrap_or(0));
    let covered = f64::from(Frame::of(pattern).leaf_count()) * (LEAF_SIDE * LEAF_SIDE) as f64;
    let form = Form::load(pattern, &setting, covered > SWEEP_ABOVE * cells, deadline)?;
    Ok(Box::new(Bounded { setting, cells, form, settled_for: BigUint::ZERO, patience: WORTH_MOVING }))
}

impl Form {
    fn load(pattern: &Pattern, setting: &Setting, dense: bool, deadline: Deadline) -> Result<Self, Halt> {
        let setting = setting.clone();
        Ok(if dense {
            Self::Dense(Box::new(Dense::load(pattern, setting, deadline)?))
        } else {
            Self::Tiles(Box::new(Tiles::load(pattern, setting, deadline)?))
        })
    }

    fn running(&self) -> &dyn Running {
        match self {
            Self::Dense(dense) => &**dense,
            Self::Tiles(tiles) => &**tiles,
        }
    }
}

impl Bounded {
    /// Whether it sweeps rows that the tiles would skip.
    fn sweeps_quiet_rows(&self) -> bool {
        matches!(self.form, Form::Dense(_)) && self.setting.kernel.skips_quiet_rows()
    }

    fn change_form(&mut self, deadline: Deadline) -> Result<(), Halt> {
        self.settled_for = BigUint::ZERO;
        if self.sweeps_quiet_rows() {
            // Tiles may all be awake and yet mostly quiet. Only a sweep can tell, so it is tried ever more rarely.
            self.patience = self.patience.saturating_mul(4);
        }
        self.form =
            Form::load(&self.snapshot(), &self.setting, matches!(self.form, Form::Tiles(_)), deadline)?;
        Ok(())
    }
}

impl Running for Bounded {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        loop {
            let review = if self.sweeps_quiet_rows() {
                LOOKED_UP
            } else {
                Review { generations: self.patience, ..USUAL }
            };
            let interval = if self.setting.is_restless { Duration::ZERO } else { review.interval };
            let (before, stint) = (remaining.clone(), deadline.at_most(interval));
            let (outcome, is_wrong_form) = match &mut self.form {
                Form::Dense(dense) => {
                    (dense.advance(remaining, stint), dense.activity() < review.tiles_below)
                }
                Form::Tiles(tiles) => {
                    (tiles.advance(remaining, stint), tiles.awake_cells() > SWEEP_ABOVE * self.cells)
                }
            };
            let done = before - &*remaining;
            self.setting.odd_generation ^= done.bit(0);
            self.settled_for += done;
            let is_worth_moving = self.settled_for.clone().min(remaining.clone()) > review.generations.into();
            match outcome {
                Err(Halt::Deadline) if is_wrong_form && is_worth_moving || self.setting.is_restless => {
                    // Where the other form does not fit, this one will do.
                    _ = self.change_form(deadline);
                }
                Err(Halt::Deadline) => {}
                Err(Halt::OutOfMemory) => self.change_form(deadline)?,
                _ => return outcome,
            }
            deadline.check()?;
        }
    }

    fn snapshot(&self) -> Pattern {
        self.form.running().snapshot()
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        self.form.running().summary()
    }
}
