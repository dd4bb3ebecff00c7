//! AI objects as INI text: for the clipboard, and from another mod or a forum post.

use enum_map::EnumMap;
use rustc_hash::FxHashSet;
use strum::EnumCount;

use super::definition::{AiDefinition, DefinedKey, DefinitionBody, linked_object, writing_order};
use super::id_pattern::Company;
use super::links::with_links;
use super::naming::{COPY_MARK, UsedNames, check_id, suffixed};
use super::{Editor, Outcome, refuse};
use crate::engine::{AiKind, AiTriggerField, Engine, TeamKey, is_map_data};
use crate::format::ini::{CaselessMap, Document, Entry, Section, check_value, trim, value};
use crate::model::ai::{Ai, Handle, suggested_kind};
use crate::model::game::LayerId;
use crate::model::scripting::TRIGGERS;
use crate::model::wording::plural;

/// The fewest fields that make a line pass for an AI trigger's: those up to the comparison.
const FEWEST_TRIGGER_FIELDS: usize = AiTriggerField::Comparator.position() + 1;
const NO_BREAK_SPACE: char = '\u{a0}';

/// The objects and all that they link to, with their registries.
pub fn as_ini_text(ai: &Ai, handles: &[Handle]) -> String {
    let mut definitions = Vec::new();
    for handle in with_links(ai, handles) {
        if handle.kind.is_editable() {
            definitions.push(AiDefinition::of(ai, handle));
        }
    }
    definitions.sort_by_key(|definition| writing_order(definition.kind));
    let mut text = String::new();
    for of_one_kind in definitions.chunk_by(|a, b| a.kind == b.kind) {
        text += &section_text(of_one_kind[0].kind.registry(), &registry_lines(of_one_kind));
        for definition in of_one_kind {
            if let DefinitionBody::Section(lines) = &definition.body {
                text += &section_text(&definition.id, lines);
            }
        }
    }
    text
}

fn registry_lines(definitions: &[AiDefinition]) -> Vec<DefinedKey> {
    let mut lines = Vec::new();
    for (position, definition) in definitions.iter().enumerate() {
        let id = definition.id.clone();
        lines.push(match &definition.body {
            DefinitionBody::Section(_) => DefinedKey { key: position.to_string(), text: id },
            DefinitionBody::Line(line) => DefinedKey { key: id, text: line.clone() },
        });
    }
    lines
}

/// A section, with a blank line after it.
fn section_text(name: &str, lines: &[DefinedKey]) -> String {
    let mut text = format!("[{name}]\n");
    for line in lines {
        text += &format!("{}={}\n", line.key, line.text);
    }
    text + "\n"
}

/// The objects that a text defines, each after those that it can link to.
fn definitions_in(engine: &Engine, text: &str) -> Vec<AiDefinition> {
    // Web pages turn padding into no-break spaces.
    let text = text.replace(NO_BREAK_SPACE, " ");
    // The lines of AI triggers come with or without their header.
    let document = Document::parse(format!("[{}]\n{text}", AiKind::AiTrigger.registry()));
    let mut definitions = section_definitions(engine, &document);
    // Task forces and scripts link to nothing, so they stay in the order of the text.
    definitions.sort_by_key(|definition| !definition.links().is_empty());
    definitions.extend(trigger_definitions(&document));
    definitions
}

fn section_definitions(engine: &Engine, document: &Document) -> Vec<AiDefinition> {
    let mut definitions = Vec::new();
    for section in document.sections() {
        if AiKind::of_registry(section.name()).is_some() {
            continue;
        }
        let Some(kind) = kind_of(engine, document, section) else { continue };
        let mut lines = Vec::new();
        for entry in section.entries() {
            if !looks_like_trigger(entry) {
                lines.push(DefinedKey { key: entry.key.into(), text: entry.value.into() });
            }
        }
        let id = trim(section.name()).into();
        definitions.push(AiDefinition { kind, id, body: DefinitionBody::Section(lines) });
    }
    definitions
}

/// Posts often leave the registries out, so a section is also known by its keys.
fn kind_of(engine: &Engine, document: &Document, section: Section<'_>) -> Option<AiKind> {
    for kind in AiKind::with_sections() {
        let mut listed = document.entries(kind.registry());
        if listed.any(|entry| entry.value.eq_ignore_ascii_case(section.name())) {
            return Some(kind);
        }
    }
    suggested_kind(engine, section)
}

/// A line with all the fields counts under any header, and a shorter one only in the registry.
fn trigger_definitions(document: &Document) -> Vec<AiDefinition> {
    let mut definitions = Vec::new();
    for section in document.sections() {
        if is_map_data(section.name()) {
            continue;
        }
        for entry in section.entries() {
            let is_complete = value::items(entry.value).count() >= AiTriggerField::COUNT;
            let is_listed = document.get(AiKind::AiTrigger.registry(), entry.key).is_some();
            if looks_like_trigger(entry) && (is_complete || is_listed) {
                definitions.push(AiDefinition::ai_trigger(entry.key, entry.value.into()));
            }
        }
    }
    definitions
}

fn looks_like_trigger(entry: Entry<'_>) -> bool {
    value::items(entry.value).count() >= FEWEST_TRIGGER_FIELDS && check_value(entry.value).is_ok()
}

/// Fits pasted objects into a mod, one after the other.
struct Paster<'a> {
    ai: &'a Ai,
    layer: LayerId,
    /// Whether the text has teams. Without any, its task forces and scripts are wanted as copies.
    has_teams: bool,
    used: UsedNames,
    /// The display names of the mod's own objects.
    existing_names: FxHashSet<(AiKind, &'a str)>,
    /// For what the text calls an object, the ID that the object has in the mod.
    new_ids: EnumMap<AiKind, CaselessMap<String>>,
    added: Vec<AiDefinition>,
    notes: Vec<String>,
}

impl<'a> Paster<'a> {
    fn new(ai: &'a Ai, layer: LayerId, used: UsedNames, pasted: &[AiDefinition]) -> Paster<'a> {
        let objects = AiKind::editable().flat_map(|kind| ai.handles(kind));
        Paster {
            ai,
            layer,
            has_teams: pasted.iter().any(|definition| definition.kind == AiKind::Team),
            used,
            existing_names: objects.map(|handle| (handle.kind, &*ai.head(handle).name)).collect(),
            new_ids: EnumMap::default(),
            added: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn paste(&mut self, mut definition: AiDefinition) {
        let kind = definition.kind;
        let old_id = definition.id.clone();
        let old_name = definition.name().to_owned();
        self.redirect_links(&mut definition);
        let id = match self.identical_part(&definition) {
            Some(existing) => self.ai.head(existing).id.to_string(),
            None => self.add(definition),
        };
        self.new_ids[kind].get_or_insert(old_id, id.clone());
        if kind.spec().is_found_by_name {
            self.new_ids[kind].get_or_insert(old_name, id);
        }
    }

    /// Makes each link name a pasted object by its new ID, or else one of the mod's by its own.
    fn redirect_links(&self, definition: &mut AiDefinition) {
        for link in definition.links() {
            let Some(text) = definition.read(link.address) else { continue };
            if let Some(new_id) = self.new_ids[link.kind].get(text) {
                definition.write(link.address, new_id);
            } else if let Some(existing) = linked_object(self.ai, link.kind, text) {
                definition.write(link.address, &self.ai.head(existing).id);
            }
        }
    }

    /// The same task force or script under the same ID, which the pasted teams can use as it is.
    fn identical_part(&self, definition: &AiDefinition) -> Option<Handle> {
        if !self.has_teams || !definition.kind.has_slots() {
            return None;
        }
        let existing = self.ai.find(definition.kind, &definition.id)?;
        let is_identical = self.ai.loads_with(existing, self.layer)
            && AiDefinition::of(self.ai, existing).body == definition.body;
        if is_identical { Some(existing) } else { None }
    }

    /// Adds an object under an ID and a name that collide with nothing, and gives that ID.
    fn add(&mut self, mut definition: AiDefinition) -> String {
        let id = self.claim_id(&definition);
        if let Some(name) = self.replacement_name(&definition) {
            definition.set_name(&name);
        }
        definition.id = id.clone();
        self.added.push(definition);
        id
    }

    fn claim_id(&mut self, definition: &AiDefinition) -> String {
        let AiDefinition { kind, id: old_id, .. } = definition;
        // An ID that is only named so far is a gap that this paste fills.
        let existing = self.ai.find(*kind, old_id).map(|handle| self.ai.head(handle));
        let gap = existing.filter(|head| !head.is_defined());
        let is_taken = gap.is_none() && self.used.contains(old_id);
        if is_taken || check_id(self.ai.engine(), old_id).is_err() {
            let new_id = self.used.new_id(*kind, definition.name());
            self.notes.push(format!("The {kind} {old_id} became {new_id}."));
            return new_id;
        }
        let id = gap.map_or(old_id.as_str(), |head| &head.id);
        self.used.claim(id);
        id.to_owned()
    }

    /// Another display name, if the pasted one is in use.
    fn replacement_name(&mut self, definition: &AiDefinition) -> Option<String> {
        let name = definition.name();
        match definition.kind {
            // Links find a team by its name, so no two may share one.
            AiKind::Team => {
                let is_named = definition.get(TeamKey::Name.name()).is_some();
                if is_named && self.ai.team_called(name).is_some() {
                    return Some(self.used.unique_name(name));
                }
            }
            AiKind::TaskForce | AiKind::Script | AiKind::AiTrigger | AiKind::Tag => {
                if self.existing_names.contains(&(definition.kind, name)) {
                    return Some(suffixed(self.ai.engine(), name, COPY_MARK));
                }
            }
        }
        None
    }
}

impl Editor<'_> {
    /// Adds the objects of a text. An ID that is taken is replaced, and links follow. A team's task
    /// force or script that is here already is used as it is.
    pub fn paste(self, text: &str, layer: LayerId) -> Outcome {
        let document = Document::parse(text.replace(NO_BREAK_SPACE, " "));
        if document.section(TRIGGERS).is_some() {
            return self.paste_map_triggers(&document);
        }
        self.paste_ai_objects(text, layer, &mut CaselessMap::default())
    }

    /// Fills `team_ids` with the ID that each team of the text has got.
    pub(super) fn paste_ai_objects(
        self,
        text: &str,
        layer: LayerId,
        team_ids: &mut CaselessMap<String>,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let used = self.used_names_among(Company { layer, side: None });
        let pasted = definitions_in(ai.engine(), text);
        if pasted.is_empty() {
            refuse!("The text has no team, task force, script or AI trigger.");
        }
        let mut paster = Paster::new(ai, layer, used, &pasted);
        for definition in pasted {
            paster.paste(definition);
        }
        *team_ids = std::mem::take(&mut paster.new_ids[AiKind::Team]);
        let label = format!("Paste {}", plural(paster.added.len(), "object"));
        let mut edit = self.begin_adding(label, layer, &paster.added)?;
        edit.notes.extend(paster.notes);
        edit.finish()
    }
}
