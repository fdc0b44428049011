//! What runs the patterns of `<lifeworks-viewer>`, for the worker in `web/viewer`. **Internal to Lifeworks.**
//!
//! A [`Player`] is told which generation is wanted, is given time in short slices until it is there, and is then
//! asked for the cells in view. The camera, the clock and the commands of a LifeViewer script are the page's, but
//! for the script's pastes. Numbers without a limit cross as decimal text.

mod facts;
mod run;
#[cfg(test)]
mod tests;

use std::time::Duration;

use lifeworks_engine::Engine;
use lifeworks_format::Document;
use lifeworks_format::numbers::brief;
use lifeworks_format::read::{self, Options, viewer_script};
use lifeworks_format::write::{self, Format};
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::raster::{Window, sample, sample_states};
use num_bigint::{BigInt, BigUint};
use wasm_bindgen::prelude::wasm_bindgen;

pub use crate::facts::Facts;
use crate::run::{Budget, Moment, Run};

/// A pattern with more leaves than this is copied as macrocell, since its RLE might take megabytes.
const MOST_RLE_LEAVES: u32 = 1 << 16;

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{text} is not a whole number"))
}

/// The engine and the memory that some players share.
#[wasm_bindgen]
pub struct Stage {
    engine: Engine,
    budget: Budget,
}

#[wasm_bindgen]
impl Stage {
    /// `engine` is named as on the command line.
    #[wasm_bindgen(constructor)]
    pub fn new(engine: &str, megabytes: u32) -> Result<Self, String> {
        let engines = [Engine::Auto, Engine::Tiles, Engine::HashLife];
        let named = engines.into_iter().find(|known| known.to_string() == engine);
        let engine = named.ok_or_else(|| format!("there is no engine {engine}"))?;
        Ok(Self { engine, budget: Budget { limit: u64::from(megabytes) << 20, used: Default::default() } })
    }

    /// Reads a pattern, perhaps under another rule than its own.
    pub fn open(&self, text: &str, rule: Option<String>) -> Result<Player, String> {
        let options = Options { rule: rule.as_deref(), ..Options::default() };
        let reading = read::from_text(text, &options).map_err(|error| format!("{error:#}"))?;
        let (pastes, ignored_pastes) = viewer_script::timed(&reading);
        let facts = Facts::of(&reading, ignored_pastes);
        let document = reading.into_document();
        Ok(Player { run: Run::new(&document, pastes, self.engine, self.budget.clone())?, facts, document })
    }
}

/// One viewer's pattern through time.
#[wasm_bindgen]
pub struct Player {
    run: Run,
    facts: Facts,
    /// As it was read.
    document: Document,
}

/// What there is to say about the generation that a player shows.
#[wasm_bindgen(getter_with_clone)]
pub struct Status {
    /// Its number.
    pub generation: String,
    /// How many cells it has.
    pub population: String,
    /// Those two, as people read them.
    pub brief: Vec<String>,
    /// The x and y of the first and of the last cell of the rectangle around them. Empty if there are none.
    pub bounds: Vec<String>,
}

#[wasm_bindgen]
impl Player {
    /// What stays the same in every generation.
    pub fn facts(&self) -> Facts {
        self.facts.clone()
    }

    /// Works towards a generation for about so long, and tells whether it is there. A run that cannot go on stays
    /// at the generation that it reached, and says why.
    pub fn advance(&mut self, generation: &str, milliseconds: u32) -> Result<bool, String> {
        self.run.advance(&number::<BigUint>(generation)?, Duration::from_millis(milliseconds.into()))
    }

    /// Of the generation that is shown.
    pub fn status(&self) -> Status {
        let Moment { cells, generation } = &self.run.shown;
        let (population, bounds) = (cells.population(), cells.bounds());
        let corners = bounds.iter().flat_map(|bounds| {
            [bounds.left().clone(), bounds.top().clone(), bounds.right() - 1u8, bounds.bottom() - 1u8]
        });
        Status {
            generation: generation.to_string(),
            population: population.to_string(),
            brief: vec![brief(generation), brief(&population)],
            bounds: corners.map(|at| at.to_string()).collect(),
        }
    }

    /// A state for each square of 2^`shift` cells across. Where that is many cells of two states, it is a shade.
    pub fn sample(
        &self,
        left: &str,
        top: &str,
        width: u16,
        height: u16,
        shift: u32,
    ) -> Result<Vec<u8>, String> {
        let corner: (BigInt, BigInt) = (number(left)?, number(top)?);
        let window = Window { corner, size: (width.into(), height.into()), shift };
        let cells = &self.run.shown.cells;
        Ok(if self.facts.states == 2 { sample(cells, &window) } else { sample_states(cells, &window) })
    }

    /// The generation that is shown, as RLE or else as macrocell.
    pub fn text(&self) -> Result<String, String> {
        let Moment { cells, generation } = self.run.shown.clone();
        let document = self.document.clone().with_state(cells, generation);
        let written = |format| {
            let mut bytes = Vec::new();
            write::to_writer(&document, format, &|| Err(String::new()), &mut bytes)
                .map(|()| String::from_utf8_lossy(&bytes).into_owned())
        };
        let is_small = Frame::of(document.pattern()).leaf_count() <= MOST_RLE_LEAVES;
        let rle = is_small.then(|| written(Format::Rle).ok()).flatten();
        rle.map_or_else(|| written(Format::Macrocell), Ok).map_err(|error| error.to_string())
    }
}
