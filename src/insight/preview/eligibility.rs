//! The gates that a trigger has to pass. Verdicts, odds and checks all come from here.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::player::Unit;
use super::situation::Moment;
use super::{Obstacle, Player, Reason};
use crate::engine::{Condition, Mission, TeamKey, keys};
use crate::model::ai::{Ai, AiTrigger, Handle, House, Id, Owner, Script, Team, User, Weights};
use crate::model::game::Mode;
use crate::model::rules::ObjectId;

pub type Obstacles = SmallVec<[Obstacle; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Outlook {
    Built,
    OnlyWhen,
    Never,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub outlook: Outlook,
    pub reasons: Vec<Reason>,
}

impl Judgement {
    /// Each reason with its message. Several triggers often wait for the same thing, which is told once.
    pub fn explained(&self, player: &Player<'_>) -> Vec<(Reason, String)> {
        let mut seen = FxHashSet::default();
        let all = self.reasons.iter().map(|reason| (*reason, reason.message(player)));
        all.filter(|(_, message)| seen.insert(message.clone())).collect()
    }
}

fn outlook(obstacles: &[Obstacle]) -> Outlook {
    obstacles
        .iter()
        .map(|obstacle| if obstacle.is_final() { Outlook::Never } else { Outlook::OnlyWhen })
        .max()
        .unwrap_or(Outlook::Built)
}

/// Why a team that has been raised can never set out.
pub fn fill_obstacles(ai: &Ai, id: Id<Team>) -> Obstacles {
    let (team, mut found) = (&ai[id], Obstacles::new());
    match ai.force_of(team) {
        None => found.push(Obstacle::NoTaskForce(id)),
        Some(force) if force.members().any(|member| member.count < 0) => {
            found.push(Obstacle::NegativeCount(id));
        }
        Some(force) if force.members().all(|member| member.count == 0) => {
            found.push(Obstacle::EmptyTaskForce(id));
        }
        Some(force) => found.extend(force.repeated_member().map(|_| Obstacle::RepeatedMember(id))),
    }
    found.extend(
        (!matches!(ai.group_of(team), -1 | -2) && !team.flag(TeamKey::Recruiter))
            .then_some(Obstacle::CannotRecruit(id)),
    );
    found.extend(team.script.is_none().then_some(Obstacle::NoScript(id)));
    found
}

impl AiTrigger {
    /// The condition's outcome, if no course of the match can change it.
    pub fn constant_condition(&self) -> Option<bool> {
        match self.known_condition() {
            None => Some(false),
            Some(Condition::Always) => Some(true),
            Some(condition) if condition.counts_objects() && self.object.is_none() => {
                Some(self.comparator.holds(0))
            }
            Some(condition) => self.comparator.constant().filter(|_| condition.compares()),
        }
    }
}

impl Player<'_> {
    /// In the engine's order. At a given moment, whatever depends on play is decided by it.
    pub fn obstacles(&self, trigger: &AiTrigger, moment: Option<&Moment<'_>>) -> Obstacles {
        let (ai, mut found) = (self.ai, Obstacles::new());
        let situation = moment.map(|moment| moment.situation);
        let is_campaign = ai.scenario.mode == Mode::Campaign;
        let mut gate = |passes: bool, obstacle| found.extend((!passes).then_some(obstacle));
        gate(trigger.teams[0].is_some(), Obstacle::NoFirstTeam);
        gate(
            trigger.is_local || self.globals_ignored_at.is_none(),
            Obstacle::GlobalTriggersIgnored,
        );
        gate(trigger.is_enabled, Obstacle::NotEnabled);
        gate(is_campaign || trigger.in_skirmish, Obstacle::OffInSkirmish);
        gate(trigger.is_for(self.difficulty), Obstacle::OtherDifficulty);
        gate(
            !is_campaign
                || [Owner::All, Owner::Country(self.country.handle)].contains(&trigger.owner),
            Obstacle::OtherOwner,
        );
        gate(self.is_on_side(trigger.side), Obstacle::OtherSide);
        let tech_level = situation.map_or(self.tech_level, |situation| situation.tech_level);
        for team in trigger.distinct_teams().filter(|_| trigger.tech_level > tech_level) {
            gate(
                ai.force_of(&ai[team]).is_none_or(|force| force.tech_level <= tech_level),
                Obstacle::TechLevel(team),
            );
        }
        match (trigger.constant_condition(), moment) {
            (Some(false), _) => gate(false, Obstacle::ImpossibleCondition),
            (_, Some(moment)) => gate(moment.meets(trigger), Obstacle::Condition),
            (constant, None) => gate(constant.is_some(), Obstacle::Condition),
        }
        for team in trigger.distinct_teams() {
            let units = ai
                .force_of(&ai[team])
                .into_iter()
                .flat_map(|force| force.members())
                .filter_map(|member| member.unit());
            for obstacle in units.filter_map(|unit| self.build_obstacle(unit, moment)) {
                if !found.contains(&obstacle) {
                    found.push(obstacle);
                }
            }
        }
        for team in trigger.distinct_teams() {
            let alive = situation.map_or(0, |situation| situation.teams_of(&ai[team].head.id));
            match ai[team].number(TeamKey::Max) {
                0 => found.push(Obstacle::MaxZero(team)),
                max => {
                    found.extend((max > 0 && alive >= max).then_some(Obstacle::MaxReached(team)));
                }
            }
            found.extend(ai[team].task_force.is_none().then_some(Obstacle::NoTaskForce(team)));
        }
        if trigger.weights.start < 1 {
            found.push(if situation.is_none() && self.weight_can_rise(trigger) {
                Obstacle::WeightMustRise
            } else {
                Obstacle::ZeroWeight
            });
        }
        found
    }

    /// The test looks at factories, owners and `BuildLimit`. It ignores prerequisites and money.
    fn build_obstacle(&self, unit: ObjectId, moment: Option<&Moment<'_>>) -> Option<Obstacle> {
        let Unit { owners, build_limit, factory, has_own_factory } = self.units[unit.index()];
        let has_factory = moment
            .map_or(has_own_factory, |moment| moment.can_produce(self.ai.rules[unit].kind, owners));
        let alive = moment.map_or(0, |moment| moment.owned(unit));
        let obstacle = match factory {
            _ if build_limit == 0 => Obstacle::BuildLimitZero(unit),
            None => Obstacle::NoFactory(unit),
            Some(factory) if !has_factory => Obstacle::CapturedFactory { unit, factory },
            _ if alive >= build_limit.saturating_abs() => Obstacle::BuildLimitReached(unit),
            _ => return None,
        };
        // In a campaign a unit that stands ready will do instead.
        match self.ai.scenario.mode {
            Mode::Campaign if alive > 0 => None,
            Mode::Campaign if obstacle.is_final() => Some(Obstacle::UnitOnTheMap(unit)),
            _ => Some(obstacle),
        }
    }

    /// Members that its factories cannot supply in full. The game raises the team regardless, and it waits for them.
    fn shortages(&self, team: Id<Team>, is_by_trigger: bool) -> impl Iterator<Item = Obstacle> {
        let members =
            self.ai.force_of(&self.ai[team]).into_iter().flat_map(|force| force.members());
        members.filter(|member| member.count > 0).filter_map(move |member| {
            let unit = member.unit()?;
            let is_over_limit =
                (1..member.count).contains(&self.units[unit.index()].build_limit.saturating_abs());
            let is_in_reach = || {
                (0..=self.tech_level).contains(&self.ai.rules[unit].int(keys::techno::TECH_LEVEL))
            };
            match self.build_obstacle(unit, None) {
                _ if is_over_limit => Some(Obstacle::OverBuildLimit(unit)),
                // A trigger has gates of its own for the rest.
                _ if is_by_trigger => None,
                obstacle if obstacle.is_some_and(Obstacle::is_final) || !is_in_reach() => {
                    Some(Obstacle::UnitOnTheMap(unit))
                }
                obstacle => obstacle,
            }
        })
    }

    /// Any team of the first type moves the weight when it ends, whoever raised it.
    fn weight_can_rise(&self, trigger: &AiTrigger) -> bool {
        let ai = self.ai;
        let Weights { minimum, maximum, .. } = trigger.weights;
        let Some(team) = trigger.teams[0] else { return false };
        let can_succeed =
            ai.script_of(&ai[team]).is_some_and(|script| script.has(Mission::MARK_SUCCESS));
        let raises = |user: User| match user {
            User::Object(object) => object
                .typed::<AiTrigger>()
                .is_none_or(|other| ai[other].weights.start > 0 && self.may_draw(other)),
            user => user.raises_team(),
        };
        maximum > 0
            && (minimum > 0 || can_succeed)
            && ai.uses(team).iter().any(|used| raises(used.user))
    }

    /// `None` for an object that is neither a team nor a trigger.
    pub fn judge(&self, handle: Handle) -> Option<Judgement> {
        handle
            .typed()
            .map(|team| self.judge_team(team))
            .or_else(|| Some(self.judge_trigger(handle.typed()?)))
    }

    pub fn judge_trigger(&self, id: Id<AiTrigger>) -> Judgement {
        let mut obstacles = self.obstacles(&self.ai[id], None);
        let unfilled: Vec<_> =
            self.ai[id].distinct_teams().map(|team| fill_obstacles(self.ai, team)).collect();
        if unfilled.iter().all(|faults| !faults.is_empty()) {
            let new: Vec<_> =
                unfilled.into_iter().flatten().filter(|fault| !obstacles.contains(fault)).collect();
            obstacles.extend(new);
        }
        obstacles.extend(self.ai[id].distinct_teams().flat_map(|team| self.shortages(team, true)));
        let outlook = outlook(&obstacles);
        obstacles.retain(|obstacle| outlook != Outlook::Never || obstacle.is_final());
        Judgement {
            outlook,
            reasons: obstacles
                .into_iter()
                .map(|obstacle| Reason { obstacle, trigger: Some(id) })
                .collect(),
        }
    }

    fn may_draw(&self, trigger: Id<AiTrigger>) -> bool {
        outlook(&self.obstacles(&self.ai[trigger], None)) != Outlook::Never
    }

    /// Whether a trigger or a map action raises a team that follows the script, at once or after other changes.
    fn may_follow(&self, script: Id<Script>) -> bool {
        let mut open = vec![Handle::from(script)];
        let mut seen = FxHashSet::default();
        while let Some(handle) = open.pop() {
            for used in self.ai.uses(handle) {
                match used.user {
                    User::Object(user)
                        if user.typed().is_some_and(|trigger| self.may_draw(trigger)) =>
                    {
                        return true;
                    }
                    User::Object(user) => open.extend(seen.insert(user).then_some(user)),
                    user if user.raises_team() => return true,
                    _ => {}
                }
            }
        }
        false
    }

    /// Each way of raising a team, with what stands in its way besides filling, and whether it needs to fill.
    fn sources(
        &self,
        id: Id<Team>,
    ) -> impl Iterator<Item = (Option<Id<AiTrigger>>, Obstacles, bool)> {
        let ai = self.ai;
        ai.uses(id).iter().filter_map(move |used| match used.user {
            User::Object(user) => match (user.typed::<AiTrigger>(), user.typed::<Script>()) {
                (Some(trigger), _) => {
                    Some((Some(trigger), self.obstacles(&ai[trigger], None), true))
                }
                (_, script) => script
                    .filter(|&script| self.may_follow(script))
                    .map(|script| (None, [Obstacle::ChangedInto(script)][..].into(), true)),
            },
            user if user.raises_team() => {
                let obstacle = match &ai[id].house {
                    House::Country(country) if *country == self.country.id => None,
                    House::Start(position) if ai.scenario.mode == Mode::Skirmish => {
                        Some(Obstacle::StartPosition(*position))
                    }
                    _ => Some(Obstacle::RaisedForAnotherHouse(id)),
                };
                Some((None, obstacle.into_iter().collect(), !user.is_reinforcement()))
            }
            _ => None,
        })
    }

    /// False only if no source of the team is meant for this side and difficulty. Much quicker than a verdict.
    pub fn is_offered(&self, team: Id<Team>) -> bool {
        let suits = |trigger: Id<AiTrigger>| {
            self.ai[trigger].is_for(self.difficulty) && self.is_on_side(self.ai[trigger].side)
        };
        self.ai
            .uses(team)
            .iter()
            .any(|used| !matches!(used.user, User::Object(user) if user.typed().is_some_and(|trigger| !suits(trigger))))
    }

    /// A team's prospects are those of its best source.
    pub fn judge_team(&self, id: Id<Team>) -> Judgement {
        let unfilled = fill_obstacles(self.ai, id);
        let stops_reinforcements = |fault: &Obstacle| {
            matches!(
                fault,
                Obstacle::NoTaskForce(_) | Obstacle::NoScript(_) | Obstacle::EmptyTaskForce(_)
            )
        };
        let mut sources = Vec::<(_, Option<_>, _)>::new();
        for (trigger, mut obstacles, must_fill) in self.sources(id) {
            obstacles.extend(self.shortages(id, trigger.is_some()).filter(|_| must_fill));
            let is_stuck = unfilled.iter().any(|fault| must_fill || stops_reinforcements(fault));
            sources.push((
                if is_stuck { Outlook::Never } else { outlook(&obstacles) },
                trigger,
                obstacles,
            ));
        }
        // Beside a trigger that is meant for this player, those meant for others explain nothing.
        let is_for_others = |obstacles: &Obstacles| {
            obstacles
                .iter()
                .any(|obstacle| matches!(obstacle, Obstacle::OtherDifficulty | Obstacle::OtherSide))
        };
        if sources.iter().any(|source| source.1.is_some() && !is_for_others(&source.2)) {
            sources.retain(|source| !is_for_others(&source.2));
        }
        let best = sources.iter().map(|source| source.0).min().unwrap_or(Outlook::Never);
        let of_team = unfilled
            .iter()
            .copied()
            .chain(sources.is_empty().then_some(Obstacle::NothingRaisesIt(id)))
            .filter(|_| best == Outlook::Never);
        let mut reasons: Vec<_> =
            of_team.map(|obstacle| Reason { obstacle, trigger: None }).collect();
        if best == Outlook::Never
            && self.ai[id].number(TeamKey::Max) == 0
            && sources.iter().any(|source| source.1.is_some())
        {
            reasons.push(Reason { obstacle: Obstacle::MaxZero(id), trigger: None });
        }
        let general = reasons.len();
        for (_, trigger, obstacles) in sources.into_iter().filter(|source| source.0 == best) {
            for obstacle in obstacles
                .into_iter()
                .filter(|obstacle| obstacle.is_final() == (best == Outlook::Never))
            {
                let is_of_team = matches!(obstacle, Obstacle::OverBuildLimit(_));
                let reason = Reason { obstacle, trigger: trigger.filter(|_| !is_of_team) };
                if reasons[..general].iter().all(|known| known.obstacle != obstacle)
                    && reasons.last() != Some(&reason)
                    && !(is_of_team && reasons.contains(&reason))
                {
                    reasons.push(reason);
                }
            }
        }
        Judgement { outlook: best, reasons }
    }
}
