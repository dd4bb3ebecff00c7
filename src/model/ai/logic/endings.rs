//! What wins a mission, and what loses it.

use super::Step;
use crate::engine::{Difficulty, Mission, action};
use crate::model::ai::{Ai, Id, Mention, Team, User};
use crate::model::scripting::StepList;

/// How a mission ends for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumIter)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Ending {
    Victory,
    Defeat,
}

impl Ai {
    /// What an action decides in the open mission.
    pub fn ending_of(&self, step: &Step) -> Option<Ending> {
        if step.list != StepList::Actions {
            return None;
        }
        let names_the_player =
            || Some(usize::try_from(step.parameter) == Ok(self.player()?.position));
        let is_won = match step.number {
            action::WIN_NOW | action::END_MISSION => true,
            action::LOSE_NOW => false,
            action::WINNER_IS => names_the_player()?,
            action::LOSER_IS | action::DESTROY_HOUSE => !names_the_player()?,
            _ => return None,
        };
        Some(if is_won { Ending::Victory } else { Ending::Defeat })
    }

    /// Whether a team's script brings an ending about.
    pub fn team_ends_in(&self, team: &Team, ending: Ending) -> bool {
        let mission = match ending {
            Ending::Victory => Mission::PLAYER_WINS,
            Ending::Defeat => Mission::PLAYER_LOSES,
        };
        self.script_of(team).is_some_and(|script| script.has(mission))
    }

    /// Whether a mention is an action that raises its team, in a map trigger that can fire.
    pub fn map_raises(&self, mention: &Mention, difficulty: Difficulty) -> bool {
        let logic = self.logic();
        mention.user.raises_team()
            && logic
                .trigger_at(mention.loc)
                .is_some_and(|trigger| logic.can_fire(trigger, difficulty))
    }

    fn may_be_raised(&self, team: Id<Team>, difficulty: Difficulty) -> bool {
        let raises = |used: &Mention| {
            matches!(used.user, User::Object(_)) || self.map_raises(used, difficulty)
        };
        self.uses(team).iter().any(raises)
    }

    /// Whether some course of the mission leads to an ending.
    fn can_end_in(&self, ending: Ending, difficulty: Difficulty) -> bool {
        let logic = self.logic();
        logic.actions().any(|(id, step)| {
            self.ending_of(step) == Some(ending) && logic.can_fire(id, difficulty)
        }) || self
            .teams
            .iter()
            .any(|(id, team)| self.team_ends_in(team, ending) && self.may_be_raised(id, difficulty))
    }

    /// The difficulties on which nothing that can happen leads to an ending.
    pub fn difficulties_without(&self, ending: Ending) -> Vec<Difficulty> {
        Difficulty::ALL.into_iter().filter(|&level| !self.can_end_in(ending, level)).collect()
    }
}
