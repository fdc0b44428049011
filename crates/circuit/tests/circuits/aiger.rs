//! AIGER files. The command's tests have some that Yosys makes.

use lifeworks_circuit::Circuit;

use crate::outputs;

fn read(bytes: &[u8]) -> Circuit {
    Circuit::from_aiger(bytes).unwrap()
}

#[test]
fn both_forms_give_latches_their_starts_and_names() {
    // Two bits that take turns while `go` is set. The text form has its gates out of order.
    let names = "i0 go\nl0 n[0]\nl1 n[1]\no0 both\n";
    let text = format!("aag 7 1 2 1 4\n2\n4 12 1\n6 8\n14\n14 6 4\n12 11 9\n10 5 3\n8 4 2\n{names}");
    let binary = [b"aig 7 1 2 1 4\n12 1\n8\n14\n\x04\x02\x05\x02\x01\x02\x08\x02", names.as_bytes()].concat();
    let untidy = format!("{}\r\n\r\n", text.trim_end().replace('\n', " \r\n"));
    for circuit in [text.as_bytes(), untidy.as_bytes(), text.trim_end().as_bytes(), &binary].map(read) {
        let runner = lifeworks_circuit::Runner::new(&circuit).ticks(3);
        let states: Vec<_> = runner
            .trace(&[true])
            .map(|tick| crate::spelled(&circuit.register_numbers(), &tick.unwrap().registers))
            .collect();
        assert_eq!(states, ["n=1", "n=2", "n=1", "n=2"]);
        assert_eq!(outputs(&circuit, "go=0", 1), ["both=0", "both=0"]);
        assert_eq!(circuit.notes().count(), 0);
    }
}

#[test]
fn what_a_file_leaves_open_is_noted() {
    let circuit = read(b"aag 1 0 1 0 0 2 0 0 1\n2 3 2\n2\n1\n3\nb0 odd\nb1 always\n");
    assert_eq!(outputs(&circuit, "", 1), ["odd=0 always=1", "odd=1 always=1"]);
    let notes: Vec<_> = circuit.notes().collect();
    assert!(notes[0].contains("no start: 1 latch bit") && notes[1].contains("fairness"));
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let many_names = format!("aag 1 0 1 0 0\n2 3\nl0 {}\nc\nYosys\n", "q ".repeat(100_001));
    let cases: [(&[u8], &str); 11] = [
        (b"aag 1 1", "line 1, column 1: bad AIGER: expected five to nine counts"),
        (b"aag 2 1 0 1 0\n2\n", "ends before an output"),
        (b"aag 2 1 0 1 0\n2\n4\n", "literal 4 is used, but not defined"),
        (b"aag 1 1 1 1 0\n2\n2 2\n2\n", "literal 2 is defined twice"),
        (b"aag 2 0 0 1 2\n2\n2 4 1\n4 3 1\n", "depends on itself"),
        (b"aag 1 0 1 1 0\n2 2 3\n2\n", "line 2, column 1: bad AIGER: a latch starts as"),
        (b"aag 1 1 0 1 0\n2\n2\n4 2 2\n", "expected a name or a comment"),
        (
            b"aag 1 1 0 1 0\n2\n2\ni1 b\n",
            "line 4, column 1: bad AIGER: `i1 b` names what the file does not have",
        ),
        (many_names.as_bytes(), "at most 100,000 names"),
        (b"aig 2 1 0 1 1\n4\n\x02", "cut short"),
        (b"aig 4000000000 4000000000 0 1 0\n2\n", "at most 20,000 bits of input"),
    ];
    for (bytes, cause) in cases {
        let error = Circuit::from_aiger(bytes).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
