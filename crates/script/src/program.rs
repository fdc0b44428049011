//! Which program runs a script. Any build of the command runs Lua, but only the wheel's runs Python.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::error::{Result, fail};
use crate::running::SharedSession;

/// Nothing is to be imported from the current folder.
const HAS_WHEEL: &str = "\
import sys
sys.path[:] = filter(None, sys.path)
from importlib.util import find_spec
sys.exit(not (find_spec('lifeworks') and find_spec('golly')))";
const WHEELS_COMMAND: &str = "\
import sys
sys.path[:] = filter(None, sys.path)
from lifeworks.__main__ import main
sys.exit(main())";

/// The Python that this process is.
pub struct Embedded {
    /// Its `sys.executable`.
    pub interpreter: PathBuf,
    /// Runs a file, with `golly` bound to the session.
    pub run: fn(&SharedSession, &Path) -> Result,
}

static EMBEDDED: OnceLock<Embedded> = OnceLock::new();

/// The wheel calls this when it is imported.
pub fn embed(python: Embedded) {
    _ = EMBEDDED.set(python);
}

/// Whether this process can run a Python script itself.
pub fn is_python_embedded() -> bool {
    EMBEDDED.get().is_some()
}

pub(crate) fn run_python(session: &SharedSession, script: &Path) -> Result {
    match EMBEDDED.get() {
        Some(python) => (python.run)(session, script),
        None => fail("a Lua script can open a Python one only under `python3 -m lifeworks`"),
    }
}

fn command_of(interpreter: impl Into<OsString>) -> Command {
    let mut command = Command::new(interpreter.into());
    command.args(["-c", WHEELS_COMMAND]);
    command
}

/// The `lifeworks` command that this process is, or is part of.
pub fn program() -> std::io::Result<Command> {
    match EMBEDDED.get() {
        Some(python) => Ok(command_of(&python.interpreter)),
        None => std::env::current_exe().map(Command::new),
    }
}

/// The `lifeworks` command that runs Python scripts.
pub fn wheels_command() -> Result<Command> {
    wheels_python("a Python script needs the Python package lifeworks").map(command_of)
}

/// The first Python that has the wheel: the one that `LIFEWORKS_PYTHON` names; or else the usual one, or one beside
/// another `lifeworks` on the path, which is where pipx and uv keep it. If there is none, the error opens with `need`.
pub fn wheels_python(need: &str) -> Result<PathBuf> {
    let candidates: Vec<PathBuf> = match std::env::var_os("LIFEWORKS_PYTHON") {
        Some(named) => vec![named.into()],
        None => {
            let path = std::env::var_os("PATH").unwrap_or_default();
            let commands =
                std::env::split_paths(&path).flat_map(|folder| folder.join("lifeworks").canonicalize());
            let beside =
                commands.map(|command| command.with_file_name("python")).filter(|python| python.is_file());
            ["python3".into(), "python".into()].into_iter().chain(beside).collect()
        }
    };
    let has_wheel = |python: &&PathBuf| {
        let output = Command::new(python).args(["-c", HAS_WHEEL]).stdin(Stdio::null()).output();
        output.is_ok_and(|output| output.status.success())
    };
    candidates.iter().find(has_wheel).cloned().map_or_else(
        || {
            let tried: Vec<_> = candidates.iter().map(|python| python.to_string_lossy()).collect();
            fail(format!(
                "{need}, which was not found in {}. \
                 Install its wheel with pip, or set LIFEWORKS_PYTHON to an interpreter that has it",
                tried.join(" or ")
            ))
        },
        Ok,
    )
}
