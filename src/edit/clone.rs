//! A new type with the values of another, and copies of the weapons that it is to have to itself.

use super::Refusal;
use super::naming::{check_name, check_type_id, suffixed};
use super::transaction::Edit;
use super::{Editor, Outcome, refuse};
use crate::engine::{AiKind, Key, TypedKey, holds};
use crate::engine::{Kind, ObjectKind, keys};
use crate::format::ini::trim;
use crate::format::ini::value;
use crate::model::analysis::{KeyTrace, Stack, Target, Verdict};
use crate::model::game::{BASE_SECTION, LayerId, LayerSet};
use crate::model::rules::Origin;
use crate::model::rules::{Ignored, Object, Rules};
use crate::model::wording::some_of;
use std::sync::Arc;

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

/// What a new type gets of its own, rather than sharing it with the original.
#[derive(Clone, Debug, Default)]
pub struct ClonePlan {
    /// The original's section.
    pub original: Arc<str>,
    /// The new ID.
    pub id: String,
    /// What players know it by. Empty keeps the original's.
    pub name: String,
    /// Whether its weapons are copied.
    pub has_own_weapons: bool,
    /// Whether the warheads of those copies are.
    pub has_own_warheads: bool,
    /// Whether its art section is. A unit then needs picture files of its new ID.
    pub has_own_art: bool,
    /// Whether the type that it deploys or packs up into is copied too, so that it comes back as itself.
    pub has_own_other_form: bool,
}

impl ClonePlan {
    /// A unit gets weapons of its own. It gets its other form unless more types name that, as
    /// prerequisites name a construction yard, for which a copy would not count.
    pub fn usual(rules: &Rules, original: &Object) -> ClonePlan {
        let is_private = |other: &Object| {
            rules.users(other).iter().all(|(user, _)| user.handle == original.handle)
        };
        ClonePlan {
            original: original.id.clone(),
            id: format!("{}2", original.id),
            has_own_weapons: Kind::TECHNOS.contains(&original.kind),
            has_own_other_form: rules.other_form(original).is_some_and(is_private),
            ..ClonePlan::default()
        }
    }
}

/// A type that has been copied, so that the copy of its user names that instead.
#[derive(Clone)]
struct Relink<'a> {
    original: &'a Object,
    id: String,
}

/// A line's text, or the ID of the copy if it names a type that has one.
fn relinked<'t>(key: Option<&Key>, text: &'t str, links: &'t [Relink<'_>]) -> &'t str {
    let kinds = key.map_or(&[][..], |key| key.value_type.targets());
    let link = links.iter().find(|link| {
        kinds.contains(&link.original.kind) && link.original.id.eq_ignore_ascii_case(text)
    });
    link.map_or(text, |link| &link.id)
}

/// What follows the unit's ID in that of its weapon.
fn weapon_ending(key: TypedKey<holds::Reference>) -> &'static str {
    if key.untyped == keys::techno::ELITE.untyped { "Elite" } else { "Weapon" }
}

/// A part is copied into a file in which its user already names it, or it would not exist in time.
fn layer_for_part(user: &Object, key: TypedKey<holds::Reference>, earliest: LayerId) -> LayerId {
    user.loc_of(key).map_or(earliest, |line| line.layer.max(earliest))
}

impl<'a> Edit<'a> {
    /// Writes the sections of a copy, but for the keys in `left_out`, and lists it last.
    fn copy_type(
        &mut self,
        finished: &Object,
        new_id: &str,
        layer: LayerId,
        links: &[Relink<'_>],
        left_out: &[&str],
    ) -> Result<(), Refusal> {
        let analysis = self.before();
        let Object { kind, id: section, .. } = finished;
        let file = self.layer(layer)?;
        // The copy starts as the original stands after this file, and later files change both
        // alike. An original that only later files define is taken as they leave it.
        let so_far =
            analysis.replays().of_layers(analysis.scenario.layers() & LayerSet::through(layer));
        let begun = so_far.find(*kind, section).filter(|object| !object.read_in.is_empty());
        let rules = if begun.is_some() { &*so_far } else { analysis.rules() };
        let original = begun.unwrap_or(finished);
        for row in analysis.trace(Stack::Rules, section, false).rows {
            if let Some(text) = cloned_text(rules, original, &row)
                && !left_out.contains(&&*row.key)
            {
                self.draft(&file).set(new_id, &row.key, relinked(row.schema, &text, links));
            }
        }
        if begun.is_some() {
            for later in analysis.game.layers(LayerSet::RULES).filter(|other| other.id > layer) {
                for entry in
                    later.document.entries(section).filter(|entry| !left_out.contains(&entry.key))
                {
                    let text = analysis.game.as_meant(later.loc(entry.line), entry.value);
                    let key = analysis.engine().key(*kind, entry.key);
                    self.draft(later).set(new_id, entry.key, relinked(key, &text, links));
                }
            }
        }

        // Art is found by ID unless Image says otherwise.
        let image = keys::object::IMAGE;
        if Kind::TECHNOS.contains(kind)
            && original.loc_of(image).is_none()
            && !left_out.contains(&image.name())
        {
            self.draft(&file).set(new_id, image.name(), section);
        }
        Ok(())
    }

    /// Copies a weapon, a warhead or a projectile. It is listed if the original is.
    fn copy_part(
        &mut self,
        part: &'a Object,
        id: String,
        layer: LayerId,
        links: &[Relink<'_>],
    ) -> Result<Relink<'a>, Refusal> {
        if let (Origin::Registered(_), Some(registry)) = (part.origin, part.kind.registry()) {
            self.register(&self.layer(layer)?, registry, &id);
        }
        self.copy_type(part, &id, layer, links, &[])?;
        Ok(Relink { original: part, id })
    }

    fn copy_weapons(
        &mut self,
        forms: &[Relink<'a>],
        plan: &ClonePlan,
        layer: LayerId,
    ) -> Result<Vec<Relink<'a>>, Refusal> {
        let rules = self.before().rules();
        let mut names = self.editor.used_names();
        let mut copies = Vec::<Relink<'_>>::new();
        let is_copied = |copies: &[Relink<'_>], part: &Object| {
            copies.iter().any(|copy| copy.original.handle == part.handle)
        };
        let slots = forms.iter().flat_map(|form| keys::WEAPON_SLOTS.map(|key| (form, key)));
        for (form, key) in slots {
            let unit = form.original;
            let Some(weapon) = rules.follow(unit, key) else { continue };
            if is_copied(&copies, weapon) {
                continue;
            }
            let layer = layer_for_part(unit, key, layer);
            if plan.has_own_warheads
                && let Some(warhead) = rules.follow(weapon, keys::weapon::WARHEAD)
                && !is_copied(&copies, warhead)
            {
                let layer = layer_for_part(weapon, keys::weapon::WARHEAD, layer);
                copies.push(self.copy_part(warhead, names.part_id(&form.id, "WH"), layer, &[])?);
            }
            let copy = self.copy_part(
                weapon,
                names.part_id(&form.id, weapon_ending(key)),
                layer,
                &copies,
            )?;
            copies.push(copy);
        }
        Ok(copies)
    }

    /// Lists the new type, and writes its sections in the rules and the art.
    fn write_clone(
        &mut self,
        original: &Object,
        plan: &ClonePlan,
        layer: LayerId,
        links: &[Relink<'_>],
    ) -> Result<(), Refusal> {
        let file = self.layer(layer)?;
        if let Some(registry) = original.kind.registry() {
            self.register(&file, registry, &plan.id);
        }
        let mut left_out = Vec::new();
        let name = trim(&plan.name);
        if !name.is_empty() {
            check_name(self.before().engine(), AiKind::Team, name)?;
            left_out.push(keys::object::NAME.name());
            self.draft(&file).set(&plan.id, keys::object::NAME.name(), name);
        }
        if Kind::TECHNOS.contains(&original.kind) && plan.has_own_art {
            left_out.push(keys::object::IMAGE.name());
            self.give_own_art(original, &plan.id)?;
        } else if original.kind == Kind::Building {
            self.copy_art_of_id(original, &plan.id)?;
        }
        self.copy_type(original, &plan.id, layer, links, &left_out)
    }

    /// Says why other files change too, and which weapons they leave shared.
    fn note_later_files(
        &mut self,
        original: &Object,
        layer: LayerId,
        plan: &ClonePlan,
        copies: &[Relink<'_>],
    ) {
        let game = &self.before().game;
        let mut files = Vec::new();
        let mut shared = Vec::new();
        for later in game.layers(LayerSet::RULES).filter(|other| other.id > layer) {
            let Some(section) = later.document.section(&original.id) else { continue };
            files.push(&*later.name);
            for slot in keys::WEAPON_SLOTS {
                if let Some(weapon) = section.value(slot.name())
                    && !value::is_none(weapon)
                    && !copies.iter().any(|copy| copy.original.id.eq_ignore_ascii_case(weapon))
                {
                    shared.push(format!("{weapon} from {}", later.name));
                }
            }
        }
        if !files.is_empty() {
            self.notes.push(format!(
                "{} also gets the lines that {} has in {}.",
                plan.id,
                original.id,
                some_of(files)
            ));
        }
        if plan.has_own_weapons && !shared.is_empty() {
            self.notes.push(format!("It shares the weapons that it has only in other scenarios: {}. Its page offers a private copy there.", some_of(shared)));
        }
    }

    fn give_own_art(&mut self, original: &Object, new_id: &str) -> Result<(), Refusal> {
        self.copy_art(original, new_id)?;
        let image = original.image();
        let sprite = keys::building_art::IMAGE;
        if original.kind != Kind::Building || original.flag(keys::art::THEATER) {
            let files = if original.flag(keys::art::VOXEL) {
                format!(
                    "copy the .VXL and .HVA files of {image}, with any of its turret and barrel, as {new_id}"
                )
            } else {
                format!(
                    "copy the sprite of {image} as {new_id}, into a cached archive such as ECACHE01.MIX"
                )
            };
            self.notes.push(format!("The game seeks its picture under its ID, so {files}."));
        } else if original.loc_of(sprite).is_none() {
            let header = self.before().rules().art().header(&image);
            let file = self.layer(header.map_or(LayerId::Art, |header| header.layer))?;
            self.draft(&file).set(new_id, sprite.name(), &image);
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// A new type with the values that the original has in this scenario, listed last in the layer.
    pub fn clone_type(self, plan: &ClonePlan, layer: LayerId) -> Outcome {
        let analysis = self.analysis;
        let section = &plan.original;
        let new_id = &plan.id;
        let original = analysis.rules().readers(section).first().copied();
        let Some(original) = original.filter(|object| object.kind.registry().is_some()) else {
            refuse!("[{section}] is not a type that can be registered in this scenario.")
        };
        check_type_id(analysis.engine(), original.kind, new_id)?;
        self.check_unused(ObjectKind::Type(original.kind), new_id)?;

        let mut edit = self.begin(format!("New {} {new_id} from {section}", original.kind.noun()));
        let mut forms = vec![Relink { original, id: new_id.clone() }];
        let mut other_plan = None;
        match analysis.rules().other_form(original) {
            Some(other) if plan.has_own_other_form => {
                let own = other_plan.insert(self.plan_for_other_form(plan, other));
                forms.push(Relink { original: other, id: own.id.clone() });
            }
            Some(other) => edit.notes.push(format!(
                "It turns into {}, which turns back into {section} and not into {new_id}.",
                other.id
            )),
            None => {}
        }
        let mut copies = Vec::new();
        if Kind::TECHNOS.contains(&original.kind) && plan.has_own_weapons {
            copies = edit.copy_weapons(&forms, plan, layer)?;
        }
        if other_plan.is_some() {
            copies.extend(forms.iter().cloned());
        }
        for (form, own_plan) in forms.iter().zip([plan].into_iter().chain(&other_plan)) {
            edit.write_clone(form.original, own_plan, layer, &copies)?;
        }
        edit.note_later_files(original, layer, plan, &copies);
        edit.select = Some(Target::rules(new_id, None));
        edit.finish()
    }

    /// It is named after the new type, and shares its art with its own original.
    fn plan_for_other_form(self, plan: &ClonePlan, other: &Object) -> ClonePlan {
        let (ending, remark) = if other.kind == Kind::Building {
            ("DEP", " (deployed)")
        } else {
            ("MOB", " (mobile)")
        };
        let name = trim(&plan.name);
        ClonePlan {
            original: other.id.clone(),
            id: self.used_names().part_id(&plan.id, ending),
            name: if name.is_empty() {
                String::new()
            } else {
                suffixed(self.analysis.engine(), name, remark)
            },
            ..ClonePlan::default()
        }
    }

    /// Gives a unit a copy of one of its weapons, or of that weapon's warhead or projectile. The
    /// weapon is copied too if another unit has it.
    pub fn private_part(
        self,
        unit: &str,
        slot: TypedKey<holds::Reference>,
        part_key: Option<TypedKey<holds::Reference>>,
    ) -> Outcome {
        let rules = self.analysis.rules();
        let Some(unit) = rules.find_among(&Kind::TECHNOS, unit) else {
            refuse!("This scenario has no {unit}.")
        };
        let (Some(weapon), Some(line)) = (rules.follow(unit, slot), unit.loc_of(slot)) else {
            refuse!("{} has no {} weapon.", unit.name(), slot.name());
        };
        let mut names = self.used_names();
        let mut edit = self.begin(format!("Give {} a private copy", unit.name()));
        let is_shared = rules.users(weapon).iter().any(|(user, _)| user.handle != unit.handle);

        let mut copies = Vec::new();
        if let Some(key) = part_key
            && let (Some(part), Some(part_line)) = (rules.follow(weapon, key), weapon.loc_of(key))
        {
            let id =
                names.part_id(&unit.id, if part.kind == Kind::Warhead { "WH" } else { "Shot" });
            let layer =
                if is_shared { layer_for_part(weapon, key, line.layer) } else { part_line.layer };
            copies.push(edit.copy_part(part, id.clone(), layer, &[])?);
            if !is_shared {
                edit.rewrite(&self.analysis.game, part_line, None, &id);
                return edit.finish();
            }
        }
        let copy = edit.copy_part(
            weapon,
            names.part_id(&unit.id, weapon_ending(slot)),
            line.layer,
            &copies,
        )?;
        for key in keys::WEAPON_SLOTS {
            if let Some(own_line) = unit.loc_of(key)
                && own_line.layer >= line.layer
                && rules.follow(unit, key).is_some_and(|own| own.handle == weapon.handle)
            {
                edit.rewrite(&self.analysis.game, own_line, None, &copy.id);
            }
        }
        edit.finish()
    }
}
