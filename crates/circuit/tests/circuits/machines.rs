//! Registers, the clock, and the ready-made machines.

use lifeworks_circuit::{Circuit, Example, Runner, view};
use lifeworks_engine::Universe;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::{advanced, outputs, setting, spelled};

fn example(name: &str) -> Circuit {
    Example::named(name).unwrap().circuit()
}

/// The tick in which `done` turns true, or in which that is given up, and the outputs then.
fn finished(circuit: &Circuit, text: &str) -> (u32, String) {
    let done = circuit.outputs().iter().position(|output| output.label() == "done").unwrap();
    let tick = Runner::new(circuit).until(done).last_tick(&setting(circuit, text)).unwrap();
    (tick.number, spelled(&circuit.output_numbers(), &tick.outputs))
}

#[test]
fn the_machines_give_the_known_answers() {
    let counts: Vec<_> = (0..18).map(|tick| format!("count={}", tick % 16)).collect();
    assert_eq!(outputs(&example("4-bit-counter"), "", 17), counts);
    assert_eq!(finished(&example("fibonacci-numbers"), ""), (18, "number=2584 done=1".into()));
    assert_eq!(finished(&example("euclid-gcd"), "a=1071,b=462").1, "gcd=21 done=1");
    assert_eq!(finished(&example("euclid-gcd"), "a=0,b=7").1, "gcd=7 done=1");
    assert_eq!(finished(&example("turing-machine"), ""), (14, format!("tape={} done=1", 0b111111 << 4)));
    let test = example("prime-test");
    for (n, is_prime) in [(1, 0), (2, 1), (49, 0), (53, 1)] {
        assert_eq!(finished(&test, &format!("n={n}")).1, format!("prime={is_prime} done=1"), "{n}");
    }
}

#[test]
fn the_computer_runs_its_program_and_one_that_changes_itself() {
    let source = Example::named("stored-program-computer").unwrap().source();
    assert_eq!(finished(&Circuit::compile(source).unwrap(), "a=23,b=2"), (19, "result=46 done=1".into()));
    // It stores `a` over its third instruction, which then adds cell 12 to what was loaded.
    let (start, rest) = source.split_once("= [").unwrap();
    let program = "LOAD + 12, STORE + 2, HALT, HALT, 0, 0, 0, 0, 0, 0, 0, 0, a";
    let changed = format!("{start}= [{program}\n]{}", rest.split_once("\n]").unwrap().1);
    assert_eq!(
        finished(&Circuit::compile(&changed).unwrap(), "a=0x3c"),
        (3, format!("result={} done=1", 2 * 0x3c))
    );
}

#[test]
fn life_in_life_agrees_with_life() {
    let source = Example::named("life-in-life").unwrap().source();
    let soup = 0b10110_01100_11001_00111_01010;
    let circuit =
        Circuit::compile(&source.replace("0b00000_00100_00010_01110_00000", &soup.to_string())).unwrap();
    assert_ne!(outputs(&circuit, "", 0), outputs(&example("life-in-life"), "", 0));
    let cells = (0..25).filter(|bit| soup >> bit & 1 == 1).map(|bit| (bit % 5 - 2, bit / 5 - 2));
    let mut torus =
        Universe::new(Pattern::from_cells(cells), "B3/S23:T5,5".parse::<Rule>().unwrap()).unwrap();
    for board in outputs(&circuit, "", 4) {
        let bit =
            |cell: &lifeworks_pattern::Cell| 1 << i64::try_from(&cell.x + 2 + (&cell.y + 2) * 5).unwrap();
        assert_eq!(
            board,
            format!("board={}", torus.pattern().cells(25).unwrap().iter().map(bit).sum::<u32>())
        );
        torus.advance(1u8).unwrap();
    }
}

#[test]
fn a_run_that_cannot_finish_ends() {
    let circuit = Circuit::compile("register i:3 = 0; next i = i + 2; done = i == 5").unwrap();
    assert_eq!(finished(&circuit, ""), (8, "i=0 done=0".into()));
    let circuit = Circuit::compile("input n:2; register i:2 = n; next i = i >> 1; done = i == 0").unwrap();
    assert_eq!(finished(&circuit, "n=3").0, 2);
}

#[test]
fn a_machine_lets_nothing_out_and_its_lamps_are_steady_between_changes() {
    let circuit =
        Circuit::compile("input on; register i:2 = 1, kept = 1; next i = i + on; low = i < 2").unwrap();
    let (start, period) = (circuit.document(&[true]).pattern().clone(), circuit.period().unwrap());
    assert_eq!(advanced(&start, 5 * period), advanced(&start, period));
    let tick_shown = |generation: u64| {
        view::latest_tick(&circuit, &generation.into())
            .filter(|(_, is_steady)| *is_steady)
            .map(|(tick, _)| tick)
    };
    let is_at_an_edge = |generation: u64| tick_shown(generation - 1) != tick_shown(generation + 1);
    let samples: Vec<_> = (1..4 * period).filter(|&at| at % 997 == 0 || is_at_an_edge(at)).collect();
    let (mut cells, mut reached, mut readable, mut gliders) = (start, 0, 0, 0);
    for &generation in &samples {
        cells = advanced(&cells, generation - std::mem::replace(&mut reached, generation));
        gliders += view::wires(&circuit, &generation.into(), &cells).filter(|wire| wire.1.is_some()).count();
        if let Some(tick) = tick_shown(generation) {
            let i = (u32::try_from(tick).unwrap() + 1) % 4;
            assert_eq!(circuit.read(&cells), [i % 2 == 1, i >= 2, true, i < 2], "{generation}");
            readable += 1;
        }
    }
    assert!(readable > samples.len() * 2 / 3 && gliders > 2 * samples.len(), "{readable} {gliders}");
}

#[test]
fn a_large_circuit_without_registers_keeps_its_answer() {
    let circuit = Circuit::compile("input a:6, b:6, unused; product = a * b; zero = 0").unwrap();
    let start = circuit.document(&setting(&circuit, "a=45,b=59,unused=1"));
    let settled = advanced(start.pattern(), circuit.generation());
    assert_eq!(spelled(&circuit.output_numbers(), &circuit.read(&settled)), "product=2655 zero=0");
    assert_eq!(advanced(&settled, 1), settled);
}

#[test]
fn a_table_may_follow_some_ticks() {
    let circuit = Circuit::compile("input n:2; register sum:4; next sum = sum + n").unwrap();
    let runner = Runner::new(&circuit).ticks(3);
    let rows = runner.table().unwrap().map(|row| spelled(&circuit.output_numbers(), &row.unwrap().outputs));
    assert_eq!(rows.collect::<Vec<_>>(), ["sum=0", "sum=3", "sum=6", "sum=9"]);
}

#[test]
fn over_5000_gates_multiply() {
    let circuit = Circuit::compile("input a:30, b:30; product = a * b").unwrap();
    assert!(circuit.gates().len() > 5000);
    assert_eq!(
        outputs(&circuit, "a=987654321,b=123456789", 0),
        [format!("product={}", 987654321u64 * 123456789)]
    );
}

#[test]
fn each_row_of_a_table_runs_until_it_is_done_or_repeats() {
    let sum = "input n:2; register s:3 = 0, i:2 = n; next s = s + i; next i = i - 1; done = i == 0 and n != 2; output s";
    let circuit = Circuit::compile(sum).unwrap();
    assert_eq!(circuit.outputs()[3].label(), "done");
    let runner = Runner::new(&circuit).until(3);
    let rows: Vec<_> = runner.table().unwrap().map(Result::unwrap).collect();
    let finished = rows.iter().filter(|row| row.outputs[3]);
    let sums: Vec<_> =
        finished.map(|row| (row.ticks, circuit.output_numbers()[0].value(&row.outputs))).collect();
    assert_eq!(sums, [(0, 0u8), (1, 1), (3, 6)].map(|(ticks, sum)| (ticks, sum.into())));
    assert_eq!(rows[2].ticks, runner.last_tick(&rows[2].inputs).unwrap().number);
}

#[test]
fn an_input_that_nothing_reads_is_known() {
    let circuit = Circuit::compile("input clock, step; register q; next q = q xor step").unwrap();
    assert_eq!([0, 1].map(|input| view::is_read(&circuit, input)), [false, true]);
}
