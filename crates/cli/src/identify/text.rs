//! An identity as a few plain lines.

use lifeworks::internal::shortfall;
use lifeworks::{Certainty, Identity, Kind, Object, Rule, Sighting, Statistics};

use crate::layout::{Facts, paragraph, rule_with_name};
use crate::numbers::{counted, grouped};

/// Lines of a list, unless all are asked for.
const FEW: usize = 12;

fn list(mut lines: Vec<String>, all: bool) -> String {
    if lines.len() > FEW && !all {
        let more = lines.drain(FEW - 1..).count();
        lines.push(format!("and {} more; --all lists them", grouped(more)));
    }
    lines.join("\n")
}

fn add_statistics(facts: &mut Facts, statistics: &Statistics, kind: Kind) {
    let ((least, most), (width, height)) = (statistics.population, statistics.bounding_box);
    facts.add(
        "Population",
        if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) },
    );
    facts.add("Box", format!("{} × {}", grouped(width), grouped(height)));
    if kind != Kind::StillLife {
        facts.add("Heat", format!("{:.1} cells change in a generation", statistics.heat));
        if let (Some(rotor), Some(stator), Some(volatility), Some(strict)) =
            (statistics.rotor, statistics.stator, statistics.volatility, statistics.strict_volatility)
        {
            facts.add(
                "Rotor",
                format!(
                    "{} that change; the stator has {} that never do",
                    counted(rotor, "cell"),
                    grouped(stator)
                ),
            );
            facts.add("Volatility", format!("{volatility:.2}, or {strict:.2} counting only the full period"));
        }
        facts.add(
            "Mod",
            format!("{}, until it is back in any orientation", counted(statistics.modulus, "generation")),
        );
    }
    facts.add("Symmetry", &statistics.symmetry);
    let ranges = [(&statistics.totalistic_rules, ""), (&statistics.isotropic_rules, ", if isotropic")];
    let ranges = ranges.into_iter().filter_map(|(range, sort)| range.as_ref().zip(Some(sort)));
    let lines = ranges.map(|((least, greatest), sort)| {
        format!("{least}{}to {greatest}{sort}", if least.len() + greatest.len() > 50 { "\n  " } else { " " })
    });
    facts.add("Works in", lines.collect::<Vec<_>>().join("\n"));
}

fn census(objects: &[(Object, u64)]) -> Vec<String> {
    let width = |text: &dyn Fn(&(Object, u64)) -> String| {
        objects.iter().map(|item| text(item).chars().count()).max().unwrap_or(0)
    };
    let (digits, letters) =
        (width(&|(_, count)| grouped(count)), width(&|(object, _)| object.name.clone().unwrap_or_default()));
    let line = |(object, count): &(Object, u64)| match (&object.name, &object.apgcode) {
        (Some(name), Some(code)) if code.len() < 40 => {
            format!("{:>digits$}  {name:<letters$}  {code}", grouped(count))
        }
        _ => format!("{:>digits$}  {object}", grouped(count)),
    };
    objects.iter().map(line).collect()
}

fn sighting(Sighting { object, bounds, population, .. }: &Sighting) -> String {
    let what = match (&object.name, object.kind, population) {
        (None, Kind::Dies, 1) => "1 cell that dies".to_owned(),
        (None, Kind::Dies | Kind::Unknown, _) => format!("{} {object}", grouped(population)),
        _ => object.to_string(),
    };
    format!("{what} at ({}, {})", bounds.left(), bounds.top())
}

fn certainty(identity: &Identity) -> String {
    let watched = counted(identity.generations_watched, "generation");
    match (identity.certainty, identity.kind) {
        (Certainty::Proved, Kind::Empty | Kind::Dies) => "proved".to_owned(),
        (Certainty::Proved, Kind::Settles) => {
            "proved: what is left repeats exactly, and never meets again".to_owned()
        }
        (Certainty::Proved, Kind::Gun) => {
            "proved: it repeats exactly, and what it emits never meets anything".to_owned()
        }
        (Certainty::Proved, _) => "proved: it repeats exactly".to_owned(),
        (_, Kind::Unknown) => {
            "none: no method decides every pattern; --timeout and --max-generations allow more".to_owned()
        }
        _ => format!("observed for {watched}, and not proved"),
    }
}

pub fn report(identity: &Identity, rule: &Rule, all: bool) -> String {
    let mut facts = Facts::default();
    facts.add("Rule", rule_with_name(rule));
    identity
        .apgcode
        .iter()
        .filter(|code| all || code.len() < 400)
        .for_each(|code| facts.add("apgcode", code));
    if let (Some(speed), Some((dx, dy))) = (&identity.speed, &identity.displacement) {
        facts.add("Speed", format!("{}\nc, the speed of light, is one cell a generation", speed.working()));
        facts.add("Moves", format!("({dx}, {dy}) in each period"));
    }
    identity.statistics.iter().for_each(|statistics| add_statistics(&mut facts, statistics, identity.kind));
    // The parts of a machine that has a name are of little interest.
    let is_named_whole = identity.name.is_some() && !matches!(identity.kind, Kind::Settles | Kind::Dies);
    let has_object = identity
        .scene
        .iter()
        .any(|sighting| sighting.object.apgcode.is_some() || sighting.object.name.is_some());
    if identity.scene.len() > 1 && has_object && (all || !is_named_whole) {
        facts.add("At first", list(identity.scene.iter().map(sighting).collect(), all));
    }
    if let (Kind::Settles, Some(population)) = (identity.kind, &identity.final_population) {
        facts.add("In the end", counted(population, "cell"));
        facts.add("", list(census(&identity.objects), all));
    } else if identity.objects.iter().map(|(_, count)| count).sum::<u64>() > 1 {
        facts.add("Made of", list(census(&identity.objects), all));
    }
    facts.add("Each period", list(census(&identity.emits), all));
    facts.add("Certainty", certainty(identity));
    facts.add("Cut short", shortfall(identity).unwrap_or_default());
    let sentence = identity.to_string();
    let sentence =
        if identity.name.is_some() { sentence } else { sentence[..1].to_uppercase() + &sentence[1..] };
    format!("{}.\n\n{facts}", paragraph(&sentence))
}
