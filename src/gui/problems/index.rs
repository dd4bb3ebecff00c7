//! The problems of one revision, by the object or section that they are about.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::insight::check::{Problem, Silenced, check};
use crate::model::analysis::{AiName, Analysis, Field, Target};

/// A position in the list of problems, and one among those that are told with it.
type Position = (usize, Option<usize>);

/// Problems, each with the field or key that it is about.
type Marks<F> = Vec<(Position, Option<F>)>;

#[derive(Default)]
pub struct ProblemIndex {
    pub(super) all: Arc<[Problem]>,
    pub(super) targets: Vec<Option<Target>>,
    pub counts: [usize; 3],
    /// Something that makes the whole game look wrong.
    pub headline: Option<String>,
    of_objects: FxHashMap<AiName, Marks<Field>>,
    of_sections: FxHashMap<Arc<str>, Marks<Arc<str>>>,
}

/// A key that is missing has no line, so the problem names it.
fn target_of(analysis: &Analysis, problem: &Problem) -> Option<Target> {
    Some(match (analysis.target_of(problem.loc?)?, problem.key.as_deref()) {
        (Target::Section { stack, name, key: None }, key) => {
            Target::Section { stack, name, key: key.map(Into::into) }
        }
        (Target::Ai(name, None), Some(key)) => Target::Ai(name, key.parse().ok().map(Field::Team)),
        (target, _) => target,
    })
}

impl ProblemIndex {
    pub fn of(analysis: &Analysis, silenced: &Silenced) -> ProblemIndex {
        let all: Arc<[_]> = check(analysis, silenced).into();
        let unreadable = || {
            let cause = analysis.game.blind_spot()?;
            Some(format!("{cause} Nothing can be edited until that is repaired; see Problems."))
        };
        let headline = analysis.game.other_game().map(|other| other.message).or_else(unreadable);
        let mut index = ProblemIndex { all: all.clone(), headline, ..ProblemIndex::default() };
        for (position, problem) in all.iter().enumerate() {
            index.counts[problem.severity as usize] += 1;
            index.targets.push(target_of(analysis, problem));
            index.mark((position, None), index.targets[position].clone());
            for (at, other) in problem.also.iter().enumerate() {
                index.mark((position, Some(at)), target_of(analysis, other));
            }
        }
        index
    }

    fn mark(&mut self, position: Position, target: Option<Target>) {
        match target {
            Some(Target::Ai(name, field)) => {
                self.of_objects.entry(name).or_default().push((position, field));
            }
            Some(Target::Section { name, key, .. }) => {
                self.of_sections.entry(name).or_default().push((position, key));
            }
            None => {}
        }
    }

    fn at(&self, (position, among): Position) -> &Problem {
        among.map_or(&self.all[position], |at| &self.all[position].also[at])
    }

    /// The worst first.
    pub fn of_object<'a>(
        &'a self,
        name: &AiName,
    ) -> impl Iterator<Item = (&'a Problem, Option<Field>)> + use<'a> {
        self.of_objects
            .get(name)
            .into_iter()
            .flatten()
            .map(|&(position, field)| (self.at(position), field))
    }

    pub fn of_section<'a>(
        &'a self,
        name: &str,
    ) -> impl Iterator<Item = (&'a Problem, Option<&'a str>)> + use<'a> {
        self.of_sections
            .get(name)
            .into_iter()
            .flatten()
            .map(|(position, key)| (self.at(*position), key.as_deref()))
    }
}
