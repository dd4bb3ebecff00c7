//! What is typed for a rules key: whether the game would read it as it looks, and what it names.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ignored::WrittenKey;
use super::rule_writing::scenarios_reading;
use super::transaction::Edit;
use super::{Refusal, refuse};
use crate::engine::MediaKind;
use crate::engine::{Key, Kind, suggestion};
use crate::format::ini::{check_value, trim, value};
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{LayerSet, Loc, Scenario, Seed};
use crate::model::rules::{DroppedName, Ignored, Object, Rules};

/// Refuses a line that the game would not read as it looks, and says what it would make of it.
/// A key that it does not know passes, since an engine extension may.
pub(super) fn check_rule(
    rules: &Rules,
    section: &str,
    key: &str,
    text: &str,
) -> Result<(), Refusal> {
    if let Some((_, known)) = rules.reader_of(section, key) {
        check_rule_value(known, text)?;
        return check_sounds(rules, known, text);
    }
    for object in rules.readers(section) {
        let mut keys = rules.engine().keys_of(object.kind);
        if let Some(meant) = keys.find(|known| known.name.eq_ignore_ascii_case(key)) {
            refuse!("Keys are case-sensitive: the game reads {}, not {key}.", meant.name);
        }
    }
    let is_map_number = [Seed::SECTION, "Waypoints"].contains(&section)
        && (Seed::KEYS.contains(&key) || key.parse::<u32>().is_ok());
    if is_map_number && !value::is_plain_integer(text) {
        let read = value::decimal(text);
        refuse!("{key} takes a whole number. The game would read \"{text}\" as {read}.");
    }
    Ok(())
}

/// Refuses a name that the mod's list of sounds lacks.
pub(super) fn check_sounds(rules: &Rules, key: &Key, text: &str) -> Result<(), Refusal> {
    if !key.value_type.names_sounds() {
        return Ok(());
    }
    let media = rules.media();
    for name in value::items(text) {
        if !value::is_none(name) && media.lacks_sound(name) {
            let hint = suggestion(name, media.all(MediaKind::Sound).iter().map(|sound| &*sound.id));
            refuse!("[SoundList] has no sound \"{name}\", so the game would drop the name.{hint}");
        }
    }
    Ok(())
}

pub(super) fn check_rule_value(key: &Key, text: &str) -> Result<(), Refusal> {
    check_value(text)?;
    let refusal = |consequence: &str| {
        let wanted = key.value_type.expectation();
        Err(Refusal(format!("{} takes {wanted}. {consequence}", key.name)))
    };
    if key.value_type.is_list_of_names() && value::items(text).any(|item| trim(item) != item) {
        return refusal("The game would count the space as part of a name.");
    }
    let Some(reading) = key.value_type.read(text) else {
        return refusal(&format!("The game would skip \"{text}\" and keep the earlier value."));
    };
    if !reading.as_written {
        let read = key.spell(&reading.value).unwrap_or_default();
        return refusal(&format!("The game would read \"{text}\" as {read}."));
    }
    Ok(())
}

/// A value with its IDs in the letter case of their sections. The first mention of a type decides
/// under which spelling its section is sought, so a new one has to match.
pub(super) fn respelled(analysis: &Analysis, key: &Key, text: &str) -> String {
    let kinds = key.value_type.targets();
    if kinds.is_empty() {
        return text.into();
    }
    let rules = analysis.replays().of_all_layers();
    let mut names = Vec::new();
    for name in text.split(',') {
        let spelling = match rules.find_among(kinds, name) {
            Some(known) => Some(known.id.clone()),
            None => analysis.section_spelling(Stack::Rules, name),
        };
        match spelling {
            Some(id) if !value::is_none(name) && id.eq_ignore_ascii_case(name) => names.push(id),
            _ => names.push(name.into()),
        }
    }
    names.join(",")
}

/// What is needed to judge written lines by what they find.
pub(super) struct NameCheck {
    after: Arc<Analysis>,
    old_rules: Arc<Rules>,
    new_rules: Arc<Rules>,
    /// For each line, the first name that the game drops and did not drop anywhere before.
    newly_dropped: FxHashMap<Loc, DroppedName>,
}

impl Edit<'_> {
    /// A check of the lines that have been written so far.
    pub(super) fn name_check(&mut self) -> NameCheck {
        let after = self.after();
        let old_rules = self.before().replays().of_all_layers();
        let new_rules = after.replays().of_all_layers();
        let known: FxHashSet<&str> = old_rules.dropped_names.iter().map(|old| &*old.name).collect();
        let mut newly_dropped = FxHashMap::default();
        for dropped in &new_rules.dropped_names {
            if !known.contains(&*dropped.name) {
                newly_dropped.entry(dropped.loc).or_insert_with(|| dropped.clone());
            }
        }
        NameCheck { after, old_rules, new_rules, newly_dropped }
    }
}

impl NameCheck {
    /// Refuses a line that the game would drop in whole or in part. Gives a note for each type that
    /// it names which has no values.
    pub(super) fn check(&self, line: WrittenKey<'_>) -> Result<Vec<String>, Refusal> {
        let WrittenKey { section, key, .. } = line;
        let Some(file) = self.after.game.layer(line.layer) else { return Ok(Vec::new()) };
        let Some(entry) = file.document.get(section, key) else { return Ok(Vec::new()) };
        let loc = file.loc(entry.line);
        // Another line of the same change may have brought the type into being.
        if self.old_rules.readers(section).is_empty() {
            check_rule(&self.new_rules, section, key, entry.value)?;
        }
        if let Some(DroppedName { kind, name, .. }) = self.newly_dropped.get(&loc) {
            let hint = suggestion(name, self.new_rules.of_kind(*kind).map(|object| &*object.id));
            let noun = kind.noun();
            refuse!(
                "{} knows no {noun} {name}, and the game would drop the name.{hint}",
                file.name
            );
        }
        if self.new_rules.why_ignored(loc) == Some(&Ignored::Unreadable) {
            refuse!("The game cannot read this value for {key}, and would keep the earlier one.");
        }
        Ok(self.notes_on_blank_types(line, loc))
    }

    /// Each type is told of once, for the first scenario in which it is blank.
    fn notes_on_blank_types(&self, line: WrittenKey<'_>, loc: Loc) -> Vec<String> {
        let mut notes = Vec::new();
        let mut told = FxHashSet::default();
        for scenario in scenarios_reading(&self.after, line.layer) {
            let rules = self.after.replays().of(scenario);
            let Some((object, key)) = rules.reader_of(line.section, line.key) else { continue };
            let Some(setting) = object.setting(key) else { continue };
            if setting.source.loc() != loc {
                continue;
            }
            for named in rules.targets(setting) {
                // An animation's values are in the art.
                let is_blank = named.read_in.is_empty() && named.kind != Kind::Animation;
                if is_blank && told.insert(named.id.clone()) {
                    let noun = named.kind.noun();
                    let cause = self.why_blank(named, scenario);
                    notes
                        .push(format!("In a {scenario}, {} is a blank {noun}: {cause}.", named.id));
                }
            }
        }
        notes
    }

    fn why_blank(&self, blank: &Object, scenario: Scenario) -> String {
        let mut files = self.after.game.layers(LayerSet::RULES);
        match files.find(|file| file.document.section(&blank.id).is_some()) {
            None => "no file has its section yet".into(),
            Some(file) if scenario.skips(file.id).is_some() => {
                format!("its section is in {}, which is not read", file.name)
            }
            Some(file) => format!("{} is read before anything registers or names it", file.name),
        }
    }
}
