//! Running a script's file in its language.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Result, ScriptError, Stop, fail};
use crate::functions::Function;
use crate::session::{Outcome, Session, Setup};
use crate::value::Value;
use crate::window::Window;
use crate::{lua, program};

/// How deep scripts may open one another.
const MOST_NESTED: usize = 20;

/// What a script is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Built in.
    Lua,
    /// Only in the wheel.
    Python,
}

impl Language {
    /// By the end of the file's name. `None` if it is no script.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "lua" => Some(Self::Lua),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// The same, for a file that must be a script and must be there.
    pub fn of_script(path: &Path) -> Result<Self> {
        let Some(language) = Self::of(path) else {
            return fail(format!("{} is no script: its name must end in .lua or .py", path.display()));
        };
        match std::fs::File::open(path).and_then(|file| file.metadata()) {
            Ok(found) if found.is_dir() => fail(format!("{} is a folder, not a script", path.display())),
            Ok(_) => Ok(language),
            Err(error) => fail(format!("cannot read {}: {error}", path.display())),
        }
    }
}

/// A session, as each function of a binding holds it.
#[derive(Clone)]
pub struct SharedSession(Arc<Mutex<Session>>);

impl SharedSession {
    /// For calls that come from no file, as in a notebook. Relative paths start from the current folder.
    pub fn new(setup: Setup, window: Box<dyn Window>) -> std::result::Result<Self, ScriptError> {
        let session = Session::new(&std::env::current_dir().map_err(Stop::from)?, setup, window)?;
        Ok(Self(Arc::new(Mutex::new(session))))
    }

    /// Runs a script to its end. Meanwhile the process's current folder is the script's, as in Golly.
    pub fn run(
        script: &Path,
        setup: Setup,
        window: Box<dyn Window>,
    ) -> std::result::Result<Outcome, ScriptError> {
        Language::of_script(script)?;
        let script = std::path::absolute(script).map_err(Stop::from)?;
        let session = Session::new(script.parent().unwrap_or(&script), setup, window)?;
        let shared = Self(Arc::new(Mutex::new(session)));
        let ending = shared.run_file(&script);
        shared.locked().outcome(ending)
    }

    pub(crate) fn locked(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_file(&self, script: &Path) -> Result {
        let (language, folder) = (Language::of_script(script)?, script.parent().unwrap_or(script));
        if self.locked().depth == MOST_NESTED {
            return fail(format!("scripts have opened one another {MOST_NESTED} deep, which is the limit"));
        }
        let users_folder = std::env::current_dir()?;
        std::env::set_current_dir(folder)?;
        let outer = std::mem::replace(&mut self.locked().folders.script, folder.to_owned());
        self.locked().depth += 1;
        let ending = match language {
            Language::Lua => lua::run(self, script),
            Language::Python => program::run_python(self, script),
        };
        self.locked().depth -= 1;
        self.locked().folders.script = outer;
        std::env::set_current_dir(users_folder)?;
        ending
    }

    /// Calls one of the interface's functions.
    pub fn call(&self, function: &Function, arguments: &[Value]) -> Result<Value> {
        let mut session = self.locked();
        let value = session.call(function, arguments)?;
        let Some(script) = session.opened_script.take() else { return Ok(value) };
        drop(session);
        self.run_file(&script).map(|()| value)
    }

    /// Lets calls succeed again after a [`Stop::Abort`], as `g.continue` does in Lua. Tells whether the user has
    /// stopped the script.
    pub fn resume(&self) -> bool {
        self.locked().resume()
    }

    /// Whether another thread is in a call.
    pub fn is_busy(&self) -> bool {
        self.0.try_lock().is_err()
    }

    /// Where modules are looked for, in order.
    pub fn module_folders(&self, language: Language) -> Vec<PathBuf> {
        self.locked().folders.modules(language)
    }

    /// The current layer, and where its rule's file may be.
    pub fn current_layer(&self) -> Result<(lifeworks::Document, Vec<PathBuf>)> {
        let mut session = self.locked();
        Ok((session.sheet().document()?, session.all_rule_folders()))
    }
}
