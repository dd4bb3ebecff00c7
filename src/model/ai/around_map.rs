//! The part of the AI that one map has to do with. Hundreds of maps are checked against the same
//! global files, and most name little of them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use strum::IntoEnumIterator;

use super::{Ai, AiTrigger, Depth, Handle};
use crate::engine::{AiKind, AiTriggerField, ENABLE_SECTION, ObjectKind, TeamKey};
use crate::format::ini::value;
use crate::model::game::{Game, Layer, LayerId, LayerSet, Loc, Scenario};
use crate::model::references::Word;
use crate::model::rules::Rules;

/// The objects that an ID or a name in a map may be about.
#[derive(Default)]
pub(super) struct WordIndex {
    objects: FxHashMap<Word, SmallVec<[Handle; 2]>>,
    /// The AI triggers that name a team in vain, which a map may define.
    dangling: FxHashSet<Handle>,
}

/// What becomes of the global AI triggers that a map does no more than switch on. Most maps list all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchedOn {
    /// They are there, without their fields.
    Listed,
    /// They are not.
    LeftOut,
}

/// Some objects of the global files, by the lines that list them.
pub(super) struct AiPart {
    listed: FxHashSet<Loc>,
    /// AI triggers that the map only switches on, so that their fields do not matter.
    unread: FxHashSet<Loc>,
}

impl AiPart {
    pub(super) fn skips_fields_of(&self, line: Loc) -> bool {
        self.unread.contains(&line)
    }

    pub(super) fn leaves_out(&self, line: Loc) -> bool {
        LayerSet::GLOBAL.contains(line.layer) && !self.listed.contains(&line)
    }
}

impl Ai {
    /// Whether it has only a part of the global files.
    pub(in crate::model) fn is_part(&self) -> bool {
        self.part.is_some()
    }

    fn word_index(&self) -> WordIndex {
        let mut index = WordIndex::default();
        let mut add =
            |text: &str, handle| index.objects.entry(Word::of(text)).or_default().push(handle);
        for handle in AiKind::editable().flat_map(|kind| self.handles(kind)) {
            add(&self.head(handle).id, handle);
        }
        for (id, team) in self.teams.iter() {
            add(&team.head.name_in_game, id.into());
        }

        for (id, trigger) in self.triggers.iter() {
            for field in
                AiTriggerField::TEAMS.into_iter().filter(|&field| trigger.team_in(field).is_none())
            {
                let text = self.trigger_field(trigger, field);
                if !value::is_none(text) {
                    add(text, id.into());
                    index.dangling.insert(id.into());
                }
            }
        }
        index
    }

    /// What a map names or has a section for, the users of what it may change, and what those need.
    fn part_around(&self, map: &Layer, treatment: SwitchedOn) -> AiPart {
        let index = self.by_word.get_or_init(|| self.word_index());
        let sections = map.document.sections().map(|section| Word::of(section.name()));
        let mut wanted = FxHashSet::<Handle>::default();
        for word in map.mentions().words().chain(sections) {
            wanted.extend(index.objects.get(&word).into_iter().flatten());
        }

        let is_only_switched_on = |handle: &Handle| {
            let Some(trigger) = handle.typed::<AiTrigger>().map(|trigger| &self[trigger]) else {
                return false;
            };
            let id = &trigger.head.id;

            map.document.value(ENABLE_SECTION, id).and_then(value::boolean) == Some(true)
                && map.document.get(AiKind::AiTrigger.registry(), id).is_none()
                && !index.dangling.contains(handle)
        };
        let mut switched_on: Vec<Handle> = wanted.extract_if(is_only_switched_on).collect();
        if treatment == SwitchedOn::LeftOut {
            switched_on.clear();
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
        }
        let senders = wanted.iter().filter(|handle| !handle.kind.has_slots());
        for team in senders.flat_map(|&handle| self.teams_around(handle)).collect::<Vec<_>>() {
            wanted.insert(team.into());
            wanted.extend(TeamKey::LINKS.into_iter().filter_map(|key| self[team].link(key)));
        }
        let lines_of = |handle: &Handle| self.head(*handle).listed.iter().copied();
        AiPart {
            listed: wanted.iter().chain(&switched_on).flat_map(lines_of).collect(),
            unread: switched_on
                .iter()
                .filter(|handle| !wanted.contains(handle))
                .flat_map(lines_of)
                .collect(),
        }
    }

    /// Whether a line of the map finds nothing, so that any global object could have been meant,
    /// or has fixed a spelling that a global team which is left out would have fixed first.
    fn has_loose_end(&self, global: &Ai) -> bool {
        let is_loose = |handle: Handle| {
            let head = self.head(handle);
            let is_respelled = || {
                global
                    .find(handle.kind, &head.id)
                    .is_some_and(|same| global.head(same).id != head.id)
            };
            (head.listed.is_empty() && head.created.layer.is_map()) || is_respelled()
        };
        let lacks_a_team = |trigger: &AiTrigger| {
            AiTriggerField::TEAMS.into_iter().any(|field| {
                trigger.team_in(field).is_none()
                    && !value::is_none(self.trigger_field(trigger, field))
            })
        };
        AiKind::with_sections().flat_map(|kind| self.handles(kind)).any(is_loose)
            || self.triggers.all().iter().any(|trigger| trigger.is_local && lacks_a_team(trigger))
    }

    /// Given this load of the global files, the objects of a game's map and those that they have to
    /// do with. `None` where a part will not do, as for a map that counts by position.
    pub fn around_map(
        &self,
        game: &Game,
        scenario: Scenario,
        rules: Arc<Rules>,
        switched_on: SwitchedOn,
    ) -> Option<Ai> {
        let map = game.layer(LayerId::Map)?;
        if AiKind::iter().any(|kind| map.mentions().last_position(ObjectKind::Ai(kind)).is_some()) {
            return None;
        }
        let ai = Ai::load_part(
            game,
            scenario,
            rules,
            Depth::Everything,
            Some(self.part_around(map, switched_on)),
        );
        if ai.has_loose_end(self) { None } else { Some(ai) }
    }
}
