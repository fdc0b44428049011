//! `lifeworks edit`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lifeworks_server::{Launch, LaunchError, Options};

use crate::failure::{Failure, note};
use crate::input::Input;
use crate::interrupt;
use crate::name_folders::NameFolders;
use crate::numbers::{count, counted};
use crate::resources::Limits;
use crate::script::Libraries;

const EXAMPLES: &str = "\
Examples:
  lifeworks edit
  lifeworks edit gosper-gun acorn.rle
  lifeworks edit /usr/share/golly/Patterns
  lifeworks edit --rule HexLife
  lifeworks edit acorn envelope.lua

In the editor, ? lists the keys. Ctrl-C here ends it, and your work is offered again at the next start. \
Links to share, and patterns on web pages, come from the editor's web build: see docs/web.md in the source.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, - for standard input, catalogue names, apgcodes, RLE bodies or soups; folders to browse; or a script to run
    #[arg(value_name = "PATTERN")]
    patterns: Vec<OsString>,
    /// Print the address, but do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this port, or on any free one if 0 [default: 3023 if it is free]
    #[arg(long, value_name = "N", value_parser = count::<u16>)]
    port: Option<u16>,
    /// Keep unsaved work in this folder [default: lifeworks/autosave in the user's data folder]
    #[arg(long, value_name = "DIR")]
    autosave: Option<PathBuf>,
    #[command(flatten)]
    libraries: Libraries,
    #[command(flatten)]
    names: NameFolders,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    input: Input,
}

impl From<LaunchError> for Failure {
    fn from(error: LaunchError) -> Self {
        match error {
            LaunchError::Refused(cause) => Self::Input(cause),
            LaunchError::Port(port, cause) => {
                Self::Limit(format!("cannot listen on port {port}: {cause}; --port 0 takes any free one"))
            }
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let (input, reader) = (&arguments.input, arguments.input.folders.reader()?);
    // The name of the file may be followed by a grid.
    let rule_file =
        input.rule.as_ref().and_then(|rule| Some(format!("{}.rule", rule.rsplit_once(".rule")?.0)));
    let mut launch = Launch::new(Options {
        reader: reader.clone(),
        resources: arguments.limits.resources(),
        names: arguments.names.learn(arguments.limits.resources())?,
        port: arguments.port,
        autosave: arguments.autosave.clone(),
        rule_file: rule_file.map(PathBuf::from),
        rule_folders: input.folders.rules.clone(),
        libraries: arguments.libraries.library.clone(),
    });
    for pattern in &arguments.patterns {
        launch.add(Path::new(pattern), || input.open(pattern))?;
    }
    if let Some(rule) = input.rule.as_ref().filter(|_| !launch.has_patterns()) {
        launch.add_blank(reader.parse_rule(rule)?);
    }
    let server = launch.start()?;
    let control = interrupt::control();
    writeln!(io::stdout(), "{}", server.address())?;
    note(server.invite(!arguments.no_open));
    Err(match interrupt::deferring_termination(|| server.serve(&control)) {
        Ok(0) => Failure::Interrupted("the editor has ended".to_owned()),
        Ok(kept) => Failure::Interrupted(format!(
            "the editor has ended, and will offer {} at its next start",
            counted(kept, "pattern")
        )),
        Err(error) => Failure::Limit(error.to_string()),
    })
}
