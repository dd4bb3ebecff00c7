//! A moment in a match: what each side has. Presets come from the rules' own tech tree.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::player::Factory;
use super::{Budget, Player, houses};
use crate::engine::{Condition, Kind, keys};
use crate::model::ai::AiTrigger;
use crate::model::rules::{Object, ObjectId};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumIter,
)]
pub enum Stage {
    Opening,
    #[default]
    #[strum(to_string = "Middle game")]
    Middle,
    #[strum(to_string = "Late game")]
    Late,
}

/// Counts by ID.
pub type Counts = BTreeMap<Arc<str>, i32>;

#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub tech_level: i32,
    pub has_enemy: bool,
    pub own: Counts,
    pub enemy: Counts,
    pub enemy_money: i32,
    /// Output less drain.
    pub enemy_spare_power: i32,
    pub offensive_teams: i32,
    pub defensive_teams: i32,
    /// Live teams by type, for their `Max`.
    pub teams: Counts,
}

/// How many buildings deep in the tech tree each type is, by object. `None` for those that the player cannot reach.
fn depths(player: &Player<'_>) -> Vec<Option<usize>> {
    let rules = &*player.ai.rules;
    let is_start = |object: &Object| {
        object.kind == Kind::Building
            && object.flag(keys::building::CONSTRUCTION_YARD)
            && player.may_own(object)
    };
    let mut depths: Vec<_> = rules.objects().map(|object| is_start(object).then_some(0)).collect();
    let mut open: Vec<_> = rules
        .of_kinds(&Kind::TECHNOS)
        .filter(|object| !is_start(object) && player.can_build(object))
        .collect();
    for depth in 1..=32 {
        let is_there = |id: &str| {
            rules
                .find(Kind::Building, id)
                .is_some_and(|building| depths[building.handle.index()].is_some())
        };
        let is_met = |id: &Arc<str>| {
            rules.prerequisite_group(id).map_or_else(
                || is_there(id),
                |group| group.is_empty() || group.iter().any(|id| is_there(id)),
            )
        };
        let reached: Vec<_> = open
            .extract_if(.., |object| object.names(keys::techno::PREREQUISITE).iter().all(is_met))
            .collect();
        for object in reached {
            depths[object.handle.index()] = Some(depth);
        }
    }
    depths
}

fn holdings(player: &Player<'_>, stage: Stage) -> Counts {
    let (rules, depths) = (&*player.ai.rules, depths(player));
    let deepest = depths.iter().flatten().copied().max().unwrap_or(0);
    let (reach, buildings, units) = match stage {
        Stage::Opening => (deepest.div_ceil(3).max(2), 1, 1),
        Stage::Middle => ((deepest * 2).div_ceil(3).max(2), 1, 3),
        Stage::Late => (deepest, 2, 8),
    };
    let factories: FxHashSet<_> =
        player.factories.iter().map(|factory| factory.building.handle).collect();
    let is_factory = |object: &Object| factories.contains(&object.handle) && player.may_own(object);
    let count =
        |object: &Object| match depths[object.handle.index()].filter(|&depth| depth <= reach) {
            Some(0) => 1,
            Some(_) if object.kind == Kind::Building => buildings,
            // One below a limit, so that the limit stops no team.
            Some(_) => units.min(object.int(keys::techno::BUILD_LIMIT).saturating_abs() - 1),
            None => i32::from(stage != Stage::Opening && is_factory(object)),
        };
    rules
        .of_kinds(&Kind::TECHNOS)
        .map(|object| (object.id.clone(), count(object)))
        .filter(|(_, count)| *count > 0)
        .collect()
}

impl Situation {
    /// The enemy is the first house of another side.
    pub fn preset(player: &Player<'_>, stage: Stage) -> Situation {
        let ai = player.ai;
        let mut others = houses(&ai.game, &ai.rules, ai.scenario.mode)
            .into_iter()
            .map(|house| Player::new(ai, house, player.difficulty));
        let enemy = holdings(
            others.find(|other| other.side != player.side).as_ref().unwrap_or(player),
            stage,
        );
        let start_money = player
            .ai
            .rules
            .global(Kind::MultiplayerDefaults)
            .int(keys::multiplayer_defaults::MONEY);
        Situation {
            tech_level: player.tech_level,
            has_enemy: true,
            own: holdings(player, stage),
            enemy,
            enemy_money: if stage == Stage::Opening { start_money } else { start_money / 2 },
            enemy_spare_power: 100,
            offensive_teams: 0,
            defensive_teams: Budget::of(&player.ai.rules, player.difficulty).minimum.unwrap_or(0),
            teams: Counts::new(),
        }
    }

    pub fn teams_of(&self, id: &str) -> i32 {
        self.teams.get(id).copied().unwrap_or(0)
    }
}

/// A situation with its counts looked up once, for one player's pass over all triggers.
pub struct Moment<'a> {
    pub situation: &'a Situation,
    /// By object.
    own: Vec<i32>,
    enemy: Vec<i32>,
    /// For each kind of unit, the owners whose units the house's factories can produce.
    producible: [(Kind, u32); 3],
}

impl<'a> Moment<'a> {
    pub(super) fn new(player: &Player<'_>, situation: &'a Situation) -> Moment<'a> {
        let rules = &player.ai.rules;
        let [own, enemy] = [&situation.own, &situation.enemy].map(|counts| {
            let mut by_object = vec![0; rules.objects().len()];
            for (id, &count) in counts {
                for object in rules.named(id) {
                    by_object[object.handle.index()] = count;
                }
            }
            by_object
        });
        let producible = Kind::UNITS.map(|kind| {
            let is_working = |factory: &&Factory| {
                factory.kind == kind && own[factory.building.handle.index()] > 0
            };
            (
                kind,
                player
                    .factories
                    .iter()
                    .filter(is_working)
                    .fold(0, |set, factory| set | factory.owners),
            )
        });
        Moment { situation, own, enemy, producible }
    }

    pub(super) fn owned(&self, object: ObjectId) -> i32 {
        self.own[object.index()]
    }

    pub(super) fn can_produce(&self, kind: Kind, owners: u32) -> bool {
        self.producible.iter().any(|&(produced, set)| produced == kind && set & owners != 0)
    }

    pub(super) fn meets(&self, trigger: &AiTrigger) -> bool {
        let count = |counts: &[i32]| trigger.object.map_or(0, |object| counts[object.index()]);
        let Situation { has_enemy, enemy_spare_power, enemy_money, .. } = *self.situation;
        match trigger.known_condition().filter(|condition| has_enemy || !condition.needs_enemy()) {
            None => false,
            Some(Condition::Always) => true,
            Some(Condition::EnemyOwns) => trigger.comparator.holds(count(&self.enemy)),
            Some(Condition::SelfOwns) => trigger.comparator.holds(count(&self.own)),
            Some(Condition::EnemyPowerLow) => enemy_spare_power < 100,
            Some(Condition::EnemyPowerShort) => enemy_spare_power < 0,
            Some(Condition::EnemyMoney) => trigger.comparator.holds(enemy_money),
        }
    }
}
