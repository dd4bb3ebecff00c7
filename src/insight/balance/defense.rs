//! The ratings by which the computer picks base defenses.

use crate::engine::{Key, Kind, Value};
use crate::model::game::{LayerId, LayerSet};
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
    pub fn all(rules: &Rules, layers: LayerSet) -> Vec<Defense> {
        let Some(flag) = Key::find(Kind::Building, "IsBaseDefense") else { return Vec::new() };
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
        let value = |object: &Object, key| {
            object.value_after(object.key(key), LayerSet::through(layer)).into_owned()
        };
        let number = |object, key| {
            if let Value::Int(number) = value(object, key) { f64::from(number) } else { 0.0 }
        };
        let follow = |object, key, kind| {
            if let Value::Ref(Some(id)) = value(object, key) { rules.find(kind, &id) } else { None }
        };
        let is_flagged = value(&rules[self.building], "IsBaseDefense") == Value::Bool(true);
        let Some(weapon) =
            follow(&rules[self.building], "Primary", Kind::Weapon).filter(|_| is_flagged)
        else {
            return;
        };
        let (Some(projectile), Some(warhead)) = (
            follow(weapon, "Projectile", Kind::Projectile),
            follow(weapon, "Warhead", Kind::Warhead),
        ) else {
            self.fault.get_or_insert((DefenseFault::NoProjectileOrWarhead, layer, weapon.handle));
            return;
        };
        if number(weapon, "ROF") == 0.0 {
            self.fault.get_or_insert((DefenseFault::NoRateOfFire, layer, weapon.handle));
            return;
        }
        let Value::Floats(verses) = value(warhead, "Verses") else { return };
        let base = (number(weapon, "Damage") / (number(weapon, "ROF") * 0.025)).trunc();
        let cap = number(rules.global(Kind::Ai), "MaximumBaseDefenseValue");
        for (rating, (key, armor)) in self.ratings.iter_mut().zip([("AA", 3), ("AG", 3), ("AG", 0)])
        {
            if value(projectile, key) == Value::Bool(true) {
                *rating = (base * f64::from(verses[armor])).min(cap) as i32;
            }
        }
    }

    pub fn is_never_chosen(&self) -> bool {
        self.ratings == [0; 3]
    }
}
