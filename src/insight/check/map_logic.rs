//! Map triggers that can never fire or never stop, and missions that cannot be won.

use rustc_hash::FxHashSet;

use super::{Check, Fix, Report, checks};
use crate::edit::Repair;
use crate::engine::{Affects, Behaviour, Difficulty, Kind, Nature, action, event, keys};
use crate::insight::mission::VariableUse;
use crate::model::ai::{
    Ai, Blocker, Ending, MapLogic, Step, TaskForce, Trigger, TriggerId, Variable,
};
use crate::model::game::Mode;
use crate::model::wording::some_of;

checks! {
    CIRCLE {
        code: "map-trigger-circle",
        severity: Error,
        title: "Map triggers that link to or force each other in a circle",
        explanation: "A circle of links hangs or crashes the game while it loads the map, and \
            a circle of forcing when it fires.",
    }
    SURPLUS_LEADER {
        code: "reinforcement-repeats-member",
        severity: Error,
        title: "A reinforcement with one unit in two slots",
        explanation: "The units of the second slot join no team. If one of them leads the \
            group, the game crashes when they arrive.",
    }
    NO_VICTORY {
        code: "no-way-to-win",
        severity: Warning,
        title: "A mission that cannot be won",
        explanation: "On some difficulty, no map trigger that can fire and no team declares \
            the player the winner.",
    }
    NO_DEFEAT {
        code: "no-way-to-lose",
        severity: Warning,
        title: "A mission that cannot be lost",
        explanation: "A mission does not end by itself when the player has nothing left.",
    }
    VICTORY_HELD {
        code: "victory-held",
        severity: Warning,
        title: "A map trigger holds victory back",
        explanation: "Its mere presence keeps its owner from winning. Firing it does not lift \
            that; destroying its tag does.",
    }
    OWNER_ABSENT {
        code: "trigger-owner-not-in-play",
        severity: Warning,
        title: "A map trigger whose owner is not in play",
        explanation: "The game drops the trigger.",
    }
    NO_TAG {
        code: "trigger-without-tag",
        severity: Warning,
        title: "A map trigger in no tag",
        explanation: "Triggers exist only as copies inside tags, so this one never fires, even \
            when it is forced.",
    }
    NEVER_ENABLED {
        code: "trigger-never-enabled",
        severity: Warning,
        title: "A map trigger that is never switched on",
        explanation: "It starts disabled and no trigger enables it, or it is off on every \
            difficulty.",
    }
    NEVER_MET {
        code: "events-never-met",
        severity: Warning,
        title: "A map trigger whose events are never met",
        explanation: "The event cannot happen, nothing holds the tag that could report it, the \
            tag waits for holders that it lacks, or two events would have to happen \
            in one instant.",
    }
    NEVER_SET {
        code: "variable-never-set",
        severity: Warning,
        title: "A map trigger waits for a variable that nothing sets",
        explanation: "In a mission, a global variable may come from an earlier one, and is not \
            reported.",
    }
    NO_HOLDERS {
        code: "no-tagged-objects",
        severity: Warning,
        title: "An action on tagged objects, of which there are none",
        explanation: "It acts on whatever holds the tag of its trigger.",
    }
    EVERY_FRAME {
        code: "fires-every-frame",
        severity: Hint,
        title: "A map trigger that fires in every frame",
        explanation: "Its tag repeats, its events last, and it switches nothing off.",
    }
    NEVER_READ {
        code: "variable-never-read",
        severity: Hint,
        title: "A local variable that is set and never read",
        explanation: "No map trigger waits for it.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    if ai.rules.played_map().is_none() {
        return;
    }
    let logic = ai.logic();
    let variables = VariableUse::all(ai);
    let enabled: FxHashSet<TriggerId> = logic
        .actions()
        .filter(|(_, step)| step.is_action(action::ENABLE_TRIGGER))
        .filter_map(|(_, step)| step.trigger)
        .collect();
    check_circles(report);
    for (id, trigger) in logic.iter() {
        match logic.blocker(id) {
            // What another dead trigger would have done is told of that one.
            Some(Blocker::NeverEnabled) if enabled.contains(&id) => {}
            Some(Blocker::LocalNeverSet(number))
                if has_writer(&variables, Variable::Local(number)) => {}
            Some(blocker) => report_blocker(report, trigger, blocker),
            None => check_live_trigger(report, trigger, &variables),
        }
    }
    check_unread_locals(report, &variables);
    check_endings(report);
}

fn has_writer(variables: &[VariableUse], variable: Variable) -> bool {
    variables.iter().any(|used| used.variable == variable && !used.writers.is_empty())
}

fn report_blocker(report: &mut Report<'_>, trigger: &Trigger, blocker: Blocker) {
    let ai = report.analysis.ai();
    let events = trigger.events.first().map_or(trigger.loc, |step| step.loc);
    let (check, loc): (&'static Check, _) = match blocker {
        Blocker::OwnerAbsent if report.lacks_rules => return,
        Blocker::OwnerAbsent => (&OWNER_ABSENT, trigger.loc),
        Blocker::NoTag => (&NO_TAG, trigger.loc),
        Blocker::OffForDifficulty | Blocker::NeverEnabled => (&NEVER_ENABLED, trigger.loc),
        Blocker::LocalNeverSet(_) => (&NEVER_SET, events),
        Blocker::ImpossibleEvent(_)
        | Blocker::UnknownPersistence
        | Blocker::TimerNeverStarted
        | Blocker::NoHolder
        | Blocker::Unreported(_)
        | Blocker::TwoMoments(..) => (&NEVER_MET, events),
    };
    let problem = report.at(
        check,
        loc,
        format!("{} never fires: {}.", trigger.name, ai.blocker_text(trigger, blocker)),
    );
    match blocker {
        Blocker::OwnerAbsent => problem.caused_by(ai.house_text(&trigger.owner)),
        Blocker::NoTag => {
            let repair = Repair::AddTag {
                layer: trigger.loc.layer,
                trigger: trigger.id.to_string(),
                name: trigger.name.to_string(),
            };
            problem.fix = Some(Fix::new("Give it a tag", repair));
        }
        _ => {}
    }
}

/// The triggers that one forces, unless it has switched itself off by then.
fn forced_by(logic: &MapLogic, id: TriggerId) -> impl Iterator<Item = TriggerId> {
    let actions = logic[id].actions.iter();
    let until_it_stops = actions.take_while(move |step| step.stopped_trigger() != Some(id));
    until_it_stops
        .filter(|step| step.is_action(action::FORCE_TRIGGER))
        .filter_map(|step| step.trigger)
}

fn check_circles(report: &mut Report<'_>) {
    let logic = report.analysis.ai().logic();
    for tag in logic.tags.iter().filter(|tag| tag.is_circular) {
        let Some(&last) = tag.chain.last() else { continue };
        let message = format!(
            "The link of {} leads back into its own tag, so the map never loads.",
            logic[last].name
        );
        report.at(&CIRCLE, logic[last].loc, message);
    }
    // A search in depth: a trigger that is reached again while it is on the path closes a circle.
    let mut seen = FxHashSet::default();
    for (first, _) in logic.iter() {
        if logic.blocker(first).is_some() || !seen.insert(first) {
            continue;
        }
        let mut path = vec![(first, forced_by(logic, first))];
        let mut on_path = FxHashSet::from_iter([first]);
        while let Some((id, forced)) = path.last_mut() {
            let trigger = &logic[*id];
            match forced.next() {
                None => {
                    on_path.remove(id);
                    path.pop();
                }
                Some(next) if on_path.contains(&next) => {
                    let message = format!(
                        "{} forces {}, which forces it in turn, until the game crashes.",
                        trigger.name, logic[next].name
                    );
                    report.at(&CIRCLE, trigger.actions[0].loc, message);
                }
                Some(next) if logic.blocker(next).is_none() && seen.insert(next) => {
                    on_path.insert(next);
                    path.push((next, forced_by(logic, next)));
                }
                Some(_) => {}
            }
        }
    }
}

/// The last transport leads a reinforcement, or without one the last unit.
fn is_led_by_surplus(ai: &Ai, force: &TaskForce) -> bool {
    let members: Vec<_> =
        force.members().filter(|member| member.count > 0 && member.unit().is_some()).collect();
    let is_transport = |unit| {
        ai.rules[unit].kind != Kind::Infantry && ai.rules[unit].int(keys::techno::PASSENGERS) > 0
    };
    let transport = members.iter().rfind(|member| member.unit().is_some_and(is_transport));
    let Some(leader) = transport.or(members.last()) else { return false };
    force.members().any(|earlier| earlier.slot < leader.slot && earlier.id == leader.id)
}

fn check_live_trigger(report: &mut Report<'_>, trigger: &Trigger, variables: &[VariableUse]) {
    let ai = report.analysis.ai();
    let name = &trigger.name;
    let tags = ai.logic().tags_of(trigger);
    for step in &trigger.actions {
        if step.is_reinforcement()
            && let Some(team) = step.team
            && ai.force_of(&ai[team]).is_some_and(|force| is_led_by_surplus(ai, force))
        {
            let team = &ai[team].head.name;
            let message = format!(
                "{name} reinforces {team}, whose task force has one unit in two slots, so the game crashes."
            );
            report.at(&SURPLUS_LEADER, step.loc, message);
        }
        let is_on_holders = step.known.is_some_and(|known| {
            known.behaviour == Behaviour::Action { affects: Affects::Holders }
        });
        if is_on_holders && !tags.clone().any(|tag| tag.has_holder()) {
            report.at(
                &NO_HOLDERS,
                step.loc,
                format!("Nothing holds the tag of {name}, so {} does nothing.", step.name()),
            );
        }
    }
    for step in trigger.events.iter().filter(|step| step.is_event(event::GLOBAL_ON)) {
        let global = Variable::Global(step.parameter);
        // The client sets globals of its own for a match.
        if ai.scenario.mode == Mode::Skirmish
            && !ai.game.has_client()
            && !has_writer(variables, global)
        {
            let message = format!(
                "{name} waits for {}, which nothing in this map sets.",
                ai.variable_label(global)
            );
            report.at(&NEVER_SET, step.loc, message);
        }
    }
    let lasts = |step: &Step| step.nature() == Some(Nature::State) && !step.is_countdown();
    let switches = |step: &Step| {
        step.trigger.is_some()
            || step.tag.is_some()
            || Variable::of_step(step).is_some()
            || ai.ending_of(step).is_some()
    };
    if ai.logic().repeats(trigger)
        && !trigger.events.is_empty()
        && trigger.events.iter().all(lasts)
        && !trigger.actions.iter().any(switches)
    {
        report.at(
            &EVERY_FRAME,
            trigger.loc,
            format!("{name} fires in every frame for as long as its events hold."),
        );
    }
}

fn check_unread_locals(report: &mut Report<'_>, variables: &[VariableUse]) {
    let ai = report.analysis.ai();
    for used in variables
        .iter()
        .filter(|used| matches!(used.variable, Variable::Local(_)) && used.readers.is_empty())
    {
        if let Some((_, step)) =
            ai.steps_on(used.variable).find(|(_, step)| step.is_action(action::SET_LOCAL))
        {
            let message = format!(
                "{} is set, but no map trigger waits for it.",
                ai.variable_label(used.variable)
            );
            report.at(&NEVER_READ, step.loc, message);
        }
    }
}

fn check_endings(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let logic = ai.logic();
    let (Some(map), Some(player)) = (ai.rules.played_map(), ai.player()) else { return };
    let Some(line) = map.document.get("Basic", "Player") else { return };
    for (ending, check, verb) in
        [(Ending::Victory, &NO_VICTORY, "win"), (Ending::Defeat, &NO_DEFEAT, "lose")]
    {
        let levels = ai.difficulties_without(ending);
        let on = match levels.len() {
            0 => continue,
            1 | 2 => format!(" on {}", some_of(levels.iter().map(Difficulty::to_string))),
            _ => String::new(),
        };
        let message =
            format!("Nothing that can happen makes {} {verb} this mission{on}.", player.name());
        report.at(check, map.loc(line.line), message);
    }
    for (id, step) in logic.actions().filter(|(_, step)| step.is_action(action::HOLD_VICTORY)) {
        let destroys_its_tag = |(other, step): (TriggerId, &Step)| {
            step.is_action(action::DESTROY_TAG)
                && step.tag.is_some_and(|tag| logic[id].tags.contains(&tag))
                && logic.blocker(other).is_none()
        };
        if !logic[id].tags.is_empty() && !logic.actions().any(destroys_its_tag) {
            let message = format!(
                "{} holds victory back, and no map trigger destroys its tag.",
                logic[id].name
            );
            report.at(&VICTORY_HELD, step.loc, message);
        }
    }
}
