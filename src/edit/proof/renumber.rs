//! Giving positions their new numbers, once the lists have come to rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::mended::Mended;
use super::spot::{Shelf, Spot};
use super::{Case, findings_of, maps_of};
use crate::edit::Refusal;
use crate::edit::transaction::Edit;
use crate::model::game::file_name;
use crate::model::wording::some_of;

/// The text that a position needs in one scenario.
pub(super) struct Renumbering {
    pub spot: Spot,
    /// `None` if it has that text.
    pub text: Option<String>,
    /// The ID of what it has to mean.
    pub target: Arc<str>,
    /// The scenario and map in which it does.
    pub occasion: Arc<str>,
    /// `None` is never: the line is the whole mod's, and only one map's change has put it wrong.
    pub round: Option<Round>,
}

/// When a line is renumbered. A base is numbered for its own sake first, and a map that needs
/// another number then overrides the line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    /// Lines in the files that hold them.
    OwnLines,
    /// Lines that are inherited by a map with this many bases.
    Overrides { bases: usize },
}

impl Round {
    /// In the order in which they are written.
    pub(super) fn all_for(cases: &[Case]) -> Vec<Round> {
        let most_bases = maps_of(cases).map(|map| map.bases().len()).max().unwrap_or(0);
        let mut rounds = vec![Round::OwnLines];
        for bases in 1..=most_bases {
            rounds.push(Round::Overrides { bases });
        }
        rounds
    }
}

/// The positions in one file that are wrong in some scenario.
struct Unsuited<'a> {
    first: &'a Renumbering,
    labels: BTreeSet<String>,
}

/// A sentence for each file that has a position which is still wrong in some scenario.
pub(super) fn unsuited<'a>(numbers: impl Iterator<Item = &'a Renumbering>) -> Vec<String> {
    let mut by_file = BTreeMap::<Arc<Path>, Unsuited<'a>>::new();
    for number in numbers.filter(|number| number.text.is_some()) {
        let file = by_file.entry(number.spot.place().path);
        let file = file.or_insert(Unsuited { first: number, labels: BTreeSet::new() });
        file.labels.insert(number.spot.label());
    }
    let mut sentences = Vec::new();
    for (path, Unsuited { first, labels }) in by_file {
        let Renumbering { spot, target, occasion, .. } = first;
        let cause = if spot.layer.is_read_only {
            "the file is in an archive or in the base game, which are never written"
        } else {
            "no one number suits every game that reads it"
        };
        sentences.push(format!(
            "{} goes by position in {}, and {cause}. \
             In {occasion}, it will no longer mean {target}.",
            file_name(&path),
            some_of(labels)
        ));
    }
    sentences
}

impl Edit<'_> {
    /// Gives each position of one round the number that the first game to read it needs.
    /// False if none changes.
    pub(super) fn renumber(
        &mut self,
        cases: &[Case],
        round: Round,
        mended: &mut Mended,
    ) -> Result<bool, Refusal> {
        let is_due = |number: &&Renumbering| number.round == Some(round);
        let mut due = findings_of(cases).flat_map(|found| &found.numbers).filter(is_due);
        if due.all(|number| number.text.is_none()) {
            return Ok(false);
        }
        let mut decided = FxHashSet::default();
        self.mend_in_batches(cases, |edit, findings, rewrites| {
            let mut shelf = Shelf::default();
            for number in findings.numbers.iter().filter(is_due) {
                let spot = shelf.spot(&number.spot);
                let home = match round {
                    Round::OwnLines => edit.home_of(&number.spot.layer, &spot.place().path),
                    Round::Overrides { .. } => number.spot.layer.clone(),
                };
                let is_first_reader = decided.insert((home.file.clone(), spot.id()));
                if is_first_reader
                    && let Some(text) = &number.text
                    && let Some(file) = rewrites.plan(home, &spot, text)
                {
                    mended.note_number(file, &number.target, spot.place().line, || spot.label());
                }
            }
            Ok(())
        })?;
        Ok(true)
    }
}
