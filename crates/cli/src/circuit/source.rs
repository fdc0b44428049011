//! Where a circuit comes from: a description, a ready-made one's name, or a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lifeworks::circuit::{Circuit, CircuitError, Example, examples};
use lifeworks::internal::circuit_view::is_aiger;
use lifeworks::internal::files::{named, plain_text};

use crate::failure::{Failure, note};
use crate::input::standard_input;

/// Far more than any circuit within the limits takes.
const MAX_BYTES: u64 = 64 << 20;
const YOSYS_STEPS: &str = "synth -flatten -auto-top; async2sync; dffunmap; aigmap; write_aiger -symbols";
const LISTING: &str = "`lifeworks circuit` lists the ready-made circuits";

pub fn refusal(origin: Option<&str>, error: &CircuitError) -> Failure {
    let message = match origin {
        Some(origin) => format!("{origin}: {}\n  {}", error.cause(), error.excerpt().replace('\n', "\n  ")),
        None => format!("{error:#}"),
    };
    if error.is_past_limit() { Failure::Limit(message) } else { Failure::Input(message) }
}

pub fn example(name: &str) -> Result<&'static Example, Failure> {
    Example::named(name)
        .ok_or_else(|| Failure::Input(format!("no ready-made circuit is named {name}; {LISTING}")))
}

/// A description, or the name of a ready-made circuit.
pub fn from_argument(text: &str) -> Result<Circuit, Failure> {
    if let Some(example) = Example::named(text) {
        return Ok(example.circuit());
    }
    let is_a_name = text.chars().all(|c| c.is_alphanumeric() || c == '-');
    let compiled = Circuit::compile(text);
    if compiled.is_err() && Path::new(text).is_file() {
        return Err(Failure::Input(format!("{text} is a file; read it with --file")));
    }
    // Such a text is also an input, or a difference of inputs.
    let words = || text.split('-').filter(|word| word.len() > 2 && is_a_name);
    let shared =
        |example: &&Example| words().filter(|word| example.name().split('-').any(|own| own == *word)).count();
    match examples().iter().filter(|example| shared(example) > 0).max_by_key(shared) {
        Some(_) if text.contains('-') && text.starts_with(char::is_numeric) => _ = example(text)?,
        Some(like) => {
            note(&format!("{text} is taken as an expression, and not as {}; {LISTING}", like.name()))
        }
        None => {}
    }
    compiled.map_err(|error| refusal(None, &error))
}

/// A file with a description or with AIGER, where `-` is standard input.
pub fn from_file(path: &Path) -> Result<Circuit, Failure> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let mut bytes = Vec::new();
    let read = match path == "-" {
        true => standard_input().take(MAX_BYTES + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)),
    };
    if read.map_err(|error| Failure::Input(format!("cannot read {name}: {error}")))? as u64 > MAX_BYTES {
        return Err(Failure::Limit(format!("{name} is past the limit of 64 MiB for a circuit")));
    }
    if path.extension().is_some_and(|extension| extension == "v" || extension == "sv") {
        let how = format!("yosys -p '{YOSYS_STEPS} design.aig' {name}");
        return Err(Failure::Input(format!("{name} is Verilog; turn it into AIGER first:\n  {how}")));
    }
    // Only the binary form must be kept from being read as text.
    let compiled = if is_aiger(&bytes) && bytes.starts_with(b"aig") {
        Circuit::from_aiger(&bytes)
    } else {
        let text = plain_text(&mut &bytes[..]).map_err(|error| named(error, &name))?;
        let start = text.trim_start().as_bytes();
        if is_aiger(start) { Circuit::from_aiger(start) } else { Circuit::compile(&text) }
    };
    compiled.map_err(|error| refusal(None, &error))
}
