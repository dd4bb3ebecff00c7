//! What a house's AI leaves out.

use enum_map::EnumMap;

use super::Player;
use crate::engine::{Difficulty, Kind, keys};
use crate::model::rules::{Object, ObjectId};

/// How much variety the AI triggers give one house.
pub struct Coverage {
    /// The AI triggers that can be drawn.
    pub triggers: EnumMap<Difficulty, TriggerCounts>,
    /// Units on its sidebar that no such trigger sends.
    pub unused_units: Vec<ObjectId>,
}

/// How many AI triggers there are of each purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TriggerCounts {
    /// Those that are not defensive.
    pub attacks: usize,
    /// Those that raise base defenders and nothing else.
    pub defenses: usize,
}

impl Coverage {
    /// Fewer attacks than this, and players learn them by heart.
    pub const FEW: usize = 3;

    /// For the player's house on every difficulty.
    pub fn of(player: &Player<'_>) -> Coverage {
        let ai = player.ai;
        let mut triggers = EnumMap::<Difficulty, TriggerCounts>::default();
        let mut is_sent = vec![false; ai.rules.objects().len()];
        for (level, counts) in &mut triggers {
            let player = player.at(level);
            for (id, trigger) in ai.triggers.iter() {
                if !player.ever_sends_trigger(id) {
                    continue;
                }
                if ai.is_defensive(trigger) {
                    counts.defenses += 1;
                } else {
                    counts.attacks += 1;
                }
                for unit in trigger.distinct_teams().flat_map(|team| player.units_in(&ai[team])) {
                    is_sent[unit.index()] = true;
                }
            }
        }

        let mut unused_units = Vec::new();
        for unit in ai.rules.of_kinds(&Kind::UNITS) {
            if needs_team(unit) && player.can_build(unit) && !is_sent[unit.handle.index()] {
                unused_units.push(unit.handle);
            }
        }
        Coverage { triggers, unused_units }
    }
}

/// The computer builds its harvesters without any team.
fn needs_team(unit: &Object) -> bool {
    let is_harvester = unit.kind == Kind::Vehicle && unit.flag(keys::vehicle::HARVESTER);
    !is_harvester
}
