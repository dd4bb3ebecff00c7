//! Prices and build times.

use super::Circumstances;
use crate::engine::{Kind, keys};
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};

/// Production advances in this many steps, each a whole number of frames.
const STEPS: i32 = 54;
const MOST_FRAMES_PER_STEP: i32 = 255;
/// At `BuildSpeed=1`, a thousand credits take a minute.
const FRAMES_PER_CREDIT: f64 = 0.9;

/// What a house's difficulty and country multiply a type's own figures by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseFactors {
    /// The damage that it does.
    pub firepower: f64,
    /// The damage that it takes is divided by this.
    pub armor: f64,
    /// The wait between its volleys.
    pub reload: f64,
    /// Its price.
    pub cost: f64,
    /// The time that it takes to build.
    pub build_time: f64,
}

impl HouseFactors {
    /// For a human player of the type's first owner. A campaign leaves the country's part out.
    pub fn of_owner(rules: &Rules, object: &Object, mode: Mode) -> HouseFactors {
        HouseFactors::of(rules, rules.owners(object).next(), mode)
    }

    /// For a human player of a country.
    pub fn of(rules: &Rules, country: Option<&Object>, mode: Mode) -> HouseFactors {
        let mut factors =
            HouseFactors { firepower: 1.0, armor: 1.0, reload: 1.0, cost: 1.0, build_time: 1.0 };
        if let Some(normal) = rules.find(Kind::Difficulty, "Normal")
            && !normal.read_in.is_empty()
        {
            factors.firepower *= normal.float(keys::difficulty::FIRE_POWER);
            factors.armor *= normal.float(keys::difficulty::ARMOR);
            factors.reload *= normal.float(keys::difficulty::ROF);
            factors.cost *= normal.float(keys::difficulty::COST);
            factors.build_time *= normal.float(keys::difficulty::BUILD_TIME);
        }
        if mode == Mode::Skirmish
            && let Some(country) = country
        {
            factors.firepower *= country.float(keys::country::FIREPOWER);
            factors.armor *= country.float(keys::country::ARMOR);
            factors.reload *= country.float(keys::country::ROF);
            factors.cost *= country.float(keys::country::COST);
            factors.build_time *= country.float(keys::country::BUILD_TIME);
        }
        factors.build_time *= rules.global(Kind::General).float(keys::general::GAME_SPEED_BIAS);
        factors
    }

    /// What the house pays for a type.
    pub fn price(&self, object: &Object) -> i32 {
        (f64::from(object.int(keys::techno::COST)) * self.cost) as i32
    }
}

/// How long a type takes to build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuildTime {
    /// As the formula gives them.
    pub nominal_frames: i32,
    /// As they really pass, in whole steps.
    pub real_frames: i32,
}

impl BuildTime {
    /// The engine drops the fraction after each factor, so their order counts.
    pub fn of(
        rules: &Rules,
        object: &Object,
        factors: HouseFactors,
        circumstances: &Circumstances,
    ) -> BuildTime {
        let general = rules.global(Kind::General);
        let cost = f64::from(object.int(keys::techno::COST));
        let mut frames =
            (cost * general.float(keys::general::BUILD_SPEED) * FRAMES_PER_CREDIT).trunc();
        frames = (frames * factors.build_time).trunc();

        frames = (frames / speed_at_power(general, circumstances.power)).trunc();
        frames = with_more_factories(general, frames, circumstances.factories);
        if object.kind == Kind::Building && object.flag(keys::building::WALL) {
            frames = (frames * general.float(keys::general::WALL_BUILD_SPEED_COEFFICIENT)).trunc();
        }

        let nominal_frames = frames as i32;
        let frames_per_step = (nominal_frames / STEPS).clamp(1, MOST_FRAMES_PER_STEP);
        BuildTime { nominal_frames, real_frames: STEPS * frames_per_step }
    }
}

/// The share of full speed, given a house's output divided by its drain.
fn speed_at_power(general: &Object, power: f64) -> f64 {
    let mut speed = 1.0;
    if power < 1.0 {
        let best = general.float(keys::general::BEST_LOW_POWER_BUILD_RATE_COEFFICIENT);
        let worst = general.float(keys::general::WORST_LOW_POWER_BUILD_RATE_COEFFICIENT);
        speed = power.min(best).max(worst);
    }
    speed.max(general.float(keys::general::MIN_PRODUCTION_SPEED))
}

/// Each factory after the first multiplies the time once.
fn with_more_factories(general: &Object, mut frames: f64, mut factories: i32) -> f64 {
    let factor = general.float(keys::general::MULTIPLE_FACTORY);
    if factor <= 0.0 {
        return frames;
    }
    let cap = general.int(keys::general::MULTIPLE_FACTORY_CAP);
    if cap > 0 {
        factories = factories.min(cap);
    }
    for _ in 1..factories {
        frames = (frames * factor).trunc();
    }
    frames
}
