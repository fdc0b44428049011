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
const TILES_BELOW: f64 = 0.2;
/// Moving the cells costs about as much as this many generations.
const WORTH_MOVING: u32 = 1024;
const REVIEW_INTERVAL: Duration = Duration::from_millis(25);

struct Bounded {
    setting: Setting,
    cells: f64,
    form: Form,
    /// Generations since the cells last moved.
    settled_for: BigUint,
}

enum Form {
    Dense(Dense),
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
    Ok(Box::new(Bounded { setting, cells, form, settled_for: BigUint::ZERO }))
}

impl Form {
    fn load(pattern: &Pattern, setting: &Setting, dense: bool, deadline: Deadline) -> Result<Self, Halt> {
        let setting = setting.clone();
        Ok(if dense {
            Self::Dense(Dense::load(pattern, setting, deadline)?)
        } else {
            Self::Tiles(Box::new(Tiles::load(pattern, setting, deadline)?))
        })
    }

    fn running(&self) -> &dyn Running {
        match self {
            Self::Dense(dense) => dense,
            Self::Tiles(tiles) => &**tiles,
        }
    }
}

impl Bounded {
    fn change_form(&mut self, deadline: Deadline) -> Result<(), Halt> {
        self.settled_for = BigUint::ZERO;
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
        let interval = if self.setting.is_restless { Duration::ZERO } else { REVIEW_INTERVAL };
        loop {
            let (before, stint) = (remaining.clone(), deadline.at_most(interval));
            let (outcome, is_wrong_form) = match &mut self.form {
                Form::Dense(dense) => (dense.advance(remaining, stint), dense.activity() < TILES_BELOW),
                Form::Tiles(tiles) => {
                    (tiles.advance(remaining, stint), tiles.awake_cells() > SWEEP_ABOVE * self.cells)
                }
            };
            let done = before - &*remaining;
            self.setting.odd_generation ^= done.bit(0);
            self.settled_for += done;
            let is_worth_moving = self.settled_for.clone().min(remaining.clone()) > WORTH_MOVING.into();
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
