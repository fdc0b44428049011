//! Apgcodes as small numbers, so that counting an object is an addition.

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) type Code = u32;

#[derive(Default)]
pub(crate) struct Codes {
    numbers: FxHashMap<Rc<str>, Code>,
    pub(crate) spellings: Vec<Rc<str>>,
}

impl Codes {
    pub(crate) fn numbered(&mut self, apgcodes: Vec<Rc<str>>) -> Vec<Code> {
        let number = |apgcode: Rc<str>| {
            *self.numbers.entry(apgcode).or_insert_with_key(|apgcode| {
                self.spellings.push(apgcode.clone());
                self.spellings.len() as Code - 1
            })
        };
        apgcodes.into_iter().map(number).collect()
    }
}
