//! `lifeworks circuit`

mod json;
mod source;
mod text;

use std::io::Write;
use std::path::PathBuf;

use lifeworks::Halt;
use lifeworks::circuit::{Circuit, Example, Runner, Tick};
use lifeworks::internal::circuit_view::{DONE, fields, is_read};

use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::pattern_file::PatternFile;
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks circuit                     # list the ready-made circuits
  lifeworks circuit 'a xor b' --set a=1,b=0 -o xor.rle
  lifeworks circuit 'both = a and b; x = both or c; y = not both' --table
  lifeworks circuit 4-bit-adder --set a=9,b=5
  lifeworks circuit 'register i:4 = 0; next i = i + 1' --ticks 12 --trace
  lifeworks circuit euclid-gcd --set a=1071,b=462 --until done
  lifeworks circuit --file design.aig --ticks 100

`not` binds tightest, then `* / %`, `+ -`, `<< >>` and comparisons, and then `and`, `xor`, `or` and \
`if c then a else b`. A name that is not defined is an input, and `input n:4` declares a word of 4 bits. \
A word wraps round at its width. A loop is registers with their `next` values, and a bit named `done` \
ends it. The outputs are the registers and the values that nothing uses, unless `output x, y` lists \
them. The pattern is saved at generation 0.";

/// The ticks to run when nothing says what ends a run.
const USUAL_TICKS: u32 = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("circuit"))]
#[command(mut_arg("output", |output| output.requires("circuit").conflicts_with("table")))]
pub struct Arguments {
    /// A description, or the name of a ready-made circuit
    #[arg(group = "circuit")]
    expression: Option<String>,
    /// Read a description, or AIGER, from a file; - is standard input
    #[arg(long, group = "circuit")]
    file: Option<PathBuf>,
    /// Set inputs: a=1,b=0, or a=9 for the bits a0, a1 and so on [default: 0]
    #[arg(long, value_name = "NAME=VALUE,...", requires = "circuit")]
    set: Vec<String>,
    /// Run every combination of inputs, and print the truth table
    #[arg(long, conflicts_with = "set", requires = "circuit")]
    table: bool,
    /// Run this many ticks of the registers' clock [default: until the output `done`, or else 10]
    #[arg(long, value_name = "N", requires = "circuit", value_parser = numbers::count::<u32>)]
    ticks: Option<u32>,
    /// End at the first tick in which this output is true
    #[arg(long, value_name = "OUTPUT", requires = "circuit")]
    until: Option<String>,
    /// Show the registers after every tick
    #[arg(long, requires = "circuit", conflicts_with = "table")]
    trace: bool,
    /// Print the description of a ready-made circuit, to change it
    #[arg(long, requires = "expression")]
    #[arg(conflicts_with_all = ["set", "table", "ticks", "until", "trace", "json", "output"])]
    source: bool,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    saved: PatternFile,
    #[command(flatten)]
    running: EngineAndLimits,
}

/// What ends a run.
#[derive(Clone, Copy)]
struct End {
    ticks: Option<u32>,
    /// The place of an output.
    until: Option<usize>,
}

impl End {
    /// Whether a run with these last outputs ended before its output turned true.
    fn is_missed(self, outputs: &[bool]) -> bool {
        self.until.is_some_and(|output| !outputs[output])
    }

    fn report_missed(self, circuit: &Circuit, place: &str) -> Result<(), Failure> {
        let name = self.until.map_or("", |output| circuit.outputs()[output].label());
        if self.ticks.is_none() {
            return Err(Failure::Limit(format!(
                "{name} never turns true{place}, since the registers repeat"
            )));
        }
        note(&format!("{name} has not turned true{place} within --ticks"));
        Ok(())
    }
}

/// What a run gave.
struct Outcome {
    inputs: Vec<bool>,
    last: Tick,
    /// With `--until`, whether that output turned true.
    is_finished: Option<bool>,
    trace: Option<Vec<Tick>>,
}

fn stopped(halt: Halt) -> Failure {
    match halt {
        Halt::Cancelled => Failure::Interrupted("the circuit had not finished".to_owned()),
        _ => Failure::Limit(format!("{halt}; allow more with --memory")),
    }
}

impl Arguments {
    fn inputs(&self, circuit: &Circuit) -> Result<Vec<bool>, Failure> {
        let mut setting = self.set.join(",");
        let suggested = self.expression.as_deref().and_then(Example::named).map_or("", Example::setting);
        if self.set.is_empty() && !suggested.is_empty() {
            note(&format!("running with --set {suggested}"));
            suggested.clone_into(&mut setting);
        }
        let given =
            circuit.parse_setting(&setting).map_err(|error| source::refusal(Some("--set"), &error))?;
        let mut unset = Vec::new();
        for field in fields(circuit.inputs(), &circuit.input_numbers()) {
            let missing: Vec<_> = field.bits().iter().filter(|&&bit| given[bit].is_none()).collect();
            match missing.len() == field.bits().len() {
                _ if !missing.iter().any(|&&bit| is_read(circuit, bit)) => {}
                true => unset.push(field.name().to_owned()),
                false => unset.extend(missing.iter().map(|&&bit| circuit.inputs()[bit].label().to_owned())),
            }
        }
        if !unset.is_empty() {
            note(&format!("taken as 0, since --set does not give them: {}", unset.join(", ")));
        }
        Ok(given.into_iter().map(Option::unwrap_or_default).collect())
    }

    fn end(&self, circuit: &Circuit) -> Result<End, Failure> {
        if circuit.period().is_none() && (self.ticks.is_some() || self.trace) {
            note("this circuit has no registers, so all its ticks are alike");
        }
        let output = |name: &str| circuit.outputs().iter().position(|output| output.label() == name);
        if let Some(name) = &self.until {
            let missing = || {
                Failure::Input(format!(
                    "--until takes an output of one bit, and none is named {name}; a line `output {name}` makes a value one"
                ))
            };
            return Ok(End { ticks: self.ticks, until: Some(output(name).ok_or_else(missing)?) });
        }
        let is_told = self.ticks.is_some() || circuit.period().is_none();
        Ok(match output(DONE) {
            _ if is_told => End { ticks: self.ticks, until: None },
            Some(done) => End { ticks: None, until: Some(done) },
            _ => {
                note(&format!("running {USUAL_TICKS} ticks; choose how many with --ticks"));
                End { ticks: Some(USUAL_TICKS), until: None }
            }
        })
    }

    /// Runs one setting. A trace for people is printed as it goes.
    fn outcome(
        &self,
        circuit: &Circuit,
        runner: &Runner,
        end: End,
        inputs: Vec<bool>,
    ) -> Result<Outcome, Failure> {
        let spinner = spinner("running the circuit; Ctrl-C stops");
        let (mut trace, table) = (Vec::new(), text::Table::of_ticks(circuit));
        let print = |line: String| spinner.suspend(|| writeln!(std::io::stdout(), "{line}"));
        let last = if !self.trace {
            runner.last_tick(&inputs).map_err(stopped)?
        } else if self.json {
            trace = runner.trace(&inputs).collect::<Result<_, _>>().map_err(stopped)?;
            trace[trace.len() - 1].clone()
        } else {
            print(table.heading())?;
            let mut last = None;
            for tick in runner.trace(&inputs) {
                print(table.tick_line(last.insert(tick.map_err(stopped)?)))?;
            }
            print(String::new())?;
            last.expect("there is a tick 0")
        };
        let is_finished = end.until.map(|output| last.outputs[output]);
        Ok(Outcome { inputs, last, is_finished, trace: self.trace.then_some(trace) })
    }

    fn print_table(
        &self,
        circuit: &Circuit,
        runner: &Runner,
        end: End,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let rows = runner.table().ok_or_else(|| {
            let (most, count) = (Runner::MAX_TABLE_INPUTS, circuit.inputs().len());
            Failure::Limit(format!("a table may have at most {most} inputs, and this has {count}; use --set"))
        })?;
        let spinner = spinner("running every combination; Ctrl-C stops");
        let mut unfinished = 0usize;
        let rows = rows.inspect(|row| {
            unfinished += usize::from(row.as_ref().is_ok_and(|row| end.is_missed(&row.outputs)))
        });
        if self.json {
            let rows = rows.collect::<Result<Vec<_>, _>>().map_err(stopped)?;
            spinner.suspend(|| writeln!(out, "{}", json::table(circuit, &rows)))?;
        } else {
            let table = text::Table::of_settings(circuit);
            spinner.suspend(|| writeln!(out, "{}", table.heading()))?;
            for row in rows {
                let line = table.line(&row.map_err(stopped)?);
                spinner.suspend(|| writeln!(out, "{line}"))?;
            }
        }
        drop(spinner);
        if unfinished > 0 {
            end.report_missed(circuit, &format!(" in {}", numbers::counted(unfinished, "row")))
        } else {
            Ok(())
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let mut out = std::io::stdout();
    let circuit = match (&arguments.expression, &arguments.file) {
        (Some(name), _) if arguments.source => {
            return Ok(writeln!(out, "{}", source::example(name)?.source().trim_end())?);
        }
        (Some(expression), _) => source::from_argument(expression)?,
        (_, Some(path)) => source::from_file(path)?,
        _ if arguments.json => return Ok(writeln!(out, "{}", json::examples())?),
        _ => return Ok(writeln!(out, "{}", text::examples())?),
    };
    circuit.notes().for_each(note);
    let end = arguments.end(&circuit)?;
    let runner = Runner::new(&circuit).control(interrupt::control()).resources(arguments.running.resources());
    let runner = runner.given(end.ticks, Runner::ticks).given(end.until, Runner::until);
    if arguments.table {
        return arguments.print_table(&circuit, &runner, end, &mut out);
    }
    let destination = arguments.saved.destination(arguments.json)?;
    let inputs = arguments.inputs(&circuit)?;
    let document = circuit.document(&inputs);
    destination.iter().try_for_each(|destination| destination.save(&document))?;
    if arguments.saved.is_standard_output() {
        return Ok(());
    }
    let outcome = arguments.outcome(&circuit, &runner, end, inputs)?;
    let report = match arguments.json {
        true => json::result(&circuit, &outcome).to_string(),
        false => text::result(&circuit, document.pattern(), &outcome),
    };
    writeln!(out, "{report}")?;
    if end.is_missed(&outcome.last.outputs) { end.report_missed(&circuit, "") } else { Ok(()) }
}
