//! A circuit's results as JSON.

use lifeworks::circuit::{Circuit, Number, Row, Site};
use lifeworks::internal::numbers::bounds_json;
use serde_json::{Value, json};

pub fn examples() -> Value {
    let examples = lifeworks::circuit::examples().iter().map(
        |example| json!({"name": example.name(), "description": example.description(), "source": example.source()}),
    );
    json!({"examples": examples.collect::<Value>()})
}

fn by_name(sites: &[Site], values: &[bool], entry: impl Fn(&Site, bool) -> Value) -> Value {
    sites.iter().zip(values).map(|(site, &value)| (site.label(), entry(site, value))).collect()
}

fn numbers(numbers: &[Number], values: &[bool]) -> Value {
    numbers.iter().map(|number| (number.name(), number.value(values).to_string())).collect()
}

pub fn result(circuit: &Circuit, inputs: &[bool], outputs: &[bool]) -> Value {
    let gates = circuit
        .gates()
        .iter()
        .map(|gate| json!({"label": gate.label(), "bounds": bounds_json(gate.bounds())}));
    let input = |site: &Site, value| json!({"value": value, "bounds": bounds_json(site.bounds())});
    let output = |site: &Site, value| json!({"value": value, "probe": bounds_json(site.bounds())});
    json!({
        "generation": circuit.generation().to_string(),
        "outputs": by_name(circuit.outputs(), outputs, output),
        "numbers": numbers(&circuit.output_numbers(), outputs),
        "inputs": by_name(circuit.inputs(), inputs, input),
        "gates": gates.collect::<Value>(),
    })
}

pub fn table(circuit: &Circuit, rows: &[Row]) -> Value {
    let plain = |sites, values| by_name(sites, values, |_, value| value.into());
    let rows = rows.iter().map(
        |row| json!({"inputs": plain(circuit.inputs(), &row.inputs), "outputs": plain(circuit.outputs(), &row.outputs)}),
    );
    json!({"generation": circuit.generation().to_string(), "rows": rows.collect::<Value>()})
}
