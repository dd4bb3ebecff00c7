//! The numbered lines of task forces and scripts. A later file replaces them whole, so they are
//! written whole.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Destination, Refusal, refuse};
use crate::engine::TeamKey;
use crate::format::ini::Slot;
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::Analysis;
use crate::model::game::{Layer, LayerId, LayerSet};

/// The slots that are in force, each with the key that it has.
pub(super) fn current_slots(ai: &Ai, handle: Handle) -> Vec<Slot> {
    let Some(last) = ai.head(handle).read.last() else { return Vec::new() };
    let written = ai.slots_in(handle, last.layer).into_iter();
    written.map(|line| Slot { from: Some(line.slot), value: line.text }).collect()
}

/// Gives one item another position. One past the end means the end.
pub(super) fn move_item<T>(items: &mut Vec<T>, from: usize, to: usize) {
    let item = items.remove(from);
    items.insert(to.min(items.len()), item);
}

/// A form may ask for a line that another change has removed in the meantime.
pub(super) fn check_position(position: usize, count: usize) -> Result<(), Refusal> {
    if position >= count {
        refuse!("That line no longer exists.");
    }
    Ok(())
}

/// Whether some scenario gives the object other slots than this one does.
fn slots_vary_by_scenario(analysis: &Analysis, handle: Handle) -> bool {
    let ai = analysis.ai();
    let own_slots = current_slots(ai, handle);
    for scenario in ai.game.scenarios() {
        let other = analysis.ai_in(scenario);
        let Some(same_object) = other.find(handle.kind, &ai.head(handle).id) else { continue };
        let other_slots = current_slots(&other, same_object);
        if !other_slots.is_empty() && other_slots != own_slots {
            return true;
        }
    }
    false
}

/// The slots for one layer. A line takes its comment along only if that layer has the very line
/// that is in force; otherwise the comment under its key is about something else.
fn slots_for_layer(ai: &Ai, handle: Handle, layer: LayerId, slots: &[Slot]) -> Vec<Slot> {
    let in_force = ai.slots_in(handle, ai.layer_for(handle));
    let mut shared = ai.slots_in(handle, layer);
    shared.retain(|line| in_force.contains(line));
    let mut slots = slots.to_vec();
    for slot in &mut slots {
        if !shared.iter().any(|line| slot.from == Some(line.slot)) {
            slot.from = None;
        }
    }
    slots
}

impl Edit<'_> {
    /// Repeats the slots that a layer inherits, since its new section would drop them.
    pub(super) fn repeat_slots(&mut self, handle: Handle, layer: &Arc<Layer>) {
        let ai = self.before().ai();
        let head = ai.head(handle);
        let earlier_layers = LayerSet::before(layer.id);
        let inherited = head.read.iter().rfind(|loc| earlier_layers.contains(loc.layer));
        if let Some(source) = inherited.or(head.read.first()) {
            for line in ai.slots_in(handle, source.layer) {
                self.draft(layer).set(&head.id, &line.slot.to_string(), &line.text);
            }
        }
        if layer.id == LayerId::Map
            && handle.kind.has_slots()
            && slots_vary_by_scenario(self.before(), handle)
        {
            self.caveats.push(format!(
                "{} has other lines with Firestorm on than off, but the map has to repeat one set \
                 for both. It would get those of a {}.",
                head.name, ai.scenario
            ));
        }
    }

    /// Replaces all the slots of an object, and numbers them from 0.
    pub(super) fn write_slots(
        &mut self,
        handle: Handle,
        slots: &[Slot],
        destination: &Destination,
    ) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let layers = destination.layers_for(ai, handle);
        for &layer in &layers {
            let file = self.open_section(handle, layer)?;
            self.write_slots_in(&file, handle, slots);
        }
        let winner = ai.layer_for(handle);
        if layers.iter().all(|&layer| layer < winner) {
            let file_name = ai.game.name(winner);
            self.notes.push(format!("{file_name} replaces this {} in this scenario.", handle.kind));
        }
        Ok(())
    }

    fn write_slots_in(&mut self, layer: &Arc<Layer>, handle: Handle, slots: &[Slot]) {
        let ai = self.before().ai();
        let head = ai.head(handle);
        if layer.is_assembled() {
            // Some of the old lines may be inherited, so each is overridden by its key.
            for (key, slot) in slots.iter().enumerate() {
                self.draft(layer).set(&head.id, &key.to_string(), &slot.value);
            }
            for old in ai.slots_in(handle, layer.id) {
                if old.slot >= slots.len() {
                    self.erase(layer, &head.id, &old.slot.to_string());
                }
            }
        } else {
            let slots = slots_for_layer(ai, handle, layer.id, slots);
            self.draft(layer).set_slots(&head.id, ai.engine().slot_count(handle.kind), &slots);
        }
        // A section without keys does not exist, and the earlier list would come back.
        let name_key = TeamKey::Name.name();
        if slots.is_empty() && layer.document.get(&head.id, name_key).is_none() {
            self.draft(layer).set(&head.id, name_key, &head.name);
        }
    }
}
