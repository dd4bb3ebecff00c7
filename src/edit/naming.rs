//! IDs and names that every reader of the engine takes whole, and that collide with nothing.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::{Editor, Refusal, refuse};
use crate::engine::{AiKind, Definition, ENABLE_SECTION, Engine, Kind, ObjectKind, is_map_data};
use crate::format::ini::{CaselessMap, check_value_called, value};
use crate::model::ai::{MapLogic, start_position};
use crate::model::game::{LayerSet, ModIndex};
use crate::model::references::Word;
use crate::model::scripting::Naming;

/// Refuses an ID for an AI object that some reader would misread.
pub(super) fn check_id(engine: &Engine, id: &str) -> Result<(), Refusal> {
    check_spelling(engine, id)?;
    if Naming::of(id) != Naming::Id {
        refuse!(
            "An ID needs at least 3 characters: a map action would take a shorter one for a \
             position."
        );
    }
    Ok(())
}

/// Refuses an ID for a type that some reader would misread.
pub(super) fn check_type_id(engine: &Engine, kind: Kind, id: &str) -> Result<(), Refusal> {
    check_spelling(engine, id)?;
    let groups = &engine.quirks.prerequisite_groups;
    if kind == Kind::Building && groups.iter().any(|group| group.word.eq_ignore_ascii_case(id)) {
        refuse!("As a prerequisite, {id} stands for a whole group of buildings.");
    }
    if start_position(id).is_some() {
        refuse!("In a map, {id} stands for a start position.");
    }
    if kind == Kind::Country && id.parse::<i32>().is_ok() {
        refuse!("A map would take {id} for a position rather than for a country.");
    }
    Ok(())
}

/// What holds for the ID of anything.
fn check_spelling(engine: &Engine, id: &str) -> Result<(), Refusal> {
    check_value_called("ID", id)?;
    let limit = engine.limits.safe_id_length;
    let length = id.len();
    if length > limit {
        refuse!("An ID holds at most {limit} characters; the game would cut this one of {length}.");
    }
    if let Some(separator) = id.chars().find(|&character| is_separator(character)) {
        refuse!("An ID cannot contain \"{separator}\": the game would split it there.");
    }
    if value::is_none(id) || id.starts_with("-1") || id.eq_ignore_ascii_case("<all>") {
        refuse!("The game takes \"{id}\" to mean nothing at all.");
    }
    Ok(())
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | '=' | '[' | ']') || character.is_whitespace()
}

/// Refuses a display name that the engine would split or cut.
pub(super) fn check_name(engine: &Engine, kind: AiKind, name: &str) -> Result<(), Refusal> {
    check_value_called("name", name)?;
    if kind.spec().definition == Definition::Line && name.contains(',') {
        refuse!("A {kind}'s name cannot contain a comma: it would shift every field after it.");
    }
    let limit = engine.limits.name_length;
    if name.len() > limit {
        refuse!("A name holds {limit} bytes; the game would cut this one of {}.", name.len());
    }
    Ok(())
}

/// Refuses a name for a map trigger, a tag or a variable that would break its row.
pub(super) fn check_map_name(engine: &Engine, name: &str) -> Result<(), Refusal> {
    if name.is_empty() || name.contains(',') {
        refuse!("A name cannot be empty or contain a comma: it would shift every field after it.");
    }
    check_name(engine, AiKind::Team, name)
}

/// `name` with a suffix, shortened to fit.
pub(super) fn suffixed(engine: &Engine, name: &str, suffix: &str) -> String {
    let room = engine.limits.name_length - suffix.len();
    format!("{}{suffix}", value::string(name, room))
}

/// A display name in the letters of an ID: "Nod's raid" becomes `NODS_RAID`.
fn id_stem(name: &str) -> String {
    let ascii = deunicode::deunicode(name).replace('\'', "");
    let pieces = ascii.split(|character: char| !character.is_ascii_alphanumeric());
    let words: Vec<&str> = pieces.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "NEW".into() } else { words.join("_").to_ascii_uppercase() }
}

/// Every word that some file already gives a meaning, and those that one edit has handed out.
pub(super) struct UsedNames {
    engine: &'static Engine,
    /// The IDs, section names and team names of the open game.
    words: CaselessMap<()>,
    /// The names that this edit has given to map triggers.
    trigger_names: CaselessMap<()>,
    /// For the words of the maps that are not open.
    index: Arc<ModIndex>,
}

impl UsedNames {
    /// In any letter case, and in any file of the mod.
    pub(super) fn contains(&self, id: &str) -> bool {
        let word = Word::of(id);
        self.words.contains(id)
            || self.index.files().iter().any(|file| file.files.may_mention(word))
    }

    /// Keeps a word from being handed out.
    pub(super) fn claim(&mut self, word: &str) {
        self.words.get_or_insert(word, ());
    }

    /// Claims an ID that reads like the name: `NOD_RAID-TM`, or else `NOD_RAID-TM2` and so on.
    pub(super) fn new_id(&mut self, kind: AiKind, name: &str) -> String {
        self.id_ending_in(kind.spec().id_suffix, name)
    }

    /// The same for a map trigger.
    pub(super) fn new_trigger_id(&mut self, name: &str) -> String {
        self.id_ending_in("MT", name)
    }

    /// Claims a name that no map trigger has. A team may have it.
    pub(super) fn unique_trigger_name(&mut self, logic: &MapLogic, wanted: &str) -> String {
        let mut name = suffixed(self.engine, wanted, "");
        let mut number = 1;
        while self.trigger_names.contains(&name)
            || logic.triggers.iter().any(|other| other.name.eq_ignore_ascii_case(&name))
        {
            number += 1;
            name = suffixed(self.engine, wanted, &format!(" {number}"));
        }
        self.trigger_names.get_or_insert(name.as_str(), ());
        name
    }

    fn id_ending_in(&mut self, letters: &str, name: &str) -> String {
        self.part_id(&id_stem(name), &format!("-{letters}"))
    }

    /// Claims an ID of a stem and an ending, with a number after that if need be.
    pub(super) fn part_id(&mut self, stem: &str, ending: &str) -> String {
        let mut id = self.fitted_id(stem, ending);
        let mut number = 1;
        while self.contains(&id) {
            number += 1;
            id = self.fitted_id(stem, &format!("{ending}{number}"));
        }
        self.claim(&id);
        id
    }

    /// As much of the stem as leaves room for the ending.
    fn fitted_id(&self, stem: &str, ending: &str) -> String {
        let room = self.engine.limits.safe_id_length - ending.len();
        format!("{}{ending}", value::cut(stem, room).trim_end_matches('_'))
    }

    /// Claims a display name that no team has, so that it captures no reference by name.
    pub(super) fn unique_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.words.contains(&name) {
            number += 1;
            name = suffixed(self.engine, wanted, &format!(" {number}"));
        }
        self.claim(&name);
        name
    }
}

impl Editor<'_> {
    /// What a new AI object may not be called.
    pub(super) fn used_names(self) -> UsedNames {
        self.used_names_with_sections_of(LayerSet::ALL)
    }

    fn used_names_with_sections_of(self, layers: LayerSet) -> UsedNames {
        let ai = self.analysis.ai_of_all_layers();
        let mut words = Vec::<Arc<str>>::new();
        for handle in AiKind::iter().flat_map(|kind| ai.handles(kind)) {
            words.push(ai.head(handle).id.clone());
        }
        words.extend(self.analysis.ai().logic().triggers.iter().map(|trigger| trigger.id.clone()));
        for team in ai.teams.all() {
            words.push(team.head.name.clone());
        }
        for object in self.analysis.replays().of_all_layers().objects() {
            words.push(object.id.clone());
        }
        for layer in self.analysis.game.layers(layers) {
            words.extend(layer.document.sections().map(|section| section.name().into()));
        }
        words.extend(AiKind::editable().map(|kind| kind.registry().into()));
        words.push(ENABLE_SECTION.into());
        UsedNames {
            engine: self.analysis.engine(),
            words: words.into_iter().map(|word| (word, ())).collect(),
            trigger_names: CaselessMap::default(),
            index: self.index(),
        }
    }

    /// Refuses an ID that already means something, anywhere in the mod.
    pub(super) fn check_unused(self, kind: ObjectKind, id: &str) -> Result<(), Refusal> {
        let rules = self.analysis.replays().of_all_layers();
        if let ObjectKind::Media(media) = kind {
            if rules.media().position(media, id).is_some() {
                refuse!("There is a {kind} {id} already.");
            }
            return Ok(());
        }
        if let Some(other) = rules.objects().find(|other| other.id.eq_ignore_ascii_case(id)) {
            refuse!("{id} is in use already, by the {} {}.", other.kind.noun(), other.id);
        }
        if is_map_data(id) || Kind::of_registry(id).is_some() {
            refuse!("{id} is in use already, as a section that the game reads.");
        }
        // A type may take the name of an art section, which is often the point.
        let is_type = matches!(kind, ObjectKind::Type(_));
        let layers = if is_type { LayerSet::RULES_AND_AI } else { LayerSet::ALL };
        if self.used_names_with_sections_of(layers).contains(id) {
            refuse!(
                "{id} is in use already in the mod or its maps, in this or another letter case."
            );
        }
        Ok(())
    }
}
