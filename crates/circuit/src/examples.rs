//! The ready-made circuits.

use crate::Circuit;

/// A ready-made circuit.
#[derive(Debug)]
pub struct Example {
    name: &'static str,
    description: &'static str,
    source: &'static str,
    setting: &'static str,
}

/// All the ready-made circuits, simplest first.
pub fn examples() -> &'static [Example] {
    &EXAMPLES
}

impl Example {
    /// The example with this name, whatever the letter case, and with spaces or hyphens.
    pub fn named(name: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(&name.trim().replace(' ', "-")))
    }

    /// Such as `full-adder`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line about what it computes.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// What [`Circuit::compile`] is given.
    pub fn source(&self) -> &'static str {
        self.source
    }

    /// Inputs that are worth trying, for [`Circuit::parse_setting`]. It is empty where any will do.
    pub fn setting(&self) -> &'static str {
        self.setting
    }

    /// The compiled circuit.
    pub fn circuit(&self) -> Circuit {
        Circuit::compile(self.source).expect("the examples are well formed")
    }
}

const fn logic(name: &'static str, description: &'static str, source: &'static str) -> Example {
    Example { name, description, source, setting: "" }
}

/// One with registers, whose source is a file.
macro_rules! machine {
    ($name:literal, $description:literal, $setting:literal) => {
        Example {
            setting: $setting,
            ..logic($name, $description, include_str!(concat!("../machines/", $name, ".txt")))
        }
    };
}

/// Every name has a hyphen, so that none is also the name of an input.
static EXAMPLES: [Example; 15] = [
    logic("not-gate", "1 when a is 0", "not a"),
    logic("and-gate", "1 when a and b are both 1", "a and b"),
    logic("half-adder", "Adds the bits a and b", "sum = a xor b\ncarry = a and b"),
    logic("majority-vote", "1 when at least two of a, b and c are", "majority = a and b or c and (a or b)"),
    logic(
        "two-way-switch",
        "Passes on a when select is 0, and b when it is 1",
        "chosen = a and not select or b and select",
    ),
    logic(
        "full-adder",
        "Adds the bits a, b and c",
        "odd = a xor b\nsum = odd xor c\ncarry = a and b or odd and c",
    ),
    logic(
        "2-bit-multiplier",
        "Multiplies the numbers a and b, each from 0 to 3",
        "\
product0 = a0 and b0
product1 = a1 and b0 xor a0 and b1
carry = (a1 and b0) and (a0 and b1)
product2 = a1 and b1 xor carry
product3 = carry",
    ),
    logic(
        "4-bit-adder",
        "Adds the numbers a and b, each from 0 to 15",
        "\
sum0 = a0 xor b0; carry1 = a0 and b0
odd1 = a1 xor b1; sum1 = odd1 xor carry1; carry2 = a1 and b1 or odd1 and carry1
odd2 = a2 xor b2; sum2 = odd2 xor carry2; carry3 = a2 and b2 or odd2 and carry2
odd3 = a3 xor b3; sum3 = odd3 xor carry3; sum4 = a3 and b3 or odd3 and carry3",
    ),
    machine!("4-bit-counter", "Counts the ticks", ""),
    machine!("fibonacci-numbers", "Gives the next Fibonacci number in each tick", ""),
    machine!("euclid-gcd", "Finds the greatest common divisor of a and b", "a=1071,b=462"),
    machine!("prime-test", "Tells whether n, up to 1023, is prime", "n=221"),
    machine!("stored-program-computer", "Runs a program from its memory, which multiplies a by b", "a=7,b=6"),
    machine!("turing-machine", "Runs the busy beaver of three states on a tape of 16 cells", ""),
    machine!("life-in-life", "Runs Life on a board of 5 by 5 cells", ""),
];
