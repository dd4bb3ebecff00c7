//! The part of the AI that one map has to do with. Hundreds of maps are checked against the same
//! global files, and most name little of them.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::{Ai, Head, Id, Team};
use crate::engine::{AiTriggerField, TeamKey};
use crate::format::ini::{Entry, value};
use crate::model::game::{Layer, LayerId};
use crate::model::references::Word;

impl Ai {
    /// Whether only a team's name and links were read.
    pub fn is_skimmed(&self, team: Id<Team>) -> bool {
        self.skimmed_teams.get(team.position()) == Some(&true)
    }

    fn map_may_mention(&self, text: &str) -> bool {
        let word = Word::of(text);
        self.game.layer(LayerId::Map).is_some_and(|map| map.mentions().has(word))
    }

    fn concerns_map(&self, team: &Team) -> bool {
        let is_in_map = |head: &Head| head.listed.iter().any(|loc| loc.layer.is_map());
        let mut parts = TeamKey::LINKS.into_iter().filter_map(|key| team.link(key));
        is_in_map(&team.head)
            || parts.any(|part| is_in_map(self.head(part)))
            || self.map_may_mention(&team.head.id)
            || self.map_may_mention(&team.head.name_in_game)
    }

    /// Reads the keys that the first look, for links alone, has left out.
    pub(super) fn read_teams_around_map(&mut self, passes: &[&Arc<Layer>]) {
        self.skimmed_teams = self.teams.all().iter().map(|team| !self.concerns_map(team)).collect();
        let wanted: Vec<Id<Team>> =
            self.teams.iter().map(|(id, _)| id).filter(|&id| !self.is_skimmed(id)).collect();
        for layer in passes {
            for &id in &wanted {
                let head = &self[id].head;
                if head.read.iter().any(|header| header.layer.pass() == layer.id)
                    && let Some(section) = layer.document.section(&head.id)
                {
                    self.read_team_values(id, layer, section);
                }
            }
        }
    }

    /// Whether the map names a global AI trigger, or has to do with one of its teams.
    pub(super) fn trigger_concerns_map(&self, entry: Entry<'_>, has_wanted_teams: bool) -> bool {
        if self.triggers.find(entry.key).is_some() || self.map_may_mention(entry.key) {
            return true;
        }
        let limit = self.engine().limits.safe_id_length;
        let is_wanted = |name| {
            self.team_called(value::string(name, limit)).is_some_and(|team| !self.is_skimmed(team))
        };
        let mut fields = AiTriggerField::iter().zip(value::items(entry.value));
        has_wanted_teams
            && fields.any(|(field, text)| field.team_slot().is_some() && is_wanted(text))
    }
}
