//! Starting the editor on some patterns, as the command and Python both do.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use lifeworks::internal::names::Names;
use lifeworks::{Document, Pattern, Reader, Reading, Resources, Rule};
use lifeworks_editor::{Opening, Settings};
use lifeworks_script::{Language, ScriptError};

use crate::Server;
use crate::pattern_folders::{Item, PatternFolders};
use crate::scripts::Scripts;

/// A browser remembers the theme for each port, so the same one is tried first.
const USUAL_PORT: u16 = 3023;
/// A longer argument is cells, and no title.
const LONGEST_TITLE: usize = 59;

/// How an editor is to run.
#[derive(Default)]
pub struct Options {
    /// Reads whatever is opened from the page.
    pub reader: Reader,
    /// For all the tabs together.
    pub resources: Resources,
    /// For patterns, besides the built-in ones.
    pub names: Names,
    /// 0 is any free one. The default is the usual one if that is free.
    pub port: Option<u16>,
    /// The folder for unsaved work. The default is in the user's data folder.
    pub autosave: Option<PathBuf>,
    /// The file of a rule that was given for all the patterns.
    pub rule_file: Option<PathBuf>,
    /// Further folders in which their rules were looked for.
    pub rule_folders: Vec<PathBuf>,
    /// Folders of modules for scripts.
    pub libraries: Vec<PathBuf>,
}

/// An editor that is about to start.
pub struct Launch {
    options: Options,
    folders: Vec<PathBuf>,
    scripts: Vec<PathBuf>,
    openings: Vec<Opening>,
}

/// Why an editor did not start.
pub enum LaunchError {
    /// A folder or a pattern will not do, for this reason.
    Refused(String),
    /// This port cannot be listened on.
    Port(u16, io::Error),
}

impl Launch {
    /// With nothing to open yet.
    pub fn new(options: Options) -> Self {
        Self { options, folders: Vec::new(), scripts: Vec::new(), openings: Vec::new() }
    }

    /// Takes a folder to browse, a script, or else anything that `read` can make a pattern of. `-` stands for standard
    /// input.
    pub fn add<E>(&mut self, argument: &Path, read: impl FnOnce() -> Result<Reading, E>) -> Result<(), E> {
        if argument.is_dir() {
            self.folders.push(argument.to_owned());
            return Ok(());
        }
        if Language::of(argument).is_some() {
            self.scripts.push(argument.to_owned());
            return Ok(());
        }
        let (reading, title) = (read()?, argument.to_str().filter(|text| text.len() <= LONGEST_TITLE));
        let opening = match argument.file_name().filter(|_| argument.is_file()) {
            Some(name) => Opening::read(reading, &name.to_string_lossy()),
            None if argument == "-" => Opening::read(reading, "Untitled").fleeting(),
            None => Opening::read(reading, title.unwrap_or("Untitled")),
        };
        self.openings.push(opening.with_rule_folders(self.rule_folders(Some(argument))));
        Ok(())
    }

    /// Takes a pattern that the caller holds. The title serves if it has no name.
    pub fn add_reading(&mut self, reading: Reading, title: &str) {
        self.openings.push(Opening::read(reading, title));
    }

    /// Whether there is a pattern to open.
    pub fn has_patterns(&self) -> bool {
        !self.openings.is_empty()
    }

    /// Takes an empty pattern under a rule.
    pub fn add_blank(&mut self, rule: Rule) {
        let opening = Opening::new(Document::new(Pattern::default(), rule), "Untitled");
        self.openings.push(opening.with_rule_folders(self.rule_folders(None)));
    }

    /// The folders that a later start will need for a pattern's rule, wherever it is started from.
    fn rule_folders(&self, pattern: Option<&Path>) -> Vec<PathBuf> {
        let files = self.options.rule_file.as_deref().into_iter().chain(pattern);
        let beside = files.filter_map(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
        beside
            .chain(self.options.rule_folders.iter().filter_map(|folder| folder.canonicalize().ok()))
            .collect()
    }

    fn scripts(&self, folders: &mut PatternFolders) -> Result<Scripts, String> {
        let script = |path: &PathBuf| {
            Language::of_script(path).map_err(|stop| ScriptError::from(stop).message)?;
            Item::named(path).map_err(|error| error.to_string())
        };
        let library = |folder: &PathBuf| {
            let whole = folder.canonicalize().ok().filter(|folder| folder.is_dir());
            whole.ok_or_else(|| format!("there is no folder at {}", folder.display()))
        };
        Ok(Scripts::new(
            self.scripts.iter().map(script).collect::<Result<_, _>>()?,
            std::mem::take(&mut folders.scripts),
            self.options.libraries.iter().map(library).collect::<Result<_, _>>()?,
            [self.rule_folders(None), folders.rule_folders.clone()].concat(),
        ))
    }

    /// Listens, and gives each pattern a tab.
    pub fn start(self) -> Result<Server, LaunchError> {
        let mut folders = PatternFolders::new(&self.folders).map_err(LaunchError::Refused)?;
        let scripts = self.scripts(&mut folders).map_err(LaunchError::Refused)?;
        let Options { reader, resources, names, port, autosave, .. } = self.options;
        let reader = folders.rule_folders.iter().fold(reader, Reader::rule_folder);
        let autosave = autosave.unwrap_or_else(|| {
            dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("lifeworks").join("autosave")
        });
        let first_choice = port.unwrap_or(USUAL_PORT);
        let listener = match Server::listen(first_choice) {
            Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => Server::listen(0),
            listener => listener,
        };
        let settings = Settings { names, ..Settings::new(reader, resources) };
        let server = listener
            .and_then(|listener| Server::new(listener, settings, folders, scripts, &autosave))
            .map_err(|error| LaunchError::Port(first_choice, error))?;
        for opening in self.openings {
            server.context.editor.open(opening, None).map_err(|refusal| LaunchError::Refused(refusal.0))?;
        }
        Ok(server)
    }
}

impl Server {
    /// Opens the page in a browser if that is wanted, and says what the user is to do with its address.
    pub fn invite(&self, opens_browser: bool) -> &'static str {
        match opens_browser && open::that_detached(self.one_time_address()).is_ok() {
            true => "the editor is opening in your browser, at that address; Ctrl-C ends it",
            false => "open that address in a browser; Ctrl-C ends the editor",
        }
    }
}
