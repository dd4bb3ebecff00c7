//! Verdicts for the lines of an AI section.

use super::{Analysis, KeyTrace, Role};
use crate::engine::{TeamKey, TeamKeyType};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiKind, ENABLE_SECTION, Handle, Script, TaskForce, Team};
use crate::model::game::{LayerId, Loc};
use crate::model::rules::{Ignored, Source};

/// The line in force for a key, and the value that it gives.
fn value_of(ai: &Ai, handle: Handle, key: &str) -> (Option<Loc>, Option<String>) {
    let head = ai.head(handle);
    let text = |loc: Option<Loc>| Some(ai.game.entry(loc?)?.value.to_owned());
    if let (Some(team), Ok(key)) = (handle.typed::<Team>(), key.parse::<TeamKey>()) {
        let loc = ai[team].loc_of(key);
        let plain_flag = text(loc)
            .filter(|text| key.key_type() == TeamKeyType::Flag && value::is_plain_boolean(text));
        return (loc, plain_flag.or(ai.team_value(&ai[team], key)).or(Some("<none>".into())));
    }
    let slot = handle.kind.slot(key);
    match (
        handle.typed::<TaskForce>().map(|id| &ai[id]),
        handle.typed::<Script>().map(|id| &ai[id]),
    ) {
        (Some(force), _) if key == "Group" => (force.group_loc, Some(force.group.to_string())),
        (Some(force), _) if slot.is_some() => {
            let member = force.slots.iter().find(|member| Some(member.slot) == slot);
            (
                member.map(|member| member.loc),
                text(member.filter(|member| member.is_loaded()).map(|member| member.loc)),
            )
        }
        (_, Some(script)) if slot.is_some() => {
            let loc = script.lines.iter().find(|line| Some(line.slot) == slot).map(|line| line.loc);
            (loc, text(loc))
        }
        _ => (head.name_loc, Some(head.name.to_string())),
    }
}

impl Analysis {
    pub(super) fn ai_keys(&self, section: &str) -> Vec<&'static str> {
        let kinds: Vec<_> = self.ai().readers(section).map(|handle| handle.kind).collect();
        AiKind::Team
            .named_keys()
            .into_iter()
            .filter(|key| kinds.iter().any(|kind| kind.reads(key)))
            .collect()
    }

    pub(super) fn judge_ai(&self, section: &str, role: Role, rows: &mut [KeyTrace]) {
        let ai = self.ai();
        for row in rows {
            let key = row.key.clone();
            match ai.readers(section).find(|handle| handle.kind.reads(&key)) {
                Some(handle) => judge_key(ai, handle, row),
                None if section == AiKind::Trigger.registry() => judge_trigger(ai, row),
                None if role == Role::AiList => {
                    row.judge(|loc| {
                        (section == ENABLE_SECTION && loc.layer != LayerId::Map)
                            .then_some(Ignored::MapOnly)
                    });
                    row.take_last_line();
                }
                None if ai.readers(section).next().is_some() => {
                    row.judge(|_| Some(Ignored::UnknownKey))
                }
                None => row.judge(|_| Some(Ignored::Unregistered)),
            }
        }
    }
}

fn judge_key(ai: &Ai, handle: Handle, row: &mut KeyTrace) {
    let (head, key) = (ai.head(handle), row.key.clone());
    let (loc, value) = value_of(ai, handle, &key);
    row.value = value;
    row.team_key = key.parse().ok().filter(|_| handle.kind == AiKind::Team);
    row.source = loc.map(Source::Line);
    if loc.is_none() && handle.kind.slot(&key).is_some() {
        row.omissions.extend(head.read.last());
        row.source = head.read.last().copied().map(Source::Omission);
    }
    let number_key = key.parse::<TeamKey>().ok().filter(|key| key.key_type() != TeamKeyType::Other);
    row.judge(|loc| {
        let is_unreadable = number_key
            .zip(ai.game.entry(loc))
            .is_some_and(|(key, entry)| key.read_number(entry.value).is_none());
        match head.is_read_in(loc.layer) {
            true => is_unreadable.then_some(Ignored::Unreadable),
            false => Some(Ignored::NotListedHere(handle.kind.registry())),
        }
    });
}

fn judge_trigger(ai: &Ai, row: &mut KeyTrace) {
    let read = ai.triggers.get(&row.key).map_or(&[][..], |trigger| &trigger.head.read);
    row.source = read.last().copied().map(Source::Line);
    row.value = read.last().and_then(|&loc| ai.game.entry(loc)).map(|entry| entry.value.into());
    row.judge(|loc| (!read.contains(&loc)).then_some(Ignored::TriggerKey));
}
