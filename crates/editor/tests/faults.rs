//! A thread that cannot start, a panic and a very slow step: no tab loses a cell, or holds up another.

mod window;

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use lifeworks::{Pattern, Resources, Rule};
use lifeworks_editor::{Autosaver, Editor, Opening, Refusal, Settings, Storage};
use lifeworks_layer::{Threads, Workspace};
use serde_json::json;

use crate::window::{GLIDER, Window, after, at, cells, read};

const HIGHLIFE_GLIDER: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

/// An editor whose engines call `fault` whenever they run HighLife.
fn faulty(fault: impl Fn() + Send + Sync + 'static) -> Arc<Editor> {
    let highlife: Rule = "B36/S23".parse().unwrap();
    let workspace = Workspace::new(Resources::new()).with_probe(move |rule| {
        if *rule == highlife {
            fault();
        }
    });
    Arc::new(Editor::new(Settings { workspace: Arc::new(workspace), ..Settings::default() }, || ()))
}

#[derive(Default)]
struct Files {
    kept: BTreeMap<u64, Vec<u8>>,
    panics_for: Option<u64>,
}

impl Storage for Files {
    fn write(&mut self, tab: u64, content: &[u8]) -> Result<(), Refusal> {
        assert!(self.panics_for != Some(tab), "on purpose");
        self.kept.insert(tab, content.to_vec());
        Ok(())
    }

    fn remove(&mut self, tab: u64) {
        self.kept.remove(&tab);
    }
}

fn saved_cells(saver: &Autosaver<Files>, window: &Window) -> Option<Pattern> {
    saver.save_all(&window.editor);
    let file = saver.with_storage(|files| files.kept.get(&window.tab).cloned())?;
    Some(Window::restored(&file).unwrap().cells())
}

/// Holds up whoever comes, until it is opened.
#[derive(Default)]
struct Gate {
    /// Whether someone has come, and whether it is open.
    state: Mutex<(bool, bool)>,
    changed: Condvar,
}

impl Gate {
    fn change_and_await(&self, change: fn(&mut (bool, bool)), is_awaited: fn(&(bool, bool)) -> bool) {
        let mut state = self.state.lock().unwrap();
        change(&mut state);
        self.changed.notify_all();
        drop(self.changed.wait_while(state, |state| !is_awaited(state)));
    }

    fn pass(&self) {
        self.change_and_await(|(has_come, _)| *has_come = true, |(_, is_open)| *is_open);
    }

    fn await_arrival(&self) {
        self.change_and_await(|_| (), |(has_come, _)| *has_come);
    }

    fn open(&self) {
        self.change_and_await(|(_, is_open)| *is_open = true, |_| true);
    }
}

fn gated() -> (Arc<Editor>, Arc<Gate>) {
    let gate = Arc::<Gate>::default();
    let passed = gate.clone();
    (faulty(move || passed.pass()), gate)
}

/// Opens a tab, draws in it, runs it and saves it.
fn work_elsewhere(editor: &Arc<Editor>, saver: &Autosaver<Files>) {
    let other = Window::in_editor(editor, read(GLIDER));
    let drawn = other.draw("line", &[at(20, 0), at(22, 0)]).document();
    assert_eq!(other.go_to("9").cells(), after(&drawn, 9));
    assert_eq!(saved_cells(saver, &other), Some(after(&drawn, 9)));
    other.send(json!({"do": "close"})).unwrap();
    assert_eq!(saved_cells(saver, &other), None);
}

#[test]
fn without_a_thread_tabs_run_close_reopen_and_are_saved() {
    let can_start = Arc::new(AtomicBool::new(false));
    let switch = can_start.clone();
    let threads = Threads::new(move |job| match switch.load(Ordering::SeqCst) {
        true => std::thread::Builder::new().spawn(job).map(drop),
        false => Err(io::ErrorKind::WouldBlock.into()),
    });
    let editor = Arc::new(Editor::new(Settings { threads, ..Settings::default() }, || ()));
    let (mut window, saver) = (Window::in_editor(&editor, read(GLIDER)), Autosaver::new(Files::default()));
    let drawn = window.draw("line", &[at(20, 0), at(22, 0)]).document();
    assert_eq!(window.go_to("7").cells(), after(&drawn, 7));
    work_elsewhere(&editor, &saver);

    window.just("close");
    window.tab = window.send(json!({"do": "reopen"})).unwrap().tab.unwrap();
    assert_eq!(saved_cells(&saver, &window), Some(after(&drawn, 7)));

    window.send(json!({"do": "go_to", "generation": "500"})).unwrap();
    while editor.poll(Duration::ZERO) {}
    assert_eq!(window.cells(), after(&drawn, 500));

    can_start.store(true, Ordering::SeqCst);
    window.send(json!({"do": "go_to", "generation": "600"})).unwrap();
    while window.cells() != after(&drawn, 600) {
        std::thread::yield_now();
    }
}

#[test]
fn a_panic_in_an_engine_is_shown_and_the_tab_goes_on() {
    let is_broken = Arc::new(AtomicBool::new(true));
    let switch = is_broken.clone();
    let editor = faulty(move || assert!(!switch.load(Ordering::SeqCst), "on purpose"));
    let (window, saver) =
        (Window::in_editor(&editor, read(HIGHLIFE_GLIDER)), Autosaver::new(Files::default()));
    let drawn = window.draw("line", &[at(20, 0), at(22, 0)]).document();

    let status = window.just("run").frame(json!({})).0;
    assert_eq!(status["trouble"], "a bug in Lifeworks (on purpose)");
    assert_eq!(status["isRunning"], false);
    let refusal = window.just("select_all").attempt(json!({"do": "advance", "outside": false}));
    assert!(refusal.unwrap_err().0.contains("on purpose"));
    window.paste("o!", at(9, 9)).act(json!({"do": "ghost", "generations": "5"})).just("drop");
    assert_eq!(saved_cells(&saver, &window), Some(drawn.pattern().clone()));
    work_elsewhere(&editor, &saver);

    is_broken.store(false, Ordering::SeqCst);
    assert_eq!(window.go_to("5").cells(), after(&drawn, 5));
    assert!(window.frame(json!({})).0["trouble"].is_null());
}

#[test]
fn a_panic_in_saving_one_tab_stops_no_other_and_the_last_save_is_tried() {
    let editor = Arc::new(Editor::new(Settings::default(), || ()));
    let [first, second] = ["3o!", "2o$2o!"].map(|text| Window {
        tab: editor.open(Opening::new(read(text), "").fleeting(), None).unwrap().tab.unwrap(),
        editor: editor.clone(),
    });
    let saver = Autosaver::new(Files { panics_for: Some(first.tab), ..Files::default() });
    assert_eq!(saved_cells(&saver, &second), Some(cells("2o$2o!")));
    assert!(saver.trouble().unwrap().contains("on purpose"));
    saver.with_storage(|files| files.panics_for = None);
    assert_eq!((saved_cells(&saver, &first), saver.trouble()), (Some(cells("3o!")), None));
}

#[test]
fn a_step_that_does_not_return_holds_up_nothing_not_even_edits_of_its_own_tab() {
    let ((editor, gate), saver) = (gated(), Autosaver::new(Files::default()));
    let window = Window::in_editor(&editor, read(HIGHLIFE_GLIDER));
    window.send(json!({"do": "go_to", "generation": "4"})).unwrap();
    gate.await_arrival();
    work_elsewhere(&editor, &saver);
    let drawn = window.draw("line", &[at(20, 0), at(22, 0)]).document();
    assert_eq!(*drawn.pattern(), &cells(GLIDER) | &cells("20b3o!"));
    assert_eq!(saved_cells(&saver, &window), Some(drawn.pattern().clone()));
    gate.open();
    assert_eq!(window.go_to("5").cells(), after(&drawn, 5));
}

#[test]
fn a_command_that_does_not_return_holds_up_nothing_and_overwrites_no_later_edit() {
    for is_overtaken in [false, true] {
        let ((editor, gate), saver) = (gated(), Autosaver::new(Files::default()));
        let window = Window::in_editor(&editor, read(HIGHLIFE_GLIDER));
        let mut drawn = window.draw("line", &[at(20, 0), at(22, 0)]).select(at(-9, -9), at(30, 9)).document();
        let outcome = std::thread::scope(|scope| {
            let command = scope.spawn(|| window.attempt(json!({"do": "advance", "outside": false})));
            gate.await_arrival();
            work_elsewhere(&editor, &saver);
            if is_overtaken {
                drawn = window.draw("pen", &[at(9, 9)]).document();
            }
            assert_eq!(saved_cells(&saver, &window), Some(drawn.pattern().clone()));
            gate.open();
            command.join().unwrap()
        });
        // On a busy machine the command may also give up, having waited too long.
        let generations = u32::from(outcome.is_ok());
        assert!(!is_overtaken || outcome.is_err());
        assert_eq!(window.cells(), after(&drawn, generations));
    }
}

#[test]
fn tabs_that_are_idle_give_up_memory_to_one_that_runs() {
    let settings = Settings::new(Default::default(), Resources::new().memory(2 << 20));
    let workspace = settings.workspace.clone();
    let editor = Arc::new(Editor::new(settings, || ()));
    for _ in 0..4 {
        let window = Window::in_editor(&editor, read("soup:256x256"));
        (0..20).for_each(|_| _ = window.go_to("+1"));
        window.just("deselect");
        assert!(!workspace.is_overdrawn() && workspace.used_bytes() <= 2 << 20);
    }
}
