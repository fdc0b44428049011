//! The language of words: what it means where that is not plain arithmetic, and what it refuses.

use lifeworks_circuit::Circuit;

use crate::outputs;

fn value(description: &str, setting: &str) -> String {
    outputs(&Circuit::compile(description).unwrap_or_else(|error| panic!("{error:#}")), setting, 0).remove(0)
}

#[test]
fn words_mean_what_the_manual_says() {
    let cases = [
        ("input a:2, b:2; sum = a + b; gap = a - b; wide:4 = a - b", "a=1,b=3", "sum=4 gap=2 wide=14"),
        ("input a:4; x = not a; y = a & ~1; z = ~a == 10; w = a0 and not a1", "a=5", "x=10 y=4 z=1 w=1"),
        ("input f; x:4 = not f; y:4 = ~f", "f=0", "x=1 y=15"),
        (
            "input i:2; table t:4 = [\n 3, 0x5, # two\n 0b111,\n]\nx = t[i]; y = t[i + 1]; z = 6[i]",
            "i=2",
            "x=7 y=0 z=1",
        ),
        ("input c; x:2 = IF c\r\n  THEN 2\r\n  else\r\n 3", "c=1", "x=2"),
        ("x:8 = 1 + 2 * 3 << 1; y:1 = 1 < 2 and 2 < 3; z:8 = 200 / 7 % 5", "", "x=14 y=1 z=3"),
        ("input x1:2, x:2; output x, x1", "x=1,x1=2", "x=1 x1=2"),
        ("input x:2; output x, x0 = 1, x1 = 0", "x=2", "x=2 x0=1 x1=0"),
        ("register r0:1 = 1, r1, r2:2 = 3; s0 = r0; s1 = r0", "", "r0=1 r1=0 r2=3 s=3"),
    ];
    for (description, setting, expected) in cases {
        assert_eq!(value(description, setting), expected, "{description}");
    }
}

#[test]
fn the_new_keywords_are_still_names() {
    let circuit = Circuit::compile(
        "next = if and then; register = next or else; table = (input); output register, table",
    )
    .unwrap();
    let inputs: Vec<_> = circuit.inputs().iter().map(|input| input.label()).collect();
    assert_eq!(inputs, ["else", "if", "input", "then"]);
    assert!(circuit.period().is_none() && circuit.output_numbers().is_empty());
}

#[test]
fn registers_change_together_wherever_their_next_values_stand() {
    let circuit = Circuit::compile(
        "register a:2 = 1; next a = b; next b = a; register b:2 = 2, m:2 = [3, 0]; next m[a[0]] = b",
    )
    .unwrap();
    assert_eq!(outputs(&circuit, "", 2), ["a=1 b=2 m0=3 m1=0", "a=2 b=1 m0=3 m1=2", "a=1 b=2 m0=1 m1=2"]);
}

#[test]
fn logic_is_simplified() {
    let cases = [
        ("a and not a or b and 1", 0),
        ("a or a and b", 0),
        ("a and b or a and not b", 0),
        ("a xor b xor b", 0),
        ("a and not b or b and not a", 1),
        ("x = a or b; y = not (not b and not a); unused = a xor b; output x, y", 1),
        ("input n:16; x = (n * 1 + 0) >> 3", 0),
    ];
    for (description, gates) in cases {
        let circuit = Circuit::compile(description).unwrap();
        let count = circuit.gates().iter().filter(|gate| !gate.label().ends_with("not")).count();
        assert_eq!(count, gates, "{description}");
    }
}

#[test]
fn faults_are_named_with_their_column() {
    let cases = [
        ("input n:0", 9, "a width of 1 or more"),
        ("input n:4 = 3", 11, "when the circuit is run"),
        ("input n:4", 10, "no output"),
        ("input n:4; input n:4; n", 18, "defined twice"),
        ("input n:4; n[4]", 14, "numbered 0 to 3"),
        ("input n:4; n[0:2]", 14, "highest bit first"),
        ("input n:4; n[n:0]", 14, "must be constants"),
        ("input n:4; n & 1 == 0", 14, "add brackets"),
        ("input n:4; 1 < n < 3", 18, "do not chain"),
        ("input n:4; if not n then 1 else 0", 15, "write `== 0`"),
        ("input n:4; output n:5", 19, "has a width of 4"),
        ("if a then 1", 12, "expected `else`"),
        ("t = [1, 2]; t + 1", 15, "a table is not a number"),
        ("t = [1, 2]; t[2]", 15, "numbered 0 to 1"),
        ("t = [1, 2", 5, "never closed"),
        ("register r = 5", 10, "needs a width"),
        ("register r:2 = 4", 10, "more than 2 bits"),
        ("register r; r = 1", 13, "write `next`"),
        ("register r; next r = 1; next r = 0", 30, "two `next` values"),
        ("register r:2; next r[0] = 1", 20, "is not a table"),
        ("next r = 1", 6, "is not a register"),
        ("x = r; register r", 17, "used before it is defined"),
    ];
    for (description, column, cause) in cases {
        let error = Circuit::compile(description).unwrap_err();
        assert!(error.column() == column && error.cause().contains(cause), "{description}: {error}");
        assert!(!error.is_past_limit(), "{description}");
    }
}

#[test]
fn what_is_too_large_is_refused() {
    let chain: String = (0..=Circuit::GATE_LIMIT).map(|gate| format!(" xor x{}", gate % 3)).collect();
    let cases = [
        format!("a{chain}"),
        "input a:64, b:64; a * b".to_owned(),
        "input a:1024, b:1024; a * b * a".to_owned(),
        "input a:1024, b:1024; a / b".to_owned(),
        "input a:1025; a".to_owned(),
        "input a:32; 1 << a".to_owned(),
        "1 << 99999999999999999999999".to_owned(),
        format!("register m:1024 = [{}]", "0,".repeat(10_000)),
        "9".repeat(1 << 20),
        "(".repeat(1 << 20),
        "!".repeat(1 << 20),
        "if a then b else ".repeat(1000),
        (0..100_000).map(|number| format!("x{number} = a{number};")).collect(),
    ];
    for description in cases {
        let error = Circuit::compile(&description).map(drop).unwrap_err();
        assert!(error.is_past_limit(), "{error}");
    }
    assert!(Circuit::compile(&format!("{}a{}", "(".repeat(500), ")".repeat(500))).is_ok());
}
