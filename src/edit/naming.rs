//! IDs and names that every reader of the engine takes whole, and that collide with nothing.

use std::sync::Arc;

use enum_map::EnumMap;
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::id_pattern::{Company, Counter, IdPattern};
use super::{Editor, Refusal, refuse};
use crate::engine::{AiKind, Definition, ENABLE_SECTION, Engine, Kind, ObjectKind, is_map_data};
use crate::format::ini::{CaselessMap, check_value_called, value};
use crate::model::ai::{MapLogic, start_position};
use crate::model::game::{LayerSet, ModIndex};
use crate::model::references::Word;
use crate::model::scripting::Naming;

/// What the name of a duplicate ends in.
pub(super) const COPY_MARK: &str = " copy";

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
pub(super) fn id_stem(name: &str) -> String {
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
    /// What new IDs look like. Without a pattern, they end in letters for their kind.
    patterns: EnumMap<AiKind, Option<IdPattern>>,
    /// The same for the open map's triggers and tags, if they are numbered.
    trigger_counter: Option<Counter>,
    /// Up to where the numbers after a counter are taken, so that no number is tried twice.
    counters: FxHashMap<Counter, Counter>,
    /// The number that last told a name or an ID apart, so that many copies need not all count from 2.
    last_numbers: FxHashMap<String, usize>,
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

    /// Claims an ID in the mod's pattern. Unless that is a counter, it reads like the name.
    pub(super) fn new_id(&mut self, kind: AiKind, name: &str) -> String {
        let letters = kind.spec().id_suffix;
        let in_pattern = match self.patterns[kind].clone() {
            Some(IdPattern::Counted(counter)) => self.counted_id(counter),
            Some(IdPattern::Named { prefix, suffix }) => {
                self.named_id(&prefix, name, &suffix, letters)
            }
            None => None,
        };
        in_pattern.unwrap_or_else(|| self.id_ending_in(letters, name))
    }

    /// The same for a copy, which goes on counting from its original if that is numbered.
    pub(super) fn id_after(&mut self, original: &str, kind: AiKind, name: &str) -> String {
        let counted = Counter::of(original).and_then(|counter| self.counted_id(counter));
        counted.unwrap_or_else(|| self.new_id(kind, name))
    }

    /// Makes the IDs of a kind begin so, if they read like names.
    pub(super) fn insist_on_prefix(&mut self, kind: AiKind, wanted: &str) {
        if let Some(IdPattern::Named { prefix, .. }) = &mut self.patterns[kind] {
            *prefix = wanted.into();
        }
    }

    /// Claims this very ID, if it is free and sound.
    pub(super) fn claim_if_free(&mut self, id: String) -> Option<String> {
        if self.contains(&id) || check_id(self.engine, &id).is_err() {
            return None;
        }
        self.claim(&id);
        Some(id)
    }

    fn counted_id(&mut self, start: Counter) -> Option<String> {
        let mut counter = start;
        let mut passed = Vec::new();
        loop {
            passed.push(counter.clone());
            if let Some(further) = self.counters.get(&counter) {
                counter = further.clone();
                continue;
            }
            let id = counter.advance();
            if !self.contains(&id) {
                for earlier in passed {
                    self.counters.insert(earlier, counter.clone());
                }
                return self.claim_if_free(id);
            }
        }
    }

    /// The parts of one team share a name, so the letters of their kind tell them apart.
    fn named_id(
        &mut self,
        prefix: &str,
        name: &str,
        suffix: &str,
        letters: &str,
    ) -> Option<String> {
        if (prefix.len() + suffix.len()) * 2 > self.engine.limits.safe_id_length {
            return None;
        }
        let stem = format!("{prefix}{}", id_stem(name));
        let plain = self.fitted_id(&stem, suffix);
        self.claim_if_free(plain).or_else(|| {
            let ending = if suffix.is_empty() { format!("_{letters}") } else { suffix.to_owned() };
            Some(self.part_id(&stem, &ending)).filter(|id| check_id(self.engine, id).is_ok())
        })
    }

    /// The same for a map trigger.
    pub(super) fn new_trigger_id(&mut self, name: &str) -> String {
        self.next_in_map().unwrap_or_else(|| self.id_ending_in("MT", name))
    }

    /// The same for a tag.
    pub(super) fn new_tag_id(&mut self, name: &str) -> String {
        self.next_in_map().unwrap_or_else(|| self.new_id(AiKind::Tag, name))
    }

    fn next_in_map(&mut self) -> Option<String> {
        self.counted_id(self.trigger_counter.clone()?)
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
        let plain = self.fitted_id(stem, ending);
        let mut id = plain.clone();
        let mut number = self.last_numbers.get(&plain).copied().unwrap_or(1);
        while self.contains(&id) {
            number += 1;
            id = self.fitted_id(stem, &format!("{ending}{number}"));
        }
        self.last_numbers.insert(plain, number);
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
        let mut number = self.last_numbers.get(wanted).copied().unwrap_or(1);
        while self.words.contains(&name) {
            number += 1;
            name = suffixed(self.engine, wanted, &format!(" {number}"));
        }
        self.last_numbers.insert(wanted.into(), number);
        self.claim(&name);
        name
    }
}

impl Editor<'_> {
    /// What a new AI object may not be called.
    pub(super) fn used_names(self) -> UsedNames {
        self.used_names_with_sections_of(LayerSet::ALL)
    }

    /// The same, handing out IDs like those of the objects that the new ones join.
    pub(super) fn used_names_among(self, company: Company) -> UsedNames {
        let mut used = self.used_names();
        for kind in AiKind::editable() {
            used.patterns[kind] = company.pattern(self.analysis.ai(), kind);
        }
        used
    }

    fn used_names_with_sections_of(self, layers: LayerSet) -> UsedNames {
        let ai = self.analysis.ai_of_all_layers();
        let mut words = Vec::<Arc<str>>::new();
        for handle in AiKind::iter().flat_map(|kind| ai.handles(kind)) {
            words.push(ai.head(handle).id.clone());
        }
        let triggers = &self.analysis.ai().logic().triggers;
        words.extend(triggers.iter().map(|trigger| trigger.id.clone()));
        let trigger_ids: Vec<&str> = triggers.iter().map(|trigger| &*trigger.id).collect();
        let trigger_counter = match IdPattern::of(&trigger_ids) {
            Some(IdPattern::Counted(counter)) => Some(counter),
            Some(IdPattern::Named { .. }) | None => None,
        };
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
            patterns: EnumMap::default(),
            trigger_counter,
            counters: FxHashMap::default(),
            last_numbers: FxHashMap::default(),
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
