//! Ctrl-C, and the signals by which the system enforces its limits.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use lifeworks::Control;

/// Programs such as `timeout` send the signal twice in a row, which must not abandon the save.
const REPEAT_GRACE: Duration = Duration::from_millis(500);

static CONTROL: OnceLock<Control> = OnceLock::new();

/// Makes Ctrl-C end the program with status 130, until [`control`] is called.
pub fn install() {
    #[cfg(unix)]
    catch_limits();
    let mut first_press = None;
    // Where no handler can be set, Ctrl-C just kills the program, and old files are still whole.
    let _ = ctrlc::set_handler(move || match CONTROL.get() {
        Some(control) if first_press.get_or_insert_with(Instant::now).elapsed() < REPEAT_GRACE => {
            control.cancel()
        }
        _ => std::process::exit(130),
    });
}

/// Gives exit status 3 at a limit of the system, where the program would otherwise seem to have crashed.
#[cfg(unix)]
fn catch_limits() {
    use std::sync::Arc;

    use signal_hook::consts::{SIGABRT, SIGXFSZ};
    use signal_hook::flag;

    // Once this is caught, a write past the limit on a file's size fails like one to a full disk.
    let _ = flag::register(SIGXFSZ, Arc::default());
    // Rust aborts when it is refused memory, after saying so. A panic does not abort.
    let _ = flag::register_conditional_shutdown(SIGABRT, 3, Arc::new(true.into()));
}

/// From now on Ctrl-C cancels this control, and only a later one ends the program.
pub fn control() -> Control {
    CONTROL.get_or_init(Control::new).clone()
}

/// Runs `work`, for which SIGTERM and SIGHUP cancel the [`control`]. Unless there is an error to tell
/// of, such a signal ends the program afterwards.
#[cfg(unix)]
pub fn deferring_termination<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    static CAUGHT: OnceLock<i32> = OnceLock::new();
    let (listening, is_listening) = std::sync::mpsc::channel::<()>();
    // The thread sets the handlers, so if it cannot start, the signals still end the program.
    let _ = std::thread::Builder::new().spawn(move || {
        let signals = Signals::new([SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)));
        drop(listening);
        let Ok(mut signals) = signals else { return };
        for signal in &mut signals {
            CAUGHT.get_or_init(|| signal);
            control().cancel();
        }
    });
    let _ = is_listening.recv();
    let outcome = work()?;
    if let Some(&signal) = CAUGHT.get() {
        let _ = emulate_default_handler(signal);
    }
    Ok(outcome)
}

#[cfg(not(unix))]
pub fn deferring_termination<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    work()
}

/// Whether the program was started to outlive a signal, as by `nohup`. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
