//! Sections that the game does not read, and why.

use strum::IntoEnumIterator;

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, ENABLE_SECTION, Kind, is_map_data, is_registry, likely_meant};
use crate::format::ini::{Block, CaselessMap, DIGEST, Section, value};
use crate::model::ai::{Handle, suggested_kind};
use crate::model::analysis::{Analysis, Role, Stack};
use crate::model::game::{BASE_SECTION, INI_SYSTEM, Layer, LayerId, LayerSet};
use crate::model::rules::{Ignored, Object, Origin};

checks! {
    SECTION_CASE = Warning "section-case", "A section in another letter case",
        "IDs match in any case, but a section is only found under the spelling that was seen first, whether in a registry or in a reference.";
    SECTION_SPACES = Warning "space-in-header", "Spaces inside a header's brackets",
        "Section names are not trimmed, so [ General ] is not [General].";
    SECTION_TYPO = Warning "section-typo", "A section name that looks mistyped",
        "Nothing reads this section, while a section of nearly the same name is missing.";
    UNLISTED_OVERRIDE = Warning "section-not-listed", "A section that its own file does not list",
        "Teams, task forces and scripts are read only from a file whose own registry lists them.";
    UNREGISTERED = Warning "unregistered-section", "A section that is never registered",
        "No registry lists it and no key names it, so the game never reads it. A draft that nothing needs is only a hint.";
    TOO_EARLY = Warning "section-too-early", "A section that comes before its type exists",
        "A file's section is read only if the type was registered or named by then. Later files do not go back for it.";
    WRONG_FILE = Warning "section-in-wrong-file", "A section that this file cannot supply",
        "Rules files hold no AI data and AI files no rules. Theaters and [Maximums] are read at startup only, a Tiberium only along with its slot, an animation only from the art file, and an enable list only from a map.";
}

struct Context<'a> {
    /// Names that the game looks for and that a misspelled header could have meant.
    wanted: Vec<&'a str>,
    templates: CaselessMap<()>,
}

pub(super) fn run(report: &mut Report<'_>) {
    let analysis = report.analysis;
    let layers = report.rules_and_ai_layers();
    let (rules, ai) = (analysis.rules(), analysis.ai());
    let blank = rules.objects().filter(|object| {
        object.origin == Origin::BuiltIn
            || object.read_in.is_empty() && object.kind != Kind::Animation
    });
    let empty = AiKind::with_sections()
        .flat_map(|kind| ai.handles(kind))
        .map(|handle| ai.head(handle))
        .filter(|head| !head.is_defined());
    let lists = Kind::iter()
        .filter_map(Kind::registry)
        .chain(AiKind::editable().map(AiKind::registry))
        .chain([ENABLE_SECTION]);
    let assembled = layers
        .clone()
        .filter(|layer| layer.is_assembled())
        .flat_map(|layer| layer.document.sections());
    let parents =
        layers.clone().flat_map(|layer| layer.document.blocks()).filter_map(Block::parent);
    let context = Context {
        wanted: blank
            .map(|object| &*object.id)
            .chain(empty.map(|head| &*head.id))
            .chain(lists.map(|list| -> &str { list }))
            .collect(),
        templates: assembled
            .filter_map(|section| section.value(BASE_SECTION))
            .chain(parents)
            .map(|name| (name, ()))
            .collect(),
    };
    let mut unread = Vec::new();
    for layer in layers {
        for section in layer
            .document
            .sections()
            .filter(|section| section.exists() && !is_read(analysis, layer, section.name()))
        {
            unread.extend(
                (!check_spelling(report, &context, layer, section)).then_some((layer, section)),
            );
        }
    }
    for (layer, section) in unread {
        if !report.is_explained(section.name()) && !context.templates.contains(section.name()) {
            check_unread(report, layer, section);
        }
    }
}

fn is_read(analysis: &Analysis, layer: &Layer, name: &str) -> bool {
    let id = layer.id;
    let as_rules = || {
        let is_list = || {
            analysis.role(Stack::Rules, name) == Role::List
                && (name != "Theaters" || matches!(id, LayerId::Rules | LayerId::Firestorm))
        };
        analysis
            .rules()
            .named(name)
            .any(|object| &*object.id == name && object.read_in.contains(id))
            || is_list()
    };
    let as_ai = || {
        let is_list =
            || AiKind::of_registry(name).is_some() || name == ENABLE_SECTION && id == LayerId::Map;
        analysis.ai().readers(name).any(|handle| analysis.ai().head(handle).is_read_in(id))
            || is_list()
    };
    LayerSet::RULES.contains(id) && as_rules()
        || LayerSet::AI.contains(id) && as_ai()
        || id.is_map() && is_map_data(name)
        || [DIGEST, INI_SYSTEM].contains(&name)
        || name.starts_with('$')
}

/// Whether the header is another spelling of a name that the game looks for.
fn check_spelling(
    report: &mut Report<'_>,
    context: &Context<'_>,
    layer: &Layer,
    section: Section<'_>,
) -> bool {
    let engine = report.analysis.engine();
    let (analysis, name) = (report.analysis, section.name());
    let stacks =
        [Stack::Rules, Stack::Ai].into_iter().filter(|stack| stack.layers().contains(layer.id));
    let known = stacks.clone().find_map(|stack| analysis.section_spelling(stack, name.trim()));
    if known.as_deref() == Some(name) || context.templates.contains(name) {
        return false;
    }
    let near = || {
        likely_meant(
            name,
            context
                .wanted
                .iter()
                .copied()
                .filter(|wanted| layer.document.section(wanted).is_none()),
        )
    };
    let differs_in_digits =
        |meant: &&str| meant.replace(char::is_numeric, "") == name.replace(char::is_numeric, "");
    let (check, meant, cause) = match known.as_deref() {
        Some(meant) if name.trim() != name => (&SECTION_SPACES, meant, "Spaces count in a header"),
        Some(meant) => (&SECTION_CASE, meant, "Section names are case-sensitive"),
        None => {
            match near().filter(|meant| {
                !differs_in_digits(meant) && name.len() <= engine.limits.safe_id_length
            }) {
                Some(meant) => (&SECTION_TYPO, meant, "This looks like a typo"),
                None => return false,
            }
        }
    };
    let message = format!(
        "{cause}: the game looks for [{meant}], so [{name}] in {} is never read.",
        layer.name
    );
    // Where a reference fixed the spelling before the registry could, that line is the cause.
    let by_team = || {
        let heads = analysis.ai().readers(meant).map(|handle| analysis.ai().head(handle));
        heads
            .filter(|head| !head.is_defined() && head.listed.first() != Some(&head.created))
            .map(|head| head.created)
            .next()
    };
    let by_rule = || {
        analysis.rules().readers(meant).into_iter().find_map(|object| {
            if let (Origin::Named(loc), true) = (object.origin, object.read_in.is_empty()) {
                Some(loc)
            } else {
                None
            }
        })
    };
    if let Some(loc) = by_team()
        .or_else(by_rule)
        .filter(|&loc| report.text_at(loc) == meant && std::ptr::eq(check, &SECTION_CASE))
    {
        report
            .cause(check, loc, message)
            .fix(format!("Write {name}"), [Repair::Rewrite(loc, None, name.into())])
    } else {
        let repair = report
            .own_line(layer.loc(section.header_line()))
            .map(|_| Repair::RenameSection(layer.id, name.into(), meant.into()));
        report
            .cause(check, layer.loc(section.header_line()), message)
            .fix(format!("Write [{meant}]"), repair)
    };
    report.explain(meant);
    if is_registry(meant) {
        for entry in section.entries() {
            report.explain(entry.value);
        }
    }
    true
}

fn check_unread(report: &mut Report<'_>, layer: &Layer, section: Section<'_>) {
    let (analysis, name) = (report.analysis, section.name());
    if let Some(handle) =
        analysis.ai().readers(name).next().filter(|_| LayerSet::AI.contains(layer.id))
    {
        report_unlisted(report, layer, section, handle);
    } else if let Some(object) =
        analysis.rules().readers(name).first().filter(|_| LayerSet::RULES.contains(layer.id))
    {
        report_skipped(report, layer, section, object);
    } else if let Some(reason) = why_misplaced(analysis, layer, section) {
        let message = format!("[{name}] in {} is not read: {reason}.", layer.name);
        report
            .at(&WRONG_FILE, layer.loc(section.header_line()), message)
            .lower(Severity::Hint, reason == Ignored::MapOnly);
        if analysis.role(Stack::Ai, name) == Role::AiList {
            for entry in section.entries() {
                report.explain(entry.value);
            }
        }
    } else {
        check_unregistered(report, layer, section);
    }
}

/// For an AI object that another file lists.
fn report_unlisted(report: &mut Report<'_>, layer: &Layer, section: Section<'_>, handle: Handle) {
    let (ai, name, registry) = (report.analysis.ai(), section.name(), handle.kind.registry());
    let in_force = ai.game.layer(ai.layer_for(handle)).and_then(|home| home.document.section(name));
    let is_repeat = in_force.is_some_and(|other| {
        section.entries().count() == other.entries().count()
            && section.entries().all(|entry| other.value(entry.key) == Some(entry.value))
    });
    let message = format!(
        "{} does not list {name} in its own [{registry}], so this section is not read.",
        layer.name
    );
    let problem = report.at(&UNLISTED_OVERRIDE, layer.loc(section.header_line()), message);
    problem.fix(
        format!("List it in [{registry}]"),
        [Repair::Register(layer.id, registry, name.into())],
    );
    if is_repeat {
        problem.lower(Severity::Hint, true).caused_by(registry);
    }
    report.explain(name);
}

/// For a type that exists, but does not read this file's section.
fn report_skipped(report: &mut Report<'_>, layer: &Layer, section: Section<'_>, object: &Object) {
    let engine = report.analysis.engine();
    let (name, reason) = (section.name(), Ignored::unread_section(object.kind));
    let is_too_early = reason == Ignored::TooEarly;
    let is_repeated_later = section.entries().all(|entry| {
        engine.key(object.kind, entry.key).is_none_or(|key| object.setting(key).is_some())
    });
    let repair = match object.kind.registry() {
        Some(registry) if object.kind == Kind::Tiberium => {
            Some(Repair::Set(layer.id, registry.into(), object.position.to_string(), name.into()))
        }
        Some(registry) if is_too_early => Some(Repair::Register(layer.id, registry, name.into())),
        _ => None,
    };
    let check = if is_too_early { &TOO_EARLY } else { &WRONG_FILE };
    let message = format!("[{name}] in {} is not read: {reason}.", layer.name);
    let problem = report.at(check, layer.loc(section.header_line()), message);
    problem
        .lower(Severity::Hint, is_too_early && is_repeated_later)
        .fix("Register it in this file", repair);
    report.explain(name);
}

/// For a section that another kind of file could supply.
fn why_misplaced(analysis: &Analysis, layer: &Layer, section: Section<'_>) -> Option<Ignored> {
    let engine = analysis.engine();
    let name = section.name();
    let is_rules = || {
        analysis.role(Stack::Rules, name) != Role::Unread
            && suggested_kind(engine, section).is_none()
    };
    if analysis.role(Stack::Ai, name) == Role::AiList {
        Some(if LayerSet::AI.contains(layer.id) {
            Ignored::MapOnly
        } else {
            Ignored::WrongStack("AI data")
        })
    } else if !LayerSet::RULES.contains(layer.id) && is_rules() {
        Some(Ignored::WrongStack("rules"))
    } else {
        (name == "Theaters").then_some(Ignored::TheatersAtStartup)
    }
}

fn check_unregistered(report: &mut Report<'_>, layer: &Layer, section: Section<'_>) {
    let engine = report.analysis.engine();
    let (analysis, name) = (report.analysis, section.name());
    let header = layer.loc(section.header_line());
    let [holds_rules, holds_ai] = [LayerSet::RULES, LayerSet::AI].map(|set| set.contains(layer.id));
    let is_for_another_scenario = holds_rules
        && analysis.role(Stack::Rules, name) != Role::Unread
        && layer.id != LayerId::Rules;
    let ai_kind = suggested_kind(engine, section);
    if is_for_another_scenario || report.lacks_rules && holds_rules && ai_kind.is_none() {
        return;
    }
    let is_overlong = name.len() > engine.limits.safe_id_length
        && AiKind::with_sections()
            .any(|kind| layer.document.entries(kind.registry()).any(|entry| entry.value == name));
    if is_overlong
        || name.len() > engine.limits.id_length
            && analysis.rules().named(value::cut(name, engine.limits.id_length)).next().is_some()
    {
        return;
    }
    let is_unit = holds_rules && ["Strength", "Cost"].iter().any(|key| section.get(key).is_some());
    let repair = ai_kind
        .filter(|_| holds_ai)
        .map(|kind| Repair::Register(layer.id, kind.registry(), name.into()));
    let problem = report.at(
        &UNREGISTERED,
        header,
        format!("Nothing registers or names {name}, so the game never reads this section."),
    );
    problem
        .lower(Severity::Hint, !is_unit && ai_kind != Some(AiKind::Team))
        .fix("Register it", repair);
    if is_unit || ai_kind == Some(AiKind::Team) {
        report.explain(name);
    }
}
