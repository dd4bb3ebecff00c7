//! The part of the AI that one map has to do with. Hundreds of maps are checked against the same
//! global files, and most name little of them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use strum::IntoEnumIterator;

use super::{Ai, AiTrigger, Depth, Handle, Head};
use crate::engine::{AiKind, AiTriggerField, ObjectKind, TeamKey};
use crate::format::ini::value;
use crate::model::game::{Game, Layer, LayerId, LayerSet, Loc, Scenario};
use crate::model::references::Word;
use crate::model::rules::Rules;

/// The objects that an ID or a name in a map may be about.
pub(super) type WordIndex = FxHashMap<Word, SmallVec<[Handle; 2]>>;

/// Some objects of the global files, by the lines that list them.
pub(super) struct AiPart {
    listed: FxHashSet<Loc>,
}

impl AiPart {
    pub(super) fn leaves_out(&self, line: Loc) -> bool {
        LayerSet::GLOBAL.contains(line.layer) && !self.listed.contains(&line)
    }
}

impl Ai {
    fn word_index(&self) -> WordIndex {
        let mut index = WordIndex::default();
        let mut add = |text: &str, handle| index.entry(Word::of(text)).or_default().push(handle);
        for handle in AiKind::editable().flat_map(|kind| self.handles(kind)) {
            add(&self.head(handle).id, handle);
        }
        for (id, team) in self.teams.iter() {
            add(&team.head.name_in_game, id.into());
        }
        // A map may define a team that a global AI trigger names in vain.
        for (id, trigger) in self.triggers.iter() {
            for field in
                AiTriggerField::TEAMS.into_iter().filter(|&field| trigger.team_in(field).is_none())
            {
                let text = self.trigger_field(trigger, field);
                if !value::is_none(text) {
                    add(text, id.into());
                }
            }
        }
        index
    }

    /// What a map names or has a section for, the users of what it may change, and what those need.
    fn part_around(&self, map: &Layer) -> AiPart {
        let index = self.by_word.get_or_init(|| self.word_index());
        let sections = map.document.sections().map(|section| Word::of(section.name()));
        let mut wanted = FxHashSet::<Handle>::default();
        for word in map.mentions().words().chain(sections) {
            wanted.extend(index.get(&word).into_iter().flatten());
        }

        let mut teams = Vec::new();
        for &handle in &wanted {
            let may_be_changed =
                handle.kind.has_slots() && map.document.section(&self.head(handle).id).is_some();
            if may_be_changed || handle.kind == AiKind::Team {
                teams.extend(self.teams_around(handle));
            }
        }
        for team in teams {
            wanted.insert(team.into());
            wanted.extend(self.users::<AiTrigger>(team).map(Handle::from));
            wanted.extend(TeamKey::LINKS.into_iter().filter_map(|key| self[team].link(key)));
        }
        AiPart {
            listed: wanted
                .into_iter()
                .flat_map(|handle| self.head(handle).listed.iter().copied())
                .collect(),
        }
    }

    /// Whether a line of the map finds nothing, so that any global object could have been meant.
    fn has_loose_end(&self) -> bool {
        let is_blank = |head: &Head| head.listed.is_empty() && head.created.layer.is_map();
        let lacks_a_team = |trigger: &AiTrigger| {
            AiTriggerField::TEAMS.into_iter().any(|field| {
                trigger.team_in(field).is_none()
                    && !value::is_none(self.trigger_field(trigger, field))
            })
        };
        AiKind::with_sections()
            .flat_map(|kind| self.handles(kind))
            .any(|handle| is_blank(self.head(handle)))
            || self.triggers.all().iter().any(|trigger| trigger.is_local && lacks_a_team(trigger))
    }

    /// Given this load of the global files, the objects of a game's map and those that they have to
    /// do with. `None` where a part will not do, as for a map that counts by position.
    pub fn around_map(&self, game: &Game, scenario: Scenario, rules: Arc<Rules>) -> Option<Ai> {
        let map = game.layer(LayerId::Map)?;
        if AiKind::iter().any(|kind| map.mentions().last_position(ObjectKind::Ai(kind)).is_some()) {
            return None;
        }
        let ai =
            Ai::load_part(game, scenario, rules, Depth::Everything, Some(self.part_around(map)));
        if ai.has_loose_end() { None } else { Some(ai) }
    }
}
