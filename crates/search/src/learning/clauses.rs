//! The clauses, each watched through its first two literals, and the forgetting of learnt ones.

use std::ops::Range;

use crate::model::Literal;

/// Learnt clauses of no more levels than this are kept while there is room.
const GLUE: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    pub blocker: Literal,
}

#[derive(Clone)]
pub(super) struct Header {
    pub literals: Range<u32>,
    /// The decision levels that its literals came from, or 0 if it was given.
    pub levels: u32,
    /// The conflict in which it last played a part.
    pub last_used: u64,
}

#[derive(Default)]
pub(super) struct Clauses {
    pub headers: Vec<Header>,
    pub literals: Vec<Literal>,
    /// For each literal, the clauses to look at when it becomes false.
    pub watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn span(&self, clause: u32) -> Range<usize> {
        let literals = &self.headers[clause as usize].literals;
        literals.start as usize..literals.end as usize
    }

    /// It has at least two literals.
    pub fn add(&mut self, literals: &[Literal], levels: u32, last_used: u64) -> u32 {
        let (clause, first) = (self.headers.len() as u32, self.literals.len() as u32);
        self.literals.extend(literals);
        self.headers.push(Header { literals: first..self.literals.len() as u32, levels, last_used });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// With room for the vectors to grow, and for a copy while some are forgotten.
    pub fn bytes(&self) -> u64 {
        12 * self.literals.len() as u64 + 100 * self.headers.len() as u64
    }

    /// Keeps the given clauses and, of the learnt ones, those used lately or of few levels. Clauses get new numbers,
    /// so none may be a reason.
    pub fn forget(&mut self, used_since: u64, is_short_of_room: bool, is_true: impl Fn(Literal) -> bool) {
        let (headers, literals) = (std::mem::take(&mut self.headers), std::mem::take(&mut self.literals));
        self.watches.iter_mut().for_each(Vec::clear);
        for Header { literals: span, levels, last_used } in headers {
            let clause = &literals[span.start as usize..span.end as usize];
            let is_wanted = levels == 0 || !is_short_of_room && (levels <= GLUE || last_used >= used_since);
            if is_wanted && !clause.iter().any(|&literal| is_true(literal)) {
                self.add(clause, levels, last_used);
            }
        }
    }
}
