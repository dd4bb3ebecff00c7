//! Verdicts for the lines of a rules section.

use super::{Analysis, KeyTrace, Role};
use crate::engine::{Key, Kind, Lifetime};
use crate::model::game::{LayerId, Loc};
use crate::model::rules::{COLORS, Ignored, Object, Rules, SIDES, Source};

impl Analysis {
    /// The keys that some scenario reads from a section.
    pub(super) fn rules_keys(&self, section: &str) -> Vec<&'static str> {
        let kinds = |rules: &Rules| {
            rules.readers(section).iter().map(|object| object.kind).collect::<Vec<_>>()
        };
        let kinds = Some(kinds(self.rules()))
            .filter(|kinds| !kinds.is_empty())
            .unwrap_or_else(|| kinds(&self.replays().widest()));
        let mut keys: Vec<_> = kinds.into_iter().flat_map(Key::of).map(|key| key.name).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub(super) fn judge_rules(&self, section: &str, role: Role, rows: &mut [KeyTrace]) {
        let rules = self.rules();
        for row in rows {
            match (role, rules.reader_of(section, &row.key)) {
                (_, Some((object, key))) => self.judge_key(object, key, row),
                (Role::Rules(Kind::Animation), _) => row.judge(|_| Some(Ignored::ArtOnly)),
                (Role::Rules(_), _) if !rules.readers(section).is_empty() => {
                    row.judge(|_| Some(Ignored::UnknownKey))
                }
                (Role::Rules(kind), _) => {
                    row.schema = Key::find(kind, &row.key);
                    row.judge(|_| Some(Ignored::Unregistered));
                }
                (Role::List | Role::MapData, _) => self.judge_list_entry(section, row),
                _ => row.judge(|_| Some(Ignored::Unregistered)),
            }
        }
    }

    fn judge_key(&self, object: &Object, key: &'static Key, row: &mut KeyTrace) {
        let rules = self.rules();
        row.schema = Some(key);
        row.value = rules.spelled(object, key);
        row.source = object.setting(key).map(|setting| setting.source);
        if object.kind.lifetime() != Lifetime::Rebuilt {
            row.between_games =
                self.leaks().between_games(object.kind.lifetime(), &object.id, key.name);
        }
        let sources =
            object.log().iter().filter(|setting| setting.key == key).map(|setting| setting.source);
        row.omissions = sources
            .filter(|source| matches!(source, Source::Omission(_)))
            .map(Source::loc)
            .collect();
        row.judge(|loc| match object.read_in.contains(loc.layer) {
            true => rules.refusal(loc).cloned(),
            false => Some(Ignored::unread_section(object.kind)),
        });
    }

    fn judge_list_entry(&self, section: &str, row: &mut KeyTrace) {
        let rules = self.rules();
        let key = row.key.clone();
        if section == SIDES {
            let list = rules.find(Kind::Side, &key).and_then(|side| rules.side_list(side.handle));
            row.value = list.map(|list| rules.spelled_side_list(list));
            row.source = list.map(|list| Source::Line(list.loc));
            row.between_games = self.leaks().between_games(Kind::Side.lifetime(), SIDES, &key);
            return row.judge(|_| None);
        }
        row.judge(|loc: Loc| match section {
            COLORS => (rules.color(&key) != Some(loc)).then_some(Ignored::ColorDefined),
            "Theaters" if !matches!(loc.layer, LayerId::Rules | LayerId::Firestorm) => {
                Some(Ignored::TheatersAtStartup)
            }
            _ => rules.refusal(loc).cloned(),
        });
        row.take_last_line();
    }
}
