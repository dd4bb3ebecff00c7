//! Whether a team or an AI trigger's teams ever take the field, and why not.

use rustc_hash::FxHashSet;

use super::eligibility::{Obstacles, Raiser, fill_obstacles};
use super::{Obstacle, Player, Reason};
use crate::engine::TeamKey;
use crate::model::ai::{AiTrigger, Handle, House, Id, Mention, Script, Team, User};
use crate::model::game::Mode;

/// The prospects of a team or an AI trigger, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Outlook {
    /// Nothing stands in its way.
    Built,
    /// It depends on how the match goes.
    OnlyWhen,
    /// No course of the match allows it.
    Never,
}

impl Outlook {
    fn with(obstacles: &[Obstacle]) -> Outlook {
        if obstacles.iter().any(|obstacle| obstacle.is_final()) {
            Outlook::Never
        } else if obstacles.is_empty() {
            Outlook::Built
        } else {
            Outlook::OnlyWhen
        }
    }

    /// Where something never happens, what else it would have to wait for is no reason.
    fn is_explained_by(self, obstacle: Obstacle) -> bool {
        obstacle.is_final() == (self == Outlook::Never)
    }
}

/// An outlook for one player, with its grounds.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// What comes of it.
    pub outlook: Outlook,
    /// What it has to wait for, or what rules it out.
    pub reasons: Vec<Reason>,
}

impl Judgement {
    /// Each reason with its message. Several AI triggers often wait for the same thing, which is
    /// told once.
    pub(in crate::insight) fn explained(&self, player: &Player<'_>) -> Vec<(Reason, String)> {
        let mut seen = FxHashSet::default();
        let mut explained = Vec::new();
        for &reason in &self.reasons {
            let message = reason.message(player);
            if seen.insert(message.clone()) {
                explained.push((reason, message));
            }
        }
        explained
    }
}

/// One way of raising a team.
struct Route {
    raiser: Raiser,
    /// Without the faults of the team itself, which are the same for every route.
    obstacles: Obstacles,
    /// With those faults.
    outlook: Outlook,
}

impl Route {
    fn is_by_trigger(&self) -> bool {
        self.raiser.trigger().is_some()
    }

    fn is_for_other_players(&self) -> bool {
        self.obstacles.contains(&Obstacle::OtherDifficulty)
            || self.obstacles.contains(&Obstacle::OtherSide)
    }
}

impl Player<'_> {
    /// `None` for an object that is neither a team nor an AI trigger.
    pub fn judge(&self, handle: Handle) -> Option<Judgement> {
        if let Some(team) = handle.typed::<Team>() {
            return Some(self.judge_team(team));
        }
        let trigger = handle.typed::<AiTrigger>()?;
        Some(self.judge_trigger(trigger))
    }

    /// Whether it is drawn, and at least one of its teams then sets out.
    pub fn judge_trigger(&self, id: Id<AiTrigger>) -> Judgement {
        let trigger = &self.ai[id];
        let mut obstacles = self.obstacles(trigger);
        let mut faults = self.faults_if_no_team_fills(trigger);
        faults.retain(|fault| !obstacles.contains(fault));
        obstacles.extend(faults);
        for team in trigger.distinct_teams() {
            self.add_shortages(team, Raiser::AiTrigger(id), &mut obstacles);
        }

        let outlook = Outlook::with(&obstacles);
        obstacles.retain(|obstacle| outlook.is_explained_by(*obstacle));
        let reasons = obstacles.into_iter().map(|obstacle| Reason { obstacle, trigger: Some(id) });
        Judgement { outlook, reasons: reasons.collect() }
    }

    fn faults_if_no_team_fills(&self, trigger: &AiTrigger) -> Obstacles {
        let mut all = Obstacles::new();
        for team in trigger.distinct_teams() {
            let faults = fill_obstacles(self.ai, team);
            if faults.is_empty() {
                return Obstacles::new();
            }
            all.extend(faults);
        }
        all
    }

    /// Whether an AI trigger's outlook is better than never. It spares judging those that
    /// are for other players.
    pub(in crate::insight) fn ever_sends_trigger(&self, id: Id<AiTrigger>) -> bool {
        self.is_meant_by(&self.ai[id]) && self.judge_trigger(id).outlook != Outlook::Never
    }

    /// The same for a team.
    pub(in crate::insight) fn ever_sends_team(&self, id: Id<Team>) -> bool {
        let has_user_for_it = self.ai.uses(id).iter().any(|used| {
            ai_trigger_of(used.user).is_none_or(|trigger| self.is_meant_by(&self.ai[trigger]))
        });
        has_user_for_it && self.judge_team(id).outlook != Outlook::Never
    }

    /// A team's prospects are those of the best way of raising it.
    pub fn judge_team(&self, id: Id<Team>) -> Judgement {
        let faults = fill_obstacles(self.ai, id);
        let mut routes: Vec<Route> =
            self.ai.uses(id).iter().filter_map(|used| self.route(id, used, &faults)).collect();
        // Beside an AI trigger that is meant for this player, those for others explain nothing.
        if routes.iter().any(|route| route.is_by_trigger() && !route.is_for_other_players()) {
            routes.retain(|route| !route.is_for_other_players());
        }
        let outlook = routes.iter().map(|route| route.outlook).min().unwrap_or(Outlook::Never);

        let mut of_team = Obstacles::new();
        if outlook == Outlook::Never {
            of_team = faults;
            if routes.is_empty() {
                of_team.push(Obstacle::NothingRaisesIt(id));
            }
            if self.ai[id].number(TeamKey::Max) == 0 && routes.iter().any(Route::is_by_trigger) {
                of_team.push(Obstacle::MaxZero(id));
            }
        }
        Judgement { outlook, reasons: reasons_for(outlook, &of_team, &routes) }
    }

    /// `None` if this user of a team never raises it. `faults` are the team's own.
    fn route(&self, team: Id<Team>, used: &Mention, faults: &[Obstacle]) -> Option<Route> {
        let user = used.user;
        let raiser;
        let mut obstacles = Obstacles::new();
        if let Some(trigger) = ai_trigger_of(user) {
            raiser = Raiser::AiTrigger(trigger);
            obstacles = self.obstacles(&self.ai[trigger]);
        } else if let User::Object(object) = user
            && let Some(script) = object.typed::<Script>()
            && self.may_follow(script)
        {
            raiser = Raiser::Script;
            obstacles.push(Obstacle::ChangedInto(script));
        } else if user.raises_team() {
            raiser =
                if user.is_reinforcement() { Raiser::Reinforcement } else { Raiser::MapAction };
            obstacles = self.action_obstacles(used)?;
            obstacles.extend(self.house_obstacle(team));
        } else {
            return None;
        }

        let is_stuck = if raiser == Raiser::Reinforcement {
            faults.iter().copied().any(stops_reinforcements)
        } else {
            self.add_shortages(team, raiser, &mut obstacles);
            !faults.is_empty()
        };
        let outlook = if is_stuck { Outlook::Never } else { Outlook::with(&obstacles) };
        Some(Route { raiser, obstacles, outlook })
    }

    /// A map action raises a team for its `House`, which may not be this player.
    fn house_obstacle(&self, team: Id<Team>) -> Option<Obstacle> {
        match &self.ai[team].house {
            House::Country(country) if *country == self.country.id => None,
            House::Start(position) if self.ai.scenario.mode == Mode::Skirmish => {
                Some(Obstacle::StartPosition(*position))
            }
            House::Country(_) | House::Start(_) | House::Nobody | House::Unknown(_) => {
                Some(Obstacle::RaisedForAnotherHouse(team))
            }
        }
    }

    /// Whether an AI trigger or a map action raises a team that follows the script, at once or
    /// after other changes.
    fn may_follow(&self, script: Id<Script>) -> bool {
        let mut open = vec![Handle::from(script)];
        let mut seen = FxHashSet::default();
        while let Some(handle) = open.pop() {
            for used in self.ai.uses(handle) {
                let raises_team = match ai_trigger_of(used.user) {
                    Some(trigger) => self.may_draw(&self.ai[trigger]),
                    None => self.ai.map_raises(used, self.difficulty),
                };
                if raises_team {
                    return true;
                }
                if let User::Object(user) = used.user
                    && seen.insert(user)
                {
                    open.push(user);
                }
            }
        }
        false
    }
}

fn ai_trigger_of(user: User) -> Option<Id<AiTrigger>> {
    match user {
        User::Object(object) => object.typed(),
        User::MapAction(_) | User::UnreadAction | User::MapEvent => None,
    }
}

fn stops_reinforcements(fault: Obstacle) -> bool {
    matches!(fault, Obstacle::NoTaskForce(_) | Obstacle::NoScript(_) | Obstacle::EmptyTaskForce(_))
}

/// The obstacles of the team itself, and then those of each route that has its outlook.
fn reasons_for(outlook: Outlook, of_team: &[Obstacle], routes: &[Route]) -> Vec<Reason> {
    let mut reasons: Vec<Reason> =
        of_team.iter().map(|&obstacle| Reason { obstacle, trigger: None }).collect();
    for route in routes.iter().filter(|route| route.outlook == outlook) {
        for &obstacle in &route.obstacles {
            if !outlook.is_explained_by(obstacle) || of_team.contains(&obstacle) {
                continue;
            }
            if matches!(obstacle, Obstacle::OverBuildLimit(_)) {
                // Every route meets this one, so it is told once and of none.
                let reason = Reason { obstacle, trigger: None };
                if !reasons.contains(&reason) {
                    reasons.push(reason);
                }
            } else {
                let reason = Reason { obstacle, trigger: route.raiser.trigger() };
                if reasons.last() != Some(&reason) {
                    reasons.push(reason);
                }
            }
        }
    }
    reasons
}
