//! Long calls, without the GIL and within reach of Ctrl-C.
//!
//! Python runs its signal handlers only on the main thread, and only when asked. So the work goes to a thread of
//! its own, and the caller wakes now and then to ask.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use lifeworks::Control;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(30);
/// Work that does not heed its control is then left to finish unseen.
const TIME_TO_STOP: Duration = Duration::from_millis(500);
/// For work that saves what it has when it is stopped. Only a second Ctrl-C leaves it to finish unseen.
pub const UNTIL_SAVED: Duration = Duration::MAX;
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Waits for `work`. If a signal handler raises an exception, the control is cancelled and that is returned.
pub fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    wait_and_look(py, work, TIME_TO_STOP, || Ok(()))
}

/// The same, and calls `look` now and then, whose exceptions stop the work too.
pub fn wait_and_look<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> PyResult<T> + Send + 'static,
    time_to_stop: Duration,
    mut look: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (control, (sender, mut outcome)) = (Control::new(), mpsc::channel());
    let heeded = control.clone();
    let worker =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(work(&heeded)))?;
    // A receiver cannot be shared, so it goes out of the GIL's reach and back.
    let wait = |outcome: mpsc::Receiver<_>, time| py.detach(move || (outcome.recv_timeout(time), outcome));
    loop {
        outcome = match wait(outcome, BETWEEN_LOOKS) {
            (Ok(result), _) => return result,
            (Err(RecvTimeoutError::Timeout), outcome) => outcome,
            (Err(RecvTimeoutError::Disconnected), _) => {
                std::panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        };
        if let Err(raised) = py.check_signals().and_then(|()| look()) {
            control.cancel();
            let cancelled = Instant::now();
            while let (Err(RecvTimeoutError::Timeout), unfinished) = wait(outcome, BETWEEN_LOOKS)
                && cancelled.elapsed() < time_to_stop
                && py.check_signals().is_ok()
            {
                outcome = unfinished;
            }
            return Err(raised);
        }
    }
}

/// As [`wait_for`], for work on something borrowed. It is never left to finish unseen, so it must heed its control.
pub fn wait_while_lent<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> PyResult<T> + Send,
) -> PyResult<T> {
    let (control, (sender, outcome)) = (&Control::new(), mpsc::channel());
    py.detach(move || {
        std::thread::scope(|scope| {
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || _ = sender.send(work(control)))?;
            loop {
                match outcome.recv_timeout(BETWEEN_LOOKS) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| control.cancel())?;
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        std::panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                    }
                }
            }
        })
    })
}
