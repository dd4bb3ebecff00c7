//! The rules layers, replayed in the engine's order with the source of every value kept.
//!
//! Layers are never merged as text: each gets a full pass over the state that the earlier ones left.

mod art;
mod compare;
mod ignored;
mod leaks;
mod object;
mod objects;
mod omission;
mod replay;
mod replays;
mod resolve;

use std::sync::{Arc, OnceLock};

use enum_map::EnumMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use strum::IntoEnumIterator;

use super::media::Media;
use crate::engine::{
    Among, Engine, Feature, Key, Kind, LEPTONS_PER_CELL, ObjectKind, TypedKey, Value, ValueType,
    holds, keys,
};
use crate::format::ini::{CaselessMap, value};
use crate::model::game::{Game, Layer, Loc};
use objects::Objects;

pub use art::Art;
pub use compare::{Difference, changed_art_keys, changed_keys, differences};
pub use ignored::Ignored;
pub use leaks::{BetweenGames, Leak, Leaks};
pub use object::{Fidelity, Object, ObjectId, Origin, Setting, Source};
pub use replays::Replays;

/// The rules in force after some layers.
pub struct Rules {
    game: Game,
    played_map: Option<Arc<Layer>>,
    art: Arc<Art>,
    /// By the name of an art section.
    art_readers: OnceLock<FxHashMap<Arc<str>, SmallVec<[ObjectId; 2]>>>,
    /// Kept by the search for crashes, for all maps that are read on top of these rules.
    pub(in crate::model) crash_suspects: OnceLock<Vec<Vec<ObjectId>>>,
    objects: Objects,
    by_kind: EnumMap<Kind, Vec<ObjectId>>,
    colors: CaselessMap<Loc>,
    /// Every line of `[Sides]`; a side's last one counts.
    pub side_lists: Vec<SideList>,
    /// Positions in `side_lists`.
    last_side_lists: FxHashMap<ObjectId, usize>,
    /// Lines of known keys that changed nothing.
    ignored_lines: FxHashMap<Loc, Ignored>,
    /// The names that found nothing, in the order in which they were read.
    pub dropped_names: Vec<DroppedName>,
    /// How many animations have had their turn at the art.
    animations_read: usize,
}

/// A line of `[Sides]`.
#[derive(Clone)]
pub struct SideList {
    /// The side that it is for.
    pub side: ObjectId,
    /// Where it is.
    pub loc: Loc,
    /// The countries that it names, each once.
    pub countries: Vec<ObjectId>,
}

/// A name in a lookup-only list that meant nothing when it was read.
#[derive(Clone)]
pub struct DroppedName {
    /// The line that has it.
    pub loc: Loc,
    /// What it should have named.
    pub kind: Kind,
    /// As it is written.
    pub name: Box<str>,
}

impl std::ops::Index<ObjectId> for Rules {
    type Output = Object;
    fn index(&self, id: ObjectId) -> &Object {
        self.objects.get(id)
    }
}

impl Rules {
    /// The map that was read, with the lobby's files that were merged into it.
    pub fn played_map(&self) -> Option<&Arc<Layer>> {
        self.played_map.as_ref()
    }

    /// The art that was read with them.
    pub fn art(&self) -> &Art {
        &self.art
    }

    /// The lists of sounds, music and movies.
    pub fn media(&self) -> &Media {
        &self.art.media
    }

    /// The types that read a section of the art: by their image, by their ID, or as their sequence.
    pub fn art_readers(&self, section: &str) -> impl Iterator<Item = &Object> + Clone + use<'_> {
        let readers = self.art_readers.get_or_init(|| self.find_art_readers());
        readers.get(section).into_iter().flatten().map(|&id| &self[id])
    }

    fn find_art_readers(&self) -> FxHashMap<Arc<str>, SmallVec<[ObjectId; 2]>> {
        let mut readers = FxHashMap::<_, SmallVec<_>>::default();
        for object in Kind::iter().flat_map(|kind| self.of_kind(kind)) {
            let mut sections = object.images();
            if object.kind == Kind::Building
                && !sections.is_empty()
                && !sections.contains(&object.id)
            {
                sections.push(object.id.clone());
            }
            if object.kind == Kind::Infantry
                && let Value::Text(sequence) = &*object.value_of(keys::infantry_art::SEQUENCE)
            {
                sections.push(sequence.clone());
            }
            for section in sections {
                readers.entry(section).or_default().push(object.handle);
            }
        }
        readers
    }

    /// The keys that something reads from a section of the art, in the order of the key table.
    pub fn art_keys_in(&self, section: &str) -> Vec<&'static Key> {
        let mut found = Vec::new();
        for reader in self.art_readers(section) {
            found.extend(
                self.engine().art_keys().iter().filter(|key| reader.reads_art(section, key)),
            );
        }
        found.sort_by_key(|key| key.order);
        found.dedup_by_key(|key| key.name);
        found
    }

    /// One of those keys, with the first type that reads it there.
    pub fn art_reader_of(&self, section: &str, key: &str) -> Option<(&Object, &'static Key)> {
        self.art_readers(section).find_map(|reader| {
            Some((
                reader,
                self.engine().art_keys_named(key).find(|key| reader.reads_art(section, key))?,
            ))
        })
    }

    /// The release that read them.
    pub fn engine(&self) -> &'static Engine {
        self.game.engine
    }

    /// False when the AI files stand alone, and nothing can be said about units or countries.
    pub fn is_loaded(&self) -> bool {
        self.game.has_rules()
    }

    /// In the order in which they were created.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &Object> + Clone {
        (0..self.objects.count() as u32).map(|index| &self[ObjectId(index)])
    }

    /// The rules that a map was read on top of.
    pub(in crate::model) fn earlier(&self) -> Option<&Rules> {
        self.objects.earlier()
    }

    /// The objects that the layers after the global ones create or change. Without such a layer,
    /// all of them.
    pub fn own_objects(&self) -> Vec<&Object> {
        self.objects.own()
    }

    /// In the order of their positions.
    pub fn of_kind(
        &self,
        kind: Kind,
    ) -> impl DoubleEndedIterator<Item = &Object> + ExactSizeIterator + Clone {
        self.by_kind[kind].iter().map(|&id| &self[id])
    }

    /// One kind after the other.
    pub fn of_kinds<'a>(&'a self, kinds: &'a [Kind]) -> impl Iterator<Item = &'a Object> + Clone {
        kinds.iter().flat_map(|&kind| self.of_kind(kind))
    }

    /// The object at a position in the list of its kind.
    pub fn at(&self, kind: Kind, position: usize) -> Option<&Object> {
        self.by_kind[kind].get(position).map(|&id| &self[id])
    }

    /// Objects of any kind whose ID is `name` in any letter case.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.objects.named(name).map(|id| &self[id])
    }

    /// By ID, in any letter case.
    pub fn find(&self, kind: Kind, name: &str) -> Option<&Object> {
        self.named(name).find(|object| object.kind == kind)
    }

    /// By ID, in the first of the kinds that has it.
    pub fn find_among(&self, kinds: &[Kind], name: &str) -> Option<&Object> {
        kinds.iter().find_map(|&kind| self.find(kind, name))
    }

    /// The objects that read a section, the most telling kind first.
    pub fn readers(&self, section: &str) -> SmallVec<[&Object; 2]> {
        let mut readers: SmallVec<[_; 2]> =
            self.named(section).filter(|object| &*object.id == section).collect();
        readers.sort_by_key(|object| object.kind);
        readers.dedup_by_key(|object| object.kind);
        readers
    }

    /// The object that reads a key of a section, and its key. One that has set it comes first.
    pub fn reader_of(&self, section: &str, key: &str) -> Option<(&Object, &'static Key)> {
        let mut first = None;
        for object in self.readers(section) {
            let Some(key) = self.engine().key(object.kind, key) else { continue };
            if object.setting(key).is_some() {
                return Some((object, key));
            }
            first = first.or(Some((object, key)));
        }
        first
    }

    /// A section that exists in every game, such as `[General]`.
    pub fn global(&self, kind: Kind) -> &Object {
        &self[self.by_kind[kind][0]]
    }

    /// The type that a reference key names.
    pub fn follow(&self, object: &Object, key: TypedKey<holds::Reference>) -> Option<&Object> {
        let id = value::cut(object.reference(key)?, self.engine().limits.id_length);
        self.find_among(object.key(key)?.value_type.targets(), id)
    }

    /// What a type deploys or packs up into, if that turns back into it.
    pub fn other_form(&self, object: &Object) -> Option<&Object> {
        let (there, back) = match object.kind {
            Kind::Vehicle => (keys::techno::DEPLOYS_INTO, keys::techno::UNDEPLOYS_INTO),
            Kind::Building => (keys::techno::UNDEPLOYS_INTO, keys::techno::DEPLOYS_INTO),
            _ => return None,
        };
        let other = self.follow(object, there)?;
        if self.follow(other, back)?.handle == object.handle { Some(other) } else { None }
    }

    /// The types that a setting names, also where its key's type is a mere text.
    pub fn named_by(&self, setting: &Setting) -> SmallVec<[&Object; 2]> {
        let Value::Text(name) = &setting.value else {
            let kinds = setting.key.value_type.targets();
            return setting
                .value
                .names()
                .iter()
                .filter_map(|name| self.find_among(kinds, name))
                .collect();
        };
        let naming = self.engine().naming_key(setting.key.home(), setting.key.name);
        match naming.map(|naming| naming.among) {
            Some(Among::One(ObjectKind::Type(kind))) => self.find(kind, name).into_iter().collect(),
            _ => SmallVec::new(),
        }
    }

    /// The speed that the engine gives a weapon whose projectile does not steer, whatever its
    /// `Speed` says. It is on that key's scale of 0 to 100.
    pub fn ballistic_speed(&self, weapon: &Object) -> Option<i32> {
        let projectile = self.follow(weapon, keys::weapon::PROJECTILE)?;
        if projectile.int(keys::projectile::ROT) != 0 {
            return None;
        }
        let mut gravity =
            f64::from(self.global(Kind::AudioVisual).int(keys::audio_visual::GRAVITY));
        if projectile.flag(keys::projectile::FLOATER) {
            gravity /= 2.0;
        }
        let range = f64::from(weapon.int(keys::weapon::RANGE));
        let leptons_a_frame = (range * gravity * 1.2).sqrt().trunc();
        Some((leptons_a_frame * 100.0 / LEPTONS_PER_CELL).round() as i32)
    }

    /// The types that a setting's value names.
    pub fn targets<'a>(&'a self, setting: &'a Setting) -> impl Iterator<Item = &'a Object> {
        let kinds = setting.key.value_type.targets();
        setting.value.names().iter().filter_map(move |name| self.find_among(kinds, name))
    }

    /// The first country with this `Name` or ID.
    pub fn country(&self, name: &str) -> Option<&Object> {
        self.of_kind(Kind::Country).find(|country| {
            country.id.eq_ignore_ascii_case(name)
                || country.name_in_game().eq_ignore_ascii_case(name)
        })
    }

    /// The buildings that meet a group word such as `FACTORY` for a human player.
    pub fn prerequisite_group(&self, word: &str) -> Option<&[Arc<str>]> {
        let groups = self.engine().quirks.prerequisite_groups;
        let group = groups.iter().find(|group| group.word == word)?;
        Some(self.global(Kind::General).names(group.buildings))
    }

    /// The side that a country is on.
    pub fn side_of(&self, country: &Object) -> Option<&Object> {
        self.follow(country, keys::country::SIDE)
    }

    /// The countries that are on a side.
    pub fn countries_of<'a>(&'a self, side: &'a Object) -> impl Iterator<Item = &'a Object> {
        self.of_kind(Kind::Country)
            .filter(|country| self.side_of(country).is_some_and(|own| own.handle == side.handle))
    }

    /// The country's side as a trigger counts sides, from 1.
    pub fn side_number(&self, country: &Object) -> Option<i32> {
        self.side_of(country).map(|side| side.position as i32 + 1)
    }

    /// The line of `[Sides]` that counts for a side.
    pub(super) fn side_list(&self, side: ObjectId) -> Option<&SideList> {
        self.last_side_lists.get(&side).map(|&at| &self.side_lists[at])
    }

    /// The list's countries as a file would spell them.
    pub(super) fn spelled_side_list(&self, list: &SideList) -> String {
        list.countries.iter().map(|&country| &*self[country].id).collect::<Vec<_>>().join(",")
    }

    /// The line that defines a colour scheme.
    pub fn color(&self, name: &str) -> Option<Loc> {
        self.colors.get(name).copied()
    }

    /// The value on that line.
    pub fn color_text(&self, name: &str) -> Option<&str> {
        Some(self.game.entry(self.color(name)?)?.value)
    }

    /// The countries that may own a unit or a building.
    pub fn owners<'a>(&'a self, object: &'a Object) -> impl Iterator<Item = &'a Object> {
        object.names(keys::techno::OWNER).iter().filter_map(|id| self.find(Kind::Country, id))
    }

    /// Why a line of a known key changed nothing.
    pub fn why_ignored(&self, loc: Loc) -> Option<&Ignored> {
        self.ignored_lines.get(&loc)
    }

    /// Every line of a known key that changed nothing, in no order.
    pub fn ignored_lines(&self) -> impl Iterator<Item = (Loc, &Ignored)> {
        self.ignored_lines.iter().map(|(&loc, reason)| (loc, reason))
    }

    /// A setting in INI spelling: its line's text, or what the game makes of that.
    pub fn spelled_setting(&self, setting: &Setting) -> Option<String> {
        let is_number = matches!(setting.key.value_type, ValueType::Int | ValueType::Speed);
        match setting.source {
            Source::Line(loc) if setting.fidelity == Fidelity::AsWritten && !is_number => {
                let text = self.game.entry(loc)?.value;
                let is_name = setting.key.value_type == ValueType::Name;
                Some(if is_name { self.game.as_meant(loc, text).into() } else { text.into() })
            }
            _ => setting.key.spell(&setting.value),
        }
    }

    /// The value in force in INI spelling. `None` if it is a default that is not known.
    pub fn spelled(&self, object: &Object, key: &'static Key) -> Option<String> {
        match object.setting(key) {
            Some(setting) => self.spelled_setting(setting),
            None if *object.value(key) == key.default && !key.default_text.is_empty() => {
                Some(key.default_text.into())
            }
            None => key.spell(&object.value(key)),
        }
    }

    /// The value in force as a line would have to say it. A line cannot be empty, so an empty list
    /// is "none", and an empty text cannot be written.
    pub fn writable(&self, object: &Object, key: &'static Key) -> Option<String> {
        let text = self.spelled(object, key)?;
        if !text.is_empty() {
            Some(text)
        } else if key.value_type.is_list_of_names() {
            Some("none".into())
        } else {
            None
        }
    }

    /// What the engine looks a type up for by its ID, if these rules have that feature.
    pub fn engine_use_of(&self, object: &Object) -> Option<&'static str> {
        let all = self.engine().needed_types();
        let needed = all.iter().find(|needed| {
            needed.kind == object.kind && needed.id.eq_ignore_ascii_case(&object.id)
        })?;
        if self.has_feature(needed.feature) { Some(needed.purpose) } else { None }
    }

    fn has_feature(&self, feature: Feature) -> bool {
        match feature {
            Feature::Always => true,
            Feature::DropPods => {
                let mut weapons = self.of_kind(Kind::SuperWeapon);
                weapons.any(|weapon| weapon.word(keys::super_weapon::TYPE) == "DropPod")
            }
            // Rules that lack most of the generator's types have given it up already.
            Feature::RandomMaps => {
                let all = self.engine().needed_types();
                let needed = all.iter().filter(|each| each.feature == feature);
                let present = needed.clone().filter(|each| self.find(each.kind, each.id).is_some());
                2 * present.count() > needed.count()
            }
        }
    }

    /// Whatever names one of some weapons, warheads or projectiles. Where that is a weapon, it is
    /// whatever names that weapon instead.
    pub fn carriers(&self, parts: &FxHashSet<ObjectId>) -> Vec<ObjectId> {
        let names_any = |object: &Object, parts: &FxHashSet<ObjectId>| {
            let mut settings = object.log().iter().filter(|setting| {
                matches!(
                    setting.key.value_type,
                    ValueType::Ref(Kind::Weapon | Kind::Warhead | Kind::Projectile)
                )
            });
            settings.any(|setting| {
                self.targets(setting).any(|named| parts.contains(&named.handle))
                    && object.wins(setting)
            })
        };
        let mut with_weapons = parts.clone();
        with_weapons.extend(
            self.of_kind(Kind::Weapon)
                .filter(|weapon| names_any(weapon, parts))
                .map(|weapon| weapon.handle),
        );
        let users = self
            .objects()
            .filter(|object| object.kind != Kind::Weapon && names_any(object, &with_weapons));
        users.map(|object| object.handle).collect()
    }

    /// Every setting in force that names `target`, with the object that has it.
    pub fn users(&self, target: &Object) -> Vec<(&Object, &Setting)> {
        let may_be_in_art = self
            .engine()
            .art_keys()
            .iter()
            .any(|key| key.value_type.targets().contains(&target.kind));
        let mut users = Vec::new();
        for object in self.objects() {
            let art = if may_be_in_art { object.art_log() } else { &[] };
            for setting in object.log().iter().chain(art) {
                let names_target = setting.key.value_type.targets().contains(&target.kind)
                    && self.targets(setting).any(|found| found.handle == target.handle);
                if names_target && object.wins(setting) {
                    users.push((object, setting));
                }
            }
        }
        users
    }
}
