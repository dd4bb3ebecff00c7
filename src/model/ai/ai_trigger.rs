//! AI triggers: one line of up to 18 fields each.

use enum_map::EnumMap;
use strum::IntoEnumIterator;

use super::list::listed;
use super::{Ai, Comparator, Depth, Head, Id, Mention, Team, User, Via};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, ENABLE_SECTION, Kind};
use crate::format::ini::value;
use crate::model::game::{Layer, LayerId, Loc, Mode};
use crate::model::rules::{ObjectId, Rules};

/// Who may use an AI trigger in a campaign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// `<all>`
    All,
    /// `<none>`, or a name that finds no country.
    Nobody,
    /// One country.
    Country(ObjectId),
}

impl Owner {
    fn called(rules: &Rules, name: &str) -> Owner {
        if name.eq_ignore_ascii_case("<all>") {
            return Owner::All;
        }
        rules.country(name).map_or(Owner::Nobody, |country| Owner::Country(country.handle))
    }
}

/// An AI trigger's share of the draw. The engine drops the fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// When the match begins.
    pub start: i32,
    /// After any number of failures.
    pub minimum: i32,
    /// After any number of successes.
    pub maximum: i32,
}

/// One field of an AI trigger, as it is written.
#[derive(Clone, Copy, Debug)]
pub struct FieldText<'a> {
    /// Between its commas.
    pub text: &'a str,
    /// The line that has it.
    pub loc: Loc,
}

/// An AITriggerType: when the computer may raise which teams.
pub struct AiTrigger {
    /// Its ID, name and lines.
    pub head: Head,
    /// The first team and the second.
    pub teams: [Option<Id<Team>>; 2],
    /// Who may use it in a campaign.
    pub owner: Owner,
    /// As it is written. See [`Self::known_condition`].
    pub condition: i32,
    /// The type that the condition counts.
    pub object: Option<ObjectId>,
    /// What the count is compared with.
    pub comparator: Comparator,
    /// Its share of the draw.
    pub weights: Weights,
    /// Whether games other than the campaign use it.
    pub in_skirmish: bool,
    /// A position in `[Sides]` counted from 1; 0 or less is any side.
    pub side: i32,
    /// Read, and never consulted.
    pub base_defense_flag: bool,
    difficulties: EnumMap<Difficulty, bool>,
    /// Derived from the teams' units; the line's own field is thrown away.
    pub tech_level: i32,
    /// Whether the map defines it.
    pub is_local: bool,
    /// Whether it can be drawn. A map's own are off until the map switches them on.
    pub is_enabled: bool,
    /// The map's line that switches it.
    pub enable_loc: Option<Loc>,
    /// The lines that gave it its `teams`.
    pub(super) team_locs: [Option<Loc>; 2],
}

listed!(AiTrigger in triggers);

impl AiTrigger {
    fn new(head: Head) -> AiTrigger {
        AiTrigger {
            head,
            teams: [None; 2],
            owner: Owner::Nobody,
            condition: Condition::Always as i32,
            object: None,
            comparator: Comparator::default(),
            weights: Weights { start: 1, minimum: 1, maximum: 1 },
            in_skirmish: false,
            side: 0,
            base_defense_flag: false,
            difficulties: EnumMap::from_fn(|_| true),
            tech_level: 0,
            is_local: false,
            is_enabled: false,
            enable_loc: None,
            team_locs: [None; 2],
        }
    }

    /// `None` for a number that the engine has no condition for.
    pub fn known_condition(&self) -> Option<Condition> {
        Condition::from_repr(self.condition)
    }

    /// The condition's outcome, if no course of the match can change it.
    pub fn constant_condition(&self) -> Option<bool> {
        let Some(condition) = self.known_condition() else { return Some(false) };
        if condition == Condition::Always {
            Some(true)
        } else if condition.counts_objects() && self.object.is_none() {
            Some(self.comparator.holds(0))
        } else if condition.compares() {
            self.comparator.constant()
        } else {
            None
        }
    }

    /// Its `object`, if its condition counts one.
    pub fn counted_type(&self) -> Option<ObjectId> {
        self.object.filter(|_| self.known_condition().is_some_and(Condition::counts_objects))
    }

    /// The team that a field names.
    pub fn team_in(&self, field: AiTriggerField) -> Option<Id<Team>> {
        self.teams[field.team_slot()?]
    }

    /// Whether computer players of this strength use it.
    pub fn is_for(&self, difficulty: Difficulty) -> bool {
        self.difficulties[difficulty]
    }

    /// Its teams, with one that is named twice given once.
    pub fn distinct_teams(&self) -> impl Iterator<Item = Id<Team>> + use<> {
        let [first, second] = self.teams;
        let second = if second == first { None } else { second };
        [first, second].into_iter().flatten()
    }
}

fn read_weight(text: &str) -> i32 {
    value::split_float(text).map_or(0, |(weight, _)| weight as i32)
}

fn read_flag(text: &str) -> bool {
    value::decimal(text) != 0
}

impl Ai {
    pub(super) fn read_triggers(&mut self, layer: &Layer, depth: Depth) {
        let Some(section) = layer.document.section(AiKind::AiTrigger.registry()) else { return };
        for entry in section.entries() {
            if self.part.as_ref().is_some_and(|part| part.leaves_out(layer.loc(entry.line))) {
                continue;
            }
            let Some(id) = self.triggers.find_or_create(entry.key, layer.loc(entry.line)) else {
                continue;
            };
            let trigger = &mut self.triggers[id];
            trigger.head.listed.push(layer.loc(entry.line));
            trigger.is_local = layer.id == LayerId::Map;
            if !trigger.is_local {
                trigger.is_enabled = true;
            }
            // The line is looked up again under the stored ID, which may be spelled otherwise.
            let is_spelled_alike = &*trigger.head.id == entry.key;
            let line = if is_spelled_alike { Some(entry) } else { section.get(&trigger.head.id) };
            let Some(line) = line else { continue };
            trigger.head.mark_read(layer.loc(line.line));
            if depth == Depth::Everything
                && !self
                    .part
                    .as_ref()
                    .is_some_and(|part| part.skips_fields_of(layer.loc(entry.line)))
            {
                self.read_trigger_line(id, line.value, layer.loc(line.line));
            }
        }
    }

    fn read_trigger_line(&mut self, id: Id<AiTrigger>, line: &str, loc: Loc) {
        use AiTriggerField as F;
        let limits = &self.engine().limits;
        let mut has_comparator = false;
        for (field, text) in AiTriggerField::iter().zip(value::items(line)) {
            let name = || value::string(text, limits.safe_id_length);
            let trigger = &mut self.triggers[id];
            match field {
                F::Name => {
                    trigger.head.set_name(value::cut(text, limits.name_length), loc, &self.game);
                }
                F::FirstTeam | F::SecondTeam => self.read_trigger_team(id, field, name(), loc),
                F::Owner => trigger.owner = Owner::called(&self.rules, name()),
                F::Condition => trigger.condition = value::decimal(text),
                F::Object => {
                    let object = self.rules.find_among(&Kind::TECHNOS, name());
                    trigger.object = object.map(|object| object.handle);
                }
                F::Comparator => {
                    trigger.comparator = trigger.comparator.overwritten_by(text);
                    has_comparator = true;
                }
                F::StartWeight => trigger.weights.start = read_weight(text),
                F::MinimumWeight => trigger.weights.minimum = read_weight(text),
                F::MaximumWeight => trigger.weights.maximum = read_weight(text),
                F::Skirmish => trigger.in_skirmish = read_flag(text),
                F::Side => trigger.side = value::decimal(text),
                F::BaseDefense => trigger.base_defense_flag = read_flag(text),
                F::Easy => trigger.difficulties[Difficulty::Easy] = read_flag(text),
                F::Normal => trigger.difficulties[Difficulty::Normal] = read_flag(text),
                F::Hard => trigger.difficulties[Difficulty::Hard] = read_flag(text),
                F::TechLevel | F::Unused => {}
            }
        }
        // The engine gives up on a shorter line before it gets this far.
        if has_comparator {
            let forces = self[id].distinct_teams().filter_map(|team| self.force_of(&self[team]));
            self.triggers[id].tech_level = forces.map(|force| force.tech_level).max().unwrap_or(0);
        }
    }

    fn read_trigger_team(
        &mut self,
        id: Id<AiTrigger>,
        field: AiTriggerField,
        name: &str,
        loc: Loc,
    ) {
        let Some(slot) = field.team_slot() else { return };
        let team = if name.eq_ignore_ascii_case("<none>") { None } else { self.team_called(name) };
        self.triggers[id].teams[slot] = team;
        self.triggers[id].team_locs[slot] = Some(loc);
        if let Some(team) = team {
            self.mentions.push(Mention {
                target: team.into(),
                user: User::Object(id.into()),
                loc,
                field: Some(field.position()),
                via: Via::of(&self[team].head, name),
            });
        }
    }

    pub(super) fn read_enable_list(&mut self, map: &Layer) {
        for entry in map.document.entries(ENABLE_SECTION) {
            let Some(id) = self.triggers.find(entry.key) else { continue };
            let trigger = &mut self.triggers[id];
            // Outside a campaign, being listed is enough.
            trigger.is_enabled =
                self.scenario.mode == Mode::Skirmish || value::boolean(entry.value) == Some(true);
            trigger.enable_loc = Some(map.loc(entry.line));
        }
    }

    /// The written fields. A redefinition keeps the trailing ones that it leaves off.
    fn trigger_fields(
        &self,
        trigger: &AiTrigger,
    ) -> EnumMap<AiTriggerField, Option<FieldText<'_>>> {
        let mut fields = EnumMap::default();
        for &loc in &trigger.head.read {
            let Some(entry) = self.game.entry(loc) else { continue };
            for (field, text) in AiTriggerField::iter().zip(value::items(entry.value)) {
                fields[field] = Some(FieldText { text, loc });
            }
        }
        fields
    }

    /// One field's text, or what stands for it if no line has it.
    pub fn trigger_field(&self, trigger: &AiTrigger, field: AiTriggerField) -> &str {
        self.trigger_fields(trigger)[field].map_or(field.default_text(), |written| written.text)
    }

    /// Why no player of any game can have the AI trigger, to follow its name.
    /// Sides and owners count only if the rules are to be trusted.
    pub fn lack_of_audience(
        &self,
        trigger: &AiTrigger,
        trusts_rules: bool,
    ) -> Option<&'static str> {
        if !Difficulty::ALL.into_iter().any(|level| trigger.is_for(level)) {
            Some("is for no difficulty")
        } else if trusts_rules && trigger.side > self.rules.of_kind(Kind::Side).len() as i32 {
            Some("is for a side that [Sides] does not have")
        } else if trusts_rules && !trigger.in_skirmish && trigger.owner == Owner::Nobody {
            Some("is off in skirmish and has no owner for a campaign")
        } else {
            None
        }
    }

    /// The line by which the map switches every AI trigger of the global files off.
    pub fn ignores_global_triggers(&self) -> Option<Loc> {
        let map = self.rules.played_map()?;
        let entry = map.document.get("Basic", "IgnoreGlobalAITriggers")?;
        if value::boolean(entry.value)? { Some(map.loc(entry.line)) } else { None }
    }
}
