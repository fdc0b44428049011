//! The command in a real pseudo-terminal, with an emulator to read the screen.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    emulator: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    pub fn start(arguments: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_lifeworks"));
        command.args(arguments.split(' '));
        command.env("TERM", "xterm-256color");
        let (child, emulator) =
            (pair.slave.spawn_command(command).unwrap(), Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0))));
        let (mut output, fed) = (pair.master.try_clone_reader().unwrap(), emulator.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { keyboard: pair.master.take_writer().unwrap(), master: pair.master, child, emulator }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.lock().unwrap().screen_mut().set_size(rows, columns);
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
    }

    #[cfg(unix)]
    pub fn process(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Gives the text on the screen once `is_ready` accepts it.
    pub fn wait_until(&self, is_ready: impl Fn(&vt100::Screen) -> bool) -> String {
        let start = Instant::now();
        loop {
            let screen = self.emulator.lock().unwrap().screen().clone();
            if is_ready(&screen) {
                return screen.contents();
            }
            assert!(start.elapsed() < PATIENCE, "the screen stayed at:\n{}", screen.contents());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn wait_for(&self, text: &str) -> String {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    pub fn finish(&mut self) -> u32 {
        self.wait_until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        let status = self.child.wait().unwrap().exit_code();
        #[cfg(unix)]
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
