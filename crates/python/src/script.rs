//! The binding of Golly's script interface for Python. `golly` and `lifeworks._script` are its other half.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use lifeworks_script::{
    Console, Contents, Embedded, Language, ScriptError, Setup, SharedSession, Stop, Terminal, Value, embed,
    functions,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyList, PyString, PyTuple};

use crate::document::{Area, Document, bounds_of};
use crate::errors::{input, limit};

pyo3::import_exception!(lifeworks._script, Exit);

const BETWEEN_LOOKS: Duration = Duration::from_millis(30);
/// These may take long, and so let other threads run. For the rest, that would cost more than the call.
const SLOW: [&str; 8] = ["advance", "evolve", "load", "open", "run", "save", "sleep", "step"];

/// What `golly`'s functions act on: the running script's session, or else the notebook's own.
static CURRENT: Mutex<Option<SharedSession>> = Mutex::new(None);
/// What a signal's handler raised while a script was in Rust or Lua.
static RAISED: Mutex<Option<PyErr>> = Mutex::new(None);

fn replace<T>(place: &Mutex<Option<T>>, value: Option<T>) -> Option<T> {
    std::mem::replace(&mut place.lock().unwrap_or_else(PoisonError::into_inner), value)
}

/// Python's own streams, which a notebook replaces.
struct Streams {
    looked: Instant,
    /// A whole script's messages are returned instead.
    shows_messages: bool,
}

impl Streams {
    fn console(
        shows_messages: bool,
        answers: Vec<String>,
        events: Vec<String>,
        clipboard: String,
    ) -> Box<Console<Self>> {
        Box::new(Console::new(Self { looked: Instant::now(), shows_messages }, answers, events, clipboard))
    }

    fn call<T: for<'a, 'py> FromPyObject<'a, 'py>>(function: &str, text: &str) -> Option<T> {
        let called = Python::attach(|py| {
            py.import("lifeworks._script")?.call_method1(function, (text,))?.extract().map_err(Into::into)
        });
        called.map_err(|raised: PyErr| replace(&RAISED, Some(raised))).ok()
    }
}

impl Terminal for Streams {
    fn is_interrupted(&mut self) -> bool {
        if self.looked.elapsed() < BETWEEN_LOOKS {
            return false;
        }
        let Err(raised) = Python::attach(|py| py.check_signals()) else {
            self.looked = Instant::now();
            return false;
        };
        replace(&RAISED, Some(raised));
        true
    }

    fn ends_the_process(&self) -> bool {
        false
    }

    fn print(&mut self, message: &str) {
        if self.shows_messages {
            Self::call::<Option<String>>("show", message);
        }
    }

    fn note(&mut self, text: &str) {
        Self::call::<Option<String>>("note", text);
    }

    fn read_line(&mut self, question: &str) -> Option<String> {
        Self::call("read_line", question)?
    }
}

fn error_of(ScriptError { message, is_limit }: ScriptError) -> PyErr {
    if is_limit { limit(message) } else { input(message) }
}

fn current_session() -> PyResult<SharedSession> {
    let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(session) = &*current {
        return Ok(session.clone());
    }
    let console = Streams::console(true, Vec::new(), Vec::new(), String::new());
    Ok(current.insert(SharedSession::new(Setup::default(), console).map_err(error_of)?).clone())
}

fn simple_value_from(object: &Bound<PyAny>) -> Value {
    if let Ok(text) = object.cast::<PyString>() {
        Value::Text(text.to_string_lossy().into_owned())
    } else if let Ok(truth) = object.cast::<PyBool>() {
        Value::Bool(truth.is_true())
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Value::Float(number.value())
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Value::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
    } else if object.is_none() {
        Value::Nil
    } else if let Ok(number) = object.extract() {
        Value::Int(number)
    } else if let Ok(number) = object.extract::<lifeworks::BigInt>() {
        Value::Text(number.to_string())
    } else if let Ok(path) = object.extract::<PathBuf>() {
        Value::Text(path.to_string_lossy().into_owned())
    } else {
        Value::Other(format!(
            "a {}",
            object.get_type().name().map(|name| name.to_string()).unwrap_or_default()
        ))
    }
}

fn list_from<'py>(entries: impl ExactSizeIterator<Item = Bound<'py, PyAny>>) -> Value {
    let mut numbers = Vec::with_capacity(entries.len());
    for entry in entries {
        match entry.extract().ok().or_else(|| simple_value_from(&entry).whole()) {
            Some(number) => numbers.push(number),
            None => return simple_value_from(&entry).spoiling_a_list(),
        }
    }
    Value::List(numbers)
}

fn value_from(object: Bound<PyAny>) -> Value {
    match (object.cast::<PyList>(), object.cast::<PyTuple>()) {
        (Ok(list), _) => list_from(list.iter()),
        (_, Ok(tuple)) => list_from(tuple.iter()),
        _ => simple_value_from(&object),
    }
}

fn object_from(py: Python<'_>, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Nil | Value::Other(_) => Ok(py.None()),
        Value::Bool(truth) => truth.into_py_any(py),
        Value::Int(number) => number.into_py_any(py),
        Value::Float(number) => number.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        Value::List(numbers) => numbers.into_py_any(py),
        Value::Texts(texts) => texts.into_py_any(py),
        // In Python, `getclip` gives one list, with the width and the height in front.
        Value::Several(ref values)
            if let [Value::Int(width), Value::Int(height), Value::List(cells)] = &values[..] =>
        {
            [&[*width, *height], &cells[..]].concat().into_py_any(py)
        }
        Value::Several(values) => {
            let objects = values.into_iter().map(|value| object_from(py, value));
            PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)?.into_py_any(py)
        }
    }
}

/// One of `golly`'s functions.
#[pyclass(frozen, module = "lifeworks._native")]
pub struct ScriptFunction {
    function: &'static lifeworks_script::Function,
    is_slow: bool,
}

#[pymethods]
impl ScriptFunction {
    #[pyo3(signature = (*arguments))]
    fn __call__(&self, py: Python<'_>, arguments: &Bound<PyTuple>) -> PyResult<Py<PyAny>> {
        let (session, arguments): (_, Vec<_>) =
            (current_session()?, arguments.iter().map(value_from).collect());
        let call = || session.call(self.function, &arguments);
        // A thread that waited for the session with the GIL would hang the one that has it.
        match if self.is_slow || session.is_busy() { py.detach(call) } else { call() } {
            Ok(value) => object_from(py, value),
            Err(stop) => {
                // As in Golly, a script that catches this can go on calling.
                let is_stopped = py.detach(|| session.resume());
                Err(replace(&RAISED, None).unwrap_or_else(|| match stop {
                    Stop::Abort if is_stopped => PyKeyboardInterrupt::new_err(()),
                    Stop::Abort => Exit::new_err(()),
                    Stop::Failed(message) | Stop::Limit(message) => PyRuntimeError::new_err(message),
                }))
            }
        }
    }

    fn __repr__(&self) -> String {
        format!("<function golly.{}>", self.function.name)
    }
}

/// By name.
#[pyfunction]
pub fn script_functions() -> Vec<(&'static str, ScriptFunction)> {
    let bound = |function: &'static lifeworks_script::Function| {
        (function.name, ScriptFunction { function, is_slow: SLOW.contains(&function.name) })
    };
    functions().map(bound).collect()
}

/// Where the current session's modules are looked for.
#[pyfunction]
pub fn script_modules() -> PyResult<Vec<PathBuf>> {
    Ok(current_session()?.module_folders(Language::Python))
}

/// The current layer, and where its rule's file may be.
#[pyfunction]
pub fn script_layer(py: Python<'_>) -> PyResult<(Document, Vec<PathBuf>)> {
    let session = current_session()?;
    let (document, folders) = py.detach(|| session.current_layer()).map_err(|stop| error_of(stop.into()))?;
    Ok((Document(document), folders))
}

fn run_python(session: &SharedSession, script: &Path) -> Result<(), Stop> {
    let outer = replace(&CURRENT, Some(session.clone()));
    let fault: PyResult<Option<String>> =
        Python::attach(|py| py.import("lifeworks._script")?.call_method1("execute", (script,))?.extract());
    replace(&CURRENT, outer);
    match fault {
        Ok(fault) => fault.map_or(Ok(()), |message| Err(Stop::Failed(message))),
        Err(raised) if Python::attach(|py| raised.is_instance_of::<Exit>(py)) => Err(Stop::Abort),
        Err(raised) => {
            replace(&RAISED, Some(raised));
            Err(Stop::Abort)
        }
    }
}

/// Lets the command and the editor run Python scripts in this interpreter.
pub fn embed_python(py: Python<'_>) -> PyResult<()> {
    let interpreter: Option<PathBuf> = py.import("sys")?.getattr("executable")?.extract()?;
    embed(Embedded { interpreter: interpreter.unwrap_or_default(), run: run_python });
    Ok(())
}

/// The last layer, where its rule's file may be, the messages, and the clipboard.
type Ending = (Document, Vec<PathBuf>, Vec<String>, Option<String>);

/// Runs a whole script. `given` is the answers, the events and the clipboard.
#[pyfunction]
pub fn run_script(
    py: Python<'_>,
    script: PathBuf,
    document: &Document,
    selection: Option<Area>,
    given: (Vec<String>, Vec<String>, String),
    libraries: Vec<PathBuf>,
    rule_folders: Vec<PathBuf>,
) -> PyResult<Ending> {
    let name = document.0.name().unwrap_or_default().to_owned();
    let contents =
        Contents { name, document: document.0.clone(), start: None, selection: selection.map(bounds_of) };
    let setup = Setup { contents, libraries, rule_folders, ..Setup::default() };
    let console = Streams::console(false, given.0, given.1, given.2);
    let outcome = py.detach(|| SharedSession::run(&script, setup, console));
    replace(&RAISED, None).map_or(Ok(()), Err)?;
    let mut outcome = outcome.map_err(error_of)?;
    let document = Document(outcome.layers.swap_remove(outcome.current).document);
    Ok((document, outcome.rule_folders, outcome.messages, outcome.clipboard))
}
