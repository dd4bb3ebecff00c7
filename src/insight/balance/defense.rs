//! The ratings by which the computer picks base defenses.

use super::{HEAVY_ARMOR, NO_ARMOR};
use crate::engine::{Kind, TypedKey, Value, holds, keys};
use crate::model::game::{LayerId, LayerList, LayerSet};
use crate::model::rules::{Object, ObjectId, Rules};

/// A rating is the damage divided by this much of the weapon's `ROF`.
const RATE_OF_FIRE_WEIGHT: f64 = 0.025;

/// A building that the computer may build to defend its base.
pub struct Defense {
    /// Its type.
    pub building: ObjectId,
    /// As they stand after the last layer.
    pub ratings: DefenseRatings,
    /// The first crash in rating it. The game does that after every layer, and unguarded.
    pub fault: Option<DefenseFault>,
}

/// How good the computer takes a defense to be against each kind of attacker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DefenseRatings {
    /// Against aircraft.
    pub air: i32,
    /// Against vehicles.
    pub armor: i32,
    /// Against infantry.
    pub infantry: i32,
}

/// A crash in rating a defense.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefenseFault {
    /// What is wrong with the weapon.
    pub flaw: WeaponFlaw,
    /// The one after which it happens.
    pub layer: LayerId,
    /// The building's `Primary` at that point.
    pub weapon: ObjectId,
}

/// What the rating cannot do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeaponFlaw {
    /// It looks into both.
    NoProjectileOrWarhead,
    /// It divides by `ROF`.
    NoRateOfFire,
}

impl Defense {
    /// Every building that some layer flags as a base defense, rated after each of `layers`.
    pub fn all(rules: &Rules, layers: &LayerList) -> Vec<Defense> {
        let flag_name = keys::building::IS_BASE_DEFENSE.name();
        let Some(flag) = rules.engine().key(Kind::Building, flag_name) else { return Vec::new() };
        let mut passes: Vec<LayerId> = layers.iter().collect();
        passes.dedup_by_key(|layer| layer.pass());
        let mut all = Vec::new();
        for building in rules.of_kind(Kind::Building) {
            let mut log = building.log().iter();
            if !log.any(|setting| setting.key == flag && setting.value == Value::Bool(true)) {
                continue;
            }
            let ratings = DefenseRatings::default();
            let mut defense = Defense { building: building.handle, ratings, fault: None };
            for &layer in &passes {
                if let Err(fault) = defense.rate_after(rules, layer) {
                    defense.fault.get_or_insert(fault);
                }
            }
            all.push(defense);
        }
        all
    }

    /// Ratings are overwritten where they apply and never cleared.
    fn rate_after(&mut self, rules: &Rules, layer: LayerId) -> Result<(), DefenseFault> {
        let so_far = RulesSoFar { rules, layers: LayerSet::through(layer) };
        let building = &rules[self.building];
        if !so_far.flag(building, keys::building::IS_BASE_DEFENSE) {
            return Ok(());
        }
        let Some(weapon) = so_far.follow(building, keys::techno::PRIMARY, Kind::Weapon) else {
            return Ok(());
        };

        let fault = |flaw| DefenseFault { flaw, layer, weapon: weapon.handle };
        let incomplete = fault(WeaponFlaw::NoProjectileOrWarhead);
        let projectile =
            so_far.follow(weapon, keys::weapon::PROJECTILE, Kind::Projectile).ok_or(incomplete)?;
        let warhead =
            so_far.follow(weapon, keys::weapon::WARHEAD, Kind::Warhead).ok_or(incomplete)?;
        let rate_of_fire = so_far.int(weapon, keys::weapon::ROF);
        if rate_of_fire == 0 {
            return Err(fault(WeaponFlaw::NoRateOfFire));
        }

        let verses = warhead.value_of_after(keys::warhead::VERSES, so_far.layers);
        let Value::Floats(verses) = &*verses else { return Ok(()) };
        let damage = f64::from(so_far.int(weapon, keys::weapon::DAMAGE));
        let strength = (damage / (f64::from(rate_of_fire) * RATE_OF_FIRE_WEIGHT)).trunc();
        let cap = so_far.int(rules.global(Kind::Ai), keys::ai::MAXIMUM_BASE_DEFENSE_VALUE);
        let against =
            |armor: usize| (strength * f64::from(verses[armor])).min(f64::from(cap)) as i32;
        if so_far.flag(projectile, keys::projectile::AA) {
            self.ratings.air = against(HEAVY_ARMOR);
        }
        if so_far.flag(projectile, keys::projectile::AG) {
            self.ratings.armor = against(HEAVY_ARMOR);
            self.ratings.infantry = against(NO_ARMOR);
        }
        Ok(())
    }

    /// Whether all its ratings are 0.
    pub fn is_never_chosen(&self) -> bool {
        self.ratings == DefenseRatings::default()
    }
}

/// The values that the rules have when only some of their layers have been read.
struct RulesSoFar<'a> {
    rules: &'a Rules,
    layers: LayerSet,
}

impl<'a> RulesSoFar<'a> {
    fn flag(&self, object: &Object, key: TypedKey<holds::Flag>) -> bool {
        *object.value_of_after(key, self.layers) == Value::Bool(true)
    }

    fn int(&self, object: &Object, key: TypedKey<holds::Int>) -> i32 {
        match *object.value_of_after(key, self.layers) {
            Value::Int(number) => number,
            _ => 0,
        }
    }

    fn follow(
        &self,
        object: &Object,
        key: TypedKey<holds::Reference>,
        kind: Kind,
    ) -> Option<&'a Object> {
        match &*object.value_of_after(key, self.layers) {
            Value::Ref(Some(id)) => self.rules.find(kind, id),
            _ => None,
        }
    }
}
