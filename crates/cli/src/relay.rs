//! Reaching a Dask cluster.
//!
//! Dask's client is in Python, so it runs as a child process: `lifeworks._relay`, from the wheel. That is sent a
//! line of JSON with the work to do, and answers with a line `[kind, text]` for each result, note or error. It
//! ends when its input closes, so it never outlives this process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use serde_json::Value;

use crate::failure::{Failure, note};

/// Ctrl-C is for this process to handle, and nothing is to be imported from the current folder.
const START: &str = "\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = filter(None, sys.path)
import json
try:
    from lifeworks._relay import main
except ImportError as error:
    print(json.dumps(['absent', str(error)]))
else:
    main()";
const NEED: &str = "--scheduler needs the Python package lifeworks[dask]";
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// The child process, which is ended when this is dropped. The scheduler then forgets its tasks.
struct Relay(Child);

impl Drop for Relay {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Relay {
    fn lines(&mut self) -> Receiver<String> {
        let (output, (sender, lines)) = (self.0.stdout.take().expect("the output is piped"), sync_channel(1));
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        lines
    }
}

/// Sends a request, and gives `listener` each result for as long as `goes_on`. `resuming` is the advice after a failure.
pub fn ask(
    mut request: Value,
    resuming: &str,
    goes_on: impl Fn() -> bool,
    mut listener: impl FnMut(&str) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let python = lifeworks_script::wheels_python(NEED)?;
    let started =
        Command::new(&python).args(["-c", START]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut relay = Relay(
        started.map_err(|error| Failure::Limit(format!("cannot start {}: {error}", python.display())))?,
    );
    let lines = relay.lines();
    request["version"] = env!("CARGO_PKG_VERSION").into();
    // If it has ended already, its answer says why.
    _ = writeln!(relay.0.stdin.as_ref().expect("the input is piped"), "{request}");

    while goes_on() {
        let line = match lines.recv_timeout(BETWEEN_LOOKS) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) if !goes_on() => break,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::Limit(format!("the Dask client ended early; {resuming}")));
            }
        };
        // Python's own start-up may print other things.
        let Ok((kind, text)) = serde_json::from_str::<(String, String)>(&line) else { continue };
        match kind.as_str() {
            "tally" | "findings" => listener(&text)?,
            "note" => note(&text),
            "done" => break,
            "absent" => return Err(Failure::Input(format!("{NEED}, but {} says: {text}", python.display()))),
            "refused" => return Err(Failure::Input(text)),
            _ => return Err(Failure::Limit(format!("{text}; {resuming}"))),
        }
    }
    Ok(())
}
