//! What no scenario and no map can ever reach.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::every_map::{EveryMap, ai_around_map, scenarios};
use super::needs::{NeedGraph, Needed};
use crate::edit::Refusal;
use crate::model::ai::{IdSet, SwitchedOn};
use crate::model::analysis::{AiName, Analysis};
use crate::model::game::{LayerId, LayerSet};

/// Why one object goes, or stays.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Its kind and ID.
    pub object: AiName,
    /// Its display name.
    pub name: Arc<str>,
    /// A clause, such as "it has no first team".
    pub reason: String,
}

/// The objects of the global AI files that can go.
#[derive(Default)]
pub struct Unused {
    /// All of them, with the empty ones that only a reference creates.
    pub objects: IdSet,
    /// Those that a registry lists.
    pub removed: Vec<Remark>,
    /// What only a map, a position or inheritance still needs.
    pub kept: Vec<Remark>,
}

impl Unused {
    /// Loads every scenario of every map, and keeps what any of them needs.
    pub(super) fn find(every_map: &EveryMap<'_>) -> Result<Unused, Refusal> {
        let graph = gather_needs(every_map)?;
        let reached = Reachable::in_graph(&graph).reasons;
        let open = &every_map.analysis;
        let global = open.next(open.game.only(LayerSet::before(LayerId::Map)), open.scenario);
        let mut unused = Unused::default();
        for (candidate, remark) in &graph.candidates {
            let Some(&reason) = reached.get(candidate) else {
                unused.objects.insert(candidate.kind, &candidate.id);
                if is_listed(&global, &remark.object) {
                    unused.removed.push(remark.clone());
                }
                continue;
            };
            if let Some(reason) = reason
                && is_listed(&global, &remark.object)
            {
                unused.kept.push(Remark { reason: reason.into(), ..remark.clone() });
            }
        }
        Ok(unused)
    }
}

fn gather_needs(every_map: &EveryMap<'_>) -> Result<NeedGraph, Refusal> {
    let all = Mutex::new(NeedGraph::default());
    let without_map = every_map.analysis.with_map(None);
    every_map.visit(|analysis| {
        let mut of_map = NeedGraph::default();
        for scenario in scenarios(&analysis.game) {
            of_map.add_load(
                &ai_around_map(analysis, &without_map, scenario, SwitchedOn::Listed)
                    .unwrap_or_else(|| analysis.load_ai(scenario)),
            );
        }
        all.lock().merge(of_map);
        Ok(())
    })?;
    Ok(all.into_inner())
}

/// Whether a registry lists the object in any scenario.
fn is_listed(analysis: &Analysis, object: &AiName) -> bool {
    scenarios(&analysis.game).into_iter().any(|scenario| {
        let ai = analysis.ai_in(scenario);
        object.find(&ai).is_some_and(|handle| !ai.head(handle).listed.is_empty())
    })
}

/// Something that has to stay, with the reason unless it is an ordinary link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NeededFor<'a> {
    target: &'a Needed,
    reason: Option<&'a str>,
}

/// Which needs a walk through the graph follows.
#[derive(Clone, Copy, PartialEq)]
enum FollowedNeeds {
    OrdinaryLinks,
    All,
}

/// All that the needs without a user lead to.
struct Reachable<'a> {
    /// Under `None` is what stays in any case.
    needs_by_user: FxHashMap<Option<&'a Needed>, Vec<NeededFor<'a>>>,
    /// What has been reached, with the last reason on the way there.
    reasons: FxHashMap<&'a Needed, Option<&'a str>>,
}

impl<'a> Reachable<'a> {
    fn in_graph(graph: &'a NeedGraph) -> Reachable<'a> {
        let mut needs_by_user = FxHashMap::<_, Vec<_>>::default();
        for (need, reason) in &graph.needs {
            let needed = NeededFor { target: &need.target, reason: reason.as_deref() };
            needs_by_user.entry(need.user.as_ref()).or_default().push(needed);
        }
        // The order in which the maps finished must not decide which reason is given.
        for needs in needs_by_user.values_mut() {
            needs.sort_unstable();
        }
        let mut reachable = Reachable { needs_by_user, reasons: FxHashMap::default() };
        // Ordinary links first, so that only what they do not reach is given a reason.
        reachable.walk(FollowedNeeds::OrdinaryLinks);
        reachable.walk(FollowedNeeds::All);
        reachable
    }

    /// Goes on from what stays in any case, and from all that has been reached.
    fn walk(&mut self, followed: FollowedNeeds) {
        let mut users: Vec<Option<&Needed>> = self.reasons.keys().copied().map(Some).collect();
        users.push(None);
        while let Some(user) = users.pop() {
            let Some(needs) = self.needs_by_user.get(&user) else { continue };
            let users_reason = user.and_then(|user| self.reasons[user]);
            for &NeededFor { target, reason } in needs {
                let is_followed = followed == FollowedNeeds::All || reason.is_none();
                if is_followed && !self.reasons.contains_key(target) {
                    self.reasons.insert(target, reason.or(users_reason));
                    users.push(Some(target));
                }
            }
        }
    }
}
