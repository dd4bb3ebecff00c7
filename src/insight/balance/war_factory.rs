//! What `[AI] BuildWeapons` means for each country's base plan.

use crate::engine::{Kind, keys};
use crate::insight::preview::{acts_as, houses};
use crate::model::game::{Game, Mode};
use crate::model::rules::{Object, ObjectId, Rules};

/// The prerequisite that any war factory meets.
const ANY_WAR_FACTORY: &str = "FACTORY";

/// The war factory that one house plans with.
pub struct WarFactory {
    /// The house.
    pub country: ObjectId,
    /// The first entry that the country it acts as may own.
    pub preferred: Option<ObjectId>,
    /// What the house expects to pay when it has to buy one.
    pub price: i32,
    /// Buildings that its plan loses for want of a war factory.
    pub dropped: Vec<ObjectId>,
}

impl WarFactory {
    /// For every house that the computer can play.
    pub fn of_each_house(game: &Game, rules: &Rules, mode: Mode) -> Vec<WarFactory> {
        let ids = rules.global(Kind::Ai).names(keys::ai::BUILD_WEAPONS);
        let listed: Vec<&Object> =
            ids.iter().filter_map(|id| rules.find(Kind::Building, id)).collect();

        let mut all = Vec::new();
        for country in houses(game, rules, mode) {
            let owner = acts_as(game, rules, country, mode);
            let preferred = listed.iter().find(|factory| may_own(owner, factory));
            let priced = preferred.or(listed.first());
            all.push(WarFactory {
                country: country.handle,
                preferred: preferred.map(|factory| factory.handle),
                price: priced.map_or(0, |factory| factory.int(keys::techno::COST)),
                dropped: match preferred {
                    Some(_) => Vec::new(),
                    None => buildings_behind_war_factory(rules, owner),
                },
            });
        }
        all
    }
}

/// This goes by `Owner` alone, without `DoubleOwned`.
fn may_own(country: Option<&Object>, building: &Object) -> bool {
    country.is_some_and(|country| building.names(keys::techno::OWNER).contains(&country.id))
}

/// The buildings of a country's plan that need a war factory, or need one that does.
fn buildings_behind_war_factory(rules: &Rules, country: Option<&Object>) -> Vec<ObjectId> {
    let mut planned: Vec<&Object> = rules.of_kind(Kind::Building).collect();
    planned.retain(|building| {
        may_own(country, building) && building.flag(keys::building::AI_BUILD_THIS)
    });

    let mut dropped = Vec::new();
    let mut missing = vec![ANY_WAR_FACTORY];
    while let Some(id) = missing.pop() {
        for building in planned.extract_if(.., |building| needs(building, id)) {
            missing.push(&building.id);
            dropped.push(building.handle);
        }
    }
    dropped
}

fn needs(building: &Object, prerequisite: &str) -> bool {
    building.names(keys::techno::PREREQUISITE).iter().any(|needed| &**needed == prerequisite)
}
