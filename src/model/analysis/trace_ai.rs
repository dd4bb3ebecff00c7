//! Verdicts for the lines of an AI section.

use strum::IntoEnumIterator;

use super::{Analysis, KeyTrace, Role};
use crate::engine::{AiKind, ENABLE_SECTION, TeamKey, TeamKeyType};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiObject, Handle, Team};
use crate::model::game::{LayerId, Loc};
use crate::model::rules::{Ignored, Source};

/// What one key of an object comes to.
struct InForce {
    /// `None` if no line sets it.
    loc: Option<Loc>,
    /// `None` for a slot that is empty or dropped.
    value: Option<String>,
}

fn text_at(ai: &Ai, loc: Option<Loc>) -> Option<String> {
    Some(ai.game.entry(loc?)?.value.to_owned())
}

fn team_key_in_force(ai: &Ai, team: &Team, key: TeamKey) -> InForce {
    let loc = team.loc_of(key);
    // `true` is shown as it is written, not as `yes`.
    if key.key_type() == TeamKeyType::Flag
        && let Some(text) = text_at(ai, loc)
        && value::is_plain_boolean(&text)
    {
        return InForce { loc, value: Some(text) };
    }
    InForce { loc, value: Some(ai.team_value(team, key).unwrap_or("<none>".into())) }
}

/// `key` is one that the object reads.
fn in_force(ai: &Ai, handle: Handle, key: &str) -> InForce {
    let slot = ai.engine().slot(handle.kind, key);
    match (ai.object(handle), key.parse::<TeamKey>(), slot) {
        (AiObject::Team(team), Ok(key), _) => team_key_in_force(ai, team, key),
        (AiObject::TaskForce(force), Ok(TeamKey::Group), _) => {
            InForce { loc: force.group_loc, value: Some(force.group.to_string()) }
        }
        (AiObject::TaskForce(force), _, Some(slot)) => {
            let member = force.slots.iter().find(|member| member.slot == slot);
            let loc = member.map(|member| member.loc);
            let is_loaded = member.is_some_and(|member| member.is_loaded());
            InForce { loc, value: if is_loaded { text_at(ai, loc) } else { None } }
        }
        (AiObject::Script(script), _, Some(slot)) => {
            let loc = script.lines.iter().find(|line| line.slot == slot).map(|line| line.loc);
            InForce { loc, value: text_at(ai, loc) }
        }
        _ => {
            let head = ai.head(handle);
            InForce { loc: head.name_loc, value: Some(head.name.to_string()) }
        }
    }
}

impl Analysis {
    /// The keys, other than slots, that this scenario reads from a section.
    pub(super) fn ai_keys(
        &self,
        section: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<&'static str> {
        let kinds: Vec<AiKind> = self.ai().readers(section).map(|handle| handle.kind).collect();
        let keys = TeamKey::iter().filter(|&key| kinds.iter().any(|kind| kind.has_key(key)));
        keys.map(TeamKey::name).filter(|name| is_wanted(name)).collect()
    }

    pub(super) fn judge_ai(&self, section: &str, role: Role, rows: &mut [KeyTrace]) {
        let ai = self.ai();
        for row in rows {
            if let Some(handle) = ai.reader_of(section, &row.key) {
                judge_key(ai, handle, row);
            } else if section == AiKind::AiTrigger.registry() {
                judge_trigger(ai, row);
            } else if role == Role::AiList {
                judge_list_entry(section, row);
            } else if ai.readers(section).next().is_some() {
                row.judge(|_| Some(Ignored::UnknownKey));
            } else {
                row.judge(|_| Some(Ignored::Unregistered));
            }
        }
    }
}

fn judge_key(ai: &Ai, handle: Handle, row: &mut KeyTrace) {
    let head = ai.head(handle);
    let team_key = row.key.parse::<TeamKey>().ok();
    let InForce { loc, value } = in_force(ai, handle, &row.key);
    row.value = value;
    row.source = loc.map(Source::Line);
    if handle.kind == AiKind::Team {
        row.team_key = team_key;
    }
    // The last section replaces the whole list, so it empties the slots that it leaves out.
    if loc.is_none()
        && ai.engine().slot(handle.kind, &row.key).is_some()
        && let Some(&header) = head.read.last()
    {
        row.omissions.push(header);
        row.source = Some(Source::Omission(header));
    }
    row.judge(|loc| {
        if !head.is_read_in(loc.layer) {
            return Some(Ignored::NotListedHere(handle.kind.registry()));
        }
        let key = team_key?;
        let is_number = key.key_type() != TeamKeyType::Other;
        if is_number && key.read_number(ai.game.entry(loc)?.value).is_none() {
            return Some(Ignored::Unreadable);
        }
        None
    });
}

fn judge_trigger(ai: &Ai, row: &mut KeyTrace) {
    let read: &[Loc] = ai.triggers.get(&row.key).map_or(&[], |trigger| &trigger.head.read);
    let last = read.last().copied();
    row.source = last.map(Source::Line);
    row.value = text_at(ai, last);
    row.judge(|loc| if read.contains(&loc) { None } else { Some(Ignored::AiTriggerKey) });
}

fn judge_list_entry(section: &str, row: &mut KeyTrace) {
    row.judge(|loc| {
        let is_misplaced = section == ENABLE_SECTION && loc.layer.pass() != LayerId::Map;
        if is_misplaced { Some(Ignored::MapOnly) } else { None }
    });
    row.take_last_line();
}
