//! A frame: what a window needs in order to draw its view.
//!
//! It is the length of some JSON as four bytes, lowest first; that JSON, with the `status`; 256 colours of
//! three bytes; and each layer that the JSON lists. A layer has a byte for each sample, or a bit if it `isPacked`.

use std::time::Duration;

use lifeworks::{BigInt, Bounds, Pattern, Rule, Universe};
use lifeworks_layer::Snapshot;
use lifeworks_pattern::areas;
use lifeworks_pattern::raster::{Window, packed, sample, sample_states};
use lifeworks_render::lives::{OLDEST, ages, fates};
use lifeworks_render::{Ink, Palette};
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::neighbours::counts;
use crate::status::status;
use crate::tab::Tab;
use crate::wire::{Coordinates, Refusal, ThemeName, refuse};

/// Samples in a view: enough for an 8K screen and its margin.
const MOST_SAMPLES: usize = 1 << 26;
/// A sample is at most 2 to this power cells across, which is more than any file or run can fill.
const HIGHEST_SHIFT: u32 = 1 << 18;
/// How long a look works on its tab's step, where no thread does.
const WORK_PER_LOOK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ColoringName {
    #[default]
    State,
    Age,
    Fate,
}

/// What a window wants to see.
#[derive(Clone, Deserialize)]
pub struct Look {
    /// Any other tab is shown if this one is gone.
    tab: u64,
    corner: Coordinates,
    size: (u16, u16),
    shift: u32,
    /// The editor's revision at the last frame, if the window wants nothing until there is a later one.
    pub seen: Option<u64>,
    #[serde(flatten)]
    extras: Extras,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Extras {
    theme: ThemeName,
    coloring: ColoringName,
    /// Moves the view to the pattern if that has left its middle.
    follow: bool,
    changes: bool,
    counts: bool,
    graph: bool,
    cone: bool,
    /// Another tab, to be shown faintly underneath.
    under: Option<u64>,
}

/// The answer to a look.
pub enum Sight {
    /// The status and the cells in view, packed for the page.
    Frame(Vec<u8>),
    /// Nothing has changed. Look again when woken, or when the next step is due.
    Wait(Option<Duration>),
}

/// All that a frame is made of, taken out from under the lock.
struct Scene {
    rule: Rule,
    now: Snapshot,
    has_past: bool,
    floating: Option<Pattern>,
    ghost: Option<Pattern>,
    /// The shape of a lasso's selection.
    selected: Option<Pattern>,
    under: Option<Pattern>,
}

fn followed(window: &mut Window, bounds: &Bounds) {
    let (x, y) = areas::middle(bounds);
    let half = |samples: usize| BigInt::from(samples / 2) << window.shift;
    let corner = (x - half(window.size.0), y - half(window.size.1));
    let strays = |new: &BigInt, old: &BigInt, samples: usize| {
        (new - old).magnitude() * 4u8 > *half(samples).magnitude()
    };
    if strays(&corner.0, &window.corner.0, window.size.0)
        || strays(&corner.1, &window.corner.1, window.size.1)
    {
        window.corner = corner;
    }
}

/// Leaves out the samples that lie well outside the bounds. From afar, most of a view is often empty.
fn trimmed(Window { corner, size, shift }: &Window, bounds: &Bounds) -> Window {
    // Whole blocks, so that the size seldom changes, and a margin for samples that are half a sample off.
    const BLOCK: usize = 16;
    let along = |start: &BigInt, samples: usize, first: BigInt, end: BigInt| {
        let [first, end] = [(first, -1i8), (end, 2)].map(|(cell, margin)| {
            usize::try_from(Ord::max(((cell - start) >> shift) + margin, BigInt::ZERO))
                .unwrap_or(samples)
                .min(samples)
        });
        let first = first / BLOCK * BLOCK;
        (start + (BigInt::from(first) << shift), (end - first).max(1).next_multiple_of(BLOCK))
    };
    let (left, width) = along(&corner.0, size.0, bounds.left().clone(), bounds.right());
    let (top, height) = along(&corner.1, size.1, bounds.top().clone(), bounds.bottom());
    Window { corner: (left, top), size: (width, height), shift: *shift }
}

impl Scene {
    /// `past` is how many generations the colours need.
    fn of(tab: &Tab, past: u8, under: Option<Pattern>) -> Self {
        let (rule, mut now) = (tab.layer.rule().clone(), tab.layer.now().clone());
        if let Some(floating) = &tab.floating {
            (now.pattern, now.past) = (floating.backdrop(&rule), Vec::new());
        }
        Self {
            has_past: tab.layer.has_past(past) && tab.floating.is_none(),
            floating: tab.floating.as_ref().map(|floating| floating.placed(&rule).0),
            ghost: tab.floating.as_ref().and_then(|floating| floating.ghost.clone()),
            selected: tab
                .layer
                .selection()
                .filter(|_| tab.floating.is_none())
                .and_then(|selection| selection.mask.clone()),
            under,
            rule,
            now,
        }
    }

    /// The generation after this one, as far as it is in view.
    fn next(&self, window: &Window) -> Option<Pattern> {
        let (Parts { transition, grid, .. }, Window { corner, size, .. }) = (Parts::of(&self.rule), window);
        let near = areas::widened(
            &Bounds::new(corner.0.clone(), corner.1.clone(), size.0, size.1),
            transition.reach(),
        );
        let wraps = grid.is_bounded() && grid.joins != Joins::Plane;
        let cells = if wraps { self.now.pattern.clone() } else { self.now.pattern.cropped(&near) };
        let builder = Universe::builder(cells, self.rule.clone()).generation(self.now.generation.clone());
        let mut universe = builder.threads(std::num::NonZeroUsize::MIN).build().ok()?;
        universe.advance(1u8).ok().map(|()| universe.pattern())
    }

    fn cells(&self, window: &Window, coloring: ColoringName) -> (Vec<u8>, Ink<'_>) {
        let (rule, now) = (&self.rule, &self.now.pattern);
        let colored = match coloring {
            _ if window.shift > 0 && rule.states() == 2 => Some((sample(now, window), Ink::Shades)),
            _ if window.shift > 0 => None,
            ColoringName::Age if self.has_past => {
                Some((ages(rule, now, &self.now.past, window), Ink::Ages(OLDEST)))
            }
            ColoringName::Fate => self.next(window).map(|next| (fates(rule, now, &next, window), Ink::Fates)),
            _ => None,
        };
        colored.unwrap_or_else(|| (sample_states(now, window), Ink::States(rule)))
    }

    fn frame(&self, window: &Window, extras: &Extras, mut header: Value) -> Vec<u8> {
        let (cells, ink) = self.cells(window, extras.coloring);
        let before = self.now.past.first().filter(|_| extras.changes && window.shift == 0);
        let states = |cells: &Option<Pattern>| cells.as_ref().map(|cells| sample_states(cells, window));
        let layers = [
            ("cells", Some(cells)),
            ("changes", before.map(|before| fates(&self.rule, before, &self.now.pattern, window))),
            ("counts", extras.counts.then(|| counts(&self.rule, &self.now.pattern, window)).flatten()),
            ("floating", states(&self.floating)),
            ("ghost", states(&self.ghost)),
            ("selected", states(&self.selected)),
            ("under", states(&self.under)),
        ];
        let listed = |(name, layer): (&str, Option<Vec<u8>>)| {
            let bits = packed(layer.as_ref()?);
            Some((json!({"name": name, "isPacked": bits.is_some()}), bits.or(layer)?))
        };
        let (names, layers): (Vec<_>, Vec<_>) = layers.into_iter().filter_map(listed).unzip();
        header["layers"] = json!(names);
        header["size"] = json!(window.size);
        header["corner"] = json!([window.corner.0.to_string(), window.corner.1.to_string()]);
        let (header, palette) = (header.to_string(), Palette::new(extras.theme.into(), ink));
        let highest = match ink {
            Ink::States(rule) => (rule.states() - 1) as u8,
            Ink::Ages(oldest) => oldest,
            Ink::Fates => 3,
            Ink::Shades => u8::MAX,
        };
        let colors: Vec<u8> = (0..=u8::MAX).flat_map(|value| palette.color(value.min(highest))).collect();
        let length = (header.len() as u32).to_le_bytes();
        let parts =
            [&length[..], header.as_bytes(), &colors].into_iter().chain(layers.iter().map(Vec::as_slice));
        parts.collect::<Vec<_>>().concat()
    }
}

impl Editor {
    /// Moves the tab's run along, and gives a frame unless the window has seen all there is.
    pub fn look(&self, Look { tab, corner, size, shift, seen, extras }: &Look) -> Result<Sight, Refusal> {
        let mut window =
            Window { corner: corner.0.clone(), size: (size.0.into(), size.1.into()), shift: *shift };
        if !(1..=MOST_SAMPLES).contains(&(window.size.0 * window.size.1)) || *shift > HIGHEST_SHIFT {
            return refuse("the view is empty or too large");
        }
        let past = match extras.coloring {
            _ if *shift > 0 => 0,
            ColoringName::Age => OLDEST - 1,
            _ => extras.changes.into(),
        };
        let (id, slot) = self.tabs().get_or_last(*tab);
        slot.work_unless_driven(WORK_PER_LOOK);
        self.keep_to_budget();
        let (revision, mut until_due) = (self.revision(), None);
        let under = extras.under.and_then(|other| self.read(other, |other| other.pattern().clone()).ok());
        let shown = slot.with(|tab| {
            let before = tab.revision();
            until_due = tab.tick();
            tab.layer.wish_for_past(past);
            let is_new = *seen != Some(revision) || before != tab.revision();
            Ok(is_new.then(|| (Scene::of(tab, past, under), status(id, tab, extras.graph, extras.cone))))
        })?;
        let Some((scene, status)) = shown else {
            return Ok(Sight::Wait(if slot.needs_polling() { Some(Duration::ZERO) } else { until_due }));
        };
        let mut header = json!({"news": revision, "tabs": self.tabs().list(), "status": status});
        scene.now.bounds.iter().filter(|_| extras.follow).for_each(|bounds| followed(&mut window, bounds));
        header["hasFollowed"] = json!(window.corner != corner.0);
        let is_alone = [&scene.floating, &scene.selected, &scene.under].iter().all(|cells| cells.is_none());
        if let Some(bounds) = scene.now.bounds.as_ref().filter(|_| *shift > 0 && is_alone) {
            window = trimmed(&window, bounds);
        }
        Ok(Sight::Frame(scene.frame(&window, extras, header)))
    }
}
