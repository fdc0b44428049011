//! The editor, served from this process.

use std::path::PathBuf;

use lifeworks::{Control, ReadError, Reader, Reading};
use lifeworks_server::{Launch, LaunchError, Options, Server};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{input, limit};
use crate::names::{Names, given};
use crate::waiting::{UNTIL_SAVED, wait_and_look, wait_for};

#[derive(FromPyObject)]
pub enum Source {
    /// A title, and the content of a pattern file.
    Content(String, PyBackedBytes),
    /// Whatever the command takes.
    Argument(PathBuf),
}

/// Also gives the readers' notes.
fn start(sources: &[Source], options: Options) -> PyResult<(Server, Vec<String>)> {
    let (mut launch, mut notes) = (Launch::new(options), Vec::new());
    let mut noted = |reading: Result<Reading, ReadError>| {
        let reading = reading.map_err(|error| input(format!("{error:#}")))?;
        notes.extend(reading.notes().map(str::to_owned));
        PyResult::Ok(reading)
    };
    for source in sources {
        match source {
            Source::Content(title, bytes) => {
                launch.add_reading(noted(Reader::new().read(&bytes[..]))?, title)
            }
            Source::Argument(argument) => launch.add(argument, || noted(Reader::new().open(argument)))?,
        }
    }
    let server = launch.start().map_err(|error| match error {
        LaunchError::Refused(cause) => input(cause),
        LaunchError::Port(port, cause) => {
            limit(format!("cannot listen on port {port}: {cause}; port=0 takes any free one"))
        }
    })?;
    Ok((server, notes))
}

/// Serves until Ctrl-C. `show` gets the lines that the command would print at its start.
#[pyfunction]
pub fn edit(
    sources: Vec<Source>,
    port: Option<u16>,
    opens_browser: bool,
    autosave: Option<PathBuf>,
    names: Option<&Names>,
    show: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let options = Options { port, autosave, names: given(names), ..Options::default() };
    let (server, notes) = wait_for(show.py(), move |_| start(&sources, options))?;
    let note = |text: &str| show.call1((format!("note: {text}"),)).map(drop);
    notes.iter().try_for_each(|text| note(text))?;
    show.call1((server.address(),))?;
    note(server.invite(opens_browser))?;
    let serve = move |control: &Control| server.serve(control).map(drop).map_err(limit);
    wait_and_look(show.py(), serve, UNTIL_SAVED, || Ok(()))
}
