//! Verdicts for the lines of a rules section.

use super::{Analysis, KeyTrace, Role};
use crate::engine::{COLORS, Key, Kind, Lifetime, SIDES, keys};
use crate::model::rules::{Ignored, Object, Rules, Source};

fn kinds_reading(rules: &Rules, section: &str) -> Vec<Kind> {
    rules.readers(section).iter().map(|object| object.kind).collect()
}

impl Analysis {
    /// The keys that this scenario, or else some other, reads from a section.
    pub(super) fn rules_keys(
        &self,
        section: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<&'static str> {
        let mut kinds = kinds_reading(self.rules(), section);
        if kinds.is_empty() {
            kinds = kinds_reading(&self.replays().of_all_layers(), section);
        }
        let mut keys = Vec::new();
        for kind in kinds {
            let names = self.engine().keys_of(kind).map(|key| key.name);
            keys.extend(names.filter(|name| is_wanted(name)));
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub(super) fn judge_rules(&self, section: &str, role: Role, rows: &mut [KeyTrace]) {
        let rules = self.rules();
        for row in rows {
            if let Some((object, key)) = rules.reader_of(section, &row.key) {
                self.judge_key(object, key, row);
                continue;
            }
            match role {
                Role::Rules(Kind::Animation) => row.judge(|_| Some(Ignored::ArtOnly)),
                Role::Rules(_) if !rules.readers(section).is_empty() => {
                    let is_for_art = self.art_section_of(section, &row.key).is_some();
                    row.judge(|_| {
                        Some(if is_for_art { Ignored::ArtKey } else { Ignored::UnknownKey })
                    });
                }
                Role::Rules(kind) => {
                    row.schema = self.engine().key(kind, &row.key);
                    row.judge(|_| Some(Ignored::Unregistered));
                }
                Role::List | Role::MapData if section == SIDES => self.judge_side_list(row),
                Role::List | Role::MapData => self.judge_list_entry(section, row),
                Role::Ai(_)
                | Role::AiList
                | Role::Art(_)
                | Role::Sequence
                | Role::Media(_)
                | Role::Unread => {
                    row.judge(|_| Some(Ignored::Unregistered));
                }
            }
        }
    }

    fn judge_key(&self, object: &Object, key: &'static Key, row: &mut KeyTrace) {
        let rules = self.rules();
        row.schema = Some(key);
        row.value = rules.spelled(object, key);
        row.source = object.setting(key).map(|setting| setting.source);
        if object.kind == Kind::Weapon
            && key.is(keys::weapon::SPEED)
            && let Some(speed) = rules.ballistic_speed(object)
            && let Some(projectile_line) = object.loc_of(keys::weapon::PROJECTILE)
        {
            row.value = Some(speed.to_string());
            row.source = Some(Source::Forced(projectile_line));
        }
        // Finding the leaks takes a load of its own, which most sections can do without.
        let lifetime = self.engine().lifetime(object.kind);
        if lifetime != Lifetime::Rebuilt {
            row.between_games = self.leaks().between_games(lifetime, &object.id, key.name);
        }
        for setting in object.log() {
            if setting.key == key
                && let Source::Omission(header) = setting.source
            {
                row.omissions.push(header);
            }
        }
        row.judge(|loc| {
            if object.read_in.contains(loc.layer) {
                rules.why_ignored(loc).cloned()
            } else {
                Some(Ignored::unread_section(object.kind))
            }
        });
    }

    fn judge_side_list(&self, row: &mut KeyTrace) {
        let rules = self.rules();
        let list = rules.find(Kind::Side, &row.key).and_then(|side| rules.side_list(side.handle));
        row.value = list.map(|list| rules.spelled_side_list(list));
        row.source = list.map(|list| Source::Line(list.loc));
        let lifetime = self.engine().lifetime(Kind::Side);
        row.between_games = self.leaks().between_games(lifetime, SIDES, &row.key);
        row.judge(|_| None);
    }

    fn judge_list_entry(&self, section: &str, row: &mut KeyTrace) {
        let rules = self.rules();
        let first_color = rules.color(&row.key);
        let lists_theaters = Kind::Theater.registry() == Some(section);
        row.judge(|loc| {
            if section == COLORS {
                if first_color == Some(loc) { None } else { Some(Ignored::ColorDefined) }
            } else if lists_theaters && !loc.layer.spec().defines_theaters {
                Some(Ignored::TheatersAtStartup)
            } else {
                rules.why_ignored(loc).cloned()
            }
        });
        row.take_last_line();
    }
}
