//! Which AI objects have to stay, and which ones they need in turn, gathered from any number of
//! loads.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Remark;
use crate::engine::{AiKind, AiTriggerField, Condition, TeamKey};
use crate::model::ai::{Ai, AiTrigger, Handle, Mention, User, Via};
use crate::model::analysis::AiName;
use crate::model::game::{LayerId, Loc};

/// An object as every load knows it, or a stretch of a list.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Needed {
    pub kind: AiKind,
    /// In lower case, since loads may spell it differently.
    pub id: String,
}

impl Needed {
    fn object(ai: &Ai, handle: Handle) -> Needed {
        Needed { kind: handle.kind, id: ai.head(handle).id.to_ascii_lowercase() }
    }

    /// Stands for an object and all that come before it in its list.
    fn list_up_to(ai: &Ai, handle: Handle) -> Needed {
        let mut list = Needed::object(ai, handle);
        // No ID holds a line break, so this is never taken for an object.
        list.id.push('\n');
        list
    }
}

/// `target` has to stay if `user` does, or in any case if there is no user.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Need {
    pub user: Option<Needed>,
    pub target: Needed,
}

/// All that the loads so far need.
#[derive(Default)]
pub(super) struct NeedGraph {
    /// One reason for each, however many maps have one. An ordinary link needs none.
    pub needs: FxHashMap<Need, Option<String>>,
    /// The global objects, each with why it would go.
    pub candidates: BTreeMap<Needed, Remark>,
}

impl NeedGraph {
    /// Takes in what other loads need.
    pub(super) fn merge(&mut self, other: NeedGraph) {
        for (need, reason) in other.needs {
            self.insert(need, reason);
        }
        self.candidates.extend(other.candidates);
    }

    /// The least reason wins, so that the order in which maps finish makes no difference.
    fn insert(&mut self, need: Need, reason: Option<String>) {
        if self.needs.get(&need).is_none_or(|known| reason < *known) {
            self.needs.insert(need, reason);
        }
    }

    fn need(&mut self, ai: &Ai, user: Option<Handle>, target: Handle, reason: Option<String>) {
        let user = user.map(|user| Needed::object(ai, user));
        self.insert(Need { user, target: Needed::object(ai, target) }, reason);
    }

    /// Takes in what one load needs.
    pub(super) fn add_load(&mut self, ai: &Ai) {
        for handle in AiKind::editable().flat_map(|kind| ai.handles(kind)) {
            self.add_object(ai, handle);
        }
        self.add_links(ai);
        self.add_spellings(ai);
        self.add_positions(ai);
    }

    /// Adds what makes an object stay even if nothing uses it.
    fn add_object(&mut self, ai: &Ai, handle: Handle) {
        let trigger = handle.typed::<AiTrigger>().map(|trigger| &ai[trigger]);
        let obstacle = trigger.and_then(|trigger| why_it_cannot_fire(ai, trigger));
        let can_fire = trigger.is_some() && obstacle.is_none();
        let map = ai.game.layer(LayerId::Map);
        if map.is_none() {
            self.add_candidate(ai, handle, obstacle);
        }
        let is_listed_by_map = ai.head(handle).layers().contains(LayerId::Map)
            || trigger.is_some_and(|trigger| trigger.enable_loc.is_some());
        let reason = if map.is_none() && can_fire {
            // This is what AI data is for, and takes no explaining.
            None
        } else if let Some(map) = map
            && is_listed_by_map
        {
            Some(format!("{} lists it", map.name))
        } else if let Some(map) = map
            && can_fire
        {
            Some(format!("it can fire on {}", map.name))
        } else if has_cut_id(ai, handle) {
            Some("the game cuts its ID short, so it may stand for another object".into())
        } else if is_listed_by_base_file(ai, handle) {
            Some("a base file lists it".into())
        } else {
            return;
        };
        self.need(ai, None, handle, reason);
    }

    /// `obstacle` is why it cannot fire, if it is an AI trigger.
    fn add_candidate(&mut self, ai: &Ai, handle: Handle, obstacle: Option<&str>) {
        self.candidates.entry(Needed::object(ai, handle)).or_insert_with(|| Remark {
            object: AiName::of(ai, handle),
            name: ai.head(handle).name.clone(),
            reason: match obstacle {
                Some(obstacle) => format!("it {obstacle}"),
                None => "nothing that stays uses it".into(),
            },
        });
    }

    /// Adds the references by ID and by name.
    fn add_links(&mut self, ai: &Ai) {
        let map = ai.game.layer(LayerId::Map);
        for mention in &ai.mentions {
            let user = global_user(mention);
            let is_news = match mention.via {
                // The load without a map has seen the global files' references by ID.
                Via::Id => map.is_none() || user.is_none(),
                Via::Name => true,
                Via::Position => false,
            };
            if is_news {
                let reason = map.map(|map| format!("{} uses it", map.name));
                self.need(ai, user, mention.target, reason);
            }
        }
    }

    /// The first mention fixes the spelling under which a section is sought. Where other lines
    /// spell it otherwise, the object needs whatever mentions it first.
    fn add_spellings(&mut self, ai: &Ai) {
        let respelled = respelled_objects(ai);
        for mention in &ai.mentions {
            let head = ai.head(mention.target);
            if let Some(first_user) = global_user(mention)
                && mention.loc == head.created
                && respelled.contains(&mention.target)
            {
                let reason = format!("it fixes the spelling of {}", head.id);
                self.need(ai, Some(mention.target), first_user, Some(reason));
            }
        }
    }

    /// A reference by position needs the list up to there.
    fn add_positions(&mut self, ai: &Ai) {
        let mut last_positions = BTreeMap::<AiKind, usize>::new();
        for mention in furthest_positional_mentions(ai) {
            let Handle { kind, position } = mention.target;
            let user = global_user(mention).map(|user| Needed::object(ai, user));
            let reason = format!("{} counts {kind}s by position", ai.game.name(mention.loc.layer));
            self.insert(
                Need { user, target: Needed::list_up_to(ai, mention.target) },
                Some(reason),
            );
            let last = last_positions.entry(kind).or_default();
            *last = position.max(*last);
        }
        for (&kind, &last) in &last_positions {
            self.add_list(ai, kind, last);
        }
        self.add_list_makers(ai, &last_positions);
    }

    /// Each stretch of a list needs its last object and the stretch before that, so that the needs
    /// grow in step with the list.
    fn add_list(&mut self, ai: &Ai, kind: AiKind, last_position: usize) {
        for handle in ai.handles(kind).take(last_position + 1) {
            self.list_needs(ai, handle, Needed::object(ai, handle));
            if let Some(position) = handle.position.checked_sub(1) {
                self.list_needs(ai, handle, Needed::list_up_to(ai, Handle { kind, position }));
            }
        }
    }

    /// Scripts and tags enter their lists as teams name them, so a list needs those teams too.
    fn add_list_makers(&mut self, ai: &Ai, last_positions: &BTreeMap<AiKind, usize>) {
        for mention in &ai.mentions {
            let target = mention.target;
            if let User::Object(team) = mention.user
                && target.kind != AiKind::Team
                && last_positions.get(&target.kind).is_some_and(|&last| target.position <= last)
                && mention.loc == ai.head(target).created
            {
                self.list_needs(ai, target, Needed::object(ai, team));
            }
        }
    }

    fn list_needs(&mut self, ai: &Ai, up_to: Handle, target: Needed) {
        self.insert(Need { user: Some(Needed::list_up_to(ai, up_to)), target }, None);
    }
}

/// The object of the global files whose line a mention is in. A map's lines stay in any case.
fn global_user(mention: &Mention) -> Option<Handle> {
    match mention.user {
        User::Object(user) if !mention.loc.layer.is_map() => Some(user),
        User::Object(_) | User::MapAction(_) | User::UnreadAction | User::MapEvent => None,
    }
}

/// Of each user's references by position into each list, the first that reaches furthest.
fn furthest_positional_mentions(ai: &Ai) -> impl Iterator<Item = &Mention> {
    let mut by_user_and_list = FxHashMap::<(Option<Handle>, AiKind), &Mention>::default();
    for mention in &ai.mentions {
        if mention.via != Via::Position {
            continue;
        }
        let user_and_list = (global_user(mention), mention.target.kind);
        let furthest = by_user_and_list.entry(user_and_list).or_insert(mention);
        if mention.target > furthest.target {
            *furthest = mention;
        }
    }
    by_user_and_list.into_values()
}

/// The objects that a team's key, or their own registry, spells otherwise than they are stored.
fn respelled_objects(ai: &Ai) -> FxHashSet<Handle> {
    let mut respelled = FxHashSet::default();
    for mention in &ai.mentions {
        if mention.field.is_none() && spells_otherwise(ai, mention.loc, mention.target) {
            respelled.insert(mention.target);
        }
    }
    for handle in ai.handles(AiKind::TaskForce).chain(ai.handles(AiKind::Script)) {
        if ai.head(handle).listed.iter().any(|&loc| spells_otherwise(ai, loc, handle)) {
            respelled.insert(handle);
        }
    }
    respelled
}

fn spells_otherwise(ai: &Ai, loc: Loc, object: Handle) -> bool {
    ai.game.entry(loc).is_some_and(|entry| entry.value != &*ai.head(object).id)
}

/// Whether a registry lists the object under a longer ID than the engine stores.
fn has_cut_id(ai: &Ai, handle: Handle) -> bool {
    let head = ai.head(handle);
    if head.id.len() < ai.engine().limits.safe_id_length {
        return false;
    }
    head.listed.iter().filter_map(|&loc| ai.game.entry(loc)).any(|entry| {
        let written = if handle.kind.has_section() { entry.value } else { entry.key };
        written.len() > head.id.len()
    })
}

fn is_listed_by_base_file(ai: &Ai, handle: Handle) -> bool {
    let mut places = ai.head(handle).listed.iter().filter_map(|&loc| ai.game.place(loc));
    places.any(|place| place.inherited_from.is_some())
}

/// Why an AI trigger cannot fire in this load, whoever plays and however the match goes.
fn why_it_cannot_fire(ai: &Ai, trigger: &AiTrigger) -> Option<&'static str> {
    let has_rules = ai.rules.is_loaded();
    // Without rules, no type that a condition counts is found.
    let counts_unknown_type =
        !has_rules && trigger.known_condition().is_some_and(Condition::counts_objects);
    if trigger.team_in(AiTriggerField::FirstTeam).is_none() {
        Some("has no first team")
    } else if !counts_unknown_type && trigger.constant_condition() == Some(false) {
        Some("has a condition that can never hold")
    } else if trigger.distinct_teams().any(|team| ai[team].number(TeamKey::Max) == 0) {
        Some("has a team with Max=0")
    } else if trigger.weights.start == 0 && trigger.weights.maximum == 0 {
        Some("has a weight of 0 that cannot rise")
    } else {
        ai.lack_of_audience(trigger, has_rules)
    }
}
