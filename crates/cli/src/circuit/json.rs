//! A circuit's results as JSON.

use lifeworks::circuit::{Circuit, Number, Row, Site, Tick};
use lifeworks::internal::numbers::bounds_json;
use serde_json::{Value, json};

use super::Outcome;
use super::text::output_fields;

pub fn examples() -> Value {
    let examples = lifeworks::circuit::examples().iter().map(
        |example| json!({"name": example.name(), "description": example.description(), "source": example.source(), "setting": example.setting()}),
    );
    json!({"examples": examples.collect::<Value>()})
}

fn by_name(sites: &[Site], values: &[bool], entry: impl Fn(&Site, bool) -> Value) -> Value {
    sites.iter().zip(values).map(|(site, &value)| (site.label(), entry(site, value))).collect()
}

fn numbers(numbers: &[Number], values: &[bool]) -> Value {
    numbers.iter().map(|number| (number.name(), number.value(values).to_string())).collect()
}

pub fn result(circuit: &Circuit, Outcome { inputs, last, is_finished, trace }: &Outcome) -> Value {
    let (output_numbers, register_numbers) = (circuit.output_numbers(), circuit.register_numbers());
    let gates = circuit
        .gates()
        .iter()
        .map(|gate| json!({"label": gate.label(), "bounds": bounds_json(gate.bounds())}));
    let input = |site: &Site, value| json!({"value": value, "bounds": bounds_json(site.bounds())});
    let output = |site: &Site, value| json!({"value": value, "probe": bounds_json(site.bounds())});
    let mut result = json!({
        "generation": circuit.generation_after(last.number).to_string(),
        "outputs": by_name(circuit.outputs(), &last.outputs, output),
        "numbers": numbers(&output_numbers, &last.outputs),
        "inputs": by_name(circuit.inputs(), inputs, input),
        "gates": gates.collect::<Value>(),
    });
    if let Some(period) = circuit.period() {
        result["ticks"] = last.number.into();
        result["period"] = period.to_string().into();
        result["registers"] = numbers(&register_numbers, &last.registers);
    }
    if let Some(is_finished) = is_finished {
        result["finished"] = (*is_finished).into();
    }
    if let Some(trace) = trace {
        let output_fields = output_fields(circuit);
        let entry = |tick: &Tick| {
            json!({
                "tick": tick.number,
                "generation": circuit.generation_after(tick.number).to_string(),
                "registers": numbers(&register_numbers, &tick.registers),
                "numbers": numbers(&output_fields, &tick.outputs),
            })
        };
        result["trace"] = trace.iter().map(entry).collect();
    }
    result
}

pub fn table(circuit: &Circuit, rows: &[Row]) -> Value {
    let plain = |sites, values| by_name(sites, values, |_, value| value.into());
    let entries = rows.iter().map(|row| {
        let mut entry = json!({"inputs": plain(circuit.inputs(), &row.inputs), "outputs": plain(circuit.outputs(), &row.outputs)});
        if circuit.period().is_some() {
            entry["ticks"] = row.ticks.into();
        }
        entry
    });
    let latest = rows.iter().map(|row| row.ticks).max().unwrap_or(0);
    json!({"generation": circuit.generation_after(latest).to_string(), "rows": entries.collect::<Value>()})
}
