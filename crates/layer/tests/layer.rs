//! A layer shows what the engine gives, through any edits, moves, undos and faults.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lifeworks_analysis::Entry;
use lifeworks_engine::{Engine, Halt, Resources, SetupError, Universe};
use lifeworks_format::Document;
use lifeworks_layer::{Driver, Layer, LayerError, Poll, Threads, Trouble, Workspace, catching, work_for};
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

const STINT: Duration = Duration::from_millis(5);

fn workspace(memory: impl Into<Option<u64>>) -> Arc<Workspace> {
    Arc::new(Workspace::new(Resources::new().memory(memory)))
}

fn entry(name: &str) -> Document {
    Entry::named(name).unwrap().document()
}

fn soup(side: i64, seed: u64) -> Document {
    let mut random = fastrand::Rng::with_seed(seed);
    let cells = (0..side * side).filter(|_| random.bool()).map(|at| (at % side, at / side));
    Document::default().with_state(Pattern::from_cells(cells), 0u8)
}

fn after(document: &Document, generations: u32) -> Pattern {
    let builder = Universe::builder(document.pattern().clone(), document.rule().clone());
    let mut universe =
        builder.generation(document.generation().clone()).engine(Engine::Tiles).build().unwrap();
    universe.advance(generations).map(|()| universe.pattern()).unwrap()
}

fn finish(layer: &mut Layer) -> &Pattern {
    while layer.poll(STINT) == Poll::Busy {}
    &layer.now().pattern
}

fn go_to(layer: &mut Layer, generation: u32) -> &Pattern {
    layer.go_to(generation.into(), None).unwrap();
    finish(layer)
}

fn add_block(layer: &mut Layer, x: i64, y: i64) {
    let block = Pattern::from_cells([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
    layer.edit(layer.with_cells(&layer.now().pattern | &block), None).unwrap();
}

#[test]
fn it_goes_back_as_exactly_as_forward_and_brings_the_past_that_is_wanted() {
    let document = entry("acorn");
    for remembered in [0, 1, 5] {
        let mut layer = Layer::new(document.clone(), &workspace(None)).unwrap();
        for generation in (1..300).chain([299, 5000, 298, 3, 0, 77, 4990, 4991, 5003]) {
            layer.wish_for_past(remembered);
            assert_eq!(*go_to(&mut layer, generation), after(&document, generation));
            assert_eq!(*layer.generation(), generation.into());
            let past = (0..generation).rev().take(remembered.into()).map(|past| after(&document, past));
            assert_eq!(layer.now().past, past.collect::<Vec<_>>());
        }
    }
}

#[test]
fn any_changes_are_undone_and_redone_exactly_with_room_for_checkpoints_or_without() {
    for (memory, engine) in [(None, Engine::Auto), (Some(1 << 20), Engine::Auto), (None, Engine::HashLife)] {
        let mut random = fastrand::Rng::with_seed(5);
        let workspace = Arc::new(Workspace::new(Resources::new().memory(memory).engine(engine)));
        let mut layer = Layer::new(soup(100, 1), &workspace).unwrap();
        // The model: the edits that the present follows from, and each state that undo should pass.
        let (mut edits, mut states) = (vec![layer.document()], vec![layer.document()]);
        for turn in 0..150 {
            let now = u32::try_from(layer.generation()).unwrap();
            let target = match random.u8(..12) {
                0 if turn > 130 => {
                    add_block(&mut layer, random.i64(..) % 60, 7);
                    edits.retain(|edit| *edit.generation() < now.into());
                    edits.push(layer.document());
                    now
                }
                1 => {
                    layer.reset();
                    edits.truncate(1);
                    0
                }
                choice => {
                    let target = if choice < 4 { random.u32(..=now) } else { now + random.u32(..9) };
                    layer.go_to(target.into(), None).unwrap();
                    edits.retain(|edit| target < now || *edit.generation() <= now.into());
                    target
                }
            };
            let base = edits.iter().rfind(|edit| *edit.generation() <= target.into()).unwrap();
            let expected = after(base, target - u32::try_from(base.generation()).unwrap());
            assert_eq!(*finish(&mut layer), expected);
            states.push(layer.document());
        }
        let mut recomputed = 0;
        for earlier in states.iter().rev().skip(1) {
            assert!(layer.undo());
            recomputed += usize::from(layer.is_busy());
            finish(&mut layer);
            assert_eq!(layer.document(), *earlier);
        }
        assert_eq!(recomputed > 0, memory.is_some());
        // With no wait between them, some are asked for while the last is still being run again.
        while layer.redo() {}
        finish(&mut layer);
        assert_eq!(layer.document(), *states.last().unwrap());
    }
}

#[test]
fn jumps_keep_to_the_budget_and_every_one_can_be_undone() {
    let (document, workspace) = (soup(256, 2), workspace(2 << 20));
    let mut layer = Layer::new(document.clone(), &workspace).unwrap();
    for generation in 1..=100 {
        go_to(&mut layer, generation);
        assert!(workspace.used_bytes() <= 2 << 20 && !workspace.is_overdrawn());
    }
    for generation in (0..100).rev() {
        layer.undo();
        assert_eq!(*finish(&mut layer), after(&document, generation));
    }
}

#[test]
fn small_edits_of_a_large_pattern_cost_little_and_large_ones_push_out_the_oldest() {
    let workspace = workspace(4 << 20);
    let mut layer = Layer::new(soup(1024, 3), &workspace).unwrap();
    let undoable = |layer: &mut Layer| std::iter::from_fn(|| layer.undo().then_some(())).count();
    (0..200).for_each(|at| add_block(&mut layer, 5 * at, 500));
    assert_eq!(undoable(&mut layer), 200);

    for seed in 0..30 {
        layer.edit(soup(512, seed), None).unwrap();
        assert!(!workspace.is_overdrawn());
    }
    let kept = undoable(&mut layer);
    assert!((3..10).contains(&kept), "{kept}");
    assert_eq!(layer.document(), soup(512, 29 - kept as u64));
}

#[test]
fn layers_share_one_budget() {
    let budget = 4 << 20;
    let workspace = Arc::new(Workspace::new(Resources::new().memory(budget).engine(Engine::HashLife)));
    let mut layers: Vec<Layer> =
        (0..5).map(|seed| Layer::new(soup(200, seed), &workspace).unwrap()).collect();
    for generation in [300, 600] {
        for (seed, layer) in (0..).zip(&mut layers) {
            assert_eq!(*go_to(layer, generation), after(&soup(200, seed), generation));
            let used = workspace.used_bytes();
            assert!((budget / 4..=budget).contains(&used), "{used}");
        }
    }
    drop(layers);
    assert_eq!(workspace.used_bytes(), 0);
}

#[test]
fn a_pattern_that_does_not_fit_stops_whole() {
    let document = soup(1024, 4);
    let mut layer = Layer::new(document.clone(), &workspace(100_000)).unwrap();
    layer.play();
    assert_eq!(finish(&mut layer), document.pattern());
    assert_eq!((layer.trouble(), layer.is_playing()), (Some(&Trouble::Halted(Halt::OutOfMemory)), false));
}

#[test]
fn writes_are_read_back_at_once_and_undone_together() {
    let start = Document::new(Pattern::from_cells([(0, 0), (9, 9)]), "/2/3:T20,20".parse().unwrap());
    let mut layer = Layer::new(start.clone(), &workspace(None)).unwrap();
    let mut random = fastrand::Rng::with_seed(6);
    let mut model = [[0; 20]; 20];
    (model[10][10], model[19][19]) = (1, 1);
    let mut copies = Vec::new();
    for turn in 0..2000 {
        let (x, y, state) = (random.usize(..20), random.usize(..20), random.u8(..3));
        assert_eq!(layer.cell(x as i64 - 10, y as i64 - 10), model[y][x]);
        layer.set_cell(x as i64 - 10, y as i64 - 10, state).unwrap();
        model[y][x] = state;
        if turn % 300 == 0 {
            copies.push((layer.moment(), model.as_flattened().iter().filter(|&&state| state > 0).count()));
        }
    }
    assert!(copies.iter().all(|(moment, live)| moment.document().pattern().population() == (*live).into()));
    assert!(matches!(layer.set_cell(0, 0, 3), Err(LayerError::UnknownState(3, _))));
    assert_eq!(layer.set_cell(i64::MAX, 0, 1), Err(SetupError::OutsideGrid.into()));

    let written = layer.document();
    assert_eq!(*go_to(&mut layer, 3), after(&written, 3));
    layer.set_cell(0, 0, 2).unwrap();
    for expected in [after(&written, 3), written.pattern().clone(), start.pattern().clone()] {
        assert!(layer.undo());
        assert_eq!(*finish(&mut layer), expected);
    }
    assert!(!layer.undo());
}

#[test]
fn a_transaction_is_one_step_or_nothing_at_all() {
    let mut layer = Layer::new(entry("glider"), &workspace(None)).unwrap();
    go_to(&mut layer, 4);
    go_to(&mut layer, 8);
    layer.undo();
    let before = layer.document();
    let script = |layer: &mut Layer| {
        add_block(layer, 20, 0);
        layer.select(Some(Bounds::new(0, 0, 2u8, 2u8).into()));
        go_to(layer, 30);
        layer.set_cell(-9, -9, 1)
    };
    let failed = layer.transact(|layer| script(layer).and_then(|()| layer.set_cell(0, 0, 2)));
    let panicked = catching(|| layer.transact(|layer| script(layer).map(|()| panic!("on purpose"))));
    assert!(failed.is_err() && panicked.is_err());
    assert_eq!((layer.document(), layer.selection(), layer.is_busy()), (before.clone(), None, false));
    assert!(layer.can_redo());

    layer.begin();
    script(&mut layer).unwrap();
    let scripted = layer.document();
    layer.begin();
    layer.reset();
    assert!(!layer.undo());
    layer.roll_back();
    layer.commit();
    assert_eq!((layer.document(), layer.can_redo()), (scripted.clone(), false));
    layer.undo();
    assert_eq!(layer.document(), before);
    layer.redo();
    assert_eq!(layer.document(), scripted);
}

#[test]
fn a_moment_holds_the_whole_timeline_wherever_the_present_is() {
    let workspace = workspace(None);
    let mut layer = Layer::new(entry("glider"), &workspace).unwrap();
    go_to(&mut layer, 20);
    add_block(&mut layer, -20, 0);
    let last = go_to(&mut layer, 40).clone();
    go_to(&mut layer, 10);
    let moment = layer.moment();
    let edits: Vec<Document> = moment.edits().cloned().collect();
    let mut copy = Layer::restored(edits.clone(), &moment.document(), moment.furthest(), &workspace).unwrap();
    assert_eq!((copy.document(), copy.span()), (layer.document(), layer.span()));
    copy.visit(40u8.into(), None).unwrap();
    assert_eq!(*finish(&mut copy), last);
    let reversed = edits.into_iter().rev().collect();
    let damaged = Layer::restored(reversed, &layer.document(), &BigUint::ZERO, &workspace);
    assert_eq!(damaged.err(), Some(LayerError::Damaged));
}

#[test]
fn a_poll_returns_during_a_step_that_never_ends_and_a_stop_keeps_what_was_reached() {
    let document = soup(100, 7).with_rule("B34/S34:T200,200".parse().unwrap());
    let mut layer = Layer::new(document.clone(), &workspace(None)).unwrap();
    layer.go_to(BigUint::from(1u8) << 80, None).unwrap();
    while layer.progress().unwrap().reached.is_none_or(|reached| *reached == BigUint::ZERO) {
        assert_eq!(layer.poll(Duration::ZERO), Poll::Busy);
    }
    layer.stop();
    assert!(layer.progress().unwrap().is_stopping);
    finish(&mut layer);
    let reached = u32::try_from(layer.generation()).unwrap();
    assert!(reached > 0 && layer.now().pattern == after(&document, reached));
}

#[test]
fn work_that_an_edit_has_overtaken_is_thrown_away_and_lost_work_is_not_awaited() {
    let mut layer = Layer::new(entry("glider"), &workspace(None)).unwrap();
    layer.go_to(8u8.into(), None).unwrap();
    let mut work = layer.lend().unwrap();
    work.run(Duration::MAX);
    add_block(&mut layer, 20, 0);
    let edited = layer.document();
    layer.go_to(4u8.into(), None).unwrap();
    assert!(layer.lend().is_none());
    layer.take_back(work);
    assert_eq!(layer.document(), edited);
    assert_eq!(*finish(&mut layer), after(&edited, 4));

    layer.go_to(9u8.into(), None).unwrap();
    drop(layer.lend());
    assert_eq!(layer.poll(STINT), Poll::Idle);
    assert!(layer.trouble().is_some());
    assert_eq!(*go_to(&mut layer, 9), after(&edited, 9));
}

#[test]
fn a_panic_in_the_engine_stops_the_run_and_the_next_run_works() {
    let is_broken = Arc::new(AtomicBool::new(false));
    let switch = is_broken.clone();
    let probe = move |_: &_| assert!(!switch.load(Ordering::SeqCst), "on purpose");
    let workspace = Arc::new(Workspace::new(Resources::new()).with_probe(probe));
    let mut layer = Layer::new(entry("acorn"), &workspace).unwrap();
    let shown = go_to(&mut layer, 50).clone();
    is_broken.store(true, Ordering::SeqCst);
    layer.play();
    assert_eq!((layer.poll(STINT), &layer.now().pattern), (Poll::Idle, &shown));
    assert_eq!(layer.trouble(), Some(&Trouble::Panicked("on purpose".to_owned())));
    is_broken.store(false, Ordering::SeqCst);
    assert_eq!(*go_to(&mut layer, 60), after(&entry("acorn"), 60));
    assert_eq!(layer.trouble(), None);
}

#[test]
fn a_driver_does_the_work_or_says_that_it_cannot() {
    let spawning = Threads::new(|job| std::thread::Builder::new().spawn(job).map(drop));
    for (threads, has_thread) in [(spawning, true), (Threads::none(), false)] {
        let layer = Arc::new(Mutex::new(Layer::new(entry("acorn"), &workspace(None)).unwrap()));
        let driver = Driver::new(threads);
        for generation in [100u32, 200] {
            layer.lock().unwrap().go_to(generation.into(), None).unwrap();
            assert_eq!(driver.wake(&layer), has_thread);
            while layer.lock().unwrap().is_busy() {
                if has_thread {
                    std::thread::yield_now()
                } else {
                    _ = work_for(&Arc::downgrade(&layer), STINT)
                }
            }
            assert_eq!(layer.lock().unwrap().now().pattern, after(&entry("acorn"), generation));
        }
    }
}
