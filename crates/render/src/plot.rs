//! Measuring population and size against generation.

use std::num::NonZeroU32;

use lifeworks_engine::{Control, Resources};
use lifeworks_format::Document;
use lifeworks_format::numbers::grouped;
use num_bigint::BigUint;

use crate::context::{Context, PictureError};
use crate::series::{Sample, Series};

const MAX_SAMPLES: u32 = 1_000_000;
const USUAL_SAMPLES: u32 = 2000;
/// A run of more bits than this is sampled exponentially, unless the other way is asked for.
const LONGEST_EVEN_RUN: u64 = 24;
/// Exponential samples have at most this many leading bits, so that HashLife reaches each in one step.
const MOST_LEADING_BITS: u64 = 4;
/// What a sample of small numbers takes, with its points on a chart.
const BYTES_PER_SAMPLE: u64 = 240;
/// Its numbers: the generation, the bounds, and a population that may be twice as long.
const NUMBERS_PER_SAMPLE: u64 = 7;

/// The settings for measuring a run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Plot {
    context: Context,
    generations: Option<BigUint>,
    samples: u32,
    exponential: Option<bool>,
}

impl Plot {
    /// A plot with all its defaults.
    pub fn new(document: &Document) -> Self {
        Self { context: Context::new(document), generations: None, samples: USUAL_SAMPLES, exponential: None }
    }

    /// How far to run. The default is a little past the pattern's lifespan, or a few of its periods.
    pub fn generations(self, generations: impl Into<BigUint>) -> Self {
        Self { generations: Some(generations.into()), ..self }
    }

    /// About the most samples to take. The default is 2,000.
    pub fn samples(self, samples: NonZeroU32) -> Self {
        Self { samples: samples.get(), ..self }
    }

    /// Whether each doubling of the time gets as many samples. By default it does in a run past 2^24 generations.
    pub fn exponential(self, exponential: bool) -> Self {
        Self { exponential: Some(exponential), ..self }
    }

    /// The engine, the threads and the memory to use.
    pub fn resources(mut self, resources: Resources) -> Self {
        self.context.resources = resources;
        self
    }

    /// The generations from one sample to the next.
    fn stride(&self, elapsed: &BigUint, length: &BigUint, is_exponential: bool) -> BigUint {
        let (one, samples) = (BigUint::from(1u8), u64::from(self.samples));
        match samples / length.bits().max(1) {
            _ if !is_exponential => (length + samples - 1u8) / samples,
            0 => (elapsed * ((&one << length.bits().div_ceil(samples)) - 1u8)).max(one),
            each => {
                one << elapsed.bits().saturating_sub((u64::from(each.ilog2()) + 1).min(MOST_LEADING_BITS))
            }
        }
    }

    /// About the most that the samples of a run will take.
    fn bytes(&self, length: &BigUint, is_exponential: bool) -> u64 {
        let (most, bits) = match is_exponential {
            true => (length.bits() << (MOST_LEADING_BITS - 1), length.bits() / 2),
            false => (length.try_into().unwrap_or(u64::MAX), length.bits()),
        };
        let bits = bits.max(self.context.document.generation().bits());
        let long_numbers = if bits > 64 { NUMBERS_PER_SAMPLE * bits / 8 } else { 0 };
        most.min(self.samples.into()) * (BYTES_PER_SAMPLE + long_numbers)
    }

    /// Runs the pattern.
    pub fn measure(&self) -> Result<Series, PictureError> {
        self.measure_with(&Control::new())
    }

    /// The same, unless `control` stops it first.
    pub fn measure_with(&self, control: &Control) -> Result<Series, PictureError> {
        self.measure_among(1, &self.length(control)?, control)
    }

    /// How far it would run, unless it is past a limit.
    pub(crate) fn length(&self, control: &Control) -> Result<BigUint, PictureError> {
        if self.samples > MAX_SAMPLES {
            return Err(PictureError::TooLong(format!(
                "{} samples, and the limit is {}",
                grouped(self.samples),
                grouped(MAX_SAMPLES)
            )));
        }
        self.generations.clone().map_or_else(|| self.context.natural_run(control), Ok)
    }

    /// Runs so far, as one of `count` plots whose samples share the memory.
    pub(crate) fn measure_among(
        &self,
        count: u64,
        length: &BigUint,
        control: &Control,
    ) -> Result<Series, PictureError> {
        let is_exponential = self.exponential.unwrap_or(length.bits() > LONGEST_EVEN_RUN);
        let mut universe =
            self.context.universe_beside("the samples", count * self.bytes(length, is_exponential))?;
        let (mut elapsed, mut samples) = (BigUint::ZERO, Vec::new());
        loop {
            let (generation, population) = (universe.generation().clone(), universe.population().clone());
            samples.push(Sample { generation, population, bounds: universe.bounds().cloned() });
            if elapsed == *length {
                break;
            }
            let stride = self.stride(&elapsed, length, is_exponential).min(length - &elapsed);
            elapsed += &stride;
            universe.advance_with(stride, control)?;
        }
        Ok(Series::new(&self.context.document, samples, is_exponential))
    }
}
