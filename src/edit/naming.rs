//! IDs and names that every reader of the engine takes whole, and that collide with nothing.

use std::sync::Arc;

use super::{Editor, Refusal, refuse};
use crate::engine::{Kind, is_map_data};
use crate::format::ini::{CaselessMap, check_value_called, value};
use crate::model::ai::{AiKind, ENABLE_SECTION, NAME_LENGTH, SAFE_ID_LENGTH};
use crate::model::game::{LayerSet, MapFacts, is_read_as_position};

pub fn check_id(id: &str) -> Result<(), Refusal> {
    check_value_called("ID", id)?;
    if is_read_as_position(id) {
        refuse!(
            "An ID needs at least 3 characters: a map action would take a shorter one for a position."
        );
    } else if id.len() > SAFE_ID_LENGTH {
        refuse!(
            "An ID holds at most {SAFE_ID_LENGTH} characters; the game would cut this one of {}.",
            id.len()
        );
    } else if let Some(bad) =
        id.chars().find(|character| ",=[]".contains(*character) || character.is_whitespace())
    {
        refuse!("An ID cannot contain \"{bad}\": the game would split it there.");
    } else if value::is_none(id) || id.starts_with("-1") {
        refuse!("The game takes \"{id}\" to mean nothing at all.");
    }
    Ok(())
}

pub fn check_name(kind: AiKind, name: &str) -> Result<(), Refusal> {
    check_value_called("name", name)?;
    if kind == AiKind::Trigger && name.contains(',') {
        refuse!("A trigger's name cannot contain a comma: it would shift every field after it.");
    } else if name.len() > NAME_LENGTH {
        refuse!("A name holds {NAME_LENGTH} bytes; the game would cut this one of {}.", name.len());
    }
    Ok(())
}

/// `name` with a suffix, shortened to fit.
pub(super) fn suffixed(name: &str, suffix: &str) -> String {
    format!("{}{suffix}", value::string(name, NAME_LENGTH - suffix.len()))
}

/// Every word that some file already gives a meaning.
pub(super) struct Taken {
    words: CaselessMap<()>,
    maps: Vec<Arc<MapFacts>>,
}

impl Taken {
    pub fn contains(&self, id: &str) -> bool {
        self.words.contains(id) || self.maps.iter().any(|map| map.may_mention(id))
    }

    pub fn claim(&mut self, id: &str) {
        self.words.get_or_insert(id, ());
    }

    /// A new ID that reads like the name: `NOD_RAID-TM`.
    pub fn mint(&mut self, kind: AiKind, name: &str) -> String {
        let name = deunicode::deunicode(name).replace('\'', "");
        let words = name
            .split(|character: char| !character.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let stem = Some(words.collect::<Vec<_>>().join("_").to_ascii_uppercase())
            .filter(|stem| !stem.is_empty())
            .unwrap_or("NEW".into());
        let candidate = |number: u32| {
            let suffix = format!(
                "-{}{}",
                ["TM", "TF", "SC", "TR", "TG"][kind as usize],
                if number > 1 { number.to_string() } else { String::new() }
            );
            format!(
                "{}{suffix}",
                value::cut(&stem, SAFE_ID_LENGTH - suffix.len()).trim_end_matches('_')
            )
        };
        let id = (1..).map(candidate).find(|id| !self.contains(id)).unwrap_or_default();
        self.claim(&id);
        id
    }

    /// A name that no team has, so that it captures no reference by name.
    pub fn unique_name(&mut self, name: &str) -> String {
        let candidate = |number: u32| {
            if number > 1 { suffixed(name, &format!(" {number}")) } else { name.into() }
        };
        let name = (1..).map(candidate).find(|name| !self.words.contains(name)).unwrap_or_default();
        self.claim(&name);
        name
    }
}

impl Editor<'_> {
    pub(super) fn taken(self) -> Taken {
        let ai = self.analysis.widest_ai();
        let rules = self.analysis.replays().widest();
        let sections =
            self.analysis.game.layers(LayerSet::ALL).flat_map(|layer| layer.document.sections());
        let objects = AiKind::EDITABLE
            .into_iter()
            .chain([AiKind::Tag])
            .flat_map(|kind| ai.handles(kind))
            .map(|handle| ai.head(handle).id.clone());
        let names = ai
            .teams
            .all()
            .iter()
            .map(|team| team.head.name.clone())
            .chain(rules.objects().iter().map(|object| object.id.clone()));
        let lists = AiKind::EDITABLE.map(AiKind::registry).into_iter().chain([ENABLE_SECTION]);
        let words = objects
            .chain(names)
            .chain(sections.map(|section| section.name()).chain(lists).map(Arc::from));
        Taken {
            words: words.map(|word| (word, ())).collect(),
            maps: self.maps.list().into_iter().flatten().collect(),
        }
    }

    pub fn check_new_id(self, id: &str) -> Result<(), Refusal> {
        check_id(id)?;
        if self.taken().contains(id) || is_map_data(id) || Kind::of_registry(id).is_some() {
            refuse!("{id} is in use already, in this or another letter case.");
        }
        Ok(())
    }
}
