//! The countries that the computer can play, and what each may own.

use crate::engine::{Kind, keys};
use crate::format::ini::Document;
use crate::model::game::{Game, Mode};
use crate::model::rules::{Object, Rules};
use crate::model::scripting::countries_in_play;

/// Countries as the engine keeps them, one bit for each position. Later ones do not fit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(in crate::insight) struct CountrySet(u32);

impl CountrySet {
    const ALL: CountrySet = CountrySet(u32::MAX);

    pub(in crate::insight) fn only(country: &Object) -> CountrySet {
        CountrySet(1u32.checked_shl(country.position as u32).unwrap_or(0))
    }

    /// The countries that may own a type.
    pub(in crate::insight) fn owners_of(rules: &Rules, object: &Object, mode: Mode) -> CountrySet {
        if mode == Mode::Skirmish && object.flag(keys::techno::DOUBLE_OWNED) {
            return CountrySet::ALL;
        }
        let mut owners = CountrySet::default();
        for id in object.names(keys::techno::OWNER) {
            if let Some(country) = rules.find(Kind::Country, id) {
                owners.add(CountrySet::only(country));
            }
        }
        owners
    }

    pub(in crate::insight) fn add(&mut self, other: CountrySet) {
        self.0 |= other.0;
    }

    pub(in crate::insight) fn overlaps(self, other: CountrySet) -> bool {
        self.0 & other.0 != 0
    }
}

/// The open map, if it is played as a mission.
fn mission(game: &Game, mode: Mode) -> Option<&Document> {
    match mode {
        Mode::Campaign => game.map(),
        Mode::Skirmish => None,
    }
}

/// The country whose buildings and side a house has, unless it is passive. Only a mission can
/// make that another than its own.
pub(crate) fn acts_as<'a>(
    game: &Game,
    rules: &'a Rules,
    country: &'a Object,
    mode: Mode,
) -> Option<&'a Object> {
    if let Some(mission) = mission(game, mode)
        && let Some(text) = mission.value(&country.id, "ActsLike")
    {
        let named = match text.parse() {
            Ok(position) => rules.at(Kind::Country, position),
            Err(_) => rules.country(text),
        };
        if named.is_some() {
            return named;
        }
    }
    if is_passive(country) { None } else { Some(country) }
}

fn is_passive(country: &Object) -> bool {
    country.flag(keys::country::MULTIPLAY_PASSIVE)
}

/// The countries that the computer can play in this scenario: those that the mission has, or
/// else those that a lobby offers, or else all that are not passive.
pub fn houses<'a>(game: &Game, rules: &'a Rules, mode: Mode) -> Vec<&'a Object> {
    let mut active: Vec<&Object> = rules.of_kind(Kind::Country).collect();
    active.retain(|country| acts_as(game, rules, country, mode).is_some());

    if let Some(mission) = mission(game, mode) {
        let mut listed = active.clone();
        listed.retain(|country| {
            country.position < countries_in_play(mission) && !is_passive(country)
        });
        if !listed.is_empty() {
            return listed;
        }
    }
    let mut pickable = active.clone();
    pickable.retain(|country| country.flag(keys::country::MULTIPLAY));
    if pickable.is_empty() { active } else { pickable }
}
