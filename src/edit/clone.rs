//! A new type with the values of another.

use super::naming::check_type_id;
use super::{Editor, Outcome, refuse};
use crate::engine::{Kind, ObjectKind, keys};
use crate::model::analysis::{KeyTrace, Stack, Target, Verdict};
use crate::model::game::{BASE_SECTION, LayerId, LayerSet};
use crate::model::rules::{Ignored, Object, Rules};

/// What the clone's line for a key says, if it needs one.
fn cloned_text(rules: &Rules, original: &Object, row: &KeyTrace) -> Option<String> {
    if let Some(key) = row.schema
        && key.applies_to(original.kind)
    {
        // A default needs no line.
        original.setting(key)?;
        return rules.writable(original, key);
    }
    if &*row.key == BASE_SECTION {
        return None;
    }
    // A key that the game does not know may be meant for an engine extension.
    let unknown = Verdict::Ignored(Ignored::UnknownKey);
    row.assignments.iter().rfind(|line| line.verdict == unknown).map(|line| line.text.clone())
}

impl Editor<'_> {
    /// A new type with the values that `section` has in this scenario, listed last in the layer.
    pub fn clone_type(self, section: &str, new_id: &str, layer: LayerId) -> Outcome {
        let analysis = self.analysis;
        let finished = analysis.rules().readers(section).first().copied();
        let registry = finished.and_then(|object| object.kind.registry());
        let (Some(finished), Some(registry)) = (finished, registry) else {
            refuse!("[{section}] is not a type that can be registered in this scenario.")
        };
        let kind = finished.kind;
        check_type_id(analysis.engine(), kind, new_id)?;
        self.check_unused(ObjectKind::Type(kind), new_id)?;
        let mut edit = self.begin(format!("Clone [{section}] as [{new_id}]"));
        let file = edit.layer(layer)?;
        edit.register(&file, registry, new_id);

        // The clone starts as the original stands after this file, and later files change both
        // alike. An original that only later files define is taken as they leave it.
        let so_far =
            analysis.replays().of_layers(analysis.scenario.layers() & LayerSet::through(layer));
        let begun = so_far.find(kind, section).filter(|object| !object.read_in.is_empty());
        let rules = if begun.is_some() { &*so_far } else { analysis.rules() };
        let original = begun.unwrap_or(finished);
        for row in analysis.trace(Stack::Rules, section, false).rows {
            if let Some(text) = cloned_text(rules, original, &row) {
                edit.draft(&file).set(new_id, &row.key, &text);
            }
        }
        if begun.is_some() {
            for later in analysis.game.layers(LayerSet::RULES).filter(|other| other.id > layer) {
                for entry in later.document.entries(section) {
                    edit.draft(later).set(new_id, entry.key, entry.value);
                }
            }
        }

        // Art is found by ID unless Image says otherwise.
        if Kind::TECHNOS.contains(&kind) && original.loc_of(keys::object::IMAGE).is_none() {
            edit.draft(&file).set(new_id, keys::object::IMAGE.name(), &original.id);
        }
        edit.select = Some(Target::rules(new_id, None));
        edit.finish()
    }
}
