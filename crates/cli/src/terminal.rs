//! Taking over the whole terminal, and always giving it back.

use std::io::{IsTerminal, stdin, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::style::Color;
use ratatui::{DefaultTerminal, Frame};

use crate::failure::Failure;

pub fn is_interactive() -> bool {
    stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The colour, unless the user wants none.
pub fn tint(color: Color) -> Color {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) { Color::Reset } else { color }
}

/// The terminal in full-screen mode. It is restored when this is dropped, and before a panic's message.
pub struct Screen {
    terminal: DefaultTerminal,
    signalled: Arc<AtomicBool>,
}

impl Screen {
    pub fn open() -> Result<Self, Failure> {
        // The default action of a signal would leave the terminal raw.
        let signalled = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, signalled.clone())?;
        }
        ratatui::try_init().map(|terminal| Self { terminal, signalled }).map_err(|error| {
            ratatui::restore();
            Failure::Input(format!("cannot use the terminal: {error}"))
        })
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> Result<(), Failure> {
        Ok(self.terminal.draw(paint).map(drop)?)
    }

    /// The next key or other event, if one comes in time. Ctrl-C and signals end the command.
    pub fn event(&self, within: Duration) -> Result<Option<Event>, Failure> {
        let event = event::poll(within)?.then(event::read).transpose()?;
        let key = event.as_ref().and_then(Event::as_key_event);
        let is_control_c = key.is_some_and(|key| {
            key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
        });
        if is_control_c || self.signalled.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted("stopped".to_owned()));
        }
        Ok(event.filter(|_| key.is_none_or(|key| key.kind != KeyEventKind::Release)))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.terminal.show_cursor();
        ratatui::restore();
    }
}
