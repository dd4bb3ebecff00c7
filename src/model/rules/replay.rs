//! One pass per layer, in the engine's order of registries and sections.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::{
    COLORS, Fidelity, ID_LENGTH, Ignored, Object, ObjectId, Objects, Origin, Rules, SIDES, Setting,
    SideList, Source,
};
use crate::engine::{Key, Kind, Lifetime, Value, ValueType};
use crate::format::ini::{Section, value};
use crate::model::game::{Game, Layer, LayerId, LayerSet, Loc};

#[rustfmt::skip]
const REGISTRIES: [Kind; 14] = [
    Kind::Overlay, Kind::Weapon, Kind::SuperWeapon, Kind::Warhead, Kind::Smudge, Kind::Terrain, Kind::Building,
    Kind::Vehicle, Kind::Aircraft, Kind::Infantry, Kind::Animation, Kind::VoxelAnim, Kind::Particle,
    Kind::ParticleSystem,
];

const EARLY_GLOBALS: [Kind; 7] = [
    Kind::JumpjetControls,
    Kind::MultiplayerDefaults,
    Kind::Ai,
    Kind::Powerups,
    Kind::Land,
    Kind::Iq,
    Kind::General,
];

#[rustfmt::skip]
const TYPES_AND_LATE_GLOBALS: [Kind; 22] = [
    Kind::Country, Kind::Side, Kind::SuperWeapon, Kind::Building, Kind::Aircraft, Kind::Vehicle, Kind::Infantry,
    Kind::Weapon, Kind::Projectile, Kind::Warhead, Kind::Terrain, Kind::Smudge, Kind::Overlay, Kind::Particle,
    Kind::ParticleSystem, Kind::VoxelAnim, Kind::Mission, Kind::Difficulty, Kind::CrateRules, Kind::CombatDamage,
    Kind::AudioVisual, Kind::SpecialWeapons,
];

/// Global keys that also set a key of the first or the second side.
const SIDE_COPIES: [(Kind, &str, usize, &str); 12] = [
    (Kind::Ai, "GDIWallDefense", 0, "AIWallDefense"),
    (Kind::Ai, "GDIWallDefenseCoefficient", 0, "AIWallDefenseCoefficient"),
    (Kind::Ai, "GDIBaseDefenseCoefficient", 0, "AIBaseDefenseCoefficient"),
    (Kind::Ai, "NodBaseDefenseCoefficient", 1, "AIBaseDefenseCoefficient"),
    (Kind::General, "GDIPowerPlant", 0, "RegularPowerPlant"),
    (Kind::General, "GDIPowerTurbine", 0, "PowerTurbine"),
    (Kind::General, "GDIHunterSeeker", 0, "HunterSeeker"),
    (Kind::General, "WallTower", 0, "AIWallTowers"),
    (Kind::General, "NodRegularPower", 1, "RegularPowerPlant"),
    (Kind::General, "NodAdvancedPower", 1, "AdvancedPowerPlant"),
    (Kind::General, "NodHunterSeeker", 1, "HunterSeeker"),
    (Kind::General, "NodAIBuildsWalls", 1, "AIBuildsWalls"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Everything,
    /// What can outlive a game, and the countries, which name sides. It takes a fraction of the time.
    Lasting,
}

impl Scope {
    fn covers(self, kind: Kind) -> bool {
        self == Scope::Everything || kind == Kind::Country || kind.lifetime() != Lifetime::Rebuilt
    }
}

pub(super) fn replay(game: &Game, layers: LayerSet, scope: Scope) -> Rules {
    let sections = game.layers(layers).map(|layer| layer.document.sections().len());
    let expected = if scope == Scope::Everything { 2 * sections.max().unwrap_or(0) } else { 0 };
    let mut rules = Rules {
        game: game.clone(),
        objects: Objects::with_capacity(expected),
        by_kind: std::array::from_fn(|_| Vec::new()),
        colors: Default::default(),
        side_lists: Vec::new(),
        last_side_lists: Default::default(),
        refused: Default::default(),
        dropped_names: Vec::new(),
    };
    for kind in Kind::iter() {
        for name in kind.fixed_sections() {
            rules.create(kind, name, Origin::BuiltIn);
        }
    }
    rules.read_at_startup(game);
    for layer in game.layers(layers) {
        rules.pass(layer, scope);
    }
    rules
}

/// Reads a map's layers on top of rules that many maps share.
pub(super) fn replay_map(game: &Game, layers: LayerSet, earlier: &Arc<Rules>) -> Rules {
    let mut rules = Rules {
        game: game.clone(),
        objects: Objects::after(earlier.clone()),
        by_kind: earlier.by_kind.clone(),
        colors: earlier.colors.clone(),
        side_lists: earlier.side_lists.clone(),
        last_side_lists: earlier.last_side_lists.clone(),
        refused: earlier.refused.clone(),
        dropped_names: earlier.dropped_names.clone(),
    };
    for layer in game.layers(layers) {
        rules.pass(layer, Scope::Everything);
    }
    rules
}

const NAMES_PER_LINE: usize = 32;

impl Rules {
    fn read_at_startup(&mut self, game: &Game) {
        let is_installed = |layer: &&Arc<Layer>| layer.id == LayerId::Rules || game.has_firestorm();
        let layers =
            game.layers(LayerSet::of(&[LayerId::Rules, LayerId::Firestorm])).filter(is_installed);
        for layer in layers.clone() {
            self.register(layer, Kind::Theater);
        }
        if self.of_kind(Kind::Theater).len() == 0 {
            self.create(Kind::Theater, "TEMPERATE", Origin::BuiltIn);
            self.create(Kind::Theater, "SNOW", Origin::BuiltIn);
        }
        for layer in layers {
            self.read_all(layer, Kind::Theater);
        }
        if let Some(layer) = game.layer(LayerId::Rules) {
            self.read_all(layer, Kind::Maximums);
        }
    }

    fn pass(&mut self, layer: &Layer, scope: Scope) {
        let is_covered = |kind: &Kind| scope.covers(*kind);
        for entry in layer.document.entries(COLORS) {
            self.colors.get_or_insert(entry.key, layer.loc(entry.line));
        }
        self.register(layer, Kind::Country);
        self.read_side_lists(layer);
        for kind in REGISTRIES.into_iter().filter(is_covered) {
            self.register(layer, kind);
        }
        for kind in EARLY_GLOBALS {
            self.read_all(layer, kind);
        }
        self.copy_to_sides(layer.id);
        if layer.document.section("General").is_some() {
            self.read_all(layer, Kind::Levitation);
        }
        for kind in TYPES_AND_LATE_GLOBALS.into_iter().filter(is_covered) {
            self.read_all(layer, kind);
        }
        if layer.document.section("SpecialWeapons").is_some() {
            self.read_all(layer, Kind::Warhead);
        }
        self.read_tiberiums(layer);
    }

    fn create(&mut self, kind: Kind, name: &str, origin: Origin) -> ObjectId {
        let handle = ObjectId(self.objects.count() as u32);
        let id: Arc<str> = value::cut(name, ID_LENGTH).into();
        let position = self.by_kind[kind as usize].len();
        self.by_kind[kind as usize].push(handle);
        self.objects.push(Object {
            handle,
            kind,
            id,
            position,
            origin,
            read_in: LayerSet::default(),
            log: Vec::new(),
        });
        handle
    }

    pub(super) fn find_or_create(
        &mut self,
        kind: Kind,
        name: &str,
        origin: Origin,
    ) -> Option<ObjectId> {
        let found = self.find(kind, name).map(|object| object.handle);
        (!value::is_none(name)).then(|| found.unwrap_or_else(|| self.create(kind, name, origin)))
    }

    fn register(&mut self, layer: &Layer, kind: Kind) {
        for entry in
            kind.registry().into_iter().flat_map(|registry| layer.document.entries(registry))
        {
            self.find_or_create(
                kind,
                value::string(entry.value, 31),
                Origin::Registered(layer.loc(entry.line)),
            );
        }
    }

    fn read_side_lists(&mut self, layer: &Layer) {
        for entry in layer.document.entries(SIDES) {
            let loc = layer.loc(entry.line);
            let Some(side) = self.find_or_create(Kind::Side, entry.key, Origin::Registered(loc))
            else {
                continue;
            };
            let mut countries = Vec::new();
            for name in value::items(entry.value) {
                let of_side =
                    || Some(self.side_list(self.find(Kind::Side, name)?.handle)?.countries.clone());
                match self.country(name).map(|country| vec![country.handle]).or_else(of_side) {
                    Some(found) => countries.extend(found),
                    None => self.drop_name(loc, Kind::Country, name),
                }
            }
            // A side that lists a side repeats its countries, which could double them on every line.
            let mut seen = FxHashSet::default();
            countries.retain(|&country| seen.insert(country));
            for &country in &countries {
                self.assign(
                    country,
                    "Side",
                    Value::Ref(Some(self[side].id.clone())),
                    Source::Copied(loc),
                );
            }
            self.last_side_lists.insert(side, self.side_lists.len());
            self.side_lists.push(SideList { side, loc, countries });
        }
    }

    fn copy_to_sides(&mut self, layer: LayerId) {
        for (kind, global_key, position, side_key) in SIDE_COPIES {
            let global = self.global(kind);
            let written = global
                .setting(global.key(global_key))
                .filter(|setting| setting.source.loc().layer == layer);
            let (Some(setting), Some(side)) = (written, self.at(Kind::Side, position)) else {
                continue;
            };
            let value = match (&setting.value, &side.key(side_key).value_type) {
                (Value::Ref(name), ValueType::Refs(_)) => {
                    Value::Names(name.iter().cloned().collect())
                }
                (value, _) => value.clone(),
            };
            self.assign(side.handle, side_key, value, Source::Copied(setting.source.loc()));
        }
    }

    /// Here the key is a slot, and a section is read only along with its slot.
    fn read_tiberiums(&mut self, layer: &Layer) {
        for entry in layer.document.entries("Tiberiums") {
            let loc = layer.loc(entry.line);
            let name = value::string(entry.value, 23);
            let slot = usize::try_from(value::decimal(entry.key))
                .ok()
                .and_then(|slot| self.at(Kind::Tiberium, slot));
            let tiberium = slot
                .map(|found| found.handle)
                .unwrap_or_else(|| self.create(Kind::Tiberium, name, Origin::Registered(loc)));
            if !self[tiberium].id.eq_ignore_ascii_case(name) {
                self.refused.insert(loc, Ignored::SlotTaken);
            }
            self.read(layer, tiberium);
        }
    }

    /// The list may grow while it is read.
    fn read_all(&mut self, layer: &Layer, kind: Kind) {
        let mut position = 0;
        while let Some(&object) = self.by_kind[kind as usize].get(position) {
            self.read(layer, object);
            position += 1;
        }
    }

    fn read(&mut self, layer: &Layer, object: ObjectId) {
        let Object { id, read_in, .. } = &self[object];
        let Some(section) = layer.document.section(id) else { return };
        if read_in.contains(layer.id) {
            return;
        }
        self.objects.get_mut(object).read_in.insert(layer.id);
        let first_new = self[object].log.len();
        self.read_keys(layer, object, section);
        self.apply_omissions(object, first_new, layer.loc(section.header_line()));
    }

    fn read_keys(&mut self, layer: &Layer, object: ObjectId, section: Section<'_>) {
        let kind = self[object].kind;
        let mut known = Vec::with_capacity(section.length());
        for entry in section.entries() {
            known.extend(Key::find(kind, entry.key).map(|key| (key, entry.value, entry.line)));
        }
        known.sort_unstable_by_key(|(key, ..)| key.order);
        self.objects.get_mut(object).log.reserve(known.len() + 1);
        for (key, text, line) in known {
            let loc = layer.loc(line);
            match self.resolve(object, key, text, loc) {
                Ok((value, fidelity)) => {
                    self.objects.get_mut(object).log.push(Setting {
                        key,
                        value,
                        source: Source::Line(loc),
                        fidelity,
                    });
                }
                Err(reason) => drop(self.refused.insert(loc, reason)),
            }
        }
    }

    pub(super) fn assign(&mut self, object: ObjectId, key: &str, value: Value, source: Source) {
        let key = self[object].key(key);
        self.objects.get_mut(object).log.push(Setting {
            key,
            value,
            source,
            fidelity: Fidelity::Adjusted,
        });
    }

    pub(super) fn drop_name(&mut self, loc: Loc, kind: Kind, name: &str) {
        // A few names tell what is wrong with a line, however long it is.
        let has_enough = self
            .dropped_names
            .iter()
            .nth_back(NAMES_PER_LINE)
            .is_some_and(|earlier| earlier.loc == loc);
        if !value::is_none(name) && !has_enough {
            self.dropped_names.push(super::DroppedName { loc, kind, name: name.into() });
        }
    }
}
