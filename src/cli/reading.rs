//! What the commands that only look have in common.

use serde_json::{Value, json};

use super::terminal::remark;
use crate::insight::check::{Problem, misreadings};
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::Loc;

/// This many misread lines get a note, and the rest are counted.
const NOTED_MISREADINGS: usize = 5;

/// Adds `file`, `path`, `line` and `inherited_from` to a JSON object. Without a line they are null.
pub(super) fn add_place(object: &mut Value, analysis: &Analysis, loc: Option<Loc>) {
    let place = loc.and_then(|loc| analysis.game.place(loc));
    let place = place.as_ref();
    object["file"] = json!(place.map(|place| place.file()));
    object["path"] = json!(place.map(|place| place.path.to_string_lossy()));
    object["line"] = json!(place.map(|place| place.line));
    object["inherited_from"] = json!(place.and_then(|place| place.inherited_from.as_ref()));
}

/// Notes on standard error the lines that the game skips or misreads and that bear on the answer.
pub(super) fn remark_on_misreadings(
    analysis: &Analysis,
    stack: Stack,
    is_relevant: impl Fn(&Problem) -> bool,
) {
    let mut problems = misreadings(analysis, stack);
    problems.retain(is_relevant);
    for problem in problems.iter().take(NOTED_MISREADINGS) {
        remark(format!("note: {}: {}", problem.place(), problem.message));
    }
    if problems.len() > NOTED_MISREADINGS {
        let more = problems.len() - NOTED_MISREADINGS;
        remark(format!("note: `rulestack check` lists {more} more."));
    }
}
