//! Deleting types and AI objects. The proof sees to what uses them, in every file.

use std::sync::Arc;

use super::proof::{Fate, reads_from};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, ENABLE_SECTION, Kind, ObjectKind, SIDES};
use crate::format::ini::value;
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::{Analysis, ObjectName, Target};
use crate::model::game::{Layer, LayerId, LayerSet};
use crate::model::references::Site;
use crate::model::wording::plural;

fn is_inherited_from(layer: &Layer, id: &str) -> bool {
    let mut references = layer.references().iter();
    references.any(|reference| {
        reference.site == Site::Inheritance && reference.text(&layer.document) == id
    })
}

fn check_replacement(objects: &[ObjectName], replacement: &ObjectName) -> Result<(), Refusal> {
    if objects.contains(replacement) {
        refuse!("The replacement is among what is deleted.");
    }
    if let Some(other) = objects.iter().find(|object| object.kind != replacement.kind) {
        refuse!("{} is no {}, so it cannot replace {}.", replacement.id, other.kind, other.id);
    }
    Ok(())
}

impl Edit<'_> {
    /// Takes an object out of all layers of one load, or all but one. A section that something else
    /// needs stays.
    pub(super) fn undefine(&mut self, ai: &Ai, handle: Handle, except: Option<LayerId>) {
        let head = ai.head(handle);
        for &loc in head.listed.iter().filter(|loc| Some(loc.layer) != except) {
            let (Some(layer), Some((section, entry))) =
                (ai.game.layer(loc.layer), ai.game.line(loc))
            else {
                continue;
            };
            self.erase(layer, section, entry.key);
            let is_shared = ai
                .readers(&head.id)
                .any(|other| other != handle && ai.head(other).is_read_in(loc.layer));
            if handle.kind.has_section() && !is_shared && !is_inherited_from(layer, &head.id) {
                self.draft(layer).remove_section(&head.id);
            }
        }
    }

    fn remove_ai_object(&mut self, ai: &Ai, kind: AiKind, id: &str) {
        if let Some(handle) = ai.find(kind, id) {
            self.undefine(ai, handle, None);
        }
        if kind == AiKind::AiTrigger
            && let Some(map) = ai.game.layer(LayerId::Map)
        {
            for switch in map.document.entries(ENABLE_SECTION) {
                if switch.key.eq_ignore_ascii_case(id) {
                    self.erase(map, ENABLE_SECTION, switch.key);
                }
            }
        }
    }

    /// Takes a type's registry lines and sections out of every open layer.
    fn remove_type(&mut self, load: &Analysis, kind: Kind, id: &str) {
        let engine = load.engine();
        if kind == Kind::Animation {
            self.remove_animation_section(load.rules(), id);
        }
        for layer in load.game.layers(LayerSet::RULES) {
            if let Some(registry) = kind.registry() {
                for entry in layer.document.entries(registry) {
                    if value::cut(entry.value, engine.limits.id_length).eq_ignore_ascii_case(id) {
                        self.erase(layer, registry, entry.key);
                    }
                }
            }
            if kind == Kind::Country {
                self.leave_sides(load, layer, id);
            }
            let mut readers = load.section_readers(layer.id, id).into_iter();
            let is_shared = readers
                .any(|other| other.kind() != ObjectKind::Type(kind) && reads_from(other, layer));
            if !is_shared && !is_inherited_from(layer, id) {
                self.draft(layer).remove_section(id);
            }
        }
    }

    /// A replacement must not change sides, and a side that loses its last country keeps its place.
    fn leave_sides(&mut self, load: &Analysis, layer: &Arc<Layer>, country: &str) {
        let is_it =
            |name: &&str| load.rules().country(name).is_some_and(|found| &*found.id == country);
        for entry in layer.document.entries(SIDES) {
            if value::items(entry.value).any(|name| is_it(&name)) {
                let others: Vec<&str> =
                    value::items(entry.value).filter(|name| !is_it(name)).collect();
                let text = if others.is_empty() { "none".into() } else { others.join(",") };
                self.draft(layer).set(SIDES, entry.key, &text);
            }
        }
    }
}

impl Editor<'_> {
    /// The type to show in place of one that goes. The AI's lists choose their own.
    fn neighbour(self, object: &ObjectName) -> Option<ObjectName> {
        let ObjectKind::Type(_) = object.kind else { return None };
        let position = self.analysis.find(object.kind, &object.id)?.position();
        let next = self.analysis.at(object.kind, position + 1);
        let found = next.or_else(|| self.analysis.at(object.kind, position.checked_sub(1)?))?;
        Some(found.object_name())
    }

    /// Deletes types or AI objects. Without a replacement, references stay: broken, and visible.
    pub fn delete(self, objects: &[ObjectName], replacement: Option<&ObjectName>) -> Outcome {
        let mut existing = Vec::new();
        for object in objects {
            existing.push(self.existing(object)?);
        }
        let objects = existing;
        let replacement = replacement.map(|object| self.existing(object)).transpose()?;
        let Some(first) = objects.first() else { refuse!("Nothing is selected.") };
        if let Some(replacement) = &replacement {
            check_replacement(&objects, replacement)?;
        }
        let what = match self.analysis.with_object(first, |_, found| found.name().to_owned()) {
            Some(name) if objects.len() == 1 => name,
            _ => plural(objects.len(), first.kind.label()),
        };
        let successor = replacement.clone().or_else(|| self.neighbour(first));
        let mut edit = self.begin(format!("Delete {what}"));
        let all_layers = self.analysis.with_all_layers();
        let fate = match replacement {
            Some(new) => Fate::Replaced(new.id),
            None => Fate::Removed,
        };
        if first.kind == ObjectKind::MapTrigger {
            edit.remove_map_triggers(&objects, fate != Fate::Removed)?;
        }
        for object in objects {
            match object.kind {
                ObjectKind::MapTrigger => {}
                ObjectKind::Media(kind) => edit.remove_media(kind, &object.id),
                ObjectKind::Type(Kind::Overlay) => refuse!(
                    "An overlay cannot be removed: maps hold overlays by position \
                     in their packed data, which cannot be rewritten."
                ),
                ObjectKind::Type(kind) if kind.can_be_renamed() => {
                    edit.remove_type(&all_layers, kind, &object.id);
                }
                ObjectKind::Ai(kind) if kind.is_editable() => {
                    edit.remove_ai_object(all_layers.ai_lists(), kind, &object.id);
                }
                kind => refuse!("This {kind} cannot be removed here."),
            }
            edit.declare(object, fate.clone());
        }
        edit.select = successor.as_ref().map(Target::of);
        edit.finish()
    }
}
