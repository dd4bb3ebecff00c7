//! The numbered lines of task forces and scripts. A later file replaces them whole, so they are written whole.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Refusal, refuse};
use crate::engine::Engine;
use crate::format::ini::Slot;
use crate::model::ai::{Ai, Handle};
use crate::model::game::{Layer, LayerId, LayerSet};

impl Ai {
    /// The slots that a layer writes for an object, by key.
    pub fn slots_in(&self, handle: Handle, layer: LayerId) -> Vec<(usize, String)> {
        let engine = Engine::standard();
        let entries = self
            .game
            .layer(layer)
            .into_iter()
            .flat_map(|layer| layer.document.entries(&self.head(handle).id));
        let mut slots: Vec<_> = entries
            .filter_map(|entry| {
                Some((engine.slot(handle.kind, entry.key)?, entry.value.to_owned()))
            })
            .collect();
        slots.sort();
        slots
    }
}

pub(super) fn current_slots(ai: &Ai, handle: Handle) -> Vec<Slot> {
    let slots =
        ai.head(handle).read.last().map(|loc| ai.slots_in(handle, loc.layer)).unwrap_or_default();
    slots.into_iter().map(|(key, value)| Slot { from: Some(key), value }).collect()
}

pub(super) fn shift<T>(items: &mut [T], from: usize, to: usize) {
    match to.min(items.len() - 1) {
        to if from < to => items[from..=to].rotate_left(1),
        to => items[to..=from].rotate_right(1),
    }
}

pub(super) fn check_position(position: usize, count: usize) -> Result<usize, Refusal> {
    if position < count { Ok(position) } else { refuse!("That line no longer exists.") }
}

impl Edit<'_> {
    /// Repeats the slots that a layer inherits, since its new section would drop them.
    pub(super) fn repeat_slots(&mut self, handle: Handle, layer: &Arc<Layer>) {
        let ai = self.before().ai();
        let head = ai.head(handle);
        let earlier = head
            .read
            .iter()
            .map(|loc| loc.layer)
            .filter(|&read| LayerSet::before(layer.id).contains(read));
        let versions: Vec<_> = earlier.map(|read| ai.slots_in(handle, read)).collect();
        let first_version = || head.read.first().map(|loc| ai.slots_in(handle, loc.layer));
        for (key, text) in versions.last().cloned().or_else(first_version).unwrap_or_default() {
            self.draft(layer).set(&head.id, &key.to_string(), &text);
        }
        let varies = |other: &Ai| {
            let in_other =
                other.find(handle.kind, &head.id).map(|found| current_slots(other, found));
            in_other.is_some_and(|slots| !slots.is_empty() && slots != current_slots(ai, handle))
        };
        let others = if layer.id == LayerId::Map && handle.kind.has_slots() {
            ai.game.scenarios()
        } else {
            Vec::new()
        };
        if others.into_iter().any(|scenario| varies(&self.before().ai_in(scenario))) {
            self.caveats.push(format!(
                "{} has other lines with Firestorm on than off, but the map has to repeat one set for both. It would get those of a {}.",
                head.name, ai.scenario
            ));
        }
    }

    pub(super) fn write_slots(
        &mut self,
        handle: Handle,
        slots: &[Slot],
        layers: &[LayerId],
    ) -> Result<(), Refusal> {
        let engine = self.before().engine();
        let ai = self.before().ai();
        let head = ai.head(handle);
        let in_force = ai.slots_in(handle, ai.layer_for(handle));
        let layers = ai.edited_layers(handle, layers);
        for &id in &layers {
            let layer = self.open_section(handle, id)?;
            let own = ai.slots_in(handle, id);
            let is_same_line =
                |key: &usize| own.iter().any(|line| line.0 == *key && in_force.contains(line));
            let slots: Vec<_> = slots
                .iter()
                .map(|slot| Slot {
                    from: slot.from.filter(is_same_line),
                    value: slot.value.clone(),
                })
                .collect();
            if layer.is_assembled() {
                for (key, slot) in slots.iter().enumerate() {
                    self.draft(&layer).set(&head.id, &key.to_string(), &slot.value);
                }
                for (key, _) in own.iter().filter(|(key, _)| *key >= slots.len()) {
                    self.erase(&layer, &head.id, &key.to_string());
                }
            } else {
                self.draft(&layer).set_slots(&head.id, engine.slot_count(handle.kind), &slots);
            }
            // A section without keys does not exist, and the earlier list would come back.
            if slots.is_empty() && layer.document.get(&head.id, "Name").is_none() {
                self.draft(&layer).set(&head.id, "Name", &head.name);
            }
        }
        if layers.iter().all(|&layer| layer < ai.layer_for(handle)) {
            self.notes.push(format!(
                "{} replaces this {} in this scenario.",
                ai.game.name(ai.layer_for(handle)),
                handle.kind
            ));
        }
        Ok(())
    }
}
