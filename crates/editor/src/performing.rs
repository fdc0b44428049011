//! Carrying out commands.
//!
//! Those that run cells take three turns: they copy what they need from the tab, work with no lock, and then
//! change the tab if it is still as it was.

use lifeworks::Control;
use lifeworks::circuit::Example;
use lifeworks_layer::Layer;
use lifeworks_pattern::areas;
use lifeworks_rule::on_plane;

use crate::advancing::{advanced, in_phase};
use crate::command::{Action, Command, EditAction, FloatingAction, Reply, TabsAction};
use crate::editor::Editor;
use crate::lasso::enclosed;
use crate::objects::object_at;
use crate::opening::{Opening, Source};
use crate::tab::Tab;
use crate::wire::{Outcome, Point, Refusal, refuse};
use crate::wiring::Wiring;

const OVERTAKEN: &str = "the pattern changed meanwhile, so that was not done";

impl Editor {
    /// Carries out a command.
    pub fn perform(&self, Command { tab, action }: Command) -> Result<Reply, Refusal> {
        match action {
            Action::Tabs(action) => self.arrange(tab, action),
            Action::Time(action) => self.attempt(tab, |tab| tab.move_in_time(action)),
            Action::Edit(action) => self.edit(tab, action),
            Action::Floating(action) => self.handle_floating(tab, action),
        }
    }

    /// A change that has nothing to say, unless it is refused.
    fn attempt(&self, tab: u64, change: impl FnOnce(&mut Tab) -> Outcome) -> Outcome<Reply> {
        self.change(tab, change).map(|()| Reply::default())
    }

    /// A change that cannot be refused.
    fn apply(&self, tab: u64, change: impl FnOnce(&mut Tab)) -> Outcome<Reply> {
        self.attempt(tab, |tab| {
            change(tab);
            Ok(())
        })
    }

    fn arrange(&self, id: u64, action: TabsAction) -> Outcome<Reply> {
        match action {
            TabsAction::New => Ok(self.add(self.blank(), None)),
            TabsAction::Close => self.close(id),
            TabsAction::Reopen => self.reopen(id),
            TabsAction::Describe(texts) => self.apply(id, |tab| tab.describe(texts)),
            TabsAction::OpenEntry { name, at: None } => self.open(Opening::entry(&name)?, Some(id)),
            TabsAction::OpenEntry { name, at: Some(at) } => self.insert(Opening::entry(&name)?, id, at),
            TabsAction::OpenBoard => self.open(Opening::board()?, Some(id)),
            TabsAction::OpenExample { text, title } => self.open(
                Opening { title, source: Source::Example, ..self.read_text(text.as_bytes())? },
                Some(id),
            ),
            TabsAction::OpenFind { cells, title } => {
                self.open(Opening { title, ..self.read_text(cells.as_bytes())? }.fleeting(), None)
            }
            TabsAction::OpenCircuit { text } => self.open_circuit(&text, id),
            TabsAction::OpenFloating => {
                let floating = self.change(id, |tab| Ok(tab.floating.take()))?;
                let Some(floating) = floating else { return refuse("nothing is floating") };
                self.open(Opening::new(floating.original, &floating.label).fleeting(), None)
            }
            TabsAction::SetRule { rule } => self.set_rule(id, &rule),
            TabsAction::SetRuleTable { text } => self.set_rule_table(id, &text),
        }
    }

    fn edit(&self, id: u64, action: EditAction) -> Outcome<Reply> {
        match action {
            EditAction::Undo => self.apply(id, |tab| tab.step_through_history(Layer::undo)),
            EditAction::Redo => self.apply(id, |tab| tab.step_through_history(Layer::redo)),
            EditAction::Draw(stroke) => self.attempt(id, |tab| tab.draw(&stroke)),
            EditAction::EndStroke => self.apply(id, Tab::end_stroke),
            EditAction::CancelStroke => self.apply(id, Tab::cancel_stroke),
            EditAction::Select { from, to } => {
                self.apply(id, |tab| tab.layer.select(Some(areas::spanning(&from.0, &to.0).into())))
            }
            EditAction::Lasso { points } => {
                let points: Vec<&Point> = points.iter().map(|point| &point.0).collect();
                let selection = enclosed(&points, &self.read(id, |tab| tab.layer.rule().clone())?)?;
                self.apply(id, |tab| tab.layer.select(selection))
            }
            EditAction::SelectAll => {
                self.apply(id, |tab| tab.layer.select(tab.layer.now().bounds.clone().map(Into::into)))
            }
            EditAction::Deselect => self.apply(id, |tab| tab.layer.select(None)),
            EditAction::Clear { outside } => self.change(id, |tab| tab.clear(outside)),
            EditAction::Cut => self.change(id, Tab::finish_cut),
            EditAction::Fill { percent, state, symmetry } => {
                self.change(id, |tab| tab.fill(percent, state, symmetry))
            }
            EditAction::Advance { outside } => self.advance_part(id, outside),
            EditAction::Rewind { generations } => self.rewind(id, &generations),
            EditAction::PutFind { cells, replaces } => self.put_find(id, &cells, replaces.as_deref()),
            EditAction::Turn { reorientation } => self.change(id, |tab| tab.turn(reorientation)),
            EditAction::LiftSelection { at } => self.attempt(id, |tab| tab.lift_selection(at.0)),
            EditAction::FlipInput { input } => {
                self.attempt(id, |tab| tab.change_inputs(|wiring, cells| wiring.flipped(input, cells)))
            }
            EditAction::SetInputs { text } => {
                self.attempt(id, |tab| tab.change_inputs(|wiring, cells| wiring.with_setting(&text, cells)))
            }
            EditAction::LiftObject { at } => self.lift_object(id, at.0),
        }
    }

    fn handle_floating(&self, id: u64, action: FloatingAction) -> Outcome<Reply> {
        match action {
            FloatingAction::PasteMode { mode } => self.attempt(id, |tab| tab.set_mode(mode)),
            FloatingAction::Ghost { generations } => self.attempt(id, |tab| tab.set_ghost(&generations)),
            FloatingAction::Carry { to } => {
                self.attempt(id, |tab| tab.adjust(|floating| floating.pointer = to.0))
            }
            FloatingAction::Nudge { dx, dy } => {
                self.attempt(id, |tab| tab.adjust(|floating| floating.nudge(dx, dy)))
            }
            FloatingAction::Phase { by } => self.step_phase(id, by),
            FloatingAction::Drop => self.apply(id, |tab| tab.floating = None),
            FloatingAction::Discard => self.change(id, Tab::discard),
            FloatingAction::Place => self.change(id, Tab::place),
        }
    }

    /// The last turn of a slow command. `revision` is the layer's at the first.
    pub(crate) fn finish(
        &self,
        id: u64,
        revision: u64,
        change: impl FnOnce(&mut Tab) -> Outcome<Reply>,
    ) -> Outcome<Reply> {
        self.change(id, |tab| if tab.layer.revision() == revision { change(tab) } else { refuse(OVERTAKEN) })
    }

    fn advance_part(&self, id: u64, outside: bool) -> Outcome<Reply> {
        let ((moving, still), area, rule, revision) = self.change(id, |tab| {
            let area = tab.selected()?;
            tab.layer.freeze();
            Ok((tab.parts(outside)?, area, tab.layer.rule().clone(), tab.layer.revision()))
        })?;
        let later = advanced(&moving, &rule, 1, &self.settings.workspace)?;
        self.finish(id, revision, |tab| tab.put_advanced(&still, &later, &area, outside))
    }

    fn lift_object(&self, id: u64, at: Point) -> Outcome<Reply> {
        let (document, was_playing, revision) = self.change(id, |tab| {
            let was_playing = tab.layer.is_playing();
            tab.layer.freeze();
            Ok((tab.layer.document(), was_playing, tab.layer.revision()))
        })?;
        let object = object_at(&document, &at, &self.settings.names, &Control::new());
        self.finish(id, revision, |tab| match object {
            Some(object) => tab.lift_object(object, at).map(|()| Reply::default()),
            None => {
                if was_playing {
                    tab.layer.play_on(Default::default());
                }
                refuse("there is no separate object here; select a rectangle to move it")
            }
        })
    }

    fn step_phase(&self, id: u64, by: i32) -> Outcome<Reply> {
        let floating = self.read(id, |tab| {
            let floating = tab.floating.as_ref()?;
            Some((floating.original.pattern().clone(), floating.phase, on_plane(tab.layer.rule())))
        })?;
        let Some((original, before, rule)) = floating else { return Ok(Reply::default()) };
        let phase = before + i64::from(by);
        let phased = in_phase(&original, &rule, phase, &self.settings.workspace)?;
        self.attempt(id, |tab| match &tab.floating {
            Some(now) if now.phase != before || *now.original.pattern() != original => refuse(OVERTAKEN),
            _ => tab.adjust(|floating| floating.set_phase(phase, phased)),
        })
    }

    /// Opens a circuit, running. The text may be the name of an example.
    fn open_circuit(&self, text: &str, from: u64) -> Outcome<Reply> {
        let example = Example::named(text.trim());
        let wiring = Wiring::compile(example.map_or(text, |example| example.source()))?;
        let mut tab =
            self.tab_for(Opening::new(wiring.document(example)?, example.map_or("Circuit", Example::name)))?;
        tab.source = if example.is_some() { Source::Example } else { Source::Fleeting };
        tab.layer.set_pace(wiring.brisk(tab.layer.pace()));
        tab.wiring = Some(wiring);
        tab.layer.play();
        Ok(self.add(tab, Some(from)))
    }
}
