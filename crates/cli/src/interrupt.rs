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
