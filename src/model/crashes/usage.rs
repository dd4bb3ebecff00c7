//! Which types something can use, and by what path.

use std::collections::VecDeque;

use crate::engine::{Key, Kind, ObjectKind};
use crate::model::analysis::Analysis;
use crate::model::game::Loc;
use crate::model::references::Site;
use crate::model::rules::{Object, ObjectId, Rules};

/// A longer path is told from this many steps before its end.
const MOST_STEPS: usize = 4;

/// Whether an object can come into a game although no line of the rules names it. Any map may place
/// a unit, and the engine looks some types up by their IDs.
pub(super) fn needs_no_user(rules: &Rules, object: &Object) -> bool {
    match object.kind {
        Kind::Weapon
        | Kind::Warhead
        | Kind::Projectile
        | Kind::Particle
        | Kind::ParticleSystem
        | Kind::VoxelAnim
        | Kind::Animation => rules.engine_use_of(object).is_some(),
        _ => true,
    }
}

/// What brings an object into a game.
#[derive(Clone, Copy)]
enum User {
    /// See [`needs_no_user`].
    Itself,
    /// An action of the open map.
    Map(Loc),
    /// A line of another object.
    Line { object: ObjectId, key: &'static Key, loc: Loc },
}

/// For each object that something can use, the last step of a shortest path to it.
pub(super) struct Usage {
    users: Vec<Option<User>>,
}

impl Usage {
    pub(super) fn of(analysis: &Analysis) -> Usage {
        let rules = analysis.rules();
        let mut usage = Usage { users: vec![None; rules.objects().len()] };
        let mut queue = VecDeque::new();
        // Units first, so that a path begins with one wherever it can.
        for unit in rules.of_kinds(&Kind::TECHNOS) {
            usage.add(unit, User::Itself, &mut queue);
        }
        let mut others = VecDeque::new();
        for object in rules.objects().filter(|object| needs_no_user(rules, object)) {
            usage.add(object, User::Itself, &mut others);
        }
        usage.add_named_by_map(analysis, &mut others);
        usage.follow(rules, queue);
        usage.follow(rules, others);
        usage
    }

    /// Adds all that some objects lead to, the nearest first.
    fn follow(&mut self, rules: &Rules, mut queue: VecDeque<ObjectId>) {
        while let Some(user) = queue.pop_front() {
            let user = &rules[user];
            for setting in user.log().iter().chain(user.art_log()) {
                if !setting.key.may_name_types() || !user.wins(setting) {
                    continue;
                }
                let line =
                    User::Line { object: user.handle, key: setting.key, loc: setting.source.loc() };
                for named in rules.named_by(setting) {
                    self.add(named, line, &mut queue);
                }
            }
        }
    }

    fn add(&mut self, object: &Object, user: User, queue: &mut VecDeque<ObjectId>) {
        let known = &mut self.users[object.handle.index()];
        if known.is_none() {
            *known = Some(user);
            queue.push_back(object.handle);
        }
    }

    fn add_named_by_map(&mut self, analysis: &Analysis, queue: &mut VecDeque<ObjectId>) {
        let Some(map) = analysis.rules().played_map() else { return };
        for reference in map.references().iter().filter(|found| found.site == Site::Action) {
            if let Some((ObjectKind::Type(kind), position)) = reference.position(&map.document)
                && let Some(named) = analysis.rules().at(kind, position)
            {
                self.add(named, User::Map(map.loc(reference.line)), queue);
            }
        }
    }

    pub(super) fn has(&self, object: &Object) -> bool {
        self.users[object.handle.index()].is_some()
    }

    /// The line through which an object is used.
    pub(super) fn using_line(&self, object: &Object) -> Option<Loc> {
        match self.users[object.handle.index()]? {
            User::Itself => None,
            User::Map(loc) | User::Line { loc, .. } => Some(loc),
        }
    }

    /// "Jeep fires Pop, which has no Warhead", given "has no Warhead".
    pub(super) fn sentence(&self, rules: &Rules, object: &Object, predicate: &str) -> String {
        let mut predicate = predicate.to_owned();
        let mut current = object;
        for _ in 0..MOST_STEPS {
            match self.users[current.handle.index()] {
                None | Some(User::Itself) => break,
                Some(User::Map(_)) => {
                    return format!("The map uses {}, which {predicate}", current.id);
                }
                Some(User::Line { object, key, .. }) => {
                    predicate = if current.kind == Kind::Weapon {
                        format!("fires {}, which {predicate}", current.id)
                    } else {
                        format!("has {}={}, which {predicate}", key.name, current.id)
                    };
                    current = &rules[object];
                }
            }
        }
        if super::is_global(current.kind) {
            format!("[{}] {predicate}", current.id)
        } else {
            format!("{} {predicate}", current.name())
        }
    }
}
