//! Files that stop the game from starting or loading, or that it cannot read at all.

use std::path::Path;
use std::sync::Arc;

use strum::IntoEnumIterator;

use super::fix::set_key;
use super::{Check, Fix, Problem, QuotedLine, Report, Severity, checks};
use crate::edit::Repair;
use crate::format::ini::{DIGEST, Damage, Document};
use crate::model::analysis::Stack;
use crate::model::game::{
    ArchiveLoss, Game, InheritanceFault, Layer, LayerId, LayerSet, Mode, Notice, NoticeKind, Place,
    Seed, UnreadableMap, file_name,
};

checks! {
    OTHER_GAME {
        code: "other-game",
        severity: Error,
        title: "Files of another game",
        explanation: "Red Alert 2 and Yuri's Revenge use the same format with other keys and \
            meanings. Nothing else is checked.",
    }
    MISSING_FILE {
        code: "missing-file",
        severity: Error,
        title: "A file that the game needs is missing",
        explanation: "The game does not start without its base rules and its art file. If this \
            folder is a mod that is laid over a game, name that game in the Files view.",
    }
    NO_SECTIONS {
        code: "file-without-sections",
        severity: Error,
        title: "A file without any section",
        explanation: "Startup fails if the rules, the art file, FIRESTRM.INI or, with Firestorm \
            installed, AIFS.INI exists but has no section header.",
    }
    UTF_16 {
        code: "utf-16-file",
        severity: Error,
        title: "A file saved as UTF-16",
        explanation: "The game finds no section in a UTF-16 file, which Notepad calls \"Unicode\". \
            Save it as UTF-8 or ANSI.",
    }
    CR_ONLY {
        code: "cr-line-ends",
        severity: Error,
        title: "Lines that end in CR alone",
        explanation: "Only LF ends a line, so the game reads such a file as one line without keys.",
    }
    NUL_BYTES {
        code: "nul-bytes",
        severity: Warning,
        title: "NUL bytes in a text file",
        explanation: "A crash can leave them, and so can adding UTF-16 text to an 8-bit file, as \
            `>>` does in Windows PowerShell. The game reads each line only up to its first NUL. \
            Restore an earlier version, or repair the file in a text editor.",
    }
    MERGE_CONFLICT {
        code: "merge-conflict",
        severity: Warning,
        title: "An unresolved git conflict",
        explanation: "The game skips the markers and reads both sides, so the later one wins each \
            key. Only you can say which is meant: resolve the conflict in a text editor.",
    }
    BAD_DIGEST {
        code: "bad-digest",
        severity: Error,
        title: "LANGRULE.INI has a wrong digest",
        explanation: "The game refuses to start unless this file's [Digest] matches its contents. \
            Edits made in Rulestack renew it.",
    }
    NEEDS_FIRESTORM {
        code: "map-needs-firestorm",
        severity: Error,
        title: "The mission needs Firestorm",
        explanation: "A campaign map with RequiredAddOn=1 fails to load when the expansion's rules \
            file is not installed.",
    }
    UNREADABLE_MAP {
        code: "unreadable-map",
        severity: Error,
        title: "A map cannot be read",
        explanation: "The file, or one that it is based on, cannot be read in full, so it could \
            not be checked.",
    }
    NO_START_POSITIONS {
        code: "no-start-positions",
        severity: Warning,
        title: "A multiplayer map without start positions",
        explanation: "The setup counts waypoints 0 to 7, or else [RandomMap] NumPlayers. With none \
            it calls the map too small for any line-up, although the generator would build a seed \
            for 2.",
    }
    BROKEN_ARCHIVE {
        code: "broken-archive",
        severity: Warning,
        title: "A damaged archive",
        explanation: "The file is cut short or is not a MIX archive. What cannot be read from it \
            is left out.",
    }
    MISNAMED {
        code: "misnamed-file",
        severity: Warning,
        title: "A file with an extra extension",
        explanation: "Windows hides extensions, so rules.ini.txt looks like rules.ini. The game \
            does not find it.",
    }
    BROKEN_INHERITANCE {
        code: "broken-inheritance",
        severity: Warning,
        title: "A missing base, or a cycle",
        explanation: "BasedOn or BaseSection names something that does not exist or that leads \
            back to itself, so keys are not inherited as intended.",
    }
    BROKEN_SETTINGS {
        code: "broken-settings",
        severity: Warning,
        title: "rulestack.ini cannot be followed",
        explanation: "The mod's own settings for Rulestack are unreadable, or name a file, a \
            folder or an engine release that does not exist.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    check_other_game(report);
    if report.is_hopeless {
        return;
    }
    let game = &report.analysis.game;
    for notice in game.notices.iter() {
        report_notice(report, notice);
    }
    check_missing_file(report);
    report.lacks_rules = !game.has_rules();
    report.lacks_ai = game.layer(Stack::Ai.spec().base_layer).is_none();
    for layer in game.layers(LayerSet::ALL) {
        check_layer(report, layer);
    }
    if let Some(map) = game.layer(LayerId::Map) {
        check_needs_firestorm(report, map);
        check_start_positions(report, map);
    }
}

/// How the game and the other files depend on a layer's file.
struct Dependence {
    /// The game does not start without it.
    is_required: bool,
    /// The game fails to load if it exists and has no section header.
    needs_header: bool,
    /// The stack whose other files name what this one defines.
    defines: Option<Stack>,
}

impl Dependence {
    fn on(id: LayerId, game: &Game) -> Dependence {
        let none = Dependence { is_required: false, needs_header: false, defines: None };
        match id {
            LayerId::Rules => {
                Dependence { is_required: true, needs_header: true, defines: Some(Stack::Rules) }
            }
            LayerId::Art => {
                Dependence { is_required: true, needs_header: true, defines: Some(Stack::Art) }
            }
            LayerId::Firestorm => {
                Dependence { needs_header: true, defines: Some(Stack::Rules), ..none }
            }
            LayerId::Ai => Dependence { defines: Some(Stack::Ai), ..none },
            LayerId::AiFs => {
                Dependence { needs_header: game.has_firestorm(), defines: Some(Stack::Ai), ..none }
            }
            LayerId::Map => Dependence { needs_header: true, ..none },
            LayerId::Language
            | LayerId::LanguageFs
            | LayerId::Multiplayer
            | LayerId::MultiplayerFs
            | LayerId::MapIni
            | LayerId::Lobby(_)
            | LayerId::Sound
            | LayerId::SoundFs
            | LayerId::Theme
            | LayerId::ThemeFs
            | LayerId::ArtFs => none,
        }
    }
}

/// For a map that could not be opened, and so has no report of its own.
pub(super) fn unreadable_map(error: &UnreadableMap) -> Problem {
    Problem::of_file(&UNREADABLE_MAP, error.path.clone(), error.to_string())
}

fn check_other_game(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    if let Some(other) = game.other_game()
        && let Some(layer) = game.layer(other.layer)
    {
        report.of_file(&OTHER_GAME, &layer.path, other.message);
        report.is_hopeless = true;
    }
}

/// Passes on what was noticed while the game's folder was read.
fn report_notice(report: &mut Report<'_>, notice: &Notice) {
    let message = notice.message.clone();
    match &notice.kind {
        NoticeKind::BrokenArchive(loss) => {
            let problem = report.of_file(&BROKEN_ARCHIVE, &notice.path, message);
            if *loss == ArchiveLoss::Media {
                problem.lower_to(Severity::Hint);
            }
        }
        NoticeKind::BrokenSettings => {
            report.of_file(&BROKEN_SETTINGS, &notice.path, message);
        }
        NoticeKind::Misnamed { layer, bytes } => check_misnamed(report, notice, *layer, bytes),
    }
}

fn check_misnamed(report: &mut Report<'_>, notice: &Notice, meant: LayerId, bytes: &[u8]) {
    let game = &report.analysis.game;
    if game.layer(meant).is_some() {
        return;
    }
    let problem = report.of_file(&MISNAMED, &notice.path, notice.message.clone());
    // This takes the place of the error about a missing file.
    if Dependence::on(meant, game).is_required {
        problem.severity = Severity::Error;
    }
    let label = format!("Save it as {}", game.name(meant));
    problem.fix = Some(Fix::new(label, Repair::Create { layer: meant, bytes: bytes.to_vec() }));
}

/// Tells only of the first: without rules, a missing art file is no news.
fn check_missing_file(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    let missing =
        game.slots().find(|layer| !layer.exists && Dependence::on(layer.id, game).is_required);
    let Some(missing) = missing else { return };
    let is_misnamed = game.notices.iter().any(
        |notice| matches!(notice.kind, NoticeKind::Misnamed { layer, .. } if layer == missing.id),
    );
    if !is_misnamed {
        let message =
            format!("There is no {}, and the game does not start without it.", missing.name);
        report.of_file(&MISSING_FILE, &missing.path, message);
    }
}

fn check_layer(report: &mut Report<'_>, layer: &Layer) {
    // A closed map knows this without a look at its text.
    let mut own_damage = None;
    if layer.damage().is_some() {
        for base in layer.bases() {
            check_partial_damage(report, layer, &base.path, &base.document);
        }
        check_partial_damage(report, layer, &layer.path, &layer.source);
        own_damage = layer.source.damage();
    }
    match own_damage {
        Some(damage @ Damage::Utf16) => {
            report_encoding(report, &UTF_16, layer, damage, "Convert it to UTF-8");
        }
        Some(damage @ Damage::CarriageReturns) => {
            report_encoding(report, &CR_ONLY, layer, damage, "End its lines with CRLF");
        }
        Some(Damage::NulBytes { .. } | Damage::ConflictMarker { .. }) | None => {
            check_no_sections(report, layer);
            check_digest(report, layer);
        }
    }
    for fault in layer.inheritance_faults() {
        report_inheritance_fault(report, layer, fault);
    }
}

/// Looks for damage that has no fix, in a layer's own file or in one that it is based on.
fn check_partial_damage(
    report: &mut Report<'_>,
    layer: &Layer,
    path: &Arc<Path>,
    text: &Arc<Document>,
) {
    let Some(damage) = text.damage() else { return };
    let (check, line) = match damage {
        Damage::NulBytes { line } => (&NUL_BYTES, line),
        Damage::ConflictMarker { line } => (&MERGE_CONFLICT, line),
        // In the layer's own file these have a fix.
        Damage::Utf16 | Damage::CarriageReturns if *path == layer.path => return,
        Damage::Utf16 | Damage::CarriageReturns => (&BROKEN_INHERITANCE, 1),
    };
    let message =
        format!("{} {damage}. Nothing is written until that is repaired.", file_name(path));
    let place = Place { path: path.clone(), document: text.clone(), line, inherited_from: None };
    report.of_file(check, path, message).line = Some(QuotedLine::of(&place));

    // What follows may be two versions at once or half seen, so its mistakes are only symptoms.
    let first = if layer.is_assembled() { 1 } else { line };
    report.explain_lines_from(layer, first);
}

/// For a file of which the game reads no key at all.
fn report_encoding(
    report: &mut Report<'_>,
    check: &'static Check,
    layer: &Layer,
    damage: Damage,
    fix_label: &str,
) {
    let dependence = Dependence::on(layer.id, &report.analysis.game);
    let is_base_rules = layer.id == Stack::Rules.spec().base_layer;
    let is_fatal = is_base_rules || (dependence.needs_header && !layer.document.has_header());
    let result = if is_fatal { "fails to load" } else { "reads nothing from it" };
    let message = format!("{} {damage}, so the game {result}.", layer.name);
    let problem = report.of_file(check, &layer.path, message);
    if !is_fatal {
        problem.lower_to(Severity::Warning);
    }
    problem.fix = Some(Fix::new(fix_label, Repair::Recode(layer.id)));

    report.explain_lines_from(layer, 1);
    if let Some(stack) = dependence.defines {
        report.mark_as_lacking(stack);
    }
}

fn check_no_sections(report: &mut Report<'_>, layer: &Layer) {
    let needs_header = Dependence::on(layer.id, &report.analysis.game).needs_header;
    if !needs_header || layer.document.has_header() {
        return;
    }
    let message = format!("{} has no section header, so the game fails to load.", layer.name);
    let problem = report.of_file(&NO_SECTIONS, &layer.path, message);
    // Only the expansion's files are of any use when they hold nothing.
    if layer.id.spec().needs_firestorm {
        let line_ending = layer.source.line_ending();
        let text = [layer.source.bytes(), line_ending, b"[General]", line_ending].concat();
        problem.fix =
            Some(Fix::new("Add an empty section", Repair::Create { layer: layer.id, bytes: text }));
    }
}

fn check_digest(report: &mut Report<'_>, layer: &Layer) {
    let is_signed = layer.id.spec().is_signed;
    if !is_signed || !layer.document.has_header() || layer.document.has_valid_digest() {
        return;
    }
    let line = layer.document.entries(DIGEST).next().map_or(1, |entry| entry.line);
    let message = format!("{} has no correct [Digest], so the game refuses to start.", layer.name);
    let problem = report.at(&BAD_DIGEST, layer.loc(line), message);
    problem.fix = Some(Fix::new("Write the correct digest", Repair::Sign));
}

fn report_inheritance_fault(report: &mut Report<'_>, layer: &Layer, fault: &InheritanceFault) {
    let place = &fault.place;
    let problem = report.of_file(&BROKEN_INHERITANCE, &place.path, fault.message.clone());
    problem.section = place.document.section_at(place.line).map(|section| section.name().into());
    problem.key = place.document.entry_at(place.line).map(|entry| entry.key.into());
    problem.line = Some(QuotedLine::of(place));
    for stack in Stack::iter() {
        if fault.kind.hides_text() && layer.id == stack.spec().base_layer {
            report.mark_as_lacking(stack);
        }
    }
}

fn check_needs_firestorm(report: &mut Report<'_>, map: &Layer) {
    let game = &report.analysis.game;
    let Some(entry) = map.document.get("Basic", "RequiredAddOn") else { return };
    let needs_firestorm = game.firestorm_set_by_map(report.analysis.scenario.mode) == Some(true);
    if needs_firestorm && !game.has_firestorm() {
        let message = "This mission needs Firestorm, which is not installed, so it fails to load.";
        report.at(&NEEDS_FIRESTORM, map.loc(entry.line), message.into());
    }
}

fn check_start_positions(report: &mut Report<'_>, map: &Layer) {
    let facts = map.facts();
    let is_skirmish =
        facts.mode == Mode::Skirmish && report.analysis.scenario.mode == Mode::Skirmish;
    if !is_skirmish || facts.start_positions > 0 || !map.document.has_header() {
        return;
    }
    let section = if facts.seed.is_some() { Seed::SECTION } else { "Waypoints" };
    let line = map.document.written_section(section).map_or(1, |section| section.header_line());
    let message = format!(
        "{} has no waypoints 0 to 7 and no NumPlayers, so no line-up can start on it.",
        map.name
    );
    let problem = report.at(&NO_START_POSITIONS, map.loc(line), message);
    if let Some(seed) = facts.seed {
        let repair = set_key(map.id, Seed::SECTION, "NumPlayers", &seed.players.to_string());
        problem.fix = Some(Fix::new("Write NumPlayers", repair));
    }
}
