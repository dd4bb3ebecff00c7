//! Applying every safe fix, again and again until none is left.

use std::collections::BTreeSet;

use super::{Problem, Silenced, check};
use crate::edit::{Change, Editor, Outcome};
use crate::model::checksum::checksum_notice;

/// A fix can uncover another, but never this many times over.
const MAX_ROUNDS: usize = 16;
const LABEL: &str = "Fix all that is safe";

/// `None` if the fixes are refused, or turn out to change something.
fn proved<'a>(
    editor: Editor<'_>,
    fixes: impl IntoIterator<Item = &'a &'a Problem>,
) -> Option<Change> {
    let repairs = fixes.into_iter().flat_map(|problem| &problem.fix).flat_map(|fix| &fix.repairs);
    editor.repair_safely(LABEL, repairs).ok().filter(|change| change.caveats.is_empty())
}

/// The fixes that pass the proof along with those in `kept`. One that fails must not hold up the rest.
fn keep_provable<'a>(editor: Editor<'_>, candidates: &[&'a Problem], kept: &mut Vec<&'a Problem>) {
    if proved(editor, kept.iter().chain(candidates)).is_some() {
        kept.extend(candidates);
    } else if candidates.len() > 1 && !editor.task.is_cancelled() {
        let (first, second) = candidates.split_at(candidates.len() / 2);
        keep_provable(editor, first, kept);
        keep_provable(editor, second, kept);
    }
}

fn one_round(editor: Editor<'_>, silenced: &Silenced) -> Outcome {
    let nothing = editor.repair_safely(LABEL, [])?;
    let problems = check(editor.analysis, silenced);
    let is_safe = |problem: &&Problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe);
    let mut fixed: Vec<&Problem> = problems.iter().filter(is_safe).collect();
    let mut change = proved(editor, &fixed);
    if change.is_none() {
        let candidates = std::mem::take(&mut fixed);
        keep_provable(editor, &candidates, &mut fixed);
        change = proved(editor, &fixed);
    }
    let mut change = change.unwrap_or(nothing);
    if !change.files.is_empty() {
        let codes: BTreeSet<_> = fixed.iter().map(|problem| problem.check.code).collect();
        change.notes.push(format!("Fixes for: {}.", Vec::from_iter(codes).join(", ")));
    }
    Ok(change)
}

pub fn fix_all(editor: Editor<'_>, silenced: &Silenced) -> Outcome {
    let mut change: Change = one_round(editor, silenced)?;
    let mut is_stable = change.files.is_empty();
    for _ in 1..MAX_ROUNDS {
        if !is_stable {
            change = editor.and_then(change, |editor| {
                one_round(editor, silenced).inspect(|next| is_stable = next.files.is_empty())
            })?;
        }
    }
    if !change.files.is_empty() {
        change.notes.extend(checksum_notice(&editor.analysis.game, &change.after.game));
    }
    Ok(change)
}
