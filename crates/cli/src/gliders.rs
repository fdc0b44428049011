//! `lifeworks gliders`

use std::ffi::OsString;
use std::io::Write;

use clap::ValueHint;
use lifeworks::gliders::{Conduit, ConduitOptions, ShipList, conduit, rewind, ships};
use lifeworks::internal::glider_words::{SHIP_HEADINGS, conduit_facts, ship_row};
use lifeworks::{BigUint, Bounds, Control, Document};
use serde_json::json;

use crate::failure::{Failure, note};
use crate::input::Input;
use crate::layout::{Facts, columns, paragraph};
use crate::pattern::result::ResultFile;
use crate::progress::spinner;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks gliders synthesis.rle            # direction, lane and phase
  lifeworks gliders synthesis.rle --rewind 100 -o earlier.rle
  lifeworks gliders reflector.rle --conduit  # output, delay and repeat time
  lifeworks gliders track.rle --conduit --input 0,10,3,4

A rewind that may not lead back to the pattern is still saved, with exit status 1.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[group(id = "job", args = ["rewind", "conduit"], multiple = false)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Give the pattern as it was this many generations earlier
    #[arg(long, value_name = "N", value_parser = numbers::generations, allow_negative_numbers = true)]
    rewind: Option<BigUint>,
    /// Measure a reflector or a conduit that is given with its input
    #[arg(long, conflicts_with_all = ["output", "format"])]
    conduit: bool,
    /// Take the cells in this rectangle as the conduit's input [default: it is found]
    #[arg(long = "input", value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = numbers::region, allow_hyphen_values = true, requires = "conduit", conflicts_with = "rewind")]
    input_area: Option<Bounds>,
    /// Follow a pattern no further than this many generations
    #[arg(long, value_name = "N", default_value = "4096", value_parser = numbers::count::<u64>, requires = "conduit")]
    max_generations: u64,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

fn ships_text(list: &ShipList) -> String {
    let summary = paragraph(&list.to_string());
    if list.ships.is_empty() {
        return summary;
    }
    let rows: Vec<_> =
        [SHIP_HEADINGS.map(str::to_owned)].into_iter().chain(list.ships.iter().map(ship_row)).collect();
    format!("{summary}\n\n{}", columns(&rows, |column| (2..5).contains(&column)))
}

fn conduit_text(conduit: &Conduit) -> String {
    let mut facts = Facts::default();
    conduit_facts(conduit).iter().for_each(|(label, lines)| facts.add(label, lines.join("\n")));
    format!("{}\n\n{facts}", paragraph(&conduit.to_string()))
}

impl Arguments {
    fn report(&self, document: &Document, control: &Control) -> Result<String, Failure> {
        let _spinner = spinner("following the ships; Ctrl-C stops");
        if !self.conduit {
            let list = ships(document, control)?;
            return Ok(if self.json { json!(list).to_string() } else { ships_text(&list) });
        }
        let mut options = ConduitOptions::new().max_generations(self.max_generations);
        if let Some(area) = &self.input_area {
            options = options.input(document.pattern().cropped(area));
        }
        let conduit = conduit(document, &options, control)?;
        Ok(if self.json { json!(conduit).to_string() } else { conduit_text(&conduit) })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let open = || Ok::<_, Failure>(arguments.input.open(&arguments.pattern)?.into_document());
    let Some(generations) = arguments.rewind.clone() else {
        if arguments.file.is_given() {
            return Err(Failure::Input("there is a pattern to save only with --rewind N".to_owned()));
        }
        let report = arguments.report(&open()?, &interrupt::control())?;
        return Ok(writeln!(std::io::stdout(), "{report}")?);
    };
    let destination = arguments.file.destination(arguments.json)?;
    let rewound = rewind(&open()?, generations, &interrupt::control())?;
    let saved = destination.save(&rewound.document);
    let reported = match (arguments.json, destination.is_standard_output()) {
        (true, _) => writeln!(std::io::stdout(), "{}", json!(rewound)),
        (false, false) => writeln!(std::io::stdout(), "{}", paragraph(&rewound.to_string())),
        (false, true) => {
            note(&rewound.to_string());
            Ok(())
        }
    };
    let checked = if rewound.is_exact { Ok(()) } else { Err(Failure::Difference) };
    Failure::first_of([saved, reported.map_err(Failure::from), checked])
}
