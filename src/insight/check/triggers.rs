//! AI triggers that can never be drawn, or not as their author meant.

use super::{Check, Fix, Report, Severity, checks};
use crate::edit::{AiTriggerEdit, Repair};
use crate::engine::{AiTriggerField, Condition, Difficulty, Kind, keys};
use crate::format::ini::trim;
use crate::insight::preview::{Obstacle, Player, Reason};
use crate::model::ai::{Ai, AiTrigger, House, Id, Weights};
use crate::model::analysis::AiName;
use crate::model::game::{Loc, Mode};
use crate::model::rules::{Object, ObjectId, Rules};

checks! {
    BAD_CONDITION {
        code: "bad-condition",
        severity: Warning,
        title: "A condition that can never hold",
        explanation: "The condition or the comparison is not one that the game knows, or no count \
            can meet it.",
    }
    UNKNOWN_OBJECT {
        code: "unknown-condition-object",
        severity: Warning,
        title: "A condition counts an unknown type",
        explanation: "An ID that the rules in force do not know counts as 0 owned.",
    }
    CONSTANT_CONDITION {
        code: "constant-condition",
        severity: Warning,
        title: "A condition that always holds",
        explanation: "Every count meets it, as with \"at least 0\".",
    }
    FOREIGN_OBJECT {
        code: "condition-needs-other-side",
        severity: Warning,
        title: "An AI trigger waits for another side's object",
        explanation: "The house has to own something that only another side may build, so it \
            passes only after a capture.",
    }
    TECH_LEVEL {
        code: "tech-level-too-high",
        severity: Warning,
        title: "A member's tech level is out of reach",
        explanation: "An AI trigger's tech level comes from its teams' units. -1 counts as 11 and an \
            omitted level as 255, above what any lobby offers.",
    }
    NO_FACTORY {
        code: "no-factory",
        severity: Warning,
        title: "A member that the AI trigger's side cannot build",
        explanation: "The house needs a factory of the member's kind whose Owner overlaps the \
            member's, and BuildLimit must not be 0.",
    }
    NEVER_ELIGIBLE {
        code: "trigger-for-nobody",
        severity: Warning,
        title: "An AI trigger that is for nobody",
        explanation: "It has no difficulty, its side is beyond [Sides], or it is off in skirmish \
            and has no owner for a campaign.",
    }
    WEIGHT {
        code: "bad-weight",
        severity: Warning,
        title: "Weights that do not work as they seem",
        explanation: "A start weight under 1 is not drawn, and a negative one is undefined. A \
            minimum of 0 lets the AI trigger die out, a minimum above the maximum pins it there, and \
            a start outside the range jumps at the first result.",
    }
    ANY_SIDE {
        code: "trigger-for-every-side",
        severity: Warning,
        title: "An AI trigger named for one side is open to all",
        explanation: "Its side field is 0. A team's House restricts nothing, so the other sides \
            draw it too.",
    }
    NAMED_DIFFICULTY {
        code: "difficulty-unlike-name",
        severity: Hint,
        title: "An AI trigger's name suggests other difficulties",
        explanation: "Its name starts with E_, M_ or H_, but its flags say otherwise.",
    }
    DEFENSE_NEEDS_ENEMY {
        code: "defense-needs-enemy",
        severity: Hint,
        title: "A defensive AI trigger that needs an enemy",
        explanation: "Until a house has picked an enemy, only conditions on its own objects can \
            pass, so the AI trigger misses the opening.",
    }
    HALF_DEFENSIVE {
        code: "half-defensive-trigger",
        severity: Hint,
        title: "One defensive team and one other",
        explanation: "An AI trigger is defensive only if all its teams are, so this one is not drawn \
            while the house builds its first defenders.",
    }
    STUCK_DEFENDING {
        code: "too-few-defensive-teams",
        severity: Warning,
        title: "A side that never leaves its defensive phase",
        explanation: "Its defensive AI triggers cannot reach MinimumAIDefensiveTeams, so it never \
            attacks through AI triggers.",
    }
}

/// No lobby or mission offers a higher tech level.
const HIGHEST_TECH_LEVEL: i32 = 10;

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let minimum = ai.rules.global(Kind::General).loc_of(keys::general::MINIMUM_AI_DEFENSIVE_TEAMS);
    let minimum = minimum.filter(|loc| report.looks_at(loc.layer));
    let wanted: Vec<_> =
        ai.triggers.iter().filter(|(_, trigger)| report.looks_at_object(&trigger.head)).collect();
    if wanted.is_empty() && minimum.is_none() {
        return;
    }
    let players = if report.lacks_rules { Vec::new() } else { Player::all(ai, Difficulty::Hard) };

    for (id, trigger) in wanted {
        let has_first_team = trigger.team_in(AiTriggerField::FirstTeam).is_some();
        if !trigger.head.is_defined() || !has_first_team {
            continue;
        }
        let of_its_side: Vec<&Player<'_>> =
            players.iter().filter(|player| player.is_on_side(trigger.side)).collect();
        check_for_nobody(report, trigger);
        check_difficulty_unlike_name(report, trigger);
        check_for_every_side(report, id);
        check_constant_condition(report, trigger);
        check_foreign_object(report, trigger, &of_its_side);
        check_weights(report, trigger);
        check_defense_needs_enemy(report, trigger);
        check_half_defensive(report, trigger);
        if trigger.in_skirmish || ai.scenario.mode == Mode::Campaign {
            check_members(report, id, &of_its_side);
        }
    }
    // A mission hands its houses their teams, and need not use AI triggers at all.
    if ai.scenario.mode == Mode::Skirmish
        && !report.lacks_ai
        && let Some(loc) = minimum
    {
        for player in &players {
            check_stuck_defending(report, player, loc);
        }
    }
}

// Whom it is for.

fn check_for_nobody(report: &mut Report<'_>, trigger: &AiTrigger) {
    let trusts_rules = !report.lacks_rules;
    if let Some(cause) = report.analysis.ai().lack_of_audience(trigger, trusts_rules) {
        let message = format!("{} {cause}, so it is never drawn.", trigger.head.name);
        report.cause_at(&NEVER_ELIGIBLE, trigger.head.loc(), message);
    }
}

fn check_difficulty_unlike_name(report: &mut Report<'_>, trigger: &AiTrigger) {
    let name = &trigger.head.name;
    let named = match name.get(..2) {
        Some("E_") => Difficulty::Easy,
        Some("M_") => Difficulty::Normal,
        Some("H_") => Difficulty::Hard,
        _ => return,
    };
    let is_for_that_alone =
        Difficulty::ALL.into_iter().all(|level| trigger.is_for(level) == (level == named));
    if !is_for_that_alone {
        let message =
            format!("{name} is for {}, unlike what its name suggests.", trigger.difficulty_text());
        report.at(&NAMED_DIFFICULTY, trigger.head.loc(), message).caused_by_habit();
    }
}

fn check_for_every_side(report: &mut Report<'_>, id: Id<AiTrigger>) {
    let ai = report.analysis.ai();
    let trigger = &ai[id];
    if trigger.side > 0 || !trigger.in_skirmish || trigger.is_local {
        return;
    }
    let Some(side) = side_of_first_team(ai, trigger) else { return };
    let name = &trigger.head.name;
    let mut words = name.split(|character: char| !character.is_alphanumeric());
    if !words.any(|word| word.eq_ignore_ascii_case(&side.id)) {
        return;
    }
    let message = format!("{name} has side 0, so every side draws it, not only {}.", side.id);
    let edit = AiTriggerEdit::Number(AiTriggerField::Side, side.position as i32 + 1);
    let repair = Repair::AiTrigger { trigger: AiName::of(ai, id), edits: vec![edit] };
    let problem = report.at(&ANY_SIDE, trigger.head.loc(), message);
    problem.fix = Some(Fix::new(format!("Limit it to {}", side.id), repair));
}

fn side_of_first_team<'a>(ai: &'a Ai, trigger: &AiTrigger) -> Option<&'a Object> {
    let team = trigger.team_in(AiTriggerField::FirstTeam)?;
    let House::Country(country) = &ai[team].house else { return None };
    ai.rules.side_of(ai.rules.find(Kind::Country, country)?)
}

// Its condition.

fn check_constant_condition(report: &mut Report<'_>, trigger: &AiTrigger) {
    let Some(always_holds) = trigger.constant_condition() else { return };
    let ai = report.analysis.ai();
    let name = &trigger.head.name;
    let loc = trigger.head.loc();
    let condition = trigger.known_condition();

    if trigger.object.is_none() && condition.is_some_and(Condition::counts_objects) {
        let how_often = if always_holds { "always" } else { "never" };
        check_unknown_object(report, trigger, how_often);
    } else if !always_holds {
        let text = ai.condition_text(trigger);
        let message = format!("It is never true that {text}, so {name} never fires.");
        report.at(&BAD_CONDITION, loc, message);
    } else if condition != Some(Condition::Always) {
        let text = ai.condition_text(trigger);
        let message = format!("It is always true that {text}, so {name} has no real condition.");
        report.at(&CONSTANT_CONDITION, loc, message);
    }
}

fn check_unknown_object(report: &mut Report<'_>, trigger: &AiTrigger, how_often: &str) {
    let id = trim(report.analysis.ai().trigger_field(trigger, AiTriggerField::Object));
    if report.lacks_rules || report.is_name_explained(id) {
        return;
    }
    let message = format!(
        "The rules in force have no {id}, so the condition of {} {how_often} holds.",
        trigger.head.name
    );
    report.at(&UNKNOWN_OBJECT, trigger.head.loc(), message).caused_by(id);
}

fn check_foreign_object(report: &mut Report<'_>, trigger: &AiTrigger, players: &[&Player<'_>]) {
    let ai = report.analysis.ai();
    let Some(object) = trigger.object else { return };
    let object = &ai.rules[object];
    let needs_to_own_it = trigger.known_condition() == Some(Condition::SelfOwns)
        && !trigger.comparator.holds(0)
        && trigger.constant_condition().is_none();
    if !needs_to_own_it || players.is_empty() {
        return;
    }
    if players.iter().any(|player| player.may_own(object))
        || object.names(keys::techno::OWNER).is_empty()
    {
        return;
    }
    let message = format!(
        "{} waits until {} owns {}, which it cannot build.",
        trigger.head.name,
        ai.side_text(trigger.side),
        object.id
    );
    let problem = report.at(&FOREIGN_OBJECT, trigger.head.loc(), message);
    problem.caused_by(format!("{} {}", trigger.side, object.id));
    // A map can hand a house anything.
    if trigger.is_local {
        problem.lower_to(Severity::Hint);
    }
}

// Its weights.

fn check_weights(report: &mut Report<'_>, trigger: &AiTrigger) {
    if let Some((severity, fault)) = worst_fault_of(trigger.weights) {
        let message = format!("{} {fault}.", trigger.head.name);
        report.at(&WEIGHT, trigger.head.loc(), message).lower_to(severity);
    }
}

/// The text is to follow the AI trigger's name.
fn worst_fault_of(weights: Weights) -> Option<(Severity, String)> {
    let Weights { start, minimum, maximum } = weights;
    if start < 0 || minimum < 0 || maximum < 0 {
        let fault = "has a negative weight, whose effect is undefined";
        return Some((Severity::Warning, fault.into()));
    }
    if start == 0 {
        return Some((Severity::Warning, "starts at weight 0, so it is not drawn".into()));
    }
    if minimum > maximum {
        let fault = format!(
            "has its minimum weight above its maximum, so the first result pins it at {maximum}"
        );
        return Some((Severity::Warning, fault));
    }
    if minimum == 0 {
        let fault = "has a minimum weight of 0, so failures can end it for good";
        return Some((Severity::Hint, fault.into()));
    }
    if start < minimum || start > maximum {
        let fault = format!(
            "starts at {start}, outside {minimum} to {maximum}, so its weight jumps at the first \
             result"
        );
        return Some((Severity::Hint, fault));
    }
    None
}

// Defense.

fn check_defense_needs_enemy(report: &mut Report<'_>, trigger: &AiTrigger) {
    let needs_enemy = trigger.known_condition().is_some_and(Condition::needs_enemy);
    if needs_enemy && report.analysis.ai().is_defensive(trigger) {
        let name = &trigger.head.name;
        let message = format!("{name} is defensive but needs an enemy, so it misses the opening.");
        report.at(&DEFENSE_NEEDS_ENEMY, trigger.head.loc(), message).caused_by_habit();
    }
}

fn check_half_defensive(report: &mut Report<'_>, trigger: &AiTrigger) {
    let ai = report.analysis.ai();
    let has_defensive_team = trigger.distinct_teams().any(|team| ai[team].is_defensive());
    if has_defensive_team && !ai.is_defensive(trigger) {
        let name = &trigger.head.name;
        let message = format!("Only one team of {name} is defensive, so the AI trigger is not.");
        report.at(&HALF_DEFENSIVE, trigger.head.loc(), message).caused_by_habit();
    }
}

fn check_stuck_defending(report: &mut Report<'_>, player: &Player<'_>, loc: Loc) {
    let mut levels = Vec::new();
    let mut on_hardest = None;
    for level in Difficulty::ALL {
        if let Some(shortfall) = player.at(level).defensive_shortfall() {
            levels.push(level.to_string());
            on_hardest = Some(shortfall);
        }
    }
    let Some(shortfall) = on_hardest else { return };
    let message = format!(
        "{} can raise {} defensive teams but needs {} before it attacks ({}).",
        player.country.id,
        shortfall.reachable,
        shortfall.needed,
        levels.join(", ")
    );
    report.at(&STUCK_DEFENDING, loc, message);
}

// Members that cannot be built.

/// What keeps a player from building a member of one of an AI trigger's teams.
fn member_obstacle(player: &Player<'_>, trigger: &AiTrigger) -> Option<Obstacle> {
    player.obstacles(trigger).into_iter().find(|obstacle| {
        matches!(
            obstacle,
            Obstacle::TechLevel(_)
                | Obstacle::NoFactory(_)
                | Obstacle::BuildLimitZero(_)
                | Obstacle::NeverProduced(_)
                | Obstacle::CapturedFactory { .. }
        )
    })
}

/// A unit's key that keeps it from being built.
struct UnitFault {
    check: &'static Check,
    unit: ObjectId,
    key: &'static str,
}

impl UnitFault {
    /// `None` if the obstacle is no mistake in a unit's section.
    fn behind(obstacle: Obstacle, ai: &Ai, trigger: &AiTrigger) -> Option<UnitFault> {
        match obstacle {
            Obstacle::TechLevel(_) => {
                // A mission's low tech level is its own choice.
                if ai.scenario.mode == Mode::Campaign && trigger.tech_level <= HIGHEST_TECH_LEVEL {
                    return None;
                }
                let unit = obstacle.most_advanced_member(ai)?;
                Some(UnitFault { check: &TECH_LEVEL, unit, key: keys::techno::TECH_LEVEL.name() })
            }
            Obstacle::NoFactory(unit) if has_any_factory(&ai.rules) => {
                Some(UnitFault { check: &NO_FACTORY, unit, key: keys::techno::OWNER.name() })
            }
            Obstacle::NeverProduced(unit) => {
                Some(UnitFault { check: &NO_FACTORY, unit, key: keys::techno::TECH_LEVEL.name() })
            }
            Obstacle::BuildLimitZero(unit) => {
                Some(UnitFault { check: &NO_FACTORY, unit, key: keys::techno::BUILD_LIMIT.name() })
            }
            _ => None,
        }
    }
}

fn has_any_factory(rules: &Rules) -> bool {
    rules.of_kind(Kind::Building).any(|building| building.word(keys::building::FACTORY) != "none")
}

/// An obstacle counts only if every house of the AI trigger's side meets one.
fn check_members(report: &mut Report<'_>, id: Id<AiTrigger>, players: &[&Player<'_>]) {
    let ai = report.analysis.ai();
    let trigger = &ai[id];
    let Some((first, others)) = players.split_first() else { return };
    let Some(obstacle) = member_obstacle(first, trigger) else { return };
    if others.iter().any(|other| member_obstacle(other, trigger).is_none()) {
        return;
    }
    if let Obstacle::CapturedFactory { unit, factory } = obstacle {
        report_foreign_factory(report, trigger, &ai.rules[unit], &ai.rules[factory]);
        return;
    }

    let Some(fault) = UnitFault::behind(obstacle, ai, trigger) else { return };
    let unit_id = &ai.rules[fault.unit].id;
    if report.is_key_explained(unit_id, fault.key) || report.is_name_explained(unit_id) {
        return;
    }
    let message = format!(
        "{} is never drawn: {}.",
        ai.label(id),
        Reason { obstacle, trigger: Some(id) }.message(first)
    );
    report
        .at(fault.check, trigger.head.loc(), message)
        .caused_by(format!("{unit_id} {}", fault.key));
}

fn report_foreign_factory(
    report: &mut Report<'_>,
    trigger: &AiTrigger,
    unit: &Object,
    factory: &Object,
) {
    let ai = report.analysis.ai();
    let side = ai.side_text(trigger.side);
    let message = format!(
        "{side} cannot build {}, so {} is drawn only after it captures a {}.",
        unit.id, trigger.head.name, factory.id
    );
    let problem = report.at(&NO_FACTORY, trigger.head.loc(), message);
    problem.caused_by(format!("{side} {}", unit.id));
    if ai.scenario.mode == Mode::Campaign {
        problem.lower_to(Severity::Hint);
    }
}
