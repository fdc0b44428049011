//! Cells that follow the pointer until they are placed: a paste, a moved selection or an object picked up.
//!
//! The pattern itself changes only when they land, so dropping them, or a crash, leaves it as it was.

use std::time::Duration;

use lifeworks::{BigInt, Bounds, Document, Identifier, Pattern, Rule};
use lifeworks_film::Player;
use lifeworks_format::count;
use lifeworks_format::read::on_grid;
use lifeworks_pattern::areas;
use lifeworks_rule::{Parts, on_plane};
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use crate::command::{FloatingAction, Reply};
use crate::objects::object_at;
use crate::selection::advanced;
use crate::tab::Tab;
use crate::turning::{Turner, Turning, snapped, tile_shift};
use crate::wire::{Outcome, Point, Refusal, refuse};

/// How long to look for a period, in order to step back.
const PERIOD_SEARCH: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PasteMode {
    Or,
    Copy,
    Xor,
    And,
}

#[derive(PartialEq)]
pub(crate) enum Origin {
    Paste,
    Selection,
    Object,
}

pub(crate) struct Floating {
    /// As it came, but flipped and turned.
    pub(crate) original: Document,
    /// How many generations on from there it has been stepped, and what that gave.
    pub(crate) phase: i64,
    phased: Pattern,
    area: Bounds,
    /// The pointer's cell when the cells were at their own coordinates, and now.
    grip: Point,
    pointer: Point,
    /// The pattern without what was lifted out of it.
    pub(crate) rest: Pattern,
    pub(crate) origin: Origin,
    /// What it is called.
    pub(crate) label: String,
    /// Works out the ghost. The last one stays until the next is ready, or it would flicker.
    pub(crate) foresight: Option<Player>,
    pub(crate) ghost: Option<Pattern>,
}

impl Floating {
    fn new(original: Document, area: Bounds, grip: Point, rest: Pattern, label: String) -> Self {
        let (phased, pointer) = (original.pattern().clone(), grip.clone());
        Self {
            original,
            phase: 0,
            phased,
            area,
            grip,
            pointer,
            rest,
            origin: Origin::Paste,
            label,
            foresight: None,
            ghost: None,
        }
    }

    /// The cells and their rectangle, where they now float.
    pub(crate) fn placed(&self, rule: &Rule) -> (Pattern, Bounds) {
        let (dx, dy) = snapped(rule, (&self.pointer.0 - &self.grip.0, &self.pointer.1 - &self.grip.1));
        let area = areas::moved(&self.area, &dx, &dy);
        (self.phased.translated(dx, dy), area)
    }

    fn landed(&self, rule: &Rule, mode: PasteMode) -> Pattern {
        let ((cells, area), rest) = (self.placed(rule), &self.rest);
        let cleared = || rest - &rest.cropped(&area);
        match mode {
            PasteMode::Or => rest | &cells,
            PasteMode::Xor => rest ^ &cells,
            PasteMode::Copy => &cleared() | &cells,
            PasteMode::And => &cleared() | &(rest & &cells),
        }
    }

    pub(crate) fn update(&mut self) {
        self.foresight.iter_mut().for_each(|player| _ = player.update());
        if let Some(done) = self.foresight.take_if(|player| !player.is_busy()) {
            self.ghost = done.latest().halt.is_none().then(|| done.latest().pattern.clone());
        }
    }

    fn step(&mut self, by: i32, rule: &Rule) -> Outcome {
        let (phase, rule, cells) = (self.phase + i64::from(by), on_plane(rule), self.original.pattern());
        self.phased = if phase >= 0 {
            advanced(cells, &rule, phase.unsigned_abs())?
        } else {
            // What repeats has a past: it is its future, some periods earlier.
            let identity = Identifier::new()
                .timeout(PERIOD_SEARCH)
                .identify(&Document::new(cells.clone(), rule.clone()))?;
            let repeats = identity.kind.is_periodic();
            let period = identity.period.and_then(|period| i64::try_from(period).ok());
            let Some((period, (dx, dy))) = period.zip(identity.displacement).filter(|_| repeats) else {
                return refuse("only what repeats exactly can be stepped back past where it was picked up");
            };
            let periods = BigInt::from(phase.div_euclid(period));
            advanced(cells, &rule, phase.rem_euclid(period).unsigned_abs())?
                .translated(dx * &periods, dy * &periods)
        };
        self.phase = phase;
        self.area = self.phased.bounds().unwrap_or_else(|| self.area.clone());
        Ok(())
    }
}

impl Tab {
    fn float(&mut self, floating: Floating) -> Outcome {
        self.freeze();
        self.floating = Some(floating);
        self.foresee()
    }

    /// Floats a document with its middle at a cell.
    pub(crate) fn paste(&mut self, document: Document, at: Point) -> Outcome {
        let cells = document.pattern().translated(tile_shift(document.rule(), self.timeline.rule()), 0);
        let Some(area) = cells.bounds() else { return refuse("there are no live cells to paste") };
        let (label, generation) =
            (document.name().unwrap_or("Paste").to_owned(), document.generation().clone());
        let (grip, document) = (areas::middle(&area), document.with_state(cells, generation));
        self.float(Floating {
            pointer: at,
            ..Floating::new(document, area, grip, self.pattern().clone(), label)
        })
    }

    fn lifted(&self, cells: Pattern, area: Bounds, at: Point, label: String) -> Floating {
        let rest = self.pattern() - &cells;
        Floating::new(Document::new(cells, self.timeline.rule().clone()), area, at, rest, label)
    }

    pub(crate) fn lift_selection(&mut self, at: Point) -> Outcome {
        let floating = self.lifted(self.parts(false)?.0, self.selected()?, at, "Selection".to_owned());
        self.float(Floating { origin: Origin::Selection, ..floating })
    }

    pub(crate) fn lift_object(&mut self, at: Point) -> Outcome {
        let Some(object) = object_at(&self.timeline.document(), &at, &lifeworks::Control::new()) else {
            return refuse("there is no separate object here; select a rectangle to move it");
        };
        self.selection = None;
        self.float(Floating {
            origin: Origin::Object,
            ..self.lifted(object.cells, object.bounds, at, object.name)
        })
    }

    pub(crate) fn turn_floating(&mut self, turning: Turning) -> Outcome {
        let Some(floating) = &mut self.floating else { return Ok(()) };
        let turner = Turner::new(turning, self.timeline.rule(), &floating.area)?;
        let (original, phased) = (turner.of(floating.original.pattern())?, turner.of(&floating.phased)?);
        floating.original =
            floating.original.clone().with_state(original, floating.original.generation().clone());
        // The box around turned hexagons would grow with every turn.
        floating.area =
            phased.bounds().filter(|_| floating.origin != Origin::Selection).unwrap_or(turner.area);
        floating.phased = phased;
        self.foresee()
    }

    fn foresee(&mut self) -> Outcome {
        let (Some(floating), rule) = (&mut self.floating, self.timeline.rule()) else { return Ok(()) };
        let Some(ahead) = &self.ghost else {
            (floating.foresight, floating.ghost) = (None, None);
            return Ok(());
        };
        let landed = on_grid(&floating.landed(rule, self.paste_mode), &Parts::of(rule).grid);
        let mut player = self.shared.player(&self.timeline.with_cells(landed))?;
        player.go_to(player.first() + ahead);
        floating.foresight = Some(player);
        Ok(())
    }

    pub(crate) fn handle_floating(&mut self, action: FloatingAction) -> Outcome<Reply> {
        match (action, &mut self.floating) {
            (FloatingAction::PasteMode { mode }, _) => self.paste_mode = mode,
            (FloatingAction::Ghost { generations }, _) => {
                let typed = Some(generations.trim()).filter(|text| !text.is_empty());
                self.ghost = typed
                    .map(count::generations)
                    .transpose()
                    .map_err(Refusal)?
                    .filter(|ahead| !ahead.is_zero());
            }
            // Another window may have placed it already.
            (_, None) => {}
            (FloatingAction::Carry { to }, Some(floating)) => floating.pointer = to.0,
            (FloatingAction::Nudge { dx, dy }, Some(floating)) => {
                floating.grip = (&floating.grip.0 - dx, &floating.grip.1 - dy)
            }
            (FloatingAction::Phase { by }, Some(floating)) => floating.step(by, self.timeline.rule())?,
            (FloatingAction::Drop, _) => self.floating = None,
            (FloatingAction::Discard, Some(floating)) => {
                let rest = floating.rest.clone();
                self.floating = None;
                if rest != *self.pattern() {
                    return self.edit(rest, None);
                }
            }
            (FloatingAction::Place, Some(floating)) => {
                let rule = self.timeline.rule();
                let selection = (floating.origin == Origin::Selection).then(|| floating.placed(rule).1);
                let landed = floating.landed(rule, self.paste_mode);
                let reply = self.edit(landed, None)?;
                self.selection = selection;
                return Ok(reply);
            }
        }
        self.foresee().map(|()| Reply::default())
    }
}
