//! What types read from the art. ARTFS.INI is merged over ART.INI key by key, and nothing else
//! overrides it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Ignored;
use super::object::{Fidelity, Object, Setting, Source};
use super::resolve::read_sounds;
use crate::engine::{ArtSection, Engine, Key, Kind, Reading, Value, ValueType, keys};
use crate::format::ini::{Entry, value};
use crate::model::game::{Game, Layer, LayerId, LayerSet, Loc};
use crate::model::media::Media;
use crate::sync::OnceMap;

/// What a building keeps of the name of one of its animations.
const SLOT_NAME_BYTES: usize = 15;

/// The art files of one scenario.
pub struct Art {
    engine: &'static Engine,
    files: SmallVec<[Arc<Layer>; 2]>,
    pub(super) media: Arc<Media>,
    /// Each section as a kind reads it. They outlast the edits of the rules.
    readings: OnceMap<(Kind, Arc<str>), Vec<Setting>>,
}

impl std::fmt::Debug for Art {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Art").finish_non_exhaustive()
    }
}

impl Art {
    pub(super) fn new(game: &Game, has_firestorm: bool, media: Arc<Media>) -> Art {
        let mut files: SmallVec<[Arc<Layer>; 2]> = game.layers(LayerSet::ART).cloned().collect();
        files.retain(|file| has_firestorm || !file.id.spec().needs_firestorm);
        Art { engine: game.engine, files, media, readings: OnceMap::default() }
    }

    /// False if ART.INI is missing or unreadable, so that nothing follows from what it lacks.
    pub fn is_loaded(&self) -> bool {
        self.files.first().is_some_and(|file| file.id == LayerId::Art && file.document.has_header())
    }

    /// The first header of a section that has keys.
    pub fn header(&self, section: &str) -> Option<Loc> {
        self.files
            .iter()
            .find_map(|file| Some(file.loc(file.document.section(section)?.header_line())))
    }

    /// The names of all sections. Some can repeat.
    pub fn section_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(|file| file.document.sections()).map(|section| section.name())
    }

    /// The line that counts for a key.
    pub fn line(&self, section: &str, key: &str) -> Option<(Loc, Entry<'_>)> {
        self.files.iter().rev().find_map(|file| {
            let entry = file.document.get(section, key)?;
            Some((file.loc(entry.line), entry))
        })
    }

    /// The lines that count in a section.
    pub fn lines(&self, section: &str) -> Vec<(Loc, Entry<'_>)> {
        let mut lines = Vec::<(Loc, Entry<'_>)>::new();
        for file in &self.files {
            let Some(own) = file.document.section(section) else { continue };
            lines.retain(|(_, earlier)| own.get(earlier.key).is_none());
            lines.extend(own.entries().map(|entry| (file.loc(entry.line), entry)));
        }
        lines
    }

    /// The setting that a line makes, or why it makes none.
    pub fn read_line(&self, key: &'static Key, text: &str, loc: Loc) -> Result<Setting, Ignored> {
        if key.value_type.names_sounds() {
            return read_sounds(&self.media, key, text, loc);
        }
        let is_slot = matches!(key.value_type, ValueType::Lookup(_));
        let kept = if is_slot { value::string(text, SLOT_NAME_BYTES) } else { text };
        let Reading { value, as_written } = key.value_type.read(kept).ok_or(Ignored::Unreadable)?;
        let fidelity =
            if as_written && kept == text { Fidelity::AsWritten } else { Fidelity::Misread };
        Ok(Setting { key, value, source: Source::Line(loc), fidelity })
    }

    /// All that a kind can read from a section, in the engine's order.
    pub(super) fn settings(&self, kind: Kind, section: &Arc<str>) -> Arc<Vec<Setting>> {
        self.readings.get((kind, section.clone()), || {
            let mut settings = Vec::new();
            for (loc, entry) in self.lines(section) {
                if let Some(key) = self.engine.art_key(kind, entry.key)
                    && let Ok(setting) = self.read_line(key, entry.value, loc)
                {
                    settings.push(setting);
                }
            }
            settings.sort_by_key(|setting| setting.key.order);
            settings
        })
    }
}

/// The keys `PowerUp1…` to `PowerUp3…` are read only as far as the building takes plugs.
fn is_for_missing_plug(building: &Object, key: &Key) -> bool {
    let plug = key.name.strip_prefix("PowerUp").map(value::decimal);
    plug.is_some_and(|plug| plug > building.int(keys::building::UPGRADES))
}

impl Object {
    /// What its art section and its picture are named after. A projectile may have nothing.
    pub fn image(&self) -> Arc<str> {
        self.image_after(LayerSet::ALL)
    }

    fn image_after(&self, layers: LayerSet) -> Arc<str> {
        if Kind::OBJECTS.contains(&self.kind)
            && let Value::Text(image) = &*self.value_of_after(keys::object::IMAGE, layers)
        {
            return image.clone();
        }
        self.id.clone()
    }

    /// The sections that it has read by its image, the latest last. Each rules file with a section
    /// for it makes it read its art, so what a new image leaves out stays as the old one had it.
    pub fn images(&self) -> SmallVec<[Arc<str>; 1]> {
        let mut images = SmallVec::new();
        if self.kind == Kind::Animation {
            images.push(self.id.clone());
        } else if self.kind.has_art() {
            images.extend(
                self.read_in.iter().map(|layer| self.image_after(LayerSet::through(layer))),
            );
            images.retain(|image: &mut Arc<str>| !image.is_empty());
            images.dedup();
        }
        images
    }

    /// The section from which it reads a key of the art now.
    pub fn art_section_for(&self, key: &Key) -> Arc<str> {
        if key.art_section == Some(ArtSection::Id) { self.id.clone() } else { self.image() }
    }

    /// Whether it reads a key from the art section of this name.
    pub fn reads_art(&self, section: &str, key: &Key) -> bool {
        let is_own = &*self.id == section;
        match key.art_section {
            None => false,
            Some(ArtSection::Sequence) => {
                self.kind == Kind::Infantry && self.text(keys::infantry_art::SEQUENCE) == section
            }
            Some(_) if !key.applies_to(self.kind) => false,
            Some(ArtSection::Id) => is_own,
            Some(ArtSection::Image) => {
                let is_own_foundation =
                    is_own && self.kind == Kind::Building && key.is(keys::building_art::FOUNDATION);
                is_own_foundation || self.images().iter().any(|image| &**image == section)
            }
        }
    }

    /// Every setting that the art gave it, in the order that it was made.
    pub fn art_log(&self) -> &[Setting] {
        self.art_log.get_or_init(|| self.read_art())
    }

    fn read_art(&self) -> Arc<Vec<Setting>> {
        let images = self.images();
        if let [only] = &images[..]
            && self.kind != Kind::Building
        {
            return self.art.settings(self.kind, only);
        }
        let mut log = Vec::new();
        for image in &images {
            let settings = self.art.settings(self.kind, image);
            let of_image = settings
                .iter()
                .filter(|setting| setting.key.art_section == Some(ArtSection::Image));
            log.extend(of_image.cloned());
        }
        if self.kind == Kind::Building && !images.is_empty() {
            for setting in self.art.settings(self.kind, &self.id).iter() {
                let is_own_foundation = setting.key.is(keys::building_art::FOUNDATION)
                    && setting.value != setting.key.default;
                if is_own_foundation || setting.key.art_section == Some(ArtSection::Id) {
                    log.push(setting.clone());
                }
            }
            log.retain(|setting| !is_for_missing_plug(self, setting.key));
        }
        Arc::new(log)
    }
}
