//! Which objects a row of the crashes has to be tried on. Those that a map leaves alone are sifted
//! once for all maps.

use std::cell::OnceCell;

use super::Search;
use crate::engine::Kind;
use crate::engine::crashes::{Formula, Subject, Test};
use crate::model::analysis::Analysis;
use crate::model::rules::{Object, ObjectId, Rules};

/// Whether a test looks at nothing but the object itself.
fn is_local(test: &Test) -> bool {
    match test {
        Test::On(_)
        | Test::Off(_)
        | Test::Within(..)
        | Test::Between(..)
        | Test::Unset(_)
        | Test::FewerThan(..)
        | Test::OneOf(..)
        | Test::Id(_)
        | Test::Blank
        | Test::HasArtFile => true,
        Test::Names(..) | Test::Global(..) | Test::NoType(..) => false,
        Test::Not(test) => is_local(test),
        Test::Any(tests) => tests.iter().all(is_local),
        Test::Formula(_, formula) => matches!(
            formula,
            Formula::UnknownLocomotor
                | Formula::FewerMaximumsThanDebris
                | Formula::DebrisMaximumMinusOne
                | Formula::HasPlumeOffset
        ),
    }
}

/// For each row, the objects of shared rules that pass its local tests.
fn sift(analysis: &Analysis, rules: &Rules) -> Vec<Vec<ObjectId>> {
    let search = Search { analysis, rules, own_objects: Vec::new(), usage: OnceCell::new() };
    let mut rows = Vec::new();
    for crash in analysis.engine().crashes() {
        let kinds = if let Subject::Objects(kinds) = crash.subject { kinds } else { &[] };
        let may_pass = |object: &&Object| {
            crash.when.iter().all(|test| match test {
                Test::Names(key, _) => object.setting_of(*key).is_some(),
                _ => !is_local(test) || search.passes(object, test),
            })
        };
        rows.push(rules.of_kinds(kinds).filter(may_pass).map(|object| object.handle).collect());
    }
    rows
}

impl<'a> Search<'a> {
    /// In the engine's order. `row` is a position in the table of crashes.
    pub(super) fn suspects(&self, row: usize, kinds: &'static [Kind]) -> Vec<&'a Object> {
        let Some(earlier) = self.rules.earlier() else {
            return self.rules.of_kinds(kinds).collect();
        };
        let sifted = earlier.crash_suspects.get_or_init(|| sift(self.analysis, earlier));
        let mut suspects: Vec<&Object> =
            sifted[row].iter().map(|&object| &self.rules[object]).collect();
        let count = suspects.len();
        suspects.extend(self.own_objects.iter().filter(|object| kinds.contains(&object.kind)));
        if suspects.len() > count {
            suspects.sort_by_key(|object| {
                (kinds.iter().position(|&kind| kind == object.kind), object.handle)
            });
            suspects.dedup_by_key(|object| object.handle);
        }
        suspects
    }
}
