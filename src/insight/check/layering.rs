//! What goes wrong between files, and between one game and the next.

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, COLORS, Kind};
use crate::format::ini::value;
use crate::model::game::{Layer, LayerId, LayerSet};
use crate::model::rules::{Ignored, Object, Source};
use crate::model::wording::plural;

checks! {
    RESET = Warning "reset-by-omission", "A value that a later file resets",
        "Some keys do not carry over: a later file that has the section but not the key resets Verses, difficulty settings, crate shares, a projectile's Image and a few more, and cuts the fraction off light values.";
    CANNOT_SET = Warning "key-not-settable", "A key that does not count here",
        "Lobby defaults, pickable countries, ToTile and the first definition of a colour come from certain files only, and a few values are decided by other keys or by the engine.";
    LEAK = Warning "leak", "A value that leaks into later games",
        "Global sections are not reset between games. A key that only the multiplayer rules, the expansion or a map writes stays in force until the game exits. Writing it in the base rules too closes the leak. For sides, Tiberiums and keys that name types, the manual says that they leak and the source that they do not.";
    MASKED = Hint "masked-by-expansion", "The expansion's AI file replaces this",
        "A script or task force that AIFS.INI defines again is replaced whole, so an edit in AI.INI does nothing under Firestorm.";
}

pub(super) fn run(report: &mut Report<'_>) {
    for object in report.analysis.rules().objects() {
        check_overwritten(report, object);
    }
    check_refused(report);
    if !report.lacks_rules {
        check_leaks(report);
    }
    check_masked(report);
}

fn check_overwritten(report: &mut Report<'_>, object: &Object) {
    let rules = report.analysis.rules();
    let mut lost = Vec::new();
    for (position, setting) in
        object.log().iter().enumerate().filter(|(_, setting)| {
            matches!(setting.source, Source::Omission(_) | Source::Forced(_))
        })
    {
        let written = object.log()[..position].iter().rfind(|earlier| {
            earlier.key == setting.key && matches!(earlier.source, Source::Line(_))
        });
        let Some(written) =
            written.filter(|written| written.value != setting.value && object.wins(setting))
        else {
            continue;
        };
        let key = setting.key.name;
        let now = rules.spelled_setting(setting).unwrap_or_default();
        let line = written.source.loc();
        match setting.source {
            Source::Forced(_) => {
                report
                    .at(
                        &CANNOT_SET,
                        line,
                        format!("The engine forces {key}={now} on {}.", object.id),
                    )
                    .lower(Severity::Hint, true);
            }
            _ if now.is_empty() && value::is_none(report.text_at(line)) => {}
            source
                if source.loc().layer != line.layer
                    && !report.is_key_explained(&object.id, key) =>
            {
                lost.push((source.loc(), key, report.text_at(line), now));
            }
            _ => {}
        }
    }
    for keys in lost.chunk_by(|a, b| a.0 == b.0) {
        let (header, first, old, now) = &keys[0];
        let file = report.analysis.game.name(header.layer);
        let now = if now.is_empty() { "empty" } else { now };
        let others = if keys.len() > 1 {
            format!(", and likewise {}", plural(keys.len() - 1, "other key"))
        } else {
            String::new()
        };
        let message = format!(
            "{file} has [{}] without {first}, so that becomes {now} instead of {old}{others}.",
            object.id
        );
        let repairs = keys.iter().map(|(_, key, old, _)| {
            Repair::Set(header.layer, object.id.to_string(), (*key).into(), (*old).into())
        });
        report
            .at(&RESET, *header, message)
            .about_key(first)
            .fix("Repeat the earlier values here", repairs);
    }
}

fn check_refused(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    let rules = report.analysis.rules();
    for (loc, reason) in rules
        .ignored_lines()
        .filter(|(_, reason)| !matches!(reason, Ignored::Unreadable | Ignored::MeansKeep))
    {
        let Some((section, entry)) = game.line(loc) else { continue };
        let reader = rules.reader_of(section, entry.key);
        let agrees = reader.is_some_and(|(object, key)| {
            key.value_type
                .read(entry.value)
                .is_some_and(|reading| reading.value == *object.value(key))
        });
        if !agrees {
            let is_harmless = matches!(reason, Ignored::SidesDecide | Ignored::NeedsWebby);
            report
                .at(
                    &CANNOT_SET,
                    loc,
                    format!("{}={} is ignored: {reason}.", entry.key, entry.value),
                )
                .lower(Severity::Hint, is_harmless);
        }
    }
    for layer in report.layers(LayerSet::RULES) {
        for entry in layer.document.entries(COLORS) {
            if rules.color(entry.key).is_some_and(|first| {
                report.text_at(first).replace(' ', "") != entry.value.replace(' ', "")
            }) {
                report.at(
                    &CANNOT_SET,
                    layer.loc(entry.line),
                    format!("{} is ignored: {}.", entry.key, Ignored::ColorDefined),
                );
            }
        }
    }
    let is_late = |country: &&Object| {
        country.created_in().is_some_and(|layer| layer != LayerId::Rules && !layer.is_map())
    };
    for country in
        rules.of_kind(Kind::Country).filter(is_late).filter(|country| country.read_in.is_empty())
    {
        if let Some(loc) = country.origin.loc() {
            report
                .at(
                    &CANNOT_SET,
                    loc,
                    format!(
                        "{} exists only once a scenario loads: {}.",
                        country.id,
                        Ignored::NotPickable
                    ),
                )
                .lower(Severity::Hint, true);
        }
    }
}

fn check_leaks(report: &mut Report<'_>) {
    let analysis = report.analysis;
    for leak in &analysis.leaks().all {
        let harmless = if leak.is_harmless { ", which is harmless" } else { "" };
        let message = format!(
            "[{}] {} {}{harmless} ({}).",
            leak.section,
            leak.key,
            leak.verb(),
            leak.story()
        );
        let closing = leak.closing_value(analysis.replays());
        let label = format!(
            "Write {}={} into {}",
            leak.key,
            closing.as_deref().unwrap_or_default(),
            analysis.game.name(LayerId::Rules)
        );
        let repair = closing.map(|_| Repair::CloseLeak(leak.clone()));
        let problem = report
            .at(&LEAK, leak.loc, message)
            .about_key(&leak.key)
            .lower(Severity::Hint, leak.is_harmless);
        problem.safe_fix(label, repair);
    }
}

fn check_masked(report: &mut Report<'_>) {
    let (ai, mut repeats) = (report.analysis.ai(), Vec::new());
    let (Some(base), Some(expansion)) = (ai.game.layer(LayerId::Ai), ai.game.layer(LayerId::AiFs))
    else {
        return;
    };
    for handle in [AiKind::TaskForce, AiKind::Script].into_iter().flat_map(|kind| ai.handles(kind))
    {
        let head = ai.head(handle);
        let [first, second, ..] = head.read[..] else { continue };
        let slots = |layer: &Layer| {
            ai.slots_in(handle, layer.id).into_iter().map(|(_, text)| text).collect::<Vec<_>>()
        };
        let is_same_text = || {
            base.document
                .section(&head.id)
                .zip(expansion.document.section(&head.id))
                .is_some_and(|(a, b)| a.has_same_text(b))
        };
        if second.layer != LayerId::AiFs {
        } else if is_same_text() || slots(base) == slots(expansion) {
            repeats.push(first);
        } else {
            report.at(
                &MASKED,
                first,
                format!(
                    "{} replaces the {} {} with other lines under Firestorm.",
                    expansion.name, handle.kind, head.name
                ),
            );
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
