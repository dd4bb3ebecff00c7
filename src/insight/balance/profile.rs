//! A unit's figures in one scenario, as a player would meet them.

use enum_map::EnumMap;

use super::combat::can_aim;
use super::{Attack, BuildTime, Circumstances, HouseFactors, WeaponSlot};
use crate::engine::FRAMES_PER_SECOND;
use crate::engine::keys;
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};

/// What a unit or building costs, and what it does for that.
pub struct Profile<'a> {
    /// Its type.
    pub unit: &'a Object,
    /// What its first owner pays.
    pub price: i32,
    /// How long that owner waits.
    pub build_seconds: f64,
    /// `None` for an empty slot.
    pub weapons: EnumMap<WeaponSlot, Option<Armament<'a>>>,
}

/// One of a unit's weapons.
pub struct Armament<'a> {
    /// Its type.
    pub weapon: &'a Object,
    /// The error says in a few words why the formula does not cover it.
    pub attack: Result<Attack<'a>, &'static str>,
    projectile: Option<&'a Object>,
}

impl Armament<'_> {
    /// False if it heals, or cannot be aimed at the target.
    pub(super) fn may_hurt(&self, target: &Object) -> bool {
        self.weapon.int(keys::weapon::DAMAGE) >= 0
            && self.projectile.is_some_and(|projectile| can_aim(projectile, target))
    }
}

impl<'a> Profile<'a> {
    /// `mode` decides whether its owner's country counts.
    pub fn of(
        rules: &'a Rules,
        mode: Mode,
        unit: &'a Object,
        circumstances: Circumstances,
    ) -> Profile<'a> {
        let factors = HouseFactors::of_owner(rules, unit, mode);
        let build_time = BuildTime::of(rules, unit, factors, &circumstances);
        let weapons = EnumMap::from_fn(|slot: WeaponSlot| {
            let weapon = rules.follow(unit, slot.key())?;
            Some(Armament {
                weapon,
                projectile: rules.follow(weapon, keys::weapon::PROJECTILE),
                attack: Attack::new(rules, mode, unit, weapon, circumstances),
            })
        });
        Profile {
            unit,
            price: factors.price(unit),
            build_seconds: f64::from(build_time.real_frames) / FRAMES_PER_SECOND,
            weapons,
        }
    }

    /// `None` if the slot is empty, or the formula does not cover its weapon.
    pub fn attack(&self, slot: WeaponSlot) -> Option<&Attack<'a>> {
        self.weapons[slot].as_ref()?.attack.as_ref().ok()
    }

    /// Of the better of its two ordinary weapons. `None` if one that may hurt cannot be rated, since
    /// that may be the better one.
    pub fn damage_per_second(&self, armor: usize) -> Option<f64> {
        let ordinary = [WeaponSlot::Primary, WeaponSlot::Secondary];
        for armament in ordinary.iter().filter_map(|&slot| self.weapons[slot].as_ref()) {
            if armament.attack.is_err() && armament.weapon.int(keys::weapon::DAMAGE) >= 0 {
                return None;
            }
        }
        let attacks = ordinary.into_iter().filter_map(|slot| self.attack(slot));
        attacks.map(|attack| attack.per_second()[armor]).reduce(f64::max)
    }
}
