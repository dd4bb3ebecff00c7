//! Which houses are in play.

use crate::engine::{Kind, keys, start_position_of_number};
use crate::format::ini::Document;
use crate::model::ai::{Ai, House, START_POSITIONS};
use crate::model::game::Mode;
use crate::model::rules::Object;
use crate::model::scripting::countries_in_play;

/// The countries that every skirmish has besides its players.
const ALWAYS_IN_SKIRMISH: [&str; 2] = ["Neutral", "Special"];

/// Whether a house takes part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// In every game on this map.
    Certain,
    /// It depends on what the players pick, or on a map that is not open.
    Possible,
    /// In none.
    Absent,
}

impl Ai {
    /// The open map with what the lobby merges into it, if it is played as a mission.
    pub fn mission(&self) -> Option<&Document> {
        match self.scenario.mode {
            Mode::Campaign if self.game.map().is_some() => Some(&self.rules.played_map()?.document),
            Mode::Campaign | Mode::Skirmish => None,
        }
    }

    /// The country that the human plays in the open mission.
    pub fn player(&self) -> Option<&Object> {
        self.rules.country(self.mission()?.value("Basic", "Player")?)
    }

    /// A mission puts the first countries in play, one for each row of its `[Houses]`.
    pub fn presence_of_country(&self, country: &Object) -> Presence {
        match self.scenario.mode {
            Mode::Campaign => match self.mission().map_or(0, countries_in_play) {
                0 => Presence::Possible,
                count if country.position < count => Presence::Certain,
                _ => Presence::Absent,
            },
            Mode::Skirmish
                if ALWAYS_IN_SKIRMISH.iter().any(|id| id.eq_ignore_ascii_case(&country.id)) =>
            {
                Presence::Certain
            }
            Mode::Skirmish if country.flag(keys::country::MULTIPLAY_PASSIVE) => Presence::Absent,
            Mode::Skirmish => Presence::Possible,
        }
    }

    /// Without rules, any name may be a country's.
    pub fn presence(&self, house: &House) -> Presence {
        match house {
            _ if !self.rules.is_loaded() => Presence::Possible,
            House::Start(_) if self.scenario.mode == Mode::Skirmish => Presence::Possible,
            House::Country(id) => {
                let country = self.rules.find(Kind::Country, id);
                country.map_or(Presence::Absent, |country| self.presence_of_country(country))
            }
            House::Start(_) | House::Nobody | House::Unknown(_) => Presence::Absent,
        }
    }

    /// The start position, from 0, that a waypoint is in a skirmish.
    pub fn start_position_at(&self, waypoint: i32) -> Option<i32> {
        let is_start =
            self.scenario.mode == Mode::Skirmish && (0..START_POSITIONS.into()).contains(&waypoint);
        if is_start { Some(waypoint) } else { None }
    }

    /// The house that a number in an event or an action stands for.
    pub fn house_at(&self, number: i32) -> House {
        if let Some(position) = start_position_of_number(number) {
            return House::Start(position);
        }
        let country = usize::try_from(number).ok().and_then(|at| self.rules.at(Kind::Country, at));
        country.map_or(House::Nobody, |country| House::Country(country.id.clone()))
    }
}
