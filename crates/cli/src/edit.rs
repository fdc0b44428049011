//! `lifeworks edit`

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use lifeworks::{Document, Pattern};
use lifeworks_editor::{Opening, Settings};
use lifeworks_server::{PatternFolders, Server};

use crate::failure::{Failure, note};
use crate::input::Input;
use crate::interrupt;
use crate::numbers::counted;
use crate::resources::Limits;

/// A browser remembers the theme for each port, so the same one is tried first.
const USUAL_PORT: u16 = 3023;

const EXAMPLES: &str = "\
Examples:
  lifeworks edit
  lifeworks edit gosper-gun acorn.rle
  lifeworks edit /usr/share/golly/Patterns
  lifeworks edit --rule HexLife

In the editor, ? lists the keys. Ctrl-C here ends it, and your work is offered again at the next start.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, - for standard input, catalogue names, apgcodes, RLE bodies or soups; or folders to browse
    #[arg(value_name = "PATTERN")]
    patterns: Vec<OsString>,
    /// Print the address, but do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this port, or on any free one if 0 [default: 3023 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep unsaved work in this folder [default: lifeworks/autosave in the user's data folder]
    #[arg(long, value_name = "DIR")]
    autosave: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    /// The folders that a later start will need for the pattern's rule, wherever it is started from.
    fn rule_folders(&self, pattern: &Path) -> Vec<PathBuf> {
        let rule_file =
            self.input.rule.as_ref().and_then(|rule| Some(format!("{}.rule", rule.rsplit_once(".rule")?.0)));
        let files = rule_file.iter().map(Path::new).chain([pattern]);
        let beside = files.filter_map(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
        beside
            .chain(self.input.folders.rules.iter().filter_map(|folder| folder.canonicalize().ok()))
            .collect()
    }

    fn opening(&self, pattern: &Path) -> Result<Opening, Failure> {
        let reading = self.input.open(pattern.as_os_str())?;
        let opening = match pattern.file_name().filter(|_| pattern.is_file()) {
            Some(name) => Opening::read(reading, &name.to_string_lossy()),
            None if pattern == "-" => Opening::read(reading, "Untitled").fleeting(),
            None => {
                Opening::read(reading, pattern.to_str().filter(|text| text.len() < 60).unwrap_or("Untitled"))
            }
        };
        Ok(opening.with_rule_folders(self.rule_folders(pattern)))
    }

    fn bind(&self, folders: &[PathBuf]) -> Result<Server, Failure> {
        let reader = self.input.folders.reader()?;
        let settings = Settings::new(reader.clone(), self.limits.resources());
        let folders = PatternFolders::new(folders, reader).map_err(Failure::Input)?;
        let usual =
            || dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("lifeworks").join("autosave");
        let listener = match Server::listen(self.port.unwrap_or(USUAL_PORT)) {
            Err(error) if self.port.is_none() && error.kind() == ErrorKind::AddrInUse => Server::listen(0),
            listener => listener,
        };
        let server = listener.and_then(|listener| {
            Server::new(listener, settings, folders, &self.autosave.clone().unwrap_or_else(usual))
        });
        let port = self.port.unwrap_or(USUAL_PORT);
        server.map_err(|error| {
            Failure::Limit(format!("cannot listen on port {port}: {error}; --port 0 takes any free one"))
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let (folders, patterns): (Vec<_>, Vec<_>) =
        arguments.patterns.iter().map(PathBuf::from).partition(|path| path.is_dir());
    let mut openings =
        patterns.iter().map(|pattern| arguments.opening(pattern)).collect::<Result<Vec<_>, _>>()?;
    if let (true, Some(rule)) = (openings.is_empty(), &arguments.input.rule) {
        let blank = Document::new(Pattern::default(), arguments.input.folders.reader()?.parse_rule(rule)?);
        openings
            .push(Opening::new(blank, "Untitled").with_rule_folders(arguments.rule_folders(Path::new(""))));
    }
    let server = arguments.bind(&folders)?;
    for opening in openings {
        server.editor().open(opening, None).map_err(|refusal| Failure::Input(refusal.0))?;
    }
    let control = interrupt::control();
    writeln!(io::stdout(), "{}", server.address())?;
    if arguments.no_open || open::that_detached(server.one_time_address()).is_err() {
        note("open that address in a browser; Ctrl-C ends the editor");
    } else {
        note("the editor is opening in your browser, at that address; Ctrl-C ends it");
    }
    Err(match server.serve(&control) {
        Ok(0) => Failure::Interrupted("the editor has ended".to_owned()),
        Ok(kept) => Failure::Interrupted(format!(
            "the editor has ended, and will offer {} at its next start",
            counted(kept, "pattern")
        )),
        Err(error) => Failure::Limit(error.to_string()),
    })
}
