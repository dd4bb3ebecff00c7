//! The rules layers, replayed in the engine's order with the source of every value kept.
//!
//! Layers are never merged as text: each gets a full pass over the state that the earlier ones left.

mod compare;
mod ignored;
mod leaks;
mod object;
mod objects;
mod omission;
mod replay;
mod replays;
mod resolve;

use std::sync::Arc;

pub use compare::{Difference, changed_keys, differences};
pub use ignored::Ignored;
pub use leaks::{BetweenGames, Leak, Leaks};
pub use object::{Fidelity, Object, ObjectId, Origin, Setting, Source};
use objects::Objects;
pub use replays::Replays;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use strum::EnumCount;

use crate::engine::{
    EngineId, Feature, Key, Kind, PREREQUISITE_GROUPS, Value, ValueType, engine_ids,
};
use crate::format::ini::{CaselessMap, value};
use crate::model::game::{Game, Loc};

pub const SIDES: &str = "Sides";
pub const COLORS: &str = "Colors";
/// Longer IDs are stored cut, and never match again.
pub const ID_LENGTH: usize = 24;

/// The rules in force after some layers.
pub struct Rules {
    game: Game,
    objects: Objects,
    by_kind: [Vec<ObjectId>; Kind::COUNT],
    colors: CaselessMap<Loc>,
    /// Every line of `[Sides]`; a side's last one counts.
    pub side_lists: Vec<SideList>,
    /// Positions in `side_lists`.
    last_side_lists: FxHashMap<ObjectId, usize>,
    /// Lines of known keys that changed nothing.
    refused: FxHashMap<Loc, Ignored>,
    pub dropped_names: Vec<DroppedName>,
}

#[derive(Clone)]
pub struct SideList {
    pub side: ObjectId,
    pub loc: Loc,
    pub countries: Vec<ObjectId>,
}

/// A name in a lookup-only list that meant nothing when it was read.
#[derive(Clone)]
pub struct DroppedName {
    pub loc: Loc,
    pub kind: Kind,
    pub name: Box<str>,
}

impl std::ops::Index<ObjectId> for Rules {
    type Output = Object;
    fn index(&self, id: ObjectId) -> &Object {
        self.objects.get(id)
    }
}

impl Rules {
    /// False when the AI files stand alone, and nothing can be said about units or countries.
    pub fn is_loaded(&self) -> bool {
        self.game.has_rules()
    }

    /// In the order in which they were created.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &Object> + Clone {
        (0..self.objects.count() as u32).map(|index| &self[ObjectId(index)])
    }

    /// The objects that the map's layers create or change. Without a map, all of them.
    pub fn own_objects(&self) -> Vec<&Object> {
        self.objects.own()
    }

    /// In the order of their positions.
    pub fn of_kind(
        &self,
        kind: Kind,
    ) -> impl DoubleEndedIterator<Item = &Object> + ExactSizeIterator + Clone {
        self.by_kind[kind as usize].iter().map(|&id| &self[id])
    }

    pub fn of_kinds<'a>(&'a self, kinds: &'a [Kind]) -> impl Iterator<Item = &'a Object> + Clone {
        kinds.iter().flat_map(|&kind| self.of_kind(kind))
    }

    pub fn at(&self, kind: Kind, position: usize) -> Option<&Object> {
        self.by_kind[kind as usize].get(position).map(|&id| &self[id])
    }

    /// Objects of any kind whose ID is `name` in any letter case.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        self.objects.named(name).map(|id| &self[id])
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<&Object> {
        self.named(name).find(|object| object.kind == kind)
    }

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

    /// The object that reads a key of a section.
    pub fn reader_of(&self, section: &str, key: &str) -> Option<(&Object, &'static Key)> {
        let readers = self
            .readers(section)
            .into_iter()
            .filter_map(|object| Some((object, Key::find(object.kind, key)?)));
        readers.min_by_key(|(object, key)| object.setting(key).is_none())
    }

    /// A section that exists in every game, such as `[General]`.
    pub fn global(&self, kind: Kind) -> &Object {
        &self[self.by_kind[kind as usize][0]]
    }

    /// The type that a reference key names.
    pub fn follow(&self, object: &Object, key: &str) -> Option<&Object> {
        self.find_among(
            object.key(key).value_type.targets(),
            value::cut(object.reference(key)?, ID_LENGTH),
        )
    }

    /// The types that a setting's value names.
    pub fn targets<'a>(&'a self, setting: &'a Setting) -> impl Iterator<Item = &'a Object> {
        let names = match &setting.value {
            Value::Ref(name) => name.as_slice(),
            Value::Names(names) => names,
            _ => &[],
        };
        names.iter().filter_map(|name| self.find_among(setting.key.value_type.targets(), name))
    }

    /// The first country with this `Name` or ID.
    pub fn country(&self, name: &str) -> Option<&Object> {
        self.of_kind(Kind::Country).find(|country| {
            country.id.eq_ignore_ascii_case(name) || country.name().eq_ignore_ascii_case(name)
        })
    }

    /// The buildings that meet a group word such as `FACTORY` for a human player.
    pub fn prerequisite_group(&self, word: &str) -> Option<&[Arc<str>]> {
        let position = PREREQUISITE_GROUPS.iter().position(|&group| group == word)?;
        let group =
            ["Power", "Factory", "Barracks", "Radar", "Tech", "GDIFactory", "NodFactory"][position];
        Some(self.global(Kind::General).names(&format!("Prerequisite{group}")))
    }

    pub fn side_of(&self, country: &Object) -> Option<&Object> {
        self.follow(country, "Side")
    }

    /// The country's side as a trigger counts sides, from 1.
    pub fn side_number(&self, country: &Object) -> Option<i32> {
        self.side_of(country).map(|side| side.position as i32 + 1)
    }

    pub fn side_list(&self, side: ObjectId) -> Option<&SideList> {
        self.last_side_lists.get(&side).map(|&at| &self.side_lists[at])
    }

    pub fn spelled_side_list(&self, list: &SideList) -> String {
        list.countries.iter().map(|&country| &*self[country].id).collect::<Vec<_>>().join(",")
    }

    /// The line that defines a colour scheme.
    pub fn color(&self, name: &str) -> Option<Loc> {
        self.colors.get(name).copied()
    }

    pub fn refusal(&self, loc: Loc) -> Option<&Ignored> {
        self.refused.get(&loc)
    }

    pub fn refusals(&self) -> impl Iterator<Item = (Loc, &Ignored)> {
        self.refused.iter().map(|(&loc, reason)| (loc, reason))
    }

    /// A setting in INI spelling: its line's text, or what the game makes of that.
    pub fn spelled_setting(&self, setting: &Setting) -> Option<String> {
        let is_number = matches!(setting.key.value_type, ValueType::Int | ValueType::Speed);
        match setting.source {
            Source::Line(loc) if setting.fidelity == Fidelity::AsWritten && !is_number => {
                self.game.entry(loc).map(|entry| entry.value.into())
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

    /// What the engine looks a type up for by its ID, if these rules have that feature.
    pub fn engine_use_of(&self, object: &Object) -> Option<&'static str> {
        let is_it = |known: &&EngineId| {
            known.kind == object.kind && known.id.eq_ignore_ascii_case(&object.id)
        };
        let known = engine_ids().iter().find(is_it)?;
        let has_feature = match known.feature {
            Feature::Always => true,
            Feature::DropPods => {
                self.of_kind(Kind::SuperWeapon).any(|weapon| weapon.word("Type") == "DropPod")
            }
            // Rules that lack most of the generator's types have given it up already.
            Feature::RandomMaps => {
                let needed = engine_ids().iter().filter(|each| each.feature == Feature::RandomMaps);
                let present = needed.clone().filter(|each| self.find(each.kind, each.id).is_some());
                2 * present.count() > needed.count()
            }
        };
        has_feature.then_some(known.purpose)
    }

    /// Every winning setting that names `target`.
    pub fn users<'a>(
        &'a self,
        target: &'a Object,
    ) -> impl Iterator<Item = (&'a Object, &'a Setting)> {
        let names_target = move |setting: &Setting| {
            setting.key.value_type.targets().contains(&target.kind)
                && self.targets(setting).any(|found| found.handle == target.handle)
        };
        self.objects().flat_map(move |object| {
            object
                .log()
                .iter()
                .filter(move |setting| names_target(setting) && object.wins(setting))
                .map(move |setting| (object, setting))
        })
    }
}
