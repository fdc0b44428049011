//! The ready-made circuits.

use crate::Circuit;

/// A ready-made circuit.
#[derive(Debug)]
pub struct Example {
    name: &'static str,
    description: &'static str,
    source: &'static str,
}

/// All the ready-made circuits, simplest first.
pub fn examples() -> &'static [Example] {
    &EXAMPLES
}

impl Example {
    /// The example with this name, whatever the letter case, and with spaces or hyphens. No such name is
    /// also a valid description.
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

    /// The compiled circuit.
    pub fn circuit(&self) -> Circuit {
        Circuit::compile(self.source).expect("the examples are well formed")
    }
}

static EXAMPLES: [Example; 8] = [
    Example { name: "not-gate", description: "1 when a is 0", source: "not a" },
    Example { name: "and-gate", description: "1 when a and b are both 1", source: "a and b" },
    Example {
        name: "half-adder",
        description: "Adds the bits a and b",
        source: "sum = a xor b\ncarry = a and b",
    },
    Example {
        name: "majority-vote",
        description: "1 when at least two of a, b and c are",
        source: "majority = a and b or c and (a or b)",
    },
    Example {
        name: "two-way-switch",
        description: "Passes on a when select is 0, and b when it is 1",
        source: "chosen = a and not select or b and select",
    },
    Example {
        name: "full-adder",
        description: "Adds the bits a, b and c",
        source: "odd = a xor b\nsum = odd xor c\ncarry = a and b or odd and c",
    },
    Example {
        name: "2-bit-multiplier",
        description: "Multiplies the numbers a and b, each from 0 to 3",
        source: "\
product0 = a0 and b0
product1 = a1 and b0 xor a0 and b1
carry = (a1 and b0) and (a0 and b1)
product2 = a1 and b1 xor carry
product3 = carry",
    },
    Example {
        name: "4-bit-adder",
        description: "Adds the numbers a and b, each from 0 to 15",
        source: "\
sum0 = a0 xor b0; carry1 = a0 and b0
odd1 = a1 xor b1; sum1 = odd1 xor carry1; carry2 = a1 and b1 or odd1 and carry1
odd2 = a2 xor b2; sum2 = odd2 xor carry2; carry3 = a2 and b2 or odd2 and carry2
odd3 = a3 xor b3; sum3 = odd3 xor carry3; sum4 = a3 and b3 or odd3 and carry3",
    },
];
