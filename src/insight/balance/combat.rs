//! Damage per shot and per second, and the time that a kill takes.

use super::{FRAMES_PER_SECOND, HouseFactors};
use crate::engine::{ARMORS, Kind, TypedKey, Value, holds, keys};
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};

pub const WEAPON_KEYS: [TypedKey<holds::Reference>; 3] =
    [keys::techno::PRIMARY, keys::techno::SECONDARY, keys::techno::ELITE];
/// No blast reaches this far, whatever its `Spread`.
const BLAST_REACH: i32 = 384;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, strum::Display, strum::EnumIter,
)]
pub enum Rank {
    #[default]
    Rookie,
    Veteran,
    Elite,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circumstances {
    pub rank: Rank,
    pub target_rank: Rank,
    pub target_is_prone: bool,
    /// Leptons between the hit and the target.
    pub miss: i32,
    /// The builder's output divided by its drain.
    pub power: f64,
    pub factories: i32,
}

impl Default for Circumstances {
    fn default() -> Self {
        Circumstances {
            rank: Rank::Rookie,
            target_rank: Rank::Rookie,
            target_is_prone: false,
            miss: 0,
            power: 1.0,
            factories: 1,
        }
    }
}

/// 1, or 1 plus a `[General]` bonus if the object has the ability at this rank.
fn bonus(
    rules: &Rules,
    object: &Object,
    rank: Rank,
    ability: &str,
    key: TypedKey<holds::Float>,
) -> f64 {
    let has = |list| object.names(list).iter().any(|name| &**name == ability);
    let is_able = rank >= Rank::Veteran && has(keys::techno::VETERAN_ABILITIES)
        || rank == Rank::Elite && has(keys::techno::ELITE_ABILITIES);
    if is_able { 1.0 + rules.global(Kind::General).float(key) } else { 1.0 }
}

/// Even 0% does one point of damage, and single precision shows: 70% of 100 is 69.
pub fn damage_after_armor(
    rules: &Rules,
    damage: i32,
    warhead: &Object,
    armor: usize,
    miss: i32,
) -> i32 {
    if damage <= 0 || miss >= BLAST_REACH {
        return 0;
    }
    let limits = rules.global(Kind::CombatDamage);
    let armored =
        Some((f64::from(damage) * f64::from(warhead.floats(keys::warhead::VERSES)[armor])) as i32)
            .filter(|&damage| damage != 0)
            .unwrap_or(1);
    let step_length = Some(warhead.int(keys::warhead::SPREAD).saturating_mul(3))
        .filter(|&length| length != 0)
        .unwrap_or(2);
    let steps = (miss / step_length).clamp(0, 16);
    let spread = armored / steps.max(1);
    (if steps < 4 { spread.max(limits.int(keys::combat_damage::MIN_DAMAGE)) } else { spread })
        .min(limits.int(keys::combat_damage::MAX_DAMAGE))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kill {
    pub damage: i32,
    pub shots: i32,
    /// From the first shot to the last.
    pub seconds: f64,
}

/// One weapon in one unit's hands.
pub struct Attack<'a> {
    rules: &'a Rules,
    mode: Mode,
    circumstances: Circumstances,
    pub weapon: &'a Object,
    warhead: &'a Object,
    projectile: &'a Object,
    damage: i32,
    reload: f64,
}

impl<'a> Attack<'a> {
    /// The error labels a weapon that the formula does not cover.
    pub fn new(
        rules: &'a Rules,
        mode: Mode,
        unit: &Object,
        weapon: &'a Object,
        circumstances: Circumstances,
    ) -> Result<Self, &'static str> {
        let (Some(warhead), Some(projectile)) = (
            rules.follow(weapon, keys::weapon::WARHEAD),
            rules.follow(weapon, keys::weapon::PROJECTILE),
        ) else {
            return Err("has no warhead or no projectile");
        };
        let exceptions = [
            (weapon.flag(keys::weapon::IS_SONIC), "a sonic wave"),
            (
                weapon.flag(keys::weapon::USE_FIRE_PARTICLES)
                    || weapon.flag(keys::weapon::USE_SPARK_PARTICLES),
                "hurts through particles",
            ),
            (weapon.flag(keys::weapon::IS_RAILGUN), "a railgun"),
            (weapon.int(keys::weapon::AMBIENT_DAMAGE) != 0, "does ambient damage"),
            (
                projectile.flag(keys::projectile::SPLITS)
                    || projectile.flag(keys::projectile::AIRBURST)
                    || projectile.int(keys::projectile::CLUSTER) > 1,
                "splits into several shots",
            ),
            (warhead.flag(keys::warhead::EM_EFFECT), "an EM pulse"),
            (warhead.flag(keys::warhead::WEBBY), "a web"),
            (warhead.float(keys::warhead::LIMPET_FACTOR) != 0.0, "a limpet"),
            (weapon.int(keys::weapon::DAMAGE) < 0, "heals"),
            (unit.int(keys::techno::AMMO) > 0, "has limited ammunition"),
        ];
        if let Some((_, label)) = exceptions.into_iter().find(|(applies, _)| *applies) {
            return Err(label);
        }
        let factors = HouseFactors::of_owner(rules, unit, mode);
        let rank = circumstances.rank;
        let damage = (f64::from(weapon.int(keys::weapon::DAMAGE)) * factors.firepower).trunc()
            * bonus(rules, unit, rank, "FIREPOWER", keys::general::VETERAN_COMBAT);
        // The wait after a volley has 0 to 2 random frames added.
        let reload = ((f64::from(weapon.int(keys::weapon::ROF)) * factors.reload).trunc() + 1.0)
            / bonus(rules, unit, rank, "ROF", keys::general::VETERAN_ROF);
        Ok(Attack {
            rules,
            mode,
            circumstances,
            weapon,
            warhead,
            projectile,
            damage: damage as i32,
            reload,
        })
    }

    /// Mean frames from a volley's first shot to its n-th. An unset gap is 3 to 5 frames.
    fn frames_to_shot(&self, shot: i32) -> f64 {
        let gap = |key| {
            if let Value::Int(frames @ 0..) = *self.weapon.value_of(key) {
                f64::from(frames)
            } else {
                4.0
            }
        };
        let named = [
            keys::weapon::BURST_DELAY_0,
            keys::weapon::BURST_DELAY_1,
            keys::weapon::BURST_DELAY_2,
            keys::weapon::BURST_DELAY_3,
        ]
        .into_iter()
        .take(shot.max(1) as usize - 1);
        named.map(gap).sum::<f64>() + 4.0 * f64::from((shot - 5).max(0))
    }

    pub fn cycle_frames(&self) -> f64 {
        (self.reload + self.frames_to_shot(self.weapon.int(keys::weapon::BURST))).max(1.0)
    }

    /// Against each armor, in the order of [`ARMORS`].
    pub fn per_shot(&self) -> [i32; 5] {
        std::array::from_fn(|armor| {
            damage_after_armor(
                self.rules,
                self.damage,
                self.warhead,
                armor,
                self.circumstances.miss,
            )
        })
    }

    pub fn per_second(&self) -> [f64; 5] {
        self.per_shot().map(|damage| {
            FRAMES_PER_SECOND * f64::from(self.weapon.int(keys::weapon::BURST)) * f64::from(damage)
                / self.cycle_frames()
        })
    }

    pub fn kill(&self, target: &Object) -> Result<Kill, &'static str> {
        if !self.projectile.flag(if target.kind == Kind::Aircraft {
            keys::projectile::AA
        } else {
            keys::projectile::AG
        }) {
            return Err("cannot aim at it");
        }
        let is_prone = self.circumstances.target_is_prone && target.kind == Kind::Infantry;
        let mut damage = (f64::from(self.damage)
            * if is_prone { self.warhead.float(keys::warhead::PRONE_DAMAGE) } else { 1.0 })
        .trunc();
        damage = (damage / HouseFactors::of_owner(self.rules, target, self.mode).armor).trunc();
        damage /= bonus(
            self.rules,
            target,
            self.circumstances.target_rank,
            "STRONGER",
            keys::general::VETERAN_ARMOR,
        );
        let armor =
            ARMORS.iter().position(|&armor| armor == target.word(keys::object::ARMOR)).unwrap_or(0);
        let damage = damage_after_armor(
            self.rules,
            (damage as i32).max(self.damage.min(1)),
            self.warhead,
            armor,
            self.circumstances.miss,
        );
        if damage <= 0 || target.flag(keys::object::IMMUNE) {
            return Err("does it no damage");
        }
        let shots = (target.int(keys::techno::STRENGTH).max(1) - 1) / damage + 1;
        let burst = self.weapon.int(keys::weapon::BURST);
        let frames = f64::from((shots - 1) / burst) * self.cycle_frames()
            + self.frames_to_shot((shots - 1) % burst + 1);
        Ok(Kill { damage, shots, seconds: frames / FRAMES_PER_SECOND })
    }
}
