//! IDs and names that every reader of the engine takes whole, and that collide with nothing.

use std::sync::Arc;

use super::{Editor, Refusal, refuse};
use crate::engine::{AiKind, ENABLE_SECTION, Engine, Kind, ObjectKind, is_map_data};
use crate::format::ini::{CaselessMap, check_value_called, value};
use crate::model::ai::start_position;
use crate::model::game::{LayerSet, ModIndex};
use crate::model::references::Word;
use crate::model::scripting::Naming;

pub fn check_id(id: &str) -> Result<(), Refusal> {
    check_spelling(id)?;
    if Naming::of(id) != Naming::Id {
        refuse!(
            "An ID needs at least 3 characters: a map action would take a shorter one for a position."
        );
    }
    Ok(())
}

pub(super) fn check_type_id(kind: Kind, id: &str) -> Result<(), Refusal> {
    check_spelling(id)?;
    let is_group = Engine::standard()
        .quirks
        .prerequisite_groups
        .iter()
        .any(|group| group.word.eq_ignore_ascii_case(id));
    if kind == Kind::Building && is_group {
        refuse!("As a prerequisite, {id} stands for a whole group of buildings.");
    } else if start_position(id).is_some() {
        refuse!("In a map, {id} stands for a start position.");
    } else if kind == Kind::Country && id.parse::<i32>().is_ok() {
        refuse!("A map would take {id} for a position rather than for a country.");
    }
    Ok(())
}

fn check_spelling(id: &str) -> Result<(), Refusal> {
    let engine = Engine::standard();
    let safe_id_length = engine.limits.safe_id_length;
    check_value_called("ID", id)?;
    if id.len() > engine.limits.safe_id_length {
        refuse!(
            "An ID holds at most {safe_id_length} characters; the game would cut this one of {}.",
            id.len()
        );
    } else if let Some(bad) =
        id.chars().find(|character| ",=[]".contains(*character) || character.is_whitespace())
    {
        refuse!("An ID cannot contain \"{bad}\": the game would split it there.");
    } else if value::is_none(id) || id.starts_with("-1") || id.eq_ignore_ascii_case("<all>") {
        refuse!("The game takes \"{id}\" to mean nothing at all.");
    }
    Ok(())
}

pub fn check_name(kind: AiKind, name: &str) -> Result<(), Refusal> {
    let engine = Engine::standard();
    let name_length = engine.limits.name_length;
    check_value_called("name", name)?;
    if kind == AiKind::AiTrigger && name.contains(',') {
        refuse!("A trigger's name cannot contain a comma: it would shift every field after it.");
    } else if name.len() > engine.limits.name_length {
        refuse!("A name holds {name_length} bytes; the game would cut this one of {}.", name.len());
    }
    Ok(())
}

/// `name` with a suffix, shortened to fit.
pub(super) fn suffixed(name: &str, suffix: &str) -> String {
    let engine = Engine::standard();
    format!("{}{suffix}", value::string(name, engine.limits.name_length - suffix.len()))
}

/// Every word that some file already gives a meaning.
pub(super) struct Taken {
    words: CaselessMap<()>,
    index: Arc<ModIndex>,
}

impl Taken {
    pub fn contains(&self, id: &str) -> bool {
        let word = Word::of(id);
        self.words.contains(id)
            || self.index.files().iter().any(|file| file.files.may_mention(word))
    }

    pub fn claim(&mut self, id: &str) {
        self.words.get_or_insert(id, ());
    }

    /// A new ID that reads like the name: `NOD_RAID-TM`.
    pub fn mint(&mut self, kind: AiKind, name: &str) -> String {
        let engine = Engine::standard();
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
                value::cut(&stem, engine.limits.safe_id_length - suffix.len())
                    .trim_end_matches('_')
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
        self.taken_in(LayerSet::ALL)
    }

    fn taken_in(self, layers: LayerSet) -> Taken {
        let ai = self.analysis.ai_of_all_layers();
        let rules = self.analysis.replays().of_all_layers();
        let sections =
            self.analysis.game.layers(layers).flat_map(|layer| layer.document.sections());
        let objects = AiKind::editable()
            .chain([AiKind::Tag])
            .flat_map(|kind| ai.handles(kind))
            .map(|handle| ai.head(handle).id.clone());
        let names = ai
            .teams
            .all()
            .iter()
            .map(|team| team.head.name.clone())
            .chain(rules.objects().map(|object| object.id.clone()));
        let lists = AiKind::editable().map(AiKind::registry).chain([ENABLE_SECTION]);
        let words = objects
            .chain(names)
            .chain(sections.map(|section| Arc::from(section.name())))
            .chain(lists.map(Arc::from));
        Taken { words: words.map(|word| (word, ())).collect(), index: self.index() }
    }

    /// A type may take the name of an art section, which is often the point.
    pub(super) fn check_unused(self, kind: ObjectKind, id: &str) -> Result<(), Refusal> {
        let is_type = matches!(kind, ObjectKind::Type(_));
        let layers = if is_type { LayerSet::RULES_AND_AI } else { LayerSet::ALL };
        let rules = self.analysis.replays().of_all_layers();
        if let Some(other) = rules.objects().find(|other| other.id.eq_ignore_ascii_case(id)) {
            refuse!("{id} is in use already, by the {} {}.", other.kind.noun(), other.id);
        } else if is_map_data(id) || Kind::of_registry(id).is_some() {
            refuse!("{id} is in use already, as a section that the game reads.");
        } else if self.taken_in(layers).contains(id) {
            refuse!(
                "{id} is in use already in the mod or its maps, in this or another letter case."
            );
        }
        Ok(())
    }
}
