//! New names and IDs, with every reference in every layer and map following.

use std::sync::Arc;

use super::rework::{derived_sections, enable_keys};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, TriggerEdit, check_id, check_name, refuse};
use crate::engine::{TeamKey, TriggerField};
use crate::format::ini::trim;
use crate::model::ai::{Ai, AiKind, ENABLE_SECTION, Handle, Via};
use crate::model::analysis::{AiName, Target};
use crate::model::game::{BASE_SECTION, Layer, LayerId, Loc};

impl Edit<'_> {
    /// The layer of a line, unless that line comes from a file that the layer is based on.
    fn own_layer<'g>(&self, ai: &'g Ai, loc: Loc) -> Result<&'g Arc<Layer>, Refusal> {
        match ai.game.layer(loc.layer) {
            Some(layer) if layer.place(loc.line).path == layer.path => Ok(layer),
            _ => refuse!(
                "That is defined in {}, a base file. Change it there.",
                ai.game.place(loc).map(|place| place.file()).unwrap_or_default()
            ),
        }
    }

    /// References that find a team by its name get its ID, and so do those that its new name would capture.
    pub(super) fn pin_name_references(
        &mut self,
        handle: Handle,
        new_name: Option<&str>,
    ) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let name = AiName::of(ai, handle);
        let old_name = &*ai.head(handle).name;
        if handle.kind != AiKind::Team {
            return Ok(());
        }
        for ai in self.loads(std::slice::from_ref(&name), &[old_name, new_name.unwrap_or(old_name)])
        {
            let Some(team) = name.find(&ai) else { continue };
            self.point_at(&ai, team, &name.id, &[Via::Name])?;
            let captured = new_name
                .and_then(|text| ai.team_called(text))
                .map(Handle::from)
                .filter(|other| other.position > team.position);
            if let Some((other, text)) = captured.zip(new_name) {
                if ai.head(other).id.eq_ignore_ascii_case(text) {
                    refuse!(
                        "{text} is the ID of a later team. Triggers match names too, so they would get this team instead."
                    );
                }
                self.point_at(&ai, other, &ai.head(other).id, &[Via::Name])?;
            }
        }
        Ok(())
    }
}

impl Editor<'_> {
    pub fn set_name(self, object: &AiName, name: &str, layers: &[LayerId]) -> Outcome {
        let (handle, name) = (self.find(object)?, trim(name));
        check_name(object.kind, name)?;
        if object.kind == AiKind::Trigger {
            return self.edit_triggers(
                std::slice::from_ref(object),
                &[TriggerEdit::Text(TriggerField::Name, Some(name.into()))],
                layers,
            );
        }
        let mut edit =
            self.begin(format!("Rename {} to {name}", self.analysis.ai().head(handle).name));
        if &*self.analysis.ai().head(handle).name != name {
            edit.pin_name_references(handle, Some(name))?;
        }
        for layer in self.analysis.ai().edited_layers(handle, layers) {
            edit.set_object_key(handle, layer, TeamKey::Name.name(), name)?;
        }
        edit.finish()
    }

    pub fn change_id(self, object: &AiName, new_id: &str) -> Outcome {
        let new_id = trim(new_id);
        self.find(object)?;
        if new_id.eq_ignore_ascii_case(&object.id) {
            check_id(new_id)
        } else {
            self.check_new_id(new_id)
        }?;
        let mut edit = self.begin(format!("Change the ID {} to {new_id}", object.id));
        for ai in edit.loads(std::slice::from_ref(object), &[&object.id]) {
            let Some(handle) = object.find(&ai) else { continue };
            let head = ai.head(handle);
            edit.point_at(&ai, handle, new_id, &[Via::Id])?;
            for (map, key) in enable_keys(&ai, object) {
                edit.draft(map).rename_key(ENABLE_SECTION, key, new_id);
            }
            for &loc in &head.listed {
                match ai.game.line(loc).filter(|_| object.kind == AiKind::Trigger) {
                    Some((section, entry)) if entry.key == &*head.id || !head.is_defined() => {
                        edit.draft(edit.own_layer(&ai, loc)?)
                            .rename_key(section, entry.key, new_id);
                    }
                    Some((section, entry)) => {
                        edit.erase(edit.own_layer(&ai, loc)?, section, entry.key)
                    }
                    None => edit.rewrite(&ai.game, loc, None, new_id),
                }
            }
            for &loc in head.read.iter().filter(|_| object.kind != AiKind::Trigger) {
                let layer = edit.own_layer(&ai, loc)?;
                if let Some(other) = ai
                    .readers(&head.id)
                    .find(|&other| other != handle && ai.head(other).is_read_in(loc.layer))
                {
                    refuse!(
                        "[{}] is also read as a {}. Duplicate the {} instead.",
                        head.id,
                        other.kind,
                        object.kind
                    );
                } else if layer.bases().iter().any(|base| base.document.section(&head.id).is_some())
                {
                    refuse!(
                        "[{}] takes keys from a base file. Change its ID there too, in a text editor.",
                        head.id
                    );
                }
                edit.draft(layer).rename_section(&head.id, new_id);
                for section in derived_sections(layer, &head.id) {
                    edit.draft(layer).set(section, BASE_SECTION, new_id);
                }
            }
        }
        edit.successors.push((object.clone(), new_id.into()));
        edit.select = Some(Target::Ai(AiName::new(object.kind, new_id), None));
        edit.finish()
    }
}
