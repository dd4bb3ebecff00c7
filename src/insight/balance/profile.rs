//! A unit's figures in one scenario, as a player would meet them.

use super::{Attack, Circumstances, FRAMES_PER_SECOND, HouseFactors, WEAPON_KEYS, build_frames};
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};

pub struct Profile<'a> {
    pub unit: &'a Object,
    pub price: i32,
    pub build_seconds: f64,
    /// By [`WEAPON_KEYS`]: the weapon, and its attack or why the formula does not cover it.
    pub weapons: [Option<(&'a Object, Result<Attack<'a>, &'static str>)>; 3],
}

impl<'a> Profile<'a> {
    pub fn of(
        rules: &'a Rules,
        mode: Mode,
        unit: &'a Object,
        circumstances: Circumstances,
    ) -> Profile<'a> {
        let factors = HouseFactors::of_owner(rules, unit, mode);
        Profile {
            unit,
            price: factors.price(unit),
            build_seconds: f64::from(build_frames(rules, unit, factors, &circumstances).1)
                / FRAMES_PER_SECOND,
            weapons: WEAPON_KEYS.map(|key| {
                rules
                    .follow(unit, key)
                    .map(|weapon| (weapon, Attack::new(rules, mode, unit, weapon, circumstances)))
            }),
        }
    }

    /// Of the better of its two ordinary weapons, if the formula covers either.
    pub fn damage_per_second(&self, armor: usize) -> Option<f64> {
        self.weapons[..2]
            .iter()
            .flatten()
            .filter_map(|(_, attack)| Some(attack.as_ref().ok()?.per_second()[armor]))
            .reduce(f64::max)
    }
}
