//! Names that are typed into rules values: their spelling, and whether they find anything.

use rustc_hash::FxHashSet;

use super::companions::scenarios_reading;
use super::transaction::Edit;
use super::{Refusal, refuse};
use crate::engine::{Key, Kind, suggestion};
use crate::format::ini::value;
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::Ignored;

/// The first mention decides under which spelling a type's section is sought, so a new one has to match.
pub(super) fn respelled(analysis: &Analysis, key: &Key, text: &str) -> String {
    let rules = analysis.replays().of_all_layers();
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
        let before = self.before().replays().of_all_layers();
        let after = self.after();
        let rules = after.replays().of_all_layers();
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
        if rules.why_ignored(loc) == Some(&Ignored::Unreadable) {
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
}
