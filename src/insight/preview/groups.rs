//! The odds of a draw by what it brings, and weights that give one such group a share.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::eligibility::fill_obstacles;
use super::{Draw, Odds, Player, Situation};
use crate::edit::{Destination, Editor, Outcome, Refusal};
use crate::engine::{Difficulty, TeamKey};
use crate::model::ai::{Ai, Handle, Member, TaskForce};
use crate::model::analysis::Target;
use crate::model::rules::ObjectId;
use crate::model::wording::{percent, plural};

/// What the draws are added up by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumIter,
)]
#[expect(missing_docs, reason = "a doc comment would become help on the command line")]
pub enum Grouping {
    #[default]
    #[strum(to_string = "By team")]
    Team,
    #[strum(to_string = "By task force")]
    TaskForce,
    #[strum(to_string = "By script")]
    Script,
    #[strum(to_string = "By unit")]
    Unit,
    #[strum(to_string = "By AI trigger")]
    #[value(name = "trigger")]
    AiTrigger,
}

/// What some draws have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drawn {
    /// An AI trigger, a team, a task force or a script.
    Object(Handle),
    /// A member.
    Unit(ObjectId),
}

impl Drawn {
    /// As its section spells it.
    pub fn id(self, ai: &Ai) -> &Arc<str> {
        match self {
            Drawn::Object(handle) => &ai.head(handle).id,
            Drawn::Unit(unit) => &ai.rules[unit].id,
        }
    }

    /// Its name, which may be vague.
    pub fn name(self, ai: &Ai) -> &str {
        match self {
            Drawn::Object(handle) => &ai.head(handle).name,
            Drawn::Unit(unit) => ai.rules[unit].name(),
        }
    }

    /// Where it is shown.
    pub fn target(self, ai: &Ai) -> Target {
        match self {
            Drawn::Object(handle) => Target::ai(ai, handle),
            Drawn::Unit(unit) => Target::of_type(&ai.rules[unit]),
        }
    }
}

/// All the draws that bring one thing.
#[derive(Clone, Debug)]
pub struct Group {
    /// That thing.
    pub drawn: Drawn,
    /// That a draw includes it. One draw can be in several groups.
    pub chance: f64,
    /// Positions in [`Odds::draws`].
    pub draws: Vec<usize>,
    /// Whether it is, or belongs only to, teams that never start.
    pub is_wasted: bool,
}

/// One thing that a draw brings, and whether the team that has it ever starts.
fn brought(ai: &Ai, draw: &Draw, grouping: Grouping) -> Vec<(Drawn, bool)> {
    let mut all = Vec::new();
    for team in ai[draw.trigger].distinct_teams() {
        let starts = fill_obstacles(ai, team).is_empty();
        let object = match grouping {
            Grouping::AiTrigger => Some(draw.trigger.into()),
            Grouping::Team => Some(team.into()),
            Grouping::TaskForce => ai[team].link(TeamKey::TaskForce),
            Grouping::Script => ai[team].link(TeamKey::Script),
            Grouping::Unit => {
                let members = ai.force_of(&ai[team]).into_iter().flat_map(TaskForce::members);
                let units = members.filter(|member| member.count > 0).filter_map(Member::unit);
                all.extend(units.map(|unit| (Drawn::Unit(unit), starts)));
                None
            }
        };
        all.extend(object.map(|object| (Drawn::Object(object), starts)));
    }
    all
}

impl Odds {
    /// The likeliest first.
    pub fn by(&self, ai: &Ai, grouping: Grouping) -> Vec<Group> {
        let mut groups = Vec::<Group>::new();
        let mut positions = FxHashMap::default();
        for (position, draw) in self.draws.iter().enumerate() {
            for (drawn, starts) in brought(ai, draw, grouping) {
                let at = *positions.entry(drawn).or_insert(groups.len());
                if at == groups.len() {
                    groups.push(Group { drawn, chance: 0.0, draws: Vec::new(), is_wasted: true });
                }
                let group = &mut groups[at];
                group.is_wasted &= !starts;
                if group.draws.last() != Some(&position) {
                    group.draws.push(position);
                    group.chance += draw.chance;
                }
            }
        }
        groups.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        groups
    }
}

/// One group in one player's draws, by names that outlive a revision.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareQuestion {
    /// The country's ID.
    pub house: Arc<str>,
    /// The one that it plays on.
    pub difficulty: Difficulty,
    /// The moment whose draws count.
    pub situation: Situation,
    /// What kind of thing `id` is.
    pub grouping: Grouping,
    /// Of what the group brings.
    pub id: Arc<str>,
}

impl ShareQuestion {
    /// Scales the weights of the group's AI triggers so that it gets `share` of the draws, from 0 to 1.
    pub fn set_share(&self, editor: Editor<'_>, share: f64, destination: &Destination) -> Outcome {
        let ai = editor.analysis.ai();
        let odds = Player::called(ai, &self.house, self.difficulty)
            .map_err(Refusal)?
            .odds(&self.situation);
        let groups = odds.by(ai, self.grouping);
        let Some(group) = groups.iter().find(|group| *group.drawn.id(ai) == self.id) else {
            return Err(Refusal(format!("{} draws no {} in this situation.", self.house, self.id)));
        };
        let members: Vec<&Draw> =
            group.draws.iter().map(|&position| &odds.draws[position]).collect();
        let own: f64 = members.iter().map(|draw| f64::from(draw.weight)).sum();
        let others = odds.draws.iter().map(|draw| f64::from(draw.weight)).sum::<f64>() - own;
        if others <= 0.0 {
            return Err(Refusal("Every draw brings it, whatever the weights are.".into()));
        }
        if !(share > 0.0 && share < 1.0) {
            return Err(Refusal("A share lies between 0% and 100%.".into()));
        }

        // Each weight makes up for the rounding of those before it.
        let factor = share * others / (1.0 - share) / own;
        let mut wanted = 0.0;
        let mut given = 0.0;
        let mut weights = Vec::new();
        for draw in &members {
            wanted += f64::from(draw.weight) * factor;
            let weight = (wanted - given).round().max(1.0);
            given += weight;
            weights.push((draw.trigger, weight as i32));
        }

        let label = format!("Make {} {} of the draws", group.drawn.name(ai), percent(share));
        let mut change = editor.set_weights(label, &weights, destination)?;
        change.notes.insert(
            0,
            format!(
                "For {} on {} it goes from {} to {}, through {}.",
                self.house,
                self.difficulty,
                percent(group.chance),
                percent(given / (given + others)),
                plural(members.len(), "AI trigger")
            ),
        );
        let is_for_others = |draw: &&Draw| {
            ai[draw.trigger].side <= 0
                || Difficulty::ALL
                    .into_iter()
                    .any(|level| level != self.difficulty && ai[draw.trigger].is_for(level))
        };
        if members.iter().any(is_for_others) {
            change.notes.insert(1, "Other sides or difficulties draw some of these too, and their odds change as well.".into());
        }
        Ok(change)
    }
}
