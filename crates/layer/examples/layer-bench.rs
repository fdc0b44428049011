//! Rows for `cargo xtask bench`: what an edit costs HashLife, and what single-cell writes cost.
//!
//! The arguments are `edit` and the file of Golly's metapixel galaxy, or `writes`.

use std::error::Error;
use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeworks_engine::Resources;
use lifeworks_format::{Document, read};
use lifeworks_layer::{Layer, Poll, Workspace};

const LEAP: u32 = 1 << 20;
/// Leaps after which the store knows the pattern, and how many measurements then give a median.
const WARM_UP: usize = 12;
const REPEATS: usize = 9;
const WRITES: i64 = 100_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn new_layer(document: Document) -> Outcome<Layer> {
    Ok(Layer::new(document, &Arc::new(Workspace::new(Resources::new())))?)
}

fn milliseconds(job: impl FnOnce() -> Outcome) -> Outcome<f64> {
    let start = Instant::now();
    job().map(|()| start.elapsed().as_secs_f64() * 1e3)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn leap(layer: &mut Layer) -> Outcome {
    layer.go_to(layer.generation() + LEAP, None)?;
    while layer.poll(Duration::MAX) == Poll::Busy {}
    layer.trouble().map_or(Ok(()), |trouble| Err(trouble.clone().into()))
}

/// The leaps after an edit are compared with the very same leaps in a layer that is left alone.
fn distant_edit(galaxy: &Document) -> Outcome {
    let (mut untouched, mut edited) = (new_layer(galaxy.clone())?, new_layer(galaxy.clone())?);
    for _ in 0..WARM_UP {
        leap(&mut untouched)?;
        leap(&mut edited)?;
    }
    let (mut warm, mut after_edit) = (Vec::new(), Vec::new());
    for turn in 0..REPEATS as i64 {
        warm.push(milliseconds(|| leap(&mut untouched))?);
        after_edit.push(milliseconds(|| {
            edited.set_cell(-1_000_003 - 777 * turn, -500_001 + 333 * turn, 1)?;
            leap(&mut edited)
        })?);
        if edited.now().pattern != untouched.now().pattern {
            return Err("a lone cell changed the galaxy".into());
        }
    }
    let (warm, after_edit) = (median(warm), median(after_edit));
    let figures = format!("{after_edit:.1} ms, {:.1} times the warm {warm:.1} ms", after_edit / warm);
    println!("The metapixel galaxy, 2^20 generations after a distant edit | {figures} | 3 times");
    Ok(())
}

/// The cells fill a third of a square, in no order. The time includes making the pattern.
fn writes() -> Outcome {
    const SIDE: i64 = 547;
    let write_all = |layer: &mut Layer| {
        for place in (0..WRITES).map(|number| number * 100_003 % (SIDE * SIDE)) {
            layer.set_cell(place % SIDE, place / SIDE, 1)?;
        }
        let is_whole = layer.now().population == WRITES.unsigned_abs().into();
        if is_whole { Ok(()) } else { Err("some writes were lost".into()) }
    };
    let measure = |_| {
        let mut layer = new_layer(Document::default())?;
        milliseconds(|| write_all(&mut layer))
    };
    let time = median((0..REPEATS).map(measure).collect::<Outcome<_>>()?);
    println!("100,000 single-cell writes | {time:.1} ms | 50 ms");
    Ok(())
}

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [row, path] if row == "edit" => {
            distant_edit(read::from_bytes(&mut File::open(path)?, &Default::default())?.document())
        }
        [row] if row == "writes" => writes(),
        _ => Err("the arguments are `edit FILE` or `writes`".into()),
    }
}
