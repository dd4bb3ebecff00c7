//! What goes wrong when the CnCNet client reads its files and merges them into a map.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Check, Fix, QuotedLine, Report, Severity, checks};
use crate::engine::{AiKind, Kind, is_map_data};
use crate::format::ini::{ClientLine, Entry, client_lines, decode, trim, value};
use crate::model::game::{
    Layer, LayerId, LayerSet, Lobby, LobbyFault, LobbyFile, LobbyRole, Loc, Place, file_name,
};

checks! {
    STOPS_CLIENT {
        code: "line-stops-client",
        severity: Error,
        title: "A line that stops the client",
        explanation: "The CnCNet client gives up with an error at a line that starts with [ and has \
            no ].",
    }
    INDENTED_HEADER {
        code: "header-unseen-by-client",
        severity: Warning,
        title: "An indented header in a file that the client merges",
        explanation: "The client takes a header only at the very start of a line, so the keys under \
            this one join the section above.",
    }
    MISSING_FILE {
        code: "missing-lobby-file",
        severity: Warning,
        title: "The lobby names a file that does not exist",
        explanation: "The client takes a missing file for an empty one, so the option, game mode or \
            map gets nothing from it.",
    }
    TOO_MANY_FILES {
        code: "too-many-lobby-files",
        severity: Warning,
        title: "More lobby files than Rulestack merges",
        explanation: "Only the first 256 are layers. The others are left out of every scenario.",
    }
    KEY_COLLISION {
        code: "merged-key-collision",
        severity: Warning,
        title: "Two merged files use one key of a list",
        explanation: "The client merges key by key, so the later file's line takes the place of the \
            other, which is lost. Use keys that no other file has, such as the ID itself.",
    }
    OPTIONS_FIGHT {
        code: "options-fight",
        severity: Warning,
        title: "Two options set one key",
        explanation: "With both on, the one that is later in the lobby wins, and the other does not \
            do all that it says. It is a hint unless both are on.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    let Some(lobby) = &game.lobby else { return };
    if !game.has_client() {
        return;
    }
    let merged = LayerSet::MAP_AND_LOBBY & LayerSet::AI;
    for layer in report.layers(merged) {
        check_lines(report, layer);
    }
    if report.is_for_additions() && !report.looks_at(LayerId::Map) {
        return;
    }
    for fault in &lobby.faults {
        report_fault(report, fault);
    }
    for (layer, file) in lobby.layers() {
        check_missing_file(report, layer, file);
    }
    check_shared_keys(report, lobby, &game.layers(merged).collect::<Vec<_>>());
}

fn check_lines(report: &mut Report<'_>, layer: &Layer) {
    for (line, read) in client_lines(&layer.document) {
        let text = || layer.document.line_text(line);
        match read {
            ClientLine::UnclosedHeader => {
                let message = format!(
                    "This header in {} has no ], so the client stops with an error.",
                    layer.name
                );
                let text = text();
                let header = format!("{}]", trim(text.split(';').next().unwrap_or_default()));
                let fix = Fix::replace_line(format!("Write {header}"), layer, line, header);
                report.cause_at(&STOPS_CLIENT, layer.loc(line), message).fix = fix;
            }
            ClientLine::Key { key, .. } if key.starts_with(b"[") && key.contains(&b']') => {
                let message = format!(
                    "The client does not see the indented {}, so the keys under it join the \
                     section above.",
                    decode(key)
                );
                let fix = Fix::replace_line("Remove the indent", layer, line, trim(&text()).into());
                report.cause_at(&INDENTED_HEADER, layer.loc(line), message).fix = fix;
            }
            ClientLine::Header(_) | ClientLine::Key { .. } => {}
        }
    }
}

fn at_place(report: &mut Report<'_>, check: &'static Check, place: &Place, message: String) {
    let problem = report.of_file(check, &place.path, message);
    problem.section = place.document.section_at(place.line).map(|section| section.name().into());
    problem.key = place.document.entry_at(place.line).map(|entry| entry.key.into());
    problem.line = Some(QuotedLine::of(place));
}

fn report_fault(report: &mut Report<'_>, fault: &LobbyFault) {
    match fault {
        LobbyFault::UnclosedHeader(place) => {
            let file = place.file();
            let message =
                format!("This header in {file} has no ], so the client stops with an error.");
            at_place(report, &STOPS_CLIENT, place, message);
        }
        LobbyFault::TooManyFiles(path) => {
            let message = format!("The lobby's files from {} on are left out.", file_name(path));
            report.of_file(&TOO_MANY_FILES, path, message);
        }
    }
}

fn check_missing_file(report: &mut Report<'_>, layer: LayerId, file: &LobbyFile) {
    if let Some(place) = &file.named_at
        && report.analysis.game.layer(layer).is_none()
    {
        let name = file_name(&file.path);
        let message = format!("There is no {name}, so {} changes nothing.", file.label);
        at_place(report, &MISSING_FILE, place, message);
    }
}

/// Whether one game can have both layers, of which the second is one of the lobby's.
fn can_meet(report: &Report<'_>, lobby: &Lobby, first: LayerId, second: LayerId) -> bool {
    let Some(second_file) = lobby.file(second) else { return false };
    let mode = lobby.mode_of(second_file);
    let Some(first_file) = lobby.file(first) else {
        // The first is the open map.
        let scenario = report.analysis.scenario;
        let is_of_other_maps =
            matches!(second_file.role, LobbyRole::MapExtra | LobbyRole::GameMode(_));
        return scenario.mode == mode && (!is_of_other_maps || scenario.skips(second).is_none());
    };
    if lobby.mode_of(first_file) != mode {
        return false;
    }
    match (&first_file.role, &second_file.role) {
        (LobbyRole::Difficulty(_), LobbyRole::Difficulty(_))
        | (LobbyRole::MapExtra, LobbyRole::MapExtra)
        | (LobbyRole::GameMode(_), LobbyRole::GameMode(_)) => false,
        (LobbyRole::GameMode(played), LobbyRole::Option { game_mode: Some(only), .. }) => {
            played == only
        }
        (
            LobbyRole::Option { option, item, game_mode },
            LobbyRole::Option { option: other, item: other_item, game_mode: other_mode },
        ) => {
            let is_other_item = option == other && item != other_item;
            let is_other_mode =
                game_mode.is_some() && other_mode.is_some() && game_mode != other_mode;
            !is_other_item && !is_other_mode
        }
        _ => true,
    }
}

/// Whether a section's keys only tell its lines apart.
fn is_list(section: &str) -> bool {
    const MAP_LISTS: [&str; 8] =
        ["Units", "Infantry", "Aircraft", "Structures", "Triggers", "Events", "Actions", "Tags"];
    Kind::of_registry(section).is_some()
        || AiKind::of_id_list(section).is_some()
        || MAP_LISTS.contains(&section)
}

/// A line whose key an earlier file has with another value.
struct Clash<'a> {
    section: &'a str,
    loc: Loc,
    entry: Entry<'a>,
    earlier: Entry<'a>,
}

/// Looks at every pair of files that can meet, whether or not they are on.
fn check_shared_keys(report: &mut Report<'_>, lobby: &Lobby, layers: &[&Arc<Layer>]) {
    let mut earlier_lines = BTreeMap::<(&str, &str), Vec<(LayerId, Entry<'_>)>>::new();
    for layer in layers {
        let mut fights = BTreeMap::<LayerId, Vec<Clash<'_>>>::new();
        for section in layer.document.sections() {
            let name = section.name();
            let is_list = is_list(name);
            // The map is meant to be overridden, apart from its lists.
            if !is_list && (layer.id.is_map() || is_map_data(name)) {
                continue;
            }
            for entry in section.entries() {
                let others = earlier_lines.entry((name, entry.key)).or_default();
                for &(other, earlier) in others.iter() {
                    if earlier.value.eq_ignore_ascii_case(entry.value)
                        || !can_meet(report, lobby, other, layer.id)
                    {
                        continue;
                    }
                    let clash = Clash { section: name, loc: layer.loc(entry.line), entry, earlier };
                    if is_list {
                        report_collision(report, other, &clash);
                    } else {
                        fights.entry(other).or_default().push(clash);
                    }
                }
                others.push((layer.id, entry));
            }
        }
        for (other, clashes) in fights {
            let options = [other, layer.id].map(|id| Some(&report.analysis.game.option_of(id)?.id));
            if options[0].is_some() && options[1].is_some() && options[0] != options[1] {
                report_fight(report, other, &clashes);
            }
        }
    }
}

fn report_collision(report: &mut Report<'_>, other: LayerId, clash: &Clash<'_>) {
    const SHOWN_BYTES: usize = 40;
    let game = &report.analysis.game;
    let Clash { section, loc, entry, earlier } = clash;
    let message = format!(
        "With {}, the key {} of [{section}] takes the place of {} in {}, which is lost.",
        game.label(loc.layer),
        entry.key,
        value::cut(earlier.value, SHOWN_BYTES),
        game.name(other)
    );
    let mut fix = None;
    if !is_map_data(section)
        && let Some(layer) = game.layer(loc.layer)
    {
        fix = Fix::rename_key("Use the ID as the key", layer, loc.line, entry.value);
    }
    let problem = report.at(&KEY_COLLISION, *loc, message);
    problem.fix = fix;
    problem.caused_by(format!("{section} {}", game.name(other)));
}

/// One problem for each key, so that it shows on the key's row. Many are told as one.
fn report_fight(report: &mut Report<'_>, loser: LayerId, clashes: &[Clash<'_>]) {
    let analysis = report.analysis;
    let game = &analysis.game;
    for Clash { section, loc, entry, earlier } in clashes {
        let message = format!(
            "With both on, {} sets [{section}] {} to {}, and the {} of {} is lost.",
            game.label(loc.layer),
            entry.key,
            entry.value,
            earlier.value,
            game.label(loser),
        );
        let are_both_on =
            [loser, loc.layer].iter().all(|&layer| analysis.scenario.skips(layer).is_none());
        let problem = report.at(&OPTIONS_FIGHT, *loc, message);
        problem.caused_by(game.name(loser));
        if !are_both_on {
            problem.lower_to(Severity::Hint);
        }
    }
}
