//! What keeps the computer from building a working base.

use super::{Report, checks};
use crate::engine::{Kind, KnownKey, keys};
use crate::insight::balance::{Defense, DefenseFault, WarFactory};
use crate::model::game::LayerSet;
use crate::model::rules::Object;

checks! {
    DEFENSE_CRASH = Error "broken-defense-weapon", "A base defense's weapon cannot be rated",
        "After every rules file the game rates each base defense by its Primary. It crashes on a weapon without a projectile or a warhead, and divides by zero on ROF=0.";
    DEFENSE_ZERO = Warning "defense-rated-zero", "A base defense that is never chosen",
        "Its anti-air, anti-armor and anti-infantry ratings are all 0, so the computer never builds it as a defense.";
    NO_WAR_FACTORY = Warning "no-war-factory", "A country without a war factory",
        "The country may own no entry of [AI] BuildWeapons, so nothing that needs FACTORY enters its base plan.";
}

pub(super) fn run(report: &mut Report<'_>) {
    let analysis = report.analysis;
    let rules = report.analysis.rules();
    if report.lacks_rules {
        return;
    }
    let layers = report.layers(LayerSet::RULES).map(|layer| layer.id).collect();
    for defense in Defense::all(rules, &layers) {
        let building = &rules[defense.building];
        let flag = building.loc_of(keys::building::IS_BASE_DEFENSE);
        if let Some((fault, layer, weapon)) = defense.fault {
            let weapon = &rules[weapon];
            let line = |object: &Object, key: KnownKey| {
                object
                    .setting_after(object.key(key)?, LayerSet::through(layer))
                    .map(|setting| setting.source.loc())
            };
            let (what, cause) = match fault {
                DefenseFault::NoProjectileOrWarhead => (
                    "has no projectile or no warhead",
                    line(building, keys::techno::PRIMARY.untyped),
                ),
                DefenseFault::NoRateOfFire => (
                    "has ROF=0",
                    line(weapon, keys::weapon::ROF.untyped)
                        .or(line(building, keys::techno::PRIMARY.untyped)),
                ),
            };
            let message = format!(
                "After {}, the weapon {} of the base defense {} {what}, so the game crashes rating it.",
                analysis.game.name(layer),
                weapon.id,
                building.id
            );
            if let Some(loc) = cause {
                let fix = report.supersede(loc);
                report.cause(&DEFENSE_CRASH, loc, message).fix = fix;
            }
        } else if let Some(loc) = flag
            .filter(|_| defense.is_never_chosen() && building.flag(keys::building::IS_BASE_DEFENSE))
        {
            report.at(
                &DEFENSE_ZERO,
                loc,
                format!(
                    "All three ratings of {} are 0, so the computer never chooses it as a defense.",
                    building.id
                ),
            );
        }
    }
    let listed_at = rules.global(Kind::Ai).loc_of(keys::ai::BUILD_WEAPONS);
    for house in WarFactory::of_each_house(&analysis.game, rules, analysis.scenario.mode)
        .into_iter()
        .filter(|house| house.preferred.is_none())
    {
        // Rules that never heard of BuildWeapons lose nothing unless a planned building needs a factory.
        let loc =
            listed_at.or(rules[house.country].origin.loc().filter(|_| !house.dropped.is_empty()));
        if let Some(loc) = loc.filter(|_| !report.is_key_explained("AI", "BuildWeapons")) {
            let lost: Vec<_> = house.dropped.iter().map(|&building| &*rules[building].id).collect();
            let lost = if lost.is_empty() {
                "nothing that needs FACTORY can enter its base plan".into()
            } else {
                format!("its base plan loses {}", lost.join(", "))
            };
            report.at(
                &NO_WAR_FACTORY,
                loc,
                format!(
                    "{} may own no war factory in BuildWeapons, so {lost}.",
                    rules[house.country].id
                ),
            );
        }
    }
}
