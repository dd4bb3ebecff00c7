//! Lines that the game takes for something other than they were meant to be.

use super::fix::{MAKE_COMMENT, own_line, set_key};
use super::spelling::{OddCharacter, without_odd_characters};
use super::{Fix, Report, Severity, checks};
use crate::edit::{LineRepair, Repair};
use crate::engine::{AiKind, Engine, Kind, TeamKey, is_map_data, is_registry, keys};
use crate::format::ini::{Entry, EntryState, LineNumber, Section, comment_of, trim, value};
use crate::model::analysis::{Analysis, Role, Stack};
use crate::model::game::{Layer, LayerSet, Loc};
use crate::model::rules::Origin;

checks! {
    MISSING_BRACKET {
        code: "missing-bracket",
        severity: Warning,
        title: "A header without both brackets",
        explanation: "The line is no header, so the keys under it join the section above.",
    }
    SKIPPED_LINE {
        code: "skipped-line",
        severity: Warning,
        title: "A line that is skipped",
        explanation: "Text above the first header, text after a header's bracket and lines without \
            an equals sign do nothing.",
    }
    ODD_CHARACTER {
        code: "odd-character",
        severity: Warning,
        title: "A character from a web page or word processor",
        explanation: "No-break spaces, curly quotes, long dashes and invisible marks are ordinary \
            text to the game, so the key, name or number is not the one you see.",
    }
    FALSE_COMMENT {
        code: "false-comment",
        severity: Warning,
        title: "A comment that does not start with a semicolon",
        explanation: "# and // are ordinary text to the game. After a value they become part of \
            it, and a registry line that starts with one still counts.",
    }
    INDENTED_KEY {
        code: "indented-key",
        severity: Hint,
        title: "An indented key that may keep its trailing space",
        explanation: "One revision of the engine fails to trim the space before the equals sign \
            when the indent is about as long as the key. The key then has another name, and is \
            skipped.",
    }
    EMPTY_VALUE {
        code: "empty-value",
        severity: Warning,
        title: "A key without a value",
        explanation: "The line is skipped, so it clears nothing. To clear a reference, write none.",
    }
    REPEATED_KEY {
        code: "repeated-key",
        severity: Warning,
        title: "A key that is set twice",
        explanation: "Within a file the last line wins, and the earlier one does nothing.",
    }
    REPEATED_REGISTRY_KEY {
        code: "repeated-registry-key",
        severity: Warning,
        title: "A registry key that is used twice",
        explanation: "The earlier line is lost, so what it lists is never registered, and \
            everything after it moves up one position.",
    }
    EXTENSION_SYNTAX {
        code: "extension-syntax",
        severity: Hint,
        title: "Syntax of an engine extension",
        explanation: "OpenTS does not read [$Include], $Inherits or [A]:[B]. Rulestack keeps such \
            lines as they are and does not follow them.",
    }
}

/// What starts a comment in other languages.
const FALSE_MARKS: [&str; 2] = ["#", "//"];
const RETYPE: &str = "Retype it plainly";

/// A line with an equals sign, and where it stands.
#[derive(Clone, Copy)]
struct KeyLine<'a> {
    layer: &'a Layer,
    section: Section<'a>,
    entry: Entry<'a>,
}

impl KeyLine<'_> {
    fn loc(self) -> Loc {
        self.layer.loc(self.entry.line)
    }

    /// Whether its value is for people to read, and so may hold anything.
    fn is_prose(self) -> bool {
        self.entry.key == keys::object::NAME.name()
            || self.entry.key == "Description"
            || self.section.name() == "VariableNames"
    }

    fn is_ai_trigger(self) -> bool {
        self.section.name() == AiKind::AiTrigger.registry()
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    for layer in report.layers(LayerSet::RULES_AI_AND_ART) {
        for &line in layer.document.stray_lines() {
            check_stray_line(report, layer, line);
        }
        check_key_lines(report, layer);
        check_indented_keys(report, layer);
        check_keys_after_headers(report, layer);
    }
    check_extension_syntax(report);
}

// Lines that are neither a header nor a key.

fn check_stray_line(report: &mut Report<'_>, layer: &Layer, line: LineNumber) {
    let whole = layer.document.line_text(line);
    let text = trim(whole.split([';', '\0']).next().unwrap_or_default());
    let plain = without_odd_characters(text);
    let plain = trim(&plain);

    let name = plain.trim_matches(['[', ']', '{', '}']);
    let has_bracket = plain.starts_with('[') || text.ends_with(']');
    if has_bracket && !name.is_empty() && !name.contains(['[', ']', '=']) {
        let mended = whole.replacen(text, &format!("[{name}]"), 1);
        report_broken_header(report, layer, BrokenHeader { line, text, name, mended });
    } else if !plain.is_empty() {
        report_skipped_line(report, layer, line, text);
    }
}

/// A line that was meant to be a header.
struct BrokenHeader<'a> {
    line: LineNumber,
    /// Without its comment.
    text: &'a str,
    /// The section that was meant.
    name: &'a str,
    /// The whole line as it should be.
    mended: String,
}

fn report_broken_header(report: &mut Report<'_>, layer: &Layer, header: BrokenHeader<'_>) {
    let BrokenHeader { line, text, name, mended } = header;
    let has_both_brackets = text.matches(['[', ']']).count() == 2;
    let (check, cause) = match OddCharacter::first_in(text) {
        Some(odd) if has_both_brackets => (&ODD_CHARACTER, odd.description),
        Some(_) | None => (&MISSING_BRACKET, "a bracket missing"),
    };
    let above = layer.document.section_at(line);
    let result = match above {
        Some(section) => format!("join [{}]", section.name()),
        None => "are skipped".into(),
    };
    let message = format!("With {cause}, this is no header, so the keys under it {result}.");
    let problem = report.cause_at(check, layer.loc(line), message);
    problem.fix = Fix::replace_line(format!("Write [{name}]"), layer, line, mended);

    report.explain_name(name);
    match above {
        Some(section) => explain_adopted_lines(report, layer, section, line, name),
        None => explain_lines_until_first_header(report, layer, line),
    }
}

fn explain_lines_until_first_header(report: &mut Report<'_>, layer: &Layer, start: LineNumber) {
    let end = match layer.document.blocks().next() {
        Some(first) => first.header_line(),
        None => layer.document.line_count() + 1,
    };
    for line in start..end {
        report.explain_line(layer.loc(line));
    }
}

/// The keys under a broken header, and those that they override in the section above, are
/// symptoms of it.
fn explain_adopted_lines(
    report: &mut Report<'_>,
    layer: &Layer,
    above: Section<'_>,
    header: LineNumber,
    meant: &str,
) {
    let document = &layer.document;
    let strays = document.stray_lines();
    let next_stray = strays.get(strays.partition_point(|&line| line <= header)).copied();
    let end = next_stray.unwrap_or(document.line_count() + 1);
    for line in header..end {
        if document.section_at(line).map(Section::name) != Some(above.name()) {
            break;
        }
        let Some(entry) = document.entry_at(line) else { continue };
        report.explain_line(layer.loc(entry.line));
        report.explain_key(above.name(), entry.key);
        if is_registry(meant) {
            report.explain_name(entry.value);
        }
    }
}

fn report_skipped_line(report: &mut Report<'_>, layer: &Layer, line: LineNumber, text: &str) {
    let first_word =
        text.split(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
    let starts_with_key =
        layer.engine.has_key_named(first_word) || first_word.parse::<TeamKey>().is_ok();
    let (message, has_shape_of_key) = if layer.document.section_at(line).is_none() {
        ("This line stands above the first header, so the game skips it.", text.contains('='))
    } else {
        let is_short = text.split_whitespace().count() <= 2;
        ("This line has no key with an equals sign, so the game skips it.", is_short)
    };
    let problem = report.cause_at(&SKIPPED_LINE, layer.loc(line), message.into());
    let is_remark = !(starts_with_key && has_shape_of_key);
    if is_remark {
        problem.lower_to(Severity::Hint);
        problem.fix = Fix::comment_out(MAKE_COMMENT, layer, line).map(Fix::safe);
    }
}

// Lines with a key.

fn check_key_lines(report: &mut Report<'_>, layer: &Layer) {
    // Most files need no look at their characters.
    let is_ascii = layer.document.text().is_ascii();
    for section in layer.document.sections() {
        if layer.id.is_map_or_lobby() && is_map_data(section.name()) {
            continue;
        }
        for entry in section.written_entries() {
            let line = KeyLine { layer, section, entry };
            match entry.state {
                EntryState::Live => {
                    if let Some(mark) = mark_before_listing(line) {
                        report_false_comment_line(report, line, mark);
                    } else if let Some(comment) = FalseComment::after_value(line) {
                        report_false_comment_after_value(report, line, comment);
                    } else if !is_ascii {
                        check_odd_characters(report, line);
                    }
                }
                EntryState::Empty => check_empty_value(report, line),
                EntryState::Shadowed => check_repeated(report, line),
            }
        }
    }
}

/// The mark with which a registry's line was meant to be put out of use. There, any key counts.
fn mark_before_listing(line: KeyLine<'_>) -> Option<&'static str> {
    let key = line.entry.key;
    // This is asked of every line, and the first character settles nearly all.
    if !key.starts_with(['#', '/']) || !is_registry(line.section.name()) {
        return None;
    }
    FALSE_MARKS.into_iter().find(|mark| key.starts_with(mark))
}

fn report_false_comment_line(report: &mut Report<'_>, line: KeyLine<'_>, mark: &str) {
    let message = format!("{mark} starts no comment, so this line still counts.");
    let problem = report.cause_at(&FALSE_COMMENT, line.loc(), message);
    problem.fix = Fix::comment_out(MAKE_COMMENT, line.layer, line.entry.line);
}

/// The end of a value that was meant as a remark.
#[derive(Clone, Copy)]
struct FalseComment {
    /// In the value.
    start: usize,
    mark: &'static str,
}

impl FalseComment {
    fn after_value(line: KeyLine<'_>) -> Option<FalseComment> {
        let value = line.entry.value;
        // This is asked of every line, and one quick scan settles nearly all.
        memchr::memchr2(b'#', b'/', value.as_bytes())?;
        // An AI trigger's name may hold anything, and nothing is read after its last number.
        if line.is_prose() || line.is_ai_trigger() {
            return None;
        }
        let comments = FALSE_MARKS.into_iter().filter_map(|mark| FalseComment::find(value, mark));
        comments.min_by_key(|comment| comment.start)
    }

    /// At the first such mark that follows a space.
    fn find(value: &str, mark: &'static str) -> Option<FalseComment> {
        let mut starts = value.match_indices(mark).map(|(start, _)| start);
        let start = starts.find(|&start| value[..start].ends_with([' ', '\t']))?;
        Some(FalseComment { start, mark })
    }
}

fn report_false_comment_after_value(
    report: &mut Report<'_>,
    line: KeyLine<'_>,
    comment: FalseComment,
) {
    let KeyLine { layer, entry, .. } = line;
    let FalseComment { start, mark } = comment;
    let meant = trim(&entry.value[..start]);
    let is_harmless = reads_alike(layer.engine, entry, meant)
        || entry.key.parse::<TeamKey>().is_ok_and(|key| key.read_number(meant).is_some());
    let message = if is_harmless {
        format!("{mark} starts no comment, which does no harm here.")
    } else {
        format!("{mark} starts no comment, so the value is \"{}\".", entry.value)
    };
    let problem = report.cause_at(&FALSE_COMMENT, line.loc(), message);
    if is_harmless {
        problem.lower_to(Severity::Hint);
    }

    let written = &entry.value[start..];
    let real_comment = format!(";{}", &written[mark.len()..]);
    let mended = layer.document.line_text(entry.line).replacen(written, &real_comment, 1);
    problem.fix = Fix::replace_line("Use a semicolon", layer, entry.line, mended);
    report.explain_name(entry.value);
    report.explain_name(meant);
}

/// Whether a rules key would have the same value with the other text.
fn reads_alike(engine: &Engine, entry: Entry<'_>, other: &str) -> bool {
    let Some(key) = engine.keys_named(entry.key).next() else { return false };
    let Some(written) = key.value_type.read(entry.value) else { return false };
    key.value_type.read(other).is_some_and(|other| other.value == written.value)
}

fn check_odd_characters(report: &mut Report<'_>, line: KeyLine<'_>) {
    match OddCharacter::first_in(line.entry.key) {
        Some(odd) => report_odd_key(report, line, &odd),
        None => check_odd_value(report, line),
    }
}

fn report_odd_key(report: &mut Report<'_>, line: KeyLine<'_>, odd: &OddCharacter) {
    let plain = without_odd_characters(line.entry.key);
    let meant = trim(&plain);
    let message =
        format!("This key has {}, so the game does not read it as {meant}.", odd.description);
    let problem = report.cause_at(&ODD_CHARACTER, line.loc(), message);
    if !meant.is_empty() {
        problem.fix = Fix::rename_key(RETYPE, line.layer, line.entry.line, meant);
    }
    report.explain_key(line.section.name(), meant);
}

fn check_odd_value(report: &mut Report<'_>, line: KeyLine<'_>) {
    let value = line.entry.value;
    // An AI trigger's first field is its name, which may hold anything.
    let name_length = if line.is_ai_trigger() { value.find(',').unwrap_or(0) } else { 0 };
    let (name, data) = value.split_at(name_length);
    let Some(odd) = OddCharacter::first_in(data) else { return };
    if line.is_prose() {
        return;
    }

    let meant = format!("{name}{}", trim(&without_odd_characters(data)));
    let is_harmless = reads_alike(line.layer.engine, line.entry, &meant);
    let result = if is_harmless { "does no harm here" } else { "the game takes as part of it" };
    let message = format!("This value has {}, which {result}.", odd.description);
    let problem = report.cause_at(&ODD_CHARACTER, line.loc(), message);
    if is_harmless {
        problem.lower_to(Severity::Hint);
    }
    if !meant.is_empty() {
        problem.fix = Some(Fix::rewrite(RETYPE, line.loc(), &meant));
    }
    report.explain_name(value);
    report.explain_name(&meant);
}

fn check_empty_value(report: &mut Report<'_>, line: KeyLine<'_>) {
    let KeyLine { layer, section, entry } = line;
    // For the client an empty value does clear what is inherited.
    if layer.is_assembled() {
        return;
    }
    let key = entry.key;
    let Some(stays) = value_meant_to_be_cleared(report, line) else {
        let message = format!("{key}= has no value, so the game skips the line.");
        let problem = report.at(&EMPTY_VALUE, line.loc(), message);
        problem.lower_to(Severity::Hint);
        problem.caused_by_habit();
        problem.fix = Fix::comment_out(MAKE_COMMENT, layer, entry.line).map(Fix::safe);
        return;
    };
    let message = format!("{key}= has no value, so the game skips the line and {stays} stays.");
    let problem = report.at(&EMPTY_VALUE, line.loc(), message);
    let is_reference = layer.engine.keys_named(key).any(|key| !key.value_type.targets().is_empty());
    if is_reference {
        problem.fix = Some(Fix::new("Write none", set_key(layer.id, section.name(), key, "none")));
    }
}

/// The earlier value that a line without one leaves in force.
fn value_meant_to_be_cleared<'a>(report: &Report<'a>, line: KeyLine<'_>) -> Option<&'a str> {
    let KeyLine { layer, section, entry } = line;
    let is_set_later = section.get(entry.key).is_some_and(|live| live.line >= entry.line);
    if is_registry(section.name()) || is_set_later {
        return None;
    }
    let stack = if layer.id.is_map_or_lobby() {
        LayerSet::ALL
    } else {
        report.analysis.stack_of(layer.id, section.name()).layers()
    };
    let so_far = report.all_layers(stack & LayerSet::through(layer.id));
    let earlier =
        so_far.filter_map(|layer| layer.document.value(section.name(), entry.key)).last()?;
    if value::is_none(earlier) { None } else { Some(earlier) }
}

/// `earlier` is a line whose key comes again in its section.
fn check_repeated(report: &mut Report<'_>, earlier: KeyLine<'_>) {
    let KeyLine { section, entry, .. } = earlier;
    let Some(winner) = section.get(entry.key) else { return };
    if report.is_key_explained(section.name(), entry.key) {
        return;
    }
    let lists_ids =
        Kind::of_registry(section.name()).is_some() || AiKind::of_id_list(section.name()).is_some();
    if lists_ids && !winner.value.eq_ignore_ascii_case(entry.value) {
        report_repeated_registry_key(report, earlier, winner);
    } else {
        report_repeated_key(report, earlier, winner);
    }
}

fn report_repeated_registry_key(report: &mut Report<'_>, earlier: KeyLine<'_>, winner: Entry<'_>) {
    let Entry { key, value: id, line, .. } = earlier.entry;
    let survives = is_listed_anyway(report.analysis, earlier);
    let result = if survives {
        "is lost here, though another line lists it too"
    } else {
        "is never registered"
    };
    let message = format!("The key {key} is used on line {line} too, so {id} {result}.");
    let problem = report.at(&REPEATED_REGISTRY_KEY, earlier.layer.loc(winner.line), message);
    if survives {
        problem.lower_to(Severity::Hint);
    } else {
        let repair = Repair::Line { layer: earlier.layer.id, line, repair: LineRepair::Renumber };
        problem.fix = Some(Fix::new(format!("Give {id} a key of its own"), repair));
    }
    report.explain_name(id);
}

/// Whether another line does what a registry's lost line was to do.
fn is_listed_anyway(analysis: &Analysis, lost: KeyLine<'_>) -> bool {
    let registry = lost.section.name();
    let id = lost.entry.value;
    if let Some(kind) = AiKind::of_id_list(registry) {
        let ai = analysis.ai();
        return ai
            .find(kind, id)
            .is_some_and(|found| ai.head(found).layers().contains(lost.layer.id));
    }
    let Some(kind) = Kind::of_registry(registry) else { return false };
    let Some(object) = analysis.rules().find(kind, id) else { return false };
    matches!(object.origin, Origin::Registered(loc) if loc.layer <= lost.layer.id)
}

fn report_repeated_key(report: &mut Report<'_>, earlier: KeyLine<'_>, winner: Entry<'_>) {
    let KeyLine { layer, section, entry } = earlier;
    let is_same = winner.value.eq_ignore_ascii_case(entry.value);
    let is_unread = Stack::RULES_AND_AI
        .into_iter()
        .all(|stack| report.analysis.role(stack, section.name()) == Role::Unread);
    let difference = if is_same { "" } else { ", to another value" };
    let message = format!(
        "{} is set on line {} too{difference}; this later line wins.",
        entry.key, entry.line
    );
    let problem = report.at(&REPEATED_KEY, layer.loc(winner.line), message);
    if is_same || is_unread {
        problem.lower_to(Severity::Hint);
    }

    let says_nothing_new = is_same && comment_of(layer.document.raw_line(entry.line)).is_empty();
    let fix = if says_nothing_new {
        Fix::new(
            "Remove the earlier line",
            Repair::Line { layer: layer.id, line: entry.line, repair: LineRepair::Remove },
        )
    } else {
        Fix::new(
            "Make the earlier line a comment",
            Repair::Line { layer: layer.id, line: entry.line, repair: LineRepair::CommentOut },
        )
    };
    problem.fix = Some(fix.safe());
}

fn check_indented_keys(report: &mut Report<'_>, layer: &Layer) {
    for (entry, indent, trailing) in layer.document.padded_entries() {
        let key = entry.key;
        let keeps_space = (key.len() + 1..=key.len() + trailing).contains(&indent);
        if !keeps_space {
            continue;
        }
        let message =
            format!("With this indent the game may read the key as \"{key} \" and skip it.");
        let problem = report.at(&INDENTED_KEY, layer.loc(entry.line), message);
        problem.caused_by_habit();
        if let Some(line) = own_line(layer, entry.line) {
            let unindented = layer.source.raw_line(line).trim_ascii_start();
            let repair = Repair::Line {
                layer: layer.id,
                line,
                repair: LineRepair::Replace(unindented.into()),
            };
            problem.fix = Some(Fix::new("Remove the indent", repair));
        }
    }
}

// Headers.

fn check_keys_after_headers(report: &mut Report<'_>, layer: &Layer) {
    for block in layer.document.blocks() {
        let before_comment = block.header_tail().split(';').next().unwrap_or_default();
        if before_comment.contains('=') {
            let message =
                "Everything after a header's bracket is thrown away, so this key is not set.";
            report.at(&SKIPPED_LINE, layer.loc(block.header_line()), message.into());
        }
    }
}

/// Tells only of the first such line in the mod.
fn check_extension_syntax(report: &mut Report<'_>) {
    let mut layers = report.layers(LayerSet::RULES_AND_AI);
    let Some(loc) = layers.find_map(|layer| first_extension_line(layer)) else { return };
    let message = "OpenTS does not read an extension's [$Include], $Inherits or [A]:[B]. \
                   Such lines are kept as they are.";
    report.cause_at(&EXTENSION_SYNTAX, loc, message.into());
}

fn first_extension_line(layer: &Layer) -> Option<Loc> {
    let document = &layer.document;
    let mut lines = Vec::new();
    for block in document.blocks() {
        if block.header_tail().starts_with(':') || block.section().name().starts_with("$In") {
            lines.push(block.header_line());
        }
    }
    // One scan of the text saves a look into every section.
    if document.text().contains('$') {
        let keys = document.sections().filter_map(|section| section.get("$Inherits"));
        lines.extend(keys.map(|entry| entry.line));
    }
    Some(layer.loc(lines.into_iter().min()?))
}
