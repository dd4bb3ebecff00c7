//! References in teams, task forces, scripts and AI triggers.

use super::rules::is_list;
use super::{Counting, Form, Reader, Site};
use crate::engine::{
    AiKind, AiTriggerField, Among, Argument, ENABLE_SECTION, Kind, TeamKey,
    start_position_of_number,
};
use crate::format::ini::{CaselessMap, Entry, LineNumber, Section, trim, value};
use crate::model::scripting;

/// How a key or a field is looked up.
struct Lookup {
    among: Among,
    form: Form,
}

const COUNTRY: Lookup = Lookup { among: Among::types(Kind::Country), form: Form::IdOrName };

fn lookup_of(field: AiTriggerField) -> Option<Lookup> {
    match field {
        AiTriggerField::FirstTeam | AiTriggerField::SecondTeam => {
            Some(Lookup { among: Among::ai(AiKind::Team), form: Form::IdOrName })
        }
        AiTriggerField::Owner => Some(COUNTRY),
        AiTriggerField::Object => Some(Lookup { among: Among::Technos, form: Form::Id }),
        AiTriggerField::Side => Some(Lookup {
            among: Among::types(Kind::Side),
            form: Form::Position(Counting::FromOne),
        }),
        _ => None,
    }
}

/// The digits that the engine reads, without whatever follows them.
fn leading_number(text: &str) -> Option<&str> {
    let (_, rest) = value::split_decimal(text)?;
    Some(trim(&text[..text.len() - rest.len()]))
}

impl Reader<'_> {
    pub(super) fn read_ai_section(&mut self, section: Section<'_>) {
        let name = section.name();
        let triggers = Among::ai(AiKind::AiTrigger);
        if name == ENABLE_SECTION {
            for entry in section.entries() {
                self.add(entry.line, entry.key, Site::Switch, triggers, Form::Id);
            }
        } else if name == AiKind::AiTrigger.registry() {
            for entry in section.entries() {
                self.add(entry.line, entry.key, Site::Listing, triggers, Form::Id);
                self.read_trigger_line(entry);
            }
        } else if let Some(kind) = AiKind::of_id_list(name) {
            for entry in section.entries() {
                self.add(entry.line, entry.value, Site::Listing, Among::ai(kind), Form::Id);
            }
        } else if !is_list(name) {
            self.read_team_links(section);
        }
    }

    fn read_team_links(&mut self, section: Section<'_>) {
        for key in TeamKey::LINKS {
            if let Some(entry) = section.get(key.name())
                && let Some(kind) = key.linked_kind()
            {
                self.add(entry.line, entry.value, Site::TeamKey, Among::ai(kind), Form::Id);
            }
        }
        if let Some(entry) = section.get(TeamKey::House.name()) {
            self.add(entry.line, entry.value, Site::TeamKey, COUNTRY.among, COUNTRY.form);
        }
    }

    fn read_trigger_line(&mut self, entry: Entry<'_>) {
        for (position, text) in value::items(entry.value).enumerate() {
            let Some(field) = AiTriggerField::from_repr(position) else { break };
            let Some(Lookup { among, form }) = lookup_of(field) else { continue };
            let text = trim(text);
            if !text.eq_ignore_ascii_case("<all>") {
                self.add(entry.line, text, Site::AiTrigger, among, form);
            }
        }
    }

    /// Only the registry tells a script's lines from a task force's members.
    pub(super) fn read_slots(&mut self) {
        let document = self.document;
        let engine = self.engine;
        for kind in [AiKind::TaskForce, AiKind::Script] {
            let listed = document.entries(kind.registry());
            let ids: CaselessMap<()> =
                listed.map(|entry| (engine.listed_id(kind, entry.value), ())).collect();
            for section in document.sections().filter(|section| ids.contains(section.name())) {
                for entry in
                    section.entries().filter(|entry| engine.slot(kind, entry.key).is_some())
                {
                    if kind == AiKind::Script {
                        self.read_script_line(entry);
                    } else if let Some(member) = scripting::member(entry.value) {
                        self.add(entry.line, member.unit, Site::Member, Among::Units, Form::Id);
                    }
                }
            }
        }
    }

    fn read_script_line(&mut self, entry: Entry<'_>) {
        let Some((number, rest)) = value::split_decimal(entry.value) else { return };
        let Some(mission) = self.engine.mission(number) else { return };
        let Some(argument) = rest.strip_prefix(',') else { return };
        let (among, counting) = match mission.argument {
            Argument::TeamIndex => (Among::ai(AiKind::Team), Counting::FromZero),
            Argument::ScriptIndex => (Among::ai(AiKind::Script), Counting::FromZero),
            Argument::House => (Among::types(Kind::Country), Counting::FromZero),
            Argument::Building => (Among::types(Kind::Building), Counting::WithSelector),
            Argument::Anim => (Among::types(Kind::Animation), Counting::WithSelector),
            other => match other.media() {
                Some(kind) => (Among::media(kind), Counting::FromZero),
                None => return,
            },
        };
        self.add_position(entry.line, argument, Site::ScriptLine, among, counting);
    }

    /// Negative numbers and start positions are in no list.
    pub(super) fn add_position(
        &mut self,
        line: LineNumber,
        text: &str,
        site: Site,
        among: Among,
        counting: Counting,
    ) {
        let Some(digits) = leading_number(text) else { return };
        let number = value::decimal(digits);
        let is_player =
            among == Among::types(Kind::Country) && start_position_of_number(number).is_some();
        if number >= 0 && !is_player {
            self.add(line, digits, site, among, Form::Position(counting));
        }
    }
}
