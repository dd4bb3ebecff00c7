//! New names and IDs. The proof makes every reference in every file follow.

use super::naming::{check_id, check_type_id};
use super::proof::Fate;
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{Kind, MediaKind, ObjectKind, keys};
use crate::format::ini::trim;
use crate::model::analysis::{ObjectName, Target};
use crate::model::game::LayerSet;

impl Edit<'_> {
    /// Art is found by a type's ID unless a key says otherwise, so a renamed type needs that key.
    fn keep_art(&mut self, kind: Kind, id: &str, new_id: &str) -> Result<(), Refusal> {
        let all_layers = self.before().replays().of_all_layers();
        match all_layers.find(kind, id) {
            Some(object) if kind == Kind::Animation => {
                return self.rename_animation(&all_layers, object, new_id);
            }
            Some(object) if kind == Kind::Building => self.copy_art_of_id(object, new_id)?,
            _ => {}
        }
        let engine = self.before().engine();
        let known = if kind == Kind::SuperWeapon {
            keys::super_weapon::SIDEBAR_IMAGE
        } else {
            keys::object::IMAGE
        };
        let Some(image) = engine.key(kind, known.name()) else { return Ok(()) };
        let key = image.name;
        let before = self.before();
        for scenario in before.game.scenarios_with_and_without_map() {
            let rules = before.replays().of(scenario);
            let Some(object) = rules.find(kind, id) else { continue };
            let Some(first) = object.read_in.first() else { continue };
            if object.setting_after(image, LayerSet::through(first)).is_some() {
                continue;
            }
            if kind != Kind::Projectile {
                let layer = self.layer(first)?;
                self.draft(&layer).set(id, key, id);
                self.notes
                    .push(format!("The change includes {key}={id}, so that it keeps its art."));
            } else if !object.flag(keys::projectile::INVISO) {
                // Writing it out is no cure, since a projectile without it is read differently.
                self.caveats.push(format!(
                    "The projectile {id} has no Image, so the game may seek its picture \
                     under the new ID. Give it Image={id} first, or rename the picture too."
                ));
            }
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Changes the ID of a type or an AI object, and every line that names it.
    pub fn change_id(self, object: &ObjectName, new_id: &str) -> Outcome {
        let new_id = trim(new_id);
        let object = self.existing(object)?;
        match object.kind {
            ObjectKind::Type(kind) if kind.can_be_renamed() => {
                check_type_id(self.analysis.engine(), kind, new_id)?;
            }
            ObjectKind::Ai(kind) if kind.is_editable() => check_id(self.analysis.engine(), new_id)?,
            ObjectKind::MapTrigger | ObjectKind::Media(MediaKind::Sound) => {
                check_id(self.analysis.engine(), new_id)?;
            }
            ObjectKind::Media(kind) => {
                refuse!("A {}'s ID is the name of its file, so it stays.", kind.noun())
            }
            kind => refuse!("The ID of this {kind} cannot be changed here."),
        }
        if !new_id.eq_ignore_ascii_case(&object.id) {
            self.check_unused(object.kind, new_id)?;
        }
        let mut edit = self.begin(format!("Change the ID {} to {new_id}", object.id));
        if *new_id == *object.id {
            return edit.finish();
        }
        match object.kind {
            ObjectKind::Type(kind) => edit.keep_art(kind, &object.id, new_id)?,
            ObjectKind::Media(_) => edit.rename_sound(&object.id, new_id)?,
            ObjectKind::Ai(_) | ObjectKind::MapTrigger => {}
        }
        edit.select = Some(Target::of(&ObjectName { kind: object.kind, id: new_id.into() }));
        edit.declare(object, Fate::Renamed(new_id.into()));
        edit.finish()
    }
}
