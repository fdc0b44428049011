//! `lifeworks man`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Command, ValueHint};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::failure::Failure;
use crate::output::cannot_write;

const EXAMPLES: &str = "\
Examples:
  lifeworks man | man -l -
  lifeworks man render | man -l -
  lifeworks man -o ~/.local/share/man/man1    # and then: man lifeworks-run";

const EXIT_STATUSES: [(&str, &str); 5] = [
    ("0", "Done, or the output pipe was closed"),
    ("1", "A check found a difference"),
    ("2", "Bad usage or input"),
    ("3", "A limit was reached, or a file could not be written"),
    ("130", "Interrupted"),
];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Print the page of this command [default: the page that lists them]
    command: Option<String>,
    /// Save all the pages in this folder, which is made if need be
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "command")]
    output: Option<PathBuf>,
}

/// The examples and notes that end a command's help. clap_mangen would run their lines together.
fn examples(command: &Command) -> Roff {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (examples, notes) = text.split_once("\n\n").unwrap_or((&text, ""));
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    for example in examples.lines().skip(1) {
        roff.text([roman(example.trim())]);
    }
    roff.control("fi", []);
    if !notes.is_empty() {
        roff.control("PP", []).text([roman(notes)]);
    }
    roff
}

fn write_page(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let source = concat!("Lifeworks ", env!("CARGO_PKG_VERSION"));
    // The usual synopsis lists every flag, and without its value.
    let usage = command.clone().render_usage().to_string().replace("Usage: ", "");
    let man = Man::new(command.clone().override_usage(usage)).source(source);
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_options_section(out)?;
    let mut ending = examples(command);
    if command.get_name() == "lifeworks" {
        man.render_subcommands_section(out)?;
        ending.control("SH", ["EXIT STATUS"]);
        for (status, meaning) in EXIT_STATUSES {
            ending.control("TP", []).text([bold(status)]).text([roman(meaning)]);
        }
    } else {
        for part in command.get_subcommands() {
            ending.control("SH", [part.get_name().to_uppercase().as_str()]).control("nf", []);
            let help = part.clone().term_width(72).render_help().to_string();
            help.lines().for_each(|line| _ = ending.text([roman(line)]));
            ending.control("fi", []);
        }
        ending.control("SH", ["SEE ALSO"]).text([bold("lifeworks"), roman("(1)")]);
    }
    ending.to_writer(out)
}

fn save_pages(program: &Command, folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Failure::Limit(cannot_write(folder, error)))?;
    [program].into_iter().chain(program.get_subcommands()).try_for_each(|command| {
        let path = folder.join(Man::new(command.clone()).get_filename());
        lifeworks::save_with(&path, |file| write_page(command, file))
            .map_err(|error| Failure::Limit(cannot_write(&path, error)))
    })
}

pub fn run(arguments: &Arguments, program: Command) -> Result<(), Failure> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    if let Some(folder) = arguments.output.as_deref().filter(|&folder| folder != "-") {
        return save_pages(&program, folder);
    }
    let command = match &arguments.command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            Failure::Input(format!("there is no command {name}; `lifeworks --help` lists them"))
        })?,
    };
    Ok(write_page(command, &mut io::stdout().lock())?)
}
