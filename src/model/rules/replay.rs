//! One pass per layer, in the engine's order of registries and sections.

use std::sync::{Arc, OnceLock};

use enum_map::EnumMap;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::IntoEnumIterator;

use super::{
    Art, Fidelity, Ignored, Object, ObjectId, Objects, Origin, Rules, Setting, SideList, Source,
};
use crate::engine::{COLORS, Engine, Key, Kind, Lifetime, SIDES, Value, ValueType, keys};
use crate::format::ini::{CaselessMap, Entry, Section, value};
use crate::model::game::{Game, Layer, LayerId, LayerList, LayerSet};

/// Which kinds a replay reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Everything,
    /// What can outlive a game, and the countries, which name sides. It is much quicker.
    Persistent,
}

impl Scope {
    fn covers(self, engine: &Engine, kind: Kind) -> bool {
        match self {
            Scope::Everything => true,
            Scope::Persistent => {
                kind == Kind::Country || engine.lifetime(kind) != Lifetime::Rebuilt
            }
        }
    }
}

/// Loads some of a game's layers from a fresh start.
pub(super) fn replay(game: &Game, layers: LayerSet, art: Arc<Art>, scope: Scope) -> Rules {
    let layers = layers & LayerSet::RULES;
    let sections = game.layers(layers).map(|layer| layer.document.sections().len());
    let expected = if scope == Scope::Everything { 2 * sections.max().unwrap_or(0) } else { 0 };
    let mut rules = Rules {
        game: game.clone(),
        played_map: None,
        art,
        art_readers: OnceLock::new(),
        crash_suspects: OnceLock::new(),
        objects: Objects::with_capacity(expected),
        by_kind: EnumMap::default(),
        colors: CaselessMap::default(),
        side_lists: Vec::new(),
        last_side_lists: FxHashMap::default(),
        ignored_lines: FxHashMap::default(),
        dropped_names: Vec::new(),
        animations_read: 0,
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
    // Some map is always read after these, and gives the last animations their turn.
    if scope == Scope::Everything {
        rules.read_new_animations();
    }
    rules
}

/// Reads the map and the layers that come with it on top of rules that many maps share.
pub(super) fn replay_on_top(game: &Game, layers: LayerSet, earlier: &Arc<Rules>) -> Rules {
    let mut rules = Rules {
        game: game.clone(),
        played_map: game.played_map(layers),
        art: earlier.art.clone(),
        art_readers: OnceLock::new(),
        crash_suspects: OnceLock::new(),
        objects: Objects::after(earlier.clone()),
        by_kind: earlier.by_kind.clone(),
        colors: earlier.colors.clone(),
        side_lists: earlier.side_lists.clone(),
        last_side_lists: earlier.last_side_lists.clone(),
        ignored_lines: earlier.ignored_lines.clone(),
        dropped_names: earlier.dropped_names.clone(),
        animations_read: earlier.animations_read,
    };
    if let Some(map) = rules.played_map.clone() {
        rules.pass(&map, Scope::Everything);
    }
    for layer in game.layers(layers).filter(|layer| layer.id.pass() != LayerId::Map) {
        rules.pass(layer, Scope::Everything);
    }
    rules
}

impl Rules {
    fn read_at_startup(&mut self, game: &Game) {
        let mut layers = Vec::new();
        for layer in game.layers(LayerSet::RULES) {
            let is_installed = game.has_firestorm() || !layer.id.spec().needs_firestorm;
            if layer.id.spec().defines_theaters && is_installed {
                self.register(layer, Kind::Theater);
                layers.push(layer);
            }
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
        let engine = self.engine();
        let order = engine.quirks.read_order;
        for entry in layer.document.entries(COLORS) {
            self.colors.get_or_insert(entry.key, layer.loc(entry.line));
        }
        self.register(layer, Kind::Country);
        self.read_side_lists(layer);
        for &kind in order.registries {
            if scope.covers(engine, kind) {
                self.register(layer, kind);
            }
        }
        for &kind in order.early_globals {
            self.read_all(layer, kind);
        }
        self.copy_to_sides(layer.id);
        if layer.document.section("General").is_some() {
            self.read_all(layer, Kind::Levitation);
        }
        for &kind in order.types_and_late_globals {
            if scope.covers(engine, kind) {
                self.read_all(layer, kind);
            }
        }
        // That section can name warheads, so the engine reads them all once more.
        if layer.document.section("SpecialWeapons").is_some() {
            self.read_all(layer, Kind::Warhead);
        }
    }

    fn create(&mut self, kind: Kind, name: &str, origin: Origin) -> ObjectId {
        let handle = ObjectId(self.objects.count() as u32);
        let id: Arc<str> = value::cut(name, self.engine().limits.id_length).into();
        let position = self.by_kind[kind].len();
        self.by_kind[kind].push(handle);
        self.objects.push(Object {
            handle,
            kind,
            id,
            position,
            origin,
            read_in: LayerList::default(),
            engine: self.engine(),
            log: Vec::new(),
            art: self.art.clone(),
            art_log: OnceLock::new(),
            meant_name: None,
        });
        handle
    }

    pub(super) fn find_or_create(
        &mut self,
        kind: Kind,
        name: &str,
        origin: Origin,
    ) -> Option<ObjectId> {
        if value::is_none(name) {
            return None;
        }
        if let Some(found) = self.find(kind, name) {
            return Some(found.handle);
        }
        Some(self.create(kind, name, origin))
    }

    fn register(&mut self, layer: &Layer, kind: Kind) {
        let Some(registry) = kind.registry() else { return };
        let limits = &self.engine().limits;
        for entry in layer.document.entries(registry) {
            let loc = layer.loc(entry.line);
            let name = value::string(entry.value, limits.registry_value_length);
            let is_full = kind == Kind::Tiberium && self.of_kind(kind).len() >= limits.tiberiums;
            if is_full && self.find(kind, name).is_none() {
                self.ignored_lines.insert(loc, Ignored::NoRoomForTiberium(limits.tiberiums));
            } else {
                self.find_or_create(kind, name, Origin::Registered(loc));
            }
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
                if let Some(country) = self.country(name) {
                    countries.push(country.handle);
                } else {
                    self.drop_name(loc, Kind::Country, name);
                }
            }
            let mut seen = FxHashSet::default();
            countries.retain(|&country| seen.insert(country));
            for &country in &countries {
                if let Some(key) = self[country].key(keys::country::SIDE) {
                    let value = Value::Ref(Some(self[side].id.clone()));
                    self.assign(country, key, value, Source::Copied(loc));
                }
            }
            self.last_side_lists.insert(side, self.side_lists.len());
            self.side_lists.push(SideList { side, loc, countries });
        }
    }

    fn copy_to_sides(&mut self, layer: LayerId) {
        for copy in self.engine().quirks.side_copies {
            let global = self.global(copy.from.kinds[0]);
            let Some(setting) = global.setting_of(copy.from) else { continue };
            if setting.layer().pass() != layer {
                continue;
            }
            let Some(side) = self.at(Kind::Side, copy.side) else { continue };
            let Some(key) = side.key(copy.to) else { continue };
            let value = match key.value_type {
                ValueType::Refs(_) => Value::Names(setting.value.names().into()),
                _ => setting.value.clone(),
            };
            self.assign(side.handle, key, value, Source::Copied(setting.source.loc()));
        }
    }

    /// The list may grow while it is read.
    fn read_all(&mut self, layer: &Layer, kind: Kind) {
        if kind == Kind::Animation {
            return self.read_new_animations();
        }
        let mut position = 0;
        while let Some(&object) = self.by_kind[kind].get(position) {
            self.read(layer, object);
            position += 1;
        }
    }

    /// The art is the same in every pass, so only the new ones can name anything new.
    fn read_new_animations(&mut self) {
        while let Some(&animation) = self.by_kind[Kind::Animation].get(self.animations_read) {
            self.create_named_by_art(animation);
            self.animations_read += 1;
        }
    }

    /// The art creates the animations, warheads and overlays that it names, as the rules do.
    fn create_named_by_art(&mut self, object: ObjectId) {
        let object = &self[object];
        for setting in self.art.settings(object.kind, &object.image()).iter() {
            if let ValueType::Ref(kind) = setting.key.value_type
                && let Value::Ref(Some(name)) = &setting.value
            {
                self.find_or_create(kind, name, Origin::Named(setting.source.loc()));
            }
        }
    }

    fn read(&mut self, layer: &Layer, object: ObjectId) {
        let Object { id, read_in, .. } = &self[object];
        let Some(section) = layer.document.section(id) else { return };
        let header = layer.loc(section.header_line());
        if read_in.contains(header.layer) {
            return;
        }
        for part in layer.headers(section) {
            self.objects.get_mut(object).read_in.insert(part.layer);
        }
        let first_new = self[object].log.len();
        self.read_keys(layer, object, section);
        self.apply_omissions(object, first_new, section, header);
        self.apply_implications(object, header);
        if matches!(self[object].kind, Kind::Building | Kind::Projectile) {
            self.create_named_by_art(object);
        }
        if self.game.code_page.is_some() {
            self.note_meant_name(object);
        }
    }

    fn note_meant_name(&mut self, object: ObjectId) {
        let named =
            self[object].log.iter().rfind(|setting| setting.key.value_type == ValueType::Name);
        if let Some(setting) = named {
            let meant =
                self.game.as_meant(setting.source.loc(), self[object].name_in_game()).into();
            self.objects.get_mut(object).meant_name = Some(meant);
        }
    }

    fn read_keys(&mut self, layer: &Layer, object: ObjectId, section: Section<'_>) {
        struct KnownLine<'a> {
            key: &'static Key,
            entry: Entry<'a>,
        }
        let engine = self.engine();
        let kind = self[object].kind;
        let mut lines = Vec::with_capacity(section.length());
        for entry in section.entries() {
            if let Some(key) = engine.key(kind, entry.key) {
                lines.push(KnownLine { key, entry });
            }
        }
        lines.sort_unstable_by_key(|line| line.key.order);
        self.objects.get_mut(object).log.reserve(lines.len() + 1);
        for KnownLine { key, entry } in lines {
            let loc = layer.loc(entry.line);
            match self.read_line(object, key, entry.value, loc) {
                Ok(setting) => self.objects.get_mut(object).log.push(setting),
                Err(reason) => {
                    self.ignored_lines.insert(loc, reason);
                }
            }
        }
    }

    /// Gives a key a value that no line of its own has.
    pub(super) fn assign(
        &mut self,
        object: ObjectId,
        key: &'static Key,
        value: Value,
        source: Source,
    ) {
        let setting = Setting { key, value, source, fidelity: Fidelity::Adjusted };
        self.objects.get_mut(object).log.push(setting);
    }
}
