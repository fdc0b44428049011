//! Floating cells in a tab: pasting or lifting them, foreseeing what they will do, and placing them.

use lifeworks::{Bounds, Document, Pattern};
use lifeworks_format::count;
use lifeworks_layer::{Layer, Selection};
use lifeworks_pattern::areas;
use num_traits::Zero;

use crate::command::{PasteMode, Reply};
use crate::floating::{Floating, Origin};
use crate::objects::Object;
use crate::orientation::tile_shift;
use crate::tab::Tab;
use crate::wire::{Outcome, Point, Refusal, refuse};

impl Tab {
    fn float(&mut self, floating: Floating) -> Outcome {
        self.layer.freeze();
        self.floating = Some(floating);
        self.foresee()
    }

    /// Floats a document with its middle at a cell. The `stated` area gives it a dead margin.
    pub(crate) fn paste(&mut self, document: Document, stated: Option<Bounds>, at: Point) -> Outcome {
        let shift = tile_shift(document.rule(), self.layer.rule());
        let cells = document.pattern().translated(shift, 0);
        let stated = stated.map(|area| areas::moved(&area, &shift.into(), &0.into()));
        let area = stated.into_iter().chain(cells.bounds()).reduce(|a, b| areas::joined(&a, &b));
        let Some(area) = area else { return refuse("there are no live cells to paste") };
        let label = document.name().unwrap_or("Paste").to_owned();
        let (grip, generation) = (areas::middle(&area), document.generation().clone());
        let document = document.with_state(cells, generation);
        let mut floating = Floating::new(document, area.into(), grip, self.pattern().clone(), label);
        (floating.pointer, floating.mode) = (at, self.paste_mode);
        self.float(floating)
    }

    fn lift(&mut self, cells: Pattern, area: Selection, at: Point, label: String, origin: Origin) -> Outcome {
        let rest = self.pattern() - &cells;
        let mut floating =
            Floating::new(Document::new(cells, self.layer.rule().clone()), area, at, rest, label);
        floating.origin = origin;
        self.float(floating)
    }

    pub(crate) fn lift_selection(&mut self, at: Point) -> Outcome {
        self.lift(self.parts(false)?.0, self.selected()?, at, "Selection".to_owned(), Origin::Selection)
    }

    pub(crate) fn lift_object(&mut self, object: Object, at: Point) -> Outcome {
        self.layer.select(None);
        self.lift(object.cells, object.bounds.into(), at, object.name, Origin::Object)
    }

    /// Changes what floats, if anything does: another window may have placed it already.
    pub(crate) fn adjust(&mut self, change: impl FnOnce(&mut Floating)) -> Outcome {
        if let Some(floating) = &mut self.floating {
            change(floating);
        }
        self.foresee()
    }

    /// Only pastes keep a mode for next time: under *and*, what is merely dragged would vanish.
    pub(crate) fn set_mode(&mut self, mode: PasteMode) -> Outcome {
        if self.floating.as_ref().is_none_or(|floating| floating.origin == Origin::Paste) {
            self.paste_mode = mode;
        }
        self.adjust(|floating| floating.mode = mode)
    }

    /// `generations` is as it was typed.
    pub(crate) fn set_ghost(&mut self, generations: &str) -> Outcome {
        let typed = Some(generations.trim()).filter(|text| !text.is_empty());
        let ahead = typed.map(count::generations).transpose().map_err(Refusal)?;
        self.ghost = ahead.filter(|ahead| !ahead.is_zero());
        self.foresee()
    }

    /// Sets about working out the ghost. Its layer is used again, so that each move of the cells costs less.
    pub(crate) fn foresee(&mut self) -> Outcome {
        let Some(floating) = &mut self.floating else { return Ok(()) };
        let Some(ahead) = &self.ghost else {
            (floating.foresight, floating.ghost) = (None, None);
            return Ok(());
        };
        let landed = self.layer.with_cells(floating.landed(self.layer.rule()));
        let mut foresight = match floating.foresight.take() {
            Some(foresight) => foresight,
            None => Layer::new(Document::default(), self.layer.workspace())?.without_undo(),
        };
        foresight.edit(landed, None)?;
        foresight.go_to(self.layer.generation() + ahead, None)?;
        floating.foresight = Some(foresight);
        Ok(())
    }

    /// Deletes what floats.
    pub(crate) fn discard(&mut self) -> Outcome<Reply> {
        match self.floating.take().filter(|floating| floating.rest != *self.pattern()) {
            Some(lifted) => self.edit(lifted.rest, None),
            None => Ok(Reply::default()),
        }
    }

    pub(crate) fn place(&mut self) -> Outcome<Reply> {
        let (Some(floating), rule) = (&self.floating, self.layer.rule()) else { return Ok(Reply::default()) };
        let selection = (floating.origin == Origin::Selection).then(|| floating.placed(rule).1);
        let reply = self.edit(floating.landed(rule), None)?;
        self.layer.select(selection);
        Ok(reply)
    }
}
