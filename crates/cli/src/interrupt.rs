//! Ctrl-C.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use lifeworks::Control;

/// Programs such as `timeout` send the signal twice in a row, which must not abandon the save.
const REPEAT_GRACE: Duration = Duration::from_millis(500);

static CONTROL: OnceLock<Control> = OnceLock::new();

/// Makes Ctrl-C end the program with status 130, until [`control`] is called.
pub fn install() {
    let mut first_press = None;
    // Where no handler can be set, Ctrl-C just kills the program, and old files are still whole.
    let _ = ctrlc::set_handler(move || match CONTROL.get() {
        Some(control) if first_press.get_or_insert_with(Instant::now).elapsed() < REPEAT_GRACE => {
            control.cancel()
        }
        _ => std::process::exit(130),
    });
}

/// From now on Ctrl-C cancels this control, and only a later one ends the program.
pub fn control() -> Control {
    CONTROL.get_or_init(Control::new).clone()
}
