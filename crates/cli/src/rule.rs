//! `lifeworks rule`

use std::io::Write;

use lifeworks::Rule;
use serde_json::json;

use crate::failure::Failure;
use crate::input::RuleFolders;

const EXAMPLES: &str = "\
Examples:
  lifeworks rule 23/36
  lifeworks rule \"Brian's Brain\"
  lifeworks rule B2-a/S12:T64,64 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A rule in any notation, a well-known name, or a .rule file
    rule: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: RuleFolders,
}

/// `B36/S23 (HighLife)`
pub fn rule_with_name(rule: &Rule) -> String {
    let name = rule.name().filter(|name| !rule.to_string().starts_with(name));
    name.map_or_else(|| rule.to_string(), |name| format!("{rule} ({name})"))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let rule = arguments.folders.reader()?.parse_rule(&arguments.rule)?;
    let mut out = std::io::stdout().lock();
    if arguments.json {
        let (spelling, description) = (rule.to_string(), rule.description());
        let object = json!({"rule": spelling, "name": rule.name(), "family": rule.family(), "states": rule.states(), "description": description});
        return Ok(writeln!(out, "{object}")?);
    }
    writeln!(out, "Rule    {rule}")?;
    if let Some(name) = rule.name() {
        writeln!(out, "Name    {name}")?;
    }
    writeln!(out, "Family  {}\nStates  {}", rule.family(), rule.states())?;
    for state in (0..rule.states()).map(|state| state as u8) {
        if let Some(name) = rule.state_name(state) {
            writeln!(out, "{state:>9}  {name}")?;
        }
    }
    Ok(writeln!(out, "\n{}", textwrap::fill(&rule.description(), 80))?)
}
