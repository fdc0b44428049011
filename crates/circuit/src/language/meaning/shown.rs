//! The inputs, registers and outputs that a circuit shows, and the labels of their bits.

use rustc_hash::FxHashSet;

use super::{Binding, Meaning, Meant, Origin, Thing};
use crate::language::parser::{Role, Statement};
use crate::netlist::{Labelled, Netlist, too_many};
use crate::numbers::{Grouping, stem};
use crate::view::DONE;
use crate::{Circuit, CircuitError};

/// The label of each bit of these things. The bits of `a` are `a0`, `a1` and so on, or `a[0]` where that could
/// be misread. The entries of a table `m` are `m0`, `m1` and so on, or else `m[0]`.
fn labelled(bindings: &[&Binding]) -> Vec<Labelled> {
    let stems = bindings.iter().filter(|binding| stem(binding.name) != binding.name);
    let stems: FxHashSet<_> = stems.map(|binding| stem(binding.name)).collect();
    let part = |name: &str, index: usize| match stem(name) == name && !stems.contains(name) {
        true => format!("{name}{index}"),
        false => format!("{name}[{index}]"),
    };
    let mut labels = Vec::new();
    for Binding { name, thing, .. } in bindings {
        for (entry, word) in thing.words().iter().enumerate() {
            let name = if matches!(thing, Thing::Table(_)) { part(name, entry) } else { (*name).to_owned() };
            match word.bits[..] {
                [bit] => labels.push((name, bit)),
                _ => {
                    labels.extend(word.bits.iter().enumerate().map(|(index, &bit)| (part(&name, index), bit)))
                }
            }
        }
    }
    labels
}

impl<'a> Meaning<'a> {
    /// Those that `output` lists, or else the registers and the words that nothing uses. A machine always shows [`DONE`].
    fn outputs(&self, statements: &[Statement]) -> Meant<Vec<&Binding<'a>>> {
        let (mut outputs, mut listed) = (Vec::new(), FxHashSet::default());
        for Statement { name, width, .. } in statements.iter().filter(|it| matches!(it.role, Role::Output)) {
            let binding = self.places.get(name.text).map(|&place| &self.bindings[place]);
            let Some(binding) = binding.filter(|it| it.origin != Origin::Input { is_declared: false }) else {
                return self.refuse(*name, "is not defined");
            };
            let own_width = binding.thing.words()[0].width();
            if width.is_some_and(|width| width != own_width) {
                return self.refuse(
                    *name,
                    &format!("has a width of {own_width}; give the width where it is defined"),
                );
            }
            if !listed.insert(name.text) {
                return self.refuse(*name, "is listed twice");
            }
            outputs.push(binding);
        }
        if outputs.is_empty() {
            outputs.extend(self.bindings.iter().filter(|binding| match binding.origin {
                Origin::Defined => !binding.is_used && matches!(binding.thing, Thing::Word(_)),
                Origin::Register { .. } => true,
                Origin::Input { .. } => false,
            }));
        }
        let done = self.places.get(DONE).map(|&place| &self.bindings[place]).filter(|done| {
            let is_listed = outputs.iter().any(|output| output.name == DONE);
            let is_signal = !matches!(done.origin, Origin::Input { .. }) && done.thing.bit_count() == 1;
            is_signal && !is_listed && !self.logic.netlist.registers.is_empty()
        });
        outputs.extend(done);
        let end = CircuitError::new(self.source, self.source.len(), "the circuit has no output");
        if outputs.iter().map(|output| output.thing.bit_count()).sum::<usize>() > Circuit::GATE_LIMIT {
            return Err(CircuitError::general(too_many("bits of output")).past_limit());
        }
        if outputs.is_empty() { Err(end) } else { Ok(outputs) }
    }

    pub(super) fn finish(self, statements: &[Statement]) -> Meant<Netlist> {
        let those = |is_wanted: fn(Origin) -> bool| {
            labelled(&self.bindings.iter().filter(|binding| is_wanted(binding.origin)).collect::<Vec<_>>())
        };
        let words = || statements.iter().filter(|it| it.width.is_some() || matches!(it.role, Role::Register));
        let lone_bits = words().filter(|it| it.width.unwrap_or(1) == 1).map(|it| it.name.text.to_owned());
        Ok(Netlist {
            inputs: those(|origin| matches!(origin, Origin::Input { .. })),
            state: those(|origin| matches!(origin, Origin::Register { .. })),
            outputs: labelled(&self.outputs(statements)?),
            grouping: Grouping { has_words: words().next().is_some(), lone_bits: lone_bits.collect() },
            ..self.logic.netlist
        })
    }
}
