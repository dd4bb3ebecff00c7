//! The problems that a mod does not want to hear of.

use std::collections::BTreeSet;

use super::Problem;

/// One check, silenced for one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Silence {
    /// The check's code.
    pub code: String,
    /// The object's ID in any letter case, or [`Silenced::EVERYWHERE`].
    pub id: String,
}

/// All that a mod silences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Silenced {
    /// By code, and then by ID.
    pub entries: BTreeSet<Silence>,
}

impl Silenced {
    /// In place of an ID, the whole mod.
    pub const EVERYWHERE: &str = "*";

    pub(super) fn covers(&self, problem: &Problem) -> bool {
        if self.entries.is_empty() {
            return false;
        }
        let code = problem.check.code;
        let start = Silence { code: code.into(), id: String::new() };
        let mut of_check = self.entries.range(start..).take_while(|silence| silence.code == code);
        of_check.any(|silence| {
            silence.id == Silenced::EVERYWHERE
                || problem.subject().is_some_and(|id| id.eq_ignore_ascii_case(&silence.id))
        })
    }
}
