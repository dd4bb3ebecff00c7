//! What goes wrong between files, and between one game and the next.

use super::fix::set_key;
use super::{Fix, Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, COLORS, Kind};
use crate::format::ini::value;
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::Stack;
use crate::model::game::{Layer, LayerId, LayerSet, Loc};
use crate::model::rules::{Ignored, Leak, Object, Setting, Source};
use crate::model::wording::plural;

checks! {
    RESET {
        code: "reset-by-omission",
        severity: Warning,
        title: "A value that a later file resets",
        explanation: "Some keys do not carry over: a later file that has the section but not the \
            key resets Verses, difficulty settings, crate shares, a projectile's Image and a few \
            more, and cuts the fraction off light values.",
    }
    CANNOT_SET {
        code: "key-not-settable",
        severity: Warning,
        title: "A key that does not count here",
        explanation: "Lobby defaults, pickable countries, ToTile and the first definition of a \
            colour come from certain files only, and a few values are decided by other keys.",
    }
    LEAK {
        code: "leak",
        severity: Warning,
        title: "A value that leaks into later games",
        explanation: "Global sections are not reset between games. A key that only the multiplayer \
            rules, the expansion or a map writes stays in force until the game exits. Writing it \
            in the base rules too closes the leak. For sides, Tiberiums and keys that name types, \
            the manual says that they leak and the source that they do not. Nothing leaks in 0.3.0, \
            nor between games that the CnCNet client starts, where this is a hint.",
    }
    MASKED {
        code: "masked-by-expansion",
        severity: Hint,
        title: "The expansion's AI file replaces this",
        explanation: "A script or task force that AIFS.INI defines again is replaced whole, so an \
            edit in AI.INI does nothing under Firestorm.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    for object in report.objects() {
        check_overwritten_values(report, object);
    }
    for (loc, reason) in rules.ignored_lines() {
        if report.looks_at(loc.layer) {
            check_ignored_line(report, loc, reason);
        }
    }
    check_redefined_colors(report);
    for country in rules.of_kind(Kind::Country) {
        check_late_country(report, country);
    }
    if !report.lacks_rules {
        for leak in &report.analysis.leaks().all {
            report_leak(report, leak);
        }
    }
    if !report.is_for_additions() {
        check_masked_by_expansion(report);
    }
}

/// A written value that is lost because a later file has the section without the key.
struct LostValue<'a> {
    /// The header of that later section.
    header: Loc,
    key: &'static str,
    written: &'a str,
    in_game: String,
}

/// Looks for values that a line gives, and that the engine then replaces without one.
fn check_overwritten_values(report: &mut Report<'_>, object: &Object) {
    let rules = report.analysis.rules();
    let mut lost = Vec::new();
    for (position, setting) in object.log().iter().enumerate() {
        let Some(line) = overwritten_line(object, position) else { continue };
        let key = setting.key.name;
        let in_game = rules.spelled_setting(setting).unwrap_or_default();
        if matches!(setting.source, Source::Forced(_)) {
            let message =
                format!("Another key of {} makes the engine set {key}={in_game}.", object.id);
            report.at(&CANNOT_SET, line, message).lower_to(Severity::Hint);
            continue;
        }
        let header = setting.source.loc();
        let written = report.text_at(line);
        let means_the_same = in_game.is_empty() && value::is_none(written);
        let is_by_other_file = header.layer != line.layer;
        if !means_the_same && is_by_other_file && !report.is_key_explained(&object.id, key) {
            lost.push(LostValue { header, key, written, in_game });
        }
    }
    for of_one_section in lost.chunk_by(|a, b| a.header == b.header) {
        report_reset(report, object, of_one_section);
    }
}

/// The line whose value is changed for good by the setting at this position of the log, if that
/// is one that the engine makes of its own accord.
fn overwritten_line(object: &Object, position: usize) -> Option<Loc> {
    let setting = &object.log()[position];
    match setting.source {
        Source::Omission(_) | Source::Forced(_) => {}
        Source::Line(_) | Source::Copied(_) => return None,
    }
    let is_its_line = |earlier: &&Setting| {
        earlier.key == setting.key && matches!(earlier.source, Source::Line(_))
    };
    let written = object.log()[..position].iter().rfind(is_its_line)?;
    if written.value == setting.value || !object.wins(setting) {
        return None;
    }
    Some(written.source.loc())
}

/// `lost` is not empty, and is all lost to one section.
fn report_reset(report: &mut Report<'_>, object: &Object, lost: &[LostValue<'_>]) {
    let LostValue { header, key, written, in_game } = &lost[0];
    let file = report.analysis.game.name(header.layer);
    let in_game = if in_game.is_empty() { "empty" } else { in_game };
    let mut message = format!(
        "{file} has [{}] without {key}, so that becomes {in_game} instead of {written}",
        object.id
    );
    if lost.len() > 1 {
        message += &format!(", and likewise {}", plural(lost.len() - 1, "other key"));
    }
    message.push('.');

    let repairs =
        lost.iter().map(|value| set_key(header.layer, &object.id, value.key, value.written));
    let problem = report.at(&RESET, *header, message);
    problem.about_key(key);
    problem.fix = Some(Fix::of_several("Repeat the earlier values here", repairs.collect()));
}

fn check_ignored_line(report: &mut Report<'_>, loc: Loc, reason: &Ignored) {
    // The first has a check of its own, and the second does what it says.
    if matches!(reason, Ignored::Unreadable | Ignored::MeansKeep) {
        return;
    }
    let Some((section, entry)) = report.analysis.game.line(loc) else { return };
    if let Some((object, key)) = report.analysis.rules().reader_of(section, entry.key)
        && let Some(reading) = key.value_type.read(entry.value)
        && reading.value == *object.value(key)
    {
        // The value in game is the written one anyway.
        return;
    }
    let message = format!("{}={} is ignored: {reason}.", entry.key, entry.value);
    let problem = report.at(&CANNOT_SET, loc, message);
    if matches!(reason, Ignored::SidesDecide | Ignored::NeedsWebby) {
        problem.lower_to(Severity::Hint);
    }
}

fn check_redefined_colors(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    for layer in report.layers(LayerSet::RULES) {
        for entry in layer.document.entries(COLORS) {
            let Some(first) = rules.color(entry.key) else { continue };
            if report.text_at(first).replace(' ', "") != entry.value.replace(' ', "") {
                let message = format!("{} is ignored: {}.", entry.key, Ignored::ColorDefined);
                report.at(&CANNOT_SET, layer.loc(entry.line), message);
            }
        }
    }
}

/// Looks for a country that comes too late for the lobby, and has no section.
fn check_late_country(report: &mut Report<'_>, country: &Object) {
    let Some(layer) = country.created_in() else { return };
    let is_late = layer != Stack::Rules.spec().base_layer && !layer.is_map_or_lobby();
    if is_late
        && country.read_in.is_empty()
        && let Some(loc) = country.origin.loc()
    {
        let message =
            format!("{} exists only once a scenario loads: {}.", country.id, Ignored::NotPickable);
        report.at(&CANNOT_SET, loc, message).lower_to(Severity::Hint);
    }
}

fn report_leak(report: &mut Report<'_>, leak: &Leak) {
    let analysis = report.analysis;
    let Leak { section, key, .. } = leak;
    let harmless = if leak.is_harmless { ", which is harmless" } else { "" };
    let mut message = format!("[{section}] {key} {}{harmless} ({}).", leak.verb(), leak.story());
    if analysis.game.has_client() {
        message += " The client starts each game afresh, so that happens only without it.";
    }
    let problem = report.at(&LEAK, leak.loc, message);
    problem.about_key(key);
    if leak.is_harmless || analysis.game.has_client() {
        problem.lower_to(Severity::Hint);
    }
    if let Some(value) = leak.closing_value(analysis.replays()) {
        let label = format!("Write {key}={value} into {}", analysis.game.name(LayerId::Rules));
        problem.fix = Some(Fix::new(label, Repair::CloseLeak(leak.clone())).safe());
    }
}

fn check_masked_by_expansion(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let Some(base) = ai.game.layer(LayerId::Ai) else { return };
    let Some(expansion) = ai.game.layer(LayerId::AiFs) else { return };

    let mut repeats = Vec::new();
    let replaced_whole = AiKind::with_sections().filter(|kind| kind.has_slots());
    for handle in replaced_whole.flat_map(|kind| ai.handles(kind)) {
        let head = ai.head(handle);
        let [first, second, ..] = head.read[..] else { continue };
        if second.layer != expansion.id {
            continue;
        }
        if has_same_slots(ai, handle, base, expansion) {
            repeats.push(first);
        } else {
            let message = format!(
                "{} replaces the {} {} with other lines under Firestorm.",
                expansion.name, handle.kind, head.name
            );
            report.at(&MASKED, first, message);
        }
    }

    if let Some(&first) = repeats.iter().min() {
        let message = format!(
            "{} repeats {} unchanged, so under Firestorm an edit to them here does nothing.",
            expansion.name,
            plural(repeats.len(), "section")
        );
        report.at(&MASKED, first, message);
    }
}

/// Whether two layers give a script or task force the same lines.
fn has_same_slots(ai: &Ai, handle: Handle, base: &Layer, expansion: &Layer) -> bool {
    let id = &ai.head(handle).id;
    // Most are plain copies, which is much quicker to see.
    if let Some(original) = base.document.section(id)
        && let Some(copy) = expansion.document.section(id)
        && original.has_same_text(copy)
    {
        return true;
    }
    let texts_in = |layer: &Layer| ai.slots_in(handle, layer.id).into_iter().map(|line| line.text);
    texts_in(base).eq(texts_in(expansion))
}
