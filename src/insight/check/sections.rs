//! Sections that the game does not read, or reads twice, and why.

use std::cell::LazyCell;
use strum::IntoEnumIterator;

use super::fix::own_line;
use super::spelling::differ_only_in_digits;
use super::{Check, Fix, Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, ENABLE_SECTION, Kind, is_map_data, is_registry, keys, likely_meant};
use crate::format::ini::{Block, CaselessMap, DIGEST, Section, value};
use crate::model::ai::{Handle, suggested_kind};
use crate::model::analysis::{Analysis, Role, Stack};
use crate::model::game::{BASE_SECTION, INI_SYSTEM, Layer, LayerId, LayerSet, Loc};
use crate::model::rules::{Ignored, Object, Origin};

checks! {
    SECTION_CASE {
        code: "section-case",
        severity: Warning,
        title: "A section in another letter case",
        explanation: "IDs match in any case, but a section is only found under the spelling that \
            was seen first, whether in a registry or in a reference.",
    }
    SECTION_SPACES {
        code: "space-in-header",
        severity: Warning,
        title: "Spaces inside a header's brackets",
        explanation: "Section names are not trimmed, so [ General ] is not [General].",
    }
    SECTION_TYPO {
        code: "section-typo",
        severity: Warning,
        title: "A section name that looks mistyped",
        explanation: "Nothing reads this section, while a section of nearly the same name is \
            missing.",
    }
    UNLISTED_OVERRIDE {
        code: "section-not-listed",
        severity: Warning,
        title: "A section that its own file does not list",
        explanation: "Teams, task forces and scripts are read only from a file whose own registry \
            lists them.",
    }
    UNREGISTERED {
        code: "unregistered-section",
        severity: Warning,
        title: "A section that is never registered",
        explanation: "No registry lists it and no key names it, so the game never reads it. A \
            draft that nothing needs is only a hint.",
    }
    TOO_EARLY {
        code: "section-too-early",
        severity: Warning,
        title: "A section that comes before its type exists",
        explanation: "A file's section is read only if the type was registered or named by then. \
            Later files do not go back for it.",
    }
    WRONG_FILE {
        code: "section-in-wrong-file",
        severity: Warning,
        title: "A section that this file cannot supply",
        explanation: "Rules files hold no AI data and AI files no rules. Theaters and [Maximums] \
            are read at startup only, an animation only from the art file, and an enable list only \
            from a map.",
    }
    TWO_REGISTRIES {
        code: "two-registries",
        severity: Hint,
        title: "One ID in two registries",
        explanation: "The game makes a type of each kind from the one section, and each takes a \
            position in its list.",
    }
}

/// A section that has keys, none of which the game reads.
#[derive(Clone, Copy)]
struct UnreadSection<'a> {
    layer: &'a Layer,
    section: Section<'a>,
}

impl<'a> UnreadSection<'a> {
    fn name(self) -> &'a str {
        self.section.name()
    }

    fn header(self) -> Loc {
        self.layer.loc(self.section.header_line())
    }

    fn is_in_file_of(self, stack: Stack) -> bool {
        stack.layers().contains(self.layer.id)
    }

    fn not_read_because(self, reason: &Ignored) -> String {
        format!("[{}] in {} is not read: {reason}.", self.name(), self.layer.name)
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let analysis = report.analysis;
    let wanted = LazyCell::new(|| wanted_names(analysis));
    let templates = template_names(report);

    // Misspellings come first, since one of them can explain why other sections are not read.
    let mut spelled_well = Vec::new();
    for layer in report.layers(LayerSet::RULES_AND_AI) {
        for section in layer.document.sections() {
            let name = section.name();
            if !section.exists() || is_read(analysis, layer.id, name) || templates.contains(name) {
                continue;
            }
            let unread = UnreadSection { layer, section };
            match Misspelling::of(analysis, unread, &wanted) {
                Some(misspelling) => report_misspelling(report, unread, &misspelling),
                None => spelled_well.push(unread),
            }
        }
    }
    for unread in spelled_well {
        if !report.is_name_explained(unread.name()) {
            check_unread(report, unread);
        }
    }
    check_two_registries(report);
}

/// Overlays are left out, since a wall is meant to be both a building and an overlay.
fn check_two_registries(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    if report
        .objects()
        .iter()
        .all(|object| !object.created_in().is_some_and(|layer| report.looks_at(layer)))
    {
        return;
    }
    let mut first_kinds = CaselessMap::<Kind>::default();
    for kind in Kind::UNITS.into_iter().chain([Kind::Building, Kind::Terrain]) {
        for object in rules.of_kind(kind) {
            let Origin::Registered(loc) = object.origin else { continue };
            let Some(first) = first_kinds.get(&object.id) else {
                first_kinds.get_or_insert(&*object.id, kind);
                continue;
            };
            let message = format!(
                "The {} {} is also listed as a type of {}.",
                first.noun(),
                object.id,
                kind.noun()
            );
            report.at(&TWO_REGISTRIES, loc, message);
        }
    }
}

/// The names that the game looks for and that a misspelled header could have meant.
fn wanted_names(analysis: &Analysis) -> Vec<&str> {
    let mut wanted: Vec<&str> = Vec::new();
    for object in analysis.rules().objects() {
        let lacks_section = object.read_in.is_empty() && object.kind != Kind::Animation;
        if object.origin == Origin::BuiltIn || lacks_section {
            wanted.push(&object.id);
        }
    }
    let ai = analysis.ai();
    for handle in AiKind::with_sections().flat_map(|kind| ai.handles(kind)) {
        let head = ai.head(handle);
        if !head.is_defined() {
            wanted.push(&head.id);
        }
    }
    for registry in Kind::iter().filter_map(Kind::registry) {
        wanted.push(registry);
    }
    for kind in AiKind::editable() {
        wanted.push(kind.registry());
    }
    wanted.push(ENABLE_SECTION);
    wanted
}

/// The sections that others inherit from, and that the game need not read itself.
fn template_names(report: &Report<'_>) -> CaselessMap<()> {
    let mut templates = CaselessMap::default();
    for layer in report.layers(LayerSet::RULES_AND_AI) {
        let document = &layer.document;
        if layer.is_assembled() {
            for base in document.sections().filter_map(|section| section.value(BASE_SECTION)) {
                templates.get_or_insert(base, ());
            }
        }
        for parent in document.blocks().filter_map(Block::parent) {
            templates.get_or_insert(parent, ());
        }
    }
    templates
}

/// Whether the game, the client or an extension reads a section from a layer.
fn is_read(analysis: &Analysis, layer: LayerId, name: &str) -> bool {
    (layer.is_map_or_lobby() && is_map_data(name))
        || [DIGEST, INI_SYSTEM].contains(&name)
        || name.starts_with('$')
        || (LayerSet::AI.contains(layer) && is_read_as_ai(analysis, layer, name))
        || (LayerSet::RULES.contains(layer) && is_read_as_rules(analysis, layer, name))
}

fn is_read_as_rules(analysis: &Analysis, layer: LayerId, name: &str) -> bool {
    let mut objects = analysis.rules().named(name);
    if objects.any(|object| &*object.id == name && object.read_in.contains(layer)) {
        return true;
    }
    let is_list = analysis.role(Stack::Rules, name) == Role::List;
    is_list && (!lists_theaters(name) || layer.spec().defines_theaters)
}

fn is_read_as_ai(analysis: &Analysis, layer: LayerId, name: &str) -> bool {
    let ai = analysis.ai();
    ai.readers(name).any(|handle| ai.head(handle).is_read_in(layer))
        || AiKind::of_registry(name).is_some()
        || (name == ENABLE_SECTION && layer.is_map_or_lobby())
}

fn lists_theaters(section: &str) -> bool {
    Kind::Theater.registry() == Some(section)
}

/// How a header differs from a name that the game looks for.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    Spaces,
    Case,
    Typo,
}

impl Slip {
    fn check(self) -> &'static Check {
        match self {
            Slip::Spaces => &SECTION_SPACES,
            Slip::Case => &SECTION_CASE,
            Slip::Typo => &SECTION_TYPO,
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Slip::Spaces => "Spaces count in a header",
            Slip::Case => "Section names are case-sensitive",
            Slip::Typo => "This looks like a typo",
        }
    }
}

/// A header that is another spelling of a name that the game looks for.
struct Misspelling {
    slip: Slip,
    meant: String,
}

impl Misspelling {
    fn of(analysis: &Analysis, unread: UnreadSection<'_>, wanted: &[&str]) -> Option<Misspelling> {
        let name = unread.name();
        let mut stacks =
            Stack::RULES_AND_AI.into_iter().filter(|&stack| unread.is_in_file_of(stack));
        if let Some(known) = stacks.find_map(|stack| analysis.section_spelling(stack, name.trim()))
        {
            if &*known == name {
                return None;
            }
            let slip = if name.trim() == name { Slip::Case } else { Slip::Spaces };
            return Some(Misspelling { slip, meant: known.to_string() });
        }

        // Such a name may only have been cut, which has checks of its own.
        if name.len() > analysis.engine().limits.safe_id_length {
            return None;
        }
        let document = &unread.layer.document;
        // An AI file cannot have meant a section of the rules.
        let is_for_this_file = |wanted: &&str| {
            unread.is_in_file_of(Stack::Rules) || analysis.rules().named(wanted).next().is_none()
        };
        let missing = wanted.iter().copied().filter(|wanted| document.section(wanted).is_none());
        let missing = missing.filter(is_for_this_file);
        let meant = likely_meant(name, missing)?;
        if differ_only_in_digits(meant, name) {
            return None;
        }
        Some(Misspelling { slip: Slip::Typo, meant: meant.into() })
    }
}

fn report_misspelling(
    report: &mut Report<'_>,
    unread: UnreadSection<'_>,
    misspelling: &Misspelling,
) {
    let Misspelling { slip, meant } = misspelling;
    let name = unread.name();
    let message = format!(
        "{}: the game looks for [{meant}], so [{name}] in {} is never read.",
        slip.explanation(),
        unread.layer.name
    );
    // Where a reference fixed the spelling before the registry could, that line is the cause.
    if *slip == Slip::Case
        && let Some(reference) = creating_reference(report.analysis, meant)
        && report.text_at(reference) == meant
    {
        let problem = report.cause_at(slip.check(), reference, message);
        problem.fix = Some(Fix::write_value(reference, name));
    } else {
        let problem = report.cause_at(slip.check(), unread.header(), message);
        if own_line(unread.layer, unread.section.header_line()).is_some() {
            let repair = Repair::RenameSection {
                layer: unread.layer.id,
                old: name.into(),
                new: meant.clone(),
            };
            problem.fix = Some(Fix::new(format!("Write [{meant}]"), repair));
        }
    }
    report.explain_name(meant);
    if is_registry(meant) {
        explain_listed_ids(report, unread.section);
    }
}

/// The line that made a blank object of this very spelling by naming it.
fn creating_reference(analysis: &Analysis, id: &str) -> Option<Loc> {
    let ai = analysis.ai();
    for handle in ai.readers(id) {
        let head = ai.head(handle);
        if !head.is_defined() && head.listed.first() != Some(&head.created) {
            return Some(head.created);
        }
    }
    for object in analysis.rules().readers(id) {
        if let Origin::Named(loc) = object.origin
            && object.read_in.is_empty()
        {
            return Some(loc);
        }
    }
    None
}

/// What a registry lists is missing because the registry is not read.
fn explain_listed_ids(report: &mut Report<'_>, registry: Section<'_>) {
    for entry in registry.entries() {
        report.explain_name(entry.value);
    }
}

/// Finds out why a section with a sound header is not read.
fn check_unread(report: &mut Report<'_>, unread: UnreadSection<'_>) {
    let analysis = report.analysis;
    if unread.is_in_file_of(Stack::Ai)
        && let Some(handle) = analysis.ai().readers(unread.name()).next()
    {
        report_unlisted(report, unread, handle);
    } else if unread.is_in_file_of(Stack::Rules)
        && let Some(object) = analysis.rules().readers(unread.name()).first()
    {
        report_skipped_by_type(report, unread, object);
    } else if let Some(reason) = why_in_wrong_file(analysis, unread) {
        report_wrong_file(report, unread, &reason);
    } else {
        check_unregistered(report, unread);
    }
}

/// For an AI object that another file lists.
fn report_unlisted(report: &mut Report<'_>, unread: UnreadSection<'_>, handle: Handle) {
    let ai = report.analysis.ai();
    let name = unread.name();
    let registry = handle.kind.registry();
    let message = format!(
        "{} does not list {name} in its own [{registry}], so this section is not read.",
        unread.layer.name
    );
    let problem = report.at(&UNLISTED_OVERRIDE, unread.header(), message);
    let label = format!("List it in [{registry}]");
    problem.fix = Some(Fix::register(label, unread.layer.id, registry, name));

    let in_force = ai.game.layer(ai.layer_for(handle)).and_then(|home| home.document.section(name));
    if in_force.is_some_and(|in_force| has_same_entries(unread.section, in_force)) {
        problem.lower_to(Severity::Hint);
        problem.caused_by(registry);
    }
    report.explain_name(name);
}

fn has_same_entries(a: Section<'_>, b: Section<'_>) -> bool {
    a.entries().count() == b.entries().count()
        && a.entries().all(|entry| b.value(entry.key) == Some(entry.value))
}

/// For a type that exists, but does not read this file's section.
fn report_skipped_by_type(report: &mut Report<'_>, unread: UnreadSection<'_>, object: &Object) {
    let engine = report.analysis.engine();
    let reason = Ignored::unread_section(object.kind);
    let is_too_early = reason == Ignored::TooEarly;
    let check = if is_too_early { &TOO_EARLY } else { &WRONG_FILE };
    let problem = report.at(check, unread.header(), unread.not_read_because(&reason));

    let is_repeated_later = unread.section.entries().all(|entry| {
        engine.key(object.kind, entry.key).is_none_or(|key| object.setting(key).is_some())
    });
    if is_too_early && is_repeated_later {
        problem.lower_to(Severity::Hint);
    }

    if is_too_early && let Some(registry) = object.kind.registry() {
        let label = "Register it in this file";
        problem.fix = Some(Fix::register(label, unread.layer.id, registry, unread.name()));
    }
    report.explain_name(unread.name());
}

/// For a section that another kind of file could supply.
fn why_in_wrong_file(analysis: &Analysis, unread: UnreadSection<'_>) -> Option<Ignored> {
    let name = unread.name();
    if analysis.role(Stack::Ai, name) == Role::AiList {
        if unread.is_in_file_of(Stack::Ai) {
            return Some(Ignored::MapOnly);
        }
        return Some(Ignored::WrongStack(Stack::Ai.spec().contents));
    }
    if !unread.is_in_file_of(Stack::Rules)
        && analysis.role(Stack::Rules, name) != Role::Unread
        && suggested_kind(analysis.engine(), unread.section).is_none()
    {
        return Some(Ignored::WrongStack(Stack::Rules.spec().contents));
    }
    if lists_theaters(name) {
        return Some(Ignored::TheatersAtStartup);
    }
    None
}

fn report_wrong_file(report: &mut Report<'_>, unread: UnreadSection<'_>, reason: &Ignored) {
    let problem = report.at(&WRONG_FILE, unread.header(), unread.not_read_because(reason));
    if *reason == Ignored::MapOnly {
        problem.lower_to(Severity::Hint);
    }
    if report.analysis.role(Stack::Ai, unread.name()) == Role::AiList {
        explain_listed_ids(report, unread.section);
    }
}

fn check_unregistered(report: &mut Report<'_>, unread: UnreadSection<'_>) {
    let analysis = report.analysis;
    let name = unread.name();
    let is_in_rules = unread.is_in_file_of(Stack::Rules);
    let ai_kind = suggested_kind(analysis.engine(), unread.section);

    let is_for_another_scenario = is_in_rules
        && analysis.role(Stack::Rules, name) != Role::Unread
        && unread.layer.id != Stack::Rules.spec().base_layer;
    let may_be_of_missing_rules = report.lacks_rules && is_in_rules && ai_kind.is_none();
    if is_for_another_scenario || may_be_of_missing_rules || is_of_cut_id(analysis, unread) {
        return;
    }

    let message =
        format!("Nothing registers or names {name}, so the game never reads this section.");
    let problem = report.at(&UNREGISTERED, unread.header(), message);
    if let Some(kind) = ai_kind
        && unread.is_in_file_of(Stack::Ai)
    {
        problem.fix = Some(Fix::register("Register it", unread.layer.id, kind.registry(), name));
    }

    let unit_keys = [keys::techno::STRENGTH.name(), keys::techno::COST.name()];
    let is_unit = is_in_rules && unit_keys.iter().any(|key| unread.section.get(key).is_some());
    // Anything else is only ever used through a name, so its section is a draft.
    if is_unit || ai_kind == Some(AiKind::Team) {
        report.explain_name(name);
    } else {
        problem.lower_to(Severity::Hint);
    }
}

/// Whether the section is registered, under an ID that the game cuts. Other checks tell of that.
fn is_of_cut_id(analysis: &Analysis, unread: UnreadSection<'_>) -> bool {
    let limits = &analysis.engine().limits;
    let name = unread.name();
    if name.len() > limits.safe_id_length {
        let document = &unread.layer.document;
        let mut listed = AiKind::with_sections().flat_map(|kind| document.entries(kind.registry()));
        if listed.any(|entry| entry.value == name) {
            return true;
        }
    }
    name.len() > limits.id_length
        && analysis.rules().named(value::cut(name, limits.id_length)).next().is_some()
}
