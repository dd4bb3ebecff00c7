//! Lines that the reader takes for something other than they were meant to be.

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, Engine, Kind, TeamKey, is_map_data, is_registry};
use crate::format::ini::{Entry, EntryState, Section, comment_of, encoded_like, trim, value};
use crate::model::analysis::{Role, Stack};
use crate::model::game::{Layer, LayerSet};
use crate::model::rules::Origin;

checks! {
    MISSING_BRACKET = Warning "missing-bracket", "A header without both brackets",
        "The line is no header, so the keys under it join the section above.";
    SKIPPED_LINE = Warning "skipped-line", "A line that is skipped",
        "Text above the first header, text after a header's bracket and lines without an equals sign do nothing.";
    ODD_CHARACTER = Warning "odd-character", "A character from a web page or word processor",
        "No-break spaces, curly quotes, long dashes and invisible marks are ordinary text to the game, so the key, name or number is not the one you see.";
    FALSE_COMMENT = Warning "false-comment", "A comment that does not start with a semicolon",
        "# and // are ordinary text to the game. After a value they become part of it, and a registry line that starts with one still counts.";
    INDENTED_KEY = Hint "indented-key", "An indented key that may keep its trailing space",
        "One revision of the engine fails to trim the space before the equals sign when the indent is about as long as the key. The key then has another name, and is skipped.";
    EMPTY_VALUE = Warning "empty-value", "A key without a value",
        "The line is skipped, so it clears nothing. To clear a reference, write none.";
    REPEATED_KEY = Warning "repeated-key", "A key that is set twice",
        "Within a file the last line wins, and the earlier one does nothing.";
    REPEATED_REGISTRY_KEY = Warning "repeated-registry-key", "A registry key that is used twice",
        "The earlier line is lost, so what it lists is never registered, and everything after it moves up one position.";
    EXTENSION_SYNTAX = Hint "extension-syntax", "Syntax of an engine extension",
        "OpenTS does not read [$Include], $Inherits or [A]:[B]. Rulestack keeps such lines as they are and does not follow them.";
}

fn plain_spelling(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => ("a no-break space", " "),
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '\u{201e}' => ("curly quotes", ""),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a long dash instead of a minus", "-"),
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
            ("an invisible character", "")
        }
        _ => return None,
    })
}

fn plain(text: &str) -> String {
    text.chars()
        .map(|character| {
            plain_spelling(character).map_or(character.to_string(), |(_, plain)| plain.into())
        })
        .collect()
}

fn oddity(text: &str) -> Option<&'static str> {
    if text.is_ascii() { None } else { text.chars().find_map(plain_spelling).map(|(name, _)| name) }
}

pub(super) fn run(report: &mut Report<'_>) {
    for layer in report.rules_and_ai_layers() {
        for &line in layer.document.stray_lines() {
            check_stray_line(report, layer, line);
        }
        let is_ascii = layer.document.text().is_ascii();
        let has_mark = |text: &str| memchr::memchr2(b'#', b'/', text.as_bytes()).is_some();
        for section in layer
            .document
            .sections()
            .filter(|section| !(layer.id.is_map() && is_map_data(section.name())))
        {
            for entry in section.written_entries() {
                match entry.state {
                    EntryState::Live
                        if (entry.key.starts_with(['#', '/']) || has_mark(entry.value))
                            && check_false_comment(report, layer, section, entry) => {}
                    EntryState::Live if is_ascii => {}
                    EntryState::Live => check_characters(report, layer, section, entry),
                    EntryState::Empty => check_empty(report, layer, section, entry),
                    EntryState::Shadowed => check_repeated(report, layer, section, entry),
                }
            }
        }
        check_indents(report, layer);
        for block in layer.document.blocks().filter(|block| {
            block.header_tail().split(';').next().is_some_and(|tail| tail.contains('='))
        }) {
            let message =
                "Everything after a header's bracket is thrown away, so this key is not set."
                    .into();
            report.at(&SKIPPED_LINE, layer.loc(block.header_line()), message);
        }
    }
    let first_extension = |layer: &Layer| {
        let has_marker = layer.document.text().contains('$');
        let keys = layer
            .document
            .sections()
            .filter(|_| has_marker)
            .filter_map(|section| Some(section.get("$Inherits")?.line));
        let headers = layer.document.blocks().filter(|block| {
            block.header_tail().starts_with(':') || block.section().name().starts_with("$In")
        });
        headers.map(|block| block.header_line()).chain(keys).min().map(|line| layer.loc(line))
    };
    if let Some(loc) = report.rules_and_ai_layers().find_map(|layer| first_extension(layer)) {
        let message =
            "OpenTS does not read an extension's [$Include], $Inherits or [A]:[B]. Such lines are kept as they are."
                .into();
        report.cause(&EXTENSION_SYNTAX, loc, message);
    }
}

fn check_indents(report: &mut Report<'_>, layer: &Layer) {
    for (entry, indent, trailing) in layer.document.padded_entries() {
        if (entry.key.len() + 1..=entry.key.len() + trailing).contains(&indent) {
            let loc = layer.loc(entry.line);
            let unindented = |line| {
                Repair::ReplaceLine(
                    layer.id,
                    line,
                    layer.source.raw_line(line).trim_ascii_start().into(),
                )
            };
            let repair = report.own_line(loc).map(unindented);
            let message = format!(
                "With this indent the game may read the key as \"{} \" and skip it.",
                entry.key
            );
            report.at(&INDENTED_KEY, loc, message).caused_by("").fix("Remove the indent", repair);
        }
    }
}

fn check_stray_line(report: &mut Report<'_>, layer: &Layer, line: u32) {
    let engine = report.analysis.engine();
    let loc = layer.loc(line);
    let whole = layer.document.line_text(line);
    let text = trim(whole.split([';', '\0']).next().unwrap_or_default());
    let own = report.own_line(loc);
    let rewritten = |text: String| {
        own.map(|line| {
            Repair::ReplaceLine(layer.id, line, encoded_like(layer.source.raw_line(line), text))
        })
    };
    let plain_text = plain(text);
    let name = trim(&plain_text).trim_matches(['[', ']', '{', '}']);
    let brackets = plain_text.matches(['[', ']']).count();
    if brackets > 0
        && (trim(&plain_text).starts_with('[') || text.ends_with(']'))
        && !name.contains(['[', ']', '='])
        && !name.is_empty()
    {
        let (check, cause) = oddity(text)
            .filter(|_| brackets == 2)
            .map_or((&MISSING_BRACKET, "a bracket missing"), |cause| (&ODD_CHARACTER, cause));
        let above = layer
            .document
            .section_at(line)
            .map_or("are skipped".into(), |section| format!("join [{}]", section.name()));
        let message = format!("With {cause}, this is no header, so the keys under it {above}.");
        report.cause(check, loc, message).fix(
            format!("Write [{name}]"),
            rewritten(whole.replacen(text, &format!("[{name}]"), 1)),
        );
        report.explain(name);
        explain_adopted_lines(report, layer, line, name);
    } else if !trim(&plain_text).is_empty() {
        let first_word =
            text.split(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        let is_key = engine.has_key_named(first_word) || first_word.parse::<TeamKey>().is_ok();
        let (message, matters) = match layer.document.section_at(line) {
            None => (
                "This line stands above the first header, so the game skips it.",
                is_key && text.contains('='),
            ),
            Some(_) => (
                "This line has no key with an equals sign, so the game skips it.",
                is_key && text.split_whitespace().count() <= 2,
            ),
        };
        let problem =
            report.cause(&SKIPPED_LINE, loc, message.into()).lower(Severity::Hint, !matters);
        problem.safe_fix(
            "Make it a comment",
            own.filter(|_| !matters).map(|line| Repair::CommentOut(layer.id, line)),
        );
    }
}

/// The keys under a broken header, and those that they override, are symptoms of it.
fn explain_adopted_lines(report: &mut Report<'_>, layer: &Layer, header: u32, name: &str) {
    let Some(section) = layer.document.section_at(header) else {
        let end = layer
            .document
            .blocks()
            .next()
            .map_or(layer.document.line_count() + 1, |block| block.header_line());
        for line in header..end {
            report.explain_line(layer.loc(line));
        }
        return;
    };
    let strays = layer.document.stray_lines();
    let next_stray = strays.get(strays.partition_point(|&line| line <= header)).copied();
    let same_block = |&line: &u32| {
        layer.document.section_at(line).is_some_and(|other| other.name() == section.name())
    };
    let adopted = (header..next_stray.unwrap_or(layer.document.line_count() + 1))
        .take_while(same_block)
        .filter_map(|line| layer.document.entry_at(line));
    for entry in adopted {
        report.explain_line(layer.loc(entry.line));
        report.explain_key(section.name(), entry.key);
        if is_registry(name) {
            report.explain(entry.value);
        }
    }
}

fn is_prose(section: Section<'_>, entry: Entry<'_>) -> bool {
    matches!(entry.key, "Name" | "Description") || section.name() == "VariableNames"
}

fn check_false_comment(
    report: &mut Report<'_>,
    layer: &Layer,
    section: Section<'_>,
    entry: Entry<'_>,
) -> bool {
    let (loc, marks) = (layer.loc(entry.line), ["#", "//"]);
    let is_list = is_registry(section.name());
    if let Some(mark) = marks.into_iter().find(|mark| is_list && entry.key.starts_with(mark)) {
        let repair = report.own_line(loc).map(|line| Repair::CommentOut(layer.id, line));
        report
            .cause(
                &FALSE_COMMENT,
                loc,
                format!("{mark} starts no comment, so this line still counts."),
            )
            .fix("Make it a comment", repair);
        return true;
    }
    let after_a_space = |mark| {
        entry.value.match_indices(mark).find(|(at, _)| entry.value[..*at].ends_with([' ', '\t']))
    };
    // A trigger's name may hold anything, and nothing is read after its last number.
    let is_data = !is_prose(section, entry) && section.name() != AiKind::AiTrigger.registry();
    let Some((at, mark)) = marks.into_iter().filter(|_| is_data).filter_map(after_a_space).min()
    else {
        return false;
    };
    let meant = trim(&entry.value[..at]);
    let remark = &entry.value[at + mark.len()..];
    let is_harmless = reads_alike(entry, meant)
        || entry.key.parse::<TeamKey>().is_ok_and(|key| key.read_number(meant).is_some());
    let effect = if is_harmless {
        "which does no harm here".into()
    } else {
        format!("so the value is \"{}\"", entry.value)
    };
    let line =
        layer.document.line_text(entry.line).replacen(&entry.value[at..], &format!(";{remark}"), 1);
    let repair = report.own_line(loc).map(|own| {
        Repair::ReplaceLine(layer.id, own, encoded_like(layer.source.raw_line(own), line))
    });
    let problem = report.cause(&FALSE_COMMENT, loc, format!("{mark} starts no comment, {effect}."));
    problem.lower(Severity::Hint, is_harmless).fix("Use a semicolon", repair);
    for name in [entry.value, meant] {
        report.explain(name);
    }
    true
}

/// Whether a rules key would have the same value with the other text.
fn reads_alike(entry: Entry<'_>, other: &str) -> bool {
    let engine = Engine::standard();
    let read = |text| {
        engine
            .keys_named(entry.key)
            .next()
            .and_then(|key| key.value_type.read(text))
            .map(|reading| reading.value)
    };
    read(entry.value).is_some() && read(entry.value) == read(other)
}

fn check_characters(
    report: &mut Report<'_>,
    layer: &Layer,
    section: Section<'_>,
    entry: Entry<'_>,
) {
    let loc = layer.loc(entry.line);
    let is_trigger = section.name() == AiKind::AiTrigger.registry();
    let (name, data) = if is_trigger {
        entry.value.split_at(entry.value.find(',').unwrap_or(0))
    } else {
        ("", entry.value)
    };
    if let Some(cause) = oddity(entry.key) {
        let key = trim(&plain(entry.key)).to_owned();
        let repair = report
            .own_line(loc)
            .filter(|_| !key.is_empty())
            .map(|line| Repair::RenameKey(layer.id, line, key.clone()));
        report
            .cause(
                &ODD_CHARACTER,
                loc,
                format!("This key has {cause}, so the game does not read it as {key}."),
            )
            .fix("Retype it plainly", repair);
        report.explain_key(section.name(), &key);
    } else if let Some(cause) = oddity(data).filter(|_| !is_prose(section, entry)) {
        let text = format!("{name}{}", trim(&plain(data)));
        let is_harmless = reads_alike(entry, &text);
        let message = format!(
            "This value has {cause}, which {}.",
            if is_harmless { "does no harm here" } else { "the game takes as part of it" }
        );
        let repair = (!text.is_empty()).then(|| Repair::Rewrite(loc, None, text.clone()));
        report
            .cause(&ODD_CHARACTER, loc, message)
            .lower(Severity::Hint, is_harmless)
            .fix("Retype it plainly", repair);
        report.explain(entry.value);
        report.explain(&text);
    }
}

fn check_empty(report: &mut Report<'_>, layer: &Layer, section: Section<'_>, entry: Entry<'_>) {
    let engine = report.analysis.engine();
    // For the client an empty value does clear what is inherited.
    if layer.is_assembled() {
        return;
    }
    let (name, loc) = (section.name(), layer.loc(entry.line));
    let stack = if layer.id.is_map() {
        LayerSet::ALL
    } else {
        report.analysis.stack_of(layer.id, name).layers()
    };
    let is_list = is_registry(name);
    let earlier = report
        .layers(stack & LayerSet::through(layer.id))
        .filter_map(|layer| layer.document.value(name, entry.key))
        .last();
    let stays = earlier.filter(|text| {
        !is_list
            && !value::is_none(text)
            && section.get(entry.key).is_none_or(|live| live.line < entry.line)
    });
    let message = format!(
        "{}= has no value, so the game skips the line{}.",
        entry.key,
        stays.map(|text| format!(" and {text} stays")).unwrap_or_default()
    );
    let is_reference = engine.keys_named(entry.key).any(|key| !key.value_type.targets().is_empty());
    let problem = report.at(&EMPTY_VALUE, loc, message).lower(Severity::Hint, stays.is_none());
    match stays {
        Some(_) => problem.fix(
            "Write none",
            is_reference
                .then(|| Repair::Set(layer.id, name.into(), entry.key.into(), "none".into())),
        ),
        None => problem
            .caused_by("")
            .safe_fix("Make it a comment", [Repair::CommentOut(layer.id, entry.line)]),
    };
}

fn check_repeated(report: &mut Report<'_>, layer: &Layer, section: Section<'_>, entry: Entry<'_>) {
    let (name, loc) = (section.name(), layer.loc(entry.line));
    let Some(winner) = section.get(entry.key).filter(|_| !report.is_key_explained(name, entry.key))
    else {
        return;
    };
    let is_same = winner.value.eq_ignore_ascii_case(entry.value);
    let kind = Kind::of_id_list(name);
    let ai_kind = AiKind::of_id_list(name);
    if (kind.is_some() || ai_kind.is_some()) && !is_same {
        let is_listed = |origin| matches!(origin, Origin::Registered(loc) if loc.layer <= layer.id);
        let survives =
            match ai_kind {
                Some(kind) => report.analysis.ai().find(kind, entry.value).is_some_and(|found| {
                    report.analysis.ai().head(found).layers().contains(layer.id)
                }),
                None => kind
                    .and_then(|kind| report.analysis.rules().find(kind, entry.value))
                    .is_some_and(|found| is_listed(found.origin)),
            };
        let result = if survives {
            "is lost here, though another line lists it too"
        } else {
            "is never registered"
        };
        let message = format!(
            "The key {} is used on line {} too, so {} {result}.",
            entry.key, entry.line, entry.value
        );
        let problem = report
            .at(&REPEATED_REGISTRY_KEY, layer.loc(winner.line), message)
            .lower(Severity::Hint, survives);
        problem.fix(
            format!("Give {} a key of its own", entry.value),
            (!survives).then_some(Repair::Renumber(layer.id, entry.line)),
        );
        return report.explain(entry.value);
    }
    let is_read = [Stack::Rules, Stack::Ai]
        .into_iter()
        .any(|stack| report.analysis.role(stack, name) != Role::Unread);
    let is_plain = is_same && comment_of(layer.document.raw_line(entry.line)).is_empty();
    let repair = if is_plain {
        Repair::RemoveLine(loc.layer, loc.line)
    } else {
        Repair::CommentOut(loc.layer, loc.line)
    };
    let message = format!(
        "{} is set on line {} too{}; this later line wins.",
        entry.key,
        entry.line,
        if is_same { "" } else { ", to another value" }
    );
    let problem = report
        .at(&REPEATED_KEY, layer.loc(winner.line), message)
        .lower(Severity::Hint, is_same || !is_read);
    problem.safe_fix(
        if is_plain { "Remove the earlier line" } else { "Make the earlier line a comment" },
        [repair],
    );
}
