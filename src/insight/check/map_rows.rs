//! Rows of map triggers and tags that the engine misreads, or that name what is not there.

use super::{Fix, Report, Severity, checks};
use crate::engine::{Affects, Behaviour, Kind, Parameter, event};
use crate::format::ini::value;
use crate::model::ai::{Presence, Slot, Step, Trigger, TriggerField};
use crate::model::game::Layer;
use crate::model::scripting::{self, Naming, ParameterKind, StepList};

checks! {
    CUT_SHORT {
        code: "map-trigger-cut-short",
        severity: Error,
        title: "A map trigger of under three fields",
        explanation: "The game reads an owner, a link and a name without checking that they \
            are there.",
    }
    BAD_COUNT {
        code: "step-count-wrong",
        severity: Error,
        title: "A row that counts more events than it has",
        explanation: "The game crashes while it loads the map. So it does on a negative count \
            of events or actions.",
    }
    VARIABLE_OUT_OF_RANGE {
        code: "variable-out-of-range",
        severity: Error,
        title: "A variable outside 0 to 49",
        explanation: "Naming such a variable, or waiting for one, reaches into other memory, \
            and so does a name of over 39 characters. An action that sets one does \
            nothing.",
    }
    WAYPOINT_OUT_OF_RANGE {
        code: "waypoint-out-of-range",
        severity: Error,
        title: "A map trigger names a waypoint beyond 100",
        explanation: "The game reads past the end of its waypoints. It is a warning in a \
            skirmish map, which may be made for an engine that has more.",
    }
    COMMA_IN_NAME {
        code: "comma-in-trigger-name",
        severity: Warning,
        title: "A comma in the name of a map trigger",
        explanation: "Every flag after it moves by one place, which usually turns the trigger \
            off on Easy.",
    }
    WITHOUT_TRIGGER {
        code: "row-without-trigger",
        severity: Warning,
        title: "Events or actions without a trigger",
        explanation: "Such a row is read only under the exact spelling of an ID in [Triggers].",
    }
    UNKNOWN_TARGET {
        code: "unknown-trigger-or-tag",
        severity: Warning,
        title: "A row names a map trigger, a tag or a team that does not exist",
        explanation: "The game ignores the name, or makes a blank object that does nothing.",
    }
    UNKNOWN_STEP {
        code: "unknown-event-or-action",
        severity: Warning,
        title: "An event or an action that OpenTS lacks",
        explanation: "An unknown event always holds, and an unknown action does nothing. \
            Engine extensions have such numbers.",
    }
    WRONG_KIND {
        code: "wrong-parameter-kind",
        severity: Warning,
        title: "A parameter of the wrong kind",
        explanation: "The field after the number says how the parameter is read. With the \
            wrong one, the step gets no target, or the number 0.",
    }
    ABSENT_HOUSE {
        code: "house-not-in-play",
        severity: Warning,
        title: "An event or an action names a house that is not in play",
        explanation: "An event about what such a house lacks holds at once, and the others \
            never do. An action does nothing, but it loses if it declares a winner.",
    }
    PAST_THE_LIST {
        code: "position-past-list",
        severity: Warning,
        title: "A number past the end of its list",
        explanation: "Events and actions name types by their positions in the rules, and this \
            one finds none.",
    }
    TWO_COUNTDOWNS {
        code: "two-countdowns",
        severity: Warning,
        title: "Two countdowns in one map trigger",
        explanation: "A trigger has a single countdown, and takes its length from the first.",
    }
    IDLE {
        code: "idle-map-trigger",
        severity: Hint,
        title: "A map trigger that waits for nothing or does nothing",
        explanation: "It has no events or no actions, or an action that the engine ignores.",
    }
    WAYPOINT_FORMS {
        code: "waypoint-forms-differ",
        severity: Hint,
        title: "An action with two different waypoints",
        explanation: "Some actions take the number in their parameter and ignore the letters \
            at their end.",
    }
}

/// The fields of a row of `[Triggers]` that the engine cannot do without.
const NEEDED_FIELDS: usize = 3;

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let Some(map) = ai.rules.played_map() else { return };
    check_rows_without_trigger(report, map);
    check_variable_names(report, map);
    check_tags(report);
    for trigger in &ai.logic().triggers {
        check_own_row(report, trigger);
        // The other rows of a dropped trigger are never read.
        if ai.presence(&trigger.owner) == Presence::Absent {
            continue;
        }
        check_counts(report, map, trigger);
        for step in trigger.all_steps() {
            check_step(report, trigger, step);
        }
    }
}

fn check_rows_without_trigger(report: &mut Report<'_>, map: &Layer) {
    let logic = report.analysis.ai().logic();
    for list in StepList::BOTH {
        for row in map.document.entries(list.section()) {
            if scripting::has_trigger(&map.document, row) {
                continue;
            }
            let mut message =
                format!("[Triggers] has no {}, so these {}s are never read.", row.key, list.noun());
            if let Some(meant) = logic.find(row.key) {
                message += &format!(" It is spelled {} there.", logic[meant].id);
            }
            report.cause_at(&WITHOUT_TRIGGER, map.loc(row.line), message);
        }
    }
}

fn check_variable_names(report: &mut Report<'_>, map: &Layer) {
    let limits = &map.engine.limits;
    for row in map.document.entries(scripting::VARIABLE_NAMES).take(limits.variables as usize) {
        let name = value::items(row.value).next().unwrap_or_default();
        let fault = if !(0..limits.variables).contains(&value::decimal(row.key)) {
            format!("There is no local {}", row.key)
        } else if name.len() > limits.variable_name_length {
            format!("This name is longer than {} characters", limits.variable_name_length)
        } else {
            continue;
        };
        report.at(
            &VARIABLE_OUT_OF_RANGE,
            map.loc(row.line),
            format!("{fault}, so the game overwrites other memory."),
        );
    }
}

fn check_tags(report: &mut Report<'_>) {
    let logic = report.analysis.ai().logic();
    for tag in logic.tags.iter().filter(|tag| tag.chain.is_empty()) {
        let named =
            value::items(report.text_at(tag.loc)).nth(2).filter(|name| !value::is_none(name));
        if let Some(named) = named {
            let message =
                format!("No map trigger is called {named}, so the tag {} fires nothing.", tag.name);
            report.at(&UNKNOWN_TARGET, tag.loc, message);
        }
    }
    for tagged in logic.cell_tags.iter().filter(|tagged| tagged.tag.is_none()) {
        let id = report.text_at(tagged.loc);
        let message = format!("No tag has the ID {id}, so this cell fires nothing.");
        report.at(&UNKNOWN_TARGET, tagged.loc, message).caused_by(id);
    }
    for placed in logic.objects.iter().filter(|placed| placed.has_unknown_tag) {
        let message = "This object names a tag that does not exist, so it fires nothing.";
        report.at(&UNKNOWN_TARGET, placed.loc, message.into()).caused_by("objects");
    }
}

fn check_own_row(report: &mut Report<'_>, trigger: &Trigger) {
    let name = &trigger.name;
    let fields: Vec<&str> = value::items(report.text_at(trigger.loc)).collect();
    if fields.len() < NEEDED_FIELDS {
        let message = format!(
            "The map trigger {name} lacks its link or its name, which can crash the game while it loads."
        );
        report.cause_at(&CUT_SHORT, trigger.loc, message);
        return;
    }
    let flag = fields.get(TriggerField::Disabled.position());
    if fields.len() > TriggerField::DEFAULTS.len()
        && flag.is_some_and(|flag| value::split_decimal(flag).is_none())
    {
        let extra = fields.len() - TriggerField::DEFAULTS.len();
        let (start, flags) = fields.split_at(NEEDED_FIELDS + extra);
        let whole_name = start[TriggerField::Name.position()..].concat();
        let mended = format!("{},{},{whole_name},{}", start[0], start[1], flags.join(","));
        let message = format!(
            "The comma after \"{name}\" shifts this trigger's flags, so its difficulties are misread."
        );
        report.cause_at(&COMMA_IN_NAME, trigger.loc, message).fix =
            Some(Fix::rewrite("Take the comma out", trigger.loc, mended));
    }
    let link = fields[TriggerField::Link.position()];
    if trigger.link.is_none() && !value::is_none(link) {
        report.at(
            &UNKNOWN_TARGET,
            trigger.loc,
            format!("{name} links to {link}, which is no map trigger."),
        );
    }
    let lacks = StepList::BOTH.into_iter().find(|&list| trigger.steps(list).is_empty());
    match lacks {
        Some(StepList::Events) => {
            report.at(
                &IDLE,
                trigger.loc,
                format!("{name} has no events, so anything that is reported fires it."),
            );
        }
        Some(StepList::Actions) => {
            report.at(&IDLE, trigger.loc, format!("{name} has no actions."));
        }
        None => {}
    }
    if let Some(second) = trigger.events.iter().filter(|step| step.is_countdown()).nth(1) {
        report.at(
            &TWO_COUNTDOWNS,
            second.loc,
            format!("{name} has two countdowns, and the game uses the first for both."),
        );
    }
}

/// The table of crashes has the rows that count too many actions.
fn check_counts(report: &mut Report<'_>, map: &Layer, trigger: &Trigger) {
    for list in StepList::BOTH {
        let Some(row) = map.document.get(list.section(), &trigger.id) else { continue };
        let count = value::decimal(row.value);
        let found = trigger.steps(list).len();
        if count < 0 || (list == StepList::Events && count as usize > found) {
            let message = format!(
                "This row counts {count} {}s and has {found}, so the game crashes while it loads the map.",
                list.noun()
            );
            let written = value::items(row.value).count().saturating_sub(1) / list.width();
            let loc = map.loc(row.line);
            report.cause_at(&BAD_COUNT, loc, message).fix =
                Some(Fix::write_field(loc, 0, &written.to_string()));
        }
    }
}

fn check_step(report: &mut Report<'_>, trigger: &Trigger, step: &Step) {
    let ai = report.analysis.ai();
    let what = || format!("{} in {}", step.name(), trigger.name);
    let Some(known) = step.known else {
        let message = format!("In {}, the {}.", trigger.name, ai.step_clause(trigger, step));
        report.at(&UNKNOWN_STEP, step.loc, message).caused_by(step.name());
        return;
    };
    if known.behaviour == (Behaviour::Action { affects: Affects::Nothing }) {
        report.at(&IDLE, step.loc, format!("The action {} has no effect.", what()));
        return;
    }
    check_waypoint(report, trigger, step);
    if known.parameter == Parameter::None {
        return;
    }
    let written = step.text(ai, Slot::Parameter);
    if step.kind != step.needed_kind() {
        let is_harmless =
            step.needed_kind() == ParameterKind::Number && value::decimal(written) == 0;
        if !is_harmless && Naming::of(written) != Naming::Nothing {
            report.at(
                &WRONG_KIND,
                step.loc,
                format!("{} has the wrong kind, so the game does not get {written}.", what()),
            );
        }
    } else if step.kind == ParameterKind::Number {
        check_number(report, trigger, step);
    } else if ai.known_slot_text(step, Slot::Parameter).is_none()
        && Naming::of(written) != Naming::Nothing
    {
        // The checks of teams have the actions that name none.
        let is_told =
            step.kind == ParameterKind::Team && (step.list == StepList::Actions || report.lacks_ai);
        if !is_told && !value::is_none(written) {
            report.at(
                &UNKNOWN_TARGET,
                step.loc,
                format!("{} names {written}, which does not exist.", what()),
            );
        }
    }
}

fn check_number(report: &mut Report<'_>, trigger: &Trigger, step: &Step) {
    let ai = report.analysis.ai();
    let what = || format!("{} in {}", step.name(), trigger.name);
    let number = step.parameter;
    match step.meaning(Slot::Parameter) {
        Parameter::Local | Parameter::Global
            if !(0..ai.engine().limits.variables).contains(&number) =>
        {
            let message = format!("{} names variable {number}, which does not exist.", what());
            let problem = report.at(&VARIABLE_OUT_OF_RANGE, step.loc, message);
            if step.list == StepList::Actions {
                problem.lower_to(Severity::Warning);
            }
        }
        _ if report.lacks_rules => {}
        Parameter::HouseOrAny if number == -1 => {}
        Parameter::House | Parameter::HouseOrAny
            if ai.presence(&ai.house_at(number)) == Presence::Absent =>
        {
            let result = match step.list {
                StepList::Events if event::holds_for_absent_house(step.number) => {
                    "so it holds at once"
                }
                StepList::Events => "so it never holds",
                StepList::Actions if ai.ending_of(step).is_some() => {
                    "but it ends the mission all the same"
                }
                StepList::Actions => "so it does nothing",
            };
            let house = ai
                .parameter_text(Parameter::House, number)
                .unwrap_or_else(|| format!("house {number}"));
            report
                .at(
                    &ABSENT_HOUSE,
                    step.loc,
                    format!("{} names {house}, which is not in play, {result}.", what()),
                )
                .caused_by(house);
        }
        // The table of crashes has the lists whose ends the engine does not check.
        meaning => match meaning.rules_list() {
            None
            | Some(Kind::Country | Kind::SuperWeapon | Kind::VoxelAnim | Kind::ParticleSystem) => {}
            Some(kind) if ai.parameter_text(meaning, number).is_none() => {
                let count = ai.rules.of_kind(kind).len();
                report.at(
                    &PAST_THE_LIST,
                    step.loc,
                    format!(
                        "{} names {} {number}, and the rules have {count}.",
                        what(),
                        kind.noun()
                    ),
                );
            }
            Some(_) => {}
        },
    }
}

fn check_waypoint(report: &mut Report<'_>, trigger: &Trigger, step: &Step) {
    let ai = report.analysis.ai();
    let Some(waypoint) = step.waypoint() else { return };
    let what = || format!("{} in {}", step.name(), trigger.name);
    if !(0..=ai.engine().limits.last_waypoint).contains(&waypoint) {
        let problem = report.at(
            &WAYPOINT_OUT_OF_RANGE,
            step.loc,
            format!("{} names waypoint {waypoint}, which no map can have.", what()),
        );
        problem.caused_by(waypoint.to_string());
        if ai.mission().is_none() {
            problem.lower_to(Severity::Warning);
        }
    } else if step.list == StepList::Actions
        && let Some(other) = step.letters.filter(|&letters| letters != waypoint && letters != 0)
    {
        report.at(
            &WAYPOINT_FORMS,
            step.loc,
            format!("{} uses waypoint {waypoint}, and ignores the letters for {other}.", what()),
        );
    }
}
