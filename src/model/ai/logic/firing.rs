//! Which map triggers can fire, and which are sure to.
//!
//! Both are found by spreading out from the triggers that need no other. Whatever depends on play
//! or on an earlier mission counts as possible.

use enum_map::EnumMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{MapLogic, Persistence, Presence, Step, TagRow, Trigger, TriggerId, Variable};
use crate::engine::{Behaviour, Difficulty, Mission, Nature, Remembered, Reporter, action, event};
use crate::format::ini::value;
use crate::model::ai::Ai;

/// Why a map trigger never fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    /// The game drops a trigger whose owner is not in play.
    OwnerAbsent,
    /// No tag reaches it.
    NoTag,
    /// Its flag for the difficulty is off.
    OffForDifficulty,
    /// It starts disabled, and no trigger that can fire enables it.
    NeverEnabled,
    /// Nothing meets the event at this position.
    ImpossibleEvent(usize),
    /// Its tag's persistence is no known number.
    UnknownPersistence,
    /// Its tag waits for the last of its holders, and has none.
    NoHolder,
    /// No object or cell holds its tag to report the event at this position, or any at all.
    Unreported(Option<usize>),
    /// The events at these positions cannot happen in the same instant.
    TwoMoments(usize, usize),
    /// Nothing sets the local variable of this number.
    LocalNeverSet(i32),
    /// It waits for the mission timer, which never runs.
    TimerNeverStarted,
}

/// The prospects of a map trigger on one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    /// It waits for nothing but time.
    Certain,
    /// The same, if some house that need not be in the game is.
    IfInPlay,
    /// It depends on how the game goes.
    Possible,
    /// No course of the game makes it fire.
    Never(Blocker),
}

impl Firing {
    /// Whether the course of a game has no say in it.
    pub fn is_timed(self) -> bool {
        matches!(self, Firing::Certain | Firing::IfInPlay)
    }
}

fn reporter_of(step: &Step) -> Option<Reporter> {
    match step.known?.behaviour {
        Behaviour::Event { reporter, .. } => Some(reporter),
        Behaviour::Action { .. } => None,
    }
}

/// Which of the lists that report in every frame have a tag.
#[derive(Clone, Copy)]
struct Lists {
    house: bool,
    game: bool,
}

impl Lists {
    fn of(logic: &MapLogic, tag: &TagRow) -> Lists {
        let events = tag.chain.iter().flat_map(|&trigger| &logic[trigger].events);
        let has = |wanted| events.clone().any(|event| reporter_of(event) == Some(wanted));
        Lists { house: has(Reporter::House), game: has(Reporter::Game) }
    }
}

/// Two events that never hold together, since each lasts an instant and is then forgotten.
fn clashing_moments(trigger: &Trigger) -> Option<Blocker> {
    let events = &trigger.events;
    let remembers_up_to = events.iter().rposition(|step| event::starts_remembering(step.number));
    let mut forgotten =
        events.iter().filter(|step| match step.known.map(|known| known.behaviour) {
            Some(Behaviour::Event { nature: Nature::Moment, remembered, .. }) => {
                remembered == Remembered::Never || Some(step.position) > remembers_up_to
            }
            _ => false,
        });
    let first = forgotten.next()?;
    let second = forgotten.find(|step| step.number != first.number)?;
    Some(Blocker::TwoMoments(first.position, second.position))
}

/// What keeps the events of a trigger from being met in one of its tags.
fn blocker_in_tag(trigger: &Trigger, tag: &TagRow, lists: Lists) -> Option<Blocker> {
    let Some(persistence) = tag.persistence else { return Some(Blocker::UnknownPersistence) };
    for step in &trigger.events {
        let is_reported = match reporter_of(step) {
            Some(Reporter::Object) => {
                tag.has_objects() || (step.is_event(event::ATTACKED) && lists.house)
            }
            Some(Reporter::Cell) => !tag.cells.is_empty(),
            Some(Reporter::Holder) => tag.has_holder(),
            Some(Reporter::House | Reporter::Game | Reporter::Nothing) | None => true,
        };
        if !is_reported {
            return Some(Blocker::Unreported(Some(step.position)));
        }
    }
    if !tag.has_holder() && !lists.house && !lists.game {
        return Some(Blocker::Unreported(None));
    }
    match persistence {
        Persistence::LastHolder if !tag.has_holder() => Some(Blocker::NoHolder),
        Persistence::Once | Persistence::LastHolder => clashing_moments(trigger),
        Persistence::Repeating => None,
    }
}

/// It stands still until an action starts it, unless the previous mission hands it on.
fn can_timer_run(ai: &Ai, logic: &MapLogic) -> bool {
    let inherits = ai.mission().and_then(|mission| mission.value("Basic", "TimerInherit"));
    if inherits.and_then(value::boolean) == Some(true) {
        return true;
    }
    logic
        .actions()
        .any(|(_, step)| step.is_action(action::START_TIMER) || step.is_action(action::SET_TIMER))
}

/// What keeps a trigger from firing by its own events, variables aside.
fn event_blocker(
    logic: &MapLogic,
    trigger: &Trigger,
    lists: &[Lists],
    has_timer: bool,
) -> Option<Blocker> {
    if !has_timer && trigger.events.iter().any(|step| step.is_event(event::TIMER_AT_ZERO)) {
        return Some(Blocker::TimerNeverStarted);
    }
    if let Some(step) = trigger.events.iter().find(|step| step.nature() == Some(Nature::Never)) {
        return Some(Blocker::ImpossibleEvent(step.position));
    }
    let mut first = None;
    for &tag in &trigger.tags {
        let blocker = blocker_in_tag(trigger, &logic[tag], lists[tag.0])?;
        first = first.or(Some(blocker));
    }
    first
}

fn awaited_locals(trigger: &Trigger) -> impl Iterator<Item = i32> {
    trigger.events.iter().filter(|step| step.is_event(event::LOCAL_ON)).map(|step| step.parameter)
}

/// Whether nothing but time and local variables stand between a trigger and its firing.
fn waits_only_for_time(logic: &MapLogic, trigger: &Trigger) -> bool {
    let is_plain = |step: &Step| {
        step.is_countdown()
            || [event::ALWAYS, event::GAME_TIME, event::LOCAL_ON].contains(&step.number)
    };
    // Another trigger of a tag that fires once can take it away first.
    let keeps_its_tag = |tag: &TagRow| match tag.persistence {
        Some(Persistence::Once) => tag.chain.len() == 1,
        Some(Persistence::Repeating) => true,
        Some(Persistence::LastHolder) | None => false,
    };
    trigger.events.iter().all(is_plain) && logic.tags_of(trigger).any(keeps_its_tag)
}

/// The triggers that are known to fire so far, and what they have brought about.
struct Spread<'a> {
    logic: &'a MapLogic,
    fires: Vec<bool>,
    is_enabled: Vec<bool>,
    is_forced: Vec<bool>,
    set_locals: FxHashSet<i32>,
}

impl<'a> Spread<'a> {
    /// `may_fire` and `may_be_met` say what is possible at all, and possible without being forced.
    fn over(
        logic: &'a MapLogic,
        set_locals: FxHashSet<i32>,
        may_fire: impl Fn(TriggerId) -> bool,
        may_be_met: impl Fn(TriggerId) -> bool,
    ) -> Spread<'a> {
        let count = logic.triggers.len();
        let is_enabled = logic.triggers.iter().map(|trigger| !trigger.is_disabled).collect();
        let mut spread = Spread {
            logic,
            fires: vec![false; count],
            is_enabled,
            is_forced: vec![false; count],
            set_locals,
        };
        let mut waiting = FxHashMap::<i32, Vec<TriggerId>>::default();
        for (id, trigger) in logic.iter() {
            for local in awaited_locals(trigger) {
                waiting.entry(local).or_default().push(id);
            }
        }
        let mut open: Vec<TriggerId> = (0..count).map(TriggerId).collect();
        while let Some(id) = open.pop() {
            if spread.fires[id.0] || !spread.is_enabled[id.0] || !may_fire(id) {
                continue;
            }
            if spread.is_forced[id.0] || (may_be_met(id) && spread.unset_local(id).is_none()) {
                spread.fire(id, &mut waiting, &mut open);
            }
        }
        spread
    }

    fn unset_local(&self, id: TriggerId) -> Option<i32> {
        awaited_locals(&self.logic[id]).find(|local| !self.set_locals.contains(local))
    }

    /// Adds the triggers that have to be looked at again to `open`.
    fn fire(
        &mut self,
        id: TriggerId,
        waiting: &mut FxHashMap<i32, Vec<TriggerId>>,
        open: &mut Vec<TriggerId>,
    ) {
        self.fires[id.0] = true;
        for step in &self.logic[id].actions {
            match (step.number, step.trigger) {
                (action::ENABLE_TRIGGER, Some(other)) => self.is_enabled[other.0] = true,
                (action::FORCE_TRIGGER, Some(other)) => self.is_forced[other.0] = true,
                (action::SET_LOCAL, _) => {
                    self.set_locals.insert(step.parameter);
                    open.extend(waiting.remove(&step.parameter).unwrap_or_default());
                }
                _ => {}
            }
            open.extend(step.trigger);
        }
    }
}

/// What is the same on every difficulty.
struct Groundwork<'a> {
    logic: &'a MapLogic,
    presences: Vec<Presence>,
    event_blockers: Vec<Option<Blocker>>,
    locals_at_start: FxHashSet<i32>,
    /// Those, and the ones that any team's script sets.
    locals_without_triggers: FxHashSet<i32>,
}

impl Groundwork<'_> {
    fn lasting_blocker(&self, id: TriggerId, difficulty: Difficulty) -> Option<Blocker> {
        let trigger = &self.logic[id];
        if self.presences[id.0] == Presence::Absent {
            Some(Blocker::OwnerAbsent)
        } else if trigger.tags.is_empty() {
            Some(Blocker::NoTag)
        } else if !trigger.is_on[difficulty] {
            Some(Blocker::OffForDifficulty)
        } else {
            None
        }
    }

    /// The triggers that another one can disable or destroy.
    fn endangered(&self, possible: &Spread<'_>) -> FxHashSet<TriggerId> {
        let mut endangered = FxHashSet::default();
        for (id, step) in self.logic.actions().filter(|(id, _)| possible.fires[id.0]) {
            if let Some(other) = step.stopped_trigger()
                && other != id
            {
                endangered.insert(other);
            } else if step.is_action(action::DESTROY_TAG)
                && let Some(tag) = step.tag
            {
                endangered.extend(self.logic[tag].chain.iter().filter(|&&other| other != id));
            }
        }
        endangered
    }

    /// The first reason why a trigger is not among those that can fire.
    fn why_never(&self, id: TriggerId, difficulty: Difficulty, possible: &Spread<'_>) -> Blocker {
        if let Some(blocker) = self.lasting_blocker(id, difficulty) {
            return blocker;
        }
        if !possible.is_forced[id.0]
            && let Some(blocker) = self.event_blockers[id.0]
        {
            return blocker;
        }
        if possible.is_enabled[id.0]
            && let Some(local) = possible.unset_local(id)
        {
            return Blocker::LocalNeverSet(local);
        }
        Blocker::NeverEnabled
    }

    fn firings(&self, difficulty: Difficulty) -> Vec<Firing> {
        let logic = self.logic;
        let possible = Spread::over(
            logic,
            self.locals_without_triggers.clone(),
            |id| self.lasting_blocker(id, difficulty).is_none(),
            |id| self.event_blockers[id.0].is_none(),
        );
        let endangered = self.endangered(&possible);
        let timed_among = |is_in_play: fn(Presence) -> bool| {
            Spread::over(
                logic,
                self.locals_at_start.clone(),
                |id| {
                    possible.fires[id.0]
                        && !endangered.contains(&id)
                        && is_in_play(self.presences[id.0])
                },
                |id| self.event_blockers[id.0].is_none() && waits_only_for_time(logic, &logic[id]),
            )
        };
        let certain = timed_among(|presence| presence == Presence::Certain);
        let timed = timed_among(|presence| presence != Presence::Absent);
        let firing = |id: TriggerId| {
            if certain.fires[id.0] {
                return Firing::Certain;
            }
            if timed.fires[id.0] {
                return Firing::IfInPlay;
            }
            if possible.fires[id.0] {
                return Firing::Possible;
            }
            Firing::Never(self.why_never(id, difficulty, &possible))
        };
        logic.iter().map(|(id, _)| firing(id)).collect()
    }
}

pub(super) fn of_all(ai: &Ai, logic: &MapLogic) -> EnumMap<Difficulty, Vec<Firing>> {
    let lists: Vec<Lists> = logic.tags.iter().map(|tag| Lists::of(logic, tag)).collect();
    let locals = 0..ai.engine().limits.variables;
    let locals_at_start: FxHashSet<i32> =
        locals.filter(|&number| ai.starts_set(Variable::Local(number))).collect();
    let mut locals_without_triggers = locals_at_start.clone();
    for script in ai.teams.all().iter().filter_map(|team| ai.script_of(team)) {
        let setting = script.lines.iter().filter(|line| line.mission == Mission::SET_LOCAL);
        locals_without_triggers.extend(setting.map(|line| line.argument));
    }
    let has_timer = can_timer_run(ai, logic);
    let groundwork = Groundwork {
        logic,
        presences: logic.triggers.iter().map(|trigger| ai.presence(&trigger.owner)).collect(),
        event_blockers: logic
            .triggers
            .iter()
            .map(|trigger| event_blocker(logic, trigger, &lists, has_timer))
            .collect(),
        locals_at_start,
        locals_without_triggers,
    };
    EnumMap::from_fn(|difficulty| groundwork.firings(difficulty))
}
