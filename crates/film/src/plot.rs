//! Population and size against generation.

use std::io::{BufWriter, Write};
use std::num::{NonZeroU32, NonZeroUsize};

use lifeworks_analysis::{Kind, grouped};
use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_pattern::Bounds;
use lifeworks_picture::Theme;
use lifeworks_picture::chart::{Axis, Chart, Panel};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use serde_json::json;

use crate::studio::{PictureError, Studio};

const MAX_SAMPLES: u32 = 1_000_000;
const USUAL_SAMPLES: u32 = 2000;
/// For a pattern that gives no hint.
const USUAL_LENGTH: u32 = 1000;
/// A run of more bits than this is sampled exponentially, unless the other way is asked for.
const LONGEST_EVEN_RUN: u64 = 24;
/// Exponential samples have at most this many leading bits, so that HashLife reaches each in one step.
const MOST_LEADING_BITS: u64 = 4;
/// A number of more bits than this fits only a logarithmic axis.
const LARGEST_LINEAR: u64 = 1000;

/// A kind of file for a [`Series`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotFormat {
    /// A chart in shapes.
    Svg,
    /// A chart in pixels.
    Png,
    /// A row of numbers for each sample.
    Csv,
    /// An object with the list `samples`.
    Json,
}

/// A pattern at one generation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// When.
    pub generation: BigUint,
    /// How many cells it had.
    pub population: BigUint,
    /// Where they were.
    pub bounds: Option<Bounds>,
}

/// The settings for measuring a run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Plot {
    studio: Studio,
    generations: Option<BigUint>,
    samples: u32,
    exponential: Option<bool>,
}

/// The measurements of a run, which can be drawn or written as numbers.
#[derive(Clone, Debug)]
#[must_use]
pub struct Series {
    name: Option<String>,
    rule: String,
    samples: Vec<Sample>,
    /// For the generation, and for what is measured.
    logarithmic: (bool, bool),
    theme: Theme,
}

impl Plot {
    /// A plot with all its defaults.
    pub fn new(document: &Document) -> Self {
        Self { studio: Studio::new(document), generations: None, samples: USUAL_SAMPLES, exponential: None }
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

    /// The default is one for each core.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.studio.threads = Some(threads);
        self
    }

    /// The most bytes that the engine may store. The default is half of what is free.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.studio.memory = Some(bytes);
        self
    }

    fn natural_length(&self, control: &Control) -> Result<BigUint, PictureError> {
        let identity = self.studio.glance(control)?;
        Ok(match (identity.kind, identity.lifespan, identity.period) {
            (_, Some(end), _) => (end - self.studio.document.generation()) * 9u8 / 8u8 + 10u8,
            (Kind::Gun | Kind::Puffer, _, Some(period)) => period * 10u8,
            (_, _, Some(period)) => (period * 3u8).max(12u8.into()),
            _ => USUAL_LENGTH.into(),
        })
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

    /// Runs the pattern.
    pub fn measure(&self) -> Result<Series, PictureError> {
        self.measure_with(&Control::new())
    }

    /// The same, unless `control` stops it first.
    pub fn measure_with(&self, control: &Control) -> Result<Series, PictureError> {
        if self.samples > MAX_SAMPLES {
            return Err(PictureError::TooLong(format!(
                "{} samples, and the limit is {}",
                grouped(self.samples),
                grouped(MAX_SAMPLES)
            )));
        }
        let length = self.generations.clone().map_or_else(|| self.natural_length(control), Ok)?;
        let is_exponential = self.exponential.unwrap_or(length.bits() > LONGEST_EVEN_RUN);
        let (mut universe, mut elapsed, mut samples) = (self.studio.universe()?, BigUint::ZERO, Vec::new());
        loop {
            let (generation, population) = (universe.generation().clone(), universe.population().clone());
            samples.push(Sample { generation, population, bounds: universe.bounds().cloned() });
            if elapsed == length {
                break;
            }
            let stride = self.stride(&elapsed, &length, is_exponential).min(&length - &elapsed);
            elapsed += &stride;
            universe.advance_with(stride, control)?;
        }
        let (name, rule) =
            (self.studio.document.name().map(str::to_owned), self.studio.document.rule().to_string());
        Ok(Series {
            name,
            rule,
            samples,
            logarithmic: (is_exponential, is_exponential),
            theme: Theme::default(),
        })
    }
}

/// Where a number lies along an axis. 0 has no place on a logarithmic one.
fn along(number: &BigUint, is_logarithmic: bool) -> Option<f64> {
    if !is_logarithmic {
        return number.to_f64();
    }
    let dropped = number.bits().saturating_sub(64);
    (!number.is_zero())
        .then(|| (number >> dropped).to_f64().unwrap_or(0.0).log10() + dropped as f64 * 2f64.log10())
}

/// The series as lines on axes.
pub fn chart(series: &Series) -> Chart {
    type Measure = (&'static str, fn(&Sample) -> BigUint);
    let is_huge = |measure: fn(&Sample) -> BigUint| {
        series.samples.iter().any(|sample| measure(sample).bits() > LARGEST_LINEAR)
    };
    let log_time = series.logarithmic.0 || is_huge(|sample| sample.generation.clone());
    let time = |sample: &Sample| along(&sample.generation, log_time);
    let panel = |label: &str, measures: &[Measure]| {
        let is_logarithmic = series.logarithmic.1 || measures.iter().any(|measure| is_huge(measure.1));
        let line = |&(name, measure): &Measure| {
            (
                name,
                series
                    .samples
                    .iter()
                    .filter_map(|sample| time(sample).zip(along(&measure(sample), is_logarithmic)))
                    .collect::<Vec<_>>(),
            )
        };
        let lines: Vec<_> = measures.iter().map(line).collect();
        Panel {
            axis: Axis::around(
                lines.iter().flat_map(|line| &line.1).map(|point| point.1),
                label,
                is_logarithmic,
                true,
            ),
            lines,
        }
    };
    let sides: [Measure; 2] = [
        ("width", |sample| sample.bounds.as_ref().map(|bounds| bounds.width().clone()).unwrap_or_default()),
        ("height", |sample| sample.bounds.as_ref().map(|bounds| bounds.height().clone()).unwrap_or_default()),
    ];
    Chart {
        title: series
            .name
            .as_ref()
            .map_or_else(|| series.rule.clone(), |name| format!("{name}, {}", series.rule)),
        across: Axis::around(series.samples.iter().filter_map(time), "Generation", log_time, false),
        panels: vec![
            panel("Population", &[("population", |sample| sample.population.clone())]),
            panel("Bounding box, in cells", &sides),
        ],
    }
}

impl Series {
    /// The first is the start, and the last is the end.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Whether the axis of generations is logarithmic. By default it is if the samples are exponential.
    pub fn logarithmic_time(self, logarithmic: bool) -> Self {
        Self { logarithmic: (logarithmic, self.logarithmic.1), ..self }
    }

    /// The same for the axes of population and size.
    pub fn logarithmic_values(self, logarithmic: bool) -> Self {
        Self { logarithmic: (self.logarithmic.0, logarithmic), ..self }
    }

    /// The colours of a chart.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Writes a chart, or the numbers.
    pub fn write(&self, format: PlotFormat, output: impl Write) -> Result<(), PictureError> {
        let mut output = BufWriter::new(output);
        let fields = |bounds: &Bounds| {
            [
                bounds.left().to_string(),
                bounds.top().to_string(),
                bounds.width().to_string(),
                bounds.height().to_string(),
            ]
        };
        match format {
            PlotFormat::Svg => chart(self).write_svg(self.theme, &mut output)?,
            PlotFormat::Png => chart(self).write_png(self.theme, &mut output)?,
            // Nothing but numbers, so that no name or comment can become a formula in a spreadsheet.
            PlotFormat::Csv => {
                writeln!(output, "generation,population,left,top,width,height")?;
                for Sample { generation, population, bounds } in &self.samples {
                    writeln!(
                        output,
                        "{generation},{population},{}",
                        bounds.as_ref().map_or(",,0,0".to_owned(), |bounds| fields(bounds).join(","))
                    )?;
                }
            }
            PlotFormat::Json => {
                write!(output, r#"{{"name":{},"rule":{},"samples":["#, json!(self.name), json!(self.rule))?;
                for (number, Sample { generation, population, bounds }) in self.samples.iter().enumerate() {
                    let bounds = bounds.as_ref().map(fields).map(|[left, top, width, height]| json!({"left": left, "top": top, "width": width, "height": height}));
                    let sample = json!({"generation": generation.to_string(), "population": population.to_string(), "bounds": bounds});
                    write!(output, "{}{sample}", if number > 0 { "," } else { "" })?;
                }
                writeln!(output, "]}}")?;
            }
        }
        Ok(output.flush()?)
    }
}
