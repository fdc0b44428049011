//! Boolean expressions, and their settings.

use lifeworks_circuit::{Circuit, Example, Row, Runner, examples};
use lifeworks_engine::{Control, Halt};
use lifeworks_pattern::areas;

use crate::advanced;

/// An expression, and its value for each setting of five inputs: bit `n` is for the setting whose digits are `n`.
#[derive(Clone)]
struct Formula(String, u32);

const INPUTS: [(&str, u32); 5] =
    [("a", 0xaaaa_aaaa), ("b", 0xcccc_cccc), ("c", 0xf0f0_f0f0), ("d", 0xff00_ff00), ("e", 0xffff_0000)];

fn formula(random: &mut fastrand::Rng, known: &[Formula], gates: usize) -> Formula {
    if gates == 0 {
        return known[random.usize(..known.len())].clone();
    }
    if random.u8(..4) == 0 {
        let Formula(text, values) = formula(random, known, gates - 1);
        return Formula(format!("not {text}"), !values);
    }
    let on_the_left = random.usize(..gates);
    let (a, b) = (formula(random, known, on_the_left), formula(random, known, gates - 1 - on_the_left));
    let (word, values) = [("and", a.1 & b.1), ("or", a.1 | b.1), ("xor", a.1 ^ b.1)][random.usize(..3)];
    Formula(format!("({} {word} {})", a.0, b.0), values)
}

/// Every named value is an output, so that no gate's fault can hide behind a later one.
fn check_random_circuit(seed: u64, inputs: usize, names: usize, gates_each: std::ops::Range<usize>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut known: Vec<_> =
        INPUTS[..inputs].iter().map(|&(name, values)| Formula(name.into(), values)).collect();
    known.extend(
        random.bool().then(|| [Formula("0".into(), 0), Formula("1".into(), !0)]).into_iter().flatten(),
    );
    let (mut description, first_name) = (String::new(), known.len());
    for name in (0..names).map(|number| format!("v{number}")) {
        let gates = random.usize(gates_each.clone());
        let Formula(text, values) = formula(&mut random, &known, gates);
        description += &format!("{name} = {text}; output {name}\n");
        known.push(Formula(name, values));
    }
    let circuit = Circuit::compile(&description).unwrap();
    let rows = table(&circuit);
    assert_eq!(rows.len(), 1 << circuit.inputs().len());
    for row in rows {
        let set = circuit.inputs().iter().zip(&row.inputs).filter(|(_, value)| **value);
        let setting: u32 = set.map(|(input, _)| 1 << (input.label().as_bytes()[0] - b'a')).sum();
        let expected: Vec<_> =
            known[first_name..].iter().map(|formula| formula.1 >> setting & 1 == 1).collect();
        assert_eq!(row.outputs, expected, "seed {seed}, {:?} in\n{description}", row.inputs);
    }
}

fn table(circuit: &Circuit) -> Vec<Row> {
    Runner::new(circuit).table().unwrap().map(Result::unwrap).collect()
}

/// The first output for each row.
fn column(description: &str) -> String {
    table(&Circuit::compile(description).unwrap())
        .iter()
        .map(|row| if row.outputs[0] { '1' } else { '0' })
        .collect()
}

#[test]
fn random_expressions_give_their_truth_tables() {
    (0..40).for_each(|seed| check_random_circuit(seed, 1 + seed as usize % 5, 1 + seed as usize % 3, 0..7));
}

#[test]
fn a_circuit_of_over_200_operators_gives_its_truth_table() {
    check_random_circuit(1, 2, 60, 4..5);
}

#[test]
fn the_examples_do_their_arithmetic() {
    let check = |name: &str, rows: usize, expected: fn(u32, u32) -> u32| {
        let circuit = Example::named(name).unwrap().circuit();
        let (operands, results) = (circuit.input_numbers(), circuit.output_numbers());
        let table = table(&circuit);
        assert_eq!(table.len(), rows);
        for (index, row) in (0..).zip(table) {
            let [a, b] = [0, 1].map(|side| u32::try_from(operands[side].value(&row.inputs)).unwrap());
            assert_eq!(a * rows.isqrt() as u32 + b, index);
            assert_eq!(results[0].value(&row.outputs), expected(a, b).into(), "{name} of {a} and {b}");
        }
    };
    check("4-bit adder", 256, |a, b| a + b);
    check("2-bit-multiplier", 16, |a, b| a * b);
    for row in table(&Example::named("Full-Adder").unwrap().circuit()) {
        let ones = row.inputs.iter().filter(|&&value| value).count();
        assert_eq!(row.outputs, [ones % 2 == 1, ones >= 2]);
    }
    assert_eq!(column(Example::named("majority-vote").unwrap().source()), "00010111");
    assert_eq!(column(Example::named("two-way-switch").unwrap().source()), "00011011");
    assert!(examples().iter().all(|example| example.name().contains('-')));
}

#[test]
fn a_circuit_keeps_its_answer_and_lets_nothing_out() {
    let circuit = Circuit::compile("x = a xor not b; y = not (a or b) or a and b; z = b and not b").unwrap();
    for row in table(&circuit) {
        let settled = advanced(circuit.document(&row.inputs).pattern(), circuit.generation() + 120);
        assert_eq!(advanced(&settled, 60), settled);
        let mut later = settled;
        for _ in 0..60 {
            later = advanced(&later, 1);
            assert_eq!(circuit.read(&later), row.outputs);
        }
    }
}

#[test]
fn settings_differ_by_one_eater_inside_each_input() {
    let circuit = Example::named("full-adder").unwrap().circuit();
    let all_true = circuit.document(&[true; 3]);
    for (index, input) in circuit.inputs().iter().enumerate() {
        let flipped = circuit.document(&[0, 1, 2].map(|other| other != index));
        let difference = flipped.pattern() ^ all_true.pattern();
        assert_eq!(difference.population(), 7u8.into());
        assert_eq!(&areas::joined(input.bounds(), &difference.bounds().unwrap()), input.bounds());
    }
    let labels: Vec<_> = circuit.gates().iter().map(|gate| gate.label()).collect();
    assert_eq!(labels, ["odd: xor", "sum: xor", "and", "and", "carry: or"]);
}

#[test]
fn operators_bind_in_the_usual_order() {
    assert_eq!(column("a or b and c"), "00011111");
    assert_eq!(column("a | b ^ c"), "01101111");
    assert_eq!(column("a XOR b && c"), "00011110");
    assert_eq!(column("\u{feff}# neither\r\n!a ∧\r\n  (~b # the second\n)\r\n"), "1000");
    assert_eq!(column("not not true"), "1");
}

#[test]
fn outputs_are_what_nothing_uses_unless_they_are_listed() {
    let outputs = |description| {
        let circuit = Circuit::compile(description).unwrap();
        circuit.outputs().iter().map(|output| output.label()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(outputs("t = a and b; y = not t, x = t or c"), "y x");
    assert_eq!(outputs("t = a and b\nt or c"), "out");
    assert_eq!(outputs("output = a"), "output");
    assert_eq!(outputs("output y, t; t = a and b; y = not t; x = c"), "y t");
}

#[test]
fn faults_are_named_with_their_place() {
    let cases = [
        ("", 1, 1, "expected an expression"),
        ("a and", 1, 6, "but found the end"),
        ("a and or b", 1, 7, "but found `or`"),
        ("a nand b", 1, 3, "expected an operator or a semicolon"),
        ("x = a\ny = (é or (b)", 2, 5, "never closed"),
        ("é or b)", 1, 7, "never opened"),
        ("a @ b", 1, 3, "`@` means nothing"),
        ("a and 2b", 1, 7, "a name starts with a letter"),
        ("x = a; x = b", 1, 8, "defined twice"),
        ("x = x or a", 1, 1, "used before it is defined"),
        ("a; b", 1, 4, "needs a name"),
        ("x = a; output y", 1, 15, "`y` is not defined"),
        ("x = a; output x, x", 1, 18, "listed twice"),
    ];
    for (description, line, column, cause) in cases {
        let error = Circuit::compile(description).unwrap_err();
        assert_eq!(
            (error.line(), error.column(), error.is_past_limit()),
            (line, column, false),
            "{description}"
        );
        assert!(error.cause().contains(cause), "{description}: {error}");
    }
    assert_eq!(Circuit::compile("x = a\ny = \u{1b}b\r\n").unwrap_err().excerpt(), "y = \u{fffd}b\n    ^");
}

#[test]
fn settings_are_bits_or_numbers() {
    let circuit = Circuit::compile("n0 and n1 and n2 or c or k1 or k2").unwrap();
    let (on, off) = (Some(true), Some(false));
    assert_eq!(circuit.parse_setting("n = 6, c=TRUE").unwrap(), [on, None, None, off, on, on]);
    assert_eq!(circuit.parse_setting("n=0b001").unwrap()[3..], [on, off, off]);
    let cases = [
        ("n=8", 3, "from 0 to 7"),
        ("c=1, k1=", 9, "0 or 1"),
        ("c=1,k=1", 5, "no input `k`"),
        ("n=1,n2=0", 5, "set twice"),
        ("c", 1, "NAME=VALUE"),
    ];
    for (setting, column, cause) in cases {
        let error = circuit.parse_setting(setting).unwrap_err();
        assert!(error.column() == column && error.cause().contains(cause), "{setting}: {error}");
    }
}

#[test]
fn a_run_can_be_cancelled() {
    let (circuit, control) = (examples()[0].circuit(), Control::new());
    control.cancel();
    assert_eq!(Runner::new(&circuit).control(control).run(&[true]), Err(Halt::Cancelled));
}
