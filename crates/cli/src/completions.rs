//! `lifeworks completions`

use std::io::Write;

use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  lifeworks completions bash > ~/.lifeworks.bash   # source it in ~/.bashrc
  lifeworks completions zsh > ~/.zfunc/_lifeworks  # a folder in your fpath
  lifeworks completions fish > ~/.config/fish/completions/lifeworks.fish
  lifeworks completions powershell | Out-String | Invoke-Expression";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// A shell would otherwise offer file names for a number.
fn with_hint(flag: Arg) -> Arg {
    let is_plain_value = !flag.is_positional()
        && flag.get_action().takes_values()
        && flag.get_value_hint() == ValueHint::Unknown;
    if is_plain_value { flag.value_hint(ValueHint::Other) } else { flag }
}

pub fn run(arguments: &Arguments, program: Command) -> Result<(), Failure> {
    let mut program = program.mut_subcommands(|command| command.mut_args(with_hint));
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "lifeworks", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
