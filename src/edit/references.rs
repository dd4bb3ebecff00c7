//! Names in rules values. A type exists from its first mention, so changing one name can change other types.

use rustc_hash::FxHashSet;

use super::companions::scenarios_reading;
use super::transaction::Edit;
use super::{Refusal, refuse};
use crate::engine::{Key, Kind, suggestion};
use crate::format::ini::value;
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::{Difference, Ignored, Object, Rules, Source, differences};

/// The first mention decides under which spelling a type's section is sought, so a new one has to match.
pub(super) fn respelled(analysis: &Analysis, key: &Key, text: &str) -> String {
    let rules = analysis.replays().widest();
    let respell = |name: &str| {
        let known = rules.find_among(key.value_type.targets(), name).map(|known| known.id.clone());
        let spelled = known.or_else(|| analysis.section_spelling(Stack::Rules, name));
        spelled
            .filter(|spelled| !value::is_none(name) && spelled.eq_ignore_ascii_case(name))
            .map_or(name.into(), |id| id.to_string())
    };
    if key.value_type.targets().is_empty() {
        text.into()
    } else {
        text.split(',').map(respell).collect::<Vec<_>>().join(",")
    }
}

impl Edit<'_> {
    pub(super) fn check_names(
        &mut self,
        layer: LayerId,
        section: &str,
        key: &str,
    ) -> Result<(), Refusal> {
        let before = self.before().replays().widest();
        let after = self.after();
        let rules = after.replays().widest();
        let file = self.layer(layer)?;
        let Some(loc) = file.document.get(section, key).map(|entry| file.loc(entry.line)) else {
            return Ok(());
        };
        let is_new = |name: &str| before.dropped_names.iter().all(|old| &*old.name != name);
        if let Some(dropped) =
            rules.dropped_names.iter().find(|dropped| dropped.loc == loc && is_new(&dropped.name))
        {
            let hint =
                suggestion(&dropped.name, rules.of_kind(dropped.kind).map(|object| &*object.id));
            refuse!(
                "{} knows no {} {}, and the game would drop the name.{hint}",
                file.name,
                dropped.kind.noun(),
                dropped.name
            );
        }
        if rules.refusal(loc) == Some(&Ignored::Unreadable) {
            refuse!("The game cannot read this value for {key}, and would keep the earlier one.");
        }
        let mut told = FxHashSet::default();
        for scenario in scenarios_reading(&after, layer) {
            let rules = after.replays().of(scenario);
            let setting =
                rules.reader_of(section, key).and_then(|(object, key)| object.setting(key));
            let named = setting
                .filter(|setting| setting.source.loc() == loc)
                .into_iter()
                .flat_map(|setting| rules.targets(setting));
            for blank in named.filter(|named| {
                named.read_in.is_empty()
                    && named.kind != Kind::Animation
                    && told.insert(named.id.clone())
            }) {
                let cause = match after
                    .game
                    .layers(LayerSet::RULES)
                    .find(|file| file.document.section(&blank.id).is_some())
                {
                    None => "no file has its section yet".into(),
                    Some(file) if scenario.skips(file.id).is_some() => {
                        format!("its section is in {}, which is not read", file.name)
                    }
                    Some(file) => {
                        format!("{} is read before anything registers or names it", file.name)
                    }
                };
                self.notes.push(format!(
                    "In a {scenario}, {} is a blank {}: {cause}.",
                    blank.id,
                    blank.kind.noun()
                ));
            }
        }
        Ok(())
    }

    /// Keeps the other sections as they were after an edit to one key. What cannot be kept becomes a caveat.
    pub(super) fn keep_other_types(
        &mut self,
        layer: LayerId,
        section: &str,
        key: &str,
    ) -> Result<(), Refusal> {
        let before = self.before();
        let widest = self.before().replays().widest();
        let is_plain = |(object, key): (&Object, &Key)| {
            object.read_in.contains(layer) && key.value_type.targets().is_empty()
        };
        if widest.reader_of(section, key).is_some_and(is_plain)
            || Kind::of_registry(section).is_some()
        {
            return Ok(());
        }
        for scenario in scenarios_reading(before, layer) {
            let old = before.replays().of(scenario);
            self.register_orphans(&old, scenario.layers())?;
            let new = self.after().replays().of(scenario);
            let is_inheriting = self.layer(layer)?.is_assembled();
            let is_side_effect = |change: &Difference| {
                let find = |rules| Rules::find(rules, change.kind?, &change.section);
                let Some((was, now)) =
                    find(&old).zip(find(&new)).filter(|_| &*change.section != section)
                else {
                    return false;
                };
                let source = Key::find(now.kind, &change.key)
                    .and_then(|key| now.setting(key))
                    .map(|setting| setting.source);
                let is_inherited = is_inheriting
                    && &*change.key != key
                    && matches!(source, Some(Source::Line(loc)) if loc.layer == layer);
                is_inherited
                    || !was.read_in.is_empty() && was.read_in != now.read_in
                    || was.kind == Kind::Levitation
            };
            if let Some(change) = differences(&old, &new).into_iter().find(is_side_effect) {
                let [from, to] = change.values.map(|value| value.unwrap_or("its default".into()));
                self.caveats.push(format!(
                    "In a {scenario}, this also changes [{}] {} from {from} to {to}.",
                    change.section, change.key
                ));
                break;
            }
        }
        Ok(())
    }

    /// A type that lost its first mention but is named later would be created too late for its section.
    fn register_orphans(&mut self, old: &Rules, layers: LayerSet) -> Result<(), Refusal> {
        // Weapons come before warheads, since registering one can bring back the other.
        for kind in Kind::TECHNOS.into_iter().chain([Kind::Weapon, Kind::Warhead]) {
            let new = self.after().replays().of_layers(layers);
            for (was, now) in
                old.of_kind(kind).filter_map(|was| Some((was, new.find(kind, &was.id)?)))
            {
                if let Some((lost, registry)) = was
                    .read_in
                    .iter()
                    .find(|&layer| !now.read_in.contains(layer))
                    .zip(kind.registry())
                {
                    let file = self.layer(lost)?;
                    self.register(&file, registry, &was.id);
                    self.notes.push(format!(
                        "Also listed {} in {}, since other types still use it.",
                        was.id, file.name
                    ));
                }
            }
        }
        Ok(())
    }
}
