//! What a house's AI leaves out.

use super::{Outlook, Player};
use crate::engine::{Difficulty, Kind, keys};
use crate::model::rules::{Object, ObjectId};

pub struct Coverage {
    /// By difficulty, the triggers that can be drawn: those that attack, and those that defend.
    pub triggers: [(usize, usize); 3],
    /// Units on its sidebar that no such trigger sends.
    pub unused_units: Vec<ObjectId>,
}

impl Coverage {
    /// Fewer attacks than this, and players learn them by heart.
    pub const FEW: usize = 3;

    pub fn of(player: &Player<'_>) -> Coverage {
        let (ai, mut triggers) = (player.ai, [(0, 0); 3]);
        let mut is_used = vec![false; ai.rules.objects().len()];
        for level in Difficulty::ALL {
            let player = player.at(level);
            let candidates = ai
                .triggers
                .iter()
                .filter(|(_, trigger)| trigger.is_for(level) && player.is_on_side(trigger.side));
            for (_, trigger) in
                candidates.filter(|&(id, _)| player.judge_trigger(id).outlook != Outlook::Never)
            {
                let (attacks, defenses) = &mut triggers[level as usize];
                *if ai.is_defensive(trigger) { defenses } else { attacks } += 1;
                let members = trigger
                    .distinct_teams()
                    .filter_map(|team| ai.force_of(&ai[team]))
                    .flat_map(|force| force.members());
                for unit in members.filter_map(|member| member.unit()) {
                    is_used[unit.index()] = true;
                }
            }
        }
        // The computer builds its harvesters without any team.
        let needs_team =
            |unit: &&Object| !(unit.kind == Kind::Vehicle && unit.flag(keys::vehicle::HARVESTER));
        let units = ai
            .rules
            .of_kinds(&Kind::UNITS)
            .filter(needs_team)
            .filter(|unit| player.can_build(unit) && !is_used[unit.handle.index()]);
        Coverage { triggers, unused_units: units.map(|unit| unit.handle).collect() }
    }
}
