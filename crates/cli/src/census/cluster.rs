//! Running soups on a Dask cluster.
//!
//! Dask's client is in Python, so it runs as a child process: `lifeworks._relay`, from the wheel. That is sent a
//! line of JSON with the soups to run, and answers with a line `[kind, text]` for each tally, note or error. It
//! ends when its input closes, so it never outlives this process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use lifeworks::Control;
use lifeworks::census::{Census, Tally};
use lifeworks::internal::census::Ranges;
use serde_json::json;

use crate::failure::{Failure, note};

/// Ctrl-C is for this process to handle, and nothing is to be imported from the current folder.
const START: &str = "\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = filter(None, sys.path)
try:
    from lifeworks._relay import main
except ImportError:
    print('[\"absent\", \"\"]')
else:
    main()";
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const RESUMING: &str = "with --db, the same command resumes";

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

/// Runs soups on the workers of the scheduler at `address`. `listener` gets each soup once, in parts of any size and order.
pub fn survey(
    address: &str,
    census: &Census,
    soups: &Ranges,
    control: &Control,
    mut listener: impl FnMut(&Tally) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if soups.is_empty() {
        return Ok(());
    }
    // The wheel's own command sets this.
    let python = std::env::var_os("LIFEWORKS_PYTHON").unwrap_or_else(|| "python3".into());
    let needs_wheel = |cause: String| {
        Failure::Input(format!(
            "--scheduler needs the Python package lifeworks[dask], but {cause}; \
             install it with pip, or set LIFEWORKS_PYTHON to an interpreter that has it"
        ))
    };
    let started =
        Command::new(&python).args(["-c", START]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut relay = Relay(
        started.map_err(|error| needs_wheel(format!("{} does not start ({error})", python.display())))?,
    );
    let lines = relay.lines();
    let request = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "scheduler": address,
        "rule": census.rule().to_string(),
        "symmetry": census.symmetry().to_string(),
        "seed": census.seed(),
        "ranges": soups.iter().map(|range| [range.start, range.end]).collect::<Vec<_>>(),
    });
    // If it has ended already, its answer says why.
    _ = writeln!(relay.0.stdin.as_ref().expect("the input is piped"), "{request}");

    while !control.is_cancelled() {
        let line = match lines.recv_timeout(BETWEEN_LOOKS) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) if control.is_cancelled() => break,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::Limit(format!("the Dask client ended early; {RESUMING}")));
            }
        };
        // Python's own start-up may print other things.
        let Ok((kind, text)) = serde_json::from_str::<(String, String)>(&line) else { continue };
        match kind.as_str() {
            "tally" => {
                let tally: Tally =
                    text.parse().map_err(|error| Failure::Limit(format!("a worker's tally: {error}")))?;
                listener(&tally)?;
            }
            "note" => note(&text),
            "done" => break,
            "absent" => return Err(needs_wheel(format!("{} does not have it", python.display()))),
            "refused" => return Err(Failure::Input(text)),
            _ => return Err(Failure::Limit(format!("{text}; {RESUMING}"))),
        }
    }
    Ok(())
}
