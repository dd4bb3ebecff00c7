//! The ratings by which the computer picks base defenses.

use crate::engine::{Kind, KnownKey, Value, keys};
use crate::model::game::{LayerId, LayerList, LayerSet};
use crate::model::rules::{Object, ObjectId, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefenseFault {
    NoProjectileOrWarhead,
    NoRateOfFire,
}

pub struct Defense {
    pub building: ObjectId,
    /// Anti-air, anti-armor and anti-infantry.
    pub ratings: [i32; 3],
    /// The computation is unguarded, and runs after every layer.
    pub fault: Option<(DefenseFault, LayerId, ObjectId)>,
}

impl Defense {
    /// Every building that some layer flags as a base defense.
    pub fn all(rules: &Rules, layers: &LayerList) -> Vec<Defense> {
        let engine = rules.engine();
        let Some(flag) = engine.key(Kind::Building, keys::building::IS_BASE_DEFENSE.name()) else {
            return Vec::new();
        };
        let was_flagged = |building: &&Object| {
            building
                .log()
                .iter()
                .any(|setting| setting.key == flag && setting.value == Value::Bool(true))
        };
        let rate = |building: &Object| {
            let mut defense = Defense { building: building.handle, ratings: [0; 3], fault: None };
            for layer in layers.iter() {
                defense.rate_after(rules, layer);
            }
            defense
        };
        rules.of_kind(Kind::Building).filter(was_flagged).map(rate).collect()
    }

    /// Ratings are overwritten where they apply and never cleared.
    fn rate_after(&mut self, rules: &Rules, layer: LayerId) {
        let value = |object: &Object, key: KnownKey| {
            object.value_of_after(key, LayerSet::through(layer)).into_owned()
        };
        let number = |object, key| {
            if let Value::Int(number) = value(object, key) { f64::from(number) } else { 0.0 }
        };
        let follow = |object, key, kind| {
            if let Value::Ref(Some(id)) = value(object, key) { rules.find(kind, &id) } else { None }
        };
        let is_flagged = value(&rules[self.building], keys::building::IS_BASE_DEFENSE.untyped)
            == Value::Bool(true);
        let Some(weapon) =
            follow(&rules[self.building], keys::techno::PRIMARY.untyped, Kind::Weapon)
                .filter(|_| is_flagged)
        else {
            return;
        };
        let (Some(projectile), Some(warhead)) = (
            follow(weapon, keys::weapon::PROJECTILE.untyped, Kind::Projectile),
            follow(weapon, keys::weapon::WARHEAD.untyped, Kind::Warhead),
        ) else {
            self.fault.get_or_insert((DefenseFault::NoProjectileOrWarhead, layer, weapon.handle));
            return;
        };
        if number(weapon, keys::weapon::ROF.untyped) == 0.0 {
            self.fault.get_or_insert((DefenseFault::NoRateOfFire, layer, weapon.handle));
            return;
        }
        let Value::Floats(verses) = value(warhead, keys::warhead::VERSES.untyped) else { return };
        let base = (number(weapon, keys::weapon::DAMAGE.untyped)
            / (number(weapon, keys::weapon::ROF.untyped) * 0.025))
            .trunc();
        let cap = number(rules.global(Kind::Ai), keys::ai::MAXIMUM_BASE_DEFENSE_VALUE.untyped);
        for (rating, (key, armor)) in self.ratings.iter_mut().zip([
            (keys::projectile::AA.untyped, 3),
            (keys::projectile::AG.untyped, 3),
            (keys::projectile::AG.untyped, 0),
        ]) {
            if value(projectile, key) == Value::Bool(true) {
                *rating = (base * f64::from(verses[armor])).min(cap) as i32;
            }
        }
    }

    pub fn is_never_chosen(&self) -> bool {
        self.ratings == [0; 3]
    }
}
