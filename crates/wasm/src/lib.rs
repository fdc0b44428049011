//! The editor's model, for a Web Worker. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! It takes the messages that the server takes, from `web/site/worker.js`. Nothing here can catch a panic or a failed
//! allocation: either ends the worker, and the page starts another from the autosaves.

use std::time::Duration;

use lifeworks::{Control, Reader, Resources};
use lifeworks_editor::{
    Autosaver, Editor, Export, Look, Needs, Query, Refusal, Settings, Sight, Storage, Stored,
};
use serde_json::{from_slice, to_vec};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = worker)]
    fn keep(tab: f64, content: Vec<u8>);
    #[wasm_bindgen(js_namespace = worker)]
    fn forget(tab: f64);
    #[wasm_bindgen(js_namespace = worker)]
    fn panicked(message: &str);
}

/// The page keeps the autosaves, and is the one to say if the browser will not.
struct Page;

impl Storage for Page {
    const KEEPS_UNTOUCHED: bool = true;

    fn write(&mut self, tab: u64, content: &[u8]) -> Result<(), Refusal> {
        keep(tab as f64, content.to_vec());
        Ok(())
    }

    fn remove(&mut self, tab: u64) {
        forget(tab as f64);
    }
}

/// A refusal is thrown as a string, which tells it from a crash.
fn thrown<T>(job: impl FnOnce() -> Result<T, Refusal>) -> Result<T, String> {
    job().map_err(|refusal| refusal.0)
}

/// An editor. Ids, revisions and sizes are JavaScript's numbers.
#[wasm_bindgen]
pub struct Model {
    editor: Editor,
    saver: Autosaver<Page>,
}

#[wasm_bindgen]
impl Model {
    /// The engines get `memory` bytes, and `epoch` is that of [`Settings`].
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64, epoch: f64) -> Self {
        std::panic::set_hook(Box::new(|panic| panicked(panic.payload_as_str().unwrap_or("no message"))));
        // There is no other source of chance, and every visit would get the same random fills.
        fastrand::seed(epoch as u64);
        let settings = Settings::new(Reader::new(), Resources::new().memory(memory as u64));
        let editor = Editor::new(Settings { epoch: epoch as u64, ..settings }, || ());
        Self { editor, saver: Autosaver::new(Page) }
    }

    /// As [`Editor::revision`].
    pub fn revision(&self) -> f64 {
        self.editor.revision() as f64
    }

    /// As [`Editor::poll`].
    pub fn poll(&self, milliseconds: u32) -> bool {
        self.editor.poll(Duration::from_millis(milliseconds.into()))
    }

    /// Gives a frame, or else the milliseconds until a step is due. One that `is_overdue` always gets a frame.
    pub fn look(&self, body: &[u8], is_overdue: bool) -> Result<JsValue, String> {
        thrown(|| {
            let mut look: Look = from_slice(body)?;
            look.seen = look.seen.filter(|_| !is_overdue);
            Ok(match self.editor.look(&look)? {
                Sight::Frame(frame) => frame.into(),
                Sight::Wait(due) => due.map_or(f64::INFINITY, |due| due.as_secs_f64() * 1000.0).into(),
            })
        })
    }

    /// What another model must load to answer a message, if it is slow enough for that.
    pub fn errand(&self, route: &str, body: &[u8]) -> Result<Option<Vec<u8>>, String> {
        thrown(|| {
            self.editor.errand(match route {
                "ask" => from_slice::<Query>(body)?.needs(),
                "export" => from_slice::<Export>(body)?.needs(),
                _ => Needs::Editor,
            })
        })
    }

    /// As [`Editor::load_errand`].
    pub fn load(&self, errand: &[u8]) -> Result<(), String> {
        thrown(|| self.editor.load_errand(errand))
    }

    /// Answers a message to one of the server's routes.
    pub fn answer(&self, route: &str, body: &[u8]) -> Result<Vec<u8>, String> {
        let (editor, control) = (&self.editor, Control::new());
        thrown(|| match route.split_once('?').unwrap_or((route, "")) {
            ("do", _) => Ok(to_vec(&editor.perform(from_slice(body)?)?)?),
            ("ask", _) => Ok(to_vec(&editor.answer(from_slice(body)?, &control)?)?),
            ("export", _) => editor.export(from_slice(body)?, &control),
            ("upload", fields) => {
                let (upload, choices) =
                    (serde_urlencoded::from_str(fields)?, serde_urlencoded::from_str(fields)?);
                Ok(to_vec(&editor.upload(upload, &choices, body)?)?)
            }
            _ => Err(Refusal(format!("there is no route {route}"))),
        })
    }

    /// As [`Editor::restore`]. Gives the id of the tab.
    pub fn restore(&self, stored: &[u8], from: f64) -> Result<Option<f64>, String> {
        thrown(|| Ok(self.editor.restore(Stored::parse(stored)?, from as u64)?.tab.map(|tab| tab as f64)))
    }

    /// As [`Editor::resume`].
    pub fn resume(&self, stored: &[u8], id: f64) -> Result<(), String> {
        thrown(|| self.editor.resume(Stored::parse(stored)?, id as u64))
    }

    /// Hands the page the autosaves that are due, or `all` that have changed. Tells why some tab cannot be saved.
    pub fn save(&self, all: bool) -> Option<String> {
        match all {
            true => self.saver.save_all(&self.editor),
            false => self.saver.save_due(&self.editor),
        }
        self.saver.trouble()
    }
}
