//! A tree as it is drawn, and how two trees differ.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{TechEntry, TechTree, building_countries};
use crate::edit::UnitCount;
use crate::engine::Kind;
use crate::model::ai::duration_text;
use crate::model::analysis::Analysis;
use crate::model::rules::{Object, ObjectId, Rules};
use crate::model::wording::{all_of, credits};

/// A type that others need, with the types that it is the last need of and that lead no further.
pub struct Hub {
    /// Nearly always a building.
    pub object: ObjectId,
    /// The units first.
    pub leaves: Vec<ObjectId>,
}

impl TechTree {
    /// All that the player can get, tier by tier.
    pub fn chart(&self) -> Vec<Vec<Hub>> {
        let reached = || self.entries.iter().filter(|entry| entry.is_reached());
        let needed: FxHashSet<ObjectId> =
            reached().flat_map(|entry| entry.direct_needs.iter().copied()).collect();
        let mut hubs = Vec::new();
        let mut leaves = FxHashMap::<ObjectId, Vec<ObjectId>>::default();
        for entry in reached() {
            let needs = entry.direct_needs.iter().filter_map(|&need| self.get(need));
            match needs.max_by_key(|need| (need.tier, need.credits)) {
                Some(last) if !needed.contains(&entry.object) => {
                    leaves.entry(last.object).or_default().push(entry.object);
                }
                _ => hubs.push(entry),
            }
        }
        let mut tiers = Vec::new();
        for entry in hubs {
            tiers.resize_with(tiers.len().max(entry.tier + 1), Vec::new);
            tiers[entry.tier].push(Hub {
                object: entry.object,
                leaves: leaves.remove(&entry.object).unwrap_or_default(),
            });
        }
        tiers
    }

    /// The country's own types that it can never get.
    pub fn never_built(&self) -> impl Iterator<Item = &TechEntry> {
        self.entries.iter().filter(|entry| entry.is_own && !entry.is_reached())
    }

    /// How a type is reached, as a phrase that is the same for equal ways in different loads.
    pub fn way_text(&self, rules: &Rules, object: &Object) -> String {
        let Some(entry) = rules.find(object.kind, &object.id).and_then(|own| self.get(own.handle))
        else {
            return "no such type".into();
        };
        match &entry.blocker {
            Some(blocker) if !entry.is_given => format!("never, since {blocker}"),
            _ if entry.needs.is_empty() && entry.credits == 0 => "there from the start".into(),
            _ => {
                let names: Vec<&str> =
                    entry.direct_needs.iter().map(|&need| rules[need].name()).collect();
                format!(
                    "{} and {} in all, after {}",
                    credits(entry.credits),
                    duration_text(entry.seconds.round() as i32),
                    all_of(&names)
                )
            }
        }
    }
}

/// The dearest building that some units need directly, for the country that sends them. Without one,
/// that is the only country that may own them all.
pub fn unlocking_building(
    analysis: &Analysis,
    country: Option<&str>,
    members: &[UnitCount],
) -> Option<Arc<str>> {
    let rules = analysis.rules();
    let units: Vec<&Object> =
        members.iter().filter_map(|member| rules.find_among(&Kind::UNITS, &member.unit)).collect();
    let mut senders = building_countries(rules);
    senders.retain(|sender| match country {
        Some(id) => *sender.id == *id,
        None => {
            units.iter().all(|unit| rules.owners(unit).any(|owner| owner.handle == sender.handle))
        }
    });
    let [sender] = senders[..] else { return None };

    let tree = TechTree::of(analysis, sender);
    let needs =
        units.iter().filter_map(|unit| tree.get(unit.handle)).flat_map(|entry| &entry.direct_needs);
    let buildings = needs.filter(|&&need| rules[need].kind == Kind::Building);
    let dearest = buildings.max_by_key(|&&need| tree.get(need).map(|entry| entry.credits))?;
    Some(rules[*dearest].id.clone())
}
