//! An AI object as plain text, detached from its files: what is copied, moved, pasted and created.

use crate::format::ini::CaselessMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::EnumCount;

use super::ai_trigger::padded_line;
use super::transaction::{Edit, with_field};
use crate::engine::{AiKind, AiTriggerField, Engine, TeamKey, TeamKeyType};
use crate::format::ini::{Document, Section, Slot, trim, value};
use crate::model::ai::{Ai, AiObject, AiTrigger, Handle};
use crate::model::game::{BASE_SECTION, Layer};

/// All that a file has to say in order to define one AI object.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct AiDefinition {
    pub kind: AiKind,
    pub id: String,
    pub body: DefinitionBody,
}

/// What is written under an object's ID.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum DefinitionBody {
    /// The lines of its section, in order.
    Section(Vec<DefinedKey>),
    /// The comma-separated fields of an AI trigger.
    Line(String),
}

/// One line of a definition's section.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DefinedKey {
    pub key: String,
    pub text: String,
}

/// Where in a definition a value stands.
#[derive(Clone, Copy)]
pub(super) enum ValueAddress {
    Key(TeamKey),
    Field(AiTriggerField),
}

/// A value by which one object names another.
#[derive(Clone, Copy)]
pub(super) struct ObjectLink {
    pub address: ValueAddress,
    /// The kind of the object that is named.
    pub kind: AiKind,
}

const TEAM_LINKS: [ObjectLink; 2] = [
    ObjectLink { address: ValueAddress::Key(TeamKey::TaskForce), kind: AiKind::TaskForce },
    ObjectLink { address: ValueAddress::Key(TeamKey::Script), kind: AiKind::Script },
];

const AI_TRIGGER_LINKS: [ObjectLink; 2] = [
    ObjectLink { address: ValueAddress::Field(AiTriggerField::FirstTeam), kind: AiKind::Team },
    ObjectLink { address: ValueAddress::Field(AiTriggerField::SecondTeam), kind: AiKind::Team },
];

/// Sorts the kinds of a text that we lay out, so that what is named comes before what names it.
pub(super) fn writing_order(kind: AiKind) -> u8 {
    match kind {
        AiKind::TaskForce => 0,
        AiKind::Script => 1,
        AiKind::Team => 2,
        AiKind::AiTrigger => 3,
        AiKind::Tag => 4,
    }
}

/// Whether the engine skips a number or a flag that is written so, and keeps the earlier value.
fn is_unreadable(key: &str, text: &str) -> bool {
    let Ok(key) = key.parse::<TeamKey>() else { return false };
    key.key_type() != TeamKeyType::Other && key.read_number(text).is_none()
}

impl AiDefinition {
    /// An object of a kind that has a section, without any keys yet.
    pub(super) fn empty_section(kind: AiKind, id: &str) -> AiDefinition {
        AiDefinition { kind, id: id.into(), body: DefinitionBody::Section(Vec::new()) }
    }

    /// An AI trigger with these fields.
    pub(super) fn ai_trigger(id: &str, line: String) -> AiDefinition {
        AiDefinition { kind: AiKind::AiTrigger, id: id.into(), body: DefinitionBody::Line(line) }
    }

    /// The object as it is in force, with the keys that only engine extensions read.
    pub(super) fn of(ai: &Ai, handle: Handle) -> AiDefinition {
        match ai.object(handle) {
            AiObject::AiTrigger(trigger) => AiDefinition::of_trigger(ai, trigger),
            AiObject::Team(_) | AiObject::TaskForce(_) | AiObject::Script(_) | AiObject::Tag(_) => {
                AiDefinition::of_sections(ai, handle)
            }
        }
    }

    fn of_trigger(ai: &Ai, trigger: &AiTrigger) -> AiDefinition {
        let last_entry = trigger.head.read.last().and_then(|&loc| ai.game.entry(loc));
        let last_line = last_entry.map_or("", |entry| entry.value);
        let line = padded_line(ai, trigger, last_line, AiTriggerField::COUNT);
        AiDefinition::ai_trigger(&trigger.head.id, line)
    }

    /// Lays each section that is read for the object over the earlier ones.
    fn of_sections(ai: &Ai, handle: Handle) -> AiDefinition {
        let id = &ai.head(handle).id;
        let mut lines = Vec::<DefinedKey>::new();
        let mut pass = None;
        for loc in &ai.head(handle).read {
            let Some(layer) = ai.game.layer(loc.layer) else { continue };
            // Each section that the engine reads replaces all the slots.
            if pass != Some(loc.layer.pass()) {
                pass = Some(loc.layer.pass());
                lines.retain(|line| ai.engine().slot(handle.kind, &line.key).is_none());
            }
            for entry in layer.document.entries(id) {
                if entry.key != BASE_SECTION && !is_unreadable(entry.key, entry.value) {
                    set_key(&mut lines, entry.key, entry.value);
                }
            }
        }
        AiDefinition { kind: handle.kind, id: id.to_string(), body: DefinitionBody::Section(lines) }
    }

    /// The lines of its section. An AI trigger has none.
    pub(super) fn keys(&self) -> &[DefinedKey] {
        match &self.body {
            DefinitionBody::Section(lines) => lines,
            DefinitionBody::Line(_) => &[],
        }
    }

    /// The text of a key of its section.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let line = self.keys().iter().find(|line| line.key == key)?;
        Some(&line.text)
    }

    /// Only for an object that has a section.
    pub(super) fn set(&mut self, key: &str, text: &str) {
        if let DefinitionBody::Section(lines) = &mut self.body {
            set_key(lines, key, text);
        }
    }

    /// Only for a task force or a script.
    pub(super) fn set_slot(&mut self, slot: usize, text: &str) {
        self.set(&slot.to_string(), text);
    }

    /// Gives a task force or a script these slots in the place of its own.
    pub(super) fn replace_slots(&mut self, engine: &Engine, slots: &[Slot]) {
        let kind = self.kind;
        let DefinitionBody::Section(lines) = &mut self.body else { return };
        let is_slot = |line: &DefinedKey| engine.slot(kind, &line.key).is_some();
        let first = lines.iter().position(is_slot).unwrap_or(lines.len());
        lines.retain(|line| !is_slot(line));
        let numbered = slots
            .iter()
            .enumerate()
            .map(|(key, slot)| DefinedKey { key: key.to_string(), text: slot.value.clone() });
        lines.splice(first..first, numbered);
    }

    /// Only for an AI trigger.
    pub(super) fn set_field(&mut self, field: AiTriggerField, text: &str) {
        if let DefinitionBody::Line(line) = &mut self.body {
            *line = with_field(line, field.position(), text);
        }
    }

    fn field(&self, field: AiTriggerField) -> Option<&str> {
        match &self.body {
            DefinitionBody::Line(line) => value::items(line).nth(field.position()),
            DefinitionBody::Section(_) => None,
        }
    }

    /// `None` if the value is left out or names nothing.
    pub(super) fn read(&self, address: ValueAddress) -> Option<&str> {
        let text = match address {
            ValueAddress::Key(key) => self.get(key.name())?,
            ValueAddress::Field(field) => self.field(field)?,
        };
        let text = trim(text);
        if value::is_none(text) { None } else { Some(text) }
    }

    /// Sets a key or a field.
    pub(super) fn write(&mut self, address: ValueAddress, text: &str) {
        match address {
            ValueAddress::Key(key) => self.set(key.name(), text),
            ValueAddress::Field(field) => self.set_field(field, text),
        }
    }

    fn name_address(&self) -> ValueAddress {
        match self.body {
            DefinitionBody::Section(_) => ValueAddress::Key(TeamKey::Name),
            DefinitionBody::Line(_) => ValueAddress::Field(AiTriggerField::Name),
        }
    }

    /// The display name, which defaults to the ID.
    pub(super) fn name(&self) -> &str {
        self.read(self.name_address()).unwrap_or(&self.id)
    }

    /// Sets the display name.
    pub(super) fn set_name(&mut self, name: &str) {
        self.write(self.name_address(), name);
    }

    /// The same under another ID and display name.
    pub(super) fn renamed(mut self, id: String, name: &str) -> AiDefinition {
        self.id = id;
        self.set_name(name);
        self
    }

    /// Makes its links to some objects go to other IDs.
    pub(super) fn redirect_links(&mut self, ai: &Ai, new_ids: &FxHashMap<Handle, String>) {
        for link in self.links() {
            if let Some(text) = self.read(link.address)
                && let Some(target) = linked_object(ai, link.kind, text)
                && let Some(new_id) = new_ids.get(&target)
            {
                self.write(link.address, new_id);
            }
        }
    }

    /// Where it can name other objects of the AI files.
    pub(super) fn links(&self) -> &'static [ObjectLink] {
        match self.kind {
            AiKind::Team => &TEAM_LINKS,
            AiKind::AiTrigger => &AI_TRIGGER_LINKS,
            AiKind::TaskForce | AiKind::Script | AiKind::Tag => &[],
        }
    }
}

/// The defined object that a link's text finds.
pub(super) fn linked_object(ai: &Ai, kind: AiKind, text: &str) -> Option<Handle> {
    let found = match kind {
        AiKind::Team => ai.team_called(text)?.into(),
        AiKind::TaskForce | AiKind::Script | AiKind::AiTrigger | AiKind::Tag => {
            ai.find(kind, text)?
        }
    };
    if ai.head(found).is_defined() { Some(found) } else { None }
}

/// A key that is there keeps its place. A new one goes last, but for the name, which goes first.
fn set_key(lines: &mut Vec<DefinedKey>, key: &str, text: &str) {
    if let Some(line) = lines.iter_mut().find(|line| line.key == key) {
        line.text = text.into();
        return;
    }
    let position = if key == TeamKey::Name.name() { 0 } else { lines.len() };
    lines.insert(position, DefinedKey { key: key.into(), text: text.into() });
}

/// The name of the last section that a kind's registry lists, or else of the registry.
fn last_section_of(document: &Document, kind: AiKind) -> String {
    let listed =
        document.entries(kind.registry()).filter_map(|entry| document.section(entry.value));
    let last = listed.max_by_key(|section| section.header_line());
    last.map_or(kind.registry(), Section::name).to_owned()
}

impl Edit<'_> {
    /// Makes a layer hold exactly this definition, registered.
    pub(super) fn define(&mut self, layer: &Arc<Layer>, definition: &AiDefinition) {
        match &definition.body {
            DefinitionBody::Line(line) => self.write_trigger(layer, &definition.id, line),
            DefinitionBody::Section(_) => self.define_section(layer, definition),
        }
    }

    fn define_section(&mut self, layer: &Arc<Layer>, definition: &AiDefinition) {
        let AiDefinition { kind, id, .. } = definition;
        self.register_unless_listed(layer, *kind, id);
        self.place_beside_its_kind(layer, *kind, id);
        for line in definition.keys() {
            self.draft(layer).set(id, &line.key, &line.text);
        }
        for entry in layer.document.entries(id) {
            if layer.engine.reads(*kind, entry.key) && definition.get(entry.key).is_none() {
                self.erase(layer, id, entry.key);
            }
        }
    }

    /// Makes a section, if it is new to a layer, follow the last of its kind there.
    pub(super) fn place_beside_its_kind(&mut self, layer: &Arc<Layer>, kind: AiKind, id: &str) {
        let known = self.neighbours.entry((layer.file.clone(), kind));
        let neighbour = known.or_insert_with(|| last_section_of(&layer.source, kind)).clone();
        self.draft(layer).place_after(id, &neighbour);
    }

    /// Makes a layer's registry list an ID, in this or another letter case.
    pub(super) fn register_unless_listed(&mut self, layer: &Arc<Layer>, kind: AiKind, id: &str) {
        let place = (layer.file.clone(), kind);
        let known = self.listed.entry(place).or_insert_with(|| ListedIds::of(layer, kind));
        if !Arc::ptr_eq(&known.document, &layer.document) {
            *known = ListedIds::of(layer, kind);
        }
        if !known.ids.contains(id) {
            self.register(layer, kind.registry(), id);
        }
    }
}

/// What one text's registry lists, read once for all the objects that an edit adds.
pub(super) struct ListedIds {
    document: Arc<Document>,
    ids: CaselessMap<()>,
}

impl ListedIds {
    fn of(layer: &Layer, kind: AiKind) -> ListedIds {
        let entries = layer.document.entries(kind.registry());
        let ids = entries
            .map(|entry| (Arc::from(layer.engine.listed_id(kind, entry.value)), ()))
            .collect();
        ListedIds { document: layer.document.clone(), ids }
    }
}
