//! Reflectors and conduits, against the figures in the Life Lexicon.

mod patterns;

use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_gliders::{Conduit, ConduitOptions, GliderError, conduit};
use lifeworks_pattern::{Bounds, Pattern};

use patterns::{GLIDER, after, cells, life, orientations, under};

/// By Mike Playle.
const SNARK: &str = "9b2o$8bobo$2b2o4bo$o2bo2b2ob4o$2obobobobo2bo$3bobobobo$3bobob2o$4bo2$17b2o$8b2o7bo$\
    8b2o5bobo$15b2o7$5b2o$6bo6b3o$3b3o7bo$3bo10bo";
/// By Tanner Jacobi, as is the next.
const SYRINGE: &str = "4bo$5bo$3b3o$18bo$16b3o$15bo$15b2o$2o$bo$bob2o$2bo2bo23bo$3b2o24bo$18b2o9b3o$18b2o11bo4$27bo3b2o$\
    26bobo3bo$25bobo3bo$21b2obobo3bo$21b2obo2b4obo$25bobo3bobo$21b2ob2o2bo2bobo$22bobo2b2o3bo$10b2o10bobo$10b2o11bo";
const P4_BUMPER: &str = "21bo$21bobo$21b2o7$12bo$12bobo$12b2o2$4b2o4b2o$3bo2bo2bo2bo$10bobo$11bo$2bo2bo$2bob2o9b2o$3bob3o7bo$3o3bobo7b3o$o7bo9bo$8b2o";
/// By Noam Elkies.
const P8_BOUNCER: &str = "16bo$15bo$15b3o4$10bo$9bo$9b3o2$13b2o$9b2o2b2o$8bobo$9bo$5bo$4bobo4b2o$3bo3bo3bo$2bo3bo5b3o$\
    bo3bo8bo$o3bo$bobo$2bo";
/// By Dave Greene.
const BOOJUM: &str = "4bobo6b2o$5b2o6b2o$5bo7$40bo$39bobo$39bobo$20b2o16b2ob2o$20b2o$38b2ob2o$2b2o34b2obo$bobo39bo$\
    bo40b2o$2o2$34b2o$34b2o4b2o$11b2o27bobo$10bobo29bo$10bo31b2o$9b2o23b2o$34b2o3$29bo$28bobo$29bo";
/// By Sergei Petrov.
const SEMI_SNARK: &str = "6bo10b2o$7b2o8bo$6b2o7bobo$15b2o$10bo$2o9b2o$2o8b2o3$17b2o$10b2o5b2o$10b2o2$5bo$4bobo$4b2o6b2o$\
    12bo$13b3o$15bo";
/// By Dave Buckingham. Sparks at (42, 9) mark the output.
const F117: &str = "22b2o$23bo$10bo11bo$10b3o9b2o$13bo$2o10b2o$bo$bobo$2b2o$25b2o15bo$25b2o15bo$42b3o$44bo3$2bo$2bobo$\
    2b3o$4bo11b2o$16bo$17b3o$19bo";

fn read(rle: &str) -> Pattern {
    let (mut rows, mut count) = (".".to_owned(), 0);
    for symbol in rle.chars() {
        match symbol.to_digit(10) {
            Some(digit) => count = 10 * count + digit as usize,
            None => {
                let text =
                    [('o', "O"), ('b', "."), ('$', " .")].iter().find(|known| known.0 == symbol).unwrap().1;
                rows += &text.repeat(std::mem::take(&mut count).max(1));
            }
        }
    }
    cells(&rows).translated(-1, 0)
}

fn attempt(document: &Document) -> Result<Conduit, GliderError> {
    conduit(document, &ConduitOptions::new().max_generations(600), &Control::new())
}

fn measured(cells: Pattern) -> Conduit {
    attempt(&life(cells)).unwrap()
}

#[test]
fn reflectors_have_their_published_figures() {
    for (rle, period, inputs, repeat_time, keeps_color) in [
        (SNARK, 1, 1, 43, true),
        (P4_BUMPER, 4, 1, 36, true),
        (P8_BOUNCER, 8, 1, 24, false),
        (BOOJUM, 1, 1, 202, true),
        (SEMI_SNARK, 1, 2, 67, false),
    ] {
        let found = measured(read(rle));
        assert_eq!((found.period, found.inputs.len(), found.outputs.len()), (period, inputs, 1));
        assert_eq!((found.repeat_time, found.outputs[0].keeps_color), (Some(repeat_time), Some(keeps_color)));
    }
}

#[test]
fn a_snark_is_the_same_however_it_is_given() {
    let plain = measured(read(SNARK)).outputs.remove(0);
    for (way, cells) in (0..).zip(orientations(&read(SNARK))).step_by(3) {
        let earlier = lifeworks_gliders::rewind(
            &life(cells.translated(-1i64 << 62, way)),
            1_000_000u32 + way,
            &Control::new(),
        );
        let mut found = attempt(&under("LifeHistory", earlier.unwrap().document.pattern().clone())).unwrap();
        let output = found.outputs.remove(0);
        assert_eq!((found.repeat_time, output.delay, &output.lag), (Some(43), plain.delay, &plain.lag));
        assert_eq!(output.turn == plain.turn, way < 4);
    }
}

#[test]
fn an_output_is_where_and_when_it_is_said_to_be() {
    for rle in [SNARK, P8_BOUNCER, F117] {
        let output = measured(read(rle)).outputs.remove(0).signal;
        let then = after(&life(read(rle)), output.generation.try_into().unwrap()).cropped(&output.bounds);
        assert_eq!(then.population(), if rle == F117 { 7u8 } else { 5 }.into());
    }
}

#[test]
fn a_herschel_may_go_in_or_come_out() {
    let found = measured(read(F117));
    let (input, output) = (&found.inputs[0], &found.outputs[0]);
    assert_eq!(
        (&*output.signal.name, output.delay, output.turn, output.mirrored),
        ("Herschel", 117, Some("straight"), Some(false))
    );
    assert_eq!(output.signal.bounds, Bounds::new(input.bounds.left() + 40, input.bounds.top() - 6, 3u8, 4u8));
    assert_eq!(
        (found.repeat_time, found.repeat_time_if_eaten, found.cells_left_out),
        (Some(69), Some(63), 6)
    );
    assert_eq!(measured(after(&life(read(F117)), 5).rotated(1)).outputs[0].delay, 117);

    let found = measured(read(SYRINGE));
    assert_eq!(
        (&*found.outputs[0].signal.name, found.repeat_time, found.also_works_at),
        ("Herschel", Some(78), vec![74, 75])
    );
}

#[test]
fn what_is_no_conduit_is_told_apart() {
    let wrecked = measured(&cells(GLIDER) | &cells("OO OO").translated(9, 10));
    assert_eq!((wrecked.recovers, wrecked.repeat_time), (false, None));
    let eater = measured(&cells(GLIDER) | &cells("OO.. O.O. ..O. ..OO").translated(8, 8));
    assert_eq!((eater.recovers, eater.outputs.len(), eater.repeat_time), (true, 0, Some(14)));
    for unsuitable in [Pattern::default(), cells(GLIDER), &cells(GLIDER) | &cells("OO OO").translated(-9, -9)]
    {
        assert!(matches!(attempt(&life(unsuitable)), Err(GliderError::Unsuitable(_))));
    }
}
