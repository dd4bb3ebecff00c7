//! Triggers that can never be drawn, or not as their author meant.

use rustc_hash::FxHashSet;

use super::{Report, Severity, checks};
use crate::edit::{AiTriggerEdit, Repair};
use crate::engine::{AiTriggerField as F, Condition, Difficulty, Kind, keys};
use crate::format::ini::trim;
use crate::insight::preview::{Obstacle, Player, Reason};
use crate::model::ai::{AiTrigger, House, Id, Weights};
use crate::model::analysis::AiName;
use crate::model::game::{Loc, Mode};
use crate::model::rules::ObjectId;

checks! {
    BAD_CONDITION = Warning "bad-condition", "A condition that can never hold",
        "The condition or the comparison is not one that the game knows, or no count can meet it.";
    UNKNOWN_OBJECT = Warning "unknown-condition-object", "A condition counts an unknown type",
        "An ID that the rules in force do not know counts as 0 owned.";
    CONSTANT_CONDITION = Warning "constant-condition", "A condition that always holds",
        "Every count meets it, as with \"at least 0\".";
    FOREIGN_OBJECT = Warning "condition-needs-other-side", "A trigger waits for another side's object",
        "The house has to own something that only another side may build, so it passes only after a capture.";
    TECH_LEVEL = Warning "tech-level-too-high", "A member's tech level is out of reach",
        "A trigger's tech level comes from its teams' units. -1 counts as 11 and an omitted level as 255, above what any lobby offers.";
    NO_FACTORY = Warning "no-factory", "A member that the trigger's side cannot build",
        "The house needs a factory of the member's kind whose Owner overlaps the member's, and BuildLimit must not be 0.";
    NEVER_ELIGIBLE = Warning "trigger-for-nobody", "A trigger that is for nobody",
        "It has no difficulty, its side is beyond [Sides], or it is off in skirmish and has no owner for a campaign.";
    WEIGHT = Warning "bad-weight", "Weights that do not work as they seem",
        "A start weight under 1 is not drawn, and a negative one is undefined. A minimum of 0 lets the trigger die out, a minimum above the maximum pins it there, and a start outside the range jumps at the first result.";
    ANY_SIDE = Warning "trigger-for-every-side", "A trigger named for one side is open to all",
        "Its side field is 0. A team's House restricts nothing, so the other sides draw it too.";
    NAMED_DIFFICULTY = Hint "difficulty-unlike-name", "A trigger's name suggests other difficulties",
        "Its name starts with E_, M_ or H_, but its flags say otherwise.";
    DEFENSE_NEEDS_ENEMY = Hint "defense-needs-enemy", "A defensive trigger that needs an enemy",
        "Until a house has picked an enemy, only conditions on its own objects can pass, so the trigger misses the opening.";
    HALF_DEFENSIVE = Hint "half-defensive-trigger", "One defensive team and one other",
        "A trigger is defensive only if all its teams are, so this one is not drawn while the house builds its first defenders.";
    STUCK_DEFENDING = Warning "too-few-defensive-teams", "A side that never leaves its defensive phase",
        "Its defensive triggers cannot reach MinimumAIDefensiveTeams, so it never attacks through triggers.";
}

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let players = if report.lacks_rules { Vec::new() } else { Player::all(ai, Difficulty::Hard) };
    let mut blamed = FxHashSet::default();
    for (id, trigger) in ai
        .triggers
        .iter()
        .filter(|(_, trigger)| trigger.head.is_defined() && trigger.teams[0].is_some())
    {
        let loc = trigger.head.loc();
        let own: Vec<_> = players.iter().filter(|player| player.is_on_side(trigger.side)).collect();
        check_audience(report, id, loc);
        check_condition(report, trigger, loc, &own);
        check_weights(report, id, loc);
        check_teams(report, trigger, loc);
        if trigger.in_skirmish || ai.scenario.mode == Mode::Campaign {
            check_members(report, id, &own, &mut blamed);
        }
    }
    // A mission hands its houses their teams, and need not use triggers at all.
    for player in players
        .iter()
        .filter(|_| ai.scenario.mode == Mode::Skirmish && !report.lacks_ai)
        .collect::<Vec<_>>()
    {
        let stuck: Vec<_> = Difficulty::ALL
            .into_iter()
            .filter_map(|level| Some((level, player.at(level).defensive_shortfall()?)))
            .collect();
        if let Some(((_, (reachable, minimum)), loc)) = stuck
            .last()
            .zip(ai.rules.global(Kind::General).loc_of(keys::general::MINIMUM_AI_DEFENSIVE_TEAMS))
        {
            let levels =
                stuck.iter().map(|(level, _)| level.to_string()).collect::<Vec<_>>().join(", ");
            let message = format!(
                "{} can raise {reachable} defensive teams but needs {minimum} before it attacks ({levels}).",
                player.country.id
            );
            report.at(&STUCK_DEFENDING, loc, message);
        }
    }
}

fn check_audience(report: &mut Report<'_>, id: Id<AiTrigger>, loc: Loc) {
    let ai = report.analysis.ai();
    let (trigger, name) = (&ai[id], &ai[id].head.name);
    let levels = Difficulty::ALL.map(|level| trigger.is_for(level));
    if let Some(cause) = ai.lack_of_audience(trigger, !report.lacks_rules) {
        report.cause(&NEVER_ELIGIBLE, loc, format!("{name} {cause}, so it is never drawn."));
    }
    let named_level = ["E_", "M_", "H_"].iter().position(|prefix| name.starts_with(prefix));
    if named_level.is_some_and(|named| levels != [0, 1, 2].map(|level| level == named)) {
        report
            .at(
                &NAMED_DIFFICULTY,
                loc,
                format!(
                    "{name} is for {}, unlike what its name suggests.",
                    trigger.difficulty_text()
                ),
            )
            .caused_by("");
    }
    let owner =
        trigger.teams[0].filter(|_| trigger.side <= 0 && trigger.in_skirmish && !trigger.is_local);
    if let Some(House::Country(country)) = owner.map(|team| &ai[team].house)
        && let Some(side) =
            ai.rules.find(Kind::Country, country).and_then(|country| ai.rules.side_of(country))
        && name
            .split(|character: char| !character.is_alphanumeric())
            .any(|word| word.eq_ignore_ascii_case(&side.id))
    {
        let repair = Repair::AiTrigger(
            AiName::of(ai, id),
            vec![AiTriggerEdit::Number(F::Side, side.position as i32 + 1)],
        );
        let message = format!("{name} has side 0, so every side draws it, not only {}.", side.id);
        report.at(&ANY_SIDE, loc, message).fix(format!("Limit it to {}", side.id), [repair]);
    }
}

fn check_condition(
    report: &mut Report<'_>,
    trigger: &AiTrigger,
    loc: Loc,
    players: &[&Player<'_>],
) {
    let ai = report.analysis.ai();
    let name = &trigger.head.name;
    let condition = trigger.known_condition();
    let is_foreign = |object| {
        !players.is_empty()
            && players.iter().all(|player| !player.may_own(object))
            && !object.names(keys::techno::OWNER).is_empty()
    };
    match (trigger.constant_condition(), trigger.object.map(|object| &ai.rules[object])) {
        (Some(holds), None) if condition.is_some_and(Condition::counts_objects) => {
            let id = trim(ai.trigger_field(trigger, F::Object));
            if !report.lacks_rules && !report.is_explained(id) {
                let result = if holds { "always" } else { "never" };
                report
                    .at(
                        &UNKNOWN_OBJECT,
                        loc,
                        format!("The rules in force have no {id}, so the condition of {name} {result} holds."),
                    )
                    .caused_by(id);
            }
        }
        (Some(false), _) => {
            report.at(
                &BAD_CONDITION,
                loc,
                format!(
                    "It is never true that {}, so {name} never fires.",
                    ai.condition_text(trigger)
                ),
            );
        }
        (Some(true), _) if condition != Some(Condition::Always) => {
            report.at(
                &CONSTANT_CONDITION,
                loc,
                format!(
                    "It is always true that {}, so {name} has no real condition.",
                    ai.condition_text(trigger)
                ),
            );
        }
        (None, Some(object))
            if condition == Some(Condition::SelfOwns)
                && !trigger.comparator.holds(0)
                && is_foreign(object) =>
        {
            let message = format!(
                "{name} waits until {} owns {}, which it cannot build.",
                ai.side_text(trigger.side),
                object.id
            );
            report
                .at(&FOREIGN_OBJECT, loc, message)
                .caused_by(format!("{} {}", trigger.side, object.id))
                .lower(Severity::Hint, trigger.is_local);
        }
        _ => {}
    }
}

fn check_weights(report: &mut Report<'_>, id: Id<AiTrigger>, loc: Loc) {
    let trigger = &report.analysis.ai()[id];
    let Weights { start, minimum, maximum } = trigger.weights;
    let (severity, what) = match () {
        () if start.min(minimum).min(maximum) < 0 => {
            (Severity::Warning, "has a negative weight, whose effect is undefined".into())
        }
        () if start == 0 => (Severity::Warning, "starts at weight 0, so it is not drawn".into()),
        () if minimum > maximum => (
            Severity::Warning,
            format!(
                "has its minimum weight above its maximum, so the first result pins it at {maximum}"
            ),
        ),
        () if minimum == 0 => {
            (Severity::Hint, "has a minimum weight of 0, so failures can end it for good".into())
        }
        () if start < minimum || start > maximum => (
            Severity::Hint,
            format!(
                "starts at {start}, outside {minimum} to {maximum}, so its weight jumps at the first result"
            ),
        ),
        () => return,
    };
    report.at(&WEIGHT, loc, format!("{} {what}.", trigger.head.name)).lower(severity, true);
}

fn check_teams(report: &mut Report<'_>, trigger: &AiTrigger, loc: Loc) {
    let (ai, name) = (report.analysis.ai(), &trigger.head.name);
    if ai.is_defensive(trigger) && trigger.known_condition().is_some_and(Condition::needs_enemy) {
        report
            .at(
                &DEFENSE_NEEDS_ENEMY,
                loc,
                format!("{name} is defensive but needs an enemy, so it misses the opening."),
            )
            .caused_by("");
    } else if !ai.is_defensive(trigger)
        && trigger.distinct_teams().any(|team| ai[team].is_defensive())
    {
        report
            .at(
                &HALF_DEFENSIVE,
                loc,
                format!("Only one team of {name} is defensive, so the trigger is not."),
            )
            .caused_by("");
    }
}

/// An obstacle counts only if every house of the trigger's side meets it. A unit's fault is told once.
fn check_members(
    report: &mut Report<'_>,
    id: Id<AiTrigger>,
    players: &[&Player<'_>],
    blamed: &mut FxHashSet<(&'static str, ObjectId)>,
) {
    let ai = report.analysis.ai();
    let (trigger, Some((first, others))) = (&ai[id], players.split_first()) else { return };
    let is_of_member = |obstacle: &Obstacle| {
        matches!(
            obstacle,
            Obstacle::TechLevel(_)
                | Obstacle::NoFactory(_)
                | Obstacle::BuildLimitZero(_)
                | Obstacle::CapturedFactory { .. }
        )
    };
    let Some(obstacle) = first.obstacles(trigger, None).into_iter().find(is_of_member) else {
        return;
    };
    if !others.iter().all(|other| other.obstacles(trigger, None).iter().any(is_of_member)) {
        return;
    }
    let reason = Reason { obstacle, trigger: Some(id) };
    let (check, unit, key) = match obstacle {
        Obstacle::CapturedFactory { unit, factory } => {
            let side = ai.side_text(trigger.side);
            let unit = &ai.rules[unit].id;
            let factory = &ai.rules[factory].id;
            let message = format!(
                "{side} cannot build {unit}, so {} is drawn only after it captures a {factory}.",
                trigger.head.name
            );
            report
                .at(&NO_FACTORY, trigger.head.loc(), message)
                .caused_by(format!("{side} {unit}"))
                .lower(Severity::Hint, ai.scenario.mode == Mode::Campaign);
            return;
        }
        // A mission's low tech level is its own choice.
        Obstacle::TechLevel(_) if ai.scenario.mode == Mode::Skirmish || trigger.tech_level > 10 => {
            (&TECH_LEVEL, reason.culprit(ai), "TechLevel")
        }
        Obstacle::NoFactory(unit) => (&NO_FACTORY, Some(unit), "Owner"),
        Obstacle::BuildLimitZero(unit) => (&NO_FACTORY, Some(unit), "BuildLimit"),
        _ => return,
    };
    let has_factories = || {
        key != "Owner"
            || ai
                .rules
                .of_kind(Kind::Building)
                .any(|building| building.word(keys::building::FACTORY) != "none")
    };
    let is_news = |unit: &ObjectId| {
        !report.is_key_explained(&ai.rules[*unit].id, key)
            && !report.is_explained(&ai.rules[*unit].id)
            && has_factories()
    };
    if unit.filter(is_news).is_some_and(|unit| blamed.insert((key, unit))) {
        let message = format!(
            "{} is never drawn, nor is any other trigger with this unit: {}.",
            trigger.head.name,
            reason.message(first)
        );
        report.at(check, trigger.head.loc(), message);
    }
}
