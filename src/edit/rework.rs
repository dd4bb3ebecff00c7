//! Moving and deleting, with every reference in every layer and map accounted for.

use std::sync::Arc;

use super::definition::Definition;
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::TeamKey;
use crate::model::ai::{
    Ai, AiKind, ENABLE_SECTION, Handle, SAFE_ID_LENGTH, Team, User, Via, plural,
};
use crate::model::analysis::{AiName, Target};
use crate::model::game::{BASE_SECTION, Layer, LayerId, LayerSet, Scenario, is_read_as_position};

impl Edit<'_> {
    /// Every load that can see these objects: Firestorm on and off, and with each map that may mention one of `words`.
    pub(super) fn loads(&mut self, objects: &[AiName], words: &[&str]) -> Vec<Arc<Ai>> {
        let before = self.before();
        let widest = self.before().widest_ai();
        let is_global = objects
            .iter()
            .filter_map(|object| object.find(&widest))
            .any(|handle| !widest.head(handle).created.layer.is_map());
        let maps = if is_global {
            self.other_maps(|map| words.iter().any(|word| map.may_mention(word)))
        } else {
            Vec::new()
        };
        // Without Firestorm a reference can only mean something else if a name is involved.
        let goes_by_name = widest.mentions.iter().any(|mention| mention.via == Via::Name);
        let without_firestorm =
            goes_by_name.then(|| before.ai_in(Scenario { firestorm: false, ..before.scenario }));
        let of_maps = maps.iter().flat_map(|map| {
            map.game
                .scenarios()
                .into_iter()
                .take(if goes_by_name { 2 } else { 1 })
                .map(|scenario| map.ai_in(scenario))
        });
        [widest].into_iter().chain(without_firestorm).chain(of_maps).collect()
    }

    pub(super) fn point_at(
        &mut self,
        ai: &Ai,
        old: Handle,
        new_id: &str,
        vias: &[Via],
    ) -> Result<(), Refusal> {
        for mention in ai
            .mentions
            .iter()
            .filter(|mention| mention.target == old && vias.contains(&mention.via))
        {
            if mention.field.is_some()
                && (new_id.len() > SAFE_ID_LENGTH
                    || is_read_as_position(new_id) && matches!(mention.user, User::MapAction(_)))
            {
                refuse!(
                    "A trigger or a map action cannot hold the ID {new_id}. Give it one of 3 to {SAFE_ID_LENGTH} characters first."
                );
            }
            self.rewrite(&ai.game, mention.loc, mention.field, new_id);
        }
        Ok(())
    }

    fn copy_into(&mut self, ai: &Ai, handle: Handle, file: &Arc<Layer>) {
        let head = ai.head(handle);
        let definition = Definition::of(ai, handle);
        // A section that stands in one file alone travels with its comments.
        if let [loc] = head.read[..]
            && let Some(home) = ai
                .game
                .layer(loc.layer)
                .filter(|home| !home.is_assembled() && handle.kind != AiKind::Trigger)
            && file.document.written_section(&head.id).is_none()
        {
            self.define(file, &Definition { entries: Vec::new(), ..definition });
            self.draft(file).paste_section(&head.id, home.source.section_lines(&head.id));
        } else {
            self.define(file, &definition);
        }
    }

    /// Takes an object out of the given layers of one load. A section that something else needs stays.
    fn undefine(&mut self, ai: &Ai, handle: Handle, layers: LayerSet) -> Result<(), Refusal> {
        let head = ai.head(handle);
        for &loc in head.listed.iter().filter(|loc| layers.contains(loc.layer)) {
            let (Some(layer), Some((section, entry))) =
                (ai.game.layer(loc.layer), ai.game.line(loc))
            else {
                continue;
            };
            self.erase(layer, section, entry.key);
            let is_shared = ai
                .readers(&head.id)
                .any(|other| other != handle && ai.head(other).is_read_in(loc.layer));
            if handle.kind != AiKind::Trigger
                && !is_shared
                && derived_sections(layer, &head.id).is_empty()
            {
                self.draft(layer).remove_section(&head.id);
            }
        }
        Ok(())
    }
}

/// The sections that inherit from this one in a client-packaged layer.
pub(super) fn derived_sections<'a>(layer: &'a Layer, id: &str) -> Vec<&'a str> {
    let sections = layer
        .source
        .sections()
        .filter(|section| layer.is_assembled() && section.value(BASE_SECTION) == Some(id));
    sections.map(|section| section.name()).collect()
}

pub(super) fn enable_keys<'a>(
    ai: &'a Ai,
    name: &'a AiName,
) -> impl Iterator<Item = (&'a Arc<Layer>, &'a str)> {
    let map = ai.game.layer(LayerId::Map).filter(|_| name.kind == AiKind::Trigger);
    let keys = map
        .into_iter()
        .flat_map(|map| map.document.entries(ENABLE_SECTION).map(move |entry| (map, entry.key)));
    keys.filter(|(_, key)| key.eq_ignore_ascii_case(&name.id))
}

impl Editor<'_> {
    /// Without a replacement, references stay as they are: broken, and visible.
    pub fn delete(self, objects: &[AiName], replacement: Option<&AiName>) -> Outcome {
        let ai = self.analysis.ai();
        let handles =
            objects.iter().map(|object| self.find(object)).collect::<Result<Vec<_>, _>>()?;
        let Some(&first) = handles.first() else { refuse!("Nothing is selected.") };
        if replacement.is_some_and(|replacement| objects.contains(replacement)) {
            refuse!("The replacement is among what is deleted.");
        }
        let what = if handles.len() == 1 {
            ai.head(first).name.to_string()
        } else {
            plural(handles.len(), &first.kind.to_string())
        };
        let mut edit = self.begin(format!("Delete {what}"));
        let words: Vec<&str> = handles
            .iter()
            .flat_map(|&handle| [&*ai.head(handle).id, &ai.head(handle).name])
            .collect();
        for ai in edit.loads(objects, &words) {
            for (object, handle) in
                objects.iter().filter_map(|object| Some((object, object.find(&ai)?)))
            {
                // Another map's own definition is its own affair.
                let is_other_map = ai.game.slot(LayerId::Map).map(|map| &map.file)
                    != self.analysis.game.slot(LayerId::Map).map(|map| &map.file);
                if is_other_map && ai.head(handle).layers().contains(LayerId::Map) {
                    edit.caveats.push(format!(
                        "{} lists {} too, and will keep only what it writes itself.",
                        ai.game.name(LayerId::Map),
                        object.id
                    ));
                    continue;
                }
                edit.undefine(&ai, handle, LayerSet::AI)?;
                for (map, key) in enable_keys(&ai, object).filter(|_| !is_other_map) {
                    edit.erase(map, ENABLE_SECTION, key);
                }
                match replacement {
                    Some(replacement) => {
                        edit.point_at(&ai, handle, &replacement.id, &[Via::Id, Via::Name])?
                    }
                    None => edit.caveats.extend(
                        ai.uses(handle)
                            .iter()
                            .filter(|used| !is_other_map || used.loc.layer.is_map())
                            .take(8)
                            .map(|used| {
                                format!(
                                    "{} ({}): this link will be broken.",
                                    ai.user_with_kind(used),
                                    ai.game.name(used.loc.layer)
                                )
                            }),
                    ),
                }
            }
        }
        edit.successors.extend(
            replacement
                .into_iter()
                .flat_map(|new| objects.iter().map(|old| (old.clone(), new.id.clone()))),
        );
        edit.select = replacement.map(|replacement| Target::Ai(replacement.clone(), None));
        edit.finish()
    }

    /// Writes the object, as it is in force, into another layer under the same ID, with the parts that it would lack there.
    pub fn copy_to_layer(self, object: &AiName, layer: LayerId, is_move: bool) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(object)?);
        let head = ai.head(handle);
        let verb = if is_move { "Move" } else { "Copy" };
        let mut edit = self.begin(format!("{verb} {} to {}", head.name, ai.game.name(layer)));
        let file = edit.layer(layer)?;
        let mut parts = ai.with_links(&[handle]);
        parts.retain(|&part| part == handle || !ai.loads_with(part, layer));
        let definitions: Vec<_> = parts.iter().map(|&part| Definition::of(ai, part)).collect();
        for (&part, definition) in parts.iter().zip(&definitions) {
            edit.check_links(&file, definition, &definitions);
            edit.copy_into(ai, part, &file);
            if part != handle {
                edit.notes.push(format!(
                    "Also copied the {} {}, which it needs there.",
                    part.kind,
                    ai.head(part).name
                ));
            }
        }
        for team in parts.iter().filter_map(|part| part.typed::<Team>()).filter(|_| !layer.is_map())
        {
            let is_from_map =
                |key: &TeamKey| ai[team].loc_of(*key).is_some_and(|loc| loc.layer.is_map());
            for key in [TeamKey::Waypoint, TeamKey::Tag].into_iter().filter(is_from_map) {
                edit.caveats.extend(ai.team_value(&ai[team], key).map(|text| {
                    let (name, map) = (&ai[team].head.name, ai.game.name(LayerId::Map));
                    format!(
                        "{name} has {}={text}, which is meant for {map}. Other maps may lack it.",
                        key.name()
                    )
                }));
            }
        }
        if is_move {
            edit.undefine(
                ai,
                handle,
                LayerSet::AI.iter().filter(|&other| other != layer).collect(),
            )?;
            let losers: Vec<_> =
                ai.uses(handle).iter().filter(|used| used.loc.layer < layer).collect();
            if let Some(first) = losers.first() {
                let count = plural(losers.len(), "reference");
                let user = ai.user_text(first);
                edit.caveats.push(format!(
                    "{count} in earlier files, such as {user}, will break wherever {} is not read.",
                    file.name
                ));
            }
            if layer != LayerId::Ai && head.created.layer < layer {
                for map in edit.other_maps(|map| map.may_mention(&head.id)) {
                    edit.caveats.push(format!(
                        "{} mentions {}, and may no longer find it.",
                        map.game.name(LayerId::Map),
                        head.id
                    ));
                }
            }
        }
        edit.finish()
    }
}
