//! A new type with the values of another.

use super::companions::writable;
use super::naming::check_type_id;
use super::{Editor, Outcome, refuse};
use crate::engine::{Kind, ObjectKind, keys};
use crate::model::analysis::{Assignment, Stack, Target, Verdict};
use crate::model::game::{BASE_SECTION, LayerId, LayerSet};
use crate::model::rules::Ignored;

impl Editor<'_> {
    /// A new type with the values that `section` has in this scenario, registered last in the layer's list.
    pub fn clone_type(self, section: &str, new_id: &str, layer: LayerId) -> Outcome {
        let rules = self.analysis.rules();
        let Some((object, registry)) = rules
            .readers(section)
            .first()
            .and_then(|object| Some((*object, object.kind.registry()?)))
        else {
            refuse!("[{section}] is not a type that can be registered in this scenario.")
        };
        check_type_id(object.kind, new_id)?;
        self.check_unused(ObjectKind::Type(object.kind), new_id)?;
        let mut edit = self.begin(format!("Clone [{section}] as [{new_id}]"));
        let file = edit.layer(layer)?;
        edit.register(&file, registry, new_id);
        // The clone starts as the original stands after this file, and later files change both alike.
        let so_far = self
            .analysis
            .replays()
            .of_layers(self.analysis.scenario.layers() & LayerSet::through(layer));
        let original =
            so_far.find(object.kind, section).filter(|original| !original.read_in.is_empty());
        let (rules, object) = original.map_or((rules, object), |original| (&so_far, original));
        for row in self.analysis.trace(Stack::Rules, section, false).rows {
            let is_for_extensions = |line: &&Assignment| {
                line.verdict == Verdict::Ignored(Ignored::UnknownKey) && &*row.key != BASE_SECTION
            };
            let text = match row.schema.filter(|key| key.applies_to(object.kind)) {
                Some(key) => object.setting(key).and_then(|_| writable(rules, object, key)),
                None => {
                    row.assignments.iter().rfind(is_for_extensions).map(|line| line.text.clone())
                }
            };
            if let Some(text) = text {
                edit.draft(&file).set(new_id, &row.key, &text);
            }
        }
        for later in self
            .analysis
            .game
            .layers(LayerSet::RULES)
            .filter(|later| original.is_some() && later.id > layer)
        {
            for entry in later.document.entries(section) {
                edit.draft(later).set(new_id, entry.key, entry.value);
            }
        }
        // Art is found by ID unless Image says otherwise.
        if Kind::TECHNOS.contains(&object.kind) && object.loc_of(keys::object::IMAGE).is_none() {
            edit.draft(&file).set(new_id, "Image", &object.id);
        }
        edit.select = Some(Target::rules(new_id, None));
        edit.finish()
    }
}
