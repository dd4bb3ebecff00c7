//! What `[AI] BuildWeapons` means for each country's base plan.

use crate::engine::{Kind, keys};
use crate::insight::preview::{acts_as, houses};
use crate::model::game::{Game, Mode};
use crate::model::rules::{Object, ObjectId, Rules};

pub struct WarFactory {
    pub country: ObjectId,
    /// The first entry that the country it acts as may own.
    pub preferred: Option<ObjectId>,
    /// What the house expects to pay when it has to buy one.
    pub price: i32,
    /// Buildings that its plan loses for want of a war factory.
    pub dropped: Vec<ObjectId>,
}

impl WarFactory {
    pub fn of_each_house(game: &Game, rules: &Rules, mode: Mode) -> Vec<WarFactory> {
        let listed = || {
            rules
                .global(Kind::Ai)
                .names(keys::ai::BUILD_WEAPONS)
                .iter()
                .filter_map(|id| rules.find(Kind::Building, id))
        };
        let of_house = |country: &Object| {
            let acted = acts_as(game, rules, country, mode);
            let may_own = |building: &&Object| {
                acted.is_some_and(|acted| building.names(keys::techno::OWNER).contains(&acted.id))
            };
            let preferred = listed().find(may_own);
            let mut planned: Vec<_> = rules
                .of_kind(Kind::Building)
                .filter(|building| {
                    preferred.is_none()
                        && may_own(building)
                        && building.flag(keys::building::AI_BUILD_THIS)
                })
                .collect();
            let (mut dropped, mut missing) = (Vec::new(), vec!["FACTORY"]);
            while let Some(id) = missing.pop() {
                for building in planned.extract_if(.., |building| {
                    building.names(keys::techno::PREREQUISITE).iter().any(|needed| &**needed == id)
                }) {
                    missing.push(&building.id);
                    dropped.push(building.handle);
                }
            }
            WarFactory {
                country: country.handle,
                preferred: preferred.map(|factory| factory.handle),
                price: preferred
                    .or(listed().next())
                    .map_or(0, |factory| factory.int(keys::techno::COST)),
                dropped,
            }
        };
        houses(game, rules, mode).into_iter().map(of_house).collect()
    }
}
