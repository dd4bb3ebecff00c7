//! The units and teams that a difference in the rules reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::Delta;
use crate::engine::{AiKind, Kind, keys};
use crate::insight::balance::WeaponSlot;
use crate::model::ai::Ai;
use crate::model::analysis::{AiName, Analysis};
use crate::model::rules::{Object, Rules};

/// The units and teams that a section's values reach.
#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// By ID, with their names. Buildings count too.
    pub units: BTreeMap<Arc<str>, String>,
    /// Those of the right side that have one of the units, in the engine's order.
    pub teams: Vec<AiName>,
}

type BySection = FxHashMap<Arc<str>, Impact>;

/// The impact of each section that differs.
pub(super) struct Impacts(BySection);

impl Impacts {
    pub(super) fn of(deltas: &[Delta], sides: &[Analysis; 2]) -> Impacts {
        let mut impacts = BySection::default();
        for delta in deltas {
            impacts.entry(delta.subject.id.clone()).or_default();
        }
        if !impacts.is_empty() {
            for side in sides {
                add_units(&mut impacts, side.rules());
            }
            add_teams(&mut impacts, sides[1].ai());
        }
        Impacts(impacts)
    }

    pub(super) fn of_section(&self, section: &str) -> Option<&Impact> {
        self.0.get(section)
    }

    /// Whether any difference reaches a unit.
    pub(super) fn touches(&self, unit: &str) -> bool {
        self.0.values().any(|impact| impact.units.contains_key(unit))
    }
}

/// A unit is touched by its own section, and by those of its weapons and their parts.
fn add_units(impacts: &mut BySection, rules: &Rules) {
    for unit in rules.of_kinds(&Kind::TECHNOS) {
        add_unit(impacts, unit, unit);
        for weapon in WeaponSlot::iter().filter_map(|slot| rules.follow(unit, slot.key())) {
            add_unit(impacts, weapon, unit);
            for key in [keys::weapon::WARHEAD, keys::weapon::PROJECTILE] {
                if let Some(part) = rules.follow(weapon, key) {
                    add_unit(impacts, part, unit);
                }
            }
        }
    }
}

fn add_unit(impacts: &mut BySection, part: &Object, unit: &Object) {
    if let Some(impact) = impacts.get_mut(&part.id) {
        impact.units.insert(unit.id.clone(), unit.name().into());
    }
}

fn add_teams(impacts: &mut BySection, ai: &Ai) {
    let teams = ai.teams.all();
    let mut positions_by_unit = FxHashMap::<&str, Vec<usize>>::default();
    for (position, team) in teams.iter().enumerate() {
        let Some(force) = ai.force_of(team) else { continue };
        for member in force.members() {
            positions_by_unit.entry(&member.id).or_default().push(position);
        }
    }
    for impact in impacts.values_mut() {
        let of_each_unit = impact.units.keys().filter_map(|unit| positions_by_unit.get(&**unit));
        let positions: BTreeSet<usize> = of_each_unit.flatten().copied().collect();
        for position in positions {
            impact.teams.push(AiName { kind: AiKind::Team, id: teams[position].head.id.clone() });
        }
    }
}
