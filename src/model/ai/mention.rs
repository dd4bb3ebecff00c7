//! References between AI objects, in both directions.

use super::{Ai, AiKind, Handle, Head, Id, Script, Team, Trigger};
use crate::engine::{Mission, TeamKey, TriggerField};
use crate::format::ini::value;
use crate::model::game::Loc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    Object(Handle),
    /// With the action's number.
    MapAction(i32),
    MapEvent,
}

impl User {
    pub const CREATE_TEAM: User = User::MapAction(4);

    pub fn raises_team(self) -> bool {
        self == User::CREATE_TEAM || self.is_reinforcement()
    }

    pub fn is_reinforcement(self) -> bool {
        matches!(self, User::MapAction(7 | 80))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    Id,
    Name,
    Position,
}

impl Via {
    pub(super) fn of(target: &Head, text: &str) -> Via {
        if target.id.eq_ignore_ascii_case(text) { Via::Id } else { Via::Name }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub target: Handle,
    pub user: User,
    pub loc: Loc,
    /// Which of the line's comma-separated fields it is, if not the whole value.
    pub field: Option<usize>,
    pub via: Via,
}

impl Ai {
    pub(super) fn add_positional_mentions(&mut self) {
        for (id, script) in self.scripts.iter() {
            for line in &script.lines {
                let target = match line.mission {
                    Mission::CHANGE_SCRIPT => self.scripts.at(line.argument).map(Handle::from),
                    Mission::CHANGE_TEAM => self.teams.at(line.argument).map(Handle::from),
                    _ => None,
                };
                let (user, loc) = (User::Object(id.into()), line.loc);
                self.mentions.extend(target.map(|target| Mention {
                    target,
                    user,
                    loc,
                    field: Some(1),
                    via: Via::Position,
                }));
            }
        }
    }

    fn is_live(&self, mention: &Mention) -> bool {
        let User::Object(user) = mention.user else { return true };
        if let Some(team) = user.typed::<Team>() {
            [TeamKey::TaskForce, TeamKey::Script, TeamKey::Tag]
                .iter()
                .any(|&key| self[team].loc_of(key) == Some(mention.loc))
        } else if let Some(trigger) = user.typed::<Trigger>() {
            self[trigger].team_locs
                [usize::from(mention.field == Some(TriggerField::SecondTeam as usize))]
                == Some(mention.loc)
        } else {
            true
        }
    }

    /// The references to an object that are in force.
    pub fn uses(&self, target: impl Into<Handle>) -> &[Mention] {
        let live = self.live_mentions.get_or_init(|| {
            let mut live: Vec<_> =
                self.mentions.iter().filter(|mention| self.is_live(mention)).copied().collect();
            live.sort_by_key(|mention| mention.target);
            live.dedup_by_key(|mention| (mention.target, mention.user, mention.loc));
            live
        });
        let target = target.into();
        &live[live.partition_point(|mention| mention.target < target)
            ..live.partition_point(|mention| mention.target <= target)]
    }

    pub fn users<T: super::Listed>(
        &self,
        target: impl Into<Handle>,
    ) -> impl Iterator<Item = Id<T>> + Clone {
        self.uses(target).iter().filter_map(|mention| {
            if let User::Object(user) = mention.user { user.typed() } else { None }
        })
    }

    /// Triggers need no user.
    pub fn is_unused(&self, handle: Handle) -> bool {
        handle.kind != AiKind::Trigger && self.uses(handle).is_empty()
    }

    /// The teams that an object is, names, or is named by.
    pub fn teams_around(&self, handle: Handle) -> Vec<Id<Team>> {
        match (handle.typed::<Team>(), handle.typed::<Trigger>()) {
            (Some(team), _) => vec![team],
            (_, Some(trigger)) => self[trigger].distinct_teams().collect(),
            _ => self.users(handle).collect(),
        }
    }

    /// The triggers that an object is, or is raised through.
    pub fn triggers_around(&self, handle: Handle) -> Vec<Id<Trigger>> {
        match handle.typed() {
            Some(trigger) => vec![trigger],
            None => {
                self.teams_around(handle).into_iter().flat_map(|team| self.users(team)).collect()
            }
        }
    }

    /// The map actions that bring a team in at a waypoint of their own, each with that waypoint.
    pub fn arrivals(&self, team: Handle) -> impl Iterator<Item = (&Mention, Option<i32>)> {
        // One row can have several, which count as one use.
        let is_sent = self.uses(team).iter().any(|used| used.user.is_reinforcement());
        let mentions = if is_sent { &self.mentions[..] } else { &[] };
        mentions
            .iter()
            .filter(move |action| action.target == team)
            .filter_map(|action| Some((action, self.arrival(action)?.1)))
    }

    /// The waypoint that a reinforcement action has of its own, with its field in the action's row.
    pub fn arrival(&self, mention: &Mention) -> Option<(usize, Option<i32>)> {
        let field = mention.field.filter(|_| mention.user == User::MapAction(80))? + 5;
        Some((
            field,
            super::waypoint_number(value::items(self.game.entry(mention.loc)?.value).nth(field)?),
        ))
    }

    pub fn script_of(&self, team: &Team) -> Option<&Script> {
        team.script.map(|script| &self[script])
    }
}
