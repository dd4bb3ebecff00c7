//! Values that are read as something other than they look, and names that find nothing.

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, Kind, TeamKey, TeamKeyType, ValueType, likely_meant};
use crate::format::ini::{trim, value};
use crate::model::game::Loc;
use crate::model::rules::{Fidelity, Ignored, Object, Origin, Setting, Source};

checks! {
    SHORT_VERSES = Error "short-verses", "Verses with fewer than five values",
        "The game crashes while it reads the warhead.";
    MISREAD = Warning "misread-value", "A value that is read as something else",
        "Numbers stop at the first other character, so 1,5 is 1 and 12.5% in Verses is 12%. Yes and no go by their first letter, and an unknown keyword replaces the earlier one.";
    UNREADABLE = Warning "unreadable-value", "A value that cannot be read",
        "The game skips it and keeps the earlier value or the default. on and off are not yes and no.";
    SPACE_IN_LIST = Warning "space-in-list", "A space in a list",
        "Items are not trimmed, so the space becomes part of the name, which then finds nothing.";
    BLANK_TYPE = Warning "blank-type", "A name that creates a blank type",
        "An unknown ID is no error to the game: it makes a new type with nothing but defaults, such as a weapon without damage.";
    DROPPED_NAME = Warning "dropped-name", "A name that is dropped",
        "Prerequisites, owners, sides and superweapons must exist when the line is read. Other names are left out without a word.";
    LONG_ID = Warning "type-id-too-long", "A type's ID is too long",
        "An ID is stored cut to 24 bytes. Its section is sought under the cut name, and every mention makes another type.";
}

pub(super) fn run(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    for object in rules.objects() {
        for setting in
            object.log().iter().filter(|setting| matches!(setting.source, Source::Line(_)))
        {
            if setting.key.value_type.is_list_of_names() && object.wins(setting) {
                check_padding(report, setting.source.loc());
            }
            if setting.fidelity == Fidelity::Misread {
                check_misread(report, object, setting);
            }
        }
    }
    for list in &rules.side_lists {
        check_padding(report, list.loc);
    }
    for (loc, _) in rules.ignored_lines().filter(|(_, reason)| **reason == Ignored::Unreadable) {
        let line = report
            .analysis
            .game
            .line(loc)
            .and_then(|(section, entry)| rules.reader_of(section, entry.key));
        if let Some((_, key)) =
            line.filter(|(_, key)| key.value_type != ValueType::ColorScheme || !report.lacks_rules)
        {
            unreadable(report, loc, &key.value_type.expectation());
        }
    }
    check_team_values(report);
    if !report.lacks_rules {
        check_names(report);
    }
}

fn check_padding(report: &mut Report<'_>, loc: Loc) {
    let text = report.text_at(loc);
    let is_country = |name| report.analysis.rules().country(name).is_some();
    let Some(item) = value::items(text)
        .find(|item| trim(item) != *item && !trim(item).is_empty() && !is_country(item))
    else {
        return;
    };
    let tidy: Vec<_> = value::items(text).map(trim).filter(|item| !item.is_empty()).collect();
    let message = format!(
        "The space counts as part of \"{item}\", so the game does not take it for {}.",
        trim(item)
    );
    report
        .cause(&SPACE_IN_LIST, loc, message)
        .fix("Remove the spaces", [Repair::Rewrite(loc, None, tidy.join(","))]);
}

fn unreadable(report: &mut Report<'_>, loc: Loc, expectation: &str) {
    let text = report.text_at(loc);
    let meant = [("on", "yes"), ("off", "no")]
        .into_iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text))
        .map(|(_, meant)| meant.to_owned());
    let meant = meant.or_else(|| unquoted(text));
    let message =
        format!("The game cannot read \"{text}\" as {expectation}, so it keeps the earlier value.");
    report.at(&UNREADABLE, loc, message).offer(None, meant);
}

fn unquoted(text: &str) -> Option<String> {
    Some(text.trim_matches(['"', '\'']))
        .filter(|bare| bare.len() < text.len() && !bare.is_empty())
        .map(String::from)
}

fn misread(report: &mut Report<'_>, loc: Loc, read_as: &str, value_type: &ValueType) {
    let text = report.text_at(loc);
    let has_comma = text.split_once(',').is_some_and(|(whole, rest)| {
        whole.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
            && rest.starts_with(char::is_numeric)
    });
    let (cause, meant) = match value_type {
        ValueType::Float | ValueType::Cells if has_comma => {
            ("A decimal comma ends the number, so the", Some(text.replacen(',', ".", 1)))
        }
        ValueType::Int if has_comma => (
            "A comma ends the number, so the",
            text.rsplit(',').next().filter(|group| group.len() == 3).map(|_| text.replace(',', "")),
        ),
        ValueType::Word(words) => (
            "This is no word that it knows, so the",
            likely_meant(text, words.choices.iter().copied()).map(String::from),
        ),
        _ if unquoted(text).is_some() => ("Quotes count as text, so the", unquoted(text)),
        _ => ("The", None),
    };
    let rest = text.strip_prefix(read_as).map(trim);
    let is_remark = rest.is_some_and(|rest| {
        rest.is_empty() || rest.starts_with(['/', '#', ':', '(']) || rest == ","
    });
    let is_harmless = is_remark
        || matches!(value_type, ValueType::Name)
        || matches!(value_type, ValueType::Verses) && value::items(text).count() > 5;
    let message = format!(
        "{cause} game reads \"{}\" as {}.",
        value::cut(text, 80),
        if read_as.is_empty() { "nothing" } else { read_as }
    );
    let problem = report.at(&MISREAD, loc, message).lower(Severity::Hint, is_harmless);
    problem.offer(None, meant);
}

fn check_misread(report: &mut Report<'_>, object: &Object, setting: &Setting) {
    let loc = setting.source.loc();
    let read_as = setting.key.spell(&setting.value).unwrap_or_default();
    let count = value::items(value::string(report.text_at(loc), 127)).count();
    if setting.key.value_type == ValueType::Verses && count < 5 {
        let message = format!(
            "Verses has {count} values where the game needs five, so it crashes while loading."
        );
        report
            .at(&SHORT_VERSES, loc, message)
            .fix("Fill it up with 100%", [Repair::Rewrite(loc, None, read_as)]);
    } else if object.wins(setting) {
        misread(report, loc, &read_as, &setting.key.value_type);
    }
}

fn check_team_values(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    let sections =
        AiKind::with_sections().take(2).flat_map(|kind| ai.handles(kind)).flat_map(|handle| {
            let head = ai.head(handle);
            head.read.iter().filter_map(move |loc| Some((handle, ai.game.layer(loc.layer)?, head)))
        });
    for (handle, layer, head) in sections {
        for entry in layer.document.entries(&head.id) {
            let Some(key) = entry
                .key
                .parse::<TeamKey>()
                .ok()
                .filter(|key| handle.kind == AiKind::Team || *key == TeamKey::Group)
            else {
                continue;
            };
            let value_type = match key.key_type() {
                TeamKeyType::Flag => ValueType::Bool,
                TeamKeyType::Number => ValueType::Int,
                TeamKeyType::Other => continue,
            };
            if !key.is_plain(entry.value) {
                match value_type
                    .read(entry.value)
                    .and_then(|reading| value_type.spell(&reading.value))
                {
                    Some(read_as) => misread(report, layer.loc(entry.line), &read_as, &value_type),
                    None => unreadable(report, layer.loc(entry.line), &value_type.expectation()),
                }
                report.explain_key(&head.id, entry.key);
            }
        }
    }
}

fn check_names(report: &mut Report<'_>) {
    let engine = report.analysis.engine();
    let game = &report.analysis.game;
    let rules = report.analysis.rules();
    let is_in_force = |loc: Loc| {
        let reader =
            game.line(loc).and_then(|(section, entry)| rules.reader_of(section, entry.key));
        reader.is_none_or(|(object, key)| {
            object.setting(key).is_some_and(|winner| winner.source == Source::Line(loc))
        })
    };
    let correction = |report: &Report<'_>, loc: Loc, kind: Kind, name: &str| {
        let defined =
            rules.of_kind(kind).filter(|other| !other.read_in.is_empty()).map(|other| &*other.id);
        report
            .guess(name, defined)
            .filter(|_| report.may_search(report.text_at(loc).len() / engine.limits.id_length))
            .and_then(|meant| {
                Some((meant, value::items(report.text_at(loc)).position(|item| item == name)?))
            })
            .unzip()
    };
    for object in
        rules.objects().filter(|object| object.kind != Kind::Animation && object.kind != Kind::Side)
    {
        let (id, noun) = (&object.id, object.kind.noun());
        let Some(loc) = object.origin.loc().filter(|_| {
            (object.read_in.is_empty() || id.len() == engine.limits.id_length)
                && !report.is_explained(id)
        }) else {
            continue;
        };
        let written = report.text_at(loc);
        let written = if id.len() == engine.limits.id_length
            && report.may_search(written.len() / engine.limits.id_length)
        {
            written
        } else {
            ""
        };
        if let Some(long) = value::items(written)
            .find(|item| item.len() > engine.limits.id_length && item.starts_with(&**id))
        {
            report.at(
                &LONG_ID,
                loc,
                format!("{long} is cut to {id}, so its section is not found and each mention makes another {noun}."),
            );
        } else if object.read_in.is_empty()
            && matches!(object.origin, Origin::Named(_))
            && is_in_force(loc)
        {
            let (meant, field) = correction(report, loc, object.kind, id);
            report
                .at(
                    &BLANK_TYPE,
                    loc,
                    format!("No file defines {id}, so the game makes a blank {noun} of that name."),
                )
                .offer(field, meant);
        }
    }
    for dropped in rules
        .dropped_names
        .iter()
        .filter(|dropped| is_in_force(dropped.loc) && !trim(&dropped.name).is_empty())
    {
        if !report.is_explained(&dropped.name) {
            let (meant, field) = correction(report, dropped.loc, dropped.kind, &dropped.name);
            let message = format!(
                "No {} {} exists when this line is read, so the game drops the name.",
                dropped.kind.noun(),
                dropped.name
            );
            report.at(&DROPPED_NAME, dropped.loc, message).offer(field, meant);
        }
    }
}
