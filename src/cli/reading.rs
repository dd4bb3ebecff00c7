//! What the commands that only look have in common.

use serde_json::{Value, json};

use super::remark;
use crate::insight::check::{Problem, misreadings};
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::Loc;

/// `file`, `path`, `line` and `inherited_from` added to a JSON object.
pub(super) fn located(analysis: &Analysis, loc: Option<Loc>, mut object: Value) -> Value {
    let place = loc.and_then(|loc| analysis.game.place(loc));
    object["file"] = json!(place.as_ref().map(|place| place.file()));
    object["path"] = json!(place.as_ref().map(|place| place.path.to_string_lossy()));
    object["line"] = json!(place.as_ref().map(|place| place.line));
    object["inherited_from"] = json!(place.and_then(|place| place.inherited_from));
    object
}

pub(super) fn remark_on_misreadings(
    analysis: &Analysis,
    stack: Stack,
    is_relevant: impl Fn(&Problem) -> bool,
) {
    let problems: Vec<_> = misreadings(analysis, stack).into_iter().filter(is_relevant).collect();
    for (place, message) in problems
        .iter()
        .take(5)
        .filter_map(|problem| Some((problem.place.as_ref()?, &problem.message)))
    {
        remark(format!("note: {place}: {message}"));
    }
    if problems.len() > 5 {
        remark(format!("note: `rulestack check` lists {} more.", problems.len() - 5));
    }
}
