//! `lifeworks plot`

mod text;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use lifeworks::{BigUint, Plot, PlotFormat, Series};

use crate::failure::Failure;
use crate::input::Input;
use crate::picture_file::{PictureFile, ThemeName, failure};
use crate::resources::Resources;
use crate::run::spinner;
use crate::{interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks plot acorn                          in the terminal, until it settles
  lifeworks plot r-pentomino -o life.svg
  lifeworks plot spacefiller -g 2^60 -o growth.png
  lifeworks plot soup:100x100 -g 5000 --samples 50 -o series.csv";

const FEWER: &str = "fewer --samples";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    Svg,
    Png,
    Csv,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sampling {
    /// At equal intervals
    #[value(alias = "linear")]
    Even,
    /// As often in each doubling of the time
    Exponential,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scale {
    Linear,
    #[value(alias = "logarithmic")]
    Log,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, a catalogue name, an apgcode, an RLE body or a soup
    pattern: OsString,
    /// Advance by this many generations [default: a little past its lifespan, or a few periods]
    #[arg(short, long, value_name = "N", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// A chart as .svg or .png, or the numbers as .csv or .json; - is standard output [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write this format, whatever the extension
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,
    /// Print the numbers as one JSON object
    #[arg(long, conflicts_with_all = ["output", "format"])]
    json: bool,
    /// About the most samples to take
    #[arg(long, value_name = "N", default_value = "2000")]
    samples: NonZeroU32,
    /// When to take them [default: exponential from 2^24 generations on]
    #[arg(long, ignore_case = true)]
    sampling: Option<Sampling>,
    /// Make both axes logarithmic, and sample exponentially
    #[arg(long)]
    log: bool,
    /// The axis of generations [default: log if the sampling is exponential]
    #[arg(long, value_name = "SCALE", ignore_case = true)]
    x_scale: Option<Scale>,
    /// The axes of population and size [default: likewise]
    #[arg(long, value_name = "SCALE", ignore_case = true)]
    y_scale: Option<Scale>,
    /// The colours of a chart
    #[arg(long, default_value = "light", ignore_case = true)]
    theme: ThemeName,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    input: Input,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let format = arguments.format.or(arguments.json.then_some(FormatName::Json));
    let path = arguments.output.as_deref().or(format.map(|_| Path::new("-")));
    let file =
        path.map(|path| PictureFile::new(path, format, |&format| format != FormatName::Png)).transpose()?;

    let mut plot = Plot::new(arguments.input.open(&arguments.pattern)?.document()).samples(arguments.samples);
    let exponential = arguments
        .sampling
        .map(|sampling| sampling == Sampling::Exponential)
        .or(arguments.log.then_some(true));
    plot = arguments.generations.iter().cloned().fold(plot, Plot::generations);
    plot = exponential.into_iter().fold(plot, Plot::exponential);
    plot = arguments.resources.threads.into_iter().fold(plot, Plot::threads);
    plot = arguments.resources.memory.into_iter().fold(plot, Plot::memory);
    let spinner = spinner("measuring; Ctrl-C stops");
    let mut series = plot
        .measure_with(&interrupt::control())
        .map_err(|error| failure(error, FEWER))?
        .theme(arguments.theme.into());
    drop(spinner);

    let is_log =
        |scale: Option<Scale>| scale.map(|scale| scale == Scale::Log).or(arguments.log.then_some(true));
    series = is_log(arguments.x_scale).into_iter().fold(series, Series::logarithmic_time);
    series = is_log(arguments.y_scale).into_iter().fold(series, Series::logarithmic_values);
    let Some((file, format)) = file else {
        return Ok(write!(anstream::stdout(), "{}", text::drawn(&lifeworks_film::chart(&series)))?);
    };
    let format = match format {
        FormatName::Svg => PlotFormat::Svg,
        FormatName::Png => PlotFormat::Png,
        FormatName::Csv => PlotFormat::Csv,
        FormatName::Json => PlotFormat::Json,
    };
    file.save(FEWER, |output| series.write(format, output))
}
