//! Which types a player can come to build at all, and what stops the others.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Kind, keys};
use crate::format::ini::value;
use crate::insight::preview::CountrySet;
use crate::model::analysis::Analysis;
use crate::model::game::Mode;
use crate::model::rules::{Object, ObjectId, Rules};

/// Something that a type needs, which any one of some buildings gives.
#[derive(Clone)]
pub struct Requirement {
    /// As a `Prerequisite` or a plug's key has it. `None` is the factory.
    pub name: Option<Arc<str>>,
    /// The buildings that meet it.
    pub met_by: Arc<[ObjectId]>,
}

/// Why a country can never build a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Blocker {
    /// Its `TechLevel` is -1, or above the player's.
    TechLevel(i32),
    /// Its `BuildLimit` is 0.
    BuildLimit,
    /// Neither the country nor any factory of its may own it.
    NotOwned,
    /// The country cannot get a factory for it.
    NoFactory,
    /// Nor anything that meets this prerequisite.
    Prerequisite(Arc<str>),
}

impl std::fmt::Display for Blocker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Blocker::TechLevel(-1) => write!(f, "its TechLevel is -1"),
            Blocker::TechLevel(level) => {
                write!(f, "its TechLevel of {level} is above the player's")
            }
            Blocker::BuildLimit => write!(f, "its BuildLimit is 0"),
            Blocker::NotOwned => write!(f, "this country is not among its owners"),
            Blocker::NoFactory => write!(f, "this country gets no factory for it"),
            Blocker::Prerequisite(name) => {
                write!(f, "it needs {name}, which this country cannot get")
            }
        }
    }
}

/// How a player comes to have a type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// It is the construction yard of the start.
    Given,
    Built,
    /// This vehicle is built, and deploys into it.
    Deployed(ObjectId),
}

/// All that one country's player can get.
pub struct Reach<'a> {
    /// The rules that it goes by.
    pub rules: &'a Rules,
    /// Whose it is.
    pub country: &'a Object,
    mode: Mode,
    tech_level: i32,
    /// Of the types that nothing else rules out.
    requirements: FxHashMap<ObjectId, Vec<Requirement>>,
    /// How many of those are not met yet.
    unmet: FxHashMap<ObjectId, usize>,
    /// Each after all that its first way needs.
    pub(super) order: Vec<ObjectId>,
    pub(super) ways: FxHashMap<ObjectId, Way>,
}

fn factory_word(kind: Kind) -> &'static str {
    match kind {
        Kind::Infantry => "InfantryType",
        Kind::Vehicle => "UnitType",
        Kind::Aircraft => "AircraftType",
        _ => "BuildingType",
    }
}

/// A mission's own level for the house, and otherwise the lobby's.
fn tech_level(analysis: &Analysis, country: &Object) -> i32 {
    if analysis.scenario.mode == Mode::Campaign
        && let Some(map) = analysis.game.map()
        && let Some(level) = map.value(&country.id, "TechLevel").and_then(value::integer)
    {
        return level;
    }
    analysis.rules().global(Kind::MultiplayerDefaults).int(keys::multiplayer_defaults::TECH_LEVEL)
}

impl<'a> Reach<'a> {
    /// From the country's construction yard.
    pub fn of(analysis: &'a Analysis, country: &'a Object) -> Reach<'a> {
        let mut reach = Reach {
            rules: analysis.rules(),
            country,
            mode: analysis.scenario.mode,
            tech_level: tech_level(analysis, country),
            requirements: FxHashMap::default(),
            unmet: FxHashMap::default(),
            order: Vec::new(),
            ways: FxHashMap::default(),
        };
        reach.gather_requirements();
        reach.spread();
        reach
    }

    fn owners(&self, object: &Object) -> CountrySet {
        CountrySet::owners_of(self.rules, object, self.mode)
    }

    /// Whether the country is among a type's owners.
    pub fn may_own(&self, object: &Object) -> bool {
        self.owners(object).overlaps(CountrySet::only(self.country))
    }

    /// What rules a type out, whatever the player owns.
    fn own_blocker(&self, object: &Object) -> Option<Blocker> {
        let level = object.int(keys::techno::TECH_LEVEL);
        let takes_any_yard = self.rules.global(Kind::General).flag(keys::general::MULTI_MCV);
        if object.kind == Kind::Building && !takes_any_yard && !self.may_own(object) {
            Some(Blocker::NotOwned)
        } else if level == -1 || level > self.tech_level {
            Some(Blocker::TechLevel(level))
        } else if object.int(keys::techno::BUILD_LIMIT) == 0 {
            Some(Blocker::BuildLimit)
        } else {
            None
        }
    }

    fn buildings(&self, ids: &[Arc<str>]) -> Arc<[ObjectId]> {
        ids.iter().filter_map(|id| Some(self.rules.find(Kind::Building, id)?.handle)).collect()
    }

    fn gather_requirements(&mut self) {
        let rules = self.rules;
        let factories: Vec<&Object> = rules
            .of_kind(Kind::Building)
            .filter(|building| building.word(keys::building::FACTORY) != "none")
            .collect();
        let mut factories_for = FxHashMap::<(Kind, CountrySet), Arc<[ObjectId]>>::default();
        for object in rules.of_kinds(&Kind::TECHNOS) {
            if self.own_blocker(object).is_some() {
                continue;
            }
            let mut needs = Vec::new();
            for name in object.names(keys::techno::PREREQUISITE) {
                let ids = rules.prerequisite_group(name).unwrap_or(std::slice::from_ref(name));
                needs.push(Requirement { name: Some(name.clone()), met_by: self.buildings(ids) });
            }
            if object.kind == Kind::Building
                && let Some(host) =
                    rules.find(Kind::Building, object.text(keys::building::POWERS_UP_BUILDING))
            {
                needs.push(Requirement {
                    name: Some(host.id.clone()),
                    met_by: [host.handle].into(),
                });
            }
            // A factory makes whatever shares an owner with it, whoever has it.
            let owners = self.owners(object);
            let able = factories_for.entry((object.kind, owners)).or_insert_with(|| {
                let makes_it = |factory: &&&Object| {
                    factory.word(keys::building::FACTORY) == factory_word(object.kind)
                        && self.owners(factory).overlaps(owners)
                };
                factories.iter().filter(makes_it).map(|factory| factory.handle).collect()
            });
            needs.push(Requirement { name: None, met_by: able.clone() });
            self.unmet.insert(object.handle, needs.len());
            self.requirements.insert(object.handle, needs);
        }
    }

    /// What the country's base unit deploys into, or else the first yard that it may own.
    fn first_yard(&self) -> Option<&'a Object> {
        let rules = self.rules;
        let base_units = rules.global(Kind::General).names(keys::general::BASE_UNIT);
        let mut base_units = base_units.iter().filter_map(|id| rules.find(Kind::Vehicle, id));
        let own = base_units.clone().find(|unit| self.may_own(unit)).or_else(|| base_units.next());
        if let Some(yard) = own.and_then(|unit| rules.follow(unit, keys::techno::DEPLOYS_INTO)) {
            return Some(yard);
        }
        let is_yard = |building: &Object| {
            building.word(keys::building::FACTORY) == factory_word(Kind::Building)
        };
        rules.of_kind(Kind::Building).find(|building| is_yard(building) && self.may_own(building))
    }

    fn spread(&mut self) {
        // For each building, the requirements that it meets: whose, and which.
        let mut awaited = FxHashMap::<ObjectId, Vec<(ObjectId, usize)>>::default();
        for object in self.rules.of_kinds(&Kind::TECHNOS) {
            for (position, need) in
                self.requirements.get(&object.handle).into_iter().flatten().enumerate()
            {
                for &building in need.met_by.iter() {
                    awaited.entry(building).or_default().push((object.handle, position));
                }
            }
        }
        let mut met = FxHashSet::default();
        let mut queue: VecDeque<(ObjectId, Way)> =
            self.first_yard().map(|yard| (yard.handle, Way::Given)).into_iter().collect();
        while let Some((gained, way)) = queue.pop_front() {
            if self.ways.contains_key(&gained) {
                continue;
            }
            self.ways.insert(gained, way);
            self.order.push(gained);
            let object = &self.rules[gained];
            if object.kind == Kind::Vehicle
                && let Some(building) = self.rules.follow(object, keys::techno::DEPLOYS_INTO)
            {
                queue.push_back((building.handle, Way::Deployed(gained)));
            }
            for &(waiting, position) in awaited.get(&gained).into_iter().flatten() {
                if met.insert((waiting, position))
                    && let Some(unmet) = self.unmet.get_mut(&waiting)
                {
                    *unmet -= 1;
                    if *unmet == 0 {
                        queue.push_back((waiting, Way::Built));
                    }
                }
            }
        }
    }

    /// Whether the player starts with a construction yard, without which nothing can be built.
    pub fn has_yard(&self) -> bool {
        !self.order.is_empty()
    }

    /// Whether the player can come to have a type, by building it or otherwise.
    pub fn can_get(&self, object: ObjectId) -> bool {
        self.ways.contains_key(&object)
    }

    /// What a type needs, unless something else rules it out.
    pub fn requirements(&self, object: ObjectId) -> &[Requirement] {
        self.requirements.get(&object).map_or(&[], Vec::as_slice)
    }

    /// Those that the player can never meet.
    pub fn unmet(&self, object: ObjectId) -> impl Iterator<Item = &Requirement> {
        self.requirements(object)
            .iter()
            .filter(|need| !need.met_by.iter().any(|&building| self.can_get(building)))
    }

    /// `None` if it can be built.
    pub fn blocker(&self, object: &Object) -> Option<Blocker> {
        if self.unmet.get(&object.handle) == Some(&0) {
            return None;
        }
        if !self.may_own(object) {
            return Some(Blocker::NotOwned);
        }
        let lacking = self.unmet(object.handle).next().and_then(|need| need.name.clone());
        Some(
            self.own_blocker(object)
                .unwrap_or(lacking.map_or(Blocker::NoFactory, Blocker::Prerequisite)),
        )
    }
}

/// The countries that own a construction yard, those that a player can pick first.
pub fn building_countries(rules: &Rules) -> Vec<&Object> {
    let is_yard =
        |building: &&Object| building.word(keys::building::FACTORY) == factory_word(Kind::Building);
    let mut countries: Vec<&Object> =
        rules.of_kind(Kind::Building).filter(is_yard).flat_map(|yard| rules.owners(yard)).collect();
    countries.sort_by_key(|country| (!country.flag(keys::country::MULTIPLAY), country.position));
    countries.dedup_by_key(|country| country.handle);
    countries
}
