//! A map's houses, placed objects, waypoints and briefing.

use super::{Report, checks};
use crate::engine::{Difficulty, Kind, Mission};
use crate::format::ini::{comment_of, value};
use crate::model::ai::{Presence, Trigger};
use crate::model::game::{Layer, Mode};
use crate::model::rules::Object;
use crate::model::scripting::countries_in_play;
use crate::model::wording::{plural, some_of};

checks! {
    MISSING_WAYPOINT {
        code: "missing-waypoint",
        severity: Warning,
        title: "A waypoint that the map does not place",
        explanation: "An action there happens off the map, and a team that is sent there gets \
            nowhere.",
    }
    UNKNOWN_TYPE {
        code: "unknown-placed-type",
        severity: Warning,
        title: "The map places a type that the rules lack",
        explanation: "The game skips the row.",
    }
    OWNER_ABSENT {
        code: "object-owner-not-in-play",
        severity: Warning,
        title: "The map places an object for a house that is not in play",
        explanation: "The game skips the row.",
    }
    HOUSES_BY_COUNT {
        code: "houses-out-of-order",
        severity: Warning,
        title: "[Houses] lists other countries than it puts in play",
        explanation: "A mission has as many houses as that section has rows. They are the \
            first countries of the rules, whatever the rows say.",
    }
    SHIFTED_CHANGE {
        code: "change-into-global-object",
        severity: Warning,
        title: "A mission's script changes to a team or script of the global AI",
        explanation: "These lines count through the whole list, in which the map comes last. \
            Landing on a global object is the usual sign that the list has grown \
            since.",
    }
    CUT_BRIEFING {
        code: "briefing-cut-short",
        severity: Warning,
        title: "A semicolon in a briefing",
        explanation: "It starts a comment, so players do not see the rest of the line.",
    }
    ONE_WAY {
        code: "one-way-alliance",
        severity: Hint,
        title: "An alliance that only one side keeps",
        explanation: "Allies holds in one direction, so the other house still attacks.",
    }
    NO_AI_TRIGGER {
        code: "difficulty-without-ai-triggers",
        severity: Hint,
        title: "A difficulty on which a house has none of its AI triggers",
        explanation: "The mission's AI triggers for that house are all for other difficulties.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let Some(map) = ai.rules.played_map() else { return };
    // Without a map there are only the lobby's files, which are meant for any.
    if ai.game.map().is_none() {
        return;
    }
    check_waypoints(report, map);
    check_briefing(report);
    if !report.lacks_rules {
        check_objects(report);
    }
    if ai.scenario.mode == Mode::Campaign && !report.lacks_rules {
        check_house_list(report, map);
        check_alliances(report, map);
        check_changes(report);
        check_difficulties(report);
    }
}

fn check_waypoints(report: &mut Report<'_>, map: &Layer) {
    let ai = report.analysis.ai();
    let logic = ai.logic();
    let is_dropped = |trigger: &Trigger| ai.presence(&trigger.owner) == Presence::Absent;
    for used in ai.waypoint_uses() {
        let is_told_elsewhere = !(0..=map.engine.limits.last_waypoint).contains(&used.waypoint);
        let is_own_line = used.loc.layer.is_map()
            && map.document.get("Basic", "AltHomeCell").map(|line| map.loc(line.line))
                != Some(used.loc);
        if logic.waypoint(used.waypoint).is_some()
            || is_told_elsewhere
            || !is_own_line
            || logic.trigger_at(used.loc).is_some_and(|id| is_dropped(&logic[id]))
        {
            continue;
        }
        let message =
            format!("{} uses waypoint {}, which the map does not place.", used.user, used.waypoint);
        report.at(&MISSING_WAYPOINT, used.loc, message).caused_by(used.waypoint.to_string());
    }
}

fn check_briefing(report: &mut Report<'_>) {
    let Some(map) = report.analysis.game.map_layer() else { return };
    for line in map.document.entries("Briefing") {
        let raw = map.document.raw_line(line.line);
        let before = raw.split(|&byte| byte == b';').next().unwrap_or_default();
        // A comment that is meant as one stands apart from the text.
        if !comment_of(raw).is_empty()
            && before.last().is_some_and(|byte| !byte.is_ascii_whitespace())
        {
            let message =
                format!("The briefing's line ends at the semicolon, after \"{}\".", line.value);
            report.at(&CUT_BRIEFING, map.loc(line.line), message);
        }
    }
}

fn check_objects(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    for placed in &ai.logic().objects {
        let field = |report: &Report<'_>, at: usize| {
            value::items(report.text_at(placed.loc)).nth(at).unwrap_or_default().to_owned()
        };
        if placed.type_id.is_none() {
            let id = field(report, 1);
            let mut message = format!(
                "The rules have no {} {id}, so the map does not place it.",
                placed.kind.noun()
            );
            if let Some(meant) =
                report.guess(&id, ai.rules.of_kind(placed.kind).map(|object| &*object.id))
            {
                message += &format!(" Did you mean {meant}?");
            }
            report.at(&UNKNOWN_TYPE, placed.loc, message).caused_by(id);
        } else if ai.presence(&placed.owner) == Presence::Absent {
            let owner = field(report, 0);
            report
                .at(
                    &OWNER_ABSENT,
                    placed.loc,
                    format!("{owner} is not in play, so the map does not place its objects."),
                )
                .caused_by(owner);
        }
    }
}

fn check_house_list(report: &mut Report<'_>, map: &Layer) {
    let rules = report.analysis.rules();
    let count = countries_in_play(&map.document);
    for row in map.document.entries("Houses") {
        if let Some(country) = rules.country(row.value).filter(|country| country.position >= count)
        {
            let first = some_of(rules.of_kind(Kind::Country).take(count).map(|own| &*own.id));
            let message = format!(
                "{} is not in play: it is country {} of the rules, and with {} the map has only {first}.",
                country.id,
                country.position + 1,
                plural(count, "row")
            );
            report.at(&HOUSES_BY_COUNT, map.loc(row.line), message);
        }
    }
}

fn check_alliances(report: &mut Report<'_>, map: &Layer) {
    let ai = report.analysis.ai();
    let is_active = |country: &&Object| {
        ai.presence_of_country(country) == Presence::Certain
            && !country.flag(crate::engine::keys::country::MULTIPLAY_PASSIVE)
    };
    let allies_of = |country: &Object| {
        value::items(map.document.value(&country.id, "Allies").unwrap_or_default())
            .filter_map(|name| ai.rules.country(name))
    };
    for country in ai.rules.of_kind(Kind::Country).filter(is_active) {
        let one_way = allies_of(country).filter(is_active).filter(|ally| {
            ally.handle != country.handle
                && allies_of(ally).all(|back| back.handle != country.handle)
        });
        let names: Vec<&str> = one_way.map(|ally| &*ally.id).collect();
        if !names.is_empty()
            && let Some(line) = map.document.get(&country.id, "Allies")
        {
            let message = format!(
                "{} is allied to {}, but not the other way round.",
                country.id,
                some_of(names)
            );
            report.at(&ONE_WAY, map.loc(line.line), message);
        }
    }
}

fn check_changes(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    for script in ai.scripts.all().iter().filter(|script| script.head.created.layer.is_map()) {
        for line in script.lines.iter().filter(|line| line.loc.layer.is_map()) {
            let target = match line.mission {
                Mission::CHANGE_TEAM => ai.teams.at(line.argument).map(|team| &ai[team].head),
                Mission::CHANGE_SCRIPT => ai.scripts.at(line.argument).map(|other| &ai[other].head),
                _ => None,
            };
            if let Some(head) = target.filter(|head| head.is_defined() && !head.is_read_in_map()) {
                let message = format!(
                    "{} changes to number {}, which is {} of {}, and not the mission's own.",
                    script.head.name,
                    line.argument,
                    head.name,
                    ai.game.name(head.loc().layer)
                );
                report.at(&SHIFTED_CHANGE, line.loc, message);
            }
        }
    }
}

fn check_difficulties(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    if ai.ignores_global_triggers().is_none() {
        return;
    }
    let own = ai.triggers.all().iter().filter(|trigger| trigger.is_local && trigger.is_enabled);
    let mut owners = Vec::new();
    for trigger in own.clone() {
        if owners.contains(&trigger.owner) {
            continue;
        }
        owners.push(trigger.owner);
        let theirs = own.clone().filter(|other| {
            other.owner == trigger.owner || other.owner == crate::model::ai::Owner::All
        });
        let bare = Difficulty::ALL
            .into_iter()
            .filter(|&level| !theirs.clone().any(|other| other.is_for(level)));
        let bare: Vec<String> = bare.map(|level| level.to_string()).collect();
        if (1..Difficulty::ALL.len()).contains(&bare.len()) {
            let message =
                format!("{} has no AI trigger on {}.", ai.owner_text(trigger.owner), some_of(bare));
            report.at(&NO_AI_TRIGGER, trigger.head.loc(), message);
        }
    }
}
