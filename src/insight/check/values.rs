//! Values that are read as something other than they look, and names that find nothing.

use super::{Fix, Problem, Report, Severity, checks};
use crate::engine::{ARMORS, AiKind, Kind, TeamKey, TeamKeyType, ValueType, likely_meant};
use crate::format::ini::{Entry, trim, value};
use crate::model::ai::Handle;
use crate::model::analysis::Analysis;
use crate::model::game::{LayerSet, Loc};
use crate::model::rules::{DroppedName, Fidelity, Ignored, Object, Origin, Setting, Source};

checks! {
    SHORT_VERSES {
        code: "short-verses",
        severity: Warning,
        title: "Verses with fewer than five values",
        explanation: "The armors that the line does not reach keep their earlier values, which are \
            100% unless another file has set them.",
    }
    MISREAD {
        code: "misread-value",
        severity: Warning,
        title: "A value that is read as something else",
        explanation: "Numbers stop at the first other character, so 1,5 is 1 and 12.5% in Verses \
            is 12%. Yes and no go by their first letter, and an unknown keyword replaces the \
            earlier one.",
    }
    UNREADABLE {
        code: "unreadable-value",
        severity: Warning,
        title: "A value that cannot be read",
        explanation: "The game skips it and keeps the earlier value or the default. on and off are \
            not yes and no.",
    }
    SPACE_IN_LIST {
        code: "space-in-list",
        severity: Warning,
        title: "A space in a list",
        explanation: "Items are not trimmed, so the space becomes part of the name, which then \
            finds nothing.",
    }
    BLANK_TYPE {
        code: "blank-type",
        severity: Warning,
        title: "A name that creates a blank type",
        explanation: "An unknown ID is no error to the game: it makes a new type with nothing but \
            defaults, such as a warhead that does full damage to every armor. A blank weapon \
            that is in use is a crash.",
    }
    DROPPED_NAME {
        code: "dropped-name",
        severity: Warning,
        title: "A name that is dropped",
        explanation: "Prerequisites, owners, sides and superweapons must exist when the line is \
            read. Other names are left out without a word.",
    }
    LONG_ID {
        code: "type-id-too-long",
        severity: Warning,
        title: "A type's ID is too long",
        explanation: "An ID is stored cut to 24 bytes. Its section is sought under the cut name, \
            and every mention makes another type.",
    }
}

/// The game reads no more of `Verses` than this.
const VERSES_BYTES: usize = 127;
/// A message quotes no more of a value than this.
const SHOWN_BYTES: usize = 80;

pub(super) fn run(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    for object in report.objects() {
        for setting in object.log() {
            if report.looks_at(setting.layer()) {
                check_setting(report, object, setting);
            }
        }
    }
    check_art_values(report);
    for list in &rules.side_lists {
        check_space_in_list(report, list.loc);
    }
    for (loc, reason) in rules.ignored_lines() {
        if *reason == Ignored::Unreadable && report.looks_at(loc.layer) {
            check_unreadable_rule(report, loc);
        }
    }
    check_team_values(report);

    if report.lacks_rules {
        return;
    }
    for object in report.objects() {
        check_type_without_section(report, object);
    }
    for dropped in &rules.dropped_names {
        if report.looks_at(dropped.loc.layer) {
            check_dropped_name(report, dropped);
        }
    }
}

// Values.

fn check_setting(report: &mut Report<'_>, object: &Object, setting: &Setting) {
    let Source::Line(loc) = setting.source else { return };
    let value_type = &setting.key.value_type;
    if value_type.is_list_of_names() && object.wins(setting) {
        check_space_in_list(report, loc);
    }
    let is_verses = *value_type == ValueType::Verses;
    if (setting.fidelity != Fidelity::Misread && !is_verses) || !object.wins(setting) {
        return;
    }
    let read_as = setting.key.spell(&setting.value).unwrap_or_default();
    let item_count = value::items(value::string(report.text_at(loc), VERSES_BYTES)).count();
    if is_verses && item_count < ARMORS.len() {
        report_short_verses(report, loc, item_count, read_as);
    } else if setting.fidelity == Fidelity::Misread {
        report_misread(report, loc, value_type, &read_as);
    }
}

fn check_art_values(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    for layer in report.layers(LayerSet::ART) {
        for section in layer.document.sections() {
            let Some(reader) = rules.art_readers(section.name()).next() else { continue };
            for entry in section.entries() {
                let Some(key) = rules.engine().art_key(reader.kind, entry.key) else { continue };
                let loc = layer.loc(entry.line);
                let reading = rules.art().read_line(key, entry.value, loc);
                let is_plain =
                    reading.as_ref().is_ok_and(|setting| setting.fidelity != Fidelity::Misread);
                if is_plain || !reader.reads_art(section.name(), key) {
                    continue;
                }
                match reading {
                    Ok(setting) => {
                        let read_as = key.spell(&setting.value).unwrap_or_default();
                        let problem = report_misread(report, loc, &key.value_type, &read_as);
                        problem.caused_by(key.name);
                        // The game's own art is full of heights such as 1.5.
                        if key.value_type == ValueType::Int && value::is_plain_float(entry.value) {
                            problem.lower_to(Severity::Hint);
                        }
                    }
                    Err(Ignored::Unreadable) => report_unreadable(report, loc, &key.value_type),
                    Err(_) => {}
                }
            }
        }
    }
}

fn check_space_in_list(report: &mut Report<'_>, loc: Loc) {
    let rules = report.analysis.rules();
    let text = report.text_at(loc);
    let padded = value::items(text).find(|&item| {
        let bare = trim(item);
        bare != item && !bare.is_empty() && rules.country(item).is_none()
    });
    let Some(padded) = padded else { return };
    let message = format!(
        "The space counts as part of \"{padded}\", so the game does not take it for {}.",
        trim(padded)
    );
    let tidied: Vec<&str> = value::items(text).map(trim).filter(|item| !item.is_empty()).collect();
    let problem = report.cause_at(&SPACE_IN_LIST, loc, message);
    problem.fix = Some(Fix::rewrite("Remove the spaces", loc, tidied.join(",")));
}

fn report_short_verses(report: &mut Report<'_>, loc: Loc, count: usize, filled_up: String) {
    let message = format!(
        "Verses has {count} of its five values, so it leaves {} as before: the game uses {filled_up}.",
        ARMORS[count..].join(", ")
    );
    let problem = report.at(&SHORT_VERSES, loc, message);
    problem.fix = Some(Fix::rewrite("Write all five", loc, filled_up));
}

/// Why a value is misread.
struct Diagnosis {
    /// To come before "so the game reads".
    cause: &'static str,
    meant: Option<String>,
}

impl Diagnosis {
    fn of(text: &str, value_type: &ValueType) -> Option<Diagnosis> {
        match value_type {
            ValueType::Float | ValueType::Cells if has_comma_in_number(text) => Some(Diagnosis {
                cause: "A decimal comma ends the number",
                meant: Some(text.replacen(',', ".", 1)),
            }),
            ValueType::Int if has_comma_in_number(text) => Some(Diagnosis {
                cause: "A comma ends the number",
                meant: without_thousands_commas(text),
            }),
            ValueType::Word(words) => Some(Diagnosis {
                cause: "This is no word that it knows",
                meant: likely_meant(text, words.choices.iter().copied()).map(String::from),
            }),
            _ => {
                let meant = unquoted(text)?;
                Some(Diagnosis { cause: "Quotes count as text", meant: Some(meant.into()) })
            }
        }
    }
}

fn has_comma_in_number(text: &str) -> bool {
    let Some((before, after)) = text.split_once(',') else { return false };
    before.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        && after.starts_with(char::is_numeric)
}

/// `None` unless the last group has three digits, as in 1,500.
fn without_thousands_commas(text: &str) -> Option<String> {
    let (_, last_group) = text.rsplit_once(',')?;
    if last_group.len() == 3 { Some(text.replace(',', "")) } else { None }
}

/// `None` if there are no quotes, or nothing else.
fn unquoted(text: &str) -> Option<&str> {
    let bare = text.trim_matches(['"', '\'']);
    if bare.len() == text.len() || bare.is_empty() { None } else { Some(bare) }
}

fn report_misread<'r>(
    report: &'r mut Report<'_>,
    loc: Loc,
    value_type: &ValueType,
    read_as: &str,
) -> &'r mut Problem {
    let text = report.text_at(loc);
    let diagnosis = Diagnosis::of(text, value_type);
    let shown = value::cut(text, SHOWN_BYTES);
    let result = if read_as.is_empty() { "nothing" } else { read_as };
    let message = match &diagnosis {
        Some(Diagnosis { cause, .. }) => {
            format!("{cause}, so the game reads \"{shown}\" as {result}.")
        }
        None => format!("The game reads \"{shown}\" as {result}."),
    };
    let problem = report.at(&MISREAD, loc, message);
    if loses_nothing(text, value_type, read_as) {
        problem.lower_to(Severity::Hint);
    }
    if let Some(Diagnosis { meant: Some(meant), .. }) = diagnosis {
        problem.fix = Some(Fix::write_value(loc, &meant));
    }
    problem
}

/// Whether the game leaves out only a remark, the end of a name or `Verses` beyond the armors.
fn loses_nothing(text: &str, value_type: &ValueType, read_as: &str) -> bool {
    if let Some(rest) = text.strip_prefix(read_as).map(trim)
        && (rest.is_empty() || rest == "," || rest.starts_with(['/', '#', ':', '(']))
    {
        return true;
    }
    match value_type {
        ValueType::Name => true,
        ValueType::Verses => value::items(text).count() > ARMORS.len(),
        _ => false,
    }
}

fn check_unreadable_rule(report: &mut Report<'_>, loc: Loc) {
    let analysis = report.analysis;
    let Some((section, entry)) = analysis.game.line(loc) else { return };
    let Some((_, key)) = analysis.rules().reader_of(section, entry.key) else { return };
    let may_be_in_missing_rules = report.lacks_rules && key.value_type == ValueType::ColorScheme;
    if !may_be_in_missing_rules {
        report_unreadable(report, loc, &key.value_type);
    }
}

fn report_unreadable(report: &mut Report<'_>, loc: Loc, value_type: &ValueType) {
    let text = report.text_at(loc);
    let meant = if text.eq_ignore_ascii_case("on") {
        Some("yes")
    } else if text.eq_ignore_ascii_case("off") {
        Some("no")
    } else {
        unquoted(text)
    };
    let message = format!(
        "The game cannot read \"{text}\" as {}, so it keeps the earlier value.",
        value_type.expectation()
    );
    report.at(&UNREADABLE, loc, message).fix = meant.map(|meant| Fix::write_value(loc, meant));
}

/// The flags and numbers of teams, and the group of task forces.
fn check_team_values(report: &mut Report<'_>) {
    let ai = report.analysis.ai();
    // The other kinds have no named key but their name.
    let kinds = AiKind::with_sections().filter(|kind| kind.has_key(TeamKey::Group));
    for handle in kinds.flat_map(|kind| ai.handles(kind)) {
        let head = ai.head(handle);
        for layer in head.read.iter().filter_map(|header| ai.game.layer(header.layer)) {
            if !report.looks_at(layer.id) {
                continue;
            }
            for entry in layer.document.entries(&head.id) {
                check_team_value(report, handle, entry, layer.loc(entry.line));
            }
        }
    }
}

fn check_team_value(report: &mut Report<'_>, handle: Handle, entry: Entry<'_>, loc: Loc) {
    let Ok(key) = entry.key.parse::<TeamKey>() else { return };
    let value_type = match key.key_type() {
        TeamKeyType::Flag => ValueType::Bool,
        TeamKeyType::Number => ValueType::Int,
        TeamKeyType::Other => return,
    };
    if !handle.kind.has_key(key) || key.is_plain(entry.value) {
        return;
    }
    let reading = value_type.read(entry.value);
    match reading.and_then(|reading| value_type.spell(&reading.value)) {
        Some(read_as) => {
            report_misread(report, loc, &value_type, &read_as);
        }
        None => report_unreadable(report, loc, &value_type),
    }
    report.explain_key(&report.analysis.ai().head(handle).id, entry.key);
}

// Names.

/// Looks for a type that has no section, or that may have lost its own by a cut to its ID.
fn check_type_without_section(report: &mut Report<'_>, object: &Object) {
    // Neither needs a section in the rules.
    if matches!(object.kind, Kind::Animation | Kind::Side) {
        return;
    }
    let Some(loc) = object.origin.loc() else { return };
    let id = &object.id;
    let is_blank = object.read_in.is_empty();
    let may_be_cut = id.len() == report.analysis.engine().limits.id_length;
    if !(is_blank || may_be_cut) || report.is_name_explained(id) {
        return;
    }

    let noun = object.kind.noun();
    if may_be_cut && let Some(long) = uncut_id(report, id, loc) {
        let message = format!(
            "{long} is cut to {id}, so its section is not found and each mention makes another \
             {noun}."
        );
        report.at(&LONG_ID, loc, message);
    } else if is_blank
        && matches!(object.origin, Origin::Named(_))
        && is_in_force(report.analysis, loc)
    {
        let meant = resembling_type(report, object.kind, id);
        let fix = meant.and_then(|meant| correct_name(report, loc, id, meant));
        let message =
            format!("No file defines {id}, so the game makes a blank {noun} of that name.");
        let problem = report.at(&BLANK_TYPE, loc, message);
        problem.fix = fix;
        problem.meant = meant.map(String::from);
    }
}

/// Pays for a look through a line's items. One long list can hold many unknown names.
fn afford_search_in(report: &mut Report<'_>, loc: Loc) -> bool {
    let id_length = report.analysis.engine().limits.id_length;
    report.afford_search(report.text_at(loc).len() / id_length)
}

/// The item of a line of which `id` is the start.
fn uncut_id<'a>(report: &mut Report<'a>, id: &str, loc: Loc) -> Option<&'a str> {
    if !afford_search_in(report, loc) {
        return None;
    }
    value::items(report.text_at(loc)).find(|item| item.len() > id.len() && item.starts_with(id))
}

fn check_dropped_name(report: &mut Report<'_>, dropped: &DroppedName) {
    let name = &*dropped.name;
    if !is_in_force(report.analysis, dropped.loc)
        || trim(name).is_empty()
        || report.is_name_explained(name)
    {
        return;
    }
    let meant = resembling_type(report, dropped.kind, name);
    let fix = meant.and_then(|meant| correct_name(report, dropped.loc, name, meant));
    let message = format!(
        "No {} {name} exists when this line is read, so the game drops the name.",
        dropped.kind.noun()
    );
    report.at(&DROPPED_NAME, dropped.loc, message).fix = fix;
}

/// False for a key's line that a later one overrides.
fn is_in_force(analysis: &Analysis, loc: Loc) -> bool {
    let Some((section, entry)) = analysis.game.line(loc) else { return true };
    let Some((object, key)) = analysis.rules().reader_of(section, entry.key) else { return true };
    object.setting(key).is_some_and(|winner| winner.source == Source::Line(loc))
}

/// The defined type that a name resembles.
fn resembling_type<'a>(report: &mut Report<'a>, kind: Kind, name: &str) -> Option<&'a str> {
    let defined = report.analysis.rules().of_kind(kind).filter(|other| !other.read_in.is_empty());
    report.guess(name, defined.map(|other| &*other.id))
}

/// Replaces one name on a line.
fn correct_name(report: &mut Report<'_>, loc: Loc, name: &str, meant: &str) -> Option<Fix> {
    if !afford_search_in(report, loc) {
        return None;
    }
    let field = value::items(report.text_at(loc)).position(|item| item == name)?;
    Some(Fix::write_field(loc, field, meant))
}
