//! Values for the inputs, from text such as `a=1,b=0`.

use num_bigint::BigUint;

use crate::language::{number, quoted};
use crate::{Circuit, CircuitError, numbers};

/// Input names that an error lists.
const NAMES_SHOWN: usize = 12;

fn no_such_input(circuit: &Circuit, name: &str) -> String {
    let fields = numbers::fields(circuit.inputs(), &circuit.input_numbers());
    let mut names: Vec<_> = fields.iter().map(|field| field.name()).take(NAMES_SHOWN).collect();
    names.extend((fields.len() > NAMES_SHOWN).then_some("…"));
    let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    format!("there is no input {}; the circuit has {known}", quoted(name))
}

pub fn parse(circuit: &Circuit, text: &str) -> Result<Vec<Option<bool>>, CircuitError> {
    let (inputs, numbers) = (circuit.inputs(), circuit.input_numbers());
    let fault = |part: &str, cause: String| {
        CircuitError::new(text, part.as_ptr().addr() - text.as_ptr().addr(), cause)
    };
    let mut values = vec![None; inputs.len()];
    for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
        let (name, written) =
            item.split_once('=').ok_or_else(|| fault(item, "expected NAME=VALUE".to_owned()))?;
        let (name, written) = (name.trim_end(), written.trim_start());
        let single = inputs.iter().position(|input| input.label() == name).map(|index| vec![index]);
        let bits =
            single.or_else(|| Some(numbers.iter().find(|number| number.name() == name)?.bits().to_vec()));
        let bits = bits.ok_or_else(|| fault(item, no_such_input(circuit, name)))?;
        let value = number(written).filter(|value| value.bits() <= bits.len() as u64).ok_or_else(|| {
            let range = match bits.len() {
                1 => "0 or 1".to_owned(),
                count => format!("a number from 0 to {}", (BigUint::from(1u8) << count) - 1u8),
            };
            fault(written, format!("{} takes {range}", quoted(name)))
        })?;
        for (bit, index) in (0..).zip(bits) {
            if values[index].replace(value.bit(bit)).is_some() {
                return Err(fault(item, format!("{} is set twice", quoted(inputs[index].label()))));
            }
        }
    }
    Ok(values)
}
