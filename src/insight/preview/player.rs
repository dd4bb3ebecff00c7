//! A computer player: its country, its difficulty, and what it can build.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Difficulty, Kind, keys, suggestion};
use crate::format::ini::{Document, value};
use crate::model::ai::{Ai, AiTrigger, Team};
use crate::model::game::{Game, LayerId, Loc, Mode};
use crate::model::rules::{Object, ObjectId, Rules};

/// The countries that may own a type, one bit for each position.
pub fn owners(rules: &Rules, object: &Object, mode: Mode) -> u32 {
    if mode == Mode::Skirmish && object.flag(keys::techno::DOUBLE_OWNED) {
        return u32::MAX;
    }
    object
        .names(keys::techno::OWNER)
        .iter()
        .filter_map(|id| rules.find(Kind::Country, id))
        .fold(0, |set, country| set | bit(country))
}

fn bit(country: &Object) -> u32 {
    1u32.checked_shl(country.position as u32).unwrap_or(0)
}

/// The country whose buildings and side a house has. Only a campaign map can make that another than its own.
pub fn acts_as<'a>(
    game: &Game,
    rules: &'a Rules,
    country: &'a Object,
    mode: Mode,
) -> Option<&'a Object> {
    match game
        .map()
        .filter(|_| mode == Mode::Campaign)
        .and_then(|map| map.value(&country.id, "ActsLike"))
    {
        Some(text) => text
            .parse()
            .map_or_else(|_| rules.country(text), |position| rules.at(Kind::Country, position)),
        None => (!country.flag(keys::country::MULTIPLAY_PASSIVE)).then_some(country),
    }
}

fn lists_house(map: &Document, country: &Object) -> bool {
    map.entries("Houses").any(|entry| entry.value.eq_ignore_ascii_case(&country.id))
}

/// The countries that the computer can play in this scenario.
pub fn houses<'a>(game: &Game, rules: &'a Rules, mode: Mode) -> Vec<&'a Object> {
    let active = || {
        rules.of_kind(Kind::Country).filter(|country| acts_as(game, rules, country, mode).is_some())
    };
    let in_map = |country: &&Object| game.map().is_some_and(|map| lists_house(map, country));
    let of_map: Vec<_> = active()
        .filter(|country| {
            mode == Mode::Campaign
                && in_map(country)
                && !country.flag(keys::country::MULTIPLAY_PASSIVE)
        })
        .collect();
    let pickable = active().filter(|country| country.flag(keys::country::MULTIPLAY)).collect();
    [of_map, pickable]
        .into_iter()
        .find(|houses| !houses.is_empty())
        .unwrap_or_else(|| active().collect())
}

/// A building that produces units, and the owners whose units it can produce.
#[derive(Clone, Copy)]
pub(super) struct Factory<'a> {
    pub building: &'a Object,
    pub kind: Kind,
    pub owners: u32,
}

/// What the rules say about building a unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    pub owners: u32,
    pub build_limit: i32,
    /// One that could produce it, whoever has it.
    pub factory: Option<ObjectId>,
    /// Whether the house's own country has such a factory.
    pub has_own_factory: bool,
}

#[derive(Clone)]
pub struct Player<'a> {
    pub ai: &'a Ai,
    pub country: &'a Object,
    pub acts_as: Option<&'a Object>,
    pub difficulty: Difficulty,
    pub tech_level: i32,
    /// Counted from 1, as in a trigger.
    pub(super) side: Option<i32>,
    pub(super) factories: Arc<[Factory<'a>]>,
    /// By object.
    pub(super) units: Arc<[Unit]>,
    pub(super) globals_ignored_at: Option<Loc>,
}

impl<'a> Player<'a> {
    pub fn new(ai: &'a Ai, country: &'a Object, difficulty: Difficulty) -> Player<'a> {
        let (rules, mode) = (&*ai.rules, ai.scenario.mode);
        let acts_as = acts_as(&ai.game, rules, country, mode);
        let tech_level = match mode {
            Mode::Skirmish => {
                rules.global(Kind::MultiplayerDefaults).int(keys::multiplayer_defaults::TECH_LEVEL)
            }
            Mode::Campaign => ai
                .game
                .map()
                .and_then(|map| value::integer(map.value(&country.id, "TechLevel")?))
                .unwrap_or(i32::MAX),
        };
        let to_factory = |building: &'a Object| {
            let position = ["InfantryType", "UnitType", "AircraftType"]
                .iter()
                .position(|&word| word == building.word(keys::building::FACTORY))?;
            Some(Factory {
                building,
                kind: Kind::UNITS[position],
                owners: owners(rules, building, mode),
            })
        };
        let factories: Arc<[_]> = rules.of_kind(Kind::Building).filter_map(to_factory).collect();
        let own = acts_as.map_or(0, bit);
        let mut by_owners = FxHashMap::default();
        let mut units = vec![Unit::default(); rules.objects().len()];
        for unit in rules.of_kinds(&Kind::UNITS) {
            let owners = owners(rules, unit, mode);
            let mut able = factories
                .iter()
                .filter(|factory| factory.kind == unit.kind && factory.owners & owners != 0);
            let (factory, has_own_factory) =
                *by_owners.entry((unit.kind, owners)).or_insert_with(|| {
                    (
                        able.clone().next().map(|first| first.building.handle),
                        able.any(|factory| factory.owners & own != 0),
                    )
                });
            units[unit.handle.index()] = Unit {
                owners,
                build_limit: unit.int(keys::techno::BUILD_LIMIT),
                factory,
                has_own_factory,
            };
        }
        let units = units.into();
        Player {
            ai,
            country,
            acts_as,
            difficulty,
            tech_level,
            side: acts_as.and_then(|acted| rules.side_number(acted)),
            factories,
            units,
            globals_ignored_at: ai.ignores_global_triggers(),
        }
    }

    /// One player for each house of the scenario.
    pub fn all(ai: &'a Ai, difficulty: Difficulty) -> Vec<Player<'a>> {
        houses(&ai.game, &ai.rules, ai.scenario.mode)
            .into_iter()
            .map(|country| Player::new(ai, country, difficulty))
            .collect()
    }

    /// The first house on a trigger's side, on the hardest of its difficulties.
    pub fn first_for(ai: &'a Ai, trigger: &AiTrigger) -> Option<Player<'a>> {
        let difficulty = Difficulty::ALL.into_iter().rfind(|&level| trigger.is_for(level))?;
        Player::all(ai, difficulty).into_iter().find(|player| player.is_on_side(trigger.side))
    }

    /// The house that a team is most likely meant for: one that can build it, and among those its own.
    pub fn best_for<'p>(players: &'p [Player<'a>], team: &Team) -> Option<&'p Player<'a>> {
        players.iter().min_by_key(|player| {
            let members = player.ai.force_of(team).into_iter().flat_map(|force| force.members());
            let foreign = members
                .filter_map(|member| member.unit())
                .filter(|&unit| !player.may_own(&player.ai.rules[unit]));
            (
                foreign.count(),
                team.house.id().is_none_or(|id| !id.eq_ignore_ascii_case(&player.country.id)),
            )
        })
    }

    pub fn called(ai: &'a Ai, house: &str, difficulty: Difficulty) -> Result<Player<'a>, String> {
        let countries = || ai.rules.of_kind(Kind::Country).map(|country| &*country.id);
        match ai.rules.find(Kind::Country, house).or_else(|| ai.rules.country(house)) {
            Some(country) => Ok(Player::new(ai, country, difficulty)),
            None if !ai.rules.is_loaded() => {
                Err("There are no rules here, so nothing is known about houses.".into())
            }
            None => {
                let all = countries().take(12).collect::<Vec<_>>().join(", ");
                Err(format!(
                    "There is no house {house}.{} The houses are {all}.",
                    suggestion(house, countries())
                ))
            }
        }
    }

    /// A sentence if the open mission has no such house, so that whatever is said of it is hypothetical.
    pub fn absence(&self) -> Option<String> {
        let map =
            self.ai.game.layer(LayerId::Map).filter(|_| self.ai.scenario.mode == Mode::Campaign)?;
        (map.document.section("Houses").is_some() && !lists_house(&map.document, self.country))
            .then(|| format!("{} is not among the [Houses] of {}.", self.country.id, map.name))
    }

    pub fn at(&self, difficulty: Difficulty) -> Player<'a> {
        Player { difficulty, ..self.clone() }
    }

    pub fn may_own(&self, object: &Object) -> bool {
        self.acts_as.is_some_and(|country| {
            owners(&self.ai.rules, object, self.ai.scenario.mode) & bit(country) != 0
        })
    }

    /// Whether it is on this player's sidebar, prerequisites aside.
    pub fn can_build(&self, object: &Object) -> bool {
        (0..=self.tech_level.min(254)).contains(&object.int(keys::techno::TECH_LEVEL))
            && object.int(keys::techno::BUILD_LIMIT) != 0
            && self.may_own(object)
    }

    pub fn is_on_side(&self, side: i32) -> bool {
        side <= 0 || self.side == Some(side)
    }
}
