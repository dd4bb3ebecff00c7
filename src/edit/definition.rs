//! An AI object as plain keys, detached from its files: what is copied, moved, pasted and created.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::EnumCount;

use super::ai_trigger::padded_line;
use super::transaction::{Edit, with_field};
use crate::engine::{AiKind, AiTriggerField, TeamKey, TeamKeyType};
use crate::format::ini::{trim, value};
use crate::model::ai::{Ai, AiTrigger, Handle};
use crate::model::game::{BASE_SECTION, Layer};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Definition {
    pub kind: AiKind,
    pub id: String,
    /// A trigger has one entry, its line, under no key.
    pub entries: Vec<(String, String)>,
}

/// Where a definition names another object.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Key(TeamKey),
    Field(AiTriggerField),
}

impl Definition {
    pub fn new(kind: AiKind, id: &str, entries: &[(&str, &str)]) -> Definition {
        Definition {
            kind,
            id: id.into(),
            entries: entries.iter().map(|&(key, text)| (key.into(), text.into())).collect(),
        }
    }

    /// The object as it is in force, with the keys that only engine extensions read.
    pub fn of(ai: &Ai, handle: Handle) -> Definition {
        let engine = ai.engine();
        let (head, kind) = (ai.head(handle), handle.kind);
        if let Some(trigger) = handle.typed::<AiTrigger>() {
            let last = head
                .read
                .last()
                .and_then(|&loc| ai.game.entry(loc))
                .map_or("", |entry| entry.value);
            return Definition::new(
                kind,
                &head.id,
                &[("", &padded_line(ai, &ai[trigger], last, AiTriggerField::COUNT))],
            );
        }
        let is_unreadable = |key: &str, text| {
            key.parse::<TeamKey>().is_ok_and(|key| {
                key.key_type() != TeamKeyType::Other && key.read_number(text).is_none()
            })
        };
        let mut definition = Definition::new(kind, &head.id, &[]);
        for layer in head.read.iter().filter_map(|loc| ai.game.layer(loc.layer)) {
            definition.entries.retain(|(key, _)| engine.slot(kind, key).is_none());
            let entries = layer.document.entries(&head.id).filter(|entry| {
                entry.key != BASE_SECTION && !is_unreadable(entry.key, entry.value)
            });
            for entry in entries {
                definition.set(entry.key, entry.value);
            }
        }
        definition
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.iter().find(|(other, _)| other == key).map(|(_, text)| text.as_str())
    }

    pub fn set(&mut self, key: &str, text: &str) {
        match self.entries.iter_mut().find(|(other, _)| other == key) {
            Some(entry) => entry.1 = text.into(),
            None => self.entries.insert(
                if key == "Name" { 0 } else { self.entries.len() },
                (key.into(), text.into()),
            ),
        }
    }

    pub fn line(&self) -> &str {
        self.get("").unwrap_or_default()
    }

    pub fn set_field(&mut self, field: AiTriggerField, text: &str) {
        self.set("", &with_field(self.line(), field as usize, text));
    }

    pub fn name_link(&self) -> Link {
        if self.kind == AiKind::AiTrigger {
            Link::Field(AiTriggerField::Name)
        } else {
            Link::Key(TeamKey::Name)
        }
    }

    pub fn name(&self) -> &str {
        self.read(self.name_link()).unwrap_or(&self.id)
    }

    pub fn renamed(mut self, id: String, name: &str) -> Definition {
        self.write(self.name_link(), name);
        Definition { id, ..self }
    }

    pub fn links(&self) -> Vec<(Link, AiKind)> {
        match self.kind {
            AiKind::Team => {
                vec![
                    (Link::Key(TeamKey::TaskForce), AiKind::TaskForce),
                    (Link::Key(TeamKey::Script), AiKind::Script),
                ]
            }
            AiKind::AiTrigger => {
                AiTriggerField::TEAMS.map(|field| (Link::Field(field), AiKind::Team)).into()
            }
            _ => Vec::new(),
        }
    }

    pub fn read(&self, link: Link) -> Option<&str> {
        let text = match link {
            Link::Key(key) => self.get(key.name()),
            Link::Field(field) => value::items(self.line()).nth(field as usize),
        };
        text.map(trim).filter(|text| !value::is_none(text))
    }

    pub fn write(&mut self, link: Link, text: &str) {
        match link {
            Link::Key(key) => self.set(key.name(), text),
            Link::Field(field) => self.set_field(field, text),
        }
    }
}

impl Ai {
    /// The object that a link's text finds.
    pub(super) fn linked(&self, kind: AiKind, text: &str) -> Option<Handle> {
        let found = if kind == AiKind::Team {
            self.team_called(text).map(Handle::from)
        } else {
            self.find(kind, text)
        };
        found.filter(|&handle| self.head(handle).is_defined())
    }

    /// The objects with all that they link to, each once, those that are linked to first.
    pub(super) fn with_links(&self, handles: &[Handle]) -> Vec<Handle> {
        let teams = handles
            .iter()
            .filter(|handle| matches!(handle.kind, AiKind::Team | AiKind::AiTrigger))
            .flat_map(|&handle| self.teams_around(handle));
        let parts = teams
            .flat_map(|team| {
                [
                    self[team].link(TeamKey::TaskForce),
                    self[team].link(TeamKey::Script),
                    Some(team.into()),
                ]
            })
            .flatten();
        let mut seen = FxHashSet::default();
        parts
            .filter(|&part| self.head(part).is_defined())
            .chain(handles.iter().copied())
            .filter(|&handle| seen.insert(handle))
            .collect()
    }
}

impl Edit<'_> {
    /// Makes a layer hold exactly this definition, registered.
    pub(super) fn define(&mut self, layer: &Arc<Layer>, definition: &Definition) {
        let engine = layer.engine;
        let Definition { kind, id, entries } = definition;
        if *kind == AiKind::AiTrigger {
            return self.write_trigger(layer, id, definition.line());
        }
        if layer
            .document
            .entries(kind.registry())
            .all(|entry| !engine.listed_id(*kind, entry.value).eq_ignore_ascii_case(id))
        {
            self.register(layer, kind.registry(), id);
        }
        for (key, text) in entries {
            self.draft(layer).set(id, key, text);
        }
        for stale in layer
            .document
            .entries(id)
            .filter(|entry| engine.reads(*kind, entry.key) && definition.get(entry.key).is_none())
        {
            self.erase(layer, id, stale.key);
        }
    }

    /// Warns of links that find nothing in some game that reads the layer. `own` are defined by this edit.
    pub(super) fn check_links(
        &mut self,
        layer: &Layer,
        definition: &Definition,
        own: &[Definition],
    ) {
        let ai = self.before().ai_of_all_layers();
        for (text, kind) in definition
            .links()
            .into_iter()
            .filter_map(|(link, kind)| Some((definition.read(link)?, kind)))
        {
            let name = definition.name();
            match ai.linked(kind, text) {
                _ if own.iter().any(|other| other.kind == kind && [&other.id, other.name()].iter().any(|own| own.eq_ignore_ascii_case(text))) => {}
                None => self.notes.push(format!("{name} names the {kind} {text}, which no loaded file defines.")),
                Some(target) if !ai.loads_with(target, layer.id) => self.caveats.push(format!(
                    "{name} needs the {kind} {}, which only {} defines. It is missing wherever {} is read without that.",
                    ai.head(target).name, ai.game.name(ai.layer_for(target)), layer.name
                )),
                Some(_) => {}
            }
        }
    }
}
