//! Golly's algorithms. None chooses an engine here, but scripts ask which is in use to learn the kind of rule, and
//! it decides the base of a step.

use lifeworks::Rule;
use lifeworks_rule::Parts;

#[derive(Clone, Copy)]
pub(crate) struct Algorithm {
    pub(crate) name: &'static str,
    pub(crate) base: u32,
    /// What the rule becomes when the algorithm is chosen and cannot run it.
    pub(crate) default_rule: &'static str,
    /// As [`Rule::family`] names them.
    families: &'static [&'static str],
}

const LIFE: &str = "B3/S23";
const TWO_STATES: &[&str] = &["outer-totalistic", "isotropic", "MAP", "Wolfram"];
pub(crate) const TABLE_FAMILY: &str = "rule table";

pub(crate) const ALGORITHMS: [Algorithm; 7] = [
    Algorithm { name: "QuickLife", base: 10, default_rule: LIFE, families: TWO_STATES },
    Algorithm { name: "HashLife", base: 8, default_rule: LIFE, families: TWO_STATES },
    Algorithm { name: "Generations", base: 8, default_rule: "12/34/3", families: &["Generations"] },
    Algorithm {
        name: "Larger than Life",
        base: 10,
        default_rule: "R1,C0,M0,S2..3,B3..3,NM",
        families: &["Larger than Life", "HROT"],
    },
    Algorithm { name: "JvN", base: 8, default_rule: "JvN29", families: &["von Neumann"] },
    Algorithm {
        name: "Super",
        base: 8,
        default_rule: "LifeSuper",
        families: &["History", "Super", "Investigator"],
    },
    Algorithm { name: "RuleLoader", base: 8, default_rule: LIFE, families: &[TABLE_FAMILY] },
];

impl Algorithm {
    /// Any of them runs a rule that Golly lacks.
    pub(crate) fn runs(self, rule: &Rule) -> bool {
        let has_family = |algorithm: &Self| algorithm.families.contains(&rule.family());
        match has_family(&self) {
            true => self.name != "HashLife" || !Parts::of(rule).background_flashes,
            false => !ALGORITHMS.iter().any(has_family) || rule.to_string() == self.default_rule,
        }
    }

    /// This one, or else the first that runs the rule.
    pub(crate) fn suited_to(self, rule: &Rule) -> Self {
        [self].into_iter().chain(ALGORITHMS).find(|algorithm| algorithm.runs(rule)).unwrap_or(self)
    }
}
