//! The runs of several patterns, on the same axes.

use std::io::{BufWriter, Write};

use lifeworks_engine::Control;
use lifeworks_format::spreadsheet::as_text;
use num_bigint::BigUint;
use serde_json::json;

use crate::chart::Chart;
use crate::context::PictureError;
use crate::plot::Plot;
use crate::series::{CSV_COLUMNS, POPULATION, PlotFormat, Sample, Series, chart, chart_of, write_chart};
use crate::text::{plain, shortened};

/// The characters of a label that a legend has room for.
const LONGEST_LABEL: usize = 44;
const LONGEST_RULE: usize = 24;

/// Runs of the same length, each with a label of its own. A lone run is written just as its [`Series`] is.
pub struct Comparison {
    /// How the user named each.
    given: Vec<String>,
    labels: Vec<String>,
    runs: Vec<Series>,
}

/// A pattern's name, or what it was given as where that is missing or ambiguous; its rule, unless all have the same;
/// and its number, if that still does not tell it from another.
fn labels(runs: &[Series], given: &[String]) -> Vec<String> {
    let shares_rule = runs.iter().all(|run| run.rule == runs[0].rule);
    let label = |name: &str, run: &Series| {
        let rule =
            if shares_rule { String::new() } else { format!(", {}", shortened(&run.rule, LONGEST_RULE)) };
        // The end of a path tells more than its start.
        let (name, room) = (plain(name).replace('\n', " "), LONGEST_LABEL - rule.chars().count());
        let excess = name.chars().count().saturating_sub(room);
        let (head, tail) = (name.chars().take(room / 3), name.chars().skip(room / 3 + excess + 1));
        (if excess == 0 { name.clone() } else { head.chain(['…']).chain(tail).collect() }) + &rule
    };
    let is_shared =
        |labels: &[String], label: &String| labels.iter().filter(|other| *other == label).count() > 1;
    let named: Vec<String> =
        runs.iter().zip(given).map(|(run, given)| label(run.name.as_ref().unwrap_or(given), run)).collect();
    let labels: Vec<String> = (named.iter().zip(runs).zip(given))
        .map(|((name, run), given)| if is_shared(&named, name) { label(given, run) } else { name.clone() })
        .collect();
    let numbered = |(number, label)| {
        if is_shared(&labels, label) { format!("{label} ({number})") } else { label.clone() }
    };
    (1..).zip(&labels).map(numbered).collect()
}

/// A field that no spreadsheet takes for a formula.
fn csv_field(text: &str) -> String {
    format!("\"{}\"", as_text(text).replace('"', "\"\""))
}

fn longer_side(sample: &Sample) -> BigUint {
    sample.bounds.as_ref().map(|bounds| bounds.width().max(bounds.height()).clone()).unwrap_or_default()
}

impl Comparison {
    /// The most patterns that a chart has colours for.
    pub const MOST_LINES: usize = 8;

    /// Runs each of one or more plots as far as the longest would go. `given` is how the user named each.
    pub fn measure(plots: &[Plot], given: &[String], control: &Control) -> Result<Self, PictureError> {
        let mut length = BigUint::ZERO;
        for plot in plots {
            length = length.max(plot.length(control)?);
        }
        let measure = |plot: &Plot| plot.measure_among(plots.len() as u64, &length, control);
        let runs = plots.iter().map(measure).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { given: given.to_vec(), labels: labels(&runs, given), runs })
    }

    /// Changes a setting of every series.
    pub fn map(self, change: impl Fn(Series) -> Series) -> Self {
        Self { runs: self.runs.into_iter().map(change).collect(), ..self }
    }

    /// The runs as lines on axes.
    pub fn chart(&self) -> Chart {
        if let [run] = &self.runs[..] {
            return chart(run);
        }
        let (count, rule) = (self.runs.len(), &self.runs[0].rule);
        let shares_rule = self.runs.iter().all(|run| run.rule == *rule);
        let title =
            if shares_rule { format!("{count} patterns, {rule}") } else { format!("{count} patterns") };
        let sizes = ("Longer side, in cells", &[("side", longer_side as fn(&Sample) -> BigUint)][..]);
        Chart { legend: self.labels.clone(), ..chart_of(title, &self.runs, [POPULATION, sizes]) }
    }

    /// Writes a chart, or the numbers.
    pub fn write(&self, format: PlotFormat, output: &mut dyn Write) -> Result<(), PictureError> {
        if let [run] = &self.runs[..] {
            return run.write(format, output);
        }
        let (mut output, runs) = (BufWriter::new(output), self.labels.iter().zip(&self.runs));
        match format {
            PlotFormat::Svg | PlotFormat::Png => {
                write_chart(&self.chart(), format, self.runs[0].theme, &mut output)?
            }
            PlotFormat::Csv => {
                writeln!(output, "label,{CSV_COLUMNS}")?;
                for (label, run) in runs {
                    run.write_rows(&format!("{},", csv_field(label)), &mut output)?;
                }
            }
            PlotFormat::Json => {
                write!(output, r#"{{"results":["#)?;
                for (number, (label, run)) in runs.enumerate() {
                    let (comma, given) = (if number > 0 { "," } else { "" }, &self.given[number]);
                    write!(output, r#"{comma}{{"pattern":{},"label":{},"#, json!(given), json!(label))?;
                    run.write_members(&mut output)?;
                    write!(output, "}}")?;
                }
                writeln!(output, "]}}")?;
            }
        }
        Ok(output.flush()?)
    }
}
