//! Applying every safe fix, again and again until none is left.

use std::collections::BTreeSet;

use super::{Problem, Silenced, check};
use crate::edit::{Change, Editor, Outcome};
use crate::model::checksum::checksum_notice;

/// A fix can uncover another, but never this many times over.
const MAX_ROUNDS: usize = 16;
const LABEL: &str = "Fix all that is safe";

/// One change with every safe fix that passes the proof.
pub fn fix_all(editor: Editor<'_>, silenced: &Silenced) -> Outcome {
    let mut change = one_round(editor, silenced)?;
    let mut is_stable = change.files.is_empty();
    let mut rounds = 1;
    while !is_stable && rounds < MAX_ROUNDS {
        change = editor.and_then(change, |editor| {
            let next = one_round(editor, silenced)?;
            is_stable = next.files.is_empty();
            Ok(next)
        })?;
        rounds += 1;
    }
    if !change.files.is_empty()
        && let Some(notice) = checksum_notice(&editor.analysis.game, &change.after.game)
    {
        change.notes.push(notice);
    }
    Ok(change)
}

/// Checks once, and makes the safe fixes of what is found.
fn one_round(editor: Editor<'_>, silenced: &Silenced) -> Outcome {
    // Where nothing at all may be written, this is the refusal.
    let no_change = editor.repair_safely(LABEL, [])?;

    let problems = check(editor.analysis, silenced);
    let mut fixed: Vec<&Problem> =
        problems.iter().filter(|problem| has_safe_fix(problem)).collect();
    let mut change = proved_change(editor, fixed.iter().copied());
    if change.is_none() {
        let mut provable = Vec::new();
        keep_provable(editor, &fixed, &mut provable);
        fixed = provable;
        change = proved_change(editor, fixed.iter().copied());
    }

    let mut change = change.unwrap_or(no_change);
    if !change.files.is_empty() {
        let codes: BTreeSet<&str> = fixed.iter().map(|problem| problem.check.code).collect();
        change.notes.push(format!("Fixes for: {}.", Vec::from_iter(codes).join(", ")));
    }
    Ok(change)
}

fn has_safe_fix(problem: &Problem) -> bool {
    problem.fix.as_ref().is_some_and(|fix| fix.is_safe)
}

/// `None` if the fixes are refused, or turn out to change something.
fn proved_change<'a>(
    editor: Editor<'_>,
    problems: impl Iterator<Item = &'a Problem>,
) -> Option<Change> {
    let fixes = problems.filter_map(|problem| problem.fix.as_ref());
    let change = editor.repair_safely(LABEL, fixes.flat_map(|fix| &fix.repairs)).ok()?;
    if change.caveats.is_empty() { Some(change) } else { None }
}

/// Adds to `kept` the candidates whose fixes pass the proof along with its own. They are found by
/// halving, since one that fails must not hold up the rest.
fn keep_provable<'a>(editor: Editor<'_>, candidates: &[&'a Problem], kept: &mut Vec<&'a Problem>) {
    if proved_change(editor, kept.iter().chain(candidates).copied()).is_some() {
        kept.extend(candidates);
    } else if candidates.len() > 1 && !editor.task.is_cancelled() {
        let (first, second) = candidates.split_at(candidates.len() / 2);
        keep_provable(editor, first, kept);
        keep_provable(editor, second, kept);
    }
}
