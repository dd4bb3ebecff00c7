//! A computer player: its country, its difficulty, and what it can build.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Obstacle;
use super::houses::{CountrySet, acts_as, houses};
use crate::engine::{Difficulty, Kind, keys, suggestion};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiTrigger, House, Member, Team};
use crate::model::game::Mode;
use crate::model::rules::{Object, ObjectId, Rules};

/// A type without a `TechLevel` has one more than this, which no house reaches.
const HIGHEST_BUILDABLE_LEVEL: i32 = 254;
const FIRST_MISSION: i32 = 1;
/// The message about an unknown house names this many others.
const NAMED_HOUSES: usize = 12;

/// A building that produces units.
#[derive(Clone, Copy)]
pub(super) struct Factory<'a> {
    pub building: &'a Object,
    pub produces: Kind,
    /// It produces a unit that any of these may own.
    pub owners: CountrySet,
}

impl<'a> Factory<'a> {
    fn of(rules: &Rules, building: &'a Object, mode: Mode) -> Option<Factory<'a>> {
        let produces = match building.word(keys::building::FACTORY) {
            "InfantryType" => Kind::Infantry,
            "UnitType" => Kind::Vehicle,
            "AircraftType" => Kind::Aircraft,
            _ => return None,
        };
        Some(Factory { building, produces, owners: CountrySet::owners_of(rules, building, mode) })
    }
}

/// Where units of one kind and one set of owners come from.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    /// One that could produce them, whoever has it.
    pub factory: Option<ObjectId>,
    /// Whether the house's own country has such a factory.
    pub has_own_factory: bool,
}

impl Supply {
    fn of(factories: &[Factory<'_>], kind: Kind, owners: CountrySet, own: CountrySet) -> Supply {
        let mut able = factories
            .iter()
            .filter(|factory| factory.produces == kind && factory.owners.overlaps(owners));
        Supply {
            factory: able.clone().next().map(|first| first.building.handle),
            has_own_factory: able.any(|factory| factory.owners.overlaps(own)),
        }
    }
}

/// What the rules say about building a unit, looked up once for all AI triggers.
#[derive(Clone, Copy, Default)]
pub(super) struct BuildTerms {
    pub owners: CountrySet,
    /// How many may be alive. The sign of `BuildLimit` makes no difference to a team.
    pub limit: i32,
    pub supply: Supply,
    /// No factory makes a type with `TechLevel=-1`, whatever the house's level.
    pub is_never_produced: bool,
}

/// One house on one difficulty. It is cheap to clone.
#[derive(Clone)]
pub struct Player<'a> {
    /// The load that it plays by.
    pub ai: &'a Ai,
    /// The house's own country.
    pub country: &'a Object,
    /// Which AI triggers and limits count for it.
    pub difficulty: Difficulty,
    /// The lobby's default, or what the mission gives the house.
    pub(super) tech_level: i32,
    /// Whether that is only the least that it can be, since it is the mission's number.
    pub(super) may_have_higher_level: bool,
    /// What keeps it from using any AI trigger, for now or for good.
    pub(super) switch: Option<Obstacle>,
    /// The country whose types it may own. There is none for a passive house.
    own_country: CountrySet,
    /// Counted from 1, as in an AI trigger.
    pub(super) side: Option<i32>,
    /// Of every country.
    pub(super) factories: Arc<[Factory<'a>]>,
    /// By object; only those of units mean anything.
    build_terms: Arc<[BuildTerms]>,
    pub(super) ignores_global_triggers: bool,
}

impl<'a> Player<'a> {
    /// This looks at every unit, so for another difficulty use [`Self::at`].
    pub fn new(ai: &'a Ai, country: &'a Object, difficulty: Difficulty) -> Player<'a> {
        let rules = &*ai.rules;
        let mode = ai.scenario.mode;
        let acts_as = acts_as(&ai.game, rules, country, mode);
        let own_country = acts_as.map(CountrySet::only).unwrap_or_default();
        let buildings = rules.of_kind(Kind::Building);
        let factories: Arc<[Factory<'a>]> =
            buildings.filter_map(|building| Factory::of(rules, building, mode)).collect();
        let tech_level = starting_tech_level(ai, country);
        let player = Player {
            ai,
            country,
            difficulty,
            tech_level: tech_level.unwrap_or(FIRST_MISSION),
            may_have_higher_level: tech_level.is_none(),
            switch: None,
            own_country,
            side: acts_as.and_then(|acted| rules.side_number(acted)),
            build_terms: all_build_terms(ai, &factories, own_country).into(),
            factories,
            ignores_global_triggers: ai.ignores_global_triggers().is_some(),
        };
        player.at(difficulty)
    }

    /// As [`Self::all`], with the passive houses for which the open map raises a team.
    pub fn all_with_teams(ai: &'a Ai, difficulty: Difficulty) -> Vec<Player<'a>> {
        let mut players = Player::all(ai, difficulty);
        for (_, step) in ai.logic().actions() {
            if let Some(team) = step.raised_team()
                && let House::Country(id) = &ai[team].house
                && players.iter().all(|player| player.country.id != *id)
                && let Some(country) = ai.rules.find(Kind::Country, id)
            {
                players.push(Player::new(ai, country, difficulty));
            }
        }
        players
    }

    /// The house to look at first: in a mission one that uses AI triggers, or else any but the
    /// human's.
    pub fn most_telling(ai: &'a Ai, difficulty: Difficulty) -> Option<Player<'a>> {
        let human = ai.player().map(|country| country.handle);
        Player::all(ai, difficulty).into_iter().min_by_key(|player| {
            (player.switch.is_some_and(Obstacle::is_final), Some(player.country.handle) == human)
        })
    }

    /// One player for each house of the scenario.
    pub fn all(ai: &'a Ai, difficulty: Difficulty) -> Vec<Player<'a>> {
        let houses = houses(&ai.game, &ai.rules, ai.scenario.mode);
        houses.into_iter().map(|country| Player::new(ai, country, difficulty)).collect()
    }

    /// The first house on an AI trigger's side, on the hardest of its difficulties.
    pub fn first_for(ai: &'a Ai, trigger: &AiTrigger) -> Option<Player<'a>> {
        let difficulty = Difficulty::ALL.into_iter().rfind(|&level| trigger.is_for(level))?;
        Player::all(ai, difficulty).into_iter().find(|player| player.is_on_side(trigger.side))
    }

    /// The house that a team is most likely meant for: one that can build it, and among those
    /// its own.
    pub(in crate::insight) fn best_for<'p>(
        players: &'p [Player<'a>],
        team: &Team,
    ) -> Option<&'p Player<'a>> {
        let house = team.house.id();
        players.iter().min_by_key(|player| {
            let rules = &player.ai.rules;
            let foreign_units =
                player.units_in(team).filter(|&unit| !player.may_own(&rules[unit])).count();
            let is_its_house =
                house.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(&player.country.id));
            // A map raises a team for its House, whoever could build the units.
            (!is_its_house && team.head.created.layer.is_map(), foreign_units, !is_its_house)
        })
    }

    /// The house with this ID or name. The error is a message for the user.
    pub fn called(ai: &'a Ai, house: &str, difficulty: Difficulty) -> Result<Player<'a>, String> {
        let rules = &ai.rules;
        if let Some(country) = rules.find(Kind::Country, house).or_else(|| rules.country(house)) {
            return Ok(Player::new(ai, country, difficulty));
        }
        if !rules.is_loaded() {
            return Err("There are no rules here, so nothing is known about houses.".into());
        }
        let ids = rules.of_kind(Kind::Country).map(|country| &*country.id);
        let named = ids.clone().take(NAMED_HOUSES).collect::<Vec<_>>().join(", ");
        let suggestion = suggestion(house, ids);
        Err(format!("There is no house {house}.{suggestion} The houses are {named}."))
    }

    /// The same house on another difficulty.
    pub fn at(&self, difficulty: Difficulty) -> Player<'a> {
        let mut player = Player { difficulty, ..self.clone() };
        player.switch = player.switch_obstacle();
        player
    }

    /// Whether the country that it acts as is among a type's owners.
    pub(in crate::insight) fn may_own(&self, object: &Object) -> bool {
        let owners = CountrySet::owners_of(&self.ai.rules, object, self.ai.scenario.mode);
        owners.overlaps(self.own_country)
    }

    /// Whether a type is on this player's sidebar, prerequisites aside.
    pub(in crate::insight) fn can_build(&self, object: &Object) -> bool {
        let highest = self.tech_level.min(HIGHEST_BUILDABLE_LEVEL);
        (0..=highest).contains(&object.int(keys::techno::TECH_LEVEL))
            && object.int(keys::techno::BUILD_LIMIT) != 0
            && self.may_own(object)
    }

    /// `side` is as in an AI trigger: counted from 1, with 0 for every side.
    pub(in crate::insight) fn is_on_side(&self, side: i32) -> bool {
        side <= 0 || self.side == Some(side)
    }

    /// Whether an AI trigger is for this side and difficulty.
    pub(super) fn is_meant_by(&self, trigger: &AiTrigger) -> bool {
        trigger.is_for(self.difficulty) && self.is_on_side(trigger.side)
    }

    pub(super) fn build_terms(&self, unit: ObjectId) -> BuildTerms {
        self.build_terms[unit.index()]
    }

    /// There are none for a team without a task force.
    pub(super) fn members_of(&self, team: &Team) -> impl Iterator<Item = &'a Member> + use<'a> {
        self.ai.force_of(team).into_iter().flat_map(|force| force.members())
    }

    /// The type of each member.
    pub(super) fn units_in(&self, team: &Team) -> impl Iterator<Item = ObjectId> + use<'a> {
        self.members_of(team).filter_map(Member::unit)
    }
}

/// `None` where a mission leaves it to its own number in the campaign.
fn starting_tech_level(ai: &Ai, country: &Object) -> Option<i32> {
    match (ai.scenario.mode, ai.mission()) {
        (Mode::Skirmish, _) => Some(
            ai.rules.global(Kind::MultiplayerDefaults).int(keys::multiplayer_defaults::TECH_LEVEL),
        ),
        (Mode::Campaign, Some(mission)) => value::integer(mission.value(&country.id, "TechLevel")?),
        (Mode::Campaign, None) => Some(i32::MAX),
    }
}

fn all_build_terms(ai: &Ai, factories: &[Factory<'_>], own: CountrySet) -> Vec<BuildTerms> {
    let mut terms = vec![BuildTerms::default(); ai.rules.objects().len()];
    // Thousands of units have only a few sets of owners between them.
    let mut supplies = FxHashMap::default();
    for unit in ai.rules.of_kinds(&Kind::UNITS) {
        let owners = CountrySet::owners_of(&ai.rules, unit, ai.scenario.mode);
        let supply = *supplies
            .entry((unit.kind, owners))
            .or_insert_with(|| Supply::of(factories, unit.kind, owners, own));
        let limit = unit.int(keys::techno::BUILD_LIMIT).saturating_abs();
        let is_never_produced = unit.int(keys::techno::TECH_LEVEL) == -1;
        terms[unit.handle.index()] = BuildTerms { owners, limit, supply, is_never_produced };
    }
    terms
}
