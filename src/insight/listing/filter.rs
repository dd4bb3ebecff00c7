//! Which objects a list shows, and in what order.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Column, TableCell, task_forces_of};
use crate::engine::{AiKind, Difficulty, Kind, TeamKey};
use crate::insight::preview::Player;
use crate::model::ai::{Ai, AiObject, AiTrigger, Handle, House, Owner, Team};
use crate::model::analysis::Query;
use crate::model::game::LayerId;

/// What an object must be to be listed. It passes through the teams and AI triggers that it
/// belongs with. The default lets everything pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// Words to find in its name and ID, or in those of what it consists of. Or the whole ID of
    /// something that uses it.
    pub text: String,
    /// Counted from 1, as in an AI trigger.
    pub side: Option<i32>,
    /// The ID of a team's `House` or an AI trigger's owner.
    pub house: Option<Arc<str>>,
    /// One that an AI trigger is for.
    pub difficulty: Option<Difficulty>,
    /// One that has it.
    pub layer: Option<LayerId>,
    /// The ID of a member.
    pub unit: Option<Arc<str>>,
    /// For base defense.
    pub defensive: bool,
    /// Named by nothing.
    pub unused: bool,
    /// Ruled out for every house on every difficulty.
    pub never_built: bool,
    /// Created or brought in by an action of the open map.
    pub sent_by_map: bool,
}

/// The order of a table's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sorting {
    /// The one whose cells are compared.
    pub column: Column,
    /// Whether the greatest comes first.
    pub is_descending: bool,
}

/// The cells of one column are all numbers or all texts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(i64),
    Text(String),
}

impl Sorting {
    fn apply(self, ai: &Ai, rows: &mut [Handle]) {
        rows.sort_by_cached_key(|&handle| match self.column.cell(ai, handle) {
            TableCell::Number(number) | TableCell::Credits(number) => SortKey::Number(number),
            TableCell::Text(text) => SortKey::Text(text.to_ascii_lowercase()),
        });
        if self.is_descending {
            rows.reverse();
        }
    }
}

impl Filter {
    /// How many of the choices besides the text are in use.
    pub fn count(&self) -> usize {
        let choices = [
            self.side.is_some(),
            self.house.is_some(),
            self.difficulty.is_some(),
            self.layer.is_some(),
            self.unit.is_some(),
            self.defensive,
            self.unused,
            self.never_built,
            self.sent_by_map,
        ];
        choices.into_iter().filter(|&is_in_use| is_in_use).count()
    }

    /// The objects of one kind that pass. Without a sorting they are in the engine's order.
    pub fn rows(&self, ai: &Ai, kind: AiKind, sorting: Option<Sorting>) -> Vec<Handle> {
        let players = if self.never_built { every_player(ai) } else { Vec::new() };
        let query = TextQuery::new(ai, &self.text);
        let mut rows: Vec<Handle> =
            ai.handles(kind).filter(|&handle| self.passes(ai, handle, &query, &players)).collect();
        if let Some(sorting) = sorting {
            sorting.apply(ai, &mut rows);
        }
        rows
    }

    /// The cheap tests come first.
    fn passes(&self, ai: &Ai, handle: Handle, query: &TextQuery, players: &[Player<'_>]) -> bool {
        if self.layer.is_some_and(|layer| !ai.head(handle).layers().contains(layer)) {
            return false;
        }
        if self.sent_by_map && !is_sent_by_map(ai, handle) {
            return false;
        }
        if self.unused && !ai.is_unused(handle) {
            return false;
        }
        if self.defensive && !is_defensive(ai, handle) {
            return false;
        }
        if self.difficulty.is_some_and(|level| !is_for_difficulty(ai, handle, level)) {
            return false;
        }
        if self.side.is_some_and(|side| !is_on_side(ai, handle, side)) {
            return false;
        }
        if self.house.as_ref().is_some_and(|house| !is_of_house(ai, handle, house)) {
            return false;
        }
        if self.unit.as_ref().is_some_and(|unit| !has_unit(ai, handle, unit)) {
            return false;
        }
        if !query.linked.contains(&handle) && !matches_text(ai, handle, &query.words) {
            return false;
        }
        if self.never_built && players.iter().any(|player| is_built(player, handle)) {
            return false;
        }
        true
    }
}

/// What is typed into a filter.
struct TextQuery {
    words: Query,
    /// What the objects with that very ID consist of.
    linked: FxHashSet<Handle>,
}

impl TextQuery {
    fn new(ai: &Ai, text: &str) -> TextQuery {
        let mut linked = FxHashSet::default();
        for named in [AiKind::AiTrigger, AiKind::Team]
            .into_iter()
            .filter_map(|kind| ai.find(kind, text.trim()))
        {
            for team in ai.teams_around(named) {
                linked.insert(team.into());
                linked.extend(TeamKey::LINKS.into_iter().filter_map(|key| ai[team].link(key)));
            }
        }
        TextQuery { words: Query::new(text), linked }
    }
}

/// Each house on each difficulty.
fn every_player(ai: &Ai) -> Vec<Player<'_>> {
    let houses = Player::all_with_teams(ai, Difficulty::Hard);
    houses.iter().flat_map(|house| Difficulty::ALL.map(|level| house.at(level))).collect()
}

fn is_sent_by_map(ai: &Ai, handle: Handle) -> bool {
    let mut uses = ai.teams_around(handle).into_iter().flat_map(|team| ai.uses(team));
    uses.any(|used| used.user.raises_team())
}

fn is_defensive(ai: &Ai, handle: Handle) -> bool {
    match ai.object(handle) {
        AiObject::AiTrigger(trigger) => ai.is_defensive(trigger),
        AiObject::Team(_) | AiObject::TaskForce(_) | AiObject::Script(_) | AiObject::Tag(_) => {
            ai.teams_around(handle).into_iter().any(|team| ai[team].is_defensive())
        }
    }
}

fn is_for_difficulty(ai: &Ai, handle: Handle, level: Difficulty) -> bool {
    ai.triggers_around(handle).into_iter().any(|trigger| ai[trigger].is_for(level))
}

/// AI triggers decide. Only where there are none does a team's `House`.
fn is_on_side(ai: &Ai, handle: Handle, side: i32) -> bool {
    let triggers = ai.triggers_around(handle);
    if triggers.is_empty() {
        let teams = ai.teams_around(handle);
        return teams.into_iter().any(|team| side_of_house(ai, &ai[team]) == Some(side));
    }
    triggers.into_iter().any(|trigger| {
        let is_for_every_side = ai[trigger].side <= 0;
        is_for_every_side || ai[trigger].side == side
    })
}

fn side_of_house(ai: &Ai, team: &Team) -> Option<i32> {
    let country = ai.rules.find(Kind::Country, &team.house.id()?)?;
    ai.rules.side_number(country)
}

fn is_of_house(ai: &Ai, handle: Handle, country: &Arc<str>) -> bool {
    let house = House::Country(country.clone());
    if ai.teams_around(handle).into_iter().any(|team| ai[team].house == house) {
        return true;
    }
    ai.triggers_around(handle).into_iter().any(|trigger| match ai[trigger].owner {
        Owner::Country(owner) => ai.rules[owner].id == *country,
        Owner::All | Owner::Nobody => false,
    })
}

fn has_unit(ai: &Ai, handle: Handle, unit: &str) -> bool {
    let mut members = task_forces_of(ai, handle).into_iter().flat_map(|force| force.members());
    members.any(|member| &*member.id == unit)
}

fn matches_text(ai: &Ai, handle: Handle, query: &Query) -> bool {
    let head = ai.head(handle);
    if query.matches(&[&head.name, &head.id]) {
        return true;
    }
    // This runs for every object at every keystroke, so the texts stay off the heap.
    let mut texts = SmallVec::<[&str; 32]>::from_slice(&[&head.name, &head.id]);
    let teams = match ai.object(handle) {
        AiObject::Script(script) => {
            for building in script.lines.iter().filter_map(|line| line.building(&ai.rules)) {
                texts.extend([&*building.id, building.name()]);
            }
            // The units of whatever teams follow it say nothing about a script.
            return query.matches(&texts);
        }
        AiObject::AiTrigger(trigger) => {
            if let Some(counted) = trigger.counted_type() {
                texts.push(&ai.rules[counted].id);
            }
            trigger.teams
        }
        AiObject::Team(_) => [handle.typed(), None],
        AiObject::TaskForce(_) | AiObject::Tag(_) => [None, None],
    };
    for team in teams.into_iter().flatten() {
        texts.extend([&*ai[team].head.name, &*ai[team].head.id]);
        for part in TeamKey::LINKS.into_iter().filter_map(|key| ai[team].link(key)) {
            texts.extend([&*ai.head(part).name, &*ai.head(part).id]);
        }
    }
    for member in task_forces_of(ai, handle).into_iter().flat_map(|force| force.members()) {
        texts.push(&member.id);
        if let Some(unit) = member.unit() {
            texts.push(ai.rules[unit].name());
        }
    }
    query.matches(&texts)
}

fn is_built(player: &Player<'_>, handle: Handle) -> bool {
    match handle.typed::<AiTrigger>() {
        Some(trigger) => player.ever_sends_trigger(trigger),
        None => player.ai.teams_around(handle).into_iter().any(|team| player.ever_sends_team(team)),
    }
}
