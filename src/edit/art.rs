//! Writing the art and the lists of sounds: values, and the sections that have to follow an ID.

use std::sync::Arc;

use super::rule_values::{check_rule_value, check_sounds};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{ArtSection, Key, Kind, MediaKind, ValueType, keys, suggestion};
use crate::format::ini::value;
use crate::model::analysis::Stack;
use crate::model::game::{BASE_SECTION, Layer, LayerId, LayerSet, Loc};
use crate::model::rules::{Object, Rules};
use crate::model::wording::some_of;

/// A sound's samples, which are otherwise named after it.
const SAMPLES_KEY: &str = "Sounds";

/// Whether another section of the file takes its keys from this one.
fn is_template(layer: &Layer, section: &str) -> bool {
    layer.source.sections().any(|other| other.value(BASE_SECTION) == Some(section))
}

/// A sentence if a line names something that leads nowhere.
fn loose_end(rules: &Rules, key: &Key, text: &str) -> Option<String> {
    let art = rules.art();
    let animations = || rules.of_kind(Kind::Animation).map(|animation| &*animation.id);
    if value::is_none(text) {
        None
    } else if key.is(keys::infantry_art::SEQUENCE) && art.header(text).is_none() {
        Some(format!("The art has no section [{text}].{}", suggestion(text, art.section_names())))
    } else if key.value_type.targets() != [Kind::Animation]
        || rules.find(Kind::Animation, text).is_some()
    {
        None
    } else if matches!(key.value_type, ValueType::Lookup(_)) {
        Some(format!(
            "{text} is not in [Animations], so nothing plays.{}",
            suggestion(text, animations())
        ))
    } else if art.header(text).is_none() {
        Some(format!("The art has no animation [{text}].{}", suggestion(text, animations())))
    } else {
        None
    }
}

impl Editor<'_> {
    /// Sets a key of the art. Given a type that has an `Image`, it goes to that section.
    pub(super) fn set_art(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let rules = self.analysis.replays().of_all_layers();
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        let mut section: Arc<str> = section.into();
        if rules.art_reader_of(&section, key).is_none()
            && let Some(object) = rules.named(&section).find(|object| !object.images().is_empty())
            && let Some(known) = rules.engine().art_key(object.kind, key)
        {
            section = object.art_section_for(known);
            edit.notes.push(format!("{} has its art in [{section}].", object.id));
        }

        if let Some((_, known)) = rules.art_reader_of(&section, key) {
            check_rule_value(known, text)?;
            check_sounds(&rules, known, text)?;
            edit.notes.extend(loose_end(&rules, known, text));
            let readers =
                rules.art_readers(&section).filter(|reader| reader.reads_art(&section, known));
            if readers.clone().count() > 1 {
                let names = some_of(readers.map(Object::name));
                edit.notes.push(format!("[{section}] is the art of {names}."));
            }
        } else if let Some(meant) =
            rules.art_keys_in(&section).iter().find(|known| known.name.eq_ignore_ascii_case(key))
        {
            refuse!("Keys are case-sensitive: the game reads {}, not {key}.", meant.name);
        }
        let file = edit.layer(layer)?;
        edit.draft(&file).set(&section, key, text);
        edit.note_effect(Stack::Art, layer, &section, key);
        edit.finish()
    }
}

impl Edit<'_> {
    /// Gives a section a second name in each of some files. Returns the first that has it.
    fn repeat_section(
        &mut self,
        files: LayerSet,
        old: &str,
        new: &str,
        keeps_old: bool,
    ) -> Result<Option<Arc<Layer>>, Refusal> {
        let mut first = None;
        for file in self.before().game.layers(files) {
            if !old.eq_ignore_ascii_case(new) && file.document.section(new).is_some() {
                refuse!("{} has a section [{new}] already.", file.name);
            }
            if file.document.section(old).is_none() {
                continue;
            }
            let is_whole_here =
                file.bases().iter().all(|base| base.document.section(old).is_none());
            if !is_whole_here {
                self.draft(file).paste_section(new, file.document.section_lines(old));
            } else if keeps_old || is_template(file, old) {
                self.draft(file).paste_section(new, file.source.section_lines(old));
            } else {
                self.draft(file).rename_section(old, new);
            }
            first.get_or_insert(file.clone());
        }
        self.settle();
        Ok(first)
    }

    /// Writes an art line into the file that has another.
    fn write_beside(
        &mut self,
        line: Loc,
        section: &str,
        key: &str,
        text: &str,
    ) -> Result<(), Refusal> {
        let file = self.layer(line.layer)?;
        self.draft(&file).set(section, key, text);
        Ok(())
    }

    /// A building reads some keys from the section of its own ID, whatever its `Image`.
    pub(super) fn copy_art_of_id(
        &mut self,
        building: &Object,
        new_id: &str,
    ) -> Result<(), Refusal> {
        let game = &self.before().game;
        for setting in building.art_log() {
            let loc = setting.source.loc();
            let Some((section, entry)) = game.line(loc) else { continue };
            let is_by_id =
                setting.key.art_section == Some(ArtSection::Id) || section != &*building.image();
            if section == &*building.id && is_by_id {
                self.write_beside(loc, new_id, entry.key, entry.value)?;
            }
        }
        Ok(())
    }

    /// Gives a copy of a type an art section of its own, with all that the original reads.
    pub(super) fn copy_art(&mut self, original: &Object, new_id: &str) -> Result<(), Refusal> {
        let game = &self.before().game;
        if let Some(file) =
            game.layers(LayerSet::ART).find(|file| file.document.section(new_id).is_some())
        {
            refuse!("{} has a section [{new_id}] already.", file.name);
        }
        let image = original.image();
        self.repeat_section(LayerSet::ART, &image, new_id, true)?;
        for setting in original.art_log().iter().filter(|setting| original.wins(setting)) {
            let loc = setting.source.loc();
            if let Some((section, entry)) = game.line(loc)
                && section != &*image
            {
                self.write_beside(loc, new_id, entry.key, entry.value)?;
            }
        }
        Ok(())
    }

    /// An animation's section goes with its ID, and its sprite stays.
    pub(super) fn rename_animation(
        &mut self,
        rules: &Rules,
        animation: &Object,
        new_id: &str,
    ) -> Result<(), Refusal> {
        let id = &*animation.id;
        let is_image_of = |other: &Object| {
            other.text(keys::animation::IMAGE) == id && other.handle != animation.handle
        };
        let is_shared = rules.art_readers(id).any(|reader| reader.handle != animation.handle)
            || rules.of_kind(Kind::Animation).any(is_image_of);
        let first = self.repeat_section(LayerSet::ART, id, new_id, is_shared)?;
        if id.eq_ignore_ascii_case(new_id) {
            return Ok(());
        }
        if animation.flag(keys::animation::THEATER) {
            self.caveats.push(format!("{id} has Theater=yes, so the game will seek its sprites under the new ID. Rename them too."));
        } else if animation.loc_of(keys::animation::IMAGE).is_none() {
            let file = self.layer(first.map_or(LayerId::Art, |file| file.id))?;
            self.draft(&file).set(new_id, keys::animation::IMAGE.name(), id);
            self.notes
                .push(format!("The change includes Image={id}, so that it keeps its sprite."));
        }
        Ok(())
    }

    /// A sound's section goes with its ID, and its samples stay.
    pub(super) fn rename_sound(&mut self, id: &str, new_id: &str) -> Result<(), Refusal> {
        let before = self.before();
        let first = self.repeat_section(LayerSet::SOUNDS, id, new_id, false)?;
        let mut files = before.game.layers(LayerSet::SOUNDS);
        let names_samples = files.any(|file| file.document.get(id, SAMPLES_KEY).is_some());
        let media = before.rules().media();
        if let Some(position) = media.position(MediaKind::Sound, id)
            && !names_samples
            && !id.eq_ignore_ascii_case(new_id)
        {
            let listed_in = media.all(MediaKind::Sound)[position].listed.layer;
            let file = self.layer(first.map_or(listed_in, |file| file.id))?;
            self.draft(&file).set(new_id, SAMPLES_KEY, id);
            self.notes.push(format!(
                "The change includes {SAMPLES_KEY}={id}, so that it keeps its sample."
            ));
        }
        Ok(())
    }

    /// Takes a sound, a music track or a movie out of its list, with its section.
    pub(super) fn remove_media(&mut self, kind: MediaKind, id: &str) {
        for file in self.before().game.layers(LayerSet::listing(kind)) {
            for entry in file.document.entries(kind.registry()) {
                if entry.value.eq_ignore_ascii_case(id) {
                    self.erase(file, kind.registry(), entry.key);
                }
            }
            if kind != MediaKind::Movie && !is_template(file, id) {
                self.draft(file).remove_section(id);
            }
        }
    }

    /// Takes an animation's section out of the art, unless something else reads it.
    pub(super) fn remove_animation_section(&mut self, rules: &Rules, id: &str) {
        if rules.art_readers(id).any(|reader| reader.kind != Kind::Animation) {
            return;
        }
        for file in self.before().game.layers(LayerSet::ART) {
            if !is_template(file, id) {
                self.draft(file).remove_section(id);
            }
        }
    }
}
