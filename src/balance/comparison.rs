//! Two scenarios side by side: every difference, whom it touches, and that as patch notes or CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::WEAPON_KEYS;
use crate::ai::Ai;
use crate::analysis::{AiName, Analysis};
use crate::game::Loc;
use crate::rules::{Difference, Rules, differences};
use crate::schema::{Argument, Kind};

/// The units and teams that a section's values reach.
#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// By ID, with their names.
    pub units: BTreeMap<Arc<str>, String>,
    pub teams: Vec<AiName>,
}

pub struct Comparison {
    pub labels: [String; 2],
    pub rules: [Arc<Rules>; 2],
    pub differences: Vec<Difference>,
    impacts: FxHashMap<Arc<str>, Impact>,
}

/// A spreadsheet runs a cell that starts like a formula. Plain numbers may keep their sign.
fn as_cell(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_risky =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || text.starts_with(['\t', '\r']);
    if is_risky && !is_number { format!("'{text}") } else { text.into() }
}

fn as_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|character| "\\`*_[]<>|#&~".contains(character).then_some('\\').into_iter().chain([character]))
        .collect()
}

impl Comparison {
    pub fn new(sides: [&Analysis; 2], labels: [String; 2]) -> Comparison {
        let rules = sides.map(|side| side.replays().of(side.scenario));
        let differences = differences(&rules[0], &rules[1]);
        let mut impacts: FxHashMap<_, _> =
            differences.iter().map(|difference| (difference.section.clone(), Impact::default())).collect();
        for (rules, unit) in
            rules.iter().flat_map(|rules| rules.of_kinds(&Kind::TECHNOS).map(move |unit| (rules, unit)))
        {
            let weapons = WEAPON_KEYS.into_iter().filter_map(|key| rules.follow(unit, key));
            let parts = weapons
                .flat_map(|weapon| [Some(weapon), rules.follow(weapon, "Warhead"), rules.follow(weapon, "Projectile")]);
            for part in parts.flatten().chain([unit]) {
                impacts
                    .get_mut(&part.id)
                    .into_iter()
                    .for_each(|impact| drop(impact.units.insert(unit.id.clone(), unit.name().into())));
            }
        }
        if impacts.values().any(|impact| !impact.units.is_empty()) {
            let ai = sides[1].ai();
            let mut teams_of = FxHashMap::<&str, Vec<usize>>::default();
            for (id, team) in ai.teams.iter() {
                ai.force_of(team)
                    .into_iter()
                    .flat_map(|force| force.members())
                    .for_each(|member| teams_of.entry(&member.id).or_default().push(id.position()));
            }
            for impact in impacts.values_mut() {
                let teams: BTreeSet<_> =
                    impact.units.keys().filter_map(|unit| teams_of.get(&**unit)).flatten().collect();
                impact.teams = teams
                    .into_iter()
                    .map(|&position| AiName {
                        kind: crate::ai::AiKind::Team,
                        id: ai.teams.all()[position].head.id.clone(),
                    })
                    .collect();
            }
        }
        Comparison { labels, rules, differences, impacts }
    }

    pub fn impact(&self, difference: &Difference) -> &Impact {
        &self.impacts[&difference.section]
    }

    pub fn touched_units(&self) -> BTreeSet<&str> {
        self.impacts.values().flat_map(|impact| impact.units.keys()).map(|id| &**id).collect()
    }

    fn unit_names(&self, difference: &Difference) -> String {
        self.impact(difference).units.values().map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    pub fn to_markdown(&self) -> String {
        let [from, to] = self.labels.each_ref().map(|label| as_markdown(label));
        let mut text = format!("# Changes from {from} to {to}\n");
        if self.differences.is_empty() {
            text.push_str("\nNone.\n");
        }
        for group in self.differences.chunk_by(|a, b| a.section == b.section) {
            let (kind, units) = (group[0].kind.map_or("list", Kind::noun), self.unit_names(&group[0]));
            text += &format!("\n## {} ({kind})\n\n", as_markdown(&group[0].section));
            text.extend((!units.is_empty()).then(|| format!("Affects {}.\n\n", as_markdown(&units))));
            for difference in group {
                let [old, new] =
                    difference.values.each_ref().map(|value| as_markdown(value.as_deref().unwrap_or("not set")));
                text += &format!(
                    "- {}: {old} → {new}{}\n",
                    match &*difference.key {
                        "Verses" => format!("Verses ({})", crate::schema::ARMORS.join(", ")),
                        key => as_markdown(key),
                    },
                    if difference.is_implied {
                        " (no line sets this: a later file resets it by leaving it out, or it follows another key)"
                    } else {
                        ""
                    }
                );
            }
        }
        text
    }

    /// UTF-8 with a byte order mark, which is what makes Excel read it as such. Every cell is quoted, so that a
    /// spreadsheet which splits on another character cannot find a formula inside one.
    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        writer.write_record(
            ["Section", "Key", &self.labels[0], &self.labels[1], "Implied", "Units", "Teams"].map(as_cell),
        )?;
        for difference in &self.differences {
            let [old, new] = difference.values.each_ref().map(|value| value.as_deref().unwrap_or_default());
            let (units, teams) = (self.unit_names(difference), self.impact(difference).teams.len().to_string());
            let implied = crate::ini::value::yes_no(difference.is_implied);
            writer
                .write_record([&difference.section, &difference.key, old, new, implied, &units, &teams].map(as_cell))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}

/// Script lines that are written as before but now pick another building: the line, the old building and the new.
pub fn shifted_script_lines(before: &Ai, after: &Ai) -> Vec<(Loc, Arc<str>, Option<Arc<str>>)> {
    let building = |ai: &Ai, argument| {
        ai.rules.at(Kind::Building, Argument::unpack(argument).0).map(|building| building.id.clone())
    };
    let scripts = after.scripts.all().iter().filter_map(|script| Some((before.scripts.get(&script.head.id)?, script)));
    let lines = scripts.flat_map(|(old, new)| old.lines.iter().zip(&new.lines));
    let unchanged = lines.filter(|(old, new)| {
        (old.mission, old.argument) == (new.mission, new.argument) && new.argument_kind() == Some(Argument::Building)
    });
    let pairs = unchanged
        .filter_map(|(_, line)| Some((line.loc, building(before, line.argument)?, building(after, line.argument))));
    pairs.filter(|(_, old, new)| after.rules.is_loaded() && new.as_ref() != Some(old)).collect()
}
