//! Applying every safe fix, again and again until none is left.

use std::collections::BTreeSet;

use super::{Silenced, check};
use crate::edit::{Change, Editor, Outcome, Repair};
use crate::model::checksum::Checksums;

/// A fix can uncover another, but never this many times over.
const MAX_ROUNDS: usize = 16;
const LABEL: &str = "Fix all that is safe";

fn one_round(editor: Editor<'_>, silenced: &Silenced) -> Outcome {
    let problems = check(editor.analysis, silenced);
    let repairs = problems
        .iter()
        .filter_map(|problem| problem.fix.as_ref())
        .filter(|fix| fix.is_safe)
        .flat_map(|fix| &fix.repairs);
    let (leaks, others): (Vec<_>, Vec<_>) =
        repairs.partition(|repair| matches!(repair, Repair::CloseLeak(_)));
    // A leak whose closing would change a fresh game must not hold up the rest.
    let mut change = editor.repair(LABEL, others.iter().chain(&leaks).copied()).or_else(|_| {
        let closable = leaks.into_iter().filter(|leak| editor.repair(LABEL, [*leak]).is_ok());
        editor.repair(LABEL, others.into_iter().chain(closable))
    })?;
    let fixed =
        problems.iter().filter(|problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe));
    let codes: BTreeSet<_> = fixed.map(|problem| problem.check.code).collect();
    change.notes.extend(
        (!change.files.is_empty())
            .then(|| format!("Fixes for: {}.", Vec::from_iter(codes).join(", "))),
    );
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
        change.notes.extend(Checksums::change_notice(&editor.analysis.game, &change.after.game));
    }
    Ok(change)
}
