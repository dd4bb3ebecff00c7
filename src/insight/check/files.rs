//! Files that stop the game from starting or loading, or that it cannot read at all.

use std::path::Path;
use std::sync::Arc;

use super::{Problem, Report, Severity, checks};
use crate::edit::Repair;
use crate::format::ini::{DIGEST, Damage, Document};
use crate::model::game::{
    ArchiveLoss, Layer, LayerId, LayerSet, Mode, NoticeKind, Place, Seed, UnreadableMap, file_name,
};

checks! {
    OTHER_GAME = Error "other-game", "Files of another game",
        "Red Alert 2 and Yuri's Revenge use the same format with other keys and meanings. Nothing else is checked.";
    MISSING_FILE = Error "missing-file", "A file that the game needs is missing",
        "The game does not start without its base rules and its art file. If this folder is a mod that is laid over a game, name that game in the Files view.";
    NO_SECTIONS = Error "file-without-sections", "A file without any section",
        "Startup fails if the rules, the art file, FIRESTRM.INI or, with Firestorm installed, AIFS.INI exists but has no section header.";
    UTF_16 = Error "utf-16-file", "A file saved as UTF-16",
        "The game finds no section in a UTF-16 file, which Notepad calls \"Unicode\". Save it as UTF-8 or ANSI.";
    CR_ONLY = Error "cr-line-ends", "Lines that end in CR alone",
        "Only LF ends a line, so the game reads such a file as one line without keys.";
    NUL_BYTES = Warning "nul-bytes", "NUL bytes in a text file",
        "A crash can leave them, and so can adding UTF-16 text to an 8-bit file, as `>>` does in Windows PowerShell. The game reads each line only up to its first NUL. Restore an earlier version, or repair the file in a text editor.";
    MERGE_CONFLICT = Warning "merge-conflict", "An unresolved git conflict",
        "The game skips the markers and reads both sides, so the later one wins each key. Only you can say which is meant: resolve the conflict in a text editor.";
    BAD_DIGEST = Error "bad-digest", "LANGRULE.INI has a wrong digest",
        "The game refuses to start unless this file's [Digest] matches its contents. Edits made in Rulestack renew it.";
    NEEDS_FIRESTORM = Error "map-needs-firestorm", "The mission needs Firestorm",
        "A campaign map with RequiredAddOn=1 fails to load when the expansion's rules file is not installed.";
    UNREADABLE_MAP = Error "unreadable-map", "A map cannot be read",
        "The file, or one that it is based on, cannot be read in full, so it could not be checked.";
    NO_START_POSITIONS = Warning "no-start-positions", "A multiplayer map without start positions",
        "The setup counts waypoints 0 to 7, or else [RandomMap] NumPlayers. With none it calls the map too small for any line-up, although the generator would build a seed for 2.";
    BROKEN_ARCHIVE = Warning "broken-archive", "A damaged archive",
        "The file is cut short or is not a MIX archive. What cannot be read from it is left out.";
    MISNAMED = Warning "misnamed-file", "A file with an extra extension",
        "Windows hides extensions, so rules.ini.txt looks like rules.ini. The game does not find it.";
    BROKEN_INHERITANCE = Warning "broken-inheritance", "A missing base, or a cycle",
        "BasedOn or BaseSection names something that does not exist or that leads back to itself, so keys are not inherited as intended.";
    BROKEN_SETTINGS = Warning "broken-settings", "rulestack.ini cannot be followed",
        "The mod's own settings for Rulestack are unreadable, or name a file or folder that does not exist.";
    SEVERAL_RULES = Hint "several-rules-files", "The game will ask which rules to use",
        "Every loose RULE*.INI is a candidate, so a backup such as rules_old.ini brings up a choice at startup.";
}

pub(super) fn unreadable_map(error: &UnreadableMap) -> Problem {
    Problem::of_file(&UNREADABLE_MAP, error.path.clone(), error.to_string())
}

pub(super) fn run(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    if let Some((layer, message)) =
        game.other_game().and_then(|other| Some((game.layer(other.layer)?, other.message)))
    {
        report.of_file(&OTHER_GAME, &layer.path, message);
        report.is_hopeless = true;
        return;
    }
    let is_needed = |id| matches!(id, LayerId::Rules | LayerId::Art);
    for notice in game.notices.iter() {
        let (check, is_fatal, copy) = match &notice.kind {
            NoticeKind::BrokenArchive(_) => (&BROKEN_ARCHIVE, false, None),
            NoticeKind::SeveralRulesFiles => (&SEVERAL_RULES, false, None),
            NoticeKind::BrokenSettings => (&BROKEN_SETTINGS, false, None),
            NoticeKind::Misnamed { layer: id, .. } if game.layer(*id).is_some() => continue,
            NoticeKind::Misnamed { layer: id, bytes } => {
                (&MISNAMED, is_needed(*id), Some((*id, bytes)))
            }
        };
        let problem = report.of_file(check, &notice.path, notice.message.clone());
        if is_fatal {
            problem.severity = Severity::Error;
        } else if notice.kind == NoticeKind::BrokenArchive(ArchiveLoss::Media) {
            problem.severity = Severity::Hint;
        }
        if let Some((id, bytes)) = copy {
            problem
                .fix(format!("Save it as {}", game.name(id)), [Repair::Create(id, bytes.clone())]);
        }
    }
    // Without rules, a missing art file is no news.
    if let Some(missing) = game.slots().find(|layer| is_needed(layer.id) && !layer.exists)
        && !game
            .notices
            .iter()
            .any(|notice| matches!(notice.kind, NoticeKind::Misnamed { layer: id, .. } if id == missing.id))
    {
        report.of_file(
            &MISSING_FILE,
            &missing.path,
            format!("There is no {}, and the game does not start without it.", missing.name),
        );
    }
    report.lacks_rules = !game.has_rules();
    report.lacks_ai = game.layer(LayerId::Ai).is_none();
    for layer in game.layers(LayerSet::ALL) {
        check_layer(report, layer);
    }
    if let Some(map) = game.layer(LayerId::Map) {
        check_map(report, map);
    }
}

/// For a layer's own file, or one that it is based on.
fn report_partial_damage(
    report: &mut Report<'_>,
    layer: &Layer,
    path: &Arc<Path>,
    text: &Arc<Document>,
) {
    let Some(damage) = text.damage() else { return };
    let (check, line) = match damage {
        Damage::NulBytes { line } => (&NUL_BYTES, line),
        Damage::ConflictMarker { line } => (&MERGE_CONFLICT, line),
        // In the layer's own file these have a repair.
        Damage::Utf16 | Damage::CarriageReturns if *path == layer.path => return,
        Damage::Utf16 | Damage::CarriageReturns => (&BROKEN_INHERITANCE, 1),
    };
    let message =
        format!("{} {damage}. Nothing is written until that is repaired.", file_name(path));
    let place = Place { path: path.clone(), document: text.clone(), line, inherited_from: None };
    report.of_file(check, path, message).place = Some(place);
    // What follows may be two versions at once or half seen, so its mistakes are only symptoms.
    let first = if layer.is_assembled() { 1 } else { line };
    for line in first..=layer.document.line_count() + 1 {
        report.explain_line(layer.loc(line));
    }
}

fn check_layer(report: &mut Report<'_>, layer: &Layer) {
    let (name, bytes) = (&layer.name, layer.source.bytes());
    let needs_header = match layer.id {
        LayerId::Rules | LayerId::Art | LayerId::Firestorm | LayerId::Map => true,
        id => id == LayerId::AiFs && report.analysis.game.has_firestorm(),
    };
    let is_fatal = needs_header && (!layer.document.has_header() || layer.id == LayerId::Rules);
    let result = if is_fatal { "fails to load" } else { "reads nothing from it" };
    for base in layer.bases() {
        report_partial_damage(report, layer, &base.path, &base.document);
    }
    report_partial_damage(report, layer, &layer.path, &layer.source);
    if let Some(cause @ (Damage::Utf16 | Damage::CarriageReturns)) = layer.source.damage() {
        let (check, label) = if cause == Damage::Utf16 {
            (&UTF_16, "Convert it to UTF-8")
        } else {
            (&CR_ONLY, "End its lines with CRLF")
        };
        let problem =
            report.of_file(check, &layer.path, format!("{name} {cause}, so the game {result}."));
        problem.lower(Severity::Warning, !is_fatal).fix(label, [Repair::Recode(layer.id)]);
        for line in 1..=layer.document.line_count() + 1 {
            report.explain_line(layer.loc(line));
        }
        report.lacks_rules |= matches!(layer.id, LayerId::Rules | LayerId::Firestorm);
        report.lacks_ai |= matches!(layer.id, LayerId::Ai | LayerId::AiFs);
    } else if needs_header && !layer.document.has_header() {
        let header = Repair::Create(
            layer.id,
            [bytes, layer.source.line_ending(), b"[General]", layer.source.line_ending()].concat(),
        );
        let problem = report.of_file(
            &NO_SECTIONS,
            &layer.path,
            format!("{name} has no section header, so the game fails to load."),
        );
        problem.fix(
            "Add an empty section",
            matches!(layer.id, LayerId::Firestorm | LayerId::AiFs).then_some(header),
        );
    } else if layer.id == LayerId::Language
        && layer.document.has_header()
        && !layer.document.has_valid_digest()
    {
        let line = layer.document.entries(DIGEST).next().map_or(1, |entry| entry.line);
        let message = format!("{name} has no correct [Digest], so the game refuses to start.");
        report
            .at(&BAD_DIGEST, layer.loc(line), message)
            .fix("Write the correct digest", [Repair::Sign]);
    }
    for fault in layer.inheritance_faults() {
        let problem = report.of_file(&BROKEN_INHERITANCE, &fault.place.path, fault.message.clone());
        problem.section =
            fault.place.document.section_at(fault.place.line).map(|section| section.name().into());
        problem.key = fault.place.document.entry_at(fault.place.line).map(|entry| entry.key.into());
        problem.place = Some(fault.place.clone());
        report.lacks_rules |= fault.kind.hides_text() && layer.id == LayerId::Rules;
        report.lacks_ai |= fault.kind.hides_text() && layer.id == LayerId::Ai;
    }
}

fn check_map(report: &mut Report<'_>, map: &Layer) {
    let game = &report.analysis.game;
    let mode = report.analysis.scenario.mode;
    if let Some(entry) = map
        .document
        .get("Basic", "RequiredAddOn")
        .filter(|_| game.firestorm_set_by_map(mode) == Some(true) && !game.has_firestorm())
    {
        report.at(
            &NEEDS_FIRESTORM,
            map.loc(entry.line),
            "This mission needs Firestorm, which is not installed, so it fails to load.".into(),
        );
    }
    let facts = map.facts();
    if facts.mode == Mode::Skirmish
        && mode == Mode::Skirmish
        && facts.start_positions < 1
        && map.document.has_header()
    {
        let section = map.document.written_section(if facts.seed.is_some() {
            Seed::SECTION
        } else {
            "Waypoints"
        });
        let message = format!(
            "{} has no waypoints 0 to 7 and no NumPlayers, so no line-up can start on it.",
            map.name
        );
        let repair = facts.seed.map(|seed| {
            Repair::Set(map.id, Seed::SECTION.into(), "NumPlayers".into(), seed.players.to_string())
        });
        report
            .at(
                &NO_START_POSITIONS,
                map.loc(section.map_or(1, |section| section.header_line())),
                message,
            )
            .fix("Write NumPlayers", repair);
    }
}
