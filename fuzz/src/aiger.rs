//! A plain reading of AIGER that has been accepted, with nothing simplified.

use std::collections::HashMap;

fn line(rest: &mut &[u8]) -> Vec<usize> {
    let mut numbers = Vec::new();
    while numbers.is_empty() {
        let text = rest.split_inclusive(|&byte| byte == b'\n').next().expect("the file is cut short");
        *rest = &rest[text.len()..];
        numbers.extend(
            String::from_utf8_lossy(text).split_whitespace().map(|word| word.parse::<usize>().unwrap()),
        );
    }
    numbers
}

fn packed(rest: &mut &[u8]) -> usize {
    let byte = usize::from(*rest.split_off_first().expect("the gates are cut short"));
    if byte < 128 { byte } else { byte - 128 + 128 * packed(rest) }
}

fn value(literal: usize, gates: &HashMap<usize, [usize; 2]>, known: &mut HashMap<usize, bool>) -> bool {
    let even = literal & !1;
    if !known.contains_key(&even) {
        let both = gates[&even].iter().all(|&operand| value(operand, gates, known));
        known.insert(even, both);
    }
    known[&even] != (literal != even)
}

/// The outputs in each tick, with the bad states and constraints after them.
pub fn run(bytes: &[u8], setting: &[bool], ticks: usize) -> Vec<Vec<bool>> {
    let (is_binary, rest) = (bytes[1] == b'i', &mut &bytes[4..]);
    let mut header = line(rest);
    header.resize(9, 0);
    let mut implied = (2..).step_by(2).take_while(|_| is_binary);
    let inputs: Vec<_> = (0..header[1]).map(|_| implied.next().unwrap_or_else(|| line(rest)[0])).collect();
    let latches: Vec<Vec<_>> =
        (0..header[2]).map(|_| implied.next().into_iter().chain(line(rest)).collect()).collect();
    let outputs: Vec<_> = (0..header[3] + header[5] + header[6]).map(|_| line(rest)[0]).collect();
    let properties: usize = (0..header[7]).map(|_| line(rest)[0]).sum();
    (0..properties + header[8]).for_each(|_| drop(line(rest)));
    let gate = |_| match implied.next() {
        Some(literal) => {
            let first = literal - packed(rest);
            (literal, [first, first - packed(rest)])
        }
        None => {
            let numbers = line(rest);
            (numbers[0], [numbers[1], numbers[2]])
        }
    };
    let gates = (0..header[4]).map(gate).collect();

    let mut state: Vec<_> = latches.iter().map(|latch| (latch[0], latch.get(2) == Some(&1))).collect();
    let tick = |_| {
        let given = inputs.iter().copied().zip(setting.iter().copied());
        let mut known = given.chain(state.drain(..)).chain([(0, false)]).collect();
        state.extend(latches.iter().map(|latch| (latch[0], value(latch[1], &gates, &mut known))));
        outputs.iter().map(|&literal| value(literal, &gates, &mut known)).collect()
    };
    (0..ticks).map(tick).collect()
}
