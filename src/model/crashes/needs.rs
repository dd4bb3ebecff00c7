//! Whether a mod has what a crash needs in order to happen.

use super::Search;
use crate::engine::TeamKey;
use crate::engine::crashes::Need;
use crate::format::ini::value;
use crate::model::game::{Loc, Mode};
use crate::model::scripting::{actions_of, read_action_rows};

/// The first thing that meets a [`Need`].
#[derive(Default)]
pub(super) struct Witness {
    /// "Mole burrows". `None` where every game meets it.
    clause: Option<String>,
    /// Its line, if it is one of the map's.
    pub loc: Option<Loc>,
}

impl Witness {
    fn saying(clause: String) -> Witness {
        Witness { clause: Some(clause), loc: None }
    }

    /// The sentence of a fault, with its own part.
    pub(super) fn completing(&self, fault: &str) -> String {
        match &self.clause {
            Some(clause) => format!("{fault}, and {clause}."),
            None => format!("{fault}."),
        }
    }
}

impl Search<'_> {
    pub(super) fn witness(&self, needs: &[Need]) -> Option<Witness> {
        needs.iter().find_map(|need| self.witness_of(need))
    }

    fn witness_of(&self, need: &Need) -> Option<Witness> {
        let analysis = self.analysis;
        match *need {
            Need::Nothing => Some(Witness::default()),
            Need::Skirmish if analysis.scenario.mode == Mode::Skirmish => Some(Witness::default()),
            Need::Skirmish => None,
            Need::Type { kinds, when, does } => {
                let mut types = self.rules.of_kinds(kinds);
                let found =
                    types.find(|object| self.passes_all(object, when) && self.is_in_use(object))?;
                Some(Witness::saying(self.usage().sentence(self.rules, found, does)))
            }
            Need::Mission(number) => {
                let script =
                    analysis.ai().scripts.all().iter().find(|script| script.has(number))?;
                let mission = analysis.engine().mission(number)?.name;
                Some(Witness::saying(format!(
                    "the script {} orders \"{mission}\"",
                    script.head.name
                )))
            }
            Need::DropPodTeam => {
                let team =
                    analysis.ai().teams.all().iter().find(|team| team.flag(TeamKey::Droppod))?;
                Some(Witness::saying(format!("the team {} comes in drop pods", team.head.name)))
            }
            Need::MapAction(number) => {
                let map = analysis.rules().played_map()?;
                let mut actions = read_action_rows(&map.document).flat_map(actions_of);
                let action = actions.find(|action| action.number == number)?;
                let name = analysis.engine().map_action(number)?.name;
                let loc = map.loc(action.line);
                let clause = format!("{} has the action \"{name}\"", analysis.game.name(loc.layer));
                Some(Witness { clause: Some(clause), loc: Some(loc) })
            }
            Need::MapFlag(key) => {
                let map = analysis.rules().played_map()?;
                let entry = map.document.get("Basic", key)?;
                if !value::boolean(entry.value)? {
                    return None;
                }
                let loc = map.loc(entry.line);
                let clause = format!("{} has {key}=yes", analysis.game.name(loc.layer));
                Some(Witness { clause: Some(clause), loc: Some(loc) })
            }
        }
    }
}
