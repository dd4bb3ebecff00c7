//! Whether an object passes the tests of a crash.

use super::Search;
use crate::engine::crashes::Test;
use crate::engine::{KnownKey, Value};
use crate::format::ini::value;
use crate::model::rules::Object;

/// How many entries a reference, a list or a text of several names has.
fn length(value: &Value) -> usize {
    match value {
        Value::Ints(numbers) => numbers.len(),
        Value::Text(text) => value::items(text).filter(|item| !value::is_none(item)).count(),
        other => other.names().len(),
    }
}

fn is_one_of(value: &Value, choices: &[&str]) -> bool {
    let text: &str = match value {
        Value::Text(text) => text,
        Value::Word(word) => word,
        _ => return false,
    };
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(text))
}

impl<'a> Search<'a> {
    pub(super) fn passes_all(&self, object: &Object, tests: &[Test]) -> bool {
        tests.iter().all(|test| self.passes(object, test))
    }

    pub(super) fn passes(&self, object: &Object, test: &Test) -> bool {
        match test {
            Test::On(key) => object.flag(*key),
            Test::Off(key) => !object.flag(*key),
            Test::Within(key, range) => range.contains(&object.int(*key)),
            // A default that we do not know is in no range.
            Test::Between(key, above, below) => {
                matches!(*object.value_of(*key), Value::Float(number) if *above < number && number < *below)
            }
            Test::Unset(key) => length(&object.value_of(*key)) == 0,
            Test::FewerThan(key, least) => length(&object.value_of(*key)) < *least,
            Test::OneOf(key, choices) => is_one_of(&object.value_of(*key), choices),
            Test::Names(key, tests) => {
                self.named(object, *key).is_some_and(|named| self.passes_all(named, tests))
            }
            Test::Global(kind, tests) => self.passes_all(self.rules.global(*kind), tests),
            Test::Id(id) => object.id.eq_ignore_ascii_case(id),
            Test::Blank => object.read_in.is_empty(),
            Test::HasArtFile => self.rules.art().is_loaded(),
            Test::NoType(kind, id) => self.rules.find(*kind, id).is_none(),
            Test::Not(test) => !self.passes(object, test),
            Test::Any(tests) => tests.iter().any(|test| self.passes(object, test)),
            Test::Formula(key, formula) => self.holds(*formula, object, *key),
        }
    }

    /// The type that one of an object's keys names.
    pub(super) fn named(&self, object: &Object, key: impl Into<KnownKey>) -> Option<&'a Object> {
        self.rules.named_by(object.setting_of(key)?).first().copied()
    }
}
