//! Every leak of the whole mod, its maps included.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::engine::Lifetime;
use crate::model::analysis::Analysis;
use crate::model::game::{IndexedFile, ModIndex};
use crate::model::rules::Leak;
use crate::sync::Task;

/// A leak, with whether anything can be done about it.
pub struct RatedLeak {
    /// The key that survives. Of several maps' leaks of one key, it is the first harmful one.
    pub leak: Leak,
    /// The names of the maps that set it. There are none for a leak of the global files.
    pub maps: Vec<String>,
    /// Whether what a fresh game has can be written as text.
    pub can_be_closed: bool,
}

/// A quick test that saves loading most maps.
fn may_leak(analysis: &Analysis, map: &IndexedFile) -> bool {
    let rules = analysis.rules();
    let is_rebuilt = |section: &String| {
        let readers = rules.readers(section);
        !readers.is_empty()
            && readers.iter().all(|own| analysis.engine().lifetime(own.kind) == Lifetime::Rebuilt)
    };
    map.files.companion.exists || !map.files.map.facts().overrides.iter().all(is_rebuilt)
}

impl RatedLeak {
    /// The harmful first.
    pub fn all(analysis: &Analysis, index: &ModIndex, task: &Task) -> Vec<RatedLeak> {
        let global = analysis.with_map(None);
        let rated = |leak: &Leak| RatedLeak {
            leak: leak.clone(),
            maps: Vec::new(),
            can_be_closed: leak.closing_value(global.replays()).is_some(),
        };
        let mut leaks: Vec<RatedLeak> = global.leaks().all.iter().map(rated).collect();

        let maps: Vec<&IndexedFile> = index.maps().filter(|map| may_leak(&global, map)).collect();
        let leaks_of = |map: &&IndexedFile| {
            if task.is_cancelled() {
                return Vec::new();
            }
            let mut own = global.with_map(Some(&map.files)).leaks().all.clone();
            own.retain(|leak| leak.loc.layer.is_map());
            own
        };
        let of_maps: Vec<Vec<Leak>> = maps.par_iter().map(leaks_of).collect();
        let mut by_key = BTreeMap::new();
        for (map, own) in maps.iter().zip(&of_maps) {
            for leak in own {
                let known = by_key.entry((&leak.section, &leak.key)).or_insert_with(|| rated(leak));
                if known.leak.is_harmless && !leak.is_harmless {
                    *known = rated(leak);
                }
                if known.leak.is_harmless == leak.is_harmless {
                    known.maps.push(map.files.map.name.clone());
                }
            }
        }
        leaks.extend(by_key.into_values());
        leaks.sort_by_key(|rated| rated.leak.is_harmless);
        leaks
    }

    /// Whether it does harm and can be closed.
    pub fn is_worth_closing(&self) -> bool {
        self.can_be_closed && !self.leak.is_harmless
    }
}
