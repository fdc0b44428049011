//! Talks to an editor in the messages that a window sends.

// Each file of tests uses only some of it.
#![allow(dead_code)]

use std::sync::Arc;

use lifeworks::{Control, Document, Pattern, Reader, Universe};
use lifeworks_editor::{Coordinates, Editor, Opening, Refusal, Reply, Settings, Sight, Stored};
use serde_json::{Value, from_value, json};

pub const GLIDER: &str = "bo$2bo$3o!";

pub fn read(text: &str) -> Document {
    Reader::new().open(text).unwrap().into_document()
}

pub fn cells(text: &str) -> Pattern {
    read(text).pattern().clone()
}

pub fn after(document: &Document, generations: u32) -> Pattern {
    let mut universe = Universe::new(document.pattern().clone(), document.rule().clone()).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

pub fn at(x: impl ToString, y: impl ToString) -> [String; 2] {
    [x.to_string(), y.to_string()]
}

pub struct Window {
    pub editor: Arc<Editor>,
    pub tab: u64,
}

impl Window {
    pub fn on(document: Document) -> Self {
        Self::in_editor(&Arc::new(Editor::new(Settings::default(), || ())), document)
    }

    pub fn in_editor(editor: &Arc<Editor>, document: Document) -> Self {
        let tab = editor.open(Opening::new(document, "test"), None).unwrap().tab.unwrap();
        Self { editor: editor.clone(), tab }
    }

    pub fn restored(file: &[u8]) -> Result<Self, Refusal> {
        let editor = Arc::new(Editor::new(Settings::default(), || ()));
        let tab = editor.restore(Stored::parse(file)?, 1)?.tab.unwrap();
        Ok(Self { editor, tab })
    }

    pub fn message<T: serde::de::DeserializeOwned>(&self, mut message: Value) -> T {
        message["tab"] = self.tab.into();
        from_value(message).unwrap()
    }

    /// Does not wait for any step that the command starts.
    pub fn send(&self, command: Value) -> Result<Reply, Refusal> {
        self.editor.perform(self.message(command))
    }

    pub fn attempt(&self, command: Value) -> Result<Vec<String>, Refusal> {
        let reply = self.send(command)?;
        self.frame(json!({}));
        Ok(reply.notes)
    }

    pub fn act(&self, command: Value) -> &Self {
        self.attempt(command).unwrap();
        self
    }

    /// A command without details.
    pub fn just(&self, name: &str) -> &Self {
        self.act(json!({"do": name}))
    }

    pub fn draw(&self, tool: &str, points: &[[String; 2]]) -> &Self {
        self.act(
            json!({"do": "draw", "stroke": 1, "tool": tool, "state": 1, "percent": 30, "points": points}),
        );
        self.just("end_stroke")
    }

    pub fn select(&self, from: [String; 2], to: [String; 2]) -> &Self {
        self.act(json!({"do": "select", "from": from, "to": to}))
    }

    pub fn go_to(&self, generation: &str) -> &Self {
        self.act(json!({"do": "go_to", "generation": generation}))
    }

    pub fn ask(&self, question: Value) -> Value {
        self.editor.answer(self.message(question), &Control::new()).unwrap()
    }

    /// The status and the layers of the 8×8 cells from (0, 0), once no step is under way.
    pub fn frame(&self, mut look: Value) -> (Value, Vec<Vec<u8>>) {
        (look["corner"], look["size"], look["shift"]) = (json!(at(0, 0)), json!([8, 8]), json!(0));
        loop {
            let Ok(Sight::Frame(bytes)) = self.editor.look(&self.message(look.clone())) else {
                panic!("no frame")
            };
            let (header, rest) =
                bytes[4..].split_at(u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize);
            let mut header = serde_json::from_slice::<Value>(header).unwrap();
            let (status, mut rest) = (header["status"].take(), &rest[768..]);
            let layer = |layer: &Value| match layer["isPacked"] == true {
                true => rest
                    .split_off(..8)
                    .unwrap()
                    .iter()
                    .flat_map(|bits| (0..8).map(move |bit| bits >> bit & 1))
                    .collect(),
                false => rest.split_off(..64).unwrap().to_vec(),
            };
            if status["progress"].is_null() && status["floating"]["isForeseeing"] != true {
                return (status, header["layers"].as_array().unwrap().iter().map(layer).collect());
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    pub fn document(&self) -> Document {
        let file =
            self.editor.export(self.message(json!({"make": "pattern", "extension": "mc"})), &Control::new());
        Reader::new().read(&file.unwrap()[..]).unwrap().into_document()
    }

    /// What goes to the clipboard.
    pub fn copied(&self, cuts: bool) -> String {
        let file =
            self.editor.export(self.message(json!({"make": "clipboard", "cuts": cuts})), &Control::new());
        String::from_utf8(file.unwrap()).unwrap()
    }

    pub fn cells(&self) -> Pattern {
        self.document().pattern().clone()
    }

    pub fn paste(&self, text: &str, cell: [String; 2]) -> &Self {
        self.editor
            .paste(text.as_bytes(), &Default::default(), self.tab, Coordinates::try_from(cell).unwrap())
            .unwrap();
        self
    }
}
