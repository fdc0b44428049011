//! What a window shows around the cells.

use lifeworks::{BigUint, Rule};
use lifeworks_format::numbers::{brief, counted, grouped};
use lifeworks_layer::Progress;
use lifeworks_pattern::areas;
use lifeworks_render::Tiling;
use lifeworks_rule::{Parts, Shape, peers};
use num_traits::{ToPrimitive, Zero};
use serde_json::{Value, json};

use crate::floating::Origin;
use crate::tab::Tab;
use crate::wire::corners;

/// `part` as a fraction of `whole`, however large they are.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    if whole.is_zero() { 0.0 } else { ((part << 20u8) / whole).to_f64().unwrap_or(0.0) / f64::from(1 << 20) }
}

fn rule_facts(rule: &Rule) -> Value {
    let (tiling, grid) = (Tiling::of(rule), Parts::of(rule).grid);
    let ends = |first: i64, side: Option<u32>| {
        side.map(|side| [first, first + i64::from(side) - 1].map(|at| at.to_string()))
    };
    json!({
        "text": rule.to_string(),
        "name": rule.name(),
        "states": rule.states(),
        "columns": ends(grid.corner().0, grid.width),
        "rows": ends(grid.corner().1, grid.height),
        "tiling": {
            "isSquare": tiling.is_square(),
            "isHexagonal": Parts::of(rule).shape == Shape::Hexagon,
            "right": tiling.position((1.0, 0.0)),
            "down": tiling.position((0.0, 1.0)),
            "shapes": ([0, 1, 2, 3].map(|parity| tiling.corners(parity % 2, parity / 2))),
        },
    })
}

/// Under a Margolus rule, the lowest bits of x and y where the blocks of the next step start.
fn block_corner(rule: &Rule, generation: &BigUint) -> Option<(i32, i32)> {
    peers::Tiling::of(rule)?.in_generation(generation.bit(0)).block_corner()
}

fn graph(tab: &Tab) -> Value {
    let ((first, furthest), populations) = (tab.layer.span(), tab.layer.populations());
    let (span, highest) = (furthest - first, populations.values().max().cloned().unwrap_or_default());
    let point = |(generation, population): (&BigUint, &BigUint)| {
        [share(&(generation - first), &span), share(population, &highest)]
    };
    let now = tab.layer.now();
    json!({
        "points": populations.range(first..).map(point).collect::<Vec<_>>(),
        "now": point((&now.generation, &now.population)),
        "first": brief(first),
        "last": brief(furthest),
        "highest": brief(&highest),
    })
}

fn progress(tab: &Tab) -> Option<Value> {
    let Progress { reached, target, is_stopping } = tab.layer.progress()?;
    let from = tab.layer.generation();
    let reached = reached.unwrap_or(from);
    let start = if from < target && from <= reached { from } else { tab.layer.last_edit().generation() };
    let done = share(&(reached.max(start) - start), &(target - start));
    Some(
        json!({"reached": brief(reached), "target": brief(target), "share": done, "isStopping": is_stopping}),
    )
}

/// All that the cells of the last edit can have reached by now.
fn light_cone(tab: &Tab) -> Option<Value> {
    let (edit, now) = (tab.layer.last_edit(), tab.layer.now());
    let reach =
        u32::try_from((&now.generation - edit.generation()) * Parts::of(edit.rule()).transition.reach())
            .ok()?;
    Some(corners(&areas::widened(&edit.pattern().bounds().filter(|_| reach < 1 << 30)?, reach)))
}

pub(crate) fn status(id: u64, tab: &Tab, with_graph: bool, with_cone: bool) -> Value {
    let (now, rule) = (tab.layer.now(), tab.layer.rule());
    let floating = tab.floating.as_ref().map(|floating| {
        json!({
            "area": corners(&floating.placed(rule).1.area),
            "label": floating.label,
            "phase": floating.phase,
            "isPasted": floating.origin == Origin::Paste,
            "isForeseeing": floating.is_foreseeing(),
            "foreseen": floating.ghost.as_ref().map(|ghost| counted(ghost.population(), "cell")),
        })
    });
    let number = |number: &BigUint| json!({"brief": brief(number), "full": if number.bits() < 1000 { grouped(number) } else { brief(number) }});
    json!({
        "tab": id,
        "revision": tab.revision(),
        "edits": tab.edits,
        "rewordings": tab.rewordings,
        "rule": rule_facts(rule),
        "blocks": block_corner(rule, &now.generation),
        "generation": number(&now.generation),
        "start": number(tab.layer.span().0),
        "prefersStart": tab.prefers_start(),
        "population": number(&now.population),
        "bounds": now.bounds.as_ref().map(corners),
        "lightCone": with_cone.then(|| light_cone(tab)),
        "selection": tab.layer.selection().map(|selection| corners(&selection.area)),
        "floating": floating,
        "pasteMode": tab.floating.as_ref().map_or(tab.paste_mode, |floating| floating.mode),
        "ghost": tab.ghost.as_ref().map(ToString::to_string),
        "circuit": tab.wiring.as_ref().map(|wiring| wiring.status(&tab.layer, now)),
        "isRunning": tab.layer.is_playing(),
        "canGoBack": now.generation > *tab.layer.span().0,
        "progress": progress(tab),
        "trouble": tab.layer.trouble().map(ToString::to_string),
        "speed": {"notch": tab.layer.pace().notch(), "label": tab.layer.pace().to_string()},
        "slider": tab.slider(),
        "history": [tab.layer.can_undo(), tab.layer.can_redo()],
        "graph": with_graph.then(|| graph(tab)),
    })
}
