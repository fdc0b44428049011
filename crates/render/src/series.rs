//! The measurements of a run, as a chart or as numbers.

use std::io::{self, BufWriter, Write};

use lifeworks_format::Document;
use lifeworks_pattern::Bounds;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use serde_json::{Value, json};

use crate::chart::{Axis, Chart, Panel};
use crate::context::PictureError;
use crate::palette::Theme;

/// A number of more bits than this fits only a logarithmic axis.
const LARGEST_LINEAR: u64 = 1000;
pub(crate) const CSV_COLUMNS: &str = "generation,population,left,top,width,height";

/// What a line is called, and what it shows.
type Measure = (&'static str, fn(&Sample) -> BigUint);
/// The label of a panel, and its lines for each series.
type Measures<'a> = (&'static str, &'a [Measure]);
pub(crate) const POPULATION: Measures = ("Population", &[("population", |sample| sample.population.clone())]);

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

/// The measurements of a run, which can be drawn or written as numbers.
#[derive(Clone, Debug)]
#[must_use]
pub struct Series {
    pub(crate) name: Option<String>,
    pub(crate) rule: String,
    samples: Vec<Sample>,
    /// For the generation, and for what is measured.
    logarithmic: (bool, bool),
    pub(crate) theme: Theme,
}

/// A rectangle as all of Lifeworks' JSON has it.
pub fn bounds_json(bounds: &Bounds) -> Value {
    json!({
        "left": bounds.left().to_string(),
        "top": bounds.top().to_string(),
        "width": bounds.width().to_string(),
        "height": bounds.height().to_string(),
    })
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

/// One or more series as lines on axes, whose scales are those of the first.
pub(crate) fn chart_of(title: String, runs: &[Series], panels: [Measures; 2]) -> Chart {
    let samples = || runs.iter().flat_map(|run| &run.samples);
    let is_huge =
        |measure: fn(&Sample) -> BigUint| samples().any(|sample| measure(sample).bits() > LARGEST_LINEAR);
    let log_time = runs[0].logarithmic.0 || is_huge(|sample| sample.generation.clone());
    let time = |sample: &Sample| along(&sample.generation, log_time);
    let panel = |(label, measures): Measures| {
        let is_logarithmic = runs[0].logarithmic.1 || measures.iter().any(|measure| is_huge(measure.1));
        let line = |run: &Series, &(name, measure): &Measure| {
            let point = |sample: &Sample| time(sample).zip(along(&measure(sample), is_logarithmic));
            (name, run.samples.iter().filter_map(point).collect::<Vec<_>>())
        };
        let lines: Vec<_> =
            runs.iter().flat_map(|run| measures.iter().map(move |measure| line(run, measure))).collect();
        let values = lines.iter().flat_map(|line| &line.1).map(|point| point.1);
        Panel { axis: Axis::around(values, label, is_logarithmic, true), lines }
    };
    Chart {
        title,
        across: Axis::around(samples().filter_map(time), "Generation", log_time, false),
        panels: panels.map(panel).into(),
        legend: Vec::new(),
    }
}

pub(crate) fn chart(series: &Series) -> Chart {
    let sides: [Measure; 2] = [
        ("width", |sample| sample.bounds.as_ref().map(|bounds| bounds.width().clone()).unwrap_or_default()),
        ("height", |sample| sample.bounds.as_ref().map(|bounds| bounds.height().clone()).unwrap_or_default()),
    ];
    let title =
        series.name.as_ref().map_or_else(|| series.rule.clone(), |name| format!("{name}, {}", series.rule));
    chart_of(title, std::slice::from_ref(series), [POPULATION, ("Bounding box, in cells", &sides)])
}

/// As SVG, or else as PNG.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn write_chart(
    chart: &Chart,
    format: PlotFormat,
    theme: Theme,
    output: &mut dyn Write,
) -> io::Result<()> {
    if format == PlotFormat::Svg { chart.write_svg(theme, output) } else { chart.write_png(theme, output) }
}

#[cfg(target_family = "wasm")]
pub(crate) fn write_chart(_: &Chart, _: PlotFormat, _: Theme, _: &mut dyn Write) -> io::Result<()> {
    Err(io::Error::other("charts cannot be drawn in a browser"))
}

impl Series {
    pub(crate) fn new(document: &Document, samples: Vec<Sample>, is_exponential: bool) -> Self {
        Self {
            name: document.name().map(str::to_owned),
            rule: document.rule().to_string(),
            samples,
            logarithmic: (is_exponential, is_exponential),
            theme: Theme::default(),
        }
    }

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
    pub fn write(&self, format: PlotFormat, mut output: impl Write) -> Result<(), PictureError> {
        self.encode(format, &mut output)
    }

    fn encode(&self, format: PlotFormat, output: &mut dyn Write) -> Result<(), PictureError> {
        let mut output = BufWriter::new(output);
        match format {
            PlotFormat::Svg | PlotFormat::Png => write_chart(&chart(self), format, self.theme, &mut output)?,
            // Nothing but numbers, so that no name or comment can become a formula in a spreadsheet.
            PlotFormat::Csv => {
                writeln!(output, "{CSV_COLUMNS}")?;
                self.write_rows("", &mut output)?;
            }
            PlotFormat::Json => {
                write!(output, "{{")?;
                self.write_members(&mut output)?;
                writeln!(output, "}}")?;
            }
        }
        Ok(output.flush()?)
    }

    /// A row of CSV for each sample, after `lead`.
    pub(crate) fn write_rows(&self, lead: &str, output: &mut impl Write) -> io::Result<()> {
        self.samples.iter().try_for_each(|Sample { generation, population, bounds }| {
            let place = bounds.as_ref().map_or(",,0,0".to_owned(), |bounds| {
                format!("{},{},{},{}", bounds.left(), bounds.top(), bounds.width(), bounds.height())
            });
            writeln!(output, "{lead}{generation},{population},{place}")
        })
    }

    /// What goes between the braces of its JSON object.
    pub(crate) fn write_members(&self, output: &mut impl Write) -> io::Result<()> {
        write!(output, r#""name":{},"rule":{},"samples":["#, json!(self.name), json!(self.rule))?;
        for (number, Sample { generation, population, bounds }) in self.samples.iter().enumerate() {
            let sample = json!({
                "generation": generation.to_string(),
                "population": population.to_string(),
                "bounds": bounds.as_ref().map(bounds_json),
            });
            write!(output, "{}{sample}", if number > 0 { "," } else { "" })?;
        }
        write!(output, "]")
    }
}
