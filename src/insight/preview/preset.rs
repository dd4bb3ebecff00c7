//! Typical situations, which come from the rules' own tech tree.

use rustc_hash::FxHashSet;

use super::situation::LOW_POWER;
use super::{Budget, Counts, Player, Situation, houses};
use crate::engine::{Kind, keys};
use crate::model::rules::{Object, ObjectId, Rules};

/// A tech tree is followed no deeper than this.
const DEEPEST: usize = 32;
/// Even an opening goes this deep.
const SHALLOWEST: usize = 2;

/// How far a match has got.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumIter,
)]
#[expect(missing_docs, reason = "a doc comment would become help on the command line")]
pub enum Stage {
    Opening,
    #[default]
    #[strum(to_string = "Middle game")]
    Middle,
    #[strum(to_string = "Late game")]
    Late,
}

/// How much a house has built by some stage.
struct Growth {
    /// It has every type down to this depth of its tech tree.
    depth: usize,
    of_each_building: i32,
    of_each_unit: i32,
}

impl Stage {
    /// `deepest` is the depth of the whole tech tree.
    fn growth(self, deepest: usize) -> Growth {
        let thirds = |count: usize| (deepest * count).div_ceil(3).max(SHALLOWEST);
        match self {
            Stage::Opening => Growth { depth: thirds(1), of_each_building: 1, of_each_unit: 1 },
            Stage::Middle => Growth { depth: thirds(2), of_each_building: 1, of_each_unit: 3 },
            Stage::Late => Growth { depth: deepest, of_each_building: 2, of_each_unit: 8 },
        }
    }
}

impl Situation {
    /// A house that has its minimum of defenders and no other team. Its enemy is the first house
    /// of another side, or else its own mirror.
    pub fn preset(player: &Player<'_>, stage: Stage) -> Situation {
        let ai = player.ai;
        let enemy = houses(&ai.game, &ai.rules, ai.scenario.mode)
            .into_iter()
            .map(|house| Player::new(ai, house, player.difficulty))
            .find(|other| other.side != player.side);
        let start_money =
            ai.rules.global(Kind::MultiplayerDefaults).int(keys::multiplayer_defaults::MONEY);
        Situation {
            tech_level: player.tech_level,
            has_enemy: true,
            own: holdings(player, stage),
            enemy: holdings(enemy.as_ref().unwrap_or(player), stage),
            enemy_money: if stage == Stage::Opening { start_money } else { start_money / 2 },
            enemy_spare_power: LOW_POWER,
            offensive_teams: 0,
            defensive_teams: Budget::of(&ai.rules, player.difficulty).minimum.unwrap_or(0),
            teams: Counts::new(),
        }
    }
}

/// The units and buildings that a player has at a stage.
fn holdings(player: &Player<'_>, stage: Stage) -> Counts {
    let depths = tech_depths(player);
    let growth = stage.growth(depths.iter().flatten().copied().max().unwrap_or(0));
    let factories: FxHashSet<ObjectId> =
        player.factories.iter().map(|factory| factory.building.handle).collect();

    let mut counts = Vec::new();
    for object in player.ai.rules.of_kinds(&Kind::TECHNOS) {
        let depth = depths[object.handle.index()];
        let is_reached = depth.is_some_and(|depth| depth <= growth.depth);
        let count = if !is_reached {
            // After the opening it has one of each of its factories, however deep they are.
            let has_one = stage != Stage::Opening
                && factories.contains(&object.handle)
                && player.may_own(object);
            i32::from(has_one)
        } else if depth == Some(0) {
            1
        } else if object.kind == Kind::Building {
            growth.of_each_building
        } else {
            // One below a limit, so that the limit stops no team.
            growth.of_each_unit.min(player.build_terms(object.handle).limit - 1)
        };
        if count > 0 {
            counts.push((object.id.clone(), count));
        }
    }
    Counts::from_iter(counts)
}

/// By object, how many buildings deep in the tech tree each type is. That is 0 for a construction
/// yard, and `None` for what the player cannot reach.
fn tech_depths(player: &Player<'_>) -> Vec<Option<usize>> {
    let rules = &*player.ai.rules;
    let mut depths = vec![None; rules.objects().len()];
    let mut open = Vec::new();
    for object in rules.of_kinds(&Kind::TECHNOS) {
        let is_yard =
            object.kind == Kind::Building && object.flag(keys::building::CONSTRUCTION_YARD);
        if is_yard && player.may_own(object) {
            depths[object.handle.index()] = Some(0);
        } else if player.can_build(object) {
            open.push(object);
        }
    }
    for depth in 1..=DEEPEST {
        let reached: Vec<&Object> =
            open.extract_if(.., |object| has_prerequisites(rules, object, &depths)).collect();
        for object in reached {
            depths[object.handle.index()] = Some(depth);
        }
    }
    depths
}

/// Whether the buildings that have a depth so far are enough for a type.
fn has_prerequisites(rules: &Rules, object: &Object, depths: &[Option<usize>]) -> bool {
    let is_built = |id: &str| {
        let building = rules.find(Kind::Building, id);
        building.is_some_and(|building| depths[building.handle.index()].is_some())
    };
    object.names(keys::techno::PREREQUISITE).iter().all(|needed| {
        match rules.prerequisite_group(needed) {
            Some(group) => group.is_empty() || group.iter().any(|id| is_built(id)),
            None => is_built(needed),
        }
    })
}
