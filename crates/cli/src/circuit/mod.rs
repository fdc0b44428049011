//! `lifeworks circuit`

mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;

use lifeworks::Halt;
use lifeworks::circuit::{Circuit, CircuitError, Example, Runner};

use crate::failure::{Failure, note};
use crate::input::read_text;
use crate::pattern_file::PatternFile;
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt};

const EXAMPLES: &str = "\
Examples:
  lifeworks circuit                     # list the ready-made circuits
  lifeworks circuit 'a xor b' --set a=1,b=0 -o xor.rle
  lifeworks circuit 'both = a and b; x = both or c; y = not both' --table
  lifeworks circuit 4-bit-adder --set a=9,b=5

`not` binds tightest, and then `and`, `xor` and `or`. A name that is not defined is an input. The \
outputs are the values that nothing uses, unless `output x, y` lists them. The pattern is saved at \
generation 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("circuit"))]
#[command(mut_arg("output", |output| output.requires("circuit").conflicts_with("table")))]
pub struct Arguments {
    /// Boolean expressions, or the name of a ready-made circuit
    #[arg(group = "circuit")]
    expression: Option<String>,
    /// Read the expressions from a file; - is standard input
    #[arg(long, group = "circuit")]
    file: Option<PathBuf>,
    /// Set inputs: a=1,b=0, or a=9 for the bits a0, a1 and so on [default: 0]
    #[arg(long, value_name = "NAME=VALUE,...", requires = "circuit")]
    set: Vec<String>,
    /// Run every combination of inputs, and print the truth table
    #[arg(long, conflicts_with = "set", requires = "circuit")]
    table: bool,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    saved: PatternFile,
    #[command(flatten)]
    running: EngineAndLimits,
}

fn refusal(origin: Option<&str>, error: &CircuitError) -> Failure {
    let message = match origin {
        Some(origin) => format!("{origin}: {}\n  {}", error.cause(), error.excerpt().replace('\n', "\n  ")),
        None => format!("{error:#}"),
    };
    if error.is_past_limit() { Failure::Limit(message) } else { Failure::Input(message) }
}

fn stopped(halt: Halt) -> Failure {
    match halt {
        Halt::Cancelled => Failure::Interrupted("the circuit had not finished".to_owned()),
        _ => Failure::Limit(format!("{halt}; allow more with --memory")),
    }
}

fn compile(description: &str) -> Result<Circuit, Failure> {
    let mut names = lifeworks::circuit::examples().iter().map(Example::name);
    if description.len() > 3 && names.any(|name| name.split('-').any(|word| word == description)) {
        note(&format!(
            "{description} is taken as an input; `lifeworks circuit` lists the ready-made circuits"
        ));
    }
    let source = Example::named(description).map_or(description, |example| example.source());
    Circuit::compile(source).map_err(|error| {
        let is_a_name =
            description.contains('-') && description.chars().all(|c| c.is_alphanumeric() || c == '-');
        match is_a_name {
            true => Failure::Input(format!(
                "no ready-made circuit is named {description}; `lifeworks circuit` lists them"
            )),
            false => refusal(None, &error),
        }
    })
}

impl Arguments {
    fn inputs(&self, circuit: &Circuit) -> Result<Vec<bool>, Failure> {
        let given =
            circuit.parse_setting(&self.set.join(",")).map_err(|error| refusal(Some("--set"), &error))?;
        let unset = circuit.inputs().iter().zip(&given).filter(|(_, value)| value.is_none());
        let unset: Vec<_> = unset.map(|(input, _)| input.label()).collect();
        if !unset.is_empty() {
            note(&format!("taken as 0, since --set does not give them: {}", unset.join(", ")));
        }
        Ok(given.into_iter().map(Option::unwrap_or_default).collect())
    }

    fn print_table(&self, circuit: &Circuit, runner: &Runner, out: &mut impl Write) -> Result<(), Failure> {
        let rows = runner.table().ok_or_else(|| {
            let (most, count) = (Runner::MAX_TABLE_INPUTS, circuit.inputs().len());
            Failure::Limit(format!("a table may have at most {most} inputs, and this has {count}; use --set"))
        })?;
        let spinner = spinner("running every combination; Ctrl-C stops");
        if self.json {
            let rows = rows.collect::<Result<Vec<_>, _>>().map_err(stopped)?;
            drop(spinner);
            return Ok(writeln!(out, "{}", json::table(circuit, &rows))?);
        }
        let table = text::Table::new(circuit);
        spinner.suspend(|| writeln!(out, "{}", table.heading()))?;
        for row in rows {
            let line = table.line(&row.map_err(stopped)?);
            spinner.suspend(|| writeln!(out, "{line}"))?;
        }
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let mut out = std::io::stdout();
    let circuit = match (&arguments.expression, &arguments.file) {
        (Some(expression), _) => compile(expression)?,
        (_, Some(path)) => compile(&read_text(path)?)?,
        _ if arguments.json => return Ok(writeln!(out, "{}", json::examples())?),
        _ => return Ok(writeln!(out, "{}", text::examples())?),
    };
    let runner = Runner::new(&circuit).control(interrupt::control());
    let runner = runner.resources(arguments.running.resources());
    if arguments.table {
        return arguments.print_table(&circuit, &runner, &mut out);
    }
    let destination = arguments.saved.destination(arguments.json)?;
    let inputs = arguments.inputs(&circuit)?;
    let document = circuit.document(&inputs);
    destination.iter().try_for_each(|destination| destination.save(&document))?;
    if arguments.saved.is_standard_output() {
        return Ok(());
    }
    let outputs = {
        let _spinner = spinner("running the circuit; Ctrl-C stops");
        runner.run(&inputs).map_err(stopped)?
    };
    let report = match arguments.json {
        true => json::result(&circuit, &inputs, &outputs).to_string(),
        false => text::result(&circuit, document.pattern(), &inputs, &outputs),
    };
    Ok(writeln!(out, "{report}")?)
}
