//! Damage per shot and per second, and the time that a kill takes.

use super::{HouseFactors, NO_ARMOR};
use crate::engine::LEPTONS_PER_CELL;
use crate::engine::{ARMORS, FRAMES_PER_SECOND, Kind, TypedKey, Value, holds, keys};
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};
use crate::model::wording::plural;

/// No blast reaches this many leptons, whatever its `Spread`.
const BLAST_REACH: i32 = 384;
/// A blast weakens in steps. One is this many leptons long for each point of `Spread`.
const STEP_PER_SPREAD: i32 = 3;
/// The length of a step if `Spread` is 0.
const STEP_WITHOUT_SPREAD: i32 = 2;
/// It gets no weaker after this many steps.
const MOST_STEPS: i32 = 16;
/// From this many steps on, `MinDamage` does not hold.
const STEPS_BEYOND_MINIMUM: i32 = 4;

/// The frames between the first shots of a volley.
const BURST_DELAYS: [TypedKey<holds::Int>; 4] = [
    keys::weapon::BURST_DELAY_0,
    keys::weapon::BURST_DELAY_1,
    keys::weapon::BURST_DELAY_2,
    keys::weapon::BURST_DELAY_3,
];
/// A delay that is not set is 3 to 5 frames.
const MEAN_BURST_DELAY: f64 = 4.0;
/// The wait after a volley has one of these added, each as often as the others.
const EXTRA_RELOAD_FRAMES: [f64; 3] = [0.0, 1.0, 2.0];

/// Where a unit or building can have a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::EnumIter)]
pub enum WeaponSlot {
    /// Its main weapon.
    Primary,
    /// Its other one.
    Secondary,
    /// What takes the place of its main weapon at the highest rank.
    Elite,
}

impl WeaponSlot {
    /// The key that names the weapon.
    pub fn key(self) -> TypedKey<holds::Reference> {
        match self {
            WeaponSlot::Primary => keys::techno::PRIMARY,
            WeaponSlot::Secondary => keys::techno::SECONDARY,
            WeaponSlot::Elite => keys::techno::ELITE,
        }
    }
}

/// How experienced a unit is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, strum::Display, strum::EnumIter,
)]
pub enum Rank {
    /// As it is built.
    #[default]
    Rookie,
    /// With its `VeteranAbilities`.
    Veteran,
    /// With its `EliteAbilities` too.
    Elite,
}

/// What a unit's figures depend on besides the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circumstances {
    /// The attacker's.
    pub rank: Rank,
    /// Its target's.
    pub target_rank: Rank,
    /// This counts only for infantry.
    pub target_is_prone: bool,
    /// Leptons between the hit and the target.
    pub miss: i32,
    /// The builder's output divided by its drain.
    pub power: f64,
    /// How many of the kind that produces the unit the builder has.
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

/// Something that a rank can bring.
struct Ability {
    /// As the lists of abilities have it.
    word: &'static str,
    /// In `[General]`.
    bonus: TypedKey<holds::Float>,
}

const FIREPOWER: Ability = Ability { word: "FIREPOWER", bonus: keys::general::VETERAN_COMBAT };
const RATE_OF_FIRE: Ability = Ability { word: "ROF", bonus: keys::general::VETERAN_ROF };
const STRONGER: Ability = Ability { word: "STRONGER", bonus: keys::general::VETERAN_ARMOR };

impl Ability {
    /// 1, plus the bonus if the object has the ability at this rank.
    fn factor(&self, rules: &Rules, object: &Object, rank: Rank) -> f64 {
        let is_in = |list| object.names(list).iter().any(|word| &**word == self.word);
        let is_able = (rank >= Rank::Veteran && is_in(keys::techno::VETERAN_ABILITIES))
            || (rank == Rank::Elite && is_in(keys::techno::ELITE_ABILITIES));
        if is_able { 1.0 + rules.global(Kind::General).float(self.bonus) } else { 1.0 }
    }
}

/// What is left of `damage` against one of [`ARMORS`], `miss` leptons from the hit.
///
/// Even 0% does one point of damage, unless `MinDamage` is 0 or less, and single precision shows: 70% of 100 is 69.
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
    let share = warhead.floats(keys::warhead::VERSES)[armor];
    let mut damage = (f64::from(damage) * f64::from(share)) as i32;
    let limits = rules.global(Kind::CombatDamage);
    let least = limits.int(keys::combat_damage::MIN_DAMAGE);
    if damage == 0 && least > 0 {
        damage = 1;
    }

    let step_length = match warhead.int(keys::warhead::SPREAD) {
        0 => STEP_WITHOUT_SPREAD,
        spread => spread.saturating_mul(STEP_PER_SPREAD),
    };
    let steps = (miss / step_length).clamp(0, MOST_STEPS);
    damage /= steps.max(1);

    if steps < STEPS_BEYOND_MINIMUM {
        damage = damage.max(least);
    }
    damage.min(limits.int(keys::combat_damage::MAX_DAMAGE))
}

/// What it takes to destroy one target at full strength.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kill {
    /// Of each shot.
    pub damage: i32,
    /// Each shot of a volley counts.
    pub shots: i32,
    /// From the first shot to the last, without any flight home.
    pub seconds: f64,
    /// What each kill takes in steady fire, the last reload included.
    pub steady_seconds: f64,
    /// How many it takes, for an aircraft that has to land for more shots.
    pub sorties: Option<f64>,
}

/// "9 shots, 31.2 s"
impl std::fmt::Display for Kill {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shots = plural(self.shots, "shot");
        match self.sorties {
            Some(sorties) => write!(f, "{shots}, {}", plural(sorties.ceil() as i64, "sortie")),
            None => write!(f, "{shots}, {:.1} s", self.seconds),
        }
    }
}

/// One weapon in one unit's hands.
pub struct Attack<'a> {
    rules: &'a Rules,
    mode: Mode,
    circumstances: Circumstances,
    weapon: &'a Object,
    warhead: &'a Object,
    projectile: &'a Object,
    /// With the factors of the unit's house and rank.
    damage: i32,
    /// Mean frames from the end of a volley to the next.
    reload: f64,
    /// The shots of an aircraft before it has to land.
    rounds: Option<i32>,
}

impl<'a> Attack<'a> {
    /// The error says in a few words why the formula does not cover the weapon.
    pub(super) fn new(
        rules: &'a Rules,
        mode: Mode,
        unit: &Object,
        weapon: &'a Object,
        circumstances: Circumstances,
    ) -> Result<Self, &'static str> {
        let incomplete = "has no warhead or no projectile";
        let warhead = rules.follow(weapon, keys::weapon::WARHEAD).ok_or(incomplete)?;
        let projectile = rules.follow(weapon, keys::weapon::PROJECTILE).ok_or(incomplete)?;
        if let Some(peculiarity) = peculiarity(unit, weapon, warhead, projectile) {
            return Err(peculiarity);
        }

        let house = HouseFactors::of_owner(rules, unit, mode);
        let rank = circumstances.rank;
        let house_damage = (f64::from(weapon.int(keys::weapon::DAMAGE)) * house.firepower).trunc();
        let damage = (house_damage * FIREPOWER.factor(rules, unit, rank)) as i32;
        let house_reload = (f64::from(weapon.int(keys::weapon::ROF)) * house.reload).trunc();
        let speed_up = RATE_OF_FIRE.factor(rules, unit, rank);
        let waits = EXTRA_RELOAD_FRAMES.map(|extra| ((house_reload + extra) / speed_up).trunc());
        let reload = waits.iter().sum::<f64>() / waits.len() as f64;
        let ammo = unit.int(keys::techno::AMMO);
        let rounds = if ammo > 0 { Some(ammo) } else { None };
        Ok(Attack {
            rules,
            mode,
            circumstances,
            weapon,
            warhead,
            projectile,
            damage,
            reload,
            rounds,
        })
    }

    /// The shots in a volley.
    fn burst(&self) -> i32 {
        self.weapon.int(keys::weapon::BURST)
    }

    /// Mean frames from a volley's first shot to one of them, counted from 1.
    fn frames_to_shot(&self, shot: i32) -> f64 {
        let gaps = shot.max(1) as usize - 1;
        let mut frames = 0.0;
        for key in BURST_DELAYS.into_iter().take(gaps) {
            frames += match *self.weapon.value_of(key) {
                Value::Int(delay @ 0..) => f64::from(delay),
                _ => MEAN_BURST_DELAY,
            };
        }
        let gaps_without_key = gaps.saturating_sub(BURST_DELAYS.len());
        frames + MEAN_BURST_DELAY * gaps_without_key as f64
    }

    /// Mean frames from the start of one volley to that of the next.
    pub fn cycle_frames(&self) -> f64 {
        (self.reload + self.frames_to_shot(self.burst())).max(1.0)
    }

    fn against_armor(&self, damage: i32, armor: usize) -> i32 {
        damage_after_armor(self.rules, damage, self.warhead, armor, self.circumstances.miss)
    }

    /// The damage of one shot against each of [`ARMORS`].
    pub fn per_shot(&self) -> [i32; ARMORS.len()] {
        std::array::from_fn(|armor| self.against_armor(self.damage, armor))
    }

    /// The same for a second of steady fire.
    pub fn per_second(&self) -> [f64; ARMORS.len()] {
        let burst = f64::from(self.burst());
        let cycle = self.cycle_frames();
        self.per_shot().map(|damage| FRAMES_PER_SECOND * burst * f64::from(damage) / cycle)
    }

    /// The same for all that an aircraft carries, at one shot for each round of `Ammo`.
    pub fn per_sortie(&self) -> Option<[i32; ARMORS.len()]> {
        let rounds = self.rounds?;
        Some(self.per_shot().map(|damage| damage.saturating_mul(rounds)))
    }

    /// In cells.
    pub fn range(&self) -> f64 {
        f64::from(self.weapon.int(keys::weapon::RANGE)) / LEPTONS_PER_CELL
    }

    /// The error says in a few words why it cannot destroy the target.
    pub fn kill(&self, target: &Object) -> Result<Kill, &'static str> {
        if !can_aim(self.projectile, target) {
            return Err("cannot aim at it");
        }
        let damage = self.damage_to(target);
        if damage <= 0 || target.flag(keys::object::IMMUNE) {
            return Err("does it no damage");
        }
        let shots_before_last = (target.int(keys::techno::STRENGTH).max(1) - 1) / damage;
        let whole_volleys = shots_before_last / self.burst();
        let place_in_volley = shots_before_last % self.burst() + 1;
        let frames =
            f64::from(whole_volleys) * self.cycle_frames() + self.frames_to_shot(place_in_volley);
        let shots = shots_before_last + 1;
        let steady_frames = f64::from(shots) * self.cycle_frames() / f64::from(self.burst());
        Ok(Kill {
            damage,
            shots,
            seconds: frames / FRAMES_PER_SECOND,
            steady_seconds: steady_frames / FRAMES_PER_SECOND,
            sorties: self.rounds.map(|rounds| f64::from(shots) / f64::from(rounds)),
        })
    }

    /// Of one shot, after all that protects the target.
    fn damage_to(&self, target: &Object) -> i32 {
        let mut damage = f64::from(self.damage);
        if self.circumstances.target_is_prone && target.kind == Kind::Infantry {
            damage = (damage * self.warhead.float(keys::warhead::PRONE_DAMAGE)).trunc();
        }
        damage = (damage / HouseFactors::of_owner(self.rules, target, self.mode).armor).trunc();
        damage /= STRONGER.factor(self.rules, target, self.circumstances.target_rank);
        // None of that takes the last point from a shot that had one.
        let damage = (damage as i32).max(self.damage.min(1));

        let armor = target.word(keys::object::ARMOR);
        let armor = ARMORS.iter().position(|&known| known == armor).unwrap_or(NO_ARMOR);
        self.against_armor(damage, armor)
    }
}

/// Only aircraft count as being in the air.
pub(super) fn can_aim(projectile: &Object, target: &Object) -> bool {
    projectile.flag(if target.kind == Kind::Aircraft {
        keys::projectile::AA
    } else {
        keys::projectile::AG
    })
}

/// What makes a weapon work in another way than by steady fire of single hits.
fn peculiarity(
    unit: &Object,
    weapon: &Object,
    warhead: &Object,
    projectile: &Object,
) -> Option<&'static str> {
    let has_particles = weapon.flag(keys::weapon::USE_FIRE_PARTICLES)
        || weapon.flag(keys::weapon::USE_SPARK_PARTICLES);
    let splits = projectile.flag(keys::projectile::SPLITS)
        || projectile.flag(keys::projectile::AIRBURST)
        || projectile.int(keys::projectile::CLUSTER) > 1;
    if weapon.flag(keys::weapon::IS_SONIC) {
        Some("a sonic wave")
    } else if has_particles {
        Some("hurts through particles")
    } else if weapon.flag(keys::weapon::IS_RAILGUN) {
        Some("a railgun")
    } else if weapon.int(keys::weapon::AMBIENT_DAMAGE) != 0 {
        Some("does ambient damage")
    } else if splits {
        Some("splits into several shots")
    } else if warhead.flag(keys::warhead::EM_EFFECT) {
        Some("an EM pulse")
    } else if warhead.flag(keys::warhead::WEBBY) {
        Some("a web")
    } else if warhead.float(keys::warhead::LIMPET_FACTOR) != 0.0 {
        Some("a limpet")
    } else if weapon.int(keys::weapon::DAMAGE) < 0 {
        Some("heals")
    } else if unit.int(keys::techno::AMMO) > 0 && unit.kind != Kind::Aircraft {
        Some("has limited ammunition")
    } else {
        None
    }
}
