//! A moment in a match: what each side has.

use std::collections::BTreeMap;
use std::sync::Arc;

use enum_map::EnumMap;

use super::Player;
use super::houses::CountrySet;
use crate::engine::{Condition, Kind};
use crate::model::ai::AiTrigger;
use crate::model::rules::{ObjectId, Rules};

/// With less spare power than this, a house counts as low on it.
pub(super) const LOW_POWER: i32 = 100;

/// Counts by ID.
pub type Counts = BTreeMap<Arc<str>, i32>;

/// All that the gates of an AI trigger ask about a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    /// The house's own.
    pub tech_level: i32,
    /// Whether the house has picked one yet.
    pub has_enemy: bool,
    /// The house's units and buildings.
    pub own: Counts,
    /// Its enemy's.
    pub enemy: Counts,
    /// In credits.
    pub enemy_money: i32,
    /// Output less drain.
    pub enemy_spare_power: i32,
    /// The house's live teams that are not defensive.
    pub offensive_teams: i32,
    /// Those that are.
    pub defensive_teams: i32,
    /// Live teams by type, for their `Max`.
    pub teams: Counts,
}

impl Situation {
    pub(super) fn teams_of(&self, id: &str) -> i32 {
        self.teams.get(id).copied().unwrap_or(0)
    }
}

/// A situation with its counts looked up once, for one player's pass over all AI triggers.
pub(super) struct Moment<'a> {
    pub situation: &'a Situation,
    /// By object.
    own: Vec<i32>,
    enemy: Vec<i32>,
    /// For each kind of unit, the owners whose units the house's factories can produce.
    producible: EnumMap<Kind, CountrySet>,
}

impl<'a> Moment<'a> {
    pub(super) fn new(player: &Player<'_>, situation: &'a Situation) -> Moment<'a> {
        let own = counts_by_object(&player.ai.rules, &situation.own);
        let enemy = counts_by_object(&player.ai.rules, &situation.enemy);
        let mut producible = EnumMap::<Kind, CountrySet>::default();
        for factory in player.factories.iter() {
            if own[factory.building.handle.index()] > 0 {
                producible[factory.produces].add(factory.owners);
            }
        }
        Moment { situation, own, enemy, producible }
    }

    /// How many of a type the house has.
    pub(super) fn owned(&self, object: ObjectId) -> i32 {
        self.own[object.index()]
    }

    /// Whether the house has a factory for units of this kind and these owners.
    pub(super) fn can_produce(&self, kind: Kind, owners: CountrySet) -> bool {
        self.producible[kind].overlaps(owners)
    }

    /// Whether an AI trigger's condition holds.
    pub(super) fn meets(&self, trigger: &AiTrigger) -> bool {
        let situation = self.situation;
        let Some(condition) = trigger.known_condition() else { return false };
        if condition.needs_enemy() && !situation.has_enemy {
            return false;
        }
        let count_in = |counts: &[i32]| trigger.object.map_or(0, |object| counts[object.index()]);
        match condition {
            Condition::Always => true,
            Condition::EnemyOwns => trigger.comparator.holds(count_in(&self.enemy)),
            Condition::SelfOwns => trigger.comparator.holds(count_in(&self.own)),
            Condition::EnemyPowerLow => situation.enemy_spare_power < LOW_POWER,
            Condition::EnemyPowerShort => situation.enemy_spare_power < 0,
            Condition::EnemyMoney => trigger.comparator.holds(situation.enemy_money),
        }
    }
}

fn counts_by_object(rules: &Rules, counts: &Counts) -> Vec<i32> {
    let mut by_object = vec![0; rules.objects().len()];
    for (id, &count) in counts {
        for object in rules.named(id) {
            by_object[object.handle.index()] = count;
        }
    }
    by_object
}
