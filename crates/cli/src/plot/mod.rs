//! `lifeworks plot`

mod text;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use lifeworks::internal::drawing::Comparison;
use lifeworks::{BigUint, Plot, PlotFormat, Series};

use crate::builder::Builder;
use crate::failure::Failure;
use crate::input::Input;
use crate::picture_file::{PictureFile, ThemeName, failure};
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks plot acorn                       # in the terminal, to its end
  lifeworks plot r-pentomino -o life.svg
  lifeworks plot acorn r-pentomino diehard   # several, with a legend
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

impl From<FormatName> for PlotFormat {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Svg => Self::Svg,
            FormatName::Png => Self::Png,
            FormatName::Csv => Self::Csv,
            FormatName::Json => Self::Json,
        }
    }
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
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_name = "PATTERN", required = true, value_hint = ValueHint::FilePath)]
    patterns: Vec<OsString>,
    /// Advance by this many generations [default: a little past its lifespan, or a few periods]
    #[arg(short, long, value_name = "N", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// Save a chart as .svg or .png, or the numbers as .csv or .json; - is standard output [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, help = help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<FormatName>,
    #[arg(long, help = help::JSON)]
    json: bool,
    /// About the most samples to take
    #[arg(long, value_name = "N", default_value = "2000", value_parser = numbers::count::<NonZeroU32>)]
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
    /// The axes of population and size [default: log if the sampling is exponential]
    #[arg(long, value_name = "SCALE", ignore_case = true)]
    y_scale: Option<Scale>,
    #[arg(long, help = help::THEME, default_value = "light", ignore_case = true)]
    theme: ThemeName,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn measure(&self) -> Result<Comparison, Failure> {
        let or_log = |choice: Option<bool>| choice.or(self.log.then_some(true));
        let is_log = |scale: Option<Scale>| or_log(scale.map(|scale| scale == Scale::Log));
        let plot = |pattern: &OsString| {
            Ok(Plot::new(self.input.open_among(pattern, self.patterns.len())?.document())
                .samples(self.samples)
                .given(self.generations.clone(), Plot::generations)
                .given(
                    or_log(self.sampling.map(|sampling| sampling == Sampling::Exponential)),
                    Plot::exponential,
                )
                .resources(self.running.resources()))
        };
        let plots = self.patterns.iter().map(plot).collect::<Result<Vec<_>, Failure>>()?;
        let given: Vec<String> = self.patterns.iter().map(|pattern| pattern.display().to_string()).collect();
        let _spinner = spinner("measuring; Ctrl-C stops");
        let runs = Comparison::measure(&plots, &given, &interrupt::control())
            .map_err(|error| failure(error, FEWER))?;
        Ok(runs.map(|series| {
            series
                .theme(self.theme.into())
                .given(is_log(self.x_scale), Series::logarithmic_time)
                .given(is_log(self.y_scale), Series::logarithmic_values)
        }))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let is_text = |format: &FormatName| *format != FormatName::Png;
    let mut files = Vec::new();
    if let Some(path) = &arguments.output {
        if arguments.json && crate::output::is_standard_output(path) {
            return Err(Failure::Input("--json and -o - both need standard output".to_owned()));
        }
        files.push(PictureFile::new(path, arguments.format, is_text)?);
    }
    if arguments.json {
        files.push(PictureFile::new(Path::new("-"), Some(FormatName::Json), is_text)?);
    }
    let is_chart = files.first().is_none_or(|file| matches!(file.1, FormatName::Svg | FormatName::Png));
    if is_chart && arguments.patterns.len() > Comparison::MOST_LINES {
        return Err(Failure::Limit(format!(
            "a chart tells at most {} patterns apart; save the numbers of more as .csv or .json",
            Comparison::MOST_LINES
        )));
    }
    let runs = arguments.measure()?;
    if files.is_empty() {
        write!(anstream::stdout(), "{}", text::drawn(&runs.chart()))?;
    }
    files
        .iter()
        .try_for_each(|(file, format)| file.save(FEWER, |output| runs.write((*format).into(), output)))
}
