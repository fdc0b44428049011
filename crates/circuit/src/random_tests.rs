//! Random machines, compared tick by tick with what their descriptions say in ordinary arithmetic.

use std::rc::Rc;

use fastrand::Rng;

use crate::simulation::Gates;
use crate::{Circuit, Runner, language};

type Evaluation = Rc<dyn Fn(&[i128]) -> i128>;
type Arithmetic = fn(i128, i128) -> i128;

/// Its text, and its value given that of each name.
#[derive(Clone)]
struct Formula(String, Evaluation);

fn formula(text: String, value: impl Fn(&[i128]) -> i128 + 'static) -> Formula {
    Formula(text, Rc::new(value))
}

fn cut(value: i128, width: usize) -> i128 {
    value & ((1 << width) - 1)
}

const OPERATORS: [(&str, Arithmetic); 12] = [
    ("+", |a, b| a + b),
    ("-", |a, b| a - b),
    ("*", |a, b| a * b),
    ("and", |a, b| a & b),
    ("or", |a, b| a | b),
    ("xor", |a, b| a ^ b),
    ("==", |a, b| (a == b).into()),
    ("!=", |a, b| (a != b).into()),
    ("<", |a, b| (a < b).into()),
    ("<=", |a, b| (a <= b).into()),
    (">", |a, b| (a > b).into()),
    (">=", |a, b| (a >= b).into()),
];

/// An expression over the names `w0_`, `w1_` and so on, which have these widths.
fn random_formula(random: &mut Rng, widths: &[usize], depth: u32) -> Formula {
    let [at, other] = [(); 2].map(|()| random.usize(..widths.len()));
    let (name, second, width) = (format!("w{at}_"), format!("w{other}_"), widths[at]);
    if depth == 0 {
        let (number, high) = (random.i128(0..20), random.usize(..width));
        let low = random.usize(..=high);
        let table: Vec<_> = (0..random.usize(1..7)).map(|_| random.i128(0..16)).collect();
        return match random.u8(..12) {
            0 | 1 => formula(number.to_string(), move |_| number),
            2 => formula(format!("{name}[{high}:{low}]"), move |v| cut(v[at] >> low, high - low + 1)),
            3 => formula(format!("(not {name} + 0)"), move |v| cut(!v[at], width)),
            4 => formula(format!("({second} & ~{name})"), move |v| v[other] & !v[at]),
            5 => formula(format!("({table:?}[{name}])"), move |v| {
                table.get(v[at] as usize).copied().unwrap_or(0)
            }),
            6 => formula(format!("({name} / {second})"), move |v| {
                v[at].checked_div(v[other]).unwrap_or(cut(-1, width))
            }),
            7 => {
                formula(format!("({name} % {second})"), move |v| v[at].checked_rem(v[other]).unwrap_or(v[at]))
            }
            _ => formula(name, move |v| v[at]),
        };
    }
    let [Formula(a, first), Formula(b, last), Formula(c, condition)] =
        [(); 3].map(|()| random.u32(..depth)).map(|depth| random_formula(random, widths, depth));
    match random.usize(..OPERATORS.len() + 5).checked_sub(5).map(|index| OPERATORS[index]) {
        Some((sign, apply)) => formula(format!("({a} {sign} {b})"), move |v| apply(first(v), last(v))),
        None => match random.u8(..5) {
            0 => formula(format!("({a} << {name}[0])"), move |v| first(v) << (v[at] & 1)),
            1 => formula(format!("({a} >> {name})"), move |v| first(v) >> v[at]),
            2 => formula(format!("(-{a})"), move |v| -first(v)),
            _ => formula(format!("(if {c} then {a} else {b})"), move |v| {
                if condition(v) != 0 { first(v) } else { last(v) }
            }),
        },
    }
}

/// A description, a setting, and for each tick the values of its registers and of its two named values.
struct Machine {
    description: String,
    setting: Vec<bool>,
    ticks: Vec<[Vec<bool>; 2]>,
}

fn random_machine(seed: u64, depth: u32, ticks: usize) -> Machine {
    let mut random = Rng::with_seed(seed);
    let (inputs, registers) = (random.usize(1..3), random.usize(1..4));
    let widths: Vec<_> = (0..inputs + registers + 2).map(|_| random.usize(1..6)).collect();
    let (mut description, mut values, mut named) = (String::new(), Vec::new(), Vec::new());
    for (at, &width) in widths.iter().enumerate() {
        let number = random.i128(0..1 << width);
        if at < inputs {
            description += &format!("input w{at}_:{width}\n");
            values.push(number);
        } else if at < inputs + registers {
            let (start, value) = if random.u8(..4) == 0 {
                ("w0_".to_owned(), values[0])
            } else {
                (number.to_string(), number)
            };
            description += &format!("register w{at}_:{width} = {start}\n");
            values.push(cut(value, width));
        } else {
            let Formula(text, value) = random_formula(&mut random, &widths[..at], depth);
            description += &format!("output w{at}_:{width} = {text}\n");
            named.push((at, value));
            values.push(0);
        }
    }
    let stored = inputs..inputs + registers;
    let nexts: Vec<_> = stored.clone().map(|at| (at, random_formula(&mut random, &widths, depth))).collect();
    description.extend(nexts.iter().map(|(at, next)| format!("next w{at}_ = {}\n", next.0)));

    let bits = |values: &[i128], names: std::ops::Range<usize>| -> Vec<bool> {
        names.flat_map(|at| (0..widths[at]).map(move |bit| values[at] >> bit & 1 == 1)).collect()
    };
    let setting = bits(&values, 0..inputs);
    let tick = |_| {
        named.iter().for_each(|(at, value)| values[*at] = cut(value(&values), widths[*at]));
        let before = values.clone();
        nexts.iter().for_each(|(at, next)| values[*at] = cut(next.1(&before), widths[*at]));
        [bits(&before, stored.clone()), bits(&before, stored.end..widths.len())]
    };
    Machine { description, setting, ticks: (0..=ticks).map(tick).collect() }
}

#[test]
fn the_gates_of_random_machines_do_their_arithmetic() {
    for seed in 0..3000 {
        let Machine { description, setting, ticks } = random_machine(seed, 3, 6);
        let gates =
            Gates::read(description.as_bytes()).unwrap_or_else(|error| panic!("{error:#}\n{description}"));
        assert_eq!(gates.run(&setting, ticks.len()), ticks, "seed {seed}, {setting:?} in\n{description}");
    }
}

#[test]
fn the_cells_of_random_machines_hold_every_tick() {
    for seed in 0..30 {
        let Machine { description, setting, ticks } = random_machine(seed, 2, 6);
        let circuit = Circuit::compile(&description).unwrap();
        let runner = Runner::new(&circuit).ticks(6);
        let read: Vec<_> =
            runner.trace(&setting).map(Result::unwrap).map(|tick| [tick.registers, tick.outputs]).collect();
        assert_eq!(read, ticks, "seed {seed}, {setting:?} in\n{description}");
    }
}

#[test]
fn damaged_sources_are_refused_or_read_but_never_panic() {
    let aiger: [&[u8]; 2] = [
        b"aag 7 2 1 2 4 1\n2\n4\n6 8 1\n6\n7\n9\n8 4 10\n10 13 15\n12 2 6\n14 3 7\ni0 a[0]\nl0 q\nc\nYosys\n",
        b"aig 5 2 1 1 2 0 0 1 1\n10 6\n9\n1\n2\n3\n\x02\x02\x01\x06o0 x\n",
    ];
    let (mut random, mut accepted) = (Rng::with_seed(1), [0, 0]);
    for seed in 0..6000 {
        let is_aiger = seed % 2 == 0;
        let description = random_machine(seed, 2, 0).description;
        let mut bytes = if is_aiger { aiger[random.usize(..2)].to_vec() } else { description.into_bytes() };
        for _ in 0..random.usize(..3) {
            let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
            match random.u8(..4) {
                0 => _ = bytes.remove(at),
                1 => bytes[at] = random.u8(..),
                2 => bytes[at] = bytes[from],
                _ => bytes.insert(at, bytes[from]),
            }
        }
        let read = if is_aiger {
            crate::aiger::read(&bytes)
        } else {
            language::read(&String::from_utf8_lossy(&bytes))
        };
        accepted[usize::from(is_aiger)] += usize::from(read.is_ok_and(|netlist| netlist.swept().is_ok()));
    }
    assert!(accepted.iter().all(|count| (1000..2900).contains(count)), "{accepted:?}");
}
