//! References between AI objects, in both directions.

use super::{Ai, AiObject, AiTrigger, Handle, Head, Id, Listed, ScriptLine, Team, waypoint_number};
use crate::engine::{AiKind, AiTriggerField, Mission, TeamKey, action};
use crate::format::ini::value;
use crate::model::game::Loc;
use crate::model::scripting::StepList;

/// What refers to an AI object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    /// Another AI object.
    Object(Handle),
    /// The action of a map trigger, with the action's number.
    MapAction(i32),
    /// An action in a row that has no map trigger, which the game never reads.
    UnreadAction,
    /// The event of a map trigger.
    MapEvent,
}

impl User {
    /// The action that has a team built or recruited.
    pub const CREATE_TEAM: User = User::MapAction(action::CREATE_TEAM);
    pub(super) const DISBAND_TEAM: User = User::MapAction(action::DISBAND_TEAM);
    const REINFORCE: User = User::MapAction(action::REINFORCE);
    const REINFORCE_AT_WAYPOINT: User = User::MapAction(action::REINFORCE_AT);

    /// Whether it is an action that brings a team into play.
    pub fn raises_team(self) -> bool {
        self == User::CREATE_TEAM || self.is_reinforcement()
    }

    /// Whether it is an action that sends a team in from outside.
    pub fn is_reinforcement(self) -> bool {
        self == User::REINFORCE || self == User::REINFORCE_AT_WAYPOINT
    }
}

/// What found the target of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    /// Its ID.
    Id,
    /// Its display name.
    Name,
    /// Its place in its list.
    Position,
}

impl Via {
    pub(super) fn of(target: &Head, text: &str) -> Via {
        if target.id.eq_ignore_ascii_case(text) { Via::Id } else { Via::Name }
    }
}

/// A reference to an AI object, as one load resolved it.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    /// What it found.
    pub target: Handle,
    /// Whose line it is in.
    pub user: User,
    /// That line.
    pub loc: Loc,
    /// Which of the line's comma-separated fields it is, if not the whole value.
    pub field: Option<usize>,
    /// What found the target.
    pub via: Via,
}

/// The waypoint that a reinforcement action has of its own.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The action's reference to the team.
    pub action: Mention,
    /// Its place among the actions of its row, from 0.
    pub position: usize,
    /// `None` if that field is no waypoint's letters.
    pub waypoint: Option<i32>,
}

/// From an action's parameter to its waypoint.
const FIELDS_TO_WAYPOINT: usize = 5;

impl Ai {
    /// The script or the team that a script line changes to.
    pub fn line_target(&self, line: &ScriptLine) -> Option<Handle> {
        match line.mission {
            Mission::CHANGE_SCRIPT => self.scripts.at(line.argument).map(Handle::from),
            Mission::CHANGE_TEAM => self.teams.at(line.argument).map(Handle::from),
            _ => None,
        }
    }

    pub(super) fn add_positional_mentions(&mut self) {
        for (id, script) in self.scripts.iter() {
            for line in &script.lines {
                let Some(target) = self.line_target(line) else { continue };
                self.mentions.push(Mention {
                    target,
                    user: User::Object(id.into()),
                    loc: line.loc,
                    field: Some(1),
                    via: Via::Position,
                });
            }
        }
    }

    /// False for a reference whose line a later one has overridden.
    fn is_live(&self, mention: &Mention) -> bool {
        let User::Object(user) = mention.user else { return true };
        match self.object(user) {
            AiObject::Team(team) => {
                TeamKey::LINKS.into_iter().any(|key| team.loc_of(key) == Some(mention.loc))
            }
            AiObject::AiTrigger(trigger) => {
                let [first, second] = trigger.team_locs;
                let is_second = mention.field == Some(AiTriggerField::SecondTeam.position());
                let in_force = if is_second { second } else { first };
                in_force == Some(mention.loc)
            }
            AiObject::TaskForce(_) | AiObject::Script(_) | AiObject::Tag(_) => true,
        }
    }

    /// The references to an object that are in force.
    pub fn uses(&self, target: impl Into<Handle>) -> &[Mention] {
        let live = self.live_mentions.get_or_init(|| {
            let mut live: Vec<Mention> =
                self.mentions.iter().filter(|mention| self.is_live(mention)).copied().collect();
            live.sort_by_key(|mention| mention.target);
            live.dedup_by_key(|mention| (mention.target, mention.user, mention.loc));
            live
        });
        let target = target.into();
        let start = live.partition_point(|mention| mention.target < target);
        let end = live.partition_point(|mention| mention.target <= target);
        &live[start..end]
    }

    /// The objects of one kind that refer to an object.
    pub fn users<T: Listed>(
        &self,
        target: impl Into<Handle>,
    ) -> impl Iterator<Item = Id<T>> + Clone {
        self.uses(target).iter().filter_map(|mention| match mention.user {
            User::Object(user) => user.typed(),
            User::MapAction(_) | User::UnreadAction | User::MapEvent => None,
        })
    }

    /// Whether nothing in this load refers to an object. AI triggers need no user.
    pub fn is_unused(&self, handle: Handle) -> bool {
        handle.kind != AiKind::AiTrigger && self.uses(handle).is_empty()
    }

    /// The teams that an object is, names, or is named by.
    pub fn teams_around(&self, handle: Handle) -> Vec<Id<Team>> {
        if let Some(team) = handle.typed::<Team>() {
            vec![team]
        } else if let Some(trigger) = handle.typed::<AiTrigger>() {
            self[trigger].distinct_teams().collect()
        } else {
            self.users(handle).collect()
        }
    }

    /// The AI triggers that an object is, or is raised through.
    pub fn triggers_around(&self, handle: Handle) -> Vec<Id<AiTrigger>> {
        if let Some(trigger) = handle.typed::<AiTrigger>() {
            return vec![trigger];
        }
        self.teams_around(handle).into_iter().flat_map(|team| self.users(team)).collect()
    }

    /// The side of the AI triggers around an object, if they all name the same one.
    pub fn sole_side(&self, handle: Handle) -> Option<i32> {
        let triggers = self.triggers_around(handle);
        let side = self[*triggers.first()?].side;
        if side > 0 && triggers.iter().all(|&other| self[other].side == side) {
            Some(side)
        } else {
            None
        }
    }

    /// The task forces or the scripts that an object is, or has through its teams.
    pub fn parts_around(&self, handle: Handle, key: TeamKey) -> Vec<Handle> {
        if key.linked_kind() == Some(handle.kind) {
            return vec![handle];
        }
        self.teams_around(handle).into_iter().filter_map(|team| self[team].link(key)).collect()
    }

    /// Every action that brings a team in at a waypoint of its own.
    pub fn arrivals(&self, team: Handle) -> Vec<Arrival> {
        if !self.uses(team).iter().any(|used| used.user.is_reinforcement()) {
            return Vec::new();
        }
        // One row can have several, which count as one use.
        let mentions = self.mentions.iter().filter(|mention| mention.target == team);
        mentions.filter_map(|mention| self.arrival(mention)).collect()
    }

    /// The waypoint of the action that a mention is in, if it has one of its own.
    pub fn arrival(&self, mention: &Mention) -> Option<Arrival> {
        if mention.user != User::REINFORCE_AT_WAYPOINT {
            return None;
        }
        let field = mention.field? + FIELDS_TO_WAYPOINT;
        let letters = value::items(self.game.entry(mention.loc)?.value).nth(field)?;
        Some(Arrival {
            action: *mention,
            position: (field - 1) / StepList::Actions.width(),
            waypoint: waypoint_number(letters),
        })
    }
}
