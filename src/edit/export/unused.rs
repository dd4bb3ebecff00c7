//! What no scenario and no map can ever reach.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Contexts, scenarios};
use crate::edit::Refusal;
use crate::engine::{AiKind, TeamKey};
use crate::model::ai::{Ai, AiTrigger, Handle, IdSet, Mention, User, Via};
use crate::model::analysis::{AiName, Analysis};
use crate::model::game::{LayerId, LayerSet};

#[derive(Clone, Debug)]
pub struct Remark {
    pub object: AiName,
    pub name: Arc<str>,
    pub reason: String,
}

#[derive(Default)]
pub struct Unused {
    pub objects: IdSet,
    pub removed: Vec<Remark>,
    /// What only a map, a position or inheritance still needs.
    pub kept: Vec<Remark>,
}

/// An ID in lower case, since loads may spell it differently.
type Node = (AiKind, String);

/// `target` has to stay if `user` does, or in any case if there is no user.
#[derive(PartialEq, Eq, Hash)]
struct Need {
    user: Option<Node>,
    target: Node,
}

#[derive(Default)]
struct Findings {
    /// One reason for each, however many maps have one. An ordinary link needs none.
    needs: FxHashMap<Need, Option<String>>,
    /// The global objects, each with why it would go.
    candidates: BTreeMap<Node, Remark>,
}

fn node(ai: &Ai, handle: Handle) -> Node {
    (handle.kind, ai.head(handle).id.to_ascii_lowercase())
}

/// Stands for an object and all that come before it in its list. No ID holds a line break.
fn list_up_to(ai: &Ai, handle: Handle) -> Node {
    let (kind, id) = node(ai, handle);
    (kind, id + "\n")
}

/// Why a trigger cannot fire in this load, whoever plays and however the match goes.
fn cause_of_death(ai: &Ai, trigger: &AiTrigger) -> Option<&'static str> {
    let has_rules = ai.rules.is_loaded();
    let counts_unknown =
        trigger.known_condition().is_some_and(|condition| condition.counts_objects()) && !has_rules;
    let causes = [
        (trigger.teams[0].is_none(), "has no first team"),
        (
            !counts_unknown && trigger.constant_condition() == Some(false),
            "has a condition that can never hold",
        ),
        (
            trigger.distinct_teams().any(|team| ai[team].number(TeamKey::Max) == 0),
            "has a team with Max=0",
        ),
        (
            trigger.weights.start == 0 && trigger.weights.maximum == 0,
            "has a weight of 0 that cannot rise",
        ),
    ];
    causes
        .into_iter()
        .find(|(applies, _)| *applies)
        .map(|(_, cause)| cause)
        .or_else(|| ai.lack_of_audience(trigger, has_rules))
}

impl Findings {
    fn need(&mut self, ai: &Ai, user: Option<Handle>, target: Handle, reason: Option<String>) {
        self.insert(
            Need { user: user.map(|user| node(ai, user)), target: node(ai, target) },
            reason,
        );
    }

    /// The least reason wins, so that the order in which maps finish makes no difference.
    fn insert(&mut self, need: Need, reason: Option<String>) {
        let known = self.needs.entry(need).or_insert_with(|| reason.clone());
        *known = known.take().min(reason);
    }

    fn add(&mut self, ai: &Ai) {
        let engine = ai.engine();
        let map = ai.game.layer(LayerId::Map).map(|map| &map.name);
        for handle in AiKind::editable().flat_map(|kind| ai.handles(kind)) {
            let head = ai.head(handle);
            let trigger = handle.typed::<AiTrigger>().map(|trigger| &ai[trigger]);
            let death = trigger.map(|trigger| cause_of_death(ai, trigger));
            if map.is_none() {
                let reason = death
                    .flatten()
                    .map_or("nothing that stays uses it".into(), |cause| format!("it {cause}"));
                self.candidates.entry(node(ai, handle)).or_insert_with(|| Remark {
                    object: AiName::of(ai, handle),
                    name: head.name.clone(),
                    reason,
                });
            }
            let is_in_map = head.layers().contains(LayerId::Map)
                || trigger.is_some_and(|trigger| trigger.enable_loc.is_some());
            let is_cut = head.id.len() >= engine.limits.safe_id_length
                && head.listed.iter().filter_map(|&loc| ai.game.entry(loc)).any(|entry| {
                    (if trigger.is_some() { entry.key } else { entry.value }).len() > head.id.len()
                });
            let is_inherited = head
                .listed
                .iter()
                .any(|&loc| ai.game.place(loc).is_some_and(|place| place.inherited_from.is_some()));
            match map {
                None if death == Some(None) => self.need(ai, None, handle, None),
                Some(map) if is_in_map => {
                    self.need(ai, None, handle, Some(format!("{map} lists it")));
                }
                Some(map) if death == Some(None) => {
                    self.need(ai, None, handle, Some(format!("it can fire on {map}")));
                }
                _ if is_cut => self.need(
                    ai,
                    None,
                    handle,
                    Some("the game cuts its ID short, so it may stand for another object".into()),
                ),
                _ if is_inherited => {
                    self.need(ai, None, handle, Some("a base file lists it".into()));
                }
                _ => {}
            }
        }
        let links = ai
            .mentions
            .iter()
            .filter(|mention| mention.field.is_none())
            .map(|mention| (mention.target, mention.loc));
        let listings = [AiKind::TaskForce, AiKind::Script]
            .into_iter()
            .flat_map(|kind| ai.handles(kind))
            .flat_map(|handle| ai.head(handle).listed.iter().map(move |&loc| (handle, loc)));
        let is_respelled = |(handle, loc): &(Handle, _)| {
            ai.game.entry(*loc).is_some_and(|entry| entry.value != &*ai.head(*handle).id)
        };
        let respelled: FxHashSet<_> =
            links.chain(listings).filter(is_respelled).map(|(handle, _)| handle).collect();
        let mut furthest = FxHashMap::<(Option<Handle>, AiKind), &Mention>::default();
        for mention in &ai.mentions {
            let user =
                if let (User::Object(user), false) = (mention.user, mention.loc.layer.is_map()) {
                    Some(user)
                } else {
                    None
                };
            if mention.via == Via::Position {
                let known = furthest.entry((user, mention.target.kind)).or_insert(mention);
                *known = if mention.target > known.target { mention } else { known };
            } else if map.is_none() || user.is_none() || mention.via == Via::Name {
                self.need(ai, user, mention.target, map.map(|map| format!("{map} uses it")));
            }
            // The first mention fixes the spelling under which a section is sought.
            let head = ai.head(mention.target);
            if let Some(user) =
                user.filter(|_| mention.loc == head.created && respelled.contains(&mention.target))
            {
                self.need(
                    ai,
                    Some(mention.target),
                    user,
                    Some(format!("it fixes the spelling of {}", head.id)),
                );
            }
        }
        let mut last_positions = BTreeMap::<AiKind, usize>::new();
        for ((user, kind), mention) in furthest {
            let reason = format!("{} counts {kind}s by position", ai.game.name(mention.loc.layer));
            let user = user.map(|user| node(ai, user));
            self.insert(Need { user, target: list_up_to(ai, mention.target) }, Some(reason));
            let last = last_positions.entry(kind).or_default();
            *last = mention.target.position.max(*last);
        }
        self.keep_positions(ai, &last_positions);
    }

    /// Everything up to a position stays, with the teams whose mentions put scripts and tags in that
    /// order. Each position needs the one before it, so that the needs grow in step with the list.
    fn keep_positions(&mut self, ai: &Ai, last_positions: &BTreeMap<AiKind, usize>) {
        let mut link = |from: Handle, target: Node| {
            self.insert(Need { user: Some(list_up_to(ai, from)), target }, None);
        };
        for (&kind, &last) in last_positions {
            for handle in ai.handles(kind).take(last + 1) {
                link(handle, node(ai, handle));
                if let Some(position) = handle.position.checked_sub(1) {
                    link(handle, list_up_to(ai, Handle { kind, position }));
                }
            }
        }
        for mention in &ai.mentions {
            let target = mention.target;
            if let User::Object(team) = mention.user
                && target.kind != AiKind::Team
                && last_positions.get(&target.kind).is_some_and(|&last| target.position <= last)
                && mention.loc == ai.head(target).created
            {
                link(target, node(ai, team));
            }
        }
    }
}

impl Unused {
    pub(super) fn find(contexts: &Contexts<'_>) -> Result<Unused, Refusal> {
        let all = parking_lot::Mutex::new(Findings::default());
        let of_context = |analysis: &Analysis| {
            let mut findings = Findings::default();
            for scenario in scenarios(&analysis.game) {
                findings.add(&analysis.load_ai(scenario));
            }
            let mut all = all.lock();
            for (need, reason) in findings.needs {
                all.insert(need, reason);
            }
            all.candidates.extend(findings.candidates);
            Ok(())
        };
        contexts.each(of_context)?;
        let all = all.into_inner();
        let mut by_user = FxHashMap::<Option<&Node>, Vec<(&Node, Option<&str>)>>::default();
        for (need, reason) in &all.needs {
            by_user.entry(need.user.as_ref()).or_default().push((&need.target, reason.as_deref()));
        }
        for needs in by_user.values_mut() {
            needs.sort_unstable();
        }

        // Ordinary links first, so that only what they do not reach is given a reason.
        let mut reached = FxHashMap::<&Node, Option<&str>>::default();
        for is_ordinary in [true, false] {
            let mut open: Vec<_> = reached
                .iter()
                .map(|(node, reason)| (Some(*node), *reason))
                .chain([(None, None)])
                .collect();
            while let Some((user, inherited)) = open.pop() {
                let needs = by_user.get(&user).into_iter().flatten();
                for &(target, reason) in
                    needs.filter(|(_, reason)| !is_ordinary || reason.is_none())
                {
                    if !reached.contains_key(target) {
                        reached.insert(target, reason.or(inherited));
                        open.push((Some(target), reason.or(inherited)));
                    }
                }
            }
        }
        let global = contexts.analysis.next(
            contexts.analysis.game.only(LayerSet::before(LayerId::Map)),
            contexts.analysis.scenario,
        );
        let is_listed = |remark: &Remark| {
            scenarios(&global.game).into_iter().any(|scenario| {
                let ai = global.ai_in(scenario);
                remark.object.find(&ai).is_some_and(|handle| !ai.head(handle).listed.is_empty())
            })
        };
        let mut unused = Unused::default();
        for (node, remark) in &all.candidates {
            match reached.get(node) {
                Some(None) => {}
                Some(Some(reason)) => unused.kept.extend(
                    is_listed(remark)
                        .then(|| Remark { reason: (*reason).into(), ..remark.clone() }),
                ),
                None => {
                    unused.objects.insert(node.0, &node.1);
                    unused.removed.extend(is_listed(remark).then(|| remark.clone()));
                }
            }
        }
        Ok(unused)
    }
}
