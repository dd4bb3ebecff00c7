//! What a field can be set to.

use std::ops::RangeInclusive;

use super::preview::{Player, houses};
use crate::engine::{Argument, Difficulty, Engine, Kind, ValueType};
use crate::model::ai::{Ai, House, start_position};
use crate::model::analysis::Analysis;
use crate::model::rules::Object;

/// Whether the player decides on Firestorm: it is installed, and no campaign map decides.
pub fn can_choose_firestorm(analysis: &Analysis) -> bool {
    let game = &analysis.game;
    game.has_firestorm() && game.firestorm_set_by_map(analysis.scenario.mode).is_none()
}

/// The countries that the computer can play in this scenario, in the rules' order.
pub fn playable_countries(ai: &Ai) -> impl Iterator<Item = &Object> {
    let houses = houses(&ai.game, &ai.rules, ai.scenario.mode);
    let countries = ai.rules.of_kind(Kind::Country);
    countries.filter(move |country| houses.iter().any(|house| house.handle == country.handle))
}

/// What a team's `House` can be besides a country: each start position that the engine knows.
pub fn start_houses() -> impl Iterator<Item = House> {
    let is_known = |house: &House| house.id().and_then(|id| start_position(&id)).is_some();
    (0..u8::MAX).map(House::Start).take_while(is_known)
}

/// The sides that an AI trigger can be for. They count from 1, since 0 means any.
pub fn side_numbers(ai: &Ai) -> RangeInclusive<i32> {
    1..=ai.rules.of_kind(Kind::Side).len() as i32
}

/// What an attack can aim at: every quarry but the first, which is "nothing".
pub fn attack_quarries(ai: &Ai) -> impl Iterator<Item = i32> {
    ai.argument_choices(Argument::Quarry).into_iter().skip(1)
}

/// The units that the computer can build as one country, or as any if none is given.
pub fn buildable_units<'a>(ai: &'a Ai, country: Option<&str>) -> Vec<&'a Object> {
    let mut players = Player::all(ai, Difficulty::Hard);
    if let Some(country) = country {
        players.retain(|player| &*player.country.id == country);
    }
    let units = ai.rules.of_kinds(&Kind::UNITS);
    units.filter(|unit| players.iter().any(|player| player.can_build(unit))).collect()
}

/// The units and buildings that some playable country may own.
pub fn ownable_types(ai: &Ai) -> Vec<&Object> {
    let players = Player::all(ai, Difficulty::Hard);
    let types = ai.rules.of_kinds(&Kind::TECHNOS);
    types.filter(|object| players.iter().any(|player| player.may_own(object))).collect()
}

/// The fixed words that a list takes, besides the IDs of types.
pub fn list_words(engine: &Engine, list: &ValueType) -> Vec<&'static str> {
    match list {
        ValueType::Words(words) => words.choices.to_vec(),
        ValueType::Prerequisites => {
            engine.quirks.prerequisite_groups.iter().map(|group| group.word).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_can_belong_to_each_of_the_eight_start_positions() {
        let ids: Vec<String> = start_houses().filter_map(|house| house.id()).collect();
        assert_eq!(ids.len(), 8);
        assert_eq!(ids[0], "Spawn1");
        assert_eq!(ids[7], "Spawn8");
    }
}
