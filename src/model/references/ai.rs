//! References in teams, task forces, scripts and AI triggers.

use super::rules::is_list;
use super::{Counting, Form, Reader, Site};
use crate::engine::{
    AiKind, Among, Argument, ENABLE_SECTION, Kind, Mission, TeamKey, TriggerField,
    is_start_position,
};
use crate::format::ini::{CaselessMap, Entry, LineNumber, Section, trim, value};
use crate::model::scripting;

const TEAM_LINKS: [(TeamKey, Among, Form); 4] = [
    (TeamKey::TaskForce, Among::ai(AiKind::TaskForce), Form::Id),
    (TeamKey::Script, Among::ai(AiKind::Script), Form::Id),
    (TeamKey::Tag, Among::ai(AiKind::Tag), Form::Id),
    (TeamKey::House, Among::types(Kind::Country), Form::IdOrName),
];

/// What a field of an AI trigger names.
fn link_in(field: TriggerField) -> Option<(Among, Form)> {
    Some(match field {
        TriggerField::FirstTeam | TriggerField::SecondTeam => {
            (Among::ai(AiKind::Team), Form::IdOrName)
        }
        TriggerField::Owner => (Among::types(Kind::Country), Form::IdOrName),
        TriggerField::Object => (Among::Technos, Form::Id),
        TriggerField::Side => (Among::types(Kind::Side), Form::Position(Counting::FromOne)),
        _ => return None,
    })
}

/// The digits that the engine reads, without whatever follows them.
fn leading_number(text: &str) -> Option<&str> {
    let (_, rest) = value::split_decimal(text)?;
    Some(trim(&text[..text.len() - rest.len()]))
}

impl Reader<'_> {
    pub(super) fn read_ai_section(&mut self, section: Section<'_>) {
        let name = section.name();
        let triggers = Among::ai(AiKind::Trigger);
        if name == ENABLE_SECTION {
            for entry in section.entries() {
                self.add(entry.line, entry.key, Site::Switch, triggers, Form::Id);
            }
        } else if name == AiKind::Trigger.registry() {
            for entry in section.entries() {
                self.add(entry.line, entry.key, Site::Listing, triggers, Form::Id);
                self.read_trigger_line(entry);
            }
        } else if let Some(kind) = AiKind::of_id_list(name) {
            for entry in section.entries() {
                self.add(entry.line, entry.value, Site::Listing, Among::ai(kind), Form::Id);
            }
        } else if !is_list(name) {
            for (key, among, form) in TEAM_LINKS {
                if let Some(entry) = section.get(key.name()) {
                    self.add(entry.line, entry.value, Site::TeamKey, among, form);
                }
            }
        }
    }

    fn read_trigger_line(&mut self, entry: Entry<'_>) {
        for (position, text) in value::items(entry.value).enumerate() {
            let Some(field) = TriggerField::from_repr(position) else { break };
            let Some((among, form)) = link_in(field) else { continue };
            let text = trim(text);
            if !text.eq_ignore_ascii_case("<all>") {
                self.add(entry.line, text, Site::AiTrigger, among, form);
            }
        }
    }

    /// Only the registry tells a script's lines from a task force's members.
    pub(super) fn read_slots(&mut self) {
        let document = self.document;
        for kind in [AiKind::TaskForce, AiKind::Script] {
            let listed = document.entries(kind.registry());
            let ids: CaselessMap<()> =
                listed.map(|entry| (kind.listed_id(entry.value), ())).collect();
            for section in document.sections().filter(|section| ids.contains(section.name())) {
                for entry in section.entries().filter(|entry| kind.slot(entry.key).is_some()) {
                    if kind == AiKind::Script {
                        self.read_script_line(entry);
                    } else if let Some((_, unit)) = scripting::member(entry.value) {
                        self.add(entry.line, unit, Site::Member, Among::Units, Form::Id);
                    }
                }
            }
        }
    }

    fn read_script_line(&mut self, entry: Entry<'_>) {
        let Some((number, rest)) = value::split_decimal(entry.value) else { return };
        let Some(mission) = Mission::get(number) else { return };
        let Some(argument) = rest.strip_prefix(',') else { return };
        let (among, counting) = match mission.argument {
            Argument::TeamIndex => (Among::ai(AiKind::Team), Counting::FromZero),
            Argument::ScriptIndex => (Among::ai(AiKind::Script), Counting::FromZero),
            Argument::House => (Among::types(Kind::Country), Counting::FromZero),
            Argument::Building => (Among::types(Kind::Building), Counting::WithSelector),
            _ => return,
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
        let is_player = among == Among::types(Kind::Country) && is_start_position(number);
        if number >= 0 && !is_player {
            self.add(line, digits, site, among, Form::Position(counting));
        }
    }
}
