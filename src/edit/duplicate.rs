//! Copies of AI objects under new IDs and names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::links::with_links;
use super::naming::{COPY_MARK, UsedNames, suffixed};
use super::{Editor, Outcome, refuse};
use crate::engine::{AiKind, TeamKey};
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::{AiName, Target};
use crate::model::game::LayerId;

/// How much a duplicate takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyExtent {
    /// The copy shares the teams, task forces and scripts that the original names.
    ObjectOnly,
    /// The copy gets copies of those too, which are named after it.
    WithLinks,
}

/// Makes each object's copy once.
struct Duplicator<'a> {
    ai: &'a Ai,
    used: UsedNames,
    new_ids: FxHashMap<Handle, String>,
}

impl<'a> Duplicator<'a> {
    fn new(editor: Editor<'a>, layer: LayerId, first: Handle) -> Duplicator<'a> {
        let ai = editor.analysis.ai();
        let used = editor.used_names_among(Company { layer, side: ai.sole_side(first) });
        Duplicator { ai, used, new_ids: FxHashMap::default() }
    }

    /// `originals` are in the order of [`with_links`]. A link to one that has a copy goes to that.
    fn copies(&mut self, originals: &[Handle], name: &str) -> Vec<AiDefinition> {
        let ai = self.ai;
        let mut fresh = originals.to_vec();
        fresh.retain(|original| !self.new_ids.contains_key(original));

        // The object that was asked for comes last, and has the first claim to an ID.
        for &original in fresh.iter().rev() {
            let id = self.used.id_after(&ai.head(original).id, original.kind, name);
            self.new_ids.insert(original, id);
        }

        let mut copies = Vec::new();
        let mut has_team = false;
        for original in fresh {
            let is_second_team =
                original.kind == AiKind::Team && std::mem::replace(&mut has_team, true);
            let name = if is_second_team { self.used.unique_name(name) } else { name.to_owned() };
            let mut copy =
                AiDefinition::of(ai, original).renamed(self.new_ids[&original].clone(), &name);
            copy.redirect_links(ai, &self.new_ids);
            copies.push(copy);
        }
        copies
    }
}

impl Editor<'_> {
    /// Writes copies of objects as they are in force. Without a `layer`, each goes to its original's.
    pub fn duplicate(
        self,
        objects: &[AiName],
        extent: CopyExtent,
        layer: Option<LayerId>,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let mut handles = self.find_all(objects)?;
        let layer_of = |handle| layer.unwrap_or(ai.layer_for(handle));
        // A part that several share has to be in the earliest of their files.
        handles.sort_by_key(|&handle| layer_of(handle));

        let mut edit = self.begin(format!("Duplicate {}", ai.selection_text(&handles)));
        let mut duplicator = Duplicator::new(self, layer_of(handles[0]), handles[0]);
        let mut by_layer = BTreeMap::<LayerId, Vec<AiDefinition>>::new();
        for &handle in &handles {
            let originals = match extent {
                CopyExtent::ObjectOnly => vec![handle],
                CopyExtent::WithLinks => with_links(ai, &[handle]),
            };
            let name = duplicator.used.unique_name(&suffixed(
                ai.engine(),
                &ai.head(handle).name,
                COPY_MARK,
            ));
            by_layer
                .entry(layer_of(handle))
                .or_default()
                .extend(duplicator.copies(&originals, &name));
        }
        for (layer, copies) in by_layer {
            edit.add_all(layer, &copies)?;
        }
        edit.select =
            Some(Target::Ai(AiName::new(handles[0].kind, &duplicator.new_ids[&handles[0]]), None));
        edit.finish()
    }

    /// Gives one team its own copy of a task force or script that others use too.
    pub fn private_copy(self, shared: &AiName, team: &AiName) -> Outcome {
        let ai = self.analysis.ai();
        let original = self.find(shared)?;
        let team = self.find(team)?;
        let key = match shared.kind {
            AiKind::TaskForce => TeamKey::TaskForce,
            AiKind::Script => TeamKey::Script,
            AiKind::Team | AiKind::AiTrigger | AiKind::Tag => {
                refuse!("A team cannot be given its own {}.", shared.kind)
            }
        };
        let layer = ai.layer_for(team);
        let copies = Duplicator::new(self, layer, team).copies(&[original], &ai.head(team).name);
        let label = format!("Give {} its own {}", ai.head(team).name, shared.kind.label());
        let mut edit = self.begin_adding(label, layer, &copies)?;
        edit.set_object_key(team, layer, key.name(), &copies[0].id)?;
        edit.finish()
    }
}
