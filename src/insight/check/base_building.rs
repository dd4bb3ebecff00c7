//! What keeps the computer from building a working base.

use super::{Report, checks};
use crate::engine::{Kind, KnownKey, keys};
use crate::insight::balance::{Defense, DefenseFault, WarFactory, WeaponFlaw};
use crate::model::game::{LayerId, LayerSet, Loc};
use crate::model::rules::Object;

checks! {
    DEFENSE_CRASH {
        code: "broken-defense-weapon",
        severity: Error,
        title: "A base defense's weapon cannot be rated",
        explanation: "After every rules file the game rates each base defense by its Primary. It \
            crashes on a weapon without a projectile or a warhead, and divides by zero on ROF=0.",
    }
    DEFENSE_ZERO {
        code: "defense-rated-zero",
        severity: Warning,
        title: "A base defense that is never chosen",
        explanation: "Its anti-air, anti-armor and anti-infantry ratings are all 0, so the \
            computer never builds it as a defense.",
    }
    NO_WAR_FACTORY {
        code: "no-war-factory",
        severity: Warning,
        title: "A country without a war factory",
        explanation: "The country may own no entry of [AI] BuildWeapons, so nothing that needs \
            FACTORY enters its base plan.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    if report.lacks_rules {
        return;
    }
    let analysis = report.analysis;
    let rules = analysis.rules();
    let layers = report.layers(LayerSet::RULES).map(|layer| layer.id).collect();
    for defense in Defense::all(rules, &layers) {
        match defense.fault {
            Some(fault) => report_defense_crash(report, &rules[defense.building], fault),
            None => check_defense_rated_zero(report, &defense),
        }
    }
    for war_factory in WarFactory::of_each_house(&analysis.game, rules, analysis.scenario.mode) {
        check_no_war_factory(report, &war_factory);
    }
}

fn report_defense_crash(report: &mut Report<'_>, building: &Object, fault: DefenseFault) {
    let weapon = &report.analysis.rules()[fault.weapon];
    let primary = line_in_force(building, keys::techno::PRIMARY.untyped, fault.layer);
    let (flaw, loc) = match fault.flaw {
        WeaponFlaw::NoProjectileOrWarhead => ("has no projectile or no warhead", primary),
        WeaponFlaw::NoRateOfFire => {
            let rate_of_fire = line_in_force(weapon, keys::weapon::ROF.untyped, fault.layer);
            ("has ROF=0", rate_of_fire.or(primary))
        }
    };
    let Some(loc) = loc else { return };
    let message = format!(
        "After {}, the weapon {} of the base defense {} {flaw}, so the game crashes rating it.",
        report.analysis.game.name(fault.layer),
        weapon.id,
        building.id
    );
    let fix = report.withdraw(loc, |_| true).and_then(|cause| cause.fix);
    report.cause_at(&DEFENSE_CRASH, loc, message).fix = fix;
    report.crashing_weapons.insert(fault.weapon);
}

/// The line that gives a key its value once a layer has been read.
fn line_in_force(object: &Object, key: KnownKey, after: LayerId) -> Option<Loc> {
    let setting = object.setting_after(object.key(key)?, LayerSet::through(after))?;
    Some(setting.source.loc())
}

fn check_defense_rated_zero(report: &mut Report<'_>, defense: &Defense) {
    let building = &report.analysis.rules()[defense.building];
    if !defense.is_never_chosen() || !building.flag(keys::building::IS_BASE_DEFENSE) {
        return;
    }
    let Some(loc) = building.loc_of(keys::building::IS_BASE_DEFENSE) else { return };
    let message = format!(
        "All three ratings of {} are 0, so the computer never chooses it as a defense.",
        building.id
    );
    report.at(&DEFENSE_ZERO, loc, message);
}

fn check_no_war_factory(report: &mut Report<'_>, war_factory: &WarFactory) {
    let rules = report.analysis.rules();
    let ai_section = rules.global(Kind::Ai);
    if war_factory.preferred.is_some()
        || report.is_key_explained(&ai_section.id, keys::ai::BUILD_WEAPONS.name())
    {
        return;
    }
    let country = &rules[war_factory.country];
    let mut loc = ai_section.loc_of(keys::ai::BUILD_WEAPONS);
    // Rules that never heard of the list lose nothing unless a planned building needs a factory.
    if loc.is_none() && !war_factory.dropped.is_empty() {
        loc = country.origin.loc();
    }
    let Some(loc) = loc else { return };

    let lost: Vec<&str> = war_factory.dropped.iter().map(|&lost| &*rules[lost].id).collect();
    let result = if lost.is_empty() {
        "nothing that needs FACTORY can enter its base plan".into()
    } else {
        format!("its base plan loses {}", lost.join(", "))
    };
    let message = format!("{} may own no war factory in BuildWeapons, so {result}.", country.id);
    report.at(&NO_WAR_FACTORY, loc, message);
}
